"""What the rule format can say, on rules and targets that are not shipped."""

import json

import pytest

NOTE = ["It differs.", "不一致。"]
LEGACY = {"title": "Paddle", "root": "paddle", "ignored": "name"}
OUT = {"wrap": "paddle.assign($call, $out)"}
XY = {"input": "x", "other": "y"}

# The examples of Paddle's mapping-page format, with the rows that it describes.
PAGE_EXAMPLES = [
    (1, "torch.nn.Tanh", {}),
    (2, "torch.nn.Module", {"to": "paddle.nn.Layer"}),
    (3, "torch.dist", {"params": XY}),
    (3, "torch.Tensor.outer", {"to": "paddle.outer", "params": {"vec2": "y"}}),
    (4, "torch.nn.ZeroPad2d", {"to": "paddle.nn.ZeroPad2D", "params": {"+data_format": {}}}),
    (
        5,
        "torch.linalg.diagonal",
        {
            "to": "paddle.diagonal",
            "params": {
                "A": "x",
                "dim1": {"to": "axis1", "default": True},
                "dim2": {"to": "axis2", "default": True},
            },
        },
    ),
    (6, "torch.abs", {"params": {"input": "x", "out": OUT}}),
    (6, "torch.zeros_like", {"params": {"input": "x", "device": {"wrap": "$call.to($device)"}}}),
    (6, "torch.empty_like", {"params": {"pin_memory": {"wrap": "$call.pin_memory()"}}}),
    (
        7,
        "torch.transpose",
        {
            "params": {
                "input": "x",
                "dim0": {"to": "perm", "differs": "usage", "note": NOTE},
                "dim1": {"into": "perm"},
            }
        },
    ),
    (
        8,
        "torch.broadcast_tensors",
        {"params": {"tensors": {"to": "inputs", "value": "[$tensors]", "differs": "type"}}},
    ),
    (
        9,
        "torch.equal",
        {"to": "paddle.equal_all", "params": XY, "returns": {"note": NOTE, "wrap": "$call.item()"}},
    ),
    (10, "torch.aminmax", {"write": "(paddle.amin($input, $dim), paddle.amax($input, $dim))"}),
    (11, "torch.cuda.empty_cache", {"remove": True}),
    (12, "torch.hub.load", {"none": NOTE}),
]


@pytest.mark.parametrize(("category", "api", "rule"), PAGE_EXAMPLES)
def test_classifier_agrees_with_the_mapping_page_format(probe, category, api, rule):
    probe.use({api: rule}, LEGACY)
    assert json.loads(probe.run("explain", api))["category"] == category


@pytest.mark.parametrize(
    ("category", "api", "rule"),
    [
        (4, "torch.nn.ZeroPad2d", {"to": "paddle.nn.ZeroPad2D"}),
        (3, "torch.dist", {"params": XY}),
        (3, "torch.Tensor.dist", {"to": "paddle.dist", "params": {"other": "y"}}),
        (7, "torch.dist", {"behaviour": [{"differs": "usage", "note": NOTE}]}),
    ],
    ids=["extra parameter", "name is ignored", "so is a receiver", "behaviour is a row"],
)
def test_classifier_reads_the_real_signature(probe, category, api, rule):
    probe.use({api: rule})
    assert json.loads(probe.run("explain", api))["category"] == category


def test_operator_rules(probe):
    probe.use(
        {
            "torch.Tensor.__iadd__": {
                "cases": [{"if": "known(other is tensor)", "write": "$self.add_($other)"}]
            },
            "torch.Tensor.T": {},
            "torch.Tensor.__matmul__": {"to": "paddle.matmul"},
        }
    )
    head = "def f(x: {0}.Tensor, y: {0}.Tensor, n: int):\n    n += 1\n    x += n\n"
    before = "import torch\n" + head.format("torch") + "    x += y * 2\n    return (x @ y).T\n"
    after = head.format("paddle") + "    x.add_(y * 2)\n    return (paddle.matmul(x, y)).T\n"
    assert probe.port(before) == "import paddle\n" + after


