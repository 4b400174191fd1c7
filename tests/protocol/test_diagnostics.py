"""Document sync, positions, diagnostics, settings and hover."""

import pytest

from tests.protocol.clients import FULL, MARKDOWN, PULL, URI, UTF8, port_action
from tests.support.lsp import PUBLISH, frame, span
from tests.support.samples import LINEAR, NO_REWRITE, PLAIN


def is_chinese(diagnostics):
    return any("一" <= character <= "鿿" for character in diagnostics[0]["message"])


def last_start(client):
    return tuple(client.diagnostics(URI)[-1]["range"]["start"].values())


def test_diagnostics_are_the_findings_of_check(connect, project):
    text = NO_REWRITE + "# torchport: review: torch.abs: look at this\n"
    project.write({"a.py": text})
    client = connect()
    client.open(URI, text)
    severities = {"safe": 3, "review": 2, "none": 1}
    findings = project.findings()
    assert {each["fix"] for each in findings} == set(severities)
    assert client.diagnostics(URI) == [
        {
            "range": span(*(each[key] - 1 for key in ("line", "column", "end_line", "end_column"))),
            "severity": severities[each["fix"]],
            "source": "torchport",
            "code": each["code"],
            "message": each["message"],
            "data": {"api": each["api"], "fix": each["fix"]},
        }
        for each in findings
    ]


def test_push_follows_versions_and_clears_on_close(connect):
    client = connect()
    assert "diagnosticProvider" not in client.capabilities
    client.open(URI, PLAIN)
    assert last_start(client) == (2, 4)
    client.versions[URI] = 4
    client.change(URI, {"text": "\n" + PLAIN})
    assert last_start(client) == (3, 4)
    client.close(URI)
    assert [each["params"]["diagnostics"] for each in client.settle()] == [[]]


def test_a_burst_of_changes_is_published_once(connect):
    client = connect()
    client.open(URI, PLAIN)
    client.diagnostics(URI)
    changes = [{"range": span(1, 0, 1, 0), "text": "\n"}]
    burst = [
        {"textDocument": {"uri": URI, "version": n}, "contentChanges": changes} for n in (1, 2)
    ]
    client.write(b"".join(frame({"method": "textDocument/didChange", "params": p}) for p in burst))
    assert [(m["method"], m["params"]["version"]) for m in client.settle()] == [(PUBLISH, 2)]


def test_a_client_that_pulls_is_pushed_nothing(connect):
    client = connect(PULL)
    client.open(URI, PLAIN)
    assert client.diagnostics(URI)
    client.close(URI)
    assert client.diagnostics(URI) == []
    assert client.settle() == []


@pytest.mark.parametrize(
    ("capabilities", "encoding", "column"), [({}, "utf-16", 12), (UTF8, "utf-8", 16)]
)
def test_position_encodings(connect, capabilities, encoding, column):
    client = connect(capabilities)
    assert client.encoding == encoding
    client.open(URI, 'import torch\r\ns = "中🙂"; \ttorch.abs(x)')
    assert last_start(client) == (1, column)
    assert client.hover(URI, "abs")["range"]["start"] == {"line": 1, "character": column}


def test_positions_past_an_end_are_clamped(connect):
    client = connect()
    client.open(URI, "import torch\r\n")
    client.change(
        URI,
        {"range": span(0, 99, 0, 99), "text": " as t"},
        {"range": span(99, 99, 100, 0), "text": "t.abs(x)"},
    )
    assert last_start(client) == (1, 0)


@pytest.mark.parametrize(("name", "line"), [("Visual Studio Code", 3), ("Neovim", 2)])
def test_a_stray_carriage_return_counts_as_the_client_counts_it(connect, name, line):
    client = connect(FULL, clientInfo={"name": name})
    client.open(URI, 'import torch\n"""a\rb"""\ntorch.abs(x)\n')
    assert last_start(client) == (line, 0)
    assert client.actions(URI, "import") == []


@pytest.mark.parametrize(
    ("odd", "capabilities"), [(rb"\u0000", {}), (rb"\ud83d", {}), (b"\xff", UTF8)]
)
def test_text_that_is_not_unicode_keeps_its_width(connect, odd, capabilities):
    client = connect(capabilities)
    params = {"textDocument": {"uri": URI, "version": 0, "text": "import torch\n'?'; x # \\ud83d"}}
    body = frame({"method": "textDocument/didOpen", "params": params}).partition(b"\r\n\r\n")[2]
    client.write(frame(body.replace(b"?", odd)))
    client.versions[URI] = 0
    client.change(URI, {"range": span(1, 0, 1, 6), "text": "y = torch.abs(x)"})
    assert client.diagnostics(URI)[-1]["range"] == span(1, 4, 1, 16)


