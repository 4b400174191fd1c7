"""Tensors made from sizes, ranges and data."""

import array
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from .dispatch import _tensor_method
from .operands import (
    _as_dtype,
    _common_dtype,
    _converted,
    _default_float,
    _deliver,
    _dtype_kind,
    _number_dtype,
    _whole,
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
    if layout is not None and "strided" not in str(layout):
        raise NotImplementedError(f"Paddle cannot create a tensor with layout={layout}")
    result = result if device is None else result.to(paddle.device(device))
    result = _deliver(result.pin_memory() if pin_memory else result, out)
    result.stop_gradient = not requires_grad
    return result


def _number(value: Any) -> Any:
    """Read a Python number from a tensor or a NumPy scalar."""
    return value.item() if hasattr(value, "item") else value


def _result_dtype(dtype: Any, options: dict[str, Any], *values: Any) -> Any:
    """Choose the dtype that is asked for, or that of `out`, or a floating one for `values`."""
    is_complex = any(isinstance(_number(value), complex) for value in values)
    inferred = _common_dtype([_default_float(), *[paddle.complex64] * is_complex])
    return _as_dtype(dtype) or getattr(options.get("out"), "dtype", inferred)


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
    value = _number(fill_value)
    dtype = _as_dtype(dtype) or getattr(options.get("out"), "dtype", _number_dtype(value))
    return _placed(paddle.full(size, value, dtype), **options)


def eye(n: int, m: int | None = None, *, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Make an identity of any dtype; Paddle has none of bool or uint8."""
    return _placed(_converted(paddle.eye(n, m), _result_dtype(dtype, options)), **options)


def arange(
    start: Any = 0, end: Any = None, step: Any = 1, *, dtype: Any = None, **options: Any
) -> paddle.Tensor:
    """Count the items in float64 as torch does; in float32 Paddle may get one more or fewer."""
    bounds = (0, start, step) if end is None else (start, end, step)
    start, end, step = map(_number, bounds)
    dtype = _as_dtype(dtype) or getattr(options.get("out"), "dtype", None)
    if all(isinstance(x, int) for x in (start, end, step)):
        values, inferred = paddle.arange(start, end, step), paddle.int64
    else:
        count = math.ceil((end - start) / step)
        values, inferred = paddle.arange(count, dtype="float64") * step + start, _default_float()
    return _placed(_converted(values, dtype or inferred), **options)


def inclusive_range(
    start: Any, end: Any, step: Any = 1, *, dtype: Any = None, **options: Any
) -> paddle.Tensor:
    """Count the items in float64 as torch does; in float32 Paddle may get one fewer."""
    start, end, step = (float(_number(x)) for x in (start, end, step))
    values = paddle.arange(int((end - start) / step + 1), dtype="float64") * step + start
    return _placed(_converted(values, _result_dtype(dtype, options)), **options)


def _evenly_spaced(start: Any, end: Any, steps: Any, dtype: Any) -> paddle.Tensor:
    """Step inwards from both ends in double precision, so that both are exact."""
    start, end, steps = _number(start), _number(end), _whole(steps)
    if _dtype_kind(dtype) == 1:
        start, end = int(start), int(end)
    wide = paddle.complex128 if _dtype_kind(dtype) == 3 else paddle.float64
    step = (end - start) / max(steps - 1, 1)
    index = paddle.arange(steps, dtype="float64")
    is_early = (index < max(steps // 2, 1)).astype("float64")
    offset = (index - (1 - is_early) * (steps - 1)).astype(wide) * _converted(step, wide)
    ends = paddle.to_tensor([end, start], wide)
    return ends[is_early.astype("int64")] + offset if steps else offset


def linspace(
    start: Any, end: Any, steps: Any, *, dtype: Any = None, **options: Any
) -> paddle.Tensor:
    """Take tensors of any dtype as bounds, and round to integers as torch does."""
    dtype = _result_dtype(dtype, options, start, end)
    return _placed(_converted(_evenly_spaced(start, end, steps, dtype), dtype), **options)


def logspace(
    start: Any, end: Any, steps: Any, base: Any = 10.0, *, dtype: Any = None, **options: Any
) -> paddle.Tensor:
    """Keep a fractional base for an integer dtype, and take torch's keywords."""
    dtype = _result_dtype(dtype, options, start, end)
    exponents = _evenly_spaced(start, end, steps, dtype)
    values = paddle.pow(paddle.full_like(exponents, _number(base)), exponents)
    return _placed(_converted(values, dtype), **options)


def scalar_tensor(s: Any, *, dtype: Any = None, **options: Any) -> paddle.Tensor:
    """Make a 0-d tensor, of floats by default whatever the value."""
    return full([], s, dtype=_result_dtype(dtype, options, s), **options)


def empty_strided(size: Any, stride: Any, **options: Any) -> paddle.Tensor:
    """Allocate a contiguous tensor, as Paddle cannot choose the strides."""
    return empty(size, **options)


def empty_permuted(size: Any, physical_layout: Any, **options: Any) -> paddle.Tensor:
    """Allocate a contiguous tensor, as Paddle cannot choose the order in memory."""
    return empty(size, **options)


def _inherited(input: paddle.Tensor, options: dict[str, Any]) -> dict[str, Any]:
    """Fill in the dtype and the device that a `*_like` function takes from its input."""
    inherited = {"dtype": input.dtype, "device": input.device}
    return options | {key: value for key, value in inherited.items() if options.get(key) is None}


def zeros_like(input: paddle.Tensor, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return zeros(input.shape, **_inherited(input, options))


def ones_like(input: paddle.Tensor, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return ones(input.shape, **_inherited(input, options))


def empty_like(input: paddle.Tensor, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return empty(input.shape, **_inherited(input, options))


def full_like(input: paddle.Tensor, fill_value: Any, **options: Any) -> paddle.Tensor:
    """Take torch's arguments in any form."""
    return full(input.shape, fill_value, **_inherited(input, options))


@_tensor_method("new_empty_strided")
def tensor_new_empty_strided(
    self: paddle.Tensor, size: Any, stride: Any, **options: Any
) -> paddle.Tensor:
    """Allocate a contiguous tensor, as Paddle cannot choose the strides."""
    return empty(size, **_inherited(self, options))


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


def _from_bytes(raw: Any, dtype: Any, count: int = -1) -> paddle.Tensor:
    """Read `count` items from an array of bytes, sharing its memory."""
    name = str(dtype).removeprefix("paddle.")
    # NumPy has no bfloat16.
    items = np.frombuffer(raw, name.replace("bfloat", "int"), count)
    return from_numpy(items).view(dtype) if name == "bfloat16" else from_numpy(items)


def frombuffer(
    buffer: Any, *, dtype: Any, count: Any = -1, offset: Any = 0, requires_grad: bool = False
) -> paddle.Tensor:
    """Paddle cannot read an object's buffer."""
    raw = np.frombuffer(buffer, np.uint8, offset=_whole(offset))
    return _placed(_from_bytes(raw, _as_dtype(dtype), _whole(count)), requires_grad=requires_grad)


def from_file(
    filename: str, shared: Any = None, size: Any = 0, *, dtype: Any = None, **options: Any
) -> paddle.Tensor:
    """Paddle cannot map a file into memory."""
    dtype, size = _result_dtype(dtype, options), _whole(size or 0)
    if not size:
        return empty(0, dtype=dtype, **options)
    if shared:
        open(filename, "ab").close()  # torch creates the file, and NumPy then extends it
    length = size * paddle.empty([1], dtype).element_size()
    raw = np.memmap(filename, np.uint8, "r+" if shared else "c", shape=length)
    return _placed(_from_bytes(raw, dtype), **options)


def asarray(
    obj: Any,
    *,
    dtype: Any = None,
    device: Any = None,
    copy: bool | None = None,
    requires_grad: bool | None = None,
) -> paddle.Tensor:
    """Share memory and gradients unless `copy` is set, and read buffers; Paddle always copies."""
    if isinstance(obj, bytes | bytearray | memoryview | array.array):
        obj = frombuffer(obj, dtype=dtype or _default_float())
    result = as_tensor(obj, dtype, device)
    result = result.clone() if copy else result
    if requires_grad is not None:
        result = result if requires_grad or result.is_leaf else result.detach()
        result.stop_gradient = not requires_grad
    return result
