"""Actions of every size short of the workspace, and those that write ignore comments."""

import pytest

from tests.protocol.clients import CREATING, FULL, URI, execute, port_action
from tests.support.lsp import span
from tests.support.samples import NO_REWRITE, PLAIN, PLAIN_PORTED

TEXT = """import torch

first = torch.abs(x)


class Net:
    def one(self):
        return torch.sin(torch.abs(self.x))

    @torch.no_grad()
    def two(self):
        return torch.cos(self.x)


last = torch.tan(x)
"""
CALLS = ["abs(x)", "sin", "abs(self", "no_grad", "cos", "tan"]


def titled(actions, start):
    (action,) = [each for each in actions if each["title"].startswith(start)]
    return action


def ported_calls(text):
    return [call for call in CALLS if f"torch.{call}" not in text]


@pytest.mark.parametrize("capabilities", [{}, FULL])
@pytest.mark.parametrize(
    ("where", "title", "ported"),
    [
        ("abs(self", "Port all 2 uses of torch.abs", ["abs(x)", "abs(self"]),
        ("return torch.sin", "Port function one", ["sin", "abs(self"]),
        ("cos", "Port function two", ["no_grad", "cos"]),
        ("cos", "Port class Net", ["sin", "abs(self", "no_grad", "cos"]),
        (span(11, 0, 15, 0), "Port the selection", ["cos", "tan"]),
        ("cos", "Port this file", CALLS),
    ],
)
def test_an_action_ports_its_part_and_no_more(connect, capabilities, where, title, ported):
    client = connect(capabilities)
    client.open(URI, TEXT)
    text = client.apply(titled(client.actions(URI, where), title))[URI]
    assert ported_calls(text) == ported
    assert ("import torch\n" in text) == (ported != CALLS)
    assert text.count("import paddle\n") == 1


def test_a_file_without_definitions_offers_itself_and_no_part(connect):
    client = connect(FULL)
    client.open(URI, PLAIN)
    actions = client.actions(URI, "torch.abs")
    assert client.apply(titled(actions, "Port this file"))[URI] == PLAIN_PORTED
    assert not [each for each in actions if each["title"].startswith(("Port func", "Port class"))]


def test_parts_with_nothing_to_port_are_not_offered(connect):
    client = connect(FULL)
    client.open(URI, PLAIN + "def idle():\n    return 1\n")
    for where in ("return", span(3, 0, 4, 5)):
        assert [each["title"] for each in client.actions(URI, where)] == [
            "Port this file to Paddle"
        ]
    assert not any("all" in each["title"] for each in client.actions(URI, "abs"))


def test_the_range_command(connect):
    client = connect(FULL)
    client.open(URI, TEXT)
    assert execute(client, "torchport.portRange", URI, span(14, 0, 15, 0))["result"] is None
    assert ported_calls(client.texts[URI]) == ["tan"]
    for empty in (span(0, 0, 0, 0), span(1, 0, 1, 0)):
        assert execute(client, "torchport.portRange", URI, empty)["result"] is None
        assert ported_calls(client.texts[URI]) == ["tan"]
    assert execute(client, "torchport.portRange", URI)["error"]["code"] == -32602


def test_a_call_with_no_rewrite_says_why(connect):
    client = connect({"textDocument": {"codeAction": {"disabledSupport": True}}})
    client.open(URI, NO_REWRITE)
    action = titled(client.actions(URI, "no_such"), "No rewrite for torch.no_such_function")
    assert action["disabled"]["reason"] == action["diagnostics"][0]["message"]
    assert "edit" not in action
    other = connect({"workspace": CREATING})
    other.open(URI, NO_REWRITE)
    assert not any("disabled" in each for each in other.actions(URI, "no_such"))


def apis(client):
    return [each["data"]["api"] for each in client.diagnostics(URI)]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("title", "left"), [("here", 1), ("in this file", 0)])
def test_an_ignore_comment_keeps_the_port_off_a_call(connect, ending, title, left):
    client = connect(FULL)
    client.open(URI, TEXT.replace("\n", ending))
    text = client.apply(titled(client.actions(URI, "abs(self"), f"Ignore torch.abs {title}"))[URI]
    assert text.count("\n") == text.count(ending) == TEXT.count("\n") + 1
    assert apis(client).count("torch.abs") == left
    text = client.apply(titled(client.actions(URI, "sin"), "Port this file"))[URI]
    assert "paddle.sin(torch.abs(self.x))" in text
    assert f"import torch{ending}" in text
    assert apis(client) == []


