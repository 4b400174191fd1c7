"""Sorting, order statistics, searching and distinct values."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import paddle

from .operands import _converted, _deliver, _dtype_kind, _exactly, _promoted
from .reductions import _comparable


class _Picked(NamedTuple):
    """What torch returns for values that were picked along an axis."""

    values: paddle.Tensor
    indices: paddle.Tensor


def _picked(
    input: paddle.Tensor, dim: int, keepdim: bool, out: Any, choose: Callable[..., paddle.Tensor]
) -> _Picked:
    """Pick the items whose indices `choose(x, axis)` gives, with the indices out of the graph."""
    x = _comparable(input if input.ndim else input.reshape([1]))
    axis = range(x.ndim)[dim]
    indices = choose(x.detach(), axis)
    if indices.size:
        values = x.take_along_axis(indices, axis, broadcast=False)
    else:
        values = x.flatten()[:0].reshape(indices.shape)
    pair = [_converted(values, input.dtype), indices]
    pair = pair if keepdim and input.ndim else [part.squeeze(axis) for part in pair]
    return _Picked(*map(_deliver, pair, out or (None, None)))


def sort(
    input: paddle.Tensor,
    dim: int = -1,
    descending: bool = False,
    *,
    stable: bool | None = False,
    out: Any = None,
) -> _Picked:
    """Take any dtype, and keep the indices out of the graph, where Paddle leaves them in it."""
    values, indices = paddle.compat.sort(_comparable(input), dim, descending, bool(stable))
    pair = _converted(values, input.dtype), indices.detach()
    return _Picked(*map(_deliver, pair, out or (None, None)))


def argsort(input: paddle.Tensor, *args: Any, out: Any = None, **kwargs: Any) -> paddle.Tensor:
    """Take any dtype, and keep the indices out of the graph, where Paddle leaves them in it."""
    return _deliver(sort(input.detach(), *args, **kwargs).indices, out)


def msort(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take bool, for which Paddle has no kernel."""
    return _deliver(sort(input, 0).values, out)


def topk(
    input: paddle.Tensor,
    k: Any,
    dim: int = -1,
    largest: bool = True,
    sorted: bool = True,
    *,
    out: Any = None,
) -> _Picked:
    """Take a `k` of 0, and keep the indices out of the graph, where they can crash Paddle."""

    def choose(x: paddle.Tensor, axis: int) -> paddle.Tensor:
        if k and x.size:
            return paddle.topk(x, k, axis, largest, sorted).indices
        return paddle.zeros([*x.shape[:axis], int(k), *x.shape[axis + 1 :]], "int64")

    return _picked(input, dim, True, out, choose)


def kthvalue(
    input: paddle.Tensor, k: Any, dim: int = -1, keepdim: bool = False, *, out: Any = None
) -> _Picked:
    """Return torch's named pair."""
    return _picked(input, dim, keepdim, out, lambda x, axis: x.kthvalue(int(k), axis, True)[1])


def mode(input: paddle.Tensor, dim: int = -1, keepdim: bool = False, *, out: Any = None) -> _Picked:
    """Return torch's named pair."""
    return _picked(input, dim, keepdim, out, lambda x, axis: x.mode(axis, True)[1])


def _median(input: paddle.Tensor, dim: Any, keepdim: bool, out: Any, skips_nan: bool) -> Any:
    """Take the lower middle item of a stable sort, in which NaN comes last."""
    if dim is None:
        whole = paddle.compat.nanmedian if skips_nan else paddle.compat.median
        return _deliver(_converted(whole(_comparable(input)), input.dtype), out)

    def choose(x: paddle.Tensor, axis: int) -> paddle.Tensor:
        present = (x == x).sum(axis, keepdim=True)
        rank = (present - 1).clip(0) // 2
        rank = rank if skips_nan else paddle.where(present < x.shape[axis], present, rank)
        return x.argsort(axis, stable=True).take_along_axis(rank, axis) if x.size else rank

    return _picked(input, dim, keepdim, out, choose)


