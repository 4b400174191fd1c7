"""Classification and regression losses, as functions."""

import math
from typing import Any

import paddle

from .nn_activations import log_softmax
from .operands import _exactly, _promoted


def _reduction(size_average: bool | None, reduce: bool | None, reduction: str) -> str:
    """Fold torch's two legacy flags, which Paddle lacks, into `reduction`."""
    if size_average is None and reduce is None:
        return reduction
    if reduce is not None and not reduce:
        return "none"
    return "mean" if size_average is None or size_average else "sum"


def _reduced(loss: paddle.Tensor, reduction: str, count: Any = None) -> paddle.Tensor:
    """Reduce a loss; a mean divides by `count` where that is given."""
    if reduction == "mean":
        return loss.mean() if count is None else loss.sum() / count
    if reduction not in ("sum", "none"):
        raise ValueError(f"{reduction} is not a valid value for reduction")
    return loss.sum() if reduction == "sum" else loss


def _class_losses(scores: paddle.Tensor, target: paddle.Tensor, weight: Any, ignored: int) -> Any:
    """Give each target's weighted loss and its weight, both zero where it is ignored."""
    target, axis = target.astype("int64"), min(scores.ndim - 1, 1)
    kept = target != ignored
    classes = paddle.where(kept, target, paddle.zeros_like(target))
    rows = scores.moveaxis(axis, -1).reshape([-1, scores.shape[axis]])
    loss = paddle.nn.functional.nll_loss(rows, classes.flatten(), weight, reduction="none")
    shares = kept.astype(scores.dtype) * (1 if weight is None else weight.take(classes))
    return loss.reshape(target.shape).masked_fill(~kept, 0), shares


def nll_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    weight: paddle.Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Take torch's arguments, and unbatched inputs."""
    loss, shares = _class_losses(input, target, weight, ignore_index)
    return _reduced(loss, _reduction(size_average, reduce, reduction), shares.sum())


