"""Rule files and an api_mapping.json that torchport.json names."""

import json
import re

import pytest

from tests.support.programs import ROOT
from tests.support.samples import PLAIN, PLAIN_PORTED

NEW = {"overloads": ["(x)"]}
SWAP = {"Matcher": "ChangePrefixMatcher"}
FUSED = {"overloads": ["(x: Tensor, dim: int = -1) -> Tensor"], "to": "fast.ops.fused"}
FUSED["params"] = {"dim": "axis"}


def use(project, *rule_files, mapping=None):
    names = [f"rules{i}.json" for i in range(len(rule_files))]
    settings = {"rules": names, "apiMapping": mapping and "api_mapping.json"}
    files = {"torchport.json": settings, "api_mapping.json": mapping}
    files.update(zip(names, rule_files, strict=True))
    project.write({name: json.dumps(content) for name, content in files.items()})


def ported(project, text):
    project.write({"a.py": text})
    done = project.run("fix", "a.py")
    assert done.err == ""
    result = project.read("a.py")
    assert "Ported 0 findings" in project.run("fix", "a.py").out
    return result


def test_the_example_in_the_manual(project):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/own-rules.md").read_text(), re.S)
    settings, rules, before, after = blocks[:4]
    project.write({"torchport.json": settings, "rules/inhouse.json": rules})
    assert ported(project, before) == after


@pytest.mark.parametrize("in_project", [False, True])
@pytest.mark.parametrize(
    ("imports", "call", "kept"),
    [
        ("from lib.ops import fused\n", "fused", ""),
        ("from lib.ops import fused as f, other\n", "f", "from lib.ops import other\n"),
        ("import torch\nimport lib.ops\n", "lib.ops.fused", "import lib.ops\nimport paddle\n"),
        ("from lib import ops\n", "ops.fused", "from lib import ops\n"),
    ],
)
def test_a_name_outside_torch_however_it_is_imported(project, imports, call, kept, in_project):
    use(project, {"lib.ops.fused": FUSED})
    if in_project:
        project.write({"lib/__init__.py": "", "lib/ops.py": "def fused(x, dim=-1): pass\n"})
    *head, _, last = ported(project, f"{imports}\ny = {call}(x, dim=1)\n").splitlines()
    assert sorted(head) == sorted(["from fast.ops import fused", *kept.splitlines()])
    assert last == "y = fused(x, axis=1)"


def test_under_a_module_every_name_needs_a_rule(project):
    use(project, {"torchaudio": {"kind": "module"}, "torchaudio.fused": FUSED})
    assert ported(project, "import torchaudio\ntorchaudio.fused(x)\n") == (
        "from fast.ops import fused\nfused(x)\n"
    )
    project.write({"a.py": "import torchaudio\ntorchaudio.load(x)\n"})
    assert [(each["api"], each["fix"]) for each in project.findings()] == [
        ("torchaudio", "none"),
        ("torchaudio.load", "none"),
    ]


def test_a_later_rule_wins_under_any_of_its_names(project):
    first = {"torch.abs": {"to": "paddle.first"}, "torch.nn.Parameter": {"to": "paddle.First"}}
    second = {"torch.abs": {"to": "paddle.second", "review": "Look."}}
    second["torch.nn.parameter.Parameter"] = {"to": "paddle.Second"}
    use(project, first, second, mapping={"torch.abs": SWAP})
    assert ported(project, "import torch\ntorch.nn.Parameter(torch.abs(x))\n") == (
        "import paddle\n# torchport: review: torch.abs: Look.\npaddle.Second(paddle.second(x))\n"
    )


def test_pages_say_when_a_rule_is_not_ours(project):
    use(
        project,
        {"lib.fused": FUSED, "lib.twice": {**NEW, "write": "$x * 2"}},
        mapping={"torch.split": SWAP},
    )
    page = json.loads(project.run("explain", "lib.fused", "--format", "json").out)
    assert (page["rule_file"], page["code"]) == ("rules0.json", "parameter-names")
    assert page["torch"]["link"] is None
    assert "lib.twice(x)\n# Paddle\nx * 2\n" in project.run("explain", "lib.twice").out
    assert "This rule is not torchport's" in project.run("explain", "torch.split").out
    assert "来自 api_mapping.json" in project.run("explain", "split", "--lang", "zh").out
    assert "not torchport's" not in project.run("explain", "torch.abs").out
    assert "api_mapping" not in project.run("explain", "split", "--target", "mindspore").out
    assert "lib.fused" in project.run("explain", "parameter-names").out
    assert "did you mean lib.fused?" in project.run("explain", "lib.fuzed").err


