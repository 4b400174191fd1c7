"""Tensor methods that work item by item."""

from typing import Any

import paddle

from .arithmetic import add, allclose, atan2, clamp, div, isclose, mul, power, sub, where
from .dispatch import _tensor_method
from .operands import _converted, _promoted


@_tensor_method("add")
def tensor_add(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return add(self, *args, **kwargs)


@_tensor_method("sub")
def tensor_sub(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return sub(self, *args, **kwargs)


@_tensor_method("mul")
def tensor_mul(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return mul(self, *args, **kwargs)


@_tensor_method("div")
def tensor_div(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return div(self, *args, **kwargs)


@_tensor_method("pow")
def tensor_pow(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return power(self, *args, **kwargs)


@_tensor_method("eq")
def tensor_eq(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.equal(*_promoted(self, other))


@_tensor_method("ne")
def tensor_ne(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.not_equal(*_promoted(self, other))


@_tensor_method("lt")
def tensor_lt(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.less_than(*_promoted(self, other))


@_tensor_method("le")
def tensor_le(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.less_equal(*_promoted(self, other))


@_tensor_method("gt")
def tensor_gt(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.greater_than(*_promoted(self, other))


@_tensor_method("ge")
def tensor_ge(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.greater_equal(*_promoted(self, other))


@_tensor_method("atan2")
def tensor_atan2(self: paddle.Tensor, other: paddle.Tensor) -> paddle.Tensor:
    """Take mixed dtypes, and give the origin a gradient of zero."""
    return atan2(self, other)


@_tensor_method("remainder")
def tensor_remainder(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return paddle.remainder(*_promoted(self, other))


@_tensor_method("fmod")
def tensor_fmod(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Give the remainder the sign of the dividend; Paddle has no fmod."""
    x, y = _promoted(self, other)
    return x - y * div(x.detach(), y.detach(), rounding_mode="trunc")


@_tensor_method("addcmul")
def tensor_addcmul(
    self: paddle.Tensor, tensor1: paddle.Tensor, tensor2: paddle.Tensor, *, value: Any = 1
) -> paddle.Tensor:
    """Paddle has no addcmul."""
    return add(self, mul(tensor1, tensor2), alpha=value)


@_tensor_method("addcdiv")
def tensor_addcdiv(
    self: paddle.Tensor, tensor1: paddle.Tensor, tensor2: paddle.Tensor, *, value: Any = 1
) -> paddle.Tensor:
    """Paddle has no addcdiv."""
    return add(self, div(tensor1, tensor2), alpha=value)


@_tensor_method("lerp")
def tensor_lerp(self: paddle.Tensor, end: paddle.Tensor, weight: Any) -> paddle.Tensor:
    """Give `weight` its gradient."""
    return add(self, mul(end - self, weight))


@_tensor_method("clamp")
def tensor_clamp(self: paddle.Tensor, min: Any = None, max: Any = None) -> paddle.Tensor:
    """Take tensors for bounds."""
    return clamp(self, min, max)


@_tensor_method("clip")
def tensor_clip(self: paddle.Tensor, min: Any = None, max: Any = None) -> paddle.Tensor:
    """Take tensors for bounds."""
    return clamp(self, min, max)


@_tensor_method("clamp_min")
def tensor_clamp_min(self: paddle.Tensor, min: Any) -> paddle.Tensor:
    """Paddle has no clamp_min."""
    return clamp(self, min)


@_tensor_method("clamp_max")
def tensor_clamp_max(self: paddle.Tensor, max: Any) -> paddle.Tensor:
    """Paddle has no clamp_max."""
    return clamp(self, None, max)


@_tensor_method("relu")
def tensor_relu(self: paddle.Tensor) -> paddle.Tensor:
    """Paddle has relu only as a function."""
    return paddle.nn.functional.relu(self)


@_tensor_method("softmax")
def tensor_softmax(self: paddle.Tensor, dim: int, dtype: Any = None) -> paddle.Tensor:
    """Take `axis`, which Paddle's method rejects."""
    return self.softmax(dim, dtype)


@_tensor_method("log_softmax")
def tensor_log_softmax(self: paddle.Tensor, dim: int, dtype: Any = None) -> paddle.Tensor:
    """Paddle has only a function, which clips its result at -64."""
    x = _converted(self, dtype or self.dtype)
    shifted = x - x.detach().amax(dim, keepdim=True)
    return shifted - shifted.exp().sum(dim, keepdim=True).log()


@_tensor_method("where")
def tensor_where(self: paddle.Tensor, condition: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Paddle's method takes its receiver for the condition."""
    return where(condition, self, other)


@_tensor_method("masked_fill")
def tensor_masked_fill(self: paddle.Tensor, mask: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Take a tensor of any dtype for `value`, and give it its gradient."""
    return where(mask, _converted(value, self.dtype), self)


@_tensor_method("isclose")
def tensor_isclose(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Broadcast, and take any dtype."""
    return isclose(self, *args, **kwargs)


@_tensor_method("allclose")
def tensor_allclose(self: paddle.Tensor, *args: Any, **kwargs: Any) -> bool:
    """Return a bool where Paddle returns a tensor."""
    return allclose(self, *args, **kwargs)


@_tensor_method("equal")
def tensor_equal(self: paddle.Tensor, other: paddle.Tensor) -> bool:
    """Compare whole tensors, where Paddle's method compares items."""
    return paddle.compat.equal(self, other)


@_tensor_method("bitwise_and")
def tensor_bitwise_and(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take a number."""
    return paddle.bitwise_and(*_promoted(self, other))


@_tensor_method("bitwise_or")
def tensor_bitwise_or(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take a number."""
    return paddle.bitwise_or(*_promoted(self, other))


@_tensor_method("bitwise_xor")
def tensor_bitwise_xor(self: paddle.Tensor, other: Any) -> paddle.Tensor:
    """Take a number."""
    return paddle.bitwise_xor(*_promoted(self, other))
