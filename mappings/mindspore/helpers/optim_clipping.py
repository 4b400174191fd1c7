"""Clipping the gradients that `accumulate_grads` has left on the parameters."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .data_tensors import _stacked
from .optim_updates import _scale_by, _write_over


def _listed_tensors(tensors: Any) -> list[ms.Tensor]:
    return [tensors] if isinstance(tensors, ms.Tensor) else list(tensors)


def _grads_of(parameters: Any) -> list[ms.Tensor]:
    found = (getattr(parameter, "grad", None) for parameter in _listed_tensors(parameters))
    return [grad for grad in found if grad is not None]


def _whole_norm(tensor: ms.Tensor, order: float) -> ms.Tensor:
    sizes = mint.abs(tensor.data).reshape(-1)
    if math.isinf(order):
        return sizes.max() if order > 0 else sizes.min()
    if order == 0:
        return (sizes != 0).astype(sizes.dtype).sum()
    return (sizes * sizes).sum().sqrt() if order == 2 else (sizes**order).sum() ** (1 / order)


def get_total_norm(
    tensors: Any, norm_type: Any = 2.0, error_if_nonfinite: bool = False, foreach: Any = None
) -> ms.Tensor:
    """Give the norm of all the tensors' items together."""
    norms = [_whole_norm(each, float(norm_type)) for each in _listed_tensors(tensors) if each.size]
    total = _whole_norm(_stacked(norms), float(norm_type)) if norms else ms.Tensor(0.0)
    if error_if_nonfinite and not math.isfinite(total.item()):
        raise RuntimeError(f"The total norm of order {norm_type} is non-finite, so it cannot clip")
    return total


def clip_grads_with_norm_(
    parameters: Any, max_norm: Any, total_norm: ms.Tensor, foreach: Any = None
) -> None:
    """Scale the gradients down, if their norm is above `max_norm`."""
    ratio = float(max_norm) / (total_norm.data + 1e-6)
    factor = mint.where(ratio > 1, ops.ones_like(ratio), ratio)  # a NaN stays one, as in torch
    for grad in _grads_of(parameters):
        _scale_by(grad, factor.astype(grad.dtype))


def clip_grad_norm_(
    parameters: Any,
    max_norm: Any,
    norm_type: Any = 2.0,
    error_if_nonfinite: bool = False,
    foreach: Any = None,
) -> ms.Tensor:
    """Clip in place and return the norm, where MindSpore's returns new gradients."""
    clipped = _listed_tensors(parameters)
    norm = get_total_norm(_grads_of(clipped), norm_type, error_if_nonfinite)
    clip_grads_with_norm_(clipped, max_norm, norm)
    return norm


def clip_grad_value_(parameters: Any, clip_value: Any, foreach: Any = None) -> None:
    """Clip each item in place."""
    for grad in _grads_of(parameters):
        _write_over(grad, mint.clamp(grad, -float(clip_value), float(clip_value)))
