"""Where `fix` puts helpers."""

import subprocess
import sys

import pytest

from tests.support.programs import environment
from tests.support.samples import CONV, HELPERS, LINEAR, helper_count

GUARD = 'if __name__ == "__main__":\n    print(layer)\n'
RELATIVE = "from . import other\n"

# Each layout: its files, then the one file that defines Linear, then how a.py imports it.
LAYOUTS = {
    "lone script": ({"a.py": LINEAR, "b.py": "import os\n"}, "a.py", None),
    "imports a neighbour": ({"a.py": "import b\n" + LINEAR, "b.py": ""}, HELPERS, ""),
    "imported by a neighbour": ({"a.py": LINEAR, "b.py": "from a import layer\n"}, HELPERS, ""),
    "imported on a continued line": ({"a.py": LINEAR, "b.py": "import os, \\\n a\n"}, HELPERS, ""),
    "only named in a comment": ({"a.py": LINEAR, "b.py": "# import a\n"}, "a.py", None),
    "subpackage": (
        {"p/__init__.py": "", "p/q/__init__.py": "", "p/q/a.py": LINEAR, "p/b.py": LINEAR},
        f"p/{HELPERS}",
        "..",
    ),
    "relative import with no __init__": ({"p/a.py": RELATIVE + LINEAR}, f"p/{HELPERS}", "."),
    "module named as its package": (
        {"a/__init__.py": "from a.a import layer\n", "a/a.py": LINEAR},
        f"a/{HELPERS}",
        ".",
    ),
    "imports a module named as its package": (
        {"p/__init__.py": "", "p/p.py": "", "p/a.py": "import p.p\n" + LINEAR},
        f"p/{HELPERS}",
        ".",
    ),
    "script in a subpackage": (
        {"p/__init__.py": "", "p/q/__init__.py": "", "p/q/a.py": LINEAR + GUARD},
        "p/q/a.py",
        None,
    ),
    "module run with -m": (
        {"p/__init__.py": "", "p/a.py": RELATIVE + LINEAR + GUARD},
        f"p/{HELPERS}",
        ".",
    ),
    "stray __init__ above a package": (
        {"__init__.py": "", "train.py": "import p.a\n", "p/__init__.py": "", "p/a.py": LINEAR},
        f"p/{HELPERS}",
        ".",
    ),
    "stray __init__ beside scripts": (
        {"__init__.py": "", "train.py": "import a\n", "a.py": LINEAR},
        "a.py",
        None,
    ),
    "the name is taken": (
        {"p/__init__.py": "", f"p/{HELPERS}": "mine = 1\n", "p/a.py": LINEAR},
        "p/a.py",
        None,
    ),
}


@pytest.mark.parametrize(("files", "home", "dots"), LAYOUTS.values(), ids=LAYOUTS)
def test_placement(project, files, home, dots):
    project.write(files)
    assert project.run("fix").returncode == 0
    texts = {name: project.read(name) for name in project.snapshot()}
    assert [name for name, text in texts.items() if helper_count(text, "Linear")] == [home]
    assert helper_count(texts[home], "Linear") == 1
    (ported,) = (text for name, text in texts.items() if name.endswith("a.py"))
    imported = [line.split()[1] for line in ported.splitlines() if "torchport_helpers" in line]
    assert imported == ([] if dots is None else [f"{dots}torchport_helpers"])
    assert all(texts[name] == text for name, text in files.items() if "torch" not in text)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edited_helper_module_is_only_appended_to(project, newline):
    project.write({"__init__.py": "", "a.py": LINEAR})
    project.run("fix")
    edited = (project.read(HELPERS) + "mine = 1").replace("\n", newline)
    project.write({HELPERS: edited, "b.py": LINEAR + CONV})
    project.run("fix", "b.py")
    grown = project.read(HELPERS)
    assert grown.startswith(edited + newline)
    assert grown.count("\n") == grown.count(newline)
    assert (helper_count(grown, "Linear"), helper_count(grown, "Conv2d")) == (1, 1)


def test_out_places_nothing_outside_itself(project):
    project.write({"p/__init__.py": "", "p/q/__init__.py": "", "p/q/a.py": LINEAR})
    project.run("fix", "p/q", "--out", "p/out")
    assert [name for name in project.snapshot() if HELPERS in name] == [f"p/out/{HELPERS}"]


def test_a_type_test_holds_across_ported_files(project):
    project.write(
        {
            "p/__init__.py": "",
            "p/a.py": LINEAR,
            "b.py": LINEAR,
            "other/c.py": LINEAR,
            "main.py": "import b, other.c, p.a\nfrom torch import nn\n"
            "layers = [b.layer, other.c.layer, p.a.layer, nn.Linear(1, 1)]\n"
            "print([isinstance(each, nn.Linear) for each in layers])\n",
        }
    )
    assert project.run("fix").returncode == 0
    command = [sys.executable, "main.py"]
    output = subprocess.check_output(command, cwd=project.root, env=environment(), text=True)
    assert output.splitlines()[-1] == str([True] * 4)


def test_a_demo_in_a_package_shares_its_helpers_as_a_script_and_as_a_module(project):
    demo = "import torch\nif __name__ == '__main__':\n    print(torch.jit.is_scripting)\n"
    project.write({"p/__init__.py": "", "p/a.py": demo})
    project.run("fix")
    project.write({"p/a.py": project.read("p/a.py") + "import torch\n(torch._assert(1, ''))\n"})
    project.run("fix")
    ported = project.read("p/a.py")
    assert ported.count("__package__") == 1 and helper_count(ported, "is_compiling") == 0
    for command in (["p/a.py"], ["-m", "p.a"]):
        done = subprocess.run([sys.executable, *command], cwd=project.root, capture_output=True)
        assert b"is_compiling" in done.stdout, done.stderr


def test_helpers_that_were_written_for_another_target_are_not_reused(project):
    project.write({"p/__init__.py": "", "p/a.py": LINEAR})
    project.run("fix")
    shared = project.read("p/torchport_helpers.py")
    project.write({"p/b.py": LINEAR})
    project.run("fix", "p/b.py", "--target", "mindspore")
    assert helper_count(project.read("p/b.py"), "Linear") == 1
    assert project.read("p/torchport_helpers.py") == shared
