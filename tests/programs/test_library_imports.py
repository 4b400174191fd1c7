"""Imports of the libraries next to torch: which are ported, which flagged and which left alone."""

import json

import pytest

from tests.support.programs import ROOT

TORCH_ONLY = json.loads((ROOT / "mappings/paddle/libraries.json").read_text("utf-8"))["torch_only"]


def flagged(project):
    return [(f["line"], f["api"]) for f in project.findings() if f["fix"] != "safe"]


def ported(project, source):
    project.write({"a.py": source})
    project.run("fix")
    text = project.read("a.py")
    project.run("fix")
    assert project.read("a.py") == text
    return text


@pytest.mark.parametrize(("language", "note"), [("en", 0), ("zh", 1)])
def test_every_listed_library_is_flagged_with_its_advice(project, language, note):
    whole = [entry for entry in TORCH_ONLY if "names" not in entry]
    advice = {name: entry["note"][note] for entry in whole for name in entry["modules"].split()}
    project.write({"a.py": "".join(f"import {name}\n" for name in advice)})
    findings = project.findings("--lang", language)
    assert [f["api"] for f in findings] == list(advice)
    assert all(f["fix"] == "none" and f["message"].endswith(advice[f["api"]]) for f in findings)


def test_every_spelling_of_the_import_is_flagged(project):
    lines = [
        "import timm.data",
        "import lightning as L",
        "from apex import amp",
        "from thop import *",
    ]
    project.write({"a.py": "\n".join([*lines, "def f():\n    import kornia, timmy\n"])})
    names = ["timm.data", "lightning", "apex.amp", "thop"]
    assert flagged(project) == [*enumerate(names, 1), (6, "kornia")]


def test_only_the_torch_side_of_transformers_is_flagged(project):
    source = """\
import transformers
from transformers import AutoConfig, AutoTokenizer, BertForMaskedLM, TFBertModel
transformers.AutoModel.from_pretrained(transformers.BertConfig())
"""
    project.write({"a.py": source})
    assert flagged(project) == [(2, "transformers.BertForMaskedLM"), (3, "transformers.AutoModel")]


def test_a_flag_holds_up_nothing_and_outlasts_the_port(project):
    text = ported(project, "import torch\nimport torchaudio\nx = torch.ones(2)\n")
    assert text == "import paddle\nimport torchaudio\nx = paddle.ones(2)\n"
    assert flagged(project) == [(2, "torchaudio")]
    assert project.run("fix").returncode == 1


def test_a_library_that_is_ported_alongside_is_not_flagged(project):
    source = "import timm\nfrom timm.layers import Mlp\nfrom .apex import x\nimport kornia\n"
    project.write({"a.py": source, "timm/__init__.py": "", "timm/layers.py": "Mlp = 1\n"})
    assert flagged(project) == [(4, "kornia")]


@pytest.mark.parametrize(
    "source",
    [
        "import einx\nfrom safetensors import safe_open\neinx.add('a, a', x, x.split(2))\n",
        "from einx import add\nimport jax\nadd('a, a', x, safe_open(p, 'flax'))\n",
        "import torch\nimport einops, einx\nfrom einops import rearrange\n"
        "from safetensors.numpy import load_file\n"
        "rearrange(einops.repeat(x, 'a -> a 2'), 'a b -> b a'), einx.solve('a', x), load_file(p)\n",
    ],
)
def test_what_needs_no_rewrite_has_no_finding(project, source):
    project.write({"a.py": source})
    assert [f["api"] for f in project.findings()] == ["torch"] * source.count("import torch")


@pytest.mark.parametrize(
    "source",
    [
        "from einops.layers.torch import Rearrange, Reduce as R\nRearrange('a'), R('a', 'sum')\n",
        "import einops.layers.torch as layers\nlayers.Rearrange('a -> a')\n",
        "import safetensors\nimport safetensors.torch\nsafetensors.torch.save_file(state, path)\n",
        "try:\n    import safetensors.torch\nexcept ImportError:\n    safetensors = None\n",
    ],
)
def test_a_librarys_own_module_for_paddle_is_used(project, source):
    assert ported(project, source) == source.replace("torch", "paddle")


def test_the_torch_import_stays_while_a_shared_name_is_left(project):
    project.write({"a.py": "from einx import add\nimport torch\n__all__ = ['add']\n"})
    project.run("fix")
    assert flagged(project) == [(1, "einx.add")]


def test_a_writers_calls_stay_as_they_are(project):
    calls = "writer = SummaryWriter()\nwriter.add_scalar('a', 1, global_step=2)\nwriter.close()\n"
    text = ported(project, f"from torch.utils.tensorboard import SummaryWriter\n{calls}")
    assert text.endswith(calls) and "import torch" not in text
    project.write({"a.py": f"from torch.utils.tensorboard import *\n{calls}writer.add_graph(m)\n"})
    assert flagged(project) == [(5, "torch.utils.tensorboard.SummaryWriter.add_graph")]
