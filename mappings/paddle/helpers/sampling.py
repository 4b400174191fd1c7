"""Random tensors, and streams of random numbers apart from the global one."""

import contextlib
import random
from collections.abc import Iterator
from typing import Any

import paddle

from .creation import _placed, _sized
from .operands import _as_dtype, _converted, _deliver


class Generator:
    """A stream of its own, where paddle.Generator() is the global stream."""

    def __init__(self, device: Any = "cpu") -> None:
        self.device = paddle.device(device or "cpu")
        self.manual_seed(0)

    def manual_seed(self, seed: int) -> "Generator":
        self._seed = int(seed)
        self.stream = random.Random(self._seed)
        return self

    def initial_seed(self) -> int:
        return self._seed


@contextlib.contextmanager
def _drawing_from(generator: Any) -> Iterator[None]:
    """Seed Paddle from `generator` for a while, since its functions take no generator."""
    if not hasattr(generator, "stream"):
        yield
        return
    states = {place: paddle.get_rng_state(place) for place in ("cpu", paddle.get_device())}
    paddle.seed(generator.stream.getrandbits(63))
    try:
        yield
    finally:
        for place, state in states.items():
            paddle.set_rng_state(state, place)


def rand(*size: Any, generator: Any = None, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form, `generator` included."""
    with _drawing_from(generator):
        return _sized(paddle.rand, size, **options)


def randn(*size: Any, generator: Any = None, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form, `generator` included."""
    with _drawing_from(generator):
        return _sized(paddle.randn, size, **options)


def randint(*args: Any, generator: Any = None, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Let `low` be left out, and allow any dtype and bounds beyond 32 bits."""
    named = [options.pop(name) for name in ("low", "high", "size") if name in options]
    low, high, size = [0, *args, *named][-3:]
    span = int(high) - int(low)
    with _drawing_from(generator):
        if span < 2**31:
            values = paddle.randint(0, span, size)
        else:
            values = paddle.zeros(size, "int64")
            for _ in range(3):
                values = values * 2**21 + paddle.randint(0, 2**21, size)
            values = values % paddle.to_tensor(min(span, 2**63 - 1))
    values = values + paddle.to_tensor(int(low))
    return _placed(_converted(values, _as_dtype(dtype) or paddle.int64), **options)


def randperm(n: int, *, generator: Any = None, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Take torch's `generator`."""
    with _drawing_from(generator):
        return _placed(_converted(paddle.randperm(n), _as_dtype(dtype) or paddle.int64), **options)


def multinomial(
    input: paddle.Tensor,
    num_samples: int,
    replacement: bool = False,
    *,
    generator: Any = None,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `generator`."""
    with _drawing_from(generator):
        return _deliver(paddle.multinomial(input, num_samples, replacement), out)


def bernoulli(
    input: paddle.Tensor,
    p: float | None = None,
    *,
    generator: Any = None,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `generator`, and stay in the graph with a gradient of zero."""
    with _drawing_from(generator):
        drawn = paddle.bernoulli(input.detach(), p)
    return _deliver(drawn if input.stop_gradient else drawn + input * 0, out)
