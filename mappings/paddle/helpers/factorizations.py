"""The Cholesky, LU, LDL and QR factorizations, and determinants."""

from collections import namedtuple
from typing import Any

import paddle

from .dispatch import _tensor_method
from .matrices import _adjoint, _checked, _deliver_each, _identity
from .operands import _deliver

_CholeskyAndInfo = namedtuple("_CholeskyAndInfo", "L info")
_PackedLU = namedtuple("_PackedLU", "LU pivots")
_PackedLUAndInfo = namedtuple("_PackedLUAndInfo", "LU pivots info")
_PLU = namedtuple("_PLU", "P L U")
_PackedLDL = namedtuple("_PackedLDL", "LD pivots")
_PackedLDLAndInfo = namedtuple("_PackedLDLAndInfo", "LD pivots info")
_QR = namedtuple("_QR", "Q R")
_Reflectors = namedtuple("_Reflectors", "a tau")
_SignAndLog = namedtuple("_SignAndLog", "sign logabsdet")


def _cholesky_by_columns(x: paddle.Tensor) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Give the lower factor, and the order of the first minor that is not positive, or 0."""
    rest = x.detach().tril() + _adjoint(x.detach().tril(-1))
    rest = rest + (x - x.detach() + _adjoint(x - x.detach())) / 2  # torch's gradient is Hermitian
    info, columns = paddle.zeros(x.shape[:-2], "int32"), []
    for k in range(x.shape[-1]):
        pivot = paddle.real(rest[..., k, k]) if x.is_complex() else rest[..., k, k]
        info = paddle.where((info == 0) & ~(pivot > 0), paddle.full_like(info, k + 1), info)
        root = paddle.where(info == 0, pivot, paddle.ones_like(pivot)).sqrt()
        column = rest[..., k : k + 1] / root[..., None, None]
        columns.append(column)
        rest = rest - column @ _adjoint(column) * (info == 0).astype(x.dtype)[..., None, None]
    return paddle.concat(columns, -1).tril(), info


def linalg_cholesky_ex(
    input: paddle.Tensor, *, upper: bool = False, check_errors: bool = False, out: Any = None
) -> Any:
    """Report a matrix that is not positive-definite, where Paddle raises."""
    try:
        factor, info = paddle.linalg.cholesky(input, upper), paddle.zeros(input.shape[:-2], "int32")
    except (ValueError, RuntimeError):  # the latter for complex numbers, which have no kernel
        factor, info = _cholesky_by_columns(_adjoint(input) if upper else input)
        factor = _adjoint(factor) if upper else factor
    if check_errors:
        _checked(info, "not positive-definite")
    return _deliver_each(_CholeskyAndInfo(factor, info), out)


def linalg_lu_factor_ex(
    A: paddle.Tensor, *, pivot: bool = True, check_errors: bool = False, out: Any = None
) -> Any:
    """Name the results, and keep the integer ones out of the graph."""
    packed, pivots, info = paddle.linalg.lu(A, pivot, get_infos=True)
    if check_errors:
        _checked(info, "singular")
    return _deliver_each(_PackedLUAndInfo(packed, pivots.detach(), info.detach()), out)


def linalg_lu_factor(A: paddle.Tensor, *, pivot: bool = True, out: Any = None) -> Any:
    """Name the results, and raise for a singular matrix."""
    packed, pivots, _ = linalg_lu_factor_ex(A, pivot=pivot, check_errors=True)
    return _deliver_each(_PackedLU(packed, pivots), out)


def lu(A: paddle.Tensor, pivot: bool = True, get_infos: bool = False, out: Any = None) -> Any:
    """Honour `out`, and keep the integer results out of the graph."""
    results = linalg_lu_factor_ex(A, pivot=pivot)
    results = results if get_infos else results[:2]
    return results if out is None else tuple(map(_deliver, results, out))


def lu_unpack(
    LU_data: paddle.Tensor,
    LU_pivots: paddle.Tensor,
    unpack_data: bool = True,
    unpack_pivots: bool = True,
    *,
    out: Any = None,
) -> Any:
    """Name the results, and leave those that are not asked for empty."""
    P, L, U = paddle.empty([0], LU_data.dtype), LU_data.flatten()[:0], LU_data.flatten()[:0]
    if unpack_pivots:
        P = paddle.linalg.lu_unpack(LU_data.detach(), LU_pivots)[0].detach()
    if unpack_data:
        rows, k = LU_data.shape[-2], min(LU_data.shape[-2:])
        L = LU_data[..., :k].tril(-1) + _identity(LU_data, rows, k)
        U = LU_data[..., :k, :].triu()
    return _deliver_each(_PLU(P, L, U), out)


def linalg_lu(A: paddle.Tensor, *, pivot: bool = True, out: Any = None) -> Any:
    """Give the three factors, where Paddle's lu gives them packed."""
    packed, pivots = lu(A, pivot)
    return lu_unpack(packed, pivots, unpack_pivots=pivot, out=out)


