"""Distributions of one real number that are given by a location and a scale, or by bounds."""

import math
from typing import Any

import numpy as np
import paddle

from .distribution_constraints import (
    constraint_greater_than,
    constraint_interval,
    constraint_less_than,
    constraint_positive,
    constraint_real,
    constraint_unit_interval,
    dependent_property,
)
from .distribution_tools import (
    _either,
    _log_gamma_noise,
    _normal_noise,
    _uniform_noise,
    clamp_probs,
    probs_to_logits,
)
from .distributions import Distribution
from .distributions_discrete import _WithOdds


class _LocationScale(Distribution):
    """A distribution with `loc` and `scale`, drawn through its quantile function."""

    arg_constraints: Any = {"loc": constraint_real, "scale": constraint_positive}
    support: Any = constraint_real
    has_rsample = True
    mean: Any = property(lambda self: self.loc)
    mode = property(lambda self: self.loc)

    def __init__(self, loc: Any, scale: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, loc=loc, scale=scale)

    def _standardized(self, value: paddle.Tensor) -> paddle.Tensor:
        return (self._checked(value) - self.loc) / self.scale

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.icdf(_uniform_noise(self._extended_shape(sample_shape), self.loc))


class Normal(_LocationScale, paddle.distribution.Normal, paddle.distribution.ExponentialFamily):
    """Has torch's members, of which Paddle's lacks `cdf`, `stddev` and others."""

    _family = "Normal"
    stddev = property(lambda self: self.scale)
    variance = property(lambda self: self.scale**2)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.loc + _normal_noise(self._extended_shape(sample_shape), self.loc) * self.scale

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return -(self._standardized(value) ** 2 + math.log(2 * math.pi)) / 2 - self.scale.log()

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return ((self._standardized(value) / math.sqrt(2)).erf() + 1) / 2

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.loc + self.scale * (2 * value - 1).erfinv() * math.sqrt(2)

    def entropy(self) -> paddle.Tensor:
        return self.scale.log() + math.log(2 * math.pi * math.e) / 2

    def _divergence(self, q: Any) -> paddle.Tensor:
        ratio, shift = self.scale / q.scale, (self.loc - q.loc) / q.scale
        return (ratio**2 - 1 + shift**2) / 2 - ratio.log()


class Laplace(_LocationScale, paddle.distribution.Laplace):
    """Has torch's members."""

    _family = "Laplace"
    variance = property(lambda self: 2 * self.scale**2)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return -self._standardized(value).abs() - (2 * self.scale).log()

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        z = self._standardized(value)
        return (1 - z.sign() * (-z.abs()).expm1()) / 2

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        side = 2 * value - 1
        return self.loc - self.scale * side.sign() * (-side.abs()).log1p()

    def entropy(self) -> paddle.Tensor:
        return (2 * self.scale).log() + 1


class Cauchy(_LocationScale, paddle.distribution.Cauchy):
    """Has torch's members, and gives NaN and infinity for the moments where Paddle raises."""

    _family = "Cauchy"
    mean = property(lambda self: paddle.full_like(self.loc, math.nan))
    variance = property(lambda self: paddle.full_like(self.loc, math.inf))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return -(self._standardized(value) ** 2).log1p() - (math.pi * self.scale).log()

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self._standardized(value).atan() / math.pi + 0.5

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.loc + self.scale * ((value - 0.5) * math.pi).tan()

    def entropy(self) -> paddle.Tensor:
        return (4 * math.pi * self.scale).log()

    def _divergence(self, q: Any) -> paddle.Tensor:
        gap = (self.scale - q.scale) ** 2 + (self.loc - q.loc) ** 2
        return (gap / (4 * self.scale * q.scale)).log1p()


class Gumbel(_LocationScale, paddle.distribution.Gumbel):
    """Has torch's members."""

    _family = "Gumbel"
    mean = property(lambda self: self.loc + self.scale * np.euler_gamma)
    variance = property(lambda self: (self.scale * math.pi) ** 2 / 6)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        z = self._standardized(value)
        return -z - (-z).exp() - self.scale.log()

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return (-(-self._standardized(value)).exp()).exp()

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.loc - self.scale * (-value.log()).log()

    def entropy(self) -> paddle.Tensor:
        return self.scale.log() + 1 + np.euler_gamma


