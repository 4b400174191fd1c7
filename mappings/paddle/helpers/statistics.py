"""Variances, covariances and quantiles."""

from typing import Any

import paddle

from .norms import _vector_norm
from .operands import _converted, _deliver, _promoted
from .reductions import _reduced_axes


def _deviations(
    input: paddle.Tensor,
    dim: Any = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[paddle.Tensor, paddle.Tensor, list[int], bool, float]:
    """Read the arguments of std and var: a bool in second place is `unbiased`."""
    if isinstance(dim, bool):
        dim, unbiased = None, dim
    axes = _reduced_axes(input, dim)
    mean = input.mean(axes, keepdim=True)
    count = input.size // max(mean.size, 1) - float(unbiased if correction is None else correction)
    return input - mean, mean if keepdim else mean.squeeze(axes), axes, keepdim, max(count, 0)


def var_mean(*args: Any, **kwargs: Any) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Paddle has no var_mean."""
    deviations, mean, axes, keepdim, count = _deviations(*args, **kwargs)
    total = deviations.abs().square().sum(axes, keepdim=keepdim)
    return total / paddle.full_like(total, count), mean


def std_mean(*args: Any, **kwargs: Any) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Paddle has no std_mean."""
    deviations, mean, axes, keepdim, count = _deviations(*args, **kwargs)
    length = _vector_norm(deviations, 2, axes, keepdim)
    return length / paddle.full_like(length, count**0.5), mean


def var(*args: Any, out: Any = None, **kwargs: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return _deliver(var_mean(*args, **kwargs)[0], out)


def std(*args: Any, out: Any = None, **kwargs: Any) -> paddle.Tensor:
    """Take `correction`, and give equal values a gradient of zero, where Paddle's is NaN."""
    return _deliver(std_mean(*args, **kwargs)[0], out)


def cov(
    input: paddle.Tensor, *, correction: int = 1, fweights: Any = None, aweights: Any = None
) -> paddle.Tensor:
    """Take any `correction`, where Paddle has a flag, and integers."""
    (x,) = _promoted(input if input.ndim == 2 else input.reshape([1, input.size]), floating=True)
    ones = paddle.ones(x.shape[1:], x.dtype)
    reliability = ones if aweights is None else _converted(aweights, x.dtype)
    weights = reliability if fweights is None else reliability * _converted(fweights, x.dtype)
    total = weights.sum()
    deviations = x - (x * weights).sum(1, keepdim=True) / total
    count = total - int(correction) * ((weights * reliability).sum() / total)
    count = count.masked_fill(_converted(count.detach(), paddle.float64) < 0, 0)
    return (deviations @ (deviations * weights).T.conj() / count).squeeze()


def corrcoef(input: paddle.Tensor) -> paddle.Tensor:
    """Take integers and a 0-d tensor."""
    covariance = cov(input)
    if not covariance.ndim:
        return covariance / covariance
    spreads = covariance.diagonal().sqrt()
    result = covariance / spreads.unsqueeze(1) / spreads
    return result if result.is_complex() else result.clip(-1, 1)


def _quantiles(
    input: paddle.Tensor, q: Any, dim: Any, keepdim: bool, interpolation: str, skips_nan: bool
) -> paddle.Tensor:
    """Read quantiles off the sorted values, in which NaN comes last."""
    levels = _converted(q, input.dtype)
    if ((levels < 0) | (levels > 1)).any():
        raise ValueError("q must be in the range [0, 1]")
    axes = _reduced_axes(input, dim)
    rows = input.moveaxis(axes[0], -1) if len(axes) == 1 else input.reshape([-1])
    rows = paddle.sort(rows, stable=True)
    last, missing = rows.shape[-1] - 1, rows.isnan().sum(-1, keepdim=True)
    if skips_nan:
        ranks = levels.reshape([-1]) * (last - missing).clip(0).astype(rows.dtype)
    else:
        ranks = paddle.where(missing > 0, _converted(last, rows.dtype), levels.reshape([-1]) * last)

    def at(places: paddle.Tensor) -> paddle.Tensor:
        return rows.take_along_axis(_converted(places, paddle.int64), -1)

    below, above = ranks.detach().floor(), ranks.detach().ceil()
    if interpolation in ("linear", "midpoint"):
        share = ranks - below if interpolation == "linear" else 0.5
        result = at(below) + share * (at(above) - at(below))
    else:
        result = at({"lower": below, "higher": above, "nearest": ranks.round()}[interpolation])
    shape = [1 if i in axes else n for i, n in enumerate(input.shape) if keepdim or i not in axes]
    return result.moveaxis(-1, 0).reshape([*levels.shape, *shape])


def quantile(
    input: paddle.Tensor,
    q: Any,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
    out: Any = None,
) -> paddle.Tensor:
    """Shape the result after a tensor `q`, and round ranks as torch does."""
    return _deliver(_quantiles(input, q, dim, keepdim, interpolation, False), out)


def nanquantile(
    input: paddle.Tensor,
    q: Any,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
    out: Any = None,
) -> paddle.Tensor:
    """Shape the result after a tensor `q`, and round ranks as torch does."""
    return _deliver(_quantiles(input, q, dim, keepdim, interpolation, True), out)
