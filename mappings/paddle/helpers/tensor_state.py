"""Tensor methods and attributes for dtype, device and gradient."""

import weakref
from typing import Any

import numpy as np
import paddle

from .autograd import autograd_backward
from .dispatch import _tensor_method
from .nn_module import _is_inherited, module_cuda, module_to
from .operands import _as_dtype, _converted


@_tensor_method("long")
def tensor_long(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Stop the gradient, which Paddle passes through the cast."""
    return _converted(self, paddle.int64)


@_tensor_method("int")
def tensor_int(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Stop the gradient, which Paddle passes through the cast."""
    return _converted(self, paddle.int32)


@_tensor_method("short")
def tensor_short(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Stop the gradient, which Paddle passes through the cast."""
    return _converted(self, paddle.int16)


@_tensor_method("char")
def tensor_char(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Stop the gradient, which Paddle passes through the cast."""
    return _converted(self, paddle.int8)


@_tensor_method("byte")
def tensor_byte(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Stop the gradient, which Paddle passes through the cast."""
    return _converted(self, paddle.uint8)


@_tensor_method("bool")
def tensor_bool(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Stop the gradient, which Paddle passes through the cast."""
    return _converted(self, paddle.bool)


def tensor_to(self: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Take a GPU's index and `copy`, and stop the gradient at a cast to integers."""
    if not isinstance(self, paddle.Tensor):
        return module_to(self, *args, **kwargs)
    result = self
    for value in (*args, *map(kwargs.get, ("tensor", "device", "dtype"))):
        if isinstance(value, paddle.Tensor):
            result = _converted(result.to(value.place), value.dtype)
        elif isinstance(value, paddle.dtype | type):
            result = _converted(result, _as_dtype(value))
        elif value is not None and not isinstance(value, bool):
            result = result.to(f"gpu:{value}" if isinstance(value, int) else value)
    flags = [value for value in args if isinstance(value, bool)]
    return result.clone() if result is self and (kwargs.get("copy") or any(flags[1:])) else result


def tensor_cuda(self: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Also take a device or its name, where Paddle takes only an index."""
    if isinstance(self, paddle.nn.Layer):
        return module_cuda(self, *args, **kwargs)
    if not isinstance(self, paddle.Tensor):
        return self.cuda(*args, **kwargs)
    device = args[0] if args else kwargs.get("device")
    return self.to(device) if isinstance(device, str) else self.cuda(device)


@_tensor_method("type")
def _retyped(self: paddle.Tensor, dtype: Any = None, non_blocking: bool = False) -> Any:
    """Name or change the tensor's type; Paddle's `type` is an unrelated attribute."""
    names = "Float Double Half BFloat16 Long Int Short Char Byte Bool".split()
    dtypes = "float32 float64 float16 bfloat16 int64 int32 int16 int8 uint8 bool".split()
    table = {f"{n}Tensor": getattr(paddle, d) for n, d in zip(names, dtypes, strict=True)}
    if dtype is None:
        name = next(name for name, value in table.items() if value == self.dtype)
        return f"torch.cuda.{name}" if self.is_cuda else f"torch.{name}"
    if isinstance(dtype, paddle.dtype):
        return _converted(self, dtype)
    if isinstance(dtype, str):
        wanted, is_cuda = table[dtype.rpartition(".")[2]], ".cuda." in dtype
    else:
        wanted, is_cuda = getattr(dtype, "dtype", None), getattr(dtype, "is_cuda", False) is True
        wanted = wanted if isinstance(wanted, paddle.dtype) else paddle.float32
    return _converted(self.cuda() if is_cuda else self.cpu(), wanted)


def tensor_type(self: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Call `type` on a tensor or a layer, which in Paddle take no legacy tensor type."""
    if not isinstance(self, paddle.nn.Layer) or not _is_inherited(self, "type"):
        return _retyped(self, *args, **kwargs)
    sample = _retyped(next(iter(self.parameters()), paddle.zeros([])), *args, *kwargs.values())
    return self.to(sample.place).type(sample.dtype)


@_tensor_method("type_as")
def tensor_type_as(self: paddle.Tensor, other: paddle.Tensor) -> paddle.Tensor:
    """Stop the gradient at a cast to integers."""
    return tensor_to(self, other)


@_tensor_method("contiguous")
def tensor_contiguous(self: paddle.Tensor, memory_format: Any = None) -> paddle.Tensor:
    """Ignore `memory_format`, which changes no value."""
    return self.contiguous()


@_tensor_method("clone")
def tensor_clone(self: paddle.Tensor, *, memory_format: Any = None) -> paddle.Tensor:
    """Ignore `memory_format`, which changes no value."""
    return self.clone()


@_tensor_method("numpy")
def tensor_numpy(self: paddle.Tensor, *, force: bool = False) -> Any:
    """Share the tensor's memory as torch does, where Paddle copies it."""
    return np.from_dlpack(self.detach().cpu()) if self.size else self.numpy()


@_tensor_method("backward")
def tensor_backward(
    self: paddle.Tensor,
    gradient: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Any = None,
) -> None:
    """Take torch's keywords, `inputs` among them."""
    autograd_backward(self, gradient, retain_graph, create_graph, inputs=inputs)


@_tensor_method("retain_grad")
def tensor_retain_grad(self: paddle.Tensor) -> None:
    """Paddle calls it retain_grads."""
    self.retain_grads()


def tensor_grad(self: Any) -> Any:
    """Give a gradient that needs no gradient itself, so that it can be edited in place."""
    gradient = self.grad
    if isinstance(self, paddle.Tensor) and gradient is not None:
        gradient.stop_gradient = True
    return gradient


def tensor_grad_fn(self: Any) -> Any:
    """Give None for a leaf, where Paddle gives a node."""
    return None if isinstance(self, paddle.Tensor) and self.is_leaf else self.grad_fn


def tensor_is_sparse(self: Any) -> Any:
    """Paddle has a method where torch has this attribute."""
    return self.is_sparse() if isinstance(self, paddle.Tensor) else self.is_sparse


def tensor_real(self: Any) -> Any:
    """Paddle has a method where torch has this attribute."""
    return self.real() if isinstance(self, paddle.Tensor) else self.real


def tensor_imag(self: Any) -> Any:
    """Paddle has a method where torch has this attribute."""
    return self.imag() if isinstance(self, paddle.Tensor) else self.imag


def tensor_is_cpu(self: Any) -> Any:
    """Paddle asks the tensor's place."""
    return self.place.is_cpu_place() if isinstance(self, paddle.Tensor) else self.is_cpu


def tensor_nbytes(self: Any) -> Any:
    """Paddle's tensors lack this attribute."""
    return self.size * self.itemsize if isinstance(self, paddle.Tensor) else self.nbytes


@_tensor_method("is_pinned")
def tensor_is_pinned(self: paddle.Tensor, device: Any = None) -> bool:
    """Paddle asks the tensor's place."""
    return self.place.is_cuda_pinned_place()


class _AccumulationHook:
    """Runs a hook until it is removed; Paddle's own cannot be removed, and gets no tensor."""

    def __init__(self, tensor: paddle.Tensor, hook: Any) -> None:
        self.tensor, self.hook = weakref.ref(tensor), hook

    def __call__(self) -> None:
        if self.hook is not None:
            with paddle.no_grad():
                self.hook(self.tensor())

    def remove(self) -> None:
        self.hook = None


@_tensor_method("register_post_accumulate_grad_hook")
def tensor_register_post_accumulate_grad_hook(self: paddle.Tensor, hook: Any) -> Any:
    """Paddle has this hook only in private."""
    handle = _AccumulationHook(self, hook)
    self._register_backward_hook(handle)
    return handle


def _cast_method(name: str) -> Any:
    """Make a cast that ignores `memory_format`, which changes no value."""
    return _tensor_method(name)(lambda self, *, memory_format=None: getattr(self, name)())


tensor_float = _cast_method("float")
tensor_cfloat = _cast_method("cfloat")
tensor_cdouble = _cast_method("cdouble")
