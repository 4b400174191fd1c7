"""The mapping data and the cases, as the tests read them."""

import functools
import importlib
import json
from pathlib import Path

from tests.conformance import borrowing, target

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MAPPINGS = ROOT / "mappings"
TARGET = MAPPINGS / target.NAME


def _merged(files):
    return {k: v for path in files for k, v in json.loads(path.read_text("utf-8")).items()}


@functools.cache
def torch_api():
    return _merged(sorted(MAPPINGS.glob("torch/api/*.json")))


def _filled_in(value, word):
    if isinstance(value, dict):
        return {key: _filled_in(item, word) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled_in(item, word) for item in value]
    return value.replace("{}", word) if isinstance(value, str) else value


@functools.cache
def written_rules():
    """The rules by name, with each group expanded."""
    rules = {}
    for key, rule in _merged(
        [*TARGET.glob("unproven.json"), *sorted(TARGET.glob("rules/*.json"))]
    ).items():
        before, _, rest = key.partition("{")
        words, _, after = rest.partition("}")
        for word in words.split(" "):
            rules[before + word + after] = _filled_in(rule, word) if rest else rule
    return rules


def common_names():
    """Those that three or more sampled repositories use."""
    return (HERE / "common_names.txt").read_text("utf-8").split()


def first_path(name):
    return torch_api().get(name, {}).get("same", name)


def _stems(folder):
    return sorted(path.stem for path in (HERE / folder).glob("*.py"))


@functools.cache
def own_areas():
    """The files of cases that were written for this target. MindSpore's are named `ms.FILE`."""
    return _stems("cases") if target.IS_PADDLE else [f"ms.{s}" for s in _stems("cases_mindspore")]


def areas():
    """Paddle's cases are torch programs like any other, so MindSpore borrows them."""
    return list(dict.fromkeys(own_areas() + _stems("cases")))


def cases(area):
    module = f"cases_mindspore.{area[3:]}" if area.startswith("ms.") else f"cases.{area}"
    found = importlib.import_module(f"tests.conformance.{module}").CASES
    for case in found:
        case.is_borrowed = area not in own_areas()
        if case.is_borrowed:
            case.outside = borrowing.broken_assumptions(case)
    is_left = functools.partial(borrowing.is_documented_difference, area)
    return [case for case in found if not case.is_borrowed or case.runs and not is_left(case)]
