"""The choice of a transform onto the values that a constraint allows."""

from typing import Any

from .distribution_constraints import (
    _Predicate,
    constraint_cat,
    constraint_corr_cholesky,
    constraint_greater_than,
    constraint_greater_than_eq,
    constraint_half_open_interval,
    constraint_independent,
    constraint_interval,
    constraint_less_than,
    constraint_lower_cholesky,
    constraint_nonnegative,
    constraint_positive,
    constraint_positive_definite,
    constraint_positive_semidefinite,
    constraint_real,
    constraint_simplex,
    constraint_stack,
    constraint_unit_interval,
)
from .distribution_maps import (
    AffineTransform,
    CorrCholeskyTransform,
    ExpTransform,
    LowerCholeskyTransform,
    PositiveDefiniteTransform,
    SigmoidTransform,
    SoftmaxTransform,
    StickBreakingTransform,
)
from .distribution_transforms import (
    CatTransform,
    ComposeTransform,
    IndependentTransform,
    StackTransform,
    identity_transform,
)


class ConstraintRegistry:
    """Finds a transform for each kind of constraint, which Paddle cannot."""

    def __init__(self) -> None:
        self._factories: dict[Any, Any] = {}

    def _kind(self, constraint: Any) -> Any:
        return constraint if isinstance(constraint, type | _Predicate) else type(constraint)

    def register(self, constraint: Any, factory: Any = None) -> Any:
        if factory is None:
            return lambda decorated: self.register(constraint, decorated)
        self._factories[self._kind(constraint)] = factory
        return factory

    def __call__(self, constraint: Any) -> Any:
        if self._kind(constraint) not in self._factories:
            raise NotImplementedError(f"No transform is registered for {constraint}")
        return self._factories[self._kind(constraint)](constraint)


def _onto_range(c: Any) -> Any:
    """Map the real line onto an interval or a half line."""
    if c is constraint_positive or c is constraint_nonnegative:
        return ExpTransform()
    if c is constraint_unit_interval:
        return SigmoidTransform()
    if isinstance(c, constraint_less_than):
        return ComposeTransform([ExpTransform(), AffineTransform(c.upper_bound, -1)])
    if isinstance(c, constraint_greater_than | constraint_greater_than_eq):
        return ComposeTransform([ExpTransform(), AffineTransform(c.lower_bound, 1)])
    stretch = AffineTransform(c.lower_bound, c.upper_bound - c.lower_bound)
    return ComposeTransform([SigmoidTransform(), stretch])


def _standard_registry(is_bijective: bool) -> ConstraintRegistry:
    """Register the constraints that torch knows."""
    onto = ConstraintRegistry()
    onto.register(constraint_real, lambda _: identity_transform)
    onto.register(constraint_corr_cholesky, lambda _: CorrCholeskyTransform())
    onto.register(constraint_cat, lambda c: CatTransform(map(onto, c.cseq), c.dim, c.lengths))
    onto.register(constraint_stack, lambda c: StackTransform(map(onto, c.cseq), c.dim))
    onto.register(
        constraint_independent,
        lambda c: IndependentTransform(onto(c.base_constraint), c.reinterpreted_batch_ndims),
    )
    half_lines = constraint_greater_than, constraint_greater_than_eq, constraint_less_than
    for kind in (*half_lines, constraint_interval, constraint_half_open_interval):
        onto.register(kind, _onto_range)
    if is_bijective:
        onto.register(constraint_simplex, lambda _: StickBreakingTransform())
    else:
        onto.register(constraint_simplex, lambda _: SoftmaxTransform())
        onto.register(constraint_lower_cholesky, lambda _: LowerCholeskyTransform())
        onto.register(constraint_positive_definite, lambda _: PositiveDefiniteTransform())
        onto.register(constraint_positive_semidefinite, lambda _: PositiveDefiniteTransform())
    return onto


biject_to = _standard_registry(True)
transform_to = _standard_registry(False)
