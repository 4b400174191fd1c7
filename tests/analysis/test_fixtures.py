"""Runs the cases in tests/fixtures, whose first lines describe their format."""

import ast
import io
import re
import tokenize

import pytest

from tests.support.programs import ROOT

MARK = re.compile(r"#(?P<gap> *)(?P<carets>\^+) (?P<api>\S+) (?P<fix>\w+)$")
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "no-final-newline": lambda text: text.rstrip("\n"),
}


def cases(name):
    text = (ROOT / "tests" / "fixtures" / name).read_text(encoding="utf-8")
    parts = [part.partition("\n") for part in text.split("\n#### ")[1:]]
    return [pytest.param(body.rstrip("\n") + "\n", id=title) for title, _, body in parts]


def split_marks(case):
    lines, marks = [], set()
    for line in case.splitlines(keepends=True):
        if mark := MARK.match(line):
            start = mark.start("carets") + 1 if mark["gap"] else 1
            marks.add((len(lines), start, mark.end("carets") + 1, mark["api"], mark["fix"]))
        else:
            lines.append(line)
    return "".join(lines), marks


def comments(text):
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return {token.string for token in tokens if token.type == tokenize.COMMENT}


@pytest.mark.parametrize("case", cases("findings.txt"))
def test_findings(probe, case):
    text, marks = split_marks(case)
    found = probe.findings(text)
    seen = {
        (f["line"], f["column"], f["end_column"], f["api"], f["fix"]): f["import"] for f in found
    }
    assert {key for key, is_import in seen.items() if not is_import or key in marks} == marks
    for save in SAVED_AS.values():
        assert probe.findings(save(text)) == found


@pytest.mark.parametrize("case", cases("ports.txt"))
def test_port(probe, case):
    before, after = case.split("----\n")
    assert probe.port(before, "torchport_helpers") == after
    for name in ("crlf", "bom"):
        save = SAVED_AS[name]
        assert probe.port(save(before), "torchport_helpers") == save(after)


@pytest.mark.parametrize("case", cases("findings.txt") + cases("ports.txt"))
def test_any_order_of_fixes_parses_keeps_comments_and_ends(probe, case):
    text, _ = split_marks(case.split("----\n")[0])
    whole = probe.port(text)

    def left(ported):
        return {f["api"] for f in probe.findings(ported) if f["fix"] == "none" and not f["import"]}

    for ported in (whole, probe.shuffle(text, 1), probe.shuffle(text, 2)):
        ast.parse(ported)
        assert comments(text) <= comments(ported)
        assert probe.port(ported) == ported
        assert left(ported) == left(whole)
