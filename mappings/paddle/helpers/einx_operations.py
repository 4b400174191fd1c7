"""einx, which has no backend for Paddle.

Its NumPy backend turns a description into calls of NumPy, and NumPy hands each of them to an
operand that overrides it. So einx plans the work, and Paddle does it, gradients included.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from .operands import _converted, _default_float, _exactly, _expanded, _promoted


def _einx_elementwise(name: str, operands: list[Any]) -> Any:
    """Apply one of NumPy's elementwise functions, with torch's promotion."""
    if name == "where":
        mask = _converted(operands[0], paddle.bool)
        return paddle.where(*_expanded(mask, *_promoted(*operands[1:])))
    if name.startswith("logical"):
        return getattr(paddle, name)(*(_converted(x, paddle.bool) for x in operands))
    tensors = _promoted(*operands, floating=name in ("divide", "exp", "log", "logaddexp"))
    if name in ("equal", "not_equal"):
        return _exactly(*tensors) if name == "equal" else ~_exactly(*tensors)
    if name == "divmod":
        return tensors[0] // tensors[1], tensors[0] % tensors[1]
    if tensors[0].dtype == paddle.bool and name in ("add", "maximum", "multiply", "minimum"):
        return (operator.or_ if name in ("add", "maximum") else operator.and_)(*tensors)
    if name in ("maximum", "minimum") and tensors[0].is_floating_point():
        # torch shares the gradient between equal operands.
        return getattr(paddle.stack(_expanded(*tensors)), f"a{name[:3]}")(0)
    names = {"less": "less_than", "greater": "greater_than", "negative": "neg"}
    return getattr(paddle, names.get(name, name))(*tensors)


def _einx_reduced(name: str, x: paddle.Tensor, axis: Any = None, keepdims: bool = False) -> Any:
    """Apply one of NumPy's reductions; the variance is torch's, so it is unbiased."""
    if isinstance(axis, tuple) and not axis:
        return x
    if name in ("any", "all", "count_nonzero"):
        x, name = _converted(x, paddle.bool), name.replace("count_nonzero", "sum")
    function = getattr(paddle, {"max": "amax", "min": "amin"}.get(name, name))
    return function(x, axis=axis, keepdim=keepdims)


def _einx_einsum(equation: str, *operands: paddle.Tensor) -> paddle.Tensor:
    """Paddle's einsum takes no integers."""
    tensors = _promoted(*operands)
    if tensors[0].is_floating_point() or tensors[0].is_complex():
        return paddle.einsum(equation, *tensors)
    return paddle.einsum(equation, *(x.astype("float64") for x in tensors)).astype(tensors[0].dtype)


def _einx_split(x: paddle.Tensor, cuts: Any, axis: int = 0) -> list[paddle.Tensor]:
    """Split at NumPy's indices."""
    return paddle.split(x, np.diff([0, *cuts, x.shape[axis]]).tolist(), axis)


def _einx_take(x: paddle.Tensor, index: paddle.Tensor) -> paddle.Tensor:
    """Pick from the flattened tensor, counting a negative index from the end."""
    flat, picks = x.contiguous().reshape([-1]), index.reshape([-1]).astype("int64")
    return flat[picks].reshape(index.shape)


_EINX_FUNCTIONS = {
    "reshape": lambda x, shape: x.reshape(shape),
    "transpose": lambda x, axes: paddle.transpose(x, list(axes)).contiguous(),
    "broadcast_to": lambda x, shape: x.broadcast_to(shape),
    "diagonal": lambda x, axis1, axis2: paddle.diagonal(x, 0, axis1, axis2).contiguous(),
    "concatenate": lambda parts, axis=0: paddle.concat(_promoted(*parts), axis),
    "split": _einx_split,
    "take": _einx_take,
    "einsum": _einx_einsum,
    "flip": lambda x, axis: paddle.flip(x, axis),
    "roll": lambda x, shift, axis: paddle.roll(x, shift, axis),
    "sort": lambda x, axis: paddle.sort(x, axis, stable=True),
    "argsort": lambda x, axis: paddle.argsort(x, axis, stable=True),
}


