"""Print what the cases prove: python -m tests.conformance [AREA...]

With areas, only the rules that their cases use are counted.
"""

import sys

from tests.conformance import data, proofs
from tests.conformance.harness import Harness
from tests.conformance.porting import loaded_rules


def main(areas):
    if unknown := set(areas) - set(data.areas()):
        sys.exit(f"no such area: {', '.join(unknown)}; there are {', '.join(data.areas())}")
    rules = loaded_rules()
    with Harness() as harness:
        outcomes = [o for area in areas or data.areas() for o in harness.area(area)]
        if areas:
            used = {use["api"] for outcome in outcomes for use in outcome.port.uses}
            rules = {api: rule for api, rule in rules.items() if api in used}
        outcomes += harness.run(proofs.module_cases(rules))
    failed = [outcome for outcome in outcomes if outcome.failures]
    for outcome in {id(o.form.case): o for o in reversed(failed)}.values():
        print(outcome.report(), end="\n\n")
    gaps = proofs.unproven(rules, outcomes)
    if gaps:
        print(proofs.describe(gaps), end="\n\n")
    safe = [rule for api, rule in rules.items() if rule["safe_branches"] and api not in gaps]
    gpu = sum(rule["gpu"] for rule in safe)
    never = sum(not rule["safe_branches"] for rule in rules.values())
    kept = [outcome for outcome in outcomes if not outcome.is_dropped]
    print(
        f"{len(rules)} rules: {len(safe) - gpu} proven, {gpu} gpu (checked by signature), "
        f"{never} none or review only, {len(gaps)} unproven\n"
        f"{len({id(o.form.case) for o in kept})} cases in {len(kept)} forms: "
        f"{sum(o.is_proof for o in kept)} safe and passing, "
        f"{sum(o.port.fix != 'safe' and not o.failures for o in kept)} review or none, "
        f"{len(failed)} failing"
    )
    return 1 if failed or gaps else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
