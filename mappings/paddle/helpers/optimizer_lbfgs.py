"""L-BFGS, with the line search of Nocedal and Wright's algorithms 3.5 and 3.6."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import paddle

from ...shared.helpers.optimizer_base import Optimizer, _python_numbers


class _LinePoint(NamedTuple):
    """What is known at the distance `t` along a direction."""

    t: float
    loss: float
    slope: float
    grad: paddle.Tensor


def _cubic_minimum(a: _LinePoint, b: _LinePoint, low: float, high: float) -> float:
    """Find the minimum, within bounds, of the cubic that has these values and slopes."""
    a, b = (a, b) if a.t <= b.t else (b, a)
    try:
        bend = a.slope + b.slope - 3 * (a.loss - b.loss) / (a.t - b.t)
        root = math.sqrt(bend * bend - a.slope * b.slope)
        best = b.t - (b.t - a.t) * (b.slope + root - bend) / (b.slope - a.slope + 2 * root)
    except (ValueError, ZeroDivisionError):
        best = math.nan
    return (low + high) / 2 if math.isnan(best) else min(max(best, low), high)


def _wolfe_point(
    probe: Callable[[float], _LinePoint], start: _LinePoint, t: float, width: float, budget: int
) -> _LinePoint:
    """Search for the strong Wolfe conditions; `width` is the direction's largest item."""

    def is_too_high(point: _LinePoint) -> bool:
        return point.loss > start.loss + 1e-4 * point.t * start.slope

    def is_flat(point: _LinePoint) -> bool:
        return abs(point.slope) <= -0.9 * start.slope

    last, point, spent = start, probe(t), 0
    while spent < budget:  # widen until a minimum lies between the two
        if is_too_high(point) or (spent > 1 and point.loss >= last.loss):
            break
        if is_flat(point):
            return point
        if point.slope >= 0:
            break
        t = _cubic_minimum(last, point, point.t + 0.01 * (point.t - last.t), point.t * 10)
        last, point, spent = point, probe(t), spent + 1
    else:
        last = start
    best, other = (last, point) if last.loss <= point.loss else (point, last)
    was_at_edge = False
    for _ in range(spent, budget):
        low, high = sorted((best.t, other.t))
        if (high - low) * width < 1e-9:
            break
        t, margin = _cubic_minimum(best, other, low, high), 0.1 * (high - low)
        is_at_edge = min(high - t, t - low) < margin
        if is_at_edge and (was_at_edge or not low < t < high):
            t, is_at_edge = high - margin if high - t < t - low else low + margin, False
        point, was_at_edge = probe(t), is_at_edge
        if is_too_high(point) or point.loss >= best.loss:
            best, other = (best, point) if best.loss <= point.loss else (point, best)
        elif is_flat(point):
            return point
        else:
            best, other = point, best if point.slope * (other.t - best.t) >= 0 else other
    return best


def _lbfgs_direction(state: dict[str, Any], grad: paddle.Tensor, memory: int) -> paddle.Tensor:
    """Remember the last move, and multiply the descent by the estimate of the inverse Hessian."""
    if state["n_iter"] == 1:
        state.update(old_dirs=[], old_stps=[], ro=[], H_diag=1)
        return -grad
    change, move = grad - state["prev_flat_grad"], state["d"] * state["t"]
    curvature = change.dot(move)
    if curvature.item() > 1e-10:
        for name, item in (("old_dirs", change), ("old_stps", move), ("ro", 1 / curvature)):
            state[name] = [*state[name], item][-memory:]
        state["H_diag"] = curvature / change.dot(change)
    history = list(zip(state["old_dirs"], state["old_stps"], state["ro"], strict=True))
    direction, shares = -grad, []
    for change, move, weight in reversed(history):
        shares.append(move.dot(direction) * weight)
        direction = direction - change * shares[-1]
    direction = direction * state["H_diag"]
    for change, move, weight in history:
        direction = direction + move * (shares.pop() - change.dot(direction) * weight)
    return direction


class LBFGS(Optimizer):
    """Has torch's groups, state and budget for the line search."""

    def __init__(
        self,
        params: Any,
        lr: Any = 1,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: str | None = None,
    ) -> None:
        max_eval = max_iter * 5 // 4 if max_eval is None else max_eval
        defaults = {k: v for k, v in locals().items() if k not in ("self", "params", "__class__")}
        super().__init__(params, defaults)
        if len(self.param_groups) != 1:
            raise ValueError("LBFGS takes only one parameter group")
        if line_search_fn not in (None, "strong_wolfe"):
            raise ValueError(f"line_search_fn must be 'strong_wolfe', not {line_search_fn!r}")
        self._params = self.param_groups[0]["params"]

    def _gather_flat_grad(self) -> paddle.Tensor:
        grads = [paddle.zeros_like(p) if p.grad is None else p.grad.detach() for p in self._params]
        grads = [paddle.as_real(g.contiguous()) if g.is_complex() else g for g in grads]
        return paddle.concat([grad.contiguous().reshape([-1]) for grad in grads])

    def _add_grad(self, step_size: float, update: paddle.Tensor) -> None:
        sizes = [param.size * (2 if param.is_complex() else 1) for param in self._params]
        for param, part in zip(self._params, paddle.split(update * step_size, sizes), strict=True):
            part = paddle.as_complex(part.reshape([-1, 2])) if param.is_complex() else part
            param.detach()[...] = param + part.reshape(param.shape)

    def step(self, closure: Any) -> Any:  # type: ignore[override]
        state = self.state[self._params[0]]
        state.setdefault("n_iter", 0)

        def evaluate() -> tuple[Any, paddle.Tensor]:
            state["func_evals"] = state.get("func_evals", 0) + 1
            with paddle.enable_grad():
                return closure(), self._gather_flat_grad()

        with paddle.no_grad():
            loss, grad = evaluate()
            self._descend(evaluate, state, _python_numbers(loss), grad)
        return loss

    def _descend(self, evaluate: Any, state: Any, loss: float, grad: paddle.Tensor) -> None:
        group = self.param_groups[0]
        lr, tolerance = _python_numbers(group["lr"]), group["tolerance_change"]
        last_call = state["func_evals"] - 1 + group["max_eval"]

        def probe(t: float) -> _LinePoint:
            origin = [param.clone() for param in self._params]
            self._add_grad(t, state["d"])
            loss, grad = evaluate()
            for param, values in zip(self._params, origin, strict=True):
                param.detach()[...] = values
            return _LinePoint(t, _python_numbers(loss), grad.dot(state["d"]).item(), grad)

        for left in reversed(range(group["max_iter"])):
            if grad.abs().max().item() <= group["tolerance_grad"]:
                return
            state["n_iter"] += 1
            direction = _lbfgs_direction(state, grad, group["history_size"])
            t = lr * min(1, 1 / grad.abs().sum().item()) if state["n_iter"] == 1 else lr
            state.update(d=direction, t=t, prev_flat_grad=grad, prev_loss=loss)
            start = _LinePoint(0, loss, grad.dot(direction).item(), grad)
            if start.slope > -tolerance:
                return
            width = direction.abs().max().item()
            if group["line_search_fn"]:
                budget = last_call - state["func_evals"]
                t, loss, _, grad = _wolfe_point(probe, start, t, width, budget)
                state["t"] = t
            self._add_grad(t, direction)
            if left and not group["line_search_fn"]:
                loss, grad = evaluate()
                loss = _python_numbers(loss)
            has_stalled = abs(width * t) <= tolerance or abs(loss - start.loss) < tolerance
            if has_stalled or state["func_evals"] >= last_call:
                return
