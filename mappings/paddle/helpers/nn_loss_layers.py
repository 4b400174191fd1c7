"""Losses, as layers."""

from typing import Any

import paddle

from .nn_distances import PairwiseDistance
from .nn_losses import (
    _reduction,
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy,
    gaussian_nll_loss,
    huber_loss,
    kl_div,
    l1_loss,
    mse_loss,
    nll_loss,
    poisson_nll_loss,
    smooth_l1_loss,
)
from .nn_margin_losses import (
    cosine_embedding_loss,
    hinge_embedding_loss,
    margin_ranking_loss,
    multi_margin_loss,
    multilabel_margin_loss,
    multilabel_soft_margin_loss,
    soft_margin_loss,
    triplet_margin_loss,
    triplet_margin_with_distance_loss,
)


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


class KLDivLoss(_Loss, paddle.nn.KLDivLoss):
    """Broadcasts, and gives the target its gradient."""

    def __init__(
        self,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
        log_target: bool = False,
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.log_target = log_target

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return kl_div(input, target, log_target=self.log_target, reduction=self.reduction)


class HuberLoss(_Loss):
    """Paddle's nearest layer is SmoothL1Loss, which does not broadcast."""

    def __init__(self, reduction: str = "mean", delta: float = 1.0) -> None:
        super().__init__(reduction=reduction)
        self.delta = delta

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return huber_loss(input, target, delta=self.delta, reduction=self.reduction)


class PoissonNLLLoss(_Loss, paddle.nn.PoissonNLLLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        log_input: bool = True,
        full: bool = False,
        size_average: bool | None = None,
        eps: float = 1e-8,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.log_input, self.full, self.eps = log_input, full, eps

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return poisson_nll_loss(
            input,
            target,
            log_input=self.log_input,
            full=self.full,
            eps=self.eps,
            reduction=self.reduction,
        )


class GaussianNLLLoss(_Loss, paddle.nn.GaussianNLLLoss):
    """Takes torch's arguments."""

    def __init__(self, *, full: bool = False, eps: float = 1e-6, reduction: str = "mean") -> None:
        super().__init__(reduction=reduction)
        self.full, self.eps = full, eps

    def forward(
        self, input: paddle.Tensor, target: paddle.Tensor, var: paddle.Tensor
    ) -> paddle.Tensor:
        return gaussian_nll_loss(
            input, target, var, full=self.full, eps=self.eps, reduction=self.reduction
        )


class MarginRankingLoss(_Loss, paddle.nn.MarginRankingLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        margin: float = 0.0,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

    def forward(
        self, input1: paddle.Tensor, input2: paddle.Tensor, target: paddle.Tensor
    ) -> paddle.Tensor:
        return margin_ranking_loss(
            input1, input2, target, margin=self.margin, reduction=self.reduction
        )


class HingeEmbeddingLoss(_Loss, paddle.nn.HingeEmbeddingLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        margin: float = 1.0,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return hinge_embedding_loss(input, target, margin=self.margin, reduction=self.reduction)


class CosineEmbeddingLoss(_Loss, paddle.nn.CosineEmbeddingLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        margin: float = 0.0,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

    def forward(
        self, input1: paddle.Tensor, input2: paddle.Tensor, target: paddle.Tensor
    ) -> paddle.Tensor:
        return cosine_embedding_loss(
            input1, input2, target, margin=self.margin, reduction=self.reduction
        )


class SoftMarginLoss(_Loss, paddle.nn.SoftMarginLoss):
    """Takes torch's arguments."""

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return soft_margin_loss(input, target, reduction=self.reduction)


class MultiLabelSoftMarginLoss(_WeightedLoss, paddle.nn.MultiLabelSoftMarginLoss):
    """Takes torch's arguments."""

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return multilabel_soft_margin_loss(
            input, target, weight=self.weight, reduction=self.reduction
        )


class MultiMarginLoss(_WeightedLoss, paddle.nn.MultiMarginLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        p: int = 1,
        margin: float = 1.0,
        weight: paddle.Tensor | None = None,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(weight, size_average, reduce, reduction)
        self.p, self.margin = p, margin

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return multi_margin_loss(
            input,
            target,
            p=self.p,
            margin=self.margin,
            weight=self.weight,
            reduction=self.reduction,
        )


class MultiLabelMarginLoss(_Loss, paddle.nn.MultiLabelMarginLoss):
    """Takes torch's arguments."""

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return multilabel_margin_loss(input, target, reduction=self.reduction)


class TripletMarginLoss(_Loss, paddle.nn.TripletMarginLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        margin: float = 1.0,
        p: float = 2.0,
        eps: float = 1e-6,
        swap: bool = False,
        size_average: bool | None = None,
        reduce: bool | None = None,
        reduction: str = "mean",
    ) -> None:
        super().__init__(size_average, reduce, reduction)
        self.margin, self.p, self.eps, self.swap = margin, p, eps, swap

    def forward(
        self, anchor: paddle.Tensor, positive: paddle.Tensor, negative: paddle.Tensor
    ) -> paddle.Tensor:
        return triplet_margin_loss(
            anchor,
            positive,
            negative,
            margin=self.margin,
            p=self.p,
            eps=self.eps,
            swap=self.swap,
            reduction=self.reduction,
        )


class TripletMarginWithDistanceLoss(_Loss, paddle.nn.TripletMarginWithDistanceLoss):
    """Takes torch's arguments."""

    def __init__(
        self,
        *,
        distance_function: Any = None,
        margin: float = 1.0,
        swap: bool = False,
        reduction: str = "mean",
    ) -> None:
        super().__init__(reduction=reduction)
        distance_function = PairwiseDistance() if distance_function is None else distance_function
        self.distance_function, self.margin, self.swap = distance_function, margin, swap

    def forward(
        self, anchor: paddle.Tensor, positive: paddle.Tensor, negative: paddle.Tensor
    ) -> paddle.Tensor:
        return triplet_margin_with_distance_loss(
            anchor,
            positive,
            negative,
            distance_function=self.distance_function,
            margin=self.margin,
            swap=self.swap,
            reduction=self.reduction,
        )
