"""Distributions of positive numbers and of proportions that are built on gamma variates."""

import math
from typing import Any

import paddle

from .distribution_constraints import (
    constraint_independent,
    constraint_nonnegative,
    constraint_positive,
    constraint_simplex,
    constraint_unit_interval,
)
from .distribution_tools import (
    _as_floats,
    _either,
    _log_gamma_noise,
    _uniform_noise,
    _weighted_log,
    broadcast_all,
    logits_to_probs,
)
from .distributions import Distribution


class Exponential(Distribution, paddle.distribution.Exponential):
    """Takes a number, and has torch's members."""

    arg_constraints = {"rate": constraint_positive}
    support = constraint_nonnegative
    has_rsample = True
    _family = "Exponential"
    mean = stddev = property(lambda self: 1 / self.rate)
    mode = property(lambda self: paddle.zeros_like(self.rate))
    variance = property(lambda self: 1 / self.rate**2)

    def __init__(self, rate: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, rate=rate)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.icdf(_uniform_noise(self._extended_shape(sample_shape), self.rate))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.rate.log() - self.rate * self._checked(value)

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return -(-self.rate * self._checked(value)).expm1()

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return -(-value).log1p() / self.rate

    def entropy(self) -> paddle.Tensor:
        return 1 - self.rate.log()


class Gamma(Distribution, paddle.distribution.Gamma):
    """Has torch's members, and draws with a gradient to `concentration`."""

    arg_constraints = {"concentration": constraint_positive, "rate": constraint_positive}
    support = constraint_nonnegative
    has_rsample = True
    _family = "Gamma"
    mean = property(lambda self: self.concentration / self.rate)
    mode = property(lambda self: ((self.concentration - 1) / self.rate).clip(min=0))
    variance = property(lambda self: self.mean / self.rate)

    def __init__(self, concentration: Any, rate: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, concentration=concentration, rate=rate)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _log_gamma_noise(self._extended_shape(sample_shape), self.concentration).exp()
        return (noise.astype(self.rate.dtype) / self.rate).clip(
            min=paddle.finfo(self.rate.dtype).tiny
        )

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value, shape = self._checked(value), self.concentration
        normalizer = shape.lgamma() - shape * self.rate.log()
        return _weighted_log(shape - 1, value) - self.rate * value - normalizer

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        shape, x = broadcast_all(self.concentration, self.rate * self._checked(value))
        return paddle.gammainc(shape.astype("float64"), x.astype("float64")).astype(x.dtype)

    def entropy(self) -> paddle.Tensor:
        shape = self.concentration
        return shape + shape.lgamma() - (shape - 1) * shape.digamma() - self.rate.log()


class Chi2(Gamma, paddle.distribution.Chi2):
    """Has torch's members, and draws with a gradient."""

    arg_constraints = {"df": constraint_positive}
    df = property(lambda self: self.concentration * 2)

    def __init__(self, df: Any, validate_args: Any = None) -> None:
        super().__init__(df * 0.5, 0.5, validate_args)


def _log_beta(a: paddle.Tensor, b: paddle.Tensor) -> paddle.Tensor:
    """Compute the logarithm of the beta function."""
    return a.lgamma() + b.lgamma() - (a + b).lgamma()


class FisherSnedecor(Distribution):
    """Paddle lacks it."""

    arg_constraints = {"df1": constraint_positive, "df2": constraint_positive}
    support = constraint_positive
    has_rsample = True
    mean = property(lambda self: self.df2 / _either(self.df2 > 2, self.df2 - 2, math.nan))

    def __init__(self, df1: Any, df2: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, df1=df1, df2=df2)

    @property
    def mode(self) -> paddle.Tensor:
        return _either(self.df1 > 2, (1 - 2 / self.df1) / (1 + 2 / self.df2), math.nan)

    @property
    def variance(self) -> paddle.Tensor:
        excess = _either(self.df2 > 4, self.df2 - 4, math.nan)
        return 2 * self.mean**2 * (self.df1 + self.df2 - 2) / (self.df1 * excess)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        shape = self._extended_shape(sample_shape)
        ratio = _log_gamma_noise(shape, self.df1 / 2) - _log_gamma_noise(shape, self.df2 / 2)
        drawn = ratio.exp().astype(self.df1.dtype) * self.df2 / self.df1
        return drawn.clip(min=paddle.finfo(drawn.dtype).tiny)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value, a, b = self._checked(value), self.df1 / 2, self.df2 / 2
        odds = value * a / b
        return a * odds.log() - (a + b) * odds.log1p() - value.log() - _log_beta(a, b)


