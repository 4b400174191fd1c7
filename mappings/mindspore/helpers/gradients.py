"""What a ported `loss.backward()` becomes."""

import gc
import weakref
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import ops
from mindspore.graph.api import _pynative_executor

_parameters_by_leaf = weakref.WeakValueDictionary[int | None, Any]()


def _leaf_id(parameter: Any) -> int | None:
    node = parameter._grad_node
    return None if node is None else node._unique_id()


def _parameters_behind(loss: Any) -> list[Any]:
    """Only these get a gradient, as in torch: a zero for the others would let decay move them."""
    leaves, seen, nodes = [], set(), [loss._grad_node]
    while nodes:
        node = nodes.pop()
        if node is not None and node._unique_id() not in seen:
            seen.add(node._unique_id())
            leaves += [node._unique_id()] * node.is_leaf()
            nodes += [earlier for earlier, _ in node.next_functions]
    known = _parameters_by_leaf
    if not all(leaf in known and _leaf_id(known[leaf]) == leaf for leaf in leaves):
        # A leaf of MindSpore's graph does not say whose it is.
        known.clear()
        alive = (each for each in gc.get_objects() if issubclass(type(each), ms.Parameter))
        known.update((_leaf_id(each), each) for each in alive)
    return [known[leaf] for leaf in leaves if leaf in known and known[leaf].requires_grad]


def value_and_grad(forward_fn: Callable[..., Any], *args: Any) -> tuple[Any, list[Any]]:
    """Returns what `forward_fn` does, which is the loss or a tuple that starts with it, and a
    (parameter, gradient) pair for each parameter that the loss depends on."""
    if not _pynative_executor.enable_grad():
        return forward_fn(*args), []
    results: list[Any] = []
    parameters: list[Any] = []

    def loss_fn() -> Any:
        results.append(forward_fn(*args))
        loss = results[0][0] if isinstance(results[0], tuple) else results[0]
        if not isinstance(loss, ms.Tensor):
            return ms.Tensor(0.0)
        parameters.extend(_parameters_behind(loss))  # MindSpore reads the list after this run
        return loss

    try:
        _, grads = ms.value_and_grad(loss_fn, None, parameters)()
    except BaseException:
        _pynative_executor.clear_res()  # or MindSpore goes on recording, and later calls fail
        raise
    return results[0], list(zip(parameters, grads, strict=True))


def accumulate_grads(grads: list[Any], scale: Callable[[Any], Any] | None = None) -> None:
    """Adds each gradient to its parameter's `grad`, where optimizers and clipping find it.
    `scale` takes a multiple of the loss, and so of each gradient."""
    if not grads:
        raise RuntimeError(
            "The loss depends on no trainable parameter. MindSpore sees only what runs inside the"
            " forward function, so the model must be called there."
        )
    for parameter, plain in grads:
        grad = plain if scale is None else scale(plain).astype(plain.dtype)
        earlier = getattr(parameter, "grad", None)
        # Two gradients may be one tensor, or views of one, and clipping writes into them.
        total = grad * 1 if earlier is None else earlier + grad
        parameter.grad = ops.stop_gradient(total.contiguous())


def formattable(value: Any) -> Any:
    """A 0-d tensor is formatted as its number; MindSpore's take no format such as `.3f`."""
    return value.item() if isinstance(value, ms.Tensor) and not value.ndim else value
