"""Schedulers whose rate rises again, two of which also drive the momentum."""

import math
from typing import Any

from .schedulers import LRScheduler, _for_each_group, _function_state, _half_cosine


class CosineAnnealingWarmRestarts(LRScheduler):
    """Anneals along a cosine wave, and starts again with a period `T_mult` times as long."""

    def __init__(
        self,
        optimizer: Any,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0.0,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        if not all(isinstance(number, int) and number > 0 for number in (T_0, T_mult)):
            raise ValueError(f"T_0 and T_mult must be positive integers, not {T_0} and {T_mult}")
        self.T_0, self.T_i, self.T_mult, self.eta_min = T_0, T_0, T_mult, eta_min
        self.T_cur: float = last_epoch
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        height = _half_cosine(self.T_cur / self.T_i)
        return [self.eta_min + (lr - self.eta_min) * height for lr in self.base_lrs]

    def step(self, epoch: Any = None) -> None:
        if epoch is None and self.last_epoch >= 0:
            epoch, self.T_cur = self.last_epoch + 1, self.T_cur + 1
            if self.T_cur >= self.T_i:
                self.T_cur, self.T_i = self.T_cur % self.T_i, self.T_i * self.T_mult
        elif (epoch := epoch or 0) < 0:
            raise ValueError(f"the epoch must not be negative, but is {epoch}")
        elif epoch < self.T_0:
            self.T_cur, self.T_i = epoch, self.T_0
        elif self.T_mult == 1:
            self.T_cur = epoch % self.T_0
        else:  # the periods so far are a geometric series
            restarts = int(math.log(epoch / self.T_0 * (self.T_mult - 1) + 1, self.T_mult))
            self.T_i = self.T_0 * self.T_mult**restarts
            self.T_cur = epoch - (self.T_i - self.T_0) / (self.T_mult - 1)
        self._update_lr(math.floor(epoch))


class _MomentumLR(LRScheduler):
    """A scheduler that moves the momentum, or Adam's first beta, against the rate."""

    def _start_momentum(self, optimizer: Any, low: Any, high: Any, last_epoch: int) -> Any:
        if not {"momentum", "betas"} & optimizer.defaults.keys():
            raise ValueError("the optimizer has no momentum or betas; pass cycle_momentum=False")
        self.use_beta1 = "betas" in optimizer.defaults
        lows = _for_each_group(optimizer, low, "base_momentum")
        highs = _for_each_group(optimizer, high, "max_momentum")
        if last_epoch == -1:
            for group, low, high in zip(optimizer.param_groups, lows, highs, strict=True):
                group.update(max_momentum=high, base_momentum=low)
        return lows, highs

    def _set_momentum(self, group: dict[str, Any], value: float) -> None:
        if self.use_beta1:
            group["betas"] = (value, *group["betas"][1:])
        else:
            group["momentum"] = value


class CyclicLR(_MomentumLR):
    """Moves the rate up and down in triangles."""

    def __init__(
        self,
        optimizer: Any,
        base_lr: Any,
        max_lr: Any,
        step_size_up: int = 2000,
        step_size_down: int | None = None,
        mode: str = "triangular",
        gamma: float = 1.0,
        scale_fn: Any = None,
        scale_mode: str = "cycle",
        cycle_momentum: bool = True,
        base_momentum: Any = 0.8,
        max_momentum: Any = 0.9,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        if scale_fn is None:
            if mode not in ("triangular", "triangular2", "exp_range"):
                raise ValueError(f"mode cannot be {mode!r} without a scale_fn")
            scale_mode = "iterations" if mode == "exp_range" else "cycle"
        lows = _for_each_group(optimizer, base_lr, "base_lr")
        if last_epoch == -1:
            for group, low in zip(optimizer.param_groups, lows, strict=True):
                group["lr"] = low
        self.max_lrs = _for_each_group(optimizer, max_lr, "max_lr")
        down = step_size_up if step_size_down is None else step_size_down
        self.total_size = float(step_size_up + down)
        self.step_ratio = step_size_up / self.total_size
        self.mode, self.gamma, self.scale_mode = mode, gamma, scale_mode
        self._scale_fn_custom, self.cycle_momentum = scale_fn, cycle_momentum
        if cycle_momentum:
            bounds = self._start_momentum(optimizer, base_momentum, max_momentum, last_epoch)
            self.base_momentums, self.max_momentums = bounds
        super().__init__(optimizer, last_epoch)
        self.base_lrs = lows

    def scale_fn(self, x: float) -> float:
        if self._scale_fn_custom is not None:
            return self._scale_fn_custom(x)
        if self.mode == "exp_range":
            return self.gamma**x
        return 0.5 ** (x - 1) if self.mode == "triangular2" else 1.0

    def get_lr(self) -> list[Any]:
        cycles, phase = divmod(self.last_epoch / self.total_size, 1)
        peak = self.step_ratio
        height = phase / peak if phase <= peak else (1 - phase) / (1 - peak)
        height *= self.scale_fn(int(cycles) + 1 if self.scale_mode == "cycle" else self.last_epoch)
        for i, group in enumerate(self.optimizer.param_groups if self.cycle_momentum else ()):
            low, high = self.base_momentums[i], self.max_momentums[i]
            self._set_momentum(group, high - (high - low) * height)
        return [
            low + (high - low) * height
            for low, high in zip(self.base_lrs, self.max_lrs, strict=True)
        ]

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"_scale_fn_custom": _function_state(self._scale_fn_custom)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict({**state_dict, "_scale_fn_custom": self._scale_fn_custom})
        if state_dict.get("_scale_fn_custom"):
            vars(self._scale_fn_custom).update(state_dict["_scale_fn_custom"])


class OneCycleLR(_MomentumLR):
    """Raises the rate to `max_lr` once, and then takes it far below where it began."""

    def __init__(
        self,
        optimizer: Any,
        max_lr: Any,
        total_steps: int | None = None,
        epochs: int | None = None,
        steps_per_epoch: int | None = None,
        pct_start: float = 0.3,
        anneal_strategy: str = "cos",
        cycle_momentum: bool = True,
        base_momentum: Any = 0.85,
        max_momentum: Any = 0.95,
        div_factor: float = 25.0,
        final_div_factor: float = 1e4,
        three_phase: bool = False,
        last_epoch: int = -1,
        verbose: Any = False,
    ) -> None:
        total = (epochs or 0) * (steps_per_epoch or 0) if total_steps is None else total_steps
        if total <= 0:
            raise ValueError("give a positive total_steps, or epochs and steps_per_epoch")
        if not 0 <= pct_start <= 1 or anneal_strategy not in ("cos", "linear"):
            raise ValueError("pct_start must be in [0, 1], and anneal_strategy 'cos' or 'linear'")
        self.total_steps, self._anneal_func_type = total, anneal_strategy
        # A stop is a step, and the keys under which a group has its rate and momentum there.
        stops = [
            (0, "initial_lr", "max_momentum"),
            (pct_start * total - 1, "max_lr", "base_momentum"),
        ]
        stops += [(2 * pct_start * total - 2, "initial_lr", "max_momentum")] * bool(three_phase)
        stops += [(total - 1, "min_lr", "max_momentum")]
        keys = ("start_lr", "start_momentum", "end_step", "end_lr", "end_momentum")
        self._schedule_phases: list[dict[str, Any]] = [
            dict(zip(keys, start[1:] + end, strict=True))
            for start, end in zip(stops, stops[1:], strict=False)
        ]
        peaks = _for_each_group(optimizer, max_lr, "max_lr")
        if last_epoch == -1:
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                first = peak / div_factor
                group.update(initial_lr=first, max_lr=peak, min_lr=first / final_div_factor)
        self.cycle_momentum = cycle_momentum
        if cycle_momentum:
            self._start_momentum(optimizer, base_momentum, max_momentum, last_epoch)
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        step, phases = self.last_epoch, self._schedule_phases
        if step > self.total_steps:
            raise ValueError(f"Tried to step {step} times, but total_steps is {self.total_steps}")
        index = next((i for i, p in enumerate(phases) if step <= p["end_step"]), len(phases) - 1)
        phase, begin = phases[index], phases[index - 1]["end_step"] if index else 0
        progress = (step - begin) / (phase["end_step"] - begin)
        left = _half_cosine(progress) if self._anneal_func_type == "cos" else 1 - progress

        def between(group: dict[str, Any], name: str) -> Any:
            start, end = group[phase[f"start_{name}"]], group[phase[f"end_{name}"]]
            return end + (start - end) * left

        for group in self.optimizer.param_groups if self.cycle_momentum else ():
            self._set_momentum(group, between(group, "momentum"))
        return [between(group, "lr") for group in self.optimizer.param_groups]
