"""Tensor methods that reduce or sort."""

from collections.abc import Callable
from typing import Any, NamedTuple

import paddle

from .dispatch import _tensor_method
from .operands import _as_dtype, _converted, _dtype_kind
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
