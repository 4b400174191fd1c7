"""torch's tensor classes, as constructors and in type tests."""

from typing import Any

import mindspore as ms

from .creation import _legacy
from .dispatch import _tensor_method
from .operands import _cast


class _TensorClass(type):
    dtype: Any

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        return _legacy(cls.dtype, *args, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, ms.Tensor) and instance.dtype == cls.dtype


class _AnyTensorClass(type):
    """`torch.Tensor`, which makes float32 of anything but a tensor."""

    dtype = ms.float32

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        is_tensor = len(args) == 1 and isinstance(args[0], ms.Tensor)
        return args[0] if is_tensor else _legacy(ms.float32, *args, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, ms.Tensor)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass, ms.Tensor)


AnyTensor = _AnyTensorClass("Tensor", (), {})


FloatTensor = _TensorClass("FloatTensor", (), {"dtype": ms.float32})
DoubleTensor = _TensorClass("DoubleTensor", (), {"dtype": ms.float64})
HalfTensor = _TensorClass("HalfTensor", (), {"dtype": ms.float16})
LongTensor = _TensorClass("LongTensor", (), {"dtype": ms.int64})
IntTensor = _TensorClass("IntTensor", (), {"dtype": ms.int32})
ShortTensor = _TensorClass("ShortTensor", (), {"dtype": ms.int16})
CharTensor = _TensorClass("CharTensor", (), {"dtype": ms.int8})
ByteTensor = _TensorClass("ByteTensor", (), {"dtype": ms.uint8})
BoolTensor = _TensorClass("BoolTensor", (), {"dtype": ms.bool})


@_tensor_method("type")
def tensor_type(self: ms.Tensor, dtype: Any = None, non_blocking: bool = False) -> Any:
    words = "Float Double Half BFloat16 Long Int Short Char Byte Bool".split()
    names = "float32 float64 float16 bfloat16 int64 int32 int16 int8 uint8 bool".split()
    dtypes = {f"{word}Tensor": getattr(ms, name) for word, name in zip(words, names, strict=True)}
    if dtype is None:
        return "torch." + next(name for name, each in dtypes.items() if each == self.dtype)
    if isinstance(dtype, str):
        return _cast(self, dtypes[dtype.rpartition(".")[2]])
    return _cast(self, ms.float32 if dtype is ms.Tensor else getattr(dtype, "dtype", dtype))
