"""The inputs that each fuzz target starts from, made of the fixtures and the shipped rules."""

import ast
import json
import random
import textwrap

from tests.properties.generator import IMPORTS, program
from tests.protocol.clients import FULL, MARKDOWN, UTF8
from tests.support.lsp import frame, span
from tests.support.programs import ROOT
from tests.support.samples import CALLER, LARGEST, LINEAR, MODEL, PLAIN, notebook

# All that the fuzzed server can see, from the root down.
FILES = {
    "w/torchport.json": '{"exclude": ["old"], "rules": ["r.json"]}',
    "w/r.json": '{"lib.f": {"kind": "function", "to": "paddle.abs"}}',
    "w/a.py": CALLER,
    "w/util.py": LARGEST,
    "w/p/__init__.py": "",
    "w/p/b.py": LINEAR,
    "w/n.ipynb": notebook(PLAIN),
}


def _exchanges():
    document = {"uri": "file:///w/a.py", "version": 1}
    where = span(2, 4, 2, 9)
    at = {"textDocument": document, "range": where, "position": where["start"]}
    changes = [{"range": where, "text": "中🙂\n"}, {"text": LINEAR}]
    cell = {"uri": "cell:1", "languageId": "python", "version": 0, "text": "%time " + PLAIN}
    cells = [{"kind": 2, "document": "cell:1"}]
    book = {"notebookDocument": {"uri": "file:///w/n.ipynb", "cells": cells}}
    structure = {"array": {"start": 1, "deleteCount": 0, "cells": cells}, "didOpen": [cell]}
    edited = {"structure": structure, "textContent": [{"document": cell, "changes": changes}]}
    folder = [{"uri": "file:///w/p"}]
    settings = {"style": "native", "ignore": ["F.relu"], "severity": {"safe": "off"}}
    settings |= {"exclude": ["**/[a-b]*.py"], "target": "mindspore", "language": "zh"}

    def request(method, params):
        return {"id": 7, "method": method, "params": params}

    def note(method, params):
        return {"method": method, "params": params}

    def command(name, *arguments):
        params = {"command": f"torchport.{name}", "arguments": arguments, "workDoneToken": 1}
        return request("workspace/executeCommand", params)

    opened = note("textDocument/didOpen", {"textDocument": {**document, "text": PLAIN}})
    applied = {"id": 1, "result": {"applied": True}}
    for name in ("hover", "codeAction", "diagnostic", "inlayHint", "codeLens"):
        yield [opened, request(f"textDocument/{name}", {**at, "context": {"only": ["quickfix"]}})]
    yield [opened, request("textDocument/codeAction", {**at, "context": {}})]
    for name in ("didChange", "didSave", "didClose"):
        yield [opened, note(f"textDocument/{name}", {**at, "contentChanges": changes}), None]
    for name in ("findings", "status", "search", "explain"):
        params = {"api": "torch.abs", "query": "abs", "limit": 3}
        yield [opened, request(f"torchport/{name}", params), None]
    for scope in range(8):
        data = {**document, "revision": 1, "scope": scope, "native": False, "start": 18, "end": 30}
        yield [opened, request("codeAction/resolve", {"data": {**data, "api": "torch.abs"}})]
    yield [opened, command("portRange", document["uri"], where), applied]
    yield [opened, command("portWorkspace"), None, applied]
    yield [command("portWorkspace", "file:///w"), note("$/cancelRequest", {"id": 7})]
    yield [command("previewWorkspace"), None, command("applyPreview", 4), applied]
    yield [request("workspace/diagnostic", {"previousResultIds": []}), None]
    yield [opened, note("workspace/didChangeConfiguration", {"settings": {"torchport": settings}})]
    event = {"event": {"added": folder, "removed": [{"uri": "file:///w"}]}}
    yield [None, note("workspace/didChangeWorkspaceFolders", event), None]
    yield [
        note("notebookDocument/didOpen", {**book, "cellTextDocuments": [cell]}),
        note("notebookDocument/didChange", {**book, "change": {"cells": edited}}),
        command("portFile", "cell:1"),
        note("notebookDocument/didClose", book),
    ]


def _sessions():
    for capabilities in (FULL, {**MARKDOWN, **UTF8, "workspace": {"applyEdit": True}}):
        params = {"rootUri": "file:///w", "capabilities": capabilities}
        start = [{"id": 0, "method": "initialize", "params": params}, {"method": "initialized"}]
        for exchange in _exchanges():
            yield start + exchange


def framing():
    for session in _sessions():
        yield b"Content-Type: a\r\n".join(frame(message) for message in session if message)


def messages():
    for session in _sessions():
        lines = [json.dumps(each, separators=(",", ":")) if each else "" for each in session]
        yield "\n".join([*lines, ""]).encode()


def _programs(chance):
    for path in sorted(ROOT.glob("tests/fixtures/*.txt")):
        for case in path.read_text("utf-8").split("\n#### ")[1:]:
            yield case.partition("\n")[2].split("----\n")[0]
    for path in sorted(ROOT.glob("tests/fixtures/training/*.py")):
        text = path.read_text("utf-8")
        yield from (IMPORTS + ast.get_source_segment(text, each) for each in ast.parse(text).body)
    for path in sorted(ROOT.glob("tests/conformance/cases*/*.py")):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        texts = [str(each.value) for each in nodes if isinstance(each, ast.Constant)]
        code = [textwrap.dedent(text) for text in texts if "(" in text]
        yield from (IMPORTS + text for text in chance.sample(code, min(8, len(code))))
    yield from (program(chance, 3) for _ in range(30))
    yield from (notebook("%%time\n" + PLAIN, "!ls\n%time torch.nn.Linear(3, 2)"), notebook(MODEL))


def rewriter():
    chance = random.Random(0)
    for text in _programs(chance):
        for options in (chance.randrange(2), chance.randrange(64)):
            yield bytes([options]) + text.encode()


def rules():
    chance = random.Random(0)
    entries = json.loads((ROOT / "tests/fixtures/engine-rules.json").read_text("utf-8"))
    for path in sorted(ROOT.glob("mappings/paddle/rules/*.json")):
        shipped = list(json.loads(path.read_text("utf-8")).items())
        entries.update(chance.sample(shipped, min(5, len(shipped))))
    entries["lib.{f g}"] = {"overloads": ["(x: Tensor, *, dim=-1) -> Tensor"], "to": "new.{}"}
    entries["lib.A"] = {"base": "torch.nn.Module", "result": "Tensor", "to": "new.A"}
    entries["torch.newer"] = {"Matcher": "ChangePrefixMatcher"}
    for name, rule in entries.items():
        used = name.replace("{", "").split()[0].replace("torch.Tensor.", "torch.ones(2).")
        code = f"import torch, lib\ny = {used}(x, 1, dim=0)\n{used}(x)\n{used} = {used}\n"
        yield f"{json.dumps({name: rule}, ensure_ascii=False)}\n{code}".encode()


TARGETS = {target.__name__: target for target in (framing, messages, rewriter, rules)}
