"""Losses with a margin, as functions."""

from collections.abc import Callable

import paddle

from .nn_distances import pairwise_distance
from .nn_losses import _reduced, _reduction
from .operands import _converted, _promoted


def margin_ranking_loss(
    input1: paddle.Tensor,
    input2: paddle.Tensor,
    target: paddle.Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Take a target of integers, and inputs with no axes."""
    input1, input2, target = _promoted(input1, input2, target, floating=True)
    loss = (target * (input2 - input1) + margin).clip(min=0)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def hinge_embedding_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    margin: float = 1.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Count both terms where the target is neither 1 nor -1, as torch does."""
    zero, hinge = paddle.zeros_like(input), (margin - input).clip(min=0)
    loss = paddle.where(target != 1, hinge, zero) + paddle.where(target != -1, input, zero)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def cosine_embedding_loss(
    input1: paddle.Tensor,
    input2: paddle.Tensor,
    target: paddle.Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Broadcast, take unbatched inputs, and keep the gradient of a zero vector finite."""
    input1, input2 = _promoted(input1, input2, floating=True)
    squares = (input1.square().sum(-1) + 1e-12) * (input2.square().sum(-1) + 1e-12)
    cosine = (input1 * input2).sum(-1) / squares.sqrt()
    alike, unlike = (_converted(target.detach() == sign, cosine.dtype) for sign in (1, -1))
    loss = alike * (1 - cosine) + unlike * (cosine - margin).clip(min=0)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def soft_margin_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Broadcast the target, and keep small losses, which Paddle rounds to zero."""
    loss = -paddle.nn.functional.log_sigmoid(input * _converted(target, input.dtype))
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def multilabel_soft_margin_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    weight: paddle.Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Broadcast, and take a target of integers."""
    input, target = _promoted(input, target)
    log_sigmoid = paddle.nn.functional.log_sigmoid
    loss = -target * log_sigmoid(input) - (1 - target) * log_sigmoid(-input)
    loss = (loss if weight is None else loss * _converted(weight, loss.dtype)).mean(-1)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def multi_margin_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: paddle.Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Take unbatched inputs, and a negative margin."""
    classes = target.reshape([-1, 1])
    scores = input if input.ndim == 2 else input.reshape([1, -1])
    hinges = paddle.nn.functional.relu(margin - scores.take_along_axis(classes, 1) + scores) ** p
    loss = hinges.masked_fill(classes == paddle.arange(scores.shape[1]), 0).mean(1)
    loss = loss if weight is None else loss * weight.flatten().index_select(classes.flatten())
    loss = loss.reshape(target.shape)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def multilabel_margin_loss(
    input: paddle.Tensor,
    target: paddle.Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Take unbatched inputs, and ignore all that follows the first negative label."""
    scores, labels = (x if x.ndim == 2 else x.reshape([1, -1]) for x in (input, target))
    listed = (labels < 0).astype("int64").cumsum(1) == 0
    longest = max(int(listed.any(0).sum()), 1)
    labels, listed = labels[:, :longest].clip(min=0), listed[:, :longest, None]
    is_label = ((labels[:, :, None] == paddle.arange(scores.shape[1])) & listed).any(1, True)
    gaps = scores[:, None] - scores.take_along_axis(labels, 1)[:, :, None]
    hinges = paddle.nn.functional.relu(1 + gaps).masked_fill(is_label | ~listed, 0)
    loss = hinges.sum(1).mean(1).reshape(input.shape[:-1])
    return _reduced(loss, _reduction(size_average, reduce, reduction))


def triplet_margin_with_distance_loss(
    anchor: paddle.Tensor,
    positive: paddle.Tensor,
    negative: paddle.Tensor,
    *,
    distance_function: Callable[..., paddle.Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Broadcast, and take distances that are zero or negative, which Paddle refuses."""
    distance = pairwise_distance if distance_function is None else distance_function
    near, far = distance(anchor, positive), distance(anchor, negative)
    far = paddle.minimum(far, distance(positive, negative)) if swap else far
    return _reduced((margin + near - far).clip(min=0), reduction)


def triplet_margin_loss(
    anchor: paddle.Tensor,
    positive: paddle.Tensor,
    negative: paddle.Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> paddle.Tensor:
    """Broadcast, and take torch's legacy flags."""
    return triplet_margin_with_distance_loss(
        anchor,
        positive,
        negative,
        distance_function=lambda a, b: pairwise_distance(a, b, p, eps),
        margin=margin,
        swap=swap,
        reduction=_reduction(size_average, reduce, reduction),
    )