class Dirichlet(Distribution, paddle.distribution.Dirichlet):
    """Has torch's members, of which Paddle's lacks `rsample` and others."""

    arg_constraints = {"concentration": constraint_independent(constraint_positive, 1)}
    support = constraint_simplex
    has_rsample = True
    _family = "Dirichlet"
    _total = property(lambda self: self.concentration.sum(-1, keepdim=True))
    mean = property(lambda self: self.concentration / self._total)
    variance = property(lambda self: self.mean * (1 - self.mean) / (self._total + 1))

    def __init__(self, concentration: paddle.Tensor, validate_args: Any = None) -> None:
        self.concentration = _as_floats(concentration)
        super().__init__(concentration.shape[:-1], concentration.shape[-1:], validate_args)

    @property
    def mode(self) -> paddle.Tensor:
        excess = (self.concentration - 1).clip(min=0)
        # Where every corner is a mode, torch takes the first.
        first = paddle.eye(1, excess.shape[-1], excess.dtype)[0]
        excess = _either((self.concentration < 1).all(-1, keepdim=True), first, excess)
        return excess / excess.sum(-1, keepdim=True)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _log_gamma_noise(self._extended_shape(sample_shape), self.concentration)
        limits = paddle.finfo(self.concentration.dtype)
        shares = logits_to_probs(noise).astype(self.concentration.dtype)
        return shares.clip(limits.tiny, 1 - limits.eps / 2)

    def _log_normalizer(self) -> paddle.Tensor:
        return self.concentration.lgamma().sum(-1) - self.concentration.sum(-1).lgamma()

    def _mean_log(self) -> paddle.Tensor:
        return self.concentration.digamma() - self._total.digamma()

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        terms = _weighted_log(self.concentration - 1, self._checked(value))
        return terms.sum(-1) - self._log_normalizer()

    def entropy(self) -> paddle.Tensor:
        return self._log_normalizer() - ((self.concentration - 1) * self._mean_log()).sum(-1)

    def _divergence(self, q: Any) -> paddle.Tensor:
        pull = ((self.concentration - q.concentration) * self._mean_log()).sum(-1)
        return q._log_normalizer() - self._log_normalizer() + pull


class Beta(Distribution, paddle.distribution.Beta):
    """Has torch's parameter names and members, of which Paddle's lacks `rsample` and others."""

    arg_constraints = {"concentration1": constraint_positive, "concentration0": constraint_positive}
    support = constraint_unit_interval
    has_rsample = True
    _family = "Beta"
    mean = property(lambda self: self._dirichlet.mean[..., 0].contiguous())
    mode = property(lambda self: self._dirichlet.mode[..., 0].contiguous())
    variance = property(lambda self: self._dirichlet.variance[..., 0].contiguous())

    def __init__(self, concentration1: Any, concentration0: Any, validate_args: Any = None) -> None:
        self._set_parameters(
            validate_args, concentration1=concentration1, concentration0=concentration0
        )
        both = paddle.stack([self.concentration1, self.concentration0], -1)
        self._dirichlet = Dirichlet(both, validate_args=False)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self._dirichlet.rsample(sample_shape)[..., 0].contiguous()

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        return self._dirichlet.log_prob(paddle.stack([value, 1 - value], -1))

    def entropy(self) -> paddle.Tensor:
        return self._dirichlet.entropy()

    def _divergence(self, q: Any) -> paddle.Tensor:
        return self._dirichlet._divergence(q._dirichlet)
