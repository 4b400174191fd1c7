"""Padding."""

from typing import Any

import paddle

from .nn_common import _per_axis
from .operands import _whole


def _cropped(input: paddle.Tensor, sizes: list[int]) -> paddle.Tensor:
    """Cut off what the negative ones among torch's padding sizes ask for."""
    for place, size in enumerate(sizes):
        if size < 0:
            axis = input.ndim - 1 - place // 2
            start, end = (0, size) if place % 2 else (-size, input.shape[axis])
            input = paddle.slice(input, [axis], [start], [end]).clone()
    return input


def pad(input: paddle.Tensor, pad: Any, mode: str = "constant", value: Any = None) -> paddle.Tensor:
    """Pad from the last axis backwards, crop by negative sizes, and take masks and bytes."""
    sizes, output = [_whole(size) for size in pad], input
    margins = [max(size, 0) for size in sizes]
    if input.dtype in (paddle.bool, paddle.uint8, paddle.int8, paddle.int16):
        output = input.astype("int32")
    if mode == "constant":
        margins += [0] * (2 * input.ndim - len(sizes))
        fill, inwards = float(value or 0), {"pad_from_left_axis": False}
        fill = float(bool(fill)) if input.dtype == paddle.bool else fill
        output = paddle.nn.functional.pad(_cropped(output, sizes), margins, value=fill, **inwards)
    elif mode == "circular":
        output = paddle.compat.nn.functional.pad(_cropped(output, sizes), margins, mode)
    else:  # these read the cells that are cut off, too
        output = _cropped(paddle.compat.nn.functional.pad(output, margins, mode), sizes)
    return output.astype(input.dtype)


def _constant_pad(input: paddle.Tensor, sizes: Any, value: Any) -> paddle.Tensor:
    """Call `pad` for a function whose parameter has taken that name."""
    return pad(input, sizes, "constant", value)


def constant_pad_nd(input: paddle.Tensor, pad: Any, value: Any = 0) -> paddle.Tensor:
    """Pad with a constant, which comes third here."""
    return _constant_pad(input, pad, value)


class _Pad(paddle.nn.Layer):
    """Padding with torch's `padding` attribute, negative sizes and unbatched inputs."""

    _dims: int
    _mode = "constant"
    value: Any = 0.0

    def __init__(self, padding: Any) -> None:
        paddle.nn.Layer.__init__(self)
        self.padding = _per_axis(padding, 2 * self._dims)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return pad(input, self.padding, self._mode, self.value)

    def extra_repr(self) -> str:
        return str(self.padding)


class _ConstantPad(_Pad):
    """Padding with a given value."""

    def __init__(self, padding: Any, value: Any) -> None:
        super().__init__(padding)
        self.value = value


class ConstantPad1d(_ConstantPad, paddle.nn.ConstantPad1D):
    """torch's ConstantPad1d, as an instance of Paddle's layer."""

    _dims = 1


class ConstantPad2d(_ConstantPad, paddle.nn.ConstantPad2D):
    """torch's ConstantPad2d, as an instance of Paddle's layer."""

    _dims = 2


class ConstantPad3d(_ConstantPad, paddle.nn.ConstantPad3D):
    """torch's ConstantPad3d, as an instance of Paddle's layer."""

    _dims = 3


class ZeroPad1d(_Pad, paddle.nn.ZeroPad1D, paddle.nn.ConstantPad1D):
    """torch's ZeroPad1d, as an instance of Paddle's layer."""

    _dims = 1


class ZeroPad2d(_Pad, paddle.nn.ZeroPad2D, paddle.nn.ConstantPad2D):
    """torch's ZeroPad2d, as an instance of Paddle's layer."""

    _dims = 2


class ZeroPad3d(_Pad, paddle.nn.ZeroPad3D, paddle.nn.ConstantPad3D):
    """torch's ZeroPad3d, as an instance of Paddle's layer."""

    _dims = 3


class ReflectionPad1d(_Pad, paddle.nn.ReflectionPad1D):
    """torch's ReflectionPad1d, as an instance of Paddle's layer."""

    _dims, _mode = 1, "reflect"


class ReflectionPad2d(_Pad, paddle.nn.ReflectionPad2D):
    """torch's ReflectionPad2d, as an instance of Paddle's layer."""

    _dims, _mode = 2, "reflect"


class ReflectionPad3d(_Pad, paddle.nn.ReflectionPad3D):
    """torch's ReflectionPad3d, as an instance of Paddle's layer."""

    _dims, _mode = 3, "reflect"


class ReplicationPad1d(_Pad, paddle.nn.ReplicationPad1D):
    """torch's ReplicationPad1d, as an instance of Paddle's layer."""

    _dims, _mode = 1, "replicate"


class ReplicationPad2d(_Pad, paddle.nn.ReplicationPad2D):
    """torch's ReplicationPad2d, as an instance of Paddle's layer."""

    _dims, _mode = 2, "replicate"


class ReplicationPad3d(_Pad, paddle.nn.ReplicationPad3D):
    """torch's ReplicationPad3d, as an instance of Paddle's layer."""

    _dims, _mode = 3, "replicate"


class CircularPad1d(_Pad, paddle.nn.CircularPad1D):
    """torch's CircularPad1d, as an instance of Paddle's layer."""

    _dims, _mode = 1, "circular"


class CircularPad2d(_Pad, paddle.nn.CircularPad2D):
    """torch's CircularPad2d, as an instance of Paddle's layer."""

    _dims, _mode = 2, "circular"


class CircularPad3d(_Pad, paddle.nn.CircularPad3D):
    """torch's CircularPad3d, as an instance of Paddle's layer."""

    _dims, _mode = 3, "circular"
