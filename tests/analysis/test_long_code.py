"""Long definitions are parsed in parts, and runs of comments as one line. Neither may show."""

import pytest

METHOD = """
    def step_{0}(self, x):
        # one
            # two

        # three
        return torch.abs(x) + {0}
"""


def long_class(middle=""):
    methods = [METHOD.format(number) for number in range(40)]
    return "".join(["import torch\n@keep\nclass Net:", *methods[:20], middle, *methods[20:]])


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_method_of_a_long_class_is_ported(probe, ending):
    text = long_class().replace("\n", ending)
    assert probe.port(text) == text.replace("torch", "paddle")


def test_the_last_part_of_a_function_sees_the_names_of_the_first(probe):
    filler = "".join(f"    value_{number} = {number}\n" for number in range(200))
    text = f"import torch\ndef f(torch):\n{filler}    return torch.abs(1)\ntorch.ones(1)\n"
    assert [finding["api"] for finding in probe.findings(text)] == ["torch", "torch.ones"]


def test_an_error_in_one_part_leaves_the_others(probe):
    findings = probe.findings(long_class("    y = f(a=1, 2)\n"))
    assert [finding["api"] for finding in findings] == [
        "torch",
        *["torch.abs"] * 20,
        None,
        *["torch.abs"] * 20,
    ]


def test_each_comment_of_a_run_is_read(probe):
    comments = "# more\n" * 10_000
    text = f"import torch\n{comments}# torchport: ignore\n{comments}torch.abs(x)\ntorch.ones(1)\n"
    assert "torch.ones" in (apis := [finding["api"] for finding in probe.findings(text)])
    assert "torch.abs" not in apis
