"""Item-by-item functions of signs, exponents, logarithms and complex parts."""

import math
from typing import Any, NamedTuple

import paddle

from .operands import _converted, _deliver, _exactly, _expanded, _filled, _floating, _promoted


def real(input: paddle.Tensor) -> paddle.Tensor:
    """Take a real tensor too."""
    return paddle.real(input) if input.is_complex() else input


def resolve_conj(input: paddle.Tensor) -> paddle.Tensor:
    """Paddle conjugates and negates at once, so there is nothing to resolve."""
    return input


def is_conj(input: paddle.Tensor) -> bool:
    """Paddle conjugates and negates at once, so no tensor is marked for it."""
    return False


def nan_to_num(
    input: paddle.Tensor,
    nan: Any = None,
    posinf: Any = None,
    neginf: Any = None,
    *,
    out: Any = None,
) -> paddle.Tensor:
    """Take None and tensors for the replacements, and an input of any real dtype."""
    if not (input.is_floating_point() or input.is_complex()):
        return _deliver(input.clone(), out)
    infinities = (None if value is None else float(value) for value in (posinf, neginf))
    return _deliver(input.nan_to_num(float(nan or 0), *infinities), out)


def sgn(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take any dtype, and give zero at NaN and a gradient of zero at a complex zero."""
    if input.is_complex():
        is_zero = _exactly(input.abs(), 0)
        x = input + is_zero.astype(input.dtype)
        return _deliver(x / x.abs().astype(x.dtype) * (~is_zero).astype(x.dtype), out)
    if input.dtype == paddle.bool:
        return _deliver(input.clone(), out)
    x = _filled(input, input.isnan(), 0) if input.is_floating_point() else input
    return _deliver(paddle.sign(x), out)


def copysign(input: paddle.Tensor, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Take mixed dtypes, and give floats for integers."""
    return _deliver(paddle.copysign(*_promoted(input, other, floating=True)), out)


def heaviside(input: paddle.Tensor, values: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take torch's keywords."""
    return _deliver(paddle.heaviside(input, values), out)


def nextafter(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Pass the gradient on to `input`, where Paddle leaves the graph."""
    x, y = _promoted(input, other)
    result = paddle.nextafter(x, y)
    if x.stop_gradient and y.stop_gradient:
        return _deliver(result, out)
    zero = paddle.where(_exactly(x, y), y - y, x - x.detach())
    return _deliver(result + _filled(zero, zero.isnan(), 0), out)


def hypot(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Scale the sides first, since Paddle's squares overflow and vanish."""
    x, y = _promoted(input, other, floating=True)
    longer = paddle.maximum(x.detach().abs(), y.detach().abs())
    scale = _filled(longer, _exactly(longer, 0) | ~longer.isfinite(), 1)
    result = ((x / scale).square() + (y / scale).square()).sqrt() * scale
    return _deliver(_filled(result, x.isinf() | y.isinf(), math.inf), out)


def exp2(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no exp2."""
    x = _floating(input)
    return _deliver((x * math.log(2)).exp() if x.is_complex() else 2.0**x, out)


def _times_power_of_two(x: paddle.Tensor, exponent: paddle.Tensor) -> paddle.Tensor:
    """Scale in two steps, since the power alone may overflow where the product does not."""
    half = (exponent.detach() / 2).trunc().nan_to_num(0, 0, 0)
    return x * 2.0**half * 2.0 ** (exponent - half)


def ldexp(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Keep torch's dtype, and reach the whole range of floats."""
    return _deliver(_times_power_of_two(*_promoted(input, other, floating=True)), out)


class _Frexp(NamedTuple):
    """The result of frexp."""

    mantissa: paddle.Tensor
    exponent: paddle.Tensor


def frexp(input: paddle.Tensor, *, out: Any = None) -> Any:
    """Name the results, and give exact int32 exponents where Paddle gives floats."""
    x = _converted(input, paddle.float64)
    size = _filled(x.detach().abs(), _exactly(x, 0) | ~x.isfinite(), 0.5)
    exponent = size.log2().floor()
    # The logarithm may have been rounded up to a whole number.
    exponent += (_times_power_of_two(size, -exponent) >= 1).astype("float64")
    mantissa = _converted(_times_power_of_two(x, -exponent), input.dtype)
    return _Frexp(*map(_deliver, (mantissa, exponent.astype("int32")), out or (None, None)))


def _log_of_sum(x: paddle.Tensor, y: paddle.Tensor, unit: float) -> paddle.Tensor:
    """Add two numbers given as logarithms, in the base whose natural logarithm is `unit`."""
    larger, smaller = paddle.where(x > y, x, y), paddle.where(x > y, y, x)
    gap = _filled(smaller - larger, x.isinf() & (x == y), 0)
    return larger + (gap * unit).exp().log1p() / unit


def logaddexp(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take two equal infinities, such as the logarithms of two zeros, where Paddle gives NaN."""
    x, y = _promoted(input, other, floating=True)
    return _deliver(_log_of_sum(x, y, 1), out)


def logaddexp2(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no logaddexp2."""
    x, y = _promoted(input, other, floating=True)
    return _deliver(_log_of_sum(x, y, math.log(2)), out)


def xlogy(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no xlogy."""
    x, y = _expanded(*_promoted(input, other, floating=True))
    return _deliver(x * _filled(y, _exactly(x, 0) & ((y <= 0) | y.isinf()), 1).log(), out)


def xlog1py(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no xlog1py."""
    x, y = _expanded(*_promoted(input, other, floating=True))
    return _deliver(x * _filled(y, _exactly(x, 0) & ((y <= -1) | y.isinf()), 0).log1p(), out)


def entr(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no entr."""
    x = _floating(input)
    return _deliver(_filled(-xlogy(x, x), x < 0, -math.inf), out)


def logit(input: paddle.Tensor, eps: Any = None, *, out: Any = None) -> paddle.Tensor:
    """Test the lower bound first, which matters once `eps` is above 0.5."""
    x = _floating(input)
    if eps is not None and eps >= 0:
        x = _filled(_filled(x, x > 1 - eps, 1 - eps), x < eps, eps)
    return _deliver((x / (1 - x)).log(), out)
