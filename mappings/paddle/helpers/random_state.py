"""Saving and restoring the global streams of random numbers."""

import contextlib
import json
import random
from collections.abc import Iterator
from typing import Any

import paddle

from .devices import cuda_manual_seed


def _state_tensor(state: Any) -> paddle.Tensor:
    """Turn a generator's state, which in Paddle is an opaque object, into bytes."""
    encoded = json.dumps(state.__getstate__()).encode()
    return paddle.to_tensor(list(encoded), "uint8", paddle.CPUPlace())


def _state_object(tensor: paddle.Tensor) -> Any:
    """Undo `_state_tensor`."""
    try:
        fields = tuple(json.loads(bytes(tensor.tolist())))
    except ValueError as error:
        raise RuntimeError("this random state was not saved by Paddle") from error
    kind = paddle.base.core.GeneratorState
    state = kind.__new__(kind)
    state.__setstate__(fields)
    return state


def get_rng_state() -> paddle.Tensor:
    """Give the CPU's state as a tensor, where Paddle gives objects for the current device."""
    return _state_tensor(paddle.get_rng_state("cpu")[0])


def set_rng_state(new_state: paddle.Tensor) -> None:
    """Restore what the `get_rng_state` helper gave."""
    paddle.set_rng_state([_state_object(new_state)], "cpu")


def cuda_get_rng_state(device: Any = "cuda") -> paddle.Tensor:
    """Give the state as a tensor, where Paddle gives an object."""
    return _state_tensor(paddle.cuda.get_rng_state(None if device == "cuda" else device))


def cuda_set_rng_state(new_state: paddle.Tensor, device: Any = "cuda") -> None:
    """Restore what the `cuda_get_rng_state` helper gave."""
    if paddle.cuda.is_available():
        paddle.cuda.set_rng_state(_state_object(new_state), None if device == "cuda" else device)


def cuda_get_rng_state_all() -> list[paddle.Tensor]:
    """Give the states as tensors, where Paddle gives objects."""
    return [_state_tensor(state) for state in paddle.get_cuda_rng_state()]


def cuda_set_rng_state_all(new_states: Any) -> None:
    """Restore what the `cuda_get_rng_state_all` helper gave."""
    for index, state in enumerate(new_states):
        cuda_set_rng_state(state, index)


def cuda_seed() -> None:
    """Seed the GPUs unpredictably, and leave the CPU's stream as it is."""
    cuda_manual_seed(random.SystemRandom().getrandbits(63))


@contextlib.contextmanager
def fork_rng(
    devices: Any = None,
    enabled: bool = True,
    _caller: str = "fork_rng",
    _devices_kw: str = "devices",
    device_type: str | None = None,
) -> Iterator[None]:
    """Put the random streams back after the block, which Paddle has no context for."""
    cpu, gpus = paddle.get_rng_state("cpu"), paddle.get_cuda_rng_state()
    try:
        yield
    finally:
        if enabled:
            paddle.set_rng_state(cpu, "cpu")
            for index, state in enumerate(gpus):
                if devices is None or index in devices:
                    paddle.cuda.set_rng_state(state, index)
