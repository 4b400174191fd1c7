"""In-place methods, which write the result of a function into their tensor."""

from .arithmetic import (
    add,
    addcdiv,
    addcmul,
    atan2,
    bitwise_and,
    bitwise_left_shift,
    bitwise_not,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    clamp,
    clamp_max,
    copysign,
    div,
    eq,
    float_power,
    floor_divide,
    fmod,
    gcd,
    ge,
    gt,
    heaviside,
    hypot,
    lcm,
    ldexp,
    le,
    lerp,
    logical_and,
    logical_not,
    logical_or,
    logical_xor,
    lt,
    mul,
    ne,
    nextafter,
    remainder,
    sub,
    torch_pow,
    xlogy,
)
from .dispatch import _in_place_method
from .elementwise import (
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atanh,
    ceil,
    cos,
    cosh,
    deg2rad,
    digamma,
    erf,
    erfc,
    erfinv,
    exp,
    exp2,
    expm1,
    floor,
    frac,
    igamma,
    igammac,
    lgamma,
    log,
    log1p,
    log2,
    log10,
    logit,
    mvlgamma,
    nan_to_num,
    neg,
    polygamma,
    rad2deg,
    reciprocal,
    rsqrt,
    sigmoid,
    sign,
    sin,
    sinc,
    sinh,
    sqrt,
    square,
    tan,
    tanh,
    torch_abs,
    torch_round,
    trunc,
)
from .indexing import (
    fill,
    index_add,
    index_copy,
    index_fill,
    index_put,
    index_reduce,
    masked_fill,
    masked_scatter,
    put,
    scatter,
    scatter_add,
    scatter_reduce,
    tril,
    triu,
)
from .nn_activations import relu
from .products import addbmm, addmm, addmv, addr, baddbmm
from .reductions import cumprod, cumsum
from .shapes import _reshaping_method, conj, squeeze, swapaxes, transpose, transposed, unsqueeze
from .special import i0
from .statistics import renorm
from .tensor_aliases import clamp_min

