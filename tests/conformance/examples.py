"""Run the examples of the mapping pages, on arguments that a passing case gave the same API."""

import ast
import functools
import re

from tests.conformance import data, sites
from tests.conformance.forms import ANNOTATED, Form, overloads
from tests.conformance.porting import pages
from tests.conformance.samples.sample import Sample

EXAMPLE = "the page's example"
NOT_AS_SHOWN = "THE PORT IS NOT THE PAGE'S"
_TRIES = 12
_TESTS = {"int": "int", "float": "(int, float)", "bool": "bool", "str": "str", "torch.Tensor": ""}
_TESTS["int | list[int]"] = "(int, list, tuple)"


@functools.cache
def shown():
    """The examples of each API that has some."""
    return {p["api"]: p["examples"] for p in pages(data.written_rules()) if p["examples"]}


def _is_of_a_library(api):
    return not api.startswith("torch.")


def _bindings(node, call, api):
    """For each overload, the source text of the arguments by name."""
    receiver = {"obj": ast.unparse(node.value)} if sites.is_member(api) else {}
    if "overloads" not in data.torch_api()[api]:
        yield receiver
    elif call and not any(isinstance(a, ast.Starred) for a in call.args):
        for overload in overloads(api):
            names = [a.arg for a in overload.posonlyargs + overload.args]
            bound = dict(zip(names, call.args, strict=False))
            bound |= {keyword.arg: keyword.value for keyword in call.keywords}
            if overload.vararg:
                bound[overload.vararg.arg] = ast.List(call.args[len(names) :])
            yield receiver | {name: ast.unparse(value) for name, value in bound.items()}


def _definition(api, example):
    """It refuses arguments of other types than the page supposes, where the rule may mind."""
    function = ast.parse(f"def example({example['variables']}): return {example['torch']}").body[0]
    rule = data.written_rules()[api]
    minds_types = not _is_of_a_library(api) or "cases" in rule
    for variable in function.args.args if minds_types else ():
        annotation = ast.unparse(variable.annotation) if variable.annotation else ""
        test = "(list, tuple)" if annotation.startswith("list") else _TESTS.get(annotation)
        if test is not None:
            function.body[:0] = ast.parse(
                f"assert {variable.arg} is None or isinstance({variable.arg}, {test or annotation})"
            ).body
    return function


def _form(outcome, use, example):
    tree = ast.parse(outcome.form.source)
    if not (node := sites.name_node(tree, use)) or not isinstance(node.ctx, ast.Load):
        return None
    call = next((n for n in ast.walk(tree) if isinstance(n, ast.Call) and n.func is node), None)
    function = _definition(use["api"], example)
    names = [variable.arg for variable in function.args.args]
    bound = next((b for b in _bindings(node, call, use["api"]) if b.keys() >= set(names)), None)
    if bound is None:
        return None
    site = call if "overloads" in data.torch_api()[use["api"]] else node
    # Hidden, or the engine would learn more of the arguments from this call than the page knows.
    sites.replace(site, f"opaque(example)({', '.join(bound[name] for name in names)})")
    if _is_of_a_library(use["api"]):  # the case imports it inside its own function
        tree.body.append(ast.Import([ast.alias(use["api"].partition(".")[0])]))
    tree.body.append(function)
    case = outcome.form.case
    mode = "shape" if case.compare == "distribution" else case.compare
    sample = Sample("", case.inputs, variant=EXAMPLE, callee="", pattern=())
    sample.runs, sample.compare = case.runs, mode
    source = ast.unparse(ast.fix_missing_locations(tree)) + "\n"
    return Form(sample, EXAMPLE, source, case.inputs, use["api"])


def _candidates(outcomes, pending):
    forms = {key: [] for key in pending}
    for outcome in outcomes:
        is_ordinary = outcome.form.case.respell and not getattr(outcome.form.case, "outside", None)
        if outcome.form.label != ANNOTATED or not outcome.has_run:
            continue
        for use in (u for u in outcome.port.uses if is_ordinary or _is_of_a_library(u["api"])):
            for index, example in enumerate(shown().get(use["api"], ())):
                found = forms.get((use["api"], index))
                if found is not None and len(found) < _TRIES:
                    found += filter(None, [_form(outcome, use, example)])
    return forms


def _letters(code):
    """Without the layout, quotes and second names that a port adapts to its file."""
    return re.sub(r"[\s'\"_()]|compat_|Compat", "", code)


def run(harness, outcomes, pending):
    """The outcome of each example in `pending`, as (API, index), that torch takes arguments for.

    Moving a call into a function can hide what its case showed, so a failure only stands when no
    other case passes.
    """
    candidates, results = _candidates(outcomes, pending), {}
    while forms := {key: found.pop(0) for key, found in candidates.items() if found}:
        for (key, form), port in zip(forms.items(), harness.port(forms.values()), strict=True):
            outcome, example = harness.judge(form, port), shown()[key[0]][key[1]]
            if outcome.passes and _letters(example["target"]) not in _letters(port.text):
                outcome.failures.append((NOT_AS_SHOWN, example["target"]))
            is_doubted = example["fix"] == "review" and outcome.has_run
            if outcome.passes or outcome.failures or is_doubted:
                results[key] = outcome
            if key in results and not results[key].failures:
                del candidates[key]
    return results


def every():
    return {(api, index) for api, examples in shown().items() for index in range(len(examples))}
