"""MindSpore's tensors, as PyTorch's checkpoints hold them."""

import math
from collections import OrderedDict
from typing import Any

import mindspore as ms
import numpy as np

from ...shared.helpers.saving import _reduced_dense, _stored_name, _TorchName
from .tensor_state import Device

_FRAMEWORK = "MindSpore"

_DtypeClass = ms.Type


def _as_parameter(data: ms.Tensor, requires_grad: bool = True) -> ms.Parameter:
    return ms.Parameter(data.data, requires_grad=bool(requires_grad))


def _dtype_named(name: str) -> Any:
    return getattr(ms, name)


def _is_foreign_layer(target: Any, state: dict[str, Any]) -> bool:
    return isinstance(target, ms.nn.Cell)  # a Cell's own state is no dict


def _bits_of_tensor(tensor: ms.Tensor) -> Any:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    if tensor.dtype != ms.bfloat16:
        return tensor.asnumpy()
    return (tensor.astype(ms.float32).asnumpy().reshape(-1).view(np.uint32) >> 16).astype(np.uint16)


def _tensor_of_bits(bits: Any, dtype: str) -> ms.Tensor:
    if dtype.startswith("float8"):
        raise NotImplementedError(f"MindSpore cannot load {dtype}; cast it in PyTorch first")
    if dtype == "bfloat16":
        wide = np.array(bits.astype(np.uint32) << 16, np.uint32, order="C")
        return ms.Tensor(wide.view(np.float32)).astype(ms.bfloat16)
    return ms.Tensor(np.array(bits, dtype, order="C"))


def _shared_part(whole: Any, offset: int, size: Any, stride: Any, is_dense: bool) -> ms.Tensor:
    """Only a dense part stays a view."""
    if is_dense:
        return whole[offset : offset + math.prod(size)].reshape(tuple(size))
    places = offset + np.tensordot(stride, np.indices(size), 1)
    return _tensor_of_bits(_bits_of_tensor(whole)[places], _stored_name(whole.dtype))


def default_restore_location(storage: ms.Tensor, location: Any) -> ms.Tensor:
    """MindSpore moves a tensor to the process's device when it is used."""
    return storage


def _relocated(tensor: ms.Tensor, location: str, map_location: Any) -> ms.Tensor:
    moved = map_location(tensor, location) if callable(map_location) else None
    return tensor if moved is None else moved


def _read_plain_pickle(reader: Any) -> Any:
    raise ValueError("it is a plain pickle, which torch.save did not write")


class _TorchRebuilders:
    """A method for each function of torch's that a checkpoint may call, under its name."""

    def _rebuild_tensor(self, storage: Any, offset: int, size: Any, stride: Any) -> ms.Tensor:
        return storage.view(offset, size, stride)

    def _rebuild_tensor_v2(self, *details: Any) -> ms.Tensor:
        return self._rebuild_tensor_v3(*details[:6], None, *details[6:])

    def _rebuild_tensor_v3(self, storage: Any, *details: Any) -> ms.Tensor:
        values = storage.view(*details[:3], details[5] and _stored_name(details[5]))
        pending = dict(*filter(None, details[6:]))
        if pending.get("conj"):
            values = values.conj()
        if pending.get("neg"):
            values = -values
        return _as_parameter(values) if details[3] else values

    def _rebuild_parameter(self, data: Any, requires_grad: bool = True, hooks: Any = None) -> Any:
        return _as_parameter(data, requires_grad)

    def _rebuild_parameter_with_state(
        self, data: Any, requires_grad: bool, hooks: Any, state: Any
    ) -> Any:
        return self._rebuild_from_type_v2(_as_parameter, None, (data, requires_grad), state)

    def _rebuild_from_type_v2(self, rebuild: Any, kind: Any, args: Any, state: Any) -> Any:
        if not isinstance(built := rebuild(*args), ms.Tensor):
            raise ValueError(f"a tensor was announced, and a {type(built).__name__} follows")
        for part in filter(None, state if isinstance(state, tuple) else (state,)):
            vars(built).update(part)
        return built

    def _rebuild_device_tensor_from_cpu_tensor(
        self, data: Any, dtype: Any, device: Any, requires_grad: bool
    ) -> Any:
        return _as_parameter(data.astype(dtype)) if requires_grad else data.astype(dtype)

    def Size(self, sizes: Any) -> tuple[int, ...]:
        return tuple(sizes)

    def device(self, kind: str, index: int | None = None) -> Device:
        return Device(kind, index)


def _reduced_for_torch(item: Any, storages: dict[Any, Any]) -> Any:
    if isinstance(item, ms.Parameter):
        return _TorchName("_rebuild_parameter"), (item.data, item.requires_grad, OrderedDict())
    if isinstance(item, ms.Tensor):
        return _reduced_dense(item, storages, tuple(item.stride()), "cpu")
    if isinstance(item, str) and type(item).__name__ == "Device":
        return _TorchName("device", "torch"), (str(item),)
    return NotImplemented
