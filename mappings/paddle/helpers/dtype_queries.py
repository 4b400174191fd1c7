"""Questions about dtypes and types."""

from typing import Any

import paddle

from .dispatch import _tensor_method
from .operands import _as_dtype, _common_dtype, _dtype_kind, _promoted
from .tensor_state import tensor_type


def promote_types(type1: Any, type2: Any) -> Any:
    """Answer by torch's table, which Paddle has no function for."""
    return _common_dtype([_as_dtype(type1), _as_dtype(type2)])


def result_type(*operands: Any, **named: Any) -> Any:
    """Answer by torch's rules, in which numbers and 0-d tensors count for less."""
    stand_ins = [
        paddle.zeros([1] * min(x.ndim, 1), x.dtype) if isinstance(x, paddle.Tensor) else x
        for x in (*operands, *named.values())
    ]
    return _promoted(*stand_ins)[0].dtype


def can_cast(from_: Any, to: Any) -> bool:
    """Allow any cast but one to a lower kind, as torch does."""
    return _dtype_kind(_as_dtype(from_)) <= _dtype_kind(_as_dtype(to))


def is_signed(input: paddle.Tensor) -> bool:
    """Paddle's dtypes cannot tell whether they have a sign."""
    return input.dtype != paddle.bool and "uint" not in str(input.dtype)


tensor_is_signed = _tensor_method("is_signed")(is_signed)


def typename(obj: Any, /) -> str:
    """Name a tensor by its legacy type, and anything else by its module and name."""
    if isinstance(obj, paddle.Tensor):
        return tensor_type(obj)
    named = obj if hasattr(obj, "__name__") else type(obj)
    name, module = getattr(named, "__qualname__", named.__name__), getattr(named, "__module__", "")
    return f"{module}.{name}" if module and module != "builtins" else name