class StudentT(_LocationScale, paddle.distribution.StudentT):
    """Has torch's defaults and members, `rsample` among them."""

    arg_constraints = {"df": constraint_positive, **_LocationScale.arg_constraints}
    mean = property(lambda self: _either(self.df > 1, self.loc, math.nan))

    def __init__(
        self, df: Any, loc: Any = 0.0, scale: Any = 1.0, validate_args: Any = None
    ) -> None:
        self._set_parameters(validate_args, df=df, loc=loc, scale=scale)

    @property
    def variance(self) -> paddle.Tensor:
        finite = self.scale**2 * self.df / _either(self.df > 2, self.df - 2, 1)
        return _either(self.df > 1, _either(self.df > 2, finite, math.inf), math.nan)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        shape, half = self._extended_shape(sample_shape), self.df / 2
        spread = (-_log_gamma_noise(shape, half) / 2).exp().astype(half.dtype) * half.sqrt()
        return self.loc + self.scale * spread * _normal_noise(shape, half)

    def _log_normalizer(self) -> paddle.Tensor:
        gammas = (self.df / 2).lgamma() - ((self.df + 1) / 2).lgamma()
        return gammas + (self.df * math.pi).log() / 2 + self.scale.log()

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        decay = (self._standardized(value) ** 2 / self.df).log1p()
        return -(self.df + 1) / 2 * decay - self._log_normalizer()

    def entropy(self) -> paddle.Tensor:
        power = (self.df + 1) / 2
        return power * (power.digamma() - (self.df / 2).digamma()) + self._log_normalizer()


class GeneralizedPareto(_LocationScale):
    """Paddle lacks it."""

    arg_constraints = {**_LocationScale.arg_constraints, "concentration": constraint_real}

    def __init__(self, loc: Any, scale: Any, concentration: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, loc=loc, scale=scale, concentration=concentration)

    @dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> Any:
        end = _either(self.concentration < 0, self.loc - self.scale / self.concentration, math.inf)
        return constraint_interval(self.loc, end)

    @property
    def mean(self) -> paddle.Tensor:
        exists = self.concentration < 1
        return _either(
            exists, self.loc + self.scale / _either(exists, 1 - self.concentration, 1), math.nan
        )

    @property
    def variance(self) -> paddle.Tensor:
        exists = self.concentration < 0.5
        shape = _either(exists, self.concentration, 0)
        return _either(exists, (self.scale / (1 - shape)) ** 2 / (1 - 2 * shape), math.nan)

    def _bent(self, function: Any, z: paddle.Tensor) -> paddle.Tensor:
        """Give function(concentration * z) / concentration, whose limit at zero is z."""
        is_flat = self.concentration.abs() <= 1e-8
        shape = _either(is_flat, 1, self.concentration)
        return _either(is_flat, z, function(shape * z) / shape)

    def log_survival_function(self, value: paddle.Tensor) -> paddle.Tensor:
        return -self._bent(paddle.log1p, self._standardized(value))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        power = _either(self.concentration.abs() <= 1e-8, 0, self.concentration) + 1
        return power * self.log_survival_function(value) - self.scale.log()

    def log_cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.cdf(value).log()

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return -self.log_survival_function(value).expm1()

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.loc + self.scale * self._bent(paddle.expm1, -(-value).log1p())

    def entropy(self) -> paddle.Tensor:
        return self.scale.log() + self.concentration + 1


class Uniform(Distribution, paddle.distribution.Uniform):
    """Has torch's members, of which Paddle's lacks `rsample`, the moments and others."""

    has_rsample = True
    _family = "Uniform"
    mean = property(lambda self: (self.low + self.high) / 2)
    mode = property(lambda self: self.high * math.nan)
    variance = property(lambda self: (self.high - self.low) ** 2 / 12)

    def __init__(self, low: Any, high: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, low=low, high=high)

    @property
    def arg_constraints(self) -> Any:
        return {"low": constraint_less_than(self.high), "high": constraint_greater_than(self.low)}

    @dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> Any:
        return constraint_interval(self.low, self.high)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.icdf(_uniform_noise(self._extended_shape(sample_shape), self.low))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        is_inside = (value >= self.low) & (value < self.high)
        return is_inside.astype(self.low.dtype).log() - self.entropy()

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return ((self._checked(value) - self.low) / (self.high - self.low)).clip(0, 1)

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.low + value * (self.high - self.low)

    def entropy(self) -> paddle.Tensor:
        return (self.high - self.low).log()


