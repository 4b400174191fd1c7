"""Write MindSpore's signatures, and a row for each torch name that may have no rule of its own.

Usage, in MindSpore's environment: python -m mappings.tools.derive_mindspore [FOLDER]
"""

import ast
import importlib
import inspect
import json
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mappings.tools.data_file import MAPPINGS, Entry, signature_text, write_entries

# Each module, with the folder of its pages.
_MODULES = {
    "mindspore": "mindspore",
    "mindspore.amp": "amp",
    "mindspore.common.initializer": "",
    "mindspore.dataset.dataloader": "",
    "mindspore.experimental.optim": "experimental/optim",
    "mindspore.experimental.optim.lr_scheduler": "experimental/optim",
    "mindspore.mint": "mint",
    "mindspore.mint.distributed": "mint",
    "mindspore.mint.linalg": "mint",
    "mindspore.mint.nn": "mint",
    "mindspore.mint.nn.functional": "mint",
    "mindspore.mint.special": "mint",
    "mindspore.nn": "nn",
    "mindspore.numpy": "numpy",
    "mindspore.ops": "ops",
    "mindspore.runtime": "runtime",
}
_CLASSES_WITH_MEMBERS = """
    mindspore.Tensor mindspore.Parameter mindspore.Generator mindspore.nn.Cell
    mindspore.nn.SequentialCell mindspore.nn.CellList mindspore.nn.CellDict
    mindspore.experimental.optim.Optimizer mindspore.experimental.optim.lr_scheduler.LRScheduler
""".split()

# Where the namesakes of what lies directly in a torch module or class may be, the closest first.
_NAMESAKES = {
    "torch": ["mindspore.mint", "mindspore.ops"],
    "torch.Tensor": ["mindspore.Tensor"],
    "torch.fft": ["mindspore.ops"],
    "torch.linalg": ["mindspore.mint.linalg"],
    "torch.nn": ["mindspore.mint.nn", "mindspore.nn"],
    "torch.nn.functional": ["mindspore.mint.nn.functional", "mindspore.ops"],
    "torch.special": ["mindspore.mint.special"],
}
_NO_NAMESAKE = [
    "MindSpore has no API of this name, and there is no rewrite; port it by hand.",
    "MindSpore 没有同名 API，也没有转写方式，请手动迁移。",
]
_NOT_PROVEN = [
    "MindSpore's namesake is not proven to give torch's result; port it by hand and compare.",
    "MindSpore 的同名 API 未经验证与 PyTorch 结果一致，请手动迁移并比对结果。",
]


def _documented(name: str, doc: str) -> Iterator[str]:
    """Built-in functions give their overloads in their docstring alone."""
    pattern = rf"^\s*(?:\.\. (?:method|function):: )?(?:[\w.]+\.)?{name}(\(.*\)) -> .*$"
    for written in re.findall(pattern, doc, re.MULTILINE):
        try:
            function = ast.parse(f"def f{written}: pass").body[0]
        except SyntaxError:
            continue
        assert isinstance(function, ast.FunctionDef)
        for defaults in (function.args.defaults, function.args.kw_defaults):
            for index, default in enumerate(defaults):
                if default and any(isinstance(node, ast.Name) for node in ast.walk(default)):
                    defaults[index] = ast.Constant(...)
        yield f"({ast.unparse(function.args)})"


def _entry(name: str, value: Any, page: str, has_receiver: bool = False) -> Entry:
    if not callable(value):
        return {"page": page}
    doc = value.__doc__ or ""
    first, *others = dict.fromkeys(
        [*_documented(name, doc)] or [signature_text(value, has_receiver)]
    )
    lines = re.findall(r"Supported Platforms:\s*(.*)", doc)
    platforms = [word for word in ("Ascend", "GPU", "CPU") if any(word in line for line in lines)]
    entry = {"signature": first, "overloads": others, "platforms": platforms, "page": page}
    return {key: item for key, item in entry.items() if item}


