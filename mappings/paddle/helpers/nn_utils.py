"""torch.nn.utils."""

from collections.abc import Iterable
from typing import Any

import paddle


def _gradients(parameters: Any) -> list[paddle.Tensor]:
    """List the gradients of a tensor or of an iterable of them, detached for writing to."""
    parameters = [parameters] if isinstance(parameters, paddle.Tensor) else parameters
    return [parameter.grad.data for parameter in parameters if parameter.grad is not None]


def clip_grad_norm_(
    parameters: Any,
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> paddle.Tensor:
    """Take any norm, and an iterator, whose gradients Paddle would measure and leave unclipped."""
    gradients, order = _gradients(parameters), float(norm_type)
    if not gradients:
        return paddle.zeros([])
    norms = [paddle.linalg.vector_norm(gradient.flatten(), order) for gradient in gradients]
    dtype = max((norm.dtype for norm in norms), key=lambda dtype: paddle.finfo(dtype).bits)
    total = paddle.linalg.vector_norm(paddle.stack([norm.astype(dtype) for norm in norms]), order)
    if error_if_nonfinite and not total.isfinite():
        raise RuntimeError("the total norm of the gradients is not finite")
    factor = (float(max_norm) / (total + 1e-6)).clip(max=1.0)
    for gradient in gradients:
        gradient.multiply_(factor.astype(gradient.dtype))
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
