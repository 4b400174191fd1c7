"""Layers that only move cells: shuffles, patches and flattening."""

import math
from typing import Any

import paddle

from .nn_common import _per_axis


def pixel_shuffle(input: paddle.Tensor, upscale_factor: int) -> paddle.Tensor:
    """Take any number of batch axes, and any dtype."""
    (*batch, channels, height, width), factor = input.shape, int(upscale_factor)
    channels //= factor**2
    blocks = input.reshape([math.prod(batch), channels, factor, factor, height, width])
    shape = [*batch, channels, height * factor, width * factor]
    return blocks.transpose([0, 1, 4, 2, 5, 3]).clone().reshape(shape)


def pixel_unshuffle(input: paddle.Tensor, downscale_factor: int) -> paddle.Tensor:
    """Take any number of batch axes, and any dtype."""
    (*batch, channels, height, width), factor = input.shape, int(downscale_factor)
    height, width = height // factor, width // factor
    blocks = input.reshape([math.prod(batch), channels, height, factor, width, factor])
    shape = [*batch, channels * factor**2, height, width]
    return blocks.transpose([0, 1, 3, 5, 2, 4]).clone().reshape(shape)


def channel_shuffle(input: paddle.Tensor, groups: int) -> paddle.Tensor:
    """Take any number of spatial axes, and any dtype."""
    batch, channels, *rest = input.shape
    blocks = input.reshape([batch, int(groups), channels // int(groups), math.prod(rest)])
    return blocks.transpose([0, 2, 1, 3]).clone().reshape(input.shape)


def unfold_patches(
    input: paddle.Tensor, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
) -> paddle.Tensor:
    """Take torch's order of arguments, masks and unbatched inputs."""
    sizes = [list(_per_axis(size, 2)) for size in (kernel_size, stride, padding, dilation)]
    batch = input if input.ndim == 4 else input[None]
    batch = batch.astype("float32") if input.dtype == paddle.bool else batch
    output = paddle.nn.functional.unfold(batch, *sizes).astype(input.dtype)
    return output if input.ndim == 4 else output[0]


def fold(
    input: paddle.Tensor,
    output_size: Any,
    kernel_size: Any,
    dilation: Any = 1,
    padding: Any = 0,
    stride: Any = 1,
) -> paddle.Tensor:
    """Take torch's order of arguments and unbatched inputs."""
    if input.ndim == 2:
        return fold(input[None], output_size, kernel_size, dilation, padding, stride)[0]
    sizes = output_size, kernel_size, stride, padding, dilation
    return paddle.nn.functional.fold(input, *(list(_per_axis(size, 2)) for size in sizes))


class PixelShuffle(paddle.nn.PixelShuffle):
    """Has torch's `upscale_factor`, and takes inputs of any rank and dtype."""

    def __init__(self, upscale_factor: int) -> None:
        super().__init__(int(upscale_factor))
        self.upscale_factor = upscale_factor

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return pixel_shuffle(input, self.upscale_factor)


class PixelUnshuffle(paddle.nn.PixelUnshuffle):
    """Has torch's `downscale_factor`, and takes inputs of any rank and dtype."""

    def __init__(self, downscale_factor: int) -> None:
        super().__init__(int(downscale_factor))
        self.downscale_factor = downscale_factor

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return pixel_unshuffle(input, self.downscale_factor)


class ChannelShuffle(paddle.nn.ChannelShuffle):
    """Has torch's `groups`, and takes inputs of any rank and dtype."""

    def __init__(self, groups: int) -> None:
        super().__init__(int(groups))
        self.groups = groups

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return channel_shuffle(input, self.groups)


class Unfold(paddle.compat.nn.Unfold):
    """Has torch's attributes, and also takes an unbatched input."""

    def __init__(
        self, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
    ) -> None:
        super().__init__(kernel_size, dilation, padding, stride)
        self.kernel_size, self.dilation = kernel_size, dilation
        self.padding, self.stride = padding, stride

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return unfold_patches(input, self.kernel_size, self.dilation, self.padding, self.stride)


class Fold(paddle.nn.Fold):
    """Has torch's attributes, and also takes an unbatched input."""

    def __init__(
        self,
        output_size: Any,
        kernel_size: Any,
        dilation: Any = 1,
        padding: Any = 0,
        stride: Any = 1,
    ) -> None:
        super().__init__(output_size, kernel_size, dilation, padding, stride)
        self.output_size, self.kernel_size, self.dilation = output_size, kernel_size, dilation
        self.padding, self.stride = padding, stride

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        sizes = self.output_size, self.kernel_size, self.dilation, self.padding, self.stride
        return fold(input, *sizes)


class Flatten(paddle.nn.Flatten):
    """Has torch's names for the two axes, and a second derivative."""

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__(start_dim, end_dim)
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return input.reshape(input.detach().flatten(self.start_dim, self.end_dim).shape)


class Unflatten(paddle.nn.Unflatten):
    """Has torch's names for the axis and the sizes."""

    def __init__(self, dim: int, unflattened_size: Any) -> None:
        super().__init__(dim, unflattened_size)
        self.dim, self.unflattened_size = dim, unflattened_size

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        axis = range(input.ndim)[self.dim]
        sizes = _per_axis(self.unflattened_size, 1)
        return input.reshape([*input.shape[:axis], *sizes, *input.shape[axis + 1 :]])
