"""Write torch's side of the mappings from the installed torch and torchvision.

Usage: python -m mappings.tools.derive_torch [DIRECTORY]
"""

import ast
import enum
import inspect
import sys
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch

from mappings.tools import areas, torch_names
from mappings.tools import torch_corrections as corrections
from mappings.tools.data_file import MAPPINGS, Entry, write_entries
from mappings.tools.torch_overloads import (
    Overload,
    Parameter,
    from_python,
    from_schemas,
    from_stub,
    read_stub,
    tidy_builtin,
)
from mappings.tools.torch_types import ANY, TypeReader, Types, union

_SCHEMA_MODULES = [f"torch._C._{name}" for name in ("nn", "linalg", "fft", "special", "sparse")]
_RESULTS = {
    name: kind
    for kind, names in [*corrections.RESULTS.items(), *areas.items("RESULTS")]
    for name in names.split()
}
_OVERLOADS = corrections.OVERLOADS | dict(areas.items("OVERLOADS"))
_PARAMETER_TYPES = corrections.PARAMETER_TYPES | dict(areas.items("PARAMETER_TYPES"))


def _takes_out(name: str) -> bool:
    return name.rpartition(".")[2] in corrections.FUNCTIONAL_WITH_OUT


def _is_legacy_type(value: Any) -> bool:
    return isinstance(value, type(torch.FloatTensor))


def _has_public_members(name: str, cls: type) -> bool:
    """False for the compiler's own classes, which torch exports without documenting them."""
    is_compilers = name.count(".") == 1 and cls.__module__ == "torch" and name[6].isupper()
    is_documented = name in ("torch.Tensor", "torch.Size", "torch.Generator")
    return is_documented or not (is_compilers or _is_legacy_type(cls))


