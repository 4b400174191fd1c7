"""Loads the project's files with a call after each statement that has a partner."""

import ast
import builtins
import importlib.machinery
import importlib.util
import os
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .job import Job, Place
from .pairing import RESULT, Statement, helper_name, pair

_NUMBER_WORDS = {"item", "tolist", "numel", "size", "shape", "get_last_lr", "param_groups"}
_NO_WORKERS: dict[str, int | None] = {
    "num_workers": 0,
    "persistent_workers": False,
    "prefetch_factor": None,
}
_CLOCK_WORDS = {"time", "perf_counter", "now", "monotonic", "getpid"}


@dataclass(frozen=True)
class Site:
    """A statement and its partner. Both runs make the same sites of a file."""

    key: tuple[str, int]
    place: Place
    function: str
    names: tuple[str, ...]
    words: frozenset[str]
    compares_numbers: bool  # most of Python's own, such as times, have nothing to do with the port
    is_loop: bool
    is_call: bool

    @property
    def sets_gradients(self) -> bool:
        return any(word == "backward" or word.startswith("clip_grad") for word in self.words)


def _read(path: str | Path) -> tuple[ast.Module, str]:
    source = importlib.util.decode_source(Path(path).read_bytes())
    return ast.parse(source, str(path)), source


def _call(beside: ast.stmt, function: str, number: int, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(function, ast.Load()), [ast.Constant(number)], [])
    for part in ast.walk(call):
        ast.copy_location(part, beside)
    call.args += arguments
    return call


