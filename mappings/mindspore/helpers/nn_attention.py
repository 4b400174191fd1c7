"""Attention, written out with products and softmax."""

from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_activations import _shares
from .nn_common import _new_weight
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
    return dropout(_shares(scores, -1, 0), dropout_p) @ value


def multi_head_attention_forward(
    query: ms.Tensor,
    key: ms.Tensor,
    value: ms.Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Any,
    in_proj_bias: Any,
    bias_k: Any,
    bias_v: Any,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: ms.Tensor,
    out_proj_bias: Any,
    training: bool = True,
    key_padding_mask: Any = None,
    need_weights: bool = True,
    attn_mask: Any = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Any = None,
    k_proj_weight: Any = None,
    v_proj_weight: Any = None,
    static_k: Any = None,
    static_v: Any = None,
    average_attn_weights: bool = True,
    is_causal: bool = False,
) -> tuple[ms.Tensor, Any]:
    """Attend with several heads. The inputs are (length, batch, width), or have no batch axis."""
    if is_causal and attn_mask is None:
        raise RuntimeError("is_causal only describes attn_mask, which must be given too")
    is_single, width = query.ndim == 2, embed_dim_to_check
    batch = 1 if is_single else query.shape[1]

    def heads(x: ms.Tensor, index: int, weight: Any, extra: Any = None, fixed: Any = None) -> Any:
        part = slice(index * width, (index + 1) * width)
        weight = weight if use_separate_proj_weight else in_proj_weight[part]
        bias = None if in_proj_bias is None else in_proj_bias[part]
        x = mint.nn.functional.linear(x[:, None] if is_single else x, weight, bias)
        x = x if extra is None else mint.cat([x, extra.tile((1, batch, 1))])
        x = x.reshape(len(x), batch, num_heads, width // num_heads).permute(1, 2, 0, 3)
        x = x if fixed is None else fixed.reshape(batch, num_heads, *fixed.shape[1:])
        return pad(x, (0, 0, 0, 1)) if index and add_zero_attn else x

    q = heads(query, 0, q_proj_weight)
    k = heads(key, 1, k_proj_weight, bias_k, static_k)
    v = heads(value, 2, v_proj_weight, bias_v, static_v)
    scores = q * q.shape[3] ** -0.5 @ k.swapaxes(2, 3)
    if is_causal and key_padding_mask is None and not need_weights:
        attn_mask = _future(*scores.shape[2:])  # torch then trusts the hint
    if attn_mask is not None and attn_mask.ndim == 3:
        attn_mask = attn_mask.reshape(batch, num_heads, *attn_mask.shape[1:])
    if key_padding_mask is not None:
        key_padding_mask = key_padding_mask.reshape(batch, 1, 1, key_padding_mask.shape[-1])
    added = (bias_k is not None) + bool(add_zero_attn)
    for mask in (attn_mask, key_padding_mask):
        if mask is not None:
            bias = _as_bias(mask, scores.dtype).astype(scores.dtype)
            is_short = added and bias.shape[-1] != scores.shape[-1]
            scores = scores + (pad(bias, (0, added)) if is_short else bias)
    weights = dropout(_shares(scores, -1, float("nan") if need_weights else 0), dropout_p, training)
    mixed = (weights @ v).permute(2, 0, 1, 3).reshape(query.shape)
    result = mint.nn.functional.linear(mixed, out_proj_weight, out_proj_bias)
    if not need_weights:
        return result, None
    weights = mint.mean(weights, 1) if average_attn_weights else weights
    return result, weights[0] if is_single else weights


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
        swaps = self.batch_first and query.ndim == 3
        inputs: Any = [x.swapaxes(0, 1) if swaps else x for x in (query, key, value)]
        inputs += [self.embed_dim, self.num_heads, self.in_proj_weight, self.in_proj_bias]
        inputs += [self.bias_k, self.bias_v, self.add_zero_attn, self.dropout]
        inputs += [self.out_proj.weight, self.out_proj.bias, self.training]
        inputs += [key_padding_mask, need_weights, attn_mask, not self._qkv_same_embed_dim]
        inputs += [self.q_proj_weight, self.k_proj_weight, self.v_proj_weight, None, None]
        result, weights = multi_head_attention_forward(*inputs + [average_attn_weights, is_causal])
        return result.swapaxes(0, 1) if swaps else result, weights
