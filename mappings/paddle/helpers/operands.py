"""What torch does to the operands and the result of any operator."""

import numbers
from typing import Any

import paddle


def _dtype_kind(dtype: Any) -> int:
    """Rank a dtype as bool, integer, floating or complex, which Paddle's dtypes cannot tell."""
    name = str(dtype)
    return next(i for i, word in enumerate(("bool", "int", "float", "complex")) if word in name)


def _as_dtype(dtype: Any) -> Any:
    """Accept Python's number types for dtypes, as torch does."""
    plain = {bool: paddle.bool, int: paddle.int64, float: paddle.float64}
    return plain.get(dtype, dtype) if isinstance(dtype, type) else dtype


def _default_float() -> Any:
    """Give the default dtype as a dtype, where Paddle gives its name."""
    return getattr(paddle, paddle.get_default_dtype())


def _number_dtype(value: Any) -> Any:
    """Give the dtype that torch infers from a number."""
    if isinstance(value, numbers.Integral):
        return paddle.bool if isinstance(value, bool) else paddle.int64
    return _default_float() if isinstance(value, numbers.Real) else paddle.complex64


def _common_dtype(dtypes: list[Any]) -> Any:
    """Give the narrowest dtype that holds all of these, by torch's table."""
    order = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64".split()
    names = {str(dtype).removeprefix("paddle.") for dtype in dtypes}
    if "complex128" in names or {"float64", "complex64"} <= names:
        return paddle.complex128
    names |= {"int16"} if {"uint8", "int8"} <= names else set()
    names |= {"float32"} if {"float16", "bfloat16"} <= names else set()
    return getattr(paddle, max(names, key=order.index))


def _promoted(*operands: Any, floating: bool = False) -> list[paddle.Tensor]:
    """Turn tensors and numbers into tensors of torch's result dtype; Paddle mixes few dtypes."""
    tensors = [x for x in operands if isinstance(x, paddle.Tensor)]
    # A later group counts only where it is of a higher kind.
    groups = [
        [x.dtype for x in tensors if x.ndim],
        [x.dtype for x in tensors if not x.ndim],
        [_number_dtype(x) for x in operands if not isinstance(x, paddle.Tensor)],
        [_default_float()] * floating,
    ]
    dtype = max((_common_dtype(group) for group in groups if group), key=_dtype_kind)
    return [_converted(x, dtype) for x in operands]


def _converted(value: Any, dtype: Any) -> paddle.Tensor:
    """Make a tensor of this dtype from a tensor or a number, copying only where it must."""
    if not isinstance(value, paddle.Tensor):
        return paddle.full([], value.item() if hasattr(value, "item") else value, dtype)
    if value.dtype == dtype:
        return value
    return (value if _dtype_kind(dtype) > 1 else value.detach()).astype(dtype)


def _deliver(result: paddle.Tensor, out: paddle.Tensor | None) -> paddle.Tensor:
    """Honour torch's `out`."""
    return result if out is None else paddle.assign(_converted(result, out.dtype), out)


def assert_that(condition: Any, message: str) -> None:
    """Paddle has no assertion in the form of a function."""
    if not condition:
        raise AssertionError(message)


def _whole(size: Any) -> int:
    """Read a size, which may be a tensor of shape [1] that int() refuses."""
    return int(size.item() if isinstance(size, paddle.Tensor) else size)