def _load_in_this_process(tree: ast.Module) -> None:
    """Worker processes would load data out of sight, with random streams of their own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            if ast.unparse(node.func).endswith("Loader"):  # the frameworks' defaults differ
                node.keywords = [each for each in node.keywords if each.arg != "prefetch_factor"]
            for keyword in node.keywords:
                keyword.value = _without_workers(keyword.arg, keyword.value)
        elif isinstance(node, ast.Dict):
            names = [getattr(key, "value", None) for key in node.keys]
            node.values = list(map(_without_workers, names, node.values))


def _without_workers(name: Any, value: ast.expr) -> ast.expr:
    return (
        ast.copy_location(ast.Constant(_NO_WORKERS[name]), value) if name in _NO_WORKERS else value
    )


class _Inserter(ast.NodeTransformer):
    def __init__(self, sites: dict[int, tuple[int, Site]]) -> None:
        self._sites = sites

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr):
            return node  # it holds no statement
        self.generic_visit(node)
        if id(node) not in self._sites or isinstance(node, ast.Import | ast.ImportFrom):
            return node
        assert isinstance(node, ast.stmt)
        number, site = self._sites[id(node)]
        if isinstance(node, ast.Return) and site.names == (RESULT,) and node.value:
            node.value = _call(node, "__torchport_passing__", number, node.value)
            return node
        if (
            site.names == ("print",)
            and isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
        ):
            printed = ast.copy_location(ast.Tuple(node.value.args, ast.Load()), node)
            shown = _call(node, "__torchport_passing__", number, printed)
            node.value.args = [ast.copy_location(ast.Starred(shown, ast.Load()), node)]
            return node
        values = [_reading(name, node) for name in site.names]
        after = ast.copy_location(
            ast.Expr(_call(node, "__torchport_after__", number, *values)), node
        )
        if isinstance(node, ast.For):
            node.body.insert(0, after)
            return node
        return [node, after]


def _reading(dotted: str, beside: ast.stmt) -> ast.expr:
    owner, _, name = dotted.rpartition(".")
    node = (
        ast.Attribute(_reading(owner, beside), name, ast.Load())
        if owner
        else ast.Name(name, ast.Load())
    )
    return ast.copy_location(node, beside)


class Instrumenter:
    def __init__(self, job: Job, side: str) -> None:
        self._job, self._side = job, side
        self._home = Path(job.scratch, side)
        self._sites: list[Site] = []
        self._by_line: dict[str, dict[int, Site]] = {}
        self.unpaired: list[tuple[str, Statement | None]] = []  # None stands for a whole file
        self.partners: dict[Place, Place] = {}  # in a port that was finished by hand
        self.stand_ins: dict[str, Callable[..., Any]] = {}  # for helpers or their methods

    def install(self, after: Callable[[Site, tuple[Any, ...]], None]) -> None:
        def passing(number: int, value: Any) -> Any:
            after(self._sites[number], (value,))
            return value

        vars(builtins).update(
            __torchport_after__=lambda number, *values: after(self._sites[number], values),
            __torchport_passing__=passing,
            __torchport_stand_ins__=self.stand_ins,
        )
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec = importlib.machinery.PathFinder.find_spec(name, path, target)
        origin = spec.origin if spec else None
        if spec and origin and origin.endswith(".py") and Path(origin).is_relative_to(self._home):
            spec.loader = _Loader(name, origin, self)
            return spec
        return None

    def compile(self, filename: str) -> types.CodeType:
        job = self._job
        own = self._users_path(filename)
        original = own if self._side == "torch" else job.original_of(own)
        port = job.mirrored("ported", original)
        paths = {"torch": original, "port": str(port) if port.exists() else job.port_of(original)}
        sides = {side: _read(path) for side, path in paths.items() if os.path.isfile(path)}
        tree, source = sides.get(self._side) or _read(filename)
        if len(sides) == 2:
            self._insert_calls(filename, original, sides)
        elif "torch" in sides:
            self.unpaired.append((original, None))
        self._replace_helpers(tree, source)
        if "num_workers" in source:
            _load_in_this_process(tree)
        return compile(tree, filename, "exec", dont_inherit=True)

    def _insert_calls(
        self, filename: str, original: str, sides: dict[str, tuple[ast.Module, str]]
    ) -> None:
        pairing = pair(sides["torch"], sides["port"])
        self.unpaired += [(original, statement) for statement in pairing.unpaired]
        numbered, lines = {}, self._by_line.setdefault(filename, {})
        for index, (ours, theirs) in enumerate(pairing.pairs):
            is_ported = ours.text != theirs.text or bool(ours.words & _NUMBER_WORDS)
            site = Site(
                (original, index),
                Place(original, ours.line, ours.end_line),
                ours.function,
                tuple(name for name in ours.values if name in theirs.values),
                frozenset(ours.words),
                is_ported and not ours.words & _CLOCK_WORDS,
                isinstance(ours.node, ast.For),
                isinstance(ours.node, ast.Expr),
            )
            if self._job.against:
                port = self._job.port_of(original)
                self.partners.setdefault(site.place, Place(port, theirs.line, theirs.end_line))
            own = ours if self._side == "torch" else theirs
            numbered[id(own.node)] = len(self._sites), site
            self._sites.append(site)
            lines.update(dict.fromkeys(range(own.line, own.end_line + 1), site))
        _Inserter(numbered).visit(sides[self._side][0])

    def _replace_helpers(self, tree: ast.Module, source: str) -> None:
        lines = source.split("\n")
        for index, node in reversed(list(enumerate(tree.body))):
            name = helper_name(node, lines) or ""
            for key in (key for key in self.stand_ins if key.partition(".")[0] == name):
                own = getattr(node, "name", name) + key.removeprefix(name)
                code = f"{own} = __torchport_stand_ins__[{key!r}]"
                tree.body.insert(index + 1, ast.parse(code).body[0])

    @property
    def places(self) -> dict[tuple[str, int], Place]:
        return {site.key: site.place for site in self._sites}

    def site_at(self, frames: list[tuple[str, int]]) -> Site | None:
        """The innermost among (file, line) pairs, which run from the inside out."""
        found = (self._by_line.get(filename, {}).get(line) for filename, line in frames)
        return next(filter(None, found), None)

    def running_site(self) -> Site | None:
        frame: types.FrameType | None = sys._getframe()
        while frame and not (site := self.site_at([(frame.f_code.co_filename, frame.f_lineno)])):
            frame = frame.f_back
        return site if frame else None

    def _users_path(self, filename: str) -> str:
        return str(Path(Path(filename).anchor, Path(filename).relative_to(self._home)))

    def own_place_of(self, frames: list[tuple[str, int]]) -> Place | None:
        """The innermost line of this side's own files."""
        own = (frame for frame in frames if Path(frame[0]).is_relative_to(self._home))
        return next((Place(self._users_path(filename), line, line) for filename, line in own), None)

    def place_of(self, frames: list[tuple[str, int]]) -> Place | None:
        """Where an error is in the original. A line with no partner takes the one before it."""
        if self._side == "torch":
            return self.own_place_of(frames)
        site = self.site_at(frames)
        for filename, line in frames if not site else ():
            site = site or self.site_at([(filename, earlier) for earlier in range(line, 0, -1)])
        return site.place if site else None


class _Loader(importlib.machinery.SourceFileLoader):
    def __init__(self, name: str, path: str, instrumenter: Instrumenter) -> None:
        super().__init__(name, path)
        self._instrumenter = instrumenter

    def get_code(self, fullname: str) -> types.CodeType:
        return self._instrumenter.compile(self.path)
