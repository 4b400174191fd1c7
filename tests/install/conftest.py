import shutil

import pytest

from tests.install.steps import commit_all, run
from tests.support.programs import ROOT, find_binary


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Where `cmake --install` has put the build."""
    prefix = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", find_binary().parent, "--prefix", prefix)
    return prefix


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository of the work tree as it is now, with nothing built."""
    copy = tmp_path_factory.mktemp("repository")
    # git leaves out the rest of what is ignored; these are too big to copy first.
    bulky = shutil.ignore_patterns(".git", "build", "build-*", "dist", "node_modules", ".*_cache")
    shutil.copytree(ROOT, copy, ignore=bulky, dirs_exist_ok=True)
    commit_all(copy)
    return copy
