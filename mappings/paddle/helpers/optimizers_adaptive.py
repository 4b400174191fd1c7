"""The optimizers whose update Paddle lacks, or computes in another way."""

import math
from typing import Any

import paddle

from .optimizer_base import (
    _average_into,
    _count_step,
    _decayed_gradient,
    _state_like,
    _StockOptimizer,
)


class RMSprop(_StockOptimizer):
    """Adds `eps` to the square root, where Paddle adds it under the root."""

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
        move = grad / variance.sqrt().scale_(1, group["eps"])
        if group["momentum"] > 0:
            move = _state_like(state, "momentum_buffer", param).scale_(group["momentum"]).add_(move)
        param.subtract_(move * group["lr"])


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
            self.state[param]["step"] = paddle.to_tensor(0.0, place=paddle.CPUPlace())
            _state_like(self.state[param], "sum", param.detach(), fill)  # type: ignore[arg-type]

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        rate = group["lr"] / (1 + (_count_step(state) - 1) * group["lr_decay"])
        grad = _decayed_gradient(param, grad, group)
        total = _state_like(state, "sum", param, group["initial_accumulator_value"])
        param.subtract_(grad / total.add_(grad * grad).sqrt().scale_(1, group["eps"]) * rate)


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
        param.subtract_(move * group["lr"])


class Adamax(_StockOptimizer):
    """Adds `eps` to the gradient's size, where Paddle adds it to the running maximum."""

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
        paddle.assign(paddle.maximum(peak * beta2, grad.abs() + group["eps"]), peak)
        param.subtract_(mean / peak * (group["lr"] / (1 - beta1**step)))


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
        state["mu_product"] = paddle.to_tensor(product, place=paddle.CPUPlace())
        product = state["mu_product"].item()
        mean = _average_into(_state_like(state, "exp_avg", param), grad, beta1)
        square = _average_into(_state_like(state, "exp_avg_sq", param), grad * grad, beta2)
        ahead = grad * ((1 - now) / (1 - product)) + mean * (then / (1 - product * then))
        param.subtract_(ahead / ((square / (1 - beta2**step)).sqrt() + group["eps"]) * group["lr"])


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
        param.subtract_(move * rate)


class ASGD(_StockOptimizer):
    """Averages the parameters over time; Paddle's class of this name averages gradients."""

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
        param.scale_(1 - lambd * rate).subtract_(grad * rate)
        _average_into(_state_like(state, "ax", param), param, 1 - weight)
        rate, weight = (
            lr / (1 + lambd * lr * step) ** group["alpha"],
            1 / max(1, step - group["t0"]),
        )
        state["eta"] = paddle.to_tensor(rate, place=paddle.CPUPlace())
        state["mu"] = paddle.to_tensor(weight, place=paddle.CPUPlace())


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
        scaled = paddle.where(turned, size * shrink, paddle.where(agreement > 0, size * grow, size))
        paddle.assign(scaled.clip(*map(float, group["step_sizes"])), size)
        paddle.assign(paddle.where(turned, paddle.zeros_like(grad), grad), last)
        param.subtract_(last.sign() * size)


class SparseAdam(_StockOptimizer):
    """Moves only the rows that have a gradient, which in a port is dense."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-3,
        betas: Any = (0.9, 0.999),
        eps: float = 1e-8,
        maximize: bool = False,
    ) -> None:
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step = state["step"] = int(state.get("step", 0)) + 1
        beta1, beta2 = group["betas"]
        mean, square = (_state_like(state, name, param) for name in ("exp_avg", "exp_avg_sq"))
        used = (
            grad.abs().amax(list(range(1, grad.ndim)), keepdim=True)
            if grad.ndim > 1
            else grad.abs()
        )
        used = (used > 0).astype(grad.dtype)
        mean.add_((grad - mean) * (used * (1 - beta1)))
        square.add_((grad * grad - square) * (used * (1 - beta2)))
        rate = group["lr"] * math.sqrt(1 - beta2**step) / (1 - beta1**step)
        param.subtract_(mean / (square.sqrt() + group["eps"]) * (used * rate))


def _root_mean_square(x: paddle.Tensor) -> float:
    """Sum in float64, since Paddle's float32 sum of a large tensor is inexact."""
    return math.sqrt((x * x).sum(dtype="float64").item() / x.size)


