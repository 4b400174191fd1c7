"""The alignment report and the mutation test, on APIs whose behaviour on Paddle 3.3.1 is known."""

import json

import pytest

from tests.conformance import alignment, data, mutation
from tests.conformance.case import Case, floats
from tests.conformance.forms import Depth
from tests.conformance.harness import DIFFERS

X = floats(4, 6)


@pytest.fixture
def thorough(harness, monkeypatch):
    monkeypatch.setattr(harness, "depth", Depth.USUAL)
    return harness


def test_the_command_says_which_form_fails_and_how(capsys):
    assert alignment.main(["tan", "--format", "json"])
    report = json.loads(capsys.readouterr().out)
    (result,) = report["apis"]
    assert (report["paddle"], result["api"]) == ("3.3.1", "torch.tan")
    assert (result["aligned"], result["rule"]) == (False, "holds")
    (by_name,) = [f for f in result["failures"] if "argument 'input'" in f["detail"]]
    assert "all keywords" in by_name["forms"]


def test_a_silent_difference_of_a_method_is_not_aligned(thorough):
    result = alignment.examine(thorough, "torch.Tensor.split", [Case("x.split(2, 1)", x=X)])
    assert result["aligned"] is False
    assert DIFFERS.lower() in [failure["kind"] for failure in result["failures"]]


def test_a_rule_that_the_swap_makes_unnecessary_is_named(thorough):
    cases = [Case("torch.tan(x)", x=X, respell=False)]
    result = alignment.examine(thorough, "torch.tan", cases)
    assert (result["aligned"], result["rule"]) == (True, "unnecessary")


def test_a_rule_that_paddle_breaks_is_named(thorough):
    case = Case("torch.exp(x) * (type(x).__module__ == 'torch')", x=X, respell=False)
    assert alignment.examine(thorough, "torch.exp", [case])["rule"] == "broken"


def test_only_a_broken_rule_is_noticed(harness):
    api, cases = "torch.tril", [Case("torch.tril(x, 1)", x=X)]
    rule = data.written_rules()[api]
    assert mutation.first_failure(harness, api, rule, cases) is None
    broken = dict(mutation.mutants(api, rule, ["diagonal"]))["diagonal is dropped"]
    assert mutation.first_failure(harness, api, broken, cases) == DIFFERS
