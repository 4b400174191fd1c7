"""torch.load: PyTorch's zip, legacy and tar formats."""

import contextlib
import io
import os
import pickle
import pickletools
import struct
import tarfile
import types
import zipfile
from collections import Counter
from typing import Any

import numpy as np

from .checkpoint_pickles import (
    _CheckpointUnpickler,
    _harmless_globals,
    _storage_records,
    _torch_global,
    add_safe_globals,
    clear_safe_globals,
    get_safe_globals,
    safe_globals,
)
from .checkpoint_tensors import _LEGACY_MAGIC, _STORED_DTYPES, _StoredData
from .safetensors_reader import load_file
from .saving import save
from .target import _FRAMEWORK, _read_plain_pickle, default_restore_location


class _CheckpointReader:
    """Reads one checkpoint from an open file. A ValueError says what is wrong with the file."""

    def __init__(self, file: Any, map_location: Any, trusted: Any, options: dict[str, Any]) -> None:
        self.file, self.map_location, self.trusted = file, map_location, trusted
        self.options = options

    def unpickle(self, file: Any, stored: Any = None, extras: Any = None) -> Any:
        return _CheckpointUnpickler(file, self.trusted, extras or {}, stored, **self.options).load()

    def read(self) -> Any:
        start = self.file.tell()
        head = self.file.read(262)
        self.file.seek(start)
        if head.startswith(b"PK\x03\x04"):
            return self.read_zip()
        if head[257:] == b"ustar" and not head.startswith(b"\x80"):
            return self.read_tar()
        if _LEGACY_MAGIC.to_bytes(10, "little") in head[:24]:
            return self.read_legacy()
        if head.startswith(b"\x80\x04"):
            return _read_plain_pickle(self)
        raise ValueError(f"it begins with {head[:24]!r}")

    def read_zip(self) -> Any:
        with zipfile.ZipFile(self.file) as archive:
            names = archive.namelist()
            folder = names[0].partition("/")[0]
            if f"{folder}/constants.pkl" in names:
                raise NotImplementedError(
                    f"{_FRAMEWORK} cannot read TorchScript; "
                    "load it in PyTorch and save its state_dict()"
                )
            if f"{folder}/data.pkl" not in names:
                raise ValueError("the archive has no data.pkl")
            is_big = (
                f"{folder}/byteorder" in names and archive.read(f"{folder}/byteorder") == b"big"
            )
            pickled = archive.read(f"{folder}/data.pkl")
            uses = Counter(record[2] for record in _storage_records(io.BytesIO(pickled)))
            shared: dict[str, _StoredData] = {}

            def stored(record: Any) -> _StoredData:
                _, dtype, key, location, _ = record
                if key in shared:
                    return shared[key]
                data = archive.read(f"{folder}/data/{key}")
                storage = _StoredData(data, dtype, location, self.map_location, "<>"[is_big])
                if uses[key] > 1:
                    shared[key], storage.is_shared = storage, True
                return storage

            return self.unpickle(io.BytesIO(pickled), stored)

    def read_storage(self, file: Any, dtype: str, location: str) -> _StoredData:
        (count,) = struct.unpack("<q", file.read(8))
        size = count * np.dtype(_STORED_DTYPES[dtype][1]).itemsize
        if len(data := file.read(size)) != size:
            raise EOFError("a tensor's data is cut short")
        return _StoredData(memoryview(data), dtype, location, self.map_location)

    def part_of(self, storage: _StoredData, offset: int, count: int) -> _StoredData:
        width = np.dtype(_STORED_DTYPES[storage.dtype][1]).itemsize
        data = storage.data[offset * width : (offset + count) * width]
        return _StoredData(data, storage.dtype, storage.location, self.map_location)

    def read_legacy(self) -> Any:
        for _ in ("magic number", "version", "system"):
            self.unpickle(self.file)
        # The data follows the pickle, and only the pickle says how wide its items are.
        start = self.file.tell()
        records = _storage_records(self.file)
        uses, kinds = Counter(r[2] for r in records), {r[2]: (r[1], r[3]) for r in records}
        storages = {}
        for key in self.unpickle(self.file):
            storages[key] = self.read_storage(self.file, *kinds[key])
            storages[key].is_shared = uses[key] > 1
        end = self.file.tell()

        def stored(record: Any) -> Any:
            if record[0] == "module":
                return record[1]
            storage, part = storages[record[2]], record[5]
            return self.part_of(storage, *part[1:]) if part else storage

        self.file.seek(start)
        result = self.unpickle(self.file, stored)
        self.file.seek(end)
        return result

    def read_tar(self) -> Any:
        found: dict[int, Any] = {}
        with tarfile.open(fileobj=self.file, mode="r:") as archive:
            file: Any = archive.extractfile("storages")
            for _ in range(self.unpickle(file)):
                key, location, dtype = self.unpickle(file)
                found[key] = self.read_storage(file, dtype, location)
            for key, whole, offset, count in self.unpickle(file):
                found[key] = self.part_of(found[whole], offset, count)
            file = archive.extractfile("tensors")
            for _ in range(self.unpickle(file)):
                key, storage, _ = self.unpickle(file)
                (rank,) = struct.unpack("<i4x", file.read(8))
                *numbers, offset = struct.unpack(f"<{2 * rank + 1}q", file.read(16 * rank + 8))
                found[key] = found[storage].view(offset, numbers[:rank], numbers[rank:])
            return self.unpickle(
                archive.extractfile("pickle"),
                lambda key: key[0] if isinstance(key, tuple) else found[int(key)],
            )


