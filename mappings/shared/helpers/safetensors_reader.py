"""Reading the safetensors format."""

import io
import json
import math
from typing import Any

import framework

from .checkpoint_tensors import _STORED_DTYPES, _StoredData
from .target import _FRAMEWORK


class _SafetensorsSlice:
    """A tensor in a file, which is read when it is indexed."""

    def __init__(self, reader: Any, name: str) -> None:
        self.reader, self.name, self.entry = reader, name, reader.entry(name)

    def get_shape(self) -> list[int]:
        return list(self.entry["shape"])

    def get_dtype(self) -> str:
        return self.entry["dtype"]

    def __getitem__(self, index: Any) -> framework.Tensor:
        return self.reader.get_tensor(self.name)[index].contiguous()


class _SafetensorsReader:
    """Reads the format: the length of a JSON header, that header, and the tensors' bytes."""

    def __init__(self, file: Any, device: Any) -> None:
        self.file = file
        self.device = f"cuda:{device}" if isinstance(device, int) else device or "cpu"
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        self.start = 8 + int.from_bytes(file.read(8), "little")
        try:
            self.entries = json.loads(file.read(min(self.start, size, 10**8) - 8))
            self.notes = self.entries.pop("__metadata__", None)
            end = max((entry["data_offsets"][1] for entry in self.entries.values()), default=0)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self.failure("its header cannot be read") from error
        if self.start + end != size:
            raise self.failure(f"it has {size} bytes, and its header says {self.start + end}")

    def failure(self, cause: str) -> Exception:
        from safetensors import SafetensorError

        return SafetensorError(f"{getattr(self.file, 'name', 'safetensors data')}: {cause}")

    def entry(self, name: str) -> Any:
        if name not in self.entries:
            raise self.failure(f"it does not contain the tensor {name}")
        return self.entries[name]

    def keys(self) -> list[str]:
        return sorted(self.entries)

    def offset_keys(self) -> list[str]:
        return sorted(self.entries, key=lambda name: self.entries[name]["data_offsets"])

    def metadata(self) -> Any:
        return self.notes

    def get_tensor(self, name: str) -> framework.Tensor:
        entry = self.entry(name)
        code, shape, (start, end) = entry["dtype"], entry["shape"], entry["data_offsets"]
        kinds = {"F": "float", "BF": "bfloat", "I": "int", "U": "uint", "C": "complex"}
        odd = {"BOOL": "bool", "F8_E4M3": "float8_e4m3fn", "F8_E5M2": "float8_e5m2"}
        letters = code.rstrip("0123456789")
        dtype = odd.get(code) or kinds.get(letters, letters) + code[len(letters) :]
        if dtype not in _STORED_DTYPES:
            raise self.failure(f"{name} has the dtype {code}, which {_FRAMEWORK} lacks")
        self.file.seek(self.start + start)
        data = _StoredData(self.file.read(end - start), dtype, "cpu", self.device)
        return data.view(0, shape, [math.prod(shape[i + 1 :]) for i in range(len(shape))])

    def get_tensors(self) -> dict[str, framework.Tensor]:
        return {name: self.get_tensor(name) for name in self.offset_keys()}

    def get_slice(self, name: str) -> _SafetensorsSlice:
        return _SafetensorsSlice(self, name)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: Any) -> None:
        self.file.close()

    __del__ = __exit__


def load_file(filename: Any, device: Any = "cpu", *, backend: str = "mmap") -> dict[str, Any]:
    """Read every tensor of a safetensors file."""
    with _SafetensorsReader(open(filename, "rb"), device) as reader:
        return reader.get_tensors()
