"""Tensors in another arrangement."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .creation import _steps, full, zeros
from .dispatch import _tensor_method, _with_out, clone
from .operands import _axes, _axis, _cast, _common_dtype, _expanded, _moved, _nothing, _sizes


def reshape(input: ms.Tensor, *sizes: Any, shape: Any = None) -> ms.Tensor:
    return input.reshape(_sizes(sizes, shape))


@_tensor_method("view")
def tensor_view(self: ms.Tensor, *sizes: Any, size: Any = None, dtype: Any = None) -> ms.Tensor:
    if dtype is not None or sizes and isinstance(sizes[0], ms.Type):
        return self.view(dtype or sizes[0])
    return self.reshape(_sizes(sizes, size))


def permute(input: ms.Tensor, *order: Any, dims: Any = None) -> ms.Tensor:
    return input.permute(_sizes(order, dims)) if input.ndim else input


@_with_out
def transpose(input: ms.Tensor, dim0: int, dim1: int) -> ms.Tensor:
    return mint.transpose(input, int(dim0), int(dim1)) if input.ndim else input


@_with_out
def swapaxes(input: ms.Tensor, axis0: int, axis1: int) -> ms.Tensor:
    return transpose(input, axis0, axis1)


def transposed(input: ms.Tensor) -> ms.Tensor:
    return transpose(input, 0, -1)


@_with_out
def conj(input: ms.Tensor) -> ms.Tensor:
    return ops.conj(input) if input.is_complex() else input


@_with_out
def adjoint(input: ms.Tensor) -> ms.Tensor:
    return conj(transpose(input, -2, -1))


@_with_out
def movedim(input: ms.Tensor, source: Any, destination: Any) -> ms.Tensor:
    sources, places = ([_axis(d, input.ndim) for d in _sizes([s])] for s in (source, destination))
    order = [axis for axis in range(input.ndim) if axis not in sources]
    for place, axis in sorted(zip(places, sources, strict=True)):
        order.insert(place, axis)
    return permute(input, order)


def flatten(input: ms.Tensor, start_dim: int = 0, end_dim: int = -1) -> ms.Tensor:
    first, last, shape = _axis(start_dim, input.ndim), _axis(end_dim, input.ndim) + 1, input.shape
    return input.reshape((*shape[:first], math.prod(shape[first:last]), *shape[last:]))


@_with_out
def unflatten(input: ms.Tensor, dim: int, sizes: Any) -> ms.Tensor:
    axis, shape = _axis(dim, input.ndim), input.shape
    parts = [shape[axis] // -math.prod(sizes) if size == -1 else size for size in _sizes([sizes])]
    return input.reshape((*shape[:axis], *parts, *shape[axis + 1 :]))


@_with_out
def squeeze(input: ms.Tensor, *dims: Any, dim: Any = None) -> ms.Tensor:
    named = [_axis(each, input.ndim) for each in _sizes(dims, dim)]
    axes = named if dims or dim is not None else range(input.ndim)
    return input.reshape([n for axis, n in enumerate(input.shape) if n != 1 or axis not in axes])


@_with_out
def unsqueeze(input: ms.Tensor, dim: int) -> ms.Tensor:
    return input.unsqueeze(int(dim))


@_with_out
def broadcast_to(input: ms.Tensor, *sizes: Any, size: Any = None, implicit: bool = False) -> Any:
    shape = _sizes(sizes, size)
    old = (1,) * (len(shape) - input.ndim) + input.shape
    return _expanded(input, [was if n == -1 else n for was, n in zip(old, shape, strict=True)])


@_with_out
def tile(input: ms.Tensor, *counts: Any, dims: Any = None, repeats: Any = None) -> ms.Tensor:
    times = _sizes(counts, repeats if dims is None else dims)
    times = (1,) * (input.ndim - len(times)) + times
    pairs = list(zip(times, (1,) * (len(times) - input.ndim) + input.shape, strict=True))
    shape = [count * size for count, size in pairs]
    if not math.prod(shape):
        return zeros(shape, dtype=input.dtype) + input.sum().astype(input.dtype) * False
    return mint.tile(input, times) if max(times, default=1) > 1 else clone(input).reshape(shape)


def _along(dim: int, rank: int, key: Any) -> tuple[Any, ...]:
    return (*[slice(None)] * _axis(dim, rank), key)


def _sliced(input: ms.Tensor, dim: int, start: int, stop: int | None) -> ms.Tensor:
    if range(input.shape[dim])[start:stop]:
        return input[_along(dim, input.ndim, slice(start, stop))]
    return _nothing(input, [n * (a != dim % input.ndim) for a, n in enumerate(input.shape)])


@_with_out
def narrow(input: ms.Tensor, dim: int, start: Any, length: Any) -> ms.Tensor:
    size = input.shape[dim]
    first = int(start) + size * (int(start) < 0)
    if first < 0 or length < 0 or first + length > size:
        raise RuntimeError(f"{length} items from {start} do not fit an axis of {size}")
    return _sliced(input, dim, first, first + int(length))


@_with_out
def select(input: ms.Tensor, dim: int, index: int) -> ms.Tensor:
    return input[_along(dim, input.ndim, int(index))]


@_with_out
def unbind(input: ms.Tensor, dim: int = 0) -> tuple[ms.Tensor, ...]:
    return tuple(select(input, dim, index) for index in range(input.shape[dim]))


def _cut(input: ms.Tensor, edges: Sequence[Any], dim: int) -> tuple[ms.Tensor, ...]:
    parts = itertools.pairwise([0, *map(int, edges), input.shape[dim]])
    return tuple(_sliced(input, dim, *part) for part in parts)


@_with_out
def split_with_sizes(input: ms.Tensor, split_sizes: Any, dim: int = 0) -> tuple[ms.Tensor, ...]:
    *edges, total = itertools.accumulate(map(int, split_sizes))
    if total != input.shape[dim]:
        raise RuntimeError(f"The sizes {split_sizes} do not add up to {input.shape[dim]}")
    return _cut(input, edges, dim)


@_with_out
def split(tensor: ms.Tensor, split_size_or_sections: Any, dim: int = 0) -> tuple[ms.Tensor, ...]:
    sizes = split_size_or_sections
    if isinstance(sizes, Sequence):
        return split_with_sizes(tensor, sizes, dim)
    return _cut(tensor, range(int(sizes), tensor.shape[dim], int(sizes) or 1), dim)


@_tensor_method("split")
def tensor_split_by_size(self: ms.Tensor, split_size: Any, dim: int = 0) -> Any:
    return split(self, split_size, dim)


@_with_out
def chunk(input: ms.Tensor, chunks: int, dim: int = 0) -> tuple[ms.Tensor, ...]:
    size = -(-input.shape[dim] // int(chunks))
    return split(input, size or [0] * chunks, dim)


@_with_out
def split_at(input: ms.Tensor, *args: Any, dim: int = 0, **named: Any) -> tuple[ms.Tensor, ...]:
    """`tensor_split`, whose second parameter has three names."""
    cuts, dim, *_ = *args, *named.values(), dim
    cuts = cuts.tolist() if isinstance(cuts, ms.Tensor) else cuts
    if not isinstance(cuts, Sequence):
        size, longer = divmod(input.shape[dim], cuts)
        cuts = [part * size + min(part, longer) for part in range(1, cuts)]
    return _cut(input, cuts, dim)


@_with_out
def hsplit(input: ms.Tensor, *cuts: Any, **named: Any) -> tuple[ms.Tensor, ...]:
    return split_at(input, *([cuts] if cuts[1:] else cuts), dim=int(input.ndim > 1), **named)


@_with_out
def vsplit(input: ms.Tensor, *cuts: Any, **named: Any) -> tuple[ms.Tensor, ...]:
    return split_at(input, *([cuts] if cuts[1:] else cuts), dim=0, **named)


@_with_out
def dsplit(input: ms.Tensor, *cuts: Any, **named: Any) -> tuple[ms.Tensor, ...]:
    return split_at(input, *([cuts] if cuts[1:] else cuts), dim=2, **named)


@_with_out
def cat(tensors: Sequence[ms.Tensor], dim: int = 0) -> ms.Tensor:
    """torch promotes the parts, and skips an empty vector whatever their rank."""
    dtype = _common_dtype(*tensors)
    parts = [each for each in tensors if each.shape != (0,)] or tensors
    return mint.cat([_cast(each, dtype) for each in parts], int(dim))


@_with_out
def stack(tensors: Sequence[ms.Tensor], dim: int = 0) -> ms.Tensor:
    return cat([each.unsqueeze(int(dim)) for each in tensors], dim)


def _at_least(rank: int, tensors: Sequence[Any]) -> Any:
    def raised(each: ms.Tensor) -> ms.Tensor:
        shape = (1,) * (min(rank, 2) - each.ndim) + each.shape
        return each.reshape(shape + (1,) * (rank - len(shape)))

    if len(tensors) == 1 and isinstance(tensors[0], ms.Tensor):
        return raised(tensors[0])
    return tuple(map(raised, tensors[0] if len(tensors) == 1 else tensors))


def atleast_1d(*tensors: Any) -> Any:
    return _at_least(1, tensors)


def atleast_2d(*tensors: Any) -> Any:
    return _at_least(2, tensors)


def atleast_3d(*tensors: Any) -> Any:
    return _at_least(3, tensors)


@_with_out
def hstack(tensors: Sequence[ms.Tensor]) -> ms.Tensor:
    return cat(atleast_1d(tensors), int(tensors[0].ndim > 1))


@_with_out
def vstack(tensors: Sequence[ms.Tensor]) -> ms.Tensor:
    return cat(atleast_2d(tensors))


@_with_out
def dstack(tensors: Sequence[ms.Tensor]) -> ms.Tensor:
    return cat(atleast_3d(tensors), 2)


@_with_out
def column_stack(tensors: Sequence[ms.Tensor]) -> ms.Tensor:
    return cat([each if each.ndim > 1 else each.reshape(each.size, 1) for each in tensors], 1)


@_with_out
def flip(input: ms.Tensor, *axes: Any, dims: Any = None) -> ms.Tensor:
    chosen = _sizes(axes, dims)
    return mint.flip(input, chosen) if chosen and input.size > 1 else clone(input)


@_with_out
def rot90(input: ms.Tensor, k: int = 1, dims: Any = (0, 1)) -> ms.Tensor:
    turned = flip(input, [(), dims[1:], dims, dims[:1]][k % 4])
    return transpose(turned, *dims) if k % 2 else turned


@_with_out
def roll(input: ms.Tensor, shifts: Any, dims: Any = ()) -> ms.Tensor:
    axes = _sizes([() if dims is None else dims])
    if not axes:
        return roll(flatten(input), shifts, 0).reshape(input.shape)
    for shift, axis in zip(_sizes([shifts]), axes, strict=True):
        edge = -shift % (input.shape[axis] or 1)
        input = cat(_cut(input, [edge], axis)[::-1], axis) if edge else clone(input)
    return input


@_with_out
def repeat_interleave(
    input: Any = None, repeats: Any = None, dim: int | None = None, *, output_size: Any = None
) -> ms.Tensor:
    if input is None or repeats is None:
        counts = repeats if input is None else input
        return repeat_interleave(_steps(counts.size).astype(counts.dtype), counts)
    source, axis = (flatten(input), 0) if dim is None else (input, _axis(dim, input.ndim))
    size = source.shape[axis]
    if isinstance(repeats, ms.Tensor) and repeats.size != 1:
        ends = repeats.astype(ms.int64).cumsum(0)
        places = mint.searchsorted(ends, _steps(repeats.sum()), right=True)
    else:
        places = _steps(size * int(repeats)) // int(repeats)
    return ops.gather(source, places, axis)


def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[ms.Tensor, ...]:
    lines = tensors[0] if isinstance(tensors[0], Sequence) else tensors
    shape, rank = [each.size for each in lines], len(lines)
    grids = [
        _expanded(each.reshape([each.size if axis == own else 1 for axis in range(rank)]), shape)
        for own, each in enumerate(lines)
    ]
    return tuple(transpose(each, 0, 1) if indexing == "xy" and rank > 1 else each for each in grids)


def cartesian_prod(*tensors: ms.Tensor) -> ms.Tensor:
    return stack([flatten(each) for each in meshgrid(tensors)], 1) if tensors[1:] else tensors[0]


@_tensor_method("unfold")
def tensor_unfold(self: ms.Tensor, dimension: int, size: int, step: int) -> ms.Tensor:
    if not self.ndim:
        return narrow(self.reshape(1), 0, 0, size)
    axis = _axis(dimension, self.ndim)
    size, step = int(size), int(step)
    places = _steps((self.shape[axis] - size) // step + 1).unsqueeze(1) * step + _steps(size)
    return _moved(ops.gather(self, places, axis), axis + 1, -1)


@_tensor_method("sum_to_size")
def tensor_sum_to_size(self: ms.Tensor, *sizes: Any, size: Any = None) -> ms.Tensor:
    shape = _sizes(sizes, size)
    padded = (1,) * (self.ndim - len(shape)) + shape
    axes = [axis for axis in _axes(None, self.ndim) if padded[axis] != self.shape[axis]]
    return (mint.sum(self, axes) if axes else self).reshape(shape)


def _reshaping_method(name: str, function: Any) -> Any:
    """An in-place method that changes the shape, so that no assignment of values can do it."""

    def update(self: ms.Tensor, *args: Any, **kwargs: Any) -> ms.Tensor:
        if isinstance(self, ms.Parameter) or not self._requires_grad:
            self.data = function(self.data, *args, **kwargs)
        else:
            self.assign_value(clone(function(self, *args, **kwargs)))
        return self

    return _tensor_method(name)(update)


def _copying(function: Any) -> Any:
    def copy(input: ms.Tensor, *args: Any, **kwargs: Any) -> Any:
        found = function(input, *args, **kwargs)
        return tuple(map(clone, found)) if isinstance(found, tuple) else clone(found)

    return _with_out(copy)


@_with_out
def unchanged(input: ms.Tensor) -> ms.Tensor:
    return input


def constant_pad_nd(input: ms.Tensor, pad: Any, value: Any = 0) -> ms.Tensor:
    """A negative width cuts."""
    result = clone(input)
    for axis, (before, after) in enumerate(zip(pad[::2], pad[1::2], strict=True), 1):
        shape = list(result.shape)
        sides = [
            full(
                [*shape[:-axis], max(n, 0), *shape[len(shape) - axis + 1 :]],
                value,
                dtype=input.dtype,
            )
            for n in (before, after)
        ]
        wide = cat([sides[0], result, sides[1]], -axis)
        result = _sliced(wide, -axis, max(-before, 0), min(after, 0) or None)
    return result
