"""Pooling to a given size of output."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import paddle

from .nn_common import _per_axis, _writable
from .nn_pooling import _with_indices


def _pooled_size(dims: int, input: paddle.Tensor, output_size: Any) -> list[int]:
    """Spell out an adaptive size, in which None keeps an axis as it is."""
    if isinstance(output_size, Sequence) and len(output_size) == dims:
        pairs = zip(output_size, input.shape[-dims:], strict=True)
        output_size = [length if size is None else size for size, length in pairs]
    return list(_per_axis(output_size, dims))


def _adaptive_avg_pool(dims: int, input: paddle.Tensor, output_size: Any) -> paddle.Tensor:
    """Also take an unbatched input, and a single size in a tuple."""
    if input.ndim == dims + 1:
        return _adaptive_avg_pool(dims, input[None], output_size)[0]
    size = _pooled_size(dims, input, output_size)
    pool = getattr(paddle.nn.functional, f"adaptive_avg_pool{dims}d")
    return _writable(pool(input, size if dims > 1 else size[0]))


adaptive_avg_pool1d = functools.partial(_adaptive_avg_pool, 1)
adaptive_avg_pool2d = functools.partial(_adaptive_avg_pool, 2)
adaptive_avg_pool3d = functools.partial(_adaptive_avg_pool, 3)


def _adaptive_max_pool(
    dims: int, input: paddle.Tensor, output_size: Any, return_indices: bool = False
) -> Any:
    """Also take an unbatched input, and give indices of int64."""
    if input.ndim == dims + 1:
        found = _adaptive_max_pool(dims, input[None], output_size, return_indices)
        return (found[0][0], found[1][0]) if return_indices else found[0]
    size = _pooled_size(dims, input, output_size)
    pool = getattr(paddle.nn.functional, f"adaptive_max_pool{dims}d")
    output, indices = pool(input, size if dims > 1 else size[0], True)
    return (output, indices.detach().astype("int64")) if return_indices else output


adaptive_max_pool1d = functools.partial(_adaptive_max_pool, 1)
adaptive_max_pool2d = functools.partial(_adaptive_max_pool, 2)
adaptive_max_pool3d = functools.partial(_adaptive_max_pool, 3)
adaptive_max_pool1d_with_indices = _with_indices(adaptive_max_pool1d)
adaptive_max_pool2d_with_indices = _with_indices(adaptive_max_pool2d)
adaptive_max_pool3d_with_indices = _with_indices(adaptive_max_pool3d)


def _fractional_starts(shifts: paddle.Tensor, room: int, count: int) -> paddle.Tensor:
    """Spread `count` windows from 0 to `room`, by a pseudo-random sequence for each shift."""
    step = paddle.full([], room, shifts.dtype) / paddle.full([], max(count - 1, 1), shifts.dtype)
    order = paddle.arange(count, dtype=shifts.dtype)
    starts = ((order + shifts) * step).trunc() - (shifts * step).trunc()
    return starts.masked_fill(order == count - 1, room).astype("int64")


def _fractional_max_pool(
    dims: int,
    input: paddle.Tensor,
    kernel_size: Any,
    output_size: Any = None,
    output_ratio: Any = None,
    return_indices: bool = False,
    _random_samples: paddle.Tensor | None = None,
) -> Any:
    """Draw other windows for each channel and axis, where Paddle draws once for all."""
    lengths, kernel = input.shape[-dims:], _per_axis(kernel_size, dims)
    if output_size is None:
        ratios = output_ratio if isinstance(output_ratio, Sequence) else [output_ratio] * dims
        output_size = [length * ratio for length, ratio in zip(lengths, ratios, strict=True)]
    counts, planes = _per_axis(output_size, dims), math.prod(input.shape[:-dims])
    if _random_samples is None:
        _random_samples = paddle.rand([planes, dims], input.dtype)
    shifts = _random_samples.detach().reshape([-1, dims]).astype(input.dtype)
    shifts = shifts.flip(1) if dims == 2 else shifts  # for images, torch lists the width first
    corners, offsets = paddle.zeros([planes, 1, 1], "int64"), paddle.zeros([1, 1], "int64")
    for axis, (length, size, count) in enumerate(zip(lengths, kernel, counts, strict=True)):
        if count + size - 1 > length:
            raise RuntimeError(f"{count} windows of {size} do not fit an axis of {length}")
        starts = _fractional_starts(shifts[:planes, None, axis : axis + 1], length - size, count)
        corners = (corners * length + starts).flatten(1).unsqueeze(2)
        offsets = (offsets * length + paddle.arange(size)).reshape([-1, 1])
    cells, places = input.reshape([planes, math.prod(lengths)]), corners + offsets.flatten()
    windows = cells.detach().take_along_axis(places.flatten(1), 1, broadcast=False)
    best = windows.reshape(places.shape).argmax(2, keepdim=True)
    indices = places.take_along_axis(best, 2, broadcast=False).squeeze(2)
    shape = [*input.shape[:-dims], *counts]
    output = cells.take_along_axis(indices, 1, broadcast=False).reshape(shape)
    return (output, indices.reshape(shape)) if return_indices else output


fractional_max_pool2d = functools.partial(_fractional_max_pool, 2)
fractional_max_pool3d = functools.partial(_fractional_max_pool, 3)
fractional_max_pool2d_with_indices = _with_indices(fractional_max_pool2d)
fractional_max_pool3d_with_indices = _with_indices(fractional_max_pool3d)


class _AdaptiveAvgPool(paddle.nn.Layer):
    """Has torch's `output_size`, and also takes an unbatched input."""

    _dims: int

    def __init__(self, output_size: Any) -> None:
        paddle.nn.Layer.__init__(self)
        self.output_size = output_size

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return _adaptive_avg_pool(self._dims, input, self.output_size)

    def extra_repr(self) -> str:
        return f"output_size={self.output_size}"


