"""`check` and `fix` on files that lean on one another."""

import pytest

from tests.support.samples import CALLER, COMMON, HELPERS, LARGEST


def port_twice(project, *arguments):
    assert project.run("fix", *arguments).returncode == 0
    once = project.snapshot()
    assert project.run("fix", *arguments).returncode == 0
    assert project.snapshot() == once


def test_a_file_that_never_imports_torch_follows_its_callers(project):
    project.write({"util.py": LARGEST, "a_caller.py": CALLER})
    port_twice(project)
    assert project.read("util.py") == "import paddle\n\n\n" + LARGEST.replace(
        "x.max(0)", "paddle.compat.max(x, 0)"
    )


@pytest.mark.parametrize(
    "caller",
    [
        CALLER.replace("torch", "paddle"),
        CALLER.replace("torch.ones(4)", "'a b'"),
        "from util import largest\n\nlargest(thing)\n",
        '"""import torch\nimport util"""\n',
    ],
    ids=["paddle", "string", "neither", "docstring"],
)
def test_other_callers_leave_it_alone(project, caller):
    project.write({"util.py": LARGEST, "caller.py": caller})
    assert project.findings("util.py") == []


def test_a_script_that_only_imports_a_model_is_ported(project):
    project.write(
        {
            "model.py": "import torch\n\nnet = torch.nn.Tanh()\ndata = torch.ones(2, 2)\n",
            "run.py": "from model import data, net\n\nbest, where = net(data).max(1)\n",
        }
    )
    port_twice(project)
    assert "paddle.compat.max(net(data), 1)" in project.read("run.py")


def test_what_has_no_rewrite_in_such_a_file_stays_in_sight(project):
    project.write({"util.py": LARGEST.replace("x.max(0)", "x.max(0), x.chalf()"), "a.py": CALLER})
    project.run("fix")
    assert [(each["code"], each["api"]) for each in project.findings()] == [
        ("review-marker", "torch.Tensor.chalf")
    ]


@pytest.mark.parametrize(
    ("opening", "prefix"),
    [
        ("from common import *", ""),
        ("from common import cat, nn, torch", ""),
        ("import common", "common."),
    ],
)
def test_torch_names_that_another_file_hands_on_are_ported(project, opening, prefix):
    code = f"{prefix}nn.Linear(2, 2), {prefix}cat([{prefix}torch.ones(2)])"
    project.write({"common.py": COMMON, "user.py": f"{opening}\n\ny = {code}\n"})
    assert project.run("fix", "common.py").returncode == 1
    assert project.read("common.py") == COMMON
    assert "user.py takes this name" in project.findings("common.py")[0]["message"]
    port_twice(project)
    assert project.read("user.py").endswith("y = Linear(2, 2), paddle.cat([paddle.ones(2)])\n")
    assert "import torch" not in project.read("common.py")


def test_a_helper_does_not_displace_a_name_through_a_star_import(project):
    project.write(
        {
            "mine.py": "class Linear: ...\n",
            "net.py": "import torch\n\nlayer = torch.nn.Linear(2, 2)\n",
            "user.py": "from mine import *\nfrom net import *\n\nLinear()\n",
        }
    )
    port_twice(project)
    assert "import Linear as CompatLinear" in project.read("net.py")


def test_a_copy_is_ported_as_the_original_would_be(project):
    project.write(
        {
            "pkg/__init__.py": "",
            "pkg/util.py": LARGEST,
            "pkg/main.py": CALLER.replace("from util", "from pkg.util") + "torch.nn.Linear(2, 2)\n",
        }
    )
    assert project.run("fix", "pkg", "--out", "../copy").returncode == 0
    assert project.run("fix", "pkg").returncode == 0
    assert HELPERS in project.snapshot("pkg")
    assert project.snapshot("../copy") == project.snapshot("pkg")


def test_a_name_that_many_files_take_stays_until_all_are_ported(project):
    user = "from pkg import cat\n\ncat([])\n"
    project.write({"pkg/__init__.py": "from .compat import cat\n", "pkg/compat.py": COMMON})
    project.write({f"user_{n}.py": user for n in range(60)})
    assert project.run("fix", "pkg").returncode == 1
    port_twice(project)
    assert project.read("user_59.py") == "import paddle\n\npaddle.cat([])\n"


def test_a_package_module_named_like_a_standard_one_is_no_sign_of_a_script(project):
    layer = "import typing\nimport torch\nlayer = torch.nn.Linear(2, 3)\n"
    project.write({"pkg/__init__.py": "", "pkg/typing.py": "", "pkg/net.py": layer})
    project.run("fix")
    assert "from .torchport_helpers import Linear" in project.read("pkg/net.py")
