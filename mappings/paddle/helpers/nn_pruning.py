"""Pruning by masks, with torch's `_orig` and `_mask` names in the state dict."""

from typing import Any

import paddle


class _Pruning:
    """The hook that masks a parameter before each call."""

    def __init__(self, name: str) -> None:
        self._tensor_name = name

    def __call__(self, module: paddle.nn.Layer, inputs: Any = None) -> None:
        name = self._tensor_name
        original, mask = getattr(module, f"{name}_orig"), getattr(module, f"{name}_mask")
        vars(module)[name] = original * mask.astype(original.dtype)  # not a buffer


def _mask_of(module: Any, name: str) -> paddle.Tensor:
    """Give what earlier pruning has left, which is everything at first."""
    mask = module._buffers.get(f"{name}_mask")
    return paddle.ones_like(getattr(module, name)) if mask is None else mask


def _without_lowest(mask: paddle.Tensor, scores: paddle.Tensor, amount: Any) -> paddle.Tensor:
    """Clear a number, or a fraction, of the entries of a mask that are still set."""
    left = int((mask != 0).sum())
    count = round(amount * left) if isinstance(amount, float) else amount
    if not 0 <= count <= left:
        raise ValueError(f"cannot prune {amount} of {left} entries")
    ranks = scores.detach().masked_fill(mask == 0, float("inf")).flatten().argsort().argsort()
    return mask * (ranks >= count).reshape(mask.shape).astype(mask.dtype)


def prune_custom_from_mask(module: Any, name: str, mask: paddle.Tensor) -> Any:
    """Lay a mask over a parameter, on top of any that it has."""
    old, hook = _mask_of(module, name), _Pruning(name)
    if f"{name}_mask" not in module._buffers:
        module.register_parameter(f"{name}_orig", module._parameters.pop(name))
        module.register_forward_pre_hook(hook)
    module.register_buffer(f"{name}_mask", old * mask.astype(old.dtype))
    hook(module)
    return module


def prune_identity(module: Any, name: str) -> Any:
    """Add a mask that keeps everything, as before loading a pruned checkpoint."""
    return prune_custom_from_mask(module, name, _mask_of(module, name))


def prune_l1_unstructured(
    module: Any, name: str, amount: Any, importance_scores: Any = None
) -> Any:
    """Prune the entries of least magnitude."""
    scores = getattr(module, name) if importance_scores is None else importance_scores
    mask = _without_lowest(_mask_of(module, name), scores.abs(), amount)
    return prune_custom_from_mask(module, name, mask)


def prune_random_unstructured(module: Any, name: str, amount: Any) -> Any:
    """Prune entries at random."""
    return prune_l1_unstructured(module, name, amount, paddle.rand_like(_mask_of(module, name)))


def prune_ln_structured(
    module: Any, name: str, amount: Any, n: Any, dim: int, importance_scores: Any = None
) -> Any:
    """Prune the slices along `dim` that have the least norm."""
    scores = getattr(module, name) if importance_scores is None else importance_scores
    axes = [axis for axis in range(scores.ndim) if axis != dim % scores.ndim]
    norms = paddle.linalg.vector_norm(scores.detach(), 2.0 if n == "fro" else float(n), axes, True)
    left = _mask_of(module, name).amax(axes, True)
    return prune_custom_from_mask(module, name, _without_lowest(left, norms, amount))


def prune_remove(module: Any, name: str) -> Any:
    """Make the pruning permanent, and drop the mask."""
    for key, hook in module._forward_pre_hooks.items():
        if getattr(hook, "_tensor_name", None) == name:
            hook(module)
            del module._forward_pre_hooks[key], module._buffers[f"{name}_mask"]
            original = module._parameters.pop(f"{name}_orig")
            original.set_value(getattr(module, name).detach())
            setattr(module, name, original)
            return module
    raise ValueError(f"the parameter '{name}' has not been pruned")


def prune_is_pruned(module: Any) -> bool:
    """Tell whether the layer or any of its sublayers has a mask."""
    hooks = (hook for layer in module.modules() for hook in layer._forward_pre_hooks.values())
    return any(hasattr(hook, "_tensor_name") for hook in hooks)
