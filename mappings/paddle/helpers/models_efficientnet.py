"""EfficientNet V1 and V2, with torchvision's names for their layers."""

import copy
import functools
import math
from collections.abc import Sequence
from typing import Any

import paddle

from .models_mobile import _make_divisible, _PooledClassifier
from .nn_activation_layers import SiLU
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_dropout import Dropout
from .nn_init import kaiming_normal_, uniform_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d
from .vision_layers import Conv2dNormActivation, SqueezeExcitation, StochasticDepth
from .vision_weights import _imagenet_weights, _model_builder, _published, _start_layers


class _MobileBlock(paddle.nn.Layer):
    """Layers beside a shortcut, if the shapes allow one."""

    def __init__(self, cnf: Any, stochastic_depth_prob: float, *layers: paddle.nn.Layer) -> None:
        super().__init__()
        self.block = Sequential(*layers)
        self.stochastic_depth = StochasticDepth(stochastic_depth_prob, "row")
        self.out_channels = cnf.out_channels
        self.use_res_connect = (cnf.stride, cnf.input_channels) == (1, cnf.out_channels)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        branch = self.block(input)
        return self.stochastic_depth(branch) + input if self.use_res_connect else branch


class MBConv(_MobileBlock):
    """Widens, filters and gates each channel, and narrows again."""

    def __init__(
        self,
        cnf: Any,
        stochastic_depth_prob: float,
        norm_layer: Any,
        se_layer: Any = SqueezeExcitation,
    ) -> None:
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm_layer, activation_layer=SiLU)
        narrow = cnf.input_channels
        wide = _make_divisible(narrow * cnf.expand_ratio, 8)
        super().__init__(
            cnf,
            stochastic_depth_prob,
            *([] if wide == narrow else [unit(narrow, wide, 1)]),
            unit(wide, wide, cnf.kernel, cnf.stride, groups=wide),
            se_layer(wide, narrow // 4 or 1, activation=functools.partial(SiLU, inplace=True)),
            unit(wide, cnf.out_channels, 1, activation_layer=None),
        )


class FusedMBConv(_MobileBlock):
    """Widens and filters in one convolution."""

    def __init__(self, cnf: Any, stochastic_depth_prob: float, norm_layer: Any) -> None:
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm_layer, activation_layer=SiLU)
        narrow, out = cnf.input_channels, cnf.out_channels
        wide = _make_divisible(narrow * cnf.expand_ratio, 8)
        layers = [unit(narrow, out if wide == narrow else wide, cnf.kernel, cnf.stride)]
        layers += [] if wide == narrow else [unit(wide, out, 1, activation_layer=None)]
        super().__init__(cnf, stochastic_depth_prob, *layers)


class FusedMBConvConfig:
    """The sizes of a stage of fused blocks."""

    def __init__(
        self,
        expand_ratio: float,
        kernel: int,
        stride: int,
        input_channels: int,
        out_channels: int,
        num_layers: int,
        block: Any = None,
    ) -> None:
        self.expand_ratio, self.kernel, self.stride = expand_ratio, kernel, stride
        self.input_channels, self.out_channels = input_channels, out_channels
        self.num_layers, self.block = num_layers, block or FusedMBConv


class MBConvConfig:
    """The sizes of a stage of MBConv blocks, scaled in width and depth."""

    def __init__(
        self,
        expand_ratio: float,
        kernel: int,
        stride: int,
        input_channels: int,
        out_channels: int,
        num_layers: int,
        width_mult: float = 1.0,
        depth_mult: float = 1.0,
        block: Any = None,
    ) -> None:
        self.expand_ratio, self.kernel, self.stride = expand_ratio, kernel, stride
        self.input_channels = _make_divisible(input_channels * width_mult, 8)
        self.out_channels = _make_divisible(out_channels * width_mult, 8)
        self.num_layers, self.block = math.ceil(num_layers * depth_mult), block or MBConv


class EfficientNet(_PooledClassifier):
    """One stage for each configuration; later blocks are dropped more often."""

    def __init__(
        self,
        inverted_residual_setting: Sequence[Any],
        dropout: float,
        stochastic_depth_prob: float = 0.2,
        num_classes: int = 1000,
        norm_layer: Any = None,
        last_channel: int | None = None,
    ) -> None:
        super().__init__()
        stages, norm = inverted_residual_setting, norm_layer or BatchNorm2d
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm, activation_layer=SiLU)
        self.features = Sequential(unit(3, stages[0].input_channels, 3, 2))
        total = sum(stage.num_layers for stage in stages)
        rates = (stochastic_depth_prob * place / total for place in range(total))
        for first in stages:
            later = copy.copy(first)
            later.input_channels, later.stride = first.out_channels, 1
            sizes = [first] + [later] * (first.num_layers - 1)
            self.features.append(Sequential(*(s.block(s, next(rates), norm) for s in sizes)))
        width = last_channel or 4 * stages[-1].out_channels
        self.features.append(unit(stages[-1].out_channels, width, 1))
        self.avgpool = AdaptiveAvgPool2d(1)
        self.classifier = Sequential(Dropout(dropout, True), Linear(width, num_classes))
        _start_layers(self, paddle.nn.Conv2D, kaiming_normal_, mode="fan_out")
        bound = num_classes**-0.5
        _start_layers(self, paddle.compat.nn.Linear, uniform_, a=-bound, b=bound)


