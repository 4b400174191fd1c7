"""Port every form of a case, run both sides, and judge each form alone."""

import difflib
import tempfile
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tests.conformance import borrowing, data, target
from tests.conformance.compare import differences
from tests.conformance.forms import ANNOTATED, AS_VALUE, AS_WRITTEN, Depth, Form, forms_of
from tests.conformance.porting import CLASSES, Port, port_all
from tests.conformance.samples import store
from tests.conformance.samples.sample import Sample
from tests.conformance.worker import Raised, Worker

TORCH_FAILS = "THE ORIGINAL FAILS ON TORCH"
PORT_FAILS = f"THE PORT FAILS ON {target.NAME.upper()}"
DIFFERS = "THE RESULTS DIFFER"
WRONG_CLASS = "THE FIX CLASS IS WRONG"
UNSTABLE = "A SECOND RUN CHANGES THE PORT"

_DRAWS = 300
_BACKWARD = "in the backward pass"


@dataclass
class Outcome:
    form: Form
    port: Port
    failures: list = field(default_factory=list)  # of (kind, detail)
    tolerated: list = field(default_factory=list)  # problems where `safe` promised nothing
    is_dropped: bool = False  # a derived form or a sample that is no valid torch

    @property
    def passes(self):
        return self.port.fix != "none" and not self.failures and not self.tolerated

    @property
    def has_run(self):
        return self.port.fix != "none" and all(kind == DIFFERS for kind, _ in self.tolerated)

    @property
    def is_proof(self):
        return self.port.fix == "safe" and self.passes

    @property
    def assumptions(self):
        """Those that a sample breaks, and that its rules tell the user of."""
        return _assumed(self.port) & getattr(self.form.case, "outside", set())

    def report(self):
        title = f"{self.form.label} ({self.form.api})" if self.form.api else self.form.label
        problems = self.failures + self.tolerated or [("NO REWRITE", "\n".join(self.port.doubts))]
        parts = [f"{kind}: {title}\n{textwrap.indent(text, '  ')}" for kind, text in problems]
        inputs = ", ".join(f"{name} = {value!r}" for name, value in self.form.inputs.items())
        parts.append(f"  inputs: {inputs[:400]}")
        for name, text in (("torch", self.form.source), ("port", self.port.text)):
            parts.append(f"  {name}:\n{textwrap.indent(text[text.find('def case(') :], '    ')}")
        return "\n".join(part.rstrip() for part in parts)


def _without_root_imports(text):
    roots = ("", "import torch", "import paddle", "import mindspore as ms")
    return [line for line in text.splitlines() if line not in roots]


def _problems(expected, actual, mode):
    if isinstance(actual, Raised):
        return [(PORT_FAILS, actual.message)]
    problems = []
    if actual.backward_error and not expected.backward_error:
        problems.append((PORT_FAILS, f"{_BACKWARD}: {actual.backward_error[:500]}"))
    if found := differences(expected, actual, mode):
        problems.append((DIFFERS, "\n".join(found[:6])))
    return problems


def _apis(port):
    return Counter(use["api"] for use in port.uses)


def _assumed(port):
    rules = [data.written_rules().get(api, {}) for api in _apis(port)]
    return {word for rule in rules for word in rule.get("assumes", ())}


