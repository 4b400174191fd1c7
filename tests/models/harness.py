"""Port a package whole, and run its models on both frameworks."""

import functools
import hashlib
import importlib.metadata
import json
import os
import pickle
import platform
import subprocess
import sys
from pathlib import Path

from tests.models.sources import PROGRAM, installed, write_original
from tests.models.verdict import judge, unusable
from tests.support.programs import MINDSPORE_PYTHON, ROOT, TOOLS, environment, find_binary

_MEASURING_CODE = [
    *(f"tests/models/{name}.py" for name in ("draws", "measure", "package", "runner", "sources")),
    "tests/conformance/case.py",
    "tests/support/vision.py",
]


def torchport(*arguments, folder):
    done = subprocess.run(
        [find_binary(), *arguments], cwd=folder, env=environment(), capture_output=True, text=True
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(f"torchport {arguments[0]}: status {done.returncode}\n{done.stderr}")
    return done.stdout


@functools.cache
def _tools():
    versions = [importlib.metadata.version(name) for name in ("torch", "numpy")]
    code = [(ROOT / name).read_bytes() for name in _MEASURING_CODE]
    return versions, platform.python_version(), platform.machine(), code


def _cache_path(package, model):
    """Named after everything that torch's numbers depend on."""
    source = package.ported, package.plain, package.stand_ins, package.renamed, package.setup
    key = repr((_tools(), source, model.source(""))).encode() + pickle.dumps(model.inputs)
    return TOOLS / "models" / f"{hashlib.sha256(key).hexdigest()[:32]}.pickle"


class Trial:
    """One package, in a folder that gets an `original` and a `port`."""

    def __init__(self, package, folder, processes=1, target="paddle"):
        self.target = target
        self.package, self.folder, self._processes = package, Path(folder).resolve(), processes
        self.original, self.port = self.folder / "original", self.folder / "port"
        for tree in (self.original, self.port):
            tree.mkdir(parents=True)
            write_original(package, tree)
        torchport("fix", ".", "--target", target, folder=self.port)

    @functools.cached_property
    def findings(self):
        """Those of the original, without the models' own code."""
        options = "--format", "json", "--target", self.target
        found = json.loads(torchport("check", *options, ".", folder=self.original))
        found = [finding | {"path": os.path.normpath(finding["path"])} for finding in found]
        return [finding for finding in found if finding["path"] != PROGRAM]

    def _measure(self, framework, tree, outputs):
        numbers = {name: number for number, name in enumerate(self.package.models)}
        models = [
            {
                "number": numbers[name],
                "inputs": self.package.models[name].inputs,
                "original": _cache_path(self.package, self.package.models[name]),
                "output": output,
            }
            for name, output in outputs.items()
        ]
        if not models:
            return
        plain = [installed(requirement) for requirement in self.package.plain]
        job, log = self.folder / "job.pickle", self.folder / f"{framework}.log"
        work = {"framework": framework, "folder": tree, "plain": plain, "models": models}
        job.write_bytes(pickle.dumps(work | {"processes": self._processes}))
        python = MINDSPORE_PYTHON if framework == "mindspore" else sys.executable
        with log.open("wb") as output:
            status = subprocess.call(
                [python, "-B", "-m", "tests.models.runner", job],
                cwd=ROOT,
                env=environment(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PYTHONHASHSEED="0"),
                stdout=output,
                stderr=output,
            )
        if status:
            raise RuntimeError(
                f"{framework} ended with status {status}:\n{log.read_text()[-2000:]}"
            )

    def run(self, names):
        """For each model, its verdict and the files whose code it ran on torch."""
        (TOOLS / "models").mkdir(parents=True, exist_ok=True)
        cached = {name: _cache_path(self.package, self.package.models[name]) for name in names}
        self._measure("torch", self.original, {n: p for n, p in cached.items() if not p.exists()})
        originals = {name: pickle.loads(path.read_bytes()) for name, path in cached.items()}
        verdicts = {name: unusable(original) for name, original in originals.items()}
        outputs = {name: self.folder / cached[name].name for name in names if not verdicts[name]}
        for name in originals.keys() - outputs.keys():
            cached[name].unlink(missing_ok=True)  # the cause may pass
        self._measure(self.target, self.port, outputs)
        for name, output in outputs.items():
            verdicts[name] = judge(originals[name], pickle.loads(output.read_bytes()))
        return {name: (verdicts[name], originals[name].get("files", set())) for name in names}
