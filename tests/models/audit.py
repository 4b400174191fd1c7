"""What a ported package reads like: its helper calls, its comments, and a second run."""

import ast
import io
import json
import re
import shutil
import subprocess
import tokenize
from collections import Counter
from pathlib import Path

from mypy import build
from mypy.find_sources import create_source_list
from mypy.nodes import MemberExpr
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions
from mypy.types import get_proper_type

from tests.conformance.data import torch_api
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
_PLAIN = (str, list, dict, set)
_PLAIN_TYPE = re.compile(
    r"(builtins\.)?(str|bytes|list|tuple|dict|set)\b|Literal|pathlib|numpy|PIL"
)


def _files(tree):
    paths = sorted(path.relative_to(tree) for path in tree.rglob("*.py"))
    return [path for path in paths if path.name not in (PROGRAM, HELPERS)]


def _is_counted(api):
    """All but layers with their methods, optimizers and data loading."""
    in_layer = any(part.lstrip("_")[:1].isupper() for part in api.split(".")[2:])
    return not api.startswith(_TRAINING) and not (in_layer and (".nn." in api or ".ops." in api))


def _has_helper(finding):
    return finding["api"] and "Ported with the helper" in finding["message"]


def _callees(data):
    """Where a finding about each call would start, as (line, column in bytes, is a method)."""
    places = set()
    for node in ast.walk(ast.parse(data)):
        if isinstance(node, ast.Call):
            callee = node.func
            places.add((callee.lineno, callee.col_offset, False))
            if isinstance(callee, ast.Attribute):
                places.add((callee.end_lineno, callee.end_col_offset - len(callee.attr), True))
    return places


class Tally:
    """A package's uses of torch outside layers, optimizers and data loading, by API."""

    def __init__(self, trial):
        self.calls, self.helper_calls, self.other_helpers = Counter(), Counter(), Counter()
        self.edited_methods = {}  # (path, line, column in bytes of the name's end): API
        files = _files(trial.original)
        self._texts = {path.as_posix(): (trial.original / path).read_bytes() for path in files}
        self._callees = {path: _callees(data) for path, data in self._texts.items()}
        reported = {self._add_finding(finding) for finding in trial.findings if finding["api"]}
        # A call that needs no edit is no finding, so only the probe sees it.
        command = [find_binary().with_name("torchport-probe"), "uses", *files]
        lines = subprocess.check_output(command, cwd=trial.original, text=True).splitlines()
        for use in map(json.loads, lines):
            place = use["path"], use["line"], use["column"] - 1, use["api"]
            may_be_plain = any(hasattr(kind, use["api"].rpartition(".")[2]) for kind in _PLAIN)
            if not (use["reported"] or place in reported or may_be_plain) and self._is_call(*place):
                self.calls[use["api"]] += _is_counted(use["api"])

    def _is_call(self, path, line, column, api):
        kind = torch_api().get(api, {}).get("kind")
        is_implicit = api.endswith("__") or kind in ("module", "constant", "attribute")
        return not is_implicit and (line, column, kind == "method") in self._callees[path]

    def _add_finding(self, finding):
        path, line, api = finding["path"], finding["line"], finding["api"]
        before = self._texts[path].splitlines()[line - 1].decode()[: finding["column"] - 1]
        place = path, line, len(before.encode()), api
        is_call = self._is_call(*place)
        if _is_counted(api):
            self.calls[api] += is_call
            if _has_helper(finding):
                (self.helper_calls if is_call else self.other_helpers)[api] += 1
        if is_call and torch_api().get(api, {}).get("kind") == "method":
            self.edited_methods[path, line, place[2] + len(api.rpartition(".")[2])] = api
        return place


def _receiver_types(folder):
    """What mypy, which knows nothing of this engine or of torch, takes each receiver for."""
    options = Options()
    options.check_untyped_defs = options.export_types = options.preserve_asts = True
    options.incremental, options.ignore_missing_imports = False, True
    unread = "torch torchvision paddle transformers datasets huggingface_hub matplotlib scipy"
    skipped = {"follow_imports": "skip", "follow_imports_for_stubs": True}
    options.per_module_options = {f"{name}.*": skipped for name in unread.split()}
    sources = create_source_list([str(folder / path) for path in _files(folder)], options)
    result = build.build(sources, options)
    for source in sources:
        path = Path(source.path).relative_to(folder).as_posix()
        for node in get_subexpressions(result.files[source.module]):
            if isinstance(node, MemberExpr) and node.expr in result.types:
                kind = get_proper_type(result.types[node.expr])
                yield (path, node.end_line, node.end_column), str(kind)


def plain_receivers(trial, tally):
    """The calls with a finding whose receiver mypy takes for a string, list, path or array."""
    return [
        f"{place[0]}:{place[1]} {tally.edited_methods[place]} on {kind}"
        for place, kind in _receiver_types(trial.original)
        if place in tally.edited_methods and _PLAIN_TYPE.match(kind)
    ]


def economy(trial):
    """Lines on how much of the port is helper calls, and on edits that may not be torch's."""
    tally = Tally(trial)
    helpers, calls = tally.helper_calls.total(), tally.calls.total()
    doubtful = plain_receivers(trial, tally)
    return [
        f"{helpers} of {calls} calls of torch become a helper call ({helpers / (calls or 1):.1%})",
        "most: " + ", ".join(f"{api} {n}" for api, n in tally.helper_calls.most_common(20)),
        f"{tally.other_helpers.total()} operators, attributes and values get a helper too",
        f"mypy takes {len(doubtful)} of {len(tally.edited_methods)} ported methods' receivers "
        "for a string, list, path or array",
        *doubtful,
    ]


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
