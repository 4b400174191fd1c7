"""Port every form of a case, run both sides, and judge each form alone."""

import difflib
import os
import tempfile
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from tests.conformance import data
from tests.conformance.compare import differences
from tests.conformance.forms import ANNOTATED, AS_VALUE, AS_WRITTEN, Form, forms_of
from tests.conformance.porting import CLASSES, Port, port_all
from tests.conformance.worker import Raised, Worker

TORCH_FAILS = "THE ORIGINAL FAILS ON TORCH"
PORT_FAILS = "THE PORT FAILS ON PADDLE"
DIFFERS = "THE RESULTS DIFFER"
WRONG_CLASS = "THE FIX CLASS IS WRONG"
UNSTABLE = "A SECOND RUN CHANGES THE PORT"


@dataclass
class Outcome:
    form: Form
    port: Port
    failures: list = field(default_factory=list)  # of (kind, detail)
    is_dropped: bool = False  # a derived form that is no valid torch

    @property
    def is_proof(self):
        return self.port.fix == "safe" and not self.failures and not self.is_dropped

    def report(self):
        title = f"{self.form.label} ({self.form.api})" if self.form.api else self.form.label
        parts = [f"{kind}: {title}\n{textwrap.indent(text, '  ')}" for kind, text in self.failures]
        for name, text in (("torch", self.form.source), ("port", self.port.text)):
            parts.append(f"  {name}:\n{textwrap.indent(text[text.find('def case(') :], '    ')}")
        return "\n".join(part.rstrip() for part in parts)


def _without_root_imports(text):
    return [line for line in text.splitlines() if line not in ("", "import torch", "import paddle")]


def _apis(port):
    return {use["api"] for use in port.uses}


class Harness:
    def __init__(self, patience=60):
        self._directory = tempfile.TemporaryDirectory(prefix="torchport-conformance-")
        self._torch = Worker("torch", self._directory.name, patience)
        self.paddle = Worker("paddle", self._directory.name, patience)
        self._areas = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._torch.close()
        self.paddle.close()
        self._directory.cleanup()

    def area(self, name):
        if name not in self._areas:
            self._areas[name] = self.run(data.cases(name))
        return self._areas[name]

    def port(self, forms, style="faithful"):
        directory = Path(tempfile.mkdtemp(dir=self._directory.name))
        is_shared = [form.label == ANNOTATED for form in forms]
        return port_all([form.source for form in forms], is_shared, directory, style)

    def run(self, cases):
        forms = forms_of(cases, os.environ.get("TORCHPORT_ALL_FORMS") == "1")
        pairs = list(zip(forms, self.port(forms), strict=True))
        seen = {id(form.case): _apis(port) for form, port in pairs if form.label == ANNOTATED}
        outcomes = []
        for form, port in pairs:
            # An attribute of an object of unknown type is out of the engine's sight, unless called.
            unseen = seen[id(form.case)] - _apis(port)
            is_method = data.torch_api().get(form.api, {}).get("kind") == "method"
            if form.label != AS_VALUE or not (unseen if is_method else unseen - {form.api}):
                outcomes.append(self.judge(form, port))
        return outcomes

    def judge(self, form, port):
        outcome, case = Outcome(form, port), form.case
        must_run = port.fix == "safe" or (port.fix == "review" and not form.api)
        expected = None
        if case.runs and must_run:
            expected = self._torch.ask("run", form.source, "", form.inputs)
        if isinstance(expected, Raised):
            outcome.is_dropped = bool(form.api)
            outcome.failures += [(TORCH_FAILS, expected.message)] * (not form.api)
            return outcome
        outcome.failures += self._check_text(form, port)
        if must_run:
            outcome.failures += self._check_run(form, port, expected)
        return outcome

    @staticmethod
    def _check_text(form, port):
        expect = form.case.expect
        is_worse = CLASSES.index(port.fix) > CLASSES.index(expect)
        if (form.label == AS_WRITTEN and port.fix != expect) or (
            form.label == ANNOTATED and is_worse
        ):
            doubts = [f"{f['api']}: {f['message']}" for f in port.findings if f["fix"] != "safe"]
            yield WRONG_CLASS, "\n".join([f"{port.fix}, where {expect} is expected", *doubts])
        first, second = _without_root_imports(port.text), _without_root_imports(port.second_text)
        if first != second:
            changes = list(difflib.unified_diff(first, second, n=0, lineterm=""))
            yield UNSTABLE, "\n".join(changes[2:14])

    def _check_run(self, form, port, expected):
        action = "run" if form.case.runs else "bind"
        actual = self.paddle.ask(action, port.text, port.package, form.inputs)
        if isinstance(actual, Raised):
            yield PORT_FAILS, actual.message
        elif form.case.runs and port.fix == "safe":
            if actual.backward_error and not expected.backward_error:
                yield PORT_FAILS, f"in the backward pass: {actual.backward_error[:500]}"
            if found := differences(expected, actual, form.case.compare):
                yield DIFFERS, "\n".join(found[:6])
