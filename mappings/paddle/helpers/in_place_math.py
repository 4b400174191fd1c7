"""The in-place forms of item-by-item operators, as methods and as functions."""

import paddle

from .arithmetic import (
    atan2,
    clamp,
    clamp_max,
    clamp_min,
    div,
    float_power,
    floor_divide,
    fmod,
    lerp,
    mul,
    power,
    remainder,
    subtract,
)
from .comparisons import (
    bitwise_and,
    bitwise_left_shift,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    eq,
    ge,
    gt,
    le,
    logical_and,
    logical_or,
    logical_xor,
    lt,
    ne,
)
from .elementary import (
    copysign,
    exp2,
    heaviside,
    hypot,
    ldexp,
    logit,
    nan_to_num,
    nextafter,
    sgn,
    xlogy,
)
from .special_gamma import digamma, erfc, igamma, igammac
from .tensor_in_place import _in_place_function, _in_place_method
from .tensor_math import tensor_polygamma

tensor_subtract_ = _in_place_method("subtract_", subtract)
tensor_multiply_ = _in_place_method("multiply_", mul)
tensor_divide_ = _in_place_method("divide_", div)
tensor_true_divide_ = _in_place_method("true_divide_", div)
tensor_floor_divide_ = _in_place_method("floor_divide_", floor_divide)
tensor_remainder_ = _in_place_method("remainder_", remainder)
tensor_fmod_ = _in_place_method("fmod_", fmod)
tensor_pow_ = _in_place_method("pow_", power)
tensor_float_power_ = _in_place_method("float_power_", float_power)
tensor_lerp_ = _in_place_method("lerp_", lerp)
tensor_atan2_ = _in_place_method("atan2_", atan2)
tensor_arctan2_ = _in_place_method("arctan2_", atan2)
tensor_clamp_ = _in_place_method("clamp_", clamp)
tensor_clip_ = _in_place_method("clip_", clamp)
tensor_clamp_min_ = _in_place_method("clamp_min_", clamp_min)
tensor_clamp_max_ = _in_place_method("clamp_max_", clamp_max)

tensor_eq_ = _in_place_method("eq_", eq)
tensor_ne_ = _in_place_method("ne_", ne)
tensor_not_equal_ = _in_place_method("not_equal_", ne)
tensor_lt_ = _in_place_method("lt_", lt)
tensor_less_ = _in_place_method("less_", lt)
tensor_le_ = _in_place_method("le_", le)
tensor_less_equal_ = _in_place_method("less_equal_", le)
tensor_gt_ = _in_place_method("gt_", gt)
tensor_greater_ = _in_place_method("greater_", gt)
tensor_ge_ = _in_place_method("ge_", ge)
tensor_greater_equal_ = _in_place_method("greater_equal_", ge)
tensor_bitwise_and_ = _in_place_method("bitwise_and_", bitwise_and)
tensor_bitwise_or_ = _in_place_method("bitwise_or_", bitwise_or)
tensor_bitwise_xor_ = _in_place_method("bitwise_xor_", bitwise_xor)
tensor_bitwise_left_shift_ = _in_place_method("bitwise_left_shift_", bitwise_left_shift)
tensor_bitwise_right_shift_ = _in_place_method("bitwise_right_shift_", bitwise_right_shift)
tensor_logical_and_ = _in_place_method("logical_and_", logical_and)
tensor_logical_or_ = _in_place_method("logical_or_", logical_or)
tensor_logical_xor_ = _in_place_method("logical_xor_", logical_xor)
tensor_logical_not_ = _in_place_method("logical_not_", paddle.logical_not)

logit_ = _in_place_function(logit)
tensor_logit_ = _in_place_method("logit_", logit)
tensor_absolute_ = _in_place_method("absolute_", paddle.abs)
tensor_arccos_ = _in_place_method("arccos_", paddle.acos)
tensor_arccosh_ = _in_place_method("arccosh_", paddle.acosh)
tensor_arcsin_ = _in_place_method("arcsin_", paddle.asin)
tensor_arcsinh_ = _in_place_method("arcsinh_", paddle.asinh)
tensor_arctan_ = _in_place_method("arctan_", paddle.atan)
tensor_arctanh_ = _in_place_method("arctanh_", paddle.atanh)
tensor_fix_ = _in_place_method("fix_", paddle.trunc)
tensor_negative_ = _in_place_method("negative_", paddle.neg)
tensor_conj_physical_ = _in_place_method("conj_physical_", paddle.conj)
tensor_mvlgamma_ = _in_place_method("mvlgamma_", paddle.multigammaln)
tensor_deg2rad_ = _in_place_method("deg2rad_", paddle.deg2rad)
tensor_rad2deg_ = _in_place_method("rad2deg_", paddle.rad2deg)
tensor_erf_ = _in_place_method("erf_", paddle.erf)
tensor_sinc_ = _in_place_method("sinc_", paddle.sinc)
tensor_nan_to_num_ = _in_place_method("nan_to_num_", nan_to_num)
tensor_expm1_ = _in_place_method("expm1_", paddle.expm1)

tensor_sign_ = _in_place_method("sign_", sgn)
tensor_sgn_ = _in_place_method("sgn_", sgn)
tensor_copysign_ = _in_place_method("copysign_", copysign)
tensor_nextafter_ = _in_place_method("nextafter_", nextafter)
tensor_exp2_ = _in_place_method("exp2_", exp2)
tensor_ldexp_ = _in_place_method("ldexp_", ldexp)
tensor_xlogy_ = _in_place_method("xlogy_", xlogy)
tensor_erfc_ = _in_place_method("erfc_", erfc)
tensor_digamma_ = _in_place_method("digamma_", digamma)
tensor_polygamma_ = _in_place_method("polygamma_", tensor_polygamma)
tensor_igamma_ = _in_place_method("igamma_", igamma)
tensor_igammac_ = _in_place_method("igammac_", igammac)
tensor_hypot_ = _in_place_method("hypot_", hypot)
tensor_heaviside_ = _in_place_method("heaviside_", heaviside)

ceil_ = _in_place_function(paddle.ceil)
floor_ = _in_place_function(paddle.floor)
round_ = _in_place_function(paddle.round)
exp_ = _in_place_function(paddle.exp)
sinc_ = _in_place_function(paddle.sinc)
nan_to_num_ = _in_place_function(nan_to_num)
expm1_ = _in_place_function(paddle.expm1)
erf_ = _in_place_function(paddle.erf)
sqrt_ = _in_place_function(paddle.sqrt)
rsqrt_ = _in_place_function(paddle.rsqrt)
reciprocal_ = _in_place_function(paddle.reciprocal)
sigmoid_ = _in_place_function(paddle.sigmoid)
deg2rad_ = _in_place_function(paddle.deg2rad)
rad2deg_ = _in_place_function(paddle.rad2deg)
conj_physical_ = _in_place_function(paddle.conj)
exp2_ = _in_place_function(exp2)
erfc_ = _in_place_function(erfc)
xlogy_ = _in_place_function(xlogy)
ldexp_ = _in_place_function(ldexp)
clamp_ = _in_place_function(clamp)
clamp_min_ = _in_place_function(clamp_min)
clamp_max_ = _in_place_function(clamp_max)
