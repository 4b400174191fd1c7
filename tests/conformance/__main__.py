"""Run cases and samples, and print the failures, what is left unproven and the totals."""

import argparse
import fnmatch
import functools
import multiprocessing.util
import sys
from concurrent.futures import ProcessPoolExecutor

from tests.conformance import coverage, data, examples, proofs
from tests.conformance.forms import Depth
from tests.conformance.harness import Harness
from tests.conformance.porting import loaded_rules
from tests.conformance.samples import store
from tests.conformance.scores import Score
from tests.conformance.tally import Tally

_BATCH = 10  # entries to port at once


def _options():
    parser = argparse.ArgumentParser("python -m tests.conformance", description=__doc__)
    add = parser.add_argument
    add("patterns", nargs="*", help="files of cases, or entries of op_db and module_db; * is wild")
    add("--all-forms", action="store_true", help="run forms that look alike too")
    add("--quick", action="store_true", help="run most cases in one form, as `make test` does")
    add("--examples", action="store_true", help="run the pages' examples; a whole run always does")
    add("--most", type=int, help="run at most so many samples of each variant")
    add("--show", type=int, default=2, help="failures to print for each entry")
    add("--jobs", type=int, default=1, help="processes")
    options = parser.parse_args()
    known = [*data.areas(), *store.names()]
    if unknown := [pattern for pattern in options.patterns if not fnmatch.filter(known, pattern)]:
        parser.error(f"no file of cases and no entry is called {', '.join(unknown)}")
    options.is_whole = not options.patterns and not options.most
    return options


def _matching(names, patterns):
    return [name for name in names if any(fnmatch.fnmatchcase(name, p) for p in patterns or "*")]


def _depth(options):
    return Depth.ALL if options.all_forms else Depth.QUICK if options.quick else Depth.USUAL


@functools.cache
def _harness(depth):
    """One for each process, with the examples that it has run."""
    harness = Harness(depth=depth)
    multiprocessing.util.Finalize(harness, harness.close, exitpriority=0)
    return harness, set()


def _first_failures(outcomes):
    firsts = {o.form.case: o for o in reversed(outcomes) if o.failures}
    return [outcome.report() + "\n" for outcome in reversed(firsts.values())]


def _run_entries(harness, names, options, tally):
    entries = [store.entry(name) for name in names]
    for entry in entries if options.most else ():
        entry.samples = store.thinned(entry.samples, options.most)
    outcomes = harness.run([sample for entry in entries for sample in entry.samples])
    for entry in entries:
        score = Score(entry, outcomes)
        if entry.is_counted:
            tally.entries[entry.table, entry.name] = score.matches
        tally.samples += score.counts
        tally.reports += [score.summary(), *(o.report() + "\n" for o in score.worst(options.show))]
    return outcomes


def _run(options, job):
    """A job is the name of a file of cases, a list of entries, or the rules of modules."""
    harness, done = _harness(_depth(options))
    tally = Tally()
    if isinstance(job, list):
        outcomes = _run_entries(harness, job, options, tally)
    else:
        outcomes = harness.run(
            data.cases(job) if isinstance(job, str) else proofs.module_cases(job)
        )
        tally.reports += _first_failures(outcomes)
    tally.count(outcomes)
    if options.examples or options.is_whole:
        ran = examples.run(harness, outcomes, examples.every() - done)
        tally.failed_examples = {key: o.report() for key, o in ran.items() if o.failures}
        tally.examples = ran.keys() - tally.failed_examples.keys()
        done |= tally.examples
    return tally


def _counts(counter):
    return ", ".join(f"{n} {what.lower().replace('_', ' ')}" for what, n in counter.items()) or "0"


def _summarise(rules, tally, options):
    """Prints the totals, and returns whether anything is wrong."""
    gaps = proofs.unproven(rules, tally.reached)
    faults = proofs.describe(gaps).splitlines()
    if options.examples or options.is_whole:
        idle = sorted(key for key in examples.every() - tally.examples if key[0] in rules)
        faults += [tally.failed_examples[key] for key in idle if key in tally.failed_examples]
        for api, index in (key for key in idle if key not in tally.failed_examples):
            print(f"no case fits the example {examples.shown()[api][index]['torch']}")
    if options.is_whole:
        print(coverage.tables(rules, gaps), end="\n\n")
        faults += coverage.shortfalls(rules, gaps, tally)
    print(*faults, f"{len(rules)} rules, {len(gaps)} with a gap in their proof", sep="\n")
    for what in ("cases", "forms"):
        counts = getattr(tally, what)
        print(f"{what} that pass: {_counts(counts)} ({coverage.review_share(counts):.1%} review)")
    print(f"forms that fail: {_counts(tally.failures)}")
    print(f"samples: {_counts(tally.samples)}; examples run: {len(tally.examples)}")
    for table in ("op_db", "module_db"):
        missed = [
            name for (owner, name), fits in tally.entries.items() if owner == table and not fits
        ]
        print(f"{table}: {tally.matching(table)[0]} of {tally.matching(table)[1]} match", end="")
        print(f"; not {', '.join(missed)}" if missed else "")
    return bool(faults or tally.failures)


def main():
    options = _options()
    rules, total = loaded_rules(), Tally()
    names = _matching(store.names(), options.patterns)
    jobs = _matching(data.areas(), options.patterns)
    jobs += [names[start : start + _BATCH] for start in range(0, len(names), _BATCH)]
    run = functools.partial(_run, options)
    with ProcessPoolExecutor(options.jobs) as pool:
        for tally in pool.map(run, jobs):
            print(*tally.reports, sep="\n", end="\n" * bool(tally.reports), flush=True)
            total.add(tally)
        if options.patterns:
            rules = {api: rule for api, rule in rules.items() if api in total.used}
        imports = pool.submit(run, rules).result()
    print(*imports.reports, sep="\n")
    total.add(imports)
    return _summarise(rules, total, options)


if __name__ == "__main__":
    sys.exit(main())
