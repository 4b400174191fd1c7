"""Fetch a package from PyPI and lay out its source."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.programs import TOOLS

PROGRAM = "model_programs.py"


def installed(requirement):
    """The folder that holds this one distribution, without its dependencies."""
    name, pinned, version = requirement.partition("==")
    if not pinned:
        raise ValueError(f"{requirement} needs a pinned version, as in name==1.0")
    home = TOOLS / "downloads" / f"{name}-{version}"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            target = os.path.join(scratch, "site")
            install = ["install", "--quiet", "--no-deps", "--no-compile", "--target", target]
            subprocess.run([sys.executable, "-m", "pip", *install, requirement], check=True)
            with contextlib.suppress(OSError):  # another process got there first
                os.rename(target, home)
    return home


def _is_source(path):
    top = path.parts[0]
    beside = top == "bin" or top.endswith((".dist-info", ".egg-info", ".libs"))
    return not beside and path.suffix not in (".pyc", ".so")


def write_original(package, folder):
    files = {}
    for home in map(installed, package.ported):
        for path in home.rglob("*"):
            if path.is_file() and _is_source(path.relative_to(home)):
                files[path.relative_to(home).as_posix()] = path.read_bytes()
    for name, text in package.stand_ins.items():
        files = {path: data for path, data in files.items() if not Path(path).is_relative_to(name)}
        if text is not None:
            files[name] = text.encode()
    for name, data in files.items():
        for old, new in package.renamed.items():
            name = re.sub(rf"^{old}\b", new, name)
            if name.endswith(".py"):
                data = re.sub(rf"\b{old}\b".encode(), new.encode(), data)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    (folder / PROGRAM).write_text(package.program(), "utf-8")
