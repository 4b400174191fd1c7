"""AlexNet, VGG, SqueezeNet and DenseNet, with torchvision's names for their layers."""

import re
from collections.abc import Sequence
from typing import Any

import paddle

from .nn_activation_layers import ReLU
from .nn_activations import relu
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_dropout import Dropout, dropout
from .nn_init import kaiming_normal_, kaiming_uniform_, normal_, zeros_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d
from .nn_pooling import AvgPool2d, MaxPool2d
from .vision_weights import (
    _imagenet_weights,
    _model_builder,
    _published,
    _start_layers,
    _with_checkpoint,
)


class AlexNet(paddle.nn.Layer):
    """Five convolutions and three linear layers."""

    def __init__(self, num_classes: int = 1000, dropout: float = 0.5) -> None:
        super().__init__()
        self.features = Sequential()
        shapes = (3, 64, 11, 4, 2), (64, 192, 5, 1, 2), (192, 384, 3, 1, 1), (384, 256, 3, 1, 1)
        for place, shape in enumerate([*shapes, (256, 256, 3, 1, 1)]):
            self.features.extend([Conv2d(*shape), ReLU(True)])
            if place in (0, 1, 4):
                self.features.append(MaxPool2d(3, 2))
        self.avgpool = AdaptiveAvgPool2d((6, 6))
        self.classifier = Sequential()
        for width in 256 * 6 * 6, 4096:
            self.classifier.extend([Dropout(dropout), Linear(width, 4096), ReLU(True)])
        self.classifier.append(Linear(4096, num_classes))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.avgpool(self.features(x)).flatten(1))


def make_layers(cfg: Sequence[Any], batch_norm: bool = False) -> Sequential:
    """Make VGG's features from a list of widths, in which 'M' stands for a pooling."""
    features, width = Sequential(), 3
    for step in cfg:
        if step == "M":
            features.append(MaxPool2d(2, 2))
        else:
            norms = [BatchNorm2d(step)] if batch_norm else []
            features.extend([Conv2d(width, step, 3, padding=1), *norms, ReLU(True)])
            width = step
    return features


class VGG(paddle.nn.Layer):
    """Three linear layers on the given features."""

    def __init__(
        self,
        features: paddle.nn.Layer,
        num_classes: int = 1000,
        init_weights: bool = True,
        dropout: float = 0.5,
    ) -> None:
        super().__init__()
        self.features, self.avgpool = features, AdaptiveAvgPool2d((7, 7))
        self.classifier = Sequential()
        for width in 512 * 7 * 7, 4096:
            self.classifier.extend([Linear(width, 4096), ReLU(True), Dropout(dropout)])
        self.classifier.append(Linear(4096, num_classes))
        if init_weights:
            _start_layers(self, paddle.nn.Conv2D, kaiming_normal_, mode="fan_out")
            _start_layers(self, paddle.compat.nn.Linear, normal_, std=0.01)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.avgpool(self.features(x)).flatten(1))


def _vgg_of_depths(depths: Sequence[int], batch_norm: bool = False, **options: Any) -> VGG:
    """Build the VGG that has so many convolutions before each pooling."""
    stages = zip((64, 128, 256, 512, 512), depths, strict=True)
    steps = [step for width, depth in stages for step in (*[width] * depth, "M")]
    return VGG(make_layers(steps, batch_norm), **options)


AlexNet_Weights = _imagenet_weights("AlexNet", _published("alexnet-owt-7be5be79"))
VGG11_Weights = _imagenet_weights("VGG11", _published("vgg11-8a719046"))
VGG13_Weights = _imagenet_weights("VGG13", _published("vgg13-19584684"))
VGG16_Weights = _imagenet_weights(
    "VGG16",
    _published("vgg16-397923af"),
    FEATURES=_published(
        "vgg16_features-amdegroot-88682ab5", mean=(0.48235, 0.45882, 0.40784), std=[1 / 255] * 3
    ),
)
VGG19_Weights = _imagenet_weights("VGG19", _published("vgg19-dcbb9e9d"))
VGG11_BN_Weights = _imagenet_weights("VGG11_BN", _published("vgg11_bn-6002323d"))
VGG13_BN_Weights = _imagenet_weights("VGG13_BN", _published("vgg13_bn-abd245e5"))
VGG16_BN_Weights = _imagenet_weights("VGG16_BN", _published("vgg16_bn-6c64b313"))
VGG19_BN_Weights = _imagenet_weights("VGG19_BN", _published("vgg19_bn-c79401a0"))

