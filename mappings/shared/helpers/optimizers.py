"""SGD, Adam and AdamW, and their functional forms."""

import math
from typing import Any

import framework

from .optimizer_base import _decayed_gradient, _python_numbers, _StockOptimizer
from .target import (
    _adam_update,
    _average_into,
    _count_step,
    _grad_mode,
    _sgd_update,
    _state_like,
    _take_from,
    _write_over,
)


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
        _sgd_update(param, _decayed_gradient(param, grad, group), state, group)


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
        step = _count_step(state)
        mean, square = (_state_like(state, name, param) for name in ("exp_avg", "exp_avg_sq"))
        peak = _state_like(state, "max_exp_avg_sq", param) if group["amsgrad"] else None
        grad = _decayed_gradient(param, grad, group)
        _adam_update(param, grad, [mean, square, peak], step, group)


def _unfused_adam(param: Any, grad: Any, moments: list[Any], step: int, group: Any) -> None:
    """Move the moments, and then the parameter."""
    (mean, square, peak), (beta1, beta2) = moments, group["betas"]
    _average_into(mean, grad, beta1)
    _average_into(square, grad * grad, beta2)
    if peak is not None:
        square = _write_over(peak, peak.maximum(square))
    spread = square.sqrt() / math.sqrt(1 - beta2**step) + group["eps"]
    _take_from(param, mean / spread * (group["lr"] / (1 - beta1**step)))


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
    if any(isinstance(item, framework.Tensor) for item in scales):
        raise NotImplementedError("grad_scale and found_inf are not applied; unscale first")
    if len(hints) > 7:
        options["decoupled_weight_decay"] = hints[7]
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
    with _grad_mode(False):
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
    with _grad_mode(False):
        for i, param in enumerate(params):
            has_buffer = options["momentum"] and momentum_buffer_list[i] is not None
            state = {"momentum_buffer": momentum_buffer_list[i]} if has_buffer else {}
            SGD._move(param, d_p_list[i], state, options)
            if state:
                momentum_buffer_list[i] = state["momentum_buffer"]
