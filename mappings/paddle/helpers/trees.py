"""Nested lists, tuples and dicts, taken apart and put together as by torch's pytree."""

import collections
import dataclasses
from collections.abc import Callable, Iterable, Iterator
from typing import Any


@dataclasses.dataclass
class TreeSpec:
    """The shape of a nested container. A leaf has no type, and a dict's context is its keys."""

    type: Any = None
    context: Any = None
    children_specs: list["TreeSpec"] = dataclasses.field(default_factory=list)

    @property
    def num_leaves(self) -> int:
        return sum(child.num_leaves for child in self.children_specs) if self.type else 1

    def _build(self, leaves: Iterator[Any]) -> Any:
        if self.type is None:
            return next(leaves)
        items = [child._build(leaves) for child in self.children_specs]
        if self.context is not None:
            return self.type(zip(self.context, items, strict=True))
        return getattr(self.type, "_make", self.type)(items)


def tree_flatten(tree: Any, is_leaf: Any = None) -> tuple[list[Any], TreeSpec]:
    """List the leaves in order; paddle.utils.flatten sorts the keys of a dict."""
    is_dict = type(tree) in (dict, collections.OrderedDict)
    is_named = isinstance(tree, tuple) and hasattr(tree, "_fields")
    is_nested = is_dict or is_named or type(tree) in (list, tuple, collections.deque)
    if not is_nested or (is_leaf and is_leaf(tree)):
        return [tree], TreeSpec()
    parts = [tree_flatten(item, is_leaf) for item in (tree.values() if is_dict else tree)]
    spec = TreeSpec(type(tree), list(tree) if is_dict else None, [part[1] for part in parts])
    return [leaf for part in parts for leaf in part[0]], spec


def tree_unflatten(leaves: Iterable[Any], treespec: TreeSpec) -> Any:
    """Undo `tree_flatten`."""
    leaves = list(leaves)
    if len(leaves) != treespec.num_leaves:
        raise ValueError(f"the tree has {treespec.num_leaves} leaves, not {len(leaves)}")
    return treespec._build(iter(leaves))


def tree_leaves(tree: Any, is_leaf: Any = None) -> list[Any]:
    """List the leaves in torch's order."""
    return tree_flatten(tree, is_leaf)[0]


def _leaves_along(spec: TreeSpec, tree: Any) -> list[Any]:
    """Take from `tree` what stands at the leaves of `spec`."""
    if spec.type is None:
        return [tree]
    items = tree if spec.context is None else [tree[key] for key in spec.context]
    pairs = zip(spec.children_specs, items, strict=True)
    return [leaf for child, item in pairs for leaf in _leaves_along(child, item)]


def tree_map(func: Callable[..., Any], tree: Any, *rests: Any, is_leaf: Any = None) -> Any:
    """Apply `func` to the matching leaves of one or more trees."""
    leaves, spec = tree_flatten(tree, is_leaf)
    return tree_unflatten(map(func, leaves, *(_leaves_along(spec, rest) for rest in rests)), spec)
