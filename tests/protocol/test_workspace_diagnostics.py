"""The findings of files that are not open."""

import pytest

from tests.protocol.clients import PULL
from tests.support.lsp import PUBLISH
from tests.support.samples import NO_REWRITE, PLAIN

FILES = {"a.py": PLAIN, "深/b.py": "\ufeff" + NO_REWRITE, "clean.py": "", ".venv/c.py": PLAIN}
NEOVIM = {"clientInfo": {"name": "Neovim"}}


def by_name(project, items, key):
    prefix = project.root.as_uri() + "/"
    return {item["uri"].removeprefix(prefix).rsplit("/")[-1]: item.get(key) for item in items}


def counts(client, project):
    found = by_name(project, client.request("torchport/findings", {}), "diagnostics")
    return {name: len(diagnostics) for name, diagnostics in found.items()}


def pushed(client, project):
    """What was pushed since the last call, once the survey is complete."""
    counts(client, project)
    messages = [each["params"] for each in client.unread if each.get("method") == PUBLISH]
    client.unread.clear()
    return {name: len(items) for name, items in by_name(project, messages, "diagnostics").items()}


def pull(client, earlier=()):
    held = [{"uri": each["uri"], "value": each["resultId"]} for each in earlier]
    return client.request("workspace/diagnostic", {"previousResultIds": held})["items"]


@pytest.mark.parametrize(("capabilities", "params"), [({}, {}), (PULL, NEOVIM)])
def test_they_are_pushed_and_follow_the_disk(connect, project, capabilities, params):
    project.write(FILES)
    client = connect(capabilities, rootUri=project.root.as_uri(), **params)
    assert not client.capabilities.get("diagnosticProvider", {}).get("workspaceDiagnostics")
    assert client.incoming(PUBLISH)["params"]["uri"] == (project.root / "a.py").as_uri()
    assert pushed(client, project) == {"b.py": 3}
    assert pushed(client, project) == {}
    project.write({"new.py": PLAIN, "深/b.py": ""})
    (project.root / "a.py").unlink()
    assert pushed(client, project) == {"a.py": 0, "b.py": 0, "new.py": 2}


def test_an_open_document_takes_over_from_its_file(connect, project):
    project.write(FILES)
    client = connect(PULL, rootUri=project.root.as_uri(), **NEOVIM)
    uri = (project.root / "a.py").as_uri()
    pushed(client, project)
    client.open(uri, NO_REWRITE)
    assert pushed(client, project) == {"a.py": 0}
    assert counts(client, project) == {"a.py": 3, "b.py": 3}
    assert [each["uri"] for each in client.request("torchport/findings", {"uri": uri})] == [uri]
    client.close(uri)
    assert pushed(client, project) == {"a.py": 2}


def test_they_are_pulled_and_what_is_unchanged_is_not_sent_again(connect, project):
    project.write(FILES)
    client = connect(PULL, rootUri=project.root.as_uri())
    assert client.capabilities["diagnosticProvider"]["workspaceDiagnostics"]
    first = pull(client)
    uri = (project.root / "深/b.py").as_uri()
    client.open(uri, NO_REWRITE)
    assert by_name(project, first, "items")["b.py"] == client.diagnostics(uri)
    client.close(uri)
    assert len(client.diagnostics(uri)) == 3
    second = pull(client, first)
    assert by_name(project, second, "kind") == {"a.py": "unchanged", "b.py": "full"}
    (project.root / "a.py").unlink()
    client.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert by_name(project, pull(client, second), "items") == {"a.py": [], "b.py": None}
    assert client.settle() == []


def test_a_file_follows_the_file_that_calls_it(connect, project):
    caller = "import torch, util\nutil.halves({})\n"
    project.write({"util.py": "def halves(x):\n    return x.split(2)\n", "main.py": "x = 1\n"})
    client = connect(rootUri=project.root.as_uri())
    assert counts(client, project) == {}
    for argument, expected in [("torch.ones(4)", 1), ("'text'", None)]:
        project.write({"main.py": caller.format(argument)})
        assert counts(client, project).get("util.py") == expected


def test_the_setting_turns_them_off_but_they_can_still_be_asked_for(connect, project):
    project.write(FILES)
    client = connect(rootUri=project.root.as_uri())
    pushed(client, project)
    settings = {"torchport": {"workspaceDiagnostics": False}}
    client.notify("workspace/didChangeConfiguration", {"settings": settings})
    assert pushed(client, project) == {"a.py": 0, "b.py": 0}
    assert counts(client, project) == {"a.py": 2, "b.py": 3}


def test_folders_come_and_go(connect, project):
    project.write({"x/a.py": PLAIN, "y/b.py": PLAIN})
    x, y = ({"uri": (project.root / name).as_uri(), "name": name} for name in "xy")
    client = connect(workspaceFolders=[x])
    assert pushed(client, project) == {"a.py": 2}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [y], "removed": [x]}})
    assert pushed(client, project) == {"a.py": 0, "b.py": 2}


def test_our_plugins_hear_of_news_and_files_are_watched(connect, project):
    project.write(FILES)
    capabilities = {
        **PULL,
        "experimental": {"torchport": {"findingsChanged": True}},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
    }
    client = connect(capabilities, rootUri=project.root.as_uri())
    (registration,) = client.incoming("client/registerCapability")["params"]["registrations"]
    assert registration["method"] == "workspace/didChangeWatchedFiles"
    client.incoming("torchport/findingsChanged")
    counts(client, project)
    assert client.settle() == []