def cross_entropy(
    input: paddle.Tensor,
    target: paddle.Tensor,
    weight: paddle.Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> paddle.Tensor:
    """Use torch's class axis, smoothing and mean, which leaves ignored targets out."""
    reduction, axis = _reduction(size_average, reduce, reduction), min(input.ndim - 1, 1)
    scores, even = log_softmax(input, axis), label_smoothing / input.shape[axis]
    weighted = scores if weight is None else scores * weight.reshape([-1] + [1] * (input.ndim - 2))
    if target.is_floating_point():
        return _reduced(-(weighted * (target * (1 - label_smoothing) + even)).sum(axis), reduction)
    loss, shares = _class_losses(scores, target, weight, ignore_index)
    if label_smoothing:
        spread = weighted.sum(axis).masked_fill(target.astype("int64") == ignore_index, 0)
        loss = (1 - label_smoothing) * loss - even * spread
    return _reduced(loss, reduction, shares.sum())


def _difference(input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
    """Subtract a target that may hold integers, which Paddle does not promote."""
    input, target = _promoted(input, target)
    return input - target


def mse_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `weight` and legacy flags."""
    loss = _difference(input, target).square()
    loss, count = (loss, None) if weight is None else (loss * weight, weight.sum())
    return _reduced(loss, _reduction(size_average, reduce, reduction), count)


def l1_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `weight` and legacy flags."""
    loss = _difference(input, target).abs()
    loss, count = (loss, None) if weight is None else (loss * weight, weight.sum())
    return _reduced(loss, _reduction(size_average, reduce, reduction), count)


def smooth_l1_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> paddle.Tensor:
    """Divide by `beta`, which Paddle's Huber loss does not, and broadcast."""
    loss = _difference(input, target).abs()
    if beta:
        loss = paddle.where(loss < beta, loss.square() / (2 * beta), loss - beta / 2)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def binary_cross_entropy(
    input: paddle.Tensor,
    target: paddle.Tensor,
    weight: paddle.Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Also give the target its gradient, which Paddle leaves out."""
    loss = paddle.nn.functional.binary_cross_entropy(input, target.detach(), reduction="none")
    if not target.stop_gradient:
        slope = ((-input).log1p().clip(min=-100) - input.log().clip(min=-100)).detach()
        loss = loss + (target - target.detach()) * slope
    loss = loss if weight is None else loss * weight.astype(loss.dtype)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def binary_cross_entropy_with_logits(
    input: paddle.Tensor,
    target: paddle.Tensor,
    weight: paddle.Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    pos_weight: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Use torch's `pos_weight`, and give the target its gradient."""
    if input.shape != target.shape:
        raise ValueError(f"the target's shape {target.shape} is not the input's, {input.shape}")
    input = input.astype(target.dtype)
    positive = target if pos_weight is None else target * pos_weight.astype(target.dtype)
    log_sigmoid = paddle.nn.functional.log_sigmoid
    loss = -positive * log_sigmoid(input) - (1 - target) * log_sigmoid(-input)
    loss = loss if weight is None else loss * weight.astype(loss.dtype)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def kl_div(
    input: paddle.Tensor,
    target: paddle.Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> paddle.Tensor:
    """Broadcast, and give the target its gradient."""
    if log_target:
        loss = target.exp() * (target - input)
    else:
        is_zero = _exactly(target, paddle.zeros_like(target))
        loss = target * (target.masked_fill(is_zero, 1).log() - input)
    if reduction == "batchmean" and size_average is None and reduce is None:
        return loss.sum() / (len(input) if input.ndim else 1)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def huber_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    weight: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `weight`, broadcast, and give the target its gradient."""
    if delta <= 0:
        raise ValueError(f"delta must be positive, and {delta} is not")
    loss = smooth_l1_loss(input, target, reduction="none", beta=delta) * delta
    return _reduced(loss if weight is None else loss * weight, reduction)


def poisson_nll_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: bool | None = None,
    eps: float = 1e-8,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Broadcast, and take counts that are integers."""
    input, target = _promoted(input, target, floating=True)
    loss = input.exp() - target * input if log_input else input - target * (input + eps).log()
    if full:
        count = target.masked_fill(target <= 1, 1)
        stirling = count * count.log() - count + (2 * math.pi * count).log() / 2
        loss = loss + stirling.masked_fill(target <= 1, 0)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def _at_least(x: paddle.Tensor, floor: float) -> paddle.Tensor:
    """Raise values to `floor`, and pass gradients on as if they had not been raised."""
    return x + (floor - x.detach()).clip(min=0)


def gaussian_nll_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    var: paddle.Tensor | float,
    full: bool = False,
    eps: float = 1e-6,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Take a number as the variance, and give a variance below `eps` its gradient."""
    spread = var if isinstance(var, paddle.Tensor) else paddle.full_like(input, var)
    if (spread < 0).any():
        raise ValueError("var has negative entries")
    spread = _at_least(spread.unsqueeze(-1) if spread.ndim < input.ndim else spread, eps)
    loss = (spread.log() + _difference(input, target).square() / spread) / 2
    return _reduced(loss + math.log(2 * math.pi) / 2 if full else loss, reduction)


def linear_cross_entropy(
    input: paddle.Tensor,
    linear_weight: paddle.Tensor,
    target: paddle.Tensor,
    *,
    linear_bias: paddle.Tensor | None = None,
    weight: paddle.Tensor | None = None,
    reduction: str = "mean",
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    options: Any = None,
) -> paddle.Tensor:
    """Paddle has no fused form, so all logits are held at once, whatever `options` says."""
    bias = None if linear_bias is None else linear_bias.flatten()
    logits = paddle.compat.nn.functional.linear(input, linear_weight.flatten(0, -2), bias)
    logits = logits.reshape([*input.shape[:-1], *linear_weight.shape[:-1]])
    ignored = -100 if ignore_index is None else ignore_index
    return cross_entropy(logits, target, weight, None, ignored, None, reduction, label_smoothing)
