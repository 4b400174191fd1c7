"""`check`: which files it reads, how it reads them, and what it prints."""

import os
import pty

import pytest

from tests.support.samples import NO_REWRITE, PLAIN, PLAIN_PORTED


def paths(project, *arguments):
    return list(dict.fromkeys(each["path"] for each in project.findings(*arguments)))


def test_text_output(project):
    project.write({"a.py": NO_REWRITE, "b.py": PLAIN_PORTED})
    done = project.run("check")
    assert done.returncode == 1
    assert "\na.py:3:5: safe: [" in done.out
    assert "\n    3 | y = torch.abs(x)\n      |     ^^^^^^^^^^^^\n" in done.out
    assert (
        done.out.splitlines()[-1] == "3 findings in 1 file: 1 safe, 0 to review, 2 with no rewrite."
    )
    clean = project.run("check", "b.py")
    assert (clean.returncode, clean.out) == (0, "Nothing to port in 1 file.\n")


def test_the_underline_follows_display_width(project):
    project.write({"a\033.py": 'import torch\nif x:\n\t名 = "🙂\033[2J\u202e"; torch.abs(名)\n'})
    out = project.run("check").out
    assert f'    3 |     名 = "🙂�[2J�"; torch.abs(名)\n      | {" " * 20}{"^" * 13}\n' in out
    assert "\033" not in out


def test_a_very_long_line_is_cut(project):
    filler = "'" + "长" * 2000 + "'"
    project.write({"a.py": f"import torch\ny = {filler}, torch.abs({filler}), {filler}\n"})
    out = project.run("check").stdout.decode()
    assert "torch.abs('长" in out
    assert len(out) < 1200


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
@pytest.mark.parametrize("command", [["check"], ["fix", "--diff"]])
def test_colour_on_a_terminal(project, command, env, coloured):
    project.write({"a.py": PLAIN})
    screen, terminal = pty.openpty()
    project.run(*command, env=env, stdout=terminal)
    shown = os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    assert b"a.py" in shown
    assert (b"\033[" in shown) == coloured


def test_json_output(project):
    name = 'q"\\中.py'
    project.write({name: 'import torch\ns = "中🙂"; torch.abs(x)\ntorch.no_such_function()\n'})
    *_, call, unmapped = project.findings()
    assert call.pop("message").startswith("[")
    assert call == {
        "path": name,
        "line": 2,
        "column": 11,
        "end_line": 2,
        "end_column": 23,
        "api": "torch.abs",
        "category": 1,
        "code": "identical",
        "fix": "safe",
    }
    assert (unmapped["category"], unmapped["code"], unmapped["fix"]) == (None, "unmapped", "none")


def test_an_empty_file(project):
    project.write({"a.py": ""})
    assert project.findings() == []
    assert project.run("fix").returncode == 0


def test_the_walk_is_sorted_and_skips_what_is_not_the_users(project):
    wanted = ["-a.py", "b/z.py", "c.py", "env/d.py"]
    skipped = [".git/a.py", "any/a.py", "node_modules/a.py", "b/__pycache__/a.py", "a.txt"]
    project.write(dict.fromkeys([*reversed(wanted), *skipped, "any/pyvenv.cfg"], PLAIN))
    (project.root / "b/loop").symlink_to("..")
    (project.root / "same.py").symlink_to("c.py")
    os.mkfifo(project.root / "pipe.py")
    assert paths(project) == wanted
    assert paths(project, "c.py", "b/", "./c.py", "--", "-a.py") == ["c.py", "b/z.py", "-a.py"]
    assert paths(project, ".git", "a.txt") == [".git/a.py", "a.txt"]


def test_bad_paths_do_not_stop_the_others(project):
    project.write({"a.py": PLAIN, "n.ipynb": "{}", "huge.py": ""})
    os.truncate(project.root / "huge.py", 65 << 20)
    (project.root / "loop.py").symlink_to("loop.py")
    done = project.run("check", "missing.py", "loop.py", "n.ipynb", "huge.py", "a.py")
    assert done.returncode == 2
    assert done.err.splitlines() == [
        "torchport: missing.py: no such file or directory",
        "torchport: loop.py: too many symbolic links encountered",
        "torchport: n.ipynb: it has no list of cells, so it is not a notebook of format 4",
        "torchport: huge.py: file too large",
    ]
    assert "a.py:3:5" in done.out


def test_output_that_cannot_be_written_is_an_error(project):
    project.write({"a.py": PLAIN})
    with open("/dev/full", "w") as full:
        done = project.run("check", stdout=full)
    assert done.returncode == 2
    assert "standard output: No space left" in done.err
