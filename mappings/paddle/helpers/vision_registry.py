"""torchvision's classification models, by name."""

import fnmatch
import types
from typing import Any

from .models_classic import (
    VGG,
    AlexNet,
    DenseNet,
    SqueezeNet,
    alexnet,
    densenet121,
    densenet161,
    densenet169,
    densenet201,
    squeezenet1_0,
    squeezenet1_1,
    vgg11,
    vgg11_bn,
    vgg13,
    vgg13_bn,
    vgg16,
    vgg16_bn,
    vgg19,
    vgg19_bn,
)
from .models_convnext import ConvNeXt, convnext_base, convnext_large, convnext_small, convnext_tiny
from .models_efficientnet import (
    EfficientNet,
    efficientnet_b0,
    efficientnet_b1,
    efficientnet_b2,
    efficientnet_b3,
    efficientnet_b4,
    efficientnet_b5,
    efficientnet_b6,
    efficientnet_b7,
    efficientnet_v2_l,
    efficientnet_v2_m,
    efficientnet_v2_s,
)
from .models_inception import GoogLeNet, Inception3, googlenet, inception_v3
from .models_maxvit import maxvit_t
from .models_mobile import (
    MNASNet,
    MobileNetV2,
    MobileNetV3,
    ShuffleNetV2,
    mnasnet0_5,
    mnasnet0_75,
    mnasnet1_0,
    mnasnet1_3,
    mobilenet_v2,
    mobilenet_v3_large,
    mobilenet_v3_small,
    shufflenet_v2_x0_5,
    shufflenet_v2_x1_0,
    shufflenet_v2_x1_5,
    shufflenet_v2_x2_0,
)
from .models_regnet import (
    regnet_x_1_6gf,
    regnet_x_3_2gf,
    regnet_x_8gf,
    regnet_x_16gf,
    regnet_x_32gf,
    regnet_x_400mf,
    regnet_x_800mf,
    regnet_y_1_6gf,
    regnet_y_3_2gf,
    regnet_y_8gf,
    regnet_y_16gf,
    regnet_y_32gf,
    regnet_y_128gf,
    regnet_y_400mf,
    regnet_y_800mf,
)
from .models_resnet import (
    ResNet,
    resnet18,
    resnet34,
    resnet50,
    resnet101,
    resnet152,
    resnext50_32x4d,
    resnext101_32x8d,
    resnext101_64x4d,
    wide_resnet50_2,
    wide_resnet101_2,
)
from .models_swin import SwinTransformer, swin_b, swin_s, swin_t, swin_v2_b, swin_v2_s, swin_v2_t
from .models_vit import VisionTransformer, vit_b_16, vit_b_32, vit_h_14, vit_l_16, vit_l_32

_MODEL_BUILDERS = (
    alexnet,
    vgg11,
    vgg13,
    vgg16,
    vgg19,
    vgg11_bn,
    vgg13_bn,
    vgg16_bn,
    vgg19_bn,
    squeezenet1_0,
    squeezenet1_1,
    densenet121,
    densenet161,
    densenet169,
    densenet201,
    convnext_tiny,
    convnext_small,
    convnext_base,
    convnext_large,
    efficientnet_b0,
    efficientnet_b1,
    efficientnet_b2,
    efficientnet_b3,
    efficientnet_b4,
    efficientnet_b5,
    efficientnet_b6,
    efficientnet_b7,
    efficientnet_v2_s,
    efficientnet_v2_m,
    efficientnet_v2_l,
    googlenet,
    inception_v3,
    maxvit_t,
    mobilenet_v2,
    mobilenet_v3_large,
    mobilenet_v3_small,
    mnasnet0_5,
    mnasnet0_75,
    mnasnet1_0,
    mnasnet1_3,
    shufflenet_v2_x0_5,
    shufflenet_v2_x1_0,
    shufflenet_v2_x1_5,
    shufflenet_v2_x2_0,
    regnet_x_400mf,
    regnet_x_800mf,
    regnet_x_1_6gf,
    regnet_x_3_2gf,
    regnet_x_8gf,
    regnet_x_16gf,
    regnet_x_32gf,
    regnet_y_400mf,
    regnet_y_800mf,
    regnet_y_1_6gf,
    regnet_y_3_2gf,
    regnet_y_8gf,
    regnet_y_16gf,
    regnet_y_32gf,
    regnet_y_128gf,
    resnet18,
    resnet34,
    resnet50,
    resnet101,
    resnet152,
    resnext50_32x4d,
    resnext101_32x8d,
    resnext101_64x4d,
    wide_resnet50_2,
    wide_resnet101_2,
    swin_t,
    swin_s,
    swin_b,
    swin_v2_t,
    swin_v2_s,
    swin_v2_b,
    vit_b_16,
    vit_b_32,
    vit_l_16,
    vit_l_32,
    vit_h_14,
)


def get_model_builder(name: str) -> Any:
    """Give the function that builds the classification model of this name."""
    for builder in _MODEL_BUILDERS:
        if builder.__name__ == name.lower():
            return builder
    raise ValueError(f"{name} is none of torchvision's classification models")


def get_model(name: str, **config: Any) -> Any:
    """Build the classification model of this name."""
    return get_model_builder(name)(**config)


def get_model_weights(name: Any) -> Any:
    """Give the checkpoints for a model's name or builder."""
    return (get_model_builder(name) if isinstance(name, str) else name).checkpoints


def get_weight(name: str) -> Any:
    """Give the checkpoint with a full name, such as 'ResNet50_Weights.IMAGENET1K_V1'."""
    owner, _, member = name.partition(".")
    return get_model_weights(owner.removesuffix("_Weights"))[member]


def list_models(module: Any = None, include: Any = None, exclude: Any = None) -> list[str]:
    """Name the classification models that fit a pattern of `include` and none of `exclude`."""

    def fits(name: str, patterns: Any) -> bool:
        patterns = [patterns] if isinstance(patterns, str) else patterns
        return any(fnmatch.fnmatch(name, pattern) for pattern in patterns)

    names = sorted(builder.__name__ for builder in _MODEL_BUILDERS)
    return [name for name in names if fits(name, include or "*") and not fits(name, exclude or [])]


def _models_namespace() -> types.SimpleNamespace:
    """Gather what code looks up in torchvision.models by name."""
    members = [*_MODEL_BUILDERS, *map(get_model_weights, _MODEL_BUILDERS)]
    members += [AlexNet, ConvNeXt, DenseNet, EfficientNet, GoogLeNet, Inception3, MNASNet, VGG]
    members += [MobileNetV2, MobileNetV3, ResNet, ShuffleNetV2, SqueezeNet, SwinTransformer]
    members += [VisionTransformer, get_model, get_model_builder, get_model_weights, get_weight]
    return types.SimpleNamespace(**{each.__name__: each for each in [*members, list_models]})


vision_models = _models_namespace()
