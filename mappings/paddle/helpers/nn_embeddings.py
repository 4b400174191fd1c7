"""Embeddings."""

import math
from typing import Any

import paddle

from .nn_common import _parameter


def embedding_renorm_(
    input: paddle.Tensor, indices: paddle.Tensor, max_norm: float, norm_type: float
) -> paddle.Tensor:
    """Shrink the rows that are too long, taking the table first and leaving it in the graph."""
    if indices.size:
        table, used = input.detach(), paddle.unique(indices % len(input))
        rows = table.index_select(used)
        norms = paddle.linalg.vector_norm(rows, float(norm_type), 1, True)
        table[used] = paddle.where(norms > max_norm, rows * (max_norm / (norms + 1e-7)), rows)
    return input


def embedding(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> paddle.Tensor:
    """Return the padding row as it is stored, where Paddle returns zeros. Gradients are dense."""
    if max_norm is not None:
        embedding_renorm_(weight, input, max_norm, norm_type)
    rows = paddle.nn.functional.embedding(input, weight, scale_grad_by_freq=scale_grad_by_freq)
    if padding_idx is None:
        return rows
    return paddle.where((input == padding_idx % len(weight)).unsqueeze(-1), rows.detach(), rows)


class Embedding(paddle.nn.Embedding):
    """Has torch's initial weights, padding row and attributes."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: paddle.Tensor | None = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = None if padding_idx is None else range(num_embeddings)[padding_idx]
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq, self.sparse = scale_grad_by_freq, sparse
        if _weight is None:
            self.weight = _parameter([num_embeddings, embedding_dim], device, dtype)
            self.reset_parameters()
        else:
            self.weight = paddle.nn.Parameter(_weight)
        self.weight.stop_gradient = _freeze

    @classmethod
    def from_pretrained(
        cls, embeddings: paddle.Tensor, freeze: bool = True, *args: Any, **kwargs: Any
    ) -> "Embedding":
        return cls(*embeddings.shape, *args, **kwargs | {"_weight": embeddings, "_freeze": freeze})

    def reset_parameters(self) -> None:
        self.weight.data.normal_()
        if self.padding_idx is not None:
            self.weight.data[self.padding_idx] = 0

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.padding_idx, self.max_norm, self.norm_type, self.scale_grad_by_freq
        return embedding(input, self.weight, *options)

    def extra_repr(self) -> str:
        return f"{self.num_embeddings}, {self.embedding_dim}"


def pretrained_embedding(*args: Any, **kwargs: Any) -> Embedding:
    """Stand for nn.Embedding.from_pretrained, which Paddle lacks."""
    return Embedding.from_pretrained(*args, **kwargs)


def one_hot(input: paddle.Tensor, num_classes: int = -1) -> paddle.Tensor:
    """Return int64, where Paddle returns float32."""
    return paddle.nn.functional.one_hot(input, num_classes).astype("int64")


def raw_embedding(
    weight: paddle.Tensor,
    indices: paddle.Tensor,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> paddle.Tensor:
    """Take the table first, and a negative `padding_idx` for none."""
    padding = None if padding_idx < 0 else padding_idx
    return embedding(indices, weight, padding, scale_grad_by_freq=scale_grad_by_freq)


def _bag_maxima(rows: paddle.Tensor, bags: paddle.Tensor, count: int) -> paddle.Tensor:
    """Give each bag's largest value in each column, and zeros for an empty bag."""
    values, owners = rows.detach(), bags[:, None].expand(rows.shape)
    shape, last = [count, rows.shape[1]], len(rows)
    best = paddle.full(shape, -math.inf, rows.dtype).put_along_axis(
        owners, values, 0, "amax", broadcast=False
    )
    # Only the first of equal values gets the gradient.
    places = paddle.arange(last)[:, None].expand(rows.shape)
    places = places.masked_fill(values < best.index_select(bags), last)
    first = paddle.full(shape, last, "int64").put_along_axis(
        owners, places, 0, "amin", broadcast=False
    )
    return paddle.concat([rows, paddle.zeros_like(rows[:1])]).take_along_axis(first, 0)


def embedding_bag(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    offsets: paddle.Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: paddle.Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> paddle.Tensor:
    """Look rows up and pool them by bag, which Paddle has no function for. Gradients are dense."""
    if mode not in ("sum", "mean", "max"):
        raise ValueError(f"mode must be sum, mean or max, and not {mode}")
    if (offsets is None) != (input.ndim == 2):
        raise ValueError("offsets are needed for an input of one axis, and only for that")
    ids, places = input.flatten(), paddle.arange(input.size)
    if offsets is None:
        count, bags = len(input), places // max(input.shape[1], 1)
    else:
        count = len(offsets) - bool(include_last_offset)
        bags = paddle.searchsorted(offsets.astype("int64"), places, right=True) - 1
    if max_norm is not None:
        embedding_renorm_(weight, ids, max_norm, norm_type)
    wanted = (bags >= 0) & (bags < count)
    wanted = wanted if padding_idx is None else wanted & (ids != padding_idx % len(weight))
    output, kept = paddle.zeros([count, weight.shape[1]], weight.dtype), wanted.nonzero().flatten()
    if not len(kept):
        return output + weight[:0].sum()
    bags = bags.index_select(kept)
    rows = embedding(ids.index_select(kept), weight, scale_grad_by_freq=scale_grad_by_freq)
    if per_sample_weights is not None:
        rows = rows * per_sample_weights.flatten().index_select(kept)[:, None]
    if mode == "max":
        return _bag_maxima(rows, bags, count)
    output = paddle.index_add(output, bags, 0, rows)
    sizes = paddle.bincount(bags, minlength=count).clip(min=1).astype(output.dtype)
    return output if mode == "sum" else output / sizes[:, None]


class EmbeddingBag(paddle.nn.Layer):
    """Paddle has no such layer."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        _weight: paddle.Tensor | None = None,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = None if padding_idx is None else range(num_embeddings)[padding_idx]
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq, self.sparse = scale_grad_by_freq, sparse
        self.mode, self.include_last_offset = mode, include_last_offset
        if _weight is None:
            self.weight = _parameter([num_embeddings, embedding_dim], device, dtype)
            self.reset_parameters()
        else:
            self.weight = paddle.nn.Parameter(_weight)

    @classmethod
    def from_pretrained(
        cls, embeddings: paddle.Tensor, freeze: bool = True, *args: Any, **kwargs: Any
    ) -> "EmbeddingBag":
        order = "max_norm norm_type scale_grad_by_freq mode sparse include_last_offset padding_idx"
        named = dict(zip(order.split(), args, strict=False), _weight=embeddings, **kwargs)
        layer = cls(*embeddings.shape, **named)
        layer.weight.stop_gradient = bool(freeze)
        return layer

    def reset_parameters(self) -> None:
        self.weight.data.normal_()
        if self.padding_idx is not None:
            self.weight.data[self.padding_idx] = 0

    def forward(
        self,
        input: paddle.Tensor,
        offsets: paddle.Tensor | None = None,
        per_sample_weights: paddle.Tensor | None = None,
    ) -> paddle.Tensor:
        table = self.max_norm, self.norm_type, self.scale_grad_by_freq, self.mode, self.sparse
        bags = per_sample_weights, self.include_last_offset, self.padding_idx
        return embedding_bag(input, self.weight, offsets, *table, *bags)

    def extra_repr(self) -> str:
        return f"{self.num_embeddings}, {self.embedding_dim}, mode={self.mode!r}"


def pretrained_embedding_bag(*args: Any, **kwargs: Any) -> EmbeddingBag:
    """Stand for nn.EmbeddingBag.from_pretrained."""
    return EmbeddingBag.from_pretrained(*args, **kwargs)
