"""Invertible maps of random variables: the base class, and those built from other maps."""

import copy
import math
from typing import Any

import paddle

from .distribution_constraints import _widened, constraint_cat, constraint_real, constraint_stack
from .distribution_tools import _sum_last


class _InverseTransform(paddle.distribution.Transform):
    """The other direction of a transform, which shares its cache."""

    domain = property(lambda self: self.inv.codomain)
    codomain = property(lambda self: self.inv.domain)
    bijective = property(lambda self: self.inv.bijective)
    sign = property(lambda self: self.inv.sign)
    event_dim = property(lambda self: self.inv.event_dim)

    def __init__(self, transform: Any) -> None:
        self.inv = transform

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self.inv == other.inv

    def __call__(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.inv._inv_call(x)

    def with_cache(self, cache_size: int = 1) -> Any:
        return self.inv.with_cache(cache_size).inv

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return -self.inv.log_abs_det_jacobian(y, x)

    def forward_shape(self, shape: Any) -> Any:
        return self.inv.inverse_shape(shape)

    def inverse_shape(self, shape: Any) -> Any:
        return self.inv.forward_shape(shape)


class Transform(paddle.distribution.Transform):
    """torch's interface to a transform: `inv`, a cache, and a Jacobian that sees both sides."""

    bijective: Any = False
    domain: Any
    codomain: Any
    _settings: Any = None  # the attributes that decide equality; None leaves it to identity
    _cache_size = 0
    _cached_x_y: Any = (None, None)

    def __init__(self, cache_size: int = 0) -> None:
        if cache_size not in (0, 1):
            raise ValueError("cache_size must be 0 or 1")
        self._cache_size = cache_size

    def __eq__(self, other: Any) -> bool:
        if self._settings is None or type(other) is not type(self):
            return self is other
        answers = (getattr(self, name) == getattr(other, name) for name in self._settings)
        return all(x.all() if isinstance(x, paddle.Tensor) else x for x in answers)

    def __call__(self, x: paddle.Tensor) -> paddle.Tensor:
        y = self._cached_x_y[1] if x is self._cached_x_y[0] else self._call(x)
        if self._cache_size:
            self._cached_x_y = x, y
        return y

    def _inv_call(self, y: paddle.Tensor) -> paddle.Tensor:
        x = self._cached_x_y[0] if y is self._cached_x_y[1] else self._inverse(y)
        if self._cache_size:
            self._cached_x_y = x, y
        return x

    def _undefined(self, *args: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define this")

    _call: Any = _undefined
    _inverse: Any = _undefined
    log_abs_det_jacobian: Any = _undefined
    sign: Any = property(_undefined)

    @property
    def inv(self) -> Any:
        return _InverseTransform(self)

    @property
    def event_dim(self) -> int:
        if self.domain.event_dim != self.codomain.event_dim:
            raise ValueError("The domain and the codomain have different event_dim")
        return self.domain.event_dim

    def with_cache(self, cache_size: int = 1) -> Any:
        if cache_size == self._cache_size:
            return self
        new = copy.copy(self)
        new._cache_size, new._cached_x_y = cache_size, (None, None)
        return new

    def forward_shape(self, shape: Any) -> Any:
        return shape

    def inverse_shape(self, shape: Any) -> Any:
        return shape


class ComposeTransform(Transform, paddle.distribution.ChainTransform):
    """Chains transforms that have torch's interface."""

    _settings = ("parts",)
    bijective = property(lambda self: all(part.bijective for part in self.parts))
    sign = property(lambda self: math.prod(part.sign for part in self.parts))

    def __init__(self, parts: Any, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.parts = [part.with_cache() for part in parts] if cache_size else parts

    def _ranks(self) -> list[int]:
        """The event's rank before each part and after the last, as low as all of them allow."""
        ranks, lowest = [0], 0
        for part in self.parts:
            lowest = max(lowest, part.domain.event_dim - ranks[-1])
            ranks.append(ranks[-1] + part.codomain.event_dim - part.domain.event_dim)
        return [rank + lowest for rank in ranks]

    @property
    def domain(self) -> Any:
        first = self.parts[0].domain if self.parts else constraint_real
        return _widened(first, self._ranks()[0] - first.event_dim)

    @property
    def codomain(self) -> Any:
        last = self.parts[-1].codomain if self.parts else constraint_real
        return _widened(last, self._ranks()[-1] - last.event_dim)

    @property
    def inv(self) -> Any:
        return ComposeTransform([part.inv for part in reversed(self.parts)])

    def with_cache(self, cache_size: int = 1) -> Any:
        return self if cache_size == self._cache_size else ComposeTransform(self.parts, cache_size)

    def __call__(self, x: paddle.Tensor) -> paddle.Tensor:
        for part in self.parts:
            x = part(x)
        return x

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        terms: list[paddle.Tensor] = []
        for part, rank in zip(self.parts, self._ranks(), strict=False):
            after = y if len(terms) == len(self.parts) - 1 else part(x)
            spare = rank - part.domain.event_dim
            terms.append(_sum_last(part.log_abs_det_jacobian(x, after), spare))
            x = after
        return sum(terms) if terms else paddle.zeros_like(x)

    def forward_shape(self, shape: Any) -> Any:
        for part in self.parts:
            shape = part.forward_shape(shape)
        return shape

    def inverse_shape(self, shape: Any) -> Any:
        return self.inv.forward_shape(shape)


identity_transform = ComposeTransform([])


class IndependentTransform(Transform, paddle.distribution.IndependentTransform):
    """Treats the last axes as one event, for a transform that has torch's interface."""

    bijective = property(lambda self: self.base_transform.bijective)
    sign = property(lambda self: self.base_transform.sign)

    def __init__(
        self, base_transform: Any, reinterpreted_batch_ndims: int, cache_size: int = 0
    ) -> None:
        super().__init__(cache_size)
        self.base_transform = base_transform.with_cache(cache_size)
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        self.domain = _widened(base_transform.domain, reinterpreted_batch_ndims)
        self.codomain = _widened(base_transform.codomain, reinterpreted_batch_ndims)

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.base_transform(x)

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return self.base_transform.inv(y)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        each = self.base_transform.log_abs_det_jacobian(x, y)
        return _sum_last(each, self.reinterpreted_batch_ndims)

    def forward_shape(self, shape: Any) -> Any:
        return self.base_transform.forward_shape(shape)

    def inverse_shape(self, shape: Any) -> Any:
        return self.base_transform.inverse_shape(shape)


class StackTransform(Transform, paddle.distribution.StackTransform):
    """One transform for each slice along an axis, with torch's interface."""

    transforms: Any = None
    bijective = property(lambda self: all(part.bijective for part in self.transforms))

    def __init__(self, tseq: Any, dim: int = 0, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.transforms, self.dim = list(tseq), dim
        self.domain = constraint_stack([part.domain for part in self.transforms], dim)
        self.codomain = constraint_stack([part.codomain for part in self.transforms], dim)

    def _slices(self, *tensors: paddle.Tensor) -> Any:
        return zip(self.transforms, *(x.unbind(self.dim) for x in tensors), strict=True)

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return paddle.stack([part(piece) for part, piece in self._slices(x)], self.dim)

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return paddle.stack([part.inv(piece) for part, piece in self._slices(y)], self.dim)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        terms = [part.log_abs_det_jacobian(a, b) for part, a, b in self._slices(x, y)]
        return paddle.stack(terms, self.dim)


class CatTransform(Transform):
    """One transform for each run of slices along an axis, which Paddle lacks."""

    bijective = property(lambda self: all(part.bijective for part in self.transforms))
    event_dim = property(lambda self: max(part.event_dim for part in self.transforms))
    length = property(lambda self: sum(self.lengths))

    def __init__(self, tseq: Any, dim: int = 0, lengths: Any = None, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.transforms, self.dim = list(tseq), dim
        self.lengths = list(lengths or [1] * len(self.transforms))
        self.domain = constraint_cat([t.domain for t in self.transforms], dim, self.lengths)
        self.codomain = constraint_cat([t.codomain for t in self.transforms], dim, self.lengths)

    def _runs(self, *tensors: paddle.Tensor) -> Any:
        pieces = (paddle.split(x, self.lengths, self.dim) for x in tensors)
        return zip(self.transforms, *pieces, strict=True)

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return paddle.concat([part(piece) for part, piece in self._runs(x)], self.dim)

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return paddle.concat([part.inv(piece) for part, piece in self._runs(y)], self.dim)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        terms = [
            _sum_last(part.log_abs_det_jacobian(a, b), self.event_dim - part.event_dim)
            for part, a, b in self._runs(x, y)
        ]
        axis = self.dim % x.ndim
        return paddle.concat(terms, axis) if axis < x.ndim - self.event_dim else sum(terms)
