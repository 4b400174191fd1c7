"""`check` and `fix` on .ipynb files."""

import json
import re
import subprocess

import pytest

from tests.support.samples import HELPERS, helper_count, notebook


def sources(project, name="n.ipynb"):
    return ["".join(cell["source"]) for cell in json.loads(project.read(name))["cells"]]


def places(project):
    return [
        (each["cell"], each["line"], each["column"], each["api"]) for each in project.findings()
    ]


# `py.` marks what IPython runs as Python, and `torch.` what it does not.
CELLS = [
    '%matplotlib inline\n!echo torch.abs(x) "(\n?torch.abs\ntorch.sin??\npy.abs(x)',
    "files = !ls torch.abs(x)\nhome = %env HOME\npy.abs(x)",
    "for i in x:\n    !echo torch.abs(i)\nif x:\n    %cd ..\n    py.abs(x)",
    "!pip install a \\\n    torch.abs \\\n  b\npy.abs(x)\n",
    "pip install -U torch.abs\ncd ../torch.abs\nrun = py.abs(x)\nls (py.abs(x))",
    "%time y = py.abs(x)\n%timeit -n 10 -r3 -q py.abs(x)",
    "t = %timeit -o py.abs(x)\n%time !torch.abs",
    "if x:\n    %time for i in x: py.abs(i)\n    py.abs(x)\n%timeit with a: py.abs(x)",
    "\n%%time\npy.abs(x)",
    "%%capture out --no-stderr\n%%timeit -n 1 y = py.abs(x)\n!ls\npy.abs(y)",
    "%%bash\necho torch.abs(x) '''\ntorch.abs(x)",
    "%%writefile m.py\nimport torch\ntorch.abs(x)",
    "y = (1\n% py.abs(x)\n!= py.abs(x))\ny = 1 \\\n% py.abs(x)",
    "s = '''\n%time (\n!'''; py.abs(x)  # why?\ny %= py.abs(x)",
    "  y = py.abs(x)\n  !ls\n  py.abs(y)",
    "%%time\r\n!ls \\\r\n torch.abs\r\npy.abs(x['名🙂\\\\'])\r\n",
    "",
]


def test_python_among_magics_is_ported_and_nothing_else(project):
    def written(root):
        return notebook(f"import {root}", *(cell.replace("py.", f"{root}.") for cell in CELLS))

    project.write({"n.ipynb": written("torch")})
    assert places(project)[1:] == [
        (
            number,
            row,
            found.start() + 1 + len("rch") * line[: found.start()].count("py."),
            "torch.abs",
        )
        for number, cell in enumerate(CELLS, 2)
        for row, line in enumerate(cell.splitlines(), 1)
        for found in re.finditer(r"py\.", line)
    ]
    assert project.run("fix").returncode == 0
    assert project.read("n.ipynb") == written("paddle")


@pytest.mark.parametrize(
    "broken", ["f(1,", 's = """a', "for i in x:", "x = 1 + \\", "def f():\n    g(\n"]
)
def test_a_broken_cell_does_not_swallow_the_next(project, broken):
    text = notebook("import torch", broken, "torch.abs(x)", 'x)\n"""doc"""\ntorch.sin(x)')
    project.write({"n.ipynb": text})
    assert [(cell, api) for cell, _, _, api in places(project)] == [
        (1, "torch"),
        (2, None),
        (3, "torch.abs"),
        (4, "torch.sin"),
    ]
    assert "left as it is: in cell 2, line" in project.run("fix").err
    assert project.read("n.ipynb") == text


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize(
    "cells",
    [
        ["import torch", "%%time\nlayer = torch.nn.Linear(3, 2)"],
        ["!pip install a", "import os\nfrom torch import nn", "!ls", "layer = nn.Linear(3, 2)"],
        ["%%capture\nimport torch\n%time layer = torch.nn.Linear(3, 2)", "import os"],
        ["import torch", "from torch.nn import Linear", "layer = Linear(3, 2)"],
        ["import torch", "import torch.cuda", "layer = torch.nn.Linear(3, 2)", "import torch"],
        ["import torch", "%%timeit\nimport os", "layer = torch.nn.Linear(3, 2)"],
    ],
)
def test_helpers_land_in_a_cell_before_their_use(project, cells, ending):
    project.write({"n.ipynb": notebook(*(cell + ending for cell in cells)), "__init__.py": ""})
    assert project.run("fix").returncode == 0
    ported = sources(project)
    assert project.read("n.ipynb") == notebook(*ported)
    assert not (project.root / HELPERS).exists()
    assert all(cell.endswith("\n") == bool(ending) for cell in ported if cell)
    assert [cell[:5] for cell in ported if "%%" in cell] == [c[:5] for c in cells if "%%" in c]
    # What is defined under %%timeit does not outlast its cell.
    text = "\n".join(cell for cell in ported if not cell.startswith("%%timeit"))
    assert helper_count(text, "Linear") == 1
    assert text.index("import paddle") < text.index("class Linear") < text.index("layer = Linear(")
    compile(re.sub(r"(?m)^(%time |[%!].*)", "", text), "cells", "exec")


