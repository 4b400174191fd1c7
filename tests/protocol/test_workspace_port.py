"""Porting every file of the workspace at once."""

import random
import subprocess

import pytest

from tests.protocol.clients import FULL, execute
from tests.support.lsp import frame
from tests.support.samples import CONV, HELPERS, LINEAR, MODEL, PLAIN, PLAIN_PORTED, helper_count

PORT, PREVIEW, APPLY = (
    f"torchport.{name}" for name in ("portWorkspace", "previewWorkspace", "applyPreview")
)
FILES = {
    "包/__init__.py": "",
    "包/a.py": LINEAR,
    "包/b.py": MODEL.replace("\n", "\r\n"),
    "包/util.py": "def halves(x):\n    return x.split(2)\n",
    "main.py": "import torch\nfrom 包 import util\nutil.halves(torch.ones(4))\n",
    "plain.py": "print(1)\n",
    ".venv/lib.py": PLAIN,
    "node_modules/lib.py": PLAIN,
}


@pytest.fixture
def start(connect, project):
    def start(files, capabilities=FULL):
        project.write(files)
        return connect(capabilities, rootUri=project.root.as_uri())

    return start


def buffers(client, project):
    uris = {(project.root / name).as_uri(): name for name in [*project.snapshot(), f"包/{HELPERS}"]}
    return {uris[uri]: text for uri, text in client.texts.items()}


def changed_by_fix(project):
    before = project.snapshot()
    project.run("fix")
    return {
        name: text.decode() for name, text in project.snapshot().items() if text != before.get(name)
    }


def test_it_makes_the_edits_of_fix(start, project):
    client = start(FILES)
    client.open((project.root / "main.py").as_uri(), FILES["main.py"])
    action = next(
        each
        for each in client.actions((project.root / "main.py").as_uri(), "ones")
        if "command" in each
    )
    assert client.request("codeAction/resolve", action) == action
    result = execute(client, action["command"]["command"])["result"]
    assert "Files ported: 4" in client.incoming("window/showMessage")["params"]["message"]
    assert buffers(client, project) == changed_by_fix(project)
    assert {each["uri"] for each in result["files"]} == set(client.texts)
    assert [each["uri"].endswith(HELPERS) for each in result["files"] if each["isNew"]] == [True]
    assert result["fixed"] > 10 and result["skipped"] == []


def test_unsaved_text_is_what_gets_ported(start, project):
    client = start({"包/__init__.py": "", "包/a.py": LINEAR})
    execute(client, PORT)
    project.write({"包/b.py": PLAIN})
    client.open((project.root / "包/b.py").as_uri(), CONV + LINEAR)
    execute(client, PORT)
    texts = buffers(client, project)
    assert "torch." not in texts["包/b.py"] and "Conv2d" in texts["包/b.py"]
    assert [helper_count(texts[f"包/{HELPERS}"], name) for name in ("Linear", "Conv2d")] == [1, 1]


def test_a_client_that_cannot_create_files_gets_inline_helpers(start, project):
    client = start(
        {"包/__init__.py": "", "包/a.py": LINEAR, "包/b.py": LINEAR},
        {"workspace": {"applyEdit": True}},
    )
    execute(client, PORT)
    texts = buffers(client, project)
    assert {name: helper_count(text, "Linear") for name, text in texts.items()} == {
        "包/a.py": 1,
        "包/b.py": 1,
    }


def test_one_folder_and_the_excluded(start, project):
    settings = '{"exclude": ["old"]}'
    client = start(
        {"torchport.json": settings, **dict.fromkeys(["a.py", "x/b.py", "x/old/c.py"], PLAIN)}
    )
    execute(client, PORT, (project.root / "x").as_uri())
    assert buffers(client, project) == {"x/b.py": PLAIN_PORTED}
    assert execute(client, PORT, (project.root / "none").as_uri())["error"]["code"] == -32602


def test_faulty_settings_stop_it(start):
    client = start({"torchport.json": '{"exclude": "old"}', "old/a.py": PLAIN})
    assert "torchport.json" in execute(client, PORT)["error"]["message"]
    assert client.texts == {}


def test_files_that_cannot_be_edited_safely_are_named(start, project):
    left = {
        "broken.py": PLAIN + "def (\n",
        "gbk.py": ("# coding: gbk\n# 中文\n" + PLAIN).encode("gbk"),
        "return.py": PLAIN + "a = 1\rb = 2\n",
    }
    client = start({**left, "marked.py": "\ufeff" + PLAIN, "other.py": "def (\n"})
    result = execute(client, PORT)["result"]
    assert buffers(client, project) == {"marked.py": PLAIN_PORTED}
    assert [each["uri"].rsplit("/")[-1] for each in result["skipped"]] == list(left)
    for each, cause in zip(result["skipped"], ["syntax error", "gbk", "carriage"], strict=True):
        assert cause in each["reason"]


