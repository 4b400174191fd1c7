"""torch.cuda, autocast and the backends' flags. "cuda" is the process's GPU or Ascend device."""

import contextlib
from typing import Any

import mindspore as ms

from .tensor_random import manual_seed


def _has_accelerator() -> bool:
    return ms.get_current_device().device_target != "CPU"


def cuda_is_available() -> bool:
    """Tell whether this process computes on a GPU or on Ascend."""
    return _has_accelerator()


def cuda_device_count() -> int:
    """Count the devices of the kind that this process computes on, unless that is the CPU."""
    kind = ms.get_current_device().device_target.lower()
    return 0 if kind == "cpu" else getattr(ms.device_context, kind).device_count()


def cuda_manual_seed(seed: int) -> None:
    """Leave the CPU's stream alone, as torch does."""
    if _has_accelerator():
        manual_seed(seed)


def cuda_empty_cache() -> None:
    """MindSpore's logs an error on the CPU."""
    if _has_accelerator():
        ms.runtime.empty_cache()


class BackendFlags:
    """Remembers torch's flags, so that they read back. None of them reaches MindSpore."""

    benchmark = deterministic = matmul_allow_tf32 = False
    enabled = cudnn_allow_tf32 = True


class autocast(contextlib.ContextDecorator):
    """Lowers nothing: MindSpore sets a precision for a cell, with `ms.amp`, not for a block."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: Any) -> None:
        pass


def _scaled_loss(loss: ms.Tensor, factor: float) -> ms.Tensor:
    """Widen a float16 loss first, which would overflow."""
    return (loss.astype(ms.float32) if loss.itemsize < 4 else loss) * factor
