"""Small functions that distributions share, among them those of torch.distributions.utils."""

import functools
import math
from typing import Any

import paddle

from .operands import _converted, _default_float


class lazy_property:
    """A cached property that keeps its gradient even if it is first read under no_grad."""

    def __init__(self, wrapped: Any) -> None:
        self._wrapped = wrapped

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        with paddle.enable_grad():
            vars(instance)[self._wrapped.__name__] = self._wrapped(instance)
        return vars(instance)[self._wrapped.__name__]


def _with_shape(x: paddle.Tensor, shape: Any) -> paddle.Tensor:
    """Broadcast only where the shape changes, since Paddle's expand copies."""
    return x if list(x.shape) == list(shape) else x.expand(list(shape))


def _joint_shape(*shapes: Any) -> list[int]:
    """Broadcast any number of shapes."""
    return functools.reduce(paddle.broadcast_shape, map(list, shapes), list[int]())


def broadcast_all(*values: Any) -> tuple[paddle.Tensor, ...]:
    """Broadcast tensors and numbers; the numbers take the dtype of the first tensor."""
    dtype = next((x.dtype for x in values if isinstance(x, paddle.Tensor)), _default_float())
    tensors = [x if isinstance(x, paddle.Tensor) else _converted(x, dtype) for x in values]
    shape = _joint_shape(*(x.shape for x in tensors))
    return tuple(_with_shape(x, shape) for x in tensors)


def _as_floats(value: Any) -> paddle.Tensor:
    """Turn numbers and integer tensors into floats, which Paddle does not do in arithmetic."""
    is_ready = isinstance(value, paddle.Tensor) and value.is_floating_point()
    return value if is_ready else _converted(value, _default_float())


def _either(condition: paddle.Tensor, first: Any, second: Any) -> paddle.Tensor:
    """Select as `where` does; Paddle's rounds a number to float32."""
    return paddle.where(condition, *broadcast_all(first, second))


def _weighted_log(weight: paddle.Tensor, x: paddle.Tensor) -> paddle.Tensor:
    """Compute weight * log(x), with 0 * log(0) = 0."""
    return weight * _either((weight == 0) & (x == 0), 1, x).log()


def _log_sigmoid(x: paddle.Tensor) -> paddle.Tensor:
    """A short name for a function that most densities use."""
    return paddle.nn.functional.log_sigmoid(x)


def _log_total(x: paddle.Tensor) -> paddle.Tensor:
    """Take logsumexp along the last axis and keep it; Paddle's is limited to four axes."""
    peak = x.detach().amax(-1, keepdim=True)
    peak = _either(peak.isfinite(), peak, 0)
    return (x - peak).exp().sum(-1, keepdim=True).log() + peak


def _sum_last(x: paddle.Tensor, count: int) -> paddle.Tensor:
    """Sum the last `count` axes, where an empty list of axes would mean all."""
    return x.sum(list(range(-count, 0))) if count else x


def _diagonal_matrix(x: paddle.Tensor) -> paddle.Tensor:
    """Put vectors on a diagonal; Paddle's diag_embed has no gradient."""
    return _either(paddle.eye(x.shape[-1]) == 1, x.unsqueeze(-1), 0)


def _is_class(index: paddle.Tensor, count: int) -> paddle.Tensor:
    """Give a one-hot mask along a new last axis."""
    return index.detach().astype("int64").unsqueeze(-1) == paddle.arange(count)


def _uniform_noise(shape: Any, like: paddle.Tensor) -> paddle.Tensor:
    """Draw from the open unit interval, so that logarithms stay finite."""
    margin = paddle.finfo(like.dtype).eps / 2
    return paddle.rand(list(shape), like.dtype, device=like.place).clip(margin, 1 - margin)


def _normal_noise(shape: Any, like: paddle.Tensor) -> paddle.Tensor:
    """Draw standard normal numbers of the dtype and on the device of `like`."""
    return paddle.randn(list(shape), like.dtype, device=like.place)


def _log_gamma_noise(shape: Any, concentration: paddle.Tensor) -> paddle.Tensor:
    """Draw logarithms of gamma variates in float64, with the gradient that Paddle's lack."""
    alpha = _with_shape(concentration.astype("float64"), shape)
    # Gamma(a) is Gamma(a + 1) * U ** (1 / a), whose logarithm cannot underflow.
    raised = alpha.detach() + 1
    drawn = paddle.standard_gamma(raised)
    result = drawn.log() + _uniform_noise(shape, alpha).log() / alpha
    if alpha.stop_gradient or not paddle.is_grad_enabled():
        return result
    # The draw moves with its quantile: by the change in the tail, over the density.
    step = raised.sqrt() * 1e-4
    change = paddle.gammaincc(raised + step, drawn) - paddle.gammaincc(raised - step, drawn)
    density = (raised * drawn.log() - drawn - raised.lgamma()).exp()
    return result + (alpha - alpha.detach()) * change / (2 * step * density)


def clamp_probs(probs: paddle.Tensor) -> paddle.Tensor:
    """Keep probabilities one rounding step away from 0 and 1."""
    eps = paddle.finfo(probs.dtype).eps
    return probs.clip(eps, 1 - eps)


def probs_to_logits(probs: paddle.Tensor, is_binary: Any = False) -> paddle.Tensor:
    """Give finite log odds or log probabilities."""
    probs = clamp_probs(probs)
    return probs.log() - (-probs).log1p() if is_binary else probs.log()


def logits_to_probs(logits: paddle.Tensor, is_binary: Any = False) -> paddle.Tensor:
    """Give exactly 0 for a logit of -inf, which Paddle's softmax clips."""
    return logits.sigmoid() if is_binary else (logits - _log_total(logits)).exp()


def tril_matrix_to_vec(mat: paddle.Tensor, diag: int = 0) -> paddle.Tensor:
    """List the lower triangle row by row."""
    side = mat.shape[-1]
    rows, columns = paddle.tril_indices(side, side, diag)
    return mat.flatten(-2).index_select(rows * side + columns, mat.ndim - 2)


def vec_to_tril_matrix(vec: paddle.Tensor, diag: int = 0) -> paddle.Tensor:
    """Fill a lower triangle row by row, and the rest with zeros."""
    count, above = vec.shape[-1], max(diag, 0)
    side = (math.isqrt(8 * (count + above * (above + 1)) + 1) - 1) // 2 - diag
    mask = paddle.ones([side, side], "int64").tril(diag).flatten()
    if mask.sum().item() != count:
        raise ValueError(f"{count} items do not fill a triangle up to diagonal {diag}")
    padded = paddle.concat([paddle.zeros_like(vec[..., :1]), vec], -1)
    filled = padded.index_select(mask.cumsum() * mask, vec.ndim - 1)
    return filled.reshape([*vec.shape[:-1], side, side])
