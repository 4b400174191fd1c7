"""Eigenvalues and singular values, and what is computed from them."""

import math
from collections import namedtuple
from typing import Any

import paddle

from .dispatch import _tensor_method
from .factorizations import linalg_qr
from .matrices import _adjoint, _deliver_each, _holds_vectors, _identity
from .operands import _converted, _deliver
from .solvers import linalg_inv_ex
from .sparse import tensor_to_dense

_Eigenpairs = namedtuple("_Eigenpairs", "eigenvalues eigenvectors")
_SVD = namedtuple("_SVD", "U S Vh")
_SVDWithV = namedtuple("_SVDWithV", "U S V")
_LeastSquares = namedtuple("_LeastSquares", "solution residuals rank singular_values")


class _Eigen(paddle.autograd.PyLayer):
    """eig, or eigh of a `triangle`. Paddle's own gradients are wrong for a batch."""

    @staticmethod
    def forward(ctx: Any, x: paddle.Tensor, triangle: str | None) -> Any:
        values, vectors = paddle.linalg.eigh(x, triangle) if triangle else paddle.linalg.eig(x)
        ctx.is_hermitian, ctx.is_real = bool(triangle), not x.is_complex()
        ctx.set_materialize_grads(False)  # repeated eigenvalues would turn zeros into NaN
        ctx.save_for_backward(values, vectors)
        return values, vectors

    @staticmethod
    def backward(ctx: Any, of_values: Any, of_vectors: Any) -> paddle.Tensor:
        values, V = ctx.saved_tensor()
        eye = _identity(V, *V.shape[-2:])
        inner = paddle.zeros_like(V) if of_values is None else eye * of_values.unsqueeze(-2)
        if of_vectors is not None:
            turn = _adjoint(V) @ of_vectors
            if ctx.is_hermitian:
                turn = (turn - _adjoint(turn)) / 2
            else:
                turn = turn - _adjoint(V) @ V * turn.diagonal(0, -2, -1).real().unsqueeze(-2)
            gaps = (values.unsqueeze(-2) - values.unsqueeze(-1)).conj()
            inner = inner + turn * (1 - eye) / (gaps + eye)
        dual = V if ctx.is_hermitian else _adjoint(paddle.linalg.inv(V))
        gradient = dual @ inner @ _adjoint(V)
        return gradient.real() if ctx.is_real and gradient.is_complex() else gradient


def linalg_eig(input: paddle.Tensor, *, out: Any = None) -> Any:
    """Name the results, and give a batch the right gradient."""
    return _deliver_each(_Eigenpairs(*_Eigen.apply(input, None)), out)


