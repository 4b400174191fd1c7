"""What users wrote stays text in a hover, whether it comes from code or from a rule file."""

import json
from xml.etree import ElementTree

import markdown
import pytest

from tests.protocol.clients import MARKDOWN, URI

MARKUP = "*a* __b__ [c](d) ![e](f) ~~g~~ h|i"


def rendered(client, needle):
    page = client.hover(URI, needle)["contents"]["value"]
    html = markdown.markdown(page, extensions=["tables", "fenced_code"])
    return ElementTree.fromstring(f"<page>{html}</page>")


def tags(page):
    return [each.tag for each in page.iter() if each.tag != "code"]


def text_of(page):
    # This renderer, unlike CommonMark, keeps the backslash before these.
    return "".join(page.itertext()).replace("\\~", "~")


@pytest.mark.parametrize(
    "note",
    [MARKUP, "# a", "> a", "- a", "1. a", "    a", "```", f"a ` {MARKUP}", f"`` ` {MARKUP} ``"],
)
def test_a_note_of_ones_own_rule(connect, project, note):
    rules = {f"lib.{name}": {"kind": "function", "to": "paddle.abs"} for name in ("calm", "wild")}
    rules["lib.calm"]["review"], rules["lib.wild"]["review"] = "a", note
    project.write({"__r__ [a](b).json": json.dumps(rules)})
    client = connect(MARKDOWN, initializationOptions={"rules": ["__r__ [a](b).json"]})
    client.open(URI, "import lib\nlib.calm(x)\nlib.wild(x)\n")
    page = rendered(client, "wild")
    assert tags(page) == tags(rendered(client, "calm"))
    assert note.strip() in text_of(page)
    assert "__r__ [a](b).json" in text_of(page)


@pytest.mark.parametrize(
    ("code", "needle", "calm", "wild"),
    [
        ("y = torch.abs(f('''\n?\n'''))", "abs", "a", f"```\n{MARKUP}\n````"),
        ("class ?(torch.nn.Module): pass\n?().cuda()", "cuda", "A", "__A__"),
        ("y = getattr(torch, '_?', None)", "getattr", "a", f"` {MARKUP} `"),
    ],
)
def test_code_that_a_hover_quotes(connect, code, needle, calm, wild):
    client = connect(MARKDOWN)
    pages = []
    for text in (calm, wild):
        client.open(URI, f"import torch\n{code.replace('?', text)}\n")
        pages.append(rendered(client, needle))
    assert tags(pages[1]) == tags(pages[0])
    assert wild.strip("` ") in text_of(pages[1])


def test_stars_and_bars_in_a_table(connect, project):
    rule = {"overloads": ["(*args, mode: int | str = 0)"], "to": "paddle.abs"}
    rule["params"] = {"mode": {"unsupported": True, "note": "*args | <i>"}}
    project.write({"r.json": json.dumps({"lib.f": rule})})
    client = connect(MARKDOWN, initializationOptions={"rules": ["r.json"]})
    client.open(URI, "import lib\nlib.f(x)\n")
    page = client.hover(URI, "lib.f")["contents"]["value"]
    assert "\\*args \\| \\<i>" in page
