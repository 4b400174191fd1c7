"""Distributions over classes and counts."""

import math
from typing import Any

import paddle

from .distribution_constraints import (
    constraint_boolean,
    constraint_half_open_interval,
    constraint_integer_interval,
    constraint_multinomial,
    constraint_nonnegative,
    constraint_nonnegative_integer,
    constraint_one_hot,
    constraint_positive,
    constraint_real,
    constraint_real_vector,
    constraint_simplex,
    constraint_unit_interval,
    dependent_property,
)
from .distribution_tools import (
    _as_floats,
    _either,
    _is_class,
    _log_gamma_noise,
    _log_sigmoid,
    _log_total,
    _uniform_noise,
    _weighted_log,
    _with_shape,
    lazy_property,
    logits_to_probs,
    probs_to_logits,
)
from .distributions import Distribution


class _WithOdds(Distribution):
    """A distribution that is given by either `probs` or `logits` of a success."""

    arg_constraints: Any = {"probs": constraint_unit_interval, "logits": constraint_real}
    param_shape = property(lambda self: self.batch_shape)

    def _set_odds(self, probs: Any, logits: Any, validate_args: Any, **others: Any) -> None:
        if (probs is None) == (logits is None):
            raise ValueError("Give either probs or logits")
        given = {"probs": probs} if logits is None else {"logits": logits}
        self._set_parameters(validate_args, **given, **others)

    @lazy_property
    def probs(self) -> paddle.Tensor:
        return logits_to_probs(self.logits, True)

    @lazy_property
    def logits(self) -> paddle.Tensor:
        return probs_to_logits(self.probs, True)

    def _log_chance(self, successes: Any, failures: Any) -> paddle.Tensor:
        return successes * _log_sigmoid(self.logits) + failures * _log_sigmoid(-self.logits)


def _enumerated(distribution: Any, values: paddle.Tensor, expand: bool) -> paddle.Tensor:
    """Put the batch axes between the first axis of `values` and the event."""
    count, batch, event = len(values), distribution.batch_shape, distribution.event_shape
    values = values.reshape([count, *[1] * len(batch), *event])
    return _with_shape(values, [count, *batch, *event]) if expand else values


def _relative_information(p: paddle.Tensor, q: paddle.Tensor, gap: paddle.Tensor) -> paddle.Tensor:
    """Weigh the `gap` between two log probabilities by p, where either may be impossible."""
    terms = p * _either((p == 0) | (q == 0), 0, gap)
    return _either((q == 0) & (p != 0), math.inf, terms)


class Bernoulli(_WithOdds, paddle.distribution.Bernoulli):
    """Takes logits, and has torch's members."""

    support = constraint_boolean
    has_enumerate_support = True
    _family = "Bernoulli"
    mean = property(lambda self: self.probs)
    variance = property(lambda self: self.probs * (1 - self.probs))

    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        self._set_odds(probs, logits, validate_args)

    @property
    def mode(self) -> paddle.Tensor:
        probs = self.probs.detach()
        return _either(probs == 0.5, math.nan, probs.round())

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return paddle.bernoulli(
            _with_shape(self.probs.detach(), self._extended_shape(sample_shape))
        )

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        return self._log_chance(value, 1 - value)

    def entropy(self) -> paddle.Tensor:
        return -self._log_chance(self.probs, 1 - self.probs)

    def enumerate_support(self, expand: bool = True) -> paddle.Tensor:
        return _enumerated(self, paddle.arange(2, dtype=self.probs.dtype), expand)

    def _divergence(self, q: Any) -> paddle.Tensor:
        ones = _relative_information(
            self.probs, q.probs, self._log_chance(1, 0) - q._log_chance(1, 0)
        )
        gap = self._log_chance(0, 1) - q._log_chance(0, 1)
        return ones + _relative_information(1 - self.probs, 1 - q.probs, gap)


class Geometric(_WithOdds, paddle.distribution.Geometric):
    """Takes logits, and has torch's members."""

    support = constraint_nonnegative_integer
    _family = "Geometric"
    mean = property(lambda self: 1 / self.probs - 1)
    mode = property(lambda self: paddle.zeros_like(self.probs))
    variance = property(lambda self: self.mean / self.probs)

    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        self._set_odds(probs, logits, validate_args)
        if self._validate_args and probs is not None:
            self._require(constraint_positive, self.probs, "probs")

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _uniform_noise(self._extended_shape(sample_shape), self.probs)
        return (noise.log() / (-self.probs.detach()).log1p()).floor()

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        failing = _either((self.probs == 1) & (value == 0), 0, -self.probs).log1p()
        return value * failing + self.probs.log()

    def entropy(self) -> paddle.Tensor:
        return -self._log_chance(1, self.mean)

    def _divergence(self, q: Any) -> paddle.Tensor:
        return self._log_chance(1, self.mean) - q._log_chance(1, self.mean)


