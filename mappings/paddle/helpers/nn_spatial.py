"""Resizing, and sampling on a grid."""

import itertools
import math
from typing import Any

import paddle

from .nn_adaptive_pooling import _adaptive_avg_pool
from .nn_common import _all_tracked, _per_axis


def _cubic_weights(gap: paddle.Tensor, a: float) -> paddle.Tensor:
    """Weigh cells at these distances by Keys' cubic convolution kernel."""
    near, far = ((a + 2) * gap - (a + 3)) * gap**2 + 1, a * (gap - 1) * (gap - 2) ** 2
    return paddle.where(gap < 1, near, far).masked_fill(gap >= 2, 0)


def _resample(
    input: paddle.Tensor, size: int, ratio: float, mode: str, corners: bool, antialias: bool
) -> paddle.Tensor:
    """Resize the last axis, taking `ratio` cells of the input for each of the output."""
    length = input.shape[-1]
    if mode.startswith("nearest"):
        # Rounding decides between two equally near cells, so this follows torch's precision.
        precision = "float64" if input.dtype == paddle.float64 and input.ndim != 4 else "float32"
        places = (paddle.arange(size, dtype=precision) + 0.5 * (mode != "nearest")) * ratio
        return input.index_select(places.astype("float32").astype("int64").clip(max=length - 1), -1)
    cells = paddle.arange(length) if antialias else paddle.arange(-2, length + 2)
    half = 0.0 if corners and not antialias else 0.5
    centres = (paddle.arange(size, dtype="float64") + half) * ratio - half
    gap = (cells.astype("float64")[:, None] - centres).abs() / (max(ratio, 1) if antialias else 1)
    if mode == "bicubic":
        weights = _cubic_weights(gap, -0.5 if antialias else -0.75)
    else:
        weights = (1 - gap).clip(min=0)
    weights = (weights / weights.sum(0)).astype(input.dtype)
    return input.index_select(cells.clip(0, length - 1), -1) @ weights


