"""Where a program uses an API, and which cases do."""

import ast
import re

from tests.conformance import data
from tests.conformance.samples import store


def is_member(api):
    return data.torch_api()[api]["kind"] in ("method", "attribute")


def name_node(tree, use):
    """The `a.b.name` of a use that the probe reported, or None where it is spelled otherwise."""
    name = use["api"].rpartition(".")[2]
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr == name:
            start = node.end_col_offset - len(name) if is_member(use["api"]) else node.col_offset
            if (node.lineno, start + 1) == (use["line"], use["column"]):
                return node
    return None


def replace(node, text):
    new = ast.parse(text, mode="eval").body
    node.__class__ = type(new)
    vars(node).update(vars(new))


def cases_naming(apis):
    """For each API, the cases and samples that spell its last name. Some mean another API."""
    found = {api: [] for api in apis}
    by_name = {}
    for api in apis:
        by_name.setdefault(api.rpartition(".")[2], []).append(api)
    written = (case for area in data.areas() for case in data.cases(area))
    samples = (sample for name in store.names() for sample in store.entry(name).samples)
    for source in (written, samples):
        for case in source:
            spelled = set(re.findall(r"\w+", getattr(case, "callee", case.code)))
            for api in (api for name in spelled & by_name.keys() for api in by_name[name]):
                found[api].append(case)
    return found
