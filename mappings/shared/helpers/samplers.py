"""The orders in which a loader visits a dataset."""

import bisect
import itertools
import math
import random
from collections.abc import Iterable, Iterator
from types import GenericAlias
from typing import Any

import numpy as np

from .target import _array_tensor, _distributed, _drawn_order, _drawn_seed, _NativeSampler


def _mersenne_twister(seed: int) -> random.Random:
    """Give the stream of torch's words; NumPy seeds it as torch does, and Python does not."""
    state: Any = np.random.RandomState(seed % 2**32).get_state()
    stream = random.Random()
    stream.setstate((random.Random.VERSION, (*state[1].tolist(), state[2]), None))
    return stream


def _index_stream(generator: Any) -> random.Random:
    """Give the generator's own stream, or one that follows the global seed."""
    if hasattr(generator, "stream"):
        return generator.stream
    return random.Random(_drawn_seed())


def _long_word(stream: random.Random) -> int:
    """Draw 64 bits, the high half first."""
    return stream.getrandbits(32) << 32 | stream.getrandbits(32)


def _fisher_yates(count: int, stream: random.Random) -> list[int]:
    """Shuffle with one word for each swap, so that equal streams give torch's order."""
    order = list(range(count))
    for here in range(count - 1):
        there = here + stream.getrandbits(32) % (count - here)
        order[here], order[there] = order[there], order[here]
    return order


def _shuffled(count: int, generator: Any) -> list[int]:
    """Give the numbers below `count` in random order."""
    if hasattr(generator, "stream"):
        return _fisher_yates(count, generator.stream)
    return _drawn_order(count) if count else []


def _require_count(name: str, value: Any) -> None:
    """Refuse what is no positive integer."""
    if not isinstance(value, int) or isinstance(value, bool) or value <= 0:
        raise ValueError(f"{name} should be a positive integer, not {value!r}")


class Sampler(_NativeSampler):
    """Leaves `data_source` to the subclass."""

    def __class_getitem__(cls, item: Any) -> GenericAlias:
        return GenericAlias(cls, item)

    def __init__(self, data_source: Any = None) -> None:
        pass


class RandomSampler(Sampler):
    """Follows the framework's seed or a generator."""

    def __init__(
        self,
        data_source: Any,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Any = None,
    ) -> None:
        if not isinstance(replacement, bool):
            raise TypeError(f"replacement should be a bool, not {replacement!r}")
        self.data_source: Any = data_source
        self.replacement = replacement
        self._num_samples = num_samples
        self.generator = generator
        _require_count("num_samples", self.num_samples)

    @property
    def num_samples(self) -> int:
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        count = len(self.data_source)
        if self.replacement:
            stream = _index_stream(self.generator)
            yield from (stream.getrandbits(32) % count for _ in range(self.num_samples))
            return
        # torch shuffles for the remainder even when there is none, which moves the generator on.
        for start in range(0, self.num_samples + 1, count):
            yield from _shuffled(count, self.generator)[: self.num_samples - start]

    def __len__(self) -> int:
        return self.num_samples


class SubsetRandomSampler(Sampler):
    """Gives some indices in random order."""

    def __init__(self, indices: Any, generator: Any = None) -> None:
        self.indices = indices
        self.generator = generator

    def __iter__(self) -> Iterator[Any]:
        for position in _shuffled(len(self.indices), self.generator):
            yield self.indices[position]

    def __len__(self) -> int:
        return len(self.indices)


class WeightedRandomSampler(Sampler):
    """Draws indices by weight, following the framework's seed or a generator."""

    def __init__(
        self, weights: Any, num_samples: int, replacement: bool = True, generator: Any = None
    ) -> None:
        _require_count("num_samples", num_samples)
        if not isinstance(replacement, bool):
            raise ValueError(f"replacement should be a bool, not {replacement!r}")
        self.weights = _array_tensor(np.asarray(weights, "float64"))
        if self.weights.ndim != 1:
            raise ValueError(f"weights should have one axis, not the shape {self.weights.shape}")
        self.num_samples = num_samples
        self.replacement = replacement
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        weights, stream = self.weights.tolist(), _index_stream(self.generator)
        if not 0 < sum(weights) < math.inf or min(weights) < 0:
            raise RuntimeError("weights must be finite, not negative, and not all zero")
        if self.replacement:
            edges = list(itertools.accumulate(weights))
            draws = [_long_word(stream) % 2**53 / 2**53 for _ in range(self.num_samples)]
            yield from (bisect.bisect_left(edges, draw * edges[-1]) for draw in draws)
            return
        if self.num_samples > len(weights):
            raise RuntimeError(f"cannot draw {self.num_samples} of {len(weights)} without repeats")
        arrivals = [stream.expovariate(weight) if weight else math.inf for weight in weights]
        yield from sorted(range(len(weights)), key=arrivals.__getitem__)[: self.num_samples]

    def __len__(self) -> int:
        return self.num_samples


class BatchSampler(Sampler):
    """Groups the indices of any iterable."""

    def __init__(self, sampler: Iterable[Any], batch_size: int, drop_last: bool) -> None:
        _require_count("batch_size", batch_size)
        if not isinstance(drop_last, bool):
            raise ValueError(f"drop_last should be a bool, not {drop_last!r}")
        self.sampler: Any = sampler
        self.batch_size = batch_size
        self.drop_last = drop_last

    def __iter__(self) -> Iterator[Any]:
        indices = iter(self.sampler)
        while len(batch := list(itertools.islice(indices, self.batch_size))) == self.batch_size:
            yield batch
        if batch and not self.drop_last:
            yield batch

    def __len__(self) -> int:
        whole, rest = divmod(len(self.sampler), self.batch_size)
        return whole + bool(rest and not self.drop_last)


class DistributedSampler(Sampler):
    """Gives each process every n-th index."""

    def __init__(
        self,
        dataset: Any,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = True,
        seed: int = 0,
        drop_last: bool = False,
    ) -> None:
        if None in (num_replicas, rank) and not _distributed.is_initialized():
            raise ValueError("call init_process_group first, or pass num_replicas and rank")
        if num_replicas is None:
            num_replicas = _distributed.get_world_size()
        self.rank = _distributed.get_rank() if rank is None else rank
        if not 0 <= self.rank < num_replicas:
            raise ValueError(f"rank {self.rank} is not among {num_replicas} processes")
        self.dataset = dataset
        self.num_replicas = num_replicas
        self.shuffle = shuffle
        self.seed = seed
        self.drop_last = drop_last
        self.epoch = 0
        whole, rest = divmod(len(dataset), num_replicas)
        self.num_samples = whole + bool(rest and not drop_last)
        self.total_size = self.num_samples * num_replicas

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __iter__(self) -> Iterator[int]:
        order: Iterable[int] = range(len(self.dataset))
        if self.shuffle:
            order = _fisher_yates(len(self.dataset), _mersenne_twister(self.seed + self.epoch))
        padded = list(itertools.islice(itertools.cycle(order), self.total_size))
        return iter(padded[self.rank :: self.num_replicas])

    def __len__(self) -> int:
        return self.num_samples
