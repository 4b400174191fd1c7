"""Fetching, checking and unpacking the files of data sets."""

import bz2
import gzip
import hashlib
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any
from urllib.request import urlopen


def calculate_md5(fpath: Any, chunk_size: int = 1024 * 1024) -> str:
    """Give a file's checksum."""
    digest = hashlib.md5(usedforsecurity=False)
    with open(fpath, "rb") as file:
        for chunk in iter(lambda: file.read(chunk_size), b""):
            digest.update(chunk)
    return digest.hexdigest()


def check_integrity(fpath: Any, md5: str | None = None) -> bool:
    """Tell whether a file exists, with this checksum if one is given."""
    return os.path.isfile(fpath) and (md5 is None or md5 == calculate_md5(fpath))


def download_url(
    url: str,
    root: Any,
    filename: Any = None,
    md5: str | None = None,
    max_redirect_hops: int = 3,
) -> None:
    """Fetch a file into a folder unless it is there; a broken download leaves nothing behind."""
    path = Path(root, filename or os.path.basename(url)).expanduser()
    if check_integrity(path, md5):
        return
    if url.partition("://")[2].startswith(("drive.google.com/file", "docs.google.com/file")):
        raise RuntimeError(f"{url} is a page of Google Drive; save the file as {path}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        fetched = Path(scratch, "file")
        with urlopen(url) as response, fetched.open("wb") as file:
            shutil.copyfileobj(response, file)
            if getattr(response, "length", None):
                raise RuntimeError(f"the download of {url} ended early")
        if not check_integrity(fetched, md5):
            raise RuntimeError(f"the file from {url} does not have the checksum {md5}")
        fetched.replace(path)


def extract_archive(from_path: Any, to_path: Any = None, remove_finished: bool = False) -> Any:
    """Unpack a tar or zip archive, or one compressed file, and say where to."""
    source = Path(from_path)
    target = source.parent if to_path is None else Path(to_path)
    openers: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
    if {".tar", ".tgz", ".tbz", ".tbz2"} & set(source.suffixes[-2:]):
        with tarfile.open(source) as archive:
            archive.extractall(target, filter="data")
    elif source.suffix == ".zip":
        with zipfile.ZipFile(source) as bundle:
            bundle.extractall(target)
    elif source.suffix in openers:
        target /= source.stem
        with openers[source.suffix](source) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)
    else:
        raise RuntimeError(f"{source} has the suffix of no known archive or compression")
    if remove_finished:
        source.unlink()
    return str(target) if isinstance(from_path, str) else target


def download_and_extract_archive(
    url: str,
    download_root: Any,
    extract_root: Any = None,
    filename: Any = None,
    md5: str | None = None,
    remove_finished: bool = False,
) -> None:
    """Fetch an archive unless it is there, and unpack it."""
    download_url(url, download_root, filename, md5)
    archive = Path(download_root, filename or os.path.basename(url)).expanduser()
    extract_archive(archive, extract_root, remove_finished)


def verify_str_arg(
    value: Any, arg: str | None = None, valid_values: Any = None, custom_msg: str | None = None
) -> Any:
    """Return a string that is among the valid ones, and refuse anything else."""
    if not isinstance(value, str):
        raise ValueError(f"{arg or 'the argument'} must be a string, not {type(value).__name__}")
    if valid_values is not None and value not in valid_values:
        raise ValueError(custom_msg or f"{arg} is one of {list(valid_values)}, not {value!r}")
    return value
