"""Reading and writing by index. Most of it finds places in the flattened tensor first."""

import itertools
import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .creation import _created, _steps, full, full_like, tensor, zeros, zeros_like
from .dispatch import _assign, _tensor_method, _with_out, clone
from .operands import _axis, _cast, _expanded, _nothing, _promoted, broadcast_shapes
from .shapes import _along, atleast_1d, atleast_2d, cat, flatten, movedim, select, stack, unbind


def _places(shape: Any) -> ms.Tensor:
    return _steps(math.prod(shape)).reshape(tuple(shape))


def _wrapped(index: ms.Tensor, size: int) -> ms.Tensor:
    return mint.where(index < 0, index + size, index)


@_with_out
def take(input: ms.Tensor, index: ms.Tensor) -> ms.Tensor:
    if not index.size:
        return _nothing(input, index.shape)
    return ops.gather(flatten(input), _wrapped(flatten(index), input.size), 0).reshape(index.shape)


@_with_out
def put(input: ms.Tensor, index: ms.Tensor, source: Any, accumulate: bool = False) -> ms.Tensor:
    if not index.size:
        return clone(input)
    places, values = _wrapped(index, input.size).reshape(-1, 1), flatten(_cast(source, input.dtype))
    values = _expanded(values, (index.size,))
    if accumulate and input.dtype == ms.bool:
        return put(input.long(), index, values, True) != 0
    write = ops.tensor_scatter_add if accumulate else ops.tensor_scatter_update
    return write(flatten(input), places, values).reshape(input.shape)


def _put_reduced(
    input: ms.Tensor, places: ms.Tensor, source: ms.Tensor, reduce: str, include_self: bool
) -> ms.Tensor:
    """Combine the values that meet in one place."""
    if not places.size:
        return clone(input)
    hits = put(zeros_like(input, dtype=ms.int64), places, 1, True)
    keeps = (hits == 0) | tensor(include_self)
    if reduce in ("sum", "mean"):
        total = put(where(keeps, input, False), places, source, True)
        if reduce == "sum":
            return total
        return total / (hits + keeps) if input.is_floating_point() else total // (hits + keeps)
    if reduce == "prod":
        result, places, source = where(keeps, input, True), flatten(places), flatten(source)
        while places.size:  # one factor for each place at a time
            order = _steps(places.size)
            now = take(put(zeros_like(hits), places, order), places) == order
            result = result * put(full_like(input, 1), places[now], source[now])
            places, source = places[~now], source[~now]
        return result
    extreme = {"amax": ops.tensor_scatter_max, "amin": ops.tensor_scatter_min}[reduce]
    start = where(keeps, input, put(input, places, source)).data.astype(ms.float64)
    best = extreme(flatten(start), places.reshape(-1, 1), flatten(source.data).astype(ms.float64))
    best = best.reshape(input.shape).astype(input.dtype)
    if not input.is_floating_point():
        return best
    # Equal winners share the gradient. torch counts an equal old value even if it is left out.
    own, theirs = input.data == best, source.data == take(best, places)
    winners = put(own.astype(input.dtype), places, theirs, True)
    change = put(
        (input - input.data) * (own & keeps), places, (source - source.data) * theirs, True
    )
    return best + where(mint.isfinite(best), change / winners, 0)


@_with_out
def gather(input: ms.Tensor, dim: int, index: ms.Tensor, *, sparse_grad: bool = False) -> Any:
    if not index.size:
        return take(input, index)
    axis = _axis(dim, input.ndim)
    source, places = atleast_1d(input, index)
    corner = [slice(None if a == axis else size) for a, size in enumerate(places.shape)]
    return mint.gather(source[tuple(corner)], axis, places).reshape(index.shape)


@_with_out
def take_along_dim(input: ms.Tensor, indices: ms.Tensor, dim: int | None = None) -> ms.Tensor:
    if dim is None:
        return take(input, flatten(indices))
    axis = _axis(dim, input.ndim)
    rest = broadcast_shapes(*(t.shape[:axis] + t.shape[axis + 1 :] for t in (input, indices)))
    wide = [_expanded(t, (*rest[:axis], t.shape[axis], *rest[axis:])) for t in (input, indices)]
    return gather(wide[0], axis, _wrapped(wide[1], input.shape[axis]))


@_with_out
def index_select(input: ms.Tensor, dim: int, index: ms.Tensor) -> ms.Tensor:
    return ops.gather(input, flatten(index), _axis(dim, input.ndim)) if input.ndim else clone(input)


