"""Break a random sample of the rules on purpose, and see that the cases notice."""

import argparse
import copy
import random
import re
import sys

from tests.conformance import data, sites
from tests.conformance.forms import forms_of, overloads
from tests.conformance.harness import DIFFERS, PORT_FAILS, Harness
from tests.conformance.porting import loaded_rules, port_with

_WRONG = (PORT_FAILS, DIFFERS)
_NO_EFFECT_ON_A_CPU = {"device", "layout", "pin_memory", "non_blocking", "memory_format"}
# Swapping their operands breaks nothing.
_COMMUTATIVE = re.compile(
    r"(add|mul|multiply|eq|ne|not_equal|equal|maximum|minimum|fmax|fmin|hypot|gcd|lcm|dot|vdot|dist"
    r"|logaddexp2?|(logical|bitwise)_(and|or|xor)|is_same_size|isclose|allclose|promote_types"
    r"|result_type|cosine_similarity|(mse|l1|smooth_l1|huber)_loss)_?"
)


def _parameters(api):
    """The required and the optional names of the first overload."""
    if "overloads" not in data.torch_api()[api] or (first := overloads(api)[0]).vararg:
        return [], []
    names = [a.arg for a in first.posonlyargs + first.args]
    count = len(names) - len(first.defaults)
    return names[:count], names[count:] + [a.arg for a in first.kwonlyargs]


def _first_case(rule, condition, **fields):
    return rule | {"cases": [{"if": condition, **fields}, *rule.get("cases", ())]}


def _calling(api, rule, arguments):
    """A template that calls the rule's helper, or else what it maps to."""
    callee = rule.get("call") or rule.get("fallback") or rule.get("to") or f"paddle{api[5:]}"
    if sites.is_member(api) and callee.startswith("paddle.Tensor."):
        return f"$self.{callee.rpartition('.')[2]}({', '.join(arguments)})"
    return f"{callee}({', '.join(['$self'] * sites.is_member(api) + arguments)})"


def mutants(api, rule, passed):
    """Each as (what is broken, the rule). `passed` are the parameters that it lets through."""
    required, optional = _parameters(api)
    holes = [f"${name}" for name in required]
    for name, row in rule.get("params", {}).items():
        if isinstance(row, dict) and (row.get("default") or name[0] == "+" and "value" in row):
            mutant = copy.deepcopy(rule)
            mutant["params"][name].pop("default" if row.get("default") else "value")
            if not {"call", "write"} & rule.keys():
                yield f"the default for {name.lstrip('+')} is dropped", mutant
    for name in (name for name in optional if name in passed and name not in _NO_EFFECT_ON_A_CPU):
        rest = [f"{other}=${other}" for other in optional if other != name]
        action = {"write": _calling(api, rule, holes + rest)} if "call" in rule else {}
        if "write" not in rule:
            dropped = {name: {"drop": True}}
            yield f"{name} is dropped", _first_case(rule, f"has({name})", params=dropped, **action)
    if len(holes) > 1 and not _COMMUTATIVE.fullmatch(api.rpartition(".")[2]):
        first, second, *rest = holes
        swap = {first: second, second: first}
        template = (
            re.sub(r"\$\w+", lambda hole: swap.get(hole[0], hole[0]), rule["write"])
            if "write" in rule
            else _calling(api, rule, [second, first, *rest])
        )
        yield (
            f"{first[1:]} and {second[1:]} are swapped",
            _first_case(rule, f"has({first[1:]})", write=template),
        )


def chosen_mutants(count, seed):
    """One for each of `count` rules, among those that have arguments to swap or drop."""
    dice = random.Random(seed)
    possible = {}
    for api, loaded in loaded_rules().items():
        if loaded["safe_branches"] and not loaded["gpu"]:
            if found := list(mutants(api, data.written_rules()[api], loaded["params"])):
                possible[api] = found
    return {api: dice.choice(possible[api]) for api in dice.sample(sorted(possible), count)}


def first_failure(harness, api, mutant, cases):
    """Only a port that raises or differs counts, and only where the real rule's does not."""
    for form in forms_of(cases, harness.depth):
        port = port_with({api: mutant}, form.source, harness.directory)
        if any(use["api"] == api for use in port.uses):
            kinds = [kind for kind, _ in harness.judge(form, port).failures if kind in _WRONG]
            if kinds and harness.judge(form, port_with({}, form.source, harness.directory)).passes:
                return kinds[0]
    return None


def main():
    parser = argparse.ArgumentParser("python -m tests.conformance.mutation", description=__doc__)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chosen, caught = chosen_mutants(options.count, options.seed), 0
    with Harness() as harness:
        for api, cases in sites.cases_naming(chosen).items():
            what, mutant = chosen[api]
            failure = first_failure(harness, api, mutant, cases)
            caught += bool(failure)
            print(f"{api}: {what}: {failure.lower() if failure else 'NOT NOTICED'}", flush=True)
    print(f"{caught} of {len(chosen)} broken rules fail the conformance test")
    return caught < len(chosen)


if __name__ == "__main__":
    sys.exit(main())
