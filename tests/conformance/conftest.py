import pytest

from tests.conformance.harness import Harness


@pytest.fixture(scope="session")
def harness():
    with Harness() as running:
        yield running
