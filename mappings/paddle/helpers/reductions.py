"""Sums, products and extremes, with the dtypes and the gradients that torch gives them."""

import math
import numbers
from collections.abc import Callable
from typing import Any, NamedTuple

import paddle

from .operands import _as_dtype, _converted, _deliver, _dtype_kind, _promoted


def _reduced_axes(x: paddle.Tensor, dim: Any) -> list[int]:
    """List the axes that `dim` names, counted from the front. None and () mean all of them."""
    dims = [dim] if isinstance(dim, numbers.Integral) else dim
    every = range(x.ndim)
    return [every[d] for d in dims] if dims and x.ndim else list(every)


def _summable(x: paddle.Tensor, dtype: Any = None) -> paddle.Tensor:
    """Convert to the dtype that torch accumulates in: int64 for every integer and for bool."""
    natural = x.dtype if _dtype_kind(x.dtype) > 1 else paddle.int64
    return _converted(x, _as_dtype(dtype) or natural)


def _comparable(x: paddle.Tensor) -> paddle.Tensor:
    """Widen bool and the small integers, which Paddle's ordering kernels lack."""
    is_narrow = x.dtype in (paddle.bool, paddle.uint8, paddle.int8, paddle.int16)
    return x.astype("int32") if is_narrow else x


def _through_int32(
    function: Callable[..., Any], x: paddle.Tensor, /, *args: Any, **kwargs: Any
) -> Any:
    """Pick or move the items of bools or short integers, for which Paddle has few kernels."""
    if x.dtype not in (paddle.bool, paddle.uint8, paddle.int8, paddle.int16):
        return function(x, *args, **kwargs)

    def widened(item: Any) -> Any:
        is_narrow = isinstance(item, paddle.Tensor) and item.dtype == x.dtype
        return item.astype("int32") if is_narrow else item

    result = function(*map(widened, (x, *args)), **{k: widened(v) for k, v in kwargs.items()})
    if isinstance(result, paddle.Tensor):
        return result.astype(x.dtype) if result.dtype == paddle.int32 else result
    return result._replace(values=result.values.astype(x.dtype))


