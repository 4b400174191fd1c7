"""How the shared optimizers reach Paddle's tensors and its fused kernels."""

import math
import struct
from typing import Any

import paddle

from ...shared.helpers.optimizers import _unfused_adam

_NativeOptimizer = paddle.optimizer.Optimizer

_grad_mode = paddle.set_grad_enabled


def _is_leaf(param: paddle.Tensor) -> bool:
    return param.is_leaf


def _clear_gradient(param: paddle.Tensor, set_to_none: bool) -> None:
    param.clear_gradient(not set_to_none)


def _beside(param: paddle.Tensor, saved: paddle.Tensor, dtype: Any) -> paddle.Tensor:
    return saved.contiguous().to(param.place, dtype)


def _host_scalar(value: float) -> paddle.Tensor:
    return paddle.to_tensor(value, place=paddle.CPUPlace())


def _write_over(tensor: paddle.Tensor, values: paddle.Tensor) -> paddle.Tensor:
    return paddle.assign(values, tensor)


def _scale_by(tensor: paddle.Tensor, factor: float) -> paddle.Tensor:
    return tensor.scale_(factor)


def _add_to(tensor: paddle.Tensor, values: paddle.Tensor) -> paddle.Tensor:
    return tensor.add_(values)


def _take_from(tensor: paddle.Tensor, values: paddle.Tensor) -> paddle.Tensor:
    return tensor.subtract_(values)


def _pick(condition: paddle.Tensor, chosen: paddle.Tensor, other: paddle.Tensor) -> paddle.Tensor:
    return paddle.where(condition, chosen, other)


def _count_step(state: dict[str, Any]) -> int:
    """Add one to the step count, which is a tensor on the CPU, or a number in old checkpoints."""
    if not isinstance(state.get("step"), paddle.Tensor):
        state["step"] = paddle.to_tensor(float(state.get("step", 0)), place=paddle.CPUPlace())
    return int(state["step"].scale_(1, 1).item())


def _state_like(state: dict[str, Any], name: str, like: paddle.Tensor, fill: float = 0) -> Any:
    """Fetch a tensor of a parameter's state, and make it at the first step."""
    if state.get(name) is None:
        state[name] = like.detach().new_full(like.shape, fill)
    return state[name]


def _average_into(average: paddle.Tensor, value: paddle.Tensor, keep: float) -> paddle.Tensor:
    """Move an exponential average towards a value, in place."""
    return average.scale_(keep).add_(value * (1 - keep))


def step_dtype(is_fused: Any = None) -> Any:
    """Give the dtype of step counts, which is never below float32."""
    is_wide = paddle.get_default_dtype() == "float64" and not is_fused
    return paddle.float64 if is_wide else paddle.float32


def capturable_devices(supports_xla: bool = True) -> list[str]:
    """Name the kinds of device on which a user's optimizer may keep its step counts."""
    return ["cuda", "xpu"]


def _run_update(update: Any, param: Any, grad: Any, state: Any, options: Any) -> None:
    """Hand an update rule real, dense tensors that are outside the graph."""
    grad = grad.detach().contiguous()
    grad = -grad if options.get("maximize") else grad
    if param.dtype in (paddle.complex64, paddle.complex128):  # as pairs of real numbers
        parts = {
            k: paddle.as_real(v) if k != "step" and v.is_complex() else v for k, v in state.items()
        }
        real = paddle.as_real(param.detach())
        update(real, paddle.as_real(grad), parts, options)
        state.update({k: paddle.as_complex(v) if v.ndim else v for k, v in parts.items()})
    elif param.is_contiguous():
        update(param.detach(), grad, state, options)
    else:  # Paddle's kernels write as if it were
        dense = param.detach().contiguous()
        update(dense, grad, state, options)
        param.detach()[...] = dense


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


def _sgd_update(param: Any, grad: Any, state: Any, group: Any) -> None:
    lr, momentum = group["lr"], float(group["momentum"])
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


def _adam_update(param: Any, grad: Any, moments: list[Any], step: int, group: Any) -> None:
    update = _fused_adam if _can_fuse(param, grad, *moments[:2]) else _unfused_adam
    update(param, grad, moments, step, group)
