"""The tensors of PyTorch's checkpoint formats, rebuilt from their bytes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import paddle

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


def default_restore_location(storage: paddle.Tensor, location: Any) -> paddle.Tensor:
    """Move loaded data to a device; there is no `meta` device, so that stands for the CPU."""
    return storage if str(location).startswith(("cpu", "meta")) else storage.to(location)


def _relocated(tensor: paddle.Tensor, location: str, map_location: Any) -> paddle.Tensor:
    """Apply `map_location`. Data from a device that this machine lacks stays on the CPU."""
    if callable(map_location):
        if (moved := map_location(tensor, location)) is not None:
            return moved
    elif isinstance(map_location, dict):
        location = str(map_location.get(location, location))
    elif map_location is not None:
        return default_restore_location(tensor, map_location)
    kind, _, index = location.replace("gpu", "cuda").partition(":")
    is_here = kind == "cuda" and int(index or 0) < paddle.device.cuda.device_count()
    return tensor.to(location) if is_here else tensor


class _StoredData:
    """The bytes of one storage, which tensors view through an offset, sizes and strides."""

    def __init__(
        self, data: Any, dtype: str, location: str, map_location: Any, order: str = "<"
    ) -> None:
        self.data, self.dtype, self.order = data, dtype, order
        self.location, self.map_location = location, map_location
        self.is_shared = False
        self.whole: Any = None

    def _tensor(self, bits: Any, dtype: str) -> paddle.Tensor:
        # Paddle's uint16 is bfloat16, so real ones are widened.
        plain = np.int32 if dtype == "uint16" else bits.dtype.newbyteorder("=")
        tensor = paddle.to_tensor(np.asarray(bits, plain, order="C"), place="cpu")
        if dtype != "uint16" and tensor.dtype != getattr(paddle, dtype):
            tensor = tensor.view(getattr(paddle, dtype))
        return _relocated(tensor, self.location, self.map_location)

    def view(
        self, offset: int, size: Sequence[int], stride: Sequence[int], dtype: str | None = None
    ) -> paddle.Tensor:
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
        if part.flags.c_contiguous:
            return self.whole[offset : offset + math.prod(size)].reshape(size).detach()
        start = offset * self.whole.element_size()
        return paddle.as_strided(self.whole, size, stride, start).detach()


class _TorchRebuilders:
    """Stands for the functions that a checkpoint calls; a method has the name of torch's."""

    def _rebuild_tensor(self, storage: _StoredData, *geometry: Any) -> paddle.Tensor:
        return storage.view(*geometry)

    def _rebuild_tensor_v2(self, storage: _StoredData, *details: Any) -> paddle.Tensor:
        return self._rebuild_tensor_v3(storage, *details[:5], None, *details[5:])

    def _rebuild_tensor_v3(self, storage: _StoredData, *details: Any) -> paddle.Tensor:
        offset, size, stride, requires_grad, _, dtype, *rest = details
        tensor = storage.view(offset, size, stride, dtype and str(dtype).rpartition(".")[2])
        lazy = rest[0] if rest and rest[0] else {}
        tensor = tensor.conj() if lazy.get("conj") else tensor
        return (-tensor if lazy.get("neg") else tensor).requires_grad_(requires_grad)

    def _rebuild_parameter(self, data: Any, requires_grad: bool = True, hooks: Any = None) -> Any:
        return paddle.nn.Parameter(data, requires_grad)

    def _rebuild_parameter_with_state(self, *details: Any) -> Any:
        return self._rebuild_from_type_v2(self._rebuild_parameter, None, details[:3], details[3])

    def _rebuild_from_type_v2(self, rebuild: Any, kind: Any, args: Any, state: Any) -> Any:
        tensor = rebuild(*args)
        if not isinstance(tensor, paddle.Tensor):
            raise ValueError(f"a {type(tensor).__name__} stands where a tensor belongs")
        for attributes in state if isinstance(state, tuple) else [state]:
            vars(tensor).update(attributes or {})
        return tensor

    def _rebuild_device_tensor_from_cpu_tensor(self, data: Any, *details: Any) -> Any:
        dtype, _, requires_grad = details
        return data.astype(dtype).requires_grad_(requires_grad)

    def _get_layout(self, name: str) -> str:
        return name

    def _rebuild_sparse_tensor(self, layout: str, parts: Any) -> paddle.Tensor:
        if layout == "torch.sparse_coo":
            return paddle.sparse.sparse_coo_tensor(*parts[:2], list(parts[2]))
        if layout == "torch.sparse_csr":
            return paddle.sparse.sparse_csr_tensor(*parts[:3], list(parts[3]))
        raise NotImplementedError(f"Paddle has no tensors of the layout {layout}")

    def Size(self, sizes: Any) -> Any:
        return paddle.Size(sizes)

    def device(self, kind: str, index: int | None = None) -> Any:
        return paddle.device(kind, index) if kind in ("cpu", "cuda", "xpu") else kind
