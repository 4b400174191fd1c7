"""Run by `make test-dist`. Three of these build torchport from nothing."""

import os
import sys
import zipfile

import pytest

from tests.install.steps import (
    DOWNLOADS,
    assert_complete,
    assert_ports_a_file,
    assert_self_contained,
    commit_all,
    pip_install,
    run,
)
from tests.support.programs import ROOT, TOOLS, Project


def assert_installs(requirement, folder):
    venv = pip_install(requirement, folder)
    assert_complete(venv)
    assert_self_contained(venv / "bin/torchport")
    assert_ports_a_file(venv, folder)


def test_the_wheel_in_dist(tmp_path):
    (wheel,) = (ROOT / "dist").glob("*.whl")
    assert_installs(wheel, tmp_path)


def test_the_program_in_the_vsix_in_dist(tmp_path):
    run("cmake", "-E", "tar", "xf", ROOT / "dist/torchport.vsix", cwd=tmp_path)
    assert_self_contained(tmp_path / "extension/bin/torchport")
    assert_ports_a_file(tmp_path / "extension", tmp_path)


def test_a_wheel_built_from_a_git_url_installs_and_ports(repository, prefix, tmp_path):
    url = f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "pip", "wheel", "--no-cache-dir", url, cwd=tmp_path, env=DOWNLOADS)
    (wheel,) = tmp_path.glob("*.whl")
    version = run(prefix / "bin/torchport", "--version").split()[1]
    assert wheel.name.startswith(f"torchport-{version}-py3-none-")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert tops == {f"torchport-{version}.data", f"torchport-{version}.dist-info"}

    venv = pip_install(wheel, tmp_path)
    assert_complete(venv)
    assert_self_contained(venv / "bin/torchport")
    assert_ports_a_file(venv, tmp_path)


def test_a_git_url(repository, tmp_path):
    assert_installs(f"git+{repository.as_uri()}", tmp_path)


@pytest.mark.parametrize("language", ["python", "system"])
def test_the_pre_commit_hooks(repository, prefix, tmp_path, language):
    revision = run("git", "rev-parse", "HEAD", cwd=repository).strip()
    is_installed = language == "system"
    override = {"language": language} if is_installed else {}
    hooks = [{"id": f"torchport-{name}", **override} for name in ("check", "fix")]
    env = {"PRE_COMMIT_HOME": str(tmp_path / "cache")}
    if is_installed:
        env["PATH"] = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
    config = f"repos: [{{repo: '{repository}', rev: '{revision}', hooks: {hooks}}}]"
    source = "import torch\n\ny = torch.ones(2)\n"
    project = Project(None, tmp_path / "project")
    project.write(
        {
            ".pre-commit-config.yaml": config,
            "torchport.json": '{"exclude": ["legacy"]}',
            "model.py": source,
            "legacy/old.py": source,
        }
    )
    commit_all(project.root)

    def hook(name, status):
        command = (TOOLS / "pre-commit/bin/pre-commit", "run", "--all-files", name)
        return run(*command, cwd=project.root, env=env, status=status)

    assert "model.py:3:5" in hook("torchport-check", 1)
    assert "files were modified by this hook" in hook("torchport-fix", 1)
    assert "paddle.ones" in project.read("model.py")
    assert project.read("legacy/old.py") == source
    assert "Passed" in hook("torchport-check", 0)
