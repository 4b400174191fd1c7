"""Attention."""

import math
from typing import Any

import paddle

from .nn_common import _parameter
from .nn_init import xavier_normal_, xavier_uniform_
from .nn_linear import Linear


def _additive_mask(mask: paddle.Tensor, dtype: Any) -> paddle.Tensor:
    """Turn a mask whose True entries are blocked into a term to add to the scores."""
    if mask.dtype != paddle.bool:
        return mask.astype(dtype)
    return paddle.zeros(mask.shape, dtype).masked_fill(mask, -math.inf)


def generate_square_subsequent_mask(
    sz: int, device: Any = None, dtype: Any = None
) -> paddle.Tensor:
    """Block later positions, with torch's arguments and without needing a Transformer."""
    return paddle.full(
        [sz, sz], -math.inf, dtype or paddle.get_default_dtype(), device=device
    ).triu(1)


def _masked_softmax(scores: paddle.Tensor) -> paddle.Tensor:
    """Give blocked keys no weight at all, even where a whole row is blocked."""
    blocked = scores == -math.inf
    scores = scores.masked_fill(blocked.all(-1, keepdim=True), 0)
    return paddle.nn.functional.softmax(scores).masked_fill(blocked, 0)


def scaled_dot_product_attention(
    query: paddle.Tensor,
    key: paddle.Tensor,
    value: paddle.Tensor,
    attn_mask: paddle.Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> paddle.Tensor:
    """Take any rank, broadcast, and give zeros for a row that is wholly masked, as torch does."""
    if attn_mask is None and query.ndim == 4 and query.shape == key.shape == value.shape:
        fused = paddle.compat.nn.functional.scaled_dot_product_attention
        return fused(query, key, value, None, dropout_p, is_causal, scale)
    if enable_gqa:
        key, value = (x.repeat_interleave(query.shape[-3] // x.shape[-3], -3) for x in (key, value))
    # The gradient of matmul raises for some operands of unequal rank.
    rank = max(query.ndim, key.ndim, value.ndim)
    query, key, value = (
        x[(None,) * (rank - x.ndim)] if x.ndim < rank else x for x in (query, key, value)
    )
    scale = query.shape[-1] ** -0.5 if scale is None else scale
    scores = paddle.matmul(query * scale, key, transpose_y=True)
    if is_causal:
        scores = scores + paddle.full(scores.shape[-2:], -math.inf, scores.dtype).triu(1)
    if attn_mask is not None:
        blocked = ~attn_mask if attn_mask.dtype == paddle.bool else attn_mask
        scores = scores + _additive_mask(blocked, scores.dtype)
    return paddle.nn.functional.dropout(_masked_softmax(scores), dropout_p) @ value


def _attention_mask(
    attn_mask: Any, key_padding_mask: Any, scores_shape: list[int], dtype: Any
) -> paddle.Tensor | None:
    """Add both masks up for scores of [batch, head, query, key]; appended keys stay open."""
    batch, heads, _, keys = scores_shape
    if attn_mask is not None and attn_mask.ndim == 3:
        attn_mask = attn_mask.unflatten(0, [batch, heads])
    if key_padding_mask is not None:
        key_padding_mask = key_padding_mask.reshape([batch, 1, 1, key_padding_mask.shape[-1]])
    terms = [_additive_mask(m, dtype) for m in (attn_mask, key_padding_mask) if m is not None]
    if not terms:
        return None
    mask = sum(terms[1:], terms[0])
    appended = paddle.zeros([*mask.shape[:-1], keys - mask.shape[-1]], dtype)
    return paddle.concat([mask, appended], -1) if appended.size else mask


def multi_head_attention_forward(
    query: paddle.Tensor,
    key: paddle.Tensor,
    value: paddle.Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Any,
    in_proj_bias: Any,
    bias_k: Any,
    bias_v: Any,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: paddle.Tensor,
    out_proj_bias: Any,
    training: bool = True,
    key_padding_mask: paddle.Tensor | None = None,
    need_weights: bool = True,
    attn_mask: paddle.Tensor | None = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Any = None,
    k_proj_weight: Any = None,
    v_proj_weight: Any = None,
    static_k: paddle.Tensor | None = None,
    static_v: paddle.Tensor | None = None,
    average_attn_weights: bool = True,
    is_causal: bool = False,
) -> Any:
    """Paddle has multi-head attention only as a layer."""
    if query.shape[-1] != embed_dim_to_check:
        raise AssertionError(f"expected {embed_dim_to_check} features, got {query.shape[-1]}")
    if is_causal and attn_mask is None:
        raise RuntimeError("is_causal is only a hint, so it needs attn_mask")
    project, width = paddle.compat.nn.functional.linear, embed_dim_to_check // num_heads
    separate = q_proj_weight, k_proj_weight, v_proj_weight
    matrices = separate if use_separate_proj_weight else in_proj_weight.chunk(3)
    biases = [None] * 3 if in_proj_bias is None else in_proj_bias.chunk(3)

    def heads(
        x: paddle.Tensor, index: int, appended: Any = None, static: Any = None
    ) -> paddle.Tensor:
        """Project the query (0), key (1) or value (2) to [batch, head, position, feature]."""
        x = project(x if x.ndim == 3 else x[:, None], matrices[index], biases[index])
        x = x if appended is None else paddle.concat([x, appended.tile([1, x.shape[1], 1])])
        x = x.unflatten(2, [num_heads, width]).transpose([1, 2, 0, 3])
        x = x if static is None else static.unflatten(0, [-1, num_heads])
        if index and add_zero_attn:
            return paddle.concat([x, paddle.zeros_like(x[:, :, :1])], 2)
        return x

    q, k, v = heads(query, 0), heads(key, 1, bias_k, static_k), heads(value, 2, bias_v, static_v)
    rate, weights = dropout_p if training else 0.0, None
    mask = _attention_mask(attn_mask, key_padding_mask, [*q.shape[:3], k.shape[2]], q.dtype)
    if need_weights:
        scores = paddle.matmul(q * width**-0.5, k, transpose_y=True)
        weights = _masked_softmax(scores if mask is None else scores + mask)
        weights = paddle.nn.functional.dropout(weights, rate)
        output, weights = weights @ v, weights.mean(1) if average_attn_weights else weights
    elif is_causal and key_padding_mask is None:
        output = scaled_dot_product_attention(q, k, v, None, rate, True)
    else:
        output = scaled_dot_product_attention(q, k, v, mask, rate)
    output = output.transpose([2, 0, 1, 3]).reshape([len(query), len(q), embed_dim_to_check])
    output = project(output, out_proj_weight, out_proj_bias)
    if query.ndim == 2:
        return output[:, 0], None if weights is None else weights[0]
    return output, weights


class MultiheadAttention(paddle.compat.nn.MultiheadAttention):
    """Has torch's initial weights, its keys when `kdim` or `vdim` is given, and its masking."""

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
        paddle.nn.Layer.__init__(self)
        if embed_dim % num_heads:
            raise AssertionError("embed_dim must be divisible by num_heads")
        self.embed_dim, self.kdim, self.vdim = embed_dim, kdim or embed_dim, vdim or embed_dim
        self.num_heads, self.head_dim = num_heads, embed_dim // num_heads
        self.dropout, self.add_zero_attn, self.batch_first = dropout, add_zero_attn, batch_first
        self._qkv_same_embed_dim = packed = self.kdim == self.vdim == embed_dim
        for name, shape, wanted in (
            ("in_proj_weight", [3 * embed_dim, embed_dim], packed),
            ("q_proj_weight", [embed_dim, embed_dim], not packed),
            ("k_proj_weight", [embed_dim, self.kdim], not packed),
            ("v_proj_weight", [embed_dim, self.vdim], not packed),
            ("in_proj_bias", [3 * embed_dim], bias),
            ("bias_k", [1, 1, embed_dim], add_bias_kv),
            ("bias_v", [1, 1, embed_dim], add_bias_kv),
        ):
            self.register_parameter(name, _parameter(shape, device, dtype) if wanted else None)
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, dtype)
        self._reset_parameters()

    def _reset_parameters(self) -> None:
        for parameter in (*self.parameters(False), self.out_proj.bias):
            if parameter is not None and parameter.ndim == 1:
                parameter.data.zero_()
            elif parameter is not None:
                (xavier_uniform_ if parameter.ndim == 2 else xavier_normal_)(parameter)

    def forward(
        self,
        query: paddle.Tensor,
        key: paddle.Tensor,
        value: paddle.Tensor,
        key_padding_mask: paddle.Tensor | None = None,
        need_weights: bool = True,
        attn_mask: paddle.Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> Any:
        is_swapped = self.batch_first and query.ndim == 3
        if is_swapped:
            query, key, value = (x.transpose([1, 0, 2]) for x in (query, key, value))
        output, weights = multi_head_attention_forward(
            query,
            key,
            value,
            self.embed_dim,
            self.num_heads,
            self.in_proj_weight,
            self.in_proj_bias,
            self.bias_k,
            self.bias_v,
            self.add_zero_attn,
            self.dropout,
            self.out_proj.weight,
            self.out_proj.bias,
            self.training,
            key_padding_mask,
            need_weights,
            attn_mask,
            not self._qkv_same_embed_dim,
            self.q_proj_weight,
            self.k_proj_weight,
            self.v_proj_weight,
            average_attn_weights=average_attn_weights,
            is_causal=is_causal,
        )
        return output.transpose([1, 0, 2]) if is_swapped else output, weights
