"""The base classes of distributions, and those that are built from other distributions."""

import copy
from typing import Any

import paddle

from .distribution_constraints import (
    MixtureSameFamilyConstraint,
    _widened,
    dependent_property,
    is_dependent,
)
from .distribution_tools import (
    _as_floats,
    _either,
    _is_class,
    _log_total,
    _sum_last,
    _with_shape,
    broadcast_all,
)
from .distribution_transforms import ComposeTransform


class Distribution(paddle.distribution.Distribution):
    """torch's interface to a distribution, much of which Paddle's classes lack."""

    has_rsample: Any = False
    has_enumerate_support: Any = False
    arg_constraints: Any = {}
    support: Any = None
    _validate_args: Any = True
    _family = ""  # kl_divergence picks its formula by this
    _parameter_names: Any = ()

    def __init__(
        self, batch_shape: Any = (), event_shape: Any = (), validate_args: Any = None
    ) -> None:
        self._batch_shape = paddle.Size(list(batch_shape))
        self._event_shape = paddle.Size(list(event_shape))
        if validate_args is not None:
            self._validate_args = validate_args
        for name, constraint in self.arg_constraints.items() if self._validate_args else ():
            is_given = name in vars(self) or isinstance(getattr(type(self), name, None), property)
            if is_given and not is_dependent(constraint):
                self._require(constraint, getattr(self, name), name)

    @staticmethod
    def set_default_validate_args(value: bool) -> None:
        Distribution._validate_args = value

    def _require(self, constraint: Any, value: Any, name: str) -> None:
        if not constraint.check(value).all():
            raise ValueError(f"{type(self).__name__} got an invalid {name}:\n{value}")

    def _set_parameters(self, validate_args: Any, **named: Any) -> None:
        tensors = broadcast_all(*named.values())
        self.__dict__.update(zip(named, map(_as_floats, tensors), strict=True))
        self._parameter_names = list(named)
        Distribution.__init__(self, tensors[0].shape, (), validate_args)

    def _validate_sample(self, value: paddle.Tensor) -> None:
        if value.shape[value.ndim - len(self.event_shape) :] != self.event_shape:
            raise ValueError(f"A value of shape {value.shape} holds no {self.event_shape} event")
        if self.support is not None:
            self._require(self.support, value, "value")

    def _checked(self, value: Any) -> paddle.Tensor:
        value = _as_floats(value)
        if self._validate_args:
            self._validate_sample(value)
        return value

    def _extended_shape(self, sample_shape: Any = ()) -> Any:
        return paddle.Size([*map(int, sample_shape), *self.batch_shape, *self.event_shape])

    def _get_checked_instance(self, cls: type, _instance: Any = None) -> Any:
        return copy.copy(self) if _instance is None else _instance

    def expand(self, batch_shape: Any, _instance: Any = None) -> Any:
        new, rank = self._get_checked_instance(type(self), _instance), len(self.batch_shape)
        parameters = {*self.arg_constraints, *self._parameter_names}
        for name, value in vars(self).items():
            if vars(new).setdefault(name, value) is not value:
                continue
            if isinstance(value, paddle.distribution.Distribution):
                vars(new)[name] = value.expand([*batch_shape, *value.batch_shape[rank:]])
            elif name in parameters and isinstance(value, paddle.Tensor):
                vars(new)[name] = _with_shape(value, [*batch_shape, *value.shape[rank:]])
        new._batch_shape = paddle.Size(list(batch_shape))
        return new

    def _undefined(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define this")

    # These also hide the members of the native class, which reads other attributes.
    mean: Any = property(_undefined)
    mode: Any = property(_undefined)
    variance: Any = property(_undefined)
    rsample: Any = _undefined
    log_prob: Any = _undefined
    cdf: Any = _undefined
    icdf: Any = _undefined
    entropy: Any = _undefined
    enumerate_support: Any = _undefined

    @property
    def stddev(self) -> paddle.Tensor:
        return self.variance.sqrt()

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        with paddle.no_grad():
            return self.rsample(sample_shape)

    def sample_n(self, n: int) -> paddle.Tensor:
        return self.sample([n])

    def perplexity(self) -> paddle.Tensor:
        return self.entropy().exp()


class ExponentialFamily(Distribution, paddle.distribution.ExponentialFamily):
    """Derives the entropy and the divergence from a subclass's log normalizer."""

    _family = "ExponentialFamily"

    def _tangent(self) -> tuple[Any, Any, Any]:
        with paddle.enable_grad():
            natural = [x.detach().requires_grad_() for x in self._natural_params]
            level = self._log_normalizer(*natural)
            return natural, level, paddle.grad(level.sum(), natural, create_graph=True)

    def entropy(self) -> paddle.Tensor:
        natural, level, slopes = self._tangent()
        for x, slope in zip(natural, slopes, strict=True):
            level = level - _sum_last(x * slope, x.ndim - len(self.batch_shape))
        return level - self._mean_carrier_measure

    def _divergence(self, q: Any) -> paddle.Tensor:
        if type(q) is not type(self):
            self._undefined()
        natural, level, slopes = self._tangent()
        result = q._log_normalizer(*q._natural_params) - level
        for x, y, slope in zip(natural, q._natural_params, slopes, strict=True):
            result = result - _sum_last((y - x) * slope, len(self.event_shape))
        return result


class Independent(Distribution, paddle.distribution.Independent):
    """Has torch's parameter names, `rsample` and `base_dist`."""

    _family = "Independent"
    mean = property(lambda self: self.base_dist.mean)
    mode = property(lambda self: self.base_dist.mode)
    variance = property(lambda self: self.base_dist.variance)
    has_rsample = property(lambda self: self.base_dist.has_rsample)

    def __init__(
        self, base_distribution: Any, reinterpreted_batch_ndims: int, validate_args: Any = None
    ) -> None:
        self.base_dist = base_distribution
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        shape = [*base_distribution.batch_shape, *base_distribution.event_shape]
        rank = len(base_distribution.batch_shape) - reinterpreted_batch_ndims
        if rank < 0:
            raise ValueError("The base distribution has too few batch dimensions")
        super().__init__(shape[:rank], shape[rank:], validate_args)

    @property
    def has_enumerate_support(self) -> bool:
        return not self.reinterpreted_batch_ndims and self.base_dist.has_enumerate_support

    @dependent_property
    def support(self) -> Any:
        base = self.base_dist.support
        return base and _widened(base, self.reinterpreted_batch_ndims)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.base_dist.sample(sample_shape)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return self.base_dist.rsample(sample_shape)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return _sum_last(self.base_dist.log_prob(value), self.reinterpreted_batch_ndims)

    def entropy(self) -> paddle.Tensor:
        return _sum_last(self.base_dist.entropy(), self.reinterpreted_batch_ndims)

    def enumerate_support(self, expand: bool = True) -> paddle.Tensor:
        if self.reinterpreted_batch_ndims:
            self._undefined()
        return self.base_dist.enumerate_support(expand)


class TransformedDistribution(Distribution, paddle.distribution.TransformedDistribution):
    """Takes torch's transforms, with their caches, and has `cdf` and `icdf`."""

    _family = "TransformedDistribution"
    has_rsample = property(lambda self: self.base_dist.has_rsample)

    def __init__(self, base_distribution: Any, transforms: Any, validate_args: Any = None) -> None:
        self.transforms = transforms if isinstance(transforms, list) else [transforms]
        base, whole = base_distribution, ComposeTransform(self.transforms)
        rank = len(base.event_shape)
        shape = whole.forward_shape([*base.batch_shape, *base.event_shape])
        needed = list(whole.inverse_shape(shape))
        if needed != [*base.batch_shape, *base.event_shape]:
            base = base.expand(needed[: len(needed) - rank])
        missing = whole.domain.event_dim - rank
        self.base_dist = Independent(base, missing) if missing > 0 else base
        cut = len(shape) - whole.codomain.event_dim + min(missing, 0)
        super().__init__(shape[:cut], shape[cut:], validate_args)

    @dependent_property
    def support(self) -> Any:
        if not self.transforms:
            return self.base_dist.support
        image = self.transforms[-1].codomain
        return _widened(image, len(self.event_shape) - image.event_dim)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        with paddle.no_grad():
            return ComposeTransform(self.transforms)(self.base_dist.sample(sample_shape))

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.rsample(sample_shape))

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        y, rank, stretch = self._checked(value), len(self.event_shape), 0
        for transform in reversed(self.transforms):
            x, spare = transform.inv(y), rank - transform.codomain.event_dim
            stretch = stretch + _sum_last(transform.log_abs_det_jacobian(x, y), spare)
            y, rank = x, spare + transform.domain.event_dim
        spare = rank - len(self.base_dist.event_shape)
        return _sum_last(self.base_dist.log_prob(y), spare) - stretch

    def _oriented(self, level: paddle.Tensor) -> paddle.Tensor:
        sign = ComposeTransform(self.transforms).sign
        return level if isinstance(sign, int) and sign == 1 else (level - 0.5) * sign + 0.5

    def cdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return self._oriented(self.base_dist.cdf(ComposeTransform(self.transforms).inv(value)))

    def icdf(self, value: paddle.Tensor) -> paddle.Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.icdf(self._oriented(value)))


