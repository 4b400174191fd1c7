"""How far rounding alone could move a backward pass.

A unit that lies within rounding of ReLU's kink, or of a tie in a pooling window, may fall on the
other side in the port. Its whole gradient then comes or goes, though the values agree.
"""

import weakref
from typing import Any

import numpy as np
import torch

from .events import DISTANCES

# For each backward operator, where its kinks are.
_POINTS = {
    "leaky_relu_backward": lambda args: [0],
    "_prelu_kernel_backward": lambda args: [0],
    "hardtanh_backward": lambda args: args[2:4],
    "hardswish_backward": lambda args: [-3, 3],
    "hardsigmoid_backward": lambda args: [-3, 3],
}
_POOLS = {f"max_pool{rank}d_with_indices_backward": rank for rank in (2, 3)}
# Any one unit within reach may tip, but of many only about this share does.
_TIPPING = 1 / 9
_RELUS = ("relu", "relu_")
OPERATORS = {*_RELUS, "threshold_backward", *_POINTS, *_POOLS}


def _close_units(gaps: Any, values: Any) -> tuple[Any, Any]:
    """Their flat indices, and their distances in units of the values' mean size."""
    distances = (gaps.abs() * (values.numel() ** 0.5 / values.norm())).flatten()
    indices = (distances < DISTANCES[-1]).nonzero()[:, 0]
    indices = indices[distances[indices] > 0]  # what is exactly there was put there, in both runs
    return indices, distances[indices]


def _leads(rank: int, values: Any, window: Any, winners: Any) -> Any:
    """By how much each window's largest item beats the next."""
    flat, winners = values.flatten(-rank), winners.flatten(-rank)
    rest = flat.scatter(-1, winners, -torch.inf).reshape(values.shape)
    second = getattr(torch, f"max_pool{rank}d")(rest, *window)
    return flat.gather(-1, winners) - second.flatten(-rank)


class Kinks:
    def __init__(self) -> None:
        # ReLU's backward pass is given only its result, in which the units below zero are lost.
        self._by_result: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()
        self._sums, self._largest = np.zeros((2, len(DISTANCES)))  # of the shares' squares

    def take(self) -> list[float]:
        """For each of DISTANCES, the share of the gradients that units so close could move."""
        squares = np.maximum(self._sums.cumsum() * _TIPPING, np.maximum.accumulate(self._largest))
        self._sums, self._largest = np.zeros((2, len(DISTANCES)))
        return np.sqrt(squares).tolist()

    def run(self, operator: Any, args: Any, kwargs: Any) -> Any:
        name = operator.overloadpacket.__name__
        if args[0].layout != torch.strided or args[0].is_meta or args[0].is_nested:
            return operator(*args, **kwargs)
        close = _close_units(args[0], args[0]) if name in _RELUS and args[0].requires_grad else None
        result = operator(*args, **kwargs)
        if close:
            self._by_result[result.untyped_storage()] = result.shape, close
        elif name == "threshold_backward":
            shape, close = self._by_result.get(args[1].untyped_storage(), (None, None))
            if shape == args[0].shape:
                self._add(close, args[0], result)
        elif name in _POOLS:
            leads = _leads(_POOLS[name], args[1], args[2:7], args[7])
            self._add(_close_units(leads, args[1]), args[0], args[0])
        elif name in _POINTS:
            for point in _POINTS[name](args):
                self._add(_close_units(args[1] - point, args[1]), args[0], args[0])
        return result

    def _add(self, close: Any, arriving: Any, passed: Any) -> None:
        indices, distances = close
        if len(indices):
            shares = (arriving.flatten()[indices] / passed.norm()).float().nan_to_num().clamp(-1, 1)
            bins = np.searchsorted(DISTANCES[:-1], distances.float().numpy(force=True))
            squares = shares.numpy(force=True) ** 2
            self._sums += np.bincount(bins, squares, len(DISTANCES))
            np.maximum.at(self._largest, bins, squares)
