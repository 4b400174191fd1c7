"""Linear layers and embeddings."""

from typing import Any

import paddle

from .nn_common import _parameter, _reset_uniform


class Linear(paddle.compat.nn.Linear):
    """Starts from torch's initial weights."""

    def reset_parameters(self) -> None:
        _reset_uniform(self.weight.shape[1], self.weight, self.bias)


def embedding(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> paddle.Tensor:
    """Return the padding row as it is stored, where Paddle returns zeros. Gradients are dense."""
    rows = paddle.nn.functional.embedding(
        input, weight, None, max_norm, norm_type, scale_grad_by_freq=scale_grad_by_freq
    )
    if padding_idx is None:
        return rows
    return paddle.where((input == padding_idx % len(weight)).unsqueeze(-1), rows.detach(), rows)


class Embedding(paddle.nn.Embedding):
    """Has torch's initial weights, padding row and attributes."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: paddle.Tensor | None = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = None if padding_idx is None else range(num_embeddings)[padding_idx]
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq, self.sparse = scale_grad_by_freq, sparse
        if _weight is None:
            self.weight = _parameter([num_embeddings, embedding_dim], device, dtype)
            self.reset_parameters()
        else:
            self.weight = paddle.nn.Parameter(_weight)
        self.weight.stop_gradient = _freeze

    @classmethod
    def from_pretrained(
        cls, embeddings: paddle.Tensor, freeze: bool = True, *args: Any, **kwargs: Any
    ) -> "Embedding":
        return cls(*embeddings.shape, *args, **kwargs | {"_weight": embeddings, "_freeze": freeze})

    def reset_parameters(self) -> None:
        self.weight.data.normal_()
        if self.padding_idx is not None:
            self.weight.data[self.padding_idx] = 0

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.padding_idx, self.max_norm, self.norm_type, self.scale_grad_by_freq
        return embedding(input, self.weight, *options)

    def extra_repr(self) -> str:
        return f"{self.num_embeddings}, {self.embedding_dim}"


def pretrained_embedding(*args: Any, **kwargs: Any) -> Embedding:
    """Stand for nn.Embedding.from_pretrained, which Paddle lacks."""
    return Embedding.from_pretrained(*args, **kwargs)


def one_hot(input: paddle.Tensor, num_classes: int = -1) -> paddle.Tensor:
    """Return int64, where Paddle returns float32."""
    return paddle.nn.functional.one_hot(input, num_classes).astype("int64")