class VonMises(Distribution):
    """Paddle lacks it."""

    arg_constraints = {"loc": constraint_real, "concentration": constraint_positive}
    support = constraint_real
    mean = mode = property(lambda self: self.loc)
    variance = property(lambda self: 1 - self.concentration.i1e() / self.concentration.i0e())

    def __init__(self, loc: Any, concentration: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, loc=loc, concentration=concentration)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        """Reject draws from a wrapped Cauchy distribution, after Best and Fisher (1979)."""
        shape = self._extended_shape(sample_shape)
        kappa = self.concentration.detach().astype("float64")
        r = (1 + (1 + 4 * kappa**2).sqrt()) / (2 * kappa)
        angles, is_done = paddle.zeros(shape, "float64"), paddle.zeros(shape, "bool")
        while not is_done.all():
            turn = (2 * _uniform_noise(shape, kappa) - 1) * math.pi
            cosine = (1 + r * turn.cos()) / (r + turn.cos())
            c = kappa * (r - cosine)
            angles = paddle.where(is_done, angles, turn.sign() * cosine.clip(-1, 1).acos())
            # Negated, so that a NaN concentration ends the loop.
            is_done = is_done | ~(c * (1 - c).exp() < _uniform_noise(shape, kappa))
        angles = angles + self.loc.detach().astype("float64")
        return paddle.atan2(angles.sin(), angles.cos()).astype(self.loc.dtype)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        closeness = (self._checked(value) - self.loc).cos() - 1
        return self.concentration * closeness - (self.concentration.i0e() * 2 * math.pi).log()


class ContinuousBernoulli(
    _WithOdds, paddle.distribution.ContinuousBernoulli, paddle.distribution.ExponentialFamily
):
    """Takes logits, and has torch's members."""

    support = constraint_unit_interval
    has_rsample = True
    _family = "ContinuousBernoulli"

    def __init__(
        self,
        probs: Any = None,
        logits: Any = None,
        lims: Any = (0.499, 0.501),
        validate_args: Any = None,
    ) -> None:
        self._set_odds(probs, logits, validate_args)
        self.probs = clamp_probs(self.probs)
        self._lims = lims

    def _by_slope(self, formula: Any, series: Any) -> paddle.Tensor:
        """Evaluate a function of the log odds, by its series where those are near zero."""
        is_flat = (self.probs > self._lims[0]) & (self.probs <= self._lims[1])
        slope = probs_to_logits(self.probs, True).astype("float64")
        result = _either(is_flat, series(slope), formula(_either(is_flat, 1, slope)))
        return result.astype(self.probs.dtype)

    @property
    def mean(self) -> paddle.Tensor:
        return self._by_slope(
            lambda s: -1 / (-s).expm1() - 1 / s, lambda s: 0.5 + s / 12 - s**3 / 720
        )

    @property
    def variance(self) -> paddle.Tensor:
        return self._by_slope(
            lambda s: 1 / s**2 - 0.25 / (s / 2).sinh() ** 2, lambda s: 1 / 12 - s**2 / 240
        )

    def _log_density(self, value: paddle.Tensor) -> paddle.Tensor:
        height = self._by_slope(lambda s: s / (s / 2).tanh(), lambda s: 2 + s**2 / 6 - s**4 / 360)
        return self._log_chance(value, 1 - value) + height.log()

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.icdf(_uniform_noise(self._extended_shape(sample_shape), self.probs))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return self._log_density(self._checked(value))

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        x = self._checked(value).astype("float64").clip(0, 1)
        return self._by_slope(lambda s: (s * x).expm1() / s.expm1(), lambda _: x)

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        level = value.astype("float64")
        return self._by_slope(lambda s: (level * s.expm1()).log1p() / s, lambda _: level)

    def entropy(self) -> paddle.Tensor:
        return -self._log_density(self.mean)
