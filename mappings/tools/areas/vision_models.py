"""torchvision's models and operators."""

_DOCS = "https://docs.pytorch.org/vision/stable/models"

MODULES = " ".join(
    f"torchvision.{package}.{name}"
    for package, names in {
        "ops": """
            misc deform_conv drop_block feature_pyramid_network poolers focal_loss ciou_loss
            diou_loss giou_loss
        """,
        "models": """
            _utils vgg squeezenet densenet mobilenet mobilenetv2 mobilenetv3 mnasnet shufflenetv2
            efficientnet regnet inception convnext vision_transformer swin_transformer maxvit
            feature_extraction
        """,
    }.items()
    for name in names.split()
)

PRIVATE = {
    "torchvision.models._utils": "_make_divisible",
    "torchvision.models.densenet": "_DenseLayer _DenseBlock _Transition",
    "torchvision.models.resnet": "_resnet",
}

FILES = {"torchvision.models": "torchvision_models", "torchvision.ops": "torchvision_ops"}

# A function hides each of these submodules, which an import still reaches.
_HIDDEN = {
    "ops.roi_align": "roi_align RoIAlign",
    "ops.roi_pool": "roi_pool RoIPool",
    "ops.stochastic_depth": "stochastic_depth StochasticDepth",
    "models.alexnet": "alexnet AlexNet AlexNet_Weights",
    "models.googlenet": "googlenet GoogLeNet GoogLeNet_Weights GoogLeNetOutputs",
}
ENTRIES = {
    f"torchvision.{module}.{name}": {"same": f"torchvision.{module.partition('.')[0]}.{name}"}
    for module, names in _HIDDEN.items()
    for name in names.split()
} | {"torchvision.ops.misc.interpolate": {"same": "torch.nn.functional.interpolate"}}

# The builders still take the arguments of before `weights`: `resnet18(True)`, `pretrained=True`.
# They are spelt here as their classes of weights are.
_BUILDERS = {
    "AlexNet": "AlexNet",
    "ConvNeXt": "ConvNeXt_Base ConvNeXt_Large ConvNeXt_Small ConvNeXt_Tiny",
    "DenseNet": "DenseNet121 DenseNet161 DenseNet169 DenseNet201",
    "EfficientNet": """
        EfficientNet_B0 EfficientNet_B1 EfficientNet_B2 EfficientNet_B3 EfficientNet_B4
        EfficientNet_B5 EfficientNet_B6 EfficientNet_B7 EfficientNet_V2_L EfficientNet_V2_M
        EfficientNet_V2_S
    """,
    "GoogLeNet": "GoogLeNet",
    "Inception3": "Inception_V3",
    "MNASNet": "MNASNet0_5 MNASNet0_75 MNASNet1_0 MNASNet1_3",
    "MaxVit": "MaxVit_T",
    "MobileNetV2": "MobileNet_V2",
    "MobileNetV3": "MobileNet_V3_Large MobileNet_V3_Small",
    "RegNet": """
        RegNet_X_16GF RegNet_X_1_6GF RegNet_X_32GF RegNet_X_3_2GF RegNet_X_400MF RegNet_X_800MF
        RegNet_X_8GF RegNet_Y_128GF RegNet_Y_16GF RegNet_Y_1_6GF RegNet_Y_32GF RegNet_Y_3_2GF
        RegNet_Y_400MF RegNet_Y_800MF RegNet_Y_8GF
    """,
    "ResNet": """
        ResNeXt101_32X8D ResNeXt101_64X4D ResNeXt50_32X4D ResNet101 ResNet152 ResNet18 ResNet34
        ResNet50 Wide_ResNet101_2 Wide_ResNet50_2
    """,
    "ShuffleNetV2": """
        ShuffleNet_V2_X0_5 ShuffleNet_V2_X1_0 ShuffleNet_V2_X1_5 ShuffleNet_V2_X2_0
    """,
    "SqueezeNet": "SqueezeNet1_0 SqueezeNet1_1",
    "SwinTransformer": "Swin_B Swin_S Swin_T Swin_V2_B Swin_V2_S Swin_V2_T",
    "VGG": "VGG11_BN VGG11 VGG13_BN VGG13 VGG16_BN VGG16 VGG19_BN VGG19",
    "VisionTransformer": "ViT_B_16 ViT_B_32 ViT_H_14 ViT_L_16 ViT_L_32",
}
OVERLOADS = {
    f"torchvision.models.{name.lower()}": [
        "(weights: Any = None, progress: bool|int|None = True, *, pretrained: Any = False, "
        f"**kwargs: Any) -> torchvision.models.{result}"
    ]
    for result, names in _BUILDERS.items()
    for name in names.split()
}

# With a type, what is read from a checkpoint's description gets its own finding.
_ALL = " ".join(_BUILDERS.values()).split()
OVERLOADS |= {f"torchvision.models.{name}_Weights": ["(value: Any)"] for name in _ALL}
_VERSIONS = {
    "DEFAULT": _ALL,
    "IMAGENET1K_V1": [name for name in _ALL if name not in ("RegNet_Y_128GF", "ViT_H_14")],
    "IMAGENET1K_V2": """
        EfficientNet_B1 MobileNet_V2 MobileNet_V3_Large RegNet_X_16GF RegNet_X_1_6GF RegNet_X_32GF
        RegNet_X_3_2GF RegNet_X_400MF RegNet_X_800MF RegNet_X_8GF RegNet_Y_16GF RegNet_Y_1_6GF
        RegNet_Y_32GF RegNet_Y_3_2GF RegNet_Y_400MF RegNet_Y_800MF RegNet_Y_8GF ResNeXt101_32X8D
        ResNeXt50_32X4D ResNet101 ResNet152 ResNet50 Wide_ResNet101_2 Wide_ResNet50_2
    """.split(),
}
ENTRIES |= {
    f"torchvision.models.{name}_Weights.{version}": {
        "kind": "constant",
        "type": "torchvision.models.WeightsEnum",
        "doc": f"{_DOCS}/generated/torchvision.models.{name.lower()}.html",
    }
    for version, names in _VERSIONS.items()
    for name in names
}
ENTRIES |= {
    f"torchvision.models.{name}": {"kind": "module", "doc": f"{_DOCS}.html"}
    for name in "detection segmentation video optical_flow quantization".split()
}

RESULTS = {
    # These give a tuple only while training.
    "Any": "torchvision.models.GoogLeNet torchvision.models.Inception3",
    "Tensor": """
        torchvision.models.MNASNet torchvision.models.SwinTransformer torchvision.ops.MLP
        torchvision.models.VisionTransformer torchvision.ops.Conv2dNormActivation
        torchvision.ops.Conv3dNormActivation
    """,
}

PARAMETER_TYPES = {
    "torchvision.ops.DeformConv2d": dict.fromkeys(
        ["kernel_size", "stride", "padding", "dilation"], "int|list[int]"
    ),
    "torchvision.ops.clip_boxes_to_image": {"size": "Any"},
    "torchvision.ops.MultiScaleRoIAlign": {"featmap_names": "Any"},
}
