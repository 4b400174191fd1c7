"""FlexAttention, computed densely: the user's functions get whole ranges of indices at once."""

import functools
import inspect
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import paddle

from .nn_attention import _masked_softmax


def _on_all_positions(function: Callable[..., Any], shape: Sequence[int], *first: Any) -> Any:
    """Call with the batch, head, query and key indices, each along an axis of its own."""
    indices = [
        paddle.arange(size).reshape([size if axis == own else 1 for axis in range(4)])
        for own, size in enumerate(shape)
    ]
    return function(*first, *indices).expand(list(shape))


class BlockMask:
    """Keeps the function that says which keys a query sees. No block is skipped."""

    def __init__(self, mask_mod: Callable[..., Any], shape: tuple[int, ...]) -> None:
        self.mask_mod, self.shape, self.seq_lengths = mask_mod, shape, shape[2:]

    def to(self, device: Any) -> "BlockMask":
        return self


def create_block_mask(
    mask_mod: Callable[..., Any],
    B: int | None,
    H: int | None,
    Q_LEN: int,
    KV_LEN: int,
    device: Any = None,
    BLOCK_SIZE: Any = 128,
    _compile: bool = False,
) -> BlockMask:
    """Paddle has no FlexAttention, so the mask is worked out where it is used."""
    return BlockMask(mask_mod, (B or 1, H or 1, Q_LEN, KV_LEN))


def create_mask(
    mod_fn: Callable[..., Any],
    B: int | None,
    H: int | None,
    Q_LEN: int,
    KV_LEN: int,
    device: Any = None,
) -> paddle.Tensor:
    """A function of five parameters changes scores, and blocks a key by giving -inf."""
    shape = [B or 1, H or 1, Q_LEN, KV_LEN]
    parameters = inspect.signature(mod_fn).parameters.values()
    if sum(parameter.default is parameter.empty for parameter in parameters) == 5:
        return _on_all_positions(mod_fn, shape, paddle.zeros(shape)) != -math.inf
    return _on_all_positions(mod_fn, shape)


def _joined_masks(join: Callable[..., Any], mask_mods: Sequence[Any], start: bool) -> Any:
    def joined(batch: Any, head: Any, query: Any, key: Any) -> paddle.Tensor:
        masks = (mask_mod(batch, head, query, key) for mask_mod in mask_mods)
        return functools.reduce(join, masks, paddle.full([], start, paddle.bool))

    return joined


def and_masks(*mask_mods: Callable[..., Any]) -> Any:
    """Let through what all of them do."""
    return _joined_masks(operator.and_, mask_mods, True)


def or_masks(*mask_mods: Callable[..., Any]) -> Any:
    """Let through what any of them does."""
    return _joined_masks(operator.or_, mask_mods, False)


def flex_attention(
    query: paddle.Tensor,
    key: paddle.Tensor,
    value: paddle.Tensor,
    score_mod: Callable[..., Any] | None = None,
    block_mask: BlockMask | None = None,
    scale: float | None = None,
    enable_gqa: bool = False,
    return_lse: bool = False,
    kernel_options: Any = None,
) -> Any:
    """Holds all the scores in memory, as torch does until the call is compiled."""
    if enable_gqa:
        key, value = (x.repeat_interleave(query.shape[1] // x.shape[1], 1) for x in (key, value))
    scale = query.shape[-1] ** -0.5 if scale is None else scale
    scores = paddle.matmul(query * scale, key, transpose_y=True)
    if score_mod is not None:
        scores = _on_all_positions(score_mod, scores.shape, scores).astype(scores.dtype)
    if block_mask is not None:
        scores = scores.masked_fill(
            ~_on_all_positions(block_mask.mask_mod, scores.shape), -math.inf
        )
    output = _masked_softmax(scores) @ value
    if not return_lse:
        return output
    is_blocked = (scores == -math.inf).all(-1)
    totals = scores.masked_fill(is_blocked.unsqueeze(-1), 0).logsumexp(-1)
    return output, totals.masked_fill(is_blocked, -math.inf)
