"""Pooling."""

import math
from typing import Any

import paddle

from .nn_common import _per_axis


def _window_starts(length: int, span: int, stride: int, padding: int, ceil_mode: bool) -> range:
    """Place torch's pooling windows: unlike Paddle's, none starts beyond the input."""
    last = length + padding - span + (stride - 1 if ceil_mode else 0)
    return range(-padding, min(last + 1, length), stride)


def _max_pool(dims: int, input: paddle.Tensor, sizes: Any, ceil_mode: bool, indices: bool) -> Any:
    """Add dilation, torch's `ceil_mode` and unbatched inputs to Paddle's max pooling."""
    if input.ndim == dims + 1:
        found = _max_pool(dims, input[None], sizes, ceil_mode, indices)
        return (found[0][0], found[1][0]) if indices else found[0]
    kernel, stride, padding, dilation = (_per_axis(size, dims) for size in sizes)
    pool = getattr(paddle.nn.functional, f"max_pool{dims}d")
    if not ceil_mode and not indices and max(dilation) == 1:
        return pool(input, kernel, stride or kernel, padding)
    # Lay the windows end to end, filling each up with its last cell, and pool them plainly.
    places = paddle.arange(math.prod(input.shape[2:])).reshape(input.shape[2:])
    for axis, (size, step) in enumerate(zip(kernel, dilation, strict=True)):
        length, span, cells = input.shape[axis + 2], step * (size - 1) + 1, []
        hop = (stride or kernel)[axis]
        for start in _window_starts(length, span, hop, padding[axis], ceil_mode):
            inside = [cell for cell in range(start, start + span, step) if 0 <= cell < length]
            cells += inside + inside[-1:] * (size - len(inside))
        index = paddle.to_tensor(cells)
        input, places = input.index_select(index, axis + 2), places.index_select(index, axis)
    output, picked = pool(input, kernel, return_mask=True)
    return (output, places.take(picked)) if indices else output


def _avg_pool(
    dims: int, input: paddle.Tensor, sizes: Any, ceil_mode: bool, count_pad: bool, divisor: Any
) -> paddle.Tensor:
    """Add torch's `ceil_mode`, divisors and unbatched inputs to Paddle's average pooling."""
    if input.ndim == dims + 1:
        return _avg_pool(dims, input[None], sizes, ceil_mode, count_pad, divisor)[0]
    kernel, stride, padding = (_per_axis(size, dims) for size in sizes)
    pool, stride = getattr(paddle.nn.functional, f"avg_pool{dims}d"), stride or kernel
    if not ceil_mode and divisor is None:
        return pool(input, kernel, stride, padding, exclusive=not count_pad)
    margins, counts = [0, 0, 0, 0], paddle.ones([], input.dtype)
    for length, size, hop, margin in zip(input.shape[2:], kernel, stride, padding, strict=True):
        starts = _window_starts(length, size, hop, margin, ceil_mode)
        margins += [margin, max(starts[-1] + size - length, 0)]
        counted = margin if count_pad else 0
        cells = [min(start + size, length + counted) - max(start, -counted) for start in starts]
        counts = counts[..., None] * paddle.to_tensor(cells, input.dtype)
    sums = pool(paddle.nn.functional.pad(input, margins), kernel, stride) * math.prod(kernel)
    return sums / (divisor or counts)


def max_pool1d(
    input: paddle.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Pool as torch's max_pool1d does, which Paddle's differs from in arguments and edges."""
    sizes = kernel_size, stride or (), padding, dilation
    return _max_pool(1, input, sizes, ceil_mode, return_indices)


def max_pool2d(
    input: paddle.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Pool as torch's max_pool2d does, which Paddle's differs from in arguments and edges."""
    sizes = kernel_size, stride or (), padding, dilation
    return _max_pool(2, input, sizes, ceil_mode, return_indices)


def avg_pool2d(
    input: paddle.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> paddle.Tensor:
    """Count the padding by default, as torch does."""
    sizes = kernel_size, stride or (), padding
    return _avg_pool(2, input, sizes, ceil_mode, count_include_pad, divisor_override)


def adaptive_avg_pool2d(input: paddle.Tensor, output_size: Any) -> paddle.Tensor:
    """Also take an unbatched input."""
    if input.ndim == 3:
        return adaptive_avg_pool2d(input[None], output_size)[0]
    return paddle.nn.functional.adaptive_avg_pool2d(input, output_size)


class AdaptiveAvgPool2d(paddle.nn.AdaptiveAvgPool2D):
    """Has torch's `output_size`, and also takes an unbatched input."""

    def __init__(self, output_size: Any) -> None:
        super().__init__(output_size)
        self.output_size = output_size

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return adaptive_avg_pool2d(input, self.output_size)


class _MaxPool(paddle.nn.Layer):
    """Max pooling with torch's arguments and attributes."""

    _dims: int

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        dilation: Any = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.dilation = padding, dilation
        self.return_indices, self.ceil_mode = return_indices, ceil_mode

    def forward(self, input: paddle.Tensor) -> Any:
        sizes = self.kernel_size, self.stride, self.padding, self.dilation
        return _max_pool(self._dims, input, sizes, self.ceil_mode, self.return_indices)

    def extra_repr(self) -> str:
        return f"{self.kernel_size}, stride={self.stride}, padding={self.padding}"


class MaxPool1d(_MaxPool, paddle.nn.MaxPool1D):
    """torch's MaxPool1d, as an instance of Paddle's layer."""

    _dims = 1


class MaxPool2d(_MaxPool, paddle.nn.MaxPool2D):
    """torch's MaxPool2d, as an instance of Paddle's layer."""

    _dims = 2


class MaxPool3d(_MaxPool, paddle.nn.MaxPool3D):
    """torch's MaxPool3d, as an instance of Paddle's layer."""

    _dims = 3


class AvgPool1d(paddle.compat.nn.AvgPool1D):
    """Places the last window as torch does, and also takes an unbatched input."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        sizes = self.kernel_size, self.stride, self.padding
        options = self.ceil_mode, self.count_include_pad, None
        return _avg_pool(1, input, sizes, *options)


class AvgPool2d(paddle.compat.nn.AvgPool2D):
    """Places the last window as torch does, and also takes an unbatched input."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        sizes = self.kernel_size, self.stride, self.padding
        options = self.ceil_mode, self.count_include_pad, self.divisor_override
        return _avg_pool(2, input, sizes, *options)


class AdaptiveAvgPool1d(paddle.nn.AdaptiveAvgPool1D):
    """Also takes a size in a tuple, and an unbatched input."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        size = 1, *_per_axis(self.output_size, 1)
        return adaptive_avg_pool2d(input.unsqueeze(-2), size).squeeze(-2)