def test_an_ignore_comment_reaches_the_header_below_a_decorator(connect):
    client = connect(FULL)
    client.open(URI, "import torch\n@cache\ndef f(x: torch.Tensor):\n    torch.abs(x)\n")
    client.apply(titled(client.actions(URI, "Tensor"), "Ignore torch.Tensor here"))
    assert apis(client) == ["torch.abs"]


def test_an_unused_ignore_is_reported_and_can_be_deleted(connect):
    client = connect(FULL)
    client.open(URI, PLAIN + "z = 1  # torchport: ignore\n")
    assert client.diagnostics(URI)[-1]["code"] == "unused-ignore"
    action = titled(client.actions(URI, "torchport"), "Delete this ignore")
    assert client.apply(action)[URI] == PLAIN + "z = 1\n"


@pytest.mark.parametrize("change", [{"scope": 99}, {"end": 9999}, {"start": -1}, {"scope": None}])
def test_forged_data_is_refused(connect, change):
    client = connect(FULL)
    client.open(URI, PLAIN)
    action = client.actions(URI, "abs")[0]
    action["data"].update(change)
    assert client.error_code("codeAction/resolve", action) == -32602


@pytest.mark.parametrize("style", ["faithful", "native"])
def test_the_other_style_is_of_the_same_call(connect, style):
    # Only the native style has findings for the calls of the alias.
    client = connect(FULL, initializationOptions={"style": style})
    aliased = "import torch\nL = torch.nn.Linear\na = L(1, 2)\nb = L(1, 2)\n"
    client.open(URI, aliased + "c = torch.nn.Conv2d(1, 2, 3)\n")
    usual, other = client.actions(URI, "Conv2d")[:2]
    assert "Conv2d" in usual["title"] and "Conv2d" in other["title"]
    text = client.apply(other)[URI]
    assert "L = torch.nn.Linear\na = L(1, 2)\n" in text and "torch.nn.Conv2d(1" not in text


def test_a_selection_of_imports_alone_is_not_offered(connect):
    client = connect(FULL)
    client.open(URI, TEXT)
    titles = [each["title"] for each in client.actions(URI, span(0, 0, 1, 0))]
    assert "Port the import of torch, and its uses" in titles
    assert "Port the selection to Paddle" not in titles


def test_an_action_outlasts_an_automatic_save(connect, project):
    project.write({"a.py": "import torch\n"})
    uri = (project.root / "a.py").as_uri()
    client = connect(FULL, rootUri=project.root.as_uri())
    client.open(uri, PLAIN)
    action = client.actions(uri, "abs")[0]
    project.write({"a.py": PLAIN})
    client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    assert client.apply(action) == {uri: PLAIN_PORTED}


@pytest.mark.parametrize(
    ("language", "words"), [("en", "but this import cannot go yet"), ("zh", "还不能去掉")]
)
def test_an_import_that_must_stay_says_so_after_its_category(connect, language, words):
    client = connect(FULL, initializationOptions={"language": language})
    client.open(URI, NO_REWRITE)
    message = client.diagnostics(URI)[0]["message"]
    assert message.index(words) < message.index("torch.no_such_function")


def test_a_fix_takes_along_a_finding_that_it_would_hide(connect):
    # Paddle refuses to add floats to integers, which a helper's result is not known to hold.
    client = connect(FULL)
    text = (
        "import torch\ndef f(n, y):\n    step = torch.empty((), dtype=torch.int64)\n"
        "    a = torch.arange(n, dtype=torch.int32) * step\n"
        "    return torch.abs(y), a.reshape(-1, 1) + y\n"
    )
    client.open(URI, text)
    whole = client.apply(port_action(client, URI))[URI].splitlines()[-1]
    assert " + " not in whole
    client.open(URI, text)
    partial = client.apply(titled(client.actions(URI, "* step"), "Port torch.Tensor.__mul__"))[URI]
    assert "torch.abs(y)" in partial and "torch.empty" in partial
    assert client.apply(port_action(client, URI))[URI].splitlines()[-1] == whole
