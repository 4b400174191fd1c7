"""Attention, written out with products and softmax."""

from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _constant, _new_weight
from .nn_dropout import dropout
from .nn_init import xavier_normal_, xavier_uniform_, zeros_
from .nn_linear import Linear
from .nn_module import Module
from .nn_windows import pad


def _as_bias(blocked: Any, dtype: Any) -> Any:
    """Turn a mask that is true where attention is barred into one to add."""
    if blocked is None or blocked.dtype != ms.bool_:
        return blocked
    return mint.where(blocked, ms.Tensor(float("-inf"), dtype), ms.Tensor(0, dtype))


def _future(rows: int, columns: int) -> ms.Tensor:
    """True where a key comes after its query."""
    return ops.arange(rows)[:, None] < ops.arange(columns)


def scaled_dot_product_attention(
    query: ms.Tensor,
    key: ms.Tensor,
    value: ms.Tensor,
    attn_mask: Any = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> ms.Tensor:
    """A query that may attend to nothing gets zeros, as in torch."""
    if enable_gqa:
        heads = ops.arange(query.shape[-3])
        key, value = (ops.gather(x, heads // (len(heads) // x.shape[-3]), -3) for x in (key, value))
    scores = query * (query.shape[-1] ** -0.5 if scale is None else scale) @ key.swapaxes(-1, -2)
    if is_causal:
        scores = scores + _as_bias(_future(*scores.shape[-2:]), scores.dtype)
    if attn_mask is not None:
        blocked = mint.logical_not(attn_mask) if attn_mask.dtype == ms.bool_ else attn_mask
        scores = scores + _as_bias(blocked, scores.dtype).astype(scores.dtype)
    return dropout(mint.softmax(scores, -1), dropout_p) @ value


class MultiheadAttention(Module, ms.nn.MultiheadAttention):
    """Has torch's arguments, masks and initial weights."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.head_dim, rest = divmod(embed_dim, num_heads)
        if rest:
            raise AssertionError(f"a width of {embed_dim} makes no {num_heads} heads")
        self.embed_dim, self.kdim, self.vdim = embed_dim, kdim or embed_dim, vdim or embed_dim
        self.num_heads, self.dropout = num_heads, dropout
        self.batch_first, self.add_zero_attn = batch_first, add_zero_attn
        self._qkv_same_embed_dim = is_joined = self.kdim == self.vdim == embed_dim
        for name, shape, is_there in (
            ("q_proj_weight", (embed_dim, embed_dim), not is_joined),
            ("k_proj_weight", (embed_dim, self.kdim), not is_joined),
            ("v_proj_weight", (embed_dim, self.vdim), not is_joined),
            ("in_proj_weight", (3 * embed_dim, embed_dim), is_joined),
            ("in_proj_bias", (3 * embed_dim,), bias),
            ("bias_k", (1, 1, embed_dim), add_bias_kv),
            ("bias_v", (1, 1, embed_dim), add_bias_kv),
        ):
            self.register_parameter(name, _new_weight(shape, dtype) if is_there else None)
        self.out_proj = Linear(embed_dim, embed_dim, bias, dtype=dtype)
        self._reset_parameters()

    def _reset_parameters(self) -> None:
        for weight in self.parameters(recurse=False):
            (zeros_, xavier_uniform_, xavier_normal_)[weight.ndim - 1](weight)
        if self.out_proj.bias is not None:
            zeros_(self.out_proj.bias)

    def _heads(self, x: ms.Tensor, which: int) -> ms.Tensor:
        """Project a batch of queries (0), keys (1) or values (2): (batch, heads, length, width)."""
        part = slice(which * self.embed_dim, (which + 1) * self.embed_dim)
        weight = getattr(self, f"{'qkv'[which]}_proj_weight")
        weight = self.in_proj_weight[part] if weight is None else weight
        bias = None if self.in_proj_bias is None else self.in_proj_bias[part]
        x = mint.nn.functional.linear(x, weight, bias)
        if which and self.bias_k is not None:
            extra = self.bias_k if which == 1 else self.bias_v
            x = mint.cat([x, extra + _constant((len(x), 1, 1), 0, x.dtype)], 1)
        if which and self.add_zero_attn:
            x = pad(x, (0, 0, 0, 1))
        return x.reshape(*x.shape[:2], self.num_heads, self.head_dim).swapaxes(1, 2)

    def construct(
        self,
        query: ms.Tensor,
        key: ms.Tensor,
        value: ms.Tensor,
        key_padding_mask: Any = None,
        need_weights: bool = True,
        attn_mask: Any = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[ms.Tensor, Any]:
        if is_causal and attn_mask is None:
            raise RuntimeError("is_causal only describes attn_mask, which must be given too")
        is_single = query.ndim == 2
        q, k, v = (
            self._heads(x[None] if is_single else x if self.batch_first else x.swapaxes(0, 1), i)
            for i, x in enumerate((query, key, value))
        )
        scores = q * self.head_dim**-0.5 @ k.swapaxes(2, 3)
        if is_causal and key_padding_mask is None and not need_weights:
            attn_mask = _future(*scores.shape[2:])  # torch then trusts the hint
        if attn_mask is not None and attn_mask.ndim == 3:
            attn_mask = attn_mask.reshape(len(q), self.num_heads, *attn_mask.shape[1:])
        if key_padding_mask is not None:
            key_padding_mask = key_padding_mask.reshape(len(q), 1, 1, -1)
        added = (self.bias_k is not None) + bool(self.add_zero_attn)
        for mask in (attn_mask, key_padding_mask):
            if mask is not None:
                bias = _as_bias(mask, scores.dtype).astype(scores.dtype)
                is_short = added and bias.shape[-1] != scores.shape[-1]
                scores = scores + (pad(bias, (0, added)) if is_short else bias)
        weights = dropout(mint.softmax(scores, -1), self.dropout, self.training)
        mixed = (weights @ v).swapaxes(1, 2).reshape(len(q), q.shape[2], self.embed_dim)
        result = mint.nn.functional.linear(mixed, self.out_proj.weight, self.out_proj.bias)
        weights = mint.mean(weights, 1) if average_attn_weights else weights
        if is_single:
            return result[0], weights[0] if need_weights else None
        return result if self.batch_first else result.swapaxes(
            0, 1
        ), weights if need_weights else None
