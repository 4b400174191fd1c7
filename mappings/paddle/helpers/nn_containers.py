"""Containers of layers."""

import collections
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
    """Takes negative indices, slices and plain tensors, and replaces what is assigned to."""

    def __init__(self, values: Any = None) -> None:
        super().__init__()
        self.extend(() if values is None else values)

    def __getitem__(self, index: Any) -> Any:
        found = list(self)[index]
        return type(self)(found) if isinstance(index, slice) else found

    def __setitem__(self, index: int, param: paddle.Tensor) -> None:
        if not isinstance(param, paddle.nn.Parameter):
            param = paddle.nn.Parameter(param)
        self.add_parameter(list(self._parameters)[index], param)

    def __iadd__(self, values: Any) -> "ParameterList":
        return self.extend(values)

    def append(self, value: paddle.Tensor) -> "ParameterList":
        self._parameters[str(len(self))] = None
        self[-1] = value
        return self

    def extend(self, values: Any) -> "ParameterList":
        for value in values:
            self.append(value)
        return self
