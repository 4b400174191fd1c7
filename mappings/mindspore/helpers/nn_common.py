"""Pieces that several layers share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .dispatch import _assign


def _axis_sizes(value: Any, count: int) -> tuple[int, ...]:
    """Give one integer for each axis, from one for all or one for each."""
    sizes = [int(size) for size in (value if isinstance(value, Iterable) else [value])]
    return tuple(sizes * count if len(sizes) == 1 else sizes)


def _constant(shape: Sequence[int], value: Any, dtype: Any) -> ms.Tensor:
    """Make a tensor of one value; `mint.zeros` takes no empty shape."""
    return ms.Tensor(value, dtype).broadcast_to(tuple(map(int, shape))).contiguous()


def _new_weight(shape: Sequence[int], dtype: Any, value: float = 0) -> ms.Parameter:
    """Make a parameter of one value."""
    return ms.Parameter(_constant(shape, value, dtype or ms.float32))


def _store(tensor: ms.Tensor, values: ms.Tensor) -> Any:
    """Write into a tensor or a part of one, out of the gradient's sight."""
    with ms._no_grad():
        return _assign(tensor, values.data)


def _activate(function: Callable[[ms.Tensor], ms.Tensor], input: ms.Tensor, inplace: bool) -> Any:
    """Apply `inplace`. The function gets a copy, which its gradient may need."""
    return _assign(input, function(input * 1)) if inplace else function(input)


def _per_channel(values: ms.Tensor, rank: int) -> ms.Tensor:
    """Shape a vector so that it lines up with axis 1 of a tensor of this rank."""
    return values.reshape(-1, *[1] * (rank - 2))


def _p_norm(input: ms.Tensor, p: float, dim: Any, keepdim: bool = False) -> ms.Tensor:
    """Take a vector norm whose gradient at zero is zero, as torch's is."""
    if input.ndim == 0:
        return _p_norm(input.reshape(1), p, 0)
    dim = tuple(dim) if isinstance(dim, Iterable) else dim
    sizes = mint.abs(input)
    if abs(p) == float("inf"):
        return (ops.amax if p > 0 else ops.amin)(sizes, () if dim is None else dim, keepdim)
    if p in (0, 1):
        return mint.sum(sizes if p else (sizes != 0).astype(sizes.dtype) + sizes * 0, dim, keepdim)

    def power(base: ms.Tensor, exponent: float) -> ms.Tensor:
        result = mint.where(base == 0, 1, base) ** ms.Tensor(exponent, base.dtype)
        return mint.where(base == 0, 0 if exponent > 0 else float("inf"), result)

    return power(mint.sum(sizes * sizes if p == 2 else power(sizes, p), dim, keepdim), 1 / p)


def _axis_by_rank(input: ms.Tensor, dim: int | None) -> int:
    """Choose the axis that torch's softmax takes when it is given none."""
    return int(input.ndim not in (0, 1, 3)) if dim is None else dim
