"""Python annotations, reduced to the few types that the engine tells apart."""

import ast
import inspect

Types = tuple[str, ...]
ANY: Types = ("Any",)

_NAMES = {
    "Tensor": "Tensor TensorBase Parameter Buffer",
    "int": "int _int SymInt IntLikeType",
    "float": "float _float SymFloat complex _complex",
    "float|bool": "Number PyNumber",
    "bool": "bool _bool SymBool TypeIs TypeGuard _TypeIs _TypeGuard",
    "str": "str _str",
    "None": "None NoneType",
    "dtype": "dtype _dtype DType",
    "device": "device _device",
    "device|str|int": "DeviceLikeType",
    "device|str|int|None": "Device",
    "Any": "memory_format layout",
    "dict": "dict Dict Mapping OrderedDict defaultdict",
    "list[int]": "Size _size _symsize",
}
_BY_NAME = {name: tuple(t.split("|")) for t, names in _NAMES.items() for name in names.split()}
_SEQUENCES = {"list", "List", "tuple", "Tuple", "Sequence", "Iterable", "Iterator"}


def union(*parts: Types) -> Types:
    members = tuple(dict.fromkeys(member for part in parts for member in part))
    return ANY if "Any" in members or not members else members


class TypeReader:
    """`classes` gives the listed name for each way in which an annotation spells a class."""

    def __init__(self, classes: dict[str, str]) -> None:
        self._classes = classes

    def of_object(self, annotation: object, owner: Types = ANY) -> Types:
        if annotation is inspect.Parameter.empty:
            return ANY
        text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
        try:
            return self.of_node(ast.parse(text, mode="eval").body, owner)
        except SyntaxError:
            return ANY

    def of_node(self, node: ast.expr | None, owner: Types = ANY) -> Types:
        """`owner` is what `Self` stands for."""
        match node:
            case ast.Constant(value=None):
                return ("None",)
            case ast.Constant(value=str(text)) | ast.Call(args=[ast.Constant(value=str(text))]):
                return self.of_object(text, owner)
            case ast.BinOp(left=left, right=right):
                return union(self.of_node(left, owner), self.of_node(right, owner))
            case ast.Subscript(value=generic, slice=inside):
                items = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                return self._generic(ast.unparse(generic), items, owner)
            case ast.Name() | ast.Attribute():
                return self._named(ast.unparse(node), owner)
        return ANY

    def _generic(self, name: str, items: list[ast.expr], owner: Types) -> Types:
        short = name.rpartition(".")[2]
        if short == "Literal":
            return union(*(self.of_object(type(getattr(i, "value", i))) for i in items))
        members = union(*(self.of_node(i, owner) for i in items if ast.unparse(i) != "..."))
        if short == "Optional":
            return union(members, ("None",))
        if short == "Union":
            return members
        if short in _SEQUENCES:
            # The items of a mixed tuple, such as a name and a module, have no one type.
            is_mixed = len({self.of_node(i, owner) for i in items if ast.unparse(i) != "..."}) > 1
            is_plain = len(members) == 1 and not is_mixed
            return (f"list[{members[0] if is_plain else 'Any'}]",)
        return self._named(name, owner)

    def _named(self, name: str, owner: Types) -> Types:
        short = name.rpartition(".")[2]
        if name.startswith("torch.return_types."):
            return ("list[Tensor]",)
        if short == "Self":
            return owner
        if short in _SEQUENCES:
            return ("list[Any]",)
        if short in _BY_NAME and not name.startswith(("numpy", "np.")):
            return _BY_NAME[short]
        return (self._classes[name],) if name in self._classes else ANY
