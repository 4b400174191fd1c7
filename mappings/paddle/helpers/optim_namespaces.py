"""A stand-in for torch's module, for code that picks an optimizer by name."""

from ...shared.helpers.optimizer_base import Optimizer
from ...shared.helpers.optimizers import SGD, Adam, AdamW
from ...shared.helpers.optimizers_adaptive import (
    ASGD,
    Adadelta,
    Adagrad,
    Adamax,
    NAdam,
    RAdam,
    RMSprop,
    Rprop,
)
from ...shared.helpers.scheduler_namespace import _namespace_of, scheduler_classes
from .optimizer_lbfgs import LBFGS
from .optimizers_rare import Adafactor, Muon, SparseAdam

optimizer_classes = _namespace_of(
    *(Optimizer, SGD, Adam, AdamW, RMSprop, Adagrad, Adadelta, Adamax, NAdam, RAdam),
    *(ASGD, Rprop, SparseAdam, Adafactor, Muon, LBFGS),
    lr_scheduler=scheduler_classes,
)
