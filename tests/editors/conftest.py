import pytest

from tests.editors.common import WIDE_FILE, write_files


@pytest.fixture
def wide_file(tmp_path):
    write_files(tmp_path, {"模型 a+b/wide.py": WIDE_FILE})
    return tmp_path / "模型 a+b/wide.py"
