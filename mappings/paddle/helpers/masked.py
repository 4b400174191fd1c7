"""Reductions over the items that a mask or a segment selects, which Paddle lacks."""

import math
from collections.abc import Callable
from typing import Any

import paddle

from .arithmetic import where
from .cumulative import cumprod, cumsum
from .norms import linalg_vector_norm
from .operands import _as_dtype, _converted, _dtype_kind, _expanded, _promoted
from .reductions import (
    _reduced_axes,
    _summable,
    _vanishing_exp,
    amax,
    amin,
    argmax,
    argmin,
    logsumexp,
    prod,
    sum_of,
)
from .sorting import nanmedian


def masked_fill(input: paddle.Tensor, mask: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Take a tensor of any dtype for `value`, and give it its gradient."""
    return where(mask, _converted(value, input.dtype), input)


def _masked(input: paddle.Tensor, mask: Any, filler: float, dtype: Any = None) -> paddle.Tensor:
    """Put `filler` where the mask is false. For integers, an infinity is the end of their range."""
    x = _converted(input, _as_dtype(dtype) or input.dtype)
    if mask is None:
        return x
    if math.isinf(filler) and x.dtype == paddle.bool:
        filler = filler > 0
    elif math.isinf(filler) and _dtype_kind(x.dtype) == 1:
        filler = paddle.iinfo(x.dtype).max if filler > 0 else paddle.iinfo(x.dtype).min
    return x.masked_fill(~_converted(mask, paddle.bool), filler)


def _masked_search(reduce: Callable[..., Any], filler: float) -> Callable[..., Any]:
    """Make a search that passes over `filler`. Indices too get the input's dtype."""

    def call(
        input: paddle.Tensor,
        dim: Any = None,
        *,
        keepdim: Any = False,
        dtype: Any = None,
        mask: Any = None,
    ) -> paddle.Tensor:
        result = reduce(_masked(input, mask, filler), dim, bool(keepdim))
        return _converted(result, _as_dtype(dtype) or input.dtype)

    return call


masked_amax = _masked_search(amax, -math.inf)


masked_amin = _masked_search(amin, math.inf)


masked_argmax = _masked_search(argmax, -math.inf)


masked_argmin = _masked_search(argmin, math.inf)


def masked_sum(
    input: paddle.Tensor,
    dim: Any = None,
    *,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Count masked items as 0."""
    return sum_of(_masked(input, mask, 0), dim, bool(keepdim), dtype=dtype)


def masked_prod(
    input: paddle.Tensor,
    dim: Any = None,
    *,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Count masked items as 1."""
    x, axes = _summable(_masked(input, mask, 1), dtype), _reduced_axes(input, dim)
    for axis in axes:
        x = prod(x, axis, True)
    return x if keepdim else x.squeeze(axes)


def masked_logsumexp(
    input: paddle.Tensor,
    dim: Any = None,
    *,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Count masked items as -inf, and keep the input's dtype."""
    result = logsumexp(_masked(input, mask, -math.inf), dim, bool(keepdim))
    return _converted(result, _as_dtype(dtype) or input.dtype)


def masked_mean(
    input: paddle.Tensor,
    dim: Any = None,
    *,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Divide by the number of items that the mask keeps."""
    total = masked_sum(input, dim, keepdim=keepdim, dtype=dtype, mask=mask)
    count = masked_sum(paddle.ones(input.shape, "int64"), dim, keepdim=keepdim, mask=mask)
    return paddle.divide(*_promoted(total, count, floating=True))


def masked_var(
    input: paddle.Tensor,
    dim: Any = None,
    unbiased: Any = None,
    *,
    correction: Any = None,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Measure the spread of the items that the mask keeps."""
    wanted = _as_dtype(dtype) or input.dtype
    x = _converted(input, wanted if _dtype_kind(wanted) > 1 else paddle.float32)
    deviations = x - masked_mean(x, dim, keepdim=True, mask=mask)
    total = masked_sum(deviations * deviations.conj(), dim, keepdim=keepdim, mask=mask)
    count = masked_sum(paddle.ones(x.shape, "float64"), dim, keepdim=keepdim, mask=mask)
    lost = (unbiased is None or unbiased) if correction is None else correction
    return _converted(
        total / (count - float(lost)).clip(0).astype(x.dtype), _as_dtype(dtype) or x.dtype
    )


def masked_std(*args: Any, **kwargs: Any) -> paddle.Tensor:
    """Measure the spread of the items that the mask keeps."""
    return masked_var(*args, **kwargs).sqrt()


def masked_median(
    input: paddle.Tensor,
    dim: int = -1,
    *,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Count masked items as NaN, which is skipped."""
    is_float = _dtype_kind(input.dtype) > 1
    x = _masked(input, mask, math.nan, None if is_float else paddle.float64)
    result = nanmedian(x, dim, bool(keepdim)).values
    if not is_float and result.isnan().any():
        raise ValueError("integers have no median where the mask keeps no item")
    return result if is_float else _converted(result, _as_dtype(dtype) or input.dtype)


def masked_norm(
    input: paddle.Tensor,
    ord: Any = 2.0,
    dim: Any = None,
    *,
    keepdim: Any = False,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Count masked items as a value that adds nothing to the norm."""
    x = _masked(input, mask, math.inf if ord == -math.inf else 0)
    return linalg_vector_norm(x, ord, dim, bool(keepdim), dtype=dtype)


def masked_normalize(
    input: paddle.Tensor,
    ord: Any,
    dim: int,
    *,
    eps: float = 1e-12,
    dtype: Any = None,
    mask: Any = None,
) -> paddle.Tensor:
    """Divide by the norm of the items that the mask keeps, and give the others 0."""
    length = masked_norm(input, ord, dim, keepdim=True, dtype=dtype, mask=mask)
    return _masked(input, mask, 0, dtype) / length.masked_fill(length < eps, eps)


def masked_cumsum(
    input: paddle.Tensor, dim: int, *, dtype: Any = None, mask: Any = None
) -> paddle.Tensor:
    """Count masked items as 0, and keep the input's dtype."""
    return cumsum(_masked(input, mask, 0), dim, dtype=dtype or input.dtype)


def masked_cumprod(
    input: paddle.Tensor, dim: int, *, dtype: Any = None, mask: Any = None
) -> paddle.Tensor:
    """Count masked items as 1, and keep the input's dtype."""
    return cumprod(_masked(input, mask, 1), dim, dtype=dtype or input.dtype)


def masked_log_softmax(
    input: paddle.Tensor, dim: int, *, dtype: Any = None, mask: Any = None
) -> paddle.Tensor:
    """Give masked items -inf."""
    x = _masked(input, mask, -math.inf, dtype)
    shifted = x - x.detach().max(dim, keepdim=True) if x.size else x
    return shifted - logsumexp(shifted, dim, True)


def masked_softmax(
    input: paddle.Tensor, dim: int, *, dtype: Any = None, mask: Any = None
) -> paddle.Tensor:
    """Give masked items exactly 0."""
    return _vanishing_exp(masked_log_softmax(input, dim, dtype=dtype, mask=mask))


def masked_softmin(
    input: paddle.Tensor, dim: int, *, dtype: Any = None, mask: Any = None
) -> paddle.Tensor:
    """Give masked items exactly 0."""
    return masked_softmax(-input, dim, dtype=dtype, mask=mask)


def masked_logaddexp(
    input: paddle.Tensor,
    other: paddle.Tensor,
    *,
    dtype: Any = None,
    input_mask: Any = None,
    other_mask: Any = None,
) -> paddle.Tensor:
    """Count masked items as -inf."""
    pair = _promoted(_masked(input, input_mask, -math.inf), _masked(other, other_mask, -math.inf))
    result = logsumexp(paddle.stack(_expanded(*pair)), 0)
    return _converted(result, _as_dtype(dtype) or input.dtype)


def segment_reduce(
    data: paddle.Tensor,
    reduce: str,
    *,
    lengths: Any = None,
    indices: Any = None,
    offsets: Any = None,
    axis: int = 0,
    unsafe: bool = False,
    initial: Any = None,
) -> paddle.Tensor:
    """Reduce runs of given lengths along any axis, where Paddle takes an id for each row."""
    if indices is not None:
        raise NotImplementedError("segments are given by lengths or offsets")
    axis = range(data.ndim)[axis]
    sizes = (lengths if offsets is None else offsets.diff()).astype("int64")
    starts = sizes.cumsum(-1) - sizes if offsets is None else offsets[..., :-1].astype("int64")
    # Every segment is padded to the longest, in a new axis after `axis`.
    trailing = data.shape[axis + 1 :]
    ranks = paddle.arange(max(int(sizes.max()), 1)).reshape([-1] + [1] * len(trailing))
    sizes, starts = (x.reshape([*x.shape, *[1] * ranks.ndim]) for x in (sizes, starts))
    places = (starts + ranks).clip(max=data.shape[axis] - 1).flatten(axis, axis + 1)
    items = data.take_along_axis(places, axis).unflatten(axis, [-1, ranks.size])
    reductions: dict[str, tuple[Callable[..., Any], float]] = {
        "max": (amax, -math.inf),
        "min": (amin, math.inf),
        "prod": (prod, 1),
        "sum": (sum_of, 0),
        "mean": (sum_of, 0),
    }
    function, filler = reductions[reduce.removeprefix("a")]
    result = function(_masked(items, ranks < sizes, filler), axis + 1)
    if initial is not None:
        result = function(paddle.stack([result, paddle.full_like(result, float(initial))]), 0)
    if reduce != "mean":
        return result
    counts = sizes.squeeze(axis + 1).astype(data.dtype)
    mean = result / counts.clip(1)
    return mean.masked_fill(counts == 0, math.nan) if initial is None else mean
