"""GPU calls and settings that torch also allows on a machine with no GPU."""

import contextlib
from collections.abc import Iterator
from typing import Any

import paddle


def cuda_manual_seed(seed: int) -> None:
    """Seed the GPUs alone; Paddle's own also restarts the CPU's stream."""
    state = paddle.get_rng_state("cpu")
    paddle.seed(seed)
    paddle.set_rng_state(state, "cpu")


def cuda_empty_cache() -> None:
    """Do nothing where there is no GPU; Paddle's own raises."""
    if paddle.cuda.is_available():
        paddle.cuda.empty_cache()


def cuda_set_device(device: Any) -> None:
    """Do nothing for a negative index; Paddle's own raises."""
    if not isinstance(device, int) or device >= 0:
        paddle.cuda.set_device(device)


class _BackendSettings(type):
    """Hands `deterministic` on to Paddle, which has that flag only in its GPU builds."""

    def __setattr__(cls, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "deterministic" and paddle.is_compiled_with_cuda():
            paddle.set_flags({"FLAGS_cudnn_deterministic": bool(value)})


class BackendFlags(metaclass=_BackendSettings):
    """Holds torch's backend flags, which Paddle has no attributes for."""

    benchmark = False
    deterministic = False
    enabled = True
    cudnn_allow_tf32 = True
    matmul_allow_tf32 = False


def cuda_memory_allocated(device: Any = None) -> int:
    """Give 0 where there is no GPU; Paddle's own raises."""
    return paddle.cuda.memory_allocated(device) if paddle.cuda.is_available() else 0


def cuda_max_memory_allocated(device: Any = None) -> int:
    """Give 0 where there is no GPU; Paddle's own raises."""
    return paddle.cuda.max_memory_allocated(device) if paddle.cuda.is_available() else 0


def cuda_memory_reserved(device: Any = None) -> int:
    """Give 0 where there is no GPU; Paddle's own raises."""
    return paddle.cuda.memory_reserved(device) if paddle.cuda.is_available() else 0


def cuda_max_memory_reserved(device: Any = None) -> int:
    """Give 0 where there is no GPU; Paddle's own raises."""
    return paddle.cuda.max_memory_reserved(device) if paddle.cuda.is_available() else 0


@contextlib.contextmanager
def cuda_device(device: Any) -> Iterator[None]:
    """Do nothing for None or a negative index; Paddle's own raises."""
    is_idle = device is None or (isinstance(device, int) and device < 0)
    with contextlib.nullcontext() if is_idle else paddle.cuda.device(device):
        yield


@contextlib.contextmanager
def nvtx_range(msg: str, *args: Any, **kwargs: Any) -> Iterator[None]:
    """Paddle has only the two calls that open and close a range."""
    paddle.cuda.nvtx.range_push(msg.format(*args, **kwargs))
    try:
        yield
    finally:
        paddle.cuda.nvtx.range_pop()
