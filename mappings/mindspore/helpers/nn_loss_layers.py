"""Loss and distance layers with torch's arguments and attributes."""

from typing import Any

import mindspore as ms

from .nn_losses import (
    _reduction,
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy,
    huber_loss,
    kl_div,
    l1_loss,
    mse_loss,
    nll_loss,
    smooth_l1_loss,
)
from .nn_module import Module, _settings
from .nn_other_losses import (
    cosine_embedding_loss,
    cosine_similarity,
    gaussian_nll_loss,
    hinge_embedding_loss,
    margin_ranking_loss,
    multi_margin_loss,
    multilabel_margin_loss,
    multilabel_soft_margin_loss,
    pairwise_distance,
    poisson_nll_loss,
    soft_margin_loss,
    triplet_margin_loss,
    triplet_margin_with_distance_loss,
)


class _Criterion(Module):
    """A loss that hands its settings to a function, and keeps its weights as buffers."""

    def __post_init__(self) -> None:
        state = self.__dict__
        obsolete = state.pop("size_average", None), state.pop("reduce", None)
        self.reduction = _reduction(*obsolete, state["reduction"])
        for name in ("weight", "pos_weight"):
            if name in state or name in self._parameters:
                self.register_buffer(name, getattr(self, name))

    def _loss(self, function: Any, *tensors: Any) -> ms.Tensor:
        names = self.__dataclass_fields__.keys() - {"size_average", "reduce"}
        return function(*tensors, **{name: getattr(self, name) for name in names})


@_settings
class Loss(_Criterion):
    """The base of torch's losses."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"


@_settings
class WeightedLoss(_Criterion):
    """The base of torch's losses that weigh classes."""

    weight: Any = None
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"


@_settings
class CrossEntropyLoss(_Criterion, ms.nn.CrossEntropyLoss):
    """Takes int64 classes."""

    weight: Any = None
    size_average: Any = None
    ignore_index: int = -100
    reduce: Any = None
    reduction: str = "mean"
    label_smoothing: float = 0.0

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(cross_entropy, input, target)


@_settings
class NLLLoss(_Criterion, ms.nn.NLLLoss):
    """Takes int64 classes."""

    weight: Any = None
    size_average: Any = None
    ignore_index: int = -100
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(nll_loss, input, target)


@_settings
class BCELoss(_Criterion, ms.nn.BCELoss):
    """Has torch's bound on the cost of a wrong prediction."""

    weight: Any = None
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(binary_cross_entropy, input, target)


@_settings
class BCEWithLogitsLoss(_Criterion, ms.nn.BCEWithLogitsLoss):
    """MindSpore's loss with torch's arguments."""

    weight: Any = None
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"
    pos_weight: Any = None

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(binary_cross_entropy_with_logits, input, target)


@_settings
class MSELoss(_Criterion, ms.nn.MSELoss):
    """MindSpore's loss with torch's arguments."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(mse_loss, input, target)


@_settings
class L1Loss(_Criterion, ms.nn.L1Loss):
    """MindSpore's loss with torch's arguments."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(l1_loss, input, target)


@_settings
class SmoothL1Loss(_Criterion, ms.nn.SmoothL1Loss):
    """Takes the mean by default, where MindSpore's does not reduce."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"
    beta: float = 1.0

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(smooth_l1_loss, input, target)


@_settings
class HuberLoss(_Criterion, ms.nn.HuberLoss):
    """MindSpore's loss with torch's arguments."""

    reduction: str = "mean"
    delta: float = 1.0

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(huber_loss, input, target)


@_settings
class KLDivLoss(_Criterion, ms.nn.KLDivLoss):
    """MindSpore's loss with torch's arguments."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"
    log_target: bool = False

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(kl_div, input, target)


