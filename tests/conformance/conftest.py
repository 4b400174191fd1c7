import pytest

from tests.conformance.forms import Depth
from tests.conformance.harness import Harness


@pytest.fixture(scope="session")
def harness():
    with Harness(depth=Depth.QUICK) as running:
        yield running
