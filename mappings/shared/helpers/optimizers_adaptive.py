"""The adaptive optimizers other than Adam, with torch's update rules and state."""

import math
from typing import Any

from .optimizer_base import _decayed_gradient, _StockOptimizer
from .target import (
    _add_to,
    _average_into,
    _count_step,
    _host_scalar,
    _pick,
    _scale_by,
    _state_like,
    _take_from,
    _write_over,
)


class RMSprop(_StockOptimizer):
    """Adds `eps` to the square root, not under it."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum: float = 0,
        centered: bool = False,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        _count_step(state)
        grad, alpha = _decayed_gradient(param, grad, group), group["alpha"]
        variance = _average_into(_state_like(state, "square_avg", param), grad * grad, alpha)
        if group["centered"]:
            mean = _average_into(_state_like(state, "grad_avg", param), grad, alpha)
            variance = variance - mean * mean
        move = grad / (variance.sqrt() + group["eps"])
        if group["momentum"] > 0:
            velocity = _state_like(state, "momentum_buffer", param)
            move = _add_to(_scale_by(velocity, group["momentum"]), move)
        _take_from(param, move * group["lr"])


class Adagrad(_StockOptimizer):
    """Has `lr_decay`, and makes its state at once, as torch's does."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-2,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        eps: float = 1e-10,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        super().__init__(locals())
        for param in (param for group in self.param_groups for param in group["params"]):
            fill = initial_accumulator_value * (1 + 1j if param.is_complex() else 1)
            self.state[param]["step"] = _host_scalar(0.0)
            _state_like(self.state[param], "sum", param, fill)  # type: ignore[arg-type]

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        rate = group["lr"] / (1 + (_count_step(state) - 1) * group["lr_decay"])
        grad = _decayed_gradient(param, grad, group)
        total = _state_like(state, "sum", param, group["initial_accumulator_value"])
        _take_from(param, grad / (_add_to(total, grad * grad).sqrt() + group["eps"]) * rate)


class Adadelta(_StockOptimizer):
    """Has torch's defaults, groups and state."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        capturable: bool = False,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        _count_step(state)
        grad, rho, eps = _decayed_gradient(param, grad, group), group["rho"], group["eps"]
        square = _average_into(_state_like(state, "square_avg", param), grad * grad, rho)
        moves = _state_like(state, "acc_delta", param)
        move = (moves + eps).sqrt() / (square + eps).sqrt() * grad
        _average_into(moves, move * move, rho)
        _take_from(param, move * group["lr"])


class Adamax(_StockOptimizer):
    """Adds `eps` to the gradient's size, not to the running maximum."""

    def __init__(
        self,
        params: Any,
        lr: Any = 2e-3,
        betas: Any = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step, (beta1, beta2) = _count_step(state), group["betas"]
        grad = _decayed_gradient(param, grad, group)
        mean = _average_into(_state_like(state, "exp_avg", param), grad, beta1)
        peak = _state_like(state, "exp_inf", param)
        _write_over(peak, (peak * beta2).maximum(grad.abs() + group["eps"]))
        _take_from(param, mean / peak * (group["lr"] / (1 - beta1**step)))


class NAdam(_StockOptimizer):
    """Has decoupled weight decay, and torch's groups and state."""

    def __init__(
        self,
        params: Any,
        lr: Any = 2e-3,
        betas: Any = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum_decay: float = 4e-3,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step, (beta1, beta2) = _count_step(state), group["betas"]
        grad = _decayed_gradient(param, grad, group)
        now, then = (
            beta1 * (1 - 0.96 ** (t * group["momentum_decay"]) / 2) for t in (step, step + 1)
        )
        product = float(state.get("mu_product", 1)) * now
        state["mu_product"] = _host_scalar(product)
        product = state["mu_product"].item()
        mean = _average_into(_state_like(state, "exp_avg", param), grad, beta1)
        square = _average_into(_state_like(state, "exp_avg_sq", param), grad * grad, beta2)
        ahead = grad * ((1 - now) / (1 - product)) + mean * (then / (1 - product * then))
        _take_from(
            param, ahead / ((square / (1 - beta2**step)).sqrt() + group["eps"]) * group["lr"]
        )


class RAdam(_StockOptimizer):
    """Has decoupled weight decay, and torch's groups and state."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-3,
        betas: Any = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step, (beta1, beta2) = _count_step(state), group["betas"]
        grad = _decayed_gradient(param, grad, group)
        move = _average_into(_state_like(state, "exp_avg", param), grad, beta1)
        square = _average_into(_state_like(state, "exp_avg_sq", param), grad * grad, beta2)
        rate, filled = group["lr"] / (1 - beta1**step), 1 - beta2**step
        limit = 2 / (1 - beta2) - 1
        length = limit - 2 * step * beta2**step / filled
        if length > 5:  # before that, the variance is not to be trusted
            ratio = (length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length)
            rate *= math.sqrt(ratio * filled)
            move = move / (square.sqrt() + group["eps"])
        _take_from(param, move * rate)


class ASGD(_StockOptimizer):
    """Averages the parameters over time."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-2,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step, lr, lambd = _count_step(state), group["lr"], group["lambd"]
        grad = _decayed_gradient(param, grad, group)
        rate, weight = float(state.get("eta", lr)), float(state.get("mu", 1))
        _take_from(_scale_by(param, 1 - lambd * rate), grad * rate)
        _average_into(_state_like(state, "ax", param), param, 1 - weight)
        rate, weight = (
            lr / (1 + lambd * lr * step) ** group["alpha"],
            1 / max(1, step - group["t0"]),
        )
        state["eta"] = _host_scalar(rate)
        state["mu"] = _host_scalar(weight)


class Rprop(_StockOptimizer):
    """Has torch's defaults, groups and state."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-2,
        etas: Any = (0.5, 1.2),
        step_sizes: Any = (1e-6, 50),
        *,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"etas must lie on either side of 1, but are {etas}")
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        _count_step(state)
        last = _state_like(state, "prev", param)
        size = _state_like(state, "step_size", param, group["lr"])
        agreement, (shrink, grow) = grad * last, group["etas"]
        turned = agreement < 0
        scaled = _pick(turned, size * shrink, _pick(agreement > 0, size * grow, size))
        _write_over(size, scaled.clip(*map(float, group["step_sizes"])))
        _write_over(last, _pick(turned, _state_like({}, "zeros", grad), grad))
        _take_from(param, last.sign() * size)
