"""How the shared optimizers reach MindSpore's tensors.

MindSpore's own optimizers move every parameter at every step, fix most options when they are built,
and keep one step count and a state that torch's checkpoints do not fit.
"""

from typing import Any

import mindspore as ms
from mindspore import mint, ops

from ...shared.helpers.optimizer_base import Optimizer
from ...shared.helpers.optimizers import SGD, Adam, AdamW, _unfused_adam
from ...shared.helpers.optimizers_adaptive import (
    ASGD,
    Adadelta,
    Adagrad,
    Adamax,
    NAdam,
    RAdam,
    RMSprop,
    Rprop,
)
from ...shared.helpers.scheduler_namespace import _namespace_of, scheduler_classes
from .tensor_state import _GradMode


class _NativeOptimizer:
    """Lets an optimizer be used in MindSpore's way too, as `optimizer(grads)`."""

    param_groups: list[dict[str, Any]]
    step: Any

    def __getattr__(self, name: str) -> Any:
        # Not a property, so that a subclass may have `parameters` of its own.
        if name != "parameters":
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
        return ms.ParameterTuple(p for group in self.param_groups for p in group["params"])

    def __call__(self, gradients: Any) -> None:
        params = [param for group in self.param_groups for param in group["params"]]
        for param, gradient in zip(params, gradients, strict=True):
            param.grad = gradient if param.requires_grad else None
        self.step()


_grad_mode = _GradMode


def _is_leaf(param: ms.Tensor) -> bool:
    """Refuse a tensor that is meant to be trained, and would never get a gradient."""
    if not isinstance(param, ms.Parameter) and getattr(param, "requires_grad", False):
        raise TypeError(
            "MindSpore gives a gradient only to a Parameter: in place of"
            " `x.requires_grad = True`, write `x = ms.Parameter(x)`"
        )
    return True


def _clear_gradient(param: ms.Tensor, set_to_none: bool) -> None:
    param.grad = None if set_to_none else ops.zeros_like(param.grad)


def _beside(param: ms.Tensor, saved: ms.Tensor, dtype: Any) -> ms.Tensor:
    return saved.astype(dtype).contiguous()


def _host_scalar(value: float) -> ms.Tensor:
    return ms.Tensor(float(value), ms.float32)


def _count_step(state: dict[str, Any]) -> int:
    count = int(state.get("step", 0)) + 1
    if isinstance(state.get("step"), ms.Tensor):
        state["step"].copy_(_host_scalar(count))
    else:
        state["step"] = _host_scalar(count)
    return count


def _state_like(state: dict[str, Any], name: str, like: ms.Tensor, fill: float = 0) -> Any:
    if state.get(name) is None:
        state[name] = ops.zeros_like(like.data) + fill
    return state[name]


def _write_over(tensor: ms.Tensor, values: ms.Tensor) -> ms.Tensor:
    """`add_` and its kin leave their tensor as it was, and a subscript misses a Parameter."""
    if tensor.size:
        tensor.copy_(values)
    return tensor


def _scale_by(tensor: ms.Tensor, factor: float) -> ms.Tensor:
    return _write_over(tensor, tensor * factor)


def _add_to(tensor: ms.Tensor, values: ms.Tensor) -> ms.Tensor:
    return _write_over(tensor, tensor + values)


def _take_from(tensor: ms.Tensor, values: ms.Tensor) -> ms.Tensor:
    return _write_over(tensor, tensor - values)


def _average_into(average: ms.Tensor, value: ms.Tensor, keep: float) -> ms.Tensor:
    return _write_over(average, average * keep + value * (1 - keep))


_pick = mint.where


def _run_update(update: Any, param: Any, grad: Any, state: Any, options: Any) -> None:
    if param.is_complex():
        raise NotImplementedError("MindSpore cannot optimize complex parameters; use two real ones")
    update(param.data, -grad.data if options.get("maximize") else grad.data, state, options)


def _sgd_update(param: Any, grad: Any, state: Any, group: Any) -> None:
    if momentum := group["momentum"]:
        share = 1 if state.get("momentum_buffer") is None else 1 - group["dampening"]
        velocity = _state_like(state, "momentum_buffer", param)
        _write_over(velocity, velocity * momentum + grad * share)
        grad = grad + velocity * momentum if group["nesterov"] else velocity
    _take_from(param, grad * group["lr"])


_adam_update = _unfused_adam

optimizer_classes = _namespace_of(
    *(SGD, Adam, AdamW, RMSprop, Adagrad, Adadelta, Adamax, NAdam, RAdam, ASGD, Rprop, Optimizer),
    lr_scheduler=scheduler_classes,
)
