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
    scale = query.shape[-1] ** -0.5 if scale is None else scale
    scores = paddle.matmul(query * scale, key, transpose_y=True)
    if is_causal:
        scores = scores + paddle.full(scores.shape[-2:], -math.inf, scores.dtype).triu(1)
    if attn_mask is not None:
        blocked = ~attn_mask if attn_mask.dtype == paddle.bool else attn_mask
        scores = scores + _additive_mask(blocked, scores.dtype)
    return paddle.nn.functional.dropout(_masked_softmax(scores), dropout_p) @ value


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

    def _heads(self, x: paddle.Tensor, index: int) -> paddle.Tensor:
        """Project the query (0), key (1) or value (2) to [batch, head, position, feature]."""
        x = x[None] if x.ndim == 2 else x if self.batch_first else x.transpose([1, 0, 2])
        rows = slice(index * self.embed_dim, (index + 1) * self.embed_dim)
        weight = (self.q_proj_weight, self.k_proj_weight, self.v_proj_weight)[index]
        weight = self.in_proj_weight[rows] if weight is None else weight
        bias = None if self.in_proj_bias is None else self.in_proj_bias[rows]
        x = paddle.compat.nn.functional.linear(x, weight, bias)
        if index and self.bias_k is not None:
            x = paddle.concat([x, (self.bias_k, self.bias_v)[index - 1].tile([len(x), 1, 1])], 1)
        if index and self.add_zero_attn:
            x = paddle.concat([x, paddle.zeros_like(x[:, :1])], 1)
        return x.unflatten(2, [self.num_heads, self.head_dim]).transpose([0, 2, 1, 3])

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
        if is_causal and attn_mask is None:
            raise RuntimeError("is_causal is only a hint, so it needs attn_mask")
        q, k, v = self._heads(query, 0), self._heads(key, 1), self._heads(value, 2)
        scores = paddle.matmul(q * self.head_dim**-0.5, k, transpose_y=True)
        if attn_mask is not None and attn_mask.ndim == 3:
            attn_mask = attn_mask.unflatten(0, [-1, self.num_heads])
        padding = None if key_padding_mask is None else key_padding_mask.reshape([len(q), 1, 1, -1])
        for mask in (mask for mask in (attn_mask, padding) if mask is not None):
            added = [0] * (2 * mask.ndim - 1) + [(self.bias_k is not None) + self.add_zero_attn]
            scores = scores + paddle.nn.functional.pad(_additive_mask(mask, q.dtype), added)
        weights = _masked_softmax(scores)
        weights = paddle.nn.functional.dropout(weights, self.dropout if self.training else 0)
        output = self.out_proj((weights @ v).transpose([0, 2, 1, 3]).flatten(2))
        weights = weights.mean(1) if need_weights and average_attn_weights else weights
        if query.ndim == 2:
            output, weights = output[0], weights[0]
        elif not self.batch_first:
            output = output.transpose([1, 0, 2])
        return output, weights if need_weights else None
