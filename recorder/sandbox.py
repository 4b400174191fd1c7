"""Gives a run its own copy of the user's folders, so that what it writes replaces nothing."""

import os
import shutil
import sys
from collections import deque
from pathlib import Path
from typing import Any

from .job import Job

# Past these, data is linked to instead of copied.
_MOST_BYTES = 512 * 2**20
_MOST_ENTRIES = 20_000
_LEVELS_ABOVE = 2  # as in `../data`
_realpath = os.path.realpath
_WRITES = os.O_WRONLY | os.O_RDWR
_CHANGES = {"os.remove", "os.rmdir", "os.mkdir", "os.rename", "os.truncate", "os.chmod", "os.utime"}


def _holds_no_user_code(entry: os.DirEntry[str]) -> bool:
    return (
        entry.name.startswith(".")
        or entry.name in ("node_modules", "site-packages")
        or any(Path(entry.path, mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
    )


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return []  # the script could not read it either


class Sandbox:
    def __init__(self, job: Job, side: str) -> None:
        self._job, self._side = job, side
        self._home = os.path.join(job.scratch, side)
        self._bytes_left, self._entries_left = _MOST_BYTES, _MOST_ENTRIES
        self._linked: set[str] = set()
        hand_port = [os.path.dirname(job.against)] if job.against and side == "port" else []
        self._roots = [*hand_port, os.path.dirname(job.script), job.project, job.folder]

    def enter(self) -> None:
        for root in self._roots:
            self._copy_tree(root)
        for root in self._roots:
            for above in Path(root).parents[:_LEVELS_ABOVE]:
                for entry in _entries(str(above)):
                    self._link(entry.path)
        os.chdir(self._job.mirrored(self._side, self._job.folder))
        sys.path[:] = [self._own(entry) for entry in sys.path]
        sys.addaudithook(self._audit)
        vars(os.path)["realpath"] = self._resolve

    def _resolve(self, path: Any, **options: Any) -> Any:
        """A script that resolves a path before it writes there must not be led out of the copy."""
        resolved, absolute = _realpath(path, **options), os.path.abspath(path)
        is_own = [Path(os.fsdecode(p)).is_relative_to(self._home) for p in (absolute, resolved)]
        return absolute if is_own == [True, False] else resolved

    def _own(self, folder: str) -> str:
        """A project that is on the path, as an editable install is, must come from the copy."""
        copy = self._job.mirrored(self._side, folder)
        is_copied = os.path.isabs(folder) and Path(folder).is_relative_to(self._job.project)
        return str(copy) if is_copied and _realpath(copy) == str(copy) else folder

    def _link(self, path: str) -> None:
        copy = self._job.mirrored(self._side, path)
        if not os.path.lexists(copy) and not Path(self._job.scratch).is_relative_to(path):
            copy.symlink_to(path)
            self._linked.add(_realpath(path))

    def _copy_tree(self, root: str) -> None:
        """Files that are there already are ported ones."""
        start = self._job.mirrored(self._side, root)
        for above in [start, *start.parents]:
            if above.is_symlink() and above.is_relative_to(self._home):
                above.unlink()
        folders = deque([root])
        while folders:
            folder = folders.popleft()
            self._job.mirrored(self._side, folder).mkdir(parents=True, exist_ok=True)
            for entry in _entries(folder):
                self._entries_left -= 1
                copy = self._job.mirrored(self._side, entry.path)
                if (
                    entry.path == self._job.scratch
                    or entry.name == "__pycache__"
                    or copy.is_symlink()
                ):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if copy.exists() or (self._entries_left > 0 and not _holds_no_user_code(entry)):
                        folders.append(entry.path)
                elif entry.is_file() and not copy.exists():
                    self._copy_file(entry, copy)
                if not folders or folders[-1] != entry.path:
                    self._link(entry.path)

    def _copy_file(self, entry: os.DirEntry[str], copy: Path) -> None:
        size = entry.stat().st_size
        fits = size <= self._bytes_left and self._entries_left > 0
        if (fits or entry.name.endswith(".py")) and os.access(entry.path, os.R_OK):
            shutil.copy2(entry.path, copy)
            self._bytes_left -= size

    def before_write(self, path: Any, keeps_contents: bool = False) -> None:
        """Swaps a link for a file of the run's own, and refuses to go through a linked folder."""
        if not isinstance(path, str | bytes | os.PathLike):
            return
        path = os.path.abspath(os.fsdecode(path))
        if not Path(path).is_relative_to(self._home):
            return
        self._check_folder(path)
        if os.path.islink(path) and _realpath(path) in self._linked and os.path.isfile(path):
            original = _realpath(path)
            os.unlink(path)
            if keeps_contents:
                shutil.copy2(original, path)

    def _check_folder(self, path: str) -> None:
        folder = _realpath(os.path.dirname(path))
        if not Path(folder).is_relative_to(self._job.scratch):
            raise PermissionError(
                self._job.say(
                    f"torchport verify does not let a script write into {folder}, which is yours",
                    f"torchport verify 不允许脚本写入你的目录 {folder}",
                )
            )

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & _WRITES:
            self.before_write(arguments[0], not arguments[2] & os.O_TRUNC)
        elif event in _CHANGES:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                if event in ("os.truncate", "os.chmod", "os.utime"):
                    self.before_write(path, True)
                elif isinstance(path, str | bytes | os.PathLike):
                    path = os.path.abspath(os.fsdecode(path))
                    is_there = event == "os.mkdir" and os.path.isdir(path)
                    if Path(path).is_relative_to(self._home) and not is_there:
                        self._check_folder(path)
