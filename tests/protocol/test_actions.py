"""Code actions, the port command, and where their helpers go."""

import pytest

from tests.protocol.clients import CREATING, FULL, PORT_KIND, RESOLVING, URI, UTF8, port_action
from tests.support.lsp import apply_edits, frame, span
from tests.support.samples import CONV, HELPERS, LINEAR, MODEL, PLAIN, PLAIN_PORTED, helper_count

PORT_FILE = {"command": "torchport.portFile", "arguments": [URI]}


def open_in_package(client, project, text, name="a.py"):
    project.write({"包 +/__init__.py": "", f"包 +/{name}": text})
    uri = (project.root / "包 +" / name).as_uri()
    client.open(uri, text)
    return uri, (project.root / "包 +" / HELPERS).as_uri()


def saved_helper_module(project):
    project.write({"包 +/__init__.py": "", "包 +/first.py": LINEAR})
    project.run("fix", "包 +/first.py")
    return project.read(f"包 +/{HELPERS}")


@pytest.mark.parametrize("capabilities", [{}, FULL])
def test_quick_fixes_come_innermost_first(connect, capabilities):
    client = connect(capabilities)
    client.open(URI, "import torch\ny = torch.sin(torch.abs(x))\nz = torch.cos(x)\n")
    inner, outer, whole, *_ = client.actions(URI, "abs")
    assert [each["kind"] for each in (inner, outer, whole)] == ["quickfix", "quickfix", PORT_KIND]
    assert [each.get("isPreferred") for each in (inner, outer, whole)] == [True, None, None]
    assert inner["diagnostics"][0] in client.diagnostics(URI)
    assert ("edit" in inner) == (capabilities != FULL)
    assert "y = torch.sin(paddle.abs(x))\nz = torch.cos(x)\n" in client.apply(inner)[URI]


def test_only_matches_on_dot_boundaries(connect):
    client = connect()
    client.open(URI, PLAIN)
    for only, kinds in [
        (["quickfix"], ["quickfix"] * 3),
        (["quick"], []),
        (["quickfix.other"], []),
        (["refactor"], []),
        ([PORT_KIND], [PORT_KIND]),
    ]:
        assert [each["kind"] for each in client.actions(URI, "abs", only=only)] == kinds


@pytest.mark.parametrize("whole", [span(0, 0, 3, 0), span(0, 0, 2, 16), span(0, 0, 9999, 0)])
def test_nothing_is_ported_on_save(connect, whole):
    client = connect(FULL)
    client.open(URI, PLAIN)
    for kind in ["source", "source.fixAll", "quickfix", "refactor", "refactor.rewrite", ""]:
        for trigger in (1, 2):
            assert client.actions(URI, whole, only=[kind], triggerKind=trigger) == []
    assert len(client.actions(URI, whole)) > 1
    assert len(client.actions(URI, whole, only=["quickfix", PORT_KIND])) == 1
    kinds = client.capabilities["codeActionProvider"]["codeActionKinds"]
    assert kinds == ["quickfix", PORT_KIND, "refactor.rewrite.port"]
    assert "documentFormattingProvider" not in client.capabilities


@pytest.mark.parametrize("style", ["faithful", "native"])
def test_the_other_style_is_the_second_quick_fix(connect, style):
    client = connect(FULL, initializationOptions={"style": style})
    client.open(URI, LINEAR)
    actions = client.actions(URI, "Linear", only=["quickfix"])[:2]
    assert len({each["title"] for each in actions}) == 2
    uses_helper = [
        "torchport helper" in str(client.request("codeAction/resolve", each)) for each in actions
    ]
    assert uses_helper == [style == "faithful", style == "native"]


def test_a_stale_action_is_refused(connect):
    client = connect(FULL)
    client.open(URI, PLAIN)
    action = port_action(client, URI)
    client.change(URI, client.splice(URI, 0, 0, "\n"))
    assert client.error_code("codeAction/resolve", action) == -32801
    client.close(URI)
    assert client.error_code("codeAction/resolve", action) == -32801
    client.open(URI, "\n" + PLAIN)
    assert client.error_code("codeAction/resolve", action) == -32801


def test_an_action_with_an_edit_resolves_to_itself(connect):
    client = connect()
    client.open(URI, PLAIN)
    action = port_action(client, URI)
    assert client.request("codeAction/resolve", action) == action


def test_no_edit_is_made_after_a_lost_change(connect):
    client = connect()
    client.open(URI, PLAIN)
    client.change(URI, {"range": {"start": None}, "text": "x"})
    assert "malformed" in client.incoming("window/logMessage")["params"]["message"]
    assert client.actions(URI, "abs") == []
    client.change(URI, {"text": PLAIN})
    assert client.actions(URI, "abs")


def test_a_port_that_would_not_parse_is_refused(connect):
    client = connect(FULL)
    client.open(URI, "import torch\ny = torch.ones(2)" + ".split(1)[0]" * 250 + "\n")
    response = client.response(client.send("codeAction/resolve", port_action(client, URI)))
    assert "would not parse" in response["error"]["message"]


def test_mended_text_never_reaches_an_edit(connect):
    client = connect(UTF8)
    text = "import torch\ny = torch.zeros(len('?'), requires_grad=True)\nz = torch.abs(x)\n"
    params = {"textDocument": {"uri": URI, "version": 0, "text": text}}
    client.write(frame({"method": "textDocument/didOpen", "params": params}).replace(b"?", b"\xff"))
    actions = client.actions(URI, span(0, 0, 3, 0))
    assert "paddle" in str(actions)
    assert "\\x1a" not in str([each["edit"] for each in actions])


