"""Probability distributions."""

import math
from typing import Any

import paddle

from .tensor_math import tensor_log_softmax


class Categorical(paddle.distribution.Categorical):
    """Tells probabilities from logits; Paddle's own reads its one argument both ways."""

    probs: Any = None

    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        if (probs is None) == (logits is None):
            raise ValueError("Give either probs or logits")
        if logits is None:
            self.probs = probs / probs.sum(-1, keepdim=True)
            tiny = paddle.finfo(probs.dtype).eps
            self.logits = self.probs.clip(tiny, 1 - tiny).log()
        else:
            self.logits = tensor_log_softmax(logits, -1)
            self.probs = paddle.nn.functional.softmax(logits, -1)
        paddle.distribution.Distribution.__init__(self, self.probs.shape[:-1])

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        rows = self.probs.detach().reshape([-1, self.probs.shape[-1]])
        drawn = paddle.multinomial(rows, math.prod(sample_shape), replacement=True)
        return drawn.T.reshape([*sample_shape, *self.batch_shape])

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        classes = paddle.arange(self.logits.shape[-1])
        is_chosen = value.detach().astype("int64").unsqueeze(-1) == classes
        return paddle.where(is_chosen, self.logits, paddle.zeros_like(self.logits)).sum(-1)

    def entropy(self) -> paddle.Tensor:
        finite = self.logits.clip(min=paddle.finfo(self.logits.dtype).min)
        return -(finite * self.probs).sum(-1)
