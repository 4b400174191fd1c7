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

    @property
    def sets_gradients(self) -> bool:
        return any(word == "backward" or word.startswith("clip_grad") for word in self.words)


def _read(path: str | Path) -> tuple[ast.Module, str]:
    source = importlib.util.decode_source(Path(path).read_bytes())
    return ast.parse(source, str(path)), source


def _call(function: str, number: int, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), [ast.Constant(number), *arguments], [])


class _Inserter(ast.NodeTransformer):
    def __init__(self, sites: dict[int, tuple[int, Site]]) -> None:
        self._sites = sites

    def visit_keyword(self, node: ast.keyword) -> ast.AST:
        """Worker processes would load data out of sight, with random streams of their own."""
        settled = {"num_workers": 0, "persistent_workers": False, "prefetch_factor": None}
        if node.arg in settled:
            node.value = ast.Constant(settled[node.arg])
        return self.generic_visit(node)

    def visit(self, node: ast.AST) -> Any:
        result = super().visit(node)
        if id(node) not in self._sites or isinstance(node, ast.Import | ast.ImportFrom):
            return result
        number, site = self._sites[id(node)]
        if isinstance(node, ast.Return) and site.names == (RESULT,) and node.value:
            node.value = _call("__torchport_passing__", number, node.value)
            return node
        if (
            site.names == ("print",)
            and isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
        ):
            shown = _call("__torchport_passing__", number, ast.Tuple(node.value.args, ast.Load()))
            node.value.args = [ast.Starred(shown, ast.Load())]
            return node
        values = [ast.parse(name, mode="eval").body for name in site.names]
        after = ast.Expr(_call("__torchport_after__", number, *values))
        for part in ast.walk(after):
            ast.copy_location(part, node)
        if isinstance(node, ast.For):
            node.body.insert(0, after)
            return node
        return [node, after]


class Instrumenter:
    def __init__(self, job: Job, side: str) -> None:
        self._job, self._side = job, side
        self._home = Path(job.scratch, side)
        self._sites: list[Site] = []
        self._by_line: dict[str, dict[int, Site]] = {}
        self.unpaired: list[tuple[str, Statement | None]] = []  # None stands for a whole file
        self.stand_ins: dict[str, Callable[..., Any]] = {}  # for helpers, by name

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
        own = str(Path(Path(filename).anchor, Path(filename).relative_to(self._home)))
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
        return compile(ast.fix_missing_locations(tree), filename, "exec", dont_inherit=True)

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
            )
            own = ours if self._side == "torch" else theirs
            numbered[id(own.node)] = len(self._sites), site
            self._sites.append(site)
            lines.update(dict.fromkeys(range(own.line, own.end_line + 1), site))
        _Inserter(numbered).visit(sides[self._side][0])

    def _replace_helpers(self, tree: ast.Module, source: str) -> None:
        lines = source.split("\n")
        for index, node in reversed(list(enumerate(tree.body))):
            name = helper_name(node, lines)
            if name in self.stand_ins and isinstance(node, ast.FunctionDef):
                tree.body.insert(
                    index + 1, ast.parse(f"{node.name} = __torchport_stand_ins__[{name!r}]").body[0]
                )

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

    def place_of(self, frames: list[tuple[str, int]]) -> Place | None:
        """Where an error is in the original. A line with no partner takes the one before it."""
        if self._side == "torch":
            for filename, line in frames:
                if Path(filename).is_relative_to(self._home):
                    own = Path(Path(filename).anchor, Path(filename).relative_to(self._home))
                    return Place(str(own), line, line)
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
