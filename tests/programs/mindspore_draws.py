"""MindSpore's side of tests/models/draws.py."""

import math
import sys

import numpy as np


def _callers():
    frame, names = sys._getframe(2), []
    while frame and len(names) < 8:
        names.append(frame.f_code.co_name)
        frame = frame.f_back
    return set(names)


def replace_in_mindspore(draws):
    """Lasts for the rest of the process. The helpers derive every draw from `ops.rand`,
    `randn` and `randint`, so each caller gets the numbers from which it derives torch's draw."""
    import mindspore

    def uniform(shape, callers):
        if "_fine_uniform" in callers:  # its second half is the lower bits of the first
            half = (shape[0] // 2,)
            return np.concatenate([uniform(half, callers - {"_fine_uniform"}), np.zeros(half)])
        if "randperm" in callers:
            return np.argsort(draws.permutation(shape)) / shape[0]
        values = draws.uniform(shape)
        return 1 - values if "multinomial" in callers else values

    def replace(name, draw):
        def replaced(*sizes, dtype=None):
            shape = tuple(sizes[0]) if isinstance(sizes[0], tuple | list) else sizes
            values = draw((math.prod(shape),), _callers()).reshape(shape)
            return mindspore.Tensor(values, dtype or mindspore.float32)

        setattr(mindspore.ops, name, replaced)

    def randint(low, high, size, dtype=None):
        return mindspore.Tensor(draws.integers(size, low, high), dtype or mindspore.int64)

    mindspore.ops.randint = randint
    replace("rand", uniform)
    replace("randn", lambda shape, callers: draws.normal(shape))
