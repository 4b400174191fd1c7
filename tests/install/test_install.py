"""Installing the build that is there. `make test-dist` tries the others."""

import pytest

from tests.install.steps import (
    assert_complete,
    assert_ports_a_file,
    run,
)
from tests.support.programs import ROOT


def test_cmake_installs_a_program_that_ports(prefix, tmp_path):
    assert_complete(prefix)
    assert_ports_a_file(prefix, tmp_path)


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
