"""Tensors made from sizes, ranges and data."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from .operands import (
    _as_dtype,
    _common_dtype,
    _converted,
    _default_float,
    _deliver,
    _number_dtype,
)


def _placed(
    result: paddle.Tensor,
    *,
    out: paddle.Tensor | None = None,
    layout: Any = None,
    device: Any = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
    memory_format: Any = None,
) -> paddle.Tensor:
    """Apply the keywords that all of torch's constructors take."""
    if layout is not None:
        raise NotImplementedError(f"Paddle cannot create a tensor with layout={layout}")
    result = result if device is None else result.to(paddle.device(device))
    result = _deliver(result.pin_memory() if pin_memory else result, out)
    result.stop_gradient = not requires_grad
    return result


def _sized(
    create: Callable[..., paddle.Tensor],
    sizes: Any,
    size: Any = None,
    dtype: Any = None,
    **options: Any,
) -> paddle.Tensor:
    """Take a size as one sequence or spread out, whatever kind of integer it holds."""
    if size is None:
        size = sizes[0] if isinstance(sizes[0], list | tuple) else sizes
    dtype = _as_dtype(dtype) or getattr(options.get("out"), "dtype", None)
    return _placed(create([int(n) for n in size], dtype), **options)


def zeros(*size: Any, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return _sized(paddle.zeros, size, **options)


def ones(*size: Any, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return _sized(paddle.ones, size, **options)


def empty(*size: Any, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return _sized(paddle.empty, size, **options)


def full(size: Any, fill_value: Any, *, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Take the dtype from the value, where Paddle turns integers into floats."""
    value = fill_value.item() if hasattr(fill_value, "item") else fill_value
    dtype = _as_dtype(dtype) or getattr(options.get("out"), "dtype", _number_dtype(value))
    return _placed(paddle.full(size, value, dtype), **options)


def eye(n: int, m: int | None = None, *, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Make an identity of any dtype; Paddle has none of bool or uint8."""
    return _placed(_converted(paddle.eye(n, m), _as_dtype(dtype) or _default_float()), **options)


def arange(
    start: Any = 0, end: Any = None, step: Any = 1, *, dtype: Any = None, **options: Any
) -> paddle.Tensor:
    """Count the items in float64 as torch does; in float32 Paddle may get one more or fewer."""
    bounds = (0, start, step) if end is None else (start, end, step)
    start, end, step = (x.item() if hasattr(x, "item") else x for x in bounds)
    if all(isinstance(x, int) for x in (start, end, step)):
        values, inferred = paddle.arange(start, end, step), paddle.int64
    else:
        count = math.ceil((end - start) / step)
        values, inferred = paddle.arange(count, dtype="float64") * step + start, _default_float()
    return _placed(_converted(values, _as_dtype(dtype) or inferred), **options)


def _plain_data(data: Any, dtypes: set[Any]) -> Any:
    """Reduce nested data to lists and numbers, and collect the dtypes that torch would see."""
    if isinstance(data, paddle.Tensor):
        dtypes.add(data.dtype)
        return data.item()
    if isinstance(data, np.ndarray | np.generic):
        dtypes.add(getattr(paddle, data.dtype.name))
        return data.tolist()
    if isinstance(data, bool | int | float | complex):
        dtypes.add(_number_dtype(data))
        return data
    if isinstance(data, str):
        raise TypeError(f"a tensor cannot hold the string {data!r}")
    return [_plain_data(item, dtypes) for item in data]


def make_tensor(data: Any, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Infer torch's dtype and shape from lists that hold arrays, NumPy scalars or tensors."""
    dtype = _as_dtype(dtype)
    if isinstance(data, paddle.Tensor):
        return _placed(_converted(data.detach().clone(), dtype or data.dtype), **options)
    if not isinstance(data, np.ndarray):
        found: set[Any] = set()
        data = np.array(_plain_data(data, found))
        dtype = dtype or _common_dtype([*found] or [_default_float()])
    copy = paddle.to_tensor(data)
    return _placed(_converted(copy, dtype or copy.dtype), **options)


def from_numpy(ndarray: Any, /) -> paddle.Tensor:
    """Share the array's memory as torch does, where Paddle copies it."""
    can_share = ndarray.flags.writeable and ndarray.size
    return paddle.from_dlpack(ndarray) if can_share else paddle.to_tensor(ndarray)


def as_tensor(data: Any, dtype: Any = None, device: Any = None) -> paddle.Tensor:
    """Keep a tensor's memory and gradient and an array's memory, where Paddle copies."""
    data = from_numpy(data) if isinstance(data, np.ndarray) else data
    if not isinstance(data, paddle.Tensor):
        return make_tensor(data, dtype, device=device)
    data = _converted(data, _as_dtype(dtype) or data.dtype)
    stays = device is None or paddle.device(device) == data.device
    return data if stays else data.to(paddle.device(device))
