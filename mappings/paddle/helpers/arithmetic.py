"""Item-by-item operators and products that take numbers and mixed dtypes, as torch's do."""

from collections.abc import Callable
from typing import Any

import paddle

from .operands import _converted, _deliver, _dtype_kind, _exactly, _filled, _promoted


def _widely(operation: Callable[..., Any], *tensors: paddle.Tensor) -> paddle.Tensor:
    """Apply an operation that has no kernel for bools and short integers."""
    dtype = tensors[0].dtype
    if dtype in (paddle.bool, paddle.uint8, paddle.int8, paddle.int16):
        return operation(*(x.astype("int32") for x in tensors)).astype(dtype)
    return operation(*tensors)


def add(input: Any, other: Any, *, alpha: Any = 1, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    x, y = _promoted(input, other)
    y = y if alpha == 1 else mul(y, _converted(alpha, y.dtype))
    return _deliver(_widely(paddle.add, x, y), out)


def sub(input: Any, other: Any, *, alpha: Any = 1, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    x, y = _promoted(input, other)
    return _deliver(_widely(paddle.subtract, x, y if alpha == 1 else mul(y, alpha)), out)


def subtract(input: Any, other: Any, alpha: Any = 1, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes, and `alpha` by position."""
    return sub(input, other, alpha=alpha, out=out)


def rsub(input: paddle.Tensor, other: Any, alpha: Any = 1) -> paddle.Tensor:
    """Paddle has no rsub."""
    return sub(other, input, alpha=alpha)


def mul(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes, such as a bool mask."""
    x, y = _promoted(input, other)
    return _deliver(_widely(paddle.multiply, x, y), out)


def div(
    input: Any, other: Any, *, rounding_mode: str | None = None, out: Any = None
) -> paddle.Tensor:
    """Take numbers and mixed dtypes, and keep a rounded result in the graph."""
    x, y = _promoted(input, other, floating=rounding_mode is None)
    result = paddle.divide(x, y, rounding_mode=rounding_mode)
    if rounding_mode and _dtype_kind(x.dtype) > 1 and not (x.stop_gradient and y.stop_gradient):
        result = paddle.where(paddle.ones_like(result, "bool"), result, x + y)
    return _deliver(result, out)


def floor_divide(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return div(input, other, rounding_mode="floor", out=out)


def remainder(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return _deliver(_widely(paddle.remainder, *_promoted(input, other)), out)


def fmod(input: paddle.Tensor, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Give the remainder the sign of the dividend; Paddle has no fmod."""
    x, y = _promoted(input, other)
    return remainder(x, _selected((x < 0) == (y < 0), y, sub(0, y)), out=out)


def addcmul(
    input: paddle.Tensor, tensor1: Any, tensor2: Any, *, value: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Paddle has no addcmul."""
    x, y, z = _promoted(input, tensor1, tensor2)
    return add(x, mul(y, z), alpha=value, out=out)


def addcdiv(
    input: paddle.Tensor, tensor1: Any, tensor2: Any, *, value: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Paddle has no addcdiv."""
    x, y, z = _promoted(input, tensor1, tensor2)
    return add(x, y / z, alpha=value, out=out)


def lerp(
    input: paddle.Tensor, end: paddle.Tensor, weight: Any, *, out: Any = None
) -> paddle.Tensor:
    """Give `weight` its gradient."""
    return add(input, mul(sub(end, input), weight), out=out)


def power(input: Any, exponent: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes; Paddle truncates an integer's fractional power."""
    x, y = _promoted(input, exponent)
    if not isinstance(exponent, paddle.Tensor | complex):
        return _deliver(_widely(lambda base: paddle.pow(base, y.item().real), x), out)
    if not x.is_complex():
        return _deliver(_widely(paddle.pow, x, y), out)
    # Paddle's gradient of a complex power is wrong.
    is_zero = x.abs() <= 0
    result = (y * (x + is_zero.astype(x.dtype)).log()).exp()
    return _deliver(result * (~is_zero | (y.abs() <= 0)).astype(x.dtype), out)


def float_power(input: Any, exponent: Any, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no float_power."""
    wide = paddle.complex128 if _promoted(input, exponent)[0].is_complex() else paddle.float64
    y = _converted(exponent, wide) if isinstance(exponent, paddle.Tensor) else exponent
    return power(_converted(input, wide), y, out=out)


def atan2(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take mixed dtypes, and give the origin a gradient of zero, where Paddle's is NaN."""
    y, x = _promoted(input, other, floating=True)
    at_origin = _exactly(y, 0) & _exactly(x, 0)
    angle = paddle.atan2(y, _filled(x, at_origin, 1))
    return _deliver(paddle.where(at_origin, paddle.atan2(y.detach(), x.detach()), angle), out)


def _selected(condition: paddle.Tensor, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
    """Choose between tensors of one dtype; Paddle's where has no kernel for uint8."""
    return _widely(lambda a, b: paddle.where(condition, a, b), x, y)


def where(
    condition: paddle.Tensor, input: Any = None, other: Any = None, *, out: Any = None
) -> Any:
    """Take numbers and mixed dtypes."""
    mask = _converted(condition, paddle.bool)
    if input is None:
        return paddle.where(mask)
    return _deliver(_selected(mask, *_promoted(input, other)), out)


def clamp(input: paddle.Tensor, min: Any = None, max: Any = None, *, out: Any = None) -> Any:
    """Take tensors for bounds and give them their gradient, and keep infinite values."""
    result, *bounds = _promoted(input, *(bound for bound in (min, max) if bound is not None))
    if min is not None:
        result = _selected((result < bounds[0]) | (bounds[0] != bounds[0]), bounds[0], result)
    if max is not None:
        result = _selected((result > bounds[-1]) | (bounds[-1] != bounds[-1]), bounds[-1], result)
    return _deliver(result, out)


def clamp_min(input: paddle.Tensor, min: Any, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no clamp_min."""
    return clamp(input, min, out=out)


def clamp_max(input: paddle.Tensor, max: Any, *, out: Any = None) -> paddle.Tensor:
    """Paddle has no clamp_max."""
    return clamp(input, None, max, out=out)


def maximum(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take bools, short integers and mixed dtypes."""
    return _deliver(_widely(paddle.maximum, *_promoted(input, other)), out)


def minimum(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take bools, short integers and mixed dtypes."""
    return _deliver(_widely(paddle.minimum, *_promoted(input, other)), out)


def isclose(
    input: paddle.Tensor,
    other: paddle.Tensor,
    rtol: float = 1e-05,
    atol: float = 1e-08,
    equal_nan: bool = False,
) -> paddle.Tensor:
    """Broadcast, and take any dtype and whole-number tolerances."""
    wide = paddle.complex128 if input.is_complex() else paddle.float64
    x, y = paddle.broadcast_tensors([_converted(t.detach(), wide) for t in (input, other)])
    is_near = ((x - y).abs() <= atol + rtol * y.abs()) & x.isfinite() & y.isfinite()
    is_near |= _exactly(x, y)
    return is_near | (x.isnan() & y.isnan()) if equal_nan else is_near


def allclose(*args: Any, **kwargs: Any) -> bool:
    """Broadcast, and return a bool where Paddle returns a tensor."""
    return bool(isclose(*args, **kwargs).all())


def outer(input: paddle.Tensor, vec2: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take mixed dtypes, such as integer positions and float frequencies."""
    return _deliver(paddle.outer(*_promoted(input, vec2)), out)


def einsum(equation: str, *operands: Any) -> paddle.Tensor:
    """Take the operands in one list too, and of mixed dtypes."""
    tensors = operands[0] if isinstance(operands[0], list | tuple) else operands
    return paddle.einsum(equation, *_promoted(*tensors))