def sum_of(
    input: paddle.Tensor,
    dim: Any = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Widen integers, since Paddle lets a sum of uint8 wrap round."""
    return _deliver(_summable(input, dtype).sum(dim, keepdim=keepdim), out)


def nansum(
    input: paddle.Tensor,
    dim: Any = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Take torch's arguments in torch's order, and any dtype."""
    x = input.masked_fill(input.isnan(), 0) if _dtype_kind(input.dtype) > 1 else input
    return sum_of(x, dim, keepdim, dtype=dtype, out=out)


def nanmean(
    input: paddle.Tensor,
    dim: Any = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Take `dtype` and `out`, which Paddle lacks."""
    x = _summable(input, dtype)
    return _deliver(paddle.nanmean(x, dim, keepdim), out)


def prod(
    input: paddle.Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Widen integers, and get the gradient right at a zero, where Paddle's is NaN."""
    x = _summable(input, dtype)
    if not x.ndim:
        return _deliver(x.clone(), out)
    if x.stop_gradient or not x.size:
        return _deliver(paddle.prod(x, dim, keepdim), out)
    x, axis = (x.reshape([-1]), 0) if dim is None else (x, dim)
    last = paddle.slice(paddle.cumprod(x, axis), [axis], [x.shape[axis] - 1], [x.shape[axis]])
    return _deliver(last if keepdim else last.squeeze(axis), out)


def _vanishing_exp(x: paddle.Tensor) -> paddle.Tensor:
    """Give exactly 0 for -inf, where Paddle's exp gives a tiny positive number."""
    return x.exp() if x.is_complex() else x.exp().masked_fill(x == -math.inf, 0)


def logsumexp(
    input: paddle.Tensor, dim: Any, keepdim: bool = False, *, out: Any = None
) -> paddle.Tensor:
    """Take any rank, and rows of -inf, for which Paddle gives NaN."""
    (x,) = _promoted(input, floating=True)
    axes = _reduced_axes(x, dim)
    if not x.size:
        return _deliver(x.sum(axes, keepdim=keepdim).log(), out)
    shift = x.detach().max(axes, keepdim=True)
    shift = shift.masked_fill(shift.isinf(), 0)
    result = _vanishing_exp(x - shift).sum(axes, keepdim=True).log() + shift
    return _deliver(result if keepdim else result.squeeze(axes), out)


def count_nonzero(input: paddle.Tensor, dim: Any = None) -> paddle.Tensor:
    """Keep the count out of the graph."""
    return input.detach().count_nonzero(dim)


def _truth(reduce: Callable[..., Any]) -> Callable[..., Any]:
    """Make any or all for every dtype. A uint8 tensor gives uint8, and () reduces no axis."""

    def call(input: paddle.Tensor, dim: Any = None, keepdim: bool = False, out: Any = None) -> Any:
        flags = _converted(input, paddle.bool)
        result = flags.clone() if dim in ((), []) else reduce(flags, dim, keepdim)
        return _deliver(result.astype("uint8") if input.dtype == paddle.uint8 else result, out)

    return call


any_of = _truth(paddle.any)


all_of = _truth(paddle.all)


def amax(input: paddle.Tensor, dim: Any = (), keepdim: bool = False, *, out: Any = None) -> Any:
    """Take bool and the small integers."""
    return _deliver(_converted(paddle.amax(_comparable(input), dim, keepdim), input.dtype), out)


def amin(input: paddle.Tensor, dim: Any = (), keepdim: bool = False, *, out: Any = None) -> Any:
    """Take bool and the small integers."""
    return _deliver(_converted(paddle.amin(_comparable(input), dim, keepdim), input.dtype), out)


class _MinMax(NamedTuple):
    """What aminmax returns in torch."""

    min: paddle.Tensor
    max: paddle.Tensor


def aminmax(
    input: paddle.Tensor, *, dim: int | None = None, keepdim: bool = False, out: Any = None
) -> _MinMax:
    """Return torch's named pair."""
    least, most = out or (None, None)
    return _MinMax(amin(input, dim, keepdim, out=least), amax(input, dim, keepdim, out=most))


def _place_of(find: Callable[..., Any]) -> Callable[..., Any]:
    """Make argmax or argmin that prefers NaN, and adds no axis to a 0-d tensor."""

    def call(input: paddle.Tensor, dim: Any = None, keepdim: bool = False, out: Any = None) -> Any:
        x, axis = _comparable(input.detach()), dim if input.ndim else None
        is_nan = x != x
        first_nan = is_nan.astype("uint8").argmax(axis, keepdim)
        places = paddle.where(is_nan.any(axis, keepdim), first_nan, find(x, axis, keepdim))
        return _deliver(places, out)

    return call


argmax = _place_of(paddle.argmax)


argmin = _place_of(paddle.argmin)


def _extreme(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make max or min for every dtype, and for two operands whose dtypes differ."""

    def call(input: paddle.Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any:
        other = args[0] if args else kwargs.get("other")
        if isinstance(other, paddle.Tensor):
            (input, *operands), kwargs = _promoted(input, other), {}
            args = tuple(operands)
        result = _through_int32(function, input, *args, **kwargs)
        if isinstance(result, paddle.Tensor):
            return _deliver(result, out)
        return result._make(map(_deliver, result, out or (None, None)))

    return call


max_of = _extreme(paddle.compat.max)


min_of = _extreme(paddle.compat.min)


def hash_tensor(
    input: paddle.Tensor, dim: Any = (), *, keepdim: bool = False, mode: int = 0, out: Any = None
) -> paddle.Tensor:
    """Paddle has no tensor hash: widen the items to 64 bits, and combine them by exclusive or."""
    if mode != 0:
        raise ValueError(f"unknown hash mode {mode}")
    if out is not None:
        raise NotImplementedError("Paddle cannot write into a uint64 tensor")
    is_float = _dtype_kind(input.dtype) > 1
    x = input.detach().astype("float64" if is_float else "int64").contiguous()
    bits = x.view(paddle.int64) if is_float else x
    axes = _reduced_axes(x, dim)
    for axis in axes:
        # Each round folds the axis in half; a zero evens its length.
        zero = paddle.zeros([*bits.shape[:axis], 1, *bits.shape[axis + 1 :]], "int64")
        bits = bits if bits.shape[axis] else zero
        while bits.shape[axis] > 1:
            even = paddle.concat([bits, zero], axis) if bits.shape[axis] % 2 else bits
            bits = paddle.bitwise_xor(*paddle.split(even, 2, axis))
    return (bits if keepdim else bits.squeeze(axes)).astype(paddle.uint64)
