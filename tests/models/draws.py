"""The same random numbers for both frameworks, as `verify` gives them, counted by phase."""

import math
import random
import zlib
from collections import Counter

import numpy as np

from recorder import draws as recorded
from recorder.targets import Paddle


class Draws(recorded.Draws):
    def __init__(self):
        self.start("import", building=True)

    def start(self, phase, building=False):
        """While a model is built, initialisers keep their own numbers: weights are loaded later."""
        self._phase, self.building, self._counts = phase, building, Counter()
        random.seed(phase)
        np.random.seed(zlib.crc32(phase.encode()))

    def _generator(self, kind, shape):
        key = kind, math.prod(shape)
        self._counts[key] += 1
        return np.random.default_rng(
            zlib.crc32(f"{self._phase} {key} {self._counts[key]}".encode())
        )


def replace_in_torch(draws):
    """Lasts for the rest of the process. Composite operators, such as dropout, end in these."""
    import torch
    from torch.utils._python_dispatch import TorchDispatchMode

    class Mode(TorchDispatchMode):
        @classmethod
        def _should_skip_dynamo(cls):
            return False  # spares the import of the compiler

        def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
            result = operator(*args, **kwargs or {})
            is_random = torch.Tag.nondeterministic_seeded in operator.tags
            is_own = draws.building and operator.overloadpacket.__name__.endswith("_")
            if not is_random or is_own or not isinstance(result, torch.Tensor):
                return result
            drawn = draws.for_torch(operator, args, kwargs or {}, result.shape)
            return result if drawn is None else result.copy_(torch.from_numpy(drawn))

    Mode().__enter__()


def replace_in_paddle(draws):
    Paddle().share_draws(draws, lambda tensor: draws.building)
