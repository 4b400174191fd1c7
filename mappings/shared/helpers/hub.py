"""Downloads, kept in PyTorch's own cache so that weights which it has fetched are found."""

import hashlib
import io
import os
import re
import sys
import zipfile
from typing import Any
from urllib.parse import urlparse
from urllib.request import Request, urlopen

from .loading import load
from .saving import _replacing

_HUB_SETTINGS = dict[str, str]()

HASH_REGEX = re.compile(r"-([a-f0-9]*)\.")

parse_url = urlparse


def get_torch_home() -> str:
    """Give the folder of PyTorch's caches."""
    caches = os.getenv("XDG_CACHE_HOME", "~/.cache")
    return os.path.expanduser(os.getenv("TORCH_HOME", os.path.join(caches, "torch")))


def hub_get_dir() -> str:
    """Give the folder that downloads go to."""
    return _HUB_SETTINGS.get("folder") or os.path.join(get_torch_home(), "hub")


def hub_set_dir(d: Any) -> None:
    """Choose the folder that downloads go to."""
    _HUB_SETTINGS["folder"] = os.path.expanduser(d)


def download_url_to_file(
    url: str, dst: Any, hash_prefix: str | None = None, progress: bool = True
) -> None:
    """Download a file, which appears only once it is whole and its SHA-256 begins as given."""
    request = Request(url, headers={"User-Agent": "torch.hub"})
    digest, done = hashlib.sha256(), 0
    shows = progress and sys.stderr.isatty()
    with urlopen(request) as source, _replacing(os.path.expanduser(dst)) as file:
        total = int(source.headers.get("Content-Length") or 0)
        while chunk := source.read(1 << 20):
            digest.update(chunk)
            done += file.write(chunk)
            if shows:
                print(f"\r{done >> 20} of {total >> 20 or '?'} MiB", end="", file=sys.stderr)
        if shows:
            print(file=sys.stderr)
        if done < total:
            raise RuntimeError(f"the download of {url} ended after {done} of {total} bytes")
        if not (found := digest.hexdigest()).startswith(hash_prefix or ""):
            raise RuntimeError(f"invalid hash value for {url}: {found}, not {hash_prefix}...")


def load_state_dict_from_url(
    url: str,
    model_dir: Any = None,
    map_location: Any = None,
    progress: bool = True,
    check_hash: bool = False,
    file_name: str | None = None,
    weights_only: bool = False,
) -> Any:
    """Download a PyTorch checkpoint unless it is cached, and load it."""
    folder = os.path.join(hub_get_dir(), "checkpoints") if model_dir is None else model_dir
    name = file_name or os.path.basename(urlparse(url).path)
    path: Any = os.path.join(folder, name)
    if not os.path.exists(path):
        os.makedirs(folder, exist_ok=True)
        print(f'Downloading: "{url}" to {path}')
        marked = HASH_REGEX.search(name) if check_hash else None
        download_url_to_file(url, path, marked[1] if marked else None, progress)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if len(names := archive.namelist()) == 1:  # a checkpoint that was zipped by hand
                path = io.BytesIO(archive.read(names[0]))
    return load(path, map_location, weights_only=weights_only)
