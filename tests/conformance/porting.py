"""Port a batch of programs with the real binary, one file each."""

import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from tests.conformance import target
from tests.conformance.data import ROOT

CLASSES = ("safe", "review", "none")


@dataclass
class Port:
    path: Path
    package: str  # its directory, where it shares a helper module; else its helpers are inline
    text: str = ""
    second_text: str = ""  # after a second run, with torch imported again
    findings: list = field(default_factory=list)
    uses: list = field(default_factory=list)

    @property
    def fix(self):
        return max((f["fix"] or "none" for f in self.findings), key=CLASSES.index, default="safe")

    @property
    def doubts(self):
        return [f"{f['api']}: {f['message']}" for f in self.findings if f["fix"] != "safe"]


def _run(program, *arguments, directory=None, statuses=(0,)):
    binary = ROOT / os.environ.get("TORCHPORT_BUILD", "build") / program
    command = [binary, *arguments, *["--target", target.NAME] * (program == "torchport")]
    done = subprocess.run(command, cwd=directory, capture_output=True, encoding="utf-8")
    if done.returncode not in ((0, 1) if program == "torchport" else statuses):
        raise RuntimeError(f"{program} {arguments[0]}: status {done.returncode}\n{done.stderr}")
    return done.stdout


def _probe(*arguments, directory=None):
    output = _run("torchport-probe", *arguments, directory=directory)
    return [json.loads(line) for line in output.splitlines()]


def loaded_rules():
    """Every rule, as the engine understands it."""
    return {rule["api"]: rule for rule in _probe("rules")}


def pages(names):
    """The mapping pages of those names that `explain` knows."""
    text = _run("torchport-probe", "explain", *names, statuses=(0, 1))
    return json.loads("[" + text.replace("\n}\n{", "},{") + "]")


def port_with(rules, source, directory):
    """Port one program, with `rules` in place of the shipped ones of their names."""
    path, rules_path = directory / "program.py", directory / "rules.json"
    path.write_text(source, "utf-8")
    rules_path.write_text(json.dumps(rules), "utf-8")
    text = _run("torchport-probe", "--rules", rules_path, "port", path)
    findings, uses = (_probe("--rules", rules_path, what, path) for what in ("findings", "uses"))
    return Port(path, "", text, text, findings, uses)


def port_all(sources, is_shared, directory, style="faithful"):
    """Those programs for which `is_shared` holds form a package; the others are lone scripts."""
    package = directory / f"package_{directory.name}"
    scripts = directory / "scripts"
    package.mkdir()
    scripts.mkdir()
    (package / "__init__.py").touch()
    ports = {}
    programs = list(zip(sources, is_shared, strict=True))
    distinct = dict.fromkeys(programs)
    for index, (source, shared) in enumerate(distinct):
        path = (package if shared else scripts) / f"form_{index}.py"
        path.write_text(source, "utf-8")
        ports[path.name] = distinct[source, shared] = Port(path, str(package) if shared else "")
    for finding in json.loads(
        _run("torchport", "check", "--format", "json", "--lang", "en", directory)
    ):
        ports[Path(finding["path"]).name].findings.append(finding)
    paths = [port.path.relative_to(directory) for port in ports.values()]
    for use in _probe("uses", *paths, directory=directory) if paths else ():
        ports[Path(use["path"]).name].uses.append(use)
    _run("torchport", "fix", "--style", style, directory)
    for port in ports.values():
        port.text = port.path.read_text("utf-8")
        if not re.search(r"^\s*import torch$", port.text, re.MULTILINE):
            port.path.write_text("import torch\n" + port.text, "utf-8")
    _run("torchport", "fix", "--style", style, directory)
    for port in ports.values():
        port.second_text = port.path.read_text("utf-8")
    return [distinct[program] for program in programs]
