"""torch's global settings."""

import contextlib
import os
from typing import Any

import paddle


class Settings:
    """Remembers the settings that Paddle lacks or cannot report, so that they read back."""

    threads = 0
    deterministic = False
    warn_only = False
    warn_always = False
    matmul_precision = "highest"
    anomaly = False
    check_nan = True
    multithreading = True
    autocast_cache = True
    fastpath = True
    flash_sdp = math_sdp = mem_efficient_sdp = cudnn_sdp = True
    reduced_math_sdp = False

    @classmethod
    def record(cls, **values: Any) -> None:
        for name, value in values.items():
            setattr(cls, name, value)


class _SettingScope(contextlib.ContextDecorator):
    """Changes settings at once, and changes them back when it is used as a context."""

    def __init__(self, **values: Any) -> None:
        self.values = values
        self.outer = {name: getattr(Settings, name) for name in values}
        Settings.record(**values)

    def __call__(self, function: Any) -> Any:
        Settings.record(**self.outer)  # a decorator acts only during the calls
        return super().__call__(function)

    def __enter__(self) -> None:
        Settings.record(**self.values)

    def __exit__(self, *error: Any) -> None:
        Settings.record(**self.outer)


def set_detect_anomaly(mode: bool, check_nan: bool = True) -> _SettingScope:
    """Record the mode; Paddle's own check also rejects the infinities of a forward pass."""
    return _SettingScope(anomaly=mode, check_nan=check_nan)


def set_multithreading_enabled(mode: bool) -> _SettingScope:
    """Record the mode; Paddle's backward pass always runs on the calling thread."""
    return _SettingScope(multithreading=mode)


def sdp_kernel(
    enable_flash: bool = True,
    enable_math: bool = True,
    enable_mem_efficient: bool = True,
    enable_cudnn: bool = True,
) -> _SettingScope:
    """Record the choice, and let Paddle pick an attention kernel that it has."""
    return _SettingScope(
        flash_sdp=enable_flash,
        math_sdp=enable_math,
        mem_efficient_sdp=enable_mem_efficient,
        cudnn_sdp=enable_cudnn,
    )


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    """Set Paddle's flags for determinism, which exist only in its GPU builds."""
    Settings.record(deterministic=mode, warn_only=warn_only)
    if paddle.is_compiled_with_cuda():
        paddle.set_flags(
            {"FLAGS_cudnn_deterministic": bool(mode), "FLAGS_embedding_deterministic": int(mode)}
        )


def set_deterministic_debug_mode(debug_mode: int | str) -> None:
    """Express the mode through `use_deterministic_algorithms`."""
    names = ("default", "warn", "error")
    level = names.index(debug_mode) if isinstance(debug_mode, str) else debug_mode
    use_deterministic_algorithms(level > 0, warn_only=level == 1)


def set_num_threads(nthreads: int) -> None:
    """Remember the number, which Paddle cannot report."""
    paddle.base.core.set_num_threads(nthreads)
    Settings.threads = nthreads


def get_num_threads() -> int:
    """Give the number that was set, or else the one that Paddle starts with."""
    return Settings.threads or int(os.environ.get("OMP_NUM_THREADS", "1").partition(",")[0])


def set_default_tensor_type(t: Any) -> None:
    """Set the default dtype and the default device, which Paddle keeps apart."""
    if isinstance(t, str):
        dtypes = {"Float": "float32", "Double": "float64", "Half": "float16"}
        dtype = dtypes.get(t.rpartition(".")[2].removesuffix("Tensor"), "bfloat16")
        is_cuda = ".cuda." in t
    else:
        dtype, is_cuda = t.dtype, t.is_cuda
    paddle.set_default_dtype(dtype)
    paddle.set_device("gpu" if is_cuda else "cpu")


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    profile: str | None = None,
    sci_mode: bool | None = None,
) -> None:
    """Take torch's `profile` and an infinite `threshold`."""
    most = 2**31 - 1
    profiles = {"default": (4, 1000, 3, 80), "short": (2, 1000, 2, 80), "full": (4, most, 3, 80)}
    if profile in profiles:
        set_printoptions(*profiles[profile])
    limit = None if threshold is None else int(min(threshold, most))
    paddle.set_printoptions(precision, limit, edgeitems, sci_mode, linewidth)
