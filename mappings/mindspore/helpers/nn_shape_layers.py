"""Layers that pad, resize and rearrange."""

from typing import Any

import mindspore as ms
from mindspore import mint

from .nn_common import _axis_sizes
from .nn_module import Module, _described, _settings
from .nn_resampling import channel_shuffle, interpolate, pixel_shuffle, pixel_unshuffle
from .nn_windows import fold, pad, unfold


class _Pad(Module):
    """Pads the last `_rank` axes in `_mode`."""

    def __init__(self, padding: Any) -> None:
        super().__init__()
        self.padding = _axis_sizes(padding, 2 * self._rank)

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return pad(input, self.padding, self._mode, self.__dict__.get("value"))

    def extra_repr(self) -> str:
        return _described(self, "padding value")


class _ConstantPad(_Pad):
    """Pads with one value."""

    _mode = "constant"

    def __init__(self, padding: Any, value: float) -> None:
        super().__init__(padding)
        self.value = value


class _ZeroPad(_ConstantPad):
    """Pads with zeros."""

    def __init__(self, padding: Any) -> None:
        super().__init__(padding, 0.0)


class ConstantPad1d(_ConstantPad, ms.nn.ConstantPad1d):
    """For sequences."""

    _rank = 1


class ConstantPad2d(_ConstantPad, ms.nn.ConstantPad2d):
    """For images."""

    _rank = 2


class ConstantPad3d(_ConstantPad, ms.nn.ConstantPad3d):
    """For volumes."""

    _rank = 3


class ZeroPad1d(_ZeroPad, mint.nn.ZeroPad1d):
    """For sequences."""

    _rank = 1


class ZeroPad2d(_ZeroPad, ms.nn.ZeroPad2d):
    """For images."""

    _rank = 2


class ZeroPad3d(_ZeroPad, mint.nn.ZeroPad3d):
    """For volumes."""

    _rank = 3


class ReflectionPad1d(_Pad, ms.nn.ReflectionPad1d):
    """For sequences."""

    _rank, _mode = 1, "reflect"


class ReflectionPad2d(_Pad, ms.nn.ReflectionPad2d):
    """For images."""

    _rank, _mode = 2, "reflect"


class ReflectionPad3d(_Pad, ms.nn.ReflectionPad3d):
    """For volumes."""

    _rank, _mode = 3, "reflect"


class ReplicationPad1d(_Pad, ms.nn.ReplicationPad1d):
    """For sequences."""

    _rank, _mode = 1, "replicate"


class ReplicationPad2d(_Pad, ms.nn.ReplicationPad2d):
    """For images."""

    _rank, _mode = 2, "replicate"


class ReplicationPad3d(_Pad, ms.nn.ReplicationPad3d):
    """For volumes."""

    _rank, _mode = 3, "replicate"


class CircularPad1d(_Pad):
    """For sequences."""

    _rank, _mode = 1, "circular"


class CircularPad2d(_Pad):
    """For images."""

    _rank, _mode = 2, "circular"


class CircularPad3d(_Pad):
    """For volumes."""

    _rank, _mode = 3, "circular"


@_settings
class Upsample(Module, ms.nn.Upsample):
    """Picks torch's cells, at any scale."""

    size: Any = None
    scale_factor: Any = None
    mode: str = "nearest"
    align_corners: bool | None = None
    recompute_scale_factor: bool | None = None

    def __post_init__(self) -> None:
        self.name = type(self).__name__
        if isinstance(self.scale_factor, tuple):
            self.scale_factor = tuple(map(float, self.scale_factor))
        elif isinstance(self.scale_factor, int):
            self.scale_factor = float(self.scale_factor)

    def construct(self, input: ms.Tensor) -> Any:
        options = self.mode, self.align_corners, self.recompute_scale_factor
        return interpolate(input, self.size, self.scale_factor, *options)


class UpsamplingNearest2d(Upsample, mint.nn.UpsamplingNearest2d):
    """An obsolete form of Upsample."""

    def __init__(self, size: Any = None, scale_factor: Any = None) -> None:
        super().__init__(size, scale_factor)


class UpsamplingBilinear2d(Upsample, mint.nn.UpsamplingBilinear2d):
    """An obsolete form of Upsample."""

    def __init__(self, size: Any = None, scale_factor: Any = None) -> None:
        super().__init__(size, scale_factor, "bilinear", True)


@_settings
class Unfold(Module, mint.nn.Unfold):
    """Runs on the CPU."""

    kernel_size: Any
    dilation: Any = 1
    padding: Any = 0
    stride: Any = 1

    def construct(self, input: ms.Tensor) -> Any:
        return unfold(input, self.kernel_size, self.dilation, self.padding, self.stride)


@_settings
class Fold(Module, mint.nn.Fold):
    """Runs on the CPU."""

    output_size: Any
    kernel_size: Any
    dilation: Any = 1
    padding: Any = 0
    stride: Any = 1

    def construct(self, input: ms.Tensor) -> Any:
        window = self.kernel_size, self.dilation, self.padding, self.stride
        return fold(input, self.output_size, *window)


@_settings
class PixelShuffle(Module, ms.nn.PixelShuffle):
    """MindSpore's layer with torch's methods."""

    upscale_factor: int

    def construct(self, input: ms.Tensor) -> Any:
        return pixel_shuffle(input, self.upscale_factor)


@_settings
class PixelUnshuffle(Module, ms.nn.PixelUnshuffle):
    """MindSpore's layer with torch's methods."""

    downscale_factor: int

    def construct(self, input: ms.Tensor) -> Any:
        return pixel_unshuffle(input, self.downscale_factor)


@_settings
class ChannelShuffle(Module, ms.nn.ChannelShuffle):
    """MindSpore's layer with torch's methods."""

    groups: int

    def construct(self, input: ms.Tensor) -> Any:
        return channel_shuffle(input, self.groups)


@_settings
class Flatten(Module, ms.nn.Flatten):
    """MindSpore's layer with torch's methods."""

    start_dim: int = 1
    end_dim: int = -1

    def construct(self, input: ms.Tensor) -> Any:
        return mint.flatten(input, self.start_dim, self.end_dim)


@_settings
class Unflatten(Module, ms.nn.Unflatten):
    """Has torch's `dim`."""

    dim: int
    unflattened_size: Any

    def construct(self, input: ms.Tensor) -> Any:
        axis, shape = self.dim % input.ndim, input.shape
        return input.reshape(*shape[:axis], *self.unflattened_size, *shape[axis + 1 :])
