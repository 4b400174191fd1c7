"""Paddle's tensors, sizes and devices, as PyTorch's checkpoints hold them."""

import math
import pickle
from collections import OrderedDict
from typing import Any

import numpy as np
import paddle

from ...shared.helpers.checkpoint_pickles import _old_parameter, _Unbuilt
from ...shared.helpers.checkpoint_tensors import _StoredData
from ...shared.helpers.saving import _reduced_dense, _StorageRecord, _TorchCall, _TorchName

_FRAMEWORK = "Paddle"

_DtypeClass = paddle.dtype

_as_parameter = paddle.nn.Parameter


def _dtype_named(name: str) -> Any:
    return name if name == "uint16" else getattr(paddle, name)


def _is_foreign_layer(target: Any, state: dict[str, Any]) -> bool:
    return isinstance(target, paddle.nn.Layer) and "_sub_layers" not in state


def _bits_of_tensor(tensor: paddle.Tensor) -> Any:
    return tensor.numpy()


def _tensor_of_bits(bits: Any, dtype: str) -> paddle.Tensor:
    # Paddle's uint16 is bfloat16, so real ones are widened.
    plain = np.int32 if dtype == "uint16" else bits.dtype.newbyteorder("=")
    tensor = paddle.to_tensor(np.asarray(bits, plain, order="C"), place="cpu")
    if dtype != "uint16" and tensor.dtype != getattr(paddle, dtype):
        tensor = tensor.view(getattr(paddle, dtype))
    return tensor


def _shared_part(whole: Any, offset: int, size: Any, stride: Any, is_dense: bool) -> paddle.Tensor:
    if is_dense:
        return whole[offset : offset + math.prod(size)].reshape(size).detach()
    return paddle.as_strided(whole, size, stride, offset * whole.element_size()).detach()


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


def _plain_array_globals() -> dict[str, Any]:
    """Rebuild arrays from their bytes; NumPy's own way lets a file forge pointers to objects."""

    def array(state: Any) -> Any:
        _, shape, dtype, is_fortran, data = state
        if not isinstance(data, bytes):
            raise pickle.UnpicklingError("an array of objects loads only with weights_only=False")
        return np.frombuffer(data, dtype).reshape(shape, order="F" if is_fortran else "C").copy()

    names = [f"numpy.{core}.multiarray._reconstruct" for core in ("core", "_core")]
    found: dict[str, Any] = dict.fromkeys(names, lambda *_: _Unbuilt(array))
    found["numpy.dtype"] = lambda code, *_: _Unbuilt(lambda s: np.dtype(code).newbyteorder(s[1]))
    return found | {"numpy.ndarray": None}


def _read_plain_pickle(reader: Any) -> Any:
    """Read what earlier ports wrote."""

    def rebuild(values: Any, dtype: Any, place: str, stop_gradient: bool) -> paddle.Tensor:
        tensor = paddle.to_tensor(values, dtype, "cpu")
        tensor = _relocated(tensor, place.replace("gpu", "cuda"), reader.map_location)
        return tensor.requires_grad_(not stop_gradient)

    extras = {} if reader.trusted else _plain_array_globals()
    extras[f"{paddle.nn.Parameter.__module__}.{paddle.nn.Parameter.__name__}"] = _old_parameter
    extras[f"{paddle.to_tensor.__module__}.to_tensor"] = rebuild
    result = reader.unpickle(reader.file, extras=extras)
    if isinstance(result, dict) and "StructuredToParameterName@@" in result:
        raise ValueError("paddle.save wrote it, so open it with paddle.load")
    return result


def _reduced_tensor(tensor: Any, storages: dict[Any, _StorageRecord]) -> tuple[Any, ...]:
    """Describe a tensor as torch does. Tensors that are the same view share their data."""
    if tensor.is_sparse():
        is_coo = tensor.is_sparse_coo()
        parts = [tensor.indices()] if is_coo else [tensor.crows(), tensor.cols()]
        layout = _TorchCall(
            _TorchName("_get_layout", "torch.serialization"),
            "torch.sparse_coo" if is_coo else "torch.sparse_csr",
        )
        parts += [tensor.values().detach(), paddle.Size(tensor.shape)]
        return _TorchName("_rebuild_sparse_tensor"), (layout, tuple(parts))
    if isinstance(tensor, paddle.nn.Parameter):
        details: Any = (tensor.detach(), tensor.requires_grad, OrderedDict())
        usual = vars(paddle.nn.Parameter(details[0], False))
        if own := {key: value for key, value in vars(tensor).items() if key not in usual}:
            return _TorchName("_rebuild_parameter_with_state"), (*details, own)
        return _TorchName("_rebuild_parameter"), details
    return _reduced_dense(tensor, storages, tuple(tensor.strides), str(tensor.device))


def _reduced_for_torch(item: Any, storages: dict[Any, _StorageRecord]) -> Any:
    if isinstance(item, paddle.Tensor):
        return _reduced_tensor(item, storages)
    if isinstance(item, paddle.Size):
        return _TorchName("Size", "torch"), (tuple(item),)
    if isinstance(item, paddle.device.Device):
        place = (item.type,) if item.index is None else (item.type, item.index)
        return _TorchName("device", "torch"), place
    return NotImplemented
