"""Pooling over windows of one size, and unpooling."""

import functools
import inspect
import math
from collections.abc import Callable
from typing import Any

import paddle

from .nn_common import _per_axis, _writable
from .operands import _deliver


def _window_starts(length: int, span: int, stride: int, padding: int, ceil_mode: bool) -> range:
    """Place torch's pooling windows: unlike Paddle's, none starts beyond the input."""
    last = length + padding - span + (stride - 1 if ceil_mode else 0)
    return range(-padding, min(last + 1, length), stride)


def _with_indices(pool: Callable[..., Any]) -> Callable[..., Any]:
    """Make the form of `pool` that returns the indices whatever `return_indices` says."""

    def call(*args: Any, **kwargs: Any) -> Any:
        arguments = inspect.signature(pool).bind(*args, **kwargs).arguments
        return pool(**{**arguments, "return_indices": True})

    return call


def _max_pool(
    dims: int,
    input: paddle.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Add dilation, torch's `ceil_mode`, integers and unbatched inputs to Paddle's max pooling."""
    kernel, padding, dilation = (_per_axis(size, dims) for size in (kernel_size, padding, dilation))
    stride = _per_axis(() if stride is None else stride, dims) or kernel
    pool = getattr(paddle.nn.functional, f"max_pool{dims}d")
    is_usual = input.ndim == dims + 2 and input.is_floating_point()
    if is_usual and not ceil_mode and not return_indices and max(dilation) == 1:
        return _writable(pool(input, kernel, stride, padding))
    # Lay the windows end to end, and pool them plainly.
    cells = input if input.ndim == dims + 2 else input[None]
    cells = cells if input.is_floating_point() else cells.astype("float64")
    places = paddle.arange(math.prod(cells.shape[2:])).reshape(cells.shape[2:])
    for axis, (size, step) in enumerate(zip(kernel, dilation, strict=True)):
        length, span = cells.shape[axis + 2], step * (size - 1) + 1
        starts = _window_starts(length, span, stride[axis], padding[axis], ceil_mode)
        wanted = (paddle.to_tensor(list(starts))[:, None] + paddle.arange(0, span, step)).flatten()
        index = wanted.clip(0, length - 1)
        cells, places = cells.index_select(index, axis + 2), places.index_select(index, axis)
        outside = (index != wanted).reshape([-1] + [1] * (dims - axis - 1))
        cells = cells.masked_fill(outside, -math.inf)
    picked = pool(cells.detach(), kernel, return_mask=True)[1].astype("int64").clip(min=0)
    output = cells.flatten(2).take_along_axis(picked.flatten(2), 2, broadcast=False)
    shape = [*input.shape[:-dims], *picked.shape[2:]]
    output = output.astype(input.dtype).reshape(shape)
    return (output, places.take(picked).reshape(shape)) if return_indices else output


max_pool1d = functools.partial(_max_pool, 1)
max_pool2d = functools.partial(_max_pool, 2)
max_pool3d = functools.partial(_max_pool, 3)
max_pool1d_with_indices = _with_indices(max_pool1d)
max_pool2d_with_indices = _with_indices(max_pool2d)
max_pool3d_with_indices = _with_indices(max_pool3d)


def _avg_pool(
    dims: int,
    input: paddle.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Add torch's `ceil_mode`, divisors and unbatched inputs to Paddle's average pooling."""
    if input.ndim == dims + 1:
        options = stride, padding, ceil_mode, count_include_pad, divisor_override
        return _deliver(_avg_pool(dims, input[None], kernel_size, *options)[0], out)
    kernel, padding = _per_axis(kernel_size, dims), _per_axis(padding, dims)
    stride = _per_axis(() if stride is None else stride, dims) or kernel
    pool = getattr(paddle.nn.functional, f"avg_pool{dims}d")
    if not ceil_mode and divisor_override is None:
        means = pool(input, kernel, stride, padding, exclusive=not count_include_pad)
        return _deliver(_writable(means), out)
    margins, counts = [0, 0, 0, 0], paddle.ones([], input.dtype)
    for length, size, hop, margin in zip(input.shape[2:], kernel, stride, padding, strict=True):
        starts = _window_starts(length, size, hop, margin, ceil_mode)
        margins += [margin, max(starts[-1] + size - length, 0)]
        counted = margin if count_include_pad else 0
        cells = [min(start + size, length + counted) - max(start, -counted) for start in starts]
        counts = counts[..., None] * paddle.to_tensor(cells, input.dtype)
    sums = pool(paddle.nn.functional.pad(input, margins), kernel, stride) * math.prod(kernel)
    return _deliver(sums / (divisor_override or counts), out)


avg_pool1d = functools.partial(_avg_pool, 1)
avg_pool2d = functools.partial(_avg_pool, 2)
avg_pool3d = functools.partial(_avg_pool, 3)


def _lp_pool(
    dims: int,
    input: paddle.Tensor,
    norm_type: float,
    kernel_size: Any,
    stride: Any = None,
    ceil_mode: bool = False,
) -> paddle.Tensor:
    """Scale a partial window up to a whole one, and give a window of zeros no gradient."""
    if math.isinf(norm_type):
        sign = math.copysign(1, norm_type)
        return sign * _max_pool(dims, sign * input.abs(), kernel_size, stride, 0, 1, ceil_mode)
    means = _avg_pool(dims, input**norm_type, kernel_size, stride, 0, ceil_mode)
    sums, is_zero = means * math.prod(_per_axis(kernel_size, dims)), means.detach() == 0
    return (sums.masked_fill(is_zero, 1) ** (1 / norm_type)).masked_fill(is_zero, 0)


lp_pool1d = functools.partial(_lp_pool, 1)
lp_pool2d = functools.partial(_lp_pool, 2)
lp_pool3d = functools.partial(_lp_pool, 3)


def _max_unpool(
    dims: int,
    input: paddle.Tensor,
    indices: paddle.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    output_size: Any = None,
) -> paddle.Tensor:
    """Take torch's order of arguments and unbatched inputs."""
    if output_size is None:
        sizes = kernel_size, kernel_size if stride is None else stride, padding
        axes = zip(input.shape[-dims:], *(_per_axis(size, dims) for size in sizes), strict=True)
        output_size = [(count - 1) * hop + size - 2 * margin for count, size, hop, margin in axes]
    shape = _per_axis(output_size, dims)[-dims:]
    # Only the flat indices matter, so each plane is one row, under a window as wide as the result.
    rows, width = [1, -1, 1, math.prod(input.shape[-dims:])], math.prod(shape)
    window = [1, width - rows[-1] + 1 + 2 * rows[-1]]
    output = paddle.nn.functional.max_unpool2d(
        input.reshape(rows), indices.astype("int32").reshape(rows), window, 1, [0, rows[-1]]
    )
    return output.reshape([*input.shape[:-dims], *shape])


max_unpool1d = functools.partial(_max_unpool, 1)
max_unpool2d = functools.partial(_max_unpool, 2)
max_unpool3d = functools.partial(_max_unpool, 3)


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
        return _max_pool(self._dims, input, *sizes, self.ceil_mode, self.return_indices)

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
        options = self.ceil_mode, self.count_include_pad
        return avg_pool1d(input, self.kernel_size, self.stride, self.padding, *options)


class AvgPool2d(paddle.compat.nn.AvgPool2D):
    """Places the last window as torch does, and also takes an unbatched input."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.ceil_mode, self.count_include_pad, self.divisor_override
        return avg_pool2d(input, self.kernel_size, self.stride, self.padding, *options)


class AvgPool3d(paddle.compat.nn.AvgPool3D):
    """Places the last window as torch does, and also takes an unbatched input."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.ceil_mode, self.count_include_pad, self.divisor_override
        return avg_pool3d(input, self.kernel_size, self.stride, self.padding, *options)


class _LPPool(paddle.nn.Layer):
    """Power-average pooling with torch's arguments and attributes."""

    _dims: int

    def __init__(
        self, norm_type: float, kernel_size: Any, stride: Any = None, ceil_mode: bool = False
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.norm_type, self.kernel_size = norm_type, kernel_size
        self.stride, self.ceil_mode = stride, ceil_mode

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.kernel_size, self.stride, self.ceil_mode
        return _lp_pool(self._dims, input, float(self.norm_type), *options)

    def extra_repr(self) -> str:
        return f"{self.norm_type}, {self.kernel_size}, stride={self.stride}"


class LPPool1d(_LPPool, paddle.nn.LPPool1D):
    """torch's LPPool1d, as an instance of Paddle's layer."""

    _dims = 1


class LPPool2d(_LPPool, paddle.nn.LPPool2D):
    """torch's LPPool2d, as an instance of Paddle's layer."""

    _dims = 2


class LPPool3d(_LPPool):
    """torch's LPPool3d, which Paddle lacks."""

    _dims = 3


class _MaxUnpool(paddle.nn.Layer):
    """Unpooling that takes `output_size` with each call, where Paddle's takes it when built."""

    _dims: int

    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0) -> None:
        paddle.nn.Layer.__init__(self)
        sizes = kernel_size, kernel_size if stride is None else stride, padding
        self.kernel_size, self.stride, self.padding = (_per_axis(s, self._dims) for s in sizes)

    def forward(
        self, input: paddle.Tensor, indices: paddle.Tensor, output_size: Any = None
    ) -> paddle.Tensor:
        sizes = self.kernel_size, self.stride, self.padding, output_size
        return _max_unpool(self._dims, input, indices, *sizes)

    def extra_repr(self) -> str:
        return f"{self.kernel_size}, stride={self.stride}, padding={self.padding}"


class MaxUnpool1d(_MaxUnpool, paddle.nn.MaxUnPool1D):
    """torch's MaxUnpool1d, as an instance of Paddle's layer."""

    _dims = 1


class MaxUnpool2d(_MaxUnpool, paddle.nn.MaxUnPool2D):
    """torch's MaxUnpool2d, as an instance of Paddle's layer."""

    _dims = 2


class MaxUnpool3d(_MaxUnpool, paddle.nn.MaxUnPool3D):
    """torch's MaxUnpool3d, as an instance of Paddle's layer."""

    _dims = 3
