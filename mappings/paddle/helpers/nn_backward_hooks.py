"""Hooks on a layer's backward pass, which Paddle has only for tensors."""

from typing import Any

import paddle

from .autograd import Function
from .nn_module import _add_hook, _hooks, _layer_method


class _Tap(Function):
    """Passes values on, and lets a callback see and replace their gradients together."""

    @staticmethod
    def forward(ctx: Any, callback: Any, zeros: bool, *values: Any) -> Any:
        ctx.callback = callback
        ctx.set_materialize_grads(zeros)
        ctx.mark_non_differentiable(*(value for value in values if not value.requires_grad))
        return values

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> Any:
        return None, None, *ctx.callback(gradients)


def _tapped(values: tuple[Any, ...], callback: Any, zeros: bool = False) -> tuple[Any, ...] | None:
    """Tap the tensors among the values, or give None if no gradient will come."""
    live = [i for i, v in enumerate(values) if isinstance(v, paddle.Tensor)]
    if not any(values[i].requires_grad for i in live) or not paddle.is_grad_enabled():
        return None

    def spread(items: Any, others: Any) -> tuple[Any, ...]:
        found = dict(zip(live, items, strict=True))
        return tuple(found.get(i, other) for i, other in enumerate(others))

    def exchange(gradients: Any) -> list[Any]:
        replaced = callback(spread(gradients, [None] * len(values)))
        return [replaced[i] for i in live]

    return spread(_Tap.apply(exchange, zeros, *(values[i] for i in live)), values)


class _BackwardCall:
    """One call of a layer, whose backward pass meets the outputs first and then the inputs."""

    def __init__(self, layer: Any, args: tuple[Any, ...]) -> None:
        self.layer, self.count = layer, len(args)
        self.grad_output: Any = None
        self.has_inputs = False

    def at_outputs(self, grad_output: Any) -> Any:
        for hook in _hooks(self.layer, "_before_backward"):
            grad_output = hook(self.layer, grad_output) or grad_output
        self.grad_output = grad_output
        if not self.has_inputs:
            self.at_inputs((None,) * self.count)
        return grad_output

    def at_inputs(self, grad_input: Any) -> Any:
        for hook in _hooks(self.layer, "_after_backward") if self.grad_output else ():
            grad_input = hook(self.layer, grad_input, self.grad_output) or grad_input
        return grad_input


def _tap_inputs(layer: Any, args: tuple[Any, ...]) -> Any:
    """Start a call, as a forward pre-hook."""
    call = _BackwardCall(layer, args)
    layer._open_calls.append(call)
    tapped = _tapped(args, call.at_inputs, True) if _hooks(layer, "_after_backward") else None
    call.has_inputs = tapped is not None
    return tapped


def _tap_outputs(layer: Any, args: Any, output: Any) -> Any:
    """End a call, as a forward hook."""
    call, is_tuple = layer._open_calls.pop(), isinstance(output, tuple)
    is_hooked = _hooks(layer, "_before_backward") or _hooks(layer, "_after_backward")
    tapped = _tapped(output if is_tuple else (output,), call.at_outputs) if is_hooked else None
    if tapped is None:
        return None
    return getattr(output, "_make", tuple)(tapped) if is_tuple else tapped[0]


def _add_backward_hook(layer: Any, kind: str, hook: Any, prepend: bool) -> Any:
    """Add a hook, and with the first one the forward hooks that tap the layer."""
    if "_open_calls" not in vars(layer):
        layer._open_calls = []
        layer.register_forward_pre_hook(_tap_inputs)
        layer.register_forward_hook(_tap_outputs)
    return _add_hook(layer, kind, hook, prepend)


@_layer_method("register_full_backward_hook")
def register_full_backward_hook(layer: Any, hook: Any, prepend: bool = False) -> Any:
    """Have `hook(layer, grad_input, grad_output)` called in each backward pass."""
    return _add_backward_hook(layer, "_after_backward", hook, prepend)


@_layer_method("register_full_backward_pre_hook")
def register_full_backward_pre_hook(layer: Any, hook: Any, prepend: bool = False) -> Any:
    """Have `hook(layer, grad_output)` called before each backward pass through the layer."""
    return _add_backward_hook(layer, "_before_backward", hook, prepend)


@_layer_method("register_backward_hook")
def register_backward_hook(layer: Any, hook: Any) -> Any:
    """Treat torch's older kind of hook as a full one."""
    return _add_backward_hook(layer, "_after_backward", hook, False)
