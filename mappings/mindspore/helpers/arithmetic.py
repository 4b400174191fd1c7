"""Arithmetic and comparison of two or three operands, with torch's promotion."""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .creation import zeros_like
from .dispatch import _assign, _with_out, clone
from .indexing import where
from .operands import (
    _cast,
    _common_dtype,
    _floated,
    _kind,
    _magnitude,
    _on_pairs,
    _promoted,
    _sizes,
    broadcast_tensors,
)
from .shapes import flatten


def _scaled(tensor: ms.Tensor, factor: Any) -> ms.Tensor:
    is_one = not isinstance(factor, ms.Tensor) and factor == 1
    return tensor if is_one else tensor * _cast(factor, tensor.dtype)


def _addends(input: Any, other: Any, scaled: Any, alpha: Any) -> tuple[ms.Tensor, ms.Tensor]:
    """Old code puts the factor first: `x.add(alpha, other)`."""
    first, second = _promoted(input, other if scaled is None else scaled)
    return first, _scaled(second, alpha if scaled is None else other)


@_with_out
def add(input: Any, other: Any, scaled: Any = None, *, alpha: Any = 1) -> ms.Tensor:
    return operator.add(*_addends(input, other, scaled, alpha))


@_with_out
def sub(input: Any, other: Any, scaled: Any = None, *, alpha: Any = 1) -> ms.Tensor:
    return operator.sub(*_addends(input, other, scaled, alpha))


@_with_out
def rsub(input: ms.Tensor, other: Any, alpha: Any = 1) -> ms.Tensor:
    return sub(other, input, alpha=alpha)


def _integer_quotient(dividend: ms.Tensor, divisor: ms.Tensor, floors: bool) -> ms.Tensor:
    """MindSpore divides integers as floats, which loses digits, and does not mind a zero."""
    if (divisor == 0).any():
        raise RuntimeError("ZeroDivisionError")
    wide, by = dividend.long(), divisor.long()
    quotient = (wide.double() / by.double()).long()
    quotient = quotient + (wide - quotient * by) // by
    rest = (wide - quotient * by) * mint.sign(by)
    quotient = quotient + (rest >= by * mint.sign(by)).long() - (rest < 0).long()
    if not floors:
        quotient = quotient + ((quotient < 0) & (quotient * by != wide))
    return quotient.astype(dividend.dtype)


def _quotient(input: Any, other: Any, floors: bool) -> ms.Tensor:
    first, second = _promoted(input, other)
    if _kind(first.dtype) < 2:
        return _integer_quotient(first, second, floors)
    if not floors:
        return mint.trunc(first.data / second.data)
    # 1 // 0.1 is 9, though 1 / 0.1 rounds to 10.
    wide = mint.floor(first.data.double() / second.data.double())
    return wide.astype(first.dtype)


@_with_out
def div(input: Any, other: Any, *, rounding_mode: str | None = None) -> ms.Tensor:
    if rounding_mode is None:
        return operator.truediv(*_promoted(input, other, floats=True))
    result = _quotient(input, other, {"floor": True, "trunc": False}[rounding_mode])
    return result + _nought(*_promoted(input, other))


def _nought(*operands: ms.Tensor) -> Any:
    """Zeros that depend on the operands, for a result whose gradient is zero."""
    return sum(where(ms.Tensor(False), each, False) for each in operands)


def _rest(first: ms.Tensor, second: ms.Tensor, floors: bool) -> ms.Tensor:
    wide = (first.double(), second.double()) if first.is_floating_point() else (first, second)
    return (wide[0] - _quotient(*wide, floors) * wide[1]).astype(first.dtype)


mul = _on_pairs(operator.mul)
floor_divide = _on_pairs(functools.partial(div, rounding_mode="floor"))
remainder = _on_pairs(functools.partial(_rest, floors=True))
fmod = _on_pairs(functools.partial(_rest, floors=False))


@_with_out
def torch_pow(input: Any, exponent: Any) -> ms.Tensor:
    base, power = _promoted(input, exponent)
    if not base.is_floating_point():
        return mint.pow(base, power)
    # MindSpore's gradient is NaN at a base of zero, where torch takes its limit.
    is_flat = (power == 0) & (base == 0)
    return mint.pow(where(is_flat, 1, base), where(base == 0, power.data, power))