class Binomial(_WithOdds, paddle.distribution.Binomial):
    """Takes logits, and has torch's members."""

    arg_constraints = {"total_count": constraint_nonnegative_integer, **_WithOdds.arg_constraints}
    has_enumerate_support = True
    _family = "Binomial"
    mean = property(lambda self: self.total_count * self.probs)
    variance = property(lambda self: self.mean * (1 - self.probs))

    def __init__(
        self, total_count: Any = 1, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        self._set_odds(probs, logits, validate_args, total_count=total_count)
        given = vars(self)["probs" if logits is None else "logits"]
        self.total_count: paddle.Tensor = self.total_count.astype(given.dtype)

    @dependent_property(is_discrete=True, event_dim=0)
    def support(self) -> Any:
        return constraint_integer_interval(0, self.total_count)

    @property
    def mode(self) -> paddle.Tensor:
        return (self.mean + self.probs).floor().minimum(self.total_count)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        shape = self._extended_shape(sample_shape)
        count, probs = (_with_shape(x.detach(), shape) for x in (self.total_count, self.probs))
        return paddle.binomial(count, probs).astype(probs.dtype)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        rest = self.total_count - value
        ways = (self.total_count + 1).lgamma() - (value + 1).lgamma() - (rest + 1).lgamma()
        return ways + self._log_chance(value, rest)

    def entropy(self) -> paddle.Tensor:
        each = self.log_prob(self.enumerate_support(False))
        return -(each.exp() * each).sum(0)

    def enumerate_support(self, expand: bool = True) -> paddle.Tensor:
        most = self.total_count.max()
        if self.total_count.min() != most:
            raise NotImplementedError("The batch has several values of total_count")
        return _enumerated(self, paddle.arange(most.item() + 1, dtype=most.dtype), expand)

    def _divergence(self, q: Any) -> paddle.Tensor:
        if (self.total_count < q.total_count).any():
            self._undefined()
        counts = self.mean, self.total_count - self.mean
        gap = self._log_chance(*counts) - q._log_chance(*counts)
        return _either(self.total_count > q.total_count, math.inf, gap)


class NegativeBinomial(_WithOdds):
    """Paddle lacks it."""

    arg_constraints = {
        "total_count": constraint_nonnegative,
        "probs": constraint_half_open_interval(0.0, 1.0),
        "logits": constraint_real,
    }
    support = constraint_nonnegative_integer
    mean = property(lambda self: self.total_count * self.logits.exp())
    mode = property(lambda self: (self.mean - self.logits.exp()).floor().clip(min=0))
    variance = property(lambda self: self.mean / (-self.logits).sigmoid())

    def __init__(
        self, total_count: Any, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        self._set_odds(probs, logits, validate_args, total_count=total_count)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _log_gamma_noise(self._extended_shape(sample_shape), self.total_count.detach())
        return paddle.poisson((noise.astype(self.logits.dtype) + self.logits.detach()).exp())

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value, count = self._checked(value), self.total_count
        ways = (count + value).lgamma() - (value + 1).lgamma() - count.lgamma()
        return _either(count + value == 0, 0, ways) + self._log_chance(value, count)


class Poisson(Distribution, paddle.distribution.Poisson, paddle.distribution.ExponentialFamily):
    """Has torch's members."""

    arg_constraints = {"rate": constraint_nonnegative}
    support = constraint_nonnegative_integer
    _family = "Poisson"
    mean = variance = property(lambda self: self.rate)
    mode = property(lambda self: self.rate.floor())

    def __init__(self, rate: Any, validate_args: Any = None) -> None:
        self._set_parameters(validate_args, rate=rate)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return paddle.poisson(_with_shape(self.rate.detach(), self._extended_shape(sample_shape)))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        return _weighted_log(value, self.rate) - self.rate - (value + 1).lgamma()

    def _divergence(self, q: Any) -> paddle.Tensor:
        return self.rate * (self.rate / q.rate).log() + q.rate - self.rate


class _WithClasses(Distribution):
    """A distribution that is given by either `probs` or `logits` along the last axis."""

    arg_constraints = {"probs": constraint_simplex, "logits": constraint_real_vector}
    param_shape = property(lambda self: paddle.Size([*self.batch_shape, self._num_events]))

    def _set_classes(self, probs: Any, logits: Any, validate_args: Any, is_vector: bool) -> None:
        if (probs is None) == (logits is None):
            raise ValueError("Give either probs or logits")
        given = _as_floats(probs if logits is None else logits)
        if logits is None:
            # In float32, Paddle's sum of many classes drifts.
            self.probs = given / given.astype("float64").sum(-1, keepdim=True).astype(given.dtype)
        else:
            self.logits = given - _log_total(given)
        *batch_shape, self._num_events = given.shape
        Distribution.__init__(self, batch_shape, [self._num_events] * is_vector, validate_args)

    @lazy_property
    def probs(self) -> paddle.Tensor:
        return logits_to_probs(self.logits)

    @lazy_property
    def logits(self) -> paddle.Tensor:
        return probs_to_logits(self.probs)

    def _draw(self, sample_shape: Any) -> paddle.Tensor:
        rows = self.probs.detach().reshape([-1, self._num_events])
        drawn = paddle.multinomial(rows, math.prod(sample_shape), replacement=True)
        return drawn.T.reshape([*sample_shape, *self.batch_shape]).contiguous()

    def _class_entropy(self) -> paddle.Tensor:
        return -(self.probs * _either(self.probs == 0, 0, self.logits)).sum(-1)

    def _divergence(self, q: Any) -> paddle.Tensor:
        return _relative_information(self.probs, q.probs, self.logits - q.logits).sum(-1)


class Categorical(_WithClasses, paddle.distribution.Categorical):
    """Tells probabilities from logits; Paddle's own reads its one argument both ways."""

    has_enumerate_support = True
    _family = "Categorical"
    mean = variance = property(lambda self: paddle.full_like(self.probs[..., 0], math.nan))
    mode = property(lambda self: self.probs.detach().argmax(-1))
    entropy = _WithClasses._class_entropy

    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        self._set_classes(probs, logits, validate_args, is_vector=False)

    @dependent_property(is_discrete=True, event_dim=0)
    def support(self) -> Any:
        return constraint_integer_interval(0, self._num_events - 1)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self._draw(sample_shape)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return _either(_is_class(self._checked(value), self._num_events), self.logits, 0).sum(-1)

    def enumerate_support(self, expand: bool = True) -> paddle.Tensor:
        return _enumerated(self, paddle.arange(self._num_events), expand)


class OneHotCategorical(_WithClasses):
    """Paddle lacks it."""

    support = constraint_one_hot
    has_enumerate_support = True
    _family = "OneHotCategorical"
    mean = property(lambda self: self.probs)
    variance = property(lambda self: self.probs * (1 - self.probs))
    entropy = _WithClasses._class_entropy

    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        self._set_classes(probs, logits, validate_args, is_vector=True)

    @property
    def mode(self) -> paddle.Tensor:
        return _is_class(self.probs.argmax(-1), self._num_events).astype(self.probs.dtype)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return _is_class(self._draw(sample_shape), self._num_events).astype(self.probs.dtype)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        index = self._checked(value).argmax(-1)
        return _either(_is_class(index, self._num_events), self.logits, 0).sum(-1)

    def enumerate_support(self, expand: bool = True) -> paddle.Tensor:
        return _enumerated(self, paddle.eye(self._num_events, dtype=self.probs.dtype), expand)


class OneHotCategoricalStraightThrough(OneHotCategorical):
    """Paddle lacks it. A draw has the gradient of its probabilities."""

    has_rsample = True

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.sample(sample_shape) + (self.probs - self.probs.detach())


class Multinomial(_WithClasses, paddle.distribution.Multinomial):
    """Takes logits, and has torch's members."""

    mean = property(lambda self: self.probs * self.total_count)
    variance = property(lambda self: self.mean * (1 - self.probs))

    def __init__(
        self, total_count: int = 1, probs: Any = None, logits: Any = None, validate_args: Any = None
    ) -> None:
        self.total_count = total_count
        self._set_classes(probs, logits, validate_args, is_vector=True)

    @dependent_property(is_discrete=True, event_dim=1)
    def support(self) -> Any:
        return constraint_multinomial(self.total_count)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        shape = self._extended_shape(sample_shape)
        drawn = self._draw([self.total_count, *sample_shape]).reshape([self.total_count, -1])
        cells = drawn + paddle.arange(drawn.shape[1]) * self._num_events
        counts = paddle.bincount(cells.flatten(), minlength=math.prod(shape))
        return counts.reshape(shape).astype(self.probs.dtype)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        value = self._checked(value)
        logits = _either((value == 0) & self.logits.isinf(), 0, self.logits)
        return (value.sum(-1) + 1).lgamma() + (value * logits - (value + 1).lgamma()).sum(-1)

    def entropy(self) -> paddle.Tensor:
        marginals = Binomial(self.total_count, self.probs, validate_args=False)
        counts = marginals.enumerate_support(False)
        orders = (marginals.log_prob(counts).exp() * (counts + 1).lgamma()).sum([0, -1])
        return self._class_entropy() * self.total_count + orders - math.lgamma(self.total_count + 1)