def median(
    input: paddle.Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None
) -> Any:
    """Pick the item that torch picks among equal ones."""
    return _median(input, dim, keepdim, out, False)


def nanmedian(
    input: paddle.Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None
) -> Any:
    """Pick the item that torch picks among equal ones."""
    return _median(input, dim, keepdim, out, True)


def searchsorted(
    sorted_sequence: paddle.Tensor,
    input: Any,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Take numbers and small integers, and put -inf first, where Paddle puts it last."""
    edges, x = (_comparable(each.detach()) for each in _promoted(sorted_sequence, input))
    if not x.size or not edges.size:
        return _deliver(paddle.zeros(x.shape, "int32" if out_int32 else "int64"), out)
    if _dtype_kind(x.dtype) > 1:
        lowest = paddle.finfo(x.dtype).min
        edges, x = (each.masked_fill(each == -math.inf, lowest) for each in (edges, x))
    return _deliver(paddle.searchsorted(edges, x, out_int32, right, side=side, sorter=sorter), out)


def bucketize(input: Any, boundaries: paddle.Tensor, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and small integers, and put -inf first, where Paddle puts it last."""
    return searchsorted(boundaries, input, **kwargs)


def isin(
    elements: Any = None,
    test_elements: Any = None,
    *,
    assume_unique: bool = False,
    invert: bool = False,
    out: Any = None,
    element: Any = None,
    test_element: Any = None,
) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    operands = [x for x in (elements, element, test_elements, test_element) if x is not None]
    x, known = (_comparable(each.detach()) for each in _promoted(*operands))
    if x.size and known.size:
        known = paddle.sort(known.reshape([-1]))
        places = searchsorted(known, x.reshape([-1])).clip(max=known.size - 1)
        found = _exactly(known.gather(places).reshape(x.shape), x)
    else:
        found = paddle.zeros(x.shape, "bool")
    return _deliver(~found if invert else found, out)


def _distinct(find: Callable[..., Any], input: paddle.Tensor, dim: Any) -> list[paddle.Tensor]:
    """Give the values, inverse and counts of one of Paddle's two searches, in torch's shapes."""
    x = _comparable(input.detach())
    # Given another axis, Paddle compares the slices in another order.
    x, axis = (x.reshape([x.size]), None) if dim is None else (x.moveaxis(dim, 0), 0)
    if x.size:
        values, inverse, counts = find(x, return_inverse=True, return_counts=True, axis=axis)
    else:
        values, inverse, counts = x, paddle.zeros([0], "int64"), paddle.zeros([0], "int64")
    values = _converted(values, input.dtype)
    if dim is None:
        return [values, inverse.reshape(input.shape), counts]
    return [values.moveaxis(0, dim), inverse, counts]


def unique(
    input: paddle.Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """Shape the inverse like the input, and take a negative `dim`, which crashes Paddle."""
    values, inverse, counts = _distinct(paddle.unique, input, dim)
    extras = [inverse] * return_inverse + [counts] * return_counts
    return (values, *extras) if extras else values


def unique_consecutive(input: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Shape the inverse like the input, and read positional flags as torch's function does."""
    flags = ["return_inverse", "return_counts"]
    given = dict(zip([*flags, "dim"], args, strict=False)) | kwargs
    # torch computes what the flags ask for, and returns what they ask for in the reverse order.
    returned = dict(zip(flags[::-1], args, strict=False)) | kwargs
    dim = given.get("dim")
    values, *parts = _distinct(paddle.unique_consecutive, input, dim)
    has_both = dim is not None and (dim, input.ndim) != (0, 1)
    extras = [
        part if has_both or given.get(flag) else paddle.zeros([0], "int64")
        for flag, part in zip(flags, parts, strict=True)
        if returned.get(flag)
    ]
    return (values, *extras) if extras else values
