"""New tensors. MindSpore uses one device in a process, so `device` and `pin_memory` say nothing."""

import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import mint, ops

from .dispatch import _tensor_method, _with_out, clone
from .operands import (
    _cast,
    _common_dtype,
    _dtype,
    _expanded,
    _kind,
    _number_dtype,
    _sizes,
    promote_types,
)


def _created(values: ms.Tensor, requires_grad: bool = False, **placement: Any) -> ms.Tensor:
    """Only a Parameter is given a gradient."""
    if unknown := placement.keys() - {"device", "layout", "pin_memory", "memory_format"}:
        raise TypeError(f"Unexpected keyword arguments: {', '.join(sorted(unknown))}")
    return ms.Parameter(values, name=f"leaf_{id(values)}") if requires_grad else values


def _plain(data: Any, dtypes: set[Any]) -> Any:
    """Nested lists of Python numbers. `dtypes` is told what each of them was."""
    if isinstance(data, ms.Tensor):
        dtypes.add(data.dtype)
        return data.item() if data.size == 1 else data.tolist()
    if isinstance(data, np.ndarray | np.generic):
        dtypes.add(ms.Tensor(np.zeros(1, data.dtype)).dtype)
        return data.tolist()
    if isinstance(data, Sequence) and not isinstance(data, str):
        return [_plain(item, dtypes) for item in data]
    dtypes.add(_number_dtype(data))
    return data