def test_markers_and_deletions_keep_a_magic_whole(project):
    layer = "torch.nn.Linear(3, 2)"
    cells = [f"%time {layer}", f"%%timeit {layer}\nx", f"%time for i in x: {layer}"]
    project.write(
        {"n.ipynb": notebook("import torch", *cells, "%time torch.backends.cudnn.benchmark = True")}
    )
    project.run("fix", "--style", "native")
    shown = [re.sub(r"# torchport: review.*", "#", cell) for cell in sources(project)[1:]]
    layer = "paddle.compat.nn.Linear(3, 2)"
    assert shown == [
        f"#\n%time {layer}",
        f"%%timeit {layer}\n#\nx",
        f"#\n%time for i in x: {layer}",
        "%time pass",
    ]


def test_a_port_that_does_not_fit_is_refused(project):
    text = notebook("  import torch\n  layer = torch.nn.Linear(3, 2)")
    project.write({"n.ipynb": text})
    done = project.run("fix")
    assert (done.returncode, project.read("n.ipynb")) == (2, text)
    assert "put that code in a plain cell" in done.err


ODD = (
    '\ufeff{"cells":[{"source":"# torch.abs(x)","cell_type":"markdown"},\r\n'
    '{"outputs":[{"data":[NaN,1.10,1e400,123456789012345678901234567890,"\\ud800\\u0000",\r\n'
    '{"source":["import torch"],"cell_type":"code"}]}],"cell_type" : "code",\r\n'
    '"source":"import ROOT\\n\\"\\u540d\\ud83d\\ude42\\/名\\"; ROOT.abs(x) \\u003c 1"},\r\n'
    '{"cell_type":"code","metadata":{"vscode":{"languageId":"sql"}},"source":"torch.abs(x)"},\r\n'
    '{"cell_type":"code","source":["", "y = ", "ROOT.a", "bs(x)\\nROOT.abs(y)"]}]}'
)


def test_every_other_byte_stays_in_place_in_a_copy_and_in_a_patch(project):
    ported = ODD.replace("ROOT", "paddle")
    project.write({"n.ipynb": ODD.replace("ROOT", "torch"), ".ipynb_checkpoints/n.ipynb": "{"})
    assert places(project)[1:3] == [(2, 2, 9, "torch.abs"), (4, 1, 5, "torch.abs")]
    assert "n.ipynb:cell 4:2:1: safe: " in project.run("check").out
    patch = project.run("fix", "--diff").stdout
    project.run("fix", "--out", "../out")
    assert project.read("../out/n.ipynb") == ported
    subprocess.run(["patch", "-p1", "--binary"], input=patch, cwd=project.root, check=True)
    assert project.read("n.ipynb") == ported


def test_a_notebook_sees_the_project_and_its_settings(project):
    project.write(
        {
            "n.ipynb": notebook("from common import F", "F.relu(x)"),
            "common.py": "import torch.nn.functional as F\n",
            "old.ipynb": notebook("import torch"),
            "torchport.json": '{"exclude": ["old.*"]}',
            "new.ipynb": "",
        }
    )
    found = {each["path"]: each["api"] for each in project.findings()}
    assert found == {"common.py": "torch.nn.functional", "n.ipynb": "torch.nn.functional.relu"}


def test_what_is_passed_over_is_mentioned(project):
    project.write(
        {name + ".ipynb": notebook("import torch", language=name) for name in ("R", "PYTHON 3")}
    )
    project.write({"typo.ipynb": notebook("import torch").replace('"code"', '"Code"')})
    assert [each["path"] for each in project.findings()] == ["PYTHON 3.ipynb"]
    assert project.run("check").err.splitlines() == [
        'torchport: R.ipynb: passed over, since its language is "R"',
        "torchport: typo.ipynb: cell 1 is passed over, "
        "since its cell_type is not code, markdown or raw",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"cells": [\n<<<<<<< HEAD\n', "line 2 is not valid JSON"),
        ('{"cells": []}\n\n}', "line 3 is not valid JSON"),
        ('{"cells": ["a\\', "line 1 is not valid JSON"),
        pytest.param("[" * 100_000, "line 1 is not valid JSON", id="deep"),
        ('{"worksheets": []}', "not a notebook of format 4"),
        ('{"cells": [1, {"cell_type": "code"}]}', "the source of cell 2 is missing"),
        ('{"cells": [{"cell_type": "code", "source": [1]}]}', "or is not UTF-8 text"),
    ],
)
def test_what_is_no_notebook_is_named_and_left(project, text, cause):
    project.write({"n.ipynb": text})
    done = project.run("fix")
    assert (done.returncode, project.read("n.ipynb")) == (2, text)
    assert done.err.startswith("torchport: n.ipynb: ") and cause in done.err


def test_an_ignore_comment_does_not_reach_the_next_cell(project):
    project.write({"n.ipynb": notebook("import torch\n# torchport: ignore", "torch.abs(x)")})
    assert [each["api"] for each in project.findings()] == ["torch", None, "torch.abs"]


@pytest.mark.parametrize(
    ("forward", "fix"),
    [(["y = net(x)", "loss = y.sum()"], "none"), (["y = net(x)\nloss = y.sum()"], "safe")],
)
def test_a_forward_function_is_not_spread_over_cells(project, forward, fix):
    cells = ["import torch\nnet = torch.nn.Linear(1, 2)", *forward, "loss.backward()"]
    project.write({"n.ipynb": notebook(*cells), "torchport.json": '{"target": "mindspore"}'})
    (step,) = [each for each in project.findings() if each["api"] == "torch.Tensor.backward"]
    assert (step["fix"], "merge them" in step["message"]) == (fix, fix == "none")
    project.run("fix")
    for source in sources(project):
        compile(source, "cell", "exec")
    assert (sources(project)[-1] == cells[-1]) == (fix == "none")
