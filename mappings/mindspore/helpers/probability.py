"""The one distribution that most programs use."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .creation import arange
from .tensor_random import multinomial
from .tensor_state import finfo


class Categorical:
    """Normalises its weights as torch's does, and draws int64 classes."""

    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        if (probs is None) == (logits is None):
            raise ValueError("give either `probs` or `logits`")
        if probs is None:
            self.logits = ops.log_softmax(logits.reshape(-1, logits.shape[-1])).reshape(
                logits.shape
            )
            self.probs = mint.softmax(logits, -1)
        else:
            self.probs = probs / mint.sum(probs, -1, True)
            least = finfo(self.probs.dtype).eps
            self.logits = mint.log(mint.clamp(self.probs, least, 1 - least))
        if validate_args is not False and not (self.probs >= 0).all():
            raise ValueError("the probabilities must not be negative or NaN")
        self.param_shape = self.probs.shape
        self.batch_shape, self.event_shape = self.param_shape[:-1], ()

    def sample(self, sample_shape: Any = ()) -> ms.Tensor:
        rows = self.probs.data.reshape(-1, self.param_shape[-1])
        drawn = multinomial(rows, math.prod(sample_shape), True)
        return drawn.T.reshape((*sample_shape, *self.batch_shape))

    def log_prob(self, value: ms.Tensor) -> ms.Tensor:
        chosen = value.astype(ms.int64).unsqueeze(-1) == arange(self.param_shape[-1])
        if not chosen.any(-1).all():
            raise ValueError(f"a class must lie from 0 to {self.param_shape[-1] - 1}")
        return mint.sum(mint.where(chosen, self.logits, 0), -1)

    def entropy(self) -> ms.Tensor:
        return -mint.sum(mint.where(self.probs > 0, self.logits, 0) * self.probs, -1)
