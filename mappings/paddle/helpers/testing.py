"""Assertions on tensors."""

import math
import numbers
from collections.abc import Mapping, Sequence
from typing import Any

import paddle

from .arithmetic import isclose
from .creation import as_tensor
from .operands import _common_dtype, _dtype_kind


def assert_allclose(
    actual: Any,
    expected: Any,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = True,
    msg: str = "",
) -> None:
    """Paddle has no such assertion; the default tolerances follow the dtype, as in torch."""
    actual = as_tensor(actual)
    if not isinstance(expected, paddle.Tensor):
        expected = as_tensor(expected, actual.dtype)
    if rtol is None or atol is None:
        usual = {
            paddle.float16: (1e-3, 1e-3),
            paddle.float32: (1e-4, 1e-5),
            paddle.float64: (1e-5, 1e-8),
        }
        rtol, atol = max(usual.get(item.dtype, (0.0, 0.0)) for item in (actual, expected))
    if actual.shape != expected.shape or not isclose(actual, expected, rtol, atol, equal_nan).all():
        raise AssertionError(msg or f"Tensors are not close:\n{actual}\n{expected}")


def _tested_tensor(value: Any) -> paddle.Tensor:
    """Make a tensor of a number or an array, keeping the precision of Python's floats."""
    wide = {float: paddle.float64, complex: paddle.complex128}.get(type(value))
    tensor = value if isinstance(value, paddle.Tensor) else as_tensor(value, wide)
    return (tensor.to_dense() if tensor.is_sparse() else tensor).detach()


def _mismatch(
    actual: Any, expected: Any, rtol: Any, atol: Any, equal_nan: bool, checks: Any
) -> str:
    """Say how two values, or two nests of them, differ; the text is empty if they do not."""
    pair = actual, expected
    if all(isinstance(x, Mapping) for x in pair):
        if actual.keys() != expected.keys():
            return f"The keys differ: {list(actual)} and {list(expected)}."
        values = [expected[key] for key in actual]
        return _mismatch(list(actual.values()), values, rtol, atol, equal_nan, checks)
    if all(isinstance(x, Sequence) and not isinstance(x, str) for x in pair):
        if len(actual) != len(expected):
            return f"The lengths differ: {len(actual)} and {len(expected)}."
        found = (_mismatch(a, b, rtol, atol, equal_nan, checks) for a, b in zip(*pair, strict=True))
        return next(filter(None, found), "")
    if actual is None or expected is None:
        return "" if actual is expected else "Only one of the values is None."
    is_number = all(isinstance(x, numbers.Number) for x in pair)
    if not is_number and isinstance(actual, paddle.Tensor) != isinstance(expected, paddle.Tensor):
        raise TypeError(f"cannot compare {type(actual)} with {type(expected)}")
    a, b = map(_tested_tensor, pair)
    for name in ("shape", *checks):
        if str(getattr(a, name)) != str(getattr(b, name)):
            return f"The {name} differs: {getattr(a, name)} and {getattr(b, name)}."
    if rtol is None:
        usual = {"float16": 1e-3, "bfloat16": 1.6e-2, "float32": 1.3e-6, "complex64": 1.3e-6}
        names = [str(x.dtype).removeprefix("paddle.") for x in (a, b) if _dtype_kind(x.dtype) > 1]
        rtol = max((usual.get(name, 1e-7) for name in names), default=0)
        atol = max((1e-5 if name in usual else 1e-7 for name in names), default=0)
    kind = _dtype_kind(_common_dtype([a.dtype, b.dtype]))
    a, b = (x.cpu().astype(("int64", "int64", "float64", "complex128")[kind]) for x in (a, b))
    gap, size = (a - b).abs().astype("float64"), b.abs().astype("float64")
    is_close = (a == b) | (gap.isfinite() & (gap <= float(atol) + float(rtol) * size))
    is_close = is_close | (a.isnan() & b.isnan()) if equal_nan else is_close
    far = int((~is_close).sum())
    return f"{far} of {a.size} values are not close:\n{actual}\n{expected}" if far else ""


def assert_close(
    actual: Any,
    expected: Any,
    *,
    allow_subclasses: bool = True,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    check_layout: bool = True,
    check_stride: bool = False,
    msg: Any = None,
) -> None:
    """Paddle has no such assertion; the default tolerances follow the dtype, as in torch."""
    if (rtol is None) != (atol is None):
        raise ValueError("rtol and atol must be given together")
    if not allow_subclasses and type(actual) is not type(expected):
        raise TypeError(f"cannot compare {type(actual)} with {type(expected)}")
    checks = ["place"] * check_device + ["dtype"] * check_dtype + ["strides"] * check_stride
    if problem := _mismatch(actual, expected, rtol, atol, equal_nan, checks):
        raise AssertionError(msg(problem) if callable(msg) else msg or problem)


def testing_make_tensor(
    *shape: Any,
    dtype: Any,
    device: Any,
    low: float | None = None,
    high: float | None = None,
    requires_grad: bool = False,
    noncontiguous: bool = False,
    exclude_zero: bool = False,
    memory_format: Any = None,
) -> paddle.Tensor:
    """Draw uniform test data of any dtype, which Paddle has no function for."""
    size = list(shape[0] if len(shape) == 1 and isinstance(shape[0], Sequence) else shape)
    kind = _dtype_kind(dtype)
    low, high = -9 if low is None else low, (9 if kind > 1 else 10) if high is None else high
    if kind > 1:
        limits = paddle.finfo(dtype)
        low, high = max(low, limits.min), min(high, limits.max)
        parts = low + (high - low) * paddle.rand([2, *size], "float64")
        values = paddle.complex(parts[0], parts[1]) if kind == 3 else parts[0]
    else:
        least, most = (paddle.iinfo(dtype).min, paddle.iinfo(dtype).max) if kind else (0, 2)
        low, high = math.ceil(max(low, least)), math.ceil(min(high, most))
        values = (low + (high - low) * paddle.rand(size, "float64")).floor()
    if exclude_zero:
        values = values + (values == 0).astype(values.dtype) * (limits.tiny if kind > 1 else 1)
    result = values.astype(dtype).to(paddle.device(device))
    if noncontiguous and result.size > 1:
        result = paddle.stack([result, result], -1)[..., 0]
    return result.requires_grad_(requires_grad)
