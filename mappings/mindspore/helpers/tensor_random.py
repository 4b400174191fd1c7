"""Random tensors. Everything derives from `ops.rand`, or from a generator's own stream."""

import math
import random
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import mint, ops

from ...shared.helpers.samplers import _mersenne_twister
from .creation import _created, zeros
from .dispatch import _assign, _tensor_method, _with_out
from .operands import _cast, _promoted, _sizes, broadcast_shapes
from .tensor_state import Device


class Generator:
    """No CPU kernel of MindSpore draws from a `ms.Generator`."""

    def __init__(self, device: Any = "cpu") -> None:
        self.device = Device(device)
        self.manual_seed(67280421310721)

    def manual_seed(self, seed: int) -> "Generator":
        self._seed = int(seed) % 2**64
        self.stream = _mersenne_twister(self._seed)
        return self

    def seed(self) -> int:
        return self.manual_seed(random.SystemRandom().getrandbits(63)).initial_seed()

    def initial_seed(self) -> int:
        return self._seed

    def get_state(self) -> ms.Tensor:
        words = [*divmod(self._seed, 2**32), *self.stream.getstate()[1]]
        return ms.Tensor(np.array(words, "<u4").view(np.uint8))

    def set_state(self, new_state: ms.Tensor) -> "Generator":
        high, low, *words = new_state.asnumpy().view("<u4").tolist()
        self._seed = high << 32 | low
        self.stream.setstate((self.stream.VERSION, tuple(words), None))
        return self

    def uniform(self, count: int) -> ms.Tensor:
        draws = [self.stream.getrandbits(32) % 2**24 for _ in range(count)]
        return ms.Tensor(draws, ms.float32) / 2**24


class _GlobalGenerator(Generator):
    def __init__(self) -> None:
        self.device = Device("cpu")
        super().manual_seed(ms.get_seed() or 0)

    def manual_seed(self, seed: int) -> Generator:
        """`ms.manual_seed` seeds `mint` alone, whose random functions have no CPU kernel."""
        ms.set_seed(int(seed) % 2**32)
        ms.manual_seed(int(seed) % 2**32)
        return super().manual_seed(seed)

    def uniform(self, count: int) -> ms.Tensor:
        return ops.rand(count)


def manual_seed(seed: int) -> Generator:
    return _GlobalGenerator().manual_seed(seed)


def _uniform(shape: tuple[int, ...], generator: Any) -> ms.Tensor:
    if not math.prod(shape):
        return zeros(shape)
    return (generator.uniform if generator else ops.rand)(math.prod(shape)).reshape(shape)


def _gaussian(shape: tuple[int, ...], generator: Any) -> ms.Tensor:
    if generator is None or not math.prod(shape):
        return ops.randn(shape)
    radius = mint.sqrt(-2 * mint.log(1 - _uniform(shape, generator)))
    return radius * mint.cos(2 * math.pi * _uniform(shape, generator))


@_with_out
def rand(
    *sizes: Any, size: Any = None, generator: Any = None, dtype: Any = None, **options: Any
) -> ms.Tensor:
    values = _uniform(_sizes(sizes, size), generator)
    if dtype is not None and dtype.is_complex:
        values = ops.Complex()(values, _uniform(values.shape, generator))
    return _created(_cast(values, dtype), **options)


@_with_out
def randn(
    *sizes: Any, size: Any = None, generator: Any = None, dtype: Any = None, **options: Any
) -> ms.Tensor:
    values = _gaussian(_sizes(sizes, size), generator)
    if dtype is not None and dtype.is_complex:
        values = ops.Complex()(values * 0.5**0.5, _gaussian(values.shape, generator) * 0.5**0.5)
    return _created(_cast(values, dtype), **options)


def _fine_uniform(shape: tuple[int, ...], generator: Any) -> ms.Tensor:
    """float64, with twice the random bits."""
    both = _uniform((2, *shape), generator).double()
    return (mint.floor(both[0] * 2**23) + both[1]) / 2**23


@_with_out
def randint(*args: Any, generator: Any = None, dtype: Any = None, **options: Any) -> ms.Tensor:
    given = [*args, *(options.pop(name) for name in ("low", "high", "size") if name in options)]
    low, high, size = given if len(given) == 3 else (0, *given)
    if low >= high:
        raise RuntimeError(f"randint needs low < high, and got {low} and {high}")
    shape = _sizes([size])
    if generator is None and shape and all(shape) and max(abs(low), abs(high)) < 2**30:
        return _created(_cast(ops.randint(int(low), int(high), shape), dtype), **options)
    shares = _fine_uniform(shape, generator)
    values = (shares * _cast(float(high - low), ms.float64)).astype(ms.int64) + int(low)
    return _created(_cast(values, dtype), **options)


@_with_out
def randperm(n: int, *, generator: Any = None, dtype: Any = None, **options: Any) -> ms.Tensor:
    """Once it is seeded, `ops.randperm` gives the same order at every call."""
    order = ops.sort(_fine_uniform((int(n),), generator))[1] if n else zeros(0)
    return _created(order.astype(dtype or ms.int64), **options)


