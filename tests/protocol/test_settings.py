"""torchport.json and the editor's settings, in a running server."""

import json

import pytest

from tests.protocol.clients import FULL, PULL, URI
from tests.support.samples import NO_REWRITE


@pytest.fixture
def opened(connect, project):
    def start(settings, capabilities=PULL):
        project.write({"torchport.json": json.dumps(settings), "src/a.py": NO_REWRITE})
        client = connect(capabilities, rootUri=project.root.as_uri())
        uri = (project.root / "src/a.py").as_uri()
        client.open(uri, NO_REWRITE)
        return client, uri

    return start


def levels(client, uri):
    found = client.diagnostics(uri)
    return {
        each["data"]["api"]: each["severity"] for each in found if each["data"]["api"] != "torch"
    }


def configure(client, **settings):
    client.notify("workspace/didChangeConfiguration", {"settings": {"torchport": settings}})


def save(client, project, name, settings):
    project.write({name: json.dumps(settings)})
    client.notify("textDocument/didSave", {"textDocument": {"uri": URI}})


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {"torch.abs": 3, "torch.no_such_function": 1}),
        ({"severity": {"safe": "hint", "none": "off"}}, {"torch.abs": 4}),
        (
            {"severity": {"none": "off", "unmapped": "warning", "safe": "off"}},
            {"torch.no_such_function": 2},
        ),
        ({"ignore": ["torch.abs"]}, {"torch.no_such_function": 1}),
        ({"exclude": ["src"]}, {}),
    ],
)
@pytest.mark.parametrize("source", ["file", "editor"])
def test_a_setting_applies_live_from_either_source(opened, project, settings, expected, source):
    client, uri = opened({})
    assert len(levels(client, uri)) == 2
    if source == "file":
        save(client, project, "torchport.json", settings)
    else:
        configure(client, **settings)
    assert levels(client, uri) == expected


def test_the_editor_wins_over_the_nearest_file(opened, project):
    client, uri = opened({"language": "zh", "style": "native"})

    def status(uri):
        found = client.request("torchport/status", {"uri": uri})
        return found["language"], found["style"], found["settingsFile"]

    top, near = (str(project.root / name) for name in ("torchport.json", "src/torchport.json"))
    client.open(URI, NO_REWRITE)
    assert status(uri) == status(URI) == ("zh", "native", top)
    save(client, project, "src/torchport.json", {"language": "zh"})
    assert status(uri) == ("zh", "faithful", near)
    assert not client.diagnostics(uri)[1]["message"].isascii()
    configure(client, language="en")
    assert (status(uri), status(URI)) == (("en", "faithful", near), ("en", "native", top))


def test_a_wrong_setting_names_its_file_key_and_choices(opened):
    client, uri = opened({"target": "jax", "ignore": ["torch.abs"]})
    message = client.incoming("window/showMessage")["params"]["message"]
    assert all(word in message for word in ("torchport.json", "target", "paddle"))
    assert list(levels(client, uri)) == ["torch.no_such_function"]
    assert client.settle() == []


def test_an_action_from_before_a_change_of_settings_is_refused(opened):
    client, uri = opened({}, FULL)
    action = client.actions(uri, "abs")[0]
    configure(client, ignore=["torch.abs"])
    assert client.error_code("codeAction/resolve", action) == -32801


def test_an_excluded_file_has_a_hover_and_no_action(opened):
    client, uri = opened({"exclude": ["a.py"]}, FULL)
    assert client.actions(uri, "abs") == []
    assert client.hover(uri, "abs")


def test_the_target_changes_at_once(opened):
    client, uri = opened({}, {**PULL, "workspace": {"diagnostics": {"refreshSupport": True}}})
    for target, name in [("mindspore", "mindspore.mint.abs"), ("paddle", "paddle.abs")]:
        configure(client, target=target)
        client.incoming("workspace/diagnostic/refresh")
        assert name in client.diagnostics(uri)[1]["message"]
        assert name in client.hover(uri, "abs")["contents"]["value"]
        assert client.request("torchport/status", {})["target"] == target


def test_settings_that_are_all_taken_out_no_longer_apply(opened):
    client, uri = opened({}, {**PULL, "workspace": {"configuration": True}})
    client.reply(client.incoming("workspace/configuration"), [{"ignore": ["torch.abs"]}])
    assert "torch.abs" not in levels(client, uri)
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.reply(client.incoming("workspace/configuration"), [None])
    assert "torch.abs" in levels(client, uri)
