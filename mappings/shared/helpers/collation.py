"""Turning samples into batches."""

import copy
from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence
from typing import Any

import framework
import numpy as np

from .target import _array_tensor, _number_tensor, _stacked


def _refilled(container: Any, items: Any) -> Any:
    """Put `items` in a container of the same class, where it can be built; tuples become lists."""
    if isinstance(container, tuple):
        return type(container)(*items) if hasattr(container, "_fields") else items
    try:
        if not isinstance(container, MutableMapping | MutableSequence):
            return type(container)(items)
        clone = copy.copy(container)
        for key, item in items.items() if isinstance(items, dict) else enumerate(items):
            clone[key] = item
    except TypeError:
        return items
    return clone


def default_collate(batch: Any) -> Any:
    """Give tensors with torch's dtypes and containers."""
    first = batch[0]
    if isinstance(first, str | bytes):
        return batch
    if isinstance(first, framework.Tensor):
        if any(sample.shape != first.shape for sample in batch):
            shapes = sorted({tuple(sample.shape) for sample in batch})
            raise RuntimeError(f"stack expects each tensor to be equal size, but got {shapes}")
        return _stacked(batch)
    if isinstance(first, np.ndarray):
        return default_collate([_array_tensor(np.asarray(sample)) for sample in batch])
    if isinstance(first, float) and not isinstance(first, np.generic):
        return _array_tensor(np.asarray(batch, "float64"))
    if isinstance(first, np.number | np.bool_):
        return _array_tensor(np.asarray(batch))
    if isinstance(first, int):
        return _number_tensor(list(batch))
    if isinstance(first, Mapping):
        return _refilled(first, {key: default_collate([s[key] for s in batch]) for key in first})
    if isinstance(first, Sequence):
        if any(len(sample) != len(first) for sample in batch):
            raise RuntimeError("the samples of a batch differ in length")
        return _refilled(first, [default_collate(field) for field in zip(*batch, strict=True)])
    raise TypeError(f"default_collate cannot batch {type(first)}; pass a collate_fn")


def default_convert(data: Any) -> Any:
    """Turn the NumPy arrays in a sample into tensors."""
    if isinstance(data, np.ndarray | np.generic):
        return _array_tensor(np.asarray(data)) if data.dtype.kind in "biufc" else data
    if isinstance(data, Mapping):
        return _refilled(data, {key: default_convert(data[key]) for key in data})
    if isinstance(data, Sequence) and not isinstance(data, str | bytes):
        return _refilled(data, [default_convert(item) for item in data])
    return data