def slogdet(input: paddle.Tensor, *, out: Any = None) -> Any:
    """Sum logarithms. Paddle takes the logarithm of the determinant, which may overflow."""
    packed, pivots = lu(input)
    diagonal = packed.diagonal(0, -2, -1)
    swaps = (pivots != paddle.arange(1, input.shape[-1] + 1, dtype="int32")).sum(-1)
    if input.is_complex():
        phase = paddle.angle(diagonal).sum(-1)
        sign = paddle.complex(phase.cos(), phase.sin()) * (diagonal.abs() > 0).all(-1).astype(
            phase.dtype
        )
    else:
        sign = diagonal.sign().prod(-1)
    sign = sign * (1 - 2 * (swaps % 2)).astype(sign.dtype)
    return _deliver_each(_SignAndLog(sign, diagonal.abs().log().sum(-1)), out)


def linalg_slogdet(A: paddle.Tensor, *, out: Any = None) -> Any:
    """The same as slogdet, with the parameter's name in torch.linalg."""
    return slogdet(A, out=out)


def logdet(input: paddle.Tensor) -> paddle.Tensor:
    """Paddle has slogdet only."""
    sign, logarithm = slogdet(input)
    if input.is_complex():
        return paddle.complex(logarithm, paddle.angle(sign))
    return paddle.where(sign < 0, paddle.full_like(logarithm, float("nan")), logarithm)


def _ldl_pivot(rest: paddle.Tensor) -> tuple[int, int]:
    """Choose the size of the next block and its last row, by Bunch and Kaufman's rule."""
    threshold = (1 + 17**0.5) / 8
    sizes = rest.real().abs() + rest.imag().abs() if rest.is_complex() else rest.abs()
    row = int(sizes[1:, 0].argmax()) + 1 if len(rest) > 1 else 0
    first, largest = float(sizes[0, 0]), float(sizes[row, 0])
    if first >= threshold * largest:
        return 1, 0
    across = float(sizes[row].masked_fill(paddle.arange(len(rest)) == row, 0).max())
    if first * across >= threshold * largest**2:
        return 1, 0
    return (1 if float(sizes[row, row]) >= threshold * across else 2), row


def _exchanged(x: paddle.Tensor, i: int, j: int) -> paddle.Tensor:
    """Exchange two rows of a matrix, and the same two columns."""
    order = paddle.to_tensor([{i: j, j: i}.get(k, k) for k in range(len(x))])
    return x.index_select(order, 0).index_select(order, 1)


def _ldl(x: paddle.Tensor, hermitian: bool) -> tuple[paddle.Tensor, paddle.Tensor, paddle.Tensor]:
    """Factor one matrix into LAPACK's packed form, its pivots and its `info`."""
    mirrored = _adjoint if hermitian else paddle.t
    packed, rest = paddle.zeros_like(x), x.tril() + mirrored(x.tril(-1))
    pivots: list[int] = []
    info = 0
    while (k := len(pivots)) < len(x):
        size, row = _ldl_pivot(rest)
        rest = _exchanged(rest, size - 1, row)
        pivots += [k + row + 1] if size == 1 else [-(k + row + 1)] * 2
        block, below, rest = rest[:size, :size], rest[size:, :size], rest[size:, size:]
        packed[k : k + size, k : k + size] = block.tril()
        if not block.abs().max() > 0:
            info = info or k + 1
        elif len(rest):
            multipliers = below @ paddle.linalg.inv(block)
            packed[k + size :, k : k + size] = multipliers
            rest = rest - multipliers @ mirrored(below)
    return packed, paddle.to_tensor(pivots, "int32"), paddle.to_tensor(info, "int32")


def linalg_ldl_factor_ex(
    input: paddle.Tensor, *, hermitian: bool = False, check_errors: bool = False, out: Any = None
) -> Any:
    """Paddle has no LDL factorization."""
    packed = paddle.zeros_like(input)
    pivots, info = (paddle.zeros(input.shape[:end], "int32") for end in (-1, -2))
    if input.size:
        each = [_ldl(x, hermitian) for x in input.detach().reshape([-1, *input.shape[-2:]])]
        packed, pivots, info = (
            paddle.stack([parts[i] for parts in each]).reshape(input.shape[: input.ndim - i])
            for i in range(3)
        )
    if check_errors:
        _checked(info, "singular")
    return _deliver_each(_PackedLDLAndInfo(packed, pivots, info), out)


