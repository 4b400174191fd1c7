"""`fix`: in place and as a patch."""

import subprocess

import pytest

from tests.support.samples import CONV, HELPERS, LINEAR, MODEL, PLAIN, PLAIN_PORTED

GBK = ("# -*- coding: gbk -*-\n# 中文\n" + PLAIN).encode("gbk")


def test_a_complete_port(project):
    project.write({"a.py": PLAIN})
    done = project.run("fix")
    assert (done.returncode, done.err) == (0, "")
    assert done.out.endswith(" in 1 file.\nNothing is left to port.\n")
    assert project.snapshot() == {"a.py": PLAIN_PORTED.encode()}


def test_what_is_left_is_reported_at_its_new_place(project):
    project.write({"a.py": MODEL})
    done = project.run("fix")
    assert done.returncode == 1
    assert done.out.startswith(project.run("check").out.rpartition("\n\n")[0] + "\n\nPorted ")
    assert "no_such_function" in done.out
    ported = project.snapshot()
    assert "Ported 0 findings" in project.run("fix").out
    assert project.snapshot() == ported


def test_style_and_safe_only(project):
    project.write({"a.py": LINEAR + "y = torch.abs(x)\n"})
    assert project.run("fix", "--style", "native", "--safe-only").returncode == 1
    assert "torch.nn.Linear(3, 2)\ny = paddle.abs(x)" in project.read("a.py")
    assert project.run("fix", "--style", "native").returncode == 1
    assert "# torchport: review: " in project.read("a.py")
    assert "torchport helper" not in project.read("a.py")


@pytest.mark.parametrize("apply", [["patch", "-p1", "--binary", "--fuzz=0"], ["git", "apply"]])
def test_the_diff_applies_and_gives_what_fix_writes(project, apply):
    spread = "".join("y = torch.abs(x)\n" + "pass\n" * gap for gap in range(10))
    project.write({"old/__init__.py": "", "old/a.py": LINEAR})
    project.run("fix")
    project.write(
        {
            "old/b.py": CONV,
            "new/__init__.py": "",
            "new/a.py": LINEAR,
            "new/b.py": MODEL,
            "with space.py": "import torch\n" + spread,
            'quote".py': PLAIN.rstrip(),
            "中文.py": "\ufeff" + MODEL.replace("\n", "\r\n"),
            "gbk.py": GBK,
            "only_import.py": "import torch",
        }
    )
    before = project.snapshot()
    done = project.run("fix", "--diff", project.root)
    assert project.snapshot() == before
    assert "Would port" in done.err
    project.run("fix", "--out", "../expected")
    subprocess.run(apply, input=done.stdout, cwd=project.root, check=True)
    assert project.snapshot() == project.snapshot("../expected")
    assert f"new/{HELPERS}" in project.snapshot()


def test_the_diff_groups_neighbouring_lines(project):
    project.write({"a.py": PLAIN + "z = torch.abs(y)\n"})
    assert project.run("fix", "--diff").out == (
        "--- a/a.py\n+++ b/a.py\n@@ -1,4 +1,4 @@\n-import torch\n+import paddle\n \n"
        "-y = torch.abs(x)\n-z = torch.abs(y)\n+y = paddle.abs(x)\n+z = paddle.abs(y)\n"
    )
