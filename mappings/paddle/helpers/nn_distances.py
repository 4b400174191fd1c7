"""Distances between vectors."""

import math
from typing import Any

import paddle

from .nn_losses import _at_least
from .nn_normalization import normalize
from .operands import _deliver, _exactly, _expanded, _promoted


def _vector_length(x: paddle.Tensor, p: float, keepdim: bool = False) -> paddle.Tensor:
    """Give the norm of the last axis; Paddle's gradient is NaN at zeros when `p` is below 1."""
    x = x if x.ndim else x[None]
    if not 0 < p < 1:
        return paddle.linalg.vector_norm(x, float(p), -1, keepdim)
    is_zero = _exactly(x, paddle.zeros_like(x))
    powers = (x.abs().masked_fill(is_zero, 1) ** p).masked_fill(is_zero, 0)
    return powers.sum(-1, keepdim=keepdim) ** (1 / p)


def normalized(
    input: paddle.Tensor, p: float = 2.0, dim: Any = 1, eps: float = 1e-12, out: Any = None
) -> paddle.Tensor:
    """Also take a tensor with no axes, of which Paddle's norm reads garbage."""
    if input.ndim:
        return normalize(input, p, dim, eps, out)
    return _deliver(normalize(input[None], p, 0, eps)[0], out)


def pairwise_distance(
    x1: paddle.Tensor, x2: paddle.Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> paddle.Tensor:
    """Take integers, and have torch's gradient at ties and zeros."""
    x1, x2 = _promoted(x1, x2, floating=True)
    gap = x1 - x2 + eps
    if math.isinf(p):
        return (paddle.amax if p > 0 else paddle.amin)(gap.abs(), -1, keepdim)
    return _vector_length(gap, p, keepdim and gap.ndim > 0)


def pdist(input: paddle.Tensor, p: float = 2) -> paddle.Tensor:
    """Leave out each row's distance to itself, whose gradient is NaN in Paddle for some `p`."""
    if len(input) < 2:
        return input.sum(1)[:0]
    first, second = paddle.triu_indices(len(input), len(input), 1)
    return _vector_length(input.index_select(first) - input.index_select(second), p)


def cosine_similarity(
    x1: paddle.Tensor, x2: paddle.Tensor, dim: int = 1, eps: float = 1e-8
) -> paddle.Tensor:
    """Broadcast first, and apply `eps` to each norm, where Paddle applies it to their product."""
    pair = _expanded(*_promoted(x1, x2))
    a, b = (x.moveaxis(dim, -1) if x.ndim else x[None] for x in pair)
    a, b = (x / _at_least(_vector_length(x, 2, True), eps) for x in (a, b))
    return (a * b).sum(-1)


class CosineSimilarity(paddle.nn.CosineSimilarity):
    """Has torch's attributes, and applies `eps` to each norm."""

    def __init__(self, dim: int = 1, eps: float = 1e-8) -> None:
        super().__init__(dim, eps)
        self.dim, self.eps = dim, eps

    def forward(self, x1: paddle.Tensor, x2: paddle.Tensor) -> paddle.Tensor:
        return cosine_similarity(x1, x2, self.dim, self.eps)


class PairwiseDistance(paddle.nn.PairwiseDistance):
    """Has torch's attributes, and its gradient at ties and zeros."""

    def __init__(self, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False) -> None:
        super().__init__(p, eps, keepdim)
        self.norm, self.eps = p, eps

    def forward(self, x1: paddle.Tensor, x2: paddle.Tensor) -> paddle.Tensor:
        return pairwise_distance(x1, x2, self.norm, self.eps, self.keepdim)
