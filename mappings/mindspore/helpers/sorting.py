"""Sorting, ranks and searching."""

import functools
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .arithmetic import lerp
from .creation import _steps, tensor, zeros, zeros_like
from .dispatch import _with_out, clone
from .indexing import gather, index_select, masked_select, nonzero, put, take, where
from .operands import _axis, _cast, _moved, _promoted
from .reductions import _comparable, _Found, _over, _picked, amax, amin, argmax, cumsum, torch_any
from .shapes import atleast_1d, cat, flatten, narrow, stack


@_with_out
def argsort(input: Any, dim: int = -1, descending: bool = False, *, stable: Any = None) -> Any:
    """Always stable. MindSpore's order is broken by a NaN, which torch counts as the largest."""
    if input.size <= 1:
        return zeros_like(input, dtype=ms.int64)
    keys, axis = _comparable(input.data), _axis(dim, input.ndim)
    is_nan = keys != keys
    if not is_nan.any():
        return ops.sort(keys, axis, bool(descending))[1].long()
    order = argsort(where(is_nan, 0, keys), axis, descending)
    return gather(order, axis, argsort(gather(is_nan, axis, order), axis, descending))


@_with_out
def sort(input: Any, dim: int = -1, descending: bool = False, *, stable: Any = None) -> Any:
    indices = argsort(input, dim, descending)
    return _Found(gather(input, dim, indices), indices)


