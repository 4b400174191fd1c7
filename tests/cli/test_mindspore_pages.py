"""The pages for MindSpore, which follow its own comparisons with torch."""

import json


def explain(project, name, *flags):
    return project.run("explain", name, "--target", "mindspore", *flags).out


def test_the_table_has_a_kind_a_number_and_a_difference(project):
    page = explain(project, "torch.div", "--lang", "zh", "--format", "markdown")
    assert "| 分类 | 子类 | PyTorch | MindSpore | 差异 |\n|:--|:--|:--|:--|:--|\n" in page
    assert "| 参数 | 参数1 | input | input | - |\n|  | 参数2 | other | other |" in page
    assert "|  | 参数4 | out | - | 通用差异" in page


def test_a_page_shows_the_examples_that_its_rule_writes(project):
    examples = json.loads(explain(project, "torch.div", "--format", "json"))["examples"]
    assert [example["target"] for example in examples[:3]] == [
        "ops.div(input, other)",
        "div(input, other, rounding_mode='trunc')",
        "div(input, other, rounding_mode='floor')",
    ]
    assert "tensor_to(obj, tensor)" in explain(project, "Tensor.to")


def test_a_namesake_without_a_rewrite_is_not_said_to_be_alike(project):
    page = explain(project, "nn.FractionalMaxPool2d")
    assert "has a counterpart, which may not be used the same way" in page


def test_both_sides_show_every_overload(project):
    page = json.loads(explain(project, "Tensor.to", "--format", "json"))
    assert len(page["torch"]["signatures"]) == len(page["target"]["signatures"]) == 3


def test_common_parameters_are_explained_once(project):
    rows = json.loads(explain(project, "common", "--format", "json"))["parameters"]
    remarks = {row["torch"]: row["remark"] for row in rows}
    assert {"out", "device", "memory_format"} <= remarks.keys()
    assert f"| out | - | {remarks['out']} |" in explain(project, "common", "--format", "markdown")
    page = explain(project, "torch.abs", "--format", "markdown")
    assert "explain common" in page and remarks["out"] not in page
    assert project.run("explain", "common").returncode == 2


def test_a_page_says_what_its_rule_was_proven_on(project):
    assert "Proven on MindSpore 2.10.0, on the CPU" in explain(project, "torch.abs")
    assert "Proven" not in explain(project, "torch.fx.symbolic_trace")


def test_the_summary_names_the_behaviour_that_differs(project):
    page = json.loads(explain(project, "torch.Tensor.std", "--format", "json"))
    assert "divides by n" in page["summary"]
