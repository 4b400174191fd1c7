"""What a document learns from the other files of its project."""

import re

import pytest

from tests.protocol.clients import FULL, PULL
from tests.support.programs import ROOT

HEADER = "import torch\nfrom torch import nn\n"
CASES = dict(
    case.split("\n", 1)
    for case in (ROOT / "tests/fixtures/receivers.txt").read_text("utf-8").split("\n#### ")[1:]
)
MAIN = "import torch\nfrom lib import make\nmake().ndim\n"
TENSOR = "import torch\ndef make(): return torch.ones(2)\n"
ARRAY = "import numpy\ndef make(): return numpy.ones(2)\n"


def open_file(client, project, name):
    uri = (project.root / name).as_uri()
    client.open(uri, project.read(name))
    return uri


def receiver(client, uri, line):
    text = client.texts[uri].splitlines()[line]
    position = {"line": line, "character": text.index(".ndim") + 1}
    hover = client.request(
        "textDocument/hover", {"textDocument": {"uri": uri}, "position": position}
    )
    found = hover and re.search(
        r"Receiver: ([^.]*)\.", " ".join(hover["contents"]["value"].split())
    )
    return "-" if not found else "?" if "does not show" in found[1] else found[1]


@pytest.mark.parametrize("name", CASES)
def test_hover_shows_the_inferred_receiver(connect, project, name):
    main, *others = re.split(r"^--- (\S+)\n", CASES[name], flags=re.M)
    project.write({"main.py": HEADER + main, **dict(zip(others[::2], others[1::2], strict=True))})
    client = connect(rootUri=project.root.as_uri())
    uri = open_file(client, project, "main.py")
    marked = [(n, line) for n, line in enumerate(client.texts[uri].splitlines()) if "  # " in line]
    assert marked
    shown = [f"{line.partition('  # ')[0]}  # {receiver(client, uri, n)}" for n, line in marked]
    assert shown == [line for _, line in marked]


def test_an_unsaved_buffer_wins_until_it_is_closed(connect, project):
    project.write({"main.py": MAIN, "lib.py": TENSOR})
    client = connect(PULL)
    main, lib = (open_file(client, project, name) for name in ("main.py", "lib.py"))
    assert receiver(client, main, 2) == "a tensor of floats"
    client.change(lib, {"text": ARRAY})
    assert receiver(client, main, 2) == "-"
    client.close(lib)
    assert receiver(client, main, 2) == "a tensor of floats"


def test_files_that_change_or_appear_on_disk_are_read_again(connect, project):
    project.write({"main.py": MAIN})
    client = connect(PULL)
    main = open_file(client, project, "main.py")
    assert receiver(client, main, 2) == "?"
    for text, expected in [(TENSOR, "a tensor of floats"), (ARRAY + "\n\n", "-")]:
        project.write({"lib.py": text})
        client.notify("textDocument/didSave", {"textDocument": {"uri": main}})
        assert receiver(client, main, 2) == expected


def test_a_new_caller_brings_findings_to_a_file_that_is_open(connect, project):
    project.write({"util.py": "def halves(x):\n    return x.split(2)\n", "main.py": ""})
    client = connect()
    util, main = (open_file(client, project, name) for name in ("util.py", "main.py"))
    assert client.diagnostics(util) == []
    client.change(main, {"text": "import torch, util\nutil.halves(torch.ones(4))\n"})
    (found,) = client.diagnostics(util)
    assert "torch.Tensor.split" in found["message"]


def test_one_fix_ports_all_of_a_file_that_does_not_import_torch(connect, project):
    project.write(
        {
            "util.py": "def both(x):\n    return x.split(2), x.max(1)\n",
            "main.py": "import torch, util\nutil.both(torch.ones(4, 4))\n",
        }
    )
    client = connect(FULL)
    util = open_file(client, project, "util.py")
    ported = client.apply(client.actions(util, "split")[0])[util]
    assert "x.split" not in ported and "x.max" not in ported


def test_a_name_comes_through_star_imports_once_it_is_listed(connect, project):
    def listing(name):
        return f'{TENSOR}__all__ = [  # "make"\n    "{name}",\n]\n'

    hubs = {"lib/__init__.py": "from .parts import *\n", "lib/parts.py": "from .leaf import *\n"}
    project.write({"main.py": MAIN, **hubs, "lib/leaf.py": listing("other")})
    client = connect(PULL)
    main, leaf = (open_file(client, project, name) for name in ("main.py", "lib/leaf.py"))
    steps = [
        (listing("make"), "a tensor of floats"),
        (listing("other"), "?"),
        (TENSOR, "a tensor of floats"),
        (f'{TENSOR}__all__ = []\n__all__.append("make")\n', "a tensor of floats"),
        (f'"""\n__all__ = []\n"""\n{TENSOR}', "a tensor of floats"),
    ]
    assert receiver(client, main, 2) == "?"
    for text, expected in steps:
        client.change(leaf, {"text": text})
        assert receiver(client, main, 2) == expected


def test_a_caller_that_is_typed_in_another_file_gives_a_parameter_its_type(connect, project):
    caller = "import torch\nimport lib\n"
    project.write({"lib.py": "import torch\ndef f(x):\n    x.ndim\n", "main.py": caller})
    client = connect(PULL, rootUri=project.root.as_uri())
    lib, main = (open_file(client, project, name) for name in ("lib.py", "main.py"))
    assert receiver(client, lib, 2) == "?"
    client.change(main, {"text": f"{caller}lib.f(torch.ones(2))\n"})
    assert receiver(client, lib, 2) == "a tensor of floats"
