"""What a tensor is, apart from its values: shape, dtype, device and gradient."""

import contextlib
import functools
import inspect
import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import mint
from mindspore.graph.api import _pynative_executor

from .creation import _created, zeros
from .dispatch import _tensor_method, clone
from .operands import _cast, _sizes


class Device(str):
    """MindSpore names a device by a string, such as "CPU". This one has torch's members."""

    type: str
    index: Any

    def __new__(cls, type: Any, index: int | None = None) -> "Device":
        name = f"cuda:{type}" if isinstance(type, int) else type.lower()
        kind, _, number = name.partition(":")
        kind = "cuda" if kind in ("gpu", "ascend") else kind
        index = int(number) if number else index
        device = super().__new__(cls, kind if index is None else f"{kind}:{index}")
        device.type, device.index = kind, index
        return device

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and str(self) == other.lower()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(str(self))


class Size(tuple[int, ...]):
    def numel(self) -> int:
        return math.prod(self)

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key)
        return Size(found) if isinstance(key, slice) else found


def _tensor_attribute(name: str, read: Callable[[ms.Tensor], Any]) -> Callable[[Any], Any]:
    return lambda owner: read(owner) if isinstance(owner, ms.Tensor) else getattr(owner, name)


def _is_tracked(tensor: ms.Tensor) -> bool:
    return bool(tensor.requires_grad if isinstance(tensor, ms.Parameter) else tensor._requires_grad)


tensor_device = _tensor_attribute("device", lambda self: Device(self.device))
tensor_is_cuda = _tensor_attribute("is_cuda", lambda self: self.device != "CPU")
tensor_is_cpu = _tensor_attribute("is_cpu", lambda self: self.device == "CPU")
tensor_is_sparse = _tensor_attribute("is_sparse", lambda self: False)
tensor_requires_grad = _tensor_attribute("requires_grad", _is_tracked)
tensor_grad = _tensor_attribute("grad", lambda self: getattr(self, "grad", None))
tensor_real = _tensor_attribute("real", lambda self: self.real() if self.is_complex() else self)
tensor_imag = _tensor_attribute("imag", lambda self: self.imag())


@_tensor_method("size")
def tensor_size(self: ms.Tensor, dim: int | None = None) -> Any:
    return Size(self.shape) if dim is None else self.shape[dim]


def tensor_numel(self: Any) -> int:
    """A shape is a plain tuple."""
    return math.prod(self) if type(self) is tuple else self.numel()


@_tensor_method("to")
def tensor_to(self: ms.Tensor, *args: Any, **kwargs: Any) -> ms.Tensor:
    """MindSpore moves a tensor to the process's device by itself, so only the dtype counts."""
    given = [*args, *map(kwargs.get, ("dtype", "tensor", "other"))]
    dtypes = [getattr(a, "dtype", a) for a in given if isinstance(a, ms.Type | ms.Tensor)]
    dtypes += [
        {float: ms.float64, int: ms.int64, bool: ms.bool}[a] for a in given if type(a) is type
    ]
    flags = [each for each in args if isinstance(each, bool)]
    result = _cast(self, dtypes[0] if dtypes else None)
    copies = kwargs.get("copy", flags[1:] == [True])
    return clone(result) if copies and result is self else result


def _cast_method(name: str, dtype: Any) -> Callable[..., Any]:
    return _tensor_method(name)(lambda self, memory_format=None: _cast(self, dtype))


tensor_bool = _cast_method("bool", ms.bool)
tensor_byte = _cast_method("byte", ms.uint8)
tensor_char = _cast_method("char", ms.int8)
tensor_short = _cast_method("short", ms.int16)
tensor_int = _cast_method("int", ms.int32)
tensor_long = _cast_method("long", ms.int64)
tensor_half = _cast_method("half", ms.float16)
tensor_bfloat16 = _cast_method("bfloat16", ms.bfloat16)
tensor_float = _cast_method("float", ms.float32)
tensor_double = _cast_method("double", ms.float64)
tensor_cfloat = _cast_method("cfloat", ms.complex64)
tensor_cdouble = _cast_method("cdouble", ms.complex128)
tensor_type_as = _tensor_method("type_as")(lambda self, other: _cast(self, other.dtype))
tensor_cpu = _tensor_method("cpu")(lambda self, memory_format=None: self)
tensor_cuda = _tensor_method("cuda")(lambda self, *where, **how: self)
tensor_detach = _tensor_method("detach")(lambda self: self.data)
tensor_numpy = _tensor_method("numpy")(lambda self, force=False: self.asnumpy())
tensor_contiguous = _tensor_method("contiguous")(lambda self, memory_format=None: self.contiguous())


@_tensor_method("requires_grad_")
def tensor_requires_grad_(self: ms.Tensor, requires_grad: bool = True) -> ms.Tensor:
    if isinstance(self, ms.Parameter):
        self.requires_grad = requires_grad
        return self
    return _created(self, requires_grad and not _is_tracked(self))


