"""ConvNeXt, with torchvision's names for its layers."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import paddle

from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_init import normal_
from .nn_linear import Linear
from .nn_normalization import LayerNorm
from .nn_rearranging import Flatten
from .vision_layers import Conv2dNormActivation, Permute, StochasticDepth
from .vision_weights import _imagenet_weights, _model_builder, _published, _start_layers


class LayerNorm2d(LayerNorm):
    """Normalises the channels of each pixel."""

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return super().forward(x.transpose([0, 2, 3, 1])).transpose([0, 3, 1, 2]).contiguous()


class CNBlock(paddle.nn.Layer):
    """A 7x7 depthwise convolution and a perceptron for each pixel, beside a shortcut."""

    def __init__(
        self, dim: int, layer_scale: float, stochastic_depth_prob: float, norm_layer: Any = None
    ) -> None:
        super().__init__()
        norm = norm_layer(dim) if norm_layer else LayerNorm(dim, eps=1e-6)
        per_pixel = norm, Linear(dim, 4 * dim), paddle.nn.GELU(), Linear(4 * dim, dim)
        depthwise = Conv2d(dim, dim, 7, padding=3, groups=dim)
        self.block = Sequential(depthwise, Permute([0, 2, 3, 1]), *per_pixel, Permute([0, 3, 1, 2]))
        self.layer_scale = paddle.nn.Parameter(paddle.full([dim, 1, 1], float(layer_scale)))
        self.stochastic_depth = StochasticDepth(stochastic_depth_prob, "row")

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return input + self.stochastic_depth(self.block(input) * self.layer_scale)


@dataclasses.dataclass
class CNBlockConfig:
    """A stage's width and depth, and the next one's width unless it is the last."""

    input_channels: int
    out_channels: int | None
    num_layers: int


class ConvNeXt(paddle.nn.Layer):
    """Stages of blocks, with a strided convolution before each."""

    def __init__(
        self,
        block_setting: Sequence[CNBlockConfig],
        stochastic_depth_prob: float = 0.0,
        layer_scale: float = 1e-6,
        num_classes: int = 1000,
        block: Any = None,
        norm_layer: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        block, norm = block or CNBlock, norm_layer or functools.partial(LayerNorm2d, eps=1e-6)
        width = block_setting[0].input_channels
        self.features = Sequential(
            Conv2dNormActivation(3, width, 4, 4, 0, 1, norm, None, bias=True)
        )
        total = sum(stage.num_layers for stage in block_setting)
        rates = (stochastic_depth_prob * place / (total - 1) for place in range(total))
        for stage in block_setting:
            width = stage.input_channels
            blocks = [block(width, layer_scale, next(rates)) for _ in range(stage.num_layers)]
            self.features.append(Sequential(*blocks))
            if stage.out_channels is not None:
                self.features.append(
                    Sequential(norm(width), Conv2d(width, stage.out_channels, 2, 2))
                )
                width = stage.out_channels
        self.avgpool = AdaptiveAvgPool2d(1)
        self.classifier = Sequential(norm(width), Flatten(1), Linear(width, num_classes))
        _start_layers(self, paddle.nn.Conv2D | paddle.compat.nn.Linear, normal_, std=0.02)

    def _forward_impl(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.classifier(self.avgpool(self.features(x)))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self._forward_impl(x)


def _convnext_of_size(width: int, depth: int, **options: Any) -> ConvNeXt:
    """Build a ConvNeXt whose widths double from `width`, with `depth` blocks in the third stage."""
    widths = [width << stage for stage in range(4)]
    return ConvNeXt([*map(CNBlockConfig, widths, [*widths[1:], None], (3, 3, depth, 3))], **options)


ConvNeXt_Tiny_Weights = _imagenet_weights(
    "ConvNeXt_Tiny", _published("convnext_tiny-983f1562", 236)
)
ConvNeXt_Small_Weights = _imagenet_weights(
    "ConvNeXt_Small", _published("convnext_small-0c510722", 230)
)
ConvNeXt_Base_Weights = _imagenet_weights(
    "ConvNeXt_Base", _published("convnext_base-6075fbad", 232)
)
ConvNeXt_Large_Weights = _imagenet_weights(
    "ConvNeXt_Large", _published("convnext_large-ea097f82", 232)
)

convnext_tiny = _model_builder(
    ConvNeXt_Tiny_Weights, _convnext_of_size, 96, 9, stochastic_depth_prob=0.1
)
convnext_small = _model_builder(
    ConvNeXt_Small_Weights, _convnext_of_size, 96, 27, stochastic_depth_prob=0.4
)
convnext_base = _model_builder(
    ConvNeXt_Base_Weights, _convnext_of_size, 128, 27, stochastic_depth_prob=0.5
)
convnext_large = _model_builder(
    ConvNeXt_Large_Weights, _convnext_of_size, 192, 27, stochastic_depth_prob=0.5
)
