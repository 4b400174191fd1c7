"""Functions that are another one with its arguments fixed or reordered."""

from .arithmetic import clamp
from .dispatch import _with_out
from .factorizations import eigh, householder_product, linalg_qr, pinv
from .indexing import diag_embed, diagonal
from .products import cross, vander
from .reductions import torch_sum
from .shapes import (
    _copying,
    atleast_1d,
    broadcast_to,
    flatten,
    narrow,
    permute,
    select,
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

alias_copy = _copying(unchanged)
as_size = tuple
clamp_min = _with_out(lambda input, min: clamp(input, min))
determinant = _with_out(lambda input: det(input))
diagflat = _with_out(lambda input, offset=0: diag_embed(flatten(input), offset))
diagonal_copy = _copying(diagonal)
eigvalsh = _with_out(lambda input, UPLO="L": eigh(input, UPLO).eigenvalues)
expand_copy = _copying(broadcast_to)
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
view_copy = _copying(tensor_view)
