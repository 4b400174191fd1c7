"""Named distributions that are transforms of simpler ones."""

import math
from typing import Any

import numpy as np
import paddle

from .distribution_constraints import (
    constraint_greater_than_eq,
    constraint_nonnegative,
    constraint_positive,
    constraint_real,
    constraint_real_vector,
    constraint_simplex,
    constraint_unit_interval,
    dependent_property,
)
from .distribution_maps import (
    AbsTransform,
    AffineTransform,
    ExpTransform,
    PowerTransform,
    SigmoidTransform,
    StickBreakingTransform,
)
from .distribution_tools import (
    _as_floats,
    _either,
    _log_sigmoid,
    _log_total,
    _uniform_noise,
    probs_to_logits,
)
from .distributions import TransformedDistribution
from .distributions_continuous import Cauchy, Normal, Uniform
from .distributions_discrete import _WithClasses, _WithOdds
from .distributions_gamma import Exponential, Gamma, _log_beta


class LogNormal(TransformedDistribution, paddle.distribution.LogNormal):
    """Has torch's members."""

    arg_constraints = Normal.arg_constraints
    support = constraint_positive
    has_rsample = True
    loc = property(lambda self: self.base_dist.loc)
    scale = property(lambda self: self.base_dist.scale)
    mean = property(lambda self: (self.loc + self.scale**2 / 2).exp())
    mode = property(lambda self: (self.loc - self.scale**2).exp())
    variance = property(lambda self: (self.scale**2).expm1() * self.mean**2)

    def __init__(self, loc: Any, scale: Any, validate_args: Any = None) -> None:
        super().__init__(Normal(loc, scale, validate_args), ExpTransform(), validate_args)

    def entropy(self) -> paddle.Tensor:
        return self.base_dist.entropy() + self.loc


class LogisticNormal(TransformedDistribution):
    """Paddle lacks it."""

    arg_constraints = Normal.arg_constraints
    support = constraint_simplex
    has_rsample = True
    loc = property(lambda self: self.base_dist.base_dist.loc)
    scale = property(lambda self: self.base_dist.base_dist.scale)

    def __init__(self, loc: Any, scale: Any, validate_args: Any = None) -> None:
        base = Normal(loc, scale, validate_args)
        base = base if base.batch_shape else base.expand([1])
        super().__init__(base, StickBreakingTransform(), validate_args)


class _Folded(TransformedDistribution):
    """The absolute value of a variable that is symmetric about zero."""

    arg_constraints = {"scale": constraint_positive}
    support = constraint_nonnegative
    has_rsample = True
    scale = property(lambda self: self.base_dist.scale)
    mode = property(lambda self: paddle.zeros_like(self.scale))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        return _either(value >= 0, self.base_dist.log_prob(value) + math.log(2), -math.inf)

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return 2 * self.base_dist.cdf(self._checked(value)) - 1

    def icdf(self, prob: paddle.Tensor) -> paddle.Tensor:
        return self.base_dist.icdf((prob + 1) / 2)

    def entropy(self) -> paddle.Tensor:
        return self.base_dist.entropy() - math.log(2)


class HalfNormal(_Folded):
    """Paddle lacks it."""

    mean = property(lambda self: self.scale * math.sqrt(2 / math.pi))
    variance = property(lambda self: self.scale**2 * (1 - 2 / math.pi))

    def __init__(self, scale: Any, validate_args: Any = None) -> None:
        super().__init__(Normal(0, scale, validate_args), AbsTransform(), validate_args)


class HalfCauchy(_Folded):
    """Paddle lacks it."""

    mean = variance = property(lambda self: self.base_dist.variance)

    def __init__(self, scale: Any, validate_args: Any = None) -> None:
        super().__init__(Cauchy(0, scale, validate_args), AbsTransform(), validate_args)


class InverseGamma(TransformedDistribution):
    """Paddle lacks it."""

    arg_constraints = Gamma.arg_constraints
    support = constraint_positive
    has_rsample = True
    concentration = property(lambda self: self.base_dist.concentration)
    rate = property(lambda self: self.base_dist.rate)
    mode = property(lambda self: self.rate / (self.concentration + 1))

    def __init__(self, concentration: Any, rate: Any, validate_args: Any = None) -> None:
        base = Gamma(concentration, rate, validate_args)
        super().__init__(base, PowerTransform(paddle.full([], -1, base.rate.dtype)), validate_args)

    @property
    def mean(self) -> paddle.Tensor:
        return _either(self.concentration > 1, self.rate / (self.concentration - 1), math.inf)

    @property
    def variance(self) -> paddle.Tensor:
        shape = self.concentration
        return _either(shape > 2, (self.rate / (shape - 1)) ** 2 / (shape - 2), math.inf)

    def entropy(self) -> paddle.Tensor:
        return self.base_dist.entropy() + 2 * (self.rate.log() - self.concentration.digamma())


