"""No rule is safe without a proof, and the names that a port meets first all have a rule."""

import ast
import json
import subprocess
import sys

import pytest

from tests.conformance import data, proofs, target
from tests.conformance.forms import ANNOTATED
from tests.conformance.porting import loaded_rules
from tests.conformance.worker import Raised

# The examples of the mapping-page format, then those of a beginner's tour of the tensor API.
EXAMPLES = """
    dist nn.ZeroPad2d linalg.diagonal abs zeros_like empty_like device transpose broadcast_tensors
    equal aminmax Tensor.outer
    ones tensor rand LongTensor index_select take Tensor.transpose Tensor.zero_
"""


@pytest.fixture(scope="module")
def rules():
    return loaded_rules()


@pytest.fixture(scope="module")
def outcomes(harness):
    return [outcome for area in data.areas() for outcome in harness.area(area)] + harness.samples()


def test_whatever_can_be_safe_has_a_passing_case(harness, rules, outcomes):
    imports = harness.run(proofs.module_cases(rules))
    assert not [outcome.report() for outcome in imports if outcome.failures]
    proven = {api for api, _ in proofs.reached(outcomes + imports)}
    assert not [api for api, rule in rules.items() if rule["safe_branches"] and api not in proven]


def test_every_public_name_of_the_installed_torch_has_a_rule():
    command = [sys.executable, "-m", "tests.conformance.catalogue"]
    done = subprocess.run(command, cwd=data.ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.split() == []


def test_the_engine_loads_all_that_is_written(rules):
    assert set(rules) == set(data.written_rules())
    assert set(rules) <= set(data.torch_api())


def test_every_name_of_the_target_exists(harness, rules):
    names = {name for rule in rules.values() for name in rule["targets"]}
    assert names
    assert not sorted(name for name in names if harness.target.ask("resolve", name))


def test_every_helper_is_reached(rules):
    """Paddle's rules reach all the shared helpers too."""
    mentions, shared = {}, set()
    for path in [*data.TARGET.glob("helpers/*.py"), *data.MAPPINGS.glob("shared/helpers/*.py")]:
        for unit in ast.parse(path.read_text("utf-8")).body:
            if isinstance(unit, ast.FunctionDef | ast.ClassDef | ast.Assign):
                name = unit.targets[0].id if isinstance(unit, ast.Assign) else unit.name
                assert name not in mentions, f"{name} is defined twice"
                mentions[name] = {n.id for n in ast.walk(unit) if isinstance(n, ast.Name)}
                if data.TARGET not in path.parents and not target.IS_PADDLE:
                    shared.add(name)
    pending = [name.lstrip("@") for rule in rules.values() for name in rule["helpers"]]
    step = json.loads((data.TARGET / "target.json").read_text("utf-8")).get("step", {})
    pending += [name[1:] for name in step.values() if name.startswith("@")]
    while pending:
        pending += mentions.pop(pending.pop(), ())
    assert not sorted(mentions.keys() - shared)


def test_helpers_are_proven_both_inline_and_shared(outcomes):
    ports = [outcome.port for outcome in outcomes if outcome.is_proof]
    assert any("# torchport helper:" in port.text for port in ports)
    assert any("torchport_helpers" in port.text for port in ports)


def test_the_native_style_runs(harness, outcomes):
    """A case may lean on torch's weight layout, so one that runs is enough for a rule."""
    pending = {api for api, rule in data.written_rules().items() if "native" in rule}
    chosen = [
        outcome
        for outcome in outcomes
        if outcome.form.label == ANNOTATED
        and outcome.form.case.runs
        and any(use["api"] in pending for use in outcome.port.uses)
    ]
    errors = {}
    for outcome, port in zip(chosen, harness.port([o.form for o in chosen], "native"), strict=True):
        apis = {api for api in pending if f"review: {api}:" in port.text}
        if apis and port.text != outcome.port.text:
            answer = harness.target.ask("run", port.text, port.package, outcome.form.inputs)
            if isinstance(answer, Raised):
                errors |= dict.fromkeys(apis, answer.message)
            else:
                pending -= apis
    assert not {api: errors.get(api, "no case reaches it") for api in pending}


def test_the_most_used_names_and_the_examples_are_covered(rules):
    names = data.common_names()
    assert len(names) == 267
    names += [f"torch.{name}" for name in EXAMPLES.split()]
    # The engine takes `module.__dict__` for a use of the module.
    names = [name.removesuffix(".__dict__") for name in names]
    assert not [name for name in names if data.first_path(name) not in rules]
