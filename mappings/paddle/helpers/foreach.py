"""torch's operators over lists of tensors, as loops."""

import itertools
from collections.abc import Callable
from typing import Any

import paddle

from .arithmetic import add, addcdiv, addcmul, div, lerp, maximum, minimum, mul, power, sub
from .operands import _promoted
from .tensor_in_place import _in_place_function


def _foreach(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Map an operator over lists; an argument that is no list is shared by all the items."""

    def call(*args: Any, **kwargs: Any) -> tuple[Any, ...]:
        names = (
            "self input src other scalar exponent tensor1 tensors1 tensor2 scalars weight weights"
        )
        operands = [*args, *(kwargs.pop(name) for name in names.split() if name in kwargs)]
        # A tensor with an axis is a list of numbers.
        operands = [x.tolist() if getattr(x, "ndim", 0) and x.size > 1 else x for x in operands]
        sizes = {len(x) for x in operands if isinstance(x, list | tuple)}
        if len(sizes) != 1:
            raise RuntimeError(f"the lists must have one length, not {sorted(sizes)}")
        columns = [x if isinstance(x, list | tuple) else itertools.repeat(x) for x in operands]
        return tuple(operation(*row, **kwargs) for row in zip(*columns, strict=False))

    return call


def _foreach_in_place(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Map an operator over lists, and write the results into the first."""
    mapped = _foreach(_in_place_function(operation))
    return lambda *args, **kwargs: list(mapped(*args, **kwargs))


def _with_factor(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Take the `value` of addcmul or addcdiv by position too."""
    return lambda x, a, b, value=1: operation(x, a, b, value=value)


def _item_norm(x: paddle.Tensor, ord: float = 2, dtype: Any = None) -> paddle.Tensor:
    """Measure a tensor of any rank as one vector."""
    x = x if dtype is None else x.astype(dtype)
    return paddle.linalg.vector_norm(x.contiguous().reshape([-1]), float(ord))


def _larger(x: paddle.Tensor, bound: Any) -> paddle.Tensor:
    """Take the maximum with a tensor or a number."""
    return maximum(*_promoted(x, bound))


def _smaller(x: paddle.Tensor, bound: Any) -> paddle.Tensor:
    """Take the minimum with a tensor or a number."""
    return minimum(*_promoted(x, bound))


foreach_copy_ = _foreach_in_place(lambda x, source, non_blocking=False: source)
foreach_norm = _foreach(_item_norm)
foreach_max = _foreach(paddle.max)
foreach_zero_ = _foreach_in_place(paddle.zeros_like)
foreach_add = _foreach(add)
foreach_add_ = _foreach_in_place(add)
foreach_sub = _foreach(sub)
foreach_sub_ = _foreach_in_place(sub)
foreach_mul = _foreach(mul)
foreach_mul_ = _foreach_in_place(mul)
foreach_div = _foreach(div)
foreach_div_ = _foreach_in_place(div)
foreach_pow = _foreach(power)
foreach_pow_ = _foreach_in_place(power)
foreach_lerp = _foreach(lerp)
foreach_lerp_ = _foreach_in_place(lerp)
foreach_addcmul = _foreach(_with_factor(addcmul))
foreach_addcmul_ = _foreach_in_place(_with_factor(addcmul))
foreach_addcdiv = _foreach(_with_factor(addcdiv))
foreach_addcdiv_ = _foreach_in_place(_with_factor(addcdiv))
foreach_maximum = _foreach(_larger)
foreach_maximum_ = _foreach_in_place(_larger)
foreach_minimum = _foreach(_smaller)
foreach_minimum_ = _foreach_in_place(_smaller)
foreach_abs = _foreach(paddle.abs)
foreach_abs_ = _foreach_in_place(paddle.abs)
foreach_neg = _foreach(paddle.neg)
foreach_neg_ = _foreach_in_place(paddle.neg)
foreach_sign = _foreach(paddle.sign)
foreach_sign_ = _foreach_in_place(paddle.sign)
foreach_sqrt = _foreach(paddle.sqrt)
foreach_sqrt_ = _foreach_in_place(paddle.sqrt)
foreach_rsqrt = _foreach(paddle.rsqrt)
foreach_rsqrt_ = _foreach_in_place(paddle.rsqrt)
foreach_reciprocal = _foreach(paddle.reciprocal)
foreach_reciprocal_ = _foreach_in_place(paddle.reciprocal)
foreach_exp = _foreach(paddle.exp)
foreach_exp_ = _foreach_in_place(paddle.exp)
foreach_log = _foreach(paddle.log)
foreach_log_ = _foreach_in_place(paddle.log)
foreach_sigmoid = _foreach(paddle.sigmoid)
foreach_sigmoid_ = _foreach_in_place(paddle.sigmoid)
foreach_tanh = _foreach(paddle.tanh)
foreach_tanh_ = _foreach_in_place(paddle.tanh)