tensor_abs_ = _in_place_method("abs_", torch_abs)
tensor_absolute_ = _in_place_method("absolute_", torch_abs)
tensor_acos_ = _in_place_method("acos_", acos)
tensor_acosh_ = _in_place_method("acosh_", acosh)
tensor_add_ = _in_place_method("add_", add)
tensor_addbmm_ = _in_place_method("addbmm_", addbmm)
tensor_addcdiv_ = _in_place_method("addcdiv_", addcdiv)
tensor_addcmul_ = _in_place_method("addcmul_", addcmul)
tensor_addmm_ = _in_place_method("addmm_", addmm)
tensor_addmv_ = _in_place_method("addmv_", addmv)
tensor_addr_ = _in_place_method("addr_", addr)
tensor_arccos_ = _in_place_method("arccos_", acos)
tensor_arccosh_ = _in_place_method("arccosh_", acosh)
tensor_arcsin_ = _in_place_method("arcsin_", asin)
tensor_arcsinh_ = _in_place_method("arcsinh_", asinh)
tensor_arctan2_ = _in_place_method("arctan2_", atan2)
tensor_arctan_ = _in_place_method("arctan_", atan)
tensor_arctanh_ = _in_place_method("arctanh_", atanh)
tensor_asin_ = _in_place_method("asin_", asin)
tensor_asinh_ = _in_place_method("asinh_", asinh)
tensor_atan2_ = _in_place_method("atan2_", atan2)
tensor_atan_ = _in_place_method("atan_", atan)
tensor_atanh_ = _in_place_method("atanh_", atanh)
tensor_baddbmm_ = _in_place_method("baddbmm_", baddbmm)
tensor_bitwise_and_ = _in_place_method("bitwise_and_", bitwise_and)
tensor_bitwise_left_shift_ = _in_place_method("bitwise_left_shift_", bitwise_left_shift)
tensor_bitwise_not_ = _in_place_method("bitwise_not_", bitwise_not)
tensor_bitwise_or_ = _in_place_method("bitwise_or_", bitwise_or)
tensor_bitwise_right_shift_ = _in_place_method("bitwise_right_shift_", bitwise_right_shift)
tensor_bitwise_xor_ = _in_place_method("bitwise_xor_", bitwise_xor)
tensor_ceil_ = _in_place_method("ceil_", ceil)
tensor_clamp_ = _in_place_method("clamp_", clamp)
tensor_clamp_max_ = _in_place_method("clamp_max_", clamp_max)
tensor_clamp_min_ = _in_place_method("clamp_min_", clamp_min)
tensor_clip_ = _in_place_method("clip_", clamp)
tensor_conj_physical_ = _in_place_method("conj_physical_", conj)
tensor_copysign_ = _in_place_method("copysign_", copysign)
tensor_cos_ = _in_place_method("cos_", cos)
tensor_cosh_ = _in_place_method("cosh_", cosh)
tensor_cumprod_ = _in_place_method("cumprod_", cumprod)
tensor_cumsum_ = _in_place_method("cumsum_", cumsum)
tensor_deg2rad_ = _in_place_method("deg2rad_", deg2rad)
tensor_digamma_ = _in_place_method("digamma_", digamma)
tensor_div_ = _in_place_method("div_", div)
tensor_divide_ = _in_place_method("divide_", div)
tensor_eq_ = _in_place_method("eq_", eq)
tensor_erf_ = _in_place_method("erf_", erf)
tensor_erfc_ = _in_place_method("erfc_", erfc)
tensor_erfinv_ = _in_place_method("erfinv_", erfinv)
tensor_exp2_ = _in_place_method("exp2_", exp2)
tensor_exp_ = _in_place_method("exp_", exp)
tensor_expm1_ = _in_place_method("expm1_", expm1)
tensor_fill_ = _in_place_method("fill_", fill)
tensor_fix_ = _in_place_method("fix_", trunc)
tensor_float_power_ = _in_place_method("float_power_", float_power)
tensor_floor_ = _in_place_method("floor_", floor)
tensor_floor_divide_ = _in_place_method("floor_divide_", floor_divide)
tensor_fmod_ = _in_place_method("fmod_", fmod)
tensor_frac_ = _in_place_method("frac_", frac)
tensor_gcd_ = _in_place_method("gcd_", gcd)
tensor_ge_ = _in_place_method("ge_", ge)
tensor_greater_ = _in_place_method("greater_", gt)
tensor_greater_equal_ = _in_place_method("greater_equal_", ge)
tensor_gt_ = _in_place_method("gt_", gt)
tensor_heaviside_ = _in_place_method("heaviside_", heaviside)
tensor_hypot_ = _in_place_method("hypot_", hypot)
tensor_i0_ = _in_place_method("i0_", i0)
tensor_igamma_ = _in_place_method("igamma_", igamma)
tensor_igammac_ = _in_place_method("igammac_", igammac)
tensor_index_add_ = _in_place_method("index_add_", index_add)
tensor_index_copy_ = _in_place_method("index_copy_", index_copy)
tensor_index_fill_ = _in_place_method("index_fill_", index_fill)
tensor_index_put_ = _in_place_method("index_put_", index_put)
tensor_index_reduce_ = _in_place_method("index_reduce_", index_reduce)
tensor_lcm_ = _in_place_method("lcm_", lcm)
tensor_ldexp_ = _in_place_method("ldexp_", ldexp)
tensor_le_ = _in_place_method("le_", le)
tensor_lerp_ = _in_place_method("lerp_", lerp)
tensor_less_ = _in_place_method("less_", lt)
tensor_less_equal_ = _in_place_method("less_equal_", le)
tensor_lgamma_ = _in_place_method("lgamma_", lgamma)
tensor_log10_ = _in_place_method("log10_", log10)
tensor_log1p_ = _in_place_method("log1p_", log1p)
tensor_log2_ = _in_place_method("log2_", log2)
tensor_log_ = _in_place_method("log_", log)
tensor_logical_and_ = _in_place_method("logical_and_", logical_and)
tensor_logical_not_ = _in_place_method("logical_not_", logical_not)
tensor_logical_or_ = _in_place_method("logical_or_", logical_or)
tensor_logical_xor_ = _in_place_method("logical_xor_", logical_xor)
tensor_logit_ = _in_place_method("logit_", logit)
tensor_lt_ = _in_place_method("lt_", lt)
tensor_masked_fill_ = _in_place_method("masked_fill_", masked_fill)
tensor_masked_scatter_ = _in_place_method("masked_scatter_", masked_scatter)
tensor_mul_ = _in_place_method("mul_", mul)
tensor_multiply_ = _in_place_method("multiply_", mul)
tensor_mvlgamma_ = _in_place_method("mvlgamma_", mvlgamma)
tensor_nan_to_num_ = _in_place_method("nan_to_num_", nan_to_num)
tensor_ne_ = _in_place_method("ne_", ne)
tensor_neg_ = _in_place_method("neg_", neg)
tensor_negative_ = _in_place_method("negative_", neg)
tensor_nextafter_ = _in_place_method("nextafter_", nextafter)
tensor_not_equal_ = _in_place_method("not_equal_", ne)
tensor_polygamma_ = _in_place_method("polygamma_", lambda input, n: polygamma(n, input))
tensor_pow_ = _in_place_method("pow_", torch_pow)
tensor_put_ = _in_place_method("put_", put)
tensor_rad2deg_ = _in_place_method("rad2deg_", rad2deg)
tensor_reciprocal_ = _in_place_method("reciprocal_", reciprocal)
tensor_relu_ = _in_place_method("relu_", relu)
tensor_remainder_ = _in_place_method("remainder_", remainder)
tensor_renorm_ = _in_place_method("renorm_", renorm)
tensor_round_ = _in_place_method("round_", torch_round)
tensor_rsqrt_ = _in_place_method("rsqrt_", rsqrt)
tensor_scatter_ = _in_place_method("scatter_", scatter)
tensor_scatter_add_ = _in_place_method("scatter_add_", scatter_add)
tensor_scatter_reduce_ = _in_place_method("scatter_reduce_", scatter_reduce)
tensor_sgn_ = _in_place_method("sgn_", sign)
tensor_sigmoid_ = _in_place_method("sigmoid_", sigmoid)
tensor_sign_ = _in_place_method("sign_", sign)
tensor_sin_ = _in_place_method("sin_", sin)
tensor_sinc_ = _in_place_method("sinc_", sinc)
tensor_sinh_ = _in_place_method("sinh_", sinh)
tensor_sqrt_ = _in_place_method("sqrt_", sqrt)
tensor_square_ = _in_place_method("square_", square)
tensor_squeeze_ = _reshaping_method("squeeze_", squeeze)
tensor_sub_ = _in_place_method("sub_", sub)
tensor_subtract_ = _in_place_method("subtract_", sub)
tensor_swapaxes_ = _reshaping_method("swapaxes_", swapaxes)
tensor_swapdims_ = _reshaping_method("swapdims_", transpose)
tensor_t_ = _reshaping_method("t_", transposed)
tensor_tan_ = _in_place_method("tan_", tan)
tensor_tanh_ = _in_place_method("tanh_", tanh)
tensor_transpose_ = _reshaping_method("transpose_", transpose)
tensor_tril_ = _in_place_method("tril_", tril)
tensor_triu_ = _in_place_method("triu_", triu)
tensor_true_divide_ = _in_place_method("true_divide_", div)
tensor_trunc_ = _in_place_method("trunc_", trunc)
tensor_unsqueeze_ = _reshaping_method("unsqueeze_", unsqueeze)
tensor_xlogy_ = _in_place_method("xlogy_", xlogy)
tensor_zero_ = _in_place_method("zero_", lambda input: fill(input, 0))