def test_a_mindspore_layer_with_forward_renamed(probe):
    target = {"title": "MindSpore", "root": "mindspore", "imports": {"mindspore": "mindspore"}}
    rules = {
        "torch.nn": {},
        "torch.nn.Module": {"to": "mindspore.nn.Cell"},
        "torch.nn.Module.forward": {"to": "mindspore.nn.Cell.construct", "override": True},
        "torch.nn.Conv2d": {
            "params": {
                "bias": {"to": "has_bias=", "default": True},
                "groups": "group=",
                "+pad_mode": {"value": "'pad'"},
            }
        },
    }
    probe.use(rules, target)
    text = """\
from {} import nn
class Net(nn.{}):
    def __init__(self):
        self.conv = nn.Conv2d(3, 8, 3, {})
    def {forward}(self, x):
        return super().{forward}(self.conv(x))
class Deeper(Net):
    def {forward}(self, x): ...
class Plain:
    def forward(self, x): ...
"""
    before = text.format("torch", "Module", "groups=1", forward="forward")
    arguments = 'group=1, has_bias=True, pad_mode="pad"'
    assert probe.port(before) == text.format("mindspore", "Cell", arguments, forward="construct")


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ("has(dim)", "torch.sum(x, 1)", "torch.sum(x)"),
        ("dim < 0", "torch.sum(x, -1)", "torch.sum(x, 1)"),
        ("known(dim > $keepdim)", "torch.sum(x, 2, True)", "torch.sum(x, 0, True)"),
        ("dim in (0, 2)", "torch.sum(x, dim=2)", "torch.sum(x, axis=1)"),
        ("dim is list and len(dim) == 2", "torch.sum(x, (0, n))", "torch.sum(x, [0])"),
        ("any(dim == 3)", "torch.sum(x, (0, 3))", "torch.sum(x, (0, 1))"),
        ("dtype == torch.int64", "torch.sum(x, dtype=torch.int64)", "torch.sum(x)"),
        ("known(keepdim == True)", "torch.sum(x, 0, True)", "torch.sum(x, 0, flag)"),
        ("literal(dim)", "torch.sum(x, [0, 1])", "torch.sum(x, [0, n])"),
        ("input holds bool", "torch.sum(~(x > 0) & (y < 1))", "torch.sum(x)"),
        ("input holds int", "torch.sum(torch.arange(3)[1:] * 2)", "torch.sum(torch.arange(3.0))"),
        ("input holds int", "torch.sum(x.long().view(-1))", "torch.sum(x.long() / 2)"),
        ("input holds int", "torch.sum(torch.tensor([[1]]))", "torch.sum(torch.tensor([n]))"),
        ("input holds float", "torch.sum(x.to(torch.half))", "torch.sum(torch.ones(1, dtype=d))"),
        ("aliased(input)", "v = x[0]; torch.sum(v)", "w = x + 1; torch.sum(w)"),
        ("aliased(input)", "v = x[0]; v += 1; torch.sum(v)", "w = -x; w += 1; torch.sum(w)"),
        ("sliced(input)", "torch.sum(x[0])", "torch.sum(x)"),
        ("through(input, 'data')", "torch.sum(x.data[0])", "torch.sum(x[0])"),
        ("unused", "torch.sum(x)", "y = torch.sum(x)"),
        ("consumed", "for y in torch.sum(x): ...", "next(torch.sum(x))"),
        ("decorates", "@torch.sum(x)\ndef f(): ...", "torch.sum(x)"),
        ("tested", "torch.sum(x) is None", "torch.sum(x) == 0"),
        ("followed_by('a=')", "torch.sum(x).a = 1", "torch.sum(x).a"),
        ("inside(torch.no_grad)", "with torch.no_grad(): torch.sum(x)", "with a: torch.sum(x)"),
    ],
)
def test_conditions(probe, condition, holds, fails):
    probe.use({"torch.sum": {"cases": [{"if": condition, "none": NOTE}]}})
    findings = probe.findings(f"import torch\n{holds}\n{fails}\n")
    assert [f["fix"] for f in findings if f["api"] == "torch.sum"] == ["none", "safe"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"parms": {}}, "unknown field: parms"),
        ({"params": {"inptu": "x"}}, "no such parameter: inptu"),
        ({"write": "$x + 1"}, "no such parameter: x"),
        ({"call": "@nowhere"}, "no such helper: @nowhere"),
        ({"cases": [{"if": "input ==", "none": NOTE}]}, "malformed condition"),
        ({"none": "English only."}, "an English and a Chinese sentence"),
        ({"use": ["nothing"]}, "no such preset"),
        ({"assumes": ["luck"]}, "may not assume: luck"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_cause(probe, rule, cause):
    probe.use({"torch.abs": rule})
    done = probe.attempt("explain", "torch.abs")
    assert done.returncode == 2
    assert "torch.abs: " in done.stderr.decode()
    assert cause in done.stderr.decode()


@pytest.mark.parametrize(
    ("body", "has_axes"),
    [
        ("y = x", False),
        ("b, c = x.shape; y = x", True),
        ("y = x; n = y.size(0)", True),
        ("y = x; n = y.shape[1:]", False),
        ("y = x; n = y.size(0) if z else 0", False),
        ("y = x; y[...] = 1", False),
        ("y = x[:, 0] > 0", True),
        ("y = x[0]", False),
        ("y = x.view(z, -1).float() * 2", True),
        ("y = x.view(z)", False),
        ("y = torch.Tensor.view(x, z)", False),
        ("y = torch.Tensor.nonzero(x)", True),
        ("y = torch.zeros(())", False),
        ("y = torch.softmax(torch.cat(x), 0)", True),
        ("y = torch.cat(x) @ z", False),
        ("y = torch.cat(x).sum()", False),
    ],
)
def test_has_axes(probe, body, has_axes):
    probe.use({"torch.abs": {"cases": [{"if": "has_axes(input)", "to": "paddle.shown"}]}})
    ported = probe.port(f"import torch\ndef f(x, z):\n    {body}\n    return torch.abs(y)\n")
    assert ("paddle.shown(y)" in ported) == has_axes


def test_a_name_without_a_rule_has_the_reason_of_its_missing_module(probe):
    probe.use({"torch.fx": {"none": NOTE}})
    found = probe.findings("import torch\ntorch.fx.passes.split(m)\ntorch.nn.Nothing()\n")
    assert [(f["code"], NOTE[0] in f["message"]) for f in found[1:]] == [
        ("unmapped", True),
        ("unmapped", False),
    ]


def test_a_group_gives_each_name_its_rule(probe):
    probe.use({"torch.{sin cos}h": {"write": "paddle.{}($input * 1j)"}})
    ported = probe.port("import torch\ntorch.sinh(a), torch.cosh(b)\n")
    assert ported.endswith("paddle.sin(a * 1j), paddle.cos(b * 1j)\n")


def test_a_doubt_holds_whichever_branch_is_taken(probe):
    cases = [{"if": "has(out)", "to": "paddle.other"}]
    probe.use({"torch.abs": {"cases": cases, "doubts": [{"if": "sliced(input)", "review": NOTE}]}})
    text = "import torch\ntorch.abs(a), torch.abs(a[0]), torch.abs(a[0], out=b)\n"
    assert [found["fix"] for found in probe.findings(text)[1:]] == ["safe", "review", "review"]


def test_a_conditional_value_that_does_not_apply_keeps_every_vararg(probe):
    probe.use({"torch.zeros": {"params": {"sizes": {"value": [["unused", "[$sizes]"]]}}}})
    ported = probe.port("import torch\ny = torch.zeros(2, 3)\ntorch.zeros(2, 3)\n")
    assert ported == "import paddle\ny = paddle.zeros(2, 3)\npaddle.zeros([2, 3])\n"


def test_members_of_dtypes_follow_their_rules(probe):
    probe.use({"torch.half": {}, "torch.dtype.is_floating_point": {"none": NOTE}})
    findings = probe.findings(
        "import torch\na = torch.half.is_floating_point, x.dtype.is_floating_point\n"
    )
    assert [(f["api"], f["fix"]) for f in findings[2:]] == [
        ("torch.dtype.is_floating_point", "none")
    ] * 2


def test_a_deleted_attribute_is_not_rewritten_as_a_read(probe):
    probe.use(
        {
            "torch.Tensor.grad": {
                "cases": [{"if": "not stored", "write": "paddle.read($self)"}],
                "any_receiver": True,
            }
        }
    )
    ported = probe.port("import torch\ndel a.grad, (b.grad, c)\nd = a.grad\n")
    assert ported == "import paddle\ndel a.grad, (b.grad, c)\nd = paddle.read(a)\n"


def test_a_finding_has_the_remarks_that_apply_to_its_arguments(probe):
    rows = {"input": "x", "p": {"differs": "usage", "if": "p < 0", "note": ["Negative.", "负。"]}}
    probe.use({"torch.dist": {"params": {**rows, "other": "y"}}})
    findings = probe.findings("import torch\ntorch.dist(a, b, 1)\ntorch.dist(a, other=b, p=-1)\n")
    head = "[Parameter usage differs] torch.dist → paddle.dist."
    assert [f["message"] for f in findings[1:]] == [
        head,
        head + " `other` → `y`: Only the name differs. `p`: Negative.",
    ]


def test_what_a_port_makes_uncertain_is_ported_in_the_same_run(probe):
    known = {"if": "known(self is tensor)", "to": "paddle.Tensor.split"}
    probe.use(
        {
            "torch.rsub": {"write": "$other - $input"},
            "torch.Tensor.split": {"cases": [known], "call": "@tensor_split"},
        }
    )
    before = "import torch\na = torch.rsub(x, y).split(2), torch.rsub(x, y)\nb = torch.nothing\n"
    ported = probe.port(before, "torchport_helpers")
    assert ported == (
        "import torch\nfrom torchport_helpers import tensor_split\n"
        "a = tensor_split(y - x, 2), y - x\nb = torch.nothing\n"
    )


def test_a_class_that_is_built_two_ways_is_not_compared_unmarked(probe):
    probe.use(
        {"torch.nn.ReLU": {"cases": [{"if": "has(inplace)", "call": "@ReLU"}], "fallback": "@ReLU"}}
    )
    lines = [
        "type(m) == ReLU",
        "{ReLU: 1}",
        "[ReLU]",
        "{'a': ReLU}",
        "f(ReLU)",
        "isinstance(m, ReLU)",
    ]
    findings = probe.findings("from torch.nn import ReLU\n" + "\n".join(lines))
    assert [f["fix"] for f in findings[1:]] == ["review"] * 3 + ["safe"] * 3
