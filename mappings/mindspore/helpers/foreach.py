"""torch's `_foreach` functions, which hand-written optimizers use."""

from collections.abc import Callable, Sequence
from typing import Any

import mindspore as ms

from .arithmetic import addcdiv, addcmul
from .dispatch import _assign, clone


def _foreach(function: Callable[..., Any], in_place: bool = False) -> Callable[..., Any]:
    """Each operand is a list with an item for each tensor, or one value for them all."""

    def each(input: Any, *args: Any, **kwargs: Any) -> Any:
        named = {name: kwargs.pop(name) for name in ("alpha", "dtype") if name in kwargs}
        order = ["tensors1", "tensor1", "tensor2"]
        operands = [*args, *(kwargs.pop(name) for name in order if name in kwargs)]
        operands += [value for name, value in kwargs.items() if name != "non_blocking"]
        if isinstance(input, int | float):  # the base of a power
            input = [input] * len(operands[0])
        if len(operands) == 3 and isinstance(operands[2], ms.Tensor):  # a factor for each product
            operands[2] = operands[2].tolist()
        results = []
        for index, tensor in enumerate(input):
            own = [item[index] if isinstance(item, Sequence) else item for item in operands]
            result = function(clone(tensor) if in_place else tensor, *own, **named)
            results.append(_assign(tensor, result) if in_place else result)
        return input if in_place else tuple(results)

    return each


def _plus_product(input: ms.Tensor, first: ms.Tensor, second: ms.Tensor, value: Any = 1) -> Any:
    return addcmul(input, first, second, value=value)


def _plus_quotient(input: ms.Tensor, first: ms.Tensor, second: ms.Tensor, value: Any = 1) -> Any:
    return addcdiv(input, first, second, value=value)
