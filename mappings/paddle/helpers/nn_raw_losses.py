"""The losses at torch's top level, which number their reductions and lack the legacy flags."""

from collections.abc import Callable
from typing import Any

import paddle

from .nn_ctc import ctc_loss
from .nn_losses import binary_cross_entropy_with_logits, kl_div, poisson_nll_loss
from .nn_margin_losses import (
    cosine_embedding_loss,
    hinge_embedding_loss,
    margin_ranking_loss,
    triplet_margin_loss,
)


def _numbered(loss: Callable[..., paddle.Tensor], order: str) -> Callable[..., paddle.Tensor]:
    """Make the form of a loss that takes arguments in this order, and a number as `reduction`."""

    def call(*args: Any, **kwargs: Any) -> paddle.Tensor:
        named = dict(zip(order.split(), args, strict=False), **kwargs)
        # Whatever their signatures say, these functions do not reduce by default.
        reduction = ("none", "mean", "sum")[int(named.pop("reduction", 0))]
        return loss(**named, reduction=reduction)

    return call


raw_binary_cross_entropy_with_logits = _numbered(
    binary_cross_entropy_with_logits, "input target weight pos_weight reduction"
)
raw_cosine_embedding_loss = _numbered(
    cosine_embedding_loss, "input1 input2 target margin reduction"
)
raw_ctc_loss = _numbered(
    ctc_loss, "log_probs targets input_lengths target_lengths blank reduction zero_infinity"
)
raw_hinge_embedding_loss = _numbered(hinge_embedding_loss, "input target margin reduction")
raw_kl_div = _numbered(kl_div, "input target reduction")
raw_margin_ranking_loss = _numbered(margin_ranking_loss, "input1 input2 target margin reduction")
raw_poisson_nll_loss = _numbered(poisson_nll_loss, "input target log_input full eps reduction")
raw_triplet_margin_loss = _numbered(
    triplet_margin_loss, "anchor positive negative margin p eps swap reduction"
)
