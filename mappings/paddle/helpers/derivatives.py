"""Jacobians, Hessians, their products with vectors, and checks against finite differences."""

from collections.abc import Callable
from typing import Any

import paddle


def _as_tuple(value: Any) -> tuple[Any, ...]:
    """Treat a lone tensor as a tuple of one."""
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def _shaped_like(model: Any, items: Any, keep_graph: bool = True) -> Any:
    """Give a tuple where `model` is one, and else the lone item."""
    items = tuple(item if keep_graph else item.detach() for item in items)
    return items if isinstance(model, tuple) else items[0]


def _variables(inputs: Any, create_graph: bool) -> tuple[paddle.Tensor, ...]:
    """Give each input a node of its own, so that a tensor passed twice counts as two."""
    return tuple(
        x.clone() if create_graph and x.requires_grad else x.detach().requires_grad_()
        for x in _as_tuple(inputs)
    )


def _pull_back(
    outputs: Any, inputs: Any, vectors: Any, create_graph: bool, strict: bool = False
) -> tuple[paddle.Tensor, ...]:
    """Multiply vectors by a Jacobian; what does not depend on an input gives zeros."""
    if vectors is None and any(y.size != 1 for y in outputs):
        raise RuntimeError("the vector can be left out only where it has a single element")
    vectors = [paddle.ones_like(y) for y in outputs] if vectors is None else _as_tuple(vectors)
    # Copies, since Paddle refuses an output that is listed twice.
    vectors = [v if v is None or v.requires_grad else v.detach() for v in vectors]  # or v gets one
    pairs = [(y.clone(), v) for y, v in zip(outputs, vectors, strict=True) if y.requires_grad]
    found = [None] * len(inputs)
    if pairs:
        ends, seeds = map(list, zip(*pairs, strict=True))
        found = paddle.grad(ends, list(inputs), seeds, True, create_graph, allow_unused=True)
    if strict and any(gradient is None for gradient in found):
        raise RuntimeError("an output does not depend on an input, which strict=True forbids")
    return tuple(
        paddle.zeros_like(x) if g is None else g for x, g in zip(inputs, found, strict=True)
    )


def _gradient_function(func: Callable[..., Any], inputs: Any, strict: bool) -> Callable[..., Any]:
    """Make the function that gives the gradient of a scalar one, itself differentiable."""

    def gradient(*variables: paddle.Tensor) -> Any:
        return _shaped_like(inputs, _pull_back([func(*variables)], variables, None, True, strict))

    return gradient


