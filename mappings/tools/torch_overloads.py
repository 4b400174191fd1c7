"""torch's signatures, read from its stubs, its operator schemas and its Python code."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from mappings.tools.data_file import default_text
from mappings.tools.torch_types import ANY, TypeReader, Types, union

_SCHEMA_NAMES = {"number": "Number", "ScalarType": "dtype", "Device": "DeviceLikeType"}


@dataclass
class Parameter:
    name: str  # with its stars
    types: Types
    default: str | None = None

    def __str__(self) -> str:
        text = f"{self.name}: {'|'.join(self.types)}"
        return text if self.default is None else f"{text} = {self.default}"


@dataclass
class Overload:
    positional: list[Parameter]
    keywords: list[Parameter]
    result: Types | None

    def __str__(self) -> str:
        needs_star = any(not p.name.startswith("**") for p in self.keywords) and not any(
            p.name.startswith("*") for p in self.positional
        )
        parts = [*self.positional, *["*"] * needs_star, *self.keywords]
        result = "" if self.result is None else f" -> {'|'.join(self.result)}"
        return f"({', '.join(map(str, parts))}){result}"

    @property
    def parameters(self) -> list[Parameter]:
        return self.positional + self.keywords


def read_stub(path: str) -> dict[str, list[ast.stmt]]:
    """The declarations of a stub file by name; a class's members are under `Class.member`."""
    found: dict[str, list[ast.stmt]] = {}

    def collect(body: list[ast.stmt], prefix: str) -> None:
        for node in body:
            if isinstance(node, ast.ClassDef):
                collect(node.body, f"{prefix}{node.name}.")
            elif isinstance(node, ast.FunctionDef):
                found.setdefault(prefix + node.name, []).append(node)
            elif isinstance(node, ast.AnnAssign):
                found.setdefault(prefix + ast.unparse(node.target), []).append(node)

    collect(ast.parse((Path(torch.__file__).parent / path).read_text("utf-8")).body, "")
    return found


def _literal(node: ast.expr | None) -> str | None:
    try:
        return None if node is None else default_text(ast.literal_eval(node))
    except ValueError:
        return "..."


def from_stub(node: ast.FunctionDef, types: TypeReader, owner: Types | None) -> Overload:
    """`owner` is the type of the receiver, which is left out, or None for a function."""

    def parameter(arg: ast.arg, default: ast.expr | None, stars: str = "") -> Parameter:
        return Parameter(stars + arg.arg, types.of_node(arg.annotation), _literal(default))

    args = node.args
    names = args.posonlyargs + args.args
    defaults = [None] * (len(names) - len(args.defaults)) + list(args.defaults)
    positional = list(map(parameter, names, defaults))[owner is not None :]
    keywords = list(map(parameter, args.kwonlyargs, args.kw_defaults))
    if args.vararg:
        positional.append(parameter(args.vararg, None, "*"))
    if args.kwarg:
        keywords.append(parameter(args.kwarg, None, "**"))
    return Overload(positional, keywords, types.of_node(node.returns, owner or ANY))


def _collapsed(sizes: list[int]) -> object:
    """A default that is the same for every axis, as the docs write it."""
    return sizes if len(set(sizes)) > 1 else next(iter(sizes), None)


def from_schemas(operator: str, types: TypeReader) -> list[Overload]:
    """For the built-ins of linalg, fft, special and functional, whose stubs are incomplete."""
    overloads = []
    for schema in torch._C._jit_get_schemas_for_operator(f"aten::{operator}"):
        result = ("Tensor",) if len(schema.returns) == 1 else ("list[Tensor]",)
        overload = Overload([], [], result)
        for arg in schema.arguments:
            if arg.is_out:
                continue
            text = str(arg.real_type)
            for old, new in _SCHEMA_NAMES.items():
                text = text.replace(old, new)
            kinds = union(types.of_object(text), ("int",) if arg.N else types.of_object(text))
            default = default_text(arg.default_value) if arg.has_default_value() else None
            if arg.N and isinstance(arg.default_value, list):
                default = default_text(_collapsed(arg.default_value))
                kinds = union(kinds, ("None",) if default == "None" else kinds)
            name = "input" if arg.name == "self" else arg.name
            group = overload.keywords if arg.kwarg_only else overload.positional
            group.append(Parameter(name, kinds, default))
        if any(arg.name == "pin_memory" for arg in schema.arguments):
            overload.keywords.append(Parameter("requires_grad", ("bool",), "False"))
        if any(arg.is_out for arg in schema.arguments):
            overload.keywords.append(Parameter("out", union(result, ("None",)), "None"))
        overloads.append(overload)
    return overloads


