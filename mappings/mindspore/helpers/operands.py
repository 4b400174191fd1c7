"""torch's reading of operands: dtypes, Python numbers, axes and sizes."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .dispatch import _with_out


def _kind(dtype: Any) -> int:
    """Bool, integer, float and complex, in the order in which they promote."""
    return 3 if dtype.is_complex else 2 if dtype.is_floating_point else int(dtype != ms.bool)


def promote_types(type1: Any, type2: Any) -> Any:
    low, high = sorted((type1, type2), key=lambda dtype: (_kind(dtype), dtype.itemsize))
    if low == ms.float64 and high.is_complex:
        return ms.complex128
    if low != high and _kind(low) == _kind(high) and low.itemsize == high.itemsize:
        return ms.float32 if low.is_floating_point else ms.int16
    return high


def _number_dtype(number: Any) -> Any:
    if isinstance(number, bool) or type(number).__name__ in ("bool", "bool_"):
        return ms.bool
    if hasattr(number, "__index__"):
        return ms.int64
    return ms.complex64 if isinstance(number, complex) else ms.float32


def _common_dtype(*operands: Any) -> Any:
    """Tensors with axes decide; 0-d ones, and then numbers, count only if of a higher kind."""
    tensors = [each for each in operands if isinstance(each, ms.Tensor)]
    groups = (
        [each.dtype for each in tensors if each.ndim],
        [each.dtype for each in tensors if not each.ndim],
        [_number_dtype(each) for each in operands if not isinstance(each, ms.Tensor)],
    )
    dtype, *weaker = (functools.reduce(promote_types, group) for group in groups if group)
    for other in weaker:
        if _kind(other) > _kind(dtype):
            dtype = dtype.to_complex() if dtype.is_floating_point else other
    return dtype


def _dtype(dtype: Any, default: Any = None) -> Any:
    """torch takes Python's number types for dtypes."""
    return {float: ms.float64, int: ms.int64, bool: ms.bool, None: default}.get(dtype, dtype)


def _magnitude(tensor: ms.Tensor) -> ms.Tensor:
    """`abs` leaves a complex tensor complex."""
    return ops.ComplexAbs()(tensor) if tensor.is_complex() else mint.abs(tensor)


def _nothing(tensor: ms.Tensor, shape: Sequence[int]) -> ms.Tensor:
    """An empty result that depends on the tensor. The gradient of `x[:0]` raises."""
    flat = tensor.reshape(tensor.size)
    return (mint.narrow(flat, 0, 0, 0) if flat.size else flat).reshape(tuple(shape))


def _cast(value: Any, dtype: Any) -> ms.Tensor:
    """MindSpore would round a Python float to float32, and let a gradient through integers."""
    dtype = _dtype(dtype)
    if not isinstance(value, ms.Tensor):
        return ms.Tensor(value.item() if hasattr(value, "item") else value, dtype)
    if dtype is None or value.dtype == dtype:
        return value
    return (value if _kind(dtype) > 1 else value.data).astype(dtype)


def _promoted(*operands: Any, floats: bool = False) -> list[ms.Tensor]:
    dtype = _common_dtype(*operands)
    return [_cast(each, ms.float32 if floats and _kind(dtype) < 2 else dtype) for each in operands]


def _floated(tensor: ms.Tensor) -> ms.Tensor:
    return tensor if _kind(tensor.dtype) > 1 else tensor.astype(ms.float32)


def _on_floats(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function of one tensor, for which integers count as float32."""
    return _with_out(lambda input: function(_floated(input)))


def _on_pairs(function: Callable[..., Any], floats: bool = False) -> Callable[..., Any]:
    """A function of two tensors of one dtype, made to take any two tensors or numbers."""
    return _with_out(lambda input, other: function(*_promoted(input, other, floats=floats)))


def _sizes(sizes: Sequence[Any], named: Any = None) -> tuple[int, ...]:
    """Sizes that were given one by one, as one sequence, or by name."""
    if named is not None:
        sizes = named if isinstance(named, Sequence) else [named]
    elif len(sizes) == 1 and isinstance(sizes[0], Sequence):
        sizes = sizes[0]
    return tuple(int(size) for size in sizes)


def _axis(dim: Any, rank: int) -> int:
    """Counted from 0. A 0-d tensor answers to the axes of a vector."""
    rank = max(rank, 1)
    if not -rank <= dim < rank:
        raise IndexError(f"Dimension {dim} is out of range for a tensor with {rank} of them")
    return int(dim) % rank


def _axes(dim: Any, rank: int) -> tuple[int, ...]:
    """None and an empty sequence name them all."""
    dims = () if dim is None else dim if isinstance(dim, Sequence) else (dim,)
    return tuple(_axis(each, rank) for each in dims) if dims and rank else tuple(range(rank))


def broadcast_shapes(*shapes: Any) -> tuple[int, ...]:
    result: list[int] = []
    for shape in map(_sizes, ([each] for each in shapes)):
        result[:0] = [1] * (len(shape) - len(result))
        for place, size in enumerate(shape, len(result) - len(shape)):
            if size != 1 and result[place] not in (1, size):
                raise RuntimeError(f"The shapes {shapes} cannot be broadcast to one")
            result[place] = result[place] if size == 1 else size
    return tuple(result)


def _expanded(tensor: ms.Tensor, shape: Sequence[int]) -> ms.Tensor:
    return tensor if tensor.shape == tuple(shape) else mint.broadcast_to(tensor, tuple(shape))


def broadcast_tensors(*tensors: ms.Tensor) -> tuple[ms.Tensor, ...]:
    shape = broadcast_shapes(*(each.shape for each in tensors))
    return tuple(_expanded(each, shape) for each in tensors)


def _moved(tensor: ms.Tensor, source: int, destination: int) -> ms.Tensor:
    order = list(range(tensor.ndim))
    if order:
        order.insert(_axis(destination, tensor.ndim), order.pop(_axis(source, tensor.ndim)))
    return tensor if order == sorted(order) else tensor.permute(order)