def test_the_port_command(connect):
    client = connect(FULL)
    client.open(URI, PLAIN)
    command = client.send("workspace/executeCommand", PORT_FILE)
    request = client.incoming("workspace/applyEdit")
    assert client.settle() == []
    client.reply(request, {"applied": False, "failureReason": "It is read-only."})
    error = client.response(command)["error"]
    assert error["code"] == -32803 and "It is read-only." in error["message"]

    command = client.send("workspace/executeCommand", PORT_FILE)
    request = client.incoming("workspace/applyEdit")
    assert client.apply(request["params"]) == {URI: PLAIN_PORTED}
    client.reply(request, {"applied": True})
    assert client.response(command)["result"] is None

    assert client.request("workspace/executeCommand", PORT_FILE) is None
    assert "Nothing" in client.incoming("window/showMessage")["params"]["message"]


def test_the_port_command_needs_apply_edit(connect):
    client = connect()
    client.open(URI, PLAIN)
    assert client.error_code("workspace/executeCommand", PORT_FILE) == -32803


@pytest.mark.parametrize("text", [MODEL, MODEL.replace("\n", "\r\n"), "\ufeff" + MODEL.rstrip()])
@pytest.mark.parametrize("capabilities", [FULL, {**UTF8, "workspace": CREATING}])
@pytest.mark.parametrize("neighbour", ["other.py", "__init__.py"])
def test_the_server_makes_the_edits_of_fix(connect, project, text, capabilities, neighbour):
    project.write({"a.py": text, neighbour: ""})
    client = connect(capabilities)
    uri = (project.root / "a.py").as_uri()
    client.open(uri, text)
    ported = client.apply(port_action(client, uri))
    project.run("fix")
    assert ported[uri] != text
    assert ported == {
        (project.root / name).as_uri(): project.read(name)
        for name in project.snapshot()
        if name != neighbour
    }


def test_many_fixes_that_add_helpers_are_worked_out_on_one_text(connect, project):
    layers = ["Linear(3, 2)", "Conv2d(1, 2, 3)", "BatchNorm1d(3)", "Embedding(3, 2)", "GRU(3, 2)"]
    text = "import torch\n\n" + "".join(f"torch.nn.{layer}\n" for layer in layers)
    project.write({"a.py": text, "__init__.py": ""})
    client = connect({"workspace": CREATING})
    uri = (project.root / "a.py").as_uri()
    client.open(uri, text)
    for name in (layer.partition("(")[0] for layer in layers):
        assert f"class {name}(" in str(client.actions(uri, name, only=["quickfix"])[0]["edit"])


@pytest.mark.parametrize(
    "workspace_edit", [{}, {"resourceOperations": ["create"]}, {"documentChanges": True}]
)
def test_a_client_that_cannot_create_files_gets_inline_helpers(connect, project, workspace_edit):
    client = connect({"textDocument": RESOLVING, "workspace": {"workspaceEdit": workspace_edit}})
    uri, _ = open_in_package(client, project, LINEAR)
    ported = client.apply(port_action(client, uri))
    assert list(ported) == [uri]
    assert helper_count(ported[uri], "Linear") == 1


@pytest.mark.parametrize("uri", [URI, "file://"])
def test_a_document_with_no_path_gets_inline_helpers(connect, uri):
    client = connect(FULL)
    client.open(uri, "from . import other\n" + LINEAR)
    assert helper_count(client.apply(port_action(client, uri))[uri], "Linear") == 1


def test_an_unsaved_helper_buffer_is_added_to(connect, project):
    client = connect(FULL)
    first, helpers = open_in_package(client, project, LINEAR)
    action = client.request("codeAction/resolve", port_action(client, first))
    create = {"kind": "create", "uri": helpers, "options": {"ignoreIfExists": True}}
    assert action["edit"]["documentChanges"][0] == create
    text = client.apply(action)[helpers] + "# mine, with no newline"

    client.close(helpers)
    respelled = helpers.replace("%2B", "+").replace("%E5", "%e5")
    client.open(respelled, text, version=7)
    second, _ = open_in_package(client, project, LINEAR + CONV, "b.py")
    grown = client.apply(port_action(client, second))[respelled]
    assert grown.startswith(text + "\n")
    assert (helper_count(grown, "Linear"), helper_count(grown, "Conv2d")) == (1, 1)


def test_an_addition_lands_at_the_end_of_a_buffer_that_the_server_cannot_see(connect, project):
    unseen = saved_helper_module(project) + "def mine():\n    return 1\n"
    client = connect(FULL)
    uri, helpers = open_in_package(client, project, CONV)
    edit = client.request("codeAction/resolve", port_action(client, uri))["edit"]
    addition, _ = edit["documentChanges"]
    assert addition["textDocument"] == {"uri": helpers, "version": None}
    grown = apply_edits(unseen, addition["edits"])
    assert grown.startswith(unseen)
    assert helper_count(grown, "Conv2d") == 1


def test_a_helper_buffer_that_is_behind_the_disk_is_left_alone(connect, project):
    saved = saved_helper_module(project)
    client = connect(FULL)
    uri, helpers = open_in_package(client, project, CONV)
    client.open(helpers, saved[: saved.index("# torchport helper: Linear")])
    ported = client.apply(port_action(client, uri))
    assert list(ported) == [uri]
    assert helper_count(ported[uri], "Conv2d") == 1