def from_python(function: Callable[..., Any], types: TypeReader, owner: Types | None) -> Overload:
    signature = inspect.signature(function)
    overload = Overload([], [], types.of_object(signature.return_annotation, owner or ANY))
    for index, p in enumerate(signature.parameters.values()):
        if owner is not None and index == 0 and p.kind != p.VAR_POSITIONAL:
            continue
        kinds = _unchecked(types.of_object(p.annotation))
        # Outside TorchScript, its own annotations for sizes are None and for a dtype int.
        if kinds == ("None",) or p.name == "dtype":
            kinds = ANY
        if p.default is not p.empty:
            kinds = union(kinds, types.of_object(type(p.default)))
        stars = "*" * (p.kind == p.VAR_POSITIONAL) + "**" * (p.kind == p.VAR_KEYWORD)
        default = None if p.default is p.empty else default_text(p.default)
        group = overload.keywords if p.kind >= p.KEYWORD_ONLY else overload.positional
        group.append(Parameter(stars + p.name, kinds, default))
    return overload


def _unchecked(kinds: Types) -> Types:
    """Nothing enforces a Python annotation, and working code leans on that."""
    also = {
        "bool": ("int", "None"),
        "float": ("Tensor",),
        "list[int]": ("int",),
        "list[float]": ("float",),
        "device": ("str", "int"),
    }
    is_class = any("." in kind for kind in kinds)
    return ANY if is_class else union(kinds, *(also.get(kind, ()) for kind in kinds))


def _absorb(wide: Overload, narrow: Overload) -> bool:
    """Make `wide` take the calls of `narrow` too, where that takes no change of meaning."""
    count = len(narrow.positional)
    extra = wide.positional[count:]
    if (
        wide.result != narrow.result
        or [p.name for p in wide.positional[:count]] != [p.name for p in narrow.positional]
        or any(p.default is None and "None" not in p.types for p in extra)
    ):
        return False
    theirs = {p.name: p for p in narrow.parameters}
    for p in wide.parameters:
        other = theirs.pop(p.name, None)
        if other:
            p.types = union(p.types, other.types)
        if p.default in (None, "..."):
            p.default = (other.default if other else "None") or p.default
    wide.keywords += [replace(p, default=p.default or "None") for p in theirs.values()]
    return True


def tidy_builtin(overloads: list[Overload]) -> list[Overload]:
    """Drop what is deprecated or named, merge the rest, and add what the argument parser allows."""
    merged: list[Overload] = []
    for overload in sorted(overloads, key=lambda o: -len(o.positional)):
        if any(
            p.name == "names" or (p.name == "self" and p.types == ("Tensor",))
            for p in overload.parameters
        ):
            continue
        for p in overload.parameters:
            p.name = "input" if p.name == "self" else p.name
        if not any(_absorb(wide, overload) for wide in merged):
            merged.append(overload)
    merged.sort(key=lambda o: next(i for i, other in enumerate(overloads) if other is o))
    for overload in list(merged):
        _add_spread_form(overload, merged)
    for overload in merged:
        _accept_scalar_tensors(overload, merged)
    return merged


def _add_spread_form(overload: Overload, overloads: list[Overload]) -> None:
    """A lone list of integers may be spread: `x.flip(0, 1)`."""
    if len(overload.positional) != 1 or "list[int]" not in overload.positional[0].types:
        return
    name = "*" + overload.positional[0].name
    if not any(p.name == name for other in overloads for p in other.positional):
        overloads.append(replace(overload, positional=[Parameter(name, ("int",))]))


def _accept_scalar_tensors(overload: Overload, overloads: list[Overload]) -> None:
    """A 0-d tensor passes for a number, unless another overload takes a tensor in that place."""
    for index, p in enumerate(overload.parameters):
        rivals = [o.positional[index] for o in overloads if index < len(o.positional)]
        is_taken = any("Tensor" in r.types and r.name != p.name for r in rivals)
        is_count = not any(word in p.name for word in ("dim", "axis", "device"))
        if {"int", "float"} & set(p.types) and not is_taken and is_count:
            p.types = union(p.types, ("Tensor",))