def vjp(
    func: Callable[..., Any],
    inputs: Any,
    v: Any = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """Take torch's `create_graph` and `strict`, and give zeros for an unused input."""
    with paddle.enable_grad():
        variables = _variables(inputs, create_graph)
        result = func(*variables)
        products = _pull_back(_as_tuple(result), variables, v, create_graph, strict)
    result = _shaped_like(result, _as_tuple(result), create_graph)
    return result, _shaped_like(inputs, products, create_graph)


def jvp(
    func: Callable[..., Any],
    inputs: Any,
    v: Any = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """Differentiate a backward pass, which is linear in its seed, to go forward."""
    with paddle.enable_grad():
        variables = _variables(inputs, create_graph)
        result = func(*variables)
        seeds = [paddle.zeros_like(y).requires_grad_() for y in _as_tuple(result)]
        backward = _pull_back(_as_tuple(result), variables, seeds, True, strict)
        products = _pull_back(backward, seeds, v, create_graph, strict)
    products = _shaped_like(result, products, create_graph)
    return _shaped_like(result, _as_tuple(result), create_graph), products


def jacobian(
    func: Callable[..., Any],
    inputs: Any,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    strategy: str = "reverse-mode",
) -> Any:
    """Take a function and keep the shapes; Paddle's own takes results, and only flat ones."""
    with paddle.enable_grad():
        variables = _variables(inputs, create_graph)
        result, blocks = func(*variables), []
        for output in _as_tuple(result):
            rows = [
                _pull_back([y], variables, None, create_graph, strict) for y in output.reshape([-1])
            ]
            parts = [
                paddle.stack(column).reshape([*output.shape, *x.shape])
                for x, column in zip(variables, zip(*rows, strict=True), strict=True)
            ]
            blocks.append(_shaped_like(inputs, parts, create_graph))
    return _shaped_like(result, blocks)


def hessian(
    func: Callable[..., Any],
    inputs: Any,
    create_graph: bool = False,
    strict: bool = False,
    vectorize: bool = False,
    outer_jacobian_strategy: str = "reverse-mode",
) -> Any:
    """Take a function and keep the shapes; Paddle's own takes a result, and flat inputs."""
    return jacobian(_gradient_function(func, inputs, strict), inputs, create_graph, strict)


def vhp(
    func: Callable[..., Any],
    inputs: Any,
    v: Any = None,
    create_graph: bool = False,
    strict: bool = False,
) -> tuple[Any, Any]:
    """Multiply by the Hessian, from either side since it is symmetric; Paddle has no such call."""
    with paddle.enable_grad():
        variables = _variables(inputs, create_graph)
        result = func(*variables)
        gradients = _pull_back([result], variables, None, True, strict)
        products = _pull_back(gradients, variables, v, create_graph, strict)
    return result if create_graph else result.detach(), _shaped_like(inputs, products, create_graph)


def _real_items(x: paddle.Tensor) -> paddle.Tensor:
    """Flatten a tensor into real numbers."""
    return (paddle.as_real(x.contiguous()) if x.is_complex() else x).reshape([-1])


def _finite_differences(
    evaluate: Callable[[], paddle.Tensor], x: paddle.Tensor, eps: float
) -> paddle.Tensor:
    """Estimate a Jacobian by moving each item of `x` in place, so that closures see it too."""
    original, columns = x.detach().clone(), []
    flat = _real_items(original)
    try:
        for index in range(len(flat)):
            ends = []
            for step in (eps, -eps):
                moved = flat.clone()
                moved[index] += step
                moved = paddle.as_complex(moved.reshape([-1, 2])) if x.is_complex() else moved
                paddle.assign(moved.reshape(x.shape), x.detach())
                ends.append(evaluate().detach())
            columns.append((ends[0] - ends[1]) / (2 * eps))
    finally:
        paddle.assign(original, x.detach())
    return paddle.stack(columns, 1)


def gradcheck(
    func: Callable[..., Any],
    inputs: Any,
    *,
    eps: float = 1e-6,
    atol: float = 1e-5,
    rtol: float = 1e-3,
    raise_exception: bool = True,
    **other_checks: Any,
) -> bool:
    """Compare the backward pass with finite differences, which Paddle has no public call for."""
    inputs = _as_tuple(inputs)
    variables = [x for x in inputs if isinstance(x, paddle.Tensor) and x.requires_grad]
    if not variables:
        raise ValueError("gradcheck needs an input that requires a gradient")

    def evaluate() -> paddle.Tensor:
        outputs = [y for y in _as_tuple(func(*inputs)) if y.is_floating_point() or y.is_complex()]
        outputs = [y for y in outputs if y.requires_grad] or outputs
        return paddle.concat([_real_items(y).astype("float64") for y in outputs])

    for index, x in enumerate(variables):
        rows = [_real_items(_pull_back([y], [x], None, False)[0]) for y in evaluate()]
        derived, estimated = (
            paddle.stack(rows).astype("float64"),
            _finite_differences(evaluate, x, eps),
        )
        if not paddle.allclose(derived, estimated, float(rtol), float(atol)):
            if raise_exception:
                raise RuntimeError(f"Jacobian mismatch for input {index}:\n{derived}\n{estimated}")
            return False
    return True


def gradgradcheck(
    func: Callable[..., Any], inputs: Any, grad_outputs: Any = None, **options: Any
) -> bool:
    """Run `gradcheck` on the backward pass."""
    inputs = _as_tuple(inputs)
    variables = [x for x in inputs if isinstance(x, paddle.Tensor) and x.requires_grad]
    if grad_outputs is None:
        outputs = [y for y in _as_tuple(func(*inputs)) if y.requires_grad]
        grad_outputs = [paddle.randn(y.shape, y.dtype).requires_grad_() for y in outputs]

    def backward(*arguments: Any) -> tuple[paddle.Tensor, ...]:
        outputs = [y for y in _as_tuple(func(*inputs)) if y.requires_grad]
        return _pull_back(outputs, variables, arguments[len(inputs) :], True)

    return gradcheck(backward, (*inputs, *_as_tuple(grad_outputs)), **options)
