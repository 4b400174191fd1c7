"""Stand-ins for torch's modules, for code that picks an optimizer or a scheduler by name."""

import types
from typing import Any

from .optimizer_base import Optimizer
from .optimizer_lbfgs import LBFGS
from .optimizers import SGD, Adam, AdamW
from .optimizers_adaptive import (
    ASGD,
    Adadelta,
    Adafactor,
    Adagrad,
    Adamax,
    Muon,
    NAdam,
    RAdam,
    RMSprop,
    Rprop,
    SparseAdam,
)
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
optimizer_classes = _namespace_of(
    *(Optimizer, SGD, Adam, AdamW, RMSprop, Adagrad, Adadelta, Adamax, NAdam, RAdam),
    *(ASGD, Rprop, SparseAdam, Adafactor, Muon, LBFGS),
    lr_scheduler=scheduler_classes,
)
