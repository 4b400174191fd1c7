"""Tensor methods that compute item by item, or reduce."""

from collections.abc import Callable
from typing import Any, NamedTuple

import paddle

from .arithmetic import add, allclose, atan2, clamp, div, isclose, mul, outer, power, sub, where
from .dispatch import _tensor_method
from .operands import _as_dtype, _converted, _dtype_kind, _promoted
from .reductions import aminmax, norm, prod, std, unique, var


def _through_int32(
    function: Callable[..., Any], x: paddle.Tensor, /, *args: Any, **kwargs: Any
) -> Any:
    """Pick or move the items of a bool or uint8 tensor, for which Paddle has few kernels."""
    if x.dtype not in (paddle.bool, paddle.uint8):
        return function(x, *args, **kwargs)

    def widened(item: Any) -> Any:
        is_narrow = isinstance(item, paddle.Tensor) and item.dtype == x.dtype
        return item.astype("int32") if is_narrow else item

    result = function(*map(widened, (x, *args)), **{k: widened(v) for k, v in kwargs.items()})
    if isinstance(result, paddle.Tensor):
        return result.astype(x.dtype) if result.dtype == paddle.int32 else result
    return result._replace(values=result.values.astype(x.dtype))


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


@_tensor_method("outer")
def tensor_outer(self: paddle.Tensor, vec2: paddle.Tensor) -> paddle.Tensor:
    """Take mixed dtypes."""
    return outer(self, vec2)


@_tensor_method("sum")
def tensor_sum(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Widen integers, since Paddle lets a sum of uint8 wrap round."""
    return (_converted(self, paddle.int64) if _dtype_kind(self.dtype) == 1 else self).sum(
        *args, **kwargs
    )


@_tensor_method("mean")
def tensor_mean(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.mean(*args, **kwargs)


@_tensor_method("any")
def tensor_any(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.any(*args, **kwargs)


@_tensor_method("all")
def tensor_all(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.all(*args, **kwargs)


@_tensor_method("amax")
def tensor_amax(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.amax(*args, **kwargs)


@_tensor_method("amin")
def tensor_amin(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.amin(*args, **kwargs)


@_tensor_method("logsumexp")
def tensor_logsumexp(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.logsumexp(*args, **kwargs)


@_tensor_method("cumsum")
def tensor_cumsum(self: paddle.Tensor, dim: int, *, dtype: Any = None) -> paddle.Tensor:
    """Count a bool mask, which Paddle rejects."""
    natural = self.dtype if _dtype_kind(self.dtype) > 1 else paddle.int64
    return _converted(self, _as_dtype(dtype) or natural).cumsum(dim)


@_tensor_method("count_nonzero")
def tensor_count_nonzero(self: paddle.Tensor, dim: Any = None) -> paddle.Tensor:
    """Keep the count out of the graph."""
    return self.detach().count_nonzero(dim)


@_tensor_method("prod")
def tensor_prod(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Widen integers, and get the gradient right at a zero."""
    return prod(self, *args, **kwargs)


@_tensor_method("var")
def tensor_var(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return var(self, *args, **kwargs)


@_tensor_method("std")
def tensor_std(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take `dim`, and give equal values a gradient of zero."""
    return std(self, *args, **kwargs)


@_tensor_method("norm")
def tensor_norm(
    self: paddle.Tensor, p: Any = "fro", dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> paddle.Tensor:
    """Treat several axes as one vector, where Paddle takes two for a matrix."""
    return norm(self, p, dim, keepdim, dtype=dtype)


@_tensor_method("max")
def tensor_max(self: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Return the indices too, which Paddle's method leaves out."""
    return _through_int32(paddle.compat.max, self, *args, **kwargs)


@_tensor_method("min")
def tensor_min(self: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Return the indices too, which Paddle's method leaves out."""
    return _through_int32(paddle.compat.min, self, *args, **kwargs)


@_tensor_method("sort")
def tensor_sort(self: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Return the indices too, which Paddle's method leaves out."""
    return paddle.compat.sort(self, *args, **kwargs)


@_tensor_method("median")
def tensor_median(self: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Take the lower of two middle values, where Paddle's method takes their mean."""
    return paddle.compat.median(self, *args, **kwargs)


@_tensor_method("topk")
def tensor_topk(self: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Keep the indices out of the graph, where Paddle's can crash a backward pass."""
    result = self.topk(*args, **kwargs)
    return result._replace(indices=result.indices.detach())


@_tensor_method("unique")
def tensor_unique(self: paddle.Tensor, *args: Any, **kwargs: Any) -> Any:
    """Take torch's arguments in torch's order."""
    return unique(self, *args, **kwargs)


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


@_tensor_method("aminmax")
def tensor_aminmax(self: paddle.Tensor, **kwargs: Any) -> Any:
    """Paddle has no aminmax."""
    return aminmax(self, **kwargs)


class _KthValue(NamedTuple):
    """What kthvalue returns in torch."""

    values: paddle.Tensor
    indices: paddle.Tensor


@_tensor_method("kthvalue")
def tensor_kthvalue(self: paddle.Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Any:
    """Return torch's named pair."""
    values, indices = self.kthvalue(k, dim, keepdim)
    return _KthValue(values, indices.detach())


@_tensor_method("cumprod")
def tensor_cumprod(self: paddle.Tensor, dim: int, *, dtype: Any = None) -> paddle.Tensor:
    """Take `axis`, which Paddle's method rejects."""
    return self.cumprod(dim, dtype=dtype)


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