alexnet = _model_builder(AlexNet_Weights, AlexNet)
vgg11 = _model_builder(VGG11_Weights, _vgg_of_depths, [1, 1, 2, 2, 2])
vgg13 = _model_builder(VGG13_Weights, _vgg_of_depths, [2, 2, 2, 2, 2])
vgg16 = _model_builder(VGG16_Weights, _vgg_of_depths, [2, 2, 3, 3, 3])
vgg19 = _model_builder(VGG19_Weights, _vgg_of_depths, [2, 2, 4, 4, 4])
vgg11_bn = _model_builder(VGG11_BN_Weights, _vgg_of_depths, [1, 1, 2, 2, 2], batch_norm=True)
vgg13_bn = _model_builder(VGG13_BN_Weights, _vgg_of_depths, [2, 2, 2, 2, 2], batch_norm=True)
vgg16_bn = _model_builder(VGG16_BN_Weights, _vgg_of_depths, [2, 2, 3, 3, 3], batch_norm=True)
vgg19_bn = _model_builder(VGG19_BN_Weights, _vgg_of_depths, [2, 2, 4, 4, 4], batch_norm=True)


class Fire(paddle.nn.Layer):
    """Narrows the channels, then widens them by a 1x1 and a 3x3 convolution side by side."""

    def __init__(
        self, inplanes: int, squeeze_planes: int, expand1x1_planes: int, expand3x3_planes: int
    ) -> None:
        super().__init__()
        self.inplanes = inplanes
        self.squeeze, self.squeeze_activation = Conv2d(inplanes, squeeze_planes, 1), ReLU(True)
        self.expand1x1 = Conv2d(squeeze_planes, expand1x1_planes, 1)
        self.expand1x1_activation = ReLU(True)
        self.expand3x3 = Conv2d(squeeze_planes, expand3x3_planes, 3, padding=1)
        self.expand3x3_activation = ReLU(True)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        x = self.squeeze_activation(self.squeeze(x))
        narrow = self.expand1x1_activation(self.expand1x1(x))
        return paddle.concat([narrow, self.expand3x3_activation(self.expand3x3(x))], 1)


