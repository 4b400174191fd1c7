"""Cutting, repeating and broadcasting."""

import itertools
from collections.abc import Callable
from typing import Any

import paddle

from .axes import _integers
from .operands import _deliver, _promoted, _whole
from .reductions import _through_int32


def split(
    tensor: paddle.Tensor, split_size_or_sections: Any, dim: int = 0
) -> tuple[paddle.Tensor, ...]:
    """Return views, and take a size that is held in a tensor."""
    length = tensor.shape[dim]
    if isinstance(split_size_or_sections, list | tuple):
        sizes = [_whole(size) for size in split_size_or_sections]
    else:
        size = _whole(split_size_or_sections)
        sizes = [min(size, length - start) for start in range(0, length, size)] if length else [0]
    if sum(sizes) != length:
        raise RuntimeError(f"the sizes {sizes} do not add up to {length}")
    ends = itertools.accumulate(sizes)
    return tuple(
        paddle.slice(tensor, [dim], [end - size], [end])
        for end, size in zip(ends, sizes, strict=True)
    )


def chunk(input: paddle.Tensor, chunks: int, dim: int = 0) -> tuple[paddle.Tensor, ...]:
    """Return a tuple of views, and allow a size that does not divide evenly."""
    length = input.shape[dim]
    return split(input, -(-length // int(chunks)), dim) if length else (input,) * int(chunks)


def unsafe_split(input: paddle.Tensor, split_size: Any, dim: int = 0) -> tuple[paddle.Tensor, ...]:
    """Paddle has no unsafe_split."""
    return split(input, split_size, dim)


def split_with_sizes(
    input: paddle.Tensor, split_sizes: Any, dim: int = 0
) -> tuple[paddle.Tensor, ...]:
    """Paddle has no split_with_sizes."""
    return split(input, split_sizes, dim)


def _bounds(size: int, *bounds: Any) -> tuple[int, int, int]:
    """Fit a slice to an axis; its bounds may be missing, lie outside or be held in tensors."""
    first, last, step = slice(*(x if x is None else _whole(x) for x in bounds)).indices(size)
    return first, max(first, last), step


def _sliced(
    x: paddle.Tensor, dim: int = 0, start: Any = None, end: Any = None, step: Any = 1
) -> paddle.Tensor:
    """Slice one axis."""
    return x[(slice(None),) * (dim % x.ndim) + (slice(*_bounds(x.shape[dim], start, end, step)),)]


def torch_tensor_split(
    input: paddle.Tensor,
    tensor_indices_or_sections: Any = None,
    dim: int = 0,
    *,
    sections: Any = None,
    indices: Any = None,
) -> tuple[paddle.Tensor, ...]:
    """Return a tuple of views, and take the cuts in a tensor."""
    cuts = next(x for x in (tensor_indices_or_sections, sections, indices) if x is not None)
    cuts = cuts.tolist() if hasattr(cuts, "tolist") else cuts
    if isinstance(cuts, int):
        size, longer = divmod(input.shape[dim], cuts)
        cuts = [part * size + min(part, longer) for part in range(1, cuts)]
    return tuple(_sliced(input, dim, *ends) for ends in itertools.pairwise([None, *cuts, None]))


def _splitting(dim: int) -> Callable[..., tuple[paddle.Tensor, ...]]:
    """Make the function that cuts along `dim`, or along a vector, into a tuple of views."""

    def call(input: paddle.Tensor, *cuts: Any, **named: Any) -> tuple[paddle.Tensor, ...]:
        where = cuts[0] if len(cuts) == 1 else cuts or None
        return torch_tensor_split(input, where, dim if input.ndim > 1 else 0, **named)

    return call


vsplit = _splitting(0)
hsplit = _splitting(1)
dsplit = _splitting(2)


def narrow(input: paddle.Tensor, dim: int, start: Any, length: Any) -> paddle.Tensor:
    """Paddle's own reads the wrong items of a tensor that is itself a slice."""
    size = input.shape[dim]
    first = _whole(start) + (size if start < 0 else 0)
    last = first + _whole(length)
    if not 0 <= first <= last <= size:
        raise RuntimeError(f"the range from {first} to {last} does not fit a size of {size}")
    return _sliced(input, dim, first, last)


def select(input: paddle.Tensor, dim: int, index: Any) -> paddle.Tensor:
    """Paddle has no select."""
    return input[(slice(None),) * (dim % input.ndim) + (_whole(index),)]


def select_scatter(input: paddle.Tensor, src: paddle.Tensor, dim: int, index: Any) -> paddle.Tensor:
    """Take torch's keywords, and an index that is held in a tensor."""
    return paddle.select_scatter(input, src, dim, _whole(index))


def slice_scatter(
    input: paddle.Tensor,
    src: paddle.Tensor,
    dim: int = 0,
    start: Any = None,
    end: Any = None,
    step: Any = 1,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take one axis with optional bounds, where Paddle takes lists."""
    if not src.size:
        return _deliver(input.clone(), out)
    first, last, step = _bounds(input.shape[dim], start, end, step)
    result = paddle.slice_scatter(input, src, [dim % input.ndim], [first], [last], [step])
    return _deliver(result, out)


def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[paddle.Tensor, ...]:
    """Return a tuple; Paddle's own crashes in backward unless every input needs a gradient."""
    vectors = list(tensors[0] if isinstance(tensors[0], list | tuple) else tensors)
    axes = list(range(len(vectors)))
    if indexing == "xy":
        axes[:2] = reversed(axes[:2])
    shape = [vectors[axis].size for axis in axes]
    return tuple(
        vector.reshape([-1 if i == axis else 1 for i in range(len(axes))]).expand(shape)
        for vector, axis in zip(vectors, axes, strict=True)
    )


def cartesian_prod(*tensors: paddle.Tensor) -> paddle.Tensor:
    """Take tensors one by one; Paddle's own rests on its meshgrid, whose backward can crash."""
    if len(tensors) == 1:
        return tensors[0]
    return paddle.stack([grid.flatten() for grid in meshgrid(*tensors)], 1)


def combinations(input: paddle.Tensor, r: Any = 2, with_replacement: bool = False) -> paddle.Tensor:
    """Take a bool tensor."""
    return _through_int32(paddle.combinations, input, _whole(r), with_replacement)


def broadcast_shapes(*shapes: Any) -> paddle.Size:
    """Take an int for a shape, and return a Size."""
    return paddle.Size(paddle.broadcast_shapes(*(_integers((shape,)) for shape in shapes)))


def broadcast_tensors(*tensors: paddle.Tensor) -> tuple[paddle.Tensor, ...]:
    """Take tensors of different dtypes one by one, and return a tuple."""
    shape: list[int] = []
    for item in tensors:
        shape = paddle.broadcast_shape(shape, item.shape)
    return tuple(item if item.shape == shape else item.expand(shape) for item in tensors)


def repeat_interleave(
    input: Any = None, repeats: Any = None, dim: int | None = None, *, output_size: Any = None
) -> paddle.Tensor:
    """Take a count of zero, one count in a tensor, counts alone, and a bool input."""
    if input is None or repeats is None:
        counts = repeats if input is None else input
        return repeat_interleave(paddle.arange(counts.shape[0], dtype=counts.dtype), counts)
    x, axis = (input.flatten(), 0) if dim is None else (input, dim)
    counts = paddle.to_tensor(repeats, "int64").expand([x.shape[axis]])
    index = paddle.repeat_interleave(paddle.arange(x.shape[axis]), counts)
    return x.contiguous()[(slice(None),) * (axis % x.ndim) + (index,)]


def _joinable(tensors: Any) -> list[paddle.Tensor]:
    """Leave out empty vectors, which torch joins to a tensor of any shape."""
    operands = list(_promoted(*tensors))
    return [tensor for tensor in operands if list(tensor.shape) != [0]] or operands
