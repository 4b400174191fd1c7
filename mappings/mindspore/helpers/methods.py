"""Methods that are a function of their tensor, for a receiver that may be something else."""

from .arithmetic import (
    add,
    addcdiv,
    addcmul,
    allclose,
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
    equal,
    float_power,
    floor_divide,
    fmax,
    fmin,
    fmod,
    gcd,
    heaviside,
    hypot,
    isclose,
    lcm,
    ldexp,
    lerp,
    logaddexp,
    logaddexp2,
    logical_xor,
    maximum,
    minimum,
    mul,
    nextafter,
    remainder,
    signbit,
    sub,
    torch_pow,
    xlogy,
)
from .dispatch import _tensor_method, clone
from .elementwise import (
    acos,
    acosh,
    angle,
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
    frexp,
    igamma,
    igammac,
    isinf,
    isneginf,
    isposinf,
    isreal,
    lgamma,
    log,
    log1p,
    log2,
    log10,
    logit,
    mvlgamma,
    nan_to_num,
    polygamma,
    rad2deg,
    rsqrt,
    sigmoid,
    sign,
    sin,
    sinh,
    tan,
    tanh,
    torch_abs,
    torch_round,
    trunc,
)
from .factorizations import cholesky, svd
from .indexing import (
    as_strided,
    diag,
    diag_embed,
    diagonal,
    diagonal_scatter,
    gather,
    index_add,
    index_copy,
    index_fill,
    index_put,
    index_reduce,
    index_select,
    masked_fill,
    masked_scatter,
    masked_select,
    nonzero,
    nonzero_static,
    put,
    scatter,
    scatter_add,
    scatter_reduce,
    select_scatter,
    slice_scatter,
    take,
    take_along_dim,
    where,
)
from .nn_activations import hardshrink, relu
from .products import (
    addbmm,
    addmm,
    addmv,
    addr,
    baddbmm,
    cross,
    dot,
    inner,
    kron,
    matmul,
    mv,
    outer,
    vdot,
)
from .reductions import (
    amax,
    amin,
    aminmax,
    argmax,
    argmin,
    count_nonzero,
    cummax,
    cummin,
    cumprod,
    cumsum,
    log_softmax,
    logcumsumexp,
    logsumexp,
    mean,
    nanmean,
    nansum,
    prod,
    softmax,
    torch_all,
    torch_any,
    torch_max,
    torch_min,
    torch_sum,
)
from .shapes import (
    adjoint,
    broadcast_to,
    chunk,
    conj,
    dsplit,
    flip,
    hsplit,
    movedim,
    narrow,
    repeat_interleave,
    reshape,
    roll,
    rot90,
    select,
    split,
    split_at,
    split_with_sizes,
    squeeze,
    swapaxes,
    tile,
    transpose,
    unbind,
    unchanged,
    unflatten,
    unsqueeze,
    vsplit,
)
from .solvers import (
    cholesky_inverse,
    cholesky_solve,
    logdet,
    matrix_exp,
    matrix_power,
    triangular_solve,
)
from .sorting import (
    argsort,
    bincount,
    histc,
    kthvalue,
    median,
    mode,
    nanmedian,
    nanquantile,
    quantile,
    sort,
    topk,
    unique,
    unique_consecutive,
)
from .special import i0
from .spectra import stft
from .statistics import corrcoef, cov, diff, dist, norm, renorm, std, var
from .tensor_aliases import (
    clamp_min,
    determinant,
    diagflat,
    inverse,
    lu_solve,
    msort,
    narrow_copy,
    orgqr,
    pinverse,
    qr,
    signed_logdet,
    trace,
)
from .tensor_random import bernoulli, multinomial

