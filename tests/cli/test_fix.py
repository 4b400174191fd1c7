"""`fix`: in place, as a patch and as a copy."""

import ctypes
import os
import resource
import signal
import subprocess

import pytest

from tests.support.samples import CONV, HELPERS, LINEAR, MODEL, NO_REWRITE, PLAIN, PLAIN_PORTED

GBK = ("# -*- coding: gbk -*-\n# 中文\n" + PLAIN).encode("gbk")


def obey_permissions():
    """Takes from root, for the program about to run, the power to ignore a file's mode."""
    capbset_drop, dac_override, dac_read_search = 24, 1, 2
    for capability in (dac_override, dac_read_search) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(capbset_drop, capability, 0, 0, 0) == 0


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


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


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.rstrip("\n").encode(),
        lambda text: text.replace("utf-8", "gbk").encode("gbk"),
        lambda text: text.replace("utf-8", "Latin_1").encode("latin-1"),
    ],
)
def test_the_way_a_file_was_saved_survives(project, save):
    text = "#!/usr/bin/env python\n# vim: set fileencoding=utf-8 :\n" + LINEAR + "s = 'é'\n"
    project.write({"clean.py": text, "saved.py": save(text)})
    assert project.run("fix").returncode == 0
    assert project.snapshot()["saved.py"] == save(project.read("clean.py"))


def test_a_port_that_the_encoding_cannot_hold(project):
    text = "# coding: latin-1\n" + LINEAR
    project.write({"a.py": text})
    done = project.run("fix", "--style", "native", "--lang", "zh")
    assert done.returncode == 2
    assert "iso-8859-1" in done.err
    assert project.read("a.py") == text


def test_a_file_with_a_syntax_error_is_untouched(project):
    files = {"a.py": PLAIN + "def f(:\n", "no_torch.py": "def f(:\n"}
    project.write({**files, "b.py": PLAIN})
    done = project.run("fix")
    assert done.returncode == 1
    assert done.err == "torchport: a.py: left as it is: line 4 has a syntax error\n"
    assert {name: project.read(name) for name in files} == files
    assert project.read("b.py") == PLAIN_PORTED


def test_mode_and_links_are_kept(project):
    project.write({"real/a.py": PLAIN})
    (project.root / "real/a.py").chmod(0o751)
    (project.root / "link.py").symlink_to("real/a.py")
    project.run("fix", "link.py")
    assert (project.root / "link.py").is_symlink()
    assert (project.root / "real/a.py").stat().st_mode & 0o777 == 0o751
    assert project.snapshot("real") == {"a.py": PLAIN_PORTED.encode()}


def test_permissions_are_respected(project):
    project.write(dict.fromkeys(["closed/a.py", "read_only.py", "unreadable.py", "z.py"], PLAIN))
    modes = {"closed": 0, "read_only.py": 0o444, "unreadable.py": 0}
    for name, mode in modes.items():
        (project.root / name).chmod(mode)
    done = project.run("fix", preexec_fn=obey_permissions)
    (project.root / "closed").chmod(0o700)
    assert done.returncode == 2
    assert sorted(line.split(": ")[1] for line in done.err.splitlines()) == list(modes)
    assert done.err.count("permission denied") == 3
    assert (project.read("read_only.py"), project.read("z.py")) == (PLAIN, PLAIN_PORTED)


def test_a_failed_write_leaves_every_file_as_it_was(project):
    project.write({"long.py": PLAIN + "# more\n" * 50, "p/__init__.py": "", "p/a.py": LINEAR})
    before = project.snapshot()
    done = project.run("fix", preexec_fn=limit_file_size)
    assert done.returncode == 2
    assert done.err.splitlines() == [
        "torchport: long.py: left as it is: file too large",
        f"torchport: p/a.py: left as it is: cannot write p/{HELPERS}: file too large",
    ]
    assert project.snapshot() == before


def test_a_closed_pipe_does_not_stop_the_port(project):
    project.write({f"a{number}.py": NO_REWRITE for number in range(50)})
    reader, writer = os.pipe()
    os.close(reader)
    done = project.run("fix", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.err) == (1, "")
    assert all(b"paddle.abs" in content for content in project.snapshot().values())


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


def test_out_copies_the_tree_and_not_itself(project):
    project.write({"p/__init__.py": "", "p/a.py": LINEAR, "data/x.bin": b"\xff\0", ".git/x": ""})
    (project.root / "p/a.py").chmod(0o555)
    before = project.snapshot()
    for _ in range(2):
        assert project.run("fix", "--out", "data/out/").returncode == 0
        copy = project.snapshot("data/out")
        assert sorted(copy) == ["data/x.bin", "p/__init__.py", "p/a.py", f"p/{HELPERS}"]
    assert copy["data/x.bin"] == b"\xff\0"
    assert b"import torch\n" not in copy["p/a.py"]
    assert (project.root / "data/out/p/a.py").stat().st_mode & 0o777 == 0o755
    assert before.items() <= project.snapshot().items()


def test_out_never_writes_through_a_link(project):
    project.write({"src/sub/a.py": PLAIN, "outside/b.py": PLAIN})
    (project.root / "src/sub/inner.py").symlink_to(project.root / "src/sub/a.py")
    (project.root / "src/outer.py").symlink_to("../outside/b.py")
    (project.root / "src/data").symlink_to("../outside")
    (project.root / "src/loop").symlink_to(".")
    (project.root / "out").mkdir()
    (project.root / "out/sub").symlink_to("../src/sub")
    assert project.run("fix", "src", "--out", "out").returncode == 0
    assert {project.read(name) for name in ("src/sub/a.py", "outside/b.py")} == {PLAIN}
    assert {project.read(name) for name in ("out/sub/inner.py", "out/outer.py")} == {PLAIN_PORTED}
    assert (project.root / "out/data").resolve() == project.root / "outside"


def test_out_with_several_paths(project):
    project.write({"a/x.py": PLAIN, "b/y.py": PLAIN, "c/y.py": LINEAR})
    done = project.run("fix", "a", "b/y.py", "c/y.py", "--out", "out")
    assert done.returncode == 2
    assert "c/y.py: an earlier path has the same name" in done.err
    assert project.snapshot("out") == dict.fromkeys(["a/x.py", "y.py"], PLAIN_PORTED.encode())


@pytest.mark.parametrize(("path", "out"), [(".", "."), ("a.py", "."), ("a.py", "a.py")])
def test_out_never_replaces_its_input(project, path, out):
    project.write({"a.py": PLAIN})
    assert project.run("fix", path, "--out", out).returncode == 2
    assert project.snapshot() == {"a.py": PLAIN.encode()}
