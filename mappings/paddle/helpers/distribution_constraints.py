"""The sets of values that parameters and samples may take."""

import itertools
import math
from typing import Any

import paddle

from .distribution_tools import _as_floats, _sum_last


class Constraint:
    """A set of valid values; Paddle has no public one."""

    is_discrete: Any = False
    event_dim: Any = 0

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        raise NotImplementedError


class _Predicate(Constraint):
    """A constraint without parameters, given by its test."""

    def __init__(self, test: Any, event_dim: int = 0, is_discrete: bool = False) -> None:
        self._test, self.event_dim, self.is_discrete = test, event_dim, is_discrete

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        return self._test(_as_floats(value).detach())


class _Range(Constraint):
    """The numbers between two bounds."""

    _includes = (True, True)

    def __init__(self, lower_bound: Any, upper_bound: Any) -> None:
        self.lower_bound, self.upper_bound = lower_bound, upper_bound

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        value, bounds = _as_floats(value), (self.lower_bound, self.upper_bound)
        low, high = (_as_floats(x) if isinstance(x, paddle.Tensor) else float(x) for x in bounds)
        above = value >= low if self._includes[0] else value > low
        inside = above & (value <= high if self._includes[1] else value < high)
        return inside & (value == value.floor()) if self.is_discrete else inside


class constraint_interval(_Range):
    """A closed interval."""


class constraint_half_open_interval(_Range):
    """An interval without its upper bound."""

    _includes = (True, False)


class constraint_integer_interval(_Range):
    """The whole numbers of a closed interval."""

    is_discrete = True


class constraint_greater_than(_Range):
    """The numbers above a bound."""

    _includes = (False, True)

    def __init__(self, lower_bound: Any) -> None:
        super().__init__(lower_bound, math.inf)


class constraint_greater_than_eq(_Range):
    """The numbers from a bound upwards."""

    def __init__(self, lower_bound: Any) -> None:
        super().__init__(lower_bound, math.inf)


class constraint_less_than(_Range):
    """The numbers below a bound."""

    _includes = (True, False)

    def __init__(self, upper_bound: Any) -> None:
        super().__init__(-math.inf, upper_bound)


class constraint_independent(Constraint):
    """Holds for an event where the base constraint holds along its last axes."""

    def __init__(self, base_constraint: Any, reinterpreted_batch_ndims: int) -> None:
        self.base_constraint = base_constraint
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        self.is_discrete = base_constraint.is_discrete
        self.event_dim = base_constraint.event_dim + reinterpreted_batch_ndims

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        return _sum_last(~self.base_constraint.check(value), self.reinterpreted_batch_ndims) == 0


def _widened(constraint: Any, count: int) -> Any:
    """Add `count` axes to a constraint's event, if any."""
    return constraint_independent(constraint, count) if count > 0 else constraint


class MixtureSameFamilyConstraint(Constraint):
    """Holds where the constraint of every component does."""

    def __init__(self, base_constraint: Any) -> None:
        self.base_constraint = base_constraint
        self.is_discrete, self.event_dim = base_constraint.is_discrete, base_constraint.event_dim

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        return self.base_constraint.check(value.unsqueeze(-1 - self.event_dim)).all(-1)


class constraint_multinomial(Constraint):
    """Counts whose total does not pass a bound."""

    is_discrete = True
    event_dim = 1

    def __init__(self, upper_bound: Any) -> None:
        self.upper_bound = upper_bound

    def check(self, x: paddle.Tensor) -> paddle.Tensor:
        return (x >= 0).all(-1) & constraint_interval(0, self.upper_bound).check(x.sum(-1))


class constraint_stack(Constraint):
    """One constraint for each slice along an axis."""

    def __init__(self, cseq: Any, dim: int = 0) -> None:
        self.cseq, self.dim = list(cseq), dim
        self.is_discrete = any(part.is_discrete for part in self.cseq)
        self.event_dim = max(part.event_dim for part in self.cseq)
        self.event_dim += self.event_dim + dim < 0

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        pairs = zip(self.cseq, value.unbind(self.dim), strict=False)
        return paddle.stack([part.check(piece) for part, piece in pairs], self.dim)


class constraint_cat(Constraint):
    """One constraint for each run of slices along an axis."""

    def __init__(self, cseq: Any, dim: int = 0, lengths: Any = None) -> None:
        self.cseq, self.dim = list(cseq), dim
        self.lengths = list(lengths or [1] * len(self.cseq))
        self.is_discrete = any(part.is_discrete for part in self.cseq)
        self.event_dim = max(part.event_dim for part in self.cseq)

    def check(self, value: paddle.Tensor) -> paddle.Tensor:
        spans = itertools.pairwise([0, *itertools.accumulate(self.lengths)])
        pieces = (paddle.slice(value, [self.dim], [start], [end]) for start, end in spans)
        pairs = zip(self.cseq, pieces, strict=True)
        return paddle.concat([part.check(piece) for part, piece in pairs], self.dim)


