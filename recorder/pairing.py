"""Pairs the statements of a file with those of its port: by function, variable and wording."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

HELPER_MARKER = "# torchport helper: "
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.For)
_IMPORTS = (ast.Import, ast.ImportFrom)
_CHANGING_METHODS = re.compile(
    r".*[^_]_|append|extend|insert|apply|add_module|register_\w+|set_value"
)
_TOKEN = re.compile(r"""\s#.*|(\w+|[^\s"',\\])""")
_SYNONYMS = {
    "construct": "forward",
    "accumulate_grads": "backward",
    "clear_grad": "zero_grad",
    "paddle": "torch",
    "ms": "torch",
    "mindspore": "torch",
    "mint": "torch",
}
RESULT = "return"


@dataclass
class Statement:
    node: ast.stmt
    function: str
    values: dict[str, ast.expr]  # what it assigns or changes, by its text
    words: set[str]
    text: str

    @property
    def line(self) -> int:
        return self.node.lineno

    @property
    def end_line(self) -> int:
        last = self.node.iter if isinstance(self.node, ast.For) else self.node
        return last.end_lineno or self.line


@dataclass
class Pairing:
    pairs: list[tuple[Statement, Statement]] = field(default_factory=list)
    unpaired: list[Statement] = field(default_factory=list)  # the original's


def _is_plain(node: ast.expr) -> bool:
    """Whether reading it again has no effect."""
    return isinstance(node, ast.Name) or isinstance(node, ast.Attribute) and _is_plain(node.value)


def _dotted(node: Any) -> str:
    return node.id if isinstance(node, ast.Name) else f"{_dotted(node.value)}.{node.attr}"


def _targets(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.Tuple | ast.List):
        for part in node.elts:
            yield from _targets(part)
    elif isinstance(node, ast.Starred | ast.Subscript):
        yield from _targets(node.value)
    elif _is_plain(node) and _dotted(node) != "_":
        yield node


def _changed_by(call: ast.expr) -> list[ast.expr]:
    """`x.add_(y)`, `init.normal_(x)` and `tensor_add_(x, y)` all change x."""
    if not isinstance(call, ast.Call):
        return []
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if not _CHANGING_METHODS.fullmatch(name):
        return []
    return [*([call.func.value] if isinstance(call.func, ast.Attribute) else []), *call.args[:1]]


def _values(node: ast.stmt) -> dict[str, ast.expr]:
    if isinstance(node, ast.Return):
        return {RESULT: node.value} if node.value else {}
    if isinstance(node, ast.Expr):
        call = node.value
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "print":
            return {"print": call}
        stored = _changed_by(call)
    elif isinstance(node, ast.Assign):
        stored = node.targets
    elif (
        isinstance(node, ast.AugAssign | ast.For) or isinstance(node, ast.AnnAssign) and node.value
    ):
        stored = [node.target]
    else:
        stored = []
    return {_dotted(target): target for each in stored for target in _targets(each)}


def _tokens(node: ast.stmt | ast.expr, lines: list[str]) -> list[str]:
    """Without layout, comments, quotes and commas, which a formatter may have changed."""
    own = [line.encode() for line in lines[node.lineno - 1 : node.end_lineno]]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    return [token for token in _TOKEN.findall(b"\n".join(own).decode()) if token]


def _describe(node: ast.stmt, function: str, lines: list[str]) -> Statement:
    parts = [node.target, node.iter] if isinstance(node, ast.For) else [node]
    text = " ".join(token for part in parts for token in _tokens(part, lines))
    words = {_SYNONYMS.get(word, word).lower() for word in re.findall(r"\w+", text)}
    return Statement(node, function, _values(node), words, text)


def helper_name(node: ast.stmt, lines: list[str]) -> str | None:
    start = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])
    above = lines[start - 2] if start > 1 else ""
    return above.removeprefix(HELPER_MARKER).strip() if above.startswith(HELPER_MARKER) else None


