"""Writes the user's files with torch, runs the port, and reads what that wrote.

Usage: on_torch.py FOLDER COMMAND...; prints what torch finds in each file.
"""

import io
import json
import os
import pickle
import struct
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import contents
import torch

folder = Path(sys.argv[1])


class Harmful:
    def __reduce__(self):
        return os.mkdir, (str(folder / "harm"),)


def training_state():
    torch.manual_seed(0)
    model = contents.network()
    optimizer = torch.optim.Adam(model.parameters())
    model(torch.randn(4, 3)).square().sum().backward()
    optimizer.step()
    return {"model": model.state_dict(), "optimizer": optimizer.state_dict()}


def rare_tensors():
    tagged = torch.nn.Parameter(torch.ones(2))
    tagged.tag = "kept"
    narrow = [torch.tensor([0.5, 3]).to(d) for d in (torch.float8_e4m3fn, torch.float8_e5m2)]
    wide = [torch.tensor([1, 60000]).to(d) for d in (torch.uint16, torch.uint32, torch.uint64)]
    sparse = [torch.eye(2).to_sparse(), torch.eye(2).to_sparse_csr()]
    lazy = [torch.tensor([1 + 2j]).conj(), torch.tensor([1 + 2j]).conj().imag]
    return [tagged, narrow, wide, sparse, lazy, torch.__version__]


def rewrite(source, name, change):
    with zipfile.ZipFile(folder / source) as old, zipfile.ZipFile(folder / name, "w") as new:
        for record in old.namelist():
            new.writestr(record, change(record, old.read(record)))


def write_tar(path):
    """The format before torch 0.2, which the first of torchvision's weights are still in."""
    matrix = struct.pack("<i4x5q", 2, 2, 2, 1, 2, 1)
    # OrderedDict(w=Parameter()), whose state is (tensor 7, None, None, True, False).
    state = b"\x80\x02ccollections\nOrderedDict\n)RX\x01\0\0\0wctorch.nn.parameter\nParameter\n)R"
    state += b"(X\x01\0\0\x007QNN\x88\x89tbs."
    members = {
        "storages": pickle.dumps(1, 2)
        + b"\x80\x02(K\x05X\x03\0\0\0cpuctorch\nFloatStorage\nt."
        + struct.pack("<q5f", 5, 0, 1, 2, 3, 4)
        + pickle.dumps([], 2),
        "tensors": pickle.dumps(1, 2) + b"\x80\x02(K\x07K\x05ctorch\nFloatTensor\nt." + matrix,
        "pickle": state,
    }
    with tarfile.open(path, "w") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


def swapped(record, data):
    if record.endswith("byteorder"):
        return b"big"
    return data[::-1] if "/data/" in record else data


saved = {"plain": contents.plain(), "training": training_state(), "trusted": contents.trusted()}
saved |= {"rare": rare_tensors(), "one": torch.tensor([1.5]), "harmful": [Harmful()]}
saved |= {"module": contents.network(), "own module": contents.Scale()}
for name, value in saved.items():
    torch.save(value, folder / f"{name}.pt")
    torch.save(value, folder / f"{name}.legacy", _use_new_zipfile_serialization=False)
torch.save(saved["plain"], folder / "plain.protocol4", pickle_protocol=4)
torch.serialization.location_tag, tag = lambda storage: "cuda:1", torch.serialization.location_tag
torch.save(saved["training"], folder / "cuda.pt")
torch.serialization.location_tag = tag
rewrite("one.pt", "big endian.pt", swapped)
rewrite("plain.pt", "short storage.pt", lambda r, data: data[:8] if "/data/" in r else data)
write_tar(folder / "tar.pth")
torch.jit.save(torch.jit.trace(torch.nn.Tanh(), torch.ones(1)), folder / "script.pt")

subprocess.run(sys.argv[2:], check=True, stdout=sys.stderr)

found = {}
for path in sorted(folder.iterdir()):
    if path.stem in ("plain", "training", "trusted", "cuda", "big endian", "tar", "port", "mine"):
        is_plain = path.stem not in ("trusted", "tar", "mine") and path.suffix != ".protocol4"
        found[path.name] = contents.describe(torch.load(path, "cpu", weights_only=is_plain))
model = contents.network()
model.load_state_dict(saved["training"]["model"])
found["output"] = model.eval()(torch.ones(1, 3)).tolist()[0]
print(json.dumps(found))
