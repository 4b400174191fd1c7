"""What a user does to install torchport, and what must then hold."""

import json
import os
import re
import subprocess
import sys

from tests.support.programs import ROOT, TOOLS, Project, environment

BUILD_TIMEOUT = 900  # only turns a hang into a failure
# Saves fetching tree-sitter's sources again.
DOWNLOADS = {"SKBUILD_CMAKE_DEFINE": f"TORCHPORT_DOWNLOADS={TOOLS / 'downloads'}"}
LINKED_IN = ("jansson", "libuv", "tree-sitter", "tree-sitter-python")


def run(*command, status=0, env=None, **options):
    """The command's output, with its errors."""
    done = subprocess.run(
        command,
        env=environment(**env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=BUILD_TIMEOUT,
        **options,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def commit_all(folder):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "--all"), ("commit", "--no-gpg-sign", "--message=All")):
        run("git", *identity, *step, cwd=folder, env={"GIT_CONFIG_GLOBAL": os.devnull})


def pip_install(requirement, folder, env=None):
    """Into a fresh virtual environment, which is returned."""
    venv = folder / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin/python")
    run(*pip, "install", "--no-cache-dir", requirement, cwd=folder, env=env)
    return venv


def assert_complete(prefix):
    share = prefix / "share"
    expected = [
        "man/man1/torchport.1",
        "bash-completion/completions/torchport",
        "zsh/site-functions/_torchport",
        "fish/vendor_completions.d/torchport.fish",
        "torchport/neovim/plugin/torchport.lua",
        "torchport/helix/languages.toml",
        "doc/torchport/categories.md",
        "doc/torchport/categories.zh.md",
        "doc/torchport/LICENSE",
        *(f"doc/torchport/licenses/{name}.txt" for name in LINKED_IN),
    ]
    assert [name for name in expected if not (share / name).is_file()] == []
    assert "properties" in json.loads((share / "doc/torchport/torchport.schema.json").read_bytes())


def assert_self_contained(program):
    libraries = re.findall(r"\(NEEDED\).*\[(.+?)\.so", run("readelf", "--dynamic", program))
    assert "libc" in libraries
    assert set(libraries) <= {"libc", "libm", "libdl", "libpthread", "librt"}


def assert_ports_a_file(prefix, folder):
    """Found by name, with nothing else on PATH."""
    project = Project("torchport", folder / "project")
    project.write({"attention.py": (ROOT / "examples/attention.py").read_bytes()})
    assert project.run("fix", env={"PATH": str(prefix / "bin")}).returncode == 0
    assert "import paddle\n" in project.read("attention.py")
    assert "import torch" not in project.read("attention.py")
