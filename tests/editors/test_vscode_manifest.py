"""What the extension declares, against its own source and the server's settings."""

import json
import re
import zipfile

from tests.editors.common import BUILD, ROOT, installed

EXTENSION = ROOT / "editors/vscode"


def read(name):
    return (EXTENSION / name).read_text("utf-8")


def test_every_string_has_its_chinese():
    used = set(re.findall(r'"%([^%]+)%"', read("package.json")))
    assert used == set(json.loads(read("package.nls.json")))
    assert used == set(json.loads(read("package.nls.zh-cn.json")))
    source = "".join(read(path) for path in (EXTENSION / "src").glob("*.ts"))
    said = set(re.findall(r'l10n\.t\(\s*"([^"]+)"', source))
    chinese = json.loads(read("l10n/bundle.l10n.zh-cn.json"))
    assert said == set(chinese)
    for english, translation in chinese.items():
        assert set(re.findall(r"{\d}", english)) == set(re.findall(r"{\d}", translation))


def test_the_settings_are_those_of_the_schema():
    schema = json.loads((ROOT / "docs/torchport.schema.json").read_text("utf-8"))["properties"]
    del schema["$schema"]
    declared = json.loads(read("package.json"))["contributes"]["configuration"]["properties"]
    settings = {key.removeprefix("torchport."): value for key, value in declared.items()}
    own = {key for key in settings if key.startswith("verify.")} | {"path", "trace.server"}
    assert set(settings) == {*schema, *own}
    for key, wanted in schema.items():
        assert [*settings[key].get("enum", []), None] == wanted.get("enum", [None]), key
        assert settings[key]["default"] == wanted.get("default", settings[key]["default"]), key
    assert set(settings["severity"]["properties"]) == set(schema["severity"]["properties"])


def test_the_package_holds_the_explanations_and_the_licences():
    with zipfile.ZipFile(installed(BUILD / "torchport.vsix")) as package:
        names = set(package.namelist())
    wanted = ["categories.md", "categories.zh.md", "licenses/jansson.txt", "licenses/libuv.txt"]
    assert {f"extension/share/doc/torchport/{name}" for name in wanted} <= names
