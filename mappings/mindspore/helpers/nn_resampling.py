"""Resizing and rearranging, with torch's choice of cells and weights."""

import array
import functools
import math
from collections.abc import Iterable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .dispatch import clone
from .nn_common import _axis_sizes, _constant
from .nn_pooling import _adaptive_windows, _averaged
from .nn_windows import _blend


def _as_float32(value: float) -> float:
    """Round as torch does where it picks a cell."""
    return array.array("f", [value])[0]


def _cubic_weight(distance: float, a: float) -> float:
    """Keys's kernel."""
    x = abs(distance)
    if x <= 1:
        return ((a + 2) * x - (a + 3)) * x * x + 1
    return a * (((x - 5) * x + 8) * x - 4) if x < 2 else 0.0


def _smooth_taps(index: int, size: int, ratio: float, is_cubic: bool) -> list[tuple[int, float]]:
    """The cells and weights of one output, with a kernel widened against aliasing."""
    stretch = max(ratio, 1)
    centre, reach = ratio * (index + 0.5), stretch * (2 if is_cubic else 1)
    cells = range(max(int(centre - reach + 0.5), 0), min(int(centre + reach + 0.5), size))
    offsets = [(cell + 0.5 - centre) / stretch for cell in cells]
    weights = [_cubic_weight(x, -0.5) if is_cubic else max(1 - abs(x), 0) for x in offsets]
    total = sum(weights) or 1
    return [(cell, weight / total) for cell, weight in zip(cells, weights, strict=True)]


@functools.lru_cache(maxsize=64)
def _resize_taps(
    size: int, count: int, ratio: float, mode: str, corners: bool, smooth: bool
) -> Any:
    """The cells and weights of each output along one axis."""
    if corners:
        ratio = (size - 1) / (count - 1) if count > 1 else 0
    if smooth:
        return [_smooth_taps(index, size, ratio, mode == "bicubic") for index in range(count)]
    taps = []
    for index in range(count):
        place = ratio * index if corners else ratio * (index + 0.5) - 0.5
        if mode == "bicubic":
            cells = range(math.floor(place) - 1, math.floor(place) + 3)
            pairs = [(cell, _cubic_weight(place - cell, -0.75)) for cell in cells]
        else:
            cell, share = divmod(index if count == size else max(place, 0), 1)
            pairs = [(int(cell), 1 - share), (int(cell) + 1, share)]
        taps.append([(min(max(cell, 0), size - 1), weight) for cell, weight in pairs])
    return taps


def _nearest_cells(size: int, count: int, ratio: float, is_exact: bool) -> ms.Tensor:
    """The cell that each output copies along one axis."""
    step = _as_float32(ratio)
    cells = (int(_as_float32((index + 0.5 * is_exact) * step)) for index in range(count))
    return ms.Tensor([min(cell, size - 1) for cell in cells])


def interpolate(
    input: ms.Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> ms.Tensor:
    """Resize the axes after the channels, one at a time."""
    sizes = input.shape[2:]
    ranks = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}
    ranks |= dict.fromkeys(("nearest", "nearest-exact", "area"), len(sizes))
    if not sizes or ranks.get(mode) != len(sizes):
        raise NotImplementedError(f"mode {mode!r} cannot resize an input of shape {input.shape}")
    if (size is None) == (scale_factor is None):
        raise ValueError("give either size or scale_factor")
    if size is None:
        is_list = isinstance(scale_factor, Iterable) and getattr(scale_factor, "ndim", True)
        scales = [float(s) for s in (scale_factor if is_list else [scale_factor] * len(sizes))]
        size = [n * scale for n, scale in zip(sizes, scales, strict=True)]
    counts = _axis_sizes(size, len(sizes))
    if mode == "area":
        return _averaged(input, _adaptive_windows(input, len(sizes), counts))
    if scale_factor is None or recompute_scale_factor:
        scales = [count / n for n, count in zip(sizes, counts, strict=True)]
    is_rounded = not input.is_floating_point() and "nearest" not in mode
    result = input.astype(ms.float32) if is_rounded else input
    for axis, (n, count, scale) in enumerate(zip(sizes, counts, scales, strict=True), 2):
        if mode == "nearest" and len(counts) == 2 and sum(counts) <= 128 and count in (n, 2 * n):
            scale = count / n  # torch's kernel for small images takes this short cut
        if "nearest" in mode:
            result = ops.gather(
                result, _nearest_cells(n, count, 1 / scale, mode != "nearest"), axis
            )
        else:
            taps = _resize_taps(n, count, 1 / scale, mode, bool(align_corners), bool(antialias))
            result = _blend(result, axis, taps)
    return (
        mint.clamp(mint.floor(result + 0.5), 0, 255).astype(input.dtype) if is_rounded else result
    )


def upsample_nearest(input: ms.Tensor, size: Any = None, scale_factor: Any = None) -> ms.Tensor:
    """An obsolete form of `interpolate`."""
    return interpolate(input, size, scale_factor)


def upsample_bilinear(input: ms.Tensor, size: Any = None, scale_factor: Any = None) -> ms.Tensor:
    """An obsolete form of `interpolate`, which aligns the corners."""
    return interpolate(input, size, scale_factor, "bilinear", True)


def affine_grid(theta: ms.Tensor, size: Any, align_corners: bool | None = None) -> ms.Tensor:
    """Map the centres of an output's cells through affine matrices."""
    batch, _, *sizes = map(int, size)
    columns = [_constant(sizes, 1, theta.dtype)]
    for axis, n in enumerate(sizes):
        places = [(2 * i + 1 - n) / max(n - bool(align_corners), 1) for i in range(n)]
        line = ms.Tensor(places, theta.dtype).reshape(n, *[1] * (len(sizes) - 1 - axis))
        columns.insert(0, line * columns[-1])
    points = ops.stack(columns, -1).reshape(1, -1, len(columns))
    return (points @ theta.swapaxes(1, 2)).reshape(batch, *sizes, len(sizes))


def pixel_shuffle(input: ms.Tensor, upscale_factor: int) -> ms.Tensor:
    """Spread groups of channels over squares of cells."""
    (*batch, channels, height, width), n = input.shape, int(upscale_factor)
    parts = input.reshape(math.prod(batch) * channels // n**2, n, n, height, width)
    return clone(
        parts.permute(0, 3, 1, 4, 2).reshape(*batch, channels // n**2, height * n, width * n)
    )


def pixel_unshuffle(input: ms.Tensor, downscale_factor: int) -> ms.Tensor:
    """Gather squares of cells into channels."""
    (*batch, channels, height, width), n = input.shape, int(downscale_factor)
    parts = input.reshape(math.prod(batch) * channels, height // n, n, width // n, n)
    return clone(
        parts.permute(0, 2, 4, 1, 3).reshape(*batch, channels * n * n, height // n, width // n)
    )


def channel_shuffle(input: ms.Tensor, groups: int) -> ms.Tensor:
    """Interleave the groups of channels."""
    order = ops.arange(input.shape[1]).reshape(int(groups), -1).T.reshape(-1)
    return ops.gather(input, order, 1)
