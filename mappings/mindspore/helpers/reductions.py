"""Reductions and running totals along axes."""

import collections
import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .arithmetic import _log_of_sum, _nought, maximum, minimum
from .creation import full_like, zeros
from .dispatch import _with_out, clone
from .indexing import gather, where
from .operands import _axes, _cast, _floated, _kind, _moved
from .shapes import atleast_1d, cat, permute

_Found = collections.namedtuple("_Found", "values indices")


def _over(input: ms.Tensor, dim: Any, keepdim: bool, reduce: Callable[[ms.Tensor], Any]) -> Any:
    """`reduce` gets a matrix with a row for each item of the result."""
    axes = _axes(dim, input.ndim)
    kept = [axis for axis in range(input.ndim) if axis not in axes]
    sides = [math.prod(input.shape[axis] for axis in group) for group in (kept, axes)]
    found = reduce(permute(input, [*kept, *sorted(axes)]).reshape(sides))
    shape = [1 if a in axes else n for a, n in enumerate(input.shape) if keepdim or a in kept]
    if isinstance(found, tuple):
        return _Found(*(part.reshape(shape) for part in found))
    return found.reshape(shape)


def _summed(input: ms.Tensor, dtype: Any) -> ms.Tensor:
    return _cast(input, dtype or (input.dtype if _kind(input.dtype) > 1 else ms.int64))


