"""Pooling over regions of interest, and deformable convolution."""

import functools
import math
from collections.abc import Callable
from typing import Any

import paddle

from .nn_common import _all_tracked, _parameter, _per_axis, _reset_uniform


def _pool_regions(
    pool: Callable[..., Any], input: paddle.Tensor, boxes: Any, output_size: Any, *options: Any
) -> paddle.Tensor:
    """Paddle wants boxes grouped by image, with a count for each, where torch's name the image."""
    size, order = _per_axis(output_size, 2), None
    if isinstance(boxes, paddle.Tensor):
        if boxes.ndim != 2 or boxes.shape[1] != 5:
            raise ValueError(f"a tensor of boxes must have the shape [K, 5], not {boxes.shape}")
        images = [int(row[0]) for row in boxes.tolist()]
        order = sorted(range(len(images)), key=images.__getitem__)
        corners = boxes[:, 1:].contiguous()
    else:
        if any(each.shape[1:] != [4] for each in boxes):
            raise ValueError("each tensor in a list of boxes must have the shape [L, 4]")
        images = [image for image, each in enumerate(boxes) for _ in range(len(each))]
        corners = paddle.concat(list(boxes))
    if not images:
        return paddle.zeros([0, input.shape[1], *size], input.dtype) + input.sum() * 0
    counts = [images.count(image) for image in range(len(input))]
    if sum(counts) != len(images):
        raise IndexError(f"a box belongs to none of the {len(input)} images")
    # Paddle has no half-precision kernels for these.
    values = input.astype("float64" if input.dtype == paddle.float64 else "float32").contiguous()
    corners = corners.detach().astype(values.dtype)
    corners = corners[paddle.to_tensor(order)] if order else corners
    output = pool(values, corners, paddle.to_tensor(counts, "int32"), size, *options)
    return (output[paddle.to_tensor(order).argsort()] if order else output).astype(input.dtype)


def _bin_weights(low: float, high: float, bins: int, samples: int, cells: int) -> paddle.Tensor:
    """Along one axis, give each cell's share in the mean of each bin's linear samples."""
    samples = samples if samples > 0 else math.ceil((high - low) / bins)
    if samples <= 0:
        return paddle.zeros([bins, cells], "float64")
    steps = (paddle.arange(bins * samples, dtype="float64") + 0.5) / (bins * samples)
    places = (low + steps * (high - low)).reshape([bins, samples, 1])
    distances = (places.clip(0, cells - 1) - paddle.arange(cells, dtype="float64")).abs()
    is_near = (places >= -1) & (places <= cells)
    return ((1 - distances).clip(0) * is_near.astype("float64")).mean(1)


def _aligned_pool(
    input: Any, boxes: Any, counts: Any, size: Any, scale: float, samples: int
) -> Any:
    """Paddle's backward pass widens boxes to a whole cell, so thinner ones are pooled here."""
    output = paddle.vision.ops.roi_align(input, boxes, counts, size, scale, samples, True)
    if output.stop_gradient:
        return output
    images = [image for image, count in enumerate(counts.tolist()) for _ in range(count)]
    thin = {}
    for index, (left, top, right, bottom) in enumerate((boxes * scale - 0.5).tolist()):
        if min(right - left, bottom - top) < 1:
            rows = _bin_weights(top, bottom, size[0], samples, input.shape[2]).astype(input.dtype)
            columns = _bin_weights(left, right, size[1], samples, input.shape[3]).astype(
                input.dtype
            )
            thin[index] = rows @ input[images[index]] @ columns.T
    if not thin:
        return output
    return paddle.scatter(output, paddle.to_tensor([*thin]), paddle.stack([*thin.values()]))


def roi_align(
    input: paddle.Tensor,
    boxes: Any,
    output_size: Any,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = False,
) -> paddle.Tensor:
    """Take boxes as torch does: rows that start with the image's index, or a tensor an image."""
    pool = (
        _aligned_pool if aligned else functools.partial(paddle.vision.ops.roi_align, aligned=False)
    )
    return _pool_regions(pool, input, boxes, output_size, float(spatial_scale), sampling_ratio)


def roi_pool(
    input: paddle.Tensor, boxes: Any, output_size: Any, spatial_scale: float = 1.0
) -> paddle.Tensor:
    """Take boxes as torch does: rows that start with the image's index, or a tensor an image."""
    pool = paddle.vision.ops.roi_pool
    return _pool_regions(pool, input, boxes, output_size, float(spatial_scale))


class RoIAlign(paddle.nn.Layer):
    """Averages bilinear samples over a grid on each box."""

    def __init__(
        self, output_size: Any, spatial_scale: float, sampling_ratio: int, aligned: bool = False
    ) -> None:
        super().__init__()
        self.output_size, self.spatial_scale = output_size, spatial_scale
        self.sampling_ratio, self.aligned = sampling_ratio, aligned

    def forward(self, input: paddle.Tensor, rois: Any) -> paddle.Tensor:
        options = self.output_size, self.spatial_scale, self.sampling_ratio, self.aligned
        return roi_align(input, rois, *options)


class RoIPool(paddle.nn.Layer):
    """Takes the maxima over a grid on each box."""

    def __init__(self, output_size: Any, spatial_scale: float) -> None:
        super().__init__()
        self.output_size, self.spatial_scale = output_size, spatial_scale

    def forward(self, input: paddle.Tensor, rois: Any) -> paddle.Tensor:
        return roi_pool(input, rois, self.output_size, self.spatial_scale)


def deform_conv2d(
    input: paddle.Tensor,
    offset: paddle.Tensor,
    weight: paddle.Tensor,
    bias: paddle.Tensor | None = None,
    stride: Any = (1, 1),
    padding: Any = (0, 0),
    dilation: Any = (1, 1),
    mask: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Work out both numbers of groups from the shapes, as torch does."""
    taps = math.prod(weight.shape[2:])
    offset_groups, spare = divmod(offset.shape[1], 2 * taps)
    if spare or not offset_groups:
        raise RuntimeError(f"offset needs a multiple of {2 * taps} channels, not {offset.shape[1]}")
    # Paddle's own padding gives no gradient to an offset that points right at it, as zeros do.
    rows, columns = _per_axis(padding, 2)
    input = paddle.compat.nn.functional.pad(input, [columns, columns, rows, rows])
    operands = [t if t is None else t.contiguous() for t in (input, offset, weight, mask)]
    input, offset, weight, mask = _all_tracked(*operands)
    steps = [list(_per_axis(value, 2)) for value in (stride, 0, dilation)]
    groups = offset_groups, input.shape[1] // weight.shape[1]
    return paddle.vision.ops.deform_conv2d(input, offset, weight, bias, *steps, *groups, mask)


class DeformConv2d(paddle.vision.ops.DeformConv2D):
    """Has torch's arguments, attributes and initial weights."""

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
    ) -> None:
        paddle.nn.Layer.__init__(self)
        if in_channels % groups or out_channels % groups:
            raise ValueError("in_channels and out_channels must be divisible by groups")
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.padding, self.dilation = (
            _per_axis(value, 2) for value in (kernel_size, stride, padding, dilation)
        )
        shape = [out_channels, in_channels // groups, *self.kernel_size]
        self.weight = _parameter(shape, None, None)
        self.register_parameter("bias", _parameter([out_channels], None, None) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_uniform(math.prod(self.weight.shape[1:]), self.weight, self.bias)

    def forward(self, input: paddle.Tensor, offset: paddle.Tensor, mask: Any = None) -> Any:
        steps = self.stride, self.padding, self.dilation
        return deform_conv2d(input, offset, self.weight, self.bias, *steps, mask)