def test_only_prefix_matchers_become_prefix_swaps(project):
    names = "split Tensor.split nn.Linear brand_new nn.BrandNew Tensor.brand_new"
    mapping = {f"torch.{name}": SWAP for name in names.split()}
    mapping["torch.abs"] = {"Matcher": "GenericMatcher", "paddle_api": "paddle.wrong"}
    mapping |= {"torch.sin": {}, "transformers.Thing": SWAP}
    use(project, mapping=mapping)
    text = (
        "import torch\ntorch.split(torch.abs(x), 2, dim=1), torch.sin(x).split(2)\n"
        "torch.nn.Linear(1, 2), torch.brand_new(1, a=2), torch.nn.BrandNew(3)\n"
    )
    project.write({"a.py": text})
    codes = {each["api"]: each["code"] for each in project.findings()}
    assert {codes[f"torch.{name}"] for name in ("split", "nn.Linear", "brand_new")} == {"identical"}
    assert ported(project, text) == text.replace("torch", "paddle")


FAULTS = [
    ("torch.nn.Lineer", {}, "unknown name; check its spelling"),
    ("lib f", FUSED, "not a dotted Python name"),
    ("fused", FUSED, "must start with its module"),
    ("lib.f", [], "a rule must be an object"),
    ("lib.f", NEW, "needs one of: to, call, write, remove, none"),
    ("lib.f", {**FUSED, "overloads": "(x)"}, "overloads must be a list"),
    ("lib.f", {**FUSED, "overloads": ["(x"]}, "overloads[0] is not a Python signature"),
    ("lib.f", {**FUSED, "kind": "method"}, "kind must be one of: function, class,"),
    ("lib.f", {**FUSED, "base": "lib.f"}, "base must name a class"),
    ("lib.f", {**FUSED, "params": {"dims": "axis"}}, "no such parameter: dims"),
    ("lib.f", {**FUSED, "params": {"dim": "an axis"}}, "not a parameter's name: an axis"),
    ("lib.f", {**FUSED, "params": {"x": {"default": True}}}, "gives no default for: x"),
    ("lib.f", {**FUSED, "params": ["dim"]}, "expected an object: params"),
    ("lib.f", {**FUSED, "review": "a\nimport os"}, "must be one line"),
    ("lib.f", {**FUSED, "cases": [{"remove": True}]}, "a case needs an if: cases[0]"),
    ("lib.f", {**NEW, "to": "lib.f"}, "would need porting in turn: lib.f"),
    ("lib.f", {**NEW, "to": "paddle.f()"}, "not a dotted Python name: paddle.f()"),
    ("lib.f", {**NEW, "write": "paddle.f($x"}, "not valid Python: paddle.f($x"),
    ("lib.f", {**NEW, "write": "paddle.f(x)"}, "or $ if it is a parameter: x"),
    ("lib.f", {**NEW, "write": 'paddle.f($x, "a")'}, "may not hold a double quote"),
    ("torch.abs", {"kind": "class"}, "takes no kind, base or result"),
    ("torch.abs", {"too": "paddle.abs"}, "unknown field: too"),
]


def test_a_wrong_rule_names_its_file_entry_and_cause_and_its_file_adds_nothing(project):
    use(project, *({"torch.sin": {"none": "No."}, name: rule} for name, rule, _ in FAULTS))
    project.write({"a.py": "import torch\ntorch.sin(x)\n"})
    done = project.run("check")
    chinese = project.run("check", "--lang", "zh").err.splitlines()
    assert (done.returncode, "2 safe" in done.out) == (2, True)
    for i, (line, (name, _, cause)) in enumerate(zip(done.err.splitlines(), FAULTS, strict=True)):
        start = f"torchport: rules{i}.json: {name}: "
        assert line.startswith(start) and cause in line
        assert chinese[i].startswith(start) and re.search("[一-鿿]", chinese[i])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("rules0.json", None, "no such file"),
        (
            "rules0.json",
            '{"torch.abs": {},\n"torch.abs": {}}',
            "line 2 is not valid JSON: duplicate",
        ),
        ("rules0.json", '{"torch.{abs abs}": {}}', "torch.abs: defined twice"),
        ("rules0.json", "{}".encode("utf-16"), "it must be saved as UTF-8"),
        ("api_mapping.json", '{"torch.abs": {}}', "no entry has a Matcher"),
        ("api_mapping.json", '{"torch.abs": {"Matcher": 1}}', "torch.abs: expected an object"),
    ],
)
def test_a_wrong_file_stops_fix(project, name, text, cause):
    use(project, {}, mapping={"torch.sin": SWAP})
    project.write({"a.py": PLAIN})
    assert project.run("fix", "--out", "../out").returncode == 0
    assert project.read("../out/a.py") == PLAIN_PORTED
    (project.root / name).unlink()
    project.write({name: text} if text else {})
    done = project.run("fix")
    assert (done.returncode, project.read("a.py")) == (2, PLAIN)
    assert done.err.startswith(f"torchport: {name}: {cause}")
