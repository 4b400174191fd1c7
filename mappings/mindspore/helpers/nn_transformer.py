"""Transformer layers with torch's keys, masks and initial weights."""

import copy
from typing import Any

import mindspore as ms
from mindspore import mint

from .nn_activation_layers import Dropout
from .nn_activations import gelu, relu
from .nn_attention import MultiheadAttention, _as_bias, _future
from .nn_containers import ModuleList
from .nn_init import xavier_uniform_
from .nn_linear import Linear
from .nn_module import Module
from .nn_normalization import LayerNorm
from .tensor_state import is_grad_enabled


def get_activation_fn(activation: str) -> Any:
    """Find an activation by the name that a Transformer layer takes."""
    if activation not in (known := {"relu": relu, "gelu": gelu}):
        raise RuntimeError(f"a Transformer layer has no activation called {activation!r}")
    return known[activation]


def get_clones(module: Any, N: int) -> ModuleList:
    """Copy a layer `N` times, weights included."""
    return ModuleList([copy.deepcopy(module) for _ in range(N)])


class _TransformerLayer(Module):
    """Residual stages: one for each name in `_attentions`, then a feed-forward one."""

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
        super().__init__()
        shared: Any = {"bias": bias, "dtype": dtype}
        for name in self._attentions:
            layer = MultiheadAttention(d_model, nhead, dropout, batch_first=batch_first, **shared)
            self.add_module(name, layer)
        self.linear1, self.dropout = Linear(d_model, dim_feedforward, **shared), Dropout(dropout)
        self.linear2, self.norm_first = Linear(dim_feedforward, d_model, **shared), norm_first
        stages = range(1, len(self._attentions) + 2)
        for stage in stages:
            self.add_module(f"norm{stage}", LayerNorm(d_model, layer_norm_eps, **shared))
        for stage in stages:
            self.add_module(f"dropout{stage}", Dropout(dropout))
        self.activation = (
            get_activation_fn(activation) if isinstance(activation, str) else activation
        )

    def _residual(self, x: ms.Tensor, norm: Any, block: Any, *args: Any) -> ms.Tensor:
        return x + block(norm(x), *args) if self.norm_first else norm(x + block(x, *args))

    def _sa_block(
        self, x: ms.Tensor, attn_mask: Any, key_padding_mask: Any, is_causal: bool = False
    ) -> ms.Tensor:
        masks = {"attn_mask": attn_mask, "key_padding_mask": key_padding_mask}
        found = self.self_attn(x, x, x, need_weights=False, is_causal=is_causal, **masks)
        return self.dropout1(found[0])

    def _ff_block(self, x: ms.Tensor) -> ms.Tensor:
        last = getattr(self, f"dropout{len(self._attentions) + 1}")
        return last(self.linear2(self.dropout(self.activation(self.linear1(x)))))


class TransformerEncoderLayer(_TransformerLayer, ms.nn.TransformerEncoderLayer):
    """Self-attention and a feed-forward stage."""

    _attentions = ("self_attn",)

    @property
    def activation_relu_or_gelu(self) -> int:
        name = getattr(self.activation, "__name__", type(self.activation).__name__)
        return {"relu": 1, "gelu": 2}.get(name.lower(), 0)

    def construct(
        self,
        src: ms.Tensor,
        src_mask: Any = None,
        src_key_padding_mask: Any = None,
        is_causal: bool = False,
    ) -> ms.Tensor:
        masks = src_mask, src_key_padding_mask, is_causal
        x = self._residual(src, self.norm1, self._sa_block, *masks)
        return self._residual(x, self.norm2, self._ff_block)


class TransformerDecoderLayer(_TransformerLayer, ms.nn.TransformerDecoderLayer):
    """Self-attention, attention to the memory, and a feed-forward stage."""

    _attentions = "self_attn", "multihead_attn"

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        # As in torch, a copy whose activation is a layer falls back to ReLU.
        self.__dict__.setdefault("activation", relu)

    def _mha_block(
        self, x: ms.Tensor, mem: Any, attn_mask: Any, key_padding_mask: Any, is_causal: bool = False
    ) -> ms.Tensor:
        found = self.multihead_attn(
            x, mem, mem, key_padding_mask, False, attn_mask, True, is_causal
        )
        return self.dropout2(found[0])

    def construct(
        self,
        tgt: ms.Tensor,
        memory: ms.Tensor,
        tgt_mask: Any = None,
        memory_mask: Any = None,
        tgt_key_padding_mask: Any = None,
        memory_key_padding_mask: Any = None,
        tgt_is_causal: bool = False,
        memory_is_causal: bool = False,
    ) -> ms.Tensor:
        masks = tgt_mask, tgt_key_padding_mask, tgt_is_causal
        x = self._residual(tgt, self.norm1, self._sa_block, *masks)
        masks = memory_mask, memory_key_padding_mask, memory_is_causal
        x = self._residual(x, self.norm2, self._mha_block, memory, *masks)
        return self._residual(x, self.norm3, self._ff_block)


def _is_causal(mask: Any, hint: bool | None) -> bool:
    """Trust the hint, or without one see whether the mask bars just the later positions."""
    if hint is not None or mask is None or mask.ndim != 2:
        return bool(hint)
    causal = _as_bias(_future(*mask.shape), ms.float32)
    return bool(mint.all(_as_bias(mask, ms.float32).float() == causal))


def _has_fast_path(layer: Any) -> bool:
    """Tell whether torch has a fused kernel for this encoder layer."""
    if not isinstance(layer, ms.nn.TransformerEncoderLayer) or layer.norm_first:
        return False
    attention = layer.self_attn
    is_plain = attention.batch_first and attention.in_proj_bias is not None
    return bool(is_plain and attention.num_heads % 2 == 0 and layer.activation_relu_or_gelu)


