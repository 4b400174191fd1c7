"""Linear layers and embeddings, with torch's keys and initial weights."""

import itertools
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _constant, _new_weight, _p_norm, _store
from .nn_init import _reset_by_fan, normal_, zeros_
from .nn_module import Module, _described


class Identity(Module, ms.nn.Identity):
    """Takes and ignores any arguments."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def construct(self, input: Any) -> Any:
        return input


class Linear(Module, mint.nn.Linear):
    """MindSpore's layer with torch's methods."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        Module.__init__(self)
        self.in_features, self.out_features = in_features, out_features
        self.weight = _new_weight((out_features, in_features), dtype)
        self.register_parameter("bias", _new_weight([out_features], dtype) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_by_fan(self.weight.shape[1], self.weight, self.bias)

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return mint.nn.functional.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return f"{_described(self, 'in_features out_features')}, bias={self.bias is not None}"


def bilinear(input1: ms.Tensor, input2: ms.Tensor, weight: ms.Tensor, bias: Any = None) -> Any:
    """Apply one bilinear form for each output."""
    pairs = input1.unsqueeze(-1) * input2.unsqueeze(-2)
    width = weight.shape[1] * weight.shape[2]
    rows = pairs.reshape(*pairs.shape[:-2], width)
    return mint.nn.functional.linear(rows, weight.reshape(weight.shape[0], width), bias)


class Bilinear(Module, ms.nn.BiDense):
    """BiDense with torch's arguments."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        shape = out_features, in1_features, in2_features
        self.out_features, self.in1_features, self.in2_features = shape
        self.weight = _new_weight(shape, dtype)
        self.register_parameter("bias", _new_weight(shape[:1], dtype) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_by_fan(self.in1_features, self.weight, self.bias)

    def construct(self, input1: ms.Tensor, input2: ms.Tensor) -> ms.Tensor:
        return bilinear(input1, input2, self.weight, self.bias)


def embedding(
    input: ms.Tensor,
    weight: ms.Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> ms.Tensor:
    """Look rows up. The row for padding gets no gradient, where MindSpore's does."""
    ids, count = input.reshape(-1), weight.shape[0]
    if not ids.size:
        return _constant((*input.shape, weight.shape[1]), 0, weight.dtype)
    if max_norm is not None or scale_grad_by_freq:
        uses = ops.unsorted_segment_sum(_constant((ids.size, 1), 1, weight.dtype), ids, count)
    if max_norm is not None:
        norms = _p_norm(weight.data, norm_type, 1, True)
        is_long = mint.logical_and(norms > max_norm, uses > 0)
        _store(weight, weight.data * mint.where(is_long, max_norm / (norms + 1e-7), 1))
    rows = ops.gather(weight, ids, 0)
    if scale_grad_by_freq:
        rows = rows.data + (rows - rows.data) / ops.gather(uses, ids, 0)
    if padding_idx is not None:
        rows = mint.where((ids == padding_idx % count)[:, None], rows.data, rows)
    return rows.reshape(*input.shape, weight.shape[1])


class _Table(Module):
    """What Embedding and EmbeddingBag share."""

    def _make_table(self, count: int, width: int, padding: Any, weight: Any, dtype: Any) -> None:
        if padding is not None and not -count <= padding < count:
            raise AssertionError(f"padding_idx {padding} is not among the {count} rows")
        self.num_embeddings, self.embedding_dim = count, width
        self.padding_idx = None if padding is None else padding % count
        if weight is None:
            self.weight = _new_weight((count, width), dtype)
            self.reset_parameters()
        else:
            self.weight = ms.Parameter(weight.data)

    @classmethod
    def _from_table(cls, table: ms.Tensor, freeze: bool, **options: Any) -> Any:
        layer: Any = cls
        return layer(*table.shape, _weight=table, **options).requires_grad_(not freeze)

    def reset_parameters(self) -> None:
        normal_(self.weight)
        self._fill_padding_idx_with_zero()

    def _fill_padding_idx_with_zero(self) -> None:
        if self.padding_idx is not None:
            zeros_(self.weight.data[self.padding_idx])

    def extra_repr(self) -> str:
        return f"{self.num_embeddings}, {self.embedding_dim}"


class Embedding(_Table, ms.nn.Embedding):
    """Keeps its table in `weight`, drawn with a deviation of 1."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Any = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq, self.sparse = scale_grad_by_freq, sparse
        self._make_table(num_embeddings, embedding_dim, padding_idx, _weight, dtype)
        self.weight.requires_grad = not _freeze

    @classmethod
    def from_pretrained(
        cls, embeddings: ms.Tensor, freeze: bool = True, *args: Any, **kwargs: Any
    ) -> Any:
        names = "padding_idx max_norm norm_type scale_grad_by_freq sparse".split()
        return cls._from_table(embeddings, freeze, **dict(zip(names, args, strict=False)), **kwargs)

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        options = self.padding_idx, self.max_norm, self.norm_type, self.scale_grad_by_freq
        return embedding(input, self.weight, *options)


def embedding_from_pretrained(*args: Any, **kwargs: Any) -> Any:
    """Build an Embedding round a table."""
    return Embedding.from_pretrained(*args, **kwargs)


def embedding_bag(
    input: ms.Tensor,
    weight: ms.Tensor,
    offsets: Any = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Any = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> ms.Tensor:
    """Reduce the rows of each bag. An empty bag gives zeros."""
    if input.ndim == 2:
        ends = [bag * input.shape[1] for bag in range(input.shape[0] + 1)]
    else:
        ends = offsets.tolist() + [input.size] * (not include_last_offset)
    ids = input.reshape(-1)
    rows = embedding(ids, weight, None, max_norm, norm_type, scale_grad_by_freq)
    if per_sample_weights is not None:
        rows = rows * per_sample_weights.reshape(-1, 1)
    skipped, listed = None if padding_idx is None else padding_idx % len(weight), ids.tolist()
    bags = [[i for i in range(*span) if listed[i] != skipped] for span in itertools.pairwise(ends)]
    longest = max([1, *map(len, bags)])
    # Short bags are filled up with a last row of zeros, or for `max` with their own first row.
    fillers = [bag[:1] if bag and mode == "max" else [ids.size] for bag in bags]
    cells = [bag + filler * (longest - len(bag)) for bag, filler in zip(bags, fillers, strict=True)]
    rows = mint.cat([rows, _constant((1, weight.shape[1]), 0, rows.dtype)])
    found = ops.gather(rows, ms.Tensor(cells, ms.int64), 0)
    if mode == "max":
        return mint.max(found, 1)[0]
    sizes = [[max(len(bag), 1) if mode == "mean" else 1] for bag in bags]
    return mint.sum(found, 1) / ms.Tensor(sizes, rows.dtype)


class EmbeddingBag(_Table):
    """An embedding that reduces each bag of rows."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        _weight: Any = None,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.mode, self.sparse, self.include_last_offset = mode, sparse, include_last_offset
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq = scale_grad_by_freq
        self._make_table(num_embeddings, embedding_dim, padding_idx, _weight, dtype)

    def construct(
        self, input: ms.Tensor, offsets: Any = None, per_sample_weights: Any = None
    ) -> ms.Tensor:
        options = self.max_norm, self.norm_type, self.scale_grad_by_freq, self.mode, self.sparse
        bags = per_sample_weights, self.include_last_offset, self.padding_idx
        return embedding_bag(input, self.weight, offsets, *options, *bags)


def one_hot(input: ms.Tensor, num_classes: int = -1) -> ms.Tensor:
    """Encode classes as int64 rows, and count them if their number is not given."""
    count = int(input.max()) + 1 if num_classes == -1 else int(num_classes)
    if input.size and not 0 <= int(input.min()) <= int(input.max()) < count:
        raise RuntimeError(f"class values must lie from 0 to {count - 1}")
    return (input.unsqueeze(-1) == ops.arange(count)).astype(ms.int64)
