"""The entries, made once for each version of torch and of this folder, and kept on disk."""

import fcntl
import functools
import hashlib
import pickle
import random
import subprocess
import sys
import warnings
from importlib.metadata import version
from pathlib import Path

from tests.conformance import target
from tests.conformance.data import HERE, ROOT
from tests.conformance.samples.invariants import RESULTS, TIED_TOPK
from tests.support.programs import TOOLS

_GENERATORS = ("sample", "spelling", "operators", "modules")
_OTHERS = 3
_LARGE = 100_000

# For these entries such a dtype is nothing unusual, so no assumption excuses it.
_ON_MASKS = """
    cat stack where eq ne any all sum logical_and logical_or logical_not logical_xor nonzero
    count_nonzero masked_fill masked_select clone view reshape expand repeat permute transpose
    squeeze unsqueeze flatten
""".split()
_ON_INTEGERS = """
    add sub mul remainder floor_divide abs neg clamp lt le gt ge max min maximum minimum amax amin
    argmax argmin prod cumsum sort argsort topk unique gather scatter scatter_add index_select flip
    roll split chunk unbind tril triu repeat_interleave
""".split()
_USUALLY_GIVEN = {"bool": _ON_MASKS, "int64": _ON_MASKS + _ON_INTEGERS}


def _write(folder):
    from tests.conformance.samples import modules, operators  # they import torch

    warnings.simplefilter("ignore")
    names = []
    for table in (operators, modules):
        for entry in table.entries():
            (folder / f"{entry.name}.pickle").write_bytes(pickle.dumps(entry))
            names.append(entry.name)
    (folder / "names.txt").write_text("\n".join(names), "utf-8")


@functools.cache
def _folder():
    sources = [HERE / f"samples/{name}.py" for name in _GENERATORS]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    folder = TOOLS / "samples" / f"{version('torch')}-{digest[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "names.txt").exists():
            subprocess.run([sys.executable, "-m", __spec__.name, folder], cwd=ROOT, check=True)
    return folder


def names():
    return (_folder() / "names.txt").read_text("utf-8").split()


def entry(name):
    found = pickle.loads((_folder() / f"{name}.pickle").read_bytes())
    for sample in found.samples if name in RESULTS else ():
        sample.code = f"{sample.code.removesuffix('result')}{RESULTS[name]}"
    for sample in found.samples if name == "topk" and not target.IS_PADDLE else ():
        if sample.variant.startswith("int64"):
            sample.code = f"{sample.code.removesuffix('result')}{TIED_TOPK}"
    for sample in found.samples:
        if name.partition(".")[0] in _USUALLY_GIVEN.get(sample.variant.partition(",")[0], ()):
            sample.outside.discard("dtype")
    return found


def _grouped(samples, key):
    groups = {}
    for sample in samples:
        groups.setdefault(key(sample), []).append(sample)
    return groups.values()


def thinned(samples, most):
    """At most so many for each callee and variant, evenly spread."""
    groups = _grouped(samples, lambda sample: (sample.variant, sample.callee))
    return [sample for group in groups for sample in group[:: -(-len(group) // most)]]


def seeded_sample(found):
    """The first ordinary sample of each callee, and a few of the others."""
    small = [s for s in found.samples if all(t.fixed.size < _LARGE for t in s.inputs.values())]
    groups = _grouped(small, lambda sample: sample.callee)
    firsts = [min(group, key=lambda sample: len(sample.outside)) for group in groups]
    others = random.Random(found.name).sample(small, min(_OTHERS, len(small)))
    return list(dict.fromkeys(firsts + others))


if __name__ == "__main__":
    _write(Path(sys.argv[1]))
