"""What holds of the port of any program. Each test is seeded; TORCHPORT_SEEDS=N runs more."""

import ast
import os
import random
import re

import pytest

from tests.properties.generator import KEPT, program
from tests.protocol.clients import FULL, PORT_KIND, PULL, URI, UTF8
from tests.support.lsp import apply_edits

SEEDS = range(int(os.environ.get("TORCHPORT_SEEDS", 2)))
TARGETS = ["paddle", "mindspore"]
TYPED = ["", "", "\n", " ", "(", ")", '"', "#", "中", "🙂", "torch.abs(x)", "nn.", "\n    y = "]


def programs(seed, count, size):
    chance = random.Random(seed)
    return [program(chance, size) for _ in range(count)]


def kept_comments(text):
    return sorted(re.findall(f"# {KEPT}[^\r\n]*", text))


def kept_lines(text):
    return re.findall(f"^[ \t]*s  =  .{KEPT}.*", text, re.M)


def left(client, uri):
    """The APIs that are reported with no rewrite, imports aside."""
    found = [each["data"] for each in client.diagnostics(uri)]
    return {each["api"] for each in found if each["fix"] == "none"} - {
        "torch",
        "torch.nn",
        "torch.nn.functional",
    }


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_port_parses_keeps_all_else_and_is_final(project, seed, target):
    files = {f"p/m{number}.py": text for number, text in enumerate(programs(seed, 30, 5))}
    project.write({**files, "p/__init__.py": ""})
    assert project.run("fix", "--target", target).err == ""
    for name, text in files.items():
        ported = project.read(name)
        assert ported != text
        ast.parse(ported)
        assert kept_comments(ported) == kept_comments(text)
        # A training step moves into a function, which indents it.
        trim = str.lstrip if target == "mindspore" else str
        assert list(map(trim, kept_lines(ported))) == list(map(trim, kept_lines(text)))
        assert ported.count("\r\n") == (ported.count("\n") if "\r" in text else 0)
    once = project.snapshot()
    project.run("fix", "--target", target)
    assert project.snapshot() == once


@pytest.mark.parametrize("seed", SEEDS)
def test_fix_changes_no_byte_outside_the_edits_that_an_editor_is_sent(connect, project, seed):
    client = connect(UTF8 if seed % 2 else {})
    expected = {}
    for number, text in enumerate(programs(seed, 5, 4)):
        project.write({f"{number}/a.py": text})
        client.open(URI, text)
        (action,) = client.actions(URI, "", only=[PORT_KIND])
        ported = apply_edits(text, action["edit"]["changes"][URI], client.encoding)
        expected[f"{number}/a.py"] = ported.encode()
    project.run("fix")
    assert project.snapshot() == expected


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", SEEDS)
def test_single_fixes_in_any_order_leave_nothing_that_the_file_port_takes(
    connect, project, seed, target
):
    chance = random.Random(seed)
    client = connect(FULL, initializationOptions={"target": target})

    def fix_one(uri):
        fixable = [each for each in client.diagnostics(uri) if each["data"]["fix"] != "none"]
        for diagnostic in chance.sample(fixable, len(fixable)):
            for action in client.actions(uri, diagnostic["range"]):
                if action.get("diagnostics") == [diagnostic] and action.get("isPreferred"):
                    return client.apply(action)
        return None

    for number, text in enumerate(programs(seed, 3, 3)):
        project.write({f"{number}/__init__.py": ""})
        single, whole = ((project.root / f"{number}/{name}.py").as_uri() for name in "ab")
        client.open(single, text)
        client.open(whole, text)
        client.apply(client.actions(whole, "", only=[PORT_KIND])[0])
        for _ in range(200):
            if not fix_one(single):
                break
            ast.parse(client.texts[single])
        assert client.actions(single, "", only=[PORT_KIND]) == [], client.texts[single]
        assert left(client, single) == left(client, whole), text
        assert kept_comments(client.texts[single]) == kept_comments(text)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("capabilities", [{}, {**UTF8, **PULL}])
def test_random_edits_give_the_diagnostics_of_a_fresh_open(connect, seed, capabilities):
    chance = random.Random(seed)
    client = connect(capabilities)
    client.open(URI, program(chance, 6).replace("\r", ""))
    undo = []
    found = 0
    for _ in range(100):
        changes = []
        for _ in range(chance.randint(1, 3)):
            text = client.texts[URI]
            if undo and chance.random() < 0.55:
                start, end, new = undo.pop()
            else:
                start = chance.randint(0, len(text))
                end = min(len(text), start + chance.choice([0, 0, 1, 5, 40]))
                new = chance.choice(TYPED)
                undo.append((start, start + len(new), text[start:end]))
            changes.append(client.splice(URI, start, end, new))
        client.change(URI, *changes)
        fresh = f"untitled:fresh-{client.versions[URI]}"
        client.open(fresh, client.texts[URI])
        diagnostics = client.diagnostics(URI)
        assert diagnostics == client.diagnostics(fresh), client.texts[URI]
        found += len(diagnostics)
        client.close(fresh)
    assert found > 100
