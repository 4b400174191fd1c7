"""Linear systems and inverses."""

import math
from collections import namedtuple
from collections.abc import Sequence
from typing import Any

import paddle

from .dispatch import _tensor_method
from .factorizations import _exchanged, linalg_lu_factor_ex, lu_unpack
from .matrices import _adjoint, _deliver_each, _holds_vectors, _identity, _tracked_alike
from .operands import _deliver, _whole

_SolutionAndMatrix = namedtuple("_SolutionAndMatrix", "solution cloned_coefficient")
_SolutionAndInfo = namedtuple("_SolutionAndInfo", "result info")
_InverseAndInfo = namedtuple("_InverseAndInfo", "inverse info")


def _substituted(A: Any, B: Any, upper: bool, is_unit: bool = False) -> paddle.Tensor:
    """Solve a triangular system. Paddle's gradient for `A` is wrong unless `B` needs one too."""
    return paddle.linalg.triangular_solve(*_tracked_alike(A, B), upper, False, is_unit)


def linalg_solve_triangular(
    input: paddle.Tensor,
    B: paddle.Tensor,
    *,
    upper: bool,
    left: bool = True,
    unitriangular: bool = False,
    out: Any = None,
) -> paddle.Tensor:
    """Also solve from the right, and give a unit diagonal no gradient."""
    if unitriangular:
        input = input.triu(1) if upper else input.tril(-1)
    if left:
        return _deliver(_substituted(input, B, upper, unitriangular), out)
    return _deliver(_substituted(input.mT, B.mT, not upper, unitriangular).mT, out)


def triangular_solve(
    input: paddle.Tensor,
    A: paddle.Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
    *,
    out: Any = None,
) -> Any:
    """Take the right-hand side first, and return a copy of the matrix too."""
    solution = linalg_solve_triangular(
        A.mT if transpose else A, input, upper=upper != transpose, unitriangular=unitriangular
    )
    copy = A.expand([*solution.shape[:-2], *A.shape[-2:]]).clone()
    return _deliver_each(_SolutionAndMatrix(solution, copy), out)


def cholesky_solve(
    input: paddle.Tensor, input2: paddle.Tensor, upper: bool = False, *, out: Any = None
) -> paddle.Tensor:
    """Give both triangles of the factor a gradient, as torch does."""
    lower = _adjoint(input2) if upper else input2

    def solve(B: paddle.Tensor) -> paddle.Tensor:
        return _substituted(_adjoint(lower), _substituted(lower, B, upper=False), upper=True)

    solution = solve(input)
    if input2.requires_grad and paddle.is_grad_enabled():
        # This is zero, and carries the derivative for the triangle that is not read.
        change = (lower - lower.detach()).triu(1) @ _adjoint(lower.tril())
        solution = solution - solve((change + _adjoint(change)) @ solution)
    return _deliver(solution, out)


def cholesky_inverse(input: Any, upper: bool = False, *, out: Any = None) -> paddle.Tensor:
    """Take a batch, and read one triangle only, neither of which Paddle does."""
    return cholesky_solve(_identity(input, *input.shape[-2:]), input, upper, out=out)


def linalg_lu_solve(
    LU: paddle.Tensor,
    pivots: paddle.Tensor,
    B: paddle.Tensor,
    *,
    left: bool = True,
    adjoint: bool = False,
    out: Any = None,
) -> paddle.Tensor:
    """Also solve from the right and with the adjoint, with torch's gradients."""
    P, L, U = lu_unpack(LU, pivots)
    B = B if left else _adjoint(B)
    if bool(adjoint) == bool(left):
        solution = P @ _substituted(_adjoint(L), _substituted(_adjoint(U), B, False), True)
    else:
        solution = _substituted(U, _substituted(L, P.mT @ B, False), True)
    return _deliver(solution if left else _adjoint(solution), out)


def lu_solve(input: Any, LU_data: Any, LU_pivots: Any, *, out: Any = None) -> paddle.Tensor:
    """The same as in torch.linalg, with the right-hand side first."""
    return linalg_lu_solve(LU_data, LU_pivots, input, out=out)


