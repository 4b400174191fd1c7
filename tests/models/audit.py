"""What a ported package reads like: its helper calls, its comments, and a second run."""

import ast
import io
import json
import shutil
import subprocess
import tokenize
from collections import Counter

from tests.conformance.data import torch_api
from tests.conformance.porting import loaded_rules
from tests.models.harness import torchport
from tests.models.sources import PROGRAM
from tests.support.programs import find_binary
from tests.support.samples import HELPERS

_TRAINING = (
    "torch.optim.",
    "torch.utils.data.",
    "torchvision.transforms.",
    "torchvision.datasets.",
)


def _files(tree):
    paths = sorted(path.relative_to(tree) for path in tree.rglob("*.py"))
    return [path for path in paths if path.name not in (PROGRAM, HELPERS)]


def _is_counted(api):
    """All but layers with their methods, optimizers and data loading."""
    in_layer = any(part[0].isupper() for part in api.split(".")[2:])
    return not api.startswith(_TRAINING) and not (in_layer and (".nn." in api or ".ops." in api))


def torch_calls(trial):
    """How many calls of torch the engine sees in the original, operators aside."""
    command = [find_binary().with_name("torchport-probe"), "uses", *_files(trial.original)]
    lines = subprocess.check_output(command, cwd=trial.original, text=True).splitlines()
    return sum(
        torch_api().get(use["api"], {}).get("kind") in ("function", "method")
        and _is_counted(use["api"])
        and not use["api"].endswith("__")
        for use in map(json.loads, lines)
    )


def helper_calls(trial):
    """How often each helper is called in the port, those for operators included."""
    rules = loaded_rules().values()
    counted = {name for rule in rules if _is_counted(rule["api"]) for name in rule["helpers"]}
    calls = Counter()
    for path in _files(trial.port):
        nodes = list(ast.walk(ast.parse((trial.port / path).read_bytes())))
        imported = {
            alias.asname or alias.name: alias.name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and f"{node.module}.py".endswith(HELPERS)
            for alias in node.names
        }
        for node in nodes:
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                if imported.get(node.func.id) in counted:
                    calls[imported[node.func.id]] += 1
    return calls


def _comments(data):
    tokens = tokenize.tokenize(io.BytesIO(data).readline)
    return Counter(token.string for token in tokens if token.type == tokenize.COMMENT)


def faults(trial):
    """Each file that does not parse, has lost a comment, or is changed by a second run."""
    found = []
    for path in _files(trial.original):
        before, after = (trial.original / path).read_bytes(), (trial.port / path).read_bytes()
        if before == after:
            continue
        try:
            compile(after, str(path), "exec", dont_inherit=True)
        except SyntaxError as error:
            found.append(f"{path}:{error.lineno} does not parse")
            continue
        kept = _comments(after)
        lost = [text for text in _comments(before) - kept if not any(text in k for k in kept)]
        found += [f"{path} has lost the comment {text}" for text in lost]
    again = shutil.copytree(trial.port, trial.folder / "again")
    torchport("fix", ".", folder=again)
    for path in sorted(again.rglob("*.py")):
        first = trial.port / path.relative_to(again)
        if not first.exists() or first.read_bytes() != path.read_bytes():
            found.append(f"{path.relative_to(again)} is changed by a second run")
    return found
