"""The Transformer and its parts."""

import copy
from collections.abc import Callable
from typing import Any

import paddle

from .nn_attention import MultiheadAttention, _additive_mask, generate_square_subsequent_mask
from .nn_containers import ModuleList
from .nn_dropout import Dropout
from .nn_init import xavier_uniform_
from .nn_linear import Linear
from .nn_normalization import LayerNorm


class _TransformerLayer(paddle.nn.Layer):
    """Attention blocks and then a feed-forward one, under torch's names."""

    _attentions: tuple[str, ...]

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Any = "relu",
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        shared: dict[str, Any] = {"bias": bias, "device": device, "dtype": dtype}
        for name in self._attentions:
            layer = MultiheadAttention(d_model, nhead, dropout, batch_first=batch_first, **shared)
            setattr(self, name, layer)
        self.linear1 = Linear(d_model, dim_feedforward, **shared)
        self.dropout = Dropout(dropout)
        self.linear2 = Linear(dim_feedforward, d_model, **shared)
        blocks = range(1, len(self._attentions) + 2)
        for block in blocks:
            setattr(self, f"norm{block}", LayerNorm(d_model, layer_norm_eps, **shared))
        for block in blocks:
            setattr(self, f"dropout{block}", Dropout(dropout))
        named = {"relu": paddle.nn.functional.relu, "gelu": paddle.nn.functional.gelu}
        self.activation = named[activation] if isinstance(activation, str) else activation
        self.norm_first = norm_first

    def _residual(
        self,
        x: paddle.Tensor,
        norm: paddle.nn.Layer,
        block: Callable[..., paddle.Tensor],
        *args: Any,
    ) -> paddle.Tensor:
        return x + block(norm(x), *args) if self.norm_first else norm(x + block(x, *args))

    # Subclasses of torch's layers call and override the blocks by these names.
    def _sa_block(
        self, x: paddle.Tensor, attn_mask: Any, key_padding_mask: Any, is_causal: bool = False
    ) -> paddle.Tensor:
        masks = {"attn_mask": attn_mask, "key_padding_mask": key_padding_mask}
        attended, _ = self.self_attn(x, x, x, need_weights=False, is_causal=is_causal, **masks)
        return self.dropout1(attended)

    def _ff_block(self, x: paddle.Tensor) -> paddle.Tensor:
        last_dropout = getattr(self, f"dropout{len(self._attentions) + 1}")
        return last_dropout(self.linear2(self.dropout(self.activation(self.linear1(x)))))


def _additive_masks(dtype: Any, *masks: paddle.Tensor | None) -> list[paddle.Tensor | None]:
    """Turn masks into terms to add, which is how torch hands them to an encoder's parts."""
    return [None if mask is None else _additive_mask(mask, dtype) for mask in masks]


class TransformerEncoderLayer(_TransformerLayer, paddle.nn.TransformerEncoderLayer):
    """Has torch's layout, masks, initial weights and state-dict keys."""

    _attentions = ("self_attn",)

    def forward(
        self,
        src: paddle.Tensor,
        src_mask: paddle.Tensor | None = None,
        src_key_padding_mask: paddle.Tensor | None = None,
        is_causal: bool = False,
    ) -> paddle.Tensor:
        masks = _additive_masks(src.dtype, src_mask, src_key_padding_mask)
        x = self._residual(src, self.norm1, self._sa_block, *masks, is_causal)
        return self._residual(x, self.norm2, self._ff_block)


class TransformerDecoderLayer(_TransformerLayer, paddle.nn.TransformerDecoderLayer):
    """Has torch's layout, masks, initial weights and state-dict keys."""

    _attentions = ("self_attn", "multihead_attn")

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy of torch's layer, as in a TransformerDecoder, uses ReLU if its activation was a
        # layer. Models were trained that way, so their weights need the same here.
        super().__setstate__({"activation": paddle.nn.functional.relu} | state)

    def _mha_block(
        self,
        x: paddle.Tensor,
        mem: paddle.Tensor,
        attn_mask: Any,
        key_padding_mask: Any,
        is_causal: bool = False,
    ) -> paddle.Tensor:
        masks = {"attn_mask": attn_mask, "key_padding_mask": key_padding_mask}
        attended, _ = self.multihead_attn(
            x, mem, mem, need_weights=False, is_causal=is_causal, **masks
        )
        return self.dropout2(attended)

    def forward(
        self,
        tgt: paddle.Tensor,
        memory: paddle.Tensor,
        tgt_mask: paddle.Tensor | None = None,
        memory_mask: paddle.Tensor | None = None,
        tgt_key_padding_mask: paddle.Tensor | None = None,
        memory_key_padding_mask: paddle.Tensor | None = None,
        tgt_is_causal: bool = False,
        memory_is_causal: bool = False,
    ) -> paddle.Tensor:
        own = tgt_mask, tgt_key_padding_mask, tgt_is_causal
        crossed = memory, memory_mask, memory_key_padding_mask, memory_is_causal
        x = self._residual(tgt, self.norm1, self._sa_block, *own)
        x = self._residual(x, self.norm2, self._mha_block, *crossed)
        return self._residual(x, self.norm3, self._ff_block)


def _is_causal(mask: paddle.Tensor | None, hint: bool | None) -> bool:
    """Follow the hint, or else see whether the mask blocks just the later positions."""
    if hint is not None or mask is None or mask.ndim != 2 or mask.shape[0] != mask.shape[1]:
        return bool(hint)
    return bool(
        (
            _additive_mask(mask, "float32")
            == generate_square_subsequent_mask(len(mask), None, "float32")
        ).all()
    )


