"""A notebook's cells, analysed as one text."""

import pytest

from tests.protocol.clients import FULL, PORT_KIND, execute
from tests.support.lsp import PUBLISH, span
from tests.support.samples import helper_count

CELLS = [
    "%matplotlib inline\n!pip install torch\nimport torch",
    "名 = 1\n%time y = torch.abs(x)\n",
    "%%bash\necho torch.sin(x)",
    "layer = torch.nn.Linear(3, 2)",
]


class Notebook:
    def __init__(self, client, uri, texts):
        self.client, self.uri = client, uri
        self.cells = [f"cell:{number}" for number in range(len(texts))]
        items = [self.item(cell, text) for cell, text in zip(self.cells, texts, strict=True)]
        cells = [{"kind": 2, "document": cell} for cell in self.cells]
        notebook = {"uri": uri, "notebookType": "jupyter-notebook", "version": 0, "cells": cells}
        client.notify(
            "notebookDocument/didOpen", {"notebookDocument": notebook, "cellTextDocuments": items}
        )
        client.change = self.change

    def item(self, cell, text, language="python"):
        self.client.texts[cell], self.client.versions[cell] = text, 0
        return {"uri": cell, "languageId": language, "version": 0, "text": text}

    def send(self, **cells):
        params = {"notebookDocument": {"uri": self.uri, "version": 1}, "change": {"cells": cells}}
        self.client.notify("notebookDocument/didChange", params)

    def change(self, cell, *changes):
        self.client.versions[cell] += 1
        document = {"uri": cell, "version": self.client.versions[cell]}
        self.send(textContent=[{"document": document, "changes": changes}])

    def splice(self, start, count, cells=(), opened=()):
        array = {
            "start": start,
            "deleteCount": count,
            "cells": [{"kind": 2, "document": cell} for cell in cells],
        }
        self.send(structure={"array": array, "didOpen": opened})

    def shown(self):
        """The APIs that were last pushed for each cell that has any."""
        pushed = [each["params"] for each in self.client.settle() if each.get("method") == PUBLISH]
        last = {each["uri"]: each["diagnostics"] for each in pushed}
        return {
            uri: [each["data"]["api"] for each in found] for uri, found in last.items() if found
        }


@pytest.fixture
def notebook(connect, project):
    project.write({"__init__.py": ""})
    return Notebook(connect(FULL), (project.root / "a.ipynb").as_uri(), CELLS)


def test_imports_are_seen_across_cells_and_magics_are_tolerated(notebook):
    client = notebook.client
    assert notebook.shown() == {
        "cell:0": ["torch"],
        "cell:1": ["torch.abs"],
        "cell:3": ["torch.nn.Linear"],
    }
    assert client.hover("cell:1", "abs")["range"] == span(1, 10, 1, 22)
    assert client.diagnostics("cell:1") == []  # or a client that pulls would show them twice
    params = {"textDocument": {"uri": "cell:1"}, "range": span(0, 0, 9, 0)}
    (hint,) = client.request("textDocument/inlayHint", params)
    assert hint["position"] == client.at("cell:1", "(x)")


def test_cells_change_move_come_and_go(notebook):
    client = notebook.client
    client.change("cell:1", client.splice("cell:1", 0, 0, "torch.cos(x)\n"))
    assert notebook.shown()["cell:1"] == ["torch.cos", "torch.abs"]
    notebook.splice(
        1,
        3,
        ["cell:3", "new", "prose"],
        [notebook.item("new", "torch.tan(x)"), notebook.item("prose", "torch.sin(x", "markdown")],
    )
    assert notebook.shown() == {
        "cell:0": ["torch"],
        "cell:3": ["torch.nn.Linear"],
        "new": ["torch.tan"],
    }
    notebook.splice(0, 1)
    assert notebook.shown() == {}


def test_closing_clears_every_cell(notebook):
    assert notebook.shown()
    notebook.client.notify("notebookDocument/didClose", {"notebookDocument": {"uri": notebook.uri}})
    assert notebook.shown() == {}


def test_one_fix_puts_its_import_in_the_cell_of_the_imports(notebook):
    changed = notebook.client.apply(notebook.client.actions("cell:1", "abs")[0])
    assert list(changed) == ["cell:0", "cell:1"]
    assert "import paddle" in changed["cell:0"].splitlines()
    assert changed["cell:1"] == CELLS[1].replace("torch", "paddle")


def test_the_whole_notebook_is_ported_with_its_helpers_inside(notebook):
    client = notebook.client
    execute(client, "torchport.portFile", notebook.uri)
    first, second, third, fourth = (client.texts[cell] for cell in notebook.cells)
    assert first.startswith("%matplotlib inline\n!pip install torch\n")
    assert helper_count(first + "\n" + second, "Linear") == 1
    assert second.endswith("%time y = paddle.abs(x)\n")
    assert (third, fourth) == (CELLS[2], "layer = Linear(3, 2)")
    assert notebook.shown() == {}


def test_nothing_is_ported_on_save(notebook):
    for kind in ["source", "source.fixAll", "notebook.source.fixAll", "quickfix", "refactor"]:
        assert notebook.client.actions("cell:1", span(0, 0, 2, 0), only=[kind]) == []


@pytest.mark.parametrize(("start", "count"), [(9, 0), (0, 9), (-1, 1), (1, -1)])
def test_no_edit_is_made_after_a_malformed_change(notebook, start, count):
    notebook.splice(start, count)
    assert "malformed" in notebook.client.incoming("window/logMessage")["params"]["message"]
    assert notebook.client.actions("cell:1", "abs", only=[PORT_KIND]) == []
