"""SGD, Adam and AdamW, which run on Paddle's fused kernels, and their functional forms."""

import math
import struct
from typing import Any

import paddle

from .optimizer_base import (
    _average_into,
    _count_step,
    _decayed_gradient,
    _python_numbers,
    _state_like,
    _StockOptimizer,
)


def _can_fuse(*tensors: paddle.Tensor) -> bool:
    """Tell whether a fused kernel, which takes float32 options and raw memory, is exact enough."""
    is_plain = all(x.dtype == paddle.float32 and x.is_contiguous() for x in tensors)
    return is_plain and 0 not in tensors[0].shape


def _kernel_scalar(group: dict[Any, Any], value: float, param: paddle.Tensor) -> paddle.Tensor:
    """Put a number beside a parameter, once a step: `group` is that step's copy of the options."""
    key = value, str(param.place)
    if key not in group:
        group[key] = param.new_full([1], value)
    return group[key]


class SGD(_StockOptimizer):
    """Has momentum with dampening, and reads every option from `param_groups` at each step."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        if nesterov and (momentum <= 0 or dampening):
            raise ValueError("Nesterov momentum requires a momentum and zero dampening")
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        lr, momentum = group["lr"], float(group["momentum"])
        grad = _decayed_gradient(param, grad, group)
        if momentum:
            dampening = 0 if state.get("momentum_buffer") is None else group["dampening"]
            velocity = _state_like(state, "momentum_buffer", param)
            if not dampening and _can_fuse(param, grad, velocity):
                # The public class keeps its state by parameter name, out of reach of `state`.
                rate, nesterov = _kernel_scalar(group, lr, param), bool(group["nesterov"])
                paddle._C_ops.momentum_(
                    param, grad, velocity, rate, None, momentum, nesterov, "", 0.0, False, 1.0
                )
                return
            velocity.scale_(momentum).add_(grad * (1 - dampening))
            grad = grad + velocity * momentum if group["nesterov"] else velocity
        if _can_fuse(param, grad):
            paddle._C_ops.sgd_(param, _kernel_scalar(group, lr, param), grad, None, False)
        else:
            param.subtract_(grad * lr)


def _fused_adam(param: Any, grad: Any, moments: list[Any], step: int, group: Any) -> None:
    """Run the kernel of Paddle's Adam, whose class keeps its state out of reach of `state`."""
    # The corrections go into the rate and epsilon, and must undo the betas as the kernel has them.
    beta1, beta2 = struct.unpack("2f", struct.pack("2f", *group["betas"]))
    root = math.sqrt(1 - beta2**step)
    rate = _kernel_scalar(group, group["lr"] * root / (1 - beta1**step), param)
    zero = _kernel_scalar(group, 0.0, param)
    tensors = (param, grad, rate, *moments, zero, zero, None, None)
    options = (beta1, beta2, group["eps"] * root, False, 1000, False, True, bool(group["amsgrad"]))
    paddle._C_ops.adam_(*tensors, *options)


class Adam(_StockOptimizer):
    """Reads every option from `param_groups` at each step, and keeps torch's `state`."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-3,
        betas: Any = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
        decoupled_weight_decay: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step, (beta1, beta2) = _count_step(state), group["betas"]
        mean, square = (_state_like(state, name, param) for name in ("exp_avg", "exp_avg_sq"))
        peak = _state_like(state, "max_exp_avg_sq", param) if group["amsgrad"] else None
        grad = _decayed_gradient(param, grad, group)
        if _can_fuse(param, grad, mean, square):
            _fused_adam(param, grad, [mean, square, peak], step, group)
            return
        _average_into(mean, grad, beta1)
        _average_into(square, grad * grad, beta2)
        if peak is not None:
            square = paddle.assign(paddle.maximum(peak, square), peak)
        spread = square.sqrt() / math.sqrt(1 - beta2**step) + group["eps"]
        param.subtract_(mean / spread * (group["lr"] / (1 - beta1**step)))


class AdamW(Adam):
    """Adam with decoupled weight decay."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-3,
        betas: Any = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        _StockOptimizer.__init__(self, locals() | {"decoupled_weight_decay": True})

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for group in self.param_groups:
            group["decoupled_weight_decay"] = True  # also after loading the state of an Adam


def _functional_options(hints: tuple[Any, ...], options: dict[str, Any]) -> dict[str, Any]:
    """Read the options of a functional step, whose optional arguments only choose a kernel."""
    scales = (*hints, options.get("grad_scale"), options.get("found_inf"))
    if any(isinstance(item, paddle.Tensor) for item in scales):
        raise NotImplementedError("grad_scale and found_inf are not applied; unscale first")
    if len(hints) > 7:
        raise NotImplementedError("pass decoupled_weight_decay by keyword")
    return {name: _python_numbers(value) for name, value in options.items()}


def functional_adam(
    params: Any,
    grads: Any,
    exp_avgs: Any,
    exp_avg_sqs: Any,
    max_exp_avg_sqs: Any,
    state_steps: Any,
    *hints: Any,
    beta1: Any,
    beta2: Any,
    **options: Any,
) -> None:
    """Take one step of Adam on lists of tensors, for optimizers that keep their own state."""
    options = _functional_options(hints, options | {"betas": (beta1, beta2)})
    with paddle.no_grad():
        for i, param in enumerate(params):
            state = {"step": state_steps[i], "exp_avg": exp_avgs[i], "exp_avg_sq": exp_avg_sqs[i]}
            if options["amsgrad"]:
                state["max_exp_avg_sq"] = max_exp_avg_sqs[i]
            Adam._move(param, grads[i], state, options)


def functional_adamw(*args: Any, **options: Any) -> None:
    """Take one step of AdamW on lists of tensors, for optimizers that keep their own state."""
    functional_adam(*args, **options, decoupled_weight_decay=True)


def functional_sgd(
    params: Any, d_p_list: Any, momentum_buffer_list: Any, *hints: Any, **options: Any
) -> None:
    """Take one step of SGD on lists of tensors, and fill in the missing momentum buffers."""
    options = _functional_options(hints, options)
    with paddle.no_grad():
        for i, param in enumerate(params):
            has_buffer = options["momentum"] and momentum_buffer_list[i] is not None
            state = {"momentum_buffer": momentum_buffer_list[i]} if has_buffer else {}
            SGD._move(param, d_p_list[i], state, options)
            if state:
                momentum_buffer_list[i] = state["momentum_buffer"]
