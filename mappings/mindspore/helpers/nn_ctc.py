"""The loss of connectionist temporal classification."""

import itertools
import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_losses import _reduced
from .nn_module import Module, _settings
from .nn_windows import pad


def _log_total(terms: list[ms.Tensor]) -> ms.Tensor:
    """Add probabilities that are given as logarithms."""
    stacked = ops.stack(terms)
    top = ops.amax(stacked.data, 0)
    return mint.log(mint.sum(mint.exp(stacked - top), 0)) + top


def _path_loss(log_probs: ms.Tensor, labels: list[int], blank: int) -> ms.Tensor:
    """Sum over every alignment of one sequence with its labels."""
    never = -1e30  # finite, so that no gradient is NaN
    if not log_probs.size:
        return ms.Tensor(math.inf if labels else 0.0, log_probs.dtype)
    states = [blank, *itertools.chain(*((label, blank) for label in labels))]
    jumps = [never * (i < 2 or state == states[i - 2]) for i, state in enumerate(states)]
    costs = ms.Tensor(jumps, log_probs.dtype)
    reached = ms.Tensor([0.0] + [never] * (len(states) - 1), log_probs.dtype)
    for step in mint.clamp(ops.gather(log_probs, ms.Tensor(states), 1), min=never).unbind(0):
        before = pad(reached, (2, 0), value=never)
        reached = _log_total([reached, before[1:-1], before[:-2] + costs]) + step
    # torch's gradient is that of the logits behind a log-softmax, whatever the input is.
    mass = mint.sum(mint.exp(log_probs))
    loss = mass - mass.data - _log_total(list(reached[-2:].unbind(0)))
    return mint.where(loss > -never / 2, math.inf, loss)


def ctc_loss(
    log_probs: ms.Tensor,
    targets: ms.Tensor,
    input_lengths: Any,
    target_lengths: Any,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> ms.Tensor:
    """The negative log-likelihood of labels, for scores of (steps, batch, classes)."""
    steps, counts = (ms.Tensor(n).reshape(-1).tolist() for n in (input_lengths, target_lengths))
    scores = log_probs[:, None] if log_probs.ndim == 2 else log_probs
    ends = itertools.pairwise(itertools.accumulate(counts, initial=0))
    listed = targets.long().tolist()
    rows = listed if targets.ndim == 2 else [listed[start:end] for start, end in ends]
    losses = ops.stack(
        [_path_loss(scores[:n, i], rows[i][: counts[i]], blank) for i, n in enumerate(steps)]
    )
    losses = mint.where(losses == math.inf, 0, losses) if zero_infinity else losses
    if reduction == "mean":
        losses = losses / ms.Tensor([max(count, 1) for count in counts], losses.dtype)
    return _reduced(losses.reshape(log_probs.shape[1:-1]), reduction)


@_settings
class CTCLoss(Module, ms.nn.CTCLoss):
    """Takes joined targets too, and has torch's gradient."""

    blank: int = 0
    reduction: str = "mean"
    zero_infinity: bool = False

    def construct(
        self, log_probs: ms.Tensor, targets: ms.Tensor, input_lengths: Any, target_lengths: Any
    ) -> ms.Tensor:
        options = self.blank, self.reduction, self.zero_infinity
        return ctc_loss(log_probs, targets, input_lengths, target_lengths, *options)
