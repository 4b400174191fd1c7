"""Containers of layers."""

import collections
from collections.abc import Iterator, Mapping
from typing import Any

import paddle


class Sequential(paddle.nn.Sequential):
    """Indexes by position as torch does: in Paddle, `layers[-1] = x` adds a layer named '-1'."""

    def __getitem__(self, index: Any) -> Any:
        items = list(self._modules.items())[index]
        return type(self)(collections.OrderedDict(items)) if isinstance(index, slice) else items[1]

    def __setitem__(self, index: int, module: paddle.nn.Layer) -> None:
        setattr(self, list(self._modules)[index], module)

    def __delitem__(self, index: int | slice) -> None:
        layers = list(self)
        del layers[index]
        self._modules = {str(place): layer for place, layer in enumerate(layers)}

    def __add__(self, other: "Sequential") -> "Sequential":
        return Sequential(*self, *other)

    def __iadd__(self, other: "Sequential") -> "Sequential":
        return self.extend(other)

    def __mul__(self, count: int) -> "Sequential":
        return Sequential(*list(self) * count)

    __rmul__ = __mul__

    def pop(self, key: int | slice) -> Any:
        removed = self[key]
        del self[key]
        return removed


class ModuleList(paddle.nn.LayerList):
    """Also takes a tensor or a NumPy integer as an index, as torch does."""

    def _get_abs_idx(self, idx: Any) -> int:
        return super()._get_abs_idx(idx if isinstance(idx, int) else idx.item())


class _ExcludingRecurrent(type):
    """Paddle's LSTM and GRU inherit from LayerList, while torch's are no ModuleList."""

    def __subclasscheck__(cls, other: type) -> bool:
        recurrent = issubclass(other, paddle.nn.layer.rnn.RNNBase)
        return issubclass(other, paddle.nn.LayerList) and not recurrent

    def __instancecheck__(cls, other: object) -> bool:
        return issubclass(type(other), cls)


class ModuleListType(paddle.nn.LayerList, metaclass=_ExcludingRecurrent):
    """Stands for nn.ModuleList in type tests."""


class ParameterList(paddle.nn.ParameterList):
    """Takes negative indices, slices and any values, and replaces what is assigned to."""

    def __init__(self, values: Any = None) -> None:
        super().__init__()
        self._size = 0
        self.extend(() if values is None else values)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(self._size))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return type(self)(list(self)[index])
        return getattr(self, str(range(self._size)[index]))

    def __setitem__(self, index: int, param: Any) -> None:
        if isinstance(param, paddle.Tensor) and not isinstance(param, paddle.nn.Parameter):
            param = paddle.nn.Parameter(param)
        setattr(self, str(range(self._size)[index]), param)

    def __iadd__(self, values: Any) -> "ParameterList":
        return self.extend(values)

    def append(self, value: Any) -> "ParameterList":
        self._size += 1
        self[-1] = value
        return self

    def extend(self, values: Any) -> "ParameterList":
        for value in values:
            self.append(value)
        return self


class ParameterDict(paddle.nn.ParameterDict):
    """Has a dict's methods, takes plain tensors, and sorts the keys of a plain dict like torch."""

    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        self._keys: dict[str, None] = {}
        self.update(() if parameters is None else parameters)

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)

    def __setitem__(self, key: str, value: Any) -> None:
        if isinstance(value, paddle.Tensor) and not isinstance(value, paddle.nn.Parameter):
            value = paddle.nn.Parameter(value)
        self._keys[key] = None
        setattr(self, key, value)

    def __delitem__(self, key: str) -> None:
        del self._keys[key]
        delattr(self, key)

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._keys)

    def __or__(self, other: Any) -> "ParameterDict":
        return self.copy().__ior__(other)

    def __ior__(self, other: Any) -> "ParameterDict":
        self.update(other)
        return self

    def keys(self) -> Any:
        return self._keys.keys()

    def values(self) -> Iterator[Any]:
        return (self[key] for key in self)

    def items(self) -> Iterator[tuple[str, Any]]:
        return ((key, self[key]) for key in self)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._keys else default

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self._keys:
            self[key] = default
        return self[key]

    def pop(self, key: str) -> Any:
        value = self[key]
        del self[key]
        return value

    def popitem(self) -> tuple[str, Any]:
        key = list(self)[-1]
        return key, self.pop(key)

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def copy(self) -> "ParameterDict":
        return ParameterDict(self)

    def fromkeys(self, keys: Any, default: Any = None) -> "ParameterDict":
        return ParameterDict((key, default) for key in keys)

    def update(self, parameters: Any) -> None:
        if isinstance(parameters, collections.OrderedDict | paddle.nn.ParameterDict):
            parameters = [(key, parameters[key]) for key in parameters]
        elif isinstance(parameters, Mapping):
            parameters = sorted(parameters.items())
        for key, value in parameters:
            self[key] = value