def linalg_ldl_factor(input: paddle.Tensor, *, hermitian: bool = False, out: Any = None) -> Any:
    """Paddle has no LDL factorization."""
    packed, pivots, _ = linalg_ldl_factor_ex(input, hermitian=hermitian, check_errors=True)
    return _deliver_each(_PackedLDL(packed, pivots), out)


def linalg_qr(A: paddle.Tensor, mode: str = "reduced", *, out: Any = None) -> Any:
    """Name the results, and give an empty Q in mode "r", where Paddle gives R alone."""
    factors = paddle.linalg.qr(A if A.size else A.detach(), mode)
    Q, R = (paddle.empty([0], A.dtype), factors) if mode == "r" else factors
    if A.requires_grad and paddle.is_grad_enabled():
        # Paddle's backward pass crashes unless both factors take part in it.
        zero = (Q * 0).sum() + (R * 0).sum() if A.size else A.sum()
        Q, R = Q + zero, R + zero
    return _deliver_each(_QR(Q, R), out)


def qr(input: paddle.Tensor, some: bool = True, *, out: Any = None) -> Any:
    """Take a flag, where Paddle takes a mode."""
    return linalg_qr(input, "reduced" if some else "complete", out=out)


def geqrf(input: paddle.Tensor, *, out: Any = None) -> Any:
    """Give Householder reflectors in LAPACK's form, which Paddle's qr keeps to itself."""
    packed = input.detach().clone()
    taus = paddle.zeros([*input.shape[:-2], min(input.shape[-2:])], input.dtype)
    for k in range(taus.shape[-1] if input.size else 0):
        rest = packed[..., k:, k:].clone()
        head, column = rest[..., :1, :1], rest[..., :1]
        real = paddle.real(head) if input.is_complex() else head
        norm = paddle.linalg.vector_norm(column.abs(), axis=-2, keepdim=True)
        beta = paddle.copysign(norm, -real).astype(input.dtype)
        first = _identity(column, column.shape[-2], 1)
        is_done = ((column - first * real).abs() == 0).all(-2, keepdim=True)
        tau = paddle.where(is_done, paddle.zeros_like(head), (beta - head) / beta)
        vector = paddle.where(is_done, first, (column - first * beta) / (head - beta))
        packed[..., k:, k:] = rest - tau.conj() * vector @ (_adjoint(vector) @ rest)
        packed[..., k:, k : k + 1] = vector
        packed[..., k : k + 1, k : k + 1] = paddle.where(is_done, head, beta)
        taus[..., k] = tau[..., 0, 0]
    return _deliver_each(_Reflectors(packed, taus), out)


def ormqr(
    input: paddle.Tensor,
    input2: paddle.Tensor,
    input3: paddle.Tensor,
    left: bool = True,
    transpose: bool = False,
    *,
    out: Any = None,
) -> paddle.Tensor:
    """Multiply by the whole of Q. Paddle uses its first columns, and overwrites `input`."""
    result = input3.clone() if left else _adjoint(input3)
    vectors = input.tril(-1) + _identity(input, *input.shape[-2:])
    steps = range(input2.shape[-1])
    is_inverse = bool(transpose) == bool(left)
    for k in steps if is_inverse else reversed(steps):
        vector, tau = vectors[..., k : k + 1], input2[..., k, None, None]
        result = result - (tau.conj() if is_inverse else tau) * vector @ (_adjoint(vector) @ result)
    return _deliver(result if left else _adjoint(result), out)


def linalg_householder_product(input: Any, tau: Any, *, out: Any = None) -> paddle.Tensor:
    """Leave `input` as it is; Paddle overwrites its diagonal."""
    return ormqr(input, tau, _identity(input, *input.shape[-2:]), out=out)


def orgqr(input: paddle.Tensor, input2: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """The same as householder_product, with the older name of the parameter."""
    return linalg_householder_product(input, input2, out=out)


tensor_lu = _tensor_method("lu")(lu)
tensor_slogdet = _tensor_method("slogdet")(slogdet)
tensor_logdet = _tensor_method("logdet")(logdet)
tensor_qr = _tensor_method("qr")(qr)
tensor_geqrf = _tensor_method("geqrf")(geqrf)
tensor_ormqr = _tensor_method("ormqr")(ormqr)
tensor_orgqr = _tensor_method("orgqr")(orgqr)
tensor_det = _tensor_method("det")(paddle.linalg.det)
