"""Framing, the lifecycle, and messages that are wrong."""

import json
import os
import pty
import random
import socket
import subprocess
import tty

import pytest

from tests.protocol.clients import FULL, PULL, URI, port_action
from tests.support.lsp import PUBLISH, frame, span, take_frame
from tests.support.programs import TIMEOUT, environment
from tests.support.samples import MODEL, PLAIN

OPEN = {"textDocument": {"uri": URI, "version": 1, "text": PLAIN}}
SESSION = b"".join(
    frame(message)
    for message in (
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": OPEN},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    )
)


def assert_whole_session(output):
    pending = bytearray(output)
    messages = [json.loads(body) for body in iter(lambda: take_frame(pending), None)]
    assert [each.get("id", each.get("method")) for each in messages] == [1, PUBLISH, 2]
    assert messages[2] == {"jsonrpc": "2.0", "id": 2, "result": None}
    assert not pending


def test_lifecycle(launch):
    client = launch("--stdio", "--clientProcessId=1", "--clientProcessId", "1")
    assert client.error_code("textDocument/hover") == -32002
    client.open(URI, PLAIN)
    client.initialize(PULL)
    assert client.diagnostics(URI) == []
    assert client.error_code("initialize", {}) == -32600
    assert client.request("shutdown") is None
    assert client.error_code("shutdown") == -32600
    client.notify("exit")
    assert client.process.wait(TIMEOUT) == 0


def test_exit_without_shutdown(connect):
    client = connect()
    client.notify("exit")
    assert client.process.wait(TIMEOUT) == 1


def test_end_of_input_is_exit(connect):
    client = connect()
    client.request("shutdown")
    assert client.finish() == (0, "")
    client = connect()
    client.write(b"Content-Length: 100\r\n\r\n{")
    assert client.finish() == (1, "")


def test_reply_to_a_client_that_has_left(project):
    reader, writer = os.pipe()
    os.close(reader)
    done = project.run("server", input=SESSION, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.err) == (0, "")


def test_files_as_input_and_output(project):
    project.write({"in": SESSION})
    with open(project.root / "in") as source, open(project.root / "out", "w") as sink:
        assert project.run("server", stdin=source, stdout=sink).returncode == 0
    assert_whole_session(project.snapshot()["out"])
    with open(project.root / "in") as source:
        assert_whole_session(project.run("server", stdin=source).stdout)
    assert project.run("server", stdin=subprocess.DEVNULL).returncode == 1


def test_one_socket_for_both_directions(project):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(SESSION)
        assert project.run("server", stdin=theirs, stdout=theirs).returncode == 0
        theirs.close()
        assert_whole_session(ours.makefile("rb").read())


def test_a_terminal_as_input(project):
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    os.write(ours, SESSION)
    assert_whole_session(project.run("server", stdin=theirs).stdout)
    assert os.get_blocking(theirs)
    os.close(ours)
    os.close(theirs)


def test_output_is_drained_before_exit(project):
    large = {"textDocument": {"uri": URI, "version": 1, "text": PLAIN + "torch.abs(x)\n" * 3000}}
    small, replacement = (
        frame({"method": "textDocument/didOpen", "params": params}) for params in (OPEN, large)
    )
    command = [project.binary, "server"]
    output = subprocess.check_output(
        command, input=SESSION.replace(small, replacement), env=environment(), timeout=TIMEOUT
    )
    assert len(output) > 1 << 18
    assert_whole_session(output)


def test_split_frames_and_other_headers(connect):
    client = connect()
    body = '{"jsonrpc":"2.0","id":"编号","method":"shutdown"}'.encode()
    header = b"Content-Type: application/vscode-jsonrpc\r\ncontent-LENGTH:%d\r\n\r\n" % len(body)
    for byte in header + body:
        client.write(bytes([byte]))
    assert client.response("编号")["result"] is None


@pytest.mark.parametrize("request_id", [0, -1, 2**53 + 1, 3.0, "", 'a"\n'])
def test_ids_are_echoed(connect, request_id):
    client = connect()
    client.write(frame({"id": request_id, "method": "$/nothing"}))
    response = client.response(request_id)
    assert (type(response["id"]), response["error"]["code"]) == (type(request_id), -32601)


def test_malformed_messages_are_answered_and_survived(connect):
    client = connect()
    for data, code in [
        (frame(b"{not json"), -32700),
        (frame(b""), -32700),
        (frame(b'{"a": \xe4\xb8'), -32700),
        (frame(b"[" * 100_000), -32700),
        (frame(rb'{"\u0000": 1}'), -32700),
        (frame({"id": 2**63, "method": "shutdown"}), -32700),
        (frame(b"[]"), -32600),
        (frame(b"3"), -32600),
        (frame({"method": 3}), -32600),
        (frame({"id": [], "method": "shutdown"}), -32600),
        (b"Content-Type: text\r\n\r\n{}", -32700),
        (b"Content-Length: -2\r\n\r\n{}", -32700),
        (b"Content-Length: " + b"9" * 30 + b"\r\n\r\n", -32700),
        (b'Content-Length: 3\r\n\r\n{"id": 1}', -32700),
        (frame(b" " * (64 * 1024 * 1024 + 1)), -32600),
    ]:
        client.write(data)
        assert client.response(None)["error"]["code"] == code, data[:40]
        assert client.settle() == []


def test_unknown_notifications_and_responses_are_ignored(connect):
    client = connect()
    client.notify("$/setTrace", {"value": "off"})
    client.notify("$/cancelRequest", {"id": 77})
    client.notify("$/cancelRequest")
    client.write(frame({"id": 5, "result": None}) + frame({"id": None, "error": {"code": 1}}))
    assert client.settle() == []


def test_a_cancelled_request_is_answered_once(connect):
    client = connect(PULL)
    client.open(URI, PLAIN)
    pull = {"method": "textDocument/diagnostic", "params": {"textDocument": {"uri": URI}}}
    cancel = {"method": "$/cancelRequest", "params": {"id": "old"}}
    client.write(frame({"id": "old", **pull}) + frame({"id": "new", **pull}) + frame(cancel))
    assert client.response("old")["error"]["code"] == -32800
    assert client.response("new")["result"]["items"]
    assert client.settle() == []


def test_parameters_of_the_wrong_shape(connect):
    client = connect(FULL)
    client.open(URI, PLAIN)
    document = {"textDocument": {"uri": URI}}
    action = port_action(client, URI)
    for method, params in [
        ("textDocument/diagnostic", None),
        ("textDocument/hover", document),
        ("textDocument/hover", {**document, "position": {"line": 1.5, "character": -1}}),
        ("textDocument/codeAction", {**document, "range": span(2, 0, 0, 0)}),
        ("codeAction/resolve", []),
        ("codeAction/resolve", {**action, "data": {**action["data"], "scope": 99}}),
        ("workspace/executeCommand", {"command": "other", "arguments": [URI]}),
        ("workspace/executeCommand", {"command": "torchport.portFile"}),
    ]:
        assert client.error_code(method, params) == -32602, (method, params)


def test_randomly_spoiled_parameters_each_get_one_answer(connect):
    chance = random.Random(1)
    junk = [None, True, -1, 2**62, 0.5, "", "\0", [], {}, [[]]]

    def spoil(value):
        if chance.random() < 0.1:
            return chance.choice(junk)
        if isinstance(value, dict):
            return {key: spoil(item) for key, item in value.items()}
        return [spoil(item) for item in value] if isinstance(value, list) else value

    client = connect(FULL)
    client.open(URI, MODEL)
    where = span(9, 20, 9, 24)
    params = {
        **port_action(client, URI),
        "textDocument": {"uri": URI, "version": 2, "text": MODEL},
        "range": where,
        "position": where["start"],
        "context": {"only": ["quickfix"]},
        "contentChanges": [{"range": where, "text": "nn.C"}],
        "settings": {"torchport": {"style": "native", "language": "zh"}},
    }
    notifications = [f"textDocument/did{verb}" for verb in ("Open", "Open", "Change", "Close")]
    requests = [f"textDocument/{name}" for name in ("hover", "codeAction", "diagnostic")]
    for _ in range(300):
        method = chance.choice([*notifications, "workspace/didChangeConfiguration"])
        client.notify(method, spoil(params))
        sent = client.send(chance.choice([*requests, "codeAction/resolve"]), spoil(params))
        assert len(client.response(sent).keys() & {"result", "error"}) == 1
    assert all("method" in message for message in client.settle())
