"""The harness is only worth its verdicts if it catches a wrong port."""

from pathlib import Path

import pytest

from tests.conformance import proofs
from tests.conformance.case import Case, floats
from tests.conformance.forms import ANNOTATED, Depth, forms_of, plain_form
from tests.conformance.harness import (
    DIFFERS,
    PORT_FAILS,
    TORCH_FAILS,
    UNSTABLE,
    WRONG_CLASS,
    Harness,
)
from tests.conformance.porting import Port
from tests.conformance.samples.sample import Sample


def judge(harness, code, ported, second=None, **options):
    """Judge `ported` as if the binary had written it for `code` and called it safe."""
    form = forms_of([Case(code, x=floats(2, 3), **options)], Depth.USUAL)[0]
    text, second_text = (
        f"import os, time, paddle\ndef case(x):\n    return {expression}\n"
        for expression in (ported, second or ported)
    )
    return harness.judge(form, Port(Path(), "", text, second_text))


def assert_fails(outcome, kind, detail):
    assert [failure[0] for failure in outcome.failures] == [kind]
    assert detail in outcome.failures[0][1]
    assert not outcome.is_proof


def test_a_right_port_passes(harness):
    assert judge(harness, "torch.exp(x)", "paddle.exp(x)").is_proof


@pytest.mark.parametrize(
    ("code", "ported", "detail"),
    [
        ("x * 2", "x * 2.001", "result: values"),
        ("x", "x.astype('float64')", "result: dtype"),
        ("x.sum()", "x.sum().reshape([1])", "result: shape"),
        ("x.numel()", "x.numel()", "result: type int"),
        ("x.unbind()", "list(x.unbind())", "result: type tuple"),
        ("x.max(1)", "tuple(paddle.compat.max(x, 1))", "result: fields"),
        ("x.detach()", "x", "result: requires_grad"),
        ("x * x", "x * x.detach()", "gradient of x"),
        ("x.detach().zero_()", "paddle.zeros_like(x)", "input x: values"),
        (
            "same_weights(nn.Linear(3, 2))",
            "same_weights(paddle.nn.Linear(3, 2))",
            "[weight]: shape",
        ),
    ],
)
def test_a_wrong_result_is_caught(harness, code, ported, detail):
    outcome = judge(harness, code, ported)
    assert_fails(outcome, DIFFERS, detail)
    assert ported in outcome.report()


def test_a_wrong_spread_is_caught(harness):
    code, ported = "torch.randn(200, 200)", "paddle.randn([200, 200])"
    assert judge(harness, code, ported, compare="distribution").is_proof
    assert_fails(judge(harness, code, ported + " * 1.1", compare="distribution"), DIFFERS, "std")


def test_rounding_passes_only_where_float64_agrees(harness):
    assert judge(harness, "x", "x + 2000 - 2000").is_proof
    assert_fails(judge(harness, "x", "x + 2000 - 1999.999"), DIFFERS, "result: values")


def judge_sample(harness, code, ported, outside=(), api="torch.exp"):
    sample = Sample(code, {"x": floats(2, 3)}, variant="function", callee="f", pattern=())
    sample.outside = set(outside)
    text = f"import paddle\ndef case(x):\n    return {ported}\n"
    port = Port(Path(), "", text, text, uses=[{"api": api}])
    return harness.judge(plain_form(sample, ANNOTATED), port)


def test_a_random_sample_is_compared_by_distribution(harness):
    assert judge_sample(harness, "torch.rand(3)", "paddle.rand([3])").is_proof
    assert_fails(judge_sample(harness, "torch.rand(3)", "paddle.rand([3]) * 2"), DIFFERS, "std")


def test_only_an_assumption_that_the_rule_names_excuses_a_sample(harness):
    excused = judge_sample(harness, "x", "-x", ["dtype"])
    assert not excused.failures and not excused.passes
    assert_fails(judge_sample(harness, "x", "-x", ["magnitude"]), DIFFERS, "values")
    assert_fails(judge_sample(harness, "x", "-x"), DIFFERS, "values")


def test_a_port_cannot_reach_torch(harness):
    assert_fails(judge(harness, "x", "__import__('torch')"), PORT_FAILS, "ModuleNotFoundError")


def test_a_broken_original_is_told_apart(harness):
    assert_fails(judge(harness, "x.view(7)", "x"), TORCH_FAILS, "invalid for input of size 6")


def test_a_double_rewrite_is_caught(harness):
    assert_fails(judge(harness, "1 - x", "1 - x", "1 - (1 - x)"), UNSTABLE, "1 - (1 - x)")


def test_an_unexpected_class_is_caught(harness):
    assert_fails(judge(harness, "x", "x", expect="review"), WRONG_CLASS, "review is expected")


def test_a_call_that_is_not_run_must_still_fit(harness):
    assert judge(harness, "x", "paddle.cuda.synchronize(0)", runs=False).is_proof
    outcome = judge(harness, "x", "paddle.cuda.synchronize(stream=0)", runs=False)
    assert_fails(outcome, PORT_FAILS, "does not fit")


def test_a_crash_or_a_hang_costs_one_program():
    with Harness(patience=5) as own:
        assert_fails(judge(own, "x", "os._exit(9)"), PORT_FAILS, "status 9")
        assert_fails(judge(own, "x", "time.sleep(600)"), PORT_FAILS, "no answer")
        assert judge(own, "x", "x").is_proof


def test_a_call_is_respelled():
    sources = "".join(
        f.source for f in forms_of([Case("torch.cumsum(x, dim=1)", x=floats(2))], Depth.ALL)
    )
    for spelling in (
        "torch.cumsum(input=x, dim=1)",
        "torch.cumsum(dim=1, input=x)",
        "torch.cumsum(x, 1)",
        "torch.cumsum(x, axis=1)",
        "torch.cumsum(x, dim=1, dtype=None, out=None)",
        "torch.cumsum(x, dim=given_0)",
        "torch.cumsum(*opaque([x]), **opaque({'dim': 1}))",
        "opaque(torch.cumsum)(x, dim=1)",
    ):
        assert spelling in sources


def test_a_branch_or_parameter_without_a_case_is_a_gap(harness):
    rule = {"gpu": False, "safe_branches": ["rule", "cases[0]"], "params": ["input", "out"]}
    forms = forms_of([Case("torch.exp(x)", x=floats(2))], Depth.USUAL)
    proven = proofs.reached(map(harness.judge, forms, harness.port(forms)))
    assert proofs.unproven({"torch.exp": rule}, proven) == {"torch.exp": ["cases[0]", "out="]}
    assert len(proofs.unproven({"torch.exp": rule}, set())["torch.exp"]) == 4
