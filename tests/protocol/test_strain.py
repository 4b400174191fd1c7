"""Floods, a client that stops reading, and messages that are lost or past the limits."""

import json
import random

import pytest

from tests.protocol.clients import FULL, PULL, URI
from tests.support.lsp import PUBLISH, Client, frame, span
from tests.support.programs import TIMEOUT, capped
from tests.support.samples import MODEL, PLAIN

OTHER = "untitled:two"
LIMIT = 64 << 20
CROWDED = PLAIN + "torch.abs(x)\n" * 300


def change(version, *changes):
    params = {"textDocument": {"uri": URI, "version": version}, "contentChanges": changes}
    return {"method": "textDocument/didChange", "params": params}


@pytest.fixture
def capped_client(plain_project):
    clients = []

    def start(megabytes, capabilities=None):
        command = [plain_project.binary, "server"]
        clients.append(Client(command, plain_project.root, preexec_fn=capped(megabytes, 30)))
        clients[-1].initialize(capabilities)
        return clients[-1]

    yield start
    assert [client.finish() for client in clients] == [(1, "")]


def test_a_flood_of_edits_cut_anywhere_leaves_the_buffer_in_step(connect):
    chance = random.Random(1)
    client = connect(PULL)
    client.open(URI, MODEL)
    flood = b""
    for version in range(1, 2000):
        at = chance.randint(0, len(MODEL))
        typed = chance.choice(["x", "\n", "中", "🙂("])
        edits = client.splice(URI, at, at, typed), client.splice(URI, at, at + len(typed), "")
        flood += frame(change(version, *edits))
    while flood:
        size = chance.choice([1, 17, 500, 20000])
        client.write(flood[:size])
        flood = flood[size:]
    client.open(OTHER, MODEL)
    assert client.diagnostics(URI) == client.diagnostics(OTHER) != []


def test_a_client_that_stops_reading_later_gets_the_newest_diagnostics(capped_client):
    client = capped_client(100)
    client.open(URI, CROWDED)
    # Each is more than the server reads at once, so it has a turn of its own.
    padding = frame({"method": "$/padding", "params": ["x" * 70000]})
    for version in range(1, 200):
        client.write(frame(change(version, {"range": span(1, 0, 1, 0), "text": "\n"})) + padding)
    client.versions[URI] = 199
    assert client.diagnostics(URI)[-1]["range"]["start"]["line"] == CROWDED.count("\n") - 1 + 199
    assert len([each for each in client.settle() if each["method"] == PUBLISH]) < 50


def test_exit_does_not_wait_for_ever_on_a_client_that_reads_nothing(connect):
    client = connect()
    client.open(URI, CROWDED * 3)
    client.send("shutdown")
    client.notify("exit")
    assert client.process.wait(TIMEOUT) == 0


BODY = json.dumps(change(1, {"range": span(0, 0, 0, 0), "text": "\n"})).encode()


@pytest.mark.parametrize(
    "data",
    [
        frame(BODY[:-1]),
        b"Content-Length: many\r\n\r\n" + BODY,
        b"Content-Length: 10\r\n\r\n" + BODY,
        BODY,
    ],
    ids=["broken JSON", "no length", "short length", "no header"],
)
def test_no_edit_is_made_of_a_document_whose_change_was_lost(connect, data):
    client = connect(FULL)
    client.open(URI, PLAIN)
    client.open(OTHER, PLAIN)
    client.write(frame(b"{no change"))
    assert client.actions(URI, "abs")
    client.write(data)
    assert client.actions(URI, "abs") == []
    assert "missed a change" in client.incoming("window/showMessage")["params"]["message"]
    assert client.actions(OTHER, "abs")
    client.close(URI)
    client.open(URI, PLAIN)
    assert client.actions(URI, "abs")


def test_a_message_past_the_limit_is_refused_at_its_header_and_never_held(capped_client):
    client = capped_client(48, FULL)
    client.open(URI, PLAIN)
    head, tail = json.dumps(change(1, {"text": "?"})).encode().split(b"?")
    client.write(b"Content-Length: %d\r\n\r\n" % (len(head) + LIMIT + len(tail)))
    assert "larger than 64 MiB" in client.response(None)["error"]["message"]
    client.write(head + b"x" * LIMIT + tail)
    assert client.actions(URI, "abs") == []
    client.change(URI, {"text": PLAIN})
    assert client.actions(URI, "abs")


def test_a_document_cannot_grow_past_the_limit(capped_client):
    client = capped_client(600, FULL)
    client.open(URI, PLAIN)
    for _ in range(2):
        client.change(URI, {"range": span(3, 0, 3, 0), "text": "#" * (LIMIT // 2)})
    assert "larger than 64 MiB" in client.incoming("window/logMessage")["params"]["message"]
    client.change(URI, {"text": PLAIN})
    assert client.actions(URI, "abs")