def _walk(
    body: list[ast.stmt], function: str, is_moved: bool, lines: list[str]
) -> Iterator[Statement]:
    """A step's forward function belongs to the function that its statements came from."""
    for node in body:
        if isinstance(node, _FUNCTIONS) and node.name == "__len__":
            continue  # each framework calls it as often as it likes
        if isinstance(node, _FUNCTIONS) and re.fullmatch(r"forward_fn(_\d+)?", node.name):
            yield from _walk(node.body, function, True, lines)
        elif isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            name = _SYNONYMS.get(node.name, node.name)
            yield from _walk(node.body, f"{function}.{name}".lstrip("."), False, lines)
        elif isinstance(node, _SIMPLE + _IMPORTS):
            statement = _describe(node, function, lines)
            is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            is_plumbing = (
                "value_and_grad" in statement.words or is_moved and RESULT in statement.values
            )
            if not is_constant and not is_plumbing:
                yield statement
        if not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            clauses = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
            blocks = [getattr(node, "body", []), *(clause.body for clause in clauses)]
            for block in [*blocks, getattr(node, "orelse", []), getattr(node, "finalbody", [])]:
                yield from _walk(block, function, is_moved, lines)


def _by_function(tree: ast.Module, source: str) -> dict[str, list[Statement]]:
    lines = source.split("\n")
    functions: dict[str, list[Statement]] = {}
    for statement in _walk([n for n in tree.body if not helper_name(n, lines)], "", False, lines):
        functions.setdefault(statement.function, []).append(statement)
    return functions


def _likeness(one: Statement, other: Statement) -> float:
    kinds = [(isinstance(s.node, ast.For), isinstance(s.node, _IMPORTS)) for s in (one, other)]
    wording = len(one.words & other.words) / (len(one.words | other.words) or 1)
    if kinds[0] != kinds[1]:
        return 0
    if one.values.keys() & other.values.keys():
        return 1 + wording + (one.text == other.text)
    both_act = isinstance(one.node, (ast.Expr, *_IMPORTS)) and isinstance(
        other.node, (ast.Expr, *_IMPORTS)
    )
    is_backward = "backward" in one.words & other.words
    return (
        wording + is_backward
        if wording >= 0.3 and (both_act or not one.values) or is_backward
        else 0
    )


def _align(ours: list[Statement], theirs: list[Statement]) -> list[tuple[Statement, Statement]]:
    """The pairs, in order, that are most alike in sum."""
    if [one.text for one in ours] == [other.text for other in theirs]:
        return list(zip(ours, theirs, strict=True))
    best = [[0.0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i, one in enumerate(ours, 1):
        for k, other in enumerate(theirs, 1):
            paired = best[i - 1][k - 1] + _likeness(one, other)
            best[i][k] = max(best[i - 1][k], best[i][k - 1], paired)
    pairs, i, k = [], len(ours), len(theirs)
    while i and k:
        if best[i][k] == best[i - 1][k]:
            i -= 1
        elif best[i][k] == best[i][k - 1]:
            k -= 1
        else:
            i, k = i - 1, k - 1
            pairs.append((ours[i], theirs[k]))
    return pairs[::-1]


def pair(original: tuple[ast.Module, str], port: tuple[ast.Module, str]) -> Pairing:
    pairing, ported = Pairing(), _by_function(*port)
    for function, ours in _by_function(*original).items():
        theirs = ported.get(function, [])
        pairs = _align(ours, theirs)
        taken = {id(statement) for both in pairs for statement in both}
        for one in (each for each in ours if id(each) not in taken and each.values):
            # A statement that was moved is known by its variables, if no other has them.
            alike = [
                s for s in theirs if id(s) not in taken and s.values.keys() == one.values.keys()
            ]
            if len(alike) == 1 and _likeness(one, alike[0]):
                pairs.append((one, alike[0]))
                taken.add(id(alike[0]))
            else:
                pairing.unpaired.append(one)
        pairing.pairs += pairs
    return pairing
