"""Tensor methods that reshape, cut and build tensors."""

import math
import numbers
from typing import Any

import paddle

from .axes import _integers
from .creation import as_tensor, empty, make_tensor, ones, zeros
from .dispatch import _tensor_method
from .indexing import scatter
from .shapes import (
    chunk,
    dsplit,
    hsplit,
    narrow,
    repeat_interleave,
    select,
    select_scatter,
    slice_scatter,
    split,
    split_with_sizes,
    torch_tensor_split,
    unsafe_split,
    vsplit,
)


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


@_tensor_method("reshape_as")
def tensor_reshape_as(self: paddle.Tensor, other: paddle.Tensor) -> paddle.Tensor:
    """Paddle has no reshape_as."""
    return self.reshape(other.shape)


tensor_view_as = _tensor_method("view_as")(tensor_reshape_as)


@_tensor_method("sum_to_size")
def tensor_sum_to_size(self: paddle.Tensor, *sizes: Any, size: Any = None) -> paddle.Tensor:
    """Paddle has no sum_to_size."""
    shape = _integers(sizes, size)
    padded = [None] * (self.ndim - len(shape)) + shape
    axes = [axis for axis, length in enumerate(padded) if length != self.shape[axis]]
    if any(padded[axis] not in (None, 1) for axis in axes):
        raise RuntimeError(f"the size {shape} does not expand to {list(self.shape)}")
    if not axes:
        return self
    return self.sum(
        axes, None if self.is_floating_point() or self.is_complex() else "int64"
    ).reshape(shape)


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


@_tensor_method("unbind")
def tensor_unbind(self: paddle.Tensor, dim: int = 0) -> tuple[paddle.Tensor, ...]:
    """Return a tuple where Paddle returns a list."""
    return tuple(self.unbind(dim))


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


tensor_chunk = _tensor_method("chunk")(chunk)
tensor_unsafe_chunk = _tensor_method("unsafe_chunk")(chunk)
tensor_unsafe_split = _tensor_method("unsafe_split")(unsafe_split)
tensor_split_with_sizes = _tensor_method("split_with_sizes")(split_with_sizes)
tensor_unsafe_split_with_sizes = _tensor_method("unsafe_split_with_sizes")(split_with_sizes)
tensor_tensor_split = _tensor_method("tensor_split")(torch_tensor_split)
tensor_hsplit = _tensor_method("hsplit")(hsplit)
tensor_vsplit = _tensor_method("vsplit")(vsplit)
tensor_dsplit = _tensor_method("dsplit")(dsplit)
tensor_select = _tensor_method("select")(select)
tensor_narrow = _tensor_method("narrow")(narrow)
tensor_select_scatter = _tensor_method("select_scatter")(select_scatter)
tensor_slice_scatter = _tensor_method("slice_scatter")(slice_scatter)
tensor_repeat_interleave = _tensor_method("repeat_interleave")(repeat_interleave)
tensor_scatter = _tensor_method("scatter")(scatter)