tensor_abs = _tensor_method("abs")(torch_abs)
tensor_absolute = _tensor_method("absolute")(torch_abs)
tensor_acos = _tensor_method("acos")(acos)
tensor_acosh = _tensor_method("acosh")(acosh)
tensor_add = _tensor_method("add")(add)
tensor_addbmm = _tensor_method("addbmm")(addbmm)
tensor_addcdiv = _tensor_method("addcdiv")(addcdiv)
tensor_addcmul = _tensor_method("addcmul")(addcmul)
tensor_addmm = _tensor_method("addmm")(addmm)
tensor_addmv = _tensor_method("addmv")(addmv)
tensor_addr = _tensor_method("addr")(addr)
tensor_adjoint = _tensor_method("adjoint")(adjoint)
tensor_all = _tensor_method("all")(torch_all)
tensor_allclose = _tensor_method("allclose")(allclose)
tensor_amax = _tensor_method("amax")(amax)
tensor_amin = _tensor_method("amin")(amin)
tensor_aminmax = _tensor_method("aminmax")(aminmax)
tensor_angle = _tensor_method("angle")(angle)
tensor_any = _tensor_method("any")(torch_any)
tensor_arccos = _tensor_method("arccos")(acos)
tensor_arccosh = _tensor_method("arccosh")(acosh)
tensor_arcsin = _tensor_method("arcsin")(asin)
tensor_arcsinh = _tensor_method("arcsinh")(asinh)
tensor_arctan = _tensor_method("arctan")(atan)
tensor_arctan2 = _tensor_method("arctan2")(atan2)
tensor_arctanh = _tensor_method("arctanh")(atanh)
tensor_argmax = _tensor_method("argmax")(argmax)
tensor_argmin = _tensor_method("argmin")(argmin)
tensor_argsort = _tensor_method("argsort")(argsort)
tensor_argwhere = _tensor_method("argwhere")(nonzero)
tensor_as_strided = _tensor_method("as_strided")(as_strided)
tensor_asin = _tensor_method("asin")(asin)
tensor_asinh = _tensor_method("asinh")(asinh)
tensor_atan = _tensor_method("atan")(atan)
tensor_atan2 = _tensor_method("atan2")(atan2)
tensor_atanh = _tensor_method("atanh")(atanh)
tensor_baddbmm = _tensor_method("baddbmm")(baddbmm)
tensor_bernoulli = _tensor_method("bernoulli")(bernoulli)
tensor_bincount = _tensor_method("bincount")(bincount)
tensor_bitwise_and = _tensor_method("bitwise_and")(bitwise_and)
tensor_bitwise_left_shift = _tensor_method("bitwise_left_shift")(bitwise_left_shift)
tensor_bitwise_not = _tensor_method("bitwise_not")(bitwise_not)
tensor_bitwise_or = _tensor_method("bitwise_or")(bitwise_or)
tensor_bitwise_right_shift = _tensor_method("bitwise_right_shift")(bitwise_right_shift)
tensor_bitwise_xor = _tensor_method("bitwise_xor")(bitwise_xor)
tensor_broadcast_to = _tensor_method("broadcast_to")(broadcast_to)
tensor_ceil = _tensor_method("ceil")(ceil)
tensor_cholesky = _tensor_method("cholesky")(cholesky)
tensor_cholesky_inverse = _tensor_method("cholesky_inverse")(cholesky_inverse)
tensor_cholesky_solve = _tensor_method("cholesky_solve")(cholesky_solve)
tensor_chunk = _tensor_method("chunk")(chunk)
tensor_clamp = _tensor_method("clamp")(clamp)
tensor_clamp_max = _tensor_method("clamp_max")(clamp_max)
tensor_clamp_min = _tensor_method("clamp_min")(clamp_min)
tensor_clip = _tensor_method("clip")(clamp)
tensor_clone = _tensor_method("clone")(clone)
tensor_conj = _tensor_method("conj")(conj)
tensor_conj_physical = _tensor_method("conj_physical")(conj)
tensor_copysign = _tensor_method("copysign")(copysign)
tensor_corrcoef = _tensor_method("corrcoef")(corrcoef)
tensor_cos = _tensor_method("cos")(cos)
tensor_cosh = _tensor_method("cosh")(cosh)
tensor_count_nonzero = _tensor_method("count_nonzero")(count_nonzero)
tensor_cov = _tensor_method("cov")(cov)
tensor_cross = _tensor_method("cross")(cross)
tensor_cummax = _tensor_method("cummax")(cummax)
tensor_cummin = _tensor_method("cummin")(cummin)
tensor_cumprod = _tensor_method("cumprod")(cumprod)
tensor_cumsum = _tensor_method("cumsum")(cumsum)
tensor_deg2rad = _tensor_method("deg2rad")(deg2rad)
tensor_det = _tensor_method("det")(determinant)
tensor_diag = _tensor_method("diag")(diag)
tensor_diag_embed = _tensor_method("diag_embed")(diag_embed)
tensor_diagflat = _tensor_method("diagflat")(diagflat)
tensor_diagonal = _tensor_method("diagonal")(diagonal)
tensor_diagonal_scatter = _tensor_method("diagonal_scatter")(diagonal_scatter)
tensor_diff = _tensor_method("diff")(diff)
tensor_digamma = _tensor_method("digamma")(digamma)
tensor_dist = _tensor_method("dist")(dist)
tensor_div = _tensor_method("div")(div)
tensor_divide = _tensor_method("divide")(div)
tensor_dot = _tensor_method("dot")(dot)
tensor_dsplit = _tensor_method("dsplit")(dsplit)
tensor_element_size = _tensor_method("element_size")(lambda self: self.itemsize)
tensor_equal = _tensor_method("equal")(equal)
tensor_erf = _tensor_method("erf")(erf)
tensor_erfc = _tensor_method("erfc")(erfc)
tensor_erfinv = _tensor_method("erfinv")(erfinv)
tensor_exp = _tensor_method("exp")(exp)
tensor_exp2 = _tensor_method("exp2")(exp2)
tensor_expand = _tensor_method("expand")(broadcast_to)
tensor_expm1 = _tensor_method("expm1")(expm1)
tensor_fix = _tensor_method("fix")(trunc)
tensor_flip = _tensor_method("flip")(flip)
tensor_float_power = _tensor_method("float_power")(float_power)
tensor_floor = _tensor_method("floor")(floor)
tensor_floor_divide = _tensor_method("floor_divide")(floor_divide)
tensor_fmax = _tensor_method("fmax")(fmax)
tensor_fmin = _tensor_method("fmin")(fmin)
tensor_fmod = _tensor_method("fmod")(fmod)
tensor_frexp = _tensor_method("frexp")(frexp)
tensor_gather = _tensor_method("gather")(gather)
tensor_gcd = _tensor_method("gcd")(gcd)
tensor_ger = _tensor_method("ger")(outer)
tensor_hardshrink = _tensor_method("hardshrink")(hardshrink)
tensor_heaviside = _tensor_method("heaviside")(heaviside)
tensor_histc = _tensor_method("histc")(histc)
tensor_hsplit = _tensor_method("hsplit")(hsplit)
tensor_hypot = _tensor_method("hypot")(hypot)
tensor_i0 = _tensor_method("i0")(i0)
tensor_igamma = _tensor_method("igamma")(igamma)
tensor_igammac = _tensor_method("igammac")(igammac)
tensor_index_add = _tensor_method("index_add")(index_add)
tensor_index_copy = _tensor_method("index_copy")(index_copy)
tensor_index_fill = _tensor_method("index_fill")(index_fill)
tensor_index_put = _tensor_method("index_put")(index_put)
tensor_index_reduce = _tensor_method("index_reduce")(index_reduce)
tensor_index_select = _tensor_method("index_select")(index_select)
tensor_inner = _tensor_method("inner")(inner)
tensor_inverse = _tensor_method("inverse")(inverse)
tensor_isclose = _tensor_method("isclose")(isclose)
tensor_isinf = _tensor_method("isinf")(isinf)
tensor_isneginf = _tensor_method("isneginf")(isneginf)
tensor_isposinf = _tensor_method("isposinf")(isposinf)
tensor_isreal = _tensor_method("isreal")(isreal)
tensor_kron = _tensor_method("kron")(kron)
tensor_kthvalue = _tensor_method("kthvalue")(kthvalue)
tensor_lcm = _tensor_method("lcm")(lcm)
tensor_ldexp = _tensor_method("ldexp")(ldexp)
tensor_lerp = _tensor_method("lerp")(lerp)
tensor_lgamma = _tensor_method("lgamma")(lgamma)
tensor_log = _tensor_method("log")(log)
tensor_log10 = _tensor_method("log10")(log10)
tensor_log1p = _tensor_method("log1p")(log1p)
tensor_log2 = _tensor_method("log2")(log2)
tensor_log_softmax = _tensor_method("log_softmax")(log_softmax)
tensor_logaddexp = _tensor_method("logaddexp")(logaddexp)
tensor_logaddexp2 = _tensor_method("logaddexp2")(logaddexp2)
tensor_logcumsumexp = _tensor_method("logcumsumexp")(logcumsumexp)
tensor_logdet = _tensor_method("logdet")(logdet)
tensor_logical_xor = _tensor_method("logical_xor")(logical_xor)
tensor_logit = _tensor_method("logit")(logit)
tensor_logsumexp = _tensor_method("logsumexp")(logsumexp)
tensor_lu_solve = _tensor_method("lu_solve")(lu_solve)
tensor_masked_fill = _tensor_method("masked_fill")(masked_fill)
tensor_masked_scatter = _tensor_method("masked_scatter")(masked_scatter)
tensor_masked_select = _tensor_method("masked_select")(masked_select)
tensor_matmul = _tensor_method("matmul")(matmul)
tensor_matrix_exp = _tensor_method("matrix_exp")(matrix_exp)
tensor_matrix_power = _tensor_method("matrix_power")(matrix_power)
tensor_max = _tensor_method("max")(torch_max)
tensor_maximum = _tensor_method("maximum")(maximum)
tensor_mean = _tensor_method("mean")(mean)
tensor_median = _tensor_method("median")(median)
tensor_min = _tensor_method("min")(torch_min)
tensor_minimum = _tensor_method("minimum")(minimum)
tensor_mode = _tensor_method("mode")(mode)
tensor_moveaxis = _tensor_method("moveaxis")(movedim)
tensor_movedim = _tensor_method("movedim")(movedim)
tensor_msort = _tensor_method("msort")(msort)
tensor_multinomial = _tensor_method("multinomial")(multinomial)
tensor_multiply = _tensor_method("multiply")(mul)
tensor_mv = _tensor_method("mv")(mv)
tensor_mvlgamma = _tensor_method("mvlgamma")(mvlgamma)
tensor_nan_to_num = _tensor_method("nan_to_num")(nan_to_num)
tensor_nanmean = _tensor_method("nanmean")(nanmean)
tensor_nanmedian = _tensor_method("nanmedian")(nanmedian)
tensor_nanquantile = _tensor_method("nanquantile")(nanquantile)
tensor_nansum = _tensor_method("nansum")(nansum)
tensor_narrow = _tensor_method("narrow")(narrow)
tensor_narrow_copy = _tensor_method("narrow_copy")(narrow_copy)
tensor_nextafter = _tensor_method("nextafter")(nextafter)
tensor_nonzero = _tensor_method("nonzero")(nonzero)
tensor_nonzero_static = _tensor_method("nonzero_static")(nonzero_static)
tensor_norm = _tensor_method("norm")(norm)
tensor_orgqr = _tensor_method("orgqr")(orgqr)
tensor_outer = _tensor_method("outer")(outer)
tensor_pin_memory = _tensor_method("pin_memory")(lambda self, device=None: self)
tensor_pinverse = _tensor_method("pinverse")(pinverse)
tensor_polygamma = _tensor_method("polygamma")(lambda self, n: polygamma(n, self))
tensor_pow = _tensor_method("pow")(torch_pow)
tensor_prod = _tensor_method("prod")(prod)
tensor_put = _tensor_method("put")(put)
tensor_qr = _tensor_method("qr")(qr)
tensor_quantile = _tensor_method("quantile")(quantile)
tensor_rad2deg = _tensor_method("rad2deg")(rad2deg)
tensor_relu = _tensor_method("relu")(relu)
tensor_remainder = _tensor_method("remainder")(remainder)
tensor_renorm = _tensor_method("renorm")(renorm)
tensor_repeat = _tensor_method("repeat")(tile)
tensor_repeat_interleave = _tensor_method("repeat_interleave")(repeat_interleave)
tensor_reshape = _tensor_method("reshape")(reshape)
tensor_resolve_conj = _tensor_method("resolve_conj")(unchanged)
tensor_resolve_neg = _tensor_method("resolve_neg")(unchanged)
tensor_roll = _tensor_method("roll")(roll)
tensor_rot90 = _tensor_method("rot90")(rot90)
tensor_round = _tensor_method("round")(torch_round)
tensor_rsqrt = _tensor_method("rsqrt")(rsqrt)
tensor_scatter = _tensor_method("scatter")(scatter)
tensor_scatter_add = _tensor_method("scatter_add")(scatter_add)
tensor_scatter_reduce = _tensor_method("scatter_reduce")(scatter_reduce)
tensor_select = _tensor_method("select")(select)
tensor_select_scatter = _tensor_method("select_scatter")(select_scatter)
tensor_sgn = _tensor_method("sgn")(sign)
tensor_sigmoid = _tensor_method("sigmoid")(sigmoid)
tensor_signbit = _tensor_method("signbit")(signbit)
tensor_sin = _tensor_method("sin")(sin)
tensor_sinh = _tensor_method("sinh")(sinh)
tensor_slice_scatter = _tensor_method("slice_scatter")(slice_scatter)
tensor_slogdet = _tensor_method("slogdet")(signed_logdet)
tensor_softmax = _tensor_method("softmax")(softmax)
tensor_sort = _tensor_method("sort")(sort)
tensor_split_with_sizes = _tensor_method("split_with_sizes")(split_with_sizes)
tensor_squeeze = _tensor_method("squeeze")(squeeze)
tensor_std = _tensor_method("std")(std)
tensor_stft = _tensor_method("stft")(stft)
tensor_sub = _tensor_method("sub")(sub)
tensor_subtract = _tensor_method("subtract")(sub)
tensor_sum = _tensor_method("sum")(torch_sum)
tensor_svd = _tensor_method("svd")(svd)
tensor_swapaxes = _tensor_method("swapaxes")(swapaxes)
tensor_swapdims = _tensor_method("swapdims")(transpose)
tensor_take = _tensor_method("take")(take)
tensor_take_along_dim = _tensor_method("take_along_dim")(take_along_dim)
tensor_tan = _tensor_method("tan")(tan)
tensor_tanh = _tensor_method("tanh")(tanh)
tensor_tensor_split = _tensor_method("tensor_split")(split_at)
tensor_tile = _tensor_method("tile")(tile)
tensor_topk = _tensor_method("topk")(topk)
tensor_trace = _tensor_method("trace")(trace)
tensor_triangular_solve = _tensor_method("triangular_solve")(triangular_solve)
tensor_true_divide = _tensor_method("true_divide")(div)
tensor_unbind = _tensor_method("unbind")(unbind)
tensor_unflatten = _tensor_method("unflatten")(unflatten)
tensor_unique = _tensor_method("unique")(unique)
tensor_unique_consecutive = _tensor_method("unique_consecutive")(unique_consecutive)
tensor_unsafe_chunk = _tensor_method("unsafe_chunk")(chunk)
tensor_unsafe_split = _tensor_method("unsafe_split")(
    lambda self, split_size, dim=0: split(self, split_size, dim)
)
tensor_unsafe_split_with_sizes = _tensor_method("unsafe_split_with_sizes")(split_with_sizes)
tensor_unsqueeze = _tensor_method("unsqueeze")(unsqueeze)
tensor_var = _tensor_method("var")(var)
tensor_vdot = _tensor_method("vdot")(vdot)
tensor_vsplit = _tensor_method("vsplit")(vsplit)
tensor_where = _tensor_method("where")(lambda self, condition, other: where(condition, self, other))
tensor_xlogy = _tensor_method("xlogy")(xlogy)
