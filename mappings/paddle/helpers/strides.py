"""Views by strides, and methods that point a tensor at other memory."""

import math
from typing import Any

import paddle

from .axes import _integers
from .dispatch import _tensor_method
from .indexing import put
from .operands import _converted, _whole


def _needs_gradient(x: paddle.Tensor) -> bool:
    """Tell whether what is computed from `x` joins the graph."""
    return bool(x.requires_grad and paddle.is_grad_enabled())


def _offset_in(x: paddle.Tensor, storage_offset: Any = None) -> int:
    """Give an offset in items, by default that of `x`, which Paddle counts in bytes."""
    return _whole(x.offset // x.element_size() if storage_offset is None else storage_offset)


def _places(size: Any, stride: Any, offset: int) -> paddle.Tensor:
    """Give the place in memory of each item of a view."""
    places = paddle.full([], offset, "int64")
    for length, step in zip(_integers((size,)), _integers((stride,)), strict=True):
        places = places.unsqueeze(-1) + paddle.arange(length) * step
    return places


def _memory(x: paddle.Tensor, wanted: paddle.Tensor) -> paddle.Tensor:
    """Copy the memory behind `x`, as far as the `wanted` places; gradients flow back to `x`."""
    own = _places(x.shape, x.strides, _offset_in(x))
    length = max((int(places.max()) + 1 for places in (own, wanted) if places.size), default=0)
    return put(x.detach().as_strided([length], [1]), own, x)


def as_strided(
    input: paddle.Tensor, size: Any, stride: Any, storage_offset: Any = None
) -> paddle.Tensor:
    """Count the offset in items, and add up the gradients of items that overlap."""
    offset = _offset_in(input, storage_offset)
    if not _needs_gradient(input):
        in_bytes = offset * input.element_size()
        return input.as_strided(_integers((size,)), _integers((stride,)), in_bytes)
    places = _places(size, stride, offset)
    return paddle.gather(_memory(input, places), places.flatten()).reshape(places.shape)


def as_strided_(
    input: paddle.Tensor, size: Any, stride: Any, storage_offset: Any = None
) -> paddle.Tensor:
    """Paddle has no as_strided_."""
    if not _needs_gradient(input):
        input.data = as_strided(input, size, stride, storage_offset)
        return input
    result = as_strided(input, size, stride, storage_offset)
    input.data = paddle.empty_like(result)  # so that other views of the old memory stay intact
    return paddle.assign(result, input)


def as_strided_scatter(
    input: paddle.Tensor, src: paddle.Tensor, size: Any, stride: Any, storage_offset: Any = None
) -> paddle.Tensor:
    """Paddle has no as_strided_scatter."""
    places = _places(size, stride, _offset_in(input, storage_offset))
    memory, values = _memory(input, places), _converted(src, input.dtype).flatten()
    if memory.requires_grad:
        # torch gives the input the gradient of the overwritten items, and of no others.
        old = paddle.gather(memory, places.flatten())
        values = values + (old - old.detach())
    memory = put(memory.detach(), places, values)
    return as_strided(memory, input.shape, input.strides, _offset_in(input))


def slice_inverse(input: paddle.Tensor, src: paddle.Tensor, *_: Any, **__: Any) -> paddle.Tensor:
    """Paddle has no slice_inverse; the layout of `src` alone decides the result."""
    return as_strided(input, src.shape, src.strides, _offset_in(src))


def unfold(input: paddle.Tensor, dimension: int, size: Any, step: Any) -> paddle.Tensor:
    """Take a 0-d tensor, and add up the gradients of windows that overlap."""
    size, step = _whole(size), _whole(step)
    if not input.ndim:
        return input.reshape([1])[:size]
    axis = dimension % input.ndim
    if not _needs_gradient(input):
        return input.unfold(axis, size, step)
    places = _places([(input.shape[axis] - size) // step + 1, size], [step, 1], 0)
    windows = paddle.index_select(input, places.flatten(), axis).unflatten(axis, places.shape)
    return windows.moveaxis(axis + 1, -1)


@_tensor_method("resize_")
def tensor_resize_(
    self: paddle.Tensor, *sizes: Any, size: Any = None, memory_format: None = None
) -> paddle.Tensor:
    """Take sizes one by one, and a view, of which Paddle's own keeps the wrong items."""
    shape = _integers(sizes, size)
    if shape == list(self.shape):
        return self
    count = math.prod(shape)
    kept = min(count, self.size)
    items = as_strided(self.detach(), [kept], [1]) if kept else self.new_zeros([0])
    if count > kept:
        items = paddle.concat([items, self.new_zeros([count - kept])])
    self.data = items.reshape(shape)
    return self


def resize_as_(
    input: paddle.Tensor, the_template: paddle.Tensor, *, memory_format: None = None
) -> paddle.Tensor:
    """Paddle has no resize_as_."""
    return tensor_resize_(input, the_template.shape)


@_tensor_method("set_")
def tensor_set_(
    self: paddle.Tensor,
    source: paddle.Tensor | None = None,
    storage_offset: Any = 0,
    size: Any = None,
    stride: Any = None,
) -> paddle.Tensor:
    """Count the offset in items, and take a view, of which Paddle's own reads the wrong items."""
    shared = self.new_zeros([0]) if source is None else source.detach()
    if size is not None:
        shape = _integers((size,))
        steps = stride or [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        shared = as_strided(shared, shape, steps, _offset_in(shared) + _whole(storage_offset))
    self.data = shared
    return self


@_tensor_method("is_set_to")
def tensor_is_set_to(self: paddle.Tensor, tensor: paddle.Tensor) -> bool:
    """Paddle has no is_set_to."""
    first, second = ((x.data_ptr(), x.shape, x.strides) for x in (self, tensor))
    return first == second


@_tensor_method("dim_order")
def tensor_dim_order(self: paddle.Tensor, *, ambiguity_check: Any = False) -> tuple[int, ...]:
    """Paddle has no dim_order."""
    axes = range(self.ndim)
    return tuple(axes if self.is_contiguous() else sorted(axes, key=lambda i: -self.strides[i]))


tensor_storage_offset = _tensor_method("storage_offset")(_offset_in)
tensor_as_strided = _tensor_method("as_strided")(as_strided)
tensor_as_strided_ = _tensor_method("as_strided_")(as_strided_)
tensor_as_strided_scatter = _tensor_method("as_strided_scatter")(as_strided_scatter)
tensor_resize_as_ = _tensor_method("resize_as_")(resize_as_)
tensor_unfold = _tensor_method("unfold")(unfold)
