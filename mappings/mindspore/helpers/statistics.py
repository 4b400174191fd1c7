"""Moments, norms, distances and differences."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .arithmetic import _scaled, ne, sub
from .creation import full_like
from .dispatch import _with_out
from .indexing import diagonal, where
from .operands import _axes, _axis, _cast, _floated, _magnitude, _moved, _nothing
from .reductions import amax, amin, cumsum, mean, torch_sum
from .shapes import _along, adjoint, atleast_2d, cat, movedim, squeeze


def _root(squares: ms.Tensor, degree: float = 2) -> ms.Tensor:
    """With a gradient of zero at zero, as torch's norms have."""
    safe = where(squares == 0, 1, squares)
    root = mint.sqrt(safe) if degree == 2 else safe ** _cast(1 / degree, safe.dtype)
    return where(squares == 0, 0 if degree > 0 else math.inf, root)


@_with_out
def var(
    input: ms.Tensor,
    dim: Any = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: Any = None,
) -> ms.Tensor:
    """MindSpore's own divides by n, where torch divides by n - 1."""
    dim, unbiased = (None, dim) if isinstance(dim, bool) else (dim, unbiased)
    count = math.prod(input.shape[axis] for axis in _axes(dim, input.ndim))
    freedom = max(count - (unbiased if correction is None else correction), 0)
    gaps = _magnitude(input - mean(input, dim, True))
    return torch_sum(gaps * gaps, dim, keepdim) / freedom


@_with_out
def std(input: ms.Tensor, *args: Any, **kwargs: Any) -> ms.Tensor:
    return _root(var(input, *args, **kwargs))


@_with_out
def var_mean(input: ms.Tensor, dim: Any = None, *args: Any, **kwargs: Any) -> Any:
    spread = var(input, dim, *args, **kwargs)
    return spread, mean(input, None if isinstance(dim, bool) else dim).reshape(spread.shape)


@_with_out
def std_mean(input: ms.Tensor, *args: Any, **kwargs: Any) -> Any:
    spread, centre = var_mean(input, *args, **kwargs)
    return _root(spread), centre


@_with_out
def cov(input: Any, *, correction: int = 1, fweights: Any = None, aweights: Any = None) -> Any:
    rows = _floated(atleast_2d(input))
    weights = full_like(rows[0], 1)
    for given in (fweights, aweights):
        weights = weights if given is None else weights * _cast(given, rows.dtype)
    total = weights.sum()
    bias = correction if aweights is None else correction * (weights * aweights).sum() / total
    gaps = rows - torch_sum(rows * weights, 1, True) / total
    return squeeze((gaps * weights) @ adjoint(gaps) / (total - bias).clamp(min=0))


@_with_out
def corrcoef(input: ms.Tensor) -> ms.Tensor:
    matrix = cov(input)
    if not matrix.ndim:
        return matrix / matrix
    spread = mint.sqrt(diagonal(matrix))
    return (matrix / spread.unsqueeze(1) / spread).clamp(-1, 1)


@_with_out
def vector_norm(
    input: ms.Tensor, ord: Any = 2, dim: Any = None, keepdim: bool = False, *, dtype: Any = None
) -> ms.Tensor:
    sizes = _magnitude(_cast(input, dtype))
    if ord in (math.inf, -math.inf):
        return (amax if ord > 0 else amin)(sizes, dim, keepdim)
    if ord in (0, 1):
        return torch_sum(sizes if ord else mint.sign(sizes), dim, keepdim)
    if ord == 2:
        return _root(torch_sum(sizes * sizes, dim, keepdim))
    powers = where(sizes == 0, 1, sizes) ** _cast(ord, sizes.dtype)
    powers = where(sizes == 0, 0 if ord > 0 else math.inf, powers)
    return _root(torch_sum(powers, dim, keepdim), ord)


@_with_out
def dist(input: ms.Tensor, other: ms.Tensor, p: Any = 2) -> ms.Tensor:
    return vector_norm(input - other, p)


def cdist(x1: ms.Tensor, x2: ms.Tensor, p: float = 2.0, compute_mode: Any = None) -> ms.Tensor:
    gaps = x1.unsqueeze(-2) - x2.unsqueeze(-3)
    if p != math.inf:
        return vector_norm(gaps, p, -1)
    sizes = gaps.abs()
    top = amax(sizes.data, -1, True)
    # Each of several largest gaps gets the whole gradient.
    return top[..., 0] + torch_sum(where(sizes == top, sizes - sizes.data, 0), -1)


@_with_out
def renorm(input: ms.Tensor, p: Any, dim: int, maxnorm: float) -> ms.Tensor:
    others = [axis for axis in range(input.ndim) if axis != dim % input.ndim]
    sizes = vector_norm(input, p, others, True)
    return input * where(sizes > maxnorm, maxnorm / (sizes + 1e-7), 1)


def _neighbours(input: ms.Tensor, dim: int) -> tuple[ms.Tensor, ms.Tensor]:
    later, earlier = (_along(dim, input.ndim, key) for key in (slice(1, None), slice(-1)))
    return input[later], input[earlier]


@_with_out
def diff(input: Any, n: int = 1, dim: int = -1, prepend: Any = None, append: Any = None) -> Any:
    parts = [each for each in (prepend, input, append) if each is not None]
    result = cat(parts if n else [input], dim)
    if n >= result.shape[dim]:
        axis = _axis(dim, result.ndim)
        return _nothing(result, (*result.shape[:axis], 0, *result.shape[axis + 1 :]))
    for _ in range(n):
        result = (ne if result.dtype == ms.bool else sub)(*_neighbours(result, dim))
    return result


def _trapezoids(y: ms.Tensor, x: Any, dx: Any, dim: int) -> ms.Tensor:
    later, earlier = _neighbours(_floated(y), dim)
    if x is None:
        return _scaled(later + earlier, dx / 2)
    x = x.reshape((-1,) + (1,) * (y.ndim - 1)) if x.ndim == 1 else x
    x = _moved(x, 0, dim) if x.shape[1:] == (1,) * (y.ndim - 1) else x
    x = x.reshape((1,) * (y.ndim - x.ndim) + x.shape)
    return (later + earlier) * diff(x, 1, dim) / 2


@_with_out
def trapezoid(y: ms.Tensor, x: Any = None, *, dx: Any = 1, dim: int = -1) -> ms.Tensor:
    return torch_sum(_trapezoids(y, x, dx, dim), dim)


@_with_out
def cumulative_trapezoid(y: ms.Tensor, x: Any = None, *, dx: Any = 1, dim: int = -1) -> ms.Tensor:
    return cumsum(_trapezoids(y, x, dx, dim), dim)


@_with_out
def norm(
    input: ms.Tensor,
    p: Any = "fro",
    dim: Any = None,
    keepdim: bool = False,
    *rest: Any,
    dtype: Any = None,
) -> ms.Tensor:
    """Of all the items. `rest` is `out` and `dtype` for the function, `dtype` for the method."""
    if rest:
        out, dtype, *_ = (None, *rest) if isinstance(rest[0], ms.Type) else (*rest, dtype)
        return norm(input, p, dim, keepdim, dtype=dtype, out=out)
    if p != "nuc":
        return vector_norm(input, 2 if p in ("fro", None) else p, dim, keepdim, dtype=dtype)
    axes = _axes(dim, input.ndim)
    matrices = movedim(input, axes, (-2, -1))
    _, left, right = ops.svd(matrices.data)
    # The orthogonal factor is the gradient, and its product with the matrix is the norm.
    return torch_sum(movedim(left @ adjoint(right), (-2, -1), axes) * input, axes, keepdim)
