"""For layers whose overrides or attributes Paddle's base would ignore or mishandle."""

from typing import Any

import paddle

from .nn_module import _behind_super, _layer_method


@_layer_method("train")
def module_train(layer: Any, mode: bool = True) -> Any:
    """Call each sublayer's own `train`, where Paddle only sets their flags."""
    if not isinstance(mode, bool):
        raise ValueError("the training mode must be a bool")
    layer.training = mode
    for child in layer.children():
        module_train(child, mode)
    return layer


@_layer_method("eval")
def module_eval(layer: Any) -> Any:
    """Go through `train(False)`, so that overrides of it are called."""
    return module_train(layer, False)


def module_apply(module: Any, /, fn: Any, recurse: bool = True) -> Any:
    """Run torch's `_apply`, which replaces each parameter, gradient and buffer by `fn` of it."""
    layer = _behind_super(module)
    if not isinstance(layer, paddle.nn.Layer):
        return module._apply(fn, *(() if recurse else (False,)))
    if override := getattr(module, "_apply_to_tensors", None):
        return override(fn, *(() if recurse else (False,)))
    for child in layer.children() if recurse else ():
        module_apply(child, fn)
    with paddle.no_grad():
        for parameter in layer.parameters(False):
            for tensor in (parameter, parameter.grad):
                if tensor is not None and (result := fn(tensor)) is not tensor:
                    tensor.data = result
    layer._buffers.update({name: fn(t) for name, t in layer._buffers.items() if t is not None})
    return layer


def Buffer(data: Any = None, *, persistent: bool = True) -> paddle.Tensor:
    """Mark a tensor, so that the helper `Module` registers it when it is assigned."""
    tensor = paddle.empty([0]) if data is None else data.detach().requires_grad_(data.requires_grad)
    tensor.persistent, tensor._is_buffer = persistent, True
    return tensor


class Module(paddle.nn.Layer):
    """Has torch's attributes: Paddle makes a buffer of any tensor, and keeps some names."""

    # Paddle's own call `sublayers`, which a subclass may have taken for an attribute.
    train = module_train.__wrapped__
    eval = module_eval.__wrapped__

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "_apply" in vars(cls):  # Paddle calls this name with other arguments
            cls._apply_to_tensors = vars(cls)["_apply"]
            del cls._apply

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, paddle.Tensor) and hasattr(value, "_is_buffer"):
            self.__dict__.pop(name, None)
            self.register_buffer(name, value, value.persistent)
            return
        stores = [vars(self).get(key, {}) for key in ("_parameters", "_buffers", "_sub_layers")]
        is_held = isinstance(value, paddle.nn.Parameter | paddle.nn.Layer)
        if not is_held and not any(name in store for store in stores):
            object.__setattr__(self, name, value)
            return
        super().__setattr__(name, value)
        if hasattr(paddle.nn.Layer, name):
            self.__dict__[name] = value  # or Paddle's method would hide it

    def _apply(self, func: Any, *options: Any) -> None:
        module_apply(self, lambda tensor: func(tensor, *options[:3]))

    def _to_impl(self, *args: Any, **kwargs: Any) -> Any:
        # Paddle's own calls `_transform` and sets `_dtype`, which the subclass may have taken.
        paddle.nn.Sequential(self)._to_impl(*args, **kwargs | {"include_sublayers": True})
        return self
