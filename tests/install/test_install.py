"""The ways to install that cost one build between them. `make test-dist` tries the others."""

import sys
import zipfile

import pytest

from tests.install.steps import (
    DOWNLOADS,
    assert_complete,
    assert_ports_a_file,
    assert_self_contained,
    pip_install,
    run,
)
from tests.support.programs import ROOT


def test_cmake_installs_a_program_that_ports(prefix, tmp_path):
    assert_complete(prefix)
    assert_ports_a_file(prefix, tmp_path)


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


def failed_configuration(folder, *options, packages=None):
    """`packages` stands in for the system's .pc files."""
    (folder / "pkgconfig").mkdir()
    for name, text in (packages or {}).items():
        (folder / f"pkgconfig/{name}.pc").write_text(text)
    env = {"PKG_CONFIG_LIBDIR": str(folder / "pkgconfig"), "PKG_CONFIG_PATH": ""}
    # Unlike a release, a debug build does not stop to try link-time optimisation.
    command = ("cmake", "-S", ROOT, "-B", folder / "build", "-DCMAKE_BUILD_TYPE=Debug")
    return " ".join(run(*command, *options, env=env, status=1).split())


def test_all_that_is_missing_is_named_at_once(tmp_path):
    error = failed_configuration(tmp_path, "-DNPM=")
    assert "cannot be built without: jansson, libuv, npm" in error
    assert "apt-get install libjansson-dev libuv1-dev npm" in error


@pytest.fixture
def shared_only():
    return {
        name: f"Name: {name}\nDescription:\nVersion: 1\nLibs: -l{name}\n"
        for name in ("jansson", "libuv")
    }


def test_a_missing_static_library_is_told_apart(tmp_path, shared_only):
    nowhere = (f"-DCMAKE_FIND_ROOT_PATH={tmp_path}", "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY")
    error = failed_configuration(tmp_path, "-DTORCHPORT_STATIC=ON", *nowhere, packages=shared_only)
    assert "without: jansson's static library, libuv's static library" in error
    assert "--config-settings=cmake.define.TORCHPORT_STATIC=OFF" in error


def test_a_damaged_download_is_refused(tmp_path, shared_only):
    (tmp_path / "tree-sitter-0.25.1.tgz").write_bytes(b"cut short")
    error = failed_configuration(
        tmp_path, f"-DTORCHPORT_DOWNLOADS={tmp_path}", packages=shared_only
    )
    assert "tree-sitter-0.25.1.tgz has sha256" in error
