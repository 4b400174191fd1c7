"""Autocast and loss scaling."""

import contextlib
import functools
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import paddle


def is_autocast_enabled(device_type: str = "cuda") -> bool:
    """Answer for one kind of device; Paddle has one state, which never holds on the CPU."""
    return device_type != "cpu" and paddle.is_autocast_enabled()


def get_autocast_dtype(device_type: str) -> Any:
    """Give a dtype, where Paddle gives its name, and torch's default for the CPU."""
    return paddle.bfloat16 if device_type == "cpu" else getattr(paddle, paddle.get_autocast_dtype())


class autocast(contextlib.ContextDecorator):
    """Can be entered again and again, which Paddle's cannot, and keeps to its kind of device."""

    def __init__(
        self, device_type: str, dtype: Any = None, enabled: Any = True, cache_enabled: Any = None
    ) -> None:
        if not isinstance(device_type, str):
            raise ValueError(f"device_type must be a string, not {type(device_type).__name__}")
        self.device = device_type.partition(":")[0]
        self.fast_dtype = get_autocast_dtype(self.device) if dtype is None else dtype
        self._enabled = bool(enabled) and self.fast_dtype in (paddle.float16, paddle.bfloat16)
        self._blocks: list[Any] = []
        if self._enabled and self.device == "cpu":
            warnings.warn("Paddle has no autocast on the CPU; float32 is kept", stacklevel=2)

    def __enter__(self) -> Any:
        block: Any = contextlib.nullcontext()
        if self.device != "cpu" and paddle.get_device() != "cpu":
            name = "bfloat16" if self.fast_dtype == paddle.bfloat16 else "float16"
            # torch lowers these too.
            others = {"bmm", "addmm", "conv3d", "conv2d_transpose", "conv3d_transpose"}
            block = paddle.amp.auto_cast(self._enabled, others, dtype=name)
        block.__enter__()
        self._blocks.append(block)
        return self

    def __exit__(self, *error: Any) -> None:
        self._blocks.pop().__exit__(None, None, None)


def cuda_autocast(
    enabled: Any = True, dtype: Any = paddle.float16, cache_enabled: Any = True
) -> autocast:
    """Take the arguments in the order of torch's older spelling."""
    return autocast("cuda", dtype, enabled)


def cpu_autocast(
    enabled: Any = True, dtype: Any = paddle.bfloat16, cache_enabled: Any = True
) -> autocast:
    """Take the arguments in the order of torch's older spelling."""
    return autocast("cpu", dtype, enabled)


def _map_tensors(function: Callable[[paddle.Tensor], Any], value: Any) -> Any:
    """Apply a function to the tensors in nested lists, tuples and dicts."""
    if isinstance(value, Mapping):
        return {key: _map_tensors(function, item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_map_tensors(function, item) for item in value)
    return function(value) if isinstance(value, paddle.Tensor) else value


def custom_fwd(fwd: Any = None, *, device_type: str = "cuda", cast_inputs: Any = None) -> Any:
    """Note the autocast state for `backward`, or cast the inputs and leave autocast."""
    if fwd is None:
        return functools.partial(custom_fwd, device_type=device_type, cast_inputs=cast_inputs)

    def cast(x: paddle.Tensor) -> paddle.Tensor:
        is_eligible = x.is_floating_point() and x.dtype != paddle.float64
        return x.astype(cast_inputs) if is_eligible and not x.place.is_cpu_place() else x

    @functools.wraps(fwd)
    def run(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        is_on = is_autocast_enabled(device_type)
        ctx._dtype = get_autocast_dtype(device_type)
        ctx._fwd_used_autocast = is_on and cast_inputs is None
        if not is_on or cast_inputs is None:
            return fwd(ctx, *args, **kwargs)
        with autocast(device_type, enabled=False):
            return fwd(ctx, *_map_tensors(cast, args), **_map_tensors(cast, kwargs))

    return run


def custom_bwd(bwd: Any = None, *, device_type: str = "cuda") -> Any:
    """Run a Function's `backward` in the autocast state that `custom_fwd` noted."""
    if bwd is None:
        return functools.partial(custom_bwd, device_type=device_type)

    @functools.wraps(bwd)
    def run(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        with autocast(device_type, ctx._dtype, ctx._fwd_used_autocast):
            return bwd(ctx, *args, **kwargs)

    return run


class GradScaler:
    """Works on `param_groups`, for several optimizers and on the CPU, which Paddle's does not."""

    def __init__(
        self,
        device: Any = "cuda",
        init_scale: float = 65536.0,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        self._enabled = enabled and (device != "cuda" or paddle.cuda.is_available())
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
        # A tensor, so that a float16 loss is widened and does not overflow.
        return _map_tensors(lambda x: x * x.new_full([], self._factor, dtype="float32"), outputs)

    def unscale_(self, optimizer: Any) -> None:
        if not self._enabled:
            return
        if id(optimizer) in self._is_finite:
            raise RuntimeError("unscale_() or step() was called already since the last update()")
        params = [param for group in optimizer.param_groups for param in group["params"]]
        grads = [param.grad.detach() for param in params if param.grad is not None]
        if any(grad.dtype == paddle.float16 for grad in grads):
            raise ValueError("float16 gradients cannot be unscaled; keep the weights in float32")
        checks = [grad.isfinite().all() for grad in grads]
        self._is_finite[id(optimizer)] = not checks or bool(paddle.stack(checks).all())
        for grad in grads:
            grad.scale_(1 / self._factor if self._factor else float("inf"))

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
                self._factor = grown if grown <= paddle.finfo("float32").max else self._factor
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
