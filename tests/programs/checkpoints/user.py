"""A user's program, which is ported. It records the result of each step, or its error.

Usage: user.py FOLDER
"""

import functools
import http.server
import io
import json
import os
import resource
import signal
import sys
import threading
import zipfile
from pathlib import Path

import contents
import torch
from torch.utils import model_zoo

folder = Path(sys.argv[1])
results = {}


def record(name, action):
    try:
        results[name] = action()
    except Exception as error:
        results[name] = f"{type(error).__name__}: {error}"


def step(action):
    record(action.__name__, action)


def described(source, **options):
    return contents.describe(torch.load(source, **options))


for path in sorted(folder.iterdir()):
    record(path.name, functools.partial(described, path))
    if path.stem != "harmful":
        record(f"{path.name}, trusted", functools.partial(described, path, weights_only=False))

for suffix in ("pt", "legacy"):
    whole = (folder / f"training.{suffix}").read_bytes()
    for size in range(1, len(whole), len(whole) // 40):
        record(f"cut {suffix} {size}", functools.partial(described, io.BytesIO(whole[:size])))

torch.save(contents.plain(), folder / "port.pt")
torch.save(contents.plain(), str(folder / "port.legacy"), _use_new_zipfile_serialization=False)
with open(folder / "mine.pt", "wb") as file:
    torch.save(contents.trusted(), file)
record("port.pt", lambda: described(folder / "port.pt"))


@step
def output():
    with open(folder / "cuda.pt", "rb") as file:
        state = torch.load(file, map_location=torch.device("cpu"))["model"]
    model = contents.network()
    model.load_state_dict(state)
    return [model.eval()(torch.ones(1, 3)).tolist()[0], state._metadata["1"]]


@step
def sharing():
    found = []
    for name in ("plain.pt", "plain.legacy"):
        grid, row, turned, *_ = torch.load(folder / name)["views"]
        grid[1, 0] = -1.0
        found.append([row[0].item(), turned[0, 1].item()])
    torch.save(contents.network().state_dict(), folder / "tied")
    state = torch.load(folder / "tied")
    state["0.weight"][0, 0] = 7.0
    return [*found, state["2.weight"][0, 0].item()]


@step
def locations():
    seen = set()
    torch.load(folder / "cuda.pt", lambda storage, place: (seen.add(place), storage)[1])
    state = torch.load(folder / "cuda.pt", map_location={"cuda:1": "cpu"})
    return [sorted(seen), str(state["model"]["0.bias"].device)]


@step
def rare():
    found = []
    for name in ("rare.pt", "rare again.pt"):
        loaded = torch.load(folder / name)
        torch.save(loaded, folder / "rare again.pt")
        tagged, narrow, wide, sparse, lazy, version = loaded
        tensors = [x.float() for x in narrow] + wide + [x.to_dense() for x in sparse] + lazy
        found.append([tagged.tag, version[:4], *(str(x.numpy().tolist()) for x in tensors)])
    return found


@step
def failed_saves():
    (safe := folder / "safe").mkdir()
    torch.save("old", safe / "last.pt")
    (safe / "last.pt").chmod(0o640)
    (safe / "link.pt").symlink_to("last.pt")
    record("unpicklable", lambda: torch.save([torch.ones(2), lambda: 0], safe / "last.pt"))
    record("no folder", lambda: torch.save(1, safe / "absent" / "last.pt"))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    record("full disk", lambda: torch.save(torch.ones(9999), safe / "last.pt"))
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    kept = torch.load(safe / "last.pt")
    torch.save("new", safe / "link.pt")
    mode = (safe / "last.pt").stat().st_mode & 0o777
    return [kept, torch.load(safe / "last.pt"), mode, sorted(os.listdir(safe))]


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        requests.append(self.path)
        if self.path != "/dropped.pt":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Length", "99")
        self.end_headers()
        self.wfile.write(b"PK")


requests = []


@step
def downloads():
    with zipfile.ZipFile(folder / "zipped.zip", "w") as archive:
        archive.write(folder / "one.legacy", "one.pth")
    server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}"
    names = ["one.pt?v=1", "one.pt", "zipped.zip"]
    found = [model_zoo.load_url(f"{site}/{name}").tolist() for name in names]
    fetch = torch.hub.load_state_dict_from_url
    record("bad hash", lambda: fetch(f"{site}/one.pt", check_hash=True, file_name="a-00000000.pt"))
    record("dropped", lambda: fetch(f"{site}/dropped.pt"))
    record("not found", lambda: fetch(f"{site}/absent.pt"))
    server.shutdown()
    return [found, requests[:2], sorted(os.listdir(Path(torch.hub.get_dir(), "checkpoints")))]


(folder.parent / "results.json").write_text(json.dumps(results))
