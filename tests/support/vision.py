"""The real torchvision, which is the reference for its ports."""

import contextlib
import ctypes
import importlib
import os
import subprocess
import sys
import tempfile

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


def _load_compiled(name):
    """Load `image` or `_C` beside the CPU build of torch, before torchvision is imported.

    They are linked against two libraries of the CUDA build. Those get empty stand-ins, and lazy
    binding never looks for the functions that only a GPU would call.
    """
    libraries = folder() / "torchvision.libs"
    for missing in ("libc10_cuda.so", "libtorch_cuda.so"):
        if not (libraries / missing).exists():
            with tempfile.TemporaryDirectory(dir=libraries) as scratch:
                built = os.path.join(scratch, missing)
                source = b"void *_ZN3c104cuda20CUDACachingAllocator9allocatorE;"
                compiler = ["cc", "-shared", "-fPIC", "-x", "c", "-o", built, "-"]
                subprocess.run(compiler, input=source, check=True)
                os.replace(built, libraries / missing)
    importlib.import_module("torch")
    system = ctypes.CDLL(None)  # ctypes itself would bind every symbol at once
    system.dlopen.restype, system.dlerror.restype = ctypes.c_void_p, ctypes.c_char_p
    if not system.dlopen(bytes(folder() / "torchvision" / f"{name}.so"), os.RTLD_LAZY):
        raise OSError(system.dlerror().decode())


def make_importable():
    """With its image decoders and its compiled operators."""
    for name in ("image", "_C"):
        _load_compiled(name)
    sys.path.append(str(folder()))
