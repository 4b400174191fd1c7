"""The common losses, with torch's reductions, weights and label types."""

from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_activations import functional_log_softmax, logsigmoid
from .nn_common import _per_channel


def _reduction(size_average: Any, reduce: Any, reduction: str) -> str:
    """Let torch's two obsolete arguments overrule `reduction`."""
    if size_average is None and reduce is None:
        return reduction
    return "none" if reduce is False else "sum" if size_average is False else "mean"


def _reduced(losses: ms.Tensor, reduction: str, total: Any = None) -> ms.Tensor:
    """Reduce; a mean divides by `total` where one is given."""
    if reduction not in ("none", "sum", "mean"):
        raise ValueError(f"reduction must be 'none', 'sum' or 'mean', not {reduction!r}")
    if reduction == "none":
        return losses
    if reduction == "sum":
        return mint.sum(losses)
    return mint.mean(losses) if total is None else mint.sum(losses) / total


def _weighed(losses: ms.Tensor, weight: Any, reduction: str) -> ms.Tensor:
    """Reduce to a weighted sum or mean."""
    if weight is None:
        return _reduced(losses, reduction)
    return _reduced(losses * weight, reduction, mint.sum(weight))


def _class_loss(
    scores: ms.Tensor, target: ms.Tensor, weight: Any, ignored: int, reduction: str, blur: float
) -> ms.Tensor:
    """The negative log-likelihood of class numbers, of which a share `blur` is spread evenly."""
    if scores.ndim == 1:
        losses = _class_loss(scores[None], target.reshape(1), weight, ignored, reduction, blur)
        return losses.reshape(())
    if target.shape != scores.shape[:1] + scores.shape[2:]:
        raise ValueError(f"scores of shape {scores.shape} take no classes of shape {target.shape}")
    counts = target != ignored
    classes = mint.where(counts, target.astype(ms.int64), 0)
    if classes.size and not 0 <= int(classes.min()) <= int(classes.max()) < scores.shape[1]:
        raise IndexError(f"a target is not among the {scores.shape[1]} classes")
    shares = counts.astype(scores.dtype)
    if weight is not None:
        shares = shares * ops.gather(weight.data, classes, 0)
        scores = scores * _per_channel(weight.data, scores.ndim)
    losses = -mint.gather(scores, 1, classes.unsqueeze(1)).squeeze(1)
    if blur:
        losses = losses * (1 - blur) - mint.mean(scores, 1) * blur
    return _reduced(mint.where(counts, losses, 0), reduction, mint.sum(shares))


def nll_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    weight: Any = None,
    size_average: Any = None,
    ignore_index: int = -100,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """The negative log-likelihood of classes of any integer type."""
    reduction = _reduction(size_average, reduce, reduction)
    return _class_loss(input, target, weight, ignore_index, reduction, 0)


def cross_entropy(
    input: ms.Tensor,
    target: ms.Tensor,
    weight: Any = None,
    size_average: Any = None,
    ignore_index: int = -100,
    reduce: Any = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> ms.Tensor:
    """The cross entropy of logits with classes or with probabilities."""
    axis, reduction = min(input.ndim - 1, 1), _reduction(size_average, reduce, reduction)
    scores = functional_log_softmax(input, axis)
    if not target.is_floating_point():
        return _class_loss(scores, target, weight, ignore_index, reduction, label_smoothing)
    if target.shape != input.shape:
        raise RuntimeError(f"probabilities of shape {target.shape} do not fit {input.shape}")
    shares = target * (1 - label_smoothing) + label_smoothing / input.shape[axis]
    shares = shares if weight is None else shares * _per_channel(weight, input.ndim)
    return _reduced(-mint.sum(scores * shares, axis), reduction)


def _check_same_shape(input: ms.Tensor, target: ms.Tensor) -> None:
    """Refuse what would silently broadcast."""
    if input.shape != target.shape:
        raise ValueError(f"the target's shape {target.shape} is not the input's, {input.shape}")


def binary_cross_entropy(
    input: ms.Tensor,
    target: ms.Tensor,
    weight: Any = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """Bounds each logarithm at -100 and the gradient's divisor at 1e-12, as torch does."""
    _check_same_shape(input, target)
    p = input.data
    hit, miss = (mint.where(q > 0, mint.clamp(mint.log(q), min=-100), -100) for q in (p, 1 - p))
    slope = (p - target.data) / mint.clamp(p * (1 - p), min=1e-12)
    losses = (target - 1) * miss - target * hit + (input - p) * slope
    losses = losses if weight is None else losses * weight
    return _reduced(losses, _reduction(size_average, reduce, reduction))


def binary_cross_entropy_with_logits(
    input: ms.Tensor,
    target: ms.Tensor,
    weight: Any = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    pos_weight: Any = None,
) -> ms.Tensor:
    """The binary cross entropy of the sigmoid."""
    _check_same_shape(input, target)
    hits = target if pos_weight is None else target * pos_weight
    losses = (target - 1) * logsigmoid(-input) - hits * logsigmoid(input)
    losses = losses if weight is None else losses * weight
    return _reduced(losses, _reduction(size_average, reduce, reduction))


def _error_loss(measure: Any) -> Any:
    """Make a loss that measures each difference."""

    def loss(
        input: ms.Tensor,
        target: ms.Tensor,
        size_average: Any = None,
        reduce: Any = None,
        reduction: str = "mean",
        weight: Any = None,
    ) -> ms.Tensor:
        reduction = _reduction(size_average, reduce, reduction)
        return _weighed(measure(input - target), weight, reduction)

    return loss


l1_loss = _error_loss(mint.abs)
mse_loss = _error_loss(lambda errors: errors * errors)


def huber_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    weight: Any = None,
) -> ms.Tensor:
    """Half the square of a small difference, and linear in a large one."""
    sizes = mint.abs(input - target)
    losses = mint.where(sizes < delta, sizes * sizes / 2, (sizes - delta / 2) * delta)
    return _reduced(losses if weight is None else losses * weight, reduction)


def smooth_l1_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> ms.Tensor:
    """The Huber loss with a slope of 1."""
    how = _reduction(size_average, reduce, reduction)
    return (
        huber_loss(input, target, how, beta) / beta
        if beta
        else l1_loss(input, target, reduction=how)
    )


def kl_div(
    input: ms.Tensor,
    target: ms.Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> ms.Tensor:
    """The divergence of the target from log-probabilities."""
    if log_target:
        losses = mint.exp(target) * (target - input)
    else:
        losses = target * (mint.log(mint.where(target == 0, 1, target)) - input)
    how = _reduction(size_average, reduce, reduction)
    if how == "batchmean":
        return mint.sum(losses) / (input.shape[0] if input.ndim else 1)
    return _reduced(losses, how)
