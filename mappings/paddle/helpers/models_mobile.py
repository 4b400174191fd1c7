"""MobileNet V2 and V3, MNASNet and ShuffleNet V2, with torchvision's names for their layers."""

import functools
from collections.abc import Sequence
from typing import Any

import paddle

from .nn_activation_layers import Hardsigmoid, Hardswish, ReLU, ReLU6
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_dropout import Dropout
from .nn_init import kaiming_normal_, kaiming_uniform_, normal_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d
from .nn_pooling import MaxPool2d
from .vision_layers import Conv2dNormActivation, SqueezeExcitation
from .vision_weights import _imagenet_weights, _model_builder, _published, _start_layers


def _make_divisible(v: float, divisor: int, min_value: int | None = None) -> int:
    """Round a width to a multiple of `divisor`, losing at most a tenth of it."""
    nearest = int(v + divisor / 2) // divisor * divisor
    width = max(nearest, divisor if min_value is None else min_value)
    return width if width >= 0.9 * v else width + divisor


class _PooledClassifier(paddle.nn.Layer):
    """Runs `features`, `avgpool` and `classifier`."""

    def _forward_impl(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.avgpool(self.features(x)).flatten(1))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self._forward_impl(x)


class InvertedResidual(paddle.nn.Layer):
    """MobileNet V2's block: widen, filter each channel, and narrow again."""

    def __init__(
        self, inp: int, oup: int, stride: int, expand_ratio: float, norm_layer: Any = None
    ) -> None:
        super().__init__()
        if stride not in (1, 2):
            raise ValueError(f"the stride must be 1 or 2, not {stride}")
        norm, wide = norm_layer or BatchNorm2d, round(inp * expand_ratio)
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm, activation_layer=ReLU6)
        self.conv = Sequential(
            *([] if expand_ratio == 1 else [unit(inp, wide, 1)]),
            unit(wide, wide, 3, stride, groups=wide),
            Conv2d(wide, oup, 1, bias=False),
            norm(oup),
        )
        self.stride, self.out_channels, self._is_cn = stride, oup, stride > 1
        self.use_res_connect = (stride, inp) == (1, oup)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.conv(x) + x if self.use_res_connect else self.conv(x)


class MobileNetV2(_PooledClassifier):
    """A row of `inverted_residual_setting` is a stage's expansion, width, depth and stride."""

    def __init__(
        self,
        num_classes: int = 1000,
        width_mult: float = 1.0,
        inverted_residual_setting: Any = None,
        round_nearest: int = 8,
        block: Any = None,
        norm_layer: Any = None,
        dropout: float = 0.2,
    ) -> None:
        super().__init__()
        stages = inverted_residual_setting
        if stages is None:
            widths, depths = (16, 24, 32, 64, 96, 160, 320), (1, 2, 3, 4, 3, 3, 1)
            stages = zip([1] + [6] * 6, widths, depths, (1, 2, 2, 2, 1, 2, 1), strict=True)
        block, norm = block or InvertedResidual, norm_layer or BatchNorm2d
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm, activation_layer=ReLU6)
        width = _make_divisible(32 * width_mult, round_nearest)
        self.features = Sequential(unit(3, width, 3, 2))
        for ratio, channels, depth, first_stride in stages:
            for place in range(depth):
                before, width = width, _make_divisible(channels * width_mult, round_nearest)
                stride = 1 if place else first_stride
                self.features.append(
                    block(before, width, stride, expand_ratio=ratio, norm_layer=norm)
                )
        self.last_channel = _make_divisible(1280 * max(width_mult, 1), round_nearest)
        self.features.append(unit(width, self.last_channel, 1))
        self.classifier = Sequential(Dropout(dropout), Linear(self.last_channel, num_classes))
        _start_layers(self, paddle.nn.Conv2D, kaiming_normal_, mode="fan_out")
        _start_layers(self, paddle.compat.nn.Linear, normal_, std=0.01)

    def _forward_impl(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.features(x).mean([2, 3]))


class InvertedResidualConfig:
    """The sizes of one block of MobileNet V3."""

    def __init__(
        self,
        input_channels: int,
        kernel: int,
        expanded_channels: int,
        out_channels: int,
        use_se: bool,
        activation: str,
        stride: int,
        dilation: int,
        width_mult: float,
    ) -> None:
        self.input_channels, self.expanded_channels, self.out_channels = (
            _make_divisible(width * width_mult, 8)
            for width in (input_channels, expanded_channels, out_channels)
        )
        self.kernel, self.stride, self.dilation = kernel, stride, dilation
        self.use_se, self.use_hs = use_se, activation == "HS"


