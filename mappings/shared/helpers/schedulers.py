"""Schedulers that write into an optimizer's `param_groups`, and so can follow one another."""

import bisect
import collections
import math
import types
from typing import Any

from .optimizer_base import _python_numbers


def _for_each_group(optimizer: Any, value: Any, name: str) -> list[Any]:
    """Repeat an option for every parameter group, unless it is given for each."""
    count = len(optimizer.param_groups)
    if not isinstance(value, list | tuple):
        return [value] * count
    if len(value) != count:
        raise ValueError(f"{name} has {len(value)} items for {count} parameter groups")
    return list(value)


def _half_cosine(progress: float) -> float:
    """Fall from 1 to 0 along half a cosine wave."""
    return (1 + math.cos(math.pi * progress)) / 2


def _function_state(function: Any) -> dict[str, Any] | None:
    """Save the attributes of a callable object; a plain function has no state."""
    return (
        None
        if function is None or isinstance(function, types.FunctionType)
        else dict(vars(function))
    )


class LRScheduler:
    """Takes an optimizer and gives a rate for each of its groups."""

    # Every scheduler takes `verbose`, as older versions of torch did, and prints nothing.
    _get_lr_called_within_step = False
    _is_initial = False

    def __init__(self, optimizer: Any, last_epoch: int = -1, verbose: Any = False) -> None:
        if not hasattr(optimizer, "param_groups"):
            raise TypeError(f"{type(optimizer).__name__} is not an Optimizer")
        for group in optimizer.param_groups:
            if last_epoch == -1:
                group.setdefault("initial_lr", group["lr"])
            elif "initial_lr" not in group:
                raise KeyError("a group has no 'initial_lr'; load the optimizer's state first")
        self.optimizer, self.last_epoch = optimizer, last_epoch
        self.base_lrs = [group["initial_lr"] for group in optimizer.param_groups]
        self._initial_step()

    def _initial_step(self) -> None:
        self._step_count, self._is_initial = 0, True
        self.step()
        self._is_initial = False

    def _rates_times(self, factor: float = 1) -> list[Any]:
        return [group["lr"] * factor for group in self.optimizer.param_groups]

    def _update_lr(self, epoch: Any = None) -> None:
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        jump = None if epoch is None else getattr(self, "_get_closed_form_lr", None)
        self._get_lr_called_within_step = True
        rates = (jump or self.get_lr)()
        self._get_lr_called_within_step = False
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate
        self._last_lr = self._rates_times()

    def step(self, epoch: Any = None) -> None:
        self._step_count += 1
        self._update_lr(epoch)

    def get_lr(self) -> list[Any]:
        raise NotImplementedError(f"{type(self).__name__} must define get_lr()")

    def get_last_lr(self) -> list[Any]:
        return self._last_lr

    def state_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "optimizer"}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)


class _FunctionLR(LRScheduler):
    """A scheduler with a function for each group, which a state dict leaves out."""

    def __init__(
        self, optimizer: Any, lr_lambda: Any, last_epoch: int = -1, verbose: Any = False
    ) -> None:
        self.lr_lambdas = _for_each_group(optimizer, lr_lambda, "lr_lambda")
        super().__init__(optimizer, last_epoch)

    def _scaled(self, rates: list[Any]) -> list[Any]:
        return [r * f(self.last_epoch) for r, f in zip(rates, self.lr_lambdas, strict=True)]

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"lr_lambdas": list(map(_function_state, self.lr_lambdas))}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict({**state_dict, "lr_lambdas": self.lr_lambdas})
        for function, state in zip(self.lr_lambdas, state_dict["lr_lambdas"], strict=False):
            if state:
                vars(function).update(state)


class LambdaLR(_FunctionLR):
    """Sets the initial rate times a function of the epoch."""

    def get_lr(self) -> list[Any]:
        return self._scaled(self.base_lrs)


class MultiplicativeLR(_FunctionLR):
    """Multiplies the current rate by a function of the epoch."""

    def get_lr(self) -> list[Any]:
        return self._rates_times() if self._is_initial else self._scaled(self._rates_times())


