"""Reductions whose Paddle namesakes read their arguments, or differentiate, in another way."""

from typing import Any, NamedTuple

import paddle

from .operands import _as_dtype, _converted, _deliver, _dtype_kind


def _vector_norm(x: paddle.Tensor, order: Any, dim: Any, keepdim: bool) -> paddle.Tensor:
    """Share the gradient of an infinity norm among ties, as torch does."""
    if abs(order) == float("inf"):
        return (paddle.amax if order > 0 else paddle.amin)(x.abs(), dim, keepdim)
    return paddle.linalg.vector_norm(x, order, dim if x.ndim else None, keepdim)


def norm(
    input: paddle.Tensor,
    p: Any = "fro",
    dim: Any = None,
    keepdim: bool = False,
    out: Any = None,
    dtype: Any = None,
) -> paddle.Tensor:
    """Treat several axes as one vector, where Paddle takes two for a matrix."""
    x = _converted(input, dtype or input.dtype)
    if p == "nuc":
        return _deliver(paddle.linalg.matrix_norm(x, p, dim or (-2, -1), keepdim), out)
    return _deliver(_vector_norm(x, 2 if p in ("fro", None) else p, dim, keepdim), out)


def linalg_norm(
    input: paddle.Tensor,
    ord: Any = None,
    dim: Any = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Choose between a vector's and a matrix's norm as torch does."""
    axes = input.ndim if dim is None else len(dim) if isinstance(dim, list | tuple) else 1
    if axes != 2 or ord in ("fro", None):
        return norm(input, ord, dim, keepdim, out, dtype)
    x = _converted(input, dtype or input.dtype)
    return _deliver(paddle.linalg.matrix_norm(x, ord, dim or (0, 1), keepdim), out)


def _deviations(
    input: paddle.Tensor,
    dim: Any = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[paddle.Tensor, Any, bool, float]:
    """Read the arguments of std and var: a bool in second place is `unbiased`."""
    if isinstance(dim, bool):
        dim, unbiased = None, dim
    mean = input.mean(dim, keepdim=True)
    count = input.size // mean.size - (unbiased if correction is None else correction)
    return input - mean, dim, keepdim, max(count, 0)


def var(*args: Any, out: Any = None, **kwargs: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    deviations, dim, keepdim, count = _deviations(*args, **kwargs)
    total = deviations.abs().square().sum(dim, keepdim=keepdim)
    return _deliver(total / paddle.full_like(total, count), out)


def std(*args: Any, out: Any = None, **kwargs: Any) -> paddle.Tensor:
    """Take `correction`, and give equal values a gradient of zero, where Paddle's is NaN."""
    deviations, dim, keepdim, count = _deviations(*args, **kwargs)
    length = _vector_norm(deviations, 2, dim, keepdim)
    return _deliver(length / paddle.full_like(length, count**0.5), out)


def prod(
    input: paddle.Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Widen integers, and get the gradient right at a zero, where Paddle's is NaN."""
    natural = input.dtype if _dtype_kind(input.dtype) > 1 else paddle.int64
    x = _converted(input, _as_dtype(dtype) or natural)
    if x.stop_gradient or not x.ndim or not x.size:
        return _deliver(paddle.prod(x, dim, keepdim), out)
    x, axis = (x.flatten(), 0) if dim is None else (x, dim)
    last = paddle.slice(paddle.cumprod(x, axis), [axis], [x.shape[axis] - 1], [x.shape[axis]])
    return _deliver(last if keepdim else last.squeeze(axis), out)


class _MinMax(NamedTuple):
    """What aminmax returns in torch."""

    min: paddle.Tensor
    max: paddle.Tensor


def aminmax(
    input: paddle.Tensor, *, dim: int | None = None, keepdim: bool = False, out: Any = None
) -> _MinMax:
    """Return torch's named pair."""
    targets = out or (None, None)
    least = _deliver(paddle.amin(input, dim, keepdim), targets[0])
    most = _deliver(paddle.amax(input, dim, keepdim), targets[1])
    return _MinMax(least, most)


def topk(*args: Any, **kwargs: Any) -> Any:
    """Keep the indices out of the graph, where Paddle's can crash a backward pass."""
    result = paddle.topk(*args, **kwargs)
    return result._replace(indices=result.indices.detach())


def sort(*args: Any, **kwargs: Any) -> Any:
    """Keep the indices out of the graph, where Paddle leaves them in it."""
    result = paddle.compat.sort(*args, **kwargs)
    return result._replace(indices=result.indices.detach())


def unique(
    input: paddle.Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """Shape the inverse like the input, and take a negative `dim`, which crashes Paddle."""
    axis = None if dim is None else dim % input.ndim
    x = input.astype("int32") if input.dtype in (paddle.bool, paddle.uint8) else input
    values, inverse, counts = paddle.compat.unique(x, True, True, True, axis)
    inverse = inverse.reshape(input.shape) if dim is None else inverse
    extras = [inverse] * return_inverse + [counts] * return_counts
    values = _converted(values, input.dtype)
    return (values, *extras) if extras else values