class MixtureSameFamily(Distribution):
    """Paddle has no mixture."""

    def __init__(
        self, mixture_distribution: Any, component_distribution: Any, validate_args: Any = None
    ) -> None:
        self.mixture_distribution = mixture_distribution
        self.component_distribution = component_distribution
        *batch_shape, count = component_distribution.batch_shape
        if count != mixture_distribution.logits.shape[-1]:
            raise ValueError("The numbers of weights and of components differ")
        self._axis = -1 - len(component_distribution.event_shape)
        super().__init__(batch_shape, component_distribution.event_shape, validate_args)

    @dependent_property
    def support(self) -> Any:
        base = self.component_distribution.support
        return base and MixtureSameFamilyConstraint(base)

    def _per_component(self, weights: paddle.Tensor) -> paddle.Tensor:
        return weights.reshape([*weights.shape, *[1] * len(self.event_shape)])

    def _average(self, values: paddle.Tensor) -> paddle.Tensor:
        return (self._per_component(self.mixture_distribution.probs) * values).sum(self._axis)

    @property
    def mean(self) -> paddle.Tensor:
        return self._average(self.component_distribution.mean)

    @property
    def variance(self) -> paddle.Tensor:
        offsets = self.component_distribution.mean - self.mean.unsqueeze(self._axis)
        return self._average(self.component_distribution.variance + offsets**2)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        drawn = self.component_distribution.sample(sample_shape)
        picked = self.mixture_distribution.expand(self.batch_shape).sample(sample_shape)
        mask = self._per_component(_is_class(picked, drawn.shape[self._axis]))
        return _either(mask, drawn, 0).sum(self._axis)

    def log_prob(self, x: paddle.Tensor) -> paddle.Tensor:
        each = self.component_distribution.log_prob(self._checked(x).unsqueeze(self._axis))
        return _log_total(each + self.mixture_distribution.logits).squeeze(-1)

    def cdf(self, x: paddle.Tensor) -> paddle.Tensor:
        each = self.component_distribution.cdf(x.unsqueeze(self._axis))
        return (each * self.mixture_distribution.probs).sum(-1)
