"""Padding and resizing."""

import math
from typing import Any

import paddle

from .nn_common import _all_tracked, _per_axis
from .operands import _whole


def pad(input: paddle.Tensor, pad: Any, mode: str = "constant", value: Any = None) -> paddle.Tensor:
    """Pad from the last axis backwards, crop by negative sizes, and take masks and bytes."""
    sizes, output = [_whole(size) for size in pad], input
    if input.dtype in (paddle.bool, paddle.uint8, paddle.int8, paddle.int16):
        output = input.astype("int32")
    if mode in ("constant", "circular"):
        for place, size in enumerate(sizes):
            if size < 0:
                axis = input.ndim - 1 - place // 2
                start, end = (0, size) if place % 2 else (-size, output.shape[axis])
                output, sizes[place] = paddle.slice(output, [axis], [start], [end]), 0
    if mode == "constant":
        sizes += [0] * (2 * input.ndim - len(sizes))
        fill, inwards = float(value or 0), {"pad_from_left_axis": False}
        output = paddle.nn.functional.pad(output, sizes, value=fill, **inwards)
    else:
        output = paddle.compat.nn.functional.pad(output, sizes, mode)
    return output.astype(input.dtype)


class _Pad2d(paddle.nn.Layer):
    """Padding with torch's `padding` attribute, negative sizes and unbatched inputs."""

    _mode: str

    def __init__(self, padding: Any) -> None:
        paddle.nn.Layer.__init__(self)
        self.padding = _per_axis(padding, 4)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return pad(input, self.padding, self._mode)

    def extra_repr(self) -> str:
        return str(self.padding)


class ZeroPad2d(_Pad2d, paddle.nn.ZeroPad2D):
    """torch's ZeroPad2d, as an instance of Paddle's layer."""

    _mode = "constant"


class ReflectionPad2d(_Pad2d, paddle.nn.ReflectionPad2D):
    """torch's ReflectionPad2d, as an instance of Paddle's layer."""

    _mode = "reflect"


def _resample(
    input: paddle.Tensor, size: int, ratio: float, mode: str, corners: bool, antialias: bool
) -> paddle.Tensor:
    """Resize the last axis, taking `ratio` cells of the input for each of the output."""
    length = input.shape[-1]
    if mode.startswith("nearest"):
        places = (paddle.arange(size, dtype="float32") + 0.5 * (mode != "nearest")) * ratio
        return input.index_select(places.astype("int64").clip(max=length - 1), -1)
    cells = paddle.arange(length) if antialias else paddle.arange(-2, length + 2)
    half = 0.0 if corners and not antialias else 0.5
    centres = (paddle.arange(size, dtype="float64") + half) * ratio - half
    gap = (cells.astype("float64")[:, None] - centres).abs() / (max(ratio, 1) if antialias else 1)
    if mode == "bicubic":
        a = -0.5 if antialias else -0.75
        near, far = ((a + 2) * gap - (a + 3)) * gap**2 + 1, a * (gap - 1) * (gap - 2) ** 2
        weights = paddle.where(gap < 1, near, far).masked_fill(gap >= 2, 0)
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
    lengths, corners = list(input.shape[2:]), bool(align_corners)
    if size is None:
        several = isinstance(scale_factor, list | tuple)
        scales = scale_factor if several else [scale_factor] * len(lengths)
        extents = [length * float(scale) for length, scale in zip(lengths, scales, strict=True)]
    else:
        extents = list(_per_axis(size, len(lengths)))
    sizes = [math.floor(extent) for extent in extents]
    if mode == "area":
        return getattr(paddle.nn.functional, f"adaptive_avg_pool{len(sizes)}d")(input, sizes)
    whole = corners or recompute_scale_factor or sizes == extents
    if whole and min(sizes) > 1 and len(sizes) > 1 and mode != "nearest-exact":
        options = {"mode": mode, "align_corners": corners, "antialias": bool(antialias)}
        return paddle.nn.functional.interpolate(input, sizes, **options)
    for length, count, extent in zip(lengths, sizes, sizes if whole else extents, strict=True):
        if mode.endswith("linear") and not antialias and count == length:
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
        super().__init__(size, scale_factor, mode, align_corners)
        self.recompute_scale_factor = recompute_scale_factor

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.mode, self.align_corners, self.recompute_scale_factor
        return interpolate(input, self.size, self.scale_factor, *options)


class PixelShuffle(paddle.nn.PixelShuffle):
    """Has torch's `upscale_factor`, and takes any number of batch axes."""

    def __init__(self, upscale_factor: int) -> None:
        super().__init__(upscale_factor)
        self.upscale_factor = upscale_factor

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        output = super().forward(input.reshape([-1, *input.shape[-3:]]))
        return output.reshape([*input.shape[:-3], *output.shape[1:]])


class Flatten(paddle.nn.Flatten):
    """Has torch's names for the two axes, and a second derivative."""

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__(start_dim, end_dim)
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return input.reshape(input.detach().flatten(self.start_dim, self.end_dim).shape)


def grid_sample(
    input: paddle.Tensor,
    grid: paddle.Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> paddle.Tensor:
    """Leave the corners unaligned by default, as torch does."""
    input, grid = _all_tracked(input, grid)
    return paddle.nn.functional.grid_sample(input, grid, mode, padding_mode, bool(align_corners))
