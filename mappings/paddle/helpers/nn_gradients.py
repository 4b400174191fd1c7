"""The gradients of a convolution, as convolutions, so that they can be differentiated in turn."""

from typing import Any

import paddle

from .nn_common import _per_axis
from .nn_convolution import conv_nd, conv_transpose_nd


def conv_input_gradient(
    input_size: Any,
    weight: paddle.Tensor,
    grad_output: paddle.Tensor,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> paddle.Tensor:
    """Convolve transposed, and add the cells that the stride had left over."""
    options = (_per_axis(value, weight.ndim - 2) for value in (stride, padding, dilation))
    axes = zip(input_size[2:], weight.shape[2:], *options, strict=True)
    extra = [(size + 2 * pad - gap * (k - 1) - 1) % step for size, k, step, pad, gap in axes]
    return conv_transpose_nd(grad_output, weight, None, stride, padding, extra, groups, dilation)


def conv_weight_gradient(
    input: paddle.Tensor,
    weight_size: Any,
    grad_output: paddle.Tensor,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> paddle.Tensor:
    """Convolve the input with the gradient, with the batch in the place of the channels."""
    parts = [
        conv_nd(x.moveaxis(0, 1), g.moveaxis(0, 1), None, dilation, padding, stride)
        for x, g in zip(input.chunk(groups, 1), grad_output.chunk(groups, 1), strict=True)
    ]
    return paddle.concat(parts, 1).moveaxis(0, 1)[tuple(map(slice, weight_size))].clone()
