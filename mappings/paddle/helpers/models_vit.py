"""The Vision Transformer, with torchvision's names for its layers."""

import functools
from typing import Any

import paddle

from .nn_attention import MultiheadAttention
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_dropout import Dropout
from .nn_init import normal_, trunc_normal_, xavier_uniform_, zeros_
from .nn_linear import Linear
from .nn_normalization import LayerNorm
from .nn_state import _load_own
from .vision_layers import MLP
from .vision_weights import (
    _imagenet_weights,
    _model_builder,
    _published,
    _start_layers,
    _with_checkpoint,
)


class MLPBlock(MLP):
    """The perceptron of a Transformer block."""

    def __init__(self, in_dim: int, mlp_dim: int, dropout: float) -> None:
        super().__init__(
            in_dim, [mlp_dim, in_dim], activation_layer=paddle.nn.GELU, dropout=dropout
        )
        for linear_layer in self[0], self[3]:
            xavier_uniform_(linear_layer.weight)
            normal_(linear_layer.bias, std=1e-6)

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *args: Any) -> None:
        # The published checkpoints have names for the two layers.
        for name, place in ("linear_1", 0), ("linear_2", 3):
            for term in "weight", "bias":
                if (old := f"{prefix}{name}.{term}") in state_dict:
                    state_dict[f"{prefix}{place}.{term}"] = state_dict.pop(old)
        _load_own(self, state_dict, prefix, *args)


