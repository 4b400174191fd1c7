"""What a set of runs adds up to. Tallies are small, and those of several processes can be added."""

from collections import Counter
from dataclasses import dataclass, field

from tests.conformance import proofs
from tests.conformance.forms import ANNOTATED


@dataclass
class Tally:
    forms: Counter = field(default_factory=Counter)  # those that pass, by fix class
    cases: Counter = field(default_factory=Counter)  # the same for the annotated forms alone
    failures: Counter = field(default_factory=Counter)  # by kind
    samples: Counter = field(default_factory=Counter)
    entries: dict = field(default_factory=dict)  # (table, name): whether it matches
    reached: set = field(default_factory=set)
    used: set = field(default_factory=set)
    examples: set = field(default_factory=set)  # that have passed
    failed_examples: dict = field(default_factory=dict)  # their reports
    reports: list = field(default_factory=list)

    def count(self, outcomes):
        passing = [outcome for outcome in outcomes if outcome.passes]
        self.forms.update(outcome.port.fix for outcome in passing)
        self.cases.update(o.port.fix for o in passing if o.form.label == ANNOTATED)
        self.failures.update(o.failures[0][0] for o in outcomes if o.failures)
        self.reached |= proofs.reached(outcomes)
        self.used |= {use["api"] for outcome in outcomes for use in outcome.port.uses}

    def add(self, other):
        for name, value in vars(other).items():
            mine = getattr(self, name)
            (mine.extend if isinstance(mine, list) else mine.update)(value)

    def matching(self, table):
        """How many of a table's entries match, and how many ran."""
        verdicts = [verdict for (owner, _), verdict in self.entries.items() if owner == table]
        return sum(verdicts), len(verdicts)