class InvertedResidualV3(paddle.nn.Layer):
    """MobileNet V3's block, which may gate its channels."""

    def __init__(self, cnf: InvertedResidualConfig, norm_layer: Any, se_layer: Any = None) -> None:
        super().__init__()
        gate = se_layer or functools.partial(SqueezeExcitation, scale_activation=Hardsigmoid)
        unit = functools.partial(
            Conv2dNormActivation,
            norm_layer=norm_layer,
            activation_layer=Hardswish if cnf.use_hs else ReLU,
        )
        narrow, wide = cnf.input_channels, cnf.expanded_channels
        stride = cnf.stride if cnf.dilation == 1 else 1
        self.block = Sequential(
            *([] if wide == narrow else [unit(narrow, wide, 1)]),
            unit(wide, wide, cnf.kernel, stride, groups=wide, dilation=cnf.dilation),
            *([gate(wide, _make_divisible(wide // 4, 8))] if cnf.use_se else []),
            unit(wide, cnf.out_channels, 1, activation_layer=None),
        )
        self.out_channels, self._is_cn = cnf.out_channels, cnf.stride > 1
        self.use_res_connect = (cnf.stride, narrow) == (1, cnf.out_channels)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return self.block(input) + input if self.use_res_connect else self.block(input)


class MobileNetV3(_PooledClassifier):
    """One block for each InvertedResidualConfig, and a classifier of two layers."""

    def __init__(
        self,
        inverted_residual_setting: Sequence[InvertedResidualConfig],
        last_channel: int,
        num_classes: int = 1000,
        block: Any = None,
        norm_layer: Any = None,
        dropout: float = 0.2,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        norm = norm_layer or functools.partial(BatchNorm2d, eps=0.001, momentum=0.01)
        unit = functools.partial(Conv2dNormActivation, norm_layer=norm, activation_layer=Hardswish)
        width = inverted_residual_setting[-1].out_channels
        self.features = Sequential(
            unit(3, inverted_residual_setting[0].input_channels, 3, 2),
            *((block or InvertedResidualV3)(sizes, norm) for sizes in inverted_residual_setting),
            unit(width, 6 * width, 1),
        )
        self.avgpool = AdaptiveAvgPool2d(1)
        hidden, last = Linear(6 * width, last_channel), Linear(last_channel, num_classes)
        self.classifier = Sequential(hidden, Hardswish(True), Dropout(dropout, True), last)
        _start_layers(self, paddle.nn.Conv2D, kaiming_normal_, mode="fan_out")
        _start_layers(self, paddle.compat.nn.Linear, normal_, std=0.01)


def _mobilenet_v3_of_size(
    is_large: bool,
    width_mult: float = 1.0,
    reduced_tail: bool = False,
    dilated: bool = False,
    **options: Any,
) -> MobileNetV3:
    """Build one of the paper's two networks; the tail is its last three blocks."""
    if is_large:
        inner = [16, 64, 72, 72, 120, 120, 240, 200, 184, 184, 480, 672, 672, 960, 960]
        outer = [16, 16, 24, 24, 40, 40, 40, 80, 80, 80, 80, 112, 112, 160, 160, 160]
        kernels, gates, strides = "333555333333555", "---+++----+++++", "121211211111211"
        first_swish, last = 6, 1280
    else:
        inner = [16, 72, 88, 96, 240, 240, 120, 144, 288, 576, 576]
        outer = [16, 16, 24, 24, 40, 40, 40, 48, 48, 96, 96, 96]
        kernels, gates, strides = "33355555555", "+--++++++++", "22121111211"
        first_swish, last = 3, 1024
    if reduced_tail:
        inner[-2:], outer[-3:], last = [inner[-1] // 2] * 2, [outer[-1] // 2] * 3, last // 2
    blocks = []
    for i, wide in enumerate(inner):
        widths = outer[i], int(kernels[i]), wide, outer[i + 1]
        kind = gates[i] == "+", "HS" if i >= first_swish else "RE"
        steps = int(strides[i]), 2 if dilated and i >= len(inner) - 3 else 1
        blocks.append(InvertedResidualConfig(*widths, *kind, *steps, width_mult))
    return MobileNetV3(blocks, _make_divisible(last * width_mult, 8), **options)


MobileNet_V2_Weights = _imagenet_weights(
    "MobileNet_V2", _published("mobilenet_v2-b0353104"), _published("mobilenet_v2-7ebf99e0", 232)
)
MobileNet_V3_Large_Weights = _imagenet_weights(
    "MobileNet_V3_Large",
    _published("mobilenet_v3_large-8738ca79"),
    _published("mobilenet_v3_large-5c1a4163", 232),
)
MobileNet_V3_Small_Weights = _imagenet_weights(
    "MobileNet_V3_Small", _published("mobilenet_v3_small-047dcff4")
)

mobilenet_v2 = _model_builder(MobileNet_V2_Weights, MobileNetV2)
mobilenet_v3_large = _model_builder(MobileNet_V3_Large_Weights, _mobilenet_v3_of_size, True)
mobilenet_v3_small = _model_builder(MobileNet_V3_Small_Weights, _mobilenet_v3_of_size, False)


def _separable_layers(wide: int, out: int, kernel: int, stride: int, norm: Any) -> list[Any]:
    """Make a depthwise convolution with a ReLU, and a pointwise one without."""
    depthwise = Conv2d(wide, wide, kernel, stride, kernel // 2, groups=wide, bias=False)
    return [depthwise, norm(wide), ReLU(True), Conv2d(wide, out, 1, bias=False), norm(out)]


class _MnasBlock(paddle.nn.Layer):
    """MNASNet's inverted residual block."""

    def __init__(
        self, narrow: int, out: int, kernel: int, stride: int, ratio: int, norm: Any
    ) -> None:
        super().__init__()
        wide = narrow * ratio
        self.apply_residual = (stride, narrow) == (1, out)
        self.layers = Sequential(Conv2d(narrow, wide, 1, bias=False), norm(wide), ReLU(True))
        self.layers.extend(_separable_layers(wide, out, kernel, stride, norm))

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return self.layers(input) + input if self.apply_residual else self.layers(input)


class MNASNet(paddle.nn.Layer):
    """The B1 network, with its widths scaled by `alpha`."""

    def __init__(self, alpha: float, num_classes: int = 1000, dropout: float = 0.2) -> None:
        super().__init__()
        if alpha <= 0:
            raise ValueError(f"alpha must be positive, not {alpha}")
        self.alpha, self.num_classes = alpha, num_classes
        norm = functools.partial(BatchNorm2d, momentum=1 - 0.9997)
        stem, *widths = (_make_divisible(w * alpha, 8) for w in (32, 16, 24, 40, 80, 96, 192, 320))
        self.layers = Sequential(Conv2d(3, stem, 3, 2, 1, bias=False), norm(stem), ReLU(True))
        self.layers.extend(_separable_layers(stem, widths[0], 3, 1, norm))
        stages = (3, 2, 3, 3), (5, 2, 3, 3), (5, 2, 6, 3), (3, 1, 6, 2), (5, 2, 6, 4), (3, 1, 6, 1)
        for place, (kernel, stride, ratio, depth) in enumerate(stages):
            before, width = widths[place : place + 2]
            first = _MnasBlock(before, width, kernel, stride, ratio, norm)
            rest = (_MnasBlock(width, width, kernel, 1, ratio, norm) for _ in range(depth - 1))
            self.layers.append(Sequential(first, *rest))
        self.layers.extend([Conv2d(width, 1280, 1, bias=False), norm(1280), ReLU(True)])
        self.classifier = Sequential(Dropout(dropout, True), Linear(1280, num_classes))
        _start_layers(self, paddle.nn.Conv2D, kaiming_normal_, mode="fan_out")
        _start_layers(self, paddle.compat.nn.Linear, kaiming_uniform_, a=1, mode="fan_out")

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.layers(x).mean([2, 3]))


MNASNet0_5_Weights = _imagenet_weights(
    "MNASNet0_5", _published("mnasnet0.5_top1_67.823-3ffadce67e")
)
MNASNet0_75_Weights = _imagenet_weights("MNASNet0_75", _published("mnasnet0_75-7090bc5f", 232))
MNASNet1_0_Weights = _imagenet_weights(
    "MNASNet1_0", _published("mnasnet1.0_top1_73.512-f206786ef8")
)
MNASNet1_3_Weights = _imagenet_weights("MNASNet1_3", _published("mnasnet1_3-a4c69d6f", 232))

mnasnet0_5 = _model_builder(MNASNet0_5_Weights, MNASNet, 0.5)
mnasnet0_75 = _model_builder(MNASNet0_75_Weights, MNASNet, 0.75)
mnasnet1_0 = _model_builder(MNASNet1_0_Weights, MNASNet, 1.0)
mnasnet1_3 = _model_builder(MNASNet1_3_Weights, MNASNet, 1.3)


class ShuffleUnit(paddle.nn.Layer):
    """ShuffleNet V2's block: works on half of the channels, then interleaves the halves."""

    def __init__(self, inp: int, oup: int, stride: int) -> None:
        super().__init__()
        half, self.stride = oup // 2, stride
        if stride == 1 and inp != 2 * half:
            raise ValueError(f"without a stride, {inp} channels cannot become {oup}")

        def mixing(width: int) -> list[Any]:
            return [Conv2d(width, half, 1, bias=False), BatchNorm2d(half), ReLU(True)]

        def filtering(width: int) -> list[Any]:
            depthwise = Conv2d(width, width, 3, stride, 1, groups=width, bias=False)
            return [depthwise, BatchNorm2d(width), *mixing(width)]

        self.branch1 = Sequential(*filtering(inp) if stride > 1 else ())
        self.branch2 = Sequential(*mixing(inp if stride > 1 else half), *filtering(half))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        left, right = (self.branch1(x), x) if self.stride > 1 else paddle.split(x, 2, 1)
        return paddle.stack([left, self.branch2(right)], 2).flatten(1, 2)


class ShuffleNetV2(paddle.nn.Layer):
    """Three stages of shuffle units, between two convolutions."""

    def __init__(
        self,
        stages_repeats: Sequence[int],
        stages_out_channels: Sequence[int],
        num_classes: int = 1000,
        inverted_residual: Any = ShuffleUnit,
    ) -> None:
        super().__init__()
        if (len(stages_repeats), len(stages_out_channels)) != (3, 5):
            raise ValueError("expected three stages_repeats and five stages_out_channels")
        widths = self._stage_out_channels = stages_out_channels
        self.conv1 = Sequential(*Conv2dNormActivation(3, widths[0], 3, 2))
        self.maxpool = MaxPool2d(3, 2, 1)
        for place, depth in enumerate(stages_repeats):
            before, width = widths[place : place + 2]
            first = inverted_residual(before, width, 2)
            rest = (inverted_residual(width, width, 1) for _ in range(depth - 1))
            self.add_sublayer(f"stage{place + 2}", Sequential(first, *rest))
        self.conv5 = Sequential(*Conv2dNormActivation(widths[3], widths[4], 1))
        self.fc = Linear(widths[4], num_classes)

    def _forward_impl(self, x: paddle.Tensor) -> paddle.Tensor:
        x = self.stage4(self.stage3(self.stage2(self.maxpool(self.conv1(x)))))
        return self.fc(self.conv5(x).mean([2, 3]))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self._forward_impl(x)


ShuffleNet_V2_X0_5_Weights = _imagenet_weights(
    "ShuffleNet_V2_X0_5", _published("shufflenetv2_x0.5-f707e7126e")
)
ShuffleNet_V2_X1_0_Weights = _imagenet_weights(
    "ShuffleNet_V2_X1_0", _published("shufflenetv2_x1-5666bf0f80")
)
ShuffleNet_V2_X1_5_Weights = _imagenet_weights(
    "ShuffleNet_V2_X1_5", _published("shufflenetv2_x1_5-3c479a10", 232)
)
ShuffleNet_V2_X2_0_Weights = _imagenet_weights(
    "ShuffleNet_V2_X2_0", _published("shufflenetv2_x2_0-8be3c8ee", 232)
)

shufflenet_v2_x0_5 = _model_builder(
    ShuffleNet_V2_X0_5_Weights, ShuffleNetV2, [4, 8, 4], [24, 48, 96, 192, 1024]
)
shufflenet_v2_x1_0 = _model_builder(
    ShuffleNet_V2_X1_0_Weights, ShuffleNetV2, [4, 8, 4], [24, 116, 232, 464, 1024]
)
shufflenet_v2_x1_5 = _model_builder(
    ShuffleNet_V2_X1_5_Weights, ShuffleNetV2, [4, 8, 4], [24, 176, 352, 704, 1024]
)
shufflenet_v2_x2_0 = _model_builder(
    ShuffleNet_V2_X2_0_Weights, ShuffleNetV2, [4, 8, 4], [24, 244, 488, 976, 2048]
)