class TransformerEncoder(Module, ms.nn.TransformerEncoder):
    """Stacks copies of a layer, which all start with its weights."""

    def __init__(
        self,
        encoder_layer: Any,
        num_layers: int,
        norm: Any = None,
        enable_nested_tensor: bool = True,
        mask_check: bool = True,
    ) -> None:
        super().__init__()
        self.enable_nested_tensor, self.mask_check = enable_nested_tensor, mask_check
        self.layers, self.norm = get_clones(encoder_layer, num_layers), norm
        self.num_layers = num_layers
        self.use_nested_tensor = bool(enable_nested_tensor and _has_fast_path(encoder_layer))

    def _skips(self, src: ms.Tensor, mask: Any, padding: Any) -> bool:
        """Tell whether torch would take its path for inference, which leaves the padding out."""
        first = self.layers[0]
        if not self.use_nested_tensor or first.training or mask is not None or padding is None:
            return False
        is_learning = src._requires_grad or any(p.requires_grad for p in first.parameters())
        if src.ndim != 3 or (is_grad_enabled() and is_learning):
            return False
        return not self.mask_check or all(row == sorted(row) for row in (padding != 0).tolist())

    def construct(
        self,
        src: ms.Tensor,
        mask: Any = None,
        src_key_padding_mask: Any = None,
        is_causal: bool | None = None,
    ) -> ms.Tensor:
        mask, padding = _as_bias(mask, src.dtype), _as_bias(src_key_padding_mask, src.dtype)
        skips, is_causal = self._skips(src, mask, padding), _is_causal(mask, is_causal)
        for layer in self.layers:
            src = layer(src, src_mask=mask, is_causal=is_causal, src_key_padding_mask=padding)
        src = mint.where(padding[..., None] != 0, 0, src) if skips else src
        return src if self.norm is None else self.norm(src)


class TransformerDecoder(Module, ms.nn.TransformerDecoder):
    """Stacks copies of a layer, which all start with its weights."""

    def __init__(self, decoder_layer: Any, num_layers: int, norm: Any = None) -> None:
        super().__init__()
        self.num_layers = num_layers
        self.layers, self.norm = get_clones(decoder_layer, num_layers), norm

    def construct(
        self,
        tgt: ms.Tensor,
        memory: ms.Tensor,
        tgt_mask: Any = None,
        memory_mask: Any = None,
        tgt_key_padding_mask: Any = None,
        memory_key_padding_mask: Any = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> ms.Tensor:
        masks = dict(tgt_mask=tgt_mask, tgt_key_padding_mask=tgt_key_padding_mask)
        masks |= dict(memory_mask=memory_mask, memory_key_padding_mask=memory_key_padding_mask)
        masks |= dict(
            tgt_is_causal=_is_causal(tgt_mask, tgt_is_causal), memory_is_causal=memory_is_causal
        )
        for layer in self.layers:
            tgt = layer(tgt, memory, **masks)
        return tgt if self.norm is None else self.norm(tgt)


def generate_square_subsequent_mask(sz: int, device: Any = None, dtype: Any = None) -> ms.Tensor:
    """Make the mask to add that bars attention to later positions."""
    return _as_bias(_future(sz, sz), dtype or ms.float32)


class Transformer(Module, ms.nn.Transformer):
    """An encoder and a decoder."""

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
        super().__init__()
        self.d_model, self.nhead, self.batch_first = d_model, nhead, batch_first

        def stack(kind: Any, layer: Any, count: int) -> Any:
            sizes = d_model, nhead, dim_feedforward, dropout, activation, layer_norm_eps
            first = layer(*sizes, batch_first, norm_first, bias, dtype=dtype)
            return kind(first, count, LayerNorm(d_model, layer_norm_eps, bias=bias, dtype=dtype))

        if custom_encoder is None:
            custom_encoder = stack(TransformerEncoder, TransformerEncoderLayer, num_encoder_layers)
        if custom_decoder is None:
            custom_decoder = stack(TransformerDecoder, TransformerDecoderLayer, num_decoder_layers)
        self.encoder, self.decoder = custom_encoder, custom_decoder
        self._reset_parameters()

    @staticmethod
    def generate_square_subsequent_mask(*args: Any, **kwargs: Any) -> ms.Tensor:
        return generate_square_subsequent_mask(*args, **kwargs)

    def _reset_parameters(self) -> None:
        for matrix in (weight for weight in self.parameters() if weight.ndim > 1):
            xavier_uniform_(matrix)

    def construct(
        self,
        src: ms.Tensor,
        tgt: ms.Tensor,
        src_mask: Any = None,
        tgt_mask: Any = None,
        memory_mask: Any = None,
        src_key_padding_mask: Any = None,
        tgt_key_padding_mask: Any = None,
        memory_key_padding_mask: Any = None,
        src_is_causal: bool | None = None,
        tgt_is_causal: bool | None = None,
        memory_is_causal: bool = False,
    ) -> ms.Tensor:
        memory = self.encoder(
            src, mask=src_mask, src_key_padding_mask=src_key_padding_mask, is_causal=src_is_causal
        )
        return self.decoder(
            tgt,
            memory,
            memory_mask=memory_mask,
            memory_key_padding_mask=memory_key_padding_mask,
            memory_is_causal=memory_is_causal,
            tgt_mask=tgt_mask,
            tgt_key_padding_mask=tgt_key_padding_mask,
            tgt_is_causal=tgt_is_causal,
        )
