"""Write the signatures and doc pages of Paddle's public API from the installed Paddle.

Usage: python -m mappings.tools.derive_paddle [FILE]
"""

import functools
import importlib
import inspect
import pkgutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import paddle

from mappings.tools import areas
from mappings.tools.data_file import MAPPINGS, Entry, signature_text, write_entries

_MODULES = """
    amp amp.debugging audio audio.features audio.functional autograd compat compat.nn
    compat.nn.functional cuda cuda.amp device device.cuda distributed distributed.fleet
    distributed.fleet.utils distribution fft hub io jit linalg metric nn nn.functional nn.init
    nn.initializer nn.parameter nn.utils onnx optimizer optimizer.lr profiler random regularizer
    signal sparse sparse.nn sparse.nn.functional special static utils utils.dlpack
    utils.unique_name version vision
    vision.datasets vision.models vision.ops vision.transforms vision.transforms.functional
"""

# What the public functions of these names return.
_RETURNED_CLASSES = ("Generator", "finfo", "iinfo")

# Built-in classes show no signature of their own.
_SIGNATURES = {
    "paddle.Tensor": "(*args, **kwargs)",
    "paddle.device": "(type, index=None)",
    "paddle.tensor": "(data, dtype=None, device=None, requires_grad=False, pin_memory=False)",
}


def _entry(value: Any, page: str, has_receiver: bool = False) -> Entry:
    signature = {"signature": signature_text(value, has_receiver)} if callable(value) else {}
    return signature | {"page": page}


def _is_paddles(value: Any) -> bool:
    home = getattr(value if callable(value) else type(value), "__module__", None) or ""
    return home.startswith("paddle") and not inspect.ismodule(value)


def _members(name: str, cls: type, page: str) -> Iterator[tuple[str, Entry]]:
    """A layer's inherited members are listed once, under Layer."""
    inherits = issubclass(cls, paddle.nn.Layer) and cls is not paddle.nn.Layer
    for member in dir(cls):
        is_operator = cls is paddle.Tensor and member.endswith("__") and not hasattr(type, member)
        is_operator |= (
            cls is paddle.Tensor and member.strip("_") in "eq ne lt le gt ge or ror".split()
        )
        if member.startswith("_") and not is_operator:
            continue
        if hasattr(str, member) and issubclass(cls, str) and member not in vars(cls):
            continue
        if inherits and hasattr(paddle.nn.Layer, member):
            continue
        is_static = isinstance(inspect.getattr_static(cls, member), staticmethod | classmethod)
        yield f"{name}.{member}", _entry(getattr(cls, member, None), page, not is_static)


def _module(path: str) -> Any:
    try:
        return functools.reduce(getattr, path.split(".")[1:], paddle)
    except AttributeError:
        return importlib.import_module(path)


def derive() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for path in [
        "paddle",
        *(f"paddle.{name}" for name in _MODULES.split() + areas.words("PADDLE_MODULES")),
    ]:
        module = _module(path)
        folder = path.replace(".", "/")
        entries[path] = {"page": f"{folder}/Overview"}
        exported = getattr(module, "__all__", ())
        for member in sorted({*dir(module), *exported}):
            value: Any = getattr(module, member, None)
            if member.startswith("_") or not (member in exported or _is_paddles(value)):
                continue
            name, page = f"{path}.{member}", f"{folder}/{member}"
            entries[name] = _entry(value, page if callable(value) else f"{folder}/Overview")
            if inspect.isclass(value) and not member.endswith("Tensor") or name == "paddle.Tensor":
                entries.update(_members(name, value, page))
    for member in _RETURNED_CLASSES:
        cls = getattr(paddle.base.core, member)
        entries.update(_members(f"paddle.base.core.{member}", cls, f"paddle/{member}"))
    # Other libraries' modules for Paddle have no page in its docs.
    for name in areas.words("PADDLE_LIBRARIES"):
        entries[name] = {"signature": signature_text(pkgutil.resolve_name(name), False)}
    entries["paddle.__version__"] = {"page": "paddle/version/Overview"}
    for name, signature in _SIGNATURES.items():
        entries[name] = {"signature": signature, "page": entries[name]["page"]}
    return entries


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # merely reading a deprecated name warns
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else MAPPINGS / "paddle" / "signatures.json"
    write_entries(target, derive())
