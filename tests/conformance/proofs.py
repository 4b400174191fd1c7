"""Which parts of the rules the passing cases have proven."""

from tests.conformance.case import Case
from tests.conformance.data import written_rules


def module_cases(rules):
    """A module's rule is proven by importing the module."""
    names = [
        api for api, rule in rules.items() if rule["kind"] == "module" and rule["safe_branches"]
    ]
    return [Case(f"import {name} as module\nmodule is not None") for name in names]


def reached(outcomes):
    """As (API, branch or `parameter=`), what the safe forms that pass have gone through."""
    found = set()
    for outcome in outcomes:
        for use in outcome.port.uses if outcome.is_proof else ():
            if outcome.form.case.runs or written_rules().get(use["api"], {}).get("gpu"):
                items = [use["branch"], *(f"{name}=" for name in use["params"])]
                found |= {(use["api"], item) for item in items}
    return found


def unproven(rules, proven):
    """For each rule with a gap, the safe branches and parameters that are not among `proven`."""
    gaps = {}
    for api, rule in rules.items():
        needed = [*rule["safe_branches"], *(f"{name}=" for name in rule["params"])]
        needed += ["type"] * bool(needed and "type" in written_rules().get(api, {}))
        if missing := [item for item in needed if (api, item) not in proven]:
            gaps[api] = missing
    return gaps


def describe(gaps):
    return "\n".join(
        f"{api}: no passing case for {', '.join(items)}" for api, items in gaps.items()
    )