def load(
    f: Any,
    map_location: Any = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    **pickle_load_args: Any,
) -> Any:
    """Read PyTorch's files, and, like torch, run no code from them unless told to."""
    if weights_only and pickle_module is not None:
        raise RuntimeError("weights_only=True cannot be combined with a pickle_module")
    is_trusted = pickle_module is not None or (weights_only is not None and not weights_only)
    trusted = (pickle_module or pickle) if is_trusted else None
    is_path = isinstance(f, str | os.PathLike)
    if is_path and os.fspath(f).endswith(".safetensors"):
        return load_file(f, map_location)
    with open(f, "rb") if is_path else contextlib.nullcontext(f) as file:
        name = getattr(file, "name", "the file")
        start = file.tell()
        if not file.read(1):
            raise EOFError(f"{name} has no checkpoint left to read")
        file.seek(start)
        try:
            return _CheckpointReader(file, map_location, trusted, pickle_load_args).read()
        except UnicodeError:
            raise  # a file from Python 2, which needs another `encoding`
        except (
            ValueError,
            LookupError,
            EOFError,
            struct.error,
            zipfile.BadZipFile,
            tarfile.TarError,
        ) as error:
            cause = str(error) or "it ends too early"
            raise RuntimeError(f"{name} is damaged or is no PyTorch checkpoint: {cause}") from error


def get_unsafe_globals_in_checkpoint(f: Any) -> list[str]:
    """List the names in a checkpoint that `load` refuses unless they are allowed."""
    if not zipfile.is_zipfile(f):
        raise ValueError("Expected a checkpoint in the zip format of torch.save")
    with zipfile.ZipFile(f) as archive:
        pickled = archive.read(f"{archive.namelist()[0].partition('/')[0]}/data.pkl")
    found = set()
    for opcode, argument, _ in pickletools.genops(pickled):
        if opcode.name == "STACK_GLOBAL":
            raise pickle.UnpicklingError("names can be listed only up to pickle protocol 3")
        if opcode.name == "GLOBAL":
            module, name = str(argument).replace("__builtin__", "builtins").split()
            if not module.startswith("torch") or _torch_global(module, name) is None:
                found.add(f"{module}.{name}")
    return sorted(found - _harmless_globals().keys())


class SourceChangeWarning(Warning):
    """Never raised, as no file's copy of a class's source is compared; programs only filter it."""


serialization = types.SimpleNamespace(
    load=load,
    save=save,
    add_safe_globals=add_safe_globals,
    safe_globals=safe_globals,
    get_safe_globals=get_safe_globals,
    clear_safe_globals=clear_safe_globals,
    get_unsafe_globals_in_checkpoint=get_unsafe_globals_in_checkpoint,
    default_restore_location=default_restore_location,
    SourceChangeWarning=SourceChangeWarning,
)
