"""Run cases and samples, and print the failures, what is left unproven and the totals."""

import argparse
import fnmatch
import sys
from collections import Counter

from tests.conformance import data, proofs
from tests.conformance.harness import Harness
from tests.conformance.porting import loaded_rules
from tests.conformance.samples import store
from tests.conformance.scores import Score


def _options():
    parser = argparse.ArgumentParser("python -m tests.conformance", description=__doc__)
    parser.add_argument(
        "patterns", nargs="*", help="files of cases, or entries of op_db and module_db; * is wild"
    )
    parser.add_argument("--most", type=int, help="run at most so many samples of each variant")
    parser.add_argument("--show", type=int, default=2, help="failures to print for each entry")
    options = parser.parse_args()
    known = [*data.areas(), *store.names()]
    if unknown := [pattern for pattern in options.patterns if not fnmatch.filter(known, pattern)]:
        parser.error(f"no file of cases and no entry is called {', '.join(unknown)}")
    return options


def _matching(names, patterns):
    return [name for name in names if any(fnmatch.fnmatchcase(name, p) for p in patterns or "*")]


def _thinned(samples, most):
    variants = {}
    for sample in samples:
        variants.setdefault((sample.variant, sample.callee), []).append(sample)
    return [s for group in variants.values() for s in group[:: -(-len(group) // most)]]


def _scores(harness, options):
    entries = [store.entry(name) for name in _matching(store.names(), options.patterns)]
    for entry in entries if options.most else ():
        entry.samples = _thinned(entry.samples, options.most)
    for entry, outcomes in harness.entries(entries):
        score = Score(entry, outcomes)
        print(score.summary(), flush=True)
        for outcome in score.examples(options.show):
            print(outcome.report(), end="\n\n")
        yield score


def main():
    options = _options()
    rules = loaded_rules()
    with Harness() as harness:
        areas = _matching(data.areas(), options.patterns)
        outcomes = [outcome for area in areas for outcome in harness.area(area)]
        for outcome in {o.form.case: o for o in reversed(outcomes) if o.failures}.values():
            print(outcome.report(), end="\n\n")
        scores = list(_scores(harness, options))
        outcomes += [outcome for score in scores for outcome in score.outcomes]
        if options.patterns:
            used = {use["api"] for outcome in outcomes for use in outcome.port.uses}
            rules = {api: rule for api, rule in rules.items() if api in used}
        outcomes += harness.run(proofs.module_cases(rules))
    gaps = proofs.unproven(rules, outcomes)
    print(proofs.describe(gaps))
    forms = Counter(o.port.fix for o in outcomes if o.passes)
    failing = sum(bool(outcome.failures) for outcome in outcomes)
    print(f"{len(rules)} rules, {len(gaps)} with a gap in their proof")
    print(f"forms: {forms['safe']} safe and {forms['review']} review pass, {failing} fail")
    print(f"entries: {sum(score.matches for score in scores)} of {len(scores)} match")
    return 1 if failing or gaps else 0


if __name__ == "__main__":
    sys.exit(main())
