"""The names that have a rule, in each place where Python takes less than any expression."""

import ast
import json
import random
import subprocess

import pytest

from tests.support.programs import TIMEOUT, environment

IMPORTS = "import torch, torchvision, einops.layers.torch, safetensors.torch, einx\n"
SAMPLED = 150
PLACES = [
    "{} = v",
    "{} += v",
    "{}: int = v",
    "[a, *{}] = v",
    "a = {} = v",
    "del a, {}",
    "for {} in v: pass",
    "[0 for {} in v]",
    "with v as {}: pass",
    "match v:\n case {}: pass",
    "match v:\n case {}(): pass",
    "match v:\n case {{{}: 1}}: pass",
]
# One for each shape of rewrite: a string, a helper, a subscript, and another library's name.
ALWAYS = ["torchvision.__version__", "einx.add", "torch.types._size", "torch.channels_last"]
ALWAYS += ["einops.layers.torch.Rearrange", "torch.float32"]


def probe(binary, target, *arguments):
    command = [binary.with_name("torchport-probe"), *arguments]
    env = environment(TORCHPORT_TARGET=target)
    return subprocess.check_output(command, env=env, timeout=TIMEOUT, text=True)


def spellings(binary, target):
    by_kind = {}
    for rule in map(json.loads, probe(binary, target, "rules").splitlines()):
        owner, dot, member = rule["api"].rpartition(".")
        if dot:
            name = f"{owner}().{member}" if rule["kind"] in ("method", "attribute") else rule["api"]
            by_kind.setdefault(rule["kind"], []).append(name)
    return list(by_kind.values())


def bound_names(text):
    nodes = list(ast.walk(ast.parse(text)))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    return names | {n.name for n in nodes if isinstance(n, ast.MatchAs)}


@pytest.mark.parametrize("target", ["paddle", "mindspore"])
def test_a_port_parses_and_binds_no_new_name(project, target):
    chance = random.Random(1)
    kinds = spellings(project.binary, target)
    lines = []
    for place in PLACES:
        names = ALWAYS + [chance.choice(chance.choice(kinds)) for _ in range(SAMPLED)]
        lines += [place.format(name) for name in names if "(" not in name or "case" not in place]
    text = IMPORTS + "\n".join(lines) + "\n"
    project.write({"a.py": text})
    ported = probe(project.binary, target, "port", project.root / "a.py", "torchport_helpers")
    compile(ported, "a.py", "exec")
    assert bound_names(ported) == bound_names(text)
    assert "case torch.float32: pass" not in ported
    assert "\ntorchvision.__version__ = v\n" in ported


@pytest.mark.parametrize(
    ("written", "fits"),
    [("paddle.x", True), ("cfg.all['x']", True), ("cfg.get().x", True), ("1.5", False)]
    + [
        ("[cfg.x]", False),
        ("cfg.x + cfg.y", False),
        ("cfg.get()", False),
        ("int", False),
        ("cfg.x", False),
    ],
)
def test_a_rule_of_ones_own_is_assigned_to_only_if_it_can_be(project, written, fits):
    rules = {"lib.limit": {"kind": "constant", "write": written}}
    project.write({"torchport.json": '{"rules": ["r.json"]}', "r.json": json.dumps(rules)})
    project.write({"a.py": "import lib\nlib.limit = 1\n"})
    done = project.run("fix")
    assert (done.returncode, done.err) == (not fits, "")
    assert ("cannot be assigned to" in done.out) != fits
    assert ("lib.limit = 1" in project.read("a.py")) != fits