class Deriver:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._objects: dict[str, Any] = {}
        self._first_paths: dict[int, str] = {}
        self._list_names()
        classes = {}
        for name, value in reversed(self._objects.items()):
            if inspect.isclass(value):
                classes[f"{value.__module__}.{value.__qualname__}"] = classes[name] = name
                classes[value.__name__] = name
        self._types = TypeReader(classes)
        self._operator_stubs = read_stub("_C/_VariableFunctions.pyi")
        self._stubs = read_stub("_C/_distributed_c10d.pyi") | read_stub("_C/__init__.pyi")
        for name, value in self._objects.items():
            self._describe(name, value)
        self.entries |= corrections.ENTRIES | dict(areas.items("ENTRIES"))

    def _list_names(self) -> None:
        found = []
        for path, module in torch_names.modules():
            self.entries[path] = {"kind": "module", "doc": torch_names.page(path, module)}
            found += [(path, *member) for member in torch_names.public_members(path, module)]
        # torch.conv2d and the like are documented under functional.
        found.sort(key=lambda item: item[0] != "torch.nn.functional")
        for path in torch_names.CATALOGUED:
            found += [(path, *member) for member in torch_names.further_members(path)]
        for path, member, value in found:
            name = f"{path}.{member}"
            if inspect.ismodule(value):
                self.entries.setdefault(
                    name, {"kind": "module", "doc": torch_names.page(name, value)}
                )
            first = self._first_paths.setdefault(id(value), name) if callable(value) else name
            if name in self.entries:
                continue
            if first == name:
                self._objects[name] = value
            else:
                self.entries[name] = {"same": first}

    def _describe(self, name: str, value: Any) -> None:
        if inspect.isclass(value):
            entry = self._class(name, value)
        elif callable(value):
            entry = self._callable(name, value, None)
        else:
            entry = {"kind": "constant", "type": "|".join(self._types.of_object(type(value)))}
        page = torch_names.page(name, value)
        self.entries[name] = entry | ({"doc": page} if page else {})
        if inspect.isclass(value) and _has_public_members(name, value):
            for member, described in self._members(name, value):
                if value is not torch.Tensor:
                    home = (page or f"generated/{name}.html").partition("#")[0]
                    described["doc"] = f"{home}#{name}.{member}"
                self.entries[f"{name}.{member}"] = described

    def _base(self, cls: type) -> type | None:
        """The nearest base that has a public name."""
        listed = (c for c in cls.__mro__[1:] if id(c) in self._first_paths)
        public = (c for c in listed if not c.__name__.startswith("_") and "Mixin" not in c.__name__)
        return next(public, None)

    def _class(self, name: str, cls: Any) -> Entry:
        if _is_legacy_type(cls):
            return {"kind": "class", "type": "Tensor", "overloads": corrections.LEGACY_CONSTRUCTOR}
        entry: Entry = {"kind": "class"}
        if name in corrections.BUILDS:
            entry["type"] = corrections.BUILDS[name]
        if base := self._base(cls):
            entry["base"] = self._first_paths[id(base)]
        call = getattr(cls, "forward", None) or inspect.getattr_static(cls, "__call__", None)
        result = from_python(call, self._types, ANY).result if inspect.isfunction(call) else None
        if (text := _RESULTS.get(name, "|".join(result or ANY))) != "Any":
            entry["result"] = text
        constructor = cls.__init__ if inspect.isfunction(cls.__init__) else cls.__new__
        if constructor is torch.nn.Module.__init__:
            overloads = [Overload([], [], None)]  # its *args are for cooperative bases only
        elif inspect.isfunction(constructor):
            overloads = [from_python(constructor, self._types, ANY)]
        else:
            overloads = self._stubbed(f"{cls.__name__}.__init__", ANY)
        for overload in overloads:
            overload.result = None
        return entry | {"overloads": self._corrected(name, overloads)}

    def _stubbed(self, key: str, owner: Types | None) -> list[Overload]:
        nodes = [n for n in self._stubs.get(key, []) if isinstance(n, ast.FunctionDef)]
        unknown = Overload([Parameter("*args", ANY)], [Parameter("**kwargs", ANY)], ANY)
        return [from_stub(node, self._types, owner) for node in nodes] or [unknown]

    def _callable(self, name: str, function: Any, owner: Types | None, stub: str = "") -> Entry:
        entry: Entry = {"kind": "function" if owner is None else "method"}
        short = getattr(function, "__name__", "")
        if name.startswith("torch.nn.init."):
            # The names without an underscore are deprecated wrappers.
            function = getattr(torch.nn.init, short + "_", function)
        if inspect.isfunction(function) and function in torch._jit_internal.boolean_dispatched:
            function = torch._jit_internal.boolean_dispatched[function]["if_false"]
        operators: list[Overload] = []
        if inspect.isfunction(function) or inspect.ismethod(function):
            overloads = [from_python(function, self._types, owner)]
        elif getattr(function, "__module__", None) in _SCHEMA_MODULES:
            operators = from_schemas(short, self._types)
            for overload in operators if ".nn." in name and not _takes_out(name) else ():
                overload.keywords = [p for p in overload.keywords if p.name != "out"]
            overloads = self._stubbed(short, None)
        elif getattr(torch._C._VariableFunctions, short, None) is function:
            nodes = [
                n for n in self._operator_stubs.get(short, []) if isinstance(n, ast.FunctionDef)
            ]
            operators = [from_stub(node, self._types, None) for node in nodes]
            overloads = from_schemas(short, self._types) or self._stubbed(short, None)
        else:
            overloads = self._stubbed(stub or short, owner)
            operators = overloads if stub.startswith("TensorBase.") else []
        if operators:
            entry["numpy_names"] = True
            overloads = tidy_builtin(operators) or overloads
        for overload in overloads:
            if name in _RESULTS:
                overload.result = (_RESULTS[name],)
            for p in overload.positional if operators else ():
                if short.rstrip("_") in corrections.NUMBER_FOR_TENSOR.get(p.name, "").split():
                    p.types = union(p.types, ("float", "bool"))
        return entry | {"overloads": self._corrected(name, overloads)}

    @staticmethod
    def _corrected(name: str, overloads: list[Overload]) -> list[str]:
        types = _PARAMETER_TYPES.get(name, {})
        for p in (p for overload in overloads for p in overload.parameters):
            if p.name in types:
                p.types = (types[p.name],)
            if p.name == "*size" and name in corrections.SPREAD_SIZES:
                p.name = "*sizes"
        return _OVERLOADS.get(name) or [str(overload) for overload in overloads]

    def _members(self, name: str, cls: type) -> Iterator[tuple[str, Entry]]:
        """What `cls` adds to its listed base. A later member replaces an earlier one."""
        base = self._base(cls)
        owner = (corrections.BUILDS.get(name, name),)
        for source in reversed(cls.__mro__):
            if (base and source in base.__mro__) or not source.__module__.startswith("torch"):
                continue
            attributes = dict(self._assigned_attributes(source))
            for member, annotation in vars(source).get("__annotations__", {}).items():
                attributes[member] = self._types.of_object(annotation)
            for member, kinds in attributes.items():
                if not member.startswith("_"):
                    yield member, {"kind": "attribute", "type": "|".join(kinds)}
            for member, value in vars(source).items():
                is_described = member in attributes and not inspect.isfunction(value)
                if not member.startswith("_") and not is_described:
                    stub = f"{source.__name__}.{member}"
                    yield member, self._member(f"{name}.{member}", value, cls, owner, stub)

    def _member(self, name: str, value: Any, cls: type, owner: Types, stub: str) -> Entry:
        member = name.rpartition(".")[2]
        if member.isupper() and len(member) > 1 or isinstance(value, enum.Enum):
            return {"kind": "constant", "type": "Any"}
        if isinstance(value, staticmethod | classmethod):
            return self._callable(name, getattr(cls, member), None, stub)
        if inspect.isclass(value) or not (callable(value) or hasattr(value, "__get__")):
            return {"kind": "constant", "type": "|".join(self._types.of_object(type(value)))}
        if callable(value) and not isinstance(value, property):
            return self._callable(name, value, owner, stub)
        getter = getattr(value, "fget", None)
        kinds = (
            from_python(getter, self._types, owner).result if inspect.isfunction(getter) else ANY
        )
        for node in self._stubs.get(stub, [])[:1]:
            annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
            kinds = self._types.of_node(annotation, owner)
        return {"kind": "attribute", "type": "|".join(kinds or ANY)}

    def _assigned_attributes(self, cls: type) -> Iterator[tuple[str, Types]]:
        """What the constructor of a layer, optimizer or loader stores without an annotation."""
        init = vars(cls).get("__init__")
        areas = ("torch.nn", "torch.optim", "torch.utils.data")
        if not inspect.isfunction(init) or not cls.__module__.startswith(areas):
            return
        if init.__code__.co_filename.startswith("<"):
            return
        for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(init)))):
            match node:
                case ast.Call(
                    func=ast.Attribute(attr="register_buffer" | "register_parameter"),
                    args=[ast.Constant(value=str(member)), *_],
                ):
                    yield member, ("Tensor",)
                case ast.AnnAssign(target=ast.Attribute(value=ast.Name(id="self"), attr=member)):
                    yield member, self._types.of_node(node.annotation)
                case ast.Assign(targets=[ast.Attribute(value=ast.Name(id="self"), attr=member)]):
                    built = node.value.func if isinstance(node.value, ast.Call) else None
                    yield member, self._types.of_node(built)


def main() -> None:
    directory = Path(sys.argv[1]) if len(sys.argv) > 1 else MAPPINGS / "torch" / "api"
    warnings.simplefilter("ignore")  # merely reading a deprecated name warns
    files: dict[str, dict[str, Entry]] = {}
    for name, entry in Deriver().entries.items():
        files.setdefault(torch_names.area(name), {})[name] = entry
    for area, entries in files.items():
        write_entries(directory / f"{area}.json", entries)


if __name__ == "__main__":
    main()
