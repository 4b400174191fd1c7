"""Saving and loading a layer's state by torch's protocol, with its hooks and overrides."""

import collections
import functools
from typing import Any

import paddle

from .nn_module import _add_hook, _hooks, _layer_method


def _own_state(layer: Any) -> dict[str, paddle.Tensor]:
    """List what a layer saves, without its sublayers."""
    found = {**layer._parameters, **layer._buffers}
    unsaved = layer._non_persistent_buffers_set.intersection(layer._buffers)
    return {name: t for name, t in found.items() if t is not None and name not in unsaved}


def _save_own(layer: Any, destination: Any, prefix: str, keep_vars: bool) -> None:
    """Save a layer's own tensors and its extra state."""
    for name, tensor in _own_state(layer).items():
        destination[prefix + name] = tensor if keep_vars else tensor.detach()
    if type(layer).get_extra_state is not paddle.nn.Layer.get_extra_state:
        destination[prefix + "_extra_state"] = layer.get_extra_state()


module_save_to_state_dict = _layer_method("_save_to_state_dict")(_save_own)


@_layer_method("state_dict")
def module_state_dict(
    layer: Any, destination: Any = None, prefix: str = "", keep_vars: bool = False
) -> Any:
    """Give detached values, and call the overrides and hooks that Paddle does not know."""
    destination = collections.OrderedDict() if destination is None else destination
    for hook in _hooks(layer, "_before_saving"):
        hook(layer, prefix, keep_vars)
    getattr(type(layer), "_save_to_state_dict", _save_own)(layer, destination, prefix, keep_vars)
    for name, child in layer._modules.items():
        if child is not None:
            place = f"{prefix}{name}."
            module_state_dict(child, destination=destination, prefix=place, keep_vars=keep_vars)
    for hook in _hooks(layer, "_after_saving"):
        result = hook(layer, destination, prefix, {"version": getattr(layer, "_version", 1)})
        destination = destination if result is None else result
    return destination


def _hooked_state(
    layer: Any,
    destination: Any = None,
    include_sublayers: bool = True,
    structured_name_prefix: str = "",
    include_non_persistable_buffer: bool = False,
    use_hook: bool = True,
    keep_vars: bool = True,
) -> Any:
    """Take the place of Paddle's step for one layer, whose own hooks are told no prefix."""
    prefix = structured_name_prefix
    if use_hook and include_sublayers and not include_non_persistable_buffer:
        return module_state_dict.__wrapped__(layer, destination, prefix, keep_vars)
    options = include_non_persistable_buffer, use_hook, keep_vars
    return type(layer)._state_dict_impl(layer, destination, include_sublayers, prefix, *options)


@_layer_method("register_state_dict_pre_hook")
def register_state_dict_pre_hook(layer: Any, hook: Any) -> Any:
    """Have `hook(layer, prefix, keep_vars)` called before the layer is saved."""
    layer._state_dict_impl = functools.partial(_hooked_state, layer)
    return _add_hook(layer, "_before_saving", hook)


def _after_saving(layer: Any, hook: Any) -> Any:
    """Have `hook(layer, state_dict, prefix, metadata)` called once the layer is saved."""
    layer._state_dict_impl = functools.partial(_hooked_state, layer)
    return _add_hook(layer, "_after_saving", hook)


register_state_dict_post_hook = _layer_method("register_state_dict_post_hook")(_after_saving)
register_state_dict_hook = _layer_method("_register_state_dict_hook")(_after_saving)


