"""The server beside `ruff server`, and beside itself."""

import contextlib
import functools
import itertools
import json
import statistics
import tempfile
import time
from pathlib import Path

from tests.bench.measures import Figure, milliseconds_since, package
from tests.support.lsp import Client, frame
from tests.support.programs import find_binary

# Files of about 300 and 1,500 lines that are dense in torch calls.
FILES = ["layers/mlp.py", "models/gemma4_vit.py"]
TYPED = "\n        y{} = torch.cat([x, torch.abs(x)], dim=1)"
STARTS = 21
TYPING_ROUNDS = 5
EDITS = 100_000
# VS Code and Neovim both pull diagnostics, and ask for an action's edit only when it is chosen.
CAPABILITIES = {
    "textDocument": {
        "diagnostic": {},
        "codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}},
    },
    "workspace": {"diagnostics": {"refreshSupport": True}},
    "window": {"workDoneProgress": True},
}


def commands():
    return [find_binary(), "server"], ["ruff", "server"]


def request(method, uri, **params):
    params = {"textDocument": {"uri": uri}, **params}
    return frame({"id": "timed", "method": f"textDocument/{method}", "params": params})


def await_answer(client, began):
    """Milliseconds until the answer's last byte, before this client parses it, and the answer."""
    while True:
        body = client.read_body()
        elapsed = milliseconds_since(began)
        message = json.loads(body)
        if message.get("id") == "timed":
            return elapsed, message["result"]
        client.unread.append(message)
        if "id" in message:
            client.reply(message, None)


def ask(client, data):
    began = time.perf_counter()
    client.write(data)
    return await_answer(client, began)


def launch(command, root, path):
    """A server with the file open, and the milliseconds that its first diagnostics took."""
    text = path.read_text("utf-8")
    began = time.perf_counter()
    client = Client(command, cwd=root)
    client.initialize(CAPABILITIES, rootUri=root.as_uri())
    client.open(path.as_uri(), text)
    client.write(request("diagnostic", path.as_uri()))
    elapsed, report = await_answer(client, began)
    assert report["items"] or command[0] == "ruff", "nothing was found, so the times mean nothing"
    return client, elapsed


def press(client, uri, edit):
    client.versions[uri] += 1
    document = {"uri": uri, "version": client.versions[uri]}
    params = {"textDocument": document, "contentChanges": [client.splice(uri, *edit)]}
    change = frame({"method": "textDocument/didChange", "params": params})
    return ask(client, change + request("diagnostic", uri))[0]


def typing(text, number):
    """Types a line into a method in the middle of the file, then deletes it, a key at a time."""
    at = text.index("\n        return ", len(text) // 2)
    typed = [(at + count, at + count, key) for count, key in enumerate(TYPED.format(number))]
    return typed + [(index, index + 1, "") for index, _, _ in reversed(typed)]


def megabytes(client, field):
    lines = Path(f"/proc/{client.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def percentile_99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def places():
    """Each file alone in a folder, and where it stands in timm: a label, the folder, the file."""
    for name in FILES:
        path = package("timm") / name
        label = f"{len(path.read_bytes().splitlines())} lines"
        with tempfile.TemporaryDirectory() as folder:
            alone = Path(folder, path.name)
            alone.write_bytes(path.read_bytes())
            yield f"{label}, alone", alone.parent, alone
        yield f"{label}, in timm", package("timm").parent, path


def start():
    """from spawning the server to its first diagnostics; torchport and ruff."""
    for label, root, path in places():
        times = [], []
        # The two take turns, so that a busy machine slows both alike.
        for _ in range(STARTS):
            for command, own in zip(commands(), times, strict=True):
                client, elapsed = launch(command, root, path)
                own.append(elapsed)
                client.finish()
        yield Figure(f"{label}, ms", *map(statistics.median, times), 1)


@functools.cache
def typing_sessions():
    """For each place, its label, and both servers' keystroke times and peak memory."""
    sessions = []
    for label, root, path in places():
        clients = [launch(command, root, path)[0] for command in commands()]
        text = path.read_text("utf-8")
        keys = [key for number in range(TYPING_ROUNDS) for key in typing(text, number)]
        times = [[press(client, path.as_uri(), key) for client in clients] for key in keys]
        peaks = [megabytes(client, "VmHWM") for client in clients]
        sessions.append((label, list(zip(*times, strict=True)), peaks))
        for client in clients:
            client.finish()
    return sessions


def keystroke():
    """from one change to fresh diagnostics; torchport and ruff."""
    for label, times, _ in typing_sessions():
        yield Figure(f"{label}, median, ms", *map(statistics.median, times), 1)
        yield Figure(f"{label}, 99th percentile, ms", *map(percentile_99, times), 1)


def memory():
    """the peak after the keystrokes; torchport and ruff."""
    for label, _, peaks in typing_sessions():
        yield Figure(f"{label}, MB", *peaks, 1)


def has_progress(client, kind):
    reports = (each["params"] for each in client.unread if each.get("method") == "$/progress")
    return any(report["value"]["kind"] == kind for report in reports)


def scan():
    """while the server scans transformers, and once it has finished."""
    path = package("transformers") / "models" / "llama" / "modeling_llama.py"
    client, _ = launch(commands()[0], package("transformers").parent, path)
    uri = path.as_uri()
    at = client.at(uri, "cat((")
    cursor = {"range": {"start": at, "end": at}, "context": {"diagnostics": []}}
    requests = {
        "hover": request("hover", uri, position=at),
        "code action": request("codeAction", uri, **cursor),
    }

    def sample(data):
        time.sleep(0.01)
        elapsed, result = ask(client, data)
        assert result, "there was nothing to show, so the times mean nothing"
        return elapsed

    while not has_progress(client, "begin"):
        sample(requests["hover"])
    busy = []
    while not has_progress(client, "end"):
        busy.append(list(map(sample, requests.values())))
    idle = [list(map(sample, requests.values())) for _ in range(300)]
    client.finish()
    for index, name in enumerate(requests):
        times = [[each[index] for each in samples] for samples in (busy[:-1], idle)]
        yield Figure(f"{name}, median, ms", *map(statistics.median, times), 2)
        yield Figure(f"{name}, 99th percentile, ms", *map(percentile_99, times), 2)


def edit_and_close(client, path, number):
    """Returns how many edits that was. Each round types another name."""
    uri, text = path.as_uri(), path.read_text("utf-8")
    client.open(uri, text)
    keys = typing(text, number)
    for key in keys:
        press(client, uri, key)
    client.close(uri)
    client.unread.clear()
    return len(keys)


def edits():
    """resident memory after 100,000 edits of files that open and close, and after 10,000."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for file in sorted((package("timm") / "layers").glob("[a-d]*.py")):
            with contextlib.suppress(ValueError):  # it has no method to type in
                typing(file.read_text("utf-8"), 0)
                paths.append(Path(folder, file.name))
                paths[-1].write_bytes(file.read_bytes())
        client, _ = launch(commands()[0], Path(folder), paths.pop())
        rounds, count, sizes = enumerate(itertools.cycle(paths)), 0, []
        for enough in (EDITS // 10, EDITS):
            while count < enough:
                number, path = next(rounds)
                count += edit_and_close(client, path, number)
            sizes.append(megabytes(client, "VmRSS"))
        client.finish()
    yield Figure(f"{len(paths)} of timm's layers, MB", sizes[1], sizes[0], 1.05)
