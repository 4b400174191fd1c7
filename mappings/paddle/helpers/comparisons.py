"""Comparisons, and logical and bitwise operators, for numbers and mixed dtypes."""

from collections.abc import Callable
from typing import Any

import paddle

from .operands import _converted, _deliver, _exactly, _promoted


def _promoting(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Make a binary operation take numbers and mixed dtypes, as torch's do."""

    def call(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
        return _deliver(operation(*_promoted(input, other)), out)

    return call


def _on_truth_values(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Make a logical operation take any two dtypes, as torch's do."""

    def call(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
        return _deliver(operation(*(_converted(x, paddle.bool) for x in (input, other))), out)

    return call


def equal(input: paddle.Tensor, other: paddle.Tensor) -> bool:
    """Compare whole tensors of any dtype, uint8 included."""
    return input.shape == other.shape and bool(_exactly(*_promoted(input, other)).all())


eq = _promoting(_exactly)
ne = _promoting(lambda x, y: ~_exactly(x, y))
lt = _promoting(paddle.less_than)
le = _promoting(paddle.less_equal)
gt = _promoting(paddle.greater_than)
ge = _promoting(paddle.greater_equal)

bitwise_and = _promoting(paddle.bitwise_and)
bitwise_or = _promoting(paddle.bitwise_or)
bitwise_xor = _promoting(paddle.bitwise_xor)
bitwise_left_shift = _promoting(paddle.bitwise_left_shift)
bitwise_right_shift = _promoting(paddle.bitwise_right_shift)

logical_and = _on_truth_values(paddle.logical_and)
logical_or = _on_truth_values(paddle.logical_or)
logical_xor = _on_truth_values(paddle.logical_xor)
