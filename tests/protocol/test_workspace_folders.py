"""Workspaces of several folders, and files that go by more than one name."""

import pytest

from tests.protocol.clients import FULL, execute
from tests.protocol.test_notebooks import Notebook
from tests.support.samples import HELPERS, LINEAR, PLAIN, PLAIN_PORTED, helper_count, notebook

PORT = "torchport.portWorkspace"
UNSAVED = "# unsaved\n"


@pytest.fixture
def uri(project):
    (project.root / "link").symlink_to("repo/src")
    return lambda name: (project.root / name).as_uri()


@pytest.fixture
def start(connect, project, uri):
    def start(files, folders, **settings):
        project.write(files)
        folders = [{"uri": uri(name), "name": name} for name in folders]
        return connect(FULL, workspaceFolders=folders, initializationOptions=settings)

    return start


def reported(client):
    return [each["uri"] for each in client.request("torchport/findings", {})]


@pytest.mark.parametrize(("folder", "opened"), [("link", "repo/src"), ("repo/src", "link")])
def test_a_buffer_is_its_file_however_the_folder_is_spelled(start, uri, folder, opened):
    client = start({"repo/src/a.py": PLAIN}, [folder])
    assert reported(client) == [uri(f"{folder}/a.py")]
    client.open(uri(f"{opened}/a.py"), UNSAVED + PLAIN)
    items = client.request("workspace/diagnostic", {"previousResultIds": []})["items"]
    assert [each["uri"] for each in items] == [uri(f"{opened}/a.py")]
    execute(client, PORT)
    assert client.texts == {uri(f"{opened}/a.py"): UNSAVED + PLAIN_PORTED}


def test_the_helpers_go_to_the_open_module_however_it_is_spelled(start, uri):
    client = start({"repo/src/__init__.py": "", "repo/src/a.py": LINEAR}, ["link"])
    client.open(uri(f"repo/src/{HELPERS}"), "")
    execute(client, PORT)
    assert set(client.texts) == {uri("link/a.py"), uri(f"repo/src/{HELPERS}")}
    assert helper_count(client.texts[uri(f"repo/src/{HELPERS}")], "Linear") == 1


def test_a_folder_that_is_open_twice_is_ported_once(start, uri):
    client = start({"repo/src/a.py": PLAIN}, ["link", "repo"])
    assert reported(client) == [uri("link/a.py")]
    event = {"added": [], "removed": [{"uri": uri("link")}]}
    assert len(execute(client, "torchport.previewWorkspace")["result"]["files"]) == 1
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert reported(client) == [uri("repo/src/a.py")]


def test_a_linked_folder_has_the_settings_that_fix_finds(start, uri):
    files = dict.fromkeys(["repo/src/a.py", "repo/src/old.py"], PLAIN)
    client = start({**files, "repo/torchport.json": '{"exclude": ["src/old.py"]}'}, ["link"])
    assert reported(client) == [uri("link/a.py")]


def test_the_editor_s_patterns_hold_in_every_folder(start, uri):
    files = dict.fromkeys(["x/old/a.py", "y/old/a.py", "y/b.py", "z/old/a.py"], PLAIN)
    client = start(files, ["x", "y"], exclude=["old"])
    event = {"added": [{"uri": uri("z")}], "removed": []}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    execute(client, PORT)
    assert client.texts == {uri("y/b.py"): PLAIN_PORTED}


def test_a_linked_file_is_ported_once_and_not_under_unsaved_text(start, project, uri):
    project.write({"x/b.py": PLAIN, "outside.py": PLAIN})
    for name, target in [("a.py", "b.py"), ("c.py", "../outside.py"), ("d.py", "nowhere.py")]:
        (project.root / "x" / name).symlink_to(target)
    client = start({}, ["x"])
    preview = execute(client, "torchport.previewWorkspace")["result"]
    assert [each["uri"] for each in preview["files"]] == [uri("x/b.py"), uri("x/c.py")]
    client.open(uri("x/a.py"), UNSAVED + PLAIN)
    assert execute(client, "torchport.applyPreview", preview["id"])["error"]["code"] == -32801
    (skipped,) = execute(client, PORT)["result"]["skipped"]
    assert skipped["uri"] == uri("x/b.py") and "a.py" in skipped["reason"]


def test_notebooks_that_are_left_to_port_are_named(start, uri):
    files = {
        "x/as_cells.py": PLAIN,
        "x/broken.ipynb": "{",
        "x/done.ipynb": notebook(PLAIN_PORTED),
        "x/done_unsaved.ipynb": notebook(PLAIN),
        "x/left.ipynb": notebook(PLAIN),
    }
    client = start(files, ["x"])
    Notebook(client, uri("x/done_unsaved.ipynb"), [PLAIN_PORTED])
    Notebook(client, uri("x/as_cells.py"), ["import torch", "torch.abs(x)"])
    result = execute(client, PORT)["result"]
    assert result["files"] == []
    assert [each["uri"] for each in result["skipped"]] == [
        uri("x/as_cells.py"),
        uri("x/left.ipynb"),
    ]
    assert all("notebook" in each["reason"] for each in result["skipped"])
