"""Connectionist temporal classification."""

import math
from typing import Any

import paddle

from .nn_losses import _reduced


def _padded_labels(targets: paddle.Tensor, lengths: paddle.Tensor, blank: int) -> paddle.Tensor:
    """Give a row of labels for each sample, filled with blanks; torch also takes them joined."""
    places = paddle.arange(max(int(lengths.max()), 1))
    strides = lengths if targets.ndim == 1 else paddle.full_like(lengths, targets.shape[1])
    labels = paddle.concat([targets.astype("int64").flatten(), paddle.full([1], blank, "int64")])
    index = (strides.cumsum(0) - strides)[:, None] + places
    return labels.take(index.masked_fill(places >= lengths[:, None], len(labels) - 1))


def ctc_loss(
    log_probs: paddle.Tensor,
    targets: paddle.Tensor,
    input_lengths: Any,
    target_lengths: Any,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> paddle.Tensor:
    """Undo the softmax in Paddle's kernel, which also gives 0 for a target that cannot fit."""
    # The kernel leaves log space, so float32 would underflow.
    scores = (log_probs if log_probs.ndim == 3 else log_probs[:, None]).astype("float64")
    frames, lengths = (
        paddle.to_tensor(n).astype("int64").flatten() for n in (input_lengths, target_lengths)
    )
    labels = _padded_labels(targets, lengths, blank)
    repeats = ((labels == labels.roll(1, 1)) & (labels != blank))[:, 1:].astype("int64").sum(1)
    loss = paddle.nn.functional.ctc_loss(
        scores, labels.astype("int32"), frames.clip(min=1), lengths, blank, "none"
    )
    totals = scores.logsumexp(-1).masked_fill(paddle.arange(len(scores))[:, None] >= frames, 0)
    # torch's gradient has exp(log_probs) where Paddle's has their softmax.
    mass = totals.exp().sum(0)
    loss = (loss - totals.sum(0) + (mass - mass.detach())).masked_fill(frames == 0, 0)
    impossible = (lengths + repeats > frames) | loss.isinf()
    loss = loss.masked_fill(impossible, 0)
    if not zero_infinity:  # an infinite loss whose gradient is NaN, as in torch
        infinite = paddle.zeros_like(loss).masked_fill(impossible, math.inf)
        loss = loss + infinite * (1 + (totals - totals).sum(0))
    loss = loss.astype(log_probs.dtype)
    if reduction == "mean":
        loss = loss / lengths.clip(min=1).astype(loss.dtype)
    return _reduced(loss if log_probs.ndim == 3 else loss[0], reduction)


class CTCLoss(paddle.nn.CTCLoss):
    """Takes torch's targets and lengths, and applies no softmax."""

    def forward(
        self,
        log_probs: paddle.Tensor,
        targets: paddle.Tensor,
        input_lengths: Any,
        target_lengths: Any,
    ) -> paddle.Tensor:
        options = self.blank, self.reduction, self.zero_infinity
        return ctc_loss(log_probs, targets, input_lengths, target_lengths, *options)
