"""What stands for TorchScript and torch's other compilers, in a port that runs eagerly."""

import contextlib
import enum
from typing import Any

import paddle


class OptimizedModule(paddle.nn.Layer):
    """Holds a model as `_orig_mod`, as torch.compile does, so state dicts have torch's keys."""

    def __init__(self, model: paddle.nn.Layer) -> None:
        super().__init__()
        self._orig_mod = model
        self.__dict__["training"] = model.training

    def __getattr__(self, name: str) -> Any:
        model = self.__dict__.get("_sub_layers", {}).get("_orig_mod")
        if model is None or name == "_orig_mod":
            return super().__getattr__(name)
        return getattr(model, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.__dict__ or name == "_orig_mod" or not hasattr(self, "_orig_mod"):
            super().__setattr__(name, value)
        else:
            setattr(self._orig_mod, name, value)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self._orig_mod(*args, **kwargs)


def eager_compile(model: Any = None, **options: Any) -> Any:
    """Run uncompiled, and wrap a layer as torch.compile does."""
    if model is None:
        return lambda model: eager_compile(model, **options)
    is_wrapped = isinstance(model, paddle.nn.Layer) and not options.get("disable")
    return OptimizedModule(model) if is_wrapped else model


class ScriptModule(paddle.nn.Layer):
    """An ordinary layer, since nothing is scripted."""


class TracerWarning(Warning):
    """For warning filters; nothing is traced, so it is never issued."""


class Proxy:
    """For type tests; nothing is traced symbolically, so no value is one."""


def handle_torch_function(public_api: Any, relevant_args: Any, *args: Any, **kwargs: Any) -> Any:
    """Hand the call to the first argument that overrides it, which no Paddle tensor does."""
    overriding = [item for item in relevant_args if hasattr(item, "__torch_function__")]
    for item in overriding:
        result = item.__torch_function__(public_api, tuple(map(type, overriding)), args, kwargs)
        if result is not NotImplemented:
            return result
    raise TypeError(f"no argument implements {public_api.__name__} in __torch_function__")


def check_that(cond: Any, message: Any = None) -> None:
    """Raise torch's RuntimeError; the message may be a function that gives it."""
    if not (cond.item() if isinstance(cond, paddle.Tensor) else cond):
        raise RuntimeError(message() if callable(message) else message or "a check has failed")


class SDPBackend(enum.Enum):
    """torch's attention kernels, of which Paddle's own enumeration lacks some."""

    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2
    CUDNN_ATTENTION = 3
    OVERRIDEABLE = 4


@contextlib.contextmanager
def sdpa_kernel(backends: Any, set_priority: bool = False) -> Any:
    """Let Paddle pick a kernel that it has, since all of them give the same result."""
    yield {}
