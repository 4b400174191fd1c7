"""Output layers that compute their own loss."""

import dataclasses
import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import paddle

from .nn_activations import log_softmax
from .nn_containers import ModuleList, Sequential
from .nn_linear import Linear
from .nn_loss_layers import _WeightedLoss
from .nn_losses import linear_cross_entropy


@dataclasses.dataclass(frozen=True)
class LinearCrossEntropyOptions:
    """Holds torch's settings for saving memory, which have no effect on Paddle."""

    allow_retain_graph: bool = False
    batch_chunk_size: int | None = None
    chunking_method: str | None = "auto"
    acc_policy: str = "auto"
    acc_dtype: Any = None


class LinearCrossEntropyLoss(_WeightedLoss):
    """A linear layer and its cross-entropy, which Paddle does not fuse."""

    def __init__(
        self,
        in_features: int,
        num_classes: int,
        *,
        out_features: Sequence[int] = (),
        bias: bool = False,
        device: Any = None,
        dtype: Any = None,
        reduction: str = "mean",
        weight: paddle.Tensor | None = None,
        ignore_index: int | None = None,
        label_smoothing: float = 0.0,
        options: Any = None,
    ) -> None:
        super().__init__(weight, reduction=reduction)
        self.num_classes, self.out_features, self.options = num_classes, out_features, options
        self.ignore_index, self.label_smoothing = ignore_index, label_smoothing
        outputs = num_classes * math.prod(out_features)
        self.linear = Linear(in_features, outputs, bias, device, dtype)

    def forward(self, input: paddle.Tensor, target: paddle.Tensor) -> paddle.Tensor:
        return linear_cross_entropy(
            input,
            self.linear.weight.reshape([self.num_classes, *self.out_features, -1]),
            target,
            linear_bias=self.linear.bias,
            weight=self.weight,
            reduction=self.reduction,
            ignore_index=self.ignore_index,
            label_smoothing=self.label_smoothing,
        )


class _OutputAndLoss(NamedTuple):
    """The log-probability of each target, and the mean loss."""

    output: paddle.Tensor
    loss: paddle.Tensor


class AdaptiveLogSoftmaxWithLoss(paddle.nn.AdaptiveLogSoftmaxWithLoss):
    """Has torch's `head` and `tail` layers, and so its initial weights and state-dict keys."""

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        div_value: float = 4.0,
        head_bias: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.cutoffs = [*cutoffs, n_classes]
        sizes = [end - start for start, end in itertools.pairwise([0, *self.cutoffs])]
        if len(sizes) < 2 or min(sizes) <= 0:
            raise ValueError("cutoffs must increase, and lie between 1 and n_classes - 1")
        self.in_features, self.n_classes = in_features, n_classes
        self.div_value, self.head_bias = div_value, head_bias
        self.shortlist_size, self.n_clusters = sizes[0], len(sizes) - 1
        self.head_size = self.shortlist_size + self.n_clusters
        self.head = Linear(in_features, self.head_size, head_bias, device, dtype)
        self.tail = ModuleList()
        for depth, size in enumerate(sizes[1:], 1):
            widths = itertools.pairwise([in_features, int(in_features // div_value**depth), size])
            self.tail.append(Sequential(*(Linear(*pair, False, device, dtype) for pair in widths)))

    def reset_parameters(self) -> None:
        for layer in (self.head, *itertools.chain(*self.tail)):
            layer.reset_parameters()

    def forward(self, input_: paddle.Tensor, target_: paddle.Tensor) -> _OutputAndLoss:
        rows, classes = input_.reshape([-1, self.in_features]), target_.reshape([-1, 1])
        if classes.min() < 0 or classes.max() >= self.n_classes:
            raise RuntimeError(f"targets must lie between 0 and {self.n_classes - 1}")
        output, in_head = paddle.zeros(classes.shape, rows.dtype), classes
        for index, (start, end) in enumerate(itertools.pairwise(self.cutoffs)):
            inside = (classes >= start) & (classes < end)
            in_head = in_head.masked_fill(inside, self.shortlist_size + index)
            if len(chosen := inside.flatten().nonzero().flatten()):
                scores = log_softmax(self.tail[index](rows.index_select(chosen)), 1)
                scores = scores.take_along_axis(classes.index_select(chosen) - start, 1)
                output = paddle.index_add(output, chosen, 0, scores)
        output = output + log_softmax(self.head(rows), 1).take_along_axis(in_head, 1)
        return _OutputAndLoss(output.reshape(target_.shape), -output.mean())

    def log_prob(self, input: paddle.Tensor) -> paddle.Tensor:
        head = log_softmax(self.head(input), 1)
        parts = [head[:, : self.shortlist_size]]
        for column, cluster in enumerate(self.tail, self.shortlist_size):
            parts.append(log_softmax(cluster(input), 1) + head[:, column : column + 1])
        return paddle.concat(parts, 1)

    def predict(self, input: paddle.Tensor) -> paddle.Tensor:
        return self.log_prob(input).detach().argmax(1)
