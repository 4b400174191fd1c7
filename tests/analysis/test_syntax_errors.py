import ast

import pytest

AROUND = """\
import torch

class Net:
    def first(self, x):
        y = torch.abs(x)
{}
        return torch.cat([x, y])

    def second(self, x: torch.Tensor):
        return x.split(2)
"""
EXPECTED = ["torch", "torch.abs", "torch.cat", "torch.Tensor", "torch.Tensor.split"]


def errors(findings):
    return [f["line"] for f in findings if f["code"] == "syntax-error"]


@pytest.mark.parametrize(
    "line",
    [
        "z = foo(x,",
        "z = [1, (2",
        "z = torch.",
        "z =",
        "z = x +",
        "z = 'abc",
        'z = f"{x',
        'z = """abc',
        "z = foo(x))",
        "z = foo(x]",
        "if x",
        "for i in",
        "def inner(a,",
        "z = = 1",
        "z = x y",
        "z = f(a=1, 2)",
        "z: a: b",
        "z := 1",
        "from torch import",
        "print 'old'",
        "    z = 1",
        "if n:",
    ],
)
def test_findings_survive_a_half_typed_line(probe, line):
    text = AROUND.format(" " * 8 + line)
    with pytest.raises(SyntaxError):
        ast.parse(text)
    findings = probe.findings(text)
    assert [f["api"] for f in findings if f["api"]] == EXPECTED
    assert errors(findings) in ([6], [7])


@pytest.mark.parametrize(
    "line",
    [
        "z = 1.",
        "z = ...",
        "z = x[...,\n  1]",
        "z = 1 + \\\n2",
        "z = 'a\\\nb'",
        "z = '#(' # )'",
        "z = r'\\'' + f'{{'",
        'z = f\'{x!r:>{n}} {x:#x} {d["a"]}\' f"{x:\'^3}"',
        "z = f'\\N{BULLET} {x}'",
        'z = f"{d["a"]}"',
        "z = x,",
        "z = *(x), *[x], *'ab'",
        "return 1, *(i for i in x)",
        "z = (os.\nsep)",
        "z = f(a=\n 1)",
        "z = (x +  # why\n1)",
        "z = x[ \n\n# why\n1]",
        "from os import *",
        "z = lambda: 0",
        "if n: pass",
        "print >>f, x",
        "type(x).a = 1",
        "\f",
    ],
)
def test_odd_but_valid_lines_are_no_errors(probe, line):
    findings = probe.findings(AROUND.format(" " * 8 + line))
    assert [f["api"] for f in findings] == EXPECTED


@pytest.mark.parametrize(
    "expression",
    ["x" + " + x" * 20000, "x" + ".abs()" * 20000, "(" * 5000 + ")" * 5000, "-" * 20000 + "x"],
    ids=["operators", "methods", "brackets", "signs"],
)
def test_nesting_past_the_limit_is_refused(probe, expression):
    findings = probe.findings(AROUND.format(" " * 8 + "z = " + expression))
    assert errors(findings) == [6]


def test_long_chains_within_the_limit_are_ported(probe):
    text = "import torch\nx = " + " + ".join(["torch.abs(x)"] * 1500) + "\n"
    assert probe.port(text) == text.replace("torch", "paddle")


@pytest.mark.parametrize("header", ["elif x == '", "elif (x", "elsif x:"])
def test_a_broken_header_keeps_its_block_and_its_else(probe, header):
    block = ["if n:", "    pass", header, "    torch.ones(1)", "else:", "    pass"]
    findings = probe.findings(AROUND.format("\n".join(" " * 8 + line for line in block)))
    assert [f["api"] for f in findings if f["api"]] == [*EXPECTED[:2], "torch.ones", *EXPECTED[2:]]
    assert errors(findings) == [8]