class Pareto(TransformedDistribution):
    """Paddle lacks it."""

    arg_constraints = {"alpha": constraint_positive, "scale": constraint_positive}
    _family = "Pareto"
    mode = property(lambda self: self.scale)

    def __init__(self, scale: Any, alpha: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, scale=scale, alpha=alpha)
        steps = [ExpTransform(), AffineTransform(0, self.scale)]
        super().__init__(Exponential(self.alpha, validate_args), steps, validate_args)

    @dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> Any:
        return constraint_greater_than_eq(self.scale)

    @property
    def mean(self) -> paddle.Tensor:
        return self.scale * self.alpha / (self.alpha - 1).clip(min=0)

    @property
    def variance(self) -> paddle.Tensor:
        return self.mean**2 / (self.alpha * (self.alpha - 2).clip(min=0))

    def entropy(self) -> paddle.Tensor:
        return (self.scale / self.alpha).log() + 1 / self.alpha + 1


class Weibull(TransformedDistribution):
    """Paddle lacks it."""

    arg_constraints = {"scale": constraint_positive, "concentration": constraint_positive}
    support = constraint_positive
    mean = property(lambda self: self._moment(1))
    variance = property(lambda self: self._moment(2) - self._moment(1) ** 2)

    def __init__(self, scale: Any, concentration: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, scale=scale, concentration=concentration)
        base = Exponential(paddle.ones_like(self.scale), validate_args)
        steps = [PowerTransform(1 / self.concentration), AffineTransform(0, self.scale)]
        super().__init__(base, steps, validate_args)

    def _moment(self, order: int) -> paddle.Tensor:
        return self.scale**order * (1 + order / self.concentration).lgamma().exp()

    @property
    def mode(self) -> paddle.Tensor:
        return self.scale * (1 - 1 / self.concentration) ** (1 / self.concentration)

    def entropy(self) -> paddle.Tensor:
        tilt = (1 - 1 / self.concentration) * np.euler_gamma
        return tilt + (self.scale / self.concentration).log() + 1


class Kumaraswamy(TransformedDistribution):
    """Paddle lacks it."""

    arg_constraints = {"concentration1": constraint_positive, "concentration0": constraint_positive}
    support = constraint_unit_interval
    has_rsample = True
    mean = property(lambda self: self._moment(1))
    variance = property(lambda self: self._moment(2) - self._moment(1) ** 2)

    def __init__(self, concentration1: Any, concentration0: Any, validate_args: Any = None) -> None:
        self._set_parameters(
            validate_args, concentration1=concentration1, concentration0=concentration0
        )
        a, b = self.concentration1, self.concentration0
        steps = [PowerTransform(1 / b), AffineTransform(1, -1), PowerTransform(1 / a)]
        super().__init__(Uniform(paddle.zeros_like(b), 1, validate_args), steps, validate_args)

    def _moment(self, order: int) -> paddle.Tensor:
        b = self.concentration0
        return b * _log_beta(1 + order / self.concentration1, b).exp()

    @property
    def mode(self) -> paddle.Tensor:
        a, b = self.concentration1, self.concentration0
        return _either((a < 1) | (b < 1), math.nan, ((a - 1) / (a * b - 1)) ** (1 / a))

    def entropy(self) -> paddle.Tensor:
        a, b = self.concentration1, self.concentration0
        harmonic = (b + 1).digamma() + np.euler_gamma
        return 1 - 1 / b + (1 - 1 / a) * harmonic - (a * b).log()


class LogitRelaxedBernoulli(_WithOdds):
    """Paddle lacks it."""

    support = constraint_real

    def __init__(
        self, temperature: Any, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        self.temperature = temperature
        self._set_odds(probs, logits, validate_args)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _uniform_noise(self._extended_shape(sample_shape), self.probs)
        logits = probs_to_logits(self.probs, True) + probs_to_logits(noise, True)
        return logits / self.temperature

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        gap = self.logits - self._checked(value) * self.temperature
        return _log_sigmoid(gap) + _log_sigmoid(-gap) + _as_floats(self.temperature).log()


class ExpRelaxedCategorical(_WithClasses):
    """Paddle lacks it."""

    support = constraint_real_vector
    has_rsample = True

    def __init__(
        self, temperature: Any, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        self.temperature = temperature
        self._set_classes(probs, logits, validate_args, is_vector=True)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _uniform_noise(self._extended_shape(sample_shape), self.logits)
        scores = (self.logits - (-noise.log()).log()) / self.temperature
        return scores - _log_total(scores)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        scores, count = self.logits - self._checked(value) * self.temperature, self._num_events
        volume = _as_floats(self.temperature).log() * (count - 1) + math.lgamma(count)
        return (scores - _log_total(scores)).sum(-1) + volume


class _Relaxed(TransformedDistribution):
    """A continuous stand-in for a discrete distribution."""

    has_rsample = True
    temperature = property(lambda self: self.base_dist.temperature)
    probs = property(lambda self: self.base_dist.probs)
    logits = property(lambda self: self.base_dist.logits)


class RelaxedBernoulli(_Relaxed):
    """Paddle lacks it."""

    arg_constraints = LogitRelaxedBernoulli.arg_constraints
    support = constraint_unit_interval

    def __init__(
        self, temperature: Any, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        base = LogitRelaxedBernoulli(temperature, probs, logits, validate_args)
        super().__init__(base, SigmoidTransform(), validate_args)


class RelaxedOneHotCategorical(_Relaxed):
    """Paddle lacks it."""

    arg_constraints = ExpRelaxedCategorical.arg_constraints
    support = constraint_simplex

    def __init__(
        self, temperature: Any, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        base = ExpRelaxedCategorical(temperature, probs, logits, validate_args)
        super().__init__(base, ExpTransform(), validate_args)
