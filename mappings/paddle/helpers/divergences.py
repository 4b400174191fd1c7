"""Kullback-Leibler divergences between distributions."""

import math
from typing import Any

import numpy as np
import paddle

from .distribution_tools import _either, _sum_last, _weighted_log, broadcast_all

_REGISTERED_DIVERGENCES = dict[tuple[type, type], Any]()

# For each family of p, those of q whose divergence is a cross entropy less p's entropy.
_CROSS_ENTROPIES = {
    "Bernoulli": "Poisson",
    "Beta": "ContinuousBernoulli Exponential Gamma Normal Pareto Uniform",
    "ContinuousBernoulli": "ContinuousBernoulli Exponential Normal Pareto Uniform",
    "Exponential": "Beta ContinuousBernoulli Exponential Gamma Gumbel Normal Pareto Uniform",
    "Gamma": "Beta ContinuousBernoulli Exponential Gamma Gumbel Normal Pareto Uniform",
    "Gumbel": "Beta ContinuousBernoulli Exponential Gamma Gumbel Normal Pareto Uniform",
    "Laplace": "Beta ContinuousBernoulli Exponential Gamma Laplace Normal Pareto Uniform",
    "Normal": "Beta ContinuousBernoulli Exponential Gamma Gumbel Laplace Pareto Uniform",
    "Pareto": "Beta ContinuousBernoulli Exponential Gamma Normal Pareto Uniform",
    "Poisson": "Bernoulli Binomial",
    "Uniform": "Beta ContinuousBernoulli Exponential Gamma Gumbel Normal Pareto Uniform",
}


def _mean_log_between(low: paddle.Tensor, high: paddle.Tensor) -> paddle.Tensor:
    """Average log(x) over an interval."""
    return (_weighted_log(high, high) - _weighted_log(low, low)) / (high - low) - 1


def _expected_log(p: Any) -> paddle.Tensor:
    """Give the mean of log(x) under p."""
    match p._family:
        case "Beta":
            return p.concentration1.digamma() - (p.concentration1 + p.concentration0).digamma()
        case "Exponential":
            return -p.rate.log() - np.euler_gamma
        case "Gamma":
            return p.concentration.digamma() - p.rate.log()
        case "Pareto":
            return p.scale.log() + 1 / p.alpha
    return _mean_log_between(p.low, p.high)


def _log_expected_decay(p: Any, t: paddle.Tensor) -> paddle.Tensor:
    """Give the logarithm of the mean of exp(-t * x) under p."""
    match p._family:
        case "Exponential" | "Gamma":
            return -(t / p.rate).log1p() * getattr(p, "concentration", 1)
        case "Gumbel":
            return (1 + t * p.scale).lgamma() - t * p.loc
        case "Normal":
            return (t * p.scale) ** 2 / 2 - t * p.loc
    width = t * (p.high - p.low)
    return (-(-width).expm1() / width).log() - t * p.low


def _expected_distance(p: Any, centre: paddle.Tensor) -> paddle.Tensor:
    """Give the mean of abs(x - centre) under a Laplace or normal p."""
    z = (p.loc - centre) / p.scale
    if p._family == "Laplace":
        return p.scale * (z.abs() + (-z.abs()).exp())
    return p.scale * (z * (z / math.sqrt(2)).erf() + (-(z**2) / 2).exp() * math.sqrt(2 / math.pi))


def _cross_entropy_of(p: Any, q: Any) -> paddle.Tensor:
    """Give the mean of -log q(x) under p, whose support lies in q's."""
    match q._family:
        case "Beta":
            a, b = q.concentration1, q.concentration0
            logs = (a - 1) * _expected_log(p) + (b - 1) * _mean_log_between(1 - p.high, 1 - p.low)
            return a.lgamma() + b.lgamma() - (a + b).lgamma() - logs
        case "ContinuousBernoulli":
            return -q._log_density(p.mean)
        case "Exponential":
            return q.rate * p.mean - q.rate.log()
        case "Gamma":
            a = q.concentration
            return a.lgamma() - a * q.rate.log() + q.rate * p.mean - (a - 1) * _expected_log(p)
        case "Gumbel":
            tail = (_log_expected_decay(p, 1 / q.scale) + q.loc / q.scale).exp()
            return q.scale.log() + (p.mean - q.loc) / q.scale + tail
        case "Laplace":
            return (2 * q.scale).log() + _expected_distance(p, q.loc) / q.scale
        case "Normal":
            return q.entropy() + ((p.variance + (p.mean - q.loc) ** 2) / q.variance - 1) / 2
        case "Pareto":
            return (q.alpha + 1) * _expected_log(p) - q.alpha * q.scale.log() - q.alpha.log()
        case "Poisson":
            return q.rate - p.mean * q.rate.log()
    return q.entropy()


def _entropy_gap(p: Any, q: Any) -> paddle.Tensor:
    """Give the divergence by the cross entropy, or infinity where p leaves q's support."""
    sides = {"lower_bound": -math.inf, "upper_bound": math.inf}
    bounds = [getattr(d.support, side, end) for d in (p, q) for side, end in sides.items()]
    _, _, p_low, p_high, q_low, q_high = broadcast_all(p.mean, q.mean, *bounds)
    leaves = (p_low < q_low) | (p_high > q_high)
    if {p._family, q._family} == {"Uniform", "ContinuousBernoulli"}:
        leaves = (p_low <= q_low) | (p_high >= q_high)  # torch counts a shared end as outside
    if leaves.all():
        return paddle.full_like(p_low, math.inf)
    return _either(leaves, math.inf, _cross_entropy_of(p, q) - p.entropy())


def _base_divergence(p: Any, q: Any) -> paddle.Tensor:
    """Give the divergence of two distributions that wrap their bases in the same way."""
    if p._family == "Independent" and p.reinterpreted_batch_ndims == q.reinterpreted_batch_ndims:
        return _sum_last(kl_divergence(p.base_dist, q.base_dist), p.reinterpreted_batch_ndims)
    if p._family != "Independent" and (p.transforms, p.event_shape) == (
        q.transforms,
        q.event_shape,
    ):
        return kl_divergence(p.base_dist, q.base_dist)
    raise NotImplementedError("The two distributions wrap their bases differently")


def _known_divergence(p: Any, q: Any) -> Any:
    """Find the built-in formula for two distributions, if there is one."""
    if q._family in _CROSS_ENTROPIES.get(p._family, "").split():
        return _entropy_gap
    if not p._family or p._family != q._family:
        return None
    return getattr(type(p), "_divergence", _base_divergence)


def register_kl(type_p: type, type_q: type) -> Any:
    """Make a decorator that adds a formula to this module's `kl_divergence`."""

    def decorate(function: Any) -> Any:
        _REGISTERED_DIVERGENCES[type_p, type_q] = function
        return function

    return decorate


def kl_divergence(p: Any, q: Any) -> paddle.Tensor:
    """Know every pair of distributions that torch does; Paddle knows few across families."""
    known = _known_divergence(p, q)
    for pair in ((a, b) for a in type(p).__mro__ for b in type(q).__mro__):
        # A formula for mere base classes gives way to the built-in one.
        is_exact = [getattr(kind, "_family", "") for kind in pair] == [p._family, q._family]
        if pair in _REGISTERED_DIVERGENCES and (is_exact or not known):
            return _REGISTERED_DIVERGENCES[pair](p, q)
    if not known:
        raise NotImplementedError(f"No KL({type(p).__name__} || {type(q).__name__}) is known")
    return known(p, q)