@_with_out
def float_power(input: Any, exponent: Any) -> ms.Tensor:
    dtype = ms.complex128 if _common_dtype(input, exponent).is_complex else ms.float64
    return torch_pow(_cast(input, dtype), _cast(exponent, dtype))


def _three(operands: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, Any, Any]:
    """Old code puts `value` first."""
    *value, first, second = *operands, *(named[n] for n in ("tensor1", "tensor2") if n in named)
    return first, second, value[0] if value else named.get("value", 1)


@_with_out
def addcmul(input: ms.Tensor, *operands: Any, **named: Any) -> ms.Tensor:
    first, second, value = _three(operands, named)
    return add(input, mul(first, second), alpha=value)


@_with_out
def addcdiv(input: ms.Tensor, *operands: Any, **named: Any) -> ms.Tensor:
    first, second, value = _three(operands, named)
    return add(input, div(first, second), alpha=value)


@_with_out
def lerp(input: ms.Tensor, end: ms.Tensor, weight: Any) -> ms.Tensor:
    share, gap = _cast(weight, input.dtype), end - input
    return where(share.abs() < 0.5, input + share * gap, end - gap * (1 - share))


def _ordered(function: Callable[..., Any]) -> Callable[..., Any]:
    """MindSpore has no order on bools."""

    def compare(first: ms.Tensor, second: ms.Tensor) -> ms.Tensor:
        if first.dtype != ms.bool:
            return function(first, second)
        return function(first.int(), second.int()).bool()

    return _on_pairs(compare)


def _untracked(comparison: Callable[..., Any]) -> Callable[..., Any]:
    """The backward pass raises if a tracked mask is used twice as a number."""
    return lambda first, second: comparison(first, second).data


eq = _on_pairs(_untracked(mint.eq))
ne = _on_pairs(_untracked(mint.ne))
lt = _ordered(_untracked(operator.lt))
le = _ordered(_untracked(operator.le))
gt = _ordered(_untracked(operator.gt))
ge = _ordered(_untracked(operator.ge))
maximum = _ordered(mint.maximum)
minimum = _ordered(mint.minimum)
fmax = _ordered(lambda first, second: where((first >= second) | (second != second), first, second))
fmin = _ordered(lambda first, second: where((first <= second) | (second != second), first, second))


@_with_out
def clamp(input: ms.Tensor, min: Any = None, max: Any = None) -> ms.Tensor:
    if min is None and max is None:
        raise RuntimeError("clamp needs min or max")
    dtype = _common_dtype(input, *(bound for bound in (min, max) if bound is not None))
    result = _cast(input, dtype)
    for bound, is_past in ((min, lt), (max, gt)):
        if bound is not None:
            limit = _cast(bound, dtype)
            result = where(is_past(result, limit) | (limit != limit), limit, result)
    return result


@_with_out
def clamp_max(input: ms.Tensor, max: Any) -> ms.Tensor:
    return clamp(input, None, max)


