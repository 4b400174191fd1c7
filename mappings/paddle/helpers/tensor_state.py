"""Tensor methods and attributes for dtype, device and gradient."""

from typing import Any

import numpy as np
import paddle

from .dispatch import _tensor_method
from .nn_module import module_cuda, module_to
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
def tensor_type(self: paddle.Tensor, dtype: Any = None, non_blocking: bool = False) -> Any:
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
    """Take torch's keywords, and refuse what Paddle cannot do."""
    if create_graph or inputs is not None:
        raise NotImplementedError("Paddle has create_graph and inputs only in paddle.grad")
    self.backward(gradient, bool(retain_graph))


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