def _scattered(input: ms.Tensor, dim: int, index: ms.Tensor, src: Any) -> tuple[Any, Any]:
    """The places that `index` names, and the value for each."""
    places = gather(_places(input.shape), dim, index)
    if not isinstance(src, ms.Tensor) or not index.size:
        return places, full(index.shape, src if index.size else 0, dtype=input.dtype)
    corner = tuple(slice(size) for size in atleast_1d(index).shape)
    return places, atleast_1d(src)[corner].reshape(index.shape)


@_with_out
def scatter(
    input: ms.Tensor,
    dim: int,
    index: Any,
    src: Any = None,
    *,
    value: Any = None,
    reduce: Any = None,
) -> ms.Tensor:
    places, values = _scattered(input, dim, index, value if src is None else src)
    if reduce == "multiply":
        return _put_reduced(input, places, values, "prod", True)
    return put(input, places, values, reduce == "add")


@_with_out
def scatter_add(input: ms.Tensor, dim: int, index: ms.Tensor, src: ms.Tensor) -> ms.Tensor:
    return scatter(input, dim, index, src, reduce="add")


@_with_out
def scatter_reduce(
    input: ms.Tensor, dim: int, index: Any, src: Any, reduce: str, *, include_self: bool = True
) -> ms.Tensor:
    return _put_reduced(input, *_scattered(input, dim, index, src), reduce, include_self)


def _slabs(input: ms.Tensor, dim: int, index: ms.Tensor) -> ms.Tensor:
    places = atleast_1d(_places(input.shape))
    return index_select(places, dim, _wrapped(index, places.shape[dim]))


@_with_out
def index_add(input: ms.Tensor, dim: int, index: Any, source: Any, *, alpha: Any = 1) -> ms.Tensor:
    return put(input, _slabs(input, dim, index), source * _cast(alpha, input.dtype), True)


@_with_out
def index_copy(input: ms.Tensor, dim: int, index: ms.Tensor, source: ms.Tensor) -> ms.Tensor:
    return put(input, _slabs(input, dim, index), source)


@_with_out
def index_fill(input: ms.Tensor, dim: int, index: ms.Tensor, value: Any) -> ms.Tensor:
    chosen = put(zeros_like(input, dtype=ms.bool), _slabs(input, dim, index), True)
    return masked_fill(input, chosen, value)


@_with_out
def index_reduce(
    input: ms.Tensor, dim: int, index: Any, source: Any, reduce: str, *, include_self: bool = True
) -> ms.Tensor:
    places = _slabs(input, dim, index)
    return _put_reduced(input, places, source.reshape(places.shape), reduce, include_self)


@_with_out
def index_put(input: ms.Tensor, indices: Any, values: Any, accumulate: bool = False) -> ms.Tensor:
    places = _places(input.shape)[tuple(indices)]
    return put(input, places, _expanded(values, places.shape) if places.size else 0, accumulate)


@_with_out
def nonzero(input: ms.Tensor, *, as_tuple: bool = False) -> Any:
    found = mint.nonzero(atleast_1d(input.data != 0)) if input.size else None
    found = zeros(0, input.ndim, dtype=ms.int64) if found is None else found
    return unbind(found, 1) if as_tuple else found[:, : input.ndim]


@_with_out
def where(condition: ms.Tensor, input: Any = None, other: Any = None) -> Any:
    if input is None:
        return nonzero(condition, as_tuple=True)
    return mint.where(_cast(condition.data, ms.bool), *_promoted(input, other))


@_with_out
def masked_fill(input: ms.Tensor, mask: ms.Tensor, value: Any) -> ms.Tensor:
    return where(mask, _cast(value, input.dtype), input)


@_with_out
def masked_select(input: ms.Tensor, mask: ms.Tensor) -> ms.Tensor:
    shape = broadcast_shapes(input.shape, mask.shape)
    return take(_expanded(input, shape), flatten(nonzero(flatten(_expanded(mask, shape)))))


@_with_out
def masked_scatter(input: ms.Tensor, mask: ms.Tensor, source: ms.Tensor) -> ms.Tensor:
    wide = _expanded(input, broadcast_shapes(input.shape, mask.shape))
    places = masked_select(_places(wide.shape), mask)
    return put(wide, places, flatten(source)[: places.size])


@_with_out
def fill(input: ms.Tensor, value: Any) -> ms.Tensor:
    return masked_fill(input, tensor(True), value)


@_tensor_method("copy_")
def tensor_copy_(self: ms.Tensor, other: Any, non_blocking: bool = False) -> ms.Tensor:
    return _assign(self, _expanded(_cast(other, self.dtype), self.shape))


