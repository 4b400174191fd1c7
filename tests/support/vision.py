"""The real torchvision, which is the reference for its ports."""

import contextlib
import os
import subprocess
import sys
import tempfile
import types

from tests.support.programs import TOOLS

VERSION = "0.28.0"


def folder():
    """Holds the package. It stays out of the environment, where pip would replace torch for it."""
    home = TOOLS / "downloads" / f"torchvision-{VERSION}"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            target = os.path.join(scratch, "site")
            install = ["install", "--quiet", "--no-deps", "--target", target]
            pip = [sys.executable, "-m", "pip", *install, f"torchvision=={VERSION}"]
            subprocess.run(pip, check=True)
            with contextlib.suppress(OSError):  # another process got there first
                os.rename(target, home)
    return home


def make_importable():
    """Its compiled operators are built for the CUDA build of torch, so they are left out."""
    sys.path.append(str(folder()))
    name = "torchvision._meta_registrations"
    sys.modules[name] = types.ModuleType(name)
