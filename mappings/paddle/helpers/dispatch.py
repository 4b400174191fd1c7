"""Method calls whose receiver is only known at run time."""

import functools
from collections.abc import Callable
from typing import Any

import paddle


def _tensor_method(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Run the decorated function for a tensor, and the method `name` of any other object."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
            if isinstance(receiver, paddle.Tensor):
                numpy_names = {"axis": "dim", "keepdims": "keepdim"}  # torch takes these too
                kwargs = {numpy_names.get(key, key): value for key, value in kwargs.items()}
                return function(receiver, *args, **kwargs)
            return getattr(receiver, name)(*args, **kwargs)

        return call

    return decorate
