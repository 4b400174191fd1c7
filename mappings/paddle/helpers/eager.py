"""What torch offers for its compiler, run eagerly."""

from collections.abc import Callable
from typing import Any

import paddle


def module_compile(module: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Leave a layer uncompiled, and call `compile` on anything that has it."""
    if isinstance(module, paddle.nn.Layer) and not hasattr(module, "compile"):
        return None
    return module.compile(*args, **kwargs)


def eager_cond(
    pred: Any, true_fn: Callable[..., Any], false_fn: Callable[..., Any], operands: Any = ()
) -> Any:
    """Hand the operands to the branch; Paddle's own calls it with none."""
    return true_fn(*operands) if pred else false_fn(*operands)


def while_loop(
    cond_fn: Callable[..., Any], body_fn: Callable[..., Any], carried_inputs: Any
) -> Any:
    """Return what the body returns, where Paddle's own gives a list."""
    while cond_fn(*carried_inputs):
        carried_inputs = body_fn(*carried_inputs)
    return carried_inputs


def sym_max(a: Any, b: Any) -> Any:
    """Give a float if either is one, unlike Python's `max`."""
    return float(max(a, b)) if isinstance(a, float) or isinstance(b, float) else max(a, b)


def sym_min(a: Any, b: Any) -> Any:
    """Give a float if either is one, unlike Python's `min`."""
    return float(min(a, b)) if isinstance(a, float) or isinstance(b, float) else min(a, b)


def sym_ite(b: Any, t: Any, f: Any) -> Any:
    """Evaluate both values, unlike a conditional expression."""
    return t if b else f


def sym_sum(*args: Any) -> Any:
    """Take the terms in one sequence or spread out."""
    return sum(args[0] if len(args) == 1 and isinstance(args[0], list | tuple) else args)


def sym_constrain_range(size: int, *, min: int | None = None, max: int | None = None) -> None:
    """Check the bounds, which is all that torch does outside its compiler."""
    if (min is not None and size < min) or (max is not None and size > max):
        raise RuntimeError(f"{size} is not between {min} and {max}")


def sym_constrain_range_for_size(
    size: int, *, min: int | None = None, max: int | None = None
) -> None:
    """Check the bounds, which is all that torch does outside its compiler."""
    sym_constrain_range(size, min=min or 0, max=max)


def _map_nested(function: Callable[..., Any], guide: Any, *trees: Any) -> Any:
    """Apply `function` to the leaves of trees of one shape; `guide` may stop short of them."""
    first = trees[0]
    if not isinstance(first, dict | list | tuple):
        return function(guide, *trees)
    is_nested = isinstance(guide, dict | list | tuple)
    keys = list(first) if isinstance(first, dict) else range(len(first))
    items = [
        _map_nested(function, guide[key] if is_nested else guide, *(tree[key] for tree in trees))
        for key in keys
    ]
    if isinstance(first, dict):
        return dict(zip(keys, items, strict=True))
    return getattr(first, "_make", type(first))(items)


def vmap(
    func: Callable[..., Any],
    in_dims: Any = 0,
    out_dims: Any = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
) -> Callable[..., Any]:
    """Call `func` for each slice and stack the results, since Paddle cannot batch a function."""

    def stack(dim: int | None, *results: Any) -> Any:
        return results[0] if dim is None else paddle.stack(results, dim)

    def mapped(*args: Any, **kwargs: Any) -> Any:
        sizes: set[int] = set()
        _map_nested(lambda dim, x: None if dim is None else sizes.add(x.shape[dim]), in_dims, args)
        if len(sizes) != 1:
            raise ValueError(f"vmap needs one size along the mapped dimensions, not {sizes}")
        state = paddle.get_rng_state()

        def call(index: int) -> Any:
            def take(dim: int | None, x: Any) -> Any:
                return x if dim is None else x[(slice(None),) * (dim % x.ndim) + (index,)].clone()

            if randomness == "same":
                paddle.set_rng_state(state)
            return func(*_map_nested(take, in_dims, args), **kwargs)

        results = [call(index) for index in range(sizes.pop())]
        is_lone = isinstance(results[0], paddle.Tensor) and isinstance(out_dims, tuple)
        return _map_nested(stack, out_dims[0] if is_lone else out_dims, *results)

    return mapped
