"""Tensor methods that fill their receiver with random numbers."""

import math
from typing import Any

import paddle

from .creation import _number
from .dispatch import _tensor_method
from .sampling import rand, randint, randn
from .tensor_in_place import _written


def _exponential_noise(shape: Any, generator: Any = None) -> paddle.Tensor:
    """Draw at a rate of 1 in float64, which keeps both tails."""
    return -paddle.log1p(-rand(shape, generator=generator, dtype=paddle.float64))


@_tensor_method("exponential_")
def tensor_exponential_(
    self: paddle.Tensor, lambd: Any = 1, *, generator: Any = None
) -> paddle.Tensor:
    """Take torch's keywords, `generator` included."""
    return _written(self, _exponential_noise(self.shape, generator) / _number(lambd))


@_tensor_method("geometric_")
def tensor_geometric_(self: paddle.Tensor, p: Any, *, generator: Any = None) -> paddle.Tensor:
    """Count whole trials, where Paddle leaves fractions."""
    trials = _exponential_noise(self.shape, generator) / -math.log1p(-_number(p))
    return _written(self, trials.floor() + 1)


@_tensor_method("cauchy_")
def tensor_cauchy_(
    self: paddle.Tensor, median: Any = 0, sigma: Any = 1, *, generator: Any = None
) -> paddle.Tensor:
    """Take torch's keywords, `generator` included."""
    angle = (rand(self.shape, generator=generator, dtype=paddle.float64) - 0.5) * math.pi
    return _written(self, angle.tan() * _number(sigma) + _number(median))


@_tensor_method("log_normal_")
def tensor_log_normal_(
    self: paddle.Tensor, mean: Any = 1, std: Any = 2, *, generator: Any = None
) -> paddle.Tensor:
    """Take torch's `generator`."""
    noise = randn(self.shape, generator=generator, dtype=paddle.float64)
    return _written(self, (noise * _number(std) + _number(mean)).exp())


@_tensor_method("random_")
def tensor_random_(
    self: paddle.Tensor, *bounds: Any, generator: Any = None, **named: Any
) -> paddle.Tensor:
    """Take torch's `generator`, any dtype, and a lower bound without an upper one."""
    given = [*bounds, *(named[name] for name in ("from", "to") if name in named)]
    low, high = [0, *(given or [None])][-2:]
    if high is None and self.is_floating_point():
        high = int(2 / paddle.finfo(self.dtype).eps) + 1
    elif high is None:
        high = 2 if self.dtype == paddle.bool else paddle.iinfo(self.dtype).max + 1
    return _written(self, randint(low, high, self.shape, generator=generator))