@_with_out
def isclose(
    input: ms.Tensor, other: Any, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> ms.Tensor:
    first, second = _promoted(input.data, other.data, floats=True)
    gap = _magnitude(first - second)
    close = (first == second) | (mint.isfinite(gap) & (gap <= _magnitude(second) * rtol + atol))
    return close | ((first != first) & (second != second)) if equal_nan else close


@_with_out
def allclose(input: ms.Tensor, other: ms.Tensor, *tolerances: Any, **named: Any) -> bool:
    return not isclose(input, other, *tolerances, **named).logical_not().sum()


@_with_out
def equal(input: ms.Tensor, other: ms.Tensor) -> bool:
    return input.shape == other.shape and not (input.size and ne(input, other).any())


@_with_out
def isin(*given: Any, assume_unique: bool = False, invert: bool = False, **named: Any) -> Any:
    items, tests = _promoted(*given, *(named[name] for name in sorted(named)))
    matches = items.unsqueeze(-1) == flatten(tests)
    found = matches.any(-1) if matches.size else zeros_like(items, dtype=ms.bool)
    return ~found if invert else found


def _on_truths(function: Callable[..., Any]) -> Callable[..., Any]:
    return _with_out(lambda input, other: function(input != 0, other != 0))


logical_and = _on_truths(mint.logical_and)
logical_or = _on_truths(mint.logical_or)
logical_xor = _on_truths(mint.logical_xor)
logical_not = _with_out(lambda input: input == 0)
bitwise_and = _on_pairs(operator.and_)
bitwise_or = _on_pairs(operator.or_)
bitwise_xor = _on_pairs(operator.xor)
bitwise_left_shift = _on_pairs(lambda *pair: ops.bitwise_left_shift(*broadcast_tensors(*pair)))
bitwise_right_shift = _on_pairs(lambda *pair: ops.bitwise_right_shift(*broadcast_tensors(*pair)))
gcd = _on_pairs(lambda *pair: ops.gcd(*broadcast_tensors(*pair)))
lcm = _on_pairs(lambda *pair: ops.lcm(*broadcast_tensors(*pair)))


@_with_out
def bitwise_not(input: ms.Tensor) -> ms.Tensor:
    """MindSpore's `~` is the logical negation of any tensor."""
    return ~input if input.dtype == ms.bool else (-1 - input.long()).astype(input.dtype)


def inverted(value: Any) -> Any:
    """torch's `~value`, which need not be a tensor."""
    return bitwise_not(value) if isinstance(value, ms.Tensor) else ~value


@_with_out
def signbit(input: ms.Tensor) -> ms.Tensor:
    values = _floated(input.data)
    return (values < 0) | (1 / values < 0)


def _log_of_sum(first: ms.Tensor, second: ms.Tensor) -> ms.Tensor:
    top = mint.maximum(first, second).data
    top = where(mint.isfinite(top), top, 0)
    return top + mint.log(mint.exp(first - top) + mint.exp(second - top))


def _next_after(start: ms.Tensor, goal: ms.Tensor) -> ms.Tensor:
    """The kernel's gradient raises."""
    result = ops.nextafter(*broadcast_tensors(start.data, goal.data))
    return (
        result
        + where(mint.isfinite(start) & (start != goal), start - start.data, 0)
        + _nought(goal)
    )


def _angle_of(rise: ms.Tensor, run: ms.Tensor) -> ms.Tensor:
    """MindSpore's gradient is NaN at the origin."""
    rise, run = broadcast_tensors(rise, run)
    is_origin = (rise == 0) & (run == 0)
    return ops.atan2(where(is_origin, rise.data, rise), where(is_origin, run.data, run))


def _times_log(factor: ms.Tensor, logarithm: ms.Tensor, argument: ms.Tensor) -> ms.Tensor:
    is_void = (factor == 0) & (argument == argument) & ~mint.isfinite(logarithm)
    return factor * where(is_void, 0, logarithm)


atan2 = _on_pairs(_angle_of, floats=True)
hypot = _on_pairs(lambda *pair: ops.hypot(*broadcast_tensors(*pair)), floats=True)
nextafter = _on_pairs(_next_after)
copysign = _on_pairs(
    lambda x, y: where(signbit(x) != signbit(y), -x, x) * (x != 0) + _nought(y), True
)
logaddexp = _on_pairs(_log_of_sum, floats=True)
logaddexp2 = _on_pairs(lambda x, y: _log_of_sum(x * math.log(2), y * math.log(2)) / math.log(2))
xlogy = _on_pairs(lambda x, y: _times_log(x, mint.log(y), y), floats=True)
xlog1py = _on_pairs(lambda x, y: _times_log(x, mint.log1p(y), y), floats=True)
ldexp = _on_pairs(lambda x, y: x * mint.pow(_cast(2, x.dtype), y), floats=True)
heaviside = _with_out(lambda input, values: where(input == 0, values, input > 0))
torch_complex = _with_out(lambda real, imag: ops.Complex()(*broadcast_tensors(real, imag)))
polar = _with_out(lambda abs, angle: torch_complex(abs * angle.cos(), abs * angle.sin()))


def augmented(target: Any, name: str, operand: Any) -> Any:
    """`target += operand` and the like. On MindSpore they leave the old tensor as it was."""
    if not isinstance(target, ms.Tensor):
        return getattr(operator, f"__i{name}__")(target, operand)
    shifts = {"lshift": bitwise_left_shift, "rshift": bitwise_right_shift}
    function = shifts.get(name) or getattr(operator, f"__{name}__")
    before = clone(target)
    return _assign(target, function(before, before if operand is target else operand))


def unravel_index(indices: ms.Tensor, shape: Any) -> tuple[ms.Tensor, ...]:
    rest, places = indices.long(), []
    for size in reversed(_sizes([shape])):
        places.append(remainder(rest, size))
        rest = floor_divide(rest, size)
    return tuple(reversed(places))
