"""Where things are installed, and what the tests of both editors open."""

import os
import time

from tests.support.programs import ROOT

BUILD = ROOT / os.environ.get("TORCHPORT_BUILD", "build")
PATIENCE_SECONDS = 90

EXAMPLE = (ROOT / "examples/attention.py").read_text("utf-8")
# The call's column differs in bytes, in UTF-16 units, in characters and in screen cells.
WIDE_LINE = 'label, y = "距离 😀", torch.dist(input=a, other=b, p=1)  # 保留 🎉'
WIDE_LINE_FIXED = 'label, y = "距离 😀", paddle.dist(x=a, y=b, p=1)  # 保留 🎉'
WIDE_FILE = f"import torch\n\na, b = torch.ones(2), torch.zeros(2)\n{WIDE_LINE}\n"


def installed(path):
    assert path.exists(), f"{path} is missing: `make test` installs and builds it"
    return path


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def write_package(folder):
    """The example as a package's module, whose helpers therefore go in a module of their own."""
    model = EXAMPLE.partition("\n\nif __name__")[0]
    write_files(folder, {"__init__.py": "", "model.py": model})
    return folder / "model.py"


def wait_for(probe, what):
    """The first true value of `probe()`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value
