"""Subscripts that Paddle reads or writes differently."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from .operands import _promoted


def _index_part(part: Any) -> Any:
    """Turn a sequence into a tensor, a uint8 mask into a bool one, and one position into an int."""
    if isinstance(part, list | tuple | range):
        part = [item.tolist() if hasattr(item, "tolist") else item for item in part]
        return paddle.to_tensor(part, None if part else "int64")
    if isinstance(part, np.ndarray | np.integer):
        part = paddle.to_tensor(np.array(part))
    if not isinstance(part, paddle.Tensor):
        return part
    if part.dtype in (paddle.uint8, paddle.bool):
        return part.astype("bool")
    return part if part.ndim else int(part)


def _split_index(index: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Give the index that takes a view, and the one that then gathers from it, if there is one."""
    nested = (paddle.Tensor, np.ndarray, list, tuple, slice)
    if isinstance(index, list) and len(index) < 32 and any(isinstance(i, nested) for i in index):
        index = tuple(index)  # torch reads such a list as one index for each axis
    parts = [_index_part(part) for part in (index if isinstance(index, tuple) else [index])]
    if not any(isinstance(part, paddle.Tensor) and part.ndim for part in parts):
        return tuple(parts), ()
    view: list[Any] = []
    gather = []
    for part in parts:
        if isinstance(part, paddle.Tensor):
            view += [slice(None)] * (part.ndim if part.dtype == paddle.bool else 1)
            gather.append(part)
        else:
            view.append(part)
            if not isinstance(part, int):
                gather.append(part if part is ... else slice(None))
    return tuple(view), tuple(gather)


def _read_index(x: paddle.Tensor, index: Any) -> paddle.Tensor:
    """Read `x[index]`; Paddle gathers along the wrong axis of a view, and crashes after a None."""
    view, gather = _split_index(index)
    if any(isinstance(part, paddle.Tensor) and 0 in part.shape for part in gather):
        # Paddle gives some empty results the wrong shape.
        arrays = tuple(part.numpy() if isinstance(part, paddle.Tensor) else part for part in gather)
        shape = np.broadcast_to(0, x[view].shape)[arrays].shape
        nothing = paddle.zeros(shape, x.dtype)
        return nothing if x.stop_gradient else nothing + x.sum()
    return x[view].contiguous()[gather] if gather else x[view]


def _write_index(x: paddle.Tensor, index: Any, value: Any) -> None:
    """Do `x[index] = value`; Paddle scatters as if `x` were contiguous, and refuses no items."""
    view, gather = _split_index(index)
    if isinstance(value, np.generic):
        value = value.item()
    if any(isinstance(part, paddle.Tensor) and 0 in part.shape for part in (*gather, value)):
        return
    if isinstance(value, paddle.Tensor):
        # The backward pass wants the value as it is now, and misses the sum over a broadcast one.
        value = value.clone()
        if gather and value.size == 1 and not value.stop_gradient:
            value = value.reshape([]) + paddle.zeros_like(_read_index(x, index), value.dtype)
            if 0 in value.shape:
                return
    if not gather:
        x[view] = value
    elif x.is_contiguous() and all(part is ... or part == slice(None) for part in view):
        x[gather] = value
    else:
        part = x[view].clone()
        part[gather] = value
        x[view] = part


class Indexed:
    """Subscript a tensor as torch does, and anything else as it is."""

    def __init__(self, target: Any) -> None:
        self.target = target

    def __getitem__(self, index: Any) -> Any:
        is_tensor = isinstance(self.target, paddle.Tensor)
        return _read_index(self.target, index) if is_tensor else self.target[index]


def _updating(name: str) -> Callable[..., Any]:
    """Make the method for `+=` or its kin, whose result Python then assigns to the subscript."""

    def update(self: Any, other: Any) -> Any:
        if not isinstance(self.target, paddle.Tensor):
            return getattr(operator, f"__i{name}__")(self.target, other)
        old = self.target.clone()  # the write would spoil it for the backward pass
        operands = _promoted(old, other) if isinstance(other, paddle.Tensor) else (old, other)
        return getattr(operator, f"__{name}__")(*operands)

    return update


class Assigned:
    """Assign to a subscript as torch does; Paddle records no write that goes through a view."""

    def __init__(self, target: Any, whole: Any = None, index: Any = None) -> None:
        self.target, self.whole, self.index = target, whole, index

    def __getitem__(self, index: Any) -> "Assigned":
        if not isinstance(self.target, paddle.Tensor):
            return Assigned(self.target[index])
        is_view = not _split_index(index)[1]
        return Assigned(_read_index(self.target, index), self if is_view else None, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(self.target, paddle.Tensor):
            self.target[index] = value
        elif self.whole is None:
            _write_index(self.target, index, value)
        else:
            part = self.target.clone()
            _write_index(part, index, value)
            self.whole[self.index] = part

    __iadd__, __isub__, __imul__, __itruediv__ = map(_updating, ("add", "sub", "mul", "truediv"))
    __ifloordiv__, __imod__, __ipow__ = map(_updating, ("floordiv", "mod", "pow"))
    __iand__, __ior__, __ixor__ = map(_updating, ("and", "or", "xor"))
    __ilshift__, __irshift__, __imatmul__ = map(_updating, ("lshift", "rshift", "matmul"))


class Searched:
    """Answer `in` for all of a tensor's elements, where Paddle would loop over its rows."""

    def __init__(self, tensor: paddle.Tensor) -> None:
        self.tensor = tensor

    def __contains__(self, element: Any) -> bool:
        return bool(operator.eq(*_promoted(self.tensor, element)).any())
