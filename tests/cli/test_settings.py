"""torchport.json, as the command line reads it."""

import json
import re

import fastjsonschema
import pytest

from tests.support.programs import ROOT
from tests.support.samples import LINEAR, NO_REWRITE, PLAIN, PLAIN_PORTED

SCHEMA = json.loads((ROOT / "docs/torchport.schema.json").read_text())


def configure(project, folder=".", **settings):
    project.write({f"{folder}/torchport.json": json.dumps(settings)})


def reported(project, *arguments):
    return sorted({each["path"] for each in project.findings(*arguments)})


def test_the_nearest_file_holds_alone_and_flags_win(project):
    project.write({"a.py": LINEAR, "sub/deep/b.py": LINEAR})
    configure(project, language="zh", style="native")
    configure(project, "sub")

    def languages(*flags):
        found = project.findings(*flags)
        return {each["path"]: bool(re.search("[一-鿿]", each["message"])) for each in found}

    assert languages() == {"a.py": True, "sub/deep/b.py": False}
    assert languages("--lang", "en") == {"a.py": False, "sub/deep/b.py": False}
    assert "个文件中" in project.run("check").out
    assert "备注" in project.run("explain", "torch.abs").out
    project.run("fix", "--out", "../set")
    project.run("fix", "--out", "../flagged", "--style", "faithful")
    assert "class Linear" not in project.read("../set/a.py")
    assert "class Linear" in project.read("../set/sub/deep/b.py")
    assert "class Linear" in project.read("../flagged/a.py")


def test_settings_are_found_above_the_current_folder(project):
    project.write({"a.py": PLAIN, "b.py": PLAIN})
    configure(project, "..", exclude=["project/a.py"])
    assert reported(project) == ["b.py"]


TREE = ["a.py", "gen/b.py", "src/a.py", "src/gen/c_pb2.py", "src/x/y/d.py"]


@pytest.mark.parametrize(
    ("pattern", "excluded"),
    [
        ("gen", "gen/b.py src/gen/c_pb2.py"),
        ("gen/", "gen/b.py src/gen/c_pb2.py"),
        ("gen/**", "gen/b.py"),
        ("/gen", "gen/b.py"),
        ("./a.py", "a.py"),
        ("*_pb2.py", "src/gen/c_pb2.py"),
        ("src/*.py", "src/a.py"),
        ("src/**/?.py", "src/a.py src/x/y/d.py"),
        ("src/**/x*.py", ""),
        ("**/x/y", "src/x/y/d.py"),
        ("src\\x", "src/x/y/d.py"),
        ("[ab].py", "a.py gen/b.py src/a.py"),
    ],
)
def test_exclude_patterns(project, pattern, excluded):
    project.write(dict.fromkeys(TREE, PLAIN))
    configure(project, exclude=[pattern])
    kept = sorted(set(TREE) - set(excluded.split()))
    assert reported(project) == kept
    assert reported(project, *TREE) == kept


def test_an_excluded_folder_is_copied_and_not_searched(project):
    files = {"a.py": PLAIN, "old/b.py": PLAIN, "old/in/c.py": PLAIN, "old/in/torchport.json": "{"}
    project.write(files)
    configure(project, exclude=["old"])
    named = project.run("fix", "old/b.py")
    assert (named.returncode, project.read("old/b.py")) == (0, PLAIN)
    assert "old/b.py: the setting exclude leaves it out" in named.err
    assert reported(project, "old") == []
    assert project.run("fix", "--out", "../out").returncode == 0
    assert project.snapshot("../out") == {**project.snapshot(), "a.py": PLAIN_PORTED.encode()}


@pytest.mark.parametrize("name", ["torch.linalg.inv", "linalg.inv", "torch.linalg.*", "unmapped"])
def test_ignored_names_are_neither_reported_nor_ported(project, name):
    call = "torch.no_such_function(y)" if name == "unmapped" else "torch.linalg.inv(y)"
    project.write({"a.py": f"{PLAIN}z = {call}\n"})
    configure(project, ignore=[name, "torch.ab"])
    assert [each["api"] for each in project.findings()] == ["torch.abs"]
    assert project.run("fix").returncode == 0
    assert project.read("a.py") == f"import paddle\nimport torch\n\ny = paddle.abs(x)\nz = {call}\n"


