"""Methods of torch.nn.Module. Each calls the receiver's own method when that is no layer."""

import collections
import functools
from collections.abc import Callable
from typing import Any

import paddle


def _is_inherited(module: Any, name: str) -> bool:
    """Tell Paddle's own method of a layer from an override, and from any other object's."""
    return getattr(getattr(module, name), "__func__", None) is getattr(paddle.nn.Layer, name)


def _behind_super(receiver: Any) -> Any:
    """Give the object that a `super()` stands for, and anything else as it is."""
    return receiver.__self__ if issubclass(type(receiver), super) else receiver


def _layer_method(name: str) -> Callable[[Callable[..., Any]], Any]:
    """Run the decorated function as a layer's method `name`, also for `super()`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
            layer = _behind_super(receiver)
            method = getattr(getattr(receiver, name, None), "__func__", None)
            if isinstance(layer, paddle.nn.Layer) and method is vars(paddle.nn.Layer).get(name):
                return function(layer, *args, **kwargs)
            return getattr(receiver, name)(*args, **kwargs)

        return call

    return decorate


def _add_hook(layer: Any, kind: str, hook: Any, prepend: bool = False) -> Any:
    """Keep a kind of hook that Paddle lacks, and give the handle that removes it."""
    hooks = vars(layer).setdefault(kind, collections.OrderedDict())
    handle = paddle.nn.layer.layers.HookRemoveHelper(hooks)
    hooks[handle._hook_id] = hook
    hooks.move_to_end(handle._hook_id, last=not prepend)
    return handle


def _hooks(layer: Any, kind: str) -> list[Any]:
    """List what `_add_hook` has kept."""
    return list(vars(layer).get(kind, {}).values())


def module_parameters(module: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Give an iterator, as torch does, where Paddle gives a list."""
    found = module.parameters(*args, **kwargs)
    return iter(found) if _is_inherited(module, "parameters") else found


def module_buffers(module: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Give an iterator over the buffers, which Paddle returns as a list."""
    buffers = module.buffers(*args, **kwargs)
    return iter(buffers) if _is_inherited(module, "buffers") else buffers


def module_modules(module: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Take torch's `remove_duplicate`."""
    if not isinstance(module, paddle.nn.Layer):
        return module.modules(*args, **kwargs)
    return (layer for _, layer in module.named_modules(None, "", *args, **kwargs))


@_layer_method("to")
def module_to(layer: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Take a device, a dtype or a tensor in any place, and leave integer buffers as they are."""
    device = dtype = None
    for value in (*args, *map(kwargs.get, ("device", "dtype", "tensor"))):
        if isinstance(value, paddle.Tensor):
            device, dtype = value.place, value.dtype
        elif isinstance(value, paddle.dtype):
            dtype = value
        elif value is not None and not isinstance(value, bool):
            device = f"gpu:{value}" if isinstance(value, int) else value
    return layer._to_impl(device)._to_impl(dtype=dtype, floating_only=True)


def module_cuda(module: Any, /, device: Any = None) -> Any:
    """Also take a device or its name, where Paddle takes only an index."""
    if device is None:
        return module.cuda()
    named = isinstance(module, paddle.nn.Layer) and isinstance(device, str)
    return module.to(device) if named else module.cuda(device)


def to_double(value: Any, /, *, memory_format: Any = None) -> Any:
    """Call `double()` on a tensor or a layer, and leave a layer's integer buffers as they are."""
    is_layer = isinstance(value, paddle.nn.Layer)
    return value._to_impl(dtype=paddle.float64, floating_only=True) if is_layer else value.double()


def to_half(value: Any, /, *, memory_format: Any = None) -> Any:
    """Call `half()` on a tensor or a layer, and leave a layer's integer buffers as they are."""
    is_layer = isinstance(value, paddle.nn.Layer)
    return value._to_impl(dtype=paddle.float16, floating_only=True) if is_layer else value.half()


def to_bfloat16(value: Any, /, *, memory_format: Any = None) -> Any:
    """Call `bfloat16()` on a tensor or a layer, and leave a layer's integer buffers as they are."""
    is_layer = isinstance(value, paddle.nn.Layer)
    return (
        value._to_impl(dtype=paddle.bfloat16, floating_only=True) if is_layer else value.bfloat16()
    )