def test_a_preview_changes_nothing_and_is_what_gets_applied(start, project):
    client = start(FILES)
    preview = execute(client, PREVIEW)["result"]
    assert client.texts == {}
    client.open((project.root / "包/a.py").as_uri(), LINEAR)
    execute(client, APPLY, preview["id"])
    assert client.texts == {each["uri"]: each["text"] for each in preview["files"]}
    subprocess.run(["git", "apply"], input=preview["diff"].encode(), cwd=project.root, check=True)
    assert all(project.read(name) == text for name, text in buffers(client, project).items())
    assert execute(client, APPLY, preview["id"])["error"]["code"] == -32801


@pytest.mark.parametrize("name", ["包/a.py", "plain.py", f"包/{HELPERS}", "torchport.json"])
@pytest.mark.parametrize("is_saved", [True, False])
def test_a_preview_is_not_applied_to_what_has_changed(start, project, name, is_saved):
    client = start(FILES)
    preview = execute(client, PREVIEW)["result"]
    if is_saved:
        project.write({name: "{}\n"})
    elif name == "torchport.json":
        client.notify(
            "workspace/didChangeConfiguration", {"settings": {"torchport": {"style": "native"}}}
        )
    else:
        client.open((project.root / name).as_uri(), "{}\n")
    assert execute(client, APPLY, preview["id"])["error"]["code"] == -32801


def progress_of(client, token):
    return [
        each["params"]["value"]
        for each in client.settle()
        if each.get("method") == "$/progress" and each["params"]["token"] == token
    ]


def test_progress_goes_to_the_token_of_the_request(start):
    client = start(FILES)
    execute(client, PORT, workDoneToken="mine")
    first, *reports, last = progress_of(client, "mine")
    assert (first["kind"], first["cancellable"], last["kind"]) == ("begin", True, "end")
    percentages = [each["percentage"] for each in reports]
    assert len(percentages) > 2 and percentages == sorted(percentages) and percentages[-1] <= 100


def test_it_can_be_cancelled_and_other_requests_are_answered_meanwhile(start):
    client = start(FILES)
    command = {"command": PORT, "workDoneToken": 7}
    # In one write, so that the port cannot finish first.
    client.write(
        frame({"id": "port", "method": "workspace/executeCommand", "params": command})
        + frame({"id": "again", "method": "workspace/executeCommand", "params": {"command": PORT}})
        + frame({"method": "window/workDoneProgress/cancel", "params": {"token": 7}})
    )
    assert "already" in client.response("again")["error"]["message"]
    assert client.response("port")["error"]["code"] == -32800
    assert [each["kind"] for each in progress_of(client, 7)] == ["begin", "end"]
    assert execute(client, PORT)["result"]["fixed"]


@pytest.mark.parametrize("ending", ["$/cancelRequest", "shutdown"])
def test_a_long_port_stops_when_asked(start, ending):
    many = {f"m{number}.py": MODEL * 30 for number in range(400)}
    client = start(many, {**FULL, "window": {"workDoneProgress": True}})
    command = client.send("workspace/executeCommand", {"command": PORT})
    creation = client.incoming("window/workDoneProgress/create")
    client.reply(creation, None)
    assert client.incoming("$/progress")["params"]["token"] == creation["params"]["token"]
    (client.send if ending == "shutdown" else client.notify)(ending, {"id": command})
    assert client.response(command)["error"]["code"] == -32800


def test_each_request_is_answered_once_whatever_happens_meanwhile(start, project):
    files = {f"包/m{number}.py": MODEL for number in range(6)}
    client = start({**files, "包/__init__.py": ""}, {**FULL, "window": {"workDoneProgress": True}})
    choose = random.Random(0).choice
    folder = {"uri": (project.root / "包").as_uri()}
    asked = []

    def ask(method, **params):
        asked.append(client.send(method, params))

    def toggle():
        uri = (project.root / choose(list(files))).as_uri()
        client.close(uri) if uri in client.texts else client.open(uri, choose([MODEL, LINEAR]))

    def rewrite_settings():
        project.write({"torchport.json": f'{{"style": "{choose(["native", "faithful"])}"}}'})
        client.notify("workspace/didChangeWatchedFiles", {"changes": []})

    events = [
        toggle,
        toggle,
        rewrite_settings,
        lambda: ask("workspace/executeCommand", command=PREVIEW),
        lambda: ask("workspace/executeCommand", command=PREVIEW),
        lambda: ask("torchport/findings"),
        lambda: ask("workspace/diagnostic", previousResultIds=[]),
        lambda: client.notify("$/cancelRequest", {"id": choose(asked or [0])}),
        lambda: client.notify(
            "workspace/didChangeConfiguration",
            {"settings": {"torchport": {"target": choose(["paddle", "mindspore"])}}},
        ),
        lambda: client.notify(
            "workspace/didChangeWorkspaceFolders",
            {"event": {choose(["added", "removed"]): [folder]}},
        ),
    ]
    for _ in range(120):
        choose(events)()
        for _ in range(choose([0, 1, 8])):
            client.settle()  # each turn lets the port take a step
    for each in asked:
        client.response(each)
    assert [each for each in client.settle() if "method" not in each] == []