class Harness:
    def __init__(self, patience=60, depth=Depth.USUAL):
        self.depth = depth
        self._directory = tempfile.TemporaryDirectory(prefix="torchport-conformance-")
        self.directory = Path(self._directory.name)
        self._torch = Worker("torch", self._directory.name, patience)
        self.target = Worker(target.NAME, self._directory.name, patience)
        self._areas = {}
        self._samples = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._torch.close()
        self.target.close()
        self._directory.cleanup()

    def area(self, name):
        if name not in self._areas:
            self._areas[name] = self.run(data.cases(name))
        return self._areas[name]

    def samples(self):
        """The outcomes of a seeded sample of every entry's samples."""
        if self._samples is None:
            entries = [store.entry(name) for name in store.names()]
            chosen = [sample for entry in entries for sample in store.seeded_sample(entry)]
            self._samples = self.run(chosen)
        return self._samples

    def port(self, forms, style="faithful"):
        directory = Path(tempfile.mkdtemp(dir=self._directory.name))
        is_shared = [form.shares_helpers for form in forms]
        return port_all([form.source for form in forms], is_shared, directory, style)

    def run(self, cases):
        forms = forms_of(cases, self.depth)
        forms = [f for f in forms if target.IS_PADDLE or not borrowing.is_documented_form(f)]
        pairs = list(zip(forms, self.port(forms), strict=True))
        seen = {id(form.case): _apis(port) for form, port in pairs if form.label == ANNOTATED}
        outcomes = []
        for form, port in pairs:
            # An attribute of an object of unknown type is out of the engine's sight, unless called.
            unseen = set(seen[id(form.case)] - _apis(port))
            is_method = data.torch_api().get(form.api, {}).get("kind") == "method"
            if form.label != AS_VALUE or not (unseen if is_method else unseen - {form.api}):
                outcomes.append(self.judge(form, port))
        return outcomes

    def compare(self, form, port):
        """Run both sides and compare them, whatever the case expects of the fix class."""
        expected = self._torch.ask("run", form.source, "", form.inputs)
        if isinstance(expected, Raised):
            return Outcome(form, port, is_dropped=True)
        return Outcome(form, port, self._check_run(form, port, expected))

    def judge(self, form, port):
        outcome, case = Outcome(form, port), form.case
        is_sample = type(case) is Sample
        must_run = port.fix == "safe" if case.is_borrowed else port.fix != "none"
        if case.is_borrowed and not must_run:
            return Outcome(form, port, is_dropped=True, tolerated=[("NOT SAFE", port.fix)])
        expected = None
        if case.runs and must_run:
            expected = self._torch.ask("run", form.source, "", form.inputs)
        if isinstance(expected, Raised):
            outcome.is_dropped = is_sample or bool(form.api)
            found = outcome.tolerated if outcome.is_dropped else outcome.failures
            found.append((TORCH_FAILS, expected.message))
            return outcome
        outcome.failures += self._check_text(form, port)
        problems = self._check_run(form, port, expected) if must_run else []
        for kind, detail in problems:
            is_promised = port.fix == "safe" and not outcome.assumptions
            if case.is_borrowed and "dtype" in _assumed(port) and not detail.startswith(_BACKWARD):
                is_promised &= not borrowing.refuses_integers(case, detail)
            # A target's own case must at least run, even where it is to be reviewed.
            is_own = not (is_sample or case.is_borrowed or form.api)
            must_hold = is_promised or is_own and kind != DIFFERS
            must_hold &= port.fix == "safe" or not detail.startswith(_BACKWARD)
            must_hold |= case.matches and not form.api
            (outcome.failures if must_hold else outcome.tolerated).append((kind, detail))
        return outcome

    @staticmethod
    def _check_text(form, port):
        expect = form.case.expect
        is_worse = CLASSES.index(port.fix) > CLASSES.index(expect)
        is_wrong = {AS_WRITTEN: port.fix != expect, ANNOTATED: is_worse}.get(form.label)
        if is_wrong and type(form.case) is not Sample and not form.case.is_borrowed:
            yield WRONG_CLASS, "\n".join([f"{port.fix}, where {expect} is expected", *port.doubts])
        first, second = _without_root_imports(port.text), _without_root_imports(port.second_text)
        if first != second:
            changes = list(difflib.unified_diff(first, second, n=0, lineterm=""))
            yield UNSTABLE, "\n".join(changes[2:14])

    def _check_run(self, form, port, expected):
        case = form.case
        if not case.runs:
            actual = self.target.ask("bind", port.text, port.package, form.inputs)
            return [(PORT_FAILS, actual.message)] if isinstance(actual, Raised) else []
        mode, draws = case.compare, 1
        if type(case) is Sample and expected.is_random and mode == "values":
            # A layer would be built again for each draw.
            is_cheap = case.callee and not case.callee.startswith("nn.")
            mode, draws = ("distribution", _DRAWS) if is_cheap else ("shape", 1)
            expected = self._torch.ask("run", form.source, "", form.inputs, draws)
        actual = self.target.ask("run", port.text, port.package, form.inputs, draws)
        problems = _problems(expected, actual, mode)
        if problems and mode == "values" and not _problems(expected, actual, "rough"):
            # Rounding alone would not show in float64.
            wide = self._torch.ask("run", form.source, "", form.inputs, 1, True)
            actual = self.target.ask("run", port.text, port.package, form.inputs, 1, True)
            if not isinstance(wide, Raised) and not _problems(wide, actual, mode):
                return []
        return problems
