"""Checkpoints that come back as they were saved."""

import contextlib
import os
import pickle
from collections import Counter, OrderedDict
from typing import Any

import numpy as np
import paddle

from .tensor_state import tensor_to


def _opened(file: Any, mode: str) -> Any:
    """Take a path or an open file; Paddle takes only a string or a BytesIO."""
    return open(file, mode) if isinstance(file, str | os.PathLike) else contextlib.nullcontext(file)


def save(obj: Any, f: Any, pickle_module: Any = pickle, pickle_protocol: int = 4, **_: Any) -> None:
    """Write tensors so that they are told from NumPy arrays, and keep their `requires_grad`."""

    class Writer(pickle.Pickler):
        def reducer_override(self, item: Any) -> Any:
            if isinstance(item, paddle.nn.Parameter):
                return paddle.nn.Parameter, (item.detach(), item.requires_grad)
            if isinstance(item, paddle.Tensor):
                place = item.device.replace("cuda", "gpu")
                return paddle.to_tensor, (item.numpy(), None, place, item.stop_gradient)
            return NotImplemented

    with _opened(f, "wb") as file:
        Writer(file, 4).dump(obj)


def load(
    f: Any,
    map_location: Any = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    **options: Any,
) -> Any:
    """Take `map_location`, and, like torch, run no code from the file unless told to."""
    harmless: list[Any] = [
        OrderedDict,
        Counter,
        complex,
        bytearray,
        np.ndarray,
        np.dtype,
        paddle.nn.Parameter,
    ]
    harmless.append(np.empty(0).__reduce__()[0])
    allowed = {(item.__module__, item.__name__) for item in harmless}
    is_trusted = weights_only is False or pickle_module is not None

    def rebuild(values: Any, dtype: Any, place: str, stop_gradient: bool) -> paddle.Tensor:
        device = place.replace("gpu", "cuda")
        if isinstance(map_location, dict):
            device = map_location.get(device, device)
        elif map_location is not None:
            device = "cpu" if callable(map_location) else map_location
        tensor = tensor_to(paddle.to_tensor(values, dtype, "cpu"), device)
        return tensor.requires_grad_(not stop_gradient)

    class Reader(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if (module, name) == (paddle.to_tensor.__module__, "to_tensor"):
                return rebuild
            if is_trusted or (module, name) in allowed:
                return super().find_class(module, name)
            raise pickle.UnpicklingError(f"{module}.{name} loads only with weights_only=False")

    with _opened(f, "rb") as file:
        start = file.tell()
        if file.read(2) in (b"PK", b"\x80\x02"):
            raise ValueError(f"{f} was written by PyTorch, and must be converted first")
        file.seek(start)
        return Reader(file, **options).load()
