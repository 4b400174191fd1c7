"""Tensor methods that write into their receiver."""

import operator
from collections.abc import Callable
from typing import Any

import paddle

from .arithmetic import add, addcdiv, addcmul, div, mul, sub
from .dispatch import _tensor_method
from .operands import _converted, _promoted
from .sampling import _drawing_from, multinomial
from .tensor_math import tensor_masked_fill
from .tensor_shapes import tensor_scatter


def _written(x: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Write into `x`, keeping its shape and dtype, and pass gradients to `value` alone."""
    value = _converted(value, x.dtype).to(x.place)
    if x.ndim:
        x[...] = value if paddle.is_grad_enabled() else value.detach()
    elif x.stop_gradient and value.stop_gradient or not paddle.is_grad_enabled():
        paddle.assign(value.detach(), x.detach())
    else:
        # Choosing against the old value cuts its path, which `assign` alone would keep.
        paddle.assign(paddle.where(paddle.to_tensor(True), value, x.clone()), x)
    return x


def _updated(
    x: paddle.Tensor, operation: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> paddle.Tensor:
    """Apply `operation` in place, leaving it a copy of the old values for the backward pass."""
    tensors = [item for item in (x, *args, *kwargs.values()) if isinstance(item, paddle.Tensor)]
    is_tracked = paddle.is_grad_enabled() and any(item.requires_grad for item in tensors)
    old = x.clone() if is_tracked else x
    operands = [old if item is x else item for item in (x, *args)]
    named = {name: old if item is x else item for name, item in kwargs.items()}
    return _written(x, operation(*operands, **named))


def _in_place_function(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Make the function that writes the result of `operation` into its first argument."""

    def call(input: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
        return _updated(input, operation, *args, **kwargs)

    return call


def _in_place_method(name: str, operation: Callable[..., Any]) -> Callable[..., Any]:
    """Make the method that writes the result of `operation` into its receiver."""
    return _tensor_method(name)(_in_place_function(operation))


def _scaled_update(
    x: paddle.Tensor, operation: Callable[..., Any], factor: str, count: int, args: Any, kwargs: Any
) -> paddle.Tensor:
    """Also take the factor before the `count` operands, as older optimizers write it."""
    if len(args) > count:
        return _updated(x, operation, *args[1:], **{factor: args[0]})
    return _updated(x, operation, *args, **kwargs)


@_tensor_method("add_")
def tensor_add_(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes, and keep the receiver's dtype."""
    return _scaled_update(self, add, "alpha", 1, args, kwargs)


@_tensor_method("sub_")
def tensor_sub_(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take numbers and mixed dtypes, and keep the receiver's dtype."""
    return _scaled_update(self, sub, "alpha", 1, args, kwargs)


tensor_mul_ = _in_place_method("mul_", mul)


tensor_div_ = _in_place_method("div_", div)


def in_place(target: Any, sign: str, other: Any) -> Any:
    """Do `target += other` or its kin in place on a tensor too, where Paddle would rebind."""
    if isinstance(target, paddle.Tensor):
        return _updated(target, {"+=": add, "-=": sub, "*=": mul, "/=": div}[sign], other)
    name = {"+=": "iadd", "-=": "isub", "*=": "imul", "/=": "itruediv"}[sign]
    return getattr(operator, name)(target, other)


def augmented(target: Any, name: str, other: Any) -> Any:
    """Do `target |= other` or its kin in place on a tensor too, where Paddle would rebind."""
    if isinstance(target, paddle.Tensor):
        operation = getattr(operator, f"__{name}__")
        return _updated(target, lambda *pair: operation(*_promoted(*pair)), other)
    return getattr(operator, f"__i{name}__")(target, other)


@_tensor_method("addcmul_")
def tensor_addcmul_(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Paddle has no addcmul_."""
    return _scaled_update(self, addcmul, "value", 2, args, kwargs)


@_tensor_method("addcdiv_")
def tensor_addcdiv_(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Paddle has no addcdiv_."""
    return _scaled_update(self, addcdiv, "value", 2, args, kwargs)


@_tensor_method("relu_")
def tensor_relu_(self: paddle.Tensor) -> paddle.Tensor:
    """Paddle has relu_ only as a function."""
    return paddle.nn.functional.relu_(self)


@_tensor_method("masked_fill_")
def tensor_masked_fill_(self: paddle.Tensor, mask: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Take a tensor of any dtype for `value`, and give it its gradient."""
    return _updated(self, tensor_masked_fill, mask, value)


tensor_scatter_ = _in_place_method("scatter_", tensor_scatter)


@_tensor_method("copy_")
def tensor_copy_(self: paddle.Tensor, other: Any, non_blocking: bool = False) -> paddle.Tensor:
    """Broadcast and convert the source, where Paddle takes on its shape."""
    return _written(self, other)


@_tensor_method("fill_")
def tensor_fill_(self: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Take a tensor or one of NumPy's numbers."""
    return _written(self, value)


@_tensor_method("normal_")
def tensor_normal_(
    self: paddle.Tensor, mean: Any = 0, std: Any = 1, *, generator: Any = None
) -> paddle.Tensor:
    """Take torch's keywords, `generator` included."""
    with _drawing_from(generator):
        return self.normal_(float(mean), float(std))


@_tensor_method("bernoulli_")
def tensor_bernoulli_(self: paddle.Tensor, p: Any = 0.5, *, generator: Any = None) -> paddle.Tensor:
    """Take torch's keywords, `generator` included."""
    with _drawing_from(generator):
        return self.bernoulli_(p)


@_tensor_method("uniform_")
def tensor_uniform_(
    self: paddle.Tensor, low: Any = 0, to: Any = 1, *, generator: Any = None
) -> paddle.Tensor:
    """Take torch's keywords, and bounds that are equal."""
    with _drawing_from(generator):
        return self.fill_(float(to)) if low == to else self.uniform_(float(low), float(to))


@_tensor_method("multinomial")
def tensor_multinomial(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take torch's `generator`."""
    return multinomial(self, *args, **kwargs)


@_tensor_method("apply_")
def tensor_apply_(self: paddle.Tensor, callable: Callable[..., Any]) -> paddle.Tensor:
    """Call the function on each item as a Python number, where Paddle passes the whole tensor."""
    items = [callable(item) for item in self.flatten().tolist()]
    return _written(self, paddle.to_tensor(items, self.dtype).reshape(self.shape))


@_tensor_method("map_")
def tensor_map_(
    self: paddle.Tensor, other: paddle.Tensor, callable: Callable[..., Any]
) -> paddle.Tensor:
    """Paddle has no map_."""
    others = iter(other.expand_as(self).flatten().tolist())
    return tensor_apply_(self, lambda item: callable(item, next(others)))
