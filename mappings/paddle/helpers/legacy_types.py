"""torch's typed constructors, such as LongTensor, which also serve as types."""

import numbers
from typing import Any

import paddle

from .creation import as_tensor, empty


class _LegacyType(type):
    """Makes a class build, and stand for, the tensors of one dtype on the CPU or on a GPU."""

    dtype: Any
    is_cuda = False

    def __call__(cls, *args: Any, data: Any = None, device: Any = None) -> paddle.Tensor:
        device = device or ("cuda" if cls.is_cuda else "cpu")
        if len(args) > 1 or any(isinstance(a, numbers.Integral | paddle.Size) for a in args):
            return empty(*args, dtype=cls.dtype, device=device)
        return as_tensor(args[0] if args else [] if data is None else data, cls.dtype, device)

    def __instancecheck__(cls, value: Any) -> bool:
        is_like = isinstance(value, paddle.Tensor) and value.dtype == cls.dtype
        return is_like and value.place.is_gpu_place() == cls.is_cuda


class _GeneralType(_LegacyType):
    """Makes a class stand for every tensor, whatever it builds."""

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, paddle.Tensor)

    def __subclasscheck__(cls, other: type) -> bool:
        return other is cls or issubclass(other, paddle.Tensor)


class AnyTensor(metaclass=_GeneralType):
    """Builds float32 from any data, as torch.Tensor does, and every tensor is an instance."""

    dtype = paddle.float32


class FloatTensor(metaclass=_LegacyType):
    """Converts arrays to float32, reads a shape as a size, and works in isinstance."""

    dtype = paddle.float32


class DoubleTensor(metaclass=_LegacyType):
    """Converts arrays to float64, reads a shape as a size, and works in isinstance."""

    dtype = paddle.float64


class HalfTensor(metaclass=_LegacyType):
    """Converts arrays to float16, reads a shape as a size, and works in isinstance."""

    dtype = paddle.float16


class LongTensor(metaclass=_LegacyType):
    """Converts arrays to int64, reads a shape as a size, and works in isinstance."""

    dtype = paddle.int64


class IntTensor(metaclass=_LegacyType):
    """Converts arrays to int32, reads a shape as a size, and works in isinstance."""

    dtype = paddle.int32


class ShortTensor(metaclass=_LegacyType):
    """Converts arrays to int16, reads a shape as a size, and works in isinstance."""

    dtype = paddle.int16


class CharTensor(metaclass=_LegacyType):
    """Converts arrays to int8, reads a shape as a size, and works in isinstance."""

    dtype = paddle.int8


class ByteTensor(metaclass=_LegacyType):
    """Converts arrays to uint8, reads a shape as a size, and works in isinstance."""

    dtype = paddle.uint8


class BoolTensor(metaclass=_LegacyType):
    """Converts arrays to bool, reads a shape as a size, and works in isinstance."""

    dtype = paddle.bool


class CudaFloatTensor(FloatTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaDoubleTensor(DoubleTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaHalfTensor(HalfTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaLongTensor(LongTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaIntTensor(IntTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaShortTensor(ShortTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaCharTensor(CharTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaBFloat16Tensor(metaclass=_LegacyType):
    """Converts arrays to bfloat16 on a GPU, reads a shape as a size, and works in isinstance."""

    dtype = paddle.bfloat16
    is_cuda = True


class CudaByteTensor(ByteTensor):
    """The same on a GPU."""

    is_cuda = True


class CudaBoolTensor(BoolTensor):
    """The same on a GPU."""

    is_cuda = True