@_with_out
def torch_sum(input: Any, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Any:
    values = _summed(input, dtype)
    if not input.ndim:
        return clone(values)
    if not input.size:  # the kernel reads memory that is not there
        axes = _axes(dim, input.ndim)
        shape = [
            1 if a in axes else n for a, n in enumerate(input.shape) if keepdim or a not in axes
        ]
        return zeros(shape, dtype=values.dtype) + _nought(values.sum()).astype(values.dtype)
    return _cast(mint.sum(values, _axes(dim, input.ndim), keepdim), values.dtype)


@_with_out
def mean(input: Any, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> ms.Tensor:
    count = math.prod(input.shape[axis] for axis in _axes(dim, input.ndim))
    return torch_sum(input, dim, keepdim, dtype=dtype) / count


@_with_out
def nansum(input: Any, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> ms.Tensor:
    return torch_sum(where(input == input, input, False), dim, keepdim, dtype=dtype)


@_with_out
def nanmean(input: Any, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> ms.Tensor:
    return nansum(input, dim, keepdim, dtype=dtype) / torch_sum(input == input, dim, keepdim)


def _product(rows: ms.Tensor) -> ms.Tensor:
    """By halves, since the gradient must not divide by a factor, which may be zero."""
    while rows.shape[1] > 1:
        half = rows.shape[1] // 2
        rows = cat([rows[:, :half] * rows[:, half : 2 * half], rows[:, 2 * half :]], 1)
    return clone(rows) if rows.shape[1] else rows.sum(1) + 1


@_with_out
def prod(input: Any, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> ms.Tensor:
    return _over(_summed(input, dtype), dim, keepdim, _product)


@_with_out
def count_nonzero(input: ms.Tensor, dim: Any = None) -> ms.Tensor:
    return torch_sum(input != 0, dim)


def _truth(input: ms.Tensor, dim: Any, keepdim: bool, every: bool) -> ms.Tensor:
    telling = input == 0 if every else input != 0
    counts = telling if dim in ((), []) else torch_sum(telling, dim, keepdim)
    found = counts == 0 if every else counts != 0
    return found.astype(ms.uint8) if input.dtype == ms.uint8 else found


@_with_out
def torch_all(input: ms.Tensor, dim: Any = None, keepdim: bool = False) -> ms.Tensor:
    return _truth(input, dim, keepdim, True)


@_with_out
def torch_any(input: ms.Tensor, dim: Any = None, keepdim: bool = False) -> ms.Tensor:
    return _truth(input, dim, keepdim, False)


def _comparable(tensor: ms.Tensor) -> ms.Tensor:
    """In a dtype that MindSpore's searching and sorting kernels all take."""
    if tensor.is_floating_point():
        return tensor if tensor.itemsize >= 4 else tensor.float()
    return _cast(tensor, ms.int64)


@_with_out
def amax(input: ms.Tensor, dim: Any = (), keepdim: bool = False) -> ms.Tensor:
    return _over(
        input, dim, keepdim, lambda rows: _cast(mint.amax(_comparable(rows), 1), input.dtype)
    )


@_with_out
def amin(input: ms.Tensor, dim: Any = (), keepdim: bool = False) -> ms.Tensor:
    return _over(
        input, dim, keepdim, lambda rows: _cast(mint.amin(_comparable(rows), 1), input.dtype)
    )


@_with_out
def aminmax(input: ms.Tensor, *, dim: Any = None, keepdim: bool = False) -> Any:
    extent = collections.namedtuple("extent", "min max")
    return extent(amin(input, dim, keepdim), amax(input, dim, keepdim))


@_with_out
def argmax(input: ms.Tensor, dim: Any = None, keepdim: bool = False) -> ms.Tensor:
    return _over(input.data, dim, keepdim, lambda rows: mint.max(_comparable(rows), 1)[1])


@_with_out
def argmin(input: ms.Tensor, dim: Any = None, keepdim: bool = False) -> ms.Tensor:
    return _over(input.data, dim, keepdim, lambda rows: mint.min(_comparable(rows), 1)[1])


def _picked(rows: ms.Tensor, columns: ms.Tensor) -> tuple[ms.Tensor, ms.Tensor]:
    return gather(rows, 1, columns.reshape(rows.shape[0], 1)), columns


def _extreme(of_two: Any, of_all: Any, place: Any) -> Callable[..., Any]:
    def extreme(input: Any, dim: Any = None, keepdim: bool = False, *, other: Any = None) -> Any:
        if other is not None or isinstance(dim, ms.Tensor):
            return of_two(input, dim if other is None else other)
        if dim is None:
            return of_all(input)
        return _over(input, dim, keepdim, lambda rows: _picked(rows, place(rows, 1)))

    return _with_out(extreme)


torch_max = _extreme(maximum, amax, argmax)
torch_min = _extreme(minimum, amin, argmin)


def _shifted(input: ms.Tensor, dim: Any) -> ms.Tensor:
    """What to subtract before `exp`."""
    top = amax(input.data, dim, True)
    return where(mint.isfinite(top), top, 0)


@_with_out
def logsumexp(input: ms.Tensor, dim: Any, keepdim: bool = False) -> ms.Tensor:
    values = _floated(input)
    top = _shifted(values, dim) if values.size else 0
    total = mint.log(torch_sum(mint.exp(values - top), dim, True)) + top
    return total if keepdim else torch_sum(total, dim)


@_with_out
def softmax(input: ms.Tensor, dim: int, dtype: Any = None) -> ms.Tensor:
    values = _cast(input, dtype)
    is_usual = values.dtype == ms.float32 and values.ndim and values.size
    # One row of nothing but -inf would spoil all the rows of the kernel's result.
    if is_usual and mint.isfinite(mint.amax(values.data, int(dim))).all():
        return mint.softmax(values, int(dim))
    return mint.exp(log_softmax(_comparable(values), dim)).astype(values.dtype)


@_with_out
def log_softmax(input: ms.Tensor, dim: int, dtype: Any = None) -> ms.Tensor:
    values = _cast(input, dtype)
    if not values.size:
        return clone(values)
    gaps = _comparable(values) - _shifted(values, dim)
    return _cast(gaps - mint.log(torch_sum(mint.exp(gaps), dim, True)), values.dtype)


def _running(input: ms.Tensor, dim: int, combine: Callable[..., Any]) -> ms.Tensor:
    """A running total in a logarithmic number of steps."""
    lines, reach = _moved(atleast_1d(clone(input)), dim, 0), 1
    while reach < lines.shape[0]:
        lines = cat([lines[:reach], combine(lines[:-reach], lines[reach:])])
        reach *= 2
    return _moved(lines, 0, dim).reshape(input.shape)


@_with_out
def cumsum(input: ms.Tensor, dim: int, *, dtype: Any = None) -> ms.Tensor:
    values = _summed(input, dtype)
    if values.size <= 1:
        return clone(values)
    return _cast(ops.cumsum(_comparable(values), int(dim)), values.dtype)


@_with_out
def cumprod(input: ms.Tensor, dim: int, *, dtype: Any = None) -> ms.Tensor:
    """`mint.cumprod` has a NaN gradient at a zero."""
    return _running(_summed(input, dtype), dim, mint.mul)


@_with_out
def logcumsumexp(input: ms.Tensor, dim: int) -> ms.Tensor:
    return _running(input, dim, _log_of_sum)


def _running_extreme(input: ms.Tensor, dim: int, better: Callable[..., Any]) -> Any:
    is_record = (input == _running(input.data, dim, better)) | (input != input)
    places = cumsum(full_like(input, 1, dtype=ms.int64), dim) - 1
    indices = _running(places * is_record, dim, maximum)
    return _Found(gather(input, dim, indices), indices)


@_with_out
def cummax(input: ms.Tensor, dim: int) -> Any:
    return _running_extreme(input, dim, maximum)


@_with_out
def cummin(input: ms.Tensor, dim: int) -> Any:
    return _running_extreme(input, dim, minimum)
