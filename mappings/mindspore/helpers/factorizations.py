"""Factorizations of real matrices, and the norms that need them.

MindSpore's kernels have no gradient. So each factor is the kernel's result plus its first-order
change, which is zero in value and carries the derivative.
"""

import math
from typing import Any

import mindspore as ms
from mindspore import ops

from .creation import eye, zeros
from .dispatch import _with_out, clone
from .indexing import diagonal, tril, triu, where
from .operands import _axes, _cast, _nothing
from .products import matmul
from .reductions import amax, amin, torch_sum
from .shapes import cat, movedim, stack
from .solvers import _flipped, _identity, _named, _solved, inv, slogdet
from .statistics import vector_norm


def _change(matrices: ms.Tensor, is_symmetric: bool = False) -> ms.Tensor:
    change = matrices - matrices.data
    return (change + _flipped(change)) / 2 if is_symmetric else change


def _mirrored(matrices: ms.Tensor, upper: bool) -> ms.Tensor:
    lower = _flipped(matrices.data) if upper else matrices.data
    return tril(lower) + _flipped(tril(lower, -1))


def _reciprocals(values: ms.Tensor) -> ms.Tensor:
    return where(values == 0, 0, 1 / values)


def _inverse_gaps(values: ms.Tensor) -> ms.Tensor:
    return _reciprocals(values.unsqueeze(-2) - values.unsqueeze(-1))


@_with_out
def cholesky(input: ms.Tensor, upper: bool = False) -> ms.Tensor:
    if not input.size:
        return clone(input)
    lower = ops.cholesky(_mirrored(input, upper))
    if not (diagonal(lower, 0, -2, -1) > 0).all():
        raise RuntimeError("cholesky: the input is not positive-definite")
    inner = _solved(lower, _flipped(_solved(lower, _change(input, True))))
    lower = lower + lower @ (tril(inner) - inner * _identity(inner) / 2)
    return _flipped(lower) if upper else lower


@_with_out
def linalg_qr(A: ms.Tensor, mode: str = "reduced") -> Any:
    rank = min(A.shape[-2:])
    width = A.shape[-2] if mode == "complete" else rank
    Q = zeros(*A.shape[:-1], width, dtype=A.dtype) + eye(A.shape[-2], width, dtype=A.dtype)
    if A.size:
        Q, R = ops.qr(A.data, "complete" if mode == "complete" else "reduced")
    if A.size and width == rank and (diagonal(R, 0, -2, -1) != 0).all():
        moved = _solved(R[..., :rank], _change(A[..., :rank]), False)
        inside = _flipped(Q) @ moved
        Q = Q + moved + Q @ (tril(inside, -1) - _flipped(tril(inside, -1)) - inside)
    R = triu(matmul(_flipped(Q), A))
    return _named(Q=zeros(0, dtype=A.dtype) if mode == "r" else Q, R=R)


@_with_out
def eigh(input: ms.Tensor, UPLO: str = "L") -> Any:
    from mindspore.scipy import linalg  # slow to import

    if not input.size:
        return _named(eigenvalues=input.sum(-1), eigenvectors=clone(input))
    whole = _mirrored(input, UPLO.upper() == "U")
    pairs = [linalg.eigh(each) for each in whole.reshape(-1, *input.shape[-2:])]
    values = stack([pair[0] for pair in pairs]).reshape(input.shape[:-1])
    vectors = stack([pair[1] for pair in pairs]).reshape(input.shape)
    inside = _flipped(vectors) @ _change(input) @ vectors
    turned = vectors @ (_inverse_gaps(values) * (inside + _flipped(inside)) / 2)
    return _named(eigenvalues=values + diagonal(inside, 0, -2, -1), eigenvectors=vectors + turned)


@_with_out
def linalg_svd(A: ms.Tensor, full_matrices: bool = True, *, driver: Any = None) -> Any:
    rank = min(A.shape[-2:])
    if not A.size:
        blank = zeros(*A.shape[:-2], 1, 1, dtype=A.dtype)
        U, V = (blank + eye(n, n if full_matrices else rank, dtype=A.dtype) for n in A.shape[-2:])
        return _named(U=U, S=diagonal(A, 0, -2, -1), Vh=_flipped(V))
    S, U, V = ops.svd(A.data, full_matrices)

    def moved(own: ms.Tensor, other: ms.Tensor, change: ms.Tensor) -> ms.Tensor:
        basis, image = own[..., :rank], change @ other[..., :rank]
        inside = _flipped(basis) @ image
        scaled = inside * S.unsqueeze(-2)
        turn = basis @ (_inverse_gaps(S * S) * (scaled + _flipped(scaled)))
        leave = (image - basis @ inside) * _reciprocals(S).unsqueeze(-2)
        return cat([basis + turn + leave, own[..., rank:]], -1)

    growth = torch_sum(U[..., :rank] * (_change(A) @ V[..., :rank]), -2)
    right = moved(V, U, _flipped(_change(A)))
    return _named(U=moved(U, V, _change(A)), S=S + growth, Vh=_flipped(right))


@_with_out
def svd(input: ms.Tensor, some: bool = True, compute_uv: bool = True) -> Any:
    U, S, Vh = linalg_svd(input, not (some and compute_uv))
    return _named(U=U if compute_uv else U * 0, S=S, V=_flipped(Vh if compute_uv else Vh * 0))


