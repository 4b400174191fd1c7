"""Random tensors, and streams of random numbers apart from the global one."""

import contextlib
import random
import struct
from collections.abc import Iterator
from typing import Any

import paddle

from ...shared.helpers.samplers import _mersenne_twister
from .creation import _inherited, _number, _placed, _result_dtype, _sized
from .dispatch import _tensor_method
from .operands import _as_dtype, _converted, _deliver, _promoted, _whole


class Generator:
    """A stream of its own, where paddle.Generator() is the global stream."""

    def __init__(self, device: Any = "cpu") -> None:
        self.device = paddle.device(device or "cpu")
        self.manual_seed(67280421310721)  # what torch's initial_seed() reports

    def manual_seed(self, seed: int) -> "Generator":
        self._seed = int(seed)
        self.stream = _mersenne_twister(self._seed)
        return self

    def initial_seed(self) -> int:
        return self._seed

    def seed(self) -> int:
        return self.manual_seed(random.SystemRandom().getrandbits(53)).initial_seed()

    def get_state(self) -> paddle.Tensor:
        packed = struct.pack("<Q625I", self._seed % 2**64, *self.stream.getstate()[1])
        return paddle.to_tensor(list(packed), "uint8", "cpu")

    def set_state(self, new_state: paddle.Tensor) -> "Generator":
        self._seed, *words = struct.unpack("<Q625I", bytes(new_state.tolist()))
        self.stream.setstate((random.Random.VERSION, tuple(words), None))
        return self

    def clone_state(self) -> "Generator":
        return Generator(self.device).set_state(self.get_state())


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
    given: list[Any] = [0, *args, *named]
    low, high, size = given[-3:]
    low, size = _whole(low), [_whole(n) for n in size]
    span = _whole(high) - low
    with _drawing_from(generator):
        if span < 2**31:
            values = paddle.randint(0, span, size)
        else:
            values = paddle.zeros(size, "int64")
            for _ in range(3):
                values = values * 2**21 + paddle.randint(0, 2**21, size)
            values = values % paddle.to_tensor(min(span, 2**63 - 1))
    values = values + paddle.to_tensor(low)
    return _placed(_converted(values, _as_dtype(dtype) or paddle.int64), **options)


def rand_like(input: paddle.Tensor, **options: Any) -> paddle.Tensor:
    """Take torch's `generator`."""
    return rand(input.shape, **_inherited(input, options))


def randn_like(input: paddle.Tensor, **options: Any) -> paddle.Tensor:
    """Take torch's `generator`."""
    return randn(input.shape, **_inherited(input, options))


def randint_like(input: paddle.Tensor, *bounds: Any, **options: Any) -> paddle.Tensor:
    """Take torch's keywords, and bounds beyond 32 bits."""
    return randint(*bounds, size=input.shape, **_inherited(input, options))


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


def _tracked(drawn: paddle.Tensor, *parameters: paddle.Tensor) -> paddle.Tensor:
    """Keep a draw in the graph of its parameters with a gradient of zero, as torch does."""
    for parameter in parameters:
        if not parameter.stop_gradient:
            drawn = paddle.where(paddle.ones_like(drawn, "bool"), drawn, parameter)
    return drawn


def bernoulli(
    input: paddle.Tensor,
    p: float | None = None,
    *,
    generator: Any = None,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `generator`, and stay in the graph with a gradient of zero."""
    with _drawing_from(generator):
        chances = input.detach() if p is None else paddle.full(input.shape, _number(p), "float64")
        drawn = _converted(paddle.bernoulli(chances.contiguous()), input.dtype)
    return _deliver(_tracked(drawn, input), out)


tensor_bernoulli = _tensor_method("bernoulli")(bernoulli)


def normal(
    mean: Any,
    std: Any = 1.0,
    size: Any = None,
    *,
    generator: Any = None,
    dtype: Any = None,
    **options: Any,
) -> paddle.Tensor:
    """Broadcast `mean` with `std` and pass them no gradient, where Paddle does the opposite."""
    if size is not None:
        noise = randn(size, generator=generator, dtype=_result_dtype(dtype, options))
        return _placed(noise * _number(std) + _number(mean), **options)
    mean, std = _promoted(mean, std, floating=True)
    shape = paddle.broadcast_shape(mean.shape, std.shape)
    drawn = randn(shape, generator=generator, dtype=mean.dtype) * std.detach() + mean.detach()
    return _deliver(_tracked(drawn, mean, std), options.get("out"))


def poisson(input: paddle.Tensor, generator: Any = None) -> paddle.Tensor:
    """Take torch's `generator`."""
    with _drawing_from(generator):
        return paddle.poisson(input)


def binomial(count: paddle.Tensor, prob: paddle.Tensor, generator: Any = None) -> paddle.Tensor:
    """Keep the dtype of `count`, where Paddle gives int64."""
    with _drawing_from(generator):
        drawn = paddle.binomial(count.detach(), prob.detach())
    return _tracked(drawn.astype(count.dtype), count, prob)
