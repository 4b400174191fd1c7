"""Linear systems, inverses and determinants of real matrices."""

import collections
import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .arithmetic import _nought
from .creation import _steps, eye, zeros
from .dispatch import _with_out, clone
from .indexing import diagonal, gather, tril, triu, where
from .operands import _expanded, broadcast_shapes
from .products import matmul
from .reductions import argmax, prod, torch_sum
from .shapes import cat, movedim, transpose


def _named(**parts: Any) -> Any:
    fields: Any = list(parts)
    result: Any = collections.namedtuple("result", fields)  # type: ignore[misc]
    return result(**parts)


def _flipped(matrices: ms.Tensor) -> ms.Tensor:
    return transpose(matrices, -2, -1)


def _identity(matrices: ms.Tensor) -> ms.Tensor:
    return eye(matrices.shape[-1], dtype=matrices.dtype)


def _solved(A: ms.Tensor, B: ms.Tensor, left: bool = True) -> ms.Tensor:
    if not left:
        return _flipped(_solved(_flipped(A), _flipped(B)))
    batch = broadcast_shapes(A.shape[:-2], B.shape[:-2])
    A, B = (_expanded(each, (*batch, *each.shape[-2:])) for each in (A, B))
    if not B.size:
        return B + _nought(torch_sum(A))
    solution = ops.matrix_solve(A.data, B.data)
    if not (A._requires_grad or B._requires_grad):
        return solution
    # The kernel's gradient is float32. This term is zero, and has the right one.
    inverse = ops.matrix_solve(A.data, _expanded(_identity(A), A.shape))
    return solution + inverse @ (B - B.data - (A - A.data) @ solution)


@_with_out
def solve(A: ms.Tensor, B: ms.Tensor, *, left: bool = True) -> ms.Tensor:
    is_vector = B.ndim == 1 or B.shape == A.shape[:-1]
    return _solved(A, B.unsqueeze(-1))[..., 0] if is_vector else _solved(A, B, left)


@_with_out
def inv(A: ms.Tensor) -> ms.Tensor:
    return _solved(A, _identity(A))


def _triangle(matrices: ms.Tensor, upper: bool, is_unit: bool = False) -> ms.Tensor:
    half = triu(matrices, int(is_unit)) if upper else tril(matrices, -is_unit)
    return half + eye(*matrices.shape[-2:], dtype=matrices.dtype) if is_unit else half