@_with_out
def diagonal(input: ms.Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> ms.Tensor:
    """A slice, so that a write reaches the matrices if they are contiguous."""
    matrices = movedim(input, (dim1, dim2), (-2, -1))
    rows, columns = matrices.shape[-2:]
    count = max(0, min(rows + min(offset, 0), columns - max(offset, 0)))
    start = offset if offset >= 0 else -offset * columns
    return flatten(matrices, -2)[..., start : start + count * (columns + 1) : columns + 1]


@_with_out
def diagonal_scatter(
    input: ms.Tensor, src: ms.Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> ms.Tensor:
    return put(input, diagonal(_places(input.shape), offset, dim1, dim2), src)


@_with_out
def diag_embed(input: ms.Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> ms.Tensor:
    side = input.shape[-1] + abs(offset)
    blank = zeros(*input.shape[:-1], side, side, dtype=input.dtype)
    return movedim(diagonal_scatter(blank, input, offset, -2, -1), (-2, -1), (dim1, dim2))


@_with_out
def diag(input: ms.Tensor, diagonal: int = 0) -> ms.Tensor:
    return diag_embed(input, diagonal) if input.ndim == 1 else _diagonal_copy(input, diagonal)


def _diagonal_copy(matrix: ms.Tensor, offset: int) -> ms.Tensor:
    return clone(diagonal(matrix, offset))


@_tensor_method("fill_diagonal_")
def tensor_fill_diagonal_(self: ms.Tensor, fill_value: Any, wrap: bool = False) -> ms.Tensor:
    step = sum(math.prod(self.shape[axis + 1 :]) for axis in range(self.ndim))
    places = _steps(self.size)[::step][: None if wrap else min(self.shape)]
    return _assign(self, put(self, places, fill_value))


@_with_out
def select_scatter(input: ms.Tensor, src: ms.Tensor, dim: int, index: int) -> ms.Tensor:
    return put(input, select(_places(input.shape), dim, index), src)


@_with_out
def slice_scatter(
    input: ms.Tensor, src: Any, dim: int = 0, start: Any = None, end: Any = None, step: int = 1
) -> ms.Tensor:
    return put(input, _places(input.shape)[_along(dim, input.ndim, slice(start, end, step))], src)


def _heights(rows: int, columns: int) -> ms.Tensor:
    """For each cell, the diagonal that it lies on."""
    return _steps(columns) - _steps(rows).unsqueeze(1)


@_with_out
def tril(input: ms.Tensor, diagonal: int = 0) -> ms.Tensor:
    return masked_fill(input, _heights(*input.shape[-2:]) > diagonal, 0)


@_with_out
def triu(input: ms.Tensor, diagonal: int = 0) -> ms.Tensor:
    return masked_fill(input, _heights(*input.shape[-2:]) < diagonal, 0)


@_with_out
def tril_indices(row: int, col: int, offset: int = 0, *, dtype: Any = None, **options: Any) -> Any:
    return _created(_cast(nonzero(_heights(row, col) <= offset).T, dtype), **options)


@_with_out
def triu_indices(row: int, col: int, offset: int = 0, *, dtype: Any = None, **options: Any) -> Any:
    return _created(_cast(nonzero(_heights(row, col) >= offset).T, dtype), **options)


def block_diag(*tensors: ms.Tensor) -> ms.Tensor:
    blocks = atleast_2d(tensors or [zeros(1, 0)])
    edges = [0, *itertools.accumulate(block.shape[1] for block in blocks)]
    bands = []
    for block, (left, right) in zip(blocks, itertools.pairwise(edges), strict=True):
        blank = zeros(block.shape[0], edges[-1], dtype=block.dtype)
        bands.append(slice_scatter(blank, block, 1, left, right))
    return cat(bands)


@_with_out
def combinations(input: ms.Tensor, r: int = 2, with_replacement: bool = False) -> ms.Tensor:
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    chosen = list(choose(range(input.size), r))
    return take(input, tensor(chosen, dtype=ms.int64).reshape((len(chosen), r) if r else 0))


def view_as_real(input: ms.Tensor) -> ms.Tensor:
    return stack([input.real(), input.imag()], -1)


@_with_out
def view_as_complex(input: ms.Tensor) -> ms.Tensor:
    return ops.Complex()(*unbind(input, -1))


@_with_out
def nonzero_static(input: ms.Tensor, *, size: int, fill_value: int = -1) -> ms.Tensor:
    found = nonzero(input)[:size]
    return cat([found, full((size - found.shape[0], input.ndim), fill_value)])


def as_strided(input: ms.Tensor, size: Any, stride: Any, storage_offset: Any = None) -> ms.Tensor:
    places = tensor(storage_offset or 0)
    for count, step in zip(size, stride, strict=True):
        places = places.unsqueeze(-1) + _steps(count) * step
    return take(input, places)
