"""Activations, as functions."""

from collections.abc import Callable
from typing import Any

import paddle

from .dispatch import _tensor_method
from .nn_common import _overwrite
from .operands import _deliver
from .sampling import _drawing_from


def relu(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`, and integers."""
    output = paddle.nn.functional.relu(input) if input.is_floating_point() else input.clip(min=0)
    return _overwrite(input, output, inplace)


def leaky_relu(
    input: paddle.Tensor, negative_slope: float = 0.01, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and have its gradient at zero, which is the slope."""
    return _overwrite(input, paddle.where(input > 0, input, input * negative_slope), inplace)


def elu(input: paddle.Tensor, alpha: float = 1.0, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`."""
    return _overwrite(input, paddle.nn.functional.elu(input, alpha), inplace)


def silu(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Work in place wherever torch can; Paddle's gradient is NaN below -88."""
    return _overwrite(input, input * input.sigmoid(), inplace)


def softmax(
    input: paddle.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> paddle.Tensor:
    """Take `dtype` fourth, as torch does."""
    return paddle.compat.nn.functional.softmax(input, dim, dtype)


def log_softmax(
    input: paddle.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> paddle.Tensor:
    """Use torch's default axis, and keep results below -64, which Paddle clips."""
    axis = int(input.ndim not in (0, 1, 3)) if dim is None else dim
    values = input if dtype is None else input.astype(dtype)
    if not values.size:
        return values.clone()
    shifted = values - values.detach().max(axis=axis, keepdim=True)
    return shifted - shifted.exp().sum(axis, keepdim=True).log()  # logsumexp stops at 4 axes


def softmin(
    input: paddle.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> paddle.Tensor:
    """Paddle has no softmin."""
    return log_softmax(-input, dim, dtype=dtype).exp()  # softmax never reaches 0


def gumbel_softmax(
    logits: paddle.Tensor, tau: Any = 1, hard: bool = False, eps: float = 1e-10, dim: int = -1
) -> paddle.Tensor:
    """Take torch's arguments, among them a learnt temperature."""
    noise = paddle.empty_like(logits).exponential_().clip(min=paddle.finfo(logits.dtype).tiny)
    soft = paddle.nn.functional.softmax((logits - noise.log()) / tau, dim)
    if not hard:
        return soft
    winners = soft.detach().argmax(dim, keepdim=True)
    return paddle.zeros_like(soft).put_along_axis(winners, 1.0, dim) - soft.detach() + soft


def celu(input: paddle.Tensor, alpha: float = 1.0, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`; Paddle's gradient is NaN above 88."""
    below = (input.masked_fill(input > 0, 0) / alpha).expm1() * alpha
    return _overwrite(input, paddle.where(input > 0, input, below), inplace)


def selu(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`; in float64, Paddle's gradient has only float32's precision."""
    output = 1.0507009873554805 * paddle.nn.functional.elu(input, 1.6732632423543772)
    return _overwrite(input, output, inplace)


def mish(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`."""
    return _overwrite(input, paddle.nn.functional.mish(input), inplace)


def hardsigmoid(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`, and a slope of exactly 1/6, which Paddle rounds."""
    return _overwrite(input, paddle.nn.functional.relu6(input + 3) / 6, inplace)


def hardswish(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`."""
    return _overwrite(input, paddle.nn.functional.hardswish(input), inplace)


def hardtanh(
    input: paddle.Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and integers."""
    if input.is_floating_point():
        output = paddle.nn.functional.hardtanh(input, float(min_val), float(max_val))
    else:
        output = input.astype("int64").clip(int(min_val), int(max_val)).astype(input.dtype)
    return _overwrite(input, output, inplace)


def relu6(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`, and integers."""
    return hardtanh(input, 0, 6, inplace)


def hardshrink(
    input: paddle.Tensor, lambd: float = 0.5, *, out: paddle.Tensor | None = None
) -> paddle.Tensor:
    """Also zero the values that equal the threshold, which Paddle keeps."""
    return _deliver(input.masked_fill(input.abs() <= lambd, 0), out)


tensor_hardshrink = _tensor_method("hardshrink")(hardshrink)


def softshrink(
    input: paddle.Tensor, lambd: float = 0.5, *, out: paddle.Tensor | None = None
) -> paddle.Tensor:
    """Take torch's `out`."""
    return _deliver(paddle.nn.functional.softshrink(input, lambd), out)


def logsigmoid(input: paddle.Tensor, *, out: paddle.Tensor | None = None) -> paddle.Tensor:
    """Take torch's `out`."""
    return _deliver(paddle.nn.functional.log_sigmoid(input), out)


def threshold(
    input: paddle.Tensor,
    threshold: float,
    value: float,
    inplace: bool = False,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `inplace` and integers, and let NaN through."""
    output = paddle.where(input <= threshold, paddle.full_like(input, value), input)
    return _deliver(_overwrite(input, output, inplace), out)


def prelu(input: paddle.Tensor, weight: paddle.Tensor) -> paddle.Tensor:
    """Take inputs of any rank, and a weight with no axes."""
    shape = [-1] + [1] * (input.ndim - 2) if weight.size > 1 else []
    return paddle.where(input > 0, input, input * weight.reshape(shape))


def rrelu(
    input: paddle.Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    inplace: bool = False,
) -> paddle.Tensor:
    """Take any bounds, and have torch's gradient at zero."""
    if not training:
        return leaky_relu(input, (lower + upper) / 2, inplace)
    slopes = paddle.rand(input.shape, input.dtype) * (upper - lower) + lower
    return _overwrite(input, paddle.where(input > 0, input, input * slopes), inplace)


def raw_rrelu(
    input: paddle.Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    generator: Any = None,
) -> paddle.Tensor:
    """Take a generator last, where the functional form takes `inplace`."""
    with _drawing_from(generator):
        return rrelu(input, lower, upper, training)


def _overwriting(function: Callable[..., paddle.Tensor]) -> Callable[..., paddle.Tensor]:
    """Make the in-place form of a function; Paddle's own break backward after pooling."""

    def call(input: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
        return _overwrite(input, function(input, *args, **kwargs), True)

    return call


relu_ = _overwriting(relu)
leaky_relu_ = _overwriting(leaky_relu)
celu_ = _overwriting(celu)
selu_ = _overwriting(selu)
hardtanh_ = _overwriting(hardtanh)
threshold_ = _overwriting(threshold)
rrelu_ = _overwriting(raw_rrelu)


def elu_(
    input: paddle.Tensor, alpha: float = 1, scale: float = 1, input_scale: float = 1
) -> paddle.Tensor:
    """Take torch's two scales, and work in place wherever torch can."""
    below = (input.masked_fill(input > 0, 0) * input_scale).expm1() * alpha
    return _overwrite(input, paddle.where(input > 0, input, below) * scale, True)