class EncoderBlock(paddle.nn.Layer):
    """Self-attention and a perceptron, each after a normalisation and beside a shortcut."""

    def __init__(
        self,
        num_heads: int,
        hidden_dim: int,
        mlp_dim: int,
        dropout: float,
        attention_dropout: float,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        norm = norm_layer or functools.partial(LayerNorm, eps=1e-6)
        self.num_heads, self.ln_1 = num_heads, norm(hidden_dim)
        self.self_attention = MultiheadAttention(
            hidden_dim, num_heads, attention_dropout, batch_first=True
        )
        self.dropout, self.ln_2 = Dropout(dropout), norm(hidden_dim)
        self.mlp = MLPBlock(hidden_dim, mlp_dim, dropout)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        tokens = self.ln_1(input)
        x = input + self.dropout(self.self_attention(tokens, tokens, tokens, need_weights=False)[0])
        return x + self.mlp(self.ln_2(x))


class Encoder(paddle.nn.Layer):
    """Adds learnt positions to the tokens, and runs the blocks."""

    def __init__(
        self,
        seq_length: int,
        num_layers: int,
        num_heads: int,
        hidden_dim: int,
        mlp_dim: int,
        dropout: float,
        attention_dropout: float,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        norm = norm_layer or functools.partial(LayerNorm, eps=1e-6)
        self.pos_embedding = paddle.nn.Parameter(paddle.randn([1, seq_length, hidden_dim]) * 0.02)
        self.dropout, self.layers, self.ln = Dropout(dropout), Sequential(), norm(hidden_dim)
        for place in range(num_layers):
            block = EncoderBlock(num_heads, hidden_dim, mlp_dim, dropout, attention_dropout, norm)
            self.layers.add_sublayer(f"encoder_layer_{place}", block)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return self.ln(self.layers(self.dropout(input + self.pos_embedding)))


class VisionTransformer(paddle.nn.Layer):
    """Encodes an image's patches together with a class token, and classifies that token."""

    def __init__(
        self,
        image_size: int,
        patch_size: int,
        num_layers: int,
        num_heads: int,
        hidden_dim: int,
        mlp_dim: int,
        dropout: float = 0.0,
        attention_dropout: float = 0.0,
        num_classes: int = 1000,
        representation_size: int | None = None,
        norm_layer: Any = None,
        conv_stem_configs: None = None,
    ) -> None:
        super().__init__()
        if conv_stem_configs is not None:
            raise NotImplementedError("VisionTransformer is ported with a stem of patches only")
        if image_size % patch_size:
            raise ValueError(f"patches of {patch_size} do not tile an image of {image_size}")
        self.image_size, self.patch_size = image_size, patch_size
        self.hidden_dim, self.mlp_dim, self.num_classes = hidden_dim, mlp_dim, num_classes
        self.dropout, self.attention_dropout = dropout, attention_dropout
        self.representation_size = representation_size
        self.norm_layer = norm_layer or functools.partial(LayerNorm, eps=1e-6)
        self.seq_length = (image_size // patch_size) ** 2 + 1
        self.conv_proj = Conv2d(3, hidden_dim, patch_size, patch_size)
        _start_layers(self, Conv2d, trunc_normal_, std=(3 * patch_size**2) ** -0.5)
        self.class_token = paddle.nn.Parameter(paddle.zeros([1, 1, hidden_dim]))
        sizes = self.seq_length, num_layers, num_heads, hidden_dim, mlp_dim
        self.encoder = Encoder(*sizes, dropout, attention_dropout, self.norm_layer)
        self.heads = Sequential()
        if representation_size is not None:
            self.heads.pre_logits = Linear(hidden_dim, representation_size)
            self.heads.act = paddle.nn.Tanh()
            _start_layers(self.heads, Linear, trunc_normal_, std=hidden_dim**-0.5)
        self.heads.head = Linear(representation_size or hidden_dim, num_classes)
        for term in self.heads.head.parameters():
            zeros_(term)

    def _process_input(self, x: paddle.Tensor) -> paddle.Tensor:
        if x.shape[2:] != [self.image_size] * 2:
            raise AssertionError(f"expected images of {self.image_size} a side, not {x.shape[2:]}")
        return self.conv_proj(x).flatten(2).transpose([0, 2, 1])

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        patches = self._process_input(x)
        tokens = paddle.concat([self.class_token.expand([len(patches), -1, -1]), patches], 1)
        return self.heads(self.encoder(tokens)[:, 0])


def _vit_of_size(*sizes: int, image_size: int = 224, **options: Any) -> VisionTransformer:
    """Build a Vision Transformer from its patch size, depth, heads and two widths."""
    make: Any = VisionTransformer
    return make(image_size, *sizes, **options)


def _load_vit(make: Any, weights: Any, state: Any, **options: Any) -> Any:
    """The checkpoint fixes the size of the images."""
    side = weights.transforms.keywords["crop_size"]
    if options.setdefault("image_size", side) != side:
        raise ValueError(f"{weights!r} is for an image_size of {side}, not {options['image_size']}")
    return _with_checkpoint(make, weights, state, **options)


ViT_B_16_Weights = _imagenet_weights(
    "ViT_B_16",
    _published("vit_b_16-c867db91"),
    SWAG_E2E_V1=_published("vit_b_16_swag-9ac1b537", 384, 384, "bicubic"),
    SWAG_LINEAR_V1=_published("vit_b_16_lc_swag-4e70ced5", 224, 224, "bicubic"),
)
ViT_B_32_Weights = _imagenet_weights("ViT_B_32", _published("vit_b_32-d86f8d99"))
ViT_L_16_Weights = _imagenet_weights(
    "ViT_L_16",
    _published("vit_l_16-852ce7e3", 242),
    SWAG_E2E_V1=_published("vit_l_16_swag-4f3808c9", 512, 512, "bicubic"),
    SWAG_LINEAR_V1=_published("vit_l_16_lc_swag-4d563306", 224, 224, "bicubic"),
)
ViT_L_32_Weights = _imagenet_weights("ViT_L_32", _published("vit_l_32-c7638314"))
ViT_H_14_Weights = _imagenet_weights(
    "ViT_H_14",
    SWAG_E2E_V1=_published("vit_h_14_swag-80465313", 518, 518, "bicubic"),
    SWAG_LINEAR_V1=_published("vit_h_14_lc_swag-c1eb923e", 224, 224, "bicubic"),
)

vit_b_16 = _model_builder(ViT_B_16_Weights, _vit_of_size, 16, 12, 12, 768, 3072, load=_load_vit)
vit_b_32 = _model_builder(ViT_B_32_Weights, _vit_of_size, 32, 12, 12, 768, 3072, load=_load_vit)
vit_l_16 = _model_builder(ViT_L_16_Weights, _vit_of_size, 16, 24, 16, 1024, 4096, load=_load_vit)
vit_l_32 = _model_builder(ViT_L_32_Weights, _vit_of_size, 32, 24, 16, 1024, 4096, load=_load_vit)
vit_h_14 = _model_builder(ViT_H_14_Weights, _vit_of_size, 14, 32, 16, 1280, 5120, load=_load_vit)
