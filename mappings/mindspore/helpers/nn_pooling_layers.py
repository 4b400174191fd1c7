"""Pooling layers with torch's arguments and attributes."""

from typing import Any

import mindspore as ms

from .nn_common import _axis_sizes
from .nn_module import Module, _settings
from .nn_pooling import (
    adaptive_avg_pool1d,
    adaptive_avg_pool2d,
    adaptive_avg_pool3d,
    adaptive_max_pool1d,
    adaptive_max_pool2d,
    adaptive_max_pool3d,
    avg_pool1d,
    avg_pool2d,
    avg_pool3d,
    lp_pool1d,
    lp_pool2d,
    lp_pool3d,
    max_pool1d,
    max_pool2d,
    max_pool3d,
    max_unpool1d,
    max_unpool2d,
    max_unpool3d,
)


class _Pool(Module):
    """A pooling layer, whose stride is its kernel's size by default. MindSpore's is 1."""

    def __post_init__(self) -> None:
        if self.__dict__["stride"] is None:
            self.stride = self.kernel_size


@_settings
class _MaxPool(_Pool):
    """Takes the largest of each window."""

    kernel_size: Any
    stride: Any = None
    padding: Any = 0
    dilation: Any = 1
    return_indices: bool = False
    ceil_mode: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        window = self.kernel_size, self.stride, self.padding, self.dilation
        return self._function(input, *window, self.ceil_mode, self.return_indices)


class MaxPool1d(_MaxPool, ms.nn.MaxPool1d):
    """For sequences."""

    _function = staticmethod(max_pool1d)


class MaxPool2d(_MaxPool, ms.nn.MaxPool2d):
    """For images."""

    _function = staticmethod(max_pool2d)


class MaxPool3d(_MaxPool, ms.nn.MaxPool3d):
    """For volumes."""

    _function = staticmethod(max_pool3d)


@_settings
class _AvgPool(_Pool):
    """Takes the mean of each window."""

    kernel_size: Any
    stride: Any = None
    padding: Any = 0
    ceil_mode: bool = False
    count_include_pad: bool = True
    divisor_override: int | None = None

    def construct(self, input: ms.Tensor) -> Any:
        window = self.kernel_size, self.stride, self.padding, self.ceil_mode
        return self._function(input, *window, self.count_include_pad, self.divisor_override)


class AvgPool1d(_AvgPool, ms.nn.AvgPool1d):
    """For sequences."""

    _function = staticmethod(avg_pool1d)


class AvgPool2d(_AvgPool, ms.nn.AvgPool2d):
    """For images."""

    _function = staticmethod(avg_pool2d)


class AvgPool3d(_AvgPool, ms.nn.AvgPool3d):
    """For volumes."""

    _function = staticmethod(avg_pool3d)


@_settings
class _LPPool(Module):
    """Takes a norm of each window."""

    norm_type: float
    kernel_size: Any
    stride: Any = None
    ceil_mode: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return self._function(input, self.norm_type, self.kernel_size, self.stride, self.ceil_mode)


class LPPool1d(_LPPool, ms.nn.LPPool1d):
    """For sequences."""

    _function = staticmethod(lp_pool1d)


class LPPool2d(_LPPool, ms.nn.LPPool2d):
    """For images."""

    _function = staticmethod(lp_pool2d)


class LPPool3d(_LPPool):
    """For volumes."""

    _function = staticmethod(lp_pool3d)


@_settings
class _AdaptiveAvgPool(Module):
    """Takes means down to a given size."""

    output_size: Any

    def construct(self, input: ms.Tensor) -> Any:
        return self._function(input, self.output_size)


class AdaptiveAvgPool1d(_AdaptiveAvgPool, ms.nn.AdaptiveAvgPool1d):
    """For sequences."""

    _function = staticmethod(adaptive_avg_pool1d)


class AdaptiveAvgPool2d(_AdaptiveAvgPool, ms.nn.AdaptiveAvgPool2d):
    """For images."""

    _function = staticmethod(adaptive_avg_pool2d)


class AdaptiveAvgPool3d(_AdaptiveAvgPool, ms.nn.AdaptiveAvgPool3d):
    """For volumes."""

    _function = staticmethod(adaptive_avg_pool3d)


@_settings
class _AdaptiveMaxPool(Module):
    """Takes maxima down to a given size."""

    output_size: Any
    return_indices: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return self._function(input, self.output_size, self.return_indices)


class AdaptiveMaxPool1d(_AdaptiveMaxPool, ms.nn.AdaptiveMaxPool1d):
    """For sequences."""

    _function = staticmethod(adaptive_max_pool1d)


class AdaptiveMaxPool2d(_AdaptiveMaxPool, ms.nn.AdaptiveMaxPool2d):
    """For images."""

    _function = staticmethod(adaptive_max_pool2d)


class AdaptiveMaxPool3d(_AdaptiveMaxPool, ms.nn.AdaptiveMaxPool3d):
    """For volumes."""

    _function = staticmethod(adaptive_max_pool3d)


@_settings
class _MaxUnpool(_Pool):
    """Puts maxima back where they were found."""

    kernel_size: Any
    stride: Any = None
    padding: Any = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("kernel_size", "stride", "padding"):
            setattr(self, name, _axis_sizes(getattr(self, name), self._rank))

    def construct(self, input: ms.Tensor, indices: ms.Tensor, output_size: Any = None) -> Any:
        return self._function(
            input, indices, self.kernel_size, self.stride, self.padding, output_size
        )


class MaxUnpool1d(_MaxUnpool, ms.nn.MaxUnpool1d):
    """For sequences."""

    _rank, _function = 1, staticmethod(max_unpool1d)


class MaxUnpool2d(_MaxUnpool, ms.nn.MaxUnpool2d):
    """For images."""

    _rank, _function = 2, staticmethod(max_unpool2d)


class MaxUnpool3d(_MaxUnpool, ms.nn.MaxUnpool3d):
    """For volumes."""

    _rank, _function = 3, staticmethod(max_unpool3d)
