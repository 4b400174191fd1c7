"""Tensor methods that work item by item."""

from typing import Any

import paddle

from .arithmetic import (
    add,
    addcdiv,
    addcmul,
    allclose,
    atan2,
    clamp,
    clamp_max,
    clamp_min,
    div,
    float_power,
    floor_divide,
    fmod,
    isclose,
    lerp,
    maximum,
    minimum,
    mul,
    power,
    remainder,
    sub,
    subtract,
    where,
)
from .comparisons import (
    bitwise_and,
    bitwise_left_shift,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    eq,
    equal,
    ge,
    gt,
    le,
    logical_and,
    logical_or,
    logical_xor,
    lt,
    ne,
)
from .dispatch import _tensor_method
from .elementary import (
    copysign,
    exp2,
    frexp,
    hypot,
    is_conj,
    ldexp,
    logaddexp,
    logaddexp2,
    logit,
    nan_to_num,
    nextafter,
    resolve_conj,
    sgn,
    xlogy,
)
from .nn_activations import log_softmax
from .operands import _converted, _deliver
from .special_gamma import digamma, erfc, igamma, igammac, polygamma

tensor_add = _tensor_method("add")(add)
tensor_sub = _tensor_method("sub")(sub)
tensor_subtract = _tensor_method("subtract")(subtract)
tensor_mul = _tensor_method("mul")(mul)
tensor_multiply = _tensor_method("multiply")(mul)
tensor_div = _tensor_method("div")(div)
tensor_divide = _tensor_method("divide")(div)
tensor_true_divide = _tensor_method("true_divide")(div)
tensor_floor_divide = _tensor_method("floor_divide")(floor_divide)
tensor_remainder = _tensor_method("remainder")(remainder)
tensor_fmod = _tensor_method("fmod")(fmod)
tensor_pow = _tensor_method("pow")(power)
tensor_float_power = _tensor_method("float_power")(float_power)
tensor_addcmul = _tensor_method("addcmul")(addcmul)
tensor_addcdiv = _tensor_method("addcdiv")(addcdiv)
tensor_lerp = _tensor_method("lerp")(lerp)
tensor_atan2 = _tensor_method("atan2")(atan2)
tensor_arctan2 = _tensor_method("arctan2")(atan2)
tensor_maximum = _tensor_method("maximum")(maximum)
tensor_minimum = _tensor_method("minimum")(minimum)
tensor_clamp = _tensor_method("clamp")(clamp)
tensor_clip = _tensor_method("clip")(clamp)
tensor_clamp_min = _tensor_method("clamp_min")(clamp_min)
tensor_clamp_max = _tensor_method("clamp_max")(clamp_max)

tensor_eq = _tensor_method("eq")(eq)
tensor_ne = _tensor_method("ne")(ne)
tensor_not_equal = _tensor_method("not_equal")(ne)
tensor_lt = _tensor_method("lt")(lt)
tensor_less = _tensor_method("less")(lt)
tensor_le = _tensor_method("le")(le)
tensor_less_equal = _tensor_method("less_equal")(le)
tensor_gt = _tensor_method("gt")(gt)
tensor_greater = _tensor_method("greater")(gt)
tensor_ge = _tensor_method("ge")(ge)
tensor_greater_equal = _tensor_method("greater_equal")(ge)
tensor_equal = _tensor_method("equal")(equal)
tensor_isclose = _tensor_method("isclose")(isclose)
tensor_allclose = _tensor_method("allclose")(allclose)
tensor_bitwise_and = _tensor_method("bitwise_and")(bitwise_and)
tensor_bitwise_or = _tensor_method("bitwise_or")(bitwise_or)
tensor_bitwise_xor = _tensor_method("bitwise_xor")(bitwise_xor)
tensor_bitwise_left_shift = _tensor_method("bitwise_left_shift")(bitwise_left_shift)
tensor_bitwise_right_shift = _tensor_method("bitwise_right_shift")(bitwise_right_shift)
tensor_logical_and = _tensor_method("logical_and")(logical_and)
tensor_logical_or = _tensor_method("logical_or")(logical_or)
tensor_logical_xor = _tensor_method("logical_xor")(logical_xor)

