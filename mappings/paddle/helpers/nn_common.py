"""Pieces that several layers share."""

from collections.abc import Iterable, Sequence
from typing import Any

import paddle


def _per_axis(value: Any, count: int) -> tuple[int, ...]:
    """Spell out a size that torch takes either once or for each axis."""
    values = tuple(map(int, value)) if isinstance(value, Iterable) else (int(value),)
    return values * count if len(values) == 1 else values


def _parameter(shape: Sequence[int], device: Any, dtype: Any) -> paddle.Tensor:
    """Make a parameter of zeros."""
    return paddle.nn.Parameter(paddle.zeros(list(shape), dtype=dtype, device=device))


def _reset_uniform(fan: int, *parameters: paddle.Tensor | None) -> None:
    """Draw torch's default initial weights, which are uniform within 1 / sqrt(fan)."""
    for parameter in parameters:
        if parameter is not None and fan > 0:
            parameter.data.uniform_(-(fan**-0.5), fan**-0.5)


def _all_tracked(*tensors: Any) -> list[Any]:
    """Track all or none: given frozen operands, some Paddle kernels raise or err in backward."""
    frozen = [tensor is not None and tensor.stop_gradient for tensor in tensors]
    if not paddle.is_grad_enabled() or all(t is None or t.stop_gradient for t in tensors):
        return list(tensors)
    return [t.detach().requires_grad_() if f else t for t, f in zip(tensors, frozen, strict=True)]


def _overwrite(input: paddle.Tensor, result: paddle.Tensor, inplace: bool) -> paddle.Tensor:
    """Apply `inplace`; Paddle's own in-place ops break backward after pooling or a division."""
    if not inplace or result is input:
        return result
    if not result.stop_gradient:
        input._set_impl(paddle.zeros_like(input))  # backward may still need the old memory
        return input.scale_(0).add_(result)  # unlike an assignment, this has a second derivative
    if input.ndim == 0:
        return paddle.assign(result, input)
    input[...] = result  # writes through a view
    return input


def _writable(result: paddle.Tensor) -> paddle.Tensor:
    """Copy a result that Paddle keeps for the backward pass, which torch lets callers change."""
    return result if result.stop_gradient else result.clone()
