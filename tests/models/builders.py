"""Compare torchvision's classification models with their ports, at full size (slow).

Usage: python -m tests.models.builders [PATTERN...]

Each model is saved by torch into a cache of its own, and both sides load it as pretrained weights.
"""

import fnmatch
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.conformance.cases.vision_models import BUILDERS
from tests.support.programs import ROOT, Project, find_binary

_PROGRAM = """
import pickle
import sys
from unittest import mock

import torch
from torchvision import models
from tests.support.vision_models import behaviour, with_known_weights

name, side = sys.argv[1:]
build, weights = models.__dict__[name], list(models.get_model_weights(name))[0]
model = build(image_size=518) if name == "vit_h_14" else build()
initial = {k: p.detach().numpy().ravel()[:20000].copy() for k, p in model.named_parameters()}
if side == "torch":
    cached = "hub/checkpoints/" + weights.url.split("/")[-1]
    torch.save(with_known_weights(model).state_dict(), cached)
del model
with mock.patch("socket.getaddrinfo", side_effect=AssertionError("tried to download")):
    model = build(weights=weights)
loaded = [v.detach().numpy().ravel()[-1] for v in model.state_dict().values()]
size = {"inception_v3": 299, "maxvit_t": 224}.get(name, getattr(model, "image_size", 70))
is_small = sum(p.numel() for p in model.parameters()) < 32e6
found = behaviour(model, 1 + is_small, 3, size, size, training=is_small)
with open(side + ".pickle", "wb") as file:
    pickle.dump((initial, found | {"loaded": loaded}), file)
"""
_STARTS = {
    "torch": "from tests.support import vision; vision.make_importable()",
    "paddle": "sys.modules['torch'] = sys.modules['torchvision'] = None",
}


def _run(folder, name, side):
    code = f"import runpy, sys; {_STARTS[side]}; runpy.run_path('on_{side}.py')"
    variables = os.environ | {"PYTHONPATH": str(ROOT), "TORCH_HOME": str(folder)}
    subprocess.run(
        [sys.executable, "-W", "ignore", "-c", code, name, side],
        cwd=folder,
        env=variables,
        check=True,
    )
    return pickle.loads((folder / f"{side}.pickle").read_bytes())


def _is_drawn_alike(first, second):
    """By the Kolmogorov-Smirnov distance, with a limit that chance passes once in a billion."""
    both = np.concatenate([first, second])
    below = [np.searchsorted(np.sort(each), both.round(6) + 1e-6) for each in (first, second)]
    return np.abs(below[0] - below[1]).max() <= 4.7 * len(first) ** 0.5


def _faults(folder, name):
    (drawn, expected), (ported_drawn, found) = (_run(folder, name, side) for side in _STARTS)
    for checkpoint in (folder / "hub/checkpoints").iterdir():
        checkpoint.unlink()
    yield from (f"initial {k}" for k in drawn if not _is_drawn_alike(drawn[k], ported_drawn[k]))
    for key, values in expected.items():
        gap = np.abs(np.array(values) - np.array(found[key])).max() / np.abs(values).max()
        if not gap <= 1e-4:
            yield f"{key} by {gap:.1e}"


def main(patterns):
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "hub/checkpoints").mkdir(parents=True)
        project = Project(find_binary(), folder)
        project.write({f"on_{side}.py": _PROGRAM for side in _STARTS})
        project.run("fix", "on_paddle.py")
        for name in BUILDERS:
            if any(fnmatch.fnmatch(name, pattern) for pattern in patterns or ["*"]):
                faults = list(_faults(folder, name))
                failed |= bool(faults)
                print(
                    name, f"differs: {', '.join(faults[:5])}" if faults else "matches", flush=True
                )
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
