"""Functions that are another one, with its arguments fixed, reordered or taken from lists."""

from .arithmetic import add, clamp, div, lerp, maximum, minimum, mul, sub, torch_pow
from .creation import zeros_like
from .dispatch import _with_out
from .elementwise import exp, log, neg, reciprocal, rsqrt, sigmoid, sign, sqrt, tanh, torch_abs
from .factorizations import eigh, householder_product, linalg_qr, pinv
from .foreach import _foreach, _plus_product, _plus_quotient
from .indexing import diag_embed, diagonal
from .products import cross, vander
from .reductions import amax, torch_sum
from .shapes import (
    _copying,
    atleast_1d,
    broadcast_to,
    flatten,
    narrow,
    permute,
    select,
    split,
    split_with_sizes,
    squeeze,
    tensor_unfold,
    tensor_view,
    transpose,
    transposed,
    unbind,
    unchanged,
    unsqueeze,
)
from .solvers import det, inv, linalg_lu_solve, slogdet
from .sorting import sort
from .statistics import vector_norm

alias_copy = _copying(unchanged)
clamp_min = _with_out(lambda input, min: clamp(input, min))
determinant = _with_out(lambda input: det(input))
diagflat = _with_out(lambda input, offset=0: diag_embed(flatten(input), offset))
diagonal_copy = _copying(diagonal)
eigvalsh = _with_out(lambda input, UPLO="L": eigh(input, UPLO).eigenvalues)
expand_copy = _copying(broadcast_to)
foreach_abs = _foreach(torch_abs)
foreach_abs_ = _foreach(torch_abs, True)
foreach_add = _foreach(add)
foreach_add_ = _foreach(add, True)
foreach_addcdiv = _foreach(_plus_quotient)
foreach_addcdiv_ = _foreach(_plus_quotient, True)
foreach_addcmul = _foreach(_plus_product)
foreach_addcmul_ = _foreach(_plus_product, True)
foreach_clamp_max = _foreach(minimum)
foreach_clamp_max_ = _foreach(minimum, True)
foreach_clamp_min = _foreach(maximum)
foreach_clamp_min_ = _foreach(maximum, True)
foreach_copy_ = _foreach(lambda input, src, non_blocking=False: src, True)
foreach_div = _foreach(div)
foreach_div_ = _foreach(div, True)
foreach_exp = _foreach(exp)
foreach_exp_ = _foreach(exp, True)
foreach_lerp = _foreach(lerp)
foreach_lerp_ = _foreach(lerp, True)
foreach_log = _foreach(log)
foreach_log_ = _foreach(log, True)
foreach_max = _foreach(amax)
foreach_maximum = _foreach(maximum)
foreach_maximum_ = _foreach(maximum, True)
foreach_minimum = _foreach(minimum)
foreach_minimum_ = _foreach(minimum, True)
foreach_mul = _foreach(mul)
foreach_mul_ = _foreach(mul, True)
foreach_neg = _foreach(neg)
foreach_neg_ = _foreach(neg, True)
foreach_norm = _foreach(lambda input, ord=2, dtype=None: vector_norm(input, ord, dtype=dtype))
foreach_pow = _foreach(torch_pow)
foreach_pow_ = _foreach(torch_pow, True)
foreach_reciprocal = _foreach(reciprocal)
foreach_reciprocal_ = _foreach(reciprocal, True)
foreach_rsqrt = _foreach(rsqrt)
foreach_rsqrt_ = _foreach(rsqrt, True)
foreach_sigmoid = _foreach(sigmoid)
foreach_sigmoid_ = _foreach(sigmoid, True)
foreach_sign = _foreach(sign)
foreach_sign_ = _foreach(sign, True)
foreach_sqrt = _foreach(sqrt)
foreach_sqrt_ = _foreach(sqrt, True)
foreach_sub = _foreach(sub)
foreach_sub_ = _foreach(sub, True)
foreach_tanh = _foreach(tanh)
foreach_tanh_ = _foreach(tanh, True)
foreach_zero_ = _foreach(zeros_like, True)
inverse = _with_out(lambda input: inv(input))
linalg_cross = _with_out(lambda input, other, *, dim=-1: cross(input, other, dim))
linalg_diagonal = _with_out(
    lambda A, *, offset=0, dim1=-2, dim2=-1: diagonal(A, offset, dim1, dim2)
)
linalg_vander = _with_out(lambda x, *, N=None: vander(atleast_1d(x), N, True))
lu_solve = _with_out(lambda input, LU_data, LU_pivots: linalg_lu_solve(LU_data, LU_pivots, input))
msort = _with_out(lambda input: sort(input, 0).values)
narrow_copy = _copying(narrow)
orgqr = _with_out(lambda input, input2: householder_product(input, input2))
permute_copy = _copying(permute)
pinverse = _with_out(lambda input, rcond=1e-15: pinv(input, rcond))
qr = _with_out(lambda input, some=True: linalg_qr(input, "reduced" if some else "complete"))
select_copy = _copying(select)
signed_logdet = _with_out(lambda input: slogdet(input))
split_with_sizes_copy = _copying(split_with_sizes)
squeeze_copy = _copying(squeeze)
t_copy = _copying(transposed)
trace = _with_out(lambda input: torch_sum(diagonal(input)))
transpose_copy = _copying(transpose)
unbind_copy = _copying(unbind)
unfold_copy = _copying(tensor_unfold)
unsqueeze_copy = _copying(unsqueeze)
unsafe_split = _with_out(lambda input, split_size, dim=0: split(input, split_size, dim))
view_copy = _copying(tensor_view)
