"""The optimizers that Paddle has no class for."""

import math
from typing import Any

import paddle

from ...shared.helpers.optimizer_base import _StockOptimizer
from .optimizer_kernels import _average_into, _count_step, _state_like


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
