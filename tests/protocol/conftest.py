import pytest

from tests.support.lsp import Client


@pytest.fixture
def launch(project):
    """Starts servers. Anything on their stderr, such as a sanitizer's report, fails the test."""
    clients = []

    def start(*flags, **options):
        clients.append(Client([project.binary, "server", *flags], cwd=project.root, **options))
        return clients[-1]

    yield start
    for status, errors in [client.finish() for client in clients]:
        assert errors == ""
        assert status in (0, 1)


@pytest.fixture
def connect(launch):
    """Starts a server and initializes it."""

    def start(capabilities=None, env=None, **params):
        client = launch(env=env)
        client.initialize(capabilities, **params)
        return client

    return start
