"""Convolutions."""

import math
from typing import Any

import paddle

from .nn_common import _parameter, _per_axis, _reset_uniform


def _conv_margins(padding: Any, kernel: Any, dilation: Any) -> list[tuple[int, int]]:
    """Give the padding before and after each axis; Paddle's own 'same' ignores dilation."""
    if padding == "same":
        spans = [step * (size - 1) for size, step in zip(kernel, dilation, strict=True)]
        return [(span // 2, span - span // 2) for span in spans]
    return [(size, size) for size in _per_axis(0 if padding == "valid" else padding, len(kernel))]


def conv_nd(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    bias: paddle.Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> paddle.Tensor:
    """Convolve in 1, 2 or 3 dimensions, with torch's 'same' padding and unbatched inputs."""
    if input.ndim < weight.ndim:
        return conv_nd(input[None], weight, bias, stride, padding, dilation, groups)[0]
    dims = weight.ndim - 2
    stride, dilation = _per_axis(stride, dims), _per_axis(dilation, dims)
    margins = [size for pair in _conv_margins(padding, weight.shape[2:], dilation) for size in pair]
    convolve = getattr(paddle.nn.functional, f"conv{dims}d")
    return convolve(input, weight, bias, stride, margins, dilation, groups)


def conv_transpose_nd(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    bias: paddle.Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
) -> paddle.Tensor:
    """Take torch's order of arguments and unbatched inputs, in 1, 2 or 3 dimensions."""
    dims, batch = weight.ndim - 2, input if input.ndim == weight.ndim else input[None]
    stride, padding, extra, dilation = (
        list(_per_axis(size, dims)) for size in (stride, padding, output_padding, dilation)
    )
    for axis in range(dims):  # Paddle's backward refuses an output padding of a whole stride
        cells, extra[axis] = divmod(extra[axis], stride[axis])
        if cells:
            margins = [0] * (2 * axis + 5) + [cells] + [0] * 2 * (dims - axis - 1)
            batch = paddle.nn.functional.pad(batch, margins)
    convolve = getattr(paddle.nn.functional, f"conv{dims}d_transpose")
    output = convolve(batch, weight, bias, stride, padding, extra, groups=groups, dilation=dilation)
    return output if input.ndim == weight.ndim else output[0]


def convolution(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    bias: paddle.Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    transposed: bool,
    output_padding: Any,
    groups: int,
) -> paddle.Tensor:
    """Choose between a plain and a transposed convolution."""
    if transposed:
        options = stride, padding, output_padding, groups, dilation
        return conv_transpose_nd(input, weight, bias, *options)
    return conv_nd(input, weight, bias, stride, padding, dilation, groups)


def conv_tbc(
    input: paddle.Tensor, weight: paddle.Tensor, bias: paddle.Tensor, pad: int = 0
) -> paddle.Tensor:
    """Convolve over time, for an input of (time, batch, channels)."""
    output = conv_nd(input.transpose([1, 2, 0]), weight.transpose([2, 1, 0]), bias, 1, pad)
    return output.transpose([2, 0, 1]).contiguous()


class _Conv(paddle.nn.Layer):
    """A convolution with torch's arguments, attributes and initial weights."""

    _dims: int
    transposed = False

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        if in_channels % groups or out_channels % groups:
            raise ValueError("in_channels and out_channels must be divisible by groups")
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, int(groups)
        self.kernel_size, self.stride, self.dilation, self.output_padding = (
            _per_axis(value, self._dims) for value in (kernel_size, stride, dilation, 0)
        )
        self.padding = padding if isinstance(padding, str) else _per_axis(padding, self._dims)
        self.padding_mode = padding_mode
        rows, columns = (out_channels, in_channels)[:: -1 if self.transposed else 1]
        self.weight = _parameter([rows, columns // groups, *self.kernel_size], device, dtype)
        self.register_parameter("bias", _parameter([out_channels], device, dtype) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_uniform(math.prod(self.weight.shape[1:]), self.weight, self.bias)

    def _conv_forward(self, input: paddle.Tensor, weight: paddle.Tensor, bias: Any) -> Any:
        padding: Any = self.padding
        if self.padding_mode != "zeros":
            margins = sum(_conv_margins(padding, self.kernel_size, self.dilation)[::-1], ())
            input, padding = paddle.compat.nn.functional.pad(input, margins, self.padding_mode), 0
        return conv_nd(input, weight, bias, self.stride, padding, self.dilation, self.groups)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return self._conv_forward(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return f"{self.in_channels}, {self.out_channels}, {self.kernel_size}, stride={self.stride}"


class _ConvTranspose(_Conv):
    """A transposed convolution with torch's arguments, attributes and initial weights."""

    transposed = True

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        output_padding: Any = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Any = 1,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        if padding_mode != "zeros":
            raise ValueError("a transposed convolution takes only 'zeros' as padding_mode")
        sizes = in_channels, out_channels, kernel_size, stride, padding, dilation
        super().__init__(*sizes, groups, bias, padding_mode, device, dtype)
        self.output_padding = _per_axis(output_padding, self._dims)

    def forward(self, input: paddle.Tensor, output_size: Any = None) -> paddle.Tensor:
        extra: Any = list(self.output_padding)
        for axis in range(-self._dims, 0) if output_size is not None else ():
            span = self.dilation[axis] * (self.kernel_size[axis] - 1) + 1
            least = (input.shape[axis] - 1) * self.stride[axis] + span - 2 * int(self.padding[axis])
            extra[axis] = output_size[axis] - least
        options = self.stride, self.padding, extra, self.groups, self.dilation
        return conv_transpose_nd(input, self.weight, self.bias, *options)


class Conv1d(_Conv, paddle.nn.Conv1D):
    """torch's Conv1d, as an instance of Paddle's layer."""

    _dims = 1


class Conv2d(_Conv, paddle.nn.Conv2D):
    """torch's Conv2d, as an instance of Paddle's layer."""

    _dims = 2


class Conv3d(_Conv, paddle.nn.Conv3D):
    """torch's Conv3d, as an instance of Paddle's layer."""

    _dims = 3


class ConvTranspose1d(_ConvTranspose, paddle.nn.Conv1DTranspose):
    """torch's ConvTranspose1d, as an instance of Paddle's layer."""

    _dims = 1


class ConvTranspose2d(_ConvTranspose, paddle.nn.Conv2DTranspose):
    """torch's ConvTranspose2d, as an instance of Paddle's layer."""

    _dims = 2


class ConvTranspose3d(_ConvTranspose, paddle.nn.Conv3DTranspose):
    """torch's ConvTranspose3d, as an instance of Paddle's layer."""

    _dims = 3
