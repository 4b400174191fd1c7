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


def _overwrite(input: paddle.Tensor, result: paddle.Tensor, inplace: bool) -> paddle.Tensor:
    """Apply `inplace`; Paddle's own in-place ops break backward after pooling or a division."""
    if not inplace or result is input:
        return result
    if not result.stop_gradient:
        input._set_impl(paddle.empty_like(input))  # backward may still need the old memory
    input[...] = result
    return input
