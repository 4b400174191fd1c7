"""Subscripts that MindSpore rejects, or that it does not write through."""

from typing import Any

import mindspore as ms
import numpy as np

from .creation import tensor
from .dispatch import _assign, clone
from .indexing import _places, put
from .operands import _cast, _expanded, _nothing


def _plain_index(index: Any) -> Any:
    """MindSpore takes no range, nothing of NumPy's, no empty list and no uint8 mask."""
    if isinstance(index, slice):
        return slice(*map(_plain_index, (index.start, index.stop, index.step)))
    if isinstance(index, np.generic):
        return index.item()
    if isinstance(index, range | list | tuple | np.ndarray):
        index = tensor(index, dtype=None if len(index) else ms.int64)
    return index != 0 if isinstance(index, ms.Tensor) and index.dtype == ms.uint8 else index


def _plain_key(key: Any) -> tuple[Any, ...]:
    """A short list of anything but numbers holds an index for each axis."""
    nested = (list, tuple, range, slice, ms.Tensor, np.ndarray, type(None), type(...))
    is_many = isinstance(key, list) and len(key) < 32 and any(isinstance(k, nested) for k in key)
    return tuple(map(_plain_index, key if is_many or isinstance(key, tuple) else [key]))


def _subscript(whole: ms.Tensor, key: Any) -> ms.Tensor:
    """torch applies integers and slices first. MindSpore lets integers move the picked axis."""
    first: list[Any] = []
    second: list[Any] = []
    for index in _plain_key(key):
        if isinstance(index, ms.Tensor) and (index.ndim or index.dtype == ms.bool):
            first += [slice(None)] * (index.ndim if index.dtype == ms.bool else 1)
            second.append(index)
        elif isinstance(index, bool):
            second.append(index)
        else:
            first.append(int(index) if isinstance(index, ms.Tensor) else index)
            second += [] if isinstance(first[-1], int) else [... if index is ... else slice(None)]
    part = whole[tuple(first)]
    part = part if part.size else _nothing(whole, part.shape)
    if not any(isinstance(index, ms.Tensor | bool) for index in second):
        return part
    found = part[tuple(second)]
    return clone(found) if found.size else _nothing(part, found.shape)


class Indexed:
    """`Indexed(x)[key]` is torch's `x[key]`, to read or to assign. `x` need not be a tensor."""

    def __init__(self, whole: Any) -> None:
        self.whole = whole

    def __getitem__(self, key: Any) -> Any:
        return _subscript(self.whole, key) if isinstance(self.whole, ms.Tensor) else self.whole[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        """MindSpore's own gives the tensor new memory, which its views and `data` do not see."""
        whole = self.whole
        if not isinstance(whole, ms.Tensor):
            whole[key] = value
            return
        places, values = _subscript(_places(whole.shape), key), _cast(value, whole.dtype)
        values = values.reshape(values.shape[max(values.ndim - places.ndim, 0) :])
        if places.size:
            _assign(whole, put(whole, places, _expanded(values, places.shape)))