class StepLR(LRScheduler):
    """Multiplies the rate by `gamma` every `step_size` epochs."""

    def __init__(
        self,
        optimizer: Any,
        step_size: int,
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        self.step_size, self.gamma = step_size, gamma
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        is_due = self.last_epoch != 0 and self.last_epoch % self.step_size == 0
        return self._rates_times(self.gamma if is_due else 1)

    def _get_closed_form_lr(self) -> list[Any]:
        return [lr * self.gamma ** (self.last_epoch // self.step_size) for lr in self.base_lrs]


class MultiStepLR(LRScheduler):
    """Multiplies the rate by `gamma` at each milestone."""

    def __init__(
        self,
        optimizer: Any,
        milestones: Any,
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        self.milestones, self.gamma = collections.Counter(milestones), gamma
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        times = self.milestones.get(self.last_epoch)
        return self._rates_times(self.gamma**times if times else 1)

    def _get_closed_form_lr(self) -> list[Any]:
        passed = sum(times for epoch, times in self.milestones.items() if epoch <= self.last_epoch)
        return [lr * self.gamma**passed for lr in self.base_lrs]


class ExponentialLR(LRScheduler):
    """Multiplies the rate by `gamma` every epoch."""

    def __init__(
        self, optimizer: Any, gamma: float, last_epoch: int = -1, verbose: Any = False
    ) -> None:
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        return self._rates_times(1 if self._is_initial else self.gamma)

    def _get_closed_form_lr(self) -> list[Any]:
        return [lr * self.gamma**self.last_epoch for lr in self.base_lrs]


class ConstantLR(LRScheduler):
    """Holds the rate at `factor` times its value for `total_iters` epochs."""

    def __init__(
        self,
        optimizer: Any,
        factor: float = 1 / 3,
        total_iters: int = 5,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        if not 0 <= factor <= 1:
            raise ValueError(f"factor must be in [0, 1], but is {factor}")
        self.factor, self.total_iters = factor, total_iters
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        if self.last_epoch == 0:
            return self._rates_times(self.factor)
        return self._rates_times(1 / self.factor if self.last_epoch == self.total_iters else 1)

    def _get_closed_form_lr(self) -> list[Any]:
        factor = self.factor if self.last_epoch < self.total_iters else 1.0
        return [lr * factor for lr in self.base_lrs]


class LinearLR(LRScheduler):
    """Moves a factor of the rate along a line."""

    def __init__(
        self,
        optimizer: Any,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        if not (0 < start_factor <= 1 and 0 <= end_factor <= 1):
            raise ValueError("start_factor must be in (0, 1] and end_factor in [0, 1]")
        self.start_factor, self.end_factor, self.total_iters = start_factor, end_factor, total_iters
        super().__init__(optimizer, last_epoch)

    def _factor_at(self, epoch: float) -> float:
        progress = min(epoch, self.total_iters) / self.total_iters
        return self.start_factor + (self.end_factor - self.start_factor) * progress

    def get_lr(self) -> list[Any]:
        epoch = self.last_epoch
        if epoch == 0:
            return self._rates_times(self.start_factor)
        if self._is_initial or epoch > self.total_iters:
            return self._rates_times()
        return self._rates_times(self._factor_at(epoch) / self._factor_at(epoch - 1))

    def _get_closed_form_lr(self) -> list[Any]:
        return [lr * self._factor_at(self.last_epoch) for lr in self.base_lrs]


class PolynomialLR(LRScheduler):
    """Takes the rate to zero along a power of the time that is left."""

    def __init__(
        self,
        optimizer: Any,
        total_iters: int = 5,
        power: float = 1.0,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        self.total_iters, self.power = total_iters, power
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        left = self.total_iters - self.last_epoch
        is_still = self._is_initial or left < 0
        return self._rates_times(1 if is_still else (left / (left + 1)) ** self.power)

    def _get_closed_form_lr(self) -> list[Any]:
        left = max(0.0, 1 - self.last_epoch / self.total_iters)
        return [lr * left**self.power for lr in self.base_lrs]


class CosineAnnealingLR(LRScheduler):
    """Takes the rate to `eta_min` along a cosine wave."""

    def __init__(
        self,
        optimizer: Any,
        T_max: int,
        eta_min: float = 0.0,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        self.T_max, self.eta_min = T_max, eta_min
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        epoch, floor, rates = self.last_epoch, self.eta_min, self._rates_times()
        if self._is_initial:
            return rates
        if self._step_count == 1 and epoch > 0:
            return CosineAnnealingLR._get_closed_form_lr(self)
        if (epoch - 1) % (2 * self.T_max) == self.T_max:  # no ratio leads out of the trough
            rise = 1 - _half_cosine(1 / self.T_max)
            return [lr + (top - floor) * rise for lr, top in zip(rates, self.base_lrs, strict=True)]
        ratio = _half_cosine(epoch / self.T_max) / _half_cosine((epoch - 1) / self.T_max)
        return [floor + (lr - floor) * ratio for lr in rates]

    def _get_closed_form_lr(self) -> list[Any]:
        height = _half_cosine(self.last_epoch / self.T_max)
        return [self.eta_min + (lr - self.eta_min) * height for lr in self.base_lrs]


class _CompoundLR(LRScheduler):
    """A scheduler that is made of others."""

    def __init__(self, optimizer: Any, schedulers: Any) -> None:
        if not schedulers:
            raise ValueError(f"{type(self).__name__} needs at least one scheduler")
        self.optimizer, self._schedulers = optimizer or schedulers[0].optimizer, schedulers
        for scheduler in schedulers:
            if scheduler.optimizer is not self.optimizer:
                raise ValueError("the schedulers must all belong to the same optimizer")
            if hasattr(scheduler, "num_bad_epochs"):
                raise ValueError("ReduceLROnPlateau needs a metric, so it must be stepped alone")
        self._last_lr = self._rates_times()

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"_schedulers": [s.state_dict() for s in self._schedulers]}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict({**state_dict, "_schedulers": self._schedulers})
        for scheduler, state in zip(self._schedulers, state_dict["_schedulers"], strict=True):
            scheduler.load_state_dict(state)


class ChainedScheduler(_CompoundLR):
    """Steps several schedulers each epoch."""

    def __init__(self, schedulers: Any, optimizer: Any = None) -> None:
        super().__init__(optimizer, schedulers)

    def step(self) -> None:  # type: ignore[override]
        for scheduler in self._schedulers:
            scheduler.step()
        self._last_lr = self._rates_times()


class SequentialLR(_CompoundLR):
    """Hands over from one scheduler to the next at each milestone."""

    def __init__(
        self,
        optimizer: Any,
        schedulers: Any,
        milestones: Any,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        super().__init__(optimizer, schedulers)
        if len(milestones) != len(schedulers) - 1:
            raise ValueError(f"{len(schedulers)} schedulers need {len(schedulers) - 1} milestones")
        self._milestones, self.last_epoch = milestones, last_epoch + 1
        # Each scheduler took a step when it was built, and only the first one should have.
        for group in optimizer.param_groups:
            group["lr"] = group["initial_lr"]
        self.recursive_undo()
        first = schedulers[bisect.bisect(milestones, 0)]
        first._initial_step()
        self._last_lr = first.get_last_lr()

    def recursive_undo(self, sched: Any = None) -> None:
        sched = sched or self
        for part in getattr(sched, "_schedulers", ()):
            self.recursive_undo(part)
        if hasattr(sched, "last_epoch") and not hasattr(sched, "_schedulers"):
            sched.last_epoch -= 1

    def step(self) -> None:  # type: ignore[override]
        self.last_epoch += 1
        current = self._schedulers[bisect.bisect(self._milestones, self.last_epoch)]
        if self.last_epoch in self._milestones:
            current._update_lr(0)
        else:
            current.step()
        self._last_lr = current.get_last_lr()


class ReduceLROnPlateau(LRScheduler):
    """Lowers the rate once a metric has stopped improving."""

    def __init__(
        self,
        optimizer: Any,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: Any = 0,
        eps: float = 1e-8,
        verbose: Any = False,
    ) -> None:
        if factor >= 1:
            raise ValueError(f"factor must be below 1, but is {factor}")
        self.optimizer, self.factor, self.patience = optimizer, factor, patience
        self.cooldown, self.eps, self.last_epoch = cooldown, eps, 0
        self.min_lrs = _for_each_group(optimizer, min_lr, "min_lr")
        self.default_min_lr = None if isinstance(min_lr, list | tuple) else min_lr
        self._last_lr = self._rates_times()
        self._init_is_better(mode, threshold, threshold_mode)
        self._reset()

    def _init_is_better(self, mode: str, threshold: float, threshold_mode: str) -> None:
        if mode not in ("min", "max") or threshold_mode not in ("rel", "abs"):
            raise ValueError("mode must be 'min' or 'max', and threshold_mode 'rel' or 'abs'")
        self.mode, self.threshold, self.threshold_mode = mode, threshold, threshold_mode
        self.mode_worse = math.inf if mode == "min" else -math.inf

    def _reset(self) -> None:
        self.best, self.cooldown_counter, self.num_bad_epochs = self.mode_worse, 0, 0

    def _is_better(self, a: float, best: float) -> bool:
        margin = -self.threshold if self.mode == "min" else self.threshold
        bar = best * (1 + margin) if self.threshold_mode == "rel" else best + margin
        return a < bar if self.mode == "min" else a > bar

    @property
    def in_cooldown(self) -> bool:
        return self.cooldown_counter > 0

    def _reduce_lr(self, epoch: int) -> None:
        groups = self.optimizer.param_groups
        if len(groups) != len(self.min_lrs):  # a group was added
            floors = self.min_lrs if self.default_min_lr is None else self.default_min_lr
            self.min_lrs = _for_each_group(self.optimizer, floors, "min_lr")
        for group, floor in zip(groups, self.min_lrs, strict=True):
            rate = _python_numbers(group["lr"])
            lower = max(rate * self.factor, floor)
            if rate - lower > self.eps:
                group["lr"] = lower

    def step(self, metrics: Any, epoch: Any = None) -> None:  # type: ignore[override]
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        value = float(_python_numbers(metrics))
        self.num_bad_epochs += 1
        if self._is_better(value, self.best):
            self.best, self.num_bad_epochs = value, 0
        if self.in_cooldown:
            self.cooldown_counter, self.num_bad_epochs = self.cooldown_counter - 1, 0
        if self.num_bad_epochs > self.patience:
            self._reduce_lr(self.last_epoch)
            self.cooldown_counter, self.num_bad_epochs = self.cooldown, 0
        self._last_lr = self._rates_times()
