"""What can be checked of a port without a GPU: its names exist and its calls fit the target's."""

import ast
import functools
import importlib
import inspect
import json
import pkgutil

from tests.conformance.data import TARGET

_OWNERS = {
    "paddle": "paddle.Tensor paddle.nn.Layer",
    "mindspore": "mindspore.Tensor mindspore.nn.Cell",
}


@functools.cache
def _target():
    return json.loads((TARGET / "target.json").read_text("utf-8"))


def resolve(name):
    root, *path = name.split(".")
    if root not in _target()["imports"]:
        return pkgutil.resolve_name(name)
    module = importlib.import_module(_target()["imports"][root])
    return functools.reduce(getattr, path, module)


def _misfit(function, call, receivers):
    try:
        signature = inspect.signature(function)
    except ValueError:
        return None  # built in, with no signature to hold it to
    aliases = _target()["aliases"]
    names = [k.arg for k in call.keywords if k.arg]
    keywords = {n if n in signature.parameters else aliases.get(n, n): None for n in names}
    positional = [a for a in call.args if not isinstance(a, ast.Starred)]
    is_whole = len(positional) == len(call.args) and len(names) == len(call.keywords)
    bind = signature.bind if is_whole else signature.bind_partial
    try:
        bind(*[None] * receivers, *positional, **keywords)
    except TypeError as error:
        return f"{ast.unparse(call)} does not fit {signature}: {error}"
    return None


def _root(node):
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def bind_calls(source, namespace):
    """Raises where `case`, whose module has been run into `namespace`, could not work."""
    owners = [resolve(name) for name in _OWNERS[TARGET.name].split()]
    function = next(n for n in ast.parse(source).body if getattr(n, "name", "") == "case")
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute) and _root(node) in namespace:
            eval(ast.unparse(node), namespace)
        if not isinstance(node, ast.Call):
            continue
        if _root(node.func) in namespace:
            misfits = [_misfit(eval(ast.unparse(node.func), namespace), node, 0)]
        else:
            methods = [getattr(owner, getattr(node.func, "attr", ""), None) for owner in owners]
            misfits = [_misfit(method, node, 1) for method in methods if callable(method)]
        if misfits and all(misfits):
            raise TypeError(misfits[0])
