"""Finds the built binaries and runs the command line."""

import json
import os
import resource
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
TOOLS = ROOT / (os.environ.get("TORCHPORT_TOOLS") or CACHE / "torchport")
MINDSPORE_PYTHON = str(TOOLS / "venv-mindspore" / "bin" / "python")
TIMEOUT = 120  # only turns a hang into a failure
SANITIZER_STATUS = 99


def find_binary(variable="TORCHPORT_BUILD", folder="build"):
    binary = ROOT / os.environ.get(variable, folder) / "torchport"
    assert binary.is_file(), f"{binary} is not built; run `make test`, or set {variable}"
    return binary


def environment(**overrides):
    """English messages, and a status of its own for any sanitizer report, leaks included."""
    unset = ("LC_ALL", "LC_MESSAGES", "NO_COLOR")
    return {
        **{name: value for name, value in os.environ.items() if name not in unset},
        "LANG": "C.UTF-8",
        "TERM": "xterm",
        "ASAN_OPTIONS": f"detect_leaks=1:exitcode={SANITIZER_STATUS}",
        "UBSAN_OPTIONS": f"print_stacktrace=1:exitcode={SANITIZER_STATUS}",
        "TSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
        **overrides,
    }


def capped(megabytes, seconds):
    """A `preexec_fn` that limits memory and processor time, for a build with no sanitizer."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    return limit


class Project:
    """A folder of files, and torchport run in it."""

    def __init__(self, binary, root):
        self.binary = binary
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def snapshot(self, folder="."):
        top = self.root / folder
        files = sorted(path for path in top.rglob("*") if path.is_file())
        return {str(path.relative_to(top)): path.read_bytes() for path in files}

    def run(self, *arguments, env=None, **options):
        """The result has `out` and `err` as text, with line endings as they were written."""
        done = subprocess.run(
            [self.binary, *arguments],
            cwd=self.root,
            env=environment(**env or {}),
            timeout=TIMEOUT,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        done.out = (done.stdout or b"").decode(errors="replace")
        done.err = done.stderr.decode()
        assert done.returncode in (0, 1, 2), done.err
        return done

    def findings(self, *arguments):
        return json.loads(self.run("check", "--format", "json", *arguments).stdout)
