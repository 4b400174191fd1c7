"""`# torchport: ignore` and its kin."""

import re

import pytest

BOTH = "import paddle\nimport torch\n"

# In each, `keep.` marks a use that stays torch's, and `port.` one that is ported.
CASES = {
    "after the code": "a = keep.abs(x)  # torchport: ignore\nb = port.abs(x)\n",
    "among other directives": "a = keep.abs(x)  # noqa #torchport:ignore: why\nb = port.abs(x)\n",
    "by name": "a = keep.abs(port.sin(x))  # torchport: ignore[torch.abs]\n",
    "by short name": "keep.nn.functional.relu(port.sin(x))  # torchport: ignore[F.relu]\n",
    "by name and code": (
        "a = keep.abs(keep.nothing(port.sin(x)))  # torchport: ignore[torch.abs, unmapped]\n"
    ),
    "inside a ported call": "a = port.sin(keep.abs(x))  # torchport: ignore[torch.abs]\n",
    "above a statement": (
        "# torchport: ignore\n# why\n\na = [\n    keep.abs(x),\n    keep.sin(x),\n]\nport.abs(x)\n"
    ),
    "above an item": "a = [\n    # torchport: ignore\n    keep.abs(x),\n    port.sin(x),\n]\n",
    "above a header": "# torchport: ignore\nif (\n    keep.abs(x)\n):\n    port.sin(x)\n",
    "above a decorator": "# torchport: ignore\n@keep.no_grad()\ndef f(x):\n    port.sin(x)\n",
    "first in a block": "def f(x):\n    # torchport: ignore\n    keep.abs(x)\n    port.sin(x)\n",
    "after a call of many lines": "a = keep.abs(\n    port.sin(x)\n)  # torchport: ignore\n",
    "in the file": "keep.abs(x)\n# torchport: ignore-file[torch.abs]\nport.sin(keep.abs(x))\n",
    "not in a string": (
        "keep.abs(x)  # torchport: ignore\nport.abs(x), '# torchport: ignore'\n"
        "port.abs(x)  # torchport: ignored\n"
    ),
}


def spelled(text, ported):
    return re.sub(r"\bport\.", f"{ported}.", text.replace("keep.", "torch."))


@pytest.mark.parametrize("name", CASES)
def test_a_comment_silences_a_finding_and_keeps_fix_off_it(project, name):
    text = CASES[name]
    project.write({"a.py": "import torch\n" + spelled(text, "torch")})
    assert len(project.findings()) == len(re.findall(r"\bport\.", text))
    assert project.run("fix").returncode == 0
    assert project.read("a.py") == BOTH + spelled(text, "paddle")


def test_only_the_import_that_is_needed_stays(project):
    kept = "a = F.relu(x)  # torchport: ignore\n"
    project.write({"a.py": f"import torch\nimport torch.nn.functional as F\n{kept}torch.abs(x)\n"})
    assert project.run("fix").returncode == 0
    assert (
        project.read("a.py")
        == f"import paddle\nimport torch.nn.functional as F\n{kept}paddle.abs(x)\n"
    )


@pytest.mark.parametrize(
    "kept", ["# torchport: ignore\n# why\nimport torch\n", "import torch  # torchport: ignore\n"]
)
def test_an_ignored_import_stays_with_its_comment(project, kept):
    project.write({"a.py": f"{kept}torch.abs(x)\n"})
    assert project.run("fix").returncode == 0
    assert project.read("a.py") == f"import paddle\n{kept}paddle.abs(x)\n"


def test_an_ignored_method_keeps_the_tensor_methods_apart(project):
    kept = "def f(x: 'T'):\n    return x.size(0), x.split(2)  # torchport: ignore\n"
    project.write({"a.py": f"import torch\n{kept}"})
    project.run("fix")
    assert project.read("a.py").endswith(kept)
    assert project.findings() == []


def test_a_whole_file(project):
    text = (
        "# torchport: ignore-file\nimport torch\nimport torchaudio\ntorch.nothing(torch.abs(x))\n"
    )
    project.write({"a.py": text})
    assert project.findings() == []
    done = project.run("fix")
    assert (done.returncode, done.err, project.read("a.py")) == (0, "", text)


def test_an_unused_comment_is_reported_and_left(project):
    text = (
        "import torch\nx = 1  # torchport: ignore\n"
        "torch.abs(x)  # torchport: ignore[torch.sin]\n# torchport: ignore-file[missing]\n"
    )
    project.write({"a.py": text})
    unused = [each for each in project.findings() if each["code"] == "unused-ignore"]
    assert [(each["line"], each["column"], each["category"]) for each in unused] == [
        (2, 8, None),
        (3, 15, None),
        (4, 1, None),
    ]
    project.run("fix")
    assert project.read("a.py") == text.replace("import torch", "import paddle").replace(
        "torch.abs", "paddle.abs"
    )


def test_an_ignored_file_may_have_a_syntax_error(project):
    text = "# torchport: ignore-file\nimport torch\ntorch.abs(x)\nf(\n"
    project.write({"a.py": text})
    assert project.findings() == []
    done = project.run("fix")
    assert (done.returncode, done.err, project.read("a.py")) == (0, "", text)
