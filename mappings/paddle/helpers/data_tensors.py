"""What the shared datasets, samplers and loader need of Paddle."""

from typing import Any

import paddle

from .operands import _promoted

_NativeSampler = paddle.io.Sampler

_InOrderSampler = paddle.io.SequenceSampler

_distributed = paddle.distributed

_number_tensor = paddle.to_tensor


def _array_tensor(array: Any) -> paddle.Tensor:
    """Widen the unsigned types that Paddle lacks; it would read uint16 as bfloat16."""
    if array.dtype.kind not in "biufc":
        raise TypeError(f"cannot make a tensor of an array of {array.dtype}")
    is_lacking = array.dtype.kind == "u" and array.dtype.itemsize > 1
    return paddle.to_tensor(array.astype("int64") if is_lacking else array)


def _stacked(tensors: Any) -> paddle.Tensor:
    is_mixed = any(each.dtype != tensors[0].dtype for each in tensors)
    return paddle.stack(list(_promoted(*tensors) if is_mixed else tensors))


def _rows_at(tensor: Any, index: Any) -> Any:
    """A strided view takes no tensor as its index."""
    return (tensor.contiguous() if isinstance(index, paddle.Tensor) else tensor)[index]


def _drawn_seed() -> bytes:
    return paddle.randint(0, 2**31 - 1, [2]).numpy().tobytes()


def _drawn_order(count: int) -> list[int]:
    return paddle.randperm(count).tolist()


def _start_worker(seed: int) -> None:
    paddle.set_device("cpu")
    paddle.base.core.set_num_threads(1)  # a forked thread pool can hang
    paddle.seed(seed)
