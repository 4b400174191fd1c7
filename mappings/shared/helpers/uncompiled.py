"""What stands for TorchScript, in a port that runs eagerly."""

import concurrent.futures
import types
import typing
from collections.abc import Callable
from typing import Any


def is_compiling(*args: Any) -> bool:
    """A port runs eagerly, so nothing scripts, traces or intercepts it."""
    return False


def uncompiled(fn: Any = None, *args: Any, **options: Any) -> Any:
    """Stand for a compiler's decorator, with or without options, and leave the code as it is."""
    return fn if callable(fn) else uncompiled


def jit_ignore(drop: Any = False, **options: Any) -> Any:
    """Leave the code as it is; the first argument is the function or an option."""
    return uncompiled(drop)


def jit_isinstance(obj: Any, target_type: Any) -> bool:
    """Test the items of containers too, as in `List[Tensor]`."""
    origin, parts = typing.get_origin(target_type), typing.get_args(target_type)
    if isinstance(target_type, tuple) or origin in (typing.Union, types.UnionType):
        return any(jit_isinstance(obj, part) for part in parts or target_type)
    if origin is None or not isinstance(obj, origin):
        return origin is None and (target_type is Any or isinstance(obj, target_type))
    if origin is tuple:
        return len(obj) == len(parts) and all(map(jit_isinstance, obj, parts))
    if origin is dict:
        return all(all(map(jit_isinstance, item, parts)) for item in obj.items())
    return all(jit_isinstance(item, parts[0]) for item in obj)


def jit_fork(func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call the function at once, as torch does outside a script."""
    future: concurrent.futures.Future[Any] = concurrent.futures.Future()
    future.set_result(func(*args, **kwargs))
    return future
