"""What the helpers for linear algebra share."""

from typing import Any

import paddle

from .operands import _deliver


def _adjoint(x: paddle.Tensor) -> paddle.Tensor:
    """Give the conjugate transpose of each matrix."""
    return x.mT.conj() if x.is_complex() else x.mT


def _identity(like: paddle.Tensor, rows: int, columns: int) -> paddle.Tensor:
    """Give an identity for each matrix of `like`."""
    eye = paddle.eye(rows, columns).astype(like.dtype).to(like.place)
    return eye.expand([*like.shape[:-2], rows, columns])


def _tracked_alike(*tensors: paddle.Tensor) -> list[paddle.Tensor]:
    """Track all or none: some of Paddle's backward kernels crash or err unless all are tracked."""
    if all(x.stop_gradient for x in tensors) or not paddle.is_grad_enabled():
        return list(tensors)
    return [x.detach().requires_grad_() if x.stop_gradient else x for x in tensors]


def _deliver_each(results: Any, out: Any) -> Any:
    """Honour torch's `out` for a named tuple."""
    return results if out is None else type(results)(*map(_deliver, results, out))


def _holds_vectors(A: paddle.Tensor, B: paddle.Tensor) -> bool:
    """Tell whether torch reads the right-hand side `B` as one vector for each matrix."""
    return B.ndim == 1 or list(B.shape) == list(A.shape[:-1])


def _checked(info: paddle.Tensor, problem: str) -> None:
    """Raise what Paddle raises for a matrix that LAPACK's `info` marks as failed."""
    if (info != 0).any():
        raise ValueError(f"The matrix is {problem}.")