def _can_skip_padding(layer: paddle.nn.Layer) -> bool:
    """Tell whether torch has a kernel for this layer that leaves padded positions out."""
    if not isinstance(layer, TransformerEncoderLayer) or layer.norm_first:
        return False
    attention, activation = layer.self_attn, layer.activation
    name = getattr(activation, "__name__", type(activation).__name__).lower()
    is_usual = attention.in_proj_bias is not None and attention.num_heads % 2 == 0
    return bool(attention.batch_first) and is_usual and name in ("relu", "gelu")


class TransformerEncoder(paddle.nn.TransformerEncoder):
    """Starts all layers from the same weights, and takes torch's masks."""

    def __init__(
        self,
        encoder_layer: paddle.nn.Layer,
        num_layers: int,
        norm: paddle.nn.Layer | None = None,
        enable_nested_tensor: bool = True,
        mask_check: bool = True,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.layers = ModuleList([copy.deepcopy(encoder_layer) for _ in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm
        self.enable_nested_tensor, self.mask_check = enable_nested_tensor, mask_check
        self.use_nested_tensor = enable_nested_tensor and _can_skip_padding(encoder_layer)

    def _zeroes_padding(self, src: paddle.Tensor, padded: paddle.Tensor) -> bool:
        """Tell whether torch would skip the padding, as it does in inference, and leave zeros."""
        first = self.layers[0]
        if not self.use_nested_tensor or first.training or src.ndim != 3:
            return False
        if paddle.is_grad_enabled() and any(x.requires_grad for x in (src, *first.parameters())):
            return False
        return not (self.mask_check and (padded[:, :-1] & ~padded[:, 1:]).any())

    def forward(
        self,
        src: paddle.Tensor,
        mask: paddle.Tensor | None = None,
        src_key_padding_mask: paddle.Tensor | None = None,
        is_causal: bool | None = None,
    ) -> paddle.Tensor:
        mask, padding = _additive_masks(src.dtype, mask, src_key_padding_mask)
        x, is_causal = src, _is_causal(mask, is_causal)
        for layer in self.layers:
            x = layer(x, src_mask=mask, src_key_padding_mask=padding, is_causal=is_causal)
        if mask is None and padding is not None and self._zeroes_padding(src, padding != 0):
            x = x.masked_fill((padding != 0).unsqueeze(-1), 0)
        return x if self.norm is None else self.norm(x)


class TransformerDecoder(paddle.nn.TransformerDecoder):
    """Starts all layers from the same weights, and takes torch's masks."""

    def __init__(
        self, decoder_layer: paddle.nn.Layer, num_layers: int, norm: paddle.nn.Layer | None = None
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.layers = ModuleList([copy.deepcopy(decoder_layer) for _ in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def forward(
        self,
        tgt: paddle.Tensor,
        memory: paddle.Tensor,
        tgt_mask: paddle.Tensor | None = None,
        memory_mask: paddle.Tensor | None = None,
        tgt_key_padding_mask: paddle.Tensor | None = None,
        memory_key_padding_mask: paddle.Tensor | None = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> paddle.Tensor:
        x, tgt_is_causal = tgt, _is_causal(tgt_mask, tgt_is_causal)
        for layer in self.layers:
            x = layer(
                x,
                memory,
                tgt_mask=tgt_mask,
                memory_mask=memory_mask,
                tgt_key_padding_mask=tgt_key_padding_mask,
                memory_key_padding_mask=memory_key_padding_mask,
                tgt_is_causal=tgt_is_causal,
                memory_is_causal=memory_is_causal,
            )
        return x if self.norm is None else self.norm(x)


class Transformer(paddle.nn.Transformer):
    """Has torch's layout, masks, final norms, initial weights and state-dict keys."""

    generate_square_subsequent_mask = staticmethod(generate_square_subsequent_mask)

    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Any = "relu",
        custom_encoder: Any = None,
        custom_decoder: Any = None,
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.d_model, self.nhead, self.batch_first = d_model, nhead, batch_first
        sizes = d_model, nhead, dim_feedforward, dropout
        options = activation, layer_norm_eps, batch_first, norm_first, bias, device, dtype

        def stack(kind: Any, layer: Any, depth: int) -> Any:
            norm = LayerNorm(d_model, layer_norm_eps, bias=bias, device=device, dtype=dtype)
            return kind(layer(*sizes, *options), depth, norm)

        if custom_encoder is None:
            custom_encoder = stack(TransformerEncoder, TransformerEncoderLayer, num_encoder_layers)
        if custom_decoder is None:
            custom_decoder = stack(TransformerDecoder, TransformerDecoderLayer, num_decoder_layers)
        self.encoder, self.decoder = custom_encoder, custom_decoder
        self._reset_parameters()

    def _reset_parameters(self) -> None:
        for matrix in (parameter for parameter in self.parameters() if parameter.ndim > 1):
            xavier_uniform_(matrix)

    def forward(
        self,
        src: paddle.Tensor,
        tgt: paddle.Tensor,
        src_mask: paddle.Tensor | None = None,
        tgt_mask: paddle.Tensor | None = None,
        memory_mask: paddle.Tensor | None = None,
        src_key_padding_mask: paddle.Tensor | None = None,
        tgt_key_padding_mask: paddle.Tensor | None = None,
        memory_key_padding_mask: paddle.Tensor | None = None,
        src_is_causal: bool | None = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> paddle.Tensor:
        memory = self.encoder(
            src, mask=src_mask, src_key_padding_mask=src_key_padding_mask, is_causal=src_is_causal
        )
        return self.decoder(
            tgt,
            memory,
            tgt_mask=tgt_mask,
            memory_mask=memory_mask,
            tgt_key_padding_mask=tgt_key_padding_mask,
            memory_key_padding_mask=memory_key_padding_mask,
            tgt_is_causal=tgt_is_causal,
            memory_is_causal=memory_is_causal,
        )
