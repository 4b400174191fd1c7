"""Special functions and orthogonal polynomials."""

import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .creation import full_like
from .dispatch import _with_out
from .elementwise import _times, _with_slope
from .indexing import where
from .operands import _on_floats, _promoted, broadcast_tensors


def _ndtr(values: ms.Tensor) -> ms.Tensor:
    return mint.erfc(_times(values, -(0.5**0.5))) / 2


def _erfcx(values: ms.Tensor) -> ms.Tensor:
    """A continued fraction where `exp` would overflow."""
    wide = values.double()
    near, far = where(wide < 20, wide, 0), where(wide < 20, 20, wide)
    fraction = far
    for order in range(8, 0, -1):
        fraction = far + order / 2 / fraction
    large = _times(1 / fraction, math.pi**-0.5)
    return where(wide < 20, mint.exp(near * near) * mint.erfc(near), large).to(values)


def _log_ndtr(values: ms.Tensor) -> ms.Tensor:
    scaled = _times(values.double(), 0.5**0.5)
    below, above = where(scaled < 0, scaled, 0), where(scaled < 0, 0, scaled)
    tail = mint.log(_erfcx(-below) / 2) - below * below
    rest = mint.erfc(above) / 2
    head = where(rest < 1e-7, -rest, mint.log1p(-rest))  # log1p loses a tiny argument
    return where(scaled < 0, tail, head).to(values)


def _ndtri(values: ms.Tensor) -> ms.Tensor:
    """Newton's method on the logarithm, which keeps the digits of a small tail."""
    shares = values.data.double()
    goal = mint.log(mint.minimum(shares, 1 - shares))
    root = -mint.sqrt(-2 * goal)
    for _ in range(8):
        reached = _log_ndtr(root)
        root = root - _times((reached - goal) * mint.exp(reached + root**2 / 2), math.tau**0.5)
    root = where(goal == -math.inf, goal, root)
    result = where(shares > 0.5, -root, root).to(values)
    return _with_slope(values, result, lambda: _times(mint.exp(result**2 / 2), math.tau**0.5))


def _i1(values: ms.Tensor) -> ms.Tensor:
    """MindSpore's gradient is wrong at zero."""
    return where(values == 0, values / 2, ops.bessel_i1(values))


def _entropy(values: ms.Tensor) -> ms.Tensor:
    return where(values < 0, -math.inf, where(values == 0, 0, -values * mint.log(values)))


def _without_gradient(function: Callable[..., Any], positive: bool = False) -> Callable[..., Any]:
    """torch differentiates none of these. Some are defined for positive numbers only."""

    def evaluate(values: ms.Tensor) -> ms.Tensor:
        result = function(values.data)
        return where(values < 0, math.nan, result) if positive else result

    return _on_floats(evaluate)


ndtr = _on_floats(_ndtr)
ndtri = _on_floats(_ndtri)
log_ndtr = _on_floats(_log_ndtr)
erfcx = _on_floats(_erfcx)
entr = _on_floats(_entropy)
i0 = _on_floats(ops.bessel_i0)
i0e = _on_floats(ops.bessel_i0e)
i1 = _on_floats(_i1)
i1e = _on_floats(ops.bessel_i1e)
bessel_j0 = _without_gradient(ops.bessel_j0)
bessel_j1 = _without_gradient(ops.bessel_j1)
bessel_y0 = _without_gradient(ops.bessel_y0, True)
bessel_y1 = _without_gradient(lambda x: where(x == 0, -math.inf, ops.bessel_y1(x)), True)
modified_bessel_i0 = _without_gradient(ops.bessel_i0)
modified_bessel_i1 = _without_gradient(ops.bessel_i1)
modified_bessel_k0 = _without_gradient(ops.bessel_k0, True)
modified_bessel_k1 = _without_gradient(ops.bessel_k1, True)
scaled_modified_bessel_k0 = _without_gradient(ops.bessel_k0e, True)
scaled_modified_bessel_k1 = _without_gradient(ops.bessel_k1e, True)
spherical_bessel_j0 = _without_gradient(lambda values: where(values == 0, 1, values.sin() / values))


def _polynomial(first: Any, following: Any, is_shifted: bool = False) -> Callable[..., Any]:
    """`first` is the one of degree 1. `following` gets x, k, and those of degrees k and k - 1."""

    def evaluate(x: Any, n: Any) -> ms.Tensor:
        points, degrees = broadcast_tensors(*(each.data for each in _promoted(x, n, floats=True)))
        points, degrees = 2 * points - 1 if is_shifted else points, mint.trunc(degrees)
        earlier, latest = full_like(points, 1), first(points)
        result = (degrees == 0).to(points)
        for degree in range(1, int(degrees.max()) + 1 if degrees.size else 0):
            result = where(degrees == degree, latest, result)
            earlier, latest = latest, following(points, degree, latest, earlier)
        return result

    return _with_out(evaluate)


def _chebyshev(slope: int, offset: int, is_shifted: bool = False) -> Callable[..., Any]:
    return _polynomial(lambda x: slope * x + offset, lambda x, k, p, q: 2 * x * p - q, is_shifted)


chebyshev_polynomial_t = _chebyshev(1, 0)
chebyshev_polynomial_u = _chebyshev(2, 0)
chebyshev_polynomial_v = _chebyshev(2, -1)
chebyshev_polynomial_w = _chebyshev(2, 1)
shifted_chebyshev_polynomial_t = _chebyshev(1, 0, True)
shifted_chebyshev_polynomial_u = _chebyshev(2, 0, True)
shifted_chebyshev_polynomial_v = _chebyshev(2, -1, True)
shifted_chebyshev_polynomial_w = _chebyshev(2, 1, True)
hermite_polynomial_h = _polynomial(lambda x: 2 * x, lambda x, k, p, q: 2 * x * p - 2 * k * q)
hermite_polynomial_he = _polynomial(lambda x: x, lambda x, k, p, q: x * p - k * q)
laguerre_polynomial_l = _polynomial(
    lambda x: 1 - x, lambda x, k, p, q: ((2 * k + 1 - x) * p - k * q) / (k + 1)
)
legendre_polynomial_p = _polynomial(
    lambda x: x, lambda x, k, p, q: ((2 * k + 1) * x * p - k * q) / (k + 1)
)