def test_native_paddle_beside_a_half_ported_file_gets_no_finding(connect, project):
    native = "import paddle\n\nx = paddle.ones([4])\na, b = x.split(2)\n"
    half = native.replace("import paddle", "import paddle\nimport torch")
    project.write({"native.py": native, "half.py": half + "import native\n"})
    client = connect(FULL)
    for name in ("half.py", "native.py"):
        client.open((project.root / name).as_uri(), project.read(name))
    half_uri, native_uri = client.texts
    assert any(each["range"]["start"]["line"] == 4 for each in client.diagnostics(half_uri))
    assert client.diagnostics(native_uri) == []
    assert client.actions(native_uri, "split") == []
    assert {each["path"] for each in project.findings()} == {"half.py"}
    project.run("fix")
    assert project.read("native.py") == native


@pytest.mark.parametrize(
    ("params", "chinese"),
    [
        ({"env": {"LANG": "zh_CN.UTF-8"}}, True),
        ({"locale": "ZH-tw"}, True),
        ({"locale": "en", "env": {"LANG": "zh_CN.UTF-8"}}, False),
        ({"locale": "zh-cn", "initializationOptions": {"language": "en"}}, False),
        ({"locale": "zh-cn", "initializationOptions": {"language": "auto"}}, True),
        ({"initializationOptions": {"torchport": {"language": "zh"}}}, True),
    ],
)
def test_language_is_the_setting_then_the_locale_then_the_environment(connect, params, chinese):
    client = connect(**params)
    client.open(URI, PLAIN)
    assert is_chinese(client.diagnostics(URI)) == chinese


def configure(client, **section):
    client.notify("workspace/didChangeConfiguration", {"settings": {"torchport": section}})


def test_pushed_settings_apply_at_once(connect):
    client = connect()
    client.open(URI, LINEAR)
    assert not is_chinese(client.diagnostics(URI))
    configure(client, language="zh", style="native")
    assert is_chinese(client.diagnostics(URI))
    configure(client, style="native")
    assert not is_chinese(client.diagnostics(URI))
    assert "torchport helper" not in client.apply(port_action(client, URI))[URI]


@pytest.mark.parametrize("spelling", ["diagnostics", "diagnostic"])
def test_pulled_settings_refresh_diagnostics(connect, spelling):
    client = connect(
        {**PULL, "workspace": {"configuration": True, spelling: {"refreshSupport": True}}}
    )
    client.open(URI, PLAIN)
    assert not is_chinese(client.diagnostics(URI))
    request = client.incoming("workspace/configuration")
    assert request["params"] == {"items": [{"section": "torchport"}]}
    client.reply(request, [None])
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.reply(client.incoming("workspace/configuration"), [{"language": "zh"}])
    client.reply(client.incoming("workspace/diagnostic/refresh"), None)
    assert is_chinese(client.diagnostics(URI))
    assert client.settle() == []


def test_a_wrong_setting_names_its_key_and_choices(connect):
    client = connect()
    configure(client, style="fast")
    message = client.incoming("window/showMessage")["params"]["message"]
    assert message == "The setting torchport.style must be one of: faithful, native."


@pytest.mark.parametrize(
    ("capabilities", "name", "kind", "has_table"),
    [
        (MARKDOWN, "Visual Studio Code", "markdown", True),
        (MARKDOWN, "Neovim", "markdown", False),
        (MARKDOWN, "helix", "markdown", False),
        ({}, "Visual Studio Code", "plaintext", False),
    ],
)
def test_hover_suits_the_client(connect, capabilities, name, kind, has_table):
    client = connect(capabilities, clientInfo={"name": name})
    client.open(URI, LINEAR)
    contents = client.hover(URI, "Linear")["contents"]
    outside_fences = "".join(contents["value"].split("```")[::2])
    assert contents["kind"] == kind
    assert "in_features" in contents["value"]
    assert ("```" in contents["value"]) == (kind == "markdown")
    assert any(line.startswith("|") for line in outside_fences.splitlines()) == has_table
    assert client.hover(URI, "layer") is None
