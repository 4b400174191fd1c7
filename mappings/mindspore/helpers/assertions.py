"""torch.testing's assertions."""

from typing import Any

import mindspore as ms
import numpy as np

from .creation import as_tensor


def _tested_array(value: ms.Tensor) -> Any:
    return (value.astype(ms.float32) if value.dtype == ms.bfloat16 else value).asnumpy()


def assert_allclose(
    actual: Any,
    expected: Any,
    rtol: Any = None,
    atol: Any = None,
    equal_nan: bool = True,
    msg: str = "",
) -> None:
    """The tolerances follow the narrower dtype, unless both are given."""
    first = as_tensor(actual)
    second = expected if isinstance(expected, ms.Tensor) else as_tensor(expected, first.dtype)
    if rtol is None or atol is None:
        limits = [(ms.float16, 1e-3, 1e-3), (ms.float32, 1e-4, 1e-5), (ms.float64, 1e-5, 1e-8)]
        fitting = (pair for dtype, *pair in limits if dtype in (first.dtype, second.dtype))
        rtol, atol = next(fitting, (0, 0))
    found, wanted = _tested_array(first), _tested_array(second)
    if found.shape != wanted.shape or not np.allclose(found, wanted, rtol, atol, equal_nan):
        raise AssertionError(msg or f"Tensor-likes are not close!\n{found}\n{wanted}")
