"""`explain`: pages, their examples, lists, and the whole reference."""

import json
import re

import pytest

from mappings.tools import reference
from tests.support.programs import find_binary


def page(project, name, *options):
    done = project.run("explain", name, "--format=json", *options)
    assert done.returncode == 0, done.err
    return json.loads(done.out)


def test_a_page_in_each_format_and_language(project):
    text = project.run("explain", "nn.Linear")
    assert text.returncode == 0
    assert "in_features" in text.out
    assert "\n|" not in text.out
    assert "\n|" in project.run("explain", "nn.Linear", "--format", "markdown").out
    assert "参数" in project.run("explain", "nn.Linear", "--lang", "zh").out


@pytest.mark.parametrize(
    ("name", "api"),
    [
        ("F.pad", "torch.nn.functional.pad"),
        ("Tensor.view", "torch.Tensor.view"),
        ("nn.modules.conv.Conv2d", "torch.nn.Conv2d"),
        ("linalg.svd", "torch.linalg.svd"),
    ],
)
def test_short_names_and_second_paths(project, name, api):
    assert page(project, name)["api"] == api


def test_a_parameter_that_needs_a_rewrite_has_an_example(project):
    (example,) = page(project, "torch.tan")["examples"]
    assert (example["parameter"], example["fix"]) == ("out", "safe")
    code = "torch.tan(input, out=out)\n# Paddle{}\npaddle.assign(paddle.tan(input), out)\n"
    assert f"# PyTorch\n{code.format('')}" in project.run("explain", "torch.tan").out
    chinese = project.run("explain", "torch.tan", "--lang", "zh", "--format", "markdown").out
    assert f"```python\n# PyTorch 写法\n{code.format(' 写法')}```\n" in chinese


def test_a_composite_has_an_example_and_an_identical_api_has_none(project):
    text = project.run("explain", "aminmax").out
    assert "# Paddle, with a helper" in text
    assert text.count("\ndef ") == text.count("\ndef aminmax(") == 1
    assert page(project, "nn.Tanh")["examples"] == []


@pytest.mark.parametrize(("owner", "member"), [("torch.fft", "rfft"), ("torch.Tensor", "view")])
def test_a_module_or_class_lists_its_own_members(project, owner, member):
    names = [found["api"] for found in page(project, owner)["members"]]
    assert f"{owner}.{member}" in names
    assert {name.rpartition(".")[0] for name in names} == {owner}
    assert f"\n  {owner}.{member} → paddle." in project.run("explain", owner).out


@pytest.mark.parametrize("name", ["removable", "11", "Can be deleted", "可删除"])
def test_a_category_lists_its_apis(project, name):
    listed = page(project, name)
    assert (listed["category"], listed["code"]) == (11, "removable")
    assert {member["code"] for member in listed["members"]} == {"removable"}
    assert "torch.backends.cudnn.benchmark" in [member["api"] for member in listed["members"]]


def test_every_link_of_the_reference_index_leads_to_a_page(tmp_path):
    reference.write(str(find_binary()), tmp_path, "zh")
    index = (tmp_path / "index.md").read_text("utf-8")
    anchors = {
        f"{path.name}#{anchor}".removeprefix("index.md")
        for path in tmp_path.iterdir()
        for anchor in re.findall(r'<a id="(.*?)">', path.read_text("utf-8"))
    }
    assert set(re.findall(r"\]\((.*?)\)", index)) == anchors
    assert {"#missing", "torch.Tensor.md#torch.Tensor.T"} <= anchors
    assert "仅参数名不一致" in (tmp_path / "torch.md").read_text("utf-8")
