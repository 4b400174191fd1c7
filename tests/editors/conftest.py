import pytest

from tests.editors.common import WIDE_FILE, write_files
from tests.editors.vscode import running_vscode


@pytest.fixture(scope="module")
def vscode(tmp_path_factory):
    with running_vscode(tmp_path_factory.mktemp("vscode")) as running:
        yield running


@pytest.fixture
def wide_file(tmp_path):
    write_files(tmp_path, {"模型 a+b/wide.py": WIDE_FILE})
    return tmp_path / "模型 a+b/wide.py"
