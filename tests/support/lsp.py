"""An LSP client for tests and benchmarks."""

import json
import os
import re
import select
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tests.support.programs import TIMEOUT, environment

PUBLISH = "textDocument/publishDiagnostics"


def frame(message):
    if not isinstance(message, bytes):
        message = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(message), message)


def take_frame(pending):
    """Removes the first complete frame from a bytearray and returns its body."""
    end = pending.find(b"\r\n\r\n")
    if end < 0:
        return None
    stop = end + 4 + int(re.fullmatch(rb"Content-Length: (\d+)", pending[:end])[1])
    if len(pending) < stop:
        return None
    body = bytes(pending[end + 4 : stop])
    del pending[:stop]
    return body


def position(line, character):
    return {"line": line, "character": character}


def span(line, character, end_line, end_character):
    return {"start": position(line, character), "end": position(end_line, end_character)}


def columns(text, encoding):
    return len(text.encode()) if encoding == "utf-8" else len(text.encode("utf-16-le")) // 2


def position_at(text, index, encoding="utf-16"):
    lines = text[:index].split("\n")
    return position(len(lines) - 1, columns(lines[-1], encoding))


def index_at(text, where, encoding):
    lines = text.split("\n")
    if where["line"] >= len(lines):
        return len(text)
    line = lines[where["line"]]
    widths = [columns(line[:count], encoding) for count in range(len(line) + 1)]
    return sum(len(each) + 1 for each in lines[: where["line"]]) + widths.index(where["character"])


def apply_edits(text, edits, encoding="utf-16"):
    pieces, copied = [], 0
    for edit in edits:
        start, end = (index_at(text, edit["range"][side], encoding) for side in ("start", "end"))
        assert copied <= start <= end, "edits must be sorted, and must not overlap"
        pieces += [text[copied:start], edit["newText"]]
        copied = end
    return "".join(pieces) + text[copied:]


def saved_text(uri):
    """What an editor shows on opening the file, which it creates if need be."""
    path = Path(unquote(urlsplit(uri).path))
    return path.read_bytes().decode("utf-8-sig") if path.exists() else ""


class Client:
    def __init__(self, command, cwd=None, env=None, **options):
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            cwd=cwd,
            env=environment(**env or {}),
            **options,
        )
        self.pending = bytearray()
        self.unread = []
        self.last_id = 0
        self.texts = {}
        self.versions = {}
        self.capabilities = {}

    @property
    def encoding(self):
        return self.capabilities.get("positionEncoding", "utf-16")

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read_body(self):
        while (body := take_frame(self.pending)) is None:
            assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "the server hangs"
            chunk = os.read(self.process.stdout.fileno(), 1 << 18)
            assert chunk, f"the server has gone: {self.finish()}"
            self.pending += chunk
        return body

    def wait_for(self, wanted):
        """The first message, among those not yet taken, for which `wanted` holds."""
        checked = 0
        while True:
            if checked == len(self.unread):
                self.unread.append(json.loads(self.read_body()))
            if wanted(self.unread[checked]):
                return self.unread.pop(checked)
            checked += 1

    def incoming(self, method):
        return self.wait_for(lambda message: message.get("method") == method)

    def response(self, request_id):
        return self.wait_for(lambda each: "method" not in each and each["id"] == request_id)

    def notify(self, method, params=None):
        self.write(frame({"method": method, "params": params}))

    def send(self, method, params=None):
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        return self.last_id

    def request(self, method, params=None):
        response = self.response(self.send(method, params))
        assert "error" not in response, response
        return response["result"]

    def error_code(self, method, params=None):
        return self.response(self.send(method, params))["error"]["code"]

    def reply(self, request, result):
        self.write(frame({"id": request["id"], "result": result}))

    def settle(self):
        """Waits until everything sent so far is handled, and returns the messages not yet taken."""
        assert self.error_code("$/unknown") == -32601
        return self.unread

    def initialize(self, capabilities=None, **params):
        params = {"processId": None, "rootUri": None, "capabilities": capabilities or {}, **params}
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def open(self, uri, text, version=0):
        self.texts[uri], self.versions[uri] = text, version
        item = {"uri": uri, "languageId": "python", "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri, *changes):
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def splice(self, uri, start, end, new):
        """Edits this client's text by character index, and returns the change to send."""
        text = self.texts[uri]
        self.texts[uri] = text[:start] + new + text[end:]
        first, last = (position_at(text, index, self.encoding) for index in (start, end))
        return {"range": {"start": first, "end": last}, "text": new}

    def close(self, uri):
        del self.texts[uri], self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri):
        if "diagnosticProvider" in self.capabilities:
            return self.request("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]

        def is_current(message):
            params = message["params"] if message.get("method") == PUBLISH else {}
            return (params.get("uri"), params.get("version")) == (uri, self.versions[uri])

        return self.wait_for(is_current)["params"]["diagnostics"]

    def at(self, uri, needle):
        return position_at(self.texts[uri], self.texts[uri].index(needle), self.encoding)

    def hover(self, uri, needle):
        params = {"textDocument": {"uri": uri}, "position": self.at(uri, needle)}
        return self.request("textDocument/hover", params)

    def actions(self, uri, where, **context):
        """`where` is a range, or the text that the cursor stands before."""
        if isinstance(where, str):
            where = dict.fromkeys(("start", "end"), self.at(uri, where))
        context = {"diagnostics": [], **context}
        params = {"textDocument": {"uri": uri}, "range": where, "context": context}
        return self.request("textDocument/codeAction", params)

    def apply(self, action):
        """Applies an action as an editor does, and returns the new text of each file, unsaved."""
        edit = action.get("edit") or self.request("codeAction/resolve", action)["edit"]
        changes = dict(edit.get("changes", {}))
        for change in edit.get("documentChanges", []):
            if "edits" in change:
                uri = change["textDocument"]["uri"]
                # The helper module is only appended to, which suits any version of it.
                version = None if uri.endswith("helpers.py") else self.versions.get(uri)
                assert change["textDocument"]["version"] == version
                changes[uri] = change["edits"]
        for uri, edits in changes.items():
            text = apply_edits(
                self.texts[uri] if uri in self.texts else saved_text(uri), edits, self.encoding
            )
            if uri in self.texts:
                self.change(uri, self.splice(uri, 0, len(self.texts[uri]), text))
            else:
                self.open(uri, text)
        return {uri: self.texts[uri] for uri in changes}

    def finish(self):
        """Ends the input, and returns the exit status and all of stderr."""
        if self.process.returncode is None:
            try:
                self.process.communicate(timeout=TIMEOUT)
            finally:
                self.process.kill()
        self.errors.seek(0)
        return self.process.returncode, self.errors.read().decode(errors="replace")