class _Dependent(Constraint):
    """Stands for a constraint that depends on other values."""

    def __init__(self, *, is_discrete: Any = None, event_dim: Any = None) -> None:
        self.is_discrete, self.event_dim = is_discrete, event_dim

    def __call__(self, **known: Any) -> Any:
        return _Dependent(**{"is_discrete": self.is_discrete, "event_dim": self.event_dim} | known)

    def check(self, x: paddle.Tensor) -> paddle.Tensor:
        raise ValueError("A dependent constraint cannot be checked")


class dependent_property(_Dependent):
    """A property on an instance, and a dependent constraint on its class."""

    def __init__(self, fn: Any = None, **known: Any) -> None:
        super().__init__(**known)
        self._getter = fn

    def __call__(self, fn: Any = None, **known: Any) -> Any:
        return dependent_property(fn, is_discrete=self.is_discrete, event_dim=self.event_dim)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else self._getter(instance)


def is_dependent(constraint: Any) -> bool:
    """Tell whether a constraint depends on other values."""
    return isinstance(constraint, _Dependent)


def _is_square(x: paddle.Tensor) -> paddle.Tensor:
    """Give one answer for each matrix."""
    return paddle.full(x.shape[:-2], x.shape[-1] == x.shape[-2], "bool")


def _is_symmetric(x: paddle.Tensor) -> paddle.Tensor:
    """Allow for rounding."""
    if x.shape[-1] != x.shape[-2]:
        return _is_square(x)
    return paddle.isclose(x, x.mT, atol=1e-6).all([-2, -1])


def _lowest_eigenvalue(x: paddle.Tensor) -> paddle.Tensor:
    """Give NaN for a matrix that is not symmetric."""
    is_symmetric = _is_symmetric(x)
    lowest = paddle.full(x.shape[:-2], math.nan, "float64")
    if not is_symmetric.any():
        return lowest
    return paddle.where(is_symmetric, paddle.linalg.eigvalsh(x.astype("float64"))[..., 0], lowest)


def _is_cholesky_factor(x: paddle.Tensor) -> paddle.Tensor:
    """Test for a lower triangle with a positive diagonal."""
    return (x == x.tril()).all([-2, -1]) & (x.diagonal(0, -2, -1) > 0).all(-1)


def _is_correlation_factor(x: paddle.Tensor) -> paddle.Tensor:
    """Test for a Cholesky factor whose rows have length 1."""
    error = ((x * x).sum(-1).sqrt() - 1).abs()
    return _is_cholesky_factor(x) & (error <= paddle.finfo(x.dtype).eps * 10 * x.shape[-1]).all(-1)


def _is_on_simplex(x: paddle.Tensor) -> paddle.Tensor:
    """Sum in float64, as Paddle's float32 sum of many items drifts past the tolerance."""
    return (x >= 0).all(-1) & ((x.astype("float64").sum(-1) - 1).abs() < 1e-6)


constraint_dependent = _Dependent()
constraint_real = _Predicate(lambda x: ~x.isnan())
constraint_real_vector = constraint_independent(constraint_real, 1)
constraint_positive = constraint_greater_than(0.0)
constraint_nonnegative = constraint_greater_than_eq(0.0)
constraint_unit_interval = constraint_interval(0.0, 1.0)
constraint_boolean = constraint_integer_interval(0, 1)
constraint_nonnegative_integer = constraint_integer_interval(0, math.inf)
constraint_positive_integer = constraint_integer_interval(1, math.inf)
constraint_simplex = _Predicate(_is_on_simplex, 1)
constraint_one_hot = _Predicate(lambda x: ((x == 0) | (x == 1)).all(-1) & (x.sum(-1) == 1), 1, True)
constraint_square = _Predicate(_is_square, 2)
constraint_symmetric = _Predicate(_is_symmetric, 2)
constraint_lower_triangular = _Predicate(lambda x: (x == x.tril()).all([-2, -1]), 2)
constraint_lower_cholesky = _Predicate(_is_cholesky_factor, 2)
constraint_corr_cholesky = _Predicate(_is_correlation_factor, 2)
constraint_positive_definite = _Predicate(lambda x: _lowest_eigenvalue(x) > 0, 2)
constraint_positive_semidefinite = _Predicate(lambda x: _lowest_eigenvalue(x) >= 0, 2)
