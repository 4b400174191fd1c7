"""How a helper is called: on a receiver that is known only at run time, in place, or with `out`."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint
from mindspore.graph.api import _pynative_executor


def _torch_keywords(keywords: dict[str, Any], own: Any = ()) -> dict[str, Any]:
    """torch takes NumPy's names too, unless they are among a function's `own`."""
    names = {"axis": "dim", "keepdims": "keepdim", "x2": "other"}
    names |= dict.fromkeys(("x", "a", "x1"), "input")
    return {name if name in own else names.get(name, name): v for name, v in keywords.items()}


def _tensor_method(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Run the decorated function for a tensor, and the method `name` of any other object."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        def method(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
            if not isinstance(receiver, ms.Tensor):
                return getattr(receiver, name)(*args, **kwargs)
            return function(receiver, *args, **_torch_keywords(kwargs))

        return method

    return decorate


def clone(input: ms.Tensor, *, memory_format: Any = None) -> ms.Tensor:
    """`Tensor.clone` has no CPU kernel, and `copy` makes a new Parameter of a Parameter."""
    if not input.size:
        return input.reshape(input.shape)
    return mint.logical_and(input, input) if input.dtype == ms.bool else input * 1


def _assign(tensor: ms.Tensor, values: ms.Tensor) -> ms.Tensor:
    """Only a slice with gradients off writes into the memory that views and `data` share."""
    if values.dtype != tensor.dtype:
        values = (values if tensor.is_floating_point() else values.data).astype(tensor.dtype)
    if not tensor.size:
        return tensor
    is_recorded = _pynative_executor.enable_grad() and _pynative_executor.grad_flag()
    if not (is_recorded and tensor._requires_grad):
        with ms._no_grad():
            (tensor if tensor.ndim else tensor.reshape(1))[:] = values
    if is_recorded and (tensor._requires_grad or values._requires_grad):
        tensor[...] = clone(values)  # the gradient of `[:]` raises on a view such as `x[0, 1:]`
    return tensor


def _in_place_method(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """MindSpore's in-place methods have no CPU kernel, or leave their tensor as it was."""

    def update(tensor: ms.Tensor, /, *args: Any, **kwargs: Any) -> ms.Tensor:
        before = clone(tensor)  # the gradient may need it
        operands = [before if each is tensor else each for each in args]
        return _assign(tensor, function(before, *operands, **kwargs))

    return _tensor_method(name)(update)


def write_out(result: Any, out: Any) -> Any:
    """torch's `out=`, which takes the result's shape."""
    if out is None:
        return result
    if isinstance(result, tuple):
        parts = [write_out(*pair) for pair in zip(result, out, strict=True)]
        return getattr(type(result), "_make", tuple)(parts)
    if out.shape == result.shape:
        return _assign(out, result)
    out.data = clone(result.astype(out.dtype))
    return out


def _with_out(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a function take `out`, and NumPy's names for its parameters."""
    own = inspect.signature(function).parameters

    @functools.wraps(function)
    def call(*args: Any, out: Any = None, **kwargs: Any) -> Any:
        return write_out(function(*args, **_torch_keywords(kwargs, own)), out)

    return call
