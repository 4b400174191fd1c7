"""torchvision's own source, under another name so that it is ported like any other package."""

from tests.conformance.case import array, floats
from tests.models.package import Model, Package

# The compiled operators do not load, and no model here reads images or downloads weights.
STAND_INS = {
    **dict.fromkeys(
        f"torchvision/{name}"
        for name in (
            *("datasets", "io", "transforms", "tv_tensors", "models/quantization"),
            *("_autograd_registrations.py", "_meta_registrations.py"),
            "models/feature_extraction.py",
        )
    ),
    "torchvision/__init__.py": "def _is_tracing():\n    return False\n",
    "torchvision/extension.py": "def _has_ops():\n    return False\n\n\n_assert_has_ops = None\n",
    "torchvision/models/quantization/__init__.py": "",
    "torchvision/ops/_register_onnx_ops.py": "def _register_custom_op(): ...\n",
    "torchvision/transforms/__init__.py": "",
    "torchvision/transforms/_presets.py": """\
class InterpolationMode:
    BILINEAR = BICUBIC = None


ImageClassification = ObjectDetection = OpticalFlow = InterpolationMode
SemanticSegmentation = VideoClassification = InterpolationMode
""",
}

SETUP = '''
from vision import models
from vision.models import detection
from vision.ops import boxes


def nms(candidates, scores, iou_threshold):
    """In place of the compiled operator."""
    overlaps, kept = boxes.box_iou(candidates, candidates).tolist(), []
    for index in scores.argsort(descending=True).tolist():
        if all(overlaps[index][other] <= iou_threshold for other in kept):
            kept.append(index)
    return torch.tensor(kept, dtype=torch.int64)


boxes.nms = nms
'''


def classifier(builder, size=64, batch=4, options=""):
    return Model(f"models.{builder}(num_classes=7{options})", x=floats(batch, 3, size, size))


def detector(builder, options):
    return Model(
        f"detection.{builder}(weights_backbone=None, num_classes=4, {options})",
        "model(images)",
        train="model(images, targets)",
        images=[floats(3, 60, 80, low=0, high=1), floats(3, 72, 64, low=0, high=1)],
        targets=[
            {"boxes": array([[4.0, 6, 40, 50], [30, 10, 75, 44]]), "labels": array([1, 3])},
            {"boxes": array([[10.0, 20, 60, 70]]), "labels": array([2])},
        ],
    )


PACKAGE = Package(
    ported=["torchvision==0.28.0"],
    renamed={"torchvision": "vision"},
    stand_ins=STAND_INS,
    setup=SETUP,
    sample=["shufflenet", "squeezenet"],
    models={
        "alexnet": classifier("alexnet", batch=2),
        "convnext": classifier("convnext_tiny", 32),
        "densenet": classifier("densenet121"),
        "efficientnet": classifier("efficientnet_b0"),
        "efficientnet_v2": classifier("efficientnet_v2_s"),
        "googlenet": classifier("googlenet", options=", init_weights=False"),
        "inception": classifier("inception_v3", 299, 2, ", init_weights=False"),
        "maxvit": classifier("maxvit_t", 224, 2),
        "mnasnet": classifier("mnasnet0_5"),
        "mobilenet_v2": classifier("mobilenet_v2"),
        "mobilenet_v3": classifier("mobilenet_v3_small"),
        "regnet": classifier("regnet_y_400mf"),
        "resnet": classifier("resnet18"),
        "resnext": classifier("resnext50_32x4d"),
        "shufflenet": classifier("shufflenet_v2_x0_5"),
        "squeezenet": classifier("squeezenet1_1"),
        "swin": classifier("swin_t", batch=2),
        "swin_v2": classifier("swin_v2_t", batch=2),
        "vgg": classifier("vgg11", 32, 2),
        "vit": classifier("vit_b_32", batch=2, options=", image_size=64"),
        "wide_resnet": classifier("wide_resnet50_2"),
        "lraspp": classifier(
            "segmentation.lraspp_mobilenet_v3_large", options=", weights_backbone=None"
        ),
        "deeplabv3": classifier(
            "segmentation.deeplabv3_mobilenet_v3_large", options=", weights_backbone=None"
        ),
        "retinanet": detector(
            "retinanet_resnet50_fpn",
            "min_size=64, max_size=96, topk_candidates=10, detections_per_img=5",
        ),
    },
)
