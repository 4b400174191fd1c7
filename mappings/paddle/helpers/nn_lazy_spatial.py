"""Convolutions and normalisations that learn their number of channels from the first input."""

from collections.abc import Sequence
from typing import Any

import paddle

from .nn_convolution import (
    Conv1d,
    Conv2d,
    Conv3d,
    ConvTranspose1d,
    ConvTranspose2d,
    ConvTranspose3d,
)
from .nn_normalization import (
    BatchNorm1d,
    BatchNorm2d,
    BatchNorm3d,
    InstanceNorm1d,
    InstanceNorm2d,
    InstanceNorm3d,
)


def _give_shape(tensor: paddle.Tensor | None, shape: Sequence[int]) -> None:
    """Resize a parameter or a buffer in place, since an optimizer may already hold it."""
    if tensor is not None:
        tensor.data = paddle.zeros(list(shape), dtype=tensor.dtype, device=tensor.place)


class _LazyChannels(paddle.nn.Layer):
    """A layer that is built for no channels, and turns into the ordinary one when first called."""

    cls_to_become: Any

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.initialize_parameters(args[0] if args else kwargs["input"])
        output = super().__call__(*args, **kwargs)
        self.__class__ = self.cls_to_become or type(self)
        return output

    def has_uninitialized_params(self) -> bool:
        return any(0 in tensor.shape for tensor in (*self.parameters(), *self.buffers()))


class _LazyConv(_LazyChannels):
    """A convolution without `in_channels`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(0, *args, **kwargs)

    def initialize_parameters(self, input: paddle.Tensor, *args: Any, **kwargs: Any) -> None:
        self.in_channels = input.shape[-self._dims - 1]
        if self.has_uninitialized_params():
            if self.in_channels % self.groups:
                raise ValueError("in_channels must be divisible by groups")
            rows, columns = (self.out_channels, self.in_channels)[:: -1 if self.transposed else 1]
            _give_shape(self.weight, [rows, columns // self.groups, *self.kernel_size])
            self.reset_parameters()


class _LazyNorm(_LazyChannels):
    """A normalisation without `num_features`; unlike InstanceNorm, each has weights by default."""

    def __init__(
        self,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(0, eps, momentum, affine, track_running_stats, device, dtype, bias=bias)

    def initialize_parameters(self, input: paddle.Tensor) -> None:
        if self.has_uninitialized_params():
            self.num_features = input.shape[1]
            for tensor in self.weight, self.bias, self.running_mean, self.running_var:
                _give_shape(tensor, [self.num_features])
            self.reset_parameters()


class LazyConv1d(_LazyConv, Conv1d):
    """Becomes a Conv1d at its first call."""

    cls_to_become = Conv1d


class LazyConv2d(_LazyConv, Conv2d):
    """Becomes a Conv2d at its first call."""

    cls_to_become = Conv2d


class LazyConv3d(_LazyConv, Conv3d):
    """Becomes a Conv3d at its first call."""

    cls_to_become = Conv3d


class LazyConvTranspose1d(_LazyConv, ConvTranspose1d):
    """Becomes a ConvTranspose1d at its first call."""

    cls_to_become = ConvTranspose1d


class LazyConvTranspose2d(_LazyConv, ConvTranspose2d):
    """Becomes a ConvTranspose2d at its first call."""

    cls_to_become = ConvTranspose2d


class LazyConvTranspose3d(_LazyConv, ConvTranspose3d):
    """Becomes a ConvTranspose3d at its first call."""

    cls_to_become = ConvTranspose3d


class LazyBatchNorm1d(_LazyNorm, BatchNorm1d):
    """Becomes a BatchNorm1d at its first call."""

    cls_to_become = BatchNorm1d


class LazyBatchNorm2d(_LazyNorm, BatchNorm2d):
    """Becomes a BatchNorm2d at its first call."""

    cls_to_become = BatchNorm2d


class LazyBatchNorm3d(_LazyNorm, BatchNorm3d):
    """Becomes a BatchNorm3d at its first call."""

    cls_to_become = BatchNorm3d


class LazyInstanceNorm1d(_LazyNorm, InstanceNorm1d):
    """Becomes an InstanceNorm1d at its first call."""

    cls_to_become = InstanceNorm1d


class LazyInstanceNorm2d(_LazyNorm, InstanceNorm2d):
    """Becomes an InstanceNorm2d at its first call."""

    cls_to_become = InstanceNorm2d


class LazyInstanceNorm3d(_LazyNorm, InstanceNorm3d):
    """Becomes an InstanceNorm3d at its first call."""

    cls_to_become = InstanceNorm3d
