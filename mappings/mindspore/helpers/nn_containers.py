"""Containers with the keys and the list and dict methods of torch's."""

import collections
import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import mindspore as ms

from .nn_module import Module


class _CellSequence(Module):
    """What Sequential and ModuleList share."""

    def _key(self, index: Any) -> str:
        return str(list(self._modules)[operator.index(index)])

    def _renumber(self, cells: Iterable[Any]) -> None:
        self._modules = collections.OrderedDict((str(i), cell) for i, cell in enumerate(cells))

    def __len__(self) -> int:
        return len(self._modules)

    def __bool__(self) -> bool:
        return len(self) > 0

    def __iter__(self) -> Iterator[Any]:
        return iter(self._modules.values())

    def __getitem__(self, index: Any) -> Any:
        return self._part(index) if isinstance(index, slice) else self._modules[self._key(index)]

    def __setitem__(self, index: Any, module: Any) -> None:
        setattr(self, self._key(index), module)

    def __delitem__(self, index: Any) -> None:
        cells = list(self)
        del cells[index]
        self._renumber(cells)

    def __iadd__(self, modules: Iterable[Any]) -> Any:
        return self.extend(modules)

    def append(self, module: Any) -> Any:
        if module is not None and not isinstance(module, ms.nn.Cell):
            raise TypeError(f"a {type(module).__name__} is no layer")
        self.add_module(str(len(self)), module)
        return self

    def extend(self, modules: Iterable[Any]) -> Any:
        for module in list(modules):
            self.append(module)
        return self

    def insert(self, index: int, module: Any) -> Any:
        cells = list(self)
        self._renumber([*cells[:index], module, *cells[index:]])

    def pop(self, key: Any) -> Any:
        taken = self[key]
        del self[key]
        return taken


class Sequential(_CellSequence, ms.nn.SequentialCell):
    """Also runs the layers that are assigned or added by name."""

    def __init__(self, *args: Any) -> None:
        super().__init__()
        if len(args) == 1 and isinstance(args[0], collections.OrderedDict):
            for name, module in args[0].items():
                self.add_module(name, module)
        else:
            _CellSequence.extend(self, args)

    def _part(self, index: slice) -> Any:
        return self.__class__(collections.OrderedDict(list(self._modules.items())[index]))

    def __add__(self, other: Iterable[Any]) -> Any:
        return Sequential(*self, *other)

    def __mul__(self, count: int) -> Any:
        return Sequential(*list(self) * count)

    __rmul__ = __mul__

    def extend(self, sequential: Iterable[Any]) -> Any:
        return super().extend(sequential)

    def insert(self, index: int, module: Any) -> Any:
        super().insert(index, module)
        return self

    def construct(self, input: Any) -> Any:
        for module in self:
            input = module(input)
        return input


class ModuleList(_CellSequence, ms.nn.CellList):
    """Takes any iterable, and a tensor as an index."""

    def __init__(self, modules: Iterable[Any] | None = None) -> None:
        super().__init__()
        _CellSequence.extend(self, () if modules is None else modules)

    def _part(self, index: slice) -> Any:
        return self.__class__(list(self)[index])

    def __add__(self, other: Iterable[Any]) -> Any:
        return ModuleList([*self, *other])


class _CellMapping(Module):
    """What ModuleDict and ParameterDict share. `_items` is the dict whose keys they have."""

    def __len__(self) -> int:
        return len(self._items)

    def __bool__(self) -> bool:
        return len(self) > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __contains__(self, key: str) -> bool:
        return key in self._items

    def keys(self) -> Any:
        return self._items.keys()

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def pop(self, key: str) -> Any:
        taken = self[key]
        del self[key]
        return taken


class ModuleDict(_CellMapping, ms.nn.CellDict):
    """Takes any layer as a value, containers too."""

    def __init__(self, modules: Any = None) -> None:
        super().__init__()
        self.update(() if modules is None else modules)

    @property
    def _items(self) -> Any:
        return self._modules

    def __getitem__(self, key: str) -> Any:
        return self._modules[key]

    def __setitem__(self, key: str, module: Any) -> None:
        self.add_module(key, module)

    def __delitem__(self, key: str) -> None:
        del self._modules[key]

    def values(self) -> Any:
        return self._modules.values()

    def items(self) -> Any:
        return self._modules.items()

    def update(self, modules: Any) -> None:
        for key, module in dict(modules).items():
            self[key] = module


def _as_weight(value: Any) -> Any:
    """Make a parameter of a plain tensor, as torch's containers do."""
    is_plain = isinstance(value, ms.Tensor) and not isinstance(value, ms.Parameter)
    return ms.Parameter(value.data) if is_plain else value


class ParameterList(Module):
    """A list whose parameters are saved under their positions."""

    def __init__(self, values: Iterable[Any] | None = None) -> None:
        super().__init__()
        self._size = 0
        self.extend(() if values is None else values)

    def __len__(self) -> int:
        return self._size

    def __bool__(self) -> bool:
        return self._size > 0

    def __getitem__(self, index: Any) -> Any:
        found = range(self._size)[index]
        if isinstance(found, range):
            return self.__class__(self[position] for position in found)
        return getattr(self, str(found))

    def __setitem__(self, index: Any, value: Any) -> None:
        setattr(self, str(range(self._size)[index]), _as_weight(value))

    def __iter__(self) -> Iterator[Any]:
        return (self[position] for position in range(self._size))

    def __iadd__(self, values: Iterable[Any]) -> Any:
        return self.extend(values)

    def append(self, value: Any) -> Any:
        self._size += 1
        self[-1] = value
        return self

    def extend(self, values: Iterable[Any]) -> Any:
        for value in list(values):
            self.append(value)
        return self


class ParameterDict(_CellMapping):
    """A dict whose parameters are saved under their keys."""

    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        self._items: dict[str, None] = {}
        self.update(() if parameters is None else parameters)

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)

    def __setitem__(self, key: str, value: Any) -> None:
        self._items[key] = None
        setattr(self, key, _as_weight(value))

    def __delitem__(self, key: str) -> None:
        del self._items[key]
        delattr(self, key)

    def values(self) -> Iterator[Any]:
        return (self[key] for key in self)

    def items(self) -> Iterator[tuple[str, Any]]:
        return zip(self, self.values(), strict=True)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._items else default

    def setdefault(self, key: str, default: Any = None) -> Any:
        self[key] = self.get(key, default)
        return self[key]

    def popitem(self) -> tuple[str, Any]:
        key = list(self)[-1]
        return key, self.pop(key)

    def copy(self) -> Any:
        return ParameterDict(self)

    def fromkeys(self, keys: Iterable[str], default: Any = None) -> Any:
        return ParameterDict([(key, default) for key in keys])

    def update(self, parameters: Any) -> None:
        pairs = dict(parameters)
        # torch sorts the keys of a plain dict.
        is_plain = isinstance(parameters, Mapping) and not hasattr(parameters, "move_to_end")
        for key in sorted(pairs) if is_plain else pairs:
            self[key] = pairs[key]