def linalg_solve_ex(
    A: Any, B: Any, *, left: bool = True, check_errors: bool = False, out: Any = None
) -> Any:
    """Report a singular matrix, where Paddle raises."""
    packed, pivots, info = linalg_lu_factor_ex(A, check_errors=check_errors)
    if _holds_vectors(A, B):
        solution = linalg_lu_solve(packed, pivots, B.unsqueeze(-1), left=left).squeeze(-1)
    else:
        solution = linalg_lu_solve(packed, pivots, B, left=left)
    return _deliver_each(_SolutionAndInfo(solution, info), out)


def linalg_solve(A: Any, B: Any, *, left: bool = True, out: Any = None) -> paddle.Tensor:
    """Paddle's backward pass crashes unless both operands need a gradient."""
    if A.is_complex():  # for which Paddle's solve has no kernel
        return _deliver(linalg_solve_ex(A, B, left=left, check_errors=True).result, out)
    is_vector = _holds_vectors(A, B)
    A, B = _tracked_alike(A, B.unsqueeze(-1) if is_vector else B)
    # Operands of one rank leave Paddle no vectors to guess at.
    batch = paddle.broadcast_shape(A.shape[:-2], B.shape[:-2])
    A, B = (x.expand([*batch, *x.shape[-2:]]) for x in (A, B))
    solution = paddle.linalg.solve(A, B, left)
    return _deliver(solution.squeeze(-1) if is_vector else solution, out)


def linalg_inv_ex(A: paddle.Tensor, *, check_errors: bool = False, out: Any = None) -> Any:
    """Report a singular matrix, where Paddle raises."""
    results = linalg_solve_ex(A, _identity(A, *A.shape[-2:]), check_errors=check_errors)
    return _deliver_each(_InverseAndInfo(*results), out)


def _from_ldl(packed: paddle.Tensor, pivots: list[int], hermitian: bool) -> paddle.Tensor:
    """Multiply out the LDL factors of one matrix, from the last block to the first."""
    mirrored = _adjoint if hermitian else paddle.t
    matrix, end = paddle.zeros_like(packed), len(pivots)
    while end:
        k = end - (1 if pivots[end - 1] > 0 else 2)
        block = packed[k:end, k:end].tril()
        columns = packed[:, k:end].tril(-k).clone()
        columns[k:end] = _identity(block, end - k, end - k)
        matrix = matrix + columns @ (block + mirrored(block.tril(-1))) @ mirrored(columns)
        matrix, end = _exchanged(matrix, end - 1, abs(pivots[end - 1]) - 1), k
    return matrix


def linalg_ldl_solve(
    LD: Any, pivots: Any, B: Any, *, hermitian: bool = False, out: Any = None
) -> paddle.Tensor:
    """Paddle has no LDL factorization."""
    n = LD.shape[-1]
    pairs = zip(LD.reshape([-1, n, n]), pivots.reshape([-1, n]).tolist(), strict=True)
    A = paddle.stack([_from_ldl(*pair, hermitian) for pair in pairs]).reshape(LD.shape)
    packed, swaps, _ = linalg_lu_factor_ex(A)
    return linalg_lu_solve(packed, swaps, B, out=out)


def linalg_tensorinv(input: paddle.Tensor, ind: int = 2, *, out: Any = None) -> paddle.Tensor:
    """Paddle inverts matrices only."""
    rows, columns = input.shape[: _whole(ind)], input.shape[_whole(ind) :]
    matrix = input.reshape([math.prod(rows), math.prod(columns)])
    return _deliver(paddle.linalg.inv(matrix).reshape([*columns, *rows]), out)


def linalg_tensorsolve(
    input: Any, other: Any, dims: Sequence[int] | None = None, *, out: Any = None
) -> paddle.Tensor:
    """Paddle solves for matrices only."""
    if dims:
        input = paddle.moveaxis(input, list(dims), list(range(-len(dims), 0)))
    n = math.prod(other.shape)
    solution = linalg_solve(input.reshape([n, n]), other.reshape([n]))
    return _deliver(solution.reshape(input.shape[other.ndim :]), out)


tensor_triangular_solve = _tensor_method("triangular_solve")(triangular_solve)
tensor_cholesky_solve = _tensor_method("cholesky_solve")(cholesky_solve)
tensor_cholesky_inverse = _tensor_method("cholesky_inverse")(cholesky_inverse)
tensor_lu_solve = _tensor_method("lu_solve")(lu_solve)