@_with_out
def svdvals(A: ms.Tensor, *, driver: Any = None) -> ms.Tensor:
    return linalg_svd(A, False).S


def _are_large(values: ms.Tensor, side: int, atol: Any, rtol: Any) -> ms.Tensor:
    """Which singular values count."""
    if not values.size:
        return values > 0
    floor = _cast(0 if atol is None else atol, values.dtype).unsqueeze(-1)
    usual = where(floor > 0, 0, side * 2.0 ** (-23 if values.dtype == ms.float32 else -52))
    share = usual if rtol is None else _cast(rtol, values.dtype).unsqueeze(-1)
    return (values > floor) & (values > share * amax(values, -1, True))


@_with_out
def matrix_rank(
    input: Any, tol: Any = None, hermitian: bool = False, *, atol: Any = None, rtol: Any = None
) -> ms.Tensor:
    values = svdvals(_mirrored(input, False) if hermitian else input.data)
    limits = (atol, rtol) if tol is None else (tol, 0)
    return torch_sum(_are_large(values, max(input.shape[-2:]), *limits), -1)


@_with_out
def pinv(
    input: Any, rcond: Any = None, hermitian: bool = False, *, atol: Any = None, rtol: Any = None
) -> ms.Tensor:
    if not input.size:
        return clone(_flipped(input))
    A = input.data
    U, S, Vh = linalg_svd(_mirrored(A, False) if hermitian else A, False)
    kept = _are_large(S, max(A.shape[-2:]), atol, rtol if rcond is None else rcond)
    P = _flipped(Vh) * (_reciprocals(S) * kept).unsqueeze(-2) @ _flipped(U)
    back = _flipped(_change(input))
    rows, columns = P @ _flipped(P) @ back, back @ _flipped(P) @ P
    return P - P @ _change(input) @ P + (rows - rows @ A @ P) + (columns - P @ A @ columns)


@_with_out
def matrix_norm(
    input: Any, ord: Any = "fro", dim: Any = (-2, -1), keepdim: bool = False, *, dtype: Any = None
) -> ms.Tensor:
    if ord == "fro":
        return vector_norm(input, 2, dim, keepdim, dtype=dtype)
    matrices = movedim(_cast(input, dtype), dim, (-2, -1))
    if ord in ("nuc", 2, -2):
        sizes = svdvals(matrices)
    else:
        sizes = torch_sum(matrices.abs(), {1: -2, math.inf: -1}[abs(ord)])
    is_sum = ord == "nuc" or not sizes.size
    result = (torch_sum if is_sum else amax if ord > 0 else amin)(sizes, -1)
    axes = _axes(dim, input.ndim)
    return (
        result.reshape([1 if a in axes else n for a, n in enumerate(input.shape)])
        if keepdim
        else result
    )


@_with_out
def linalg_norm(
    input: Any, ord: Any = None, dim: Any = None, keepdim: bool = False, *, dtype: Any = None
) -> ms.Tensor:
    axes = _axes(dim, input.ndim)
    if ord is not None and len(axes) == 2:
        return matrix_norm(input, ord, axes, keepdim, dtype=dtype)
    return vector_norm(input, 2 if ord is None else ord, dim, keepdim, dtype=dtype)


@_with_out
def cond(input: ms.Tensor, p: Any = None) -> ms.Tensor:
    if p in (None, 2, -2):
        return matrix_norm(input, p or 2) / matrix_norm(input, -(p or 2))
    is_singular = slogdet(input.data).sign == 0
    inverse = inv(where(is_singular.unsqueeze(-1).unsqueeze(-1), _identity(input), input))
    return where(is_singular, math.inf, matrix_norm(input, p) * matrix_norm(inverse, p))


@_with_out
def householder_product(input: ms.Tensor, tau: ms.Tensor) -> ms.Tensor:
    result = zeros(input.shape, dtype=input.dtype) + eye(*input.shape[-2:], dtype=input.dtype)
    mirrors = tril(input, -1) + result
    for step in reversed(range(tau.shape[-1])):
        vector = mirrors[..., step : step + 1]
        result = result - tau[..., step, None, None] * vector @ (_flipped(vector) @ result)
    return result


@_with_out
def lstsq(input: ms.Tensor, b: ms.Tensor, rcond: Any = None, *, driver: Any = None) -> Any:
    """The driver decides only which of the other results are filled."""
    is_vector = b.ndim == 1 or b.shape == input.shape[:-1]
    goals, (rows, columns) = b.unsqueeze(-1) if is_vector else b, input.shape[-2:]
    solution = matmul(pinv(input, rcond), goals)
    rank, nothing = matrix_rank(input, rtol=rcond), _nothing(solution, [0])
    has_rest = driver not in (None, "gelsy") and rows > columns and not (rank < columns).sum()
    return _named(
        solution=solution[..., 0] if is_vector else solution,
        residuals=torch_sum((matmul(input, solution) - goals) ** 2, -2) if has_rest else nothing,
        rank=zeros(0, dtype=ms.int64) if driver == "gels" else rank,
        singular_values=svdvals(input.data) if driver in ("gelsd", "gelss") else nothing.data,
    )
