"""Swin Transformer V1 and V2, with torchvision's names for their layers."""

import math
from collections.abc import Sequence
from typing import Any

import paddle

from .nn_activation_layers import ReLU
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_dropout import dropout
from .nn_init import normal_
from .nn_linear import Linear, linear
from .nn_normalization import LayerNorm, normalize
from .nn_rearranging import Flatten
from .vision_layers import MLP, Permute, StochasticDepth
from .vision_weights import _imagenet_weights, _model_builder, _published, _start_layers


def _relative_positions(height: int, width: int) -> paddle.Tensor:
    """Number the offset between each pair of cells of a window."""
    cells = paddle.arange(height * width)
    codes = cells // width * (2 * width - 1) + cells % width
    return codes[:, None] - codes[None] + codes[-1]


def _to_windows(x: paddle.Tensor, height: int, width: int) -> paddle.Tensor:
    """Turn [B, H, W, C] into [B, windows, cells, C]."""
    x = x.reshape([len(x), x.shape[1] // height, height, x.shape[2] // width, width, x.shape[3]])
    return x.transpose([0, 1, 3, 2, 4, 5]).reshape([len(x), -1, height * width, x.shape[-1]])


def _from_windows(x: paddle.Tensor, height: int, width: int, size: Sequence[int]) -> paddle.Tensor:
    """Put windows together again, into an image of `size`."""
    x = x.reshape([len(x), size[0] // height, size[1] // width, height, width, x.shape[-1]])
    return x.transpose([0, 1, 3, 2, 4, 5]).reshape([len(x), *size, x.shape[-1]])


def _padded_to_fit(x: paddle.Tensor, height: int, width: int) -> paddle.Tensor:
    """Add zeros below and to the right of [B, H, W, C], up to whole windows."""
    margins = [0, 0, 0, -x.shape[2] % width, 0, -x.shape[1] % height]
    return paddle.compat.nn.functional.pad(x, margins) if any(margins) else x


def _split_heads(qkv: paddle.Tensor, heads: int) -> list[paddle.Tensor]:
    """Turn [B, windows, cells, 3 * C] into three of [B, windows, heads, cells, C / heads]."""
    parts = paddle.split(qkv, 3, -1)
    return [part.reshape([*qkv.shape[:3], heads, -1]).transpose([0, 1, 3, 2, 4]) for part in parts]


class PatchMerging(paddle.nn.Layer):
    """Joins each 2x2 group of cells into one with twice the channels."""

    def __init__(self, dim: int, norm_layer: Any = LayerNorm) -> None:
        super().__init__()
        self.dim, self.reduction = dim, Linear(4 * dim, 2 * dim, bias=False)
        self.norm = norm_layer(4 * dim)

    def _grouped(self, x: paddle.Tensor) -> paddle.Tensor:
        x = _padded_to_fit(x, 2, 2)
        x = x.reshape([len(x), x.shape[1] // 2, 2, x.shape[2] // 2, 2, self.dim])
        return x.transpose([0, 1, 3, 4, 2, 5]).flatten(3)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.reduction(self.norm(self._grouped(x)))


class PatchMergingV2(PatchMerging):
    """Normalises after the reduction."""

    def __init__(self, dim: int, norm_layer: Any = LayerNorm) -> None:
        super().__init__(dim, lambda _: norm_layer(2 * dim))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.norm(self.reduction(self._grouped(x)))


class ShiftedWindowAttention(paddle.nn.Layer):
    """Attention within windows, with a learnt bias for each offset."""

    def __init__(
        self,
        dim: int,
        window_size: Sequence[int],
        shift_size: Sequence[int],
        num_heads: int,
        attention_dropout: float,
        dropout: float,
    ) -> None:
        super().__init__()
        self.window_size, self.shift_size, self.num_heads = window_size, shift_size, num_heads
        self.attention_dropout, self.dropout = attention_dropout, dropout
        self.qkv, self.proj = Linear(dim, 3 * dim), Linear(dim, dim)
        self._add_offset_terms(*window_size)
        self.register_buffer("relative_position_index", _relative_positions(*window_size).flatten())

    def _add_offset_terms(self, height: int, width: int) -> None:
        table = paddle.randn([(2 * height - 1) * (2 * width - 1), self.num_heads]) * 0.02
        self.relative_position_bias_table = paddle.nn.Parameter(table)

    def _offset_biases(self) -> paddle.Tensor:
        return self.relative_position_bias_table

    def _scores_and_values(self, windows: paddle.Tensor) -> tuple[Any, Any]:
        query, key, value = _split_heads(self.qkv(windows), self.num_heads)
        return paddle.matmul(query * query.shape[-1] ** -0.5, key, transpose_y=True), value

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        (rows, columns), (height, width) = x.shape[1:3], self.window_size
        x = _padded_to_fit(x, height, width)
        size = x.shape[1:3]
        down, across = (self.shift_size[i] * (size[i] > self.window_size[i]) for i in (0, 1))
        x = x.roll([-down, -across], [1, 2])
        scores, value = self._scores_and_values(_to_windows(x, height, width))
        biases = self._offset_biases().index_select(self.relative_position_index, 0)
        scores = scores + biases.T.reshape(scores.shape[2:])
        if down or across:  # cells that the shift wrapped round are no neighbours of the rest
            low = (paddle.arange(size[0]) >= size[0] - down).astype(scores.dtype)
            right = (paddle.arange(size[1]) >= size[1] - across).astype(scores.dtype)
            regions = _to_windows((2 * low[:, None] + right)[None, :, :, None], height, width)
            apart = regions != regions.transpose([0, 1, 3, 2])
            scores = scores - 100 * apart.astype(scores.dtype).unsqueeze(2)
        weights = dropout(scores.softmax(-1), self.attention_dropout, self.training)
        x = self.proj((weights @ value).transpose([0, 1, 3, 2, 4]).flatten(3))
        x = _from_windows(dropout(x, self.dropout, self.training), height, width, size)
        return x.roll([down, across], [1, 2])[:, :rows, :columns].contiguous()


class ShiftedWindowAttentionV2(ShiftedWindowAttention):
    """Compares by cosine, and computes the bias from the logarithm of the offset."""

    def _add_offset_terms(self, height: int, width: int) -> None:
        self.logit_scale = paddle.nn.Parameter(paddle.full([self.num_heads, 1, 1], math.log(10)))
        last = Linear(512, self.num_heads, bias=False)
        self.cpb_mlp = Sequential(Linear(2, 512), ReLU(True), last)
        axes = [paddle.arange(1 - n, n).astype("float32") * 8 / (n - 1) for n in (height, width)]
        offsets = paddle.stack(paddle.meshgrid(*axes), -1)[None]
        self.register_buffer(
            "relative_coords_table", offsets.sign() * (offsets.abs() + 1).log2() / 3
        )

    def _offset_biases(self) -> paddle.Tensor:
        return 16 * self.cpb_mlp(self.relative_coords_table).flatten(0, 2).sigmoid()

    def _scores_and_values(self, windows: paddle.Tensor) -> tuple[Any, Any]:
        first, unused, last = paddle.split(self.qkv.bias, 3)  # keys have no bias
        qkv = linear(windows, self.qkv.weight, paddle.concat([first, 0 * unused, last]))
        query, key, value = _split_heads(qkv, self.num_heads)
        cosines = paddle.matmul(normalize(query, dim=-1), normalize(key, dim=-1), transpose_y=True)
        return cosines * self.logit_scale.clip(max=math.log(100)).exp(), value


class SwinTransformerBlock(paddle.nn.Layer):
    """Window attention and a perceptron, each after a normalisation and beside a shortcut."""

    _attention: Any = ShiftedWindowAttention

    def __init__(
        self,
        dim: int,
        num_heads: int,
        window_size: Sequence[int],
        shift_size: Sequence[int],
        mlp_ratio: float = 4.0,
        dropout: float = 0.0,
        attention_dropout: float = 0.0,
        stochastic_depth_prob: float = 0.0,
        norm_layer: Any = LayerNorm,
        attn_layer: Any = None,
    ) -> None:
        super().__init__()
        chances = {"attention_dropout": attention_dropout, "dropout": dropout}
        attention = attn_layer or self._attention
        self.norm1 = norm_layer(dim)
        self.attn = attention(dim, window_size, shift_size, num_heads, **chances)
        self.stochastic_depth = StochasticDepth(stochastic_depth_prob, "row")
        self.norm2 = norm_layer(dim)
        self.mlp = MLP(dim, [int(dim * mlp_ratio), dim], None, paddle.nn.GELU, dropout=dropout)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        x = x + self.stochastic_depth(self.attn(self.norm1(x)))
        return x + self.stochastic_depth(self.mlp(self.norm2(x)))


class SwinTransformerBlockV2(SwinTransformerBlock):
    """Normalises at the end of each branch."""

    _attention = ShiftedWindowAttentionV2

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        x = x + self.stochastic_depth(self.norm1(self.attn(x)))
        return x + self.stochastic_depth(self.norm2(self.mlp(x)))


class SwinTransformer(paddle.nn.Layer):
    """Stages of blocks, every other one with shifted windows; channels come last inside."""

    def __init__(
        self,
        patch_size: Sequence[int],
        embed_dim: int,
        depths: Sequence[int],
        num_heads: Sequence[int],
        window_size: Sequence[int],
        mlp_ratio: float = 4.0,
        dropout: float = 0.0,
        attention_dropout: float = 0.0,
        stochastic_depth_prob: float = 0.1,
        num_classes: int = 1000,
        norm_layer: Any = None,
        block: Any = None,
        downsample_layer: Any = PatchMerging,
    ) -> None:
        super().__init__()
        self.num_classes, norm, total = num_classes, norm_layer or LayerNorm, sum(depths)
        patches = Conv2d(3, embed_dim, patch_size, patch_size)
        self.features = Sequential(Sequential(patches, Permute([0, 2, 3, 1]), norm(embed_dim)))
        rates = (stochastic_depth_prob * place / (total - 1) for place in range(total))
        for stage, depth in enumerate(depths):
            width, blocks = embed_dim << stage, Sequential()
            for place in range(depth):
                shift = [place % 2 * (side // 2) for side in window_size]
                sizes = width, num_heads[stage], window_size, shift, mlp_ratio
                chances = dropout, attention_dropout, next(rates)
                blocks.append((block or SwinTransformerBlock)(*sizes, *chances, norm))
            self.features.append(blocks)
            if stage + 1 < len(depths):
                self.features.append(downsample_layer(width, norm))
        self.norm, self.permute = norm(width), Permute([0, 3, 1, 2])
        self.avgpool, self.flatten = AdaptiveAvgPool2d(1), Flatten(1)
        self.head = Linear(width, num_classes)
        _start_layers(self, paddle.compat.nn.Linear, normal_, std=0.02)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.head(self.flatten(self.avgpool(self.permute(self.norm(self.features(x))))))


def _swin_of_size(width: int, depth: int, rate: float, window: int = 7, **options: Any) -> Any:
    """Build a Swin Transformer with `depth` blocks in its third stage, and 32 channels a head."""
    heads = [width // 32 << stage for stage in range(4)]
    sizes = [4, 4], width, [2, 2, depth, 2], heads, [window, window]
    return SwinTransformer(*sizes, stochastic_depth_prob=rate, **options)


def _swin_v2_of_size(width: int, depth: int, rate: float, **options: Any) -> Any:
    """Build the second version, which has larger windows."""
    options |= {"block": SwinTransformerBlockV2, "downsample_layer": PatchMergingV2}
    return _swin_of_size(width, depth, rate, 8, **options)


Swin_T_Weights = _imagenet_weights("Swin_T", _published("swin_t-704ceda3", 232, 224, "bicubic"))
Swin_S_Weights = _imagenet_weights("Swin_S", _published("swin_s-5e29d889", 246, 224, "bicubic"))
Swin_B_Weights = _imagenet_weights("Swin_B", _published("swin_b-68c6b09e", 238, 224, "bicubic"))
Swin_V2_T_Weights = _imagenet_weights(
    "Swin_V2_T", _published("swin_v2_t-b137f0e2", 260, 256, "bicubic")
)
Swin_V2_S_Weights = _imagenet_weights(
    "Swin_V2_S", _published("swin_v2_s-637d8ceb", 260, 256, "bicubic")
)
Swin_V2_B_Weights = _imagenet_weights(
    "Swin_V2_B", _published("swin_v2_b-781e5279", 272, 256, "bicubic")
)

swin_t = _model_builder(Swin_T_Weights, _swin_of_size, 96, 6, 0.2)
swin_s = _model_builder(Swin_S_Weights, _swin_of_size, 96, 18, 0.3)
swin_b = _model_builder(Swin_B_Weights, _swin_of_size, 128, 18, 0.5)
swin_v2_t = _model_builder(Swin_V2_T_Weights, _swin_v2_of_size, 96, 6, 0.2)
swin_v2_s = _model_builder(Swin_V2_S_Weights, _swin_v2_of_size, 96, 18, 0.3)
swin_v2_b = _model_builder(Swin_V2_B_Weights, _swin_v2_of_size, 128, 18, 0.5)
