"""Losses."""

from typing import Any

import paddle

from .nn_activations import log_softmax


def _reduction(size_average: bool | None, reduce: bool | None, reduction: str) -> str:
    """Fold torch's two legacy flags, which Paddle lacks, into `reduction`."""
    if size_average is None and reduce is None:
        if reduction not in ("none", "mean", "sum"):
            raise ValueError(f"{reduction} is not a valid value for reduction")
        return reduction
    if reduce is not None and not reduce:
        return "none"
    return "mean" if size_average is None or size_average else "sum"


def _reduced(loss: paddle.Tensor, reduction: str, count: Any = None) -> paddle.Tensor:
    """Reduce a loss; a mean divides by `count` where that is given."""
    if reduction == "mean":
        return loss.mean() if count is None else loss.sum() / count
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
    return input - (target if target.is_floating_point() else target.astype(input.dtype))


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
        loss = target * (target.masked_fill(target == 0, 1).log() - input)
    if reduction == "batchmean" and size_average is None and reduce is None:
        return loss.sum() / (len(input) if input.ndim else 1)
    return _reduced(loss, _reduction(size_average, reduce, reduction))


class _Loss(paddle.nn.Layer):
    """A loss that takes torch's legacy flags."""

    def __init__(
        self, size_average: bool | None = None, reduce: bool | None = None, reduction: str = "mean"
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.reduction = _reduction(size_average, reduce, reduction)


class _WeightedLoss(_Loss):
    """A loss whose `weight` is in the state dict, as in torch."""

    def __init__(
        self,
        weight: paddle.Tensor | None = None,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.register_buffer("weight", weight)


class MSELoss(_Loss, paddle.nn.MSELoss):
    """Takes torch's arguments."""

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return mse_loss(input, target, reduction=self.reduction)


class L1Loss(_Loss, paddle.nn.L1Loss):
    """Takes torch's arguments."""

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return l1_loss(input, target, reduction=self.reduction)


class SmoothL1Loss(_Loss, paddle.nn.SmoothL1Loss):
    """Takes torch's `beta`."""

    def __init__(
        self,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
        beta: float = 1.0,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.beta = beta

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return smooth_l1_loss(input, target, reduction=self.reduction, beta=self.beta)


class BCELoss(_WeightedLoss, paddle.nn.BCELoss):
    """Takes torch's arguments, and gives the target its gradient."""

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return binary_cross_entropy(input, target, self.weight, reduction=self.reduction)


class BCEWithLogitsLoss(_WeightedLoss, paddle.nn.BCEWithLogitsLoss):
    """Uses torch's `pos_weight`, and gives the target its gradient."""

    def __init__(
        self,
        weight: paddle.Tensor | None = None,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
        pos_weight: paddle.Tensor | None = None,
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.register_buffer("pos_weight", pos_weight)

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return binary_cross_entropy_with_logits(
            input, target, self.weight, reduction=self.reduction, pos_weight=self.pos_weight
        )


class NLLLoss(_WeightedLoss, paddle.nn.NLLLoss):
    """Has torch's arguments and attributes."""

    def __init__(
        self,
        weight: paddle.Tensor | None = None,
        size_average: bool | None = None,
        ignore_index: int = -100,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.ignore_index = ignore_index

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return nll_loss(input, target, self.weight, None, self.ignore_index, None, self.reduction)


class CrossEntropyLoss(_WeightedLoss, paddle.nn.CrossEntropyLoss):
    """Uses torch's class axis, smoothing and mean."""

    def __init__(
        self,
        weight: paddle.Tensor | None = None,
        size_average: bool | None = None,
        ignore_index: int = -100,
        reduce: bool | None = None,
        reduction: str = "mean",
        label_smoothing: float = 0.0,
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.ignore_index, self.label_smoothing = ignore_index, label_smoothing

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        options = None, self.ignore_index, None, self.reduction, self.label_smoothing
        return cross_entropy(input, target, self.weight, *options)
