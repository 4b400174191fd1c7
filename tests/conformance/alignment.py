"""Say, for the installed Paddle, whether each API is aligned with torch, and how its rule fares.

An API is aligned when swapping `torch` for `paddle` passes every form of every case and sample.
"""

import argparse
import ast
import fnmatch
import json
import re
import sys
from dataclasses import replace
from importlib.metadata import packages_distributions, version

from tests.conformance import data, sites
from tests.conformance.forms import forms_of
from tests.conformance.harness import Harness
from tests.conformance.porting import pages

_REMARKS = {"assumes", "note", "doubts", "gpu"}


def _swapped(form, port, api):
    """The program with `api` already under paddle, or hidden from the engine if it is a member."""
    tree = ast.parse(form.source)
    nodes = [sites.name_node(tree, use) for use in port.uses if use["api"] == api]
    if not nodes or not all(node and isinstance(node.ctx, ast.Load) for node in nodes):
        return None
    for node in nodes:
        member = f"getattr({ast.unparse(node.value)}, {node.attr!r})"
        sites.replace(node, member if sites.is_member(api) else api.replace("torch", "paddle", 1))
    return replace(form, source=f"import paddle\n{ast.unparse(tree)}\n")


def _distinct(outcomes):
    """The first form for each way of failing, with the names of all that fail so."""
    found = {}
    for outcome in outcomes:
        kind, detail = (outcome.failures + outcome.tolerated)[0]
        source, label = outcome.form.source, outcome.form.label
        failure = found.setdefault(
            (kind, re.sub(r"\(line \d+\)|(values|shape) .*|\d", "", detail.splitlines()[0])),
            {
                "forms": [],
                "code": source[source.find("def case(") :].strip(),
                "inputs": {name: repr(value) for name, value in outcome.form.inputs.items()},
                "kind": kind.lower(),
                "detail": detail,
            },
        )
        failure["forms"] += [label] * (label not in failure["forms"])
    return list(found.values())


def examine(harness, api, cases):
    forms = forms_of([case for case in cases if case.runs], harness.depth)
    ours, bare = [], []
    for form, port in zip(forms, harness.port(forms), strict=True):
        if swapped := _swapped(form, port, api):
            ours.append(harness.judge(form, port))
            bare.append((form, swapped))
    ports = harness.port([swapped for _, swapped in bare])
    outcomes = [
        harness.compare(form, port)
        for (form, _), port in zip(bare, ports, strict=True)
        if port.fix == "safe"  # else the fault may be another call's
    ]
    outcomes = [outcome for outcome in outcomes if not outcome.is_dropped]
    failing = [outcome for outcome in outcomes if not outcome.passes]
    broken = [outcome for outcome in ours if outcome.failures]
    is_aligned = not failing if outcomes else None
    does_more = bool(data.written_rules().get(api, {}).keys() - _REMARKS)
    return {
        "api": api,
        "aligned": is_aligned,
        "forms": len(outcomes),
        "failing_forms": len(failing),
        "failures": _distinct(failing),
        "rule": "broken" if broken else "unnecessary" if is_aligned and does_more else "holds",
        "rule_failures": _distinct(broken),
    }


def _describe(failure):
    inputs = ", ".join(f"{name} = {value}" for name, value in failure["inputs"].items())
    lines = [*failure["code"].splitlines()[1:], f"    with {inputs or 'no inputs'}"]
    lines += [f"    {line}" for line in failure["detail"].splitlines()[:2]]
    return "\n".join([f"  {failure['kind']} ({'; '.join(failure['forms'])})", *lines])


def _print(result):
    verdict = {
        True: f"aligned in {result['forms']} forms",
        False: f"not aligned: {result['failing_forms']} of {result['forms']} forms fail",
        None: "not judged: no case runs it",
    }[result["aligned"]]
    print(f"{result['api']}: {verdict}", *map(_describe, result["failures"]), sep="\n")
    if result["rule_failures"]:
        print("  Its rule is broken:", *map(_describe, result["rule_failures"]), sep="\n")


def _chosen(parser, patterns):
    apis = []
    for pattern in patterns:
        found = fnmatch.filter(data.written_rules(), pattern) if "*" in pattern else None
        found = (
            [page["api"] for page in pages([pattern]) if "api" in page] if found is None else found
        )
        if not found:
            parser.error(f"no torch API is called {pattern}")
        apis += [api for api in found if data.torch_api()[api]["kind"] != "module"]
    return list(dict.fromkeys(apis))


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.conformance.alignment", description=__doc__)
    parser.add_argument("apis", nargs="+", metavar="API", help="as for `explain`, or 'torch.fft.*'")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options = parser.parse_args(arguments)
    apis = _chosen(parser, options.apis)
    paddle = version(packages_distributions().get("paddle", ["paddlepaddle"])[0])
    results = []
    with Harness() as harness:
        for api, cases in sites.cases_naming(apis).items():
            results.append(examine(harness, api, cases))
            if options.format == "text":
                _print(results[-1])
    if options.format == "json":
        print(json.dumps({"paddle": paddle, "apis": results}, indent=2))
    else:
        print(f"\nOn Paddle {paddle}, {sum(r['aligned'] is True for r in results)}", end=" ")
        print(f"of {len(results)} APIs are aligned.")
        for state in ("broken", "unnecessary"):
            names = [result["api"] for result in results if result["rule"] == state]
            print(f"Rules that are {state}: {', '.join(names) or 'none'}")
    return any(result["aligned"] is False or result["rule"] == "broken" for result in results)


if __name__ == "__main__":
    sys.exit(main())
