"""Activations with torch's defaults, gradients at the kinks, and `inplace`."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .dispatch import _with_out
from .nn_common import _activate, _axis_by_rank, _per_channel
from .reductions import log_softmax, softmax
from .tensor_random import _uniform


def precise_tanh(input: ms.Tensor) -> ms.Tensor:
    """In float32 the CPU's kernel is off by up to 1e-4, and its gradient vanishes early."""
    dtype = input.dtype if input.is_floating_point() or input.is_complex() else ms.float32
    return mint.tanh(input) if input.is_complex() else mint.tanh(input.double()).astype(dtype)


def relu(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """The CPU has no kernel for doing this in place."""
    return _activate(mint.nn.functional.relu, input, inplace)


def silu(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """The CPU has no kernel for doing this in place."""
    return _activate(mint.nn.functional.silu, input, inplace)


def leaky_relu(input: ms.Tensor, negative_slope: float = 0.01, inplace: bool = False) -> ms.Tensor:
    """Scale what is not positive."""
    return _activate(lambda x: mint.where(x > 0, x, x * negative_slope), input, inplace)


def prelu(input: ms.Tensor, weight: ms.Tensor) -> ms.Tensor:
    """Scale what is not positive by a slope for each channel, or one for all."""
    slopes = weight.reshape(()) if weight.size == 1 else _per_channel(weight, input.ndim)
    return mint.where(input > 0, input, input * slopes)


def rrelu(
    input: ms.Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    inplace: bool = False,
) -> ms.Tensor:
    """Scale what is not positive by a random slope, or in evaluation by the mean one."""
    share = _uniform(input.shape, None).astype(input.dtype) if training else 0.5
    return leaky_relu(input, share * (upper - lower) + lower, inplace)


def _exponential(x: ms.Tensor, alpha: float, rate: float = 1.0) -> ms.Tensor:
    """The curve that ELU, CELU and SELU share."""
    return mint.where(x > 0, x, mint.expm1(mint.where(x > 0, 0, x) * rate) * alpha)


def elu(input: ms.Tensor, alpha: float = 1.0, inplace: bool = False) -> ms.Tensor:
    """Takes any `alpha`, where MindSpore's takes 1."""
    return _activate(lambda x: _exponential(x, alpha), input, inplace)


def celu(input: ms.Tensor, alpha: float = 1.0, inplace: bool = False) -> ms.Tensor:
    """ELU with a slope of 1 on both sides of zero."""
    return _activate(lambda x: _exponential(x, alpha, 1 / alpha), input, inplace)


def selu(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """ELU with the constants that keep a unit variance."""
    alpha, scale = 1.6732632423543772, 1.0507009873554805
    return _activate(lambda x: _exponential(x, alpha) * scale, input, inplace)


def hardtanh(
    input: ms.Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> ms.Tensor:
    """Clamp, with no gradient on the bounds themselves."""

    def clamp(x: ms.Tensor) -> ms.Tensor:
        is_inside = mint.logical_and(x > min_val, x < max_val)
        return mint.where(is_inside, x, mint.clamp(x.data, min_val, max_val).astype(x.dtype))

    return _activate(clamp, input, inplace)


def relu6(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """Clamp from 0 to 6."""
    return hardtanh(input, 0, 6, inplace)


def hardsigmoid(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """Rise in a line from -3 to 3."""
    return _activate(lambda x: relu6(x + 3) / 6, input, inplace)


def hardswish(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """Gate the input by its hard sigmoid."""
    return _activate(lambda x: x * hardsigmoid(x), input, inplace)


def threshold(input: ms.Tensor, threshold: float, value: float, inplace: bool = False) -> ms.Tensor:
    """Replace what is not above the threshold."""
    return _activate(
        lambda x: mint.where(x <= threshold, ms.Tensor(value, x.dtype), x), input, inplace
    )


@_with_out
def softplus(input: ms.Tensor, beta: float = 1.0, threshold: float = 20.0) -> ms.Tensor:
    """A smooth ReLU, which is linear above the threshold."""
    is_linear = input * beta > threshold
    curve = mint.log1p(mint.exp(mint.where(is_linear, 0, input * beta))) / beta
    return mint.where(is_linear, input, curve)


def mish(input: ms.Tensor, inplace: bool = False) -> ms.Tensor:
    """MindSpore's is NaN for large inputs."""
    return _activate(lambda x: x * precise_tanh(softplus(x)), input, inplace)


@_with_out
def logsigmoid(input: ms.Tensor) -> ms.Tensor:
    """The logarithm of the sigmoid, which never overflows."""
    is_low = input < 0
    return mint.where(is_low, input, 0) - mint.log1p(mint.exp(mint.where(is_low, input, -input)))


@_with_out
def gelu(input: ms.Tensor, *, approximate: str = "none") -> ms.Tensor:
    """Gate the input by the normal distribution, or by its approximation."""
    if approximate not in ("none", "tanh"):
        raise RuntimeError(f"approximate must be 'none' or 'tanh', not {approximate!r}")
    if approximate == "tanh":
        gate = precise_tanh((input + input * input * input * 0.044715) * math.sqrt(2 / math.pi))
    else:
        gate = mint.erf(input * ms.Tensor(math.sqrt(0.5), input.dtype))
    return input * 0.5 * (gate + 1)


def glu(input: ms.Tensor, dim: int = -1) -> ms.Tensor:
    """Gate one half by the sigmoid of the other."""
    if input.shape[dim] % 2:
        raise RuntimeError(f"an axis of {input.shape[dim]} has no halves")
    half = input.shape[dim] // 2
    return mint.narrow(input, dim, 0, half) * mint.sigmoid(mint.narrow(input, dim, half, half))


@_with_out
def hardshrink(input: ms.Tensor, lambd: float = 0.5) -> ms.Tensor:
    """Clear what is within `lambd` of zero."""
    return mint.where(mint.abs(input) <= lambd, 0, input)


@_with_out
def softshrink(input: ms.Tensor, lambd: float = 0.5) -> ms.Tensor:
    """Move towards zero by `lambd`."""
    return mint.where(mint.abs(input) <= lambd, 0, input - mint.sign(input.data) * lambd)


def softsign(input: ms.Tensor) -> ms.Tensor:
    """Divide by one more than the size."""
    return input / (mint.abs(input) + 1)


def tanhshrink(input: ms.Tensor) -> ms.Tensor:
    """Subtract the hyperbolic tangent."""
    return input - precise_tanh(input)


def _shares(scores: ms.Tensor, dim: int, barred: float) -> ms.Tensor:
    """Take the softmax, or `barred` for a row of -inf. One such row garbles all of MindSpore's."""
    if not scores.size or not scores.ndim:
        return softmax(scores, dim)
    is_barred = ops.amax(scores.data, int(dim), True) == -math.inf
    if not mint.any(is_barred):
        return softmax(scores, dim)
    return mint.where(is_barred, barred, softmax(mint.where(is_barred, 0, scores), dim))


def functional_softmax(
    input: ms.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> ms.Tensor:
    """Takes torch's axis when it is given none."""
    return _shares(
        input if dtype is None else input.astype(dtype), _axis_by_rank(input, dim), math.nan
    )


def functional_log_softmax(
    input: ms.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> ms.Tensor:
    """Takes torch's axis when it is given none."""
    return log_softmax(input, _axis_by_rank(input, dim), dtype)


def softmin(
    input: ms.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> ms.Tensor:
    """The softmax of the negated input."""
    scores = functional_log_softmax(-input, dim, dtype=dtype)
    return mint.exp(scores.double()).astype(scores.dtype)  # float32's gives 0 too early


def gumbel_softmax(
    logits: ms.Tensor, tau: float = 1, hard: bool = False, eps: float = 1e-10, dim: int = -1
) -> ms.Tensor:
    """Draw a relaxed class, or with `hard` a one-hot one that has the relaxed one's gradient."""
    uniform = mint.clamp(_uniform(logits.shape, None), 2**-24, 1 - 2**-24)
    soft = mint.softmax((logits - mint.log(-mint.log(uniform)).astype(logits.dtype)) / tau, dim)
    if not hard:
        return soft
    classes = ops.arange(soft.shape[dim]).reshape(-1, *[1] * (soft.ndim - 1 - dim % soft.ndim))
    chosen = mint.max(soft.data, dim, True)[1] == classes
    return chosen.astype(soft.dtype) + (soft - soft.data)
