"""Loss scaling."""

from collections.abc import Callable, Mapping
from typing import Any

import framework
import numpy as np

from .target import _has_accelerator, _scale_by, _scaled_loss, _stacked


def _map_tensors(function: Callable[[framework.Tensor], Any], value: Any) -> Any:
    """Apply a function to the tensors in nested lists, tuples and dicts."""
    if isinstance(value, Mapping):
        return {key: _map_tensors(function, item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_map_tensors(function, item) for item in value)
    return function(value) if isinstance(value, framework.Tensor) else value


class GradScaler:
    """Works on `param_groups`, for several optimizers and on the CPU."""

    def __init__(
        self,
        device: Any = "cuda",
        init_scale: float = 65536.0,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        self._enabled = enabled and (device != "cuda" or _has_accelerator())
        if self._enabled and not backoff_factor < 1 < growth_factor:
            raise ValueError("growth_factor must be above 1, and backoff_factor below 1")
        self._factor, self._growth_tracker = float(init_scale), 0
        self._growth_factor, self._backoff_factor = growth_factor, backoff_factor
        self._growth_interval = growth_interval
        # By the id of an optimizer, since the last update.
        self._is_finite: dict[int, bool] = {}
        self._stepped: set[int] = set()

    def scale(self, outputs: Any) -> Any:
        if not self._enabled:
            return outputs
        return _map_tensors(lambda x: _scaled_loss(x, self._factor), outputs)

    def unscale_(self, optimizer: Any) -> None:
        if not self._enabled:
            return
        if id(optimizer) in self._is_finite:
            raise RuntimeError("unscale_() or step() was called already since the last update()")
        params = [param for group in optimizer.param_groups for param in group["params"]]
        grads = [p.grad.data for p in params if getattr(p, "grad", None) is not None]
        if any(grad.dtype == framework.float16 for grad in grads):
            raise ValueError("float16 gradients cannot be unscaled; keep the weights in float32")
        checks = [grad.isfinite().all() for grad in grads]
        self._is_finite[id(optimizer)] = not checks or bool(_stacked(checks).all())
        for grad in grads:
            _scale_by(grad, 1 / self._factor if self._factor else float("inf"))

    def step(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        if not self._enabled:
            return optimizer.step(*args, **kwargs)
        if "closure" in kwargs:
            raise RuntimeError("a closure cannot be used while the loss is scaled")
        if id(optimizer) in self._stepped:
            raise RuntimeError("step() was called already since the last update()")
        if id(optimizer) not in self._is_finite:
            self.unscale_(optimizer)
        self._stepped.add(id(optimizer))
        return optimizer.step(*args, **kwargs) if self._is_finite[id(optimizer)] else None

    def update(self, new_scale: Any = None) -> None:
        if not self._enabled:
            return
        if new_scale is not None:
            self._factor = new_scale.item() if hasattr(new_scale, "item") else new_scale
        elif not self._is_finite:
            raise RuntimeError("update() needs a step() or an unscale_() before it")
        elif not all(self._is_finite.values()):
            self._factor, self._growth_tracker = self._factor * self._backoff_factor, 0
        else:
            self._growth_tracker += 1
            if self._growth_tracker == self._growth_interval:
                grown, self._growth_tracker = self._factor * self._growth_factor, 0
                self._factor = grown if grown <= float(np.finfo("float32").max) else self._factor
        self._is_finite, self._stepped = {}, set()

    def is_enabled(self) -> bool:
        return self._enabled

    def get_scale(self) -> float:
        return self._factor if self._enabled else 1.0

    def get_growth_factor(self) -> float:
        return self._growth_factor

    def set_growth_factor(self, new_factor: float) -> None:
        self._growth_factor = new_factor

    def get_backoff_factor(self) -> float:
        return self._backoff_factor

    def set_backoff_factor(self, new_factor: float) -> None:
        self._backoff_factor = new_factor

    def get_growth_interval(self) -> int:
        return self._growth_interval

    def set_growth_interval(self, new_interval: int) -> None:
        self._growth_interval = new_interval

    def state_dict(self) -> dict[str, Any]:
        state = {
            "scale": self._factor,
            "growth_factor": self._growth_factor,
            "backoff_factor": self._backoff_factor,
            "growth_interval": self._growth_interval,
            "_growth_tracker": self._growth_tracker,
        }
        return state if self._enabled else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if not self._enabled:
            return
        if not state_dict:
            raise RuntimeError("the state is empty: it comes from a scaler that was disabled")
        self._factor, self._growth_tracker = state_dict["scale"], state_dict["_growth_tracker"]
        self._growth_factor = state_dict["growth_factor"]
        self._backoff_factor = state_dict["backoff_factor"]
        self._growth_interval = state_dict["growth_interval"]


class CudaGradScaler(GradScaler):
    """Takes the arguments of torch's older spelling, which has no device."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("cuda", *args, **kwargs)


class CpuGradScaler(GradScaler):
    """Takes the arguments of torch's older spelling, which has no device."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("cpu", *args, **kwargs)
