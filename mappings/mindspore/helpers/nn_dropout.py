"""Dropout. `p` is the share dropped, where the first argument of MindSpore's is the share kept."""

from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _activate


def _kept(input: ms.Tensor, p: float, axes: int) -> ms.Tensor:
    """Draw a mask of ones and zeros, which varies along the first `axes` axes."""
    shape = input.shape[:axes] + (1,) * (input.ndim - axes)
    return (ops.rand(shape) < 1 - p).astype(input.dtype)


def _drops(input: ms.Tensor, p: float, training: bool) -> bool:
    """Tell whether there is anything to drop."""
    if not 0 <= p <= 1:
        raise ValueError(f"the share to drop must lie from 0 to 1, not be {p}")
    return bool(training and p and input.size)


def _drop(input: ms.Tensor, p: float, training: bool, inplace: bool, axes: int) -> ms.Tensor:
    """Clear a share of the items or channels, and scale the others up."""
    if not _drops(input, p, training):
        return input
    mask = _kept(input, p, axes) * (1 / (1 - p) if p < 1 else 0)
    return _activate(lambda x: x * mask, input, inplace)


def dropout(input: ms.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Any:
    """Drop single items."""
    return _drop(input, p, training, inplace, input.ndim)


def _channel_dropout(batch_rank: int | None) -> Any:
    """Make a dropout of whole channels. An input of another rank than this has no batch axis."""

    def drop(input: ms.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Any:
        return _drop(input, p, training, inplace, 2 if batch_rank in (None, input.ndim) else 1)

    return drop


dropout1d = _channel_dropout(3)
dropout2d = _channel_dropout(None)
dropout3d = _channel_dropout(5)


def _alpha_dropout(by_channel: bool) -> Any:
    """Make a dropout that keeps the mean and variance of SELU's outputs."""

    def drop(
        input: ms.Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
    ) -> Any:
        if not _drops(input, p, training):
            return input
        floor = -1.7580993408473766
        scale = ((1 - p) * (1 + p * floor**2)) ** -0.5 if p < 1 else 0
        is_kept = _kept(input, p, 2 if by_channel else input.ndim) > 0
        return _activate(
            lambda x: (mint.where(is_kept, x, floor) - p * floor) * scale, input, inplace
        )

    return drop


alpha_dropout = _alpha_dropout(False)
feature_alpha_dropout = _alpha_dropout(True)