def test_a_misspelt_ignored_name_is_pointed_out_once(project):
    meant = ["F.relu", "torch.cuda.*", "nn", "removable", "review-marker", "torch._C._anything"]
    meant += ["torch.no_such_function", "transformers.AutoModel", "einops.layers.torch"]
    slips = ["torch.nn.Linaer", "torhc.onnx", "unmaped", "torch.nn.functionl.*"]
    project.write({"a.py": PLAIN, "sub/b.py": PLAIN})
    configure(project, ignore=meant + slips)
    done = project.run("fix")
    assert done.returncode == 0
    named = re.findall(
        r"^torchport: torchport.json: The setting ignore names (\S+),", done.err, re.M
    )
    assert named == [name.removesuffix(".*") for name in slips]
    assert done.err.splitlines()[0].endswith("Did you mean torch.nn.Linear?")


def test_severity_hides_and_sets_levels_and_a_code_wins_over_a_class(project):
    project.write({"a.py": NO_REWRITE})
    configure(project, severity={"safe": "error", "none": "off", "unmapped": "hint"})
    lines = project.run("check", "--format", "github").out.splitlines()
    assert [line.split(",endLine")[0] for line in lines] == [
        "::error file=a.py,line=3",
        "::notice file=a.py,line=4",
    ]
    configure(project, severity={"safe": "off", "none": "off"})
    assert project.run("check").returncode == 0
    assert project.run("fix").returncode == 0
    assert "paddle.abs(x)" in project.read("a.py")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"stile": 1}', "There is no setting stile. The choices are: target, language, style,"),
        ('{"style": "native "}', 'style must be one of: faithful, native. It is "native ".'),
        ("{// why\n}", "JSON has no comments"),
        ('{"severity": {"safe": "loud"}}', "severity.safe must be one of: error, warning,"),
        ('{"exclude": "old"}', "The setting exclude must be a list of strings"),
        ('{"exclude": ["!old"]}', "The setting exclude must be free of patterns that start with !"),
        ('{"language": "zh", "target": "jax"}', "设置 target 的可选值为：mindspore, paddle"),
        ('{\n"style": "native",\n}', "line 3 is not valid JSON"),
        ("[]", "it must hold one JSON object"),
    ],
)
def test_a_wrong_setting_is_named_and_stops_fix(project, text, cause):
    project.write({"a.py": PLAIN, "sub/b.py": PLAIN, "sub/torchport.json": text})
    before = project.snapshot()
    for command in (["check"], ["fix"], ["fix", "--out", "out"]):
        done = project.run(*command)
        assert done.returncode == 2
        assert done.err.startswith("torchport: sub/torchport.json: ")
        assert done.err.count(cause) == 1
    assert project.snapshot() == before
    assert not (project.root / "out").exists()


def test_the_schema_and_the_reader_know_the_same_names(project):
    configure(project, x=1, severity={"x": "off", "safe": "x"}, target="x", language="x", style="x")
    lines = project.run("check").err.splitlines()
    listed = [set(line.rsplit(": ", 1)[1].split(".")[0].split(", ")) for line in lines]
    known = SCHEMA["properties"]
    assert listed == [
        set(known) - {"$schema"},
        set(known["severity"]["properties"]),
        set(SCHEMA["definitions"]["level"]["enum"]),
        *(set(known[key]["enum"]) - {None} for key in ("target", "language", "style")),
    ]


def test_the_schema_and_the_reader_take_the_same_values(project):
    values = [None, True, 1, "auto", "native", "paddle", [], ["auto"], [""], [1], {}]
    values += [{"safe": "off"}, {"safe": None}, {"x": "off"}, ["!auto"]]
    samples = [{key: value} for key in SCHEMA["properties"] for value in values]
    validate = fastjsonschema.compile(SCHEMA, use_default=False)
    invalid = set()
    for index, sample in enumerate(samples):
        project.write({f"{index}/a.py": "", f"{index}/torchport.json": json.dumps(sample)})
        try:
            validate(sample)
        except fastjsonschema.JsonSchemaException:
            invalid.add(index)
    fault = r"^torchport: (\d+)/torchport.json: (?!The setting ignore names)"
    refused = re.findall(fault, project.run("check").err, re.M)
    assert set(map(int, refused)) == invalid
    assert 0 < len(invalid) < len(samples)


@pytest.mark.parametrize("page", ["categories.md", "categories.zh.md"])
def test_every_code_has_a_section_to_link_to(page):
    codes = set(SCHEMA["properties"]["severity"]["properties"]) - {"safe", "review", "none"}
    assert set(re.findall(r"^### (.+)$", (ROOT / "docs" / page).read_text(), re.M)) == codes
