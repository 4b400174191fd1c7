"""Bessel and Airy functions. Like torch's, all but i0e have no gradient."""

import math
from typing import Any

import paddle

from .operands import _deliver, _exactly, _filled, _floating, _in_float64


def _power_series(x: paddle.Tensor, coefficients: list[float]) -> paddle.Tensor:
    """Evaluate a polynomial by Horner's rule; the constant term comes first."""
    total = paddle.zeros_like(x)
    for coefficient in reversed(coefficients):
        total = total * x + paddle.full([], coefficient, x.dtype)
    return total


def _bessel_series(x: paddle.Tensor, order: int, sign: int, weighted: bool) -> paddle.Tensor:
    """Sum the series of J (sign -1) or I (sign 1), or the one with digammas that Y and K add."""
    coefficients = []
    for k in range(36):
        harmonics = sum(1 / j for last in (k, k + order) for j in range(1, last + 1))
        weight = harmonics - 2 * 0.5772156649015329 if weighted else 1  # Euler's constant
        coefficients.append(weight / (math.factorial(k) * math.factorial(k + order)))
    return _power_series(sign * x * x / 4, coefficients) * (x / 2 if order else 1)


def _hankel(x: paddle.Tensor, order: float, phase: float) -> paddle.Tensor:
    """Give Hankel's expansion for a large x, which oscillates as cos(x - phase)."""
    terms = [1.0]
    for k in range(1, 24):
        terms.append(terms[-1] * (4 * order**2 - (2 * k - 1) ** 2) / (8 * k))
    even, odd = (_power_series(-1 / (x * x), terms[start::2]) for start in (0, 1))
    return (even * (x - phase).cos() - odd / x * (x - phase).sin()) * (math.pi / 2 * x).rsqrt()


def _bessel_j(x: paddle.Tensor, order: int) -> paddle.Tensor:
    """Give J of order 0 or 1."""
    far = _hankel(x.abs(), order, (2 * order + 1) * math.pi / 4) * (x.sign() if order else 1)
    return paddle.where(x.abs() < 13, _bessel_series(x, order, -1, False), far)


def _bessel_y(x: paddle.Tensor, order: int) -> paddle.Tensor:
    """Give Y of order 0 or 1."""
    near = 2 * (x / 2).log() * _bessel_series(x, order, -1, False) - 2 * order / x
    near = (near - _bessel_series(x, order, -1, True)) / math.pi
    far = _hankel(x, order, (2 * order + 3) * math.pi / 4)
    return _filled(paddle.where(x < 13, near, far), _exactly(x, 0), -math.inf)


def _gauss_integral(integrand: Any) -> paddle.Tensor:
    """Integrate exp(-u * u) times a smooth, even function over u > 0, by the trapezoid rule."""
    nodes = [k / 5 for k in range(32)]
    return sum(math.exp(-u * u) * (0.2 if u else 0.1) * integrand(u) for u in nodes)


def _scaled_bessel_k(x: paddle.Tensor, order: int) -> paddle.Tensor:
    """Give exp(x) times K of order 0 or 1."""
    near = _bessel_series(x, order, 1, True) / 2 - (x / 2).log() * _bessel_series(
        x, order, 1, False
    )
    near = (1 / x - near if order else near) * x.exp()
    far = _gauss_integral(lambda u: (2 * u * u) ** order * (1 + u * u / 2 / x) ** (order - 0.5))
    return _filled(paddle.where(x < 2, near, far * (2 / x).sqrt()), _exactly(x, 0), math.inf)


def _airy(x: paddle.Tensor) -> paddle.Tensor:
    """Give Ai: Maclaurin's series, with an integral to its right and Hankel's to its left."""
    terms = [3 ** (-2 / 3) / math.gamma(2 / 3), -(3 ** (-1 / 3)) / math.gamma(1 / 3), 0.0]
    for k in range(3, 105):
        terms.append(terms[k - 3] / (k * (k - 1)))
    near = _power_series(x**3, terms[::3]) + x * _power_series(x**3, terms[1::3])
    root = x.abs().sqrt().sqrt()
    angle = 2 / 3 * root**6
    left = root * root / math.sqrt(3) * _hankel(angle, 1 / 3, math.pi / 4)
    right = _gauss_integral(lambda u: (u**3 / 3 / root**3).cos()) * (-angle).exp() / root / math.pi
    result = paddle.where(x < -7.5, left, paddle.where(x > 2, right, near))
    return _filled(result, x.isinf(), math.nan)


def i0e(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Give zero a gradient of zero, where Paddle's is one."""
    x = _floating(input)
    return _deliver(_filled(paddle.i0e(x), _exactly(x, 0), 1), out)


def airy_ai(x: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no Airy function."""
    return _in_float64(_airy, x.detach(), out=out)


def spherical_bessel_j0(x: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no spherical Bessel function."""
    x = _floating(x.detach())
    return _deliver(_filled(_filled(x.sin() / x, _exactly(x, 0), 1), x.isinf(), 0), out)


def bessel_j0(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no Bessel function of the first kind."""
    return _in_float64(lambda x: _bessel_j(x, 0), input.detach(), out=out)


def bessel_y0(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no Bessel function of the second kind."""
    return _in_float64(lambda x: _bessel_y(x, 0), input.detach(), out=out)


def modified_bessel_i0(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take torch's keywords, and give no gradient."""
    return _deliver(paddle.i0(_floating(input.detach())), out)


def modified_bessel_i1(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take torch's keywords, and give no gradient."""
    return _deliver(paddle.i1(_floating(input.detach())), out)


def modified_bessel_k0(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no modified Bessel function of the second kind."""
    return _in_float64(lambda x: _scaled_bessel_k(x, 0) * (-x).exp(), input.detach(), out=out)


def scaled_modified_bessel_k0(x: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no modified Bessel function of the second kind."""
    return _in_float64(lambda wide: _scaled_bessel_k(wide, 0), x.detach(), out=out)


def bessel_j1(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no Bessel function of the first kind."""
    return _in_float64(lambda x: _bessel_j(x, 1), input.detach(), out=out)


def bessel_y1(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no Bessel function of the second kind."""
    return _in_float64(lambda x: _bessel_y(x, 1), input.detach(), out=out)


def modified_bessel_k1(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no modified Bessel function of the second kind."""
    return _in_float64(lambda x: _scaled_bessel_k(x, 1) * (-x).exp(), input.detach(), out=out)


def scaled_modified_bessel_k1(x: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no modified Bessel function of the second kind."""
    return _in_float64(lambda wide: _scaled_bessel_k(wide, 1), x.detach(), out=out)