tensor_logit = _tensor_method("logit")(logit)
tensor_absolute = _tensor_method("absolute")(paddle.abs)
tensor_arccos = _tensor_method("arccos")(paddle.acos)
tensor_arccosh = _tensor_method("arccosh")(paddle.acosh)
tensor_arcsin = _tensor_method("arcsin")(paddle.asin)
tensor_arcsinh = _tensor_method("arcsinh")(paddle.asinh)
tensor_arctan = _tensor_method("arctan")(paddle.atan)
tensor_arctanh = _tensor_method("arctanh")(paddle.atanh)
tensor_fix = _tensor_method("fix")(paddle.trunc)
tensor_positive = _tensor_method("positive")(paddle.positive)
tensor_conj_physical = _tensor_method("conj_physical")(paddle.conj)
tensor_mvlgamma = _tensor_method("mvlgamma")(paddle.multigammaln)

tensor_resolve_conj = _tensor_method("resolve_conj")(resolve_conj)
tensor_resolve_neg = _tensor_method("resolve_neg")(resolve_conj)
tensor_is_conj = _tensor_method("is_conj")(is_conj)
tensor_is_neg = _tensor_method("is_neg")(is_conj)
tensor_sgn = _tensor_method("sgn")(sgn)
tensor_copysign = _tensor_method("copysign")(copysign)
tensor_hypot = _tensor_method("hypot")(hypot)
tensor_nan_to_num = _tensor_method("nan_to_num")(nan_to_num)
tensor_nextafter = _tensor_method("nextafter")(nextafter)
tensor_exp2 = _tensor_method("exp2")(exp2)
tensor_frexp = _tensor_method("frexp")(frexp)
tensor_ldexp = _tensor_method("ldexp")(ldexp)
tensor_logaddexp = _tensor_method("logaddexp")(logaddexp)
tensor_logaddexp2 = _tensor_method("logaddexp2")(logaddexp2)
tensor_xlogy = _tensor_method("xlogy")(xlogy)
tensor_erfc = _tensor_method("erfc")(erfc)
tensor_digamma = _tensor_method("digamma")(digamma)
tensor_igamma = _tensor_method("igamma")(igamma)
tensor_igammac = _tensor_method("igammac")(igammac)


@_tensor_method("polygamma")
def tensor_polygamma(self: paddle.Tensor, n: int) -> paddle.Tensor:
    """Keep the digits that Paddle loses below zero."""
    return polygamma(n, self)


@_tensor_method("relu")
def tensor_relu(self: paddle.Tensor) -> paddle.Tensor:
    """Paddle has relu only as a function."""
    return paddle.nn.functional.relu(self)


@_tensor_method("softmax")
def tensor_softmax(self: paddle.Tensor, dim: int, dtype: Any = None) -> paddle.Tensor:
    """Take `axis`, which Paddle's method rejects."""
    return self.softmax(dim, dtype)


@_tensor_method("log_softmax")
def tensor_log_softmax(self: paddle.Tensor, dim: int, dtype: Any = None) -> paddle.Tensor:
    """Paddle has only a function, which clips its result at -64."""
    return log_softmax(self, dim, dtype=dtype)


@_tensor_method("where")
def tensor_where(self: paddle.Tensor, condition: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Paddle's method takes its receiver for the condition."""
    return where(condition, self, other)


@_tensor_method("masked_fill")
def tensor_masked_fill(self: paddle.Tensor, mask: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Take a tensor of any dtype for `value`, and give it its gradient."""
    return where(mask, _converted(value, self.dtype), self)


def log_softmax_of(
    input: paddle.Tensor, dim: int, dtype: Any = None, *, out: Any = None
) -> paddle.Tensor:
    """Take `dtype` third and an `out`, unlike the function of nn.functional."""
    return _deliver(log_softmax(input, dim, dtype=dtype), out)
