"""MaxViT-T, with torchvision's names for the layers that hold weights."""

import functools
import itertools
from typing import Any

import paddle

from .models_swin import _from_windows, _relative_positions, _split_heads, _to_windows
from .nn_activation_layers import SiLU
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import ModuleList, Sequential
from .nn_convolution import Conv2d
from .nn_dropout import Dropout
from .nn_init import normal_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d, LayerNorm
from .nn_pooling import AvgPool2d
from .nn_rearranging import Flatten
from .vision_layers import Conv2dNormActivation, SqueezeExcitation, StochasticDepth
from .vision_weights import _imagenet_weights, _model_builder, _published, _start_layers


class _MaxVitConvolution(paddle.nn.Layer):
    """An MBConv block that normalises first; a stride also pools its shortcut."""

    def __init__(self, before: int, width: int, stride: int, rate: float, norm: Any) -> None:
        super().__init__()
        self.proj, self.stochastic_depth = paddle.nn.Identity(), paddle.nn.Identity()
        if stride > 1:
            self.proj = Sequential(AvgPool2d(3, stride, 1), Conv2d(before, width, 1))
        if rate:
            self.stochastic_depth = StochasticDepth(rate, "row")
        unit = functools.partial(
            Conv2dNormActivation, norm_layer=norm, activation_layer=paddle.nn.GELU, inplace=None
        )
        wide, layers = 4 * width, Sequential()
        layers.pre_norm, layers.conv_a = norm(before), unit(before, wide, 1)
        layers.conv_b = unit(wide, wide, 3, stride, groups=wide)
        layers.squeeze_excitation = SqueezeExcitation(wide, width // 4, SiLU)
        layers.conv_c = Conv2d(wide, width, 1)
        self.layers = layers

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.proj(x) + self.stochastic_depth(self.layers(x))


class _MaxVitAttention(paddle.nn.Layer):
    """Attention within groups of 7x7 cells, with a learnt bias for each offset."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.n_heads, self.scale_factor = width // 32, width**-0.5
        self.to_qkv, self.merge = Linear(width, 3 * width), Linear(width, width)
        table = paddle.randn([13 * 13, self.n_heads]) * 0.02
        self.relative_position_bias_table = paddle.nn.Parameter(table)
        self.register_buffer("relative_position_index", _relative_positions(7, 7))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        query, key, value = _split_heads(self.to_qkv(x), self.n_heads)
        scores = paddle.matmul(query, key * self.scale_factor, transpose_y=True)
        offsets = self.relative_position_index.flatten()
        biases = self.relative_position_bias_table.index_select(offsets, 0)
        weights = (scores + biases.T.reshape(scores.shape[2:])).softmax(-1)
        return self.merge((weights @ value).transpose([0, 1, 3, 2, 4]).flatten(3))


class _MaxVitPartition(paddle.nn.Layer):
    """A Transformer block over windows of neighbours, or over grids that span the image."""

    def __init__(self, width: int, is_grid: bool, rate: float) -> None:
        super().__init__()
        self.is_grid = is_grid
        self.attn_layer = Sequential(LayerNorm(width), _MaxVitAttention(width), Dropout(0.0))
        layers = Linear(width, 4 * width), paddle.nn.GELU(), Linear(4 * width, width)
        self.mlp_layer = Sequential(LayerNorm(width), *layers, Dropout(0.0))
        self.stochastic_dropout = StochasticDepth(rate, "row")

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        size = x.shape[2:]
        if size[0] % 7 or size[1] % 7:
            raise ValueError(f"features of the size {size} do not divide into 7x7 windows")
        side, order = (size[0] // 7, [0, 2, 1, 3]) if self.is_grid else (7, [0, 1, 2, 3])
        x = _to_windows(x.transpose([0, 2, 3, 1]), side, side).transpose(order).contiguous()
        x = x + self.stochastic_dropout(self.attn_layer(x))
        x = x + self.stochastic_dropout(self.mlp_layer(x))
        return (
            _from_windows(x.transpose(order), side, side, size).transpose([0, 3, 1, 2]).contiguous()
        )


class _MaxVitStack(paddle.nn.Layer):
    """Runs its `layers` in turn."""

    def __init__(self, layers: Sequential) -> None:
        super().__init__()
        self.layers = layers

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.layers(x)


class MaxVit(paddle.nn.Layer):
    """Four stages, whose layers convolve, attend within windows, and attend within grids."""

    def __init__(self, *, num_classes: int = 1000, input_size: Any = (224, 224)) -> None:
        super().__init__()
        if any(side % 224 for side in input_size):
            raise ValueError(f"input_size must be a multiple of 224, not {input_size}")
        norm = functools.partial(BatchNorm2d, eps=0.001, momentum=0.01)
        self.stem = Sequential(
            Conv2dNormActivation(3, 64, 3, 2, None, 1, norm, paddle.nn.GELU, inplace=None),
            Conv2dNormActivation(64, 64, norm_layer=None, activation_layer=None),
        )
        self.blocks, before, rates = ModuleList(), 64, itertools.count(0.0, 0.02)
        for width, depth in (64, 2), (128, 2), (256, 5), (512, 2):
            stage = Sequential()
            for stride in [2] + [1] * (depth - 1):
                parts, rate = Sequential(), next(rates)
                parts.MBconv = _MaxVitConvolution(before, width, stride, rate, norm)
                parts.window_attention = _MaxVitPartition(width, False, rate)
                parts.grid_attention = _MaxVitPartition(width, True, rate)
                stage.append(_MaxVitStack(parts))
                before = width
            self.blocks.append(_MaxVitStack(stage))
        head = LayerNorm(512), Linear(512, 512), paddle.nn.Tanh(), Linear(512, num_classes, False)
        self.classifier = Sequential(AdaptiveAvgPool2d(1), Flatten(), *head)
        _start_layers(self, paddle.nn.Conv2D | paddle.compat.nn.Linear, normal_, std=0.02)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        x = self.stem(x)
        for block in self.blocks:
            x = block(x)
        return self.classifier(x)


MaxVit_T_Weights = _imagenet_weights(
    "MaxVit_T", _published("maxvit_t-bc5ab103", 224, 224, "bicubic")
)

maxvit_t = _model_builder(MaxVit_T_Weights, MaxVit)
