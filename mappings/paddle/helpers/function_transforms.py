"""torch.func: layers as functions, and functions that give derivatives."""

import functools
from collections.abc import Callable
from typing import Any

import paddle

from .derivatives import _pull_back
from .trees import tree_flatten, tree_leaves, tree_map, tree_unflatten


def functional_call(
    module: Any,
    parameter_and_buffer_dicts: Any,
    args: Any = None,
    kwargs: Any = None,
    *,
    tie_weights: bool = True,
    strict: bool = False,
) -> Any:
    """Call a layer with other tensors in place of its own."""
    given = parameter_and_buffer_dicts
    given = given if isinstance(given, dict) else {k: v for part in given for k, v in part.items()}
    slots = {
        f"{path}.{name}".lstrip("."): (store, name, store[name])
        for path, layer in module.named_modules(remove_duplicate=False)
        for store in (layer._parameters, layer._buffers)
        for name in store
    }
    own = {key: old for key, (_, _, old) in slots.items() if old is not None}
    tied = {id(own[key]): value for key, value in given.items() if key in own and tie_weights}
    given = {key: tied[id(old)] for key, old in own.items() if id(old) in tied} | given
    if strict and (odd := (set(given) - set(own)) | (set(module.state_dict()) - set(given))):
        raise RuntimeError(f"missing or unexpected keys: {sorted(odd)}")
    args = () if args is None else args if isinstance(args, tuple) else (args,)
    swapped = [(*slots[key], value) for key, value in given.items() if key in slots]
    try:
        for store, name, _, value in swapped:
            store[name] = value
        return module(*args, **kwargs or {})
    finally:
        for store, name, old, _ in swapped:
            store[name] = old


def stateless_call(module: Any, parameters_and_buffers: Any, *args: Any, **kwargs: Any) -> Any:
    """Take the older name for the tensors."""
    return functional_call(module, parameters_and_buffers, *args, **kwargs)


def stack_module_state(models: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Stack the parameters, and the buffers, of layers of one kind."""

    def stack(*tensors: paddle.Tensor) -> paddle.Tensor:
        return paddle.stack(tensors).detach().requires_grad_(tensors[0].requires_grad)

    states = [(dict(model.named_parameters()), dict(model.named_buffers())) for model in models]
    return tree_map(stack, *states)


class _Linearized:
    """A call of a function, kept so that it can be differentiated by some of its arguments."""

    def __init__(self, func: Any, args: Any, argnums: Any, has_aux: bool) -> None:
        # Paddle refuses to record a backward pass through some operators, so one is recorded
        # only if a trial shows that the result depends on a tracked tensor.
        state = paddle.get_rng_state()
        trial = tree_leaves(func(*args)) if paddle.is_grad_enabled() else []
        self.is_tracked = any(getattr(item, "requires_grad", False) for item in trial)
        paddle.set_rng_state(state)
        args, places = list(args), [argnums] if isinstance(argnums, int) else argnums
        with paddle.enable_grad():
            for i in places:
                args[i] = tree_map(self._variable, args[i])
            result = func(*args)
        chosen = args[argnums] if isinstance(argnums, int) else tuple(args[i] for i in places)
        self.inputs, self.input_tree = tree_flatten(chosen)
        self.outputs, self.output_tree = tree_flatten(result[0] if has_aux else result)
        kept = result if self.is_tracked else tree_map(paddle.Tensor.detach, result)
        self.value = kept[0] if has_aux else kept
        self.aux: tuple[Any, ...] = kept[1:] if has_aux else ()

    def _variable(self, x: paddle.Tensor) -> paddle.Tensor:
        return x.clone() if self.is_tracked and x.requires_grad else x.detach().requires_grad_()

    def pull(self, outputs: Any, vectors: Any) -> list[paddle.Tensor]:
        keep = self.is_tracked or any(v.requires_grad for v in vectors or ())
        with paddle.enable_grad():
            found = _pull_back(outputs, self.inputs, vectors, keep)
        return [item if keep else item.detach() for item in found]


def grad_and_value(func: Callable[..., Any], argnums: Any = 0, has_aux: bool = False) -> Any:
    """Make the function that gives the gradient of a scalar one, and its result."""

    def both(*args: Any, **kwargs: Any) -> Any:
        call = _Linearized(functools.partial(func, **kwargs), args, argnums, has_aux)
        gradient = tree_unflatten(call.pull(call.outputs, None), call.input_tree)
        return gradient, ((call.value, *call.aux) if has_aux else call.value)

    return both


def func_grad(func: Callable[..., Any], argnums: Any = 0, has_aux: bool = False) -> Any:
    """Make the function that gives the gradient of a scalar one."""

    def gradient(*args: Any, **kwargs: Any) -> Any:
        found, value = grad_and_value(func, argnums, has_aux)(*args, **kwargs)
        return (found, value[1]) if has_aux else found

    return gradient


def func_vjp(func: Callable[..., Any], *primals: Any, has_aux: bool = False) -> Any:
    """Give the result, and the function that multiplies vectors by the Jacobian."""
    call = _Linearized(func, primals, range(len(primals)), has_aux)

    def multiply(cotangents: Any) -> Any:
        return tree_unflatten(call.pull(call.outputs, tree_leaves(cotangents)), call.input_tree)

    return call.value, multiply, *call.aux


def func_jvp(
    func: Any, primals: Any, tangents: Any, *, strict: bool = False, has_aux: bool = False
) -> Any:
    """Differentiate a backward pass, which is linear in its seed, to go forward."""
    call = _Linearized(func, primals, range(len(primals)), has_aux)
    vectors = tree_leaves(tangents)
    keep = call.is_tracked or any(v.requires_grad for v in vectors)
    with paddle.enable_grad():
        seeds = [paddle.zeros_like(y).requires_grad_() for y in call.outputs]
        found = _pull_back(call.pull(call.outputs, seeds), seeds, vectors, keep, strict)
    products = tree_unflatten([y if keep else y.detach() for y in found], call.output_tree)
    return call.value, products, *call.aux


def jacrev(
    func: Callable[..., Any], argnums: Any = 0, has_aux: bool = False, **options: Any
) -> Any:
    """Make the function that gives a Jacobian, with a backward pass for each row."""

    def jacobian(*args: Any) -> Any:
        call, blocks = _Linearized(func, args, argnums, has_aux), []
        for output in call.outputs:
            with paddle.enable_grad():
                items = list(output.reshape([-1]))
            columns = zip(*(call.pull([item], None) for item in items), strict=True)
            parts = [paddle.stack(c).reshape([*output.shape, *c[0].shape]) for c in columns]
            blocks.append(tree_unflatten(parts, call.input_tree))
        found = tree_unflatten(blocks, call.output_tree)
        return (found, *call.aux) if has_aux else found

    return jacobian


def func_hessian(func: Callable[..., Any], argnums: Any = 0) -> Any:
    """Make the function that gives the second derivatives."""
    return jacrev(jacrev(func, argnums), argnums)
