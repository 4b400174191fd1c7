"""Methods of torch.nn.Module. Each calls the receiver's own method when that is no layer."""

from typing import Any

import paddle


def _is_inherited(module: Any, name: str) -> bool:
    """Tell Paddle's own method of a layer from an override, and from any other object's."""
    return getattr(getattr(module, name), "__func__", None) is getattr(paddle.nn.Layer, name)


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


def module_state_dict(module: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Give detached values, as torch does, where Paddle gives the parameters themselves."""
    if _is_inherited(module, "state_dict") and len(args) < 2:
        kwargs.setdefault("keep_vars", False)
    return module.state_dict(*args, **kwargs)


def module_load_state_dict(module: Any, state_dict: Any, *args: Any, **kwargs: Any) -> Any:
    """Convert dtypes, refuse other shapes and excuse a missing batch counter, as torch does."""
    if isinstance(module, paddle.nn.Layer):
        state_dict = dict(state_dict)
        for key, own in paddle.nn.Layer.state_dict(module).items():
            if key.rpartition(".")[2] == "num_batches_tracked":
                state_dict.setdefault(key, own.clone())
            if isinstance(value := state_dict.get(key), paddle.Tensor):
                if 0 in own.shape and value.ndim == own.ndim:  # a lazy layer's
                    own.data = paddle.zeros_like(value, own.dtype)
                if value.shape != own.shape and (value.shape != [1] or own.ndim):
                    raise RuntimeError(f"size mismatch for {key}: {value.shape}, not {own.shape}")
                state_dict[key] = value.detach().astype(own.dtype).reshape(own.shape)
    return module.load_state_dict(state_dict, *args, **kwargs)


def module_to(module: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Take a device, a dtype or a tensor in any place, and leave integer buffers as they are."""
    if not isinstance(module, paddle.nn.Layer):
        return module.to(*args, **kwargs)
    device = dtype = None
    for value in (*args, *map(kwargs.get, ("device", "dtype", "tensor"))):
        if isinstance(value, paddle.Tensor):
            device, dtype = value.place, value.dtype
        elif isinstance(value, paddle.dtype):
            dtype = value
        elif value is not None and not isinstance(value, bool):
            device = f"gpu:{value}" if isinstance(value, int) else value
    return module.to(device)._to_impl(dtype=dtype, floating_only=True)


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
