"""What is shown beside the code, and the requests about the mapping table."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.protocol.clients import FULL, URI, execute
from tests.support.lsp import span
from tests.support.samples import MODEL, NO_REWRITE

DOCUMENT = {"textDocument": {"uri": URI}}
MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}


def hints(client, where):
    found = client.request("textDocument/inlayHint", {**DOCUMENT, "range": where})
    return [(each["position"], each["label"]) for each in found]


def lenses(client):
    return [each["command"] for each in client.request("textDocument/codeLens", DOCUMENT)]


def test_inlay_hints_give_the_name_in_paddle(connect):
    client = connect()
    client.open(
        URI, "import torch\n名 = torch.abs(x)\ntorch.no_such(x)\ntorch.nn.Conv2d(1, 1, 1)\n"
    )
    first, second = hints(client, span(0, 0, 9, 0))
    assert first == (client.at(URI, "(x)"), "→ paddle.abs")
    assert second == (client.at(URI, "(1, 1"), "→ paddle.nn.Conv2D (helper)")
    assert hints(client, span(2, 0, 9, 0)) == [second]


def test_a_lens_counts_what_is_left_in_a_class_and_ports_it(connect):
    client = connect(FULL)
    client.open(URI, MODEL + "\n\nclass Done:\n    pass\n\n\nlast = torch.abs(x)\n")
    inside = [each for each in client.diagnostics(URI) if 6 <= each["range"]["start"]["line"] < 22]
    (lens,) = lenses(client)
    assert lens["title"] == f"Port to Paddle: {len(inside) - 1} safe, 1 with no rewrite"
    execute(client, lens["command"], *lens["arguments"])
    assert [(each["title"], each["command"]) for each in lenses(client)] == [
        ("Left to port: 1 with no rewrite", "")
    ]
    assert "last = torch.abs(x)" in client.texts[URI]


def test_hints_and_lenses_can_be_turned_off_live(connect):
    refreshing = {"refreshSupport": True}
    client = connect({"workspace": {"inlayHint": refreshing, "codeLens": refreshing}})
    client.open(URI, MODEL)
    assert hints(client, span(0, 0, 99, 0)) and lenses(client)
    settings = {"torchport": {"inlayHints": False, "codeLens": False}}
    client.notify("workspace/didChangeConfiguration", {"settings": settings})
    client.incoming("workspace/inlayHint/refresh")
    client.incoming("workspace/codeLens/refresh")
    assert hints(client, span(0, 0, 99, 0)) == lenses(client) == []


def test_a_call_that_the_port_deletes_is_faded(connect):
    client = connect()
    client.open(URI, "import torch\ntorch.backends.cudnn.benchmark = True\ntorch.abs(x)\n")
    assert [each.get("tags") for each in client.diagnostics(URI)] == [None, [1], None]


@pytest.mark.parametrize(
    ("language", "page"), [("en", "categories.md"), ("zh", "categories.zh.md")]
)
def test_a_code_links_to_its_explanation(connect, language, page):
    capabilities = {"textDocument": {"publishDiagnostics": {"codeDescriptionSupport": True}}}
    client = connect(capabilities, locale=language)
    client.open(URI, MODEL)
    for diagnostic in client.diagnostics(URI):
        link = urlsplit(diagnostic["codeDescription"]["href"])
        assert (Path(link.path).name, link.fragment) == (page, diagnostic["code"])
        assert f"### {link.fragment}\n" in Path(unquote(link.path)).read_text("utf-8")


def test_hover_on_a_keyword_picks_out_its_row(connect):
    client = connect(MARKDOWN)
    client.open(URI, "import torch\ntorch.cat(parts, dim=1)\n")
    plain, picked = (client.hover(URI, needle) for needle in ("cat", "dim"))
    assert picked["range"] == span(1, 17, 1, 20)
    lines = [each["contents"]["value"].splitlines() for each in (plain, picked)]
    (row,) = [after for before, after in zip(*lines, strict=True) if before != after]
    assert "dim" in row.split("|")[1]


def test_the_table_can_be_searched_and_read(connect):
    client = connect(MARKDOWN)
    rows = client.request("torchport/search", {"query": "conv2d", "limit": 3})
    assert len(rows) == 3
    (row,) = [each for each in rows if each["api"] == "torch.nn.Conv2d"]
    assert row["to"] == "paddle.nn.Conv2D"
    page = client.request("torchport/explain", {"api": row["api"]})
    assert page["kind"] == "markdown" and row["category"] in page["value"]
    assert client.request("torchport/search", {"query": "no such thing"}) == []
    assert client.request("torchport/explain", {"api": "torch.no_such"}) is None
    for method in ("torchport/search", "torchport/explain"):
        assert client.error_code(method, {}) == -32602


def test_a_diagnostic_carries_its_api_and_class(connect):
    client = connect()
    client.open(URI, NO_REWRITE)
    assert [each["data"] for each in client.diagnostics(URI)[1:]] == [
        {"api": "torch.abs", "fix": "safe"},
        {"api": "torch.no_such_function", "fix": "none"},
    ]