class AdaptiveAvgPool1d(_AdaptiveAvgPool, paddle.nn.AdaptiveAvgPool1D):
    """torch's AdaptiveAvgPool1d, as an instance of Paddle's layer."""

    _dims = 1


class AdaptiveAvgPool2d(_AdaptiveAvgPool, paddle.nn.AdaptiveAvgPool2D):
    """torch's AdaptiveAvgPool2d, as an instance of Paddle's layer."""

    _dims = 2


class AdaptiveAvgPool3d(_AdaptiveAvgPool, paddle.nn.AdaptiveAvgPool3D):
    """torch's AdaptiveAvgPool3d, as an instance of Paddle's layer."""

    _dims = 3


class _AdaptiveMaxPool(paddle.nn.Layer):
    """Has torch's attributes and indices, and also takes an unbatched input."""

    _dims: int

    def __init__(self, output_size: Any, return_indices: bool = False) -> None:
        paddle.nn.Layer.__init__(self)
        self.output_size, self.return_indices = output_size, return_indices

    def forward(self, input: paddle.Tensor) -> Any:
        return _adaptive_max_pool(self._dims, input, self.output_size, self.return_indices)

    def extra_repr(self) -> str:
        return f"output_size={self.output_size}"


class AdaptiveMaxPool1d(_AdaptiveMaxPool, paddle.nn.AdaptiveMaxPool1D):
    """torch's AdaptiveMaxPool1d, as an instance of Paddle's layer."""

    _dims = 1


class AdaptiveMaxPool2d(_AdaptiveMaxPool, paddle.nn.AdaptiveMaxPool2D):
    """torch's AdaptiveMaxPool2d, as an instance of Paddle's layer."""

    _dims = 2


class AdaptiveMaxPool3d(_AdaptiveMaxPool, paddle.nn.AdaptiveMaxPool3D):
    """torch's AdaptiveMaxPool3d, as an instance of Paddle's layer."""

    _dims = 3


class _FractionalMaxPool(paddle.nn.Layer):
    """Fractional max pooling with torch's arguments and choice of windows."""

    _dims: int

    def __init__(
        self,
        kernel_size: Any,
        output_size: Any = None,
        output_ratio: Any = None,
        return_indices: bool = False,
        _random_samples: paddle.Tensor | None = None,
    ) -> None:
        if (output_size is None) == (output_ratio is None):
            raise ValueError("exactly one of output_size and output_ratio must be given")
        paddle.nn.Layer.__init__(self)
        self.kernel_size, self.return_indices = _per_axis(kernel_size, self._dims), return_indices
        self.output_size = None if output_size is None else _per_axis(output_size, self._dims)
        is_single = output_ratio is not None and not isinstance(output_ratio, Sequence)
        self.output_ratio = (output_ratio,) * self._dims if is_single else output_ratio
        self.register_buffer("_random_samples", _random_samples)

    def forward(self, input: paddle.Tensor) -> Any:
        sizes = self.kernel_size, self.output_size, self.output_ratio
        options = self.return_indices, self._random_samples
        return _fractional_max_pool(self._dims, input, *sizes, *options)

    def extra_repr(self) -> str:
        return f"{self.kernel_size}, output_size={self.output_size}"


class FractionalMaxPool2d(_FractionalMaxPool, paddle.nn.FractionalMaxPool2D):
    """torch's FractionalMaxPool2d, as an instance of Paddle's layer."""

    _dims = 2


class FractionalMaxPool3d(_FractionalMaxPool, paddle.nn.FractionalMaxPool3D):
    """torch's FractionalMaxPool3d, as an instance of Paddle's layer."""

    _dims = 3
