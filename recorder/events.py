"""What the original's run tells the port's, and the pipe that it goes through."""

import math
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO, Any

import numpy as np

from .job import Verdict

# A larger tensor is compared by an even sample of its items, and by the means of its blocks.
_MOST_ITEMS = 1 << 15
_BLOCKS = 1 << 10
_MOST_PARTS = 16
# What the original's `empty` tensors are filled with, so that they are not compared.
UNSET = float(np.float32(1.2345678e-30))
# How close a unit is to a kink, as a share of its tensor's mean size.
DISTANCES = np.geomspace(1e-6, 1e-2, 17)


@dataclass
class Value:
    shape: tuple[int, ...] | None  # None for one of Python's numbers
    dtype: str
    items: Any  # a flat array
    is_whole: bool = True


def value_of(array: Any, dtype: str, whole: bool = False) -> Value:
    flat = np.ascontiguousarray(array).reshape(-1)
    if whole or flat.size <= _MOST_ITEMS:
        return Value(tuple(np.shape(array)), dtype, flat)
    # An odd stride, so that the sample does not fall on one column.
    sample = flat[:: math.ceil(flat.size / _MOST_ITEMS) | 1]
    if flat.dtype.kind in "fc":
        blocks = flat[: flat.size - flat.size % _BLOCKS].reshape(_BLOCKS, -1).mean(1)
        sample = np.concatenate([sample, blocks])
    return Value(tuple(array.shape), dtype, sample.copy(), False)


def parts_of(name: str, value: Any, depth: int = 2) -> Iterator[tuple[str, Any]]:
    """The value, or what a short container holds, each under the name that a reader would use."""
    is_short = depth and isinstance(value, tuple | list | Mapping) and len(value) <= _MOST_PARTS
    if not is_short:
        yield name, value
    elif isinstance(value, Mapping):
        for key in (key for key in value if isinstance(key, str | int)):
            yield from parts_of(f"{name}[{key!r}]", value[key], depth - 1)
    else:
        for index, item in enumerate(value):
            yield from parts_of(f"{name}[{index}]", item, depth - 1)


@dataclass
class Event:
    """What one statement did. Weights are parameters and buffers, numbered as they turn up."""

    key: tuple[str, int]
    draws: dict[tuple[str, int], int]
    is_random: bool
    values: dict[str, Value] = field(default_factory=dict)
    # For each variable, its new weights: the name within it ("" for itself), and the number.
    new_weights: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    optimizers: dict[str, list[int]] = field(default_factory=dict)
    initial: dict[int, Value] = field(default_factory=dict)  # written before their first use
    drawn: set[int] = field(default_factory=set)  # those of them that are random
    updated: dict[int, Value] = field(default_factory=dict)
    used: list[int] = field(default_factory=list)
    gradients: dict[int, Value | None] = field(default_factory=dict)
    near_kinks: list[float] = field(default_factory=list)  # see Kinks.take
    # Those of the variables since the last backward pass, by site, pass and name.
    inner_gradients: dict[tuple[Any, int, str], Value] = field(default_factory=dict)

    @property
    def has_numbers(self) -> bool:
        return bool(self.values or self.initial or self.updated or self.gradients)

    @property
    def size(self) -> int:
        groups = (self.values, self.initial, self.updated, self.gradients)
        return 200 + sum(
            value.items.nbytes for group in groups for value in group.values() if value
        )


@dataclass
class End:
    failure: Verdict | None = None
    limit: str | None = None  # the one that stopped it early
    unpaired: list[str] = field(default_factory=list)  # files with no port


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """The two runs may have versions of NumPy that cannot read each other's pickles."""
        if isinstance(value, np.ndarray):
            return _array, (
                pickle.PickleBuffer(np.ascontiguousarray(value).view(np.uint8).data),
                value.dtype.str,
            )
        if isinstance(value, Verdict):
            return Verdict, (value.verdict, value.message, value.place)
        return NotImplemented


def _array(data: bytes, dtype: str) -> Any:
    return np.frombuffer(data, dtype)


def send(pipe: IO[bytes], message: Event | End) -> None:
    _Pickler(pipe, 5).dump(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Event | End | None:
    try:
        return pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        return None
