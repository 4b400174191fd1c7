"""Norms and distances, with torch's choice of axes and its gradients at zeros and ties."""

import math
from typing import Any

import paddle

from .operands import _as_dtype, _converted, _deliver, _promoted
from .reductions import _reduced_axes


def _flat_power(base: paddle.Tensor, exponent: float) -> paddle.Tensor:
    """Raise sizes to a power whose gradient at zero is zero, where Paddle's may be NaN."""
    is_zero = base <= 0  # Paddle's == takes anything below 1e-8 for zero
    result = base.masked_fill(is_zero, 1) ** float(exponent)
    return result.masked_fill(is_zero, 0 if exponent > 0 else math.inf)


def _vector_norm(x: paddle.Tensor, order: Any, dim: Any, keepdim: bool) -> paddle.Tensor:
    """Take the norm over any axes. Ties share the gradient, and a zero has none."""
    axes, order = _reduced_axes(x, dim), float(order)
    if order in (1, 2) and x.size and axes and len(axes) in (1, x.ndim):
        return paddle.linalg.vector_norm(x, order, axes[0] if len(axes) == 1 else None, keepdim)
    sizes = x.abs()
    if order == 0:
        return sizes.masked_fill(~(sizes <= 0), 1).sum(axes, keepdim=keepdim)
    if not x.size:
        return sizes.sum(axes, keepdim=keepdim)
    if math.isinf(order):
        return (paddle.amax if order > 0 else paddle.amin)(sizes, axes, keepdim)
    return _flat_power(_flat_power(sizes, order).sum(axes, keepdim=keepdim), 1 / order)


def linalg_vector_norm(
    input: paddle.Tensor,
    ord: Any = 2,
    dim: Any = None,
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Give torch's gradient at zeros and ties, and take a 0-d tensor, which crashes Paddle."""
    x = _converted(input, _as_dtype(dtype) or input.dtype)
    return _deliver(_vector_norm(x, ord, dim, keepdim), out)


def linalg_matrix_norm(
    input: paddle.Tensor,
    ord: Any = "fro",
    dim: Any = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: Any = None,
    out: Any = None,
) -> paddle.Tensor:
    """Take `dtype`, and give torch's gradient at zeros and ties."""
    x = _converted(input, _as_dtype(dtype) or input.dtype)
    rows, columns = axes = _reduced_axes(x, dim)
    if ord == "fro" or not x.size:
        return _deliver(_vector_norm(x, 2, axes, keepdim), out)
    if ord in ("nuc", 2, -2):
        # The backward pass of svdvals raises for a matrix that is not square.
        singular = paddle.linalg.svd(x.moveaxis(axes, [-2, -1]))[1]
        parts = singular.unsqueeze(-1).moveaxis([-2, -1], axes)
    elif abs(ord) in (1, math.inf):
        parts = x.abs().sum(rows if abs(ord) == 1 else columns, keepdim=True)
    else:
        raise ValueError(f"a matrix has no norm of order {ord}")
    reduce = paddle.sum if ord == "nuc" else paddle.amax if ord > 0 else paddle.amin
    return _deliver(reduce(parts, axes, keepdim=keepdim), out)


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
    axes = _reduced_axes(input, dim)
    if len(axes) == 2 and ord is not None:
        return linalg_matrix_norm(input, ord, axes, keepdim, dtype=dtype, out=out)
    return linalg_vector_norm(input, 2 if ord is None else ord, dim, keepdim, dtype=dtype, out=out)


def norm(
    input: paddle.Tensor,
    p: Any = "fro",
    dim: Any = None,
    keepdim: bool = False,
    out: Any = None,
    dtype: Any = None,
) -> paddle.Tensor:
    """Treat several axes as one vector, where Paddle takes two for a matrix."""
    if p == "nuc":
        return linalg_matrix_norm(input, p, dim or (-2, -1), keepdim, dtype=dtype, out=out)
    order = 2 if p is None or isinstance(p, str) else p
    return linalg_vector_norm(input, order, dim, keepdim, dtype=dtype, out=out)


def frobenius_norm(
    input: paddle.Tensor, dim: Any, keepdim: bool = False, *, out: Any = None
) -> paddle.Tensor:
    """Paddle has this only as an order of its norms."""
    return linalg_vector_norm(input, 2, dim, keepdim, out=out)


def nuclear_norm(
    input: paddle.Tensor, dim: Any = (0, 1), keepdim: bool = False, *, out: Any = None
) -> paddle.Tensor:
    """Paddle has this only as an order of its norms. A bool in second place is `keepdim`."""
    if isinstance(dim, bool):
        dim, keepdim = (0, 1), dim
    return linalg_matrix_norm(input, "nuc", dim, keepdim, out=out)


def _slice_norms(x: paddle.Tensor, order: Any, dim: int) -> paddle.Tensor:
    """Take the norm of each slice along `dim`, shaped to broadcast against `x`."""
    others = [axis + 1 for axis in range(x.ndim) if axis != dim % x.ndim]
    # The leading axis leaves something to reduce in a vector.
    return _vector_norm(x.unsqueeze(0), order, [0, *others], True).squeeze(0)


def norm_except_dim(v: paddle.Tensor, pow: int = 2, dim: int = 0) -> paddle.Tensor:
    """Paddle has no public form of this. As in torch, -1 keeps no axis."""
    return _vector_norm(v, pow, None, False) if dim == -1 else _slice_norms(v, pow, dim)


def renorm(
    input: paddle.Tensor, p: Any, dim: int, maxnorm: Any, *, out: Any = None
) -> paddle.Tensor:
    """Take an infinite `p`, for which Paddle gives other values."""
    norms = _slice_norms(input, p, dim)
    is_short = norms <= float(maxnorm)
    factors = float(maxnorm) / (norms.masked_fill(is_short, 1) + 1e-7)
    return _deliver(input * factors.masked_fill(is_short, 1), out)


def dist(input: paddle.Tensor, other: paddle.Tensor, p: Any = 2) -> paddle.Tensor:
    """Give equal items a gradient of zero, where Paddle's is NaN for `p` below 1."""
    x, y = _promoted(input, other)
    return _vector_norm(x - y, p, None, False)


def cdist(
    x1: paddle.Tensor,
    x2: paddle.Tensor,
    p: float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
) -> paddle.Tensor:
    """Give points that coincide a gradient of zero, where Paddle's is NaN."""
    is_large = max(x1.shape[-2], x2.shape[-2]) > 25 and compute_mode.endswith("if_necessary")
    if p == 2 and x1.size and x2.size and (is_large or compute_mode == "use_mm_for_euclid_dist"):
        squares = x1.square().sum(-1).unsqueeze(-1) + x2.square().sum(-1).unsqueeze(-2)
        # Paddle's product has no backward pass for batches of different ranks.
        left, right = (x.broadcast_to([*squares.shape[:-2], *x.shape[-2:]]) for x in (x1, x2))
        return _flat_power(squares - 2 * (left @ right.mT), 0.5)
    gaps = x1.unsqueeze(-2) - x2.unsqueeze(-3)
    if p != math.inf or not gaps.size:
        return _vector_norm(gaps, p, -1, False)
    # Here torch gives the whole gradient to each of several largest gaps.
    sizes = gaps.abs()
    largest = sizes.detach().max(-1, keepdim=True)
    return largest.squeeze(-1) + (sizes - sizes.detach()).masked_fill(sizes < largest, 0).sum(-1)