@_with_out
def tensor(data: Any, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    if isinstance(data, ms.Tensor):
        return _created(_cast(clone(data.data), dtype), **options)
    if isinstance(data, np.ndarray):
        return _created(_cast(ms.Tensor(data.copy()), dtype), **options)
    dtypes: set[Any] = set()
    numbers = _plain(data, dtypes)
    found = ms.bool if dtypes else ms.float32
    for each in dtypes:
        found = promote_types(found, each)
    return _created(ms.Tensor(np.array(numbers), _dtype(dtype, found)), **options)


@_with_out
def as_tensor(data: Any, dtype: Any = None, device: Any = None) -> ms.Tensor:
    if isinstance(data, np.ndarray) and data.flags.c_contiguous and data.ndim:
        data = ms.from_numpy(data)
    return _cast(data, dtype) if isinstance(data, ms.Tensor) else tensor(data, dtype=dtype)


@_with_out
def full(size: Any, fill_value: Any, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    shape, value = _sizes([size]), _cast(fill_value, dtype or _common_dtype(fill_value))
    if not math.prod(shape):
        return _created(mint.zeros(shape, dtype=value.dtype), **options)
    return _created(clone(_expanded(value.data.reshape(()), shape)), **options)


@_with_out
def zeros(*sizes: Any, size: Any = None, dtype: Any = None, **options: Any) -> ms.Tensor:
    shape, dtype = _sizes(sizes, size), _dtype(dtype, ms.float32)
    return _created(mint.zeros(shape, dtype=dtype) if shape else ms.Tensor(0, dtype), **options)


@_with_out
def ones(*sizes: Any, size: Any = None, dtype: Any = None, **options: Any) -> ms.Tensor:
    shape, dtype = _sizes(sizes, size), _dtype(dtype, ms.float32)
    return _created(mint.ones(shape, dtype=dtype) if shape else ms.Tensor(1, dtype), **options)


@_with_out
def zeros_like(input: ms.Tensor, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return zeros(input.shape, dtype=dtype or input.dtype, **options)


@_with_out
def ones_like(input: ms.Tensor, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return ones(input.shape, dtype=dtype or input.dtype, **options)


@_with_out
def full_like(input: ms.Tensor, fill_value: Any, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return full(input.shape, fill_value, dtype=dtype or input.dtype, **options)


def _steps(count: int) -> ms.Tensor:
    return ops.arange(int(count))


@_with_out
def arange(
    start: Any = 0, end: Any = None, step: Any = 1, *, dtype: Any = None, **options: Any
) -> ms.Tensor:
    bounds = (0, start, step) if end is None else (start, end, step)
    start, end, step = (each.item() if hasattr(each, "item") else each for each in bounds)
    if (end - start) * step < 0 or not step:
        raise RuntimeError(f"A step of {step} does not lead from {start} to {end}")
    if all(isinstance(each, int) for each in (start, end, step)):
        values = _steps(len(range(start, end, step))) * step + start
        return _created(_cast(values, dtype), **options)
    values = _steps(math.ceil((end - start) / step)).astype(ms.float64)
    values = values * _cast(step, ms.float64) + _cast(start, ms.float64)
    return _created(values.astype(_dtype(dtype, ms.float32)), **options)


@_with_out
def linspace(start: Any, end: Any, steps: int, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    if _common_dtype(start, end).is_complex:
        ends = [complex(each.item() if hasattr(each, "item") else each) for each in (start, end)]
        real = linspace(ends[0].real, ends[1].real, steps, dtype=dtype and dtype.to_real())
        imag = linspace(ends[0].imag, ends[1].imag, steps, dtype=real.dtype)
        return _created(ops.Complex()(real, imag), **options)
    first, last = (_cast(each, ms.float64).data for each in (start, end))
    if _kind(_dtype(dtype, ms.float32)) < 2:  # torch truncates the ends first
        first, last = mint.trunc(first), mint.trunc(last)
    places, step = _steps(steps).astype(ms.float64), (last - first) / max(steps - 1, 1)
    # The second half counts back from the end, which is then exact.
    from_start = places < max(steps // 2, 1)
    values = mint.where(from_start, first + step * places, last - step * (steps - 1 - places))
    return _created(values.astype(_dtype(dtype, ms.float32)), **options)


@_with_out
def logspace(
    start: Any, end: Any, steps: int, base: float = 10.0, *, dtype: Any = None, **options: Any
) -> ms.Tensor:
    values = _cast(base, ms.float64) ** linspace(start, end, steps, dtype=ms.float64)
    return _created(values.astype(_dtype(dtype, ms.float32)), **options)


@_with_out
def eye(n: int, m: int | None = None, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    shape = (int(n), int(n if m is None else m))
    if not all(shape):
        return zeros(shape, dtype=dtype, **options)
    return _created(mint.eye(*shape).astype(_dtype(dtype, ms.float32)), **options)


@_with_out
def scalar_tensor(s: Any, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return full((), s, dtype=_dtype(dtype, ms.float32), **options)


def from_numpy(ndarray: Any) -> ms.Tensor:
    """MindSpore shares only a contiguous array, so a transposed one is put back in order first."""
    order = sorted(range(ndarray.ndim), key=lambda axis: -ndarray.strides[axis])
    shared = ms.from_numpy(ndarray.transpose(order))
    return shared if order == sorted(order) else shared.permute(np.argsort(order).tolist())


def _legacy(dtype: Any, *args: Any, data: Any = None, size: Any = None, device: Any = None) -> Any:
    """torch's typed constructors read integers as sizes, and anything else as data."""
    if args and type(args[0]).__name__ == "Size":
        args = args[0]
    if data is None and args and not isinstance(args[0], int | np.integer):
        data = args[0]
    if data is None:
        return zeros(_sizes(args, size) or (0,), dtype=dtype)
    return (
        data if isinstance(data, ms.Tensor) and data.dtype == dtype else tensor(data, dtype=dtype)
    )


@_tensor_method("new")
def tensor_new(self: ms.Tensor, *args: Any, **kwargs: Any) -> ms.Tensor:
    return _legacy(self.dtype, *args, **kwargs)


def _new_method(name: str, create: Any) -> Any:
    def new(self: ms.Tensor, *args: Any, dtype: Any = None, **kwargs: Any) -> ms.Tensor:
        return create(*args, dtype=dtype or self.dtype, **kwargs)

    return _tensor_method(name)(new)


tensor_new_zeros = _new_method("new_zeros", zeros)
tensor_new_empty = _new_method("new_empty", zeros)
tensor_new_ones = _new_method("new_ones", ones)
tensor_new_full = _new_method("new_full", full)
tensor_new_tensor = _new_method("new_tensor", tensor)