def with_requires_grad(owner: Any, requires_grad: bool) -> Any:
    """`owner` after `owner.requires_grad = ...`. A plain tensor must become a Parameter."""
    if isinstance(owner, ms.Tensor):
        return tensor_requires_grad_(owner, requires_grad)
    owner.requires_grad = requires_grad
    return owner


def unshared(value: Any) -> Any:
    """What to give to `copy.deepcopy`, whose copy of a plain tensor shares the memory."""
    is_plain = isinstance(value, ms.Tensor) and not isinstance(value, ms.Parameter)
    return clone(value.data) if is_plain else value


def is_grad_enabled() -> bool:
    return bool(_pynative_executor.enable_grad())


class _GradMode(contextlib.ContextDecorator):
    """Unlike `ms._no_grad`, it may be entered again, and may decorate a generator."""

    def __init__(self, mode: bool) -> None:
        self.mode = mode
        self.earlier: list[bool] = []

    def __enter__(self) -> None:
        self.earlier.append(is_grad_enabled())
        _pynative_executor.set_enable_grad(bool(self.mode))

    def __exit__(self, *error: Any) -> None:
        _pynative_executor.set_enable_grad(self.earlier.pop())

    def __call__(self, function: Any) -> Any:
        if not inspect.isgeneratorfunction(function):
            return super().__call__(function)

        @functools.wraps(function)
        def resumed(*args: Any, **kwargs: Any) -> Any:
            send, answer = _GradMode.__call__(self, function(*args, **kwargs).send), None
            while True:
                try:
                    answer = yield send(answer)
                except StopIteration as end:
                    return end.value

        return resumed


def no_grad(orig_func: Any = None) -> Any:
    return _GradMode(False)(orig_func) if orig_func else _GradMode(False)


def enable_grad(orig_func: Any = None) -> Any:
    return _GradMode(True)(orig_func) if orig_func else _GradMode(True)


def inference_mode(mode: Any = True) -> Any:
    return no_grad(mode) if callable(mode) else _GradMode(not mode)


class set_grad_enabled(_GradMode):
    """It takes effect at once, so that it also works as a plain call."""

    def __init__(self, mode: bool) -> None:
        super().__init__(mode)
        super().__enter__()
        self.is_pending = True

    def __enter__(self) -> None:
        if not self.is_pending:
            super().__enter__()
        self.is_pending = False

    def __call__(self, function: Any) -> Any:
        self.__exit__()
        return _GradMode(self.mode)(function)


class finfo:
    def __init__(self, type: Any = ms.float32) -> None:
        real = ms.float64 if type is float else type.to_real()
        digits, largest_exponent = {
            ms.float16: (10, 15),
            ms.bfloat16: (7, 127),
            ms.float32: (23, 127),
            ms.float64: (52, 1023),
        }[real]
        self.dtype, self.bits, self.eps = str(real).lower(), 8 * real.itemsize, 2.0**-digits
        self.max = (2 - self.eps) * 2.0**largest_exponent
        self.min = -self.max
        self.tiny = self.smallest_normal = 2.0 ** (1 - largest_exponent)
        self.resolution = 10.0 ** -int(digits * math.log10(2))


class iinfo:
    def __init__(self, type: Any) -> None:
        dtype = ms.int64 if type is int else type
        self.dtype, self.bits = str(dtype).lower(), 8 * dtype.itemsize
        self.min = -(2 ** (self.bits - 1)) if dtype.is_signed else 0
        self.max = self.min + 2**self.bits - 1


def assert_that(condition: Any, message: str) -> None:
    if not condition:
        raise AssertionError(message)


def check_that(cond: bool, message: Callable[[], str] | None = None) -> None:
    if not cond:
        raise RuntimeError(message() if message else "Expected cond to be True, but got False.")


@_tensor_method("stride")
def tensor_stride(self: ms.Tensor, dim: int | None = None) -> Any:
    return tuple(self.stride()) if dim is None else self.stride()[dim]


@_tensor_method("detach_")
def tensor_detach_(self: ms.Tensor) -> ms.Tensor:
    if isinstance(self, ms.Parameter):
        self.requires_grad = False
    elif self._requires_grad:
        self.assign_value(self.data)
    return self


def _resized(self: ms.Tensor, shape: tuple[int, ...]) -> ms.Tensor:
    kept = self.data.reshape(self.size)[: math.prod(shape)]
    if kept.size < math.prod(shape):
        rest = zeros(math.prod(shape) - kept.size, dtype=self.dtype)
        kept = mint.cat([kept, rest]) if kept.size else rest
    self.data = clone(kept).reshape(shape)
    return self


@_tensor_method("resize_")
def tensor_resize_(
    self: ms.Tensor, *sizes: Any, size: Any = None, memory_format: Any = None
) -> Any:
    return _resized(self, _sizes(sizes, size))


@_tensor_method("resize_as_")
def tensor_resize_as_(self: ms.Tensor, the_template: Any, *, memory_format: Any = None) -> Any:
    return _resized(self, the_template.shape)
