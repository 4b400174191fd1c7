"""Which parts of the rules the passing cases have proven."""

from tests.conformance.case import Case
from tests.conformance.data import written_rules


def module_cases(rules):
    """A module's rule is proven by importing the module."""
    names = [
        api for api, rule in rules.items() if rule["kind"] == "module" and rule["safe_branches"]
    ]
    return [Case(f"import {name} as module\nmodule is not None") for name in names]


def unproven(rules, outcomes):
    """For each rule with a gap, the safe branches and parameters that no passing form reaches."""
    reached = {api: set() for api in rules}
    for outcome in outcomes:
        for use in outcome.port.uses if outcome.is_proof else ():
            rule = rules.get(use["api"])
            if rule and (outcome.form.case.runs or rule["gpu"]):
                reached[use["api"]] |= {use["branch"], *(f"{name}=" for name in use["params"])}
    gaps = {}
    for api, rule in rules.items():
        needed = [*rule["safe_branches"], *(f"{name}=" for name in rule["params"])]
        needed += ["type"] * bool(needed and "type" in written_rules().get(api, {}))
        if missing := [item for item in needed if item not in reached[api]]:
            gaps[api] = missing
    return gaps


def describe(gaps):
    return "\n".join(
        f"{api}: no passing case for {', '.join(items)}" for api, items in gaps.items()
    )