class SqueezeNet(paddle.nn.Layer):
    """Eight Fire modules and a convolution that classifies."""

    def __init__(self, version: str = "1_0", num_classes: int = 1000, dropout: float = 0.5) -> None:
        super().__init__()
        if version not in ("1_0", "1_1"):
            raise ValueError(f"the version must be '1_0' or '1_1', not {version!r}")
        self.num_classes = num_classes
        width, kernel, pooled = (96, 7, (0, 3, 7)) if version == "1_0" else (64, 3, (0, 2, 4))
        self.features = Sequential(Conv2d(3, width, kernel, 2), ReLU(True))
        for place in range(8):
            if place in pooled:
                self.features.append(MaxPool2d(3, 2, ceil_mode=True))
            half = 64 * (place // 2 + 1)
            self.features.append(Fire(width, half // 4, half, half))
            width = 2 * half
        head = Conv2d(width, num_classes, 1)
        self.classifier = Sequential(Dropout(dropout), head, ReLU(True), AdaptiveAvgPool2d((1, 1)))
        _start_layers(self.features, paddle.nn.Conv2D, kaiming_uniform_)
        _start_layers(self.classifier, paddle.nn.Conv2D, normal_, std=0.01)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.features(x)).flatten(1)


SqueezeNet1_0_Weights = _imagenet_weights("SqueezeNet1_0", _published("squeezenet1_0-b66bff10"))
SqueezeNet1_1_Weights = _imagenet_weights("SqueezeNet1_1", _published("squeezenet1_1-b8a52dc0"))

squeezenet1_0 = _model_builder(SqueezeNet1_0_Weights, SqueezeNet, "1_0")
squeezenet1_1 = _model_builder(SqueezeNet1_1_Weights, SqueezeNet, "1_1")


class _DenseLayer(paddle.nn.Layer):
    """Computes new channels from all earlier ones. `memory_efficient` saves no memory here."""

    def __init__(
        self,
        num_input_features: int,
        growth_rate: int,
        bn_size: int,
        drop_rate: float,
        memory_efficient: bool = False,
    ) -> None:
        super().__init__()
        inner = bn_size * growth_rate
        self.norm1, self.relu1 = BatchNorm2d(num_input_features), ReLU(True)
        self.conv1 = Conv2d(num_input_features, inner, 1, bias=False)
        self.norm2, self.relu2 = BatchNorm2d(inner), ReLU(True)
        self.conv2 = Conv2d(inner, growth_rate, 3, padding=1, bias=False)
        self.drop_rate, self.memory_efficient = float(drop_rate), memory_efficient

    def forward(self, input: Any) -> paddle.Tensor:
        x = input if isinstance(input, paddle.Tensor) else paddle.concat(input, 1)
        x = self.conv1(self.relu1(self.norm1(x)))
        return dropout(self.conv2(self.relu2(self.norm2(x))), self.drop_rate, self.training)


class _DenseBlock(paddle.nn.LayerDict):
    """Gives its input together with the channels that each layer adds."""

    def __init__(
        self,
        num_layers: int,
        num_input_features: int,
        bn_size: int,
        growth_rate: int,
        drop_rate: float,
        memory_efficient: bool = False,
    ) -> None:
        super().__init__()
        options = growth_rate, bn_size, drop_rate, memory_efficient
        for place in range(num_layers):
            width = num_input_features + place * growth_rate
            self[f"denselayer{place + 1}"] = _DenseLayer(width, *options)

    def forward(self, init_features: paddle.Tensor) -> paddle.Tensor:
        parts = [init_features]
        for layer in self.values():
            parts = [*parts, layer(parts)]
        return paddle.concat(parts, 1)


class _Transition(Sequential):
    """Narrows the channels and halves the size between two dense blocks."""

    def __init__(self, num_input_features: int, num_output_features: int) -> None:
        super().__init__()
        self.norm, self.relu = BatchNorm2d(num_input_features), ReLU(True)
        self.conv = Conv2d(num_input_features, num_output_features, 1, bias=False)
        self.pool = AvgPool2d(2, 2)


class DenseNet(paddle.nn.Layer):
    """Dense blocks with transitions between them."""

    def __init__(
        self,
        growth_rate: int = 32,
        block_config: Sequence[int] = (6, 12, 24, 16),
        num_init_features: int = 64,
        bn_size: int = 4,
        drop_rate: float = 0,
        num_classes: int = 1000,
        memory_efficient: bool = False,
    ) -> None:
        super().__init__()
        width, features = num_init_features, Sequential()
        features.conv0, features.norm0 = Conv2d(3, width, 7, 2, 3, bias=False), BatchNorm2d(width)
        features.relu0, features.pool0 = ReLU(True), MaxPool2d(3, 2, 1)
        for number, depth in enumerate(block_config, 1):
            block = _DenseBlock(depth, width, bn_size, growth_rate, drop_rate, memory_efficient)
            features.add_sublayer(f"denseblock{number}", block)
            width += depth * growth_rate
            if number < len(block_config):
                features.add_sublayer(f"transition{number}", _Transition(width, width // 2))
                width //= 2
        features.norm5 = BatchNorm2d(width)
        self.features, self.classifier = features, Linear(width, num_classes)
        _start_layers(self, paddle.nn.Conv2D, kaiming_normal_)
        zeros_(self.classifier.bias)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(relu(self.features(x), True).mean([2, 3]))


def _load_densenet(make: Any, weights: Any, state: Any, **options: Any) -> Any:
    """The published checkpoints spell `norm1` as `norm.1`."""
    state = {re.sub(r"(norm|conv)\.([12])\.", r"\1\2.", key): value for key, value in state.items()}
    return _with_checkpoint(make, weights, state, **options)


DenseNet121_Weights = _imagenet_weights("DenseNet121", _published("densenet121-a639ec97"))
DenseNet161_Weights = _imagenet_weights("DenseNet161", _published("densenet161-8d451a50"))
DenseNet169_Weights = _imagenet_weights("DenseNet169", _published("densenet169-b2777c0a"))
DenseNet201_Weights = _imagenet_weights("DenseNet201", _published("densenet201-c1103571"))

densenet121 = _model_builder(
    DenseNet121_Weights, DenseNet, 32, (6, 12, 24, 16), 64, load=_load_densenet
)
densenet161 = _model_builder(
    DenseNet161_Weights, DenseNet, 48, (6, 12, 36, 24), 96, load=_load_densenet
)
densenet169 = _model_builder(
    DenseNet169_Weights, DenseNet, 32, (6, 12, 32, 32), 64, load=_load_densenet
)
densenet201 = _model_builder(
    DenseNet201_Weights, DenseNet, 32, (6, 12, 48, 32), 64, load=_load_densenet
)