def interpolate(
    input: paddle.Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> paddle.Tensor:
    """Resize as torch does also for one axis, a fractional scale or an output of one cell."""
    if (size is None) == (scale_factor is None):
        raise ValueError("exactly one of size and scale_factor must be given")
    if input.dtype == paddle.uint8:  # Paddle truncates bytes, where torch rounds
        settings = size, scale_factor, mode, align_corners, recompute_scale_factor, antialias
        output = interpolate(input.astype("float32"), *settings)
        return (output + 0.5).clip(0, 255).astype("uint8")
    lengths, corners = list(input.shape[2:]), bool(align_corners)
    if size is None:
        several = isinstance(scale_factor, list | tuple)
        scales = scale_factor if several else [scale_factor] * len(lengths)
        extents = [length * float(scale) for length, scale in zip(lengths, scales, strict=True)]
    else:
        extents = list(_per_axis(size, len(lengths)))
    sizes = [math.floor(extent) for extent in extents]
    if mode == "area":
        return _adaptive_avg_pool(len(sizes), input, sizes)
    whole = corners or recompute_scale_factor or sizes == extents
    is_precise = input.dtype == paddle.float64  # Paddle places and weighs cells in float32
    if whole and min(sizes) > 1 and len(sizes) > 1 and mode != "nearest-exact" and not is_precise:
        options = {"mode": mode, "align_corners": corners, "antialias": bool(antialias)}
        return paddle.nn.functional.interpolate(input, sizes, **options)
    for length, count, extent in zip(lengths, sizes, sizes if whole else extents, strict=True):
        if count == length and (antialias or mode.endswith("linear")):
            extent = count  # torch's shortcuts for such sizes ignore the scale
        elif mode == "nearest" and len(sizes) == 2 and count in (length, 2 * length):
            extent = count
        ratio = (length - 1) / (count - 1 or math.inf) if corners else length / extent
        input = _resample(input.moveaxis(2, -1), count, ratio, mode, corners, antialias)
    return input


class Upsample(paddle.nn.Upsample):
    """Takes torch's arguments, and resizes as torch does."""

    def __init__(
        self,
        size: Any = None,
        scale_factor: Any = None,
        mode: str = "nearest",
        align_corners: bool | None = None,
        recompute_scale_factor: bool | None = None,
    ) -> None:
        if isinstance(scale_factor, tuple):
            scale_factor = tuple(map(float, scale_factor))
        elif scale_factor is not None:
            scale_factor = float(scale_factor)
        super().__init__(size, scale_factor, mode, align_corners)
        self.recompute_scale_factor = recompute_scale_factor

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.mode, self.align_corners, self.recompute_scale_factor
        return interpolate(input, self.size, self.scale_factor, *options)


class UpsamplingNearest2d(Upsample, paddle.nn.UpsamplingNearest2D):
    """Resizes as torch does, and is an Upsample as torch's is."""

    def __init__(self, size: Any = None, scale_factor: Any = None) -> None:
        super().__init__(size, scale_factor, "nearest")


class UpsamplingBilinear2d(Upsample, paddle.nn.UpsamplingBilinear2D):
    """Resizes as torch does, and is an Upsample as torch's is."""

    def __init__(self, size: Any = None, scale_factor: Any = None) -> None:
        super().__init__(size, scale_factor, "bilinear", True)


def upsample_bilinear(
    input: paddle.Tensor, size: Any = None, scale_factor: Any = None
) -> paddle.Tensor:
    """Resize with the corners aligned, under torch's old name."""
    return interpolate(input, size, scale_factor, "bilinear", True)


def affine_grid(
    theta: paddle.Tensor, size: Any, align_corners: bool | None = None
) -> paddle.Tensor:
    """Leave the corners unaligned by default, and centre an axis of one cell, as torch does."""
    lengths = _per_axis(size, 1)[2:]
    axes = [
        paddle.arange(1 - length, length, 2, theta.dtype)
        / (max(length - 1, 1) if align_corners else length)
        for length in lengths
    ]
    places = paddle.meshgrid(*axes)[::-1]
    points = paddle.stack([*places, paddle.ones_like(places[0])], -1).flatten(0, -2)
    return paddle.matmul(points, theta, transpose_y=True).reshape([-1, *lengths, len(lengths)])


def _sample_bicubic(
    input: paddle.Tensor, grid: paddle.Tensor, padding_mode: str, corners: bool
) -> paddle.Tensor:
    """Weigh the 4 by 4 cells around each point, fetching them with Paddle's 'nearest'."""
    lengths = paddle.to_tensor([input.shape[3], input.shape[2]], grid.dtype)
    middle, radius = (lengths - 1) / 2, (lengths - int(corners)) / 2
    places = grid * radius + middle
    cells = [places.detach().floor() + step for step in range(-1, 3)]
    gaps = [(places - cell) * (1 if index < 2 else -1) for index, cell in enumerate(cells)]
    weights = [_cubic_weights(gap, -0.75).unsqueeze(1) for gap in gaps]
    points = [(cell - middle) / radius.clip(min=0.5) for cell in cells]
    terms = []
    for x, y in itertools.product(range(4), repeat=2):
        source, point = _all_tracked(
            input, paddle.stack([points[x][..., 0], points[y][..., 1]], -1)
        )
        found = paddle.nn.functional.grid_sample(source, point, "nearest", padding_mode, corners)
        terms.append(found * weights[x][..., 0] * weights[y][..., 1])
    return paddle.add_n(terms)


def _held_at_edges(
    grid: paddle.Tensor, lengths: Any, reflect: bool, corners: bool
) -> paddle.Tensor:
    """Give no gradient to a point on the outermost cells, where Paddle's sees a drop to zero."""
    fixed, sizes = grid.detach(), paddle.to_tensor(list(lengths)[::-1], grid.dtype)
    places = ((fixed - 1) % 4 - 2).abs() - 1 if reflect else fixed
    return paddle.where(places.abs() * (sizes - int(corners)) >= sizes - 1, fixed, grid)


def grid_sample(
    input: paddle.Tensor,
    grid: paddle.Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> paddle.Tensor:
    """Add 'bicubic', and leave the corners unaligned by default, as torch does."""
    if mode == "bicubic":
        return _sample_bicubic(input, grid, padding_mode, bool(align_corners))
    if mode == "bilinear" and padding_mode != "zeros" and not grid.stop_gradient:
        reflect = padding_mode == "reflection"
        grid = _held_at_edges(grid, input.shape[2:], reflect, bool(align_corners))
    input, grid = _all_tracked(input, grid)
    return paddle.nn.functional.grid_sample(input, grid, mode, padding_mode, bool(align_corners))


def grid_sampler(
    input: paddle.Tensor,
    grid: paddle.Tensor,
    interpolation_mode: int,
    padding_mode: int,
    align_corners: bool,
) -> paddle.Tensor:
    """Take the two modes as numbers."""
    mode = ("bilinear", "nearest", "bicubic")[interpolation_mode]
    padding = ("zeros", "border", "reflection")[padding_mode]
    return grid_sample(input, grid, mode, padding, align_corners)
