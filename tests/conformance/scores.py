"""How an entry of op_db or module_db fared."""

from collections import Counter

from tests.conformance.forms import ANNOTATED
from tests.conformance.harness import TORCH_FAILS
from tests.conformance.samples.sample import SCORED


def is_outside(outcome):
    """Whether it went wrong, but only where `safe` does not have to hold."""
    return bool(outcome.tolerated and outcome.assumptions and not outcome.is_dropped)


class Score:
    def __init__(self, entry, outcomes):
        self.entry = entry
        samples = set(entry.samples)
        self.outcomes = outcomes = [o for o in outcomes if o.form.case in samples]
        self.failed = [outcome for outcome in outcomes if outcome.failures]
        own = [o for o in outcomes if o.form.label == ANNOTATED]
        scored = [o for o in own if o.form.case.variant in SCORED]
        self.misses = [o for o in scored if not (o.passes or o.is_dropped or is_outside(o))]
        self.matches = any(o.passes for o in scored) and not self.misses
        self.counts = +Counter(
            samples=len(scored),
            missed=len(self.misses),
            outside=sum(map(is_outside, scored)),
            torch_fails=sum(o.tolerated[0][0] == TORCH_FAILS for o in scored if o.tolerated),
            other_dtypes_outside=sum(
                is_outside(o) for o in own if o.form.case.variant not in SCORED
            ),
        )

    def summary(self):
        forms = Counter(o.port.fix for o in self.outcomes if not o.is_dropped)
        forms["FAILING"] = len(self.failed)
        numbers = ", ".join(f"{n} {what}" for what, n in self.counts.items() if n)
        classes = ", ".join(f"{n} {what}" for what, n in forms.items() if n)
        verdict = "matches" if self.matches else "DOES NOT MATCH"
        return f"{self.entry.name} {verdict}: {numbers.replace('_', ' ')}; forms: {classes}"

    def worst(self, most):
        """Failures first, and one of each kind."""
        distinct = {}
        for outcome in self.failed + self.misses:
            kind, detail = [*outcome.failures, *outcome.tolerated, ("", "")][0]
            words = "".join(c for c in detail.partition("(")[0][:90] if c.isalpha())
            distinct.setdefault((kind, words or detail[:60]), outcome)
        return list(distinct.values())[:most]
