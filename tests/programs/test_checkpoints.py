"""Files that torch wrote, opened by a port where torch cannot be imported, and the reverse."""

import json
import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.programs import Project, environment, find_binary

SOURCES = Path(__file__).with_name("checkpoints")
DAMAGED = "is damaged or is no PyTorch checkpoint"


def write_foreign_files(folder):
    (folder / "page.pt").write_text("<!DOCTYPE html><title>Sign in</title>")
    (folder / "empty.pt").touch()
    (folder / "pickle.pt").write_bytes(pickle.dumps([1], 2))
    (folder / "paddle.pt").write_bytes(pickle.dumps({"StructuredToParameterName@@": {}}, 4))
    (folder / "objects.pt").write_bytes(pickle.dumps(np.array([None]), 4))
    with zipfile.ZipFile(folder / "archive.pt", "w") as archive:
        archive.writestr("notes.txt", "")
    # Sets an attribute of the class Counter, using nothing but names that are allowed.
    altering = b"\x80\x04ccollections\nCounter\nN}\x8c\x01aK\x01s\x86b."
    (folder / "altering.pt").write_bytes(altering)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    root = tmp_path_factory.mktemp("checkpoints")
    (files := root / "files").mkdir()
    write_foreign_files(files)
    shutil.copy(SOURCES / "earlier_port.pt", files)
    project = Project(find_binary(), root / "port")
    project.write({name: (SOURCES / name).read_bytes() for name in ("user.py", "contents.py")})
    doubts = [f for f in project.findings() if f["fix"] != "safe"]
    project.run("fix")
    project.write({"torch.py": "raise ImportError('torch is not installed')"})
    port = [sys.executable, project.root / "user.py", files]
    done = subprocess.run(
        [sys.executable, "-B", SOURCES / "on_torch.py", files, *port],
        env=environment(TORCH_HOME=str(root / "home"), no_proxy="127.0.0.1"),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    results = json.loads((root / "results.json").read_text())
    return SimpleNamespace(torch=json.loads(done.stdout), port=results, files=files, doubts=doubts)


def test_all_of_it_ports_safely(run):
    assert not run.doubts


@pytest.mark.parametrize(
    "name",
    "plain.pt plain.legacy plain.protocol4 training.pt training.legacy cuda.pt tar.pth".split()
    + ["big endian.pt"],
)
def test_torchs_files_load(run, name):
    assert run.port[name] == run.port[f"{name}, trusted"] == run.torch[name]


def test_both_read_what_the_port_saves(run):
    expected = run.torch["plain.pt"]
    assert run.port["port.pt"] == run.torch["port.pt"] == run.torch["port.legacy"] == expected
    assert run.torch["mine.pt"] == run.torch["trusted.pt"]


def test_the_plain_pickles_of_earlier_ports_load(run):
    assert dict(run.port["earlier_port.pt"][1]) == {
        "w": ["float32", True, True, [2], "[1.0, 1.0]"],
        "h": ["bfloat16", False, False, [1], "[1.0]"],
        "a": "array([0, 1])",
    }


def test_a_loaded_model_gives_torchs_output(run):
    assert run.port["output"] == [pytest.approx(run.torch["output"], rel=1e-4), {"version": 2}]


def test_shared_storage_stays_shared(run):
    assert run.port["sharing"] == [[-1, -1], [-1, -1], 7]


def test_map_location(run):
    assert run.port["locations"] == [["cuda:1"], "cpu"]


def test_rare_tensors_load_and_are_saved_again(run):
    values = ["[0.5, 3.0]"] * 2 + ["[1, 60000]"] * 3 + ["[[1.0, 0.0], [0.0, 1.0]]"] * 2
    assert run.port["rare"] == [["kept", "2.13", *values, "[(1-2j)]", "[-2.0]"]] * 2


@pytest.mark.parametrize("suffix", ["pt", "legacy"])
def test_code_runs_only_when_the_caller_says_so(run, suffix):
    for name, culprit in (("harmful", "mkdir"), ("trusted", "argparse.Namespace")):
        error = run.port[f"{name}.{suffix}"]
        assert error.startswith("UnpicklingError") and culprit in error
        assert "weights_only=False" in error
    assert not (run.files / "harm").exists()
    assert run.port[f"trusted.{suffix}, trusted"] == run.torch[f"trusted.{suffix}"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("module.pt, trusted", "save its state_dict()"),
        ("module.legacy, trusted", "save its state_dict()"),
        ("own module.pt, trusted", "whole PyTorch object (Scale)"),
        ("script.pt", "TorchScript"),
        ("page.pt", "begins with b'<!DOCTYPE"),
        ("empty.pt", "EOFError"),
        ("pickle.pt", DAMAGED),
        ("paddle.pt", "paddle.load"),
        ("archive.pt", "no data.pkl"),
        ("short storage.pt", "outside its storage"),
        ("altering.pt", "would alter a type"),
        ("objects.pt", "weights_only=False"),
        ("unpicklable", "lambda"),
        ("no folder", "does not exist"),
        ("full disk", "File too large"),
        ("bad hash", "invalid hash value"),
        ("dropped", "ended after 2 of 99 bytes"),
        ("not found", "404"),
    ],
)
def test_an_error_names_its_cause(run, name, cause):
    assert cause in run.port[name]


def test_a_file_that_is_cut_anywhere_is_called_damaged(run):
    errors = {name: error for name, error in run.port.items() if name.startswith("cut ")}
    assert len(errors) > 70
    assert not {name: error for name, error in errors.items() if DAMAGED not in error}


def test_a_failed_save_leaves_the_old_file(run):
    assert run.port["failed_saves"] == ["old", "new", 0o640, ["last.pt", "link.pt"]]


def test_downloads_are_cached_and_failures_leave_nothing(run):
    requests = ["/one.pt?v=1", "/zipped.zip"]
    assert run.port["downloads"] == [[[1.5]] * 3, requests, ["one.pt", "zipped.zip"]]
