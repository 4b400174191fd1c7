"""What real editors send that the specification leaves open."""

import os
import unicodedata

import pytest

from tests.protocol.clients import FULL, MARKDOWN, PULL, URI, port_action
from tests.support.lsp import PUBLISH, frame, span
from tests.support.samples import LINEAR, PLAIN, PLAIN_PORTED


def test_a_parent_that_cannot_be_seen_does_not_end_the_server(connect):
    client = connect(processId=2**31 - 1)
    client.open(URI, PLAIN)
    assert client.diagnostics(URI)
    assert client.request("shutdown") is None


@pytest.mark.parametrize(
    "uri",
    ["file://", "untitled:Untitled-1", "{}/c%3A/a%2Bb.py", "{}/C:/a+%e4%b8%ad.py", "{}/%ff.py"],
)
def test_a_uri_comes_back_as_it_was_spelled(connect, project, uri):
    uri = uri.format(project.root.as_uri())
    client = connect()
    item = {"uri": uri, "languageId": "", "version": 0, "text": PLAIN}
    client.texts[uri], client.versions[uri] = PLAIN, 0
    client.notify("textDocument/didOpen", {"textDocument": item})
    assert client.diagnostics(uri)
    assert client.apply(port_action(client, uri)) == {uri: PLAIN_PORTED}


def test_edits_have_the_line_ending_of_the_document(connect):
    client = connect(FULL)
    client.open(URI, LINEAR.replace("\n", "\r\n"))
    ported = client.apply(port_action(client, URI))[URI]
    assert ported.count("\n") == ported.count("\r\n") > 10


def test_an_import_goes_after_a_bom_that_the_client_sends(connect):
    client = connect(FULL)
    client.open(URI, "\ufeff" + PLAIN)
    assert client.apply(client.actions(URI, "abs")[0])[URI] == "\ufeff" + PLAIN_PORTED


def test_a_bom_on_disk_takes_no_column(connect, project):
    project.write({"a.py": "\ufeffimport torch; torch.abs(x)\n"})
    client = connect(rootUri=project.root.as_uri())
    assert client.incoming(PUBLISH)["params"]["diagnostics"][-1]["range"] == span(0, 14, 0, 26)


def test_a_file_name_that_is_not_unicode_does_not_spoil_a_message(connect, project):
    folder = os.fsdecode("中".encode()[:2])
    project.write({f"{folder}/a.py": PLAIN, f"{folder}/torchport.json": '{"style": 1}'})
    client = connect(rootUri=project.root.as_uri())
    assert "\ufffd/torchport.json" in client.incoming("window/showMessage")["params"]["message"]
    assert client.incoming(PUBLISH)["params"]["uri"].endswith("/%E4%B8/a.py")


def test_actions_come_from_the_range_and_not_from_the_diagnostics_that_are_sent(connect):
    client = connect(FULL)
    client.open(URI, PLAIN + "z = torch.sin(y)\n")
    stale = [client.diagnostics(URI)[-1], {"range": span(2, 4, 2, 9), "source": "ruff", "code": 1}]
    assert client.actions(URI, "abs", diagnostics=stale) == client.actions(URI, "abs") != []


def test_a_change_behind_a_request_does_not_fail_it(connect):
    client = connect(PULL)
    client.open(URI, PLAIN)
    pull = {
        "id": "pull",
        "method": "textDocument/diagnostic",
        "params": {"textDocument": {"uri": URI}},
    }
    change = {"textDocument": {"uri": URI, "version": 1}, "contentChanges": [{"text": ""}]}
    client.write(frame(pull) + frame({"method": "textDocument/didChange", "params": change}))
    assert client.response("pull")["result"]["items"]


def test_a_progress_token_that_the_client_refuses_is_not_used(connect, project):
    project.write({f"a{number}.py": PLAIN for number in range(200)})
    client = connect({**FULL, "window": {"workDoneProgress": True}}, rootUri=project.root.as_uri())
    command = client.send("workspace/executeCommand", {"command": "torchport.previewWorkspace"})
    creation = client.incoming("window/workDoneProgress/create")
    client.write(frame({"id": creation["id"], "error": {"code": -32603, "message": "no"}}))
    assert client.response(command)["result"]["fixed"]
    assert not [each for each in client.settle() if each.get("method") == "$/progress"]


def cells(text):
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_padded_table_fits_a_terminal_and_lines_up(connect, locale):
    client = connect(MARKDOWN, clientInfo={"name": "Neovim"}, locale=locale)
    client.open(URI, LINEAR)
    page = client.hover(URI, "Linear")["contents"]["value"]
    header, rule, *rows = page.split("```text\n")[1].split("```")[0].splitlines()
    assert max(map(cells, rows)) < 80
    assert cells(header.rpartition("  ")[0]) == cells(rule.rpartition("  ")[0])
    assert "<br" not in page
