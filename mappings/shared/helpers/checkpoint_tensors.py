"""The tensors of PyTorch's checkpoint formats, rebuilt from their bytes."""

from collections.abc import Sequence
from typing import Any

import framework
import numpy as np

from .target import _relocated, _shared_part, _tensor_of_bits

# For each of torch's dtypes: its storage class, if it has one, and the NumPy type of its bits.
_STORED_DTYPES = {
    "float32": ("FloatStorage", "f4"),
    "float64": ("DoubleStorage", "f8"),
    "float16": ("HalfStorage", "f2"),
    "bfloat16": ("BFloat16Storage", "u2"),
    "int64": ("LongStorage", "i8"),
    "int32": ("IntStorage", "i4"),
    "int16": ("ShortStorage", "i2"),
    "int8": ("CharStorage", "i1"),
    "uint8": ("ByteStorage", "u1"),
    "bool": ("BoolStorage", "?"),
    "complex64": ("ComplexFloatStorage", "c8"),
    "complex128": ("ComplexDoubleStorage", "c16"),
    "float8_e4m3fn": (None, "i1"),
    "float8_e5m2": (None, "i1"),
    "uint16": (None, "u2"),
    "uint32": (None, "i4"),
    "uint64": (None, "i8"),
}

_LEGACY_MAGIC = 0x1950A86A20F9469CFC6C


def _storage_dtype(name: str) -> str | None:
    """Give the dtype that a storage class holds; an untyped storage holds bytes."""
    name = "ByteStorage" if name == "UntypedStorage" else name
    return next((dtype for dtype, (kind, _) in _STORED_DTYPES.items() if kind == name), None)


class _StoredData:
    """The bytes of one storage, which tensors view through an offset, sizes and strides."""

    def __init__(
        self, data: Any, dtype: str, location: str, map_location: Any, order: str = "<"
    ) -> None:
        self.data, self.dtype, self.order = data, dtype, order
        self.location, self.map_location = location, map_location
        self.is_shared = False
        self.whole: Any = None

    def _tensor(self, bits: Any, dtype: str) -> framework.Tensor:
        return _relocated(_tensor_of_bits(bits, dtype), self.location, self.map_location)

    def view(
        self, offset: int, size: Sequence[int], stride: Sequence[int], dtype: str | None = None
    ) -> framework.Tensor:
        dtype = dtype or self.dtype
        bits = np.frombuffer(self.data, self.order + _STORED_DTYPES[dtype][1])
        if 0 in size:
            return self._tensor(bits[:0].reshape(size), dtype)
        last = offset + sum((n - 1) * step for n, step in zip(size, stride, strict=True))
        if min(0, offset, *size, *stride) < 0 or last >= len(bits):
            raise ValueError(f"a tensor of shape {list(size)} lies outside its storage")
        steps = [step * bits.itemsize for step in stride]
        part = np.lib.stride_tricks.as_strided(bits[offset:], size, steps, writeable=False)
        if not self.is_shared:
            return self._tensor(part, dtype)
        if self.whole is None:
            self.whole = self._tensor(bits, dtype)
        return _shared_part(self.whole, offset, size, stride, part.flags.c_contiguous)