@_with_out
def rand_like(input: ms.Tensor, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return rand(input.shape, dtype=dtype or input.dtype, **options)


@_with_out
def randn_like(input: ms.Tensor, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return randn(input.shape, dtype=dtype or input.dtype, **options)


@_with_out
def randint_like(input: ms.Tensor, *args: Any, dtype: Any = None, **options: Any) -> ms.Tensor:
    return randint(*args, size=input.shape, dtype=dtype or input.dtype, **options)


@_with_out
def normal(
    mean: Any, std: Any = 1.0, size: Any = None, *, generator: Any = None, **options: Any
) -> ms.Tensor:
    mean, std = _promoted(mean, std, floats=True)
    shape = broadcast_shapes(mean.shape, std.shape) if size is None else _sizes([size])
    values = mean.data + std.data * _gaussian(shape, generator).astype(mean.dtype)
    # torch counts the result as depending on both, with a gradient of zero.
    values = values + 0 * (mean + std)
    return _created(_cast(values, options.pop("dtype", None)), **options)


@_with_out
def bernoulli(input: ms.Tensor, p: Any = None, *, generator: Any = None) -> ms.Tensor:
    drawn = (_uniform(input.shape, generator) < (input if p is None else p)).astype(input.dtype)
    return drawn + 0 * input if input.is_floating_point() else drawn


@_with_out
def multinomial(
    input: ms.Tensor, num_samples: int, replacement: bool = False, *, generator: Any = None
) -> ms.Tensor:
    weights = input.data.astype(ms.float64)
    if not (weights >= 0).all() or not (weights.sum(-1) > 0).all():
        raise RuntimeError("multinomial needs weights that are not negative, with a positive sum")
    if replacement:
        edges = weights.cumsum(-1)
        draws = _fine_uniform((*input.shape[:-1], num_samples), generator) * edges[..., -1:]
        return mint.searchsorted(edges, draws, right=True)
    if num_samples > input.shape[-1]:
        raise RuntimeError(f"Cannot draw {num_samples} of {input.shape[-1]} without replacement")
    # Each item waits an exponential time at its own rate, and the first to arrive are drawn.
    speeds = weights / -mint.log(_fine_uniform(input.shape, generator))
    return ops.sort(speeds, -1, True)[1][..., :num_samples].astype(ms.int64)


def _refill(self: ms.Tensor, values: ms.Tensor) -> ms.Tensor:
    return _assign(self, values.reshape(self.shape))


@_tensor_method("uniform_")
def tensor_uniform_(self: ms.Tensor, *args: Any, generator: Any = None, **bounds: Any) -> Any:
    low = args[0] if args else bounds.get("from", bounds.get("from_", 0))
    high = args[1] if args[1:] else bounds.get("to", 1)
    return _refill(self, _uniform(self.shape, generator) * (high - low) + low)


@_tensor_method("normal_")
def tensor_normal_(self: ms.Tensor, mean: Any = 0, std: Any = 1, *, generator: Any = None) -> Any:
    return _refill(self, _gaussian(self.shape, generator) * std + mean)


@_tensor_method("log_normal_")
def tensor_log_normal_(self: ms.Tensor, mean: Any = 1, std: Any = 2, generator: Any = None) -> Any:
    return _refill(self, mint.exp(_gaussian(self.shape, generator) * std + mean))


@_tensor_method("bernoulli_")
def tensor_bernoulli_(self: ms.Tensor, p: Any = 0.5, *, generator: Any = None) -> Any:
    return _refill(self, _uniform(self.shape, generator) < p)


@_tensor_method("exponential_")
def tensor_exponential_(self: ms.Tensor, lambd: float = 1, *, generator: Any = None) -> Any:
    return _refill(self, -mint.log(_fine_uniform(self.shape, generator)) / lambd)


@_tensor_method("geometric_")
def tensor_geometric_(self: ms.Tensor, p: float, *, generator: Any = None) -> Any:
    return _refill(self, mint.ceil(mint.log(_fine_uniform(self.shape, generator)) / math.log1p(-p)))


@_tensor_method("cauchy_")
def tensor_cauchy_(self: ms.Tensor, median: Any = 0, sigma: Any = 1, generator: Any = None) -> Any:
    return _refill(
        self, mint.tan(math.pi * (_uniform(self.shape, generator) - 0.5)) * sigma + median
    )


@_tensor_method("random_")
def tensor_random_(self: ms.Tensor, *args: Any, generator: Any = None, **named: Any) -> Any:
    bounds = [*args, *(named[name] for name in ("from", "from_", "to") if name in named)]
    if not bounds or bounds[-1] is None:
        digits = {ms.bool: 1, ms.float16: 11, ms.bfloat16: 8, ms.float32: 24, ms.float64: 53}
        bits = digits.get(self.dtype, 8 * self.itemsize - self.dtype.is_signed)
        bounds[-1:] = [2**bits]
    return _refill(self, randint(*bounds, self.shape, generator=generator))
