"""Tensor methods that reshape, cut and build tensors."""

import math
import numbers
from typing import Any

import paddle

from .creation import as_tensor, empty, make_tensor, ones, zeros
from .dispatch import _tensor_method
from .operands import _converted, _whole
from .shapes import chunk, repeat_interleave, split
from .tensor_math import _through_int32


def _integers(values: tuple[Any, ...], named: Any = None) -> list[int]:
    """Gather sizes or axes given singly, as one sequence or by keyword, as Python's own ints."""
    values = values if named is None else (named,)
    is_sequence = len(values) == 1 and isinstance(values[0], list | tuple)
    return [int(value) for value in (values[0] if is_sequence else values)]


@_tensor_method("view")
def tensor_view(
    self: paddle.Tensor, *sizes: Any, size: Any = None, dtype: Any = None
) -> paddle.Tensor:
    """Take a 0-d tensor, and NumPy's integers, which Paddle reads as a dtype."""
    if dtype is not None or (sizes and isinstance(sizes[0], paddle.dtype)):
        return self.view(dtype or sizes[0])
    return self.reshape(_integers(sizes, size))


@_tensor_method("reshape")
def tensor_reshape(self: paddle.Tensor, *values: Any, shape: Any = None) -> paddle.Tensor:
    """Take NumPy's integers."""
    return self.reshape(_integers(values, shape))


@_tensor_method("expand")
def tensor_expand(
    self: paddle.Tensor, *values: Any, size: Any = None, implicit: bool = False
) -> paddle.Tensor:
    """Take NumPy's integers."""
    return self.expand(_integers(values, size))


@_tensor_method("repeat")
def tensor_repeat(self: paddle.Tensor, *values: Any, repeats: Any = None) -> paddle.Tensor:
    """Take tensors and NumPy's integers."""
    return self.repeat(_integers(values, repeats))


@_tensor_method("tile")
def tensor_tile(self: paddle.Tensor, *values: Any, dims: Any = None) -> paddle.Tensor:
    """Take several counts, of which Paddle reads the first only."""
    return self.tile(_integers(values, dims))


@_tensor_method("flip")
def tensor_flip(self: paddle.Tensor, *values: Any, dims: Any = None) -> paddle.Tensor:
    """Take several axes, of which Paddle reads the first only."""
    return self.flip(_integers(values, dims))


@_tensor_method("squeeze")
def tensor_squeeze(self: paddle.Tensor, *dims: Any, dim: Any = None) -> paddle.Tensor:
    """Take several axes, of which Paddle reads the first only."""
    if not dims and dim is None:
        return self.squeeze()
    return self.squeeze(_integers(dims, dim))


@_tensor_method("squeeze_")
def tensor_squeeze_(self: paddle.Tensor, *dims: Any, dim: Any = None) -> paddle.Tensor:
    """Take `dim`, and several axes."""
    if not dims and dim is None:
        return self.squeeze_()
    return self.squeeze_(_integers(dims, dim))


@_tensor_method("unsqueeze_")
def tensor_unsqueeze_(self: paddle.Tensor, dim: int) -> paddle.Tensor:
    """Take `dim` by keyword."""
    return self.unsqueeze_(dim)


@_tensor_method("transpose_")
def tensor_transpose_(self: paddle.Tensor, dim0: int, dim1: int) -> paddle.Tensor:
    """Take two axes, where Paddle's takes their whole order."""
    order = list(range(self.ndim))
    order[dim0], order[dim1] = order[dim1], order[dim0]
    return self.transpose_(order)


@_tensor_method("reshape_as")
def tensor_reshape_as(self: paddle.Tensor, other: paddle.Tensor) -> paddle.Tensor:
    """Paddle has no reshape_as."""
    return self.reshape(other.shape)


@_tensor_method("movedim")
def tensor_movedim(self: paddle.Tensor, source: Any, destination: Any) -> paddle.Tensor:
    """Paddle calls it moveaxis."""
    return self.moveaxis(source, destination)


@_tensor_method("numel")
def tensor_numel(self: paddle.Tensor) -> int:
    """Return an int where Paddle returns a tensor."""
    return math.prod(self.shape)


@_tensor_method("nelement")
def tensor_nelement(self: paddle.Tensor) -> int:
    """Paddle has no nelement."""
    return math.prod(self.shape)


@_tensor_method("stride")
def tensor_stride(self: paddle.Tensor, dim: int | None = None) -> Any:
    """Return a tuple where Paddle returns a list."""
    return tuple(self.stride()) if dim is None else self.stride(dim)


@_tensor_method("split")
def tensor_split(self: paddle.Tensor, split_size: Any, dim: int = 0) -> tuple[paddle.Tensor, ...]:
    """Take the size of a part, where Paddle's method takes their number."""
    return split(self, split_size, dim)


@_tensor_method("chunk")
def tensor_chunk(self: paddle.Tensor, chunks: int, dim: int = 0) -> tuple[paddle.Tensor, ...]:
    """Allow a size that does not divide evenly, and return a tuple."""
    return chunk(self, chunks, dim)


