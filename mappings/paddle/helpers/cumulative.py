"""Running totals, and differences and integrals of sampled values."""

from typing import Any

import paddle

from .operands import _common_dtype, _converted, _deliver, _promoted
from .reductions import _reduced_axes, _summable
from .sorting import _Picked, _picked


def cumsum(input: paddle.Tensor, dim: int, *, dtype: Any = None, out: Any = None) -> paddle.Tensor:
    """Count a bool mask, which Paddle rejects."""
    return _deliver(_summable(input, dtype).cumsum(dim), out)


def cumprod(input: paddle.Tensor, dim: int, *, dtype: Any = None, out: Any = None) -> paddle.Tensor:
    """Widen bool and integers to int64, which Paddle does not."""
    return _deliver(_summable(input, dtype).cumprod(dim), out)


def cummax(input: paddle.Tensor, dim: int, *, out: Any = None) -> _Picked:
    """Return torch's named pair."""
    return _picked(input, dim, True, out, lambda x, axis: x.cummax(axis)[1])


def cummin(input: paddle.Tensor, dim: int, *, out: Any = None) -> _Picked:
    """Return torch's named pair."""
    return _picked(input, dim, True, out, lambda x, axis: x.cummin(axis)[1])


def logcumsumexp(input: paddle.Tensor, dim: int, *, out: Any = None) -> paddle.Tensor:
    """Take torch's keywords."""
    return _deliver(paddle.logcumsumexp(input, dim), out)


def diff(
    input: paddle.Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Any = None,
    append: Any = None,
    *,
    out: Any = None,
) -> paddle.Tensor:
    """Take an `n` of 0, and ends of another dtype."""
    parts = [part for part in (prepend, input, append) if part is not None] if n else [input]
    dtype = _common_dtype([part.dtype for part in parts])
    x = paddle.concat([_converted(part, dtype) for part in parts], dim)
    rounds = min(int(n), x.shape[dim])
    return _deliver(paddle.diff(x, rounds, dim) if rounds else x, out)


def _derivative(y: paddle.Tensor, spacing: Any, edge_order: int) -> paddle.Tensor:
    """Differentiate along the last axis: the slope of the parabola through three neighbours."""
    if isinstance(spacing, paddle.Tensor) and spacing.ndim:
        y, points = _promoted(y, spacing)
        steps = points.diff()
    else:
        steps = _converted(spacing, y.dtype).expand([y.shape[-1] - 1])
    slopes = y.diff() / steps
    if y.shape[-1] == 2 and edge_order == 1:
        return paddle.concat([slopes, slopes], -1)
    bends = slopes.diff() / (steps[:-1] + steps[1:])
    first, last = slopes[..., :1], slopes[..., -1:]
    if edge_order == 2:
        first, last = first - bends[..., :1] * steps[0], last + bends[..., -1:] * steps[-1]
    return paddle.concat([first, slopes[..., :-1] + bends * steps[:-1], last], -1)


def gradient(
    input: paddle.Tensor, *, spacing: Any = None, dim: Any = None, edge_order: int = 1
) -> tuple[paddle.Tensor, ...]:
    """Paddle has no finite differences of sampled values."""
    (y,) = _promoted(input, floating=True)
    axes = _reduced_axes(y, dim)
    if not isinstance(spacing, list | tuple):
        spacing = [1 if spacing is None else spacing] * len(axes)
    return tuple(
        _derivative(y.moveaxis(axis, -1), step, edge_order).moveaxis(-1, axis)
        for axis, step in zip(axes, spacing, strict=True)
    )


def _trapezoids(y: paddle.Tensor, x: Any, dx: float, dim: int) -> paddle.Tensor:
    """Give the area of each trapezoid, with the axis of integration last."""
    heights, widths = _promoted(y, dx if x is None else x, floating=True)
    axis = range(-y.ndim, 0)[dim]
    if x is not None:
        if x.ndim > 1:
            widths = widths.reshape([1] * (y.ndim - x.ndim) + list(x.shape)).moveaxis(axis, -1)
        widths = widths[..., 1:] - widths[..., :-1]
    heights = heights.moveaxis(axis, -1)
    return (heights[..., :-1] + heights[..., 1:]) * widths / 2


def trapezoid(y: paddle.Tensor, x: Any = None, *, dx: float = 1, dim: int = -1) -> paddle.Tensor:
    """Take integers, and points that broadcast against the values."""
    return _trapezoids(y, x, dx, dim).sum(-1)


def cumulative_trapezoid(
    y: paddle.Tensor, x: Any = None, *, dx: float = 1, dim: int = -1
) -> paddle.Tensor:
    """Take integers, and points that broadcast against the values."""
    return _trapezoids(y, x, dx, dim).cumsum(-1).moveaxis(-1, range(-y.ndim, 0)[dim])