def linalg_eigvals(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle's eigvals has no gradient."""
    return _deliver(linalg_eig(input).eigenvalues, out)


def linalg_eigh(input: paddle.Tensor, UPLO: str = "L", *, out: Any = None) -> Any:
    """Name the results, and give a batch the right gradient."""
    return _deliver_each(_Eigenpairs(*_Eigen.apply(input, UPLO.upper())), out)


def linalg_eigvalsh(input: paddle.Tensor, UPLO: str = "L", *, out: Any = None) -> paddle.Tensor:
    """Give a batch the right gradient."""
    return _deliver(linalg_eigh(input, UPLO).eigenvalues, out)


def lobpcg(
    A: Any,
    k: int | None = None,
    B: Any = None,
    X: Any = None,
    n: Any = None,
    iK: Any = None,
    niter: Any = None,
    tol: Any = None,
    largest: bool | None = None,
    *tuning: Any,
    **options: Any,
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Solve the dense problem, as Paddle has no iterative eigensolver."""
    A, k = tensor_to_dense(A), k or (1 if X is None else X.shape[-1])
    if B is None:
        values, vectors = linalg_eigh(A)
    else:
        whiten = paddle.linalg.inv(paddle.linalg.cholesky(tensor_to_dense(B)))
        values, vectors = linalg_eigh(whiten @ A @ whiten.mT)
        vectors = whiten.mT @ vectors
    if largest is None or largest:
        values, vectors = values.flip(-1), vectors.flip(-1)
    return values[..., :k], vectors[..., :k]


def linalg_svd(
    A: paddle.Tensor, full_matrices: bool = True, *, driver: str | None = None, out: Any = None
) -> Any:
    """Name the results, and give full matrices by default."""
    if A.size:
        return _deliver_each(_SVD(*paddle.linalg.svd(A, full_matrices)), out)
    # Paddle leaves the factors of an empty matrix uninitialised.
    m, n = A.shape[-2:]
    U = _identity(A, m, m if full_matrices else min(m, n))
    Vh = _identity(A, n if full_matrices else min(m, n), n)
    zero = A.sum()
    return _deliver_each(_SVD(U + zero, A.abs().sum(-1 if m < n else -2), Vh + zero), out)


def linalg_svdvals(A: Any, *, driver: str | None = None, out: Any = None) -> paddle.Tensor:
    """Paddle's svdvals drops batch axes of length 1, and takes no complex numbers."""
    return _deliver(linalg_svd(A, False).S, out)


def svd(input: Any, some: bool = True, compute_uv: bool = True, *, out: Any = None) -> Any:
    """Give V, where Paddle gives its adjoint."""
    U, S, Vh = linalg_svd(input, not (some and compute_uv))
    if not compute_uv:
        U, Vh = paddle.zeros_like(U), paddle.zeros_like(Vh)
    return _deliver_each(_SVDWithV(U, S, _adjoint(Vh)), out)


def svd_lowrank(A: Any, q: int | None = 6, niter: int | None = 2, M: Any = None) -> Any:
    """Halko, Martinsson and Tropp's method. Paddle's crashes in the backward pass."""
    A = A if M is None else A - M
    is_wide = A.shape[-2] < A.shape[-1]
    A = _adjoint(A) if is_wide else A
    probes = paddle.randn([A.shape[-1], 6 if q is None else q], A.dtype)
    basis = linalg_qr(A @ probes).Q
    for _ in range(2 if niter is None else niter):
        basis = linalg_qr(A @ linalg_qr(_adjoint(A) @ basis).Q).Q
    U, S, V = svd(_adjoint(basis) @ A)
    return (V, S, basis @ U) if is_wide else (basis @ U, S, V)


def pca_lowrank(A: Any, q: int | None = None, center: bool = True, niter: int = 2) -> Any:
    """Paddle's crashes in the backward pass."""
    A = A - A.mean(-2, keepdim=True) if center else A
    return svd_lowrank(A, min(6, *A.shape[-2:]) if q is None else q, niter)


def _cut_off(A: Any, values: paddle.Tensor, atol: Any, rtol: Any) -> paddle.Tensor:
    """Give the size up to which torch counts a singular value as zero."""
    atol = _converted(atol if atol is not None else 0, values.dtype)
    if rtol is None:
        rtol = (atol <= 0).astype(values.dtype) * paddle.finfo(values.dtype).eps * max(A.shape[-2:])
    largest = values.abs().max(-1) if values.shape[-1] else values.sum(-1)
    return paddle.maximum(atol, _converted(rtol, values.dtype) * largest).unsqueeze(-1)


class _PseudoInverse(paddle.autograd.PyLayer):
    """pinv with Golub and Pereyra's derivative, which needs no distinct singular values."""

    @staticmethod
    def forward(ctx: Any, A: paddle.Tensor, cut_off: Any, hermitian: bool) -> Any:
        if hermitian:
            values, U = paddle.linalg.eigh(A)
            V = U
        else:
            U, values, V = svd(A)
        is_kept = values.abs() > cut_off(values)
        scales = paddle.where(is_kept, 1 / values, paddle.zeros_like(values))
        P = V * scales.unsqueeze(-2) @ _adjoint(U)
        ctx.save_for_backward(A, P)
        return P

    @staticmethod
    def backward(ctx: Any, gradient: paddle.Tensor) -> paddle.Tensor:
        A, P = ctx.saved_tensor()
        Ph, Gh = _adjoint(P), _adjoint(gradient)
        left, right = Gh @ (P @ Ph), Ph @ (P @ Gh)
        return left - A @ (P @ left) + right - right @ (P @ A) - Ph @ (gradient @ Ph)


def linalg_pinv(
    input: paddle.Tensor,
    rcond: Any = None,
    hermitian: bool = False,
    *,
    atol: Any = None,
    rtol: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Use torch's tolerances. Paddle's default inverts the rounding errors of a singular matrix."""
    if not input.size:
        return _deliver(input.mT.clone(), out)
    rtol = rtol if rcond is None else rcond
    return _deliver(
        _PseudoInverse.apply(input, lambda S: _cut_off(input, S, atol, rtol), hermitian), out
    )


def pinverse(input: paddle.Tensor, rcond: float = 1e-15) -> paddle.Tensor:
    """Have a gradient where singular values repeat."""
    return linalg_pinv(input, rcond)


def linalg_lstsq(
    input: Any, b: Any, rcond: float | None = None, *, driver: str | None = None, out: Any = None
) -> Any:
    """Name the results, take vectors and have a gradient, none of which Paddle does."""
    driver = (driver or ("gelsy" if input.place.is_cpu_place() else "gels")).lower()
    is_vector = _holds_vectors(input, b)
    b = b.unsqueeze(-1) if is_vector else b
    rcond = 0 if driver == "gels" else rcond
    solution = linalg_pinv(input, rcond) @ b
    values = linalg_svdvals(input.detach().expand([*solution.shape[:-2], *input.shape[-2:]]))
    rank = (values > _cut_off(input, values, None, rcond)).sum(-1)
    m, n = input.shape[-2:]
    residuals = (input @ solution - b).abs().square().sum(-2)
    if m <= n or driver == "gelsy" or (driver != "gels" and (rank < n).any()):
        residuals = residuals.flatten()[:0]
    results = _LeastSquares(
        solution.squeeze(-1) if is_vector else solution,
        residuals,
        paddle.empty([0], "int64") if driver == "gels" else rank,
        values if driver in ("gelsd", "gelss") else paddle.empty([0], values.dtype),
    )
    return _deliver_each(results, out)


def linalg_cond(input: paddle.Tensor, p: Any = None, *, out: Any = None) -> paddle.Tensor:
    """Give infinity for a singular matrix, where Paddle raises."""

    def norm(x: paddle.Tensor) -> paddle.Tensor:
        if p == "fro":
            return x.abs().square().sum([-2, -1]).sqrt()
        if p == "nuc":
            return linalg_svdvals(x).sum(-1)
        sums = x.abs().sum(-2 if abs(p) == 1 else -1)
        return sums.amax(-1) if p > 0 else sums.amin(-1)

    if p in (None, 2, -2):
        S = linalg_svdvals(input)
        return _deliver(S[..., -1] / S[..., 0] if p == -2 else S[..., 0] / S[..., -1], out)
    number = norm(input) * norm(linalg_inv_ex(input).inverse)
    return _deliver(paddle.where(number.isnan(), paddle.full_like(number, math.inf), number), out)


tensor_svd = _tensor_method("svd")(svd)
tensor_pinverse = _tensor_method("pinverse")(pinverse)