@_tensor_method("unbind")
def tensor_unbind(self: paddle.Tensor, dim: int = 0) -> tuple[paddle.Tensor, ...]:
    """Return a tuple where Paddle returns a list."""
    return tuple(self.unbind(dim))


def _along(x: paddle.Tensor, dim: int, index: Any) -> tuple[Any, ...]:
    """Make the subscript that applies `index` to one axis."""
    return (slice(None),) * (dim % x.ndim) + (index,)


@_tensor_method("select")
def tensor_select(self: paddle.Tensor, dim: int, index: int) -> paddle.Tensor:
    """Paddle has no select."""
    return self[_along(self, dim, int(index))]


@_tensor_method("narrow")
def tensor_narrow(self: paddle.Tensor, dim: int, start: Any, length: int) -> paddle.Tensor:
    """Paddle's own reads the wrong items of a tensor that is itself a slice."""
    first = int(start) + (self.shape[dim] if start < 0 else 0)
    return self[_along(self, dim, slice(first, first + _whole(length)))]


@_tensor_method("unfold")
def tensor_unfold(self: paddle.Tensor, dimension: int, size: int, step: int) -> paddle.Tensor:
    """Add up the gradients of windows that overlap, which Paddle's own does not."""
    axis = dimension % self.ndim
    starts = paddle.arange(0, self.shape[axis] - size + 1, step)
    index = starts.unsqueeze(1) + paddle.arange(size)
    return self[_along(self, axis, index)].moveaxis(axis + 1, -1)


@_tensor_method("repeat_interleave")
def tensor_repeat_interleave(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take one count in a tensor, and a bool input."""
    return repeat_interleave(self, *args, **kwargs)


def _like(
    x: paddle.Tensor, dtype: Any = None, device: Any = None, **options: Any
) -> dict[str, Any]:
    """Let a new tensor's dtype and device default to those of `x`."""
    return {"dtype": dtype or x.dtype, "device": x.device if device is None else device, **options}


@_tensor_method("new_zeros")
def tensor_new_zeros(
    self: paddle.Tensor, *sizes: Any, size: Any = None, **options: Any
) -> paddle.Tensor:
    """Take tensors and NumPy's integers for sizes."""
    return zeros(_integers(sizes, size), **_like(self, **options))


@_tensor_method("new_ones")
def tensor_new_ones(
    self: paddle.Tensor, *sizes: Any, size: Any = None, **options: Any
) -> paddle.Tensor:
    """Take tensors and NumPy's integers for sizes."""
    return ones(_integers(sizes, size), **_like(self, **options))


@_tensor_method("new_empty")
def tensor_new_empty(
    self: paddle.Tensor, *sizes: Any, size: Any = None, **options: Any
) -> paddle.Tensor:
    """Take tensors and NumPy's integers for sizes."""
    return empty(_integers(sizes, size), **_like(self, **options))


@_tensor_method("new_tensor")
def tensor_new_tensor(
    self: paddle.Tensor, data: Any, dtype: Any = None, device: Any = None, **options: Any
) -> paddle.Tensor:
    """Paddle has no new_tensor."""
    return make_tensor(data, **_like(self, dtype, device, **options))


@_tensor_method("new")
def tensor_new(
    self: paddle.Tensor, *args: Any, data: Any = None, device: Any = None
) -> paddle.Tensor:
    """Paddle has no `new`, which takes either a size or data."""
    first = args[0] if args else [] if data is None else data
    if args and isinstance(first, numbers.Integral | paddle.Size) or len(args) > 1:
        return empty(_integers(args), **_like(self, device=device))
    return as_tensor(first, **_like(self, device=device))


@_tensor_method("gather")
def tensor_gather(
    self: paddle.Tensor, dim: int, index: paddle.Tensor, *, sparse_grad: bool = False
) -> paddle.Tensor:
    """Take a bool tensor, and `axis`, which makes Paddle's gather another operation."""
    return _through_int32(paddle.Tensor.gather, self, dim, index)


@_tensor_method("scatter")
def tensor_scatter(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take a bool tensor."""
    return _through_int32(paddle.Tensor.scatter, self, *args, **kwargs)


@_tensor_method("masked_scatter")
def tensor_masked_scatter(
    self: paddle.Tensor, mask: paddle.Tensor, source: paddle.Tensor
) -> paddle.Tensor:
    """Paddle calls the source `value`."""
    return self.masked_scatter(mask, source)


@_tensor_method("diag")
def tensor_diag(self: paddle.Tensor, diagonal: int = 0) -> paddle.Tensor:
    """Paddle calls the argument `offset`."""
    return self.diag(diagonal)


@_tensor_method("index_copy")
def tensor_index_copy(
    self: paddle.Tensor, dim: int, index: paddle.Tensor, source: paddle.Tensor
) -> paddle.Tensor:
    """Paddle has no index_copy."""
    result = self.clone()
    result[_along(self, dim, index)] = source
    return result


@_tensor_method("index_fill")
def tensor_index_fill(
    self: paddle.Tensor, dim: int, index: paddle.Tensor, value: Any
) -> paddle.Tensor:
    """Take the axis first, where Paddle takes the index."""
    return tensor_index_copy(self, dim, index, _converted(value, self.dtype))
