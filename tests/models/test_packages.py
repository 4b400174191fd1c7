"""A sample of the sweep that `make models` runs."""

import pytest

from tests.models import audit
from tests.models.harness import Trial
from tests.models.package import packages
from tests.models.verdict import MATCHES

SAMPLED = {title: package for title, package in packages().items() if package.sample}


@pytest.mark.parametrize("package", SAMPLED.values(), ids=SAMPLED)
def test_a_ported_package_matches_torch_and_is_ported_cleanly(package, tmp_path):
    trial = Trial(package, tmp_path)
    for name, (verdict, _) in trial.run(package.sample).items():
        assert verdict.status in MATCHES, f"{name}: {verdict.detail}\n{verdict.traceback}"
    assert audit.faults(trial) == []