def _members(path: str, cls: type, page: str) -> Iterator[tuple[str, Entry]]:
    for member in dir(cls):
        is_operator = member.endswith("__") and not hasattr(type, member)
        if member.startswith("_") and not is_operator:
            continue
        is_static = isinstance(inspect.getattr_static(cls, member), staticmethod | classmethod)
        has_page = path == "mindspore.Tensor" and not is_operator
        own_page = f"mindspore/Tensor/{path}.{member}" if has_page else page
        yield f"{path}.{member}", _entry(member, getattr(cls, member), own_page, not is_static)


def signatures() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for path, folder in _MODULES.items():
        module = importlib.import_module(path)
        overview = ".".join(path.split(".")[: 2 if folder else 3])
        entries[path] = {"page": overview}
        for member in dir(module):
            value = getattr(module, member)
            home = getattr(value if callable(value) else type(value), "__module__", None) or ""
            if member.startswith("_") or inspect.ismodule(value) or "mindspore" not in home:
                continue
            if path == "mindspore.mint" and inspect.isclass(value):
                continue  # it only imports them
            name = f"{path}.{member}"
            page = f"{folder}/{name}" if folder and callable(value) else overview
            entries[name] = _entry(member, value, page)
            if name in _CLASSES_WITH_MEMBERS:
                entries.update(_members(name, value, page))
    return entries


def _parameters(overloads: list[str]) -> list[str]:
    """The names, with `*` before those that take any number of arguments."""
    names: list[str] = []
    for overload in overloads:
        bare = re.sub(r"\[[^\]]*\]|'[^']*'|\([^()]*\)", "", overload[1 : overload.rindex(")")])
        names += re.findall(r"(?:^|, )(\**\w+)", bare)
    return list(dict.fromkeys(names))


def _row(name: str, api: Entry, known: dict[str, Entry]) -> Entry:
    owner, _, member = name.rpartition(".")
    namesakes = [f"{home}.{member}" for home in _NAMESAKES.get(owner, ())]
    is_callable = "overloads" in api
    found = [n for n in namesakes if n in known and ("signature" in known[n]) == is_callable]
    if not found or api["kind"] == "module":
        return {"none": _NO_NAMESAKE}
    row: Entry = {"to": found[0]}
    theirs = known[found[0]]
    if is_callable:
        takes = _parameters([theirs["signature"], *theirs.get("overloads", ())])
        lacks = [p.lstrip("*") for p in _parameters(api["overloads"]) if p not in takes]
        if lacks and "**kwargs" not in takes:
            row["params"] = dict.fromkeys(lacks, {"unsupported": True})
    if any("CPU" in known[n].get("platforms", ["CPU"]) for n in found):
        return row | {"none": _NOT_PROVEN}
    devices = theirs["platforms"]
    return row | {
        "review": [
            f"It runs only on {' and '.join(devices)}, where it was not compared with torch.",
            f"它只能在 {'、'.join(devices)} 上运行，且未在其上与 PyTorch 比对。",
        ]
    }


def unproven(known: dict[str, Entry]) -> dict[str, Entry]:
    """Names in one module or class whose rows are equal form one group."""
    groups: dict[tuple[str, str], list[str]] = {}
    for path in sorted((MAPPINGS / "torch" / "api").glob("*.json")):
        for name, api in json.loads(path.read_text("utf-8")).items():
            # A helper layer has torch's attributes, and a layer with no helper is flagged itself.
            is_setting = api.get("kind") == "attribute" and name.startswith("torch.nn.")
            if "same" not in api and not is_setting:
                owner, dot, member = name.rpartition(".")
                text = json.dumps(_row(name, api, known)).replace(f'.{member}"', '.{}"')
                groups.setdefault((owner + dot, text), []).append(member)
    return {
        f"{owner}{{{' '.join(sorted(members))}}}": json.loads(text)
        for (owner, text), members in groups.items()
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # merely reading a deprecated name warns
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else MAPPINGS / "mindspore"
    derived = signatures()
    write_entries(target / "signatures.json", derived)
    write_entries(target / "unproven.json", unproven(derived))
