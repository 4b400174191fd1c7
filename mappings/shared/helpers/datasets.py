"""Datasets, and ways to join and split them."""

import bisect
import itertools
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from types import GenericAlias
from typing import Any

import framework

from .samplers import _shuffled
from .target import _rows_at


class Dataset:
    """Can be added to with `+`, and has no length unless a subclass does."""

    def __class_getitem__(cls, item: Any) -> GenericAlias:
        return GenericAlias(cls, item)

    def __getitem__(self, index: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define __getitem__")

    def __add__(self, other: Any) -> Any:
        return ConcatDataset([self, other])


class IterableDataset(Dataset, Iterable[Any]):
    """A stream of samples."""

    def __add__(self, other: Any) -> Any:
        return ChainDataset([self, other])


def _is_stream(dataset: Any) -> bool:
    """Go by name, so that the framework's class and other copies of the helper count too."""
    return any(base.__name__ == "IterableDataset" for base in type(dataset).__mro__)


def _samples_at(dataset: Any, indices: Any) -> Any:
    """Fetch several samples, in one call where the dataset offers it."""
    fetch = getattr(dataset, "__getitems__", None)
    return fetch(indices) if fetch else [dataset[index] for index in indices]


class TensorDataset(Dataset):
    """Gives the same row of each tensor."""

    def __init__(self, *tensors: framework.Tensor) -> None:
        if len({tensor.shape[0] for tensor in tensors}) > 1:
            raise AssertionError("the tensors differ in the size of their first axis")
        self.tensors = tensors

    def __getitem__(self, index: Any) -> tuple[framework.Tensor, ...]:
        return tuple(_rows_at(tensor, index) for tensor in self.tensors)

    def __len__(self) -> int:
        return self.tensors[0].shape[0]


class StackDataset(Dataset):
    """Gives a tuple or a dict with a sample of each dataset."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if bool(args) == bool(kwargs):
            raise ValueError("pass datasets either by position or by name")
        lengths = {len(dataset) for dataset in args or kwargs.values()}
        if len(lengths) > 1:
            raise ValueError(f"the datasets differ in length: {sorted(lengths)}")
        self.datasets: Any = args or kwargs
        self._length = lengths.pop()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(self.datasets, dict):
            return {name: dataset[index] for name, dataset in self.datasets.items()}
        return tuple(dataset[index] for dataset in self.datasets)

    def __len__(self) -> int:
        return self._length


class ConcatDataset(Dataset):
    """Datasets end to end."""

    @staticmethod
    def cumsum(sequence: Iterable[Any]) -> list[int]:
        return list(itertools.accumulate(len(dataset) for dataset in sequence))

    def __init__(self, datasets: Iterable[Any]) -> None:
        super().__init__()
        self.datasets = list(datasets)
        if not self.datasets or any(map(_is_stream, self.datasets)):
            raise AssertionError("ConcatDataset needs one or more datasets that can be indexed")
        self.cumulative_sizes = self.cumsum(self.datasets)

    @property
    def cummulative_sizes(self) -> list[int]:
        return self.cumulative_sizes

    def __getitem__(self, idx: Any) -> Any:
        position = int(idx) + len(self) if idx < 0 else int(idx)
        if position < 0:
            raise ValueError(f"index {idx} is out of range for {len(self)} samples")
        part = bisect.bisect_right(self.cumulative_sizes, position)
        return self.datasets[part][position - (self.cumulative_sizes[part - 1] if part else 0)]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class ChainDataset(IterableDataset):
    """Streams end to end, with a length where they have one."""

    def __init__(self, datasets: Iterable[Any]) -> None:
        super().__init__()
        self.datasets = datasets

    def __iter__(self) -> Iterator[Any]:
        for dataset in self.datasets:
            if not _is_stream(dataset):
                raise AssertionError("ChainDataset takes only IterableDatasets")
            yield from dataset

    def __len__(self) -> int:
        return sum(len(dataset) for dataset in self.datasets)


class Subset(Dataset):
    """The samples of a dataset at some indices."""

    def __init__(self, dataset: Any, indices: Any) -> None:
        self.dataset = dataset
        self.indices = indices

    def __getitem__(self, idx: Any) -> Any:
        is_list = isinstance(idx, list)
        return self.dataset[[self.indices[i] for i in idx] if is_list else self.indices[idx]]

    def __getitems__(self, indices: list[int]) -> Any:
        if type(self).__getitem__ is not Subset.__getitem__:
            return [self[index] for index in indices]
        return _samples_at(self.dataset, [self.indices[index] for index in indices])

    def __len__(self) -> int:
        return len(self.indices)


def random_split(dataset: Any, lengths: Sequence[Any], generator: Any = None) -> list[Subset]:
    """Split by sizes or by fractions."""
    total = len(dataset)
    if math.isclose(sum(lengths), 1) and sum(lengths) <= 1:
        if min(lengths) < 0:
            raise ValueError(f"fractions must lie between 0 and 1, not {lengths}")
        floors = [math.floor(total * fraction) for fraction in lengths]
        each, extra = divmod(total - sum(floors), len(floors))
        lengths = [size + each + (part < extra) for part, size in enumerate(floors)]
        if 0 in lengths:
            warnings.warn(f"a part of the split is empty: {lengths}", stacklevel=2)
    if sum(lengths) != total:
        raise ValueError(f"the lengths add up to {sum(lengths)}, and the dataset has {total}")
    order = iter(_shuffled(total, generator))
    return [Subset(dataset, list(itertools.islice(order, int(size)))) for size in lengths]
