"""`fix --out`, which ports a copy."""

import pytest

from tests.support.samples import CONV, HELPERS, LINEAR, PLAIN, PLAIN_PORTED

MARK = ".torchport-out"


def test_out_copies_the_tree_and_not_itself(project):
    project.write({"p/__init__.py": "", "p/a.py": LINEAR, "data/x.bin": b"\xff\0", ".git/x": ""})
    (project.root / "p/a.py").chmod(0o555)
    before = project.snapshot()
    for _ in range(2):
        assert project.run("fix", "--out", "data/out/").returncode == 0
        copy = project.snapshot("data/out")
        assert sorted(copy) == [MARK, "data/x.bin", "p/__init__.py", "p/a.py", f"p/{HELPERS}"]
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


@pytest.mark.parametrize(("first", "second"), [("a/x.py", "b/x.py"), ("a/sub", "b/sub/x.py")])
def test_out_never_replaces_one_input_with_another(project, first, second):
    project.write({"a/x.py": PLAIN, "a/sub/x.py": PLAIN, second: LINEAR})
    before = project.snapshot()
    done = project.run("fix", first, second, "--out", "b")
    assert done.returncode == 2
    assert f"{second}: is inside the --out folder" in done.err
    assert project.snapshot() == before


def test_a_helper_module_that_was_edited_in_the_copy_lasts(project):
    project.write({"src/__init__.py": "", "src/a.py": LINEAR})
    project.run("fix", "src", "--out", "out")
    edited = project.read(f"out/{HELPERS}") + "# mine\n"
    project.write({f"out/{HELPERS}": edited, "src/b.py": CONV})
    assert project.run("fix", "src", "--out", "out").returncode == 0
    assert project.read(f"out/{HELPERS}").startswith(edited)


def test_out_never_replaces_a_folder_of_its_input(project):
    project.write({"a.py": PLAIN, "src/a.py": LINEAR})
    before = project.snapshot()
    done = project.run("fix", ".", "--out", "src")
    assert (done.returncode, project.snapshot()) == (2, before)
    assert "src: is a part of the input" in done.err


@pytest.fixture
def copied(project):
    """A package with a helper module of its own, and a ported copy that has added to that."""
    project.write({"src/__init__.py": "", "src/a.py": LINEAR})
    project.run("fix", "src")
    project.write({"src/b.py": CONV})
    assert project.run("fix", "src", "--out", "out").returncode == 0
    return project


def test_the_inputs_helper_module_does_not_replace_one_that_goes_on_from_it(copied):
    edited = copied.read(f"out/{HELPERS}") + "# mine\n"
    copied.write({f"out/{HELPERS}": edited})
    assert copied.run("fix", "src", "--out", "out").returncode == 0
    assert copied.read(f"out/{HELPERS}") == edited


@pytest.mark.parametrize("operand", ["src", f"src/{HELPERS}"])
def test_nothing_is_copied_over_a_helper_module_with_other_text(copied, operand):
    copied.write({f"out/{HELPERS}": "mine = 1\n"})
    before = copied.snapshot()
    done = copied.run("fix", operand, "--out", "out")
    assert (done.returncode, copied.snapshot()) == (2, before)
    assert f"out/{HELPERS}: has text that the input's helper module lacks" in done.err
