"""RegNet, with torchvision's names for its layers."""

import functools
import itertools
import math
from typing import Any

import paddle

from .models_mobile import _make_divisible
from .nn_activation_layers import ReLU
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_init import kaiming_normal_, normal_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d
from .vision_layers import Conv2dNormActivation, SqueezeExcitation
from .vision_weights import _imagenet_weights, _model_builder, _published, _start_layers


class ResBottleneckBlock(paddle.nn.Layer):
    """A grouped convolution between two pointwise ones, beside a shortcut."""

    def __init__(
        self, before: int, width: int, stride: int, group: int, se_ratio: Any, norm: Any, act: Any
    ) -> None:
        super().__init__()
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm, activation_layer=act)
        is_same = (before, stride) == (width, 1)
        self.proj = None if is_same else unit(before, width, 1, stride, activation_layer=None)
        self.f = Sequential()
        self.f.a, self.f.b = (
            unit(before, width, 1),
            unit(width, width, 3, stride, groups=width // group),
        )
        if se_ratio:
            self.f.se = SqueezeExcitation(width, round(se_ratio * before), act)
        self.f.c = unit(width, width, 1, activation_layer=None)
        self.activation = act(inplace=True)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.activation((x if self.proj is None else self.proj(x)) + self.f(x))


class RegNet(paddle.nn.Layer):
    """Block widths grow by `slope` from `first`, and are rounded to powers of `factor`."""

    def __init__(
        self,
        depth: int,
        first: int,
        slope: float,
        factor: float,
        group_width: int,
        se_ratio: float | None = None,
        *,
        num_classes: int = 1000,
        stem_width: int = 32,
        norm_layer: Any = None,
        activation: Any = None,
    ) -> None:
        super().__init__()
        norm, act = norm_layer or BatchNorm2d, activation or ReLU
        self.stem = Conv2dNormActivation(3, stem_width, 3, 2, norm_layer=norm, activation_layer=act)
        self.trunk_output, width = Sequential(), stem_width
        powers = [round(math.log(1 + slope * place / first, factor)) for place in range(depth)]
        for number, (power, blocks) in enumerate(itertools.groupby(powers), 1):
            target = round(first * factor**power / 8) * 8
            group, stage = min(group_width, target), Sequential()
            for place, _ in enumerate(blocks):
                before, width, stride = width, _make_divisible(target, group), 1 if place else 2
                block = ResBottleneckBlock(before, width, stride, group, se_ratio, norm, act)
                stage.add_sublayer(f"block{number}-{place}", block)
            self.trunk_output.add_sublayer(f"block{number}", stage)
        self.avgpool, self.fc = AdaptiveAvgPool2d((1, 1)), Linear(width, num_classes)
        _start_layers(self, paddle.nn.Conv2D, kaiming_normal_, mode="fan_out")
        _start_layers(self, paddle.compat.nn.Linear, normal_, std=0.01)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.fc(self.avgpool(self.trunk_output(self.stem(x))).flatten(1))


RegNet_X_400MF_Weights = _imagenet_weights(
    "RegNet_X_400MF",
    _published("regnet_x_400mf-adf1edd5"),
    _published("regnet_x_400mf-62229a5f", 232),
)
RegNet_X_800MF_Weights = _imagenet_weights(
    "RegNet_X_800MF",
    _published("regnet_x_800mf-ad17e45c"),
    _published("regnet_x_800mf-94a99ebd", 232),
)
RegNet_X_1_6GF_Weights = _imagenet_weights(
    "RegNet_X_1_6GF",
    _published("regnet_x_1_6gf-e3633e7f"),
    _published("regnet_x_1_6gf-a12f2b72", 232),
)
RegNet_X_3_2GF_Weights = _imagenet_weights(
    "RegNet_X_3_2GF",
    _published("regnet_x_3_2gf-f342aeae"),
    _published("regnet_x_3_2gf-7071aa85", 232),
)
RegNet_X_8GF_Weights = _imagenet_weights(
    "RegNet_X_8GF", _published("regnet_x_8gf-03ceed89"), _published("regnet_x_8gf-2b70d774", 232)
)
RegNet_X_16GF_Weights = _imagenet_weights(
    "RegNet_X_16GF", _published("regnet_x_16gf-2007eb11"), _published("regnet_x_16gf-ba3796d7", 232)
)
RegNet_X_32GF_Weights = _imagenet_weights(
    "RegNet_X_32GF", _published("regnet_x_32gf-9d47f8d0"), _published("regnet_x_32gf-6eb8fdc6", 232)
)
RegNet_Y_400MF_Weights = _imagenet_weights(
    "RegNet_Y_400MF",
    _published("regnet_y_400mf-c65dace8"),
    _published("regnet_y_400mf-e6988f5f", 232),
)
RegNet_Y_800MF_Weights = _imagenet_weights(
    "RegNet_Y_800MF",
    _published("regnet_y_800mf-1b27b58c"),
    _published("regnet_y_800mf-58fc7688", 232),
)
RegNet_Y_1_6GF_Weights = _imagenet_weights(
    "RegNet_Y_1_6GF",
    _published("regnet_y_1_6gf-b11a554e"),
    _published("regnet_y_1_6gf-0d7bc02a", 232),
)
RegNet_Y_3_2GF_Weights = _imagenet_weights(
    "RegNet_Y_3_2GF",
    _published("regnet_y_3_2gf-b5a9779c"),
    _published("regnet_y_3_2gf-9180c971", 232),
)
RegNet_Y_8GF_Weights = _imagenet_weights(
    "RegNet_Y_8GF", _published("regnet_y_8gf-d0d0e4a8"), _published("regnet_y_8gf-dc2b1b54", 232)
)
RegNet_Y_16GF_Weights = _imagenet_weights(
    "RegNet_Y_16GF",
    _published("regnet_y_16gf-9e6ed7dd"),
    _published("regnet_y_16gf-3e4a00f9", 232),
    SWAG_E2E_V1=_published("regnet_y_16gf_swag-43afe44d", 384, 384, "bicubic"),
    SWAG_LINEAR_V1=_published("regnet_y_16gf_lc_swag-f3ec0043", 224, 224, "bicubic"),
)
RegNet_Y_32GF_Weights = _imagenet_weights(
    "RegNet_Y_32GF",
    _published("regnet_y_32gf-4dee3f7a"),
    _published("regnet_y_32gf-8db6d4b5", 232),
    SWAG_E2E_V1=_published("regnet_y_32gf_swag-04fdfa75", 384, 384, "bicubic"),
    SWAG_LINEAR_V1=_published("regnet_y_32gf_lc_swag-e1583746", 224, 224, "bicubic"),
)
RegNet_Y_128GF_Weights = _imagenet_weights(
    "RegNet_Y_128GF",
    SWAG_E2E_V1=_published("regnet_y_128gf_swag-c8ce3e52", 384, 384, "bicubic"),
    SWAG_LINEAR_V1=_published("regnet_y_128gf_lc_swag-cbe8ce12", 224, 224, "bicubic"),
)

regnet_x_400mf = _model_builder(RegNet_X_400MF_Weights, RegNet, 22, 24, 24.48, 2.54, 16)
regnet_x_800mf = _model_builder(RegNet_X_800MF_Weights, RegNet, 16, 56, 35.73, 2.28, 16)
regnet_x_1_6gf = _model_builder(RegNet_X_1_6GF_Weights, RegNet, 18, 80, 34.01, 2.25, 24)
regnet_x_3_2gf = _model_builder(RegNet_X_3_2GF_Weights, RegNet, 25, 88, 26.31, 2.25, 48)
regnet_x_8gf = _model_builder(RegNet_X_8GF_Weights, RegNet, 23, 80, 49.56, 2.88, 120)
regnet_x_16gf = _model_builder(RegNet_X_16GF_Weights, RegNet, 22, 216, 55.59, 2.1, 128)
regnet_x_32gf = _model_builder(RegNet_X_32GF_Weights, RegNet, 23, 320, 69.86, 2.0, 168)
regnet_y_400mf = _model_builder(RegNet_Y_400MF_Weights, RegNet, 16, 48, 27.89, 2.09, 8, 0.25)
regnet_y_800mf = _model_builder(RegNet_Y_800MF_Weights, RegNet, 14, 56, 38.84, 2.4, 16, 0.25)
regnet_y_1_6gf = _model_builder(RegNet_Y_1_6GF_Weights, RegNet, 27, 48, 20.71, 2.65, 24, 0.25)
regnet_y_3_2gf = _model_builder(RegNet_Y_3_2GF_Weights, RegNet, 21, 80, 42.63, 2.66, 24, 0.25)
regnet_y_8gf = _model_builder(RegNet_Y_8GF_Weights, RegNet, 17, 192, 76.82, 2.19, 56, 0.25)
regnet_y_16gf = _model_builder(RegNet_Y_16GF_Weights, RegNet, 18, 200, 106.23, 2.48, 112, 0.25)
regnet_y_32gf = _model_builder(RegNet_Y_32GF_Weights, RegNet, 20, 232, 115.89, 2.53, 232, 0.25)
regnet_y_128gf = _model_builder(RegNet_Y_128GF_Weights, RegNet, 27, 456, 160.83, 2.52, 264, 0.25)
