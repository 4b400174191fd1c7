"""Counts of values, with torch's bins and dtypes."""

import math
from typing import Any, NamedTuple

import paddle

from .operands import _converted, _deliver
from .reductions import _comparable
from .sorting import searchsorted


def bincount(input: paddle.Tensor, weights: Any = None, minlength: Any = 0) -> paddle.Tensor:
    """Take the small integers, for which Paddle has no kernel."""
    return paddle.bincount(_comparable(input), weights, int(minlength))


def _tally(bins: paddle.Tensor, is_inside: paddle.Tensor, weights: Any, size: int) -> paddle.Tensor:
    """Add up the weights in each of `size` bins. What lies outside goes to a spare one."""
    if not bins.size:
        return paddle.zeros([size], weights.dtype)
    totals = paddle.bincount(bins.masked_fill(~is_inside, size), weights, size + 1)
    return totals[:size].astype(weights.dtype)


def histc(
    input: paddle.Tensor, bins: int = 100, min: Any = 0, max: Any = 0, *, out: Any = None
) -> paddle.Tensor:
    """Count in the input's dtype, and take the data's own range whenever the bounds are equal."""
    x, count, low, high = input.detach().reshape([input.size]), int(bins), float(min), float(max)
    if low == high and x.size:
        low, high = x.min().item(), x.max().item()
    if low == high:
        low, high = low - 1, high + 1
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"cannot divide the range from {low} to {high} into bins")
    start, end = _converted(low, x.dtype), _converted(high, x.dtype)
    places = ((x - start) * count / (end - start)).astype("int64").clip(max=count - 1)
    return _deliver(_tally(places, (x >= start) & (x <= end), paddle.ones_like(x), count), out)


def _bin_edges(x: paddle.Tensor, bins: Any, bounds: Any) -> paddle.Tensor:
    """Give the edges of `bins`, which may be a count of equal bins."""
    if isinstance(bins, paddle.Tensor) and bins.ndim:
        return bins.detach().clone()
    low, high = bounds or ((x.min().item(), x.max().item()) if x.size else (0, 1))
    margin = 0.5 * (low == high)
    start, end = _converted(low - margin, x.dtype), _converted(high + margin, x.dtype)
    count = int(bins)
    step, ranks = (end - start) / _converted(count, x.dtype), paddle.arange(count + 1.0)
    # As in torch, each half is measured from its own end, and each edge is rounded once.
    start, end, step, ranks = (each.astype("float64") for each in (start, end, step, ranks))
    is_early = ranks < (count + 1) // 2
    return paddle.where(is_early, start + step * ranks, end - step * (count - ranks)).astype(
        x.dtype
    )


class _Histogram(NamedTuple):
    """What histogram and histogramdd return in torch."""

    hist: paddle.Tensor
    bin_edges: Any


def histogramdd(
    input: paddle.Tensor, bins: Any, range: Any = None, weight: Any = None, density: bool = False
) -> _Histogram:
    """Take torch's arguments in torch's order, and return its named pair."""
    columns = input.detach().flatten(0, -2).unbind(1)
    bins = bins if isinstance(bins, list | tuple) else [bins] * len(columns)
    places = paddle.zeros(columns[0].shape, "int64")
    is_inside, volumes, edges = places == 0, paddle.ones([], input.dtype), []
    for i, (x, own_bins) in enumerate(zip(columns, bins, strict=True)):
        own = _bin_edges(x, own_bins, range and range[2 * i : 2 * i + 2])
        # The last bin includes its right edge.
        place = (searchsorted(own, x, right=True) - 1).clip(max=own.size - 2)
        places = places * (own.size - 1) + place
        is_inside = is_inside & (x >= own[0]) & (x <= own[-1])
        volumes = volumes.unsqueeze(-1) * own.diff()
        edges.append(own)
    weights = paddle.ones_like(columns[0]) if weight is None else weight.detach().flatten()
    counts = _tally(places, is_inside, weights, volumes.size).reshape(volumes.shape)
    return _Histogram(counts / counts.sum() / volumes if density else counts, tuple(edges))


def histogram(
    input: paddle.Tensor,
    bins: Any = 100,
    *,
    range: Any = None,
    weight: Any = None,
    density: bool = False,
    out: Any = None,
) -> _Histogram:
    """Take edges for `bins`, and return the edges too, which Paddle leaves out."""
    counts, (edges,) = histogramdd(input.reshape([input.size, 1]), [bins], range, weight, density)
    return _Histogram(*map(_deliver, (counts, edges), out or (None, None)))
