"""Functions of one tensor, item by item."""

import collections
import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .arithmetic import _nought
from .creation import zeros_like
from .dispatch import _with_out, clone
from .indexing import where
from .operands import _cast, _floated, _kind, _magnitude, _on_floats, _on_pairs, broadcast_tensors
from .tensor_state import finfo


def _times(tensor: ms.Tensor, factor: float) -> ms.Tensor:
    return tensor * _cast(factor, tensor.dtype)


def _rounding(function: Callable[..., Any]) -> Callable[..., Any]:
    def rounded(input: ms.Tensor) -> ms.Tensor:
        return function(input.data) + _nought(input) if _kind(input.dtype) > 1 else clone(input)

    return _with_out(rounded)


def _signed(input: ms.Tensor) -> ms.Tensor:
    if input.is_complex():
        return input / where(input == 0, 1, input.abs())
    return clone(input) if input.dtype == ms.bool else mint.sign(input)


def _log_to_base(values: ms.Tensor, base: int) -> ms.Tensor:
    """In float64, so that a power of the base gives a whole number."""
    wide = _cast(values, ms.float64).log() / _cast(math.log(base), ms.float64)
    return _cast(wide, values.dtype)


def _with_slope(values: ms.Tensor, result: ms.Tensor, slope: Callable[[], Any]) -> ms.Tensor:
    """Gives a result that was computed from `values.data` its derivative."""
    if not values._requires_grad:
        return result
    return result + where(mint.isfinite(result), slope(), 0) * (values - values.data)


def _erfinv(values: ms.Tensor) -> ms.Tensor:
    """MindSpore's is off by several percent near 1, so Newton's method refines it."""
    wide = _cast(values.data, ms.float64)
    tail = 1 - wide.abs()
    root = mint.erfinv(wide.abs())
    for _ in range(5):
        rest = mint.erfc(root)
        step = _times(mint.log(rest / tail) * rest * mint.exp(root * root), math.pi**0.5 / 2)
        root = where((tail > 0) & (tail < 0.5), root + step, root)
    result = _cast(root * mint.sign(wide), values.dtype)
    return _with_slope(values, result, lambda: _times(mint.exp(result**2), math.pi**0.5 / 2))


def _digamma(values: ms.Tensor) -> ms.Tensor:
    """MindSpore's has six digits. This is Stirling's series, ten steps further on."""
    wide = _cast(values, ms.float64)
    near = where(wide < 0, 1 - wide, wide)
    far, series = near + 10, 0
    for divisor in (132, -240, 252, -120, 12):
        series = (series + _cast(1 / divisor, ms.float64)) / (far * far)
    result = mint.log(far) - 0.5 / far - series - sum(1 / (near + step) for step in range(10))
    turn = _times(where(wide < 0, wide, 0.5), math.pi)
    result = result - where(wide < 0, _times(mint.cos(turn) / mint.sin(turn), math.pi), 0)
    is_pole = (wide < 0) & (wide == mint.floor(wide))
    return _cast(where(is_pole, math.nan, result), values.dtype)


def _tanh(values: ms.Tensor) -> ms.Tensor:
    """The float32 kernel has four digits, and no gradient from 5 on."""
    wide = _cast(values, ms.float64) if values.is_floating_point() else values
    return _cast(mint.tanh(wide), values.dtype)


def _lgamma(values: ms.Tensor) -> ms.Tensor:
    return _with_slope(values, ops.lgamma(values.data), lambda: _digamma(values.data))


