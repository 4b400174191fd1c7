"""Functions of one tensor, item by item."""

import collections
import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .arithmetic import _nought, clamp
from .creation import zeros_like
from .dispatch import _with_out, clone
from .indexing import where
from .operands import _cast, _floated, _kind, _on_floats, _on_pairs, broadcast_tensors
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


torch_abs = _with_out(lambda input: mint.abs(input))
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
log2 = _on_floats(
    lambda values: (values.double().log() / _cast(math.log(2), ms.float64)).to(values)
)
log10 = _on_floats(lambda values: _times(values.double().log(), 1 / math.log(10)).to(values))
sin = _on_floats(mint.sin)
cos = _on_floats(mint.cos)
tan = _on_floats(mint.tan)
sinh = _on_floats(mint.sinh)
cosh = _on_floats(mint.cosh)
tanh = _on_floats(mint.tanh)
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
erfinv = _on_floats(mint.erfinv)
lgamma = _on_floats(ops.lgamma)
digamma = _on_floats(ops.digamma)
deg2rad = _on_floats(lambda values: _times(values, math.pi / 180))
rad2deg = _on_floats(lambda values: _times(values, 180 / math.pi))
igamma = _on_pairs(lambda *pair: ops.igamma(*broadcast_tensors(*pair)), floats=True)
igammac = _on_pairs(lambda *pair: ops.igammac(*broadcast_tensors(*pair)), floats=True)
isnan = _with_out(lambda input: input != input)
isinf = _with_out(lambda input: mint.isinf(_floated(input).abs()))
isfinite = _with_out(lambda input: mint.isfinite(_floated(input).abs()))
isposinf = _with_out(lambda input: _floated(input) == math.inf)
isneginf = _with_out(lambda input: _floated(input) == -math.inf)


def isreal(input: ms.Tensor) -> ms.Tensor:
    return input.imag() == 0 if input.is_complex() else ~zeros_like(input, dtype=ms.bool)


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
    shares = _floated(input) if eps is None else clamp(_floated(input), eps, 1 - eps)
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
    wide = input.double()
    power = where(input == 0, 0, floor(log2(wide.data.abs())) + 1)
    power = (
        power
        + (wide.data.abs() >= exp2(power))
        - ((wide.data.abs() < exp2(power - 1)) & (input != 0))
    )
    parts = collections.namedtuple("parts", "mantissa exponent")
    return parts((wide / exp2(power)).astype(input.dtype), power.int())
