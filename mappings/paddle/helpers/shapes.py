"""Cutting, repeating and broadcasting."""

import itertools
from typing import Any

import paddle

from .operands import _promoted, _whole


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