torch_abs = _with_out(lambda input: _magnitude(input))
neg = _with_out(lambda input: -input)
square = _with_out(lambda input: input.long() if input.dtype == ms.bool else input * input)
sign = _with_out(_signed)
floor = _rounding(mint.floor)
ceil = _rounding(mint.ceil)
trunc = _rounding(mint.trunc)
frac = _with_out(lambda input: input - mint.trunc(input.data))
reciprocal = _on_floats(mint.reciprocal)
sqrt = _on_floats(mint.sqrt)
rsqrt = _on_floats(mint.rsqrt)
exp = _on_floats(mint.exp)
exp2 = _on_floats(lambda values: mint.pow(_cast(2, values.dtype), values))
expm1 = _on_floats(mint.expm1)
log = _on_floats(mint.log)
log1p = _on_floats(mint.log1p)
log2 = _on_floats(lambda values: _log_to_base(values, 2))
log10 = _on_floats(lambda values: _log_to_base(values, 10))
sin = _on_floats(mint.sin)
cos = _on_floats(mint.cos)
tan = _on_floats(mint.tan)
sinh = _on_floats(mint.sinh)
cosh = _on_floats(mint.cosh)
tanh = _on_floats(_tanh)
asin = _on_floats(ops.asin)
acos = _on_floats(ops.acos)
atan = _on_floats(ops.atan)
asinh = _on_floats(ops.asinh)
acosh = _on_floats(ops.acosh)
atanh = _on_floats(ops.atanh)
sinc = _on_floats(mint.sinc)
sigmoid = _on_floats(mint.sigmoid)
erf = _on_floats(mint.erf)
erfc = _on_floats(mint.erfc)
erfinv = _on_floats(_erfinv)
lgamma = _on_floats(_lgamma)
digamma = _on_floats(_digamma)
deg2rad = _on_floats(lambda values: _times(values, math.pi / 180))
rad2deg = _on_floats(lambda values: _times(values, 180 / math.pi))
igamma = _on_pairs(lambda *pair: ops.igamma(*broadcast_tensors(*pair)), floats=True)
igammac = _on_pairs(lambda *pair: ops.igammac(*broadcast_tensors(*pair)), floats=True)
isnan = _with_out(lambda input: input != input)
isinf = _with_out(lambda input: mint.isinf(_magnitude(_floated(input))))
isposinf = _with_out(lambda input: _floated(input) == math.inf)
isneginf = _with_out(lambda input: _floated(input) == -math.inf)


@_with_out
def isreal(input: ms.Tensor) -> ms.Tensor:
    return input.imag() == 0 if input.is_complex() else ~zeros_like(input, dtype=ms.bool)


@_with_out
def real(input: ms.Tensor) -> ms.Tensor:
    return input.real() if input.is_complex() else input


@_with_out
def angle(input: ms.Tensor) -> ms.Tensor:
    if input.is_complex():
        return ops.atan2(input.imag(), input.real())
    return where(input != input, input, _times((input < 0).to(_floated(input)), math.pi))


@_with_out
def torch_round(input: ms.Tensor, *, decimals: int | None = None) -> ms.Tensor:
    if not input.is_floating_point():
        return clone(input)
    values, scale = input.data, _cast(10.0 ** abs(decimals or 0), input.dtype)
    if (decimals or 0) < 0:
        return mint.round(values / scale) * scale + _nought(input)
    return mint.round(values * scale) / scale + _nought(input)


@_with_out
def nan_to_num(input: ms.Tensor, nan: Any = None, posinf: Any = None, neginf: Any = None) -> Any:
    if not input.is_floating_point():
        return clone(input)
    limit = finfo(input.dtype).max
    result = where(input == math.inf, limit if posinf is None else posinf, input)
    result = where(input == -math.inf, -limit if neginf is None else neginf, result)
    return where(input != input, nan or 0, result)


@_with_out
def logit(input: ms.Tensor, eps: float | None = None) -> ms.Tensor:
    shares = _floated(input)
    if eps is not None:
        shares = where(shares < eps, eps, where(shares > 1 - eps, 1 - eps, shares))
    return mint.log(shares / (1 - shares))


@_with_out
def polygamma(n: int, input: ms.Tensor) -> ms.Tensor:
    return ops.polygamma(ms.Tensor(n), _floated(input)) if n else digamma(input)


@_with_out
def mvlgamma(input: ms.Tensor, p: int) -> ms.Tensor:
    terms = sum(lgamma(_floated(input) - half / 2) for half in range(p))
    return terms + p * (p - 1) / 4 * math.log(math.pi)


@_with_out
def frexp(input: ms.Tensor) -> Any:
    size = where(input == 0, 0.5, input.data.abs().double())
    power = mint.floor(log2(size)) + 1
    power = power + (size >= exp2(power)).double() - (size < exp2(power - 1)).double()
    parts = collections.namedtuple("parts", "mantissa exponent")
    return parts((input.double() / exp2(power)).astype(input.dtype), power.int())
