"""Gradient modes, gradients on demand, and users' own derivatives."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import paddle

from .operands import _converted


class _GradMode:
    """Paddle's own decorators leak their mode out of a recursive function or a generator."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.outer: list[bool] = []

    def __enter__(self) -> None:
        self.outer.append(paddle.is_grad_enabled())
        paddle.set_grad_enabled(self.enabled)

    def __exit__(self, *error: Any) -> None:
        paddle.set_grad_enabled(self.outer.pop())

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(target: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            with paddle.set_grad_enabled(self.enabled):
                return target(*args, **kwargs)

        def run(*args: Any, **kwargs: Any) -> Any:
            return call(function, *args, **kwargs)

        def generate(*args: Any, **kwargs: Any) -> Any:
            steps = function(*args, **kwargs)
            resume, value = steps.send, None
            while True:
                try:
                    item = call(resume, value)
                except StopIteration as stop:
                    return stop.value
                try:
                    resume, value = steps.send, (yield item)
                except BaseException as error:
                    resume, value = steps.throw, error

        return functools.wraps(function)(generate if inspect.isgeneratorfunction(function) else run)


def no_grad(orig_func: Any = None) -> Any:
    """Decorate with or without parentheses, recursive functions and generators included."""
    return _GradMode(False) if orig_func is None else _GradMode(False)(orig_func)


def enable_grad(orig_func: Any = None) -> Any:
    """Decorate with or without parentheses, recursive functions and generators included."""
    return _GradMode(True) if orig_func is None else _GradMode(True)(orig_func)


def inference_mode(mode: Any = True) -> Any:
    """Paddle has no inference mode; turning gradients off gives the same results."""
    return no_grad(mode) if callable(mode) else _GradMode(not mode)


def autograd_grad(
    outputs: Any,
    inputs: Any,
    grad_outputs: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    is_grads_batched: bool = False,
    materialize_grads: bool = False,
) -> tuple[Any, ...]:
    """Take any iterable of inputs, and return a tuple that is in a graph only on request."""
    if is_grads_batched:
        raise NotImplementedError("Paddle has no batched grad_outputs")
    sources = [inputs] if isinstance(inputs, paddle.Tensor) else list(inputs)
    retain = None if retain_graph is None else bool(retain_graph)
    lenient = bool(allow_unused or materialize_grads)
    found = paddle.grad(outputs, sources, grad_outputs, retain, bool(create_graph), True, lenient)
    gradients = []
    for source, gradient in zip(sources, found, strict=True):
        if gradient is None and materialize_grads:
            gradient = paddle.zeros_like(source).requires_grad_(bool(create_graph))
        gradients.append(gradient if create_graph or gradient is None else gradient.detach())
    return tuple(gradients)


class _FunctionContext:
    """The `ctx` of a Function, with the members that Paddle's lacks."""

    def __init__(self, arguments: tuple[Any, ...]) -> None:
        self.needs_input_grad = tuple(
            isinstance(item, paddle.Tensor) and item.requires_grad for item in arguments
        )
        self._saved: tuple[Any, ...] = ()
        self._constants: tuple[Any, ...] = ()
        self._materialize = True

    def save_for_backward(self, *tensors: Any) -> None:
        self._saved = tensors

    @property
    def saved_tensors(self) -> tuple[Any, ...]:
        return self._saved

    saved_variables = saved_tensors

    def mark_non_differentiable(self, *tensors: Any) -> None:
        self._constants = tensors

    def set_materialize_grads(self, value: bool) -> None:
        self._materialize = value


class _FunctionLayer(paddle.autograd.PyLayer):
    """Runs a Function, whose `backward` answers for every argument, as a PyLayer."""

    @staticmethod
    def forward(ctx: Any, run: Callable[[], Any], *tracked: paddle.Tensor) -> Any:
        ctx.derive, context, outputs = run()
        ctx.inputs = [(item.shape, item.dtype) for item in tracked]
        ctx.set_materialize_grads(context._materialize)
        # Paddle would take an argument that is handed back for an in-place edit.
        return tuple(item.clone() for item in outputs)

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> Any:
        results = []
        for gradient, (shape, dtype) in zip(ctx.derive(gradients), ctx.inputs, strict=True):
            gradient = paddle.zeros(shape, dtype) if gradient is None else gradient
            extra = gradient.ndim - len(shape)
            axes = [i for i, n in enumerate(gradient.shape) if i < extra or n != shape[i - extra]]
            gradient = gradient.sum(axes).reshape(shape) if axes else gradient
            results.append(_converted(gradient, dtype))
        return tuple(results)


class Function:
    """Takes torch's `ctx` and one gradient for each argument, which PyLayer does not."""

    forward: Any
    backward: Any
    setup_context: Any = None

    @classmethod
    def apply(cls, *args: Any) -> Any:
        ctx = _FunctionContext(args)
        with paddle.no_grad():
            result = cls.forward(*args) if cls.setup_context else cls.forward(ctx, *args)
            if cls.setup_context:
                cls.setup_context(ctx, args, result)
        outputs = list(result) if isinstance(result, tuple) else [result]
        tensors = [i for i, item in enumerate(outputs) if isinstance(item, paddle.Tensor)]
        constants = [id(item) for item in ctx._constants]
        live = [i for i in tensors if id(outputs[i]) not in constants]
        live = [i for i in live if outputs[i].is_floating_point() or outputs[i].is_complex()]
        for i in tensors:
            outputs[i] = outputs[i].detach()
        plain = list(outputs)
        wanted = [i for i, needed in enumerate(ctx.needs_input_grad) if needed]

        def derive(gradients: tuple[Any, ...]) -> list[Any]:
            given = dict(zip(live, gradients, strict=True))
            if ctx._materialize:
                given |= {i: paddle.zeros_like(plain[i]) for i in tensors if i not in live}
            found = cls.backward(ctx, *(given.get(i) for i in range(len(plain))))
            return [(found if isinstance(found, tuple) else (found,))[i] for i in wanted]

        if live and wanted and paddle.is_grad_enabled():
            tracked = _FunctionLayer.apply(
                lambda: (derive, ctx, [plain[i] for i in live]), *(args[i] for i in wanted)
            )
            for i, item in zip(
                live, tracked if isinstance(tracked, tuple) else [tracked], strict=True
            ):
                outputs[i] = item
        return tuple(outputs) if isinstance(result, tuple) else outputs[0]


def checkpoint(
    function: Callable[..., Any],
    *args: Any,
    use_reentrant: bool | None = None,
    preserve_rng_state: bool = True,
    determinism_check: str = "default",
    debug: bool = False,
    early_stop: bool = True,
    **kwargs: Any,
) -> Any:
    """Take torch's keywords, and any callable, arguments and results."""
    from paddle.distributed.fleet.utils import recompute

    if not paddle.is_grad_enabled():
        return function(*args, **kwargs)
    return recompute(
        lambda: function(*args, **kwargs),
        use_reentrant=False,
        preserve_rng_state=preserve_rng_state,
    )


def Variable(data: Any, requires_grad: bool = False, volatile: bool = False) -> paddle.Tensor:
    """Paddle has no Variable, which in torch is only a detached tensor."""
    return data.detach().requires_grad_(requires_grad)


def autograd_backward(
    tensors: Any,
    grad_tensors: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    grad_variables: Any = None,
    inputs: Any = None,
) -> None:
    """Take torch's `inputs`, which Paddle has only in paddle.grad."""
    if create_graph:
        raise NotImplementedError("Paddle has create_graph only in paddle.grad")
    seeds = grad_variables if grad_tensors is None else grad_tensors
    # Copies, since Paddle refuses a tensor that is listed twice.
    with paddle.enable_grad():
        ends = [y.clone() for y in ([tensors] if isinstance(tensors, paddle.Tensor) else tensors)]
    if inputs is None:
        paddle.autograd.backward(ends, seeds, bool(retain_graph))
        return
    inputs = inputs.values() if isinstance(inputs, dict) else inputs
    inputs = (
        [inputs] if isinstance(inputs, paddle.Tensor) else list({id(x): x for x in inputs}.values())
    )
    found = paddle.grad(ends, inputs, seeds, bool(retain_graph), allow_unused=True)
    for x, gradient in zip(inputs, found, strict=True):
        if gradient is not None:
            x.grad = gradient if x.grad is None else x.grad.detach() + gradient