def _load_own(
    layer: Any,
    state_dict: Any,
    prefix: str,
    local_metadata: Any,
    strict: bool,
    missing_keys: list[str],
    unexpected_keys: list[str],
    error_msgs: list[str],
) -> None:
    """Load a layer's own tensors: convert dtypes, and excuse a missing batch counter."""
    lists = missing_keys, unexpected_keys, error_msgs
    for hook in _hooks(layer, "_before_loading"):
        hook(layer, state_dict, prefix, local_metadata, strict, *lists)
    expected: dict[str, Any] = _own_state(layer)
    if hasattr(type(layer), "set_extra_state"):
        expected["_extra_state"] = None
    for name, own in expected.items():
        value = state_dict.get(key := prefix + name)
        if key not in state_dict:
            missing_keys += [key] * (strict and name != "num_batches_tracked")
        elif own is None:
            layer.set_extra_state(value)
        elif not isinstance(value, paddle.Tensor):
            error_msgs.append(f"{key} must be a tensor, not {type(value).__name__}")
        else:
            if 0 in own.shape and value.ndim == own.ndim:  # a lazy layer's
                own.data = paddle.zeros_like(value, own.dtype)
            value = value.detach()[0] if value.shape == [1] and not own.ndim else value.detach()
            if value.shape != own.shape:
                error_msgs.append(f"size mismatch for {key}: {value.shape}, not {own.shape}")
            elif not local_metadata.get("assign_to_params_buffers"):
                own.set_value(value.astype(own.dtype).contiguous())
            elif name in layer._parameters:
                setattr(layer, name, paddle.nn.Parameter(value, own.requires_grad))
            else:
                setattr(layer, name, value)
    for key in state_dict if strict else ():
        head, dot, _ = key.removeprefix(prefix).partition(".")
        if key.startswith(prefix) and head not in (layer._modules if dot else expected):
            unexpected_keys.append(key)


module_load_from_state_dict = _layer_method("_load_from_state_dict")(_load_own)


@_layer_method("load_state_dict")
def module_load_state_dict(
    layer: Any, state_dict: Any, strict: bool = True, assign: bool = False
) -> Any:
    """Load as torch does, through each layer's `_load_from_state_dict` and hooks."""
    result = paddle.nn.layer.layers._IncompatibleKeys([], [])
    errors: list[str] = []
    versions = getattr(state_dict, "_metadata", {})
    own_keys = paddle.nn.Layer.state_dict(layer, use_hook=False)
    # Paddle's state dicts record no versions, so one with just these keys counts as current.
    is_current = not versions and set(state_dict) == set(own_keys)

    def load(part: Any, state: Any, prefix: str) -> None:
        metadata = {"version": getattr(part, "_version", 1)} if is_current else {}
        metadata |= versions.get(prefix[:-1], {}) | {"assign_to_params_buffers": assign}
        load_own: Any = getattr(type(part), "_load_from_state_dict", _load_own)
        load_own(part, state, prefix, metadata, True, *result, errors)
        for name, child in part._modules.items():
            if child is not None:
                place = f"{prefix}{name}."
                load(child, {k: v for k, v in state.items() if k.startswith(place)}, place)
        for hook in _hooks(part, "_after_loading"):
            hook(part, result)

    load(layer, collections.OrderedDict(state_dict), "")
    for kind, keys in zip(("Missing", "Unexpected"), result, strict=True):
        if strict and keys:
            errors.append(f"{kind} key(s) in state_dict: {', '.join(keys)}")
    if errors:
        raise RuntimeError("\n\t".join([f"cannot load {type(layer).__name__}:", *errors]))
    return result


def _without_layer(hook: Any, layer: Any, *args: Any) -> None:
    """Call a hook that does not take the layer."""
    hook(*args)


@_layer_method("_register_load_state_dict_pre_hook")
def register_load_hook(layer: Any, hook: Any, with_module: bool = False) -> Any:
    """Have a hook called before the layer is loaded, with or without the layer."""
    hook = hook if with_module else functools.partial(_without_layer, hook)
    return _add_hook(layer, "_before_loading", hook)


@_layer_method("register_load_state_dict_pre_hook")
def register_load_state_dict_pre_hook(layer: Any, hook: Any) -> Any:
    """Have a hook called before the layer is loaded."""
    return _add_hook(layer, "_before_loading", hook)


@_layer_method("register_load_state_dict_post_hook")
def register_load_state_dict_post_hook(layer: Any, hook: Any) -> Any:
    """Have `hook(layer, incompatible_keys)` called once the layer is loaded."""
    return _add_hook(layer, "_after_loading", hook)


def consume_prefix_in_state_dict_if_present(state_dict: Any, prefix: str) -> None:
    """Strip a prefix, such as 'module.', from the keys in place."""
    for key in [key for key in state_dict if key.startswith(prefix)]:
        state_dict[key.removeprefix(prefix)] = state_dict.pop(key)
