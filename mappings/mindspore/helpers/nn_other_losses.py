"""Distances, and the losses built on margins and likelihoods."""

import itertools
import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_activations import logsigmoid
from .nn_common import _constant, _p_norm
from .nn_losses import _reduced, _reduction


def pairwise_distance(
    x1: ms.Tensor, x2: ms.Tensor, p: float = 2, eps: float = 1e-6, keepdim: bool = False
) -> ms.Tensor:
    """The norm of the difference along the last axis."""
    return _p_norm(x1 - x2 + eps, p, -1, keepdim)


def pdist(input: ms.Tensor, p: float = 2) -> ms.Tensor:
    """The distance of each pair of rows."""
    if len(input) < 2:
        return _constant([0], 0, input.dtype) + mint.sum(input) * 0  # stays in the graph
    pairs = ms.Tensor(list(itertools.combinations(range(len(input)), 2)))
    gaps = ops.gather(input, pairs[:, 0], 0) - ops.gather(input, pairs[:, 1], 0)
    if p != math.inf:
        return _p_norm(gaps, p, 1)
    sizes = mint.abs(gaps)
    largest = ops.amax(sizes.data, 1)  # each that ties gets the whole gradient
    return largest + mint.sum(mint.where(sizes == largest[:, None], sizes - sizes.data, 0), 1)


def cosine_similarity(x1: ms.Tensor, x2: ms.Tensor, dim: int = 1, eps: float = 1e-8) -> ms.Tensor:
    """The cosine of the angle along `dim`, after broadcasting."""

    def unit(x: ms.Tensor) -> ms.Tensor:
        norm = _p_norm(x, 2, dim, True)
        return x / (norm + (mint.clamp(norm.data, min=eps) - norm.data))

    products = unit(x1 + x2.data * 0) * unit(x2 + x1.data * 0)
    return mint.sum(products, dim) if products.ndim else products


def margin_ranking_loss(
    input1: ms.Tensor,
    input2: ms.Tensor,
    target: ms.Tensor,
    margin: float = 0,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """Ask the input that the target's sign names to lead by the margin."""
    shortfalls = mint.clamp((input2 - input1) * target + margin, min=0)
    return _reduced(shortfalls, _reduction(size_average, reduce, reduction))


def hinge_embedding_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    margin: float = 1.0,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """Ask for a small distance where the target is 1, and the margin where it is -1."""
    apart = mint.where(target != 1, mint.clamp(margin - input, min=0), 0)
    how = _reduction(size_average, reduce, reduction)
    return _reduced(apart + mint.where(target != -1, input, 0), how)


def cosine_embedding_loss(
    input1: ms.Tensor,
    input2: ms.Tensor,
    target: ms.Tensor,
    margin: float = 0,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """Ask for a cosine of 1 where the target is 1, and at most the margin where it is -1."""
    first, second = (mint.sum(x * x, -1) + 1e-12 for x in (input1, input2))
    cosine = mint.sum(input1 * input2, -1) / mint.sqrt(first * second)
    apart = mint.where(target == -1, mint.clamp(cosine - margin, min=0), 0)
    losses = mint.where(target == 1, 1 - cosine, apart)
    return _reduced(losses, _reduction(size_average, reduce, reduction))


def soft_margin_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """The logistic loss for targets of 1 and -1."""
    return _reduced(-logsigmoid(input * target), _reduction(size_average, reduce, reduction))


def multilabel_soft_margin_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    weight: Any = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """The binary cross entropy of logits, averaged over the classes."""
    each = logsigmoid(-input) * (target - 1) - logsigmoid(input) * target
    means = mint.mean(each if weight is None else each * weight, -1)
    return _reduced(means, _reduction(size_average, reduce, reduction))


def multi_margin_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Any = None,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """Ask the right class to lead each other by the margin."""
    rows, classes = input.reshape(target.size, -1), target.reshape(-1, 1)
    gaps = mint.nn.functional.relu(rows - mint.gather(rows, 1, classes) + margin)
    gaps = mint.where(classes == ops.arange(rows.shape[1]), 0, gaps if p == 1 else gaps * gaps)
    gaps = gaps if weight is None else gaps * ops.gather(weight.reshape(-1), classes, 0)
    losses = mint.mean(gaps, 1).reshape(target.shape)
    return _reduced(losses, _reduction(size_average, reduce, reduction))


def multilabel_margin_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """Ask each class that is listed before the first -1 to lead each other by 1."""
    count = input.shape[-1] if input.ndim else 1
    rows, labels = input.reshape(-1, count), target.reshape(-1, count)
    is_listed = ops.cumsum((labels < 0).astype(ms.int32), 1) == 0
    matches = mint.logical_and(labels[..., None] == ops.arange(count), is_listed[..., None])
    pairs = mint.logical_and(is_listed[..., None], mint.logical_not(mint.any(matches, 1, True)))
    leads = mint.gather(rows, 1, mint.where(is_listed, labels, 0))[..., None] - rows[:, None]
    losses = mint.sum(mint.where(pairs, mint.nn.functional.relu(1 - leads), 0), (1, 2)) / count
    return _reduced(losses.reshape(input.shape[:-1]), _reduction(size_average, reduce, reduction))


def triplet_margin_with_distance_loss(
    anchor: ms.Tensor,
    positive: ms.Tensor,
    negative: ms.Tensor,
    *,
    distance_function: Any = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> ms.Tensor:
    """Ask the negative to be further off than the positive, by the margin."""
    distance = pairwise_distance if distance_function is None else distance_function
    far = distance(anchor, negative)
    far = mint.minimum(far, distance(positive, negative)) if swap else far
    return _reduced(mint.clamp(distance(anchor, positive) - far + margin, min=0), reduction)


def triplet_margin_loss(
    anchor: ms.Tensor,
    positive: ms.Tensor,
    negative: ms.Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: Any = None,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """The triplet loss for a norm."""
    options: Any = {"margin": margin, "swap": swap}
    options["reduction"] = _reduction(size_average, reduce, reduction)
    options["distance_function"] = lambda a, b: pairwise_distance(a, b, p, eps)
    return triplet_margin_with_distance_loss(anchor, positive, negative, **options)


def poisson_nll_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: Any = None,
    eps: float = 1e-8,
    reduce: Any = None,
    reduction: str = "mean",
) -> ms.Tensor:
    """The negative log-likelihood of counts; `full` adds Stirling's term."""
    rate, log_rate = (mint.exp(input), input) if log_input else (input, mint.log(input + eps))
    losses = rate - target * log_rate
    if full:
        n = mint.where(target > 1, target, 1).astype(losses.dtype)
        stirling = n * mint.log(n) - n + mint.log(n * (2 * math.pi)) / 2
        losses = losses + mint.where(target > 1, stirling, 0)
    return _reduced(losses, _reduction(size_average, reduce, reduction))


def gaussian_nll_loss(
    input: ms.Tensor,
    target: ms.Tensor,
    var: Any,
    full: bool = False,
    eps: float = 1e-6,
    reduction: str = "mean",
) -> ms.Tensor:
    """The negative log-likelihood under a normal distribution."""
    var = var if isinstance(var, ms.Tensor) else _constant(input.shape, var, input.dtype)
    if mint.any(var < 0):
        raise ValueError("a variance is negative")
    var = var.unsqueeze(-1) if var.shape == input.shape[:-1] != input.shape else var
    var = mint.clamp(var.data, min=eps) + (var - var.data)  # the bound does not stop the gradient
    errors = input - target
    losses = (mint.log(var) + errors * errors / var + math.log(2 * math.pi) * full) / 2
    return _reduced(losses, reduction)
