import pytest

from tests.support.programs import Project, find_binary


@pytest.fixture(scope="session")
def sanitized_binary():
    return find_binary("TORCHPORT_SANITIZED_BUILD", "build-sanitized")


@pytest.fixture
def project(sanitized_binary, tmp_path):
    """An empty folder in which to run the sanitizer build."""
    root = tmp_path / "project"
    root.mkdir()
    return Project(sanitized_binary, root)
