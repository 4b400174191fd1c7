import json
import subprocess

import pytest

from tests.support.programs import ROOT, TIMEOUT, environment

ENGINE_RULES = ROOT / "tests" / "fixtures" / "engine-rules.json"


class Probe:
    """The sanitizer build's probe, with rules that stay the same when the shipped ones improve."""

    def __init__(self, binary, folder):
        self.binary = binary
        self.folder = folder
        self.options = ["--rules", ENGINE_RULES]

    def file(self, name, text):
        path = self.folder / name
        path.write_bytes(text.encode())
        return path

    def use(self, rules, target=None):
        self.options = ["--target-file", self.file("t.json", json.dumps(target))] if target else []
        self.options += ["--rules", self.file("rules.json", json.dumps(rules))]

    def attempt(self, *arguments):
        command = [self.binary, *self.options, *arguments]
        return subprocess.run(command, capture_output=True, env=environment(), timeout=TIMEOUT)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def findings(self, text):
        lines = self.run("findings", self.file("case.py", text)).splitlines()
        return [json.loads(line) for line in lines]

    def port(self, text, module=None):
        return self.run("port", self.file("case.py", text), *([module] if module else []))

    def shuffle(self, text, seed):
        return self.run("shuffle", str(seed), self.file("case.py", text))


@pytest.fixture
def probe(sanitized_binary, tmp_path):
    return Probe(sanitized_binary.with_name("torchport-probe"), tmp_path)
