"""What the shared datasets, samplers and loader need of MindSpore."""

import operator
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import mint, ops

from .creation import tensor
from .operands import _promoted
from .tensor_random import manual_seed, randperm

_NativeSampler = ms.dataset.dataloader.Sampler

_InOrderSampler = ms.dataset.dataloader.SequentialSampler

_distributed = mint.distributed

_number_tensor = tensor


def _array_tensor(array: Any) -> ms.Tensor:
    if array.dtype.kind not in "biufc":
        raise TypeError(f"an array of {array.dtype} cannot become a tensor")
    return ms.Tensor(array.copy())


def _stacked(tensors: Any) -> ms.Tensor:
    alike = tensors if len({each.dtype for each in tensors}) == 1 else _promoted(*tensors)
    return ops.stack(list(alike))


def _rows_at(tensor: Any, index: Any) -> Any:
    """MindSpore takes no NumPy integer as an index."""
    if isinstance(index, np.ndarray | np.integer):
        return tensor[index.tolist()]
    if isinstance(index, list) and not any(isinstance(item, bool) for item in index):
        return tensor[list(map(operator.index, index))]
    return tensor[index]


def _drawn_seed() -> bytes:
    return ops.rand(3).asnumpy().tobytes()


def _drawn_order(count: int) -> list[int]:
    return randperm(count).tolist()


def _start_worker(seed: int) -> None:
    manual_seed(seed)
