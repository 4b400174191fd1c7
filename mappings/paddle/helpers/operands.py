"""What torch does to the operands and the result of any operator."""

import functools
import numbers
from collections.abc import Callable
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


def _floating(input: paddle.Tensor) -> paddle.Tensor:
    """Turn integers and bools into the default float, as torch's mathematical functions do."""
    return _promoted(input, floating=True)[0]


def _expanded(*tensors: paddle.Tensor) -> list[paddle.Tensor]:
    """Broadcast; Paddle's broadcast_tensors crashes going backward if one needs no gradient."""
    shape = functools.reduce(paddle.broadcast_shape, (x.shape for x in tensors))
    return [x if x.shape == shape else x.broadcast_to(shape) for x in tensors]


def _exactly(x: paddle.Tensor, y: Any) -> paddle.Tensor:
    """Test for equality; Paddle's == takes floats within 1e-8 of each other as equal."""
    if x.is_complex():
        return _exactly(paddle.real(x), paddle.real(y)) & _exactly(paddle.imag(x), paddle.imag(y))
    return (x <= y) & (x >= y) if x.is_floating_point() else x == y


def _in_float64(formula: Callable[..., Any], *operands: Any, out: Any = None) -> paddle.Tensor:
    """Apply a formula that loses digits in float64, and give the result torch's dtype."""
    tensors = _promoted(*operands, floating=True)
    wide = [_converted(x, paddle.float64) for x in tensors]
    result = formula(*_expanded(*wide))
    return _deliver(_converted(result, tensors[0].dtype), out)


def _filled(x: paddle.Tensor, mask: paddle.Tensor, value: float) -> paddle.Tensor:
    """Put a number where `mask` holds, such as one that keeps an unused branch finite."""
    return paddle.where(mask, paddle.full_like(x, value), x)


def assert_that(condition: Any, message: str) -> None:
    """Paddle has no assertion in the form of a function."""
    if not condition:
        raise AssertionError(message)


def _whole(size: Any) -> int:
    """Read a size, which may be a tensor of shape [1] that int() refuses."""
    return int(size.item() if isinstance(size, paddle.Tensor) else size)
