"""Orthogonal polynomials. Like torch's, they have no gradient."""

from collections.abc import Callable
from typing import Any

import paddle

from .operands import _filled, _in_float64


def _polynomials(first: Callable[..., Any], step: Callable[..., Any]) -> Callable[..., Any]:
    """Make a family from P(1) = first(x) and P(k + 1) = step(k, x, P(k), P(k - 1))."""

    def evaluate(x: paddle.Tensor, n: paddle.Tensor) -> paddle.Tensor:
        x, degree = x.detach(), _filled(n.detach().trunc(), ~n.isfinite(), -1)
        previous, current = paddle.ones_like(x), first(x)
        result = (degree == 0).astype(x.dtype)
        for k in range(1, int(degree.max()) + 1 if degree.size else 0):
            result = paddle.where(degree == k, current, result)
            previous, current = current, step(k, x, current, previous)
        return result

    def call(x: Any, n: Any, *, out: Any = None) -> paddle.Tensor:
        return _in_float64(evaluate, x, n, out=out)

    return call


def _chebyshev(slope: int, offset: int, shifted: bool = False) -> Callable[..., Any]:
    """Make the kind that starts with slope * x + offset, on [-1, 1] or shifted to [0, 1]."""

    def place(x: paddle.Tensor) -> paddle.Tensor:
        return 2 * x - 1 if shifted else x

    return _polynomials(
        lambda x: slope * place(x) + offset, lambda k, x, p, q: 2 * place(x) * p - q
    )


chebyshev_polynomial_t = _chebyshev(1, 0)
chebyshev_polynomial_u = _chebyshev(2, 0)
chebyshev_polynomial_v = _chebyshev(2, -1)
chebyshev_polynomial_w = _chebyshev(2, 1)
shifted_chebyshev_polynomial_t = _chebyshev(1, 0, shifted=True)
shifted_chebyshev_polynomial_u = _chebyshev(2, 0, shifted=True)
shifted_chebyshev_polynomial_v = _chebyshev(2, -1, shifted=True)
shifted_chebyshev_polynomial_w = _chebyshev(2, 1, shifted=True)

hermite_polynomial_h = _polynomials(lambda x: 2 * x, lambda k, x, p, q: 2 * (x * p - k * q))
hermite_polynomial_he = _polynomials(lambda x: x, lambda k, x, p, q: x * p - k * q)
laguerre_polynomial_l = _polynomials(
    lambda x: 1 - x, lambda k, x, p, q: ((2 * k + 1 - x) * p - k * q) / (k + 1)
)
legendre_polynomial_p = _polynomials(
    lambda x: x, lambda k, x, p, q: ((2 * k + 1) * x * p - k * q) / (k + 1)
)
