"""torch.nn.utils."""

import copy
from collections.abc import Iterable
from typing import Any

import paddle


def _gradients(parameters: Any) -> list[paddle.Tensor]:
    """List the gradients of a tensor or of an iterable of them, detached for writing to."""
    parameters = [parameters] if isinstance(parameters, paddle.Tensor) else parameters
    return [parameter.grad.data for parameter in parameters if parameter.grad is not None]


def get_total_norm(
    tensors: Any,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> paddle.Tensor:
    """Measure several tensors as one vector, which Paddle does only while it clips."""
    tensors, order = [tensors] if isinstance(tensors, paddle.Tensor) else tensors, float(norm_type)
    norms = [paddle.linalg.vector_norm(tensor.detach().flatten(), order) for tensor in tensors]
    if not norms:
        return paddle.zeros([])
    dtype = max((norm.dtype for norm in norms), key=lambda dtype: paddle.finfo(dtype).bits)
    total = paddle.linalg.vector_norm(paddle.stack([norm.astype(dtype) for norm in norms]), order)
    if error_if_nonfinite and not total.isfinite():
        raise RuntimeError("the total norm of the gradients is not finite")
    return total


def clip_grads_with_norm_(
    parameters: Any, max_norm: float, total_norm: paddle.Tensor, foreach: bool | None = None
) -> None:
    """Clip by a norm that is already known, which Paddle has no function for."""
    factor = (float(max_norm) / (total_norm.detach() + 1e-6)).clip(max=1.0)
    for gradient in _gradients(parameters):
        gradient.multiply_(factor.astype(gradient.dtype))


def clip_grad_norm_(
    parameters: Any,
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> paddle.Tensor:
    """Take any norm, and an iterator, whose gradients Paddle would measure and leave unclipped."""
    parameters = [parameters] if isinstance(parameters, paddle.Tensor) else list(parameters)
    total = get_total_norm(_gradients(parameters), norm_type, error_if_nonfinite)
    clip_grads_with_norm_(parameters, max_norm, total)
    return total


def clip_grad_value_(parameters: Any, clip_value: float, foreach: bool | None = None) -> None:
    """Take torch's `foreach`, and write to the gradients in place."""
    for gradient in _gradients(parameters):
        gradient.clip_(-float(clip_value), float(clip_value))


class _WeightNorm:
    """The hook that rebuilds a weight from its length and direction before each call."""

    def __init__(self, name: str, dim: int | None) -> None:
        self.name, self.dim = name, dim

    def length(self, weight: paddle.Tensor) -> paddle.Tensor:
        if self.dim is None or self.dim == -1:
            return weight.square().sum().sqrt()
        axes = [axis for axis in range(weight.ndim) if axis != self.dim % weight.ndim]
        return weight.square().sum(axes, keepdim=True).sqrt() if axes else weight.abs()

    def __call__(self, module: paddle.nn.Layer, inputs: Any = None) -> None:
        length, direction = getattr(module, f"{self.name}_g"), getattr(module, f"{self.name}_v")
        vars(module)[self.name] = direction * (length / self.length(direction))  # not a buffer


def weight_norm(module: Any, name: str = "weight", dim: int | None = 0) -> Any:
    """Keep torch's shape for `weight_g`, which Paddle flattens, so that checkpoints load."""
    hook, weight = _WeightNorm(name, dim), module._parameters.pop(name).detach()
    module.register_parameter(f"{name}_g", paddle.nn.Parameter(hook.length(weight)))
    module.register_parameter(f"{name}_v", paddle.nn.Parameter(weight))
    hook(module)
    module.register_forward_pre_hook(hook)
    return module


def apply_weight_norm(module: Any, name: str, dim: int | None) -> Any:
    """Apply `weight_norm`, and give its hook."""
    return next(reversed(weight_norm(module, name, dim)._forward_pre_hooks.values()))


def remove_weight_norm(module: Any, name: str = "weight") -> Any:
    """Undo the `weight_norm` helper."""
    for key, hook in module._forward_pre_hooks.items():
        if type(hook).__name__ == "_WeightNorm" and hook.name == name:
            hook(module)
            del module._forward_pre_hooks[key]
            del module._parameters[f"{name}_g"], module._parameters[f"{name}_v"]
            setattr(module, name, paddle.nn.Parameter(getattr(module, name).detach()))
            return module
    raise ValueError(f"weight_norm of '{name}' not found in {module}")


def pad_sequence(
    sequences: Any,
    batch_first: bool = False,
    padding_value: float = 0.0,
    padding_side: str = "right",
) -> paddle.Tensor:
    """Stack sequences of unequal length, which Paddle has no function for."""
    sequences = list(sequences)
    longest, padded = max(map(len, sequences)), []
    order = {"right": 1, "left": -1}[padding_side]
    for sequence in sequences:
        shape = [longest - len(sequence), *sequence.shape[1:]]
        filler = paddle.full(shape, padding_value, sequence.dtype)
        padded.append(paddle.concat([sequence, filler][::order]))
    return paddle.stack(padded, 0 if batch_first else 1)


def as_pair(x: Any) -> tuple[Any, ...]:
    """Repeat a single value twice, which Paddle has no public function for."""
    return tuple(x) if isinstance(x, Iterable) else (x, x)


def parameters_to_vector(parameters: Any) -> paddle.Tensor:
    """Take an iterator and stay in the graph, unlike Paddle's own."""
    return paddle.concat([parameter.flatten() for parameter in parameters])


def vector_to_parameters(vec: paddle.Tensor, parameters: Any) -> None:
    """Take an iterator and a longer vector, unlike Paddle's own."""
    start = 0
    for parameter in parameters:
        piece = vec.detach()[start : start + parameter.size]
        parameter.data = piece.reshape(parameter.shape).clone()
        start += parameter.size


def skip_init(module_cls: Any, *args: Any, **kwargs: Any) -> Any:
    """Build the layer as usual, since Paddle cannot skip the initial weights."""
    return module_cls(*args, **kwargs)


def factory_kwargs(kwargs: Any) -> dict[str, Any]:
    """Merge a nested `factory_kwargs` entry into the others."""
    plain = dict(kwargs or {})
    nested = plain.pop("factory_kwargs", {})
    if wrong := plain.keys() - {"device", "dtype", "memory_format"} | plain.keys() & nested.keys():
        raise TypeError(f"unexpected or repeated keywords: {wrong}")
    return {**nested, **plain}


def fuse_conv_bn_weights(
    conv_w: paddle.Tensor,
    conv_b: paddle.Tensor | None,
    bn_rm: paddle.Tensor,
    bn_rv: paddle.Tensor,
    bn_eps: float,
    bn_w: paddle.Tensor | None,
    bn_b: paddle.Tensor | None,
    transpose: bool = False,
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Fold a batch norm into the weights before it, which Paddle does only when it exports."""
    scale = (bn_rv + bn_eps).rsqrt() * (1 if bn_w is None else bn_w)
    weight = conv_w * scale.reshape([-1] + [1] * (conv_w.ndim - 1 - bool(transpose)))
    bias = (-bn_rm if conv_b is None else conv_b - bn_rm) * scale + (0 if bn_b is None else bn_b)
    bias = bias.astype((conv_w if conv_b is None else conv_b).dtype)
    return (
        paddle.nn.Parameter(weight.astype(conv_w.dtype).detach(), conv_w.requires_grad),
        paddle.nn.Parameter(bias.detach(), conv_b is not None and conv_b.requires_grad),
    )


def fuse_linear_bn_weights(
    linear_w: paddle.Tensor,
    linear_b: paddle.Tensor | None,
    bn_rm: paddle.Tensor,
    bn_rv: paddle.Tensor,
    bn_eps: float,
    bn_w: paddle.Tensor,
    bn_b: paddle.Tensor,
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Fold a batch norm into the weights before it, which Paddle does only when it exports."""
    return fuse_conv_bn_weights(linear_w, linear_b, bn_rm, bn_rv, bn_eps, bn_w, bn_b)


def fuse_conv_bn_eval(conv: Any, bn: Any, transpose: bool = False) -> Any:
    """Give a copy of the layer with the batch norm folded in."""
    if conv.training or bn.training:
        raise AssertionError("layers can be fused only in eval mode")
    fused = copy.deepcopy(conv)
    fused.weight, fused.bias = fuse_conv_bn_weights(
        conv.weight,
        conv.bias,
        bn.running_mean,
        bn.running_var,
        bn.eps,
        bn.weight,
        bn.bias,
        transpose,
    )
    return fused


def fuse_linear_bn_eval(linear: Any, bn: Any) -> Any:
    """Give a copy of the layer with the batch norm folded in."""
    return fuse_conv_bn_eval(linear, bn)
