import pytest

from tests.support.programs import Project, find_binary


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs all of a file, and all that shares the conformance harness's results."""
    for item in items:
        group = "harness" if "harness" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def sanitized_binary():
    return find_binary("TORCHPORT_SANITIZED_BUILD", "build-sanitized")


@pytest.fixture
def project(sanitized_binary, tmp_path):
    """An empty folder in which to run the sanitizer build."""
    root = tmp_path / "project"
    root.mkdir()
    return Project(sanitized_binary, root)


@pytest.fixture
def plain_project(project):
    """The same folder with the release build, which can run under a cap on memory."""
    return Project(find_binary(), project.root)
