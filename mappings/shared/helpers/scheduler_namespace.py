"""A stand-in for torch's module, for code that picks a scheduler by name."""

import types
from typing import Any

from .schedulers import (
    ChainedScheduler,
    ConstantLR,
    CosineAnnealingLR,
    ExponentialLR,
    LambdaLR,
    LinearLR,
    LRScheduler,
    MultiplicativeLR,
    MultiStepLR,
    PolynomialLR,
    ReduceLROnPlateau,
    SequentialLR,
    StepLR,
)
from .schedulers_cyclic import CosineAnnealingWarmRestarts, CyclicLR, OneCycleLR


def _namespace_of(*classes: type, **others: Any) -> Any:
    """Gather classes under their own names."""
    return types.SimpleNamespace(**{cls.__name__: cls for cls in classes}, **others)


scheduler_classes = _namespace_of(
    *(LRScheduler, StepLR, MultiStepLR, ExponentialLR, ConstantLR, LinearLR, PolynomialLR),
    *(LambdaLR, MultiplicativeLR, ReduceLROnPlateau, SequentialLR, ChainedScheduler),
    *(CosineAnnealingLR, CosineAnnealingWarmRestarts, CyclicLR, OneCycleLR),
    _LRScheduler=LRScheduler,
)