class _EinxOperand(np.ndarray):
    """An array with a tensor's shape and no data, which does NumPy's calls on that tensor."""

    tensor: paddle.Tensor
    origin: Any  # the caller's tensor, while this is only a reshape of it

    @classmethod
    def wrap(cls, value: Any, origin: Any = None) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(cls.wrap, value))
        operand = np.broadcast_to(np.float32(0), value.shape).view(cls)
        operand.tensor, operand.origin = value, origin
        return operand

    @classmethod
    def unwrap(cls, value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(cls.unwrap, value))
        if isinstance(value, cls):
            return value.tensor
        if isinstance(value, np.ndarray):  # a constant that einx made
            tensor = paddle.to_tensor(value)
            return tensor.astype(_default_float()) if value.dtype.kind == "f" else tensor
        return value

    def elementwise(self, name: str, operands: Any) -> Any:
        is_number = [type(x) is np.ndarray and x.size == 1 for x in operands]
        values = [
            x.item() if n else self.unwrap(x) for x, n in zip(operands, is_number, strict=True)
        ]
        return self.wrap(_einx_elementwise(name, values))

    def update(self, name: str, index: Any, values: Any) -> None:
        index, values = _expanded(
            self.unwrap(index), _converted(self.unwrap(values), self.tensor.dtype)
        )
        values = (-values if name == "subtract" else values).reshape([-1])
        index = index.reshape([-1]).astype("int64")
        self.tensor = paddle.index_put(self.tensor.clone(), (index,), values, name != "put")
        if self.origin is not None and self.origin.is_contiguous():
            self.origin[...] = self.tensor.reshape(self.origin.shape)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **kwargs: Any) -> Any:
        if method == "at":
            return self.update(ufunc.__name__, *inputs[1:])
        return self.elementwise(ufunc.__name__, inputs)

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        name = func.__name__
        if name == "put":
            return self.update(name, *args[1:])
        if name == "where":
            return self.elementwise(name, args)
        function: Any = _EINX_FUNCTIONS.get(name) or functools.partial(_einx_reduced, name)
        result = function(*self.unwrap(args), **kwargs)
        return self.wrap(result, self.origin if name == "reshape" else None)

    def __getitem__(self, index: Any) -> Any:
        return self.wrap(self.tensor.contiguous()[self.unwrap(index)])


def _einx_operation(name: str) -> Callable[..., Any]:
    """Give einx's function of this name, for Paddle's tensors as well as for what it knows."""

    def operand(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            value = paddle.to_tensor(value)
        if isinstance(value, paddle.Tensor):
            return _EinxOperand.wrap(value, value)
        return (lambda shape: operand(value(shape))) if callable(value) else value

    def run(description: str, *tensors: Any, **options: Any) -> Any:
        import einx

        function = getattr(einx, name)
        if not any(isinstance(x, paddle.Tensor) for x in (*tensors, *options.values())):
            return function(description, *tensors, **options)
        options |= {key: operand(x) for key, x in options.items() if isinstance(x, paddle.Tensor)}
        options["backend"] = "numpy"
        return _EinxOperand.unwrap(function(description, *map(operand, tensors), **options))

    return run


einx_id = _einx_operation("id")
einx_rearrange = _einx_operation("rearrange")
einx_dot = _einx_operation("dot")
einx_add = _einx_operation("add")
einx_subtract = _einx_operation("subtract")
einx_multiply = _einx_operation("multiply")
einx_true_divide = _einx_operation("true_divide")
einx_floor_divide = _einx_operation("floor_divide")
einx_divide = _einx_operation("divide")
einx_logical_and = _einx_operation("logical_and")
einx_logical_or = _einx_operation("logical_or")
einx_maximum = _einx_operation("maximum")
einx_minimum = _einx_operation("minimum")
einx_less = _einx_operation("less")
einx_less_equal = _einx_operation("less_equal")
einx_greater = _einx_operation("greater")
einx_greater_equal = _einx_operation("greater_equal")
einx_equal = _einx_operation("equal")
einx_not_equal = _einx_operation("not_equal")
einx_logaddexp = _einx_operation("logaddexp")
einx_get_at = _einx_operation("get_at")
einx_set_at = _einx_operation("set_at")
einx_add_at = _einx_operation("add_at")
einx_subtract_at = _einx_operation("subtract_at")
einx_where = _einx_operation("where")
einx_sum = _einx_operation("sum")
einx_mean = _einx_operation("mean")
einx_var = _einx_operation("var")
einx_std = _einx_operation("std")
einx_prod = _einx_operation("prod")
einx_count_nonzero = _einx_operation("count_nonzero")
einx_any = _einx_operation("any")
einx_all = _einx_operation("all")
einx_max = _einx_operation("max")
einx_min = _einx_operation("min")
einx_logsumexp = _einx_operation("logsumexp")
einx_softmax = _einx_operation("softmax")
einx_log_softmax = _einx_operation("log_softmax")
einx_sort = _einx_operation("sort")
einx_argsort = _einx_operation("argsort")
einx_flip = _einx_operation("flip")
einx_argmax = _einx_operation("argmax")
einx_argmin = _einx_operation("argmin")
einx_roll = _einx_operation("roll")
