"""Unpickling that knows torch's names, and calls nothing else unless it is allowed to."""

import contextlib
import io
import pickle
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .checkpoint_tensors import _STORED_DTYPES, _storage_dtype
from .target import _FRAMEWORK, _as_parameter, _dtype_named, _is_foreign_layer, _TorchRebuilders

_SAFE_GLOBALS = list[Any]()


def add_safe_globals(safe_globals: Iterable[Any]) -> None:
    """Let `load` use these classes and functions; a pair also gives the name in the file."""
    _SAFE_GLOBALS.extend(item for item in safe_globals if item not in _SAFE_GLOBALS)


def get_safe_globals() -> list[Any]:
    """List what `add_safe_globals` has allowed."""
    return list(_SAFE_GLOBALS)


def clear_safe_globals() -> None:
    """Forget what `add_safe_globals` has allowed."""
    _SAFE_GLOBALS.clear()


@contextlib.contextmanager
def safe_globals(safe_globals: list[Any]) -> Iterator[None]:
    """Allow these classes and functions within a block."""
    add_safe_globals(safe_globals)
    try:
        yield
    finally:
        _SAFE_GLOBALS[:] = [item for item in _SAFE_GLOBALS if item not in safe_globals]


def _harmless_globals() -> dict[str, Any]:
    """Give, by name, the plain containers and whatever the user has allowed."""
    kinds = (set, frozenset, bytes, bytearray, complex)
    found: dict[str, Any] = {f"builtins.{kind.__name__}": kind for kind in kinds}
    found |= {"collections.OrderedDict": OrderedDict, "collections.Counter": Counter}
    found["_codecs.encode"] = lambda text, _: text.encode("latin1")  # how protocol 2 writes bytes
    for item in _SAFE_GLOBALS:
        value, name = item if isinstance(item, tuple) else (item, None)
        found[name or f"{value.__module__}.{value.__qualname__}"] = value
    return found


class _Unbuilt:
    """Stands for an object until its state is read, from which `build` then makes it."""

    def __init__(self, build: Callable[[Any], Any]) -> None:
        self.build = build


def _old_parameter(data: Any = None, requires_grad: bool = True) -> Any:
    """Before torch 0.4, a Parameter could be pickled empty, with its data in its state."""
    if data is None:
        return _Unbuilt(lambda state: _as_parameter(state[0], state[3]))
    return _as_parameter(data, requires_grad)


def _old_tensor() -> _Unbuilt:
    """Before torch 0.4, a tensor's state was a view of a storage, and a Variable's its data."""
    return _Unbuilt(lambda state: state[0].view(*state[1:]) if len(state) == 4 else state[0])


def _torch_global(module: str, name: str) -> Any:
    """Give what stands for one of torch's names in a checkpoint, or None."""
    if name == "TorchVersion":
        return str
    if name == "Parameter":
        return _old_parameter
    if module in ("torch", "torch.cuda", "torch.autograd.variable"):
        if name.endswith(("Tensor", "Variable")):
            return _old_tensor
        if name in _STORED_DTYPES:
            return _dtype_named(name)
    if name in vars(_TorchRebuilders) and not name.startswith("__"):
        return getattr(_TorchRebuilders(), name)
    return _storage_dtype(name)


def _whole_module_error(name: str) -> Exception:
    """Say why a model that PyTorch pickled cannot be rebuilt."""
    return pickle.UnpicklingError(
        f"the file holds a whole PyTorch object ({name}), which only PyTorch can rebuild; "
        "load it there and save its state_dict()"
    )


class _CheckpointUnpickler(pickle._Unpickler):
    """Only the unpickler that is written in Python lets a subclass see an object's state."""

    dispatch = dict(pickle._Unpickler.dispatch)
    stack: list[Any]
    memo: dict[int, Any]

    def __init__(
        self, file: Any, trusted: Any, extras: dict[str, Any], stored: Any, **options: Any
    ) -> None:
        """`trusted` is the pickle module that may find any other name, or None."""
        options.setdefault("encoding", "utf-8")
        super().__init__(file, **options)
        self.trusted, self.known = trusted, _harmless_globals() | extras
        self.stored: Callable[[Any], Any] = stored

    def persistent_load(self, pid: Any) -> Any:
        return self.stored(pid)

    def find_class(self, module: str, name: str) -> Any:
        path = f"{'builtins' if module == '__builtin__' else module}.{name}"
        if module.partition(".")[0] in ("torch", "torchvision"):
            if (found := _torch_global(module, name)) is not None:
                return found
            if module.startswith(("torch.nn", "torch.optim", "torchvision")):
                raise _whole_module_error(path)
            raise pickle.UnpicklingError(
                f"the file holds {path}, which {_FRAMEWORK} has no match for"
            )
        if path in self.known:
            return self.known[path]
        if self.trusted is None:
            raise pickle.UnpicklingError(
                f"Weights only load failed: the file would run {path}. If you trust the file, "
                "pass weights_only=False, or allow that name with add_safe_globals"
            )
        if self.trusted is pickle:
            return super().find_class(module, name)
        return self.trusted.Unpickler(io.BytesIO()).find_class(*path.rsplit(".", 1))

    def load_build(self) -> None:
        target, state = self.stack[-2:]
        if isinstance(target, _Unbuilt):
            self.stack[-2:] = [target.build(state)]
            key = next((key for key in reversed(self.memo) if self.memo[key] is target), None)
            if key is not None:
                self.memo[key] = self.stack[-1]
            return
        if isinstance(state, dict) and "_modules" in state and _is_foreign_layer(target, state):
            raise _whole_module_error(type(target).__name__)
        is_plain = type(target) in (OrderedDict, Counter) and isinstance(state, dict)
        allowed = [item[0] if isinstance(item, tuple) else item for item in _SAFE_GLOBALS]
        if self.trusted is None and not is_plain and type(target) not in allowed:
            raise pickle.UnpicklingError(
                f"Weights only load failed: the file would alter a {type(target).__name__}. "
                "If you trust the file, pass weights_only=False"
            )
        super().load_build()  # type: ignore[misc]

    dispatch[pickle.BUILD[0]] = load_build  # type: ignore[assignment]


def _storage_records(file: Any) -> list[Any]:
    """Read past a pickle without running any of it, and list each mention of a storage."""

    class Inert:
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            pass

        def __call__(self, *args: Any) -> Any:
            return Inert()

        __setstate__ = __setitem__ = append = extend = add = __call__

    class Scanner(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            return (module.startswith("torch") and _storage_dtype(name)) or Inert

        def persistent_load(self, pid: Any) -> Any:
            records.append(pid)
            return Inert

    records: list[Any] = []
    try:
        Scanner(file, encoding="latin1").load()
    except pickle.UnpicklingError as error:
        raise ValueError(error) from error
    return [record for record in records if record[0] == "storage"]
