"""A package imports without torch, even if some of its functions are left to port by hand."""

import pytest

GUARD = """\
try:
    import torch
    import torch.fx  # for tracing
except ImportError:  # torchport: only what is left to port by hand needs this
    pass
"""
IMPORTS = "import torch\nimport torch.fx  # for tracing\n"
PORTED = "\n\ndef double(x):\n    return torch.cat([x, x])\n"
LEFT = "\n\ndef custom(x):\n    return torch.ops.mine.custom(x)\n"


def port(project, text, *arguments):
    project.write({"pkg/__init__.py": "", "pkg/ops.py": text})
    project.run("fix", *arguments)
    return project.read("pkg/ops.py")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_import_that_only_a_function_needs_is_guarded_once(project, newline):
    ported = port(project, (IMPORTS + PORTED + LEFT).replace("\n", newline))
    wanted = "import paddle\n" + GUARD + PORTED.replace("torch", "paddle") + LEFT
    assert ported == wanted.replace("\n", newline)
    assert "torch.ops.mine.custom" in [finding["api"] for finding in project.findings()]
    assert port(project, ported) == ported


def test_the_guard_goes_with_the_last_use(project):
    ported = port(project, IMPORTS + PORTED + LEFT).replace("torch.ops.mine.custom(x)", "x")
    assert port(project, ported).startswith("import paddle\n# for tracing\n\n\ndef double")


@pytest.mark.parametrize(
    "rest",
    [
        "custom = torch.ops.mine.custom\n",
        "def run(x, how=torch.ops.mine.custom):\n    return how(x)\n",
        "class Holder:\n    custom = torch.ops.mine.custom\n",
    ],
    ids=["module", "default", "class"],
)
def test_an_import_that_loading_needs_stays_bare(project, rest):
    assert port(project, IMPORTS + rest) == IMPORTS + rest


def test_an_annotation_needs_the_import_unless_it_is_deferred(project):
    text = IMPORTS + "def run(x: torch.ops.mine.Custom): ...\n"
    assert port(project, text) == text
    assert GUARD in port(project, "from __future__ import annotations\n" + text)


def test_a_lone_script_keeps_its_import_bare(project):
    project.write({"script.py": IMPORTS + LEFT})
    project.run("fix")
    assert project.read("script.py") == IMPORTS + LEFT


def test_each_library_has_its_own_guard(project):
    text = (
        "import torch\nfrom torchvision import io\n"
        + LEFT
        + "\n\ndef wrap(m):\n    io.unheard_of(m)\n"
    )
    assert port(project, text).count("try:\n") == 2
