"""The gamma function's relatives, and the error function's, which are incomplete gammas."""

import math
from typing import Any

import paddle

from .operands import _exactly, _filled, _in_float64


def digamma(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Work in float64, since Paddle's float32 gradient is wrong below zero."""
    return _in_float64(paddle.digamma, input, out=out)


def polygamma(n: int, input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take the order first, and work in float64, since Paddle's float32 is wrong below zero."""
    return _in_float64(lambda x: paddle.polygamma(x, int(n)), input, out=out)


def _upper_gamma(a: paddle.Tensor, x: paddle.Tensor) -> paddle.Tensor:
    """Give Q(a, x), also at the edges of its domain, where Paddle raises."""
    is_inside = (a > 0) & (x > 0) & a.isfinite() & x.isfinite()
    inside = paddle.gammaincc(_filled(a.detach(), ~is_inside, 1), _filled(x, ~is_inside, 1))
    # Adding `a` keeps it in the graph, as it is in torch.
    edge = _filled(_filled(a + math.nan, x.isinf() | (a <= 0), 0), a.isinf() | (x <= 0), 1)
    is_undefined = (a < 0) | (x < 0) | (a <= 0) & ~(x > 0) | a.isinf() & x.isinf()
    return _filled(paddle.where(is_inside, inside, edge), is_undefined, math.nan)


def _lower_gamma(a: paddle.Tensor, x: paddle.Tensor) -> paddle.Tensor:
    """Give P(a, x), by its series where 1 - Q(a, x) would lose a small result."""
    is_small = (a > 0) & a.isfinite() & (x > 0) & (2 * x < a + 1)
    order, z = _filled(a, ~is_small, 1), _filled(x, ~is_small, 1)
    series = paddle.ones_like(z)
    for k in range(50, 0, -1):
        series = 1 + series * z / (order + k)
    small = series * (order * z.log() - z - (order + 1).lgamma()).exp()
    return paddle.where(is_small, small, 1 - _upper_gamma(a, x))


def igamma(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Broadcast, and take zeros and negative numbers."""
    return _in_float64(_lower_gamma, input, other, out=out)


def igammac(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Broadcast, and take zeros and negative numbers."""
    return _in_float64(_upper_gamma, input, other, out=out)


def _zeta_sum(s: paddle.Tensor, q: paddle.Tensor) -> paddle.Tensor:
    """Sum (q + k) ** -s for a positive q: twelve terms, then Euler and Maclaurin's formula."""
    end = q + 12
    total = sum((q + k) ** -s for k in range(12)) + end ** (1 - s) / (s - 1) + end**-s / 2
    term = s * end ** (-s - 1) / 2
    for k, bernoulli in enumerate((1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730), 1):
        total = total + bernoulli * term
        term = term * (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2) * end * end)
    return total


def _hurwitz_zeta(s: paddle.Tensor, q: paddle.Tensor) -> paddle.Tensor:
    """Give zeta(s, q); the terms below zero are the difference of two mirrored sums."""
    is_below, whole = q <= 0, q.detach().floor()
    result = _zeta_sum(s, paddle.where(is_below, q - whole, q))
    if is_below.any():
        near, far = (_zeta_sum(s, _filled(t, ~is_below, 1)) for t in (1 - q + whole, 1 - q))
        result = result + (1 - 2 * (s.detach() % 2)) * (near - far)
    result = _filled(result, is_below & (s > s.floor()), math.nan)
    is_pole = is_below & _exactly(q, whole) | _exactly(s, 1)
    return _filled(_filled(result, is_pole, math.inf), s < 1, math.nan)


def zeta(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no zeta."""
    return _in_float64(_hurwitz_zeta, input, other, out=out)


def _erfc(x: paddle.Tensor) -> paddle.Tensor:
    """Give 1 - erf(x), by Q(1/2, x * x) where the difference would lose its digits."""
    in_tail = (x > 1) & (x < 30)
    tail = paddle.gammaincc(paddle.full_like(x, 0.5), _filled(x, ~in_tail, 1).square())
    return paddle.where(in_tail, tail, 1 - x.erf())


def _erfcx(x: paddle.Tensor) -> paddle.Tensor:
    """Give exp(x * x) * erfc(x), by its asymptotic series where the factors are extreme."""
    is_far = x > 12
    near, far = _filled(x, is_far, 0), _filled(x, ~is_far, 12)
    series = paddle.ones_like(x)
    for k in range(12, 0, -1):
        series = 1 - series * (k - 0.5) / far / far
    scaled = near.square().exp() * _erfc(near)
    return paddle.where(is_far, series / far / math.sqrt(math.pi), scaled)


def _log_ndtr(x: paddle.Tensor) -> paddle.Tensor:
    """Give the logarithm of the normal distribution function, accurately in both tails."""
    left, right = (_filled(x, unused, 0) / math.sqrt(2) for unused in (x >= 0, x < 0))
    lower = (_erfcx(-left) / 2).log() - left.square()
    return paddle.where(x < 0, lower, (-_erfc(right) / 2).log1p())


def _ndtri(p: paddle.Tensor) -> paddle.Tensor:
    """Invert the normal distribution function, by Newton's method where 2 * p - 1 loses p."""
    in_tail = (p > 0) & (p < 1e-4)
    result = math.sqrt(2) * (2 * _filled(p, in_tail, 0.5) - 1).erfinv()
    if in_tail.any():
        goal = _filled(p, ~in_tail, 1e-4).log()
        x = -(-2 * goal - (-4 * math.pi * goal).log()).sqrt()
        for _ in range(3):
            x = x - (_log_ndtr(x) - goal) * _erfcx(-x / math.sqrt(2)) * math.sqrt(math.pi / 2)
        result = paddle.where(in_tail, x, result)
    return _filled(result, (p < 0) | (p > 1), math.nan)


def erfc(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no erfc."""
    return _in_float64(_erfc, input, out=out)


def erfcx(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no erfcx."""
    return _in_float64(_erfcx, input, out=out)


def ndtr(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no ndtr."""
    return _in_float64(lambda x: _erfc(-x / math.sqrt(2)) / 2, input, out=out)


def log_ndtr(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no log_ndtr."""
    return _in_float64(_log_ndtr, input, out=out)


def ndtri(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no ndtri."""
    return _in_float64(_ndtri, input, out=out)