class Adafactor(_StockOptimizer):
    """Keeps the second moment of a matrix as a row and a column; Paddle has no such optimizer."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-2,
        beta2_decay: float = -0.8,
        eps: Any = (None, 1e-3),
        d: float = 1.0,
        weight_decay: float = 0.0,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
    ) -> None:
        if beta2_decay > 0 or d < 1:
            raise ValueError(f"beta2_decay must be <= 0 and d >= 1, but are {beta2_decay} and {d}")
        super().__init__(locals())

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        step, lr, (floor, least_size) = _count_step(state), group["lr"], group["eps"]
        floor = paddle.finfo(param.dtype).eps if floor is None else floor
        rate = max(least_size, _root_mean_square(param)) * min(lr, step**-0.5)
        param.scale_(1 - lr * group["weight_decay"])
        square, keep = grad * grad, 1 - step ** group["beta2_decay"]
        if grad.ndim > 1:
            rows, columns = square.mean(-1, keepdim=True), square.mean(-2, keepdim=True)
            rows = _average_into(_state_like(state, "row_var", rows), rows, keep)
            columns = _average_into(_state_like(state, "col_var", columns), columns, keep)
            variance = rows * columns / rows.mean(-2, keepdim=True).clip(min=floor)
        else:
            variance = _average_into(_state_like(state, "variance", grad), square, keep)
        move = grad * variance.clip(min=floor * floor).rsqrt()
        param.subtract_(move * (rate / max(1, _root_mean_square(move) / group["d"])))


def _orthogonalized(matrix: paddle.Tensor, group: dict[str, Any]) -> paddle.Tensor:
    """Run Newton-Schulz steps, rounding to bfloat16, in which Paddle's CPU cannot multiply."""

    def rounded(x: paddle.Tensor) -> paddle.Tensor:
        return x.astype("bfloat16").astype("float32")

    (a, b, c), is_tall = group["ns_coefficients"], matrix.shape[0] > matrix.shape[1]
    x = rounded(matrix.T.contiguous() if is_tall else matrix)
    x = rounded(x / rounded(paddle.linalg.vector_norm(x)).clip(min=group["eps"]))
    for _ in range(group["ns_steps"]):
        gram = rounded(x @ x.T)
        x = rounded(x * a + rounded(gram * b + gram @ gram * c) @ x)
    return (x.T.contiguous() if is_tall else x).astype(matrix.dtype)


class Muon(_StockOptimizer):
    """Moves each matrix along its orthogonalized momentum; Paddle has no such optimizer."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1e-3,
        weight_decay: float = 0.1,
        momentum: float = 0.95,
        nesterov: bool = True,
        ns_coefficients: Any = (3.4445, -4.775, 2.0315),
        eps: float = 1e-7,
        ns_steps: int = 5,
        adjust_lr_fn: str | None = None,
    ) -> None:
        if adjust_lr_fn not in (None, "original", "match_rms_adamw"):
            raise ValueError(f"adjust_lr_fn cannot be {adjust_lr_fn!r}")
        super().__init__(locals())
        if any(param.ndim != 2 for group in self.param_groups for param in group["params"]):
            raise ValueError("Muon takes only parameters with two axes")

    @staticmethod
    def _update_parameter(param: Any, grad: Any, state: Any, group: Any) -> None:
        lr, momentum, (rows, columns) = group["lr"], group["momentum"], param.shape
        move = _state_like(state, "momentum_buffer", param).lerp_(grad, float(1 - momentum))
        move = _orthogonalized(
            grad.lerp(move, float(momentum)) if group["nesterov"] else move, group
        )
        if group["adjust_lr_fn"] == "match_rms_adamw":
            gain = 0.2 * math.sqrt(max(rows, columns))
        else:
            gain = math.sqrt(max(1, rows / columns))
        param.scale_(1 - lr * group["weight_decay"]).subtract_(move * (lr * gain))
