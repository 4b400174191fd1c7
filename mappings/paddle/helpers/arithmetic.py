"""Item-by-item operators and products that take numbers and mixed dtypes, as torch's do."""

from typing import Any

import paddle

from .operands import _converted, _deliver, _dtype_kind, _promoted


def add(input: Any, other: Any, *, alpha: Any = 1, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    x, y = _promoted(input, other)
    return _deliver(x + (y if alpha == 1 else y * alpha), out)


def sub(input: Any, other: Any, *, alpha: Any = 1, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    x, y = _promoted(input, other)
    return _deliver(x - (y if alpha == 1 else y * alpha), out)


def mul(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes, such as a bool mask."""
    x, y = _promoted(input, other)
    return _deliver(x * y, out)


def div(
    input: Any, other: Any, *, rounding_mode: str | None = None, out: Any = None
) -> paddle.Tensor:
    """Take numbers and mixed dtypes, and keep a rounded result in the graph."""
    x, y = _promoted(input, other, floating=rounding_mode is None)
    result = paddle.divide(x, y, rounding_mode=rounding_mode)
    if rounding_mode and _dtype_kind(x.dtype) > 1 and not (x.stop_gradient and y.stop_gradient):
        result = result + (x + y) * 0
    return _deliver(result, out)


def remainder(input: Any, other: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes."""
    return _deliver(paddle.remainder(*_promoted(input, other)), out)


def power(input: Any, exponent: Any, *, out: Any = None) -> paddle.Tensor:
    """Take numbers and mixed dtypes; Paddle truncates an integer's fractional power."""
    x, y = _promoted(input, exponent)
    return _deliver(paddle.pow(x, y if isinstance(exponent, paddle.Tensor) else y.item()), out)


def atan2(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Take mixed dtypes, and give the origin a gradient of zero, where Paddle's is NaN."""
    y, x = _promoted(input, other, floating=True)
    at_origin = (y == 0) & (x == 0)
    angle = paddle.atan2(y, paddle.where(at_origin, paddle.ones_like(x), x))
    return _deliver(paddle.where(at_origin, paddle.atan2(y.detach(), x.detach()), angle), out)


def _selected(condition: paddle.Tensor, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
    """Choose between tensors of one dtype; Paddle's where has no kernel for uint8."""
    if x.dtype == paddle.uint8:
        return paddle.where(condition, x.astype("int32"), y.astype("int32")).astype("uint8")
    return paddle.where(condition, x, y)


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
        result = _selected(result < bounds[0], bounds[0], result)
    if max is not None:
        result = _selected(result > bounds[-1], bounds[-1], result)
    return _deliver(result, out)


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
    return is_near | (x == y) | (x.isnan() & y.isnan()) if equal_nan else is_near | (x == y)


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
