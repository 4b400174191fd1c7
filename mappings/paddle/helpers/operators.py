"""Python's operators between tensors of different dtypes."""

import operator
from collections.abc import Callable
from typing import Any

import paddle

from .arithmetic import _widely
from .operands import _exactly, _floating, _promoted


def _mixing(operation: Callable[..., Any], on_tensors: Any = None) -> Callable[..., Any]:
    """Make an operator promote two tensors as torch does; other operands are left to Python."""

    def call(left: Any, right: Any) -> Any:
        if isinstance(left, paddle.Tensor) and isinstance(right, paddle.Tensor):
            return (on_tensors or operation)(*_promoted(left, right))
        return operation(left, right)

    return call


promoted_add = _mixing(operator.add)
promoted_sub = _mixing(operator.sub, lambda x, y: _widely(operator.sub, x, y))
promoted_mul = _mixing(operator.mul, lambda x, y: _widely(operator.mul, x, y))
promoted_truediv = _mixing(operator.truediv, lambda x, y: _floating(x) / _floating(y))
promoted_floordiv = _mixing(operator.floordiv)
promoted_mod = _mixing(operator.mod, lambda x, y: _widely(operator.mod, x, y))
promoted_pow = _mixing(operator.pow, lambda x, y: _widely(operator.pow, x, y))

promoted_eq = _mixing(operator.eq, _exactly)
promoted_ne = _mixing(operator.ne, lambda x, y: ~_exactly(x, y))
promoted_lt = _mixing(operator.lt)
promoted_le = _mixing(operator.le)
promoted_gt = _mixing(operator.gt)
promoted_ge = _mixing(operator.ge)

promoted_and = _mixing(operator.and_)
promoted_or = _mixing(operator.or_)
promoted_xor = _mixing(operator.xor)


def batched_matmul(left: Any, right: Any) -> Any:
    """Give two batches of matrices one rank, without which Paddle's backward pass raises."""
    if isinstance(left, paddle.Tensor) and isinstance(right, paddle.Tensor):
        while 2 < left.ndim < right.ndim:
            left = left.unsqueeze(0)
        while 2 < right.ndim < left.ndim:
            right = right.unsqueeze(0)
    return left @ right