def _scaled_efficientnet(width: float, depth: float, **options: Any) -> EfficientNet:
    """Build B0, made wider and deeper by these factors."""
    widths, depths = (32, 16, 24, 40, 80, 112, 192, 320), (1, 2, 2, 3, 3, 4, 1)
    kernels, strides = (3, 3, 5, 3, 5, 5, 3), (1, 2, 2, 2, 1, 2, 1)
    rows = zip([1] + [6] * 6, kernels, strides, widths, widths[1:], depths, strict=False)
    stages: Any = [(*row, width, depth) for row in rows]
    return EfficientNet([MBConvConfig(*stage) for stage in stages], **options)


def _efficientnet_v2(widths: Sequence[int], depths: Sequence[int], **options: Any) -> EfficientNet:
    """Build a V2 network, whose first three stages are fused."""
    ratios, strides = (1, 4, 4, 4, 6, 6, 6), (1, 2, 2, 2, 1, 2, 1)
    rows = list(zip(ratios, [3] * 7, strides, [widths[0], *widths], widths, depths, strict=False))
    fused = [FusedMBConvConfig(*row) for row in rows[:3]]
    norm = functools.partial(BatchNorm2d, eps=0.001)
    stages = [*fused, *(MBConvConfig(*row) for row in rows[3:])]
    return EfficientNet(stages, norm_layer=norm, last_channel=1280, **options)


def _large_efficientnet(width: float, depth: float, **options: Any) -> EfficientNet:
    """Build B5 or above, whose statistics move slowly."""
    norm = functools.partial(BatchNorm2d, eps=0.001, momentum=0.01)
    return _scaled_efficientnet(width, depth, norm_layer=norm, **options)


EfficientNet_B0_Weights = _imagenet_weights(
    "EfficientNet_B0", _published("efficientnet_b0_rwightman-7f5810bc", 256, 224, "bicubic")
)
EfficientNet_B1_Weights = _imagenet_weights(
    "EfficientNet_B1",
    _published("efficientnet_b1_rwightman-bac287d4", 256, 240, "bicubic"),
    _published("efficientnet_b1-c27df63c", 255, 240),
)
EfficientNet_B2_Weights = _imagenet_weights(
    "EfficientNet_B2", _published("efficientnet_b2_rwightman-c35c1473", 288, 288, "bicubic")
)
EfficientNet_B3_Weights = _imagenet_weights(
    "EfficientNet_B3", _published("efficientnet_b3_rwightman-b3899882", 320, 300, "bicubic")
)
EfficientNet_B4_Weights = _imagenet_weights(
    "EfficientNet_B4", _published("efficientnet_b4_rwightman-23ab8bcd", 384, 380, "bicubic")
)
EfficientNet_B5_Weights = _imagenet_weights(
    "EfficientNet_B5", _published("efficientnet_b5_lukemelas-1a07897c", 456, 456, "bicubic")
)
EfficientNet_B6_Weights = _imagenet_weights(
    "EfficientNet_B6", _published("efficientnet_b6_lukemelas-24a108a5", 528, 528, "bicubic")
)
EfficientNet_B7_Weights = _imagenet_weights(
    "EfficientNet_B7", _published("efficientnet_b7_lukemelas-c5b4e57e", 600, 600, "bicubic")
)
EfficientNet_V2_S_Weights = _imagenet_weights(
    "EfficientNet_V2_S", _published("efficientnet_v2_s-dd5fe13b", 384, 384)
)
EfficientNet_V2_M_Weights = _imagenet_weights(
    "EfficientNet_V2_M", _published("efficientnet_v2_m-dc08266a", 480, 480)
)
EfficientNet_V2_L_Weights = _imagenet_weights(
    "EfficientNet_V2_L",
    _published(
        "efficientnet_v2_l-59c71312", 480, 480, "bicubic", mean=(0.5, 0.5, 0.5), std=(0.5, 0.5, 0.5)
    ),
)

efficientnet_b0 = _model_builder(
    EfficientNet_B0_Weights, _scaled_efficientnet, 1.0, 1.0, dropout=0.2
)
efficientnet_b1 = _model_builder(
    EfficientNet_B1_Weights, _scaled_efficientnet, 1.0, 1.1, dropout=0.2
)
efficientnet_b2 = _model_builder(
    EfficientNet_B2_Weights, _scaled_efficientnet, 1.1, 1.2, dropout=0.3
)
efficientnet_b3 = _model_builder(
    EfficientNet_B3_Weights, _scaled_efficientnet, 1.2, 1.4, dropout=0.3
)
efficientnet_b4 = _model_builder(
    EfficientNet_B4_Weights, _scaled_efficientnet, 1.4, 1.8, dropout=0.4
)
efficientnet_b5 = _model_builder(
    EfficientNet_B5_Weights, _large_efficientnet, 1.6, 2.2, dropout=0.4
)
efficientnet_b6 = _model_builder(
    EfficientNet_B6_Weights, _large_efficientnet, 1.8, 2.6, dropout=0.5
)
efficientnet_b7 = _model_builder(
    EfficientNet_B7_Weights, _large_efficientnet, 2.0, 3.1, dropout=0.5
)
efficientnet_v2_s = _model_builder(
    EfficientNet_V2_S_Weights,
    _efficientnet_v2,
    (24, 48, 64, 128, 160, 256),
    (2, 4, 4, 6, 9, 15),
    dropout=0.2,
)
efficientnet_v2_m = _model_builder(
    EfficientNet_V2_M_Weights,
    _efficientnet_v2,
    (24, 48, 80, 160, 176, 304, 512),
    (3, 5, 5, 7, 14, 18, 5),
    dropout=0.3,
)
efficientnet_v2_l = _model_builder(
    EfficientNet_V2_L_Weights,
    _efficientnet_v2,
    (32, 64, 96, 192, 224, 384, 640),
    (4, 7, 7, 10, 19, 25, 7),
    dropout=0.4,
)
