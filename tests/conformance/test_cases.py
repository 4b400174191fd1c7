"""Every case, in all its forms. `-k AREA` picks one file of cases."""

import pytest

from tests.conformance import data

_SHOWN = 3


@pytest.mark.parametrize(
    ("area", "case"),
    [
        pytest.param(area, case, id=f"{area}:{case.line}")
        for area in data.areas()
        for case in data.cases(area)
    ],
)
def test_case(harness, area, case):
    outcomes = [outcome for outcome in harness.area(area) if outcome.form.case is case]
    assert outcomes
    if failed := [outcome for outcome in outcomes if outcome.failures]:
        reports = [outcome.report() for outcome in failed[:_SHOWN]]
        if others := [outcome.form.label for outcome in failed[_SHOWN:]]:
            reports.append(f"Also failing: {', '.join(others)}")
        pytest.fail("\n\n".join(reports), pytrace=False)
