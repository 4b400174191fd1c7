"""Products of matrices and vectors."""

from typing import Any, NamedTuple

import paddle

from .arithmetic import outer
from .dispatch import _tensor_method


@_tensor_method("outer")
def tensor_outer(self: paddle.Tensor, vec2: paddle.Tensor) -> paddle.Tensor:
    """Take mixed dtypes."""
    return outer(self, vec2)


@_tensor_method("addmm")
def tensor_addmm(
    self: paddle.Tensor,
    mat1: paddle.Tensor,
    mat2: paddle.Tensor,
    *,
    beta: float = 1,
    alpha: float = 1,
) -> paddle.Tensor:
    """Take torch's keywords."""
    return self.addmm(mat1, mat2, beta, alpha)


@_tensor_method("baddbmm")
def tensor_baddbmm(
    self: paddle.Tensor,
    batch1: paddle.Tensor,
    batch2: paddle.Tensor,
    *,
    beta: float = 1,
    alpha: float = 1,
) -> paddle.Tensor:
    """Take torch's keywords, and ignore the receiver's values when `beta` is 0."""
    product = paddle.bmm(batch1, batch2) * alpha
    return product + self * beta if beta else product


class _SignAndLog(NamedTuple):
    """What slogdet returns in torch."""

    sign: paddle.Tensor
    logabsdet: paddle.Tensor


@_tensor_method("slogdet")
def tensor_slogdet(self: paddle.Tensor) -> Any:
    """Return a pair, where Paddle's method stacks the two."""
    both = self.slogdet()
    return _SignAndLog(both[0], both[1])
