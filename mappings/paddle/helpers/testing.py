"""Assertions on tensors."""

from typing import Any

import paddle

from .arithmetic import isclose
from .creation import as_tensor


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
