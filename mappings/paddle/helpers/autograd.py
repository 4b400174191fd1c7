"""Gradient modes, gradients on demand, and users' own derivatives."""

import contextlib
import contextvars
import functools
import inspect
from collections.abc import Callable
from typing import Any

import paddle

from .nn_common import _overwrite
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
        self._dirty: tuple[Any, ...] = ()
        self._materialize = True

    def save_for_backward(self, *tensors: Any) -> None:
        self._saved = tensors

    @property
    def saved_tensors(self) -> tuple[Any, ...]:
        return self._saved

    saved_variables = saved_tensors

    def mark_non_differentiable(self, *tensors: Any) -> None:
        self._constants = tensors

    def mark_dirty(self, *tensors: Any) -> None:
        self._dirty = tensors

    def save_for_forward(self, *tensors: Any) -> None:
        """Only forward-mode differentiation reads these, and Paddle has none."""

    def set_materialize_grads(self, value: bool) -> None:
        self._materialize = value


class _FunctionLayer(paddle.autograd.PyLayer):
    """Runs a Function, whose `backward` answers for every argument, as a PyLayer."""

    @staticmethod
    def forward(ctx: Any, call: Any, *tracked: paddle.Tensor) -> Any:
        ctx.derive, ctx.inputs = call.derive, [(item.shape, item.dtype) for item in tracked]
        ctx.set_materialize_grads(call.ctx._materialize)
        # Paddle would take an argument that is handed back for an in-place edit.
        return tuple(call.outputs[i].clone() for i in call.live)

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


class _FunctionCall:
    """One call of a Function, with what its backward pass needs."""

    def __init__(self, function: Any, ctx: Any, args: Any, results: Any) -> None:
        self.function, self.ctx = function, ctx
        self.inputs = {i: args[i] for i, needed in enumerate(ctx.needs_input_grad) if needed}
        self.outputs = [y.detach() if isinstance(y, paddle.Tensor) else y for y in results]
        self.live = [
            i
            for i, y in enumerate(results)
            if isinstance(y, paddle.Tensor)
            and (y.is_floating_point() or y.is_complex())
            and not any(y is constant for constant in ctx._constants)
        ]
        self.saved = ctx._saved
        self.saved_outputs = {
            place: i
            for place, item in enumerate(self.saved)
            for i in self.live
            if item is results[i] and not item.requires_grad
        }

    def tracked(self) -> list[Any]:
        """Give the outputs, in the graph if they belong there."""
        if not (self.live and self.inputs and paddle.is_grad_enabled()):
            return self.outputs
        found = _FunctionLayer.apply(self, *self.inputs.values())
        found = dict(zip(self.live, found if isinstance(found, tuple) else [found], strict=True))
        return [found.get(i, y) for i, y in enumerate(self.outputs)]

    def derive(self, gradients: tuple[Any, ...]) -> list[Any]:
        given = dict(zip(self.live, gradients, strict=True))
        for i, y in enumerate(self.outputs):
            if i not in given and self.ctx._materialize and isinstance(y, paddle.Tensor):
                given[i] = paddle.zeros_like(y)
        if self.saved_outputs and paddle.is_grad_enabled():  # a second derivative goes through them
            outputs, places = self.tracked(), self.saved_outputs
            saved = (outputs[places[i]] if i in places else t for i, t in enumerate(self.saved))
            self.ctx._saved = tuple(saved)
        found = self.function.backward(self.ctx, *map(given.get, range(len(self.outputs))))
        self.ctx._saved = self.saved
        return [(found if isinstance(found, tuple | list) else (found,))[i] for i in self.inputs]


class Function:
    """Takes torch's `ctx` and one gradient for each argument, which PyLayer does not."""

    forward: Any
    backward: Any
    setup_context: Any = None

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        if kwargs or cls.setup_context:
            forward = cls.forward if cls.setup_context else functools.partial(cls.forward, None)
            bound = inspect.signature(forward).bind(*args, **kwargs)
            bound.apply_defaults()
            args, kwargs = bound.args, bound.kwargs
        ctx = _FunctionContext(args)
        with paddle.no_grad():
            result = cls.forward(*(args if cls.setup_context else (ctx, *args)), **kwargs)
            if cls.setup_context:
                cls.setup_context(ctx, args, result)
        results = result if isinstance(result, tuple) else (result,)
        outputs = tuple(
            _overwrite(old, new, True) if any(old is item for item in ctx._dirty) else new
            for old, new in zip(
                results, _FunctionCall(cls, ctx, args, results).tracked(), strict=True
            )
        )
        return outputs if isinstance(result, tuple) else outputs[0]


class InplaceFunction(Function):
    """torch's older base for a Function that may edit its input."""

    def __init__(self, inplace: bool = False) -> None:
        self.inplace = inplace


_IS_CHECKPOINTED = contextvars.ContextVar("is_checkpointed", default=False)


def checkpoint(
    function: Callable[..., Any],
    *args: Any,
    use_reentrant: bool | None = None,
    context_fn: Any = None,
    preserve_rng_state: bool = True,
    determinism_check: str = "default",
    debug: bool = False,
    early_stop: bool = True,
    **kwargs: Any,
) -> Any:
    """Take torch's keywords, and any callable, arguments and results."""
    from paddle.distributed.fleet.utils import recompute

    contexts = list(context_fn()) if context_fn else [contextlib.nullcontext()]

    def run() -> Any:
        token = _IS_CHECKPOINTED.set(True)
        try:
            with contexts.pop(0) if contexts[1:] else contexts[0]:
                return function(*args, **kwargs)
        finally:
            _IS_CHECKPOINTED.reset(token)

    # torch's reentrant kind is in the graph only through its arguments.
    is_tracked = any(isinstance(x, paddle.Tensor) and x.requires_grad for x in args)
    if not paddle.is_grad_enabled() or (use_reentrant is not False and not is_tracked):
        with paddle.no_grad():
            return run()
    if _IS_CHECKPOINTED.get():  # Paddle cannot nest them, and the outer one saves the memory
        return run()
    return recompute(run, use_reentrant=False, preserve_rng_state=preserve_rng_state)


def checkpoint_sequential(
    functions: Any, segments: int, input: Any, use_reentrant: bool | None = None, **kwargs: Any
) -> Any:
    """Recompute all segments but the last, which takes the layers that are left over."""
    layers = list(functions.children() if isinstance(functions, paddle.nn.Layer) else functions)
    size = len(layers) // segments

    def run(start: int, stop: int | None, x: Any) -> Any:
        return functools.reduce(lambda y, layer: layer(y), layers[start:stop], x)

    for index in range(segments - 1):
        segment = functools.partial(run, index * size, (index + 1) * size)
        input = checkpoint(segment, input, use_reentrant=use_reentrant, **kwargs)
    return run((segments - 1) * size, None, input)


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