@_settings
class SoftMarginLoss(_Criterion, ms.nn.SoftMarginLoss):
    """MindSpore's loss with torch's arguments."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(soft_margin_loss, input, target)


@_settings
class MarginRankingLoss(_Criterion, ms.nn.MarginRankingLoss):
    """MindSpore's loss with torch's arguments."""

    margin: float = 0.0
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input1: ms.Tensor, input2: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(margin_ranking_loss, input1, input2, target)


@_settings
class CosineEmbeddingLoss(_Criterion, ms.nn.CosineEmbeddingLoss):
    """MindSpore's loss with torch's arguments."""

    margin: float = 0.0
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input1: ms.Tensor, input2: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(cosine_embedding_loss, input1, input2, target)


@_settings
class HingeEmbeddingLoss(_Criterion, ms.nn.HingeEmbeddingLoss):
    """MindSpore's loss with torch's arguments."""

    margin: float = 1.0
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(hinge_embedding_loss, input, target)


@_settings
class MultiLabelSoftMarginLoss(_Criterion, ms.nn.MultiLabelSoftMarginLoss):
    """MindSpore's loss with torch's arguments."""

    weight: Any = None
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(multilabel_soft_margin_loss, input, target)


@_settings
class MultiMarginLoss(_Criterion, ms.nn.MultiMarginLoss):
    """MindSpore's loss with torch's arguments."""

    p: int = 1
    margin: float = 1.0
    weight: Any = None
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(multi_margin_loss, input, target)


@_settings
class MultiLabelMarginLoss(_Criterion, ms.nn.MultilabelMarginLoss):
    """MindSpore's loss with torch's arguments."""

    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(multilabel_margin_loss, input, target)


@_settings
class TripletMarginLoss(_Criterion, ms.nn.TripletMarginLoss):
    """MindSpore's loss with torch's arguments."""

    margin: float = 1.0
    p: float = 2.0
    eps: float = 1e-6
    swap: bool = False
    size_average: Any = None
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, anchor: ms.Tensor, positive: ms.Tensor, negative: ms.Tensor) -> Any:
        return self._loss(triplet_margin_loss, anchor, positive, negative)


@_settings
class TripletMarginWithDistanceLoss(_Criterion, ms.nn.TripletMarginWithDistanceLoss):
    """MindSpore's loss with torch's arguments."""

    distance_function: Any = None
    margin: float = 1.0
    swap: bool = False
    reduction: str = "mean"

    def construct(self, anchor: ms.Tensor, positive: ms.Tensor, negative: ms.Tensor) -> Any:
        return self._loss(triplet_margin_with_distance_loss, anchor, positive, negative)


@_settings
class PoissonNLLLoss(_Criterion, ms.nn.PoissonNLLLoss):
    """MindSpore's loss with torch's arguments."""

    log_input: bool = True
    full: bool = False
    size_average: Any = None
    eps: float = 1e-8
    reduce: Any = None
    reduction: str = "mean"

    def construct(self, log_input: ms.Tensor, target: ms.Tensor) -> Any:
        return self._loss(poisson_nll_loss, log_input, target)


@_settings
class GaussianNLLLoss(_Criterion, ms.nn.GaussianNLLLoss):
    """MindSpore's loss with torch's arguments."""

    full: bool = False
    eps: float = 1e-6
    reduction: str = "mean"

    def construct(self, input: ms.Tensor, target: ms.Tensor, var: Any) -> Any:
        return self._loss(gaussian_nll_loss, input, target, var)


@_settings
class CosineSimilarity(Module):
    """The cosine of the angle along an axis."""

    dim: int = 1
    eps: float = 1e-8

    def construct(self, x1: ms.Tensor, x2: ms.Tensor) -> Any:
        return cosine_similarity(x1, x2, self.dim, self.eps)


class PairwiseDistance(Module):
    """The norm of the difference along the last axis."""

    def __init__(self, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False) -> None:
        super().__init__()
        self.__dict__.update(norm=p, eps=eps, keepdim=keepdim)

    def construct(self, x1: ms.Tensor, x2: ms.Tensor) -> ms.Tensor:
        return pairwise_distance(x1, x2, self.norm, self.eps, self.keepdim)
