"""Autocast, and what loss scaling needs of Paddle."""

import contextlib
import functools
import warnings
from typing import Any

import paddle

from ...shared.helpers.loss_scaling import _map_tensors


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


def _has_accelerator() -> bool:
    return paddle.cuda.is_available()


def _scaled_loss(loss: paddle.Tensor, factor: float) -> paddle.Tensor:
    """Multiply by a tensor, so that a float16 loss is widened and does not overflow."""
    return loss * loss.new_full([], factor, dtype="float32")