@_with_out
def solve_triangular(
    input: ms.Tensor, B: ms.Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> ms.Tensor:
    return _solved(_triangle(input, upper, unitriangular), B, left)


@_with_out
def triangular_solve(
    input: Any, A: Any, upper: bool = True, transpose: bool = False, unitriangular: bool = False
) -> Any:
    half = _triangle(A, upper, unitriangular)
    solution = _solved(_flipped(half) if transpose else half, input)
    whole = _expanded(A, solution.shape[:-2] + A.shape[-2:])
    return _named(solution=solution, cloned_coefficient=clone(whole))


def _product_of(factor: ms.Tensor, upper: bool) -> ms.Tensor:
    """torch reads one triangle of a Cholesky factor, and gives all of it a gradient."""
    lower = _flipped(factor) if upper else factor
    lower = tril(lower.data) + (lower - lower.data)
    return matmul(lower, _flipped(lower))


@_with_out
def cholesky_solve(input: ms.Tensor, input2: ms.Tensor, upper: bool = False) -> ms.Tensor:
    return _solved(_product_of(input2, upper), input)


@_with_out
def cholesky_inverse(input: ms.Tensor, upper: bool = False) -> ms.Tensor:
    return inv(_product_of(input, upper))


@_with_out
def tensorinv(input: ms.Tensor, ind: int = 2) -> ms.Tensor:
    side = math.prod(input.shape[ind:])
    return inv(input.reshape(side, side)).reshape(input.shape[ind:] + input.shape[:ind])


@_with_out
def tensorsolve(input: ms.Tensor, other: ms.Tensor, dims: Any = None) -> ms.Tensor:
    moved = movedim(input, dims, range(-len(dims), 0)) if dims else input
    solution = _solved(moved.reshape(other.size, other.size), other.reshape(other.size, 1))
    return solution.reshape(moved.shape[other.ndim :])


@_with_out
def det(A: ms.Tensor) -> ms.Tensor:
    """The kernel takes no matrix with fewer than two rows."""
    return ops.det(A) if A.size and A.shape[-1] > 1 else prod(diagonal(A, 0, -2, -1), -1)


@_with_out
def slogdet(A: ms.Tensor) -> Any:
    if A.size and A.shape[-1] > 1:
        sign, size = ops.slogdet(A)
    else:
        sign, size = mint.sign(det(A)), det(A).abs().log()
    return _named(sign=sign, logabsdet=size)


@_with_out
def logdet(input: ms.Tensor) -> ms.Tensor:
    sign, size = slogdet(input)
    return size + where(sign < 0, math.nan, 0.0)


@_with_out
def matrix_power(input: ms.Tensor, n: int) -> ms.Tensor:
    if n < 0:
        return matrix_power(inv(input), -n)
    if n < 2:
        return clone(input) if n else _identity(input) + _nought(input)
    half = matrix_power(matmul(input, input), n // 2)
    return matmul(half, input) if n % 2 else half


@_with_out
def matrix_exp(input: ms.Tensor) -> ms.Tensor:
    """Taylor's series for the matrix halved until it is small, then squared back."""
    size = float(input.data.abs().sum(-1).max()) if input.size else 0
    halvings = max(math.frexp(size)[1] + 1, 0)
    small = input.double() / 2**halvings
    result = _identity(small)
    for order in range(14, 0, -1):
        result = _identity(small) + matmul(small, result) / order
    return matrix_power(result, 2**halvings).astype(input.dtype)


def _swapped(order: ms.Tensor, row: int, others: ms.Tensor) -> ms.Tensor:
    """The positions that exchange `row` with each matrix's other row."""
    return where(order == row, others, where(order == others, row, order))


@_with_out
def lu_factor(A: ms.Tensor, *, pivot: bool = True) -> Any:
    """Gauss's elimination, since MindSpore's kernel has no gradient."""
    rows, columns = (_steps(size) for size in A.shape[-2:])
    work, pivots = A, [zeros(*A.shape[:-2], 0, dtype=ms.int64)]
    for step in range(min(A.shape[-2:])):
        best = argmax(work[..., step:, step].abs(), -1, True) * pivot + step
        pivots.append(best + 1)
        work = gather(work, -2, _expanded(_swapped(rows, step, best).unsqueeze(-1), A.shape))
        head = work[..., step : step + 1, :]
        corner = head[..., step : step + 1]
        factors = work[..., step : step + 1] / where(corner == 0, 1, corner)
        below = where(columns == step, factors, work - factors * head * (columns > step))
        work = where(rows.unsqueeze(1) > step, below, work)
    return _named(LU=work, pivots=cat(pivots, -1).int())


@_with_out
def lu_unpack(
    LU_data: Any, LU_pivots: Any, unpack_data: bool = True, unpack_pivots: bool = True
) -> Any:
    rows, rank = _steps(LU_data.shape[-2]), min(LU_data.shape[-2:])
    order = _expanded(rows, LU_data.shape[:-1])
    for step in range(rank * unpack_pivots):
        order = gather(order, -1, _swapped(rows, step, LU_pivots[..., step : step + 1].long() - 1))
    nothing = zeros(0, dtype=LU_data.dtype)
    return _named(
        P=(rows.unsqueeze(1) == order.unsqueeze(-2)).to(LU_data) if unpack_pivots else nothing,
        L=_triangle(LU_data[..., :rank], False, True) if unpack_data else nothing,
        U=triu(LU_data[..., :rank, :]) if unpack_data else nothing,
    )


@_with_out
def linalg_lu(A: ms.Tensor, *, pivot: bool = True) -> Any:
    return lu_unpack(*lu_factor(A, pivot=pivot), unpack_pivots=pivot)


@_with_out
def linalg_lu_solve(
    LU: Any, pivots: Any, B: Any, *, left: bool = True, adjoint: bool = False
) -> Any:
    P, L, U = lu_unpack(LU, pivots)
    whole = matmul(P, matmul(L, U))
    return _solved(_flipped(whole) if adjoint else whole, B, left)
