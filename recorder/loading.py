"""Makes the port's samplers, and Paddle's own data loader, ask for the draws that torch's do."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .draws import Draws

_INDICES_PER_DRAW = 32


def sampler_stand_ins(draws: Draws) -> dict[str, Callable[..., Any]]:
    """By the names of the helpers. Paddle's own samplers have the same names and attributes."""

    def random_indices(sampler: Any) -> Iterator[int]:
        size, wanted = len(sampler.data_source), sampler.num_samples
        # torch draws for the remainder even when there is none.
        for start in range(0, wanted + 1, _INDICES_PER_DRAW if sampler.replacement else size):
            if sampler.replacement:
                yield from draws.integers(
                    [min(_INDICES_PER_DRAW, wanted - start)], 0, size
                ).tolist()
            else:
                yield from draws.permutation([size])[: wanted - start].tolist()

    def weighted_indices(sampler: Any) -> Iterator[int]:
        weights = sampler.weights
        weights = np.array(weights.tolist() if hasattr(weights, "tolist") else weights, "float64")
        yield from draws.choices(weights, sampler.num_samples, sampler.replacement).tolist()

    return {
        "RandomSampler.__iter__": random_indices,
        "WeightedRandomSampler.__iter__": weighted_indices,
        "_fisher_yates": lambda count, stream: draws.permutation([count]).tolist(),
    }


def share_paddles_order(paddle: Any, stand_ins: dict[str, Callable[..., Any]]) -> None:
    """For a port by hand."""
    io = paddle.io
    own_batches, own_indices = io.DataLoader.__iter__, io.RandomSampler.__iter__

    def indices(sampler: Any) -> Iterator[int]:
        """Its `generator` is one of indices."""
        return (own_indices if sampler.generator else stand_ins["RandomSampler.__iter__"])(sampler)

    def as_tensor(value: Any) -> Any:
        return paddle.to_tensor(value) if isinstance(value, np.ndarray) else value

    def batches(loader: Any) -> Iterator[Any]:
        """Its own loads ahead in another thread, where nothing is compared or drawn in step."""
        if isinstance(loader.dataset, io.IterableDataset) or loader.batch_sampler is None:
            return own_batches(loader)
        collate = loader.collate_fn or io.dataloader.collate.default_collate_fn
        return (
            paddle.utils.map_structure(as_tensor, collate([loader.dataset[i] for i in batch]))
            for batch in loader.batch_sampler
        )

    io.DataLoader.__iter__, io.RandomSampler.__iter__ = batches, indices
    io.WeightedRandomSampler.__iter__ = stand_ins["WeightedRandomSampler.__iter__"]
