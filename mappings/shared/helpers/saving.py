"""torch.save, in PyTorch's own formats, so that either framework reads the file."""

import contextlib
import io
import math
import os
import pickle
import shutil
import uuid
import zipfile
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

import framework
import numpy as np

from .checkpoint_tensors import _LEGACY_MAGIC, _STORED_DTYPES
from .target import _bits_of_tensor, _DtypeClass, _reduced_for_torch


@contextlib.contextmanager
def _replacing(path: Any) -> Iterator[Any]:
    """Write beside a file and take its place at the end, so that a failure leaves it whole."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
        with open(path, "wb") as file:
            yield file
        return
    path = os.path.realpath(path)
    folder = os.path.dirname(path)
    if not os.path.isdir(folder):
        raise RuntimeError(f"Parent directory {folder} does not exist.")
    draft = os.path.join(folder, f".{uuid.uuid4().hex}.partial")
    try:
        with open(draft, "xb") as file:
            yield file
        if os.path.exists(path):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)


class _TorchName:
    """A name of torch's, which is written into a pickle without being imported."""

    def __init__(self, name: str, module: str = "torch._utils") -> None:
        self.opcode = pickle.GLOBAL + f"{module}\n{name}\n".encode()

    def __call__(self, *args: Any) -> Any:
        raise TypeError("this only stands for a name")  # pickle wants it callable


def _stored_name(dtype: Any) -> str:
    """Give torch's name for a dtype."""
    return str(dtype).rpartition(".")[2].lower()


class _StorageRecord:
    """How a pickle refers to a tensor's data, which is written after it."""

    def __init__(self, tensor: framework.Tensor, key: str, location: str) -> None:
        self.tensor, self.key = tensor, key
        kind, bits = _STORED_DTYPES[_stored_name(tensor.dtype)]
        self.is_typed = kind is not None
        self.count = math.prod(tensor.shape) * (1 if kind else np.dtype(bits).itemsize)
        name = _TorchName(kind, "torch") if kind else _TorchName("UntypedStorage", "torch.storage")
        self.pid = ("storage", name, key, location, self.count)

    def data(self) -> Any:
        bits = _bits_of_tensor(self.tensor).reshape(-1)
        return np.ascontiguousarray(bits, bits.dtype.newbyteorder("<")).view(np.uint8).data


def _reduced_dense(tensor: Any, storages: dict[Any, Any], strides: Any, location: str) -> Any:
    """Describe a tensor as torch does. Tensors that are the same view share their data."""
    size, is_trained = tuple(tensor.shape), getattr(tensor, "requires_grad", False)
    view = (tensor.data_ptr(), size, strides, tensor.dtype) if all(size) else object()
    storage = storages.setdefault(view, _StorageRecord(tensor, str(len(storages)), location))
    stride = tuple(math.prod(size[axis + 1 :]) for axis in range(len(size)))
    arguments: Any = (storage, 0, size, stride, is_trained, OrderedDict())
    if storage.is_typed:
        return _TorchName("_rebuild_tensor_v2"), arguments
    return _TorchName("_rebuild_tensor_v3"), (*arguments, tensor.dtype)


class _TorchCall:
    """A call of one of torch's functions, to be made when the pickle is read."""

    def __init__(self, function: _TorchName, *args: Any) -> None:
        self.call = function, args

    def __reduce__(self) -> Any:
        return self.call


def _pickled_for_torch(
    obj: Any, base: Any, protocol: int, is_zip: bool
) -> tuple[bytes, list[_StorageRecord]]:
    """Pickle with torch's names for tensors, sizes, dtypes and devices."""

    class Writer(base):
        def persistent_id(self, item: Any) -> Any:
            if isinstance(item, _StorageRecord):
                return item.pid if is_zip else (*item.pid, None)
            return None

        def save(self, item: Any, *args: Any, **kwargs: Any) -> None:
            if isinstance(item, _DtypeClass):
                item = _TorchName(_stored_name(item), "torch")
            if isinstance(item, _TorchName):
                self.write(item.opcode)
            else:
                super().save(item, *args, **kwargs)

        def reducer_override(self, item: Any) -> Any:
            return _reduced_for_torch(item, storages)

    storages: dict[Any, _StorageRecord] = {}
    Writer(file := io.BytesIO(), protocol).dump(obj)
    return file.getvalue(), list(storages.values())


def save(
    obj: Any,
    f: Any,
    pickle_module: Any = pickle,
    pickle_protocol: int = 2,
    _use_new_zipfile_serialization: bool = True,
    _disable_byteorder_record: bool = False,
) -> None:
    """Write what torch.save writes. If that fails, a file at the path stays as it was."""
    # Only a pickler that is written in Python can name what it cannot import.
    is_usable = issubclass(pickle_module.Pickler, pickle._Pickler)
    base = pickle_module.Pickler if is_usable else pickle._Pickler
    is_zip = _use_new_zipfile_serialization
    pickled, storages = _pickled_for_torch(obj, base, pickle_protocol, is_zip)
    with _replacing(f) if isinstance(f, str | os.PathLike) else contextlib.nullcontext(f) as file:
        if is_zip:
            with zipfile.ZipFile(file, "w") as archive:
                records = {"data.pkl": pickled, "byteorder": b"little", "version": b"3\n"}
                for name, data in records.items():
                    archive.writestr(zipfile.ZipInfo(f"archive/{name}"), data)
                for storage in storages:
                    archive.writestr(zipfile.ZipInfo(f"archive/data/{storage.key}"), storage.data())
        else:
            system = {"protocol_version": 1001, "little_endian": True}
            for header in (_LEGACY_MAGIC, 1001, system):
                file.write(pickle.dumps(header, 2))
            file.write(pickled + pickle.dumps([storage.key for storage in storages], 2))
            for storage in storages:
                file.write(storage.count.to_bytes(8, "little"))
                file.write(storage.data())
        file.flush()
