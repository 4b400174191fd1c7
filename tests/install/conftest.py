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
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    commit_all(copy)
    return copy
