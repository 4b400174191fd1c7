"""The mapping data and the cases, as the tests read them."""

import functools
import importlib
import json
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MAPPINGS = ROOT / "mappings"


def _merged(directory):
    files = sorted(directory.glob("*.json"))
    return {k: v for path in files for k, v in json.loads(path.read_text("utf-8")).items()}


@functools.cache
def torch_api():
    return _merged(MAPPINGS / "torch" / "api")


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
    for key, rule in _merged(MAPPINGS / "paddle" / "rules").items():
        before, _, rest = key.partition("{")
        words, _, after = rest.partition("}")
        for word in words.split(" "):
            rules[before + word + after] = _filled_in(rule, word) if rest else rule
    return rules


def first_path(name):
    return torch_api().get(name, {}).get("same", name)


def areas():
    return sorted(path.stem for path in (HERE / "cases").glob("*.py"))


def cases(area):
    return importlib.import_module(f"tests.conformance.cases.{area}").CASES