@_with_out
def topk(input: Any, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Any:
    indices = argsort(input, dim, largest)
    indices = narrow(indices, dim, 0, k) if input.ndim else indices
    return _Found(gather(input, dim, indices), indices)


@_with_out
def kthvalue(input: ms.Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Any:
    return _over(input, dim, keepdim, lambda rows: _picked(rows, argsort(rows)[:, k - 1]))


def _middle(input: ms.Tensor, dim: Any, keepdim: bool, skips_nan: bool) -> Any:
    def middle(rows: ms.Tensor) -> Any:
        numbers, size = (rows == rows).sum(1), rows.shape[1]
        ranks = (numbers - 1).clamp(min=0) // 2
        ranks = ranks if skips_nan else where(numbers < size, numbers, ranks)
        return _picked(rows, gather(argsort(rows), 1, ranks.unsqueeze(1)))

    if dim is not None:
        return _over(input, dim, keepdim, middle)
    value = _over(input.data, None, False, middle).values
    if not input.is_floating_point() or value != value:
        return _over(input, None, False, middle).values
    ties = input.data == value  # they share the gradient
    return value + where(ties, input - input.data, 0).sum() / ties.sum()


@_with_out
def median(input: ms.Tensor, dim: Any = None, keepdim: bool = False) -> Any:
    return _middle(input, dim, keepdim, False)


@_with_out
def nanmedian(input: ms.Tensor, dim: Any = None, keepdim: bool = False) -> Any:
    return _middle(input, dim, keepdim, True)


@_with_out
def mode(input: ms.Tensor, dim: int = -1, keepdim: bool = False) -> Any:
    def commonest(rows: ms.Tensor) -> Any:
        values, order = sort(rows.data)
        ends = searchsorted(values, values, right=True)
        best = argmax(ends - searchsorted(values, values), 1, True)
        return _picked(rows, gather(order, 1, gather(ends, 1, best) - 1))

    return _over(input, dim, keepdim, commonest)


def _quantiles(input: Any, q: Any, dim: Any, keepdim: bool, how: str, skips_nan: bool) -> Any:
    def at(share: ms.Tensor, rows: ms.Tensor) -> ms.Tensor:
        values, last = sort(rows).values, rows.shape[1] - 1
        highest = (rows == rows).sum(1, True) - 1
        rank = share * highest.clamp(min=0)
        rank = rank if skips_nan else where(highest < last, last, rank)
        lower, higher = (gather(values, 1, r.data.long()) for r in (rank.floor(), rank.ceil()))
        if how in ("linear", "midpoint"):
            return lerp(lower, higher, rank - rank.data.floor() if how == "linear" else 0.5)
        nearest = gather(values, 1, mint.round(rank.data).long())
        return {"lower": lower, "higher": higher, "nearest": nearest}[how]

    shares = _cast(q, input.dtype)
    found = [_over(input, dim, keepdim, functools.partial(at, share)) for share in flatten(shares)]
    return stack(found) if shares.ndim else found[0]


@_with_out
def quantile(
    input: Any, q: Any, dim: Any = None, keepdim: bool = False, *, interpolation: str = "linear"
) -> ms.Tensor:
    return _quantiles(input, q, dim, keepdim, interpolation, False)


@_with_out
def nanquantile(
    input: ms.Tensor, q: Any, dim: Any = None, keepdim: bool = False, **how: str
) -> Any:
    return _quantiles(input, q, dim, keepdim, how.get("interpolation", "linear"), True)


@_with_out
def searchsorted(
    sorted_sequence: ms.Tensor,
    input: Any,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Any = None,
) -> ms.Tensor:
    edges = sorted_sequence if sorter is None else gather(sorted_sequence, -1, sorter)
    edges, values = (_comparable(each.data) for each in _promoted(edges, input))
    if not edges.size or not values.size:
        return zeros_like(values, dtype=ms.int32 if out_int32 else ms.int64)
    is_right = right or side == "right"
    found = mint.searchsorted(edges, atleast_1d(values), right=is_right)
    return _cast(found.reshape(values.shape), ms.int32 if out_int32 else None)


@_with_out
def bucketize(input: Any, boundaries: ms.Tensor, **options: bool) -> ms.Tensor:
    return searchsorted(boundaries, input, **options)


def _distinct(input: Any, dim: Any, sorts: bool, with_inverse: bool, with_counts: bool) -> Any:
    source, axis = (flatten(input), 0) if dim is None else (atleast_1d(input), dim)
    order = inverse = counts = _steps(source.shape[axis])
    values = clone(source)
    if source.size:
        rows = _moved(source.data, axis, 0).reshape(order.size, -1)
        for column in reversed(range(rows.shape[1] * sorts)):
            order = take(order, argsort(take(rows[:, column], order)))
        rows = index_select(rows, 0, order)
        is_new = cat([tensor([True]), torch_any(rows[1:] != rows[:-1], 1)])
        starts = flatten(nonzero(is_new))
        values = index_select(source, axis, take(order, starts))
        inverse = put(order, order, cumsum(is_new, 0) - 1)
        counts = cat([starts[1:], tensor([order.size])]) - starts
    inverse = inverse.reshape(input.shape) if dim is None else inverse
    extras = [inverse] * with_inverse + [counts] * with_counts
    return (values, *extras) if extras else values


def unique(
    input: ms.Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    return _distinct(input, dim, True, return_inverse, return_counts)


def unique_consecutive(
    input: ms.Tensor, return_inverse: bool = False, return_counts: bool = False, dim: Any = None
) -> Any:
    return _distinct(input, dim, False, return_inverse, return_counts)


def unique_runs(input: ms.Tensor, *flags: Any, **named: Any) -> Any:
    """`torch.unique_consecutive`. It picks its results by the wrong positions of its flags."""
    names = ("return_inverse", "return_counts", "dim")
    given = dict(zip(names, flags, strict=False)) | named
    chosen = dict(zip(("return_counts", "return_inverse"), flags, strict=False)) | named
    values, *extras = unique_consecutive(input, True, True, given.get("dim"))
    pairs = [(name, extra) for name, extra in zip(names, extras, strict=False) if chosen.get(name)]
    is_filled = given.get("dim") is not None
    extras = [
        extra if is_filled or given.get(name) else flatten(extra)[:0] for name, extra in pairs
    ]
    return (values, *extras) if extras else values


@_with_out
def bincount(input: ms.Tensor, weights: Any = None, minlength: int = 0) -> ms.Tensor:
    if input.size and amin(input) < 0:
        raise RuntimeError("bincount takes no negative numbers")
    size = max(minlength, int(amax(input)) + 1 if input.size else 0)
    if weights is None:
        return put(zeros(size, dtype=ms.int64), input.long(), 1, True)
    dtype = ms.float32 if weights.dtype == ms.float32 else ms.float64
    return put(zeros(size, dtype=dtype), input.long(), weights, True)


@_with_out
def histc(input: ms.Tensor, bins: int = 100, min: Any = 0, max: Any = 0) -> ms.Tensor:
    values = flatten(input.data)
    low, high = (
        (amin(values).item(), amax(values).item()) if min == max and input.size else (min, max)
    )
    low, high = (low - 1, high + 1) if low == high else (low, high)
    low, high = _cast(low, input.dtype), _cast(high, input.dtype)
    inside = masked_select(values, (values >= low) & (values <= high))
    places = ((inside - low) * bins / (high - low)).long().clamp(max=bins - 1)
    return put(zeros(bins, dtype=input.dtype), places, 1, True)
