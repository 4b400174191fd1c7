"""Convolutions with torch's arguments, layouts and initial weights."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _axis_sizes, _new_weight, _per_channel
from .nn_init import _reset_by_fan
from .nn_module import Module, _described
from .nn_windows import _add_into_cells, _both_sides, _sliding_cells, _take_cells, pad


def _conv_widths(padding: Any, kernel: Any, dilation: Any) -> list[int]:
    """Give a convolution's padding, which may be a word, as the widths of `pad`."""
    if not isinstance(padding, str):
        return _both_sides(_axis_sizes(padding, len(kernel)))
    if padding not in ("same", "valid"):
        raise ValueError(f"padding must be 'same', 'valid' or sizes, not {padding!r}")
    totals = [(k - 1) * d * (padding == "same") for k, d in zip(kernel, dilation, strict=True)]
    return [width for total in totals[::-1] for width in (total // 2, total - total // 2)]


def _by_group(matrices: ms.Tensor, columns: ms.Tensor) -> ms.Tensor:
    """Multiply each sample's groups by their matrices. The gradient of `@` fails on some shapes."""
    batch, groups, rows, count = columns.shape
    each = matrices.broadcast_to((batch, *matrices.shape)).reshape(-1, *matrices.shape[1:])
    return mint.bmm(each, columns.reshape(batch * groups, rows, count))


def conv(
    input: ms.Tensor,
    weight: ms.Tensor,
    bias: Any = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> ms.Tensor:
    """torch's conv1d, conv2d and conv3d."""
    outputs, width, *kernel = weight.shape
    rank, groups = len(kernel), int(groups)
    if input.ndim == rank + 1:
        return conv(input[None], weight, bias, stride, padding, dilation, groups)[0]
    stride, gaps = _axis_sizes(stride, rank), _axis_sizes(dilation, rank)
    widths = _conv_widths(padding, kernel, gaps)
    if widths[::2] != widths[1::2]:
        input, widths = pad(input, widths), [0] * len(widths)
    margins = tuple(widths[::-2])
    if input.dtype != ms.float32 or not input.size:  # the CPU has no kernel for these
        padded = pad(input, widths)
        cells = _sliding_cells(padded.shape[2:], kernel, stride, gaps)
        found = _take_cells(padded, cells.reshape(-1, cells.shape[-1]).T, rank)
        columns = found.reshape(len(input), groups, width * math.prod(kernel), found.shape[-1])
        result = _by_group(weight.reshape(groups, outputs // groups, -1), columns)
        result = result.reshape(len(input), outputs, *cells.shape[:-1])
    elif rank == 1:
        options = (1, *stride), "pad", (0, *margins), (1, *gaps), groups
        result = ops.conv2d(input.unsqueeze(2), weight.unsqueeze(2), None, *options).squeeze(2)
    else:
        kernel_call = ops.conv2d if rank == 2 else ops.conv3d
        result = kernel_call(input, weight, None, stride, "pad", margins, gaps, groups)
    return result if bias is None else result + _per_channel(bias, rank + 2)


def conv_transpose(
    input: ms.Tensor,
    weight: ms.Tensor,
    bias: Any = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
) -> ms.Tensor:
    """torch's conv_transpose1d, 2d and 3d."""
    inputs, width, *kernel = weight.shape
    rank, groups = len(kernel), int(groups)
    if input.ndim == rank + 1:
        options = stride, padding, output_padding, groups, dilation
        return conv_transpose(input[None], weight, bias, *options)[0]
    stride, margins, extras, gaps = (
        _axis_sizes(value, rank) for value in (stride, padding, output_padding, dilation)
    )
    axes = zip(input.shape[2:], kernel, stride, gaps, strict=True)
    sizes = [(n - 1) * step + (k - 1) * gap + 1 for n, k, step, gap in axes]
    if rank == 2 and input.dtype == ms.float32 and input.size:
        spread = ops.Conv2DTranspose(
            inputs, tuple(kernel), "pad", stride=stride, dilation=gaps, group=groups
        )
        result = spread(input, weight, (len(input), width * groups, *sizes))
    else:
        cells = _sliding_cells(sizes, kernel, stride, gaps)
        rows = input.reshape(len(input), groups, inputs // groups, math.prod(input.shape[2:]))
        parts = _by_group(weight.reshape(groups, inputs // groups, -1).swapaxes(1, 2), rows)
        parts = parts.reshape(len(input), width * groups, cells.size)
        result = _add_into_cells(parts, cells.reshape(-1, cells.shape[-1]).T, sizes)
    ends = zip(margins[::-1], extras[::-1], strict=True)
    result = pad(result, [cut for margin, extra in ends for cut in (-margin, extra - margin)])
    return result if bias is None else result + _per_channel(bias, rank + 2)


class ConvNd(Module, ms.nn.layer.conv._Conv):
    """The base of torch's convolutions."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any,
        padding: Any,
        dilation: Any,
        transposed: bool,
        output_padding: Any,
        groups: int,
        bias: bool,
        padding_mode: str,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        if groups <= 0 or in_channels % groups or out_channels % groups:
            raise ValueError(f"{in_channels} and {out_channels} channels make no {groups} groups")
        if padding_mode not in ("zeros", "reflect", "replicate", "circular"):
            raise ValueError(f"there is no padding_mode {padding_mode!r}")
        rank = len(kernel_size)
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.dilation, self.output_padding = (
            _axis_sizes(value, rank) for value in (kernel_size, stride, dilation, output_padding)
        )
        self.padding = padding if isinstance(padding, str) else _axis_sizes(padding, rank)
        if padding == "same" and max(self.stride) > 1:
            raise ValueError("padding='same' needs a stride of 1")
        self.transposed, self.padding_mode = transposed, padding_mode
        self._reversed_padding_repeated_twice = _conv_widths(padding, kernel_size, self.dilation)
        first, second = (in_channels, out_channels) if transposed else (out_channels, in_channels)
        self.weight = _new_weight((first, second // groups, *kernel_size), dtype)
        self.register_parameter("bias", _new_weight([out_channels], dtype) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_by_fan(math.prod(self.weight.shape[1:]), self.weight, self.bias)

    def extra_repr(self) -> str:
        sizes = _described(self, "kernel_size stride padding dilation groups")
        return f"{self.in_channels}, {self.out_channels}, {sizes}"


class _Conv(ConvNd):
    """A convolution over `_rank` axes."""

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
        sizes = in_channels, out_channels, _axis_sizes(kernel_size, self._rank), stride, padding
        super().__init__(*sizes, dilation, False, 0, groups, bias, padding_mode, device, dtype)

    def _conv_forward(self, input: ms.Tensor, weight: ms.Tensor, bias: Any) -> ms.Tensor:
        padding: Any = self.padding
        if self.padding_mode != "zeros":
            input, padding = pad(input, self._reversed_padding_repeated_twice, self.padding_mode), 0
        return conv(input, weight, bias, self.stride, padding, self.dilation, self.groups)

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return self._conv_forward(input, self.weight, self.bias)


class Conv1d(_Conv, ms.nn.Conv1d):
    """Its weight has torch's three axes."""

    _rank = 1


class Conv2d(_Conv, ms.nn.Conv2d):
    """Has a bias, and pads only when it is told to."""

    _rank = 2


class Conv3d(_Conv, ms.nn.Conv3d):
    """Has a bias, and pads only when it is told to."""

    _rank = 3


class _ConvTranspose(ConvNd):
    """A transposed convolution over `_rank` axes."""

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
            raise ValueError("a transposed convolution pads with zeros only")
        sizes = in_channels, out_channels, _axis_sizes(kernel_size, self._rank), stride, padding
        super().__init__(*sizes, dilation, True, output_padding, groups, bias, "zeros", None, dtype)

    def _output_padding(
        self,
        input: ms.Tensor,
        output_size: Any,
        stride: Any,
        padding: Any,
        kernel_size: Any,
        num_spatial_dims: int,
        dilation: Any = None,
    ) -> Any:
        if output_size is None:
            return self.output_padding
        extras = []
        for axis in range(-num_spatial_dims, 0):
            reach = (kernel_size[axis] - 1) * (dilation[axis] if dilation else 1) + 1
            least = (input.shape[axis] - 1) * stride[axis] + reach - 2 * padding[axis]
            if not least <= output_size[axis] < least + stride[axis]:
                raise ValueError(f"an input of {input.shape} gives no output of {output_size}")
            extras.append(output_size[axis] - least)
        return extras

    def construct(self, input: ms.Tensor, output_size: Any = None) -> ms.Tensor:
        steps = self.stride, self.padding
        extras = self._output_padding(
            input, output_size, *steps, self.kernel_size, self._rank, self.dilation
        )
        options = *steps, extras, self.groups, self.dilation
        return conv_transpose(input, self.weight, self.bias, *options)


class ConvTranspose1d(_ConvTranspose, ms.nn.Conv1dTranspose):
    """Its weight has torch's three axes."""

    _rank = 1


class ConvTranspose2d(_ConvTranspose, ms.nn.Conv2dTranspose):
    """Has a bias, and pads only when it is told to."""

    _rank = 2


class ConvTranspose3d(_ConvTranspose, ms.nn.Conv3dTranspose):
    """Has a bias, and pads only when it is told to."""

    _rank = 3
