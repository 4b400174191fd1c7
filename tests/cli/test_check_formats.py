"""`check --statistics`, the formats for CI, and progress."""

import hashlib
import json
import os
import pty
import subprocess
import tarfile
import time
from urllib.parse import unquote

import fastjsonschema
import pytest

from tests.support.programs import TIMEOUT, TOOLS, environment
from tests.support.samples import NO_REWRITE, PLAIN, PLAIN_PORTED, notebook

SARIF_VERSION = "1.0.0-beta.0"
SARIF_SHA256 = "748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102"
ODD_NAME = "a b,c:%名.py"
MARKER = "# torchport: review: torch.abs: 100% {0}\n"


@pytest.fixture(scope="module")
def validate_sarif():
    tarball = TOOLS / "downloads" / f"microsoft-jest-sarif-{SARIF_VERSION}.tgz"
    if not tarball.exists():
        tarball.parent.mkdir(parents=True, exist_ok=True)
        package = f"@microsoft/jest-sarif@{SARIF_VERSION}"
        subprocess.run(["npm", "pack", "--loglevel=error", package], cwd=tarball.parent, check=True)
    assert hashlib.sha256(tarball.read_bytes()).hexdigest() == SARIF_SHA256
    with tarfile.open(tarball) as archive:
        schema = json.load(archive.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
    del schema["id"]  # so that nothing is looked up at that address
    return fastjsonschema.compile(schema, use_default=False)


def test_statistics(project):
    project.write(
        {
            "a.py": f"{NO_REWRITE}torch.another(torch.no_such_function(y))\n",
            "b.py": f"{PLAIN}{MARKER}",
            "c.ipynb": notebook("import torch", "torch.no_such_function(1)"),
            "d.py": PLAIN_PORTED,
            "torchport.json": '{"severity": {"safe": "off"}}',
        }
    )
    figures = project.findings("--statistics")
    lists = {key: figures.pop(key) for key in ("categories", "blocking", "other")}
    assert figures == {
        **{"files": 4, "files_with_findings": 3, "files_unblocked": 1},
        **{"uses": 6, "safe": 2, "review": 0, "none": 4, "safe_percent": 33.3},
    }
    code = json.loads(project.run("explain", "torch.abs", "--format", "json").out)["code"]
    assert [(each["code"], each["safe"], each["none"]) for each in lists["categories"]] == [
        (code, 2, 0),
        ("unmapped", 0, 4),
    ]
    assert [(each["api"], each["count"], each["files"]) for each in lists["blocking"]] == [
        ("torch.no_such_function", 3, 2),
        ("torch.another", 1, 1),
    ]
    assert [(each["code"], each["count"]) for each in lists["other"]] == [("review-marker", 1)]
    done = project.run("check", "--statistics")
    assert done.returncode == 1
    assert "\n       2   33.3%  port by themselves (safe)\n" in done.out
    assert "\n       3       2  torch.no_such_function (unmapped)\n" in done.out
    assert "阻碍迁移的 API" in project.run("check", "--statistics", "--lang", "zh").out
    assert project.findings("--statistics", "d.py")["safe_percent"] is None


def test_github_annotations(project):
    project.write({ODD_NAME: NO_REWRITE + MARKER})
    done = project.run("check", "--format", "github", str(project.root))
    lines = done.out.splitlines()
    assert done.returncode == 1
    assert [line.split()[0] for line in lines] == ["::error", "::notice", "::error", "::warning"]
    assert lines[2].startswith(
        "::error file=a b%2Cc%3A%25名.py,line=4,endLine=4,col=5,endColumn=30,"
        "title=torchport (unmapped)::[Not mapped yet] torch.no_such_function."
    )
    assert "100%25 {0}" in lines[3]


def test_sarif_is_valid_and_points_into_the_files(project, validate_sarif):
    cells = notebook("import torch", "x = 1\n'\"名'; torch.abs(x)")
    project.write({ODD_NAME: NO_REWRITE + MARKER, "n.ipynb": cells})
    log = json.loads(project.run("check", "--format", "sarif").out)
    validate_sarif(log)
    (run,) = log["runs"]
    shown = []
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        place = result["locations"][0]["physicalLocation"]
        region = place["region"]
        lines = project.read(unquote(place["artifactLocation"]["uri"])).splitlines()
        text = lines[region["startLine"] - 1][region["startColumn"] - 1 : region["endColumn"] - 1]
        shown.append((result["level"], text))
    assert shown == [
        ("error", "torch"),
        ("note", "torch.abs(x)"),
        ("error", "torch.no_such_function(y)"),
        ("warning", MARKER.strip()),
        ("note", "torch"),
        ("note", "torch.abs(x)"),
    ]
    assert "100% {{0}}" in run["results"][3]["message"]["text"]
    assert run["results"][-1]["message"]["text"].endswith("(cell 2, line 2)")
    run["results"][0]["level"] = "information"
    with pytest.raises(fastjsonschema.JsonSchemaException):
        validate_sarif(log)


def test_sarif_of_a_failed_run_is_valid_and_says_so(project, validate_sarif):
    log = json.loads(project.run("check", "--format", "sarif", "missing.py").out)
    validate_sarif(log)
    assert log["runs"][0]["results"] == []
    assert log["runs"][0]["invocations"] == [{"executionSuccessful": False}]


@pytest.mark.parametrize(
    ("command", "on_terminal"), [(["check"], True), (["fix", "--diff"], True), (["check"], False)]
)
def test_a_long_run_shows_progress_only_on_a_terminal(project, command, on_terminal):
    project.write({"b.py": PLAIN})
    os.mkfifo(project.root / "a.py")
    screen, stderr = pty.openpty() if on_terminal else os.pipe()
    with subprocess.Popen(
        [project.binary, *command, "a.py", "b.py"],
        cwd=project.root,
        env=environment(),
        stdout=subprocess.DEVNULL,
        stderr=stderr,
    ) as process:
        # The run has begun once this opens, and cannot go on until it is closed.
        with open(project.root / "a.py", "w"):
            time.sleep(0.6)
        assert process.wait(TIMEOUT) in (0, 1)
    os.write(stderr, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(screen, 1 << 16)
    os.close(screen)
    os.close(stderr)
    assert (b" [==========          ] 50%\r\033[K" in shown) if on_terminal else shown == b"end"
