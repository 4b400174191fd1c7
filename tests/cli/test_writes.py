"""What `fix` leaves when a write fails, is cut short or meets a change."""

import contextlib
import ctypes
import fcntl
import os
import resource
import signal
import subprocess

import pytest

from tests.support.programs import TIMEOUT, environment
from tests.support.samples import (
    CALLER,
    COMMON,
    CONV,
    HELPERS,
    LARGEST,
    LINEAR,
    NO_REWRITE,
    PLAIN,
    PLAIN_PORTED,
)

PADDING = f"# {'more ' * 5000}\n"
TAKER = "import torch\nfrom common import cat\n\ny = cat([torch.abs(x)])\n"
# In each, the port of the first file counts on that of the second.
DEPENDENT = [
    {"caller.py": CALLER, "util.py": LARGEST + PADDING},
    {"common.py": COMMON, "taker.py": TAKER + PADDING},
]


def obey_permissions():
    """Takes from root, for the program about to run, the power to ignore a file's mode."""
    capbset_drop, dac_override, dac_read_search = 24, 1, 2
    for capability in (dac_override, dac_read_search) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(capbset_drop, capability, 0, 0, 0) == 0


def fail_writes_past(size):
    """As on a full disk, a write stops partway."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


@contextlib.contextmanager
def running_fix(project, **options):
    options = {"cwd": project.root, "env": environment(), "stdout": subprocess.DEVNULL, **options}
    with subprocess.Popen([project.binary, "fix"], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def fix_with_a_pause(project, meanwhile):
    """Calls `meanwhile` when all is read and nothing written: a full stderr holds `fix` there."""
    project.write({f"broken/{'b' * 200}{n}.py": PLAIN + "def f(:\n" for n in range(40)})
    reader, writer = os.pipe()
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
    with running_fix(project, stderr=writer) as process, open(reader, "rb", 0) as errors:
        os.close(writer)
        errors.read(1)
        meanwhile()
        lines = errors.read().decode().splitlines()
        assert process.wait(TIMEOUT) == 2
    return [line for line in lines if "syntax error" not in line]


def ported_in_one_run(project):
    project.run("fix", "--out", "../whole")
    return project.snapshot("../whole")


def test_mode_and_links_are_kept(project):
    project.write({"real/a.py": PLAIN})
    (project.root / "real/a.py").chmod(0o751)
    (project.root / "link.py").symlink_to("real/a.py")
    project.run("fix", "link.py")
    assert (project.root / "link.py").is_symlink()
    assert (project.root / "real/a.py").stat().st_mode & 0o777 == 0o751
    assert project.snapshot("real") == {"a.py": PLAIN_PORTED.encode()}


@pytest.mark.parametrize("folder", ["before", "then"])
def test_a_port_suits_the_files_link_wherever_that_is(project, folder):
    project.write({"package/__init__.py": "", "package/a.py": LINEAR, f"{folder}/notes": ""})
    (project.root / folder / "a.py").symlink_to("../package/a.py")
    assert project.run("fix").returncode == 0
    assert "class Linear(" in project.read("package/a.py")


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
    done = project.run("fix", preexec_fn=fail_writes_past(200))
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


@pytest.mark.parametrize("files", DEPENDENT)
@pytest.mark.parametrize("obstacle", ["read-only", "disk full"])
def test_no_port_counts_on_one_that_was_not_written(project, files, obstacle):
    project.write(files)
    expected = ported_in_one_run(project)
    first, second = files
    if obstacle == "read-only":
        (project.root / second).chmod(0o444)
    hinder = obey_permissions if obstacle == "read-only" else fail_writes_past(len(PADDING))
    done = project.run("fix", preexec_fn=hinder)
    assert done.returncode == 2
    assert f"{second}: left as it is" in done.err
    assert "import torch" in project.read(first) or "from torch import cat" in project.read(first)
    (project.root / second).chmod(0o644)
    assert project.run("fix").returncode == 0
    assert project.snapshot()[second] == expected[second]


def test_a_file_that_follows_its_callers_is_ported_once_its_syntax_is_mended(project):
    project.write({"caller.py": CALLER, "util.py": LARGEST + "def f(:\n"})
    assert project.run("fix").err.count("syntax error") == 1
    project.write({"util.py": LARGEST})
    assert project.run("fix").returncode == 0
    assert "paddle.compat.max(x, 0)" in project.read("util.py")


def test_a_read_only_folder_or_helper_module(project):
    project.write({"p/__init__.py": "", "p/a.py": LINEAR})
    project.run("fix")
    project.write({"p/b.py": CONV, "closed/a.py": PLAIN})
    (project.root / "p" / HELPERS).chmod(0o444)
    (project.root / "closed").chmod(0o555)
    before = project.snapshot()
    assert project.run("fix", preexec_fn=obey_permissions).err.splitlines() == [
        "torchport: closed/a.py: left as it is: permission denied",
        f"torchport: p/b.py: left as it is: cannot write p/{HELPERS}: permission denied",
    ]
    assert project.snapshot() == before


@pytest.mark.parametrize("size", [0, 1000, len(PADDING), 2 * len(PADDING), 3 * len(PADDING)])
def test_a_signal_in_the_middle_of_a_write(project, size):
    def die_past_the_size():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    files = {"p/__init__.py": "", "p/a.py": LINEAR, "p/b.py": CONV + 2 * PADDING}
    project.write({**files, **DEPENDENT[0], **DEPENDENT[1], "taker.py": TAKER + 3 * PADDING})
    old, new = project.snapshot(), ported_in_one_run(project)
    with running_fix(project, preexec_fn=die_past_the_size) as process:
        assert process.wait(TIMEOUT) == -signal.SIGXFSZ
    now = project.snapshot()
    assert all(now[name] in (old.get(name), new.get(name)) for name in now)
    assert f"p/{HELPERS}" in now or now["p/a.py"] == old["p/a.py"]
    assert project.run("fix").returncode == 0
    assert project.snapshot() == new


def test_a_kill_in_mid_run(project):
    project.write({"p/__init__.py": "", **{f"p/m{n:03}.py": LINEAR for n in range(100)}})
    old, new = project.snapshot(), ported_in_one_run(project)
    with running_fix(project) as process:
        while project.read("p/m000.py") == LINEAR and process.poll() is None:
            pass
    now = {name: data for name, data in project.snapshot().items() if not name.endswith(".tmp")}
    assert now[f"p/{HELPERS}"] == new[f"p/{HELPERS}"]
    assert all(now[name] in (old[name], new[name]) for name in old)
    assert project.run("fix").returncode == 0
    assert new.items() <= project.snapshot().items()


def test_a_file_that_changes_or_goes_after_it_was_read(project):
    def meanwhile():
        project.write({"changed.py": PLAIN + "# new\n"})
        (project.root / "gone.py").unlink()

    project.write(dict.fromkeys(["changed.py", "gone.py", "same.py"], PLAIN))
    assert fix_with_a_pause(project, meanwhile) == [
        f"torchport: {name}: left as it is: it changed while it was being ported"
        for name in ("changed.py", "gone.py")
    ]
    assert (project.read("changed.py"), project.read("same.py")) == (
        PLAIN + "# new\n",
        PLAIN_PORTED,
    )
    assert not (project.root / "gone.py").exists()


@pytest.mark.parametrize("existed", [False, True])
def test_a_helper_module_that_changes_or_appears_after_it_was_read(project, existed):
    project.write({"p/__init__.py": "", "p/a.py": LINEAR if existed else ""})
    project.run("fix")
    project.write({"p/b.py": CONV})
    mine = (project.read(f"p/{HELPERS}") if existed else "") + "# mine\n"
    (line,) = fix_with_a_pause(project, lambda: project.write({f"p/{HELPERS}": mine}))
    assert line.endswith(f"cannot write p/{HELPERS}: it changed while it was being ported")
    assert (project.read(f"p/{HELPERS}"), project.read("p/b.py")) == (mine, CONV)


@pytest.mark.parametrize("target", ["../mine.py", "nowhere.py", HELPERS])
def test_a_link_in_the_place_of_the_helper_module_is_not_written_through(project, target):
    project.write({"mine.py": "x = 1\n", "p/__init__.py": "", "p/a.py": LINEAR})
    (project.root / "p" / HELPERS).symlink_to(target)
    project.run("fix")
    assert os.readlink(project.root / "p" / HELPERS) == target
    assert sorted(os.listdir(project.root / "p")) == ["__init__.py", "a.py", HELPERS]
    assert project.read("mine.py") == "x = 1\n"
    assert "class Linear" in project.read("p/a.py")


def test_link_loops_end(project):
    project.write({"p/a.py": PLAIN})
    for name, target in {"p/up": "..", "p/one.py": "two.py", "p/two.py": "one.py"}.items():
        (project.root / name).symlink_to(target)
    done = project.run("fix")
    assert (done.returncode, done.err.count("too many symbolic links")) == (2, 2)
    assert project.read("p/a.py") == PLAIN_PORTED
