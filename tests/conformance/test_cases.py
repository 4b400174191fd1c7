"""Every case, and a seeded sample of torch's samples. `-k AREA` picks one file of cases."""

import random

import pytest

from tests.conformance import data, examples

_SHOWN = 5
_EXAMPLES = 300


def assert_none_fails(outcomes):
    assert outcomes
    if failed := [outcome for outcome in outcomes if outcome.failures]:
        reports = [outcome.report() for outcome in failed[:_SHOWN]]
        pytest.fail("\n\n".join([*reports, f"{len(failed)} forms fail"]), pytrace=False)


@pytest.mark.parametrize("area", data.areas())
def test_cases(harness, area):
    assert_none_fails(harness.area(area))


def test_samples(harness):
    assert_none_fails(harness.samples())


def test_the_examples_on_the_pages_run(harness):
    outcomes = [outcome for area in data.areas() for outcome in harness.area(area)]
    chosen = set(random.Random(0).sample(sorted(examples.every()), _EXAMPLES))
    ran = examples.run(harness, outcomes + harness.samples(), chosen)
    assert_none_fails(list(ran.values()))
    assert len(ran) > 0.7 * _EXAMPLES  # for the others, no quick case passes that argument
