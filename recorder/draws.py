"""The same random numbers for both runs, put in below the frameworks' Python APIs.

A draw depends on its kind, its number of items, the statement that makes it and how many such
draws came before. A port that draws from another distribution thus still differs.
"""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Shape = Sequence[int]


class Draws:
    def __init__(self, where: Callable[[], object]) -> None:
        """`where` names the statement that is running, in the same way in both runs."""
        self._where = where
        self._counts: Counter[str] = Counter()
        self.made: Counter[tuple[str, int]] = Counter()  # until someone clears it

    def _generator(self, kind: str, shape: Shape) -> np.random.Generator:
        key = f"{self._where()} {kind} {math.prod(shape)}"
        self._counts[key] += 1
        self.made[kind, math.prod(shape)] += 1
        return np.random.default_rng(zlib.crc32(f"{key} {self._counts[key]}".encode()))

    def uniform(self, shape: Shape, low: Any = 0.0, high: Any = 1.0) -> Any:
        unit = self._generator("uniform", shape).random(tuple(shape), np.float32)
        return np.asarray(unit.astype("float64") * (high - low) + low)

    def normal(self, shape: Shape, mean: Any = 0.0, std: Any = 1.0) -> Any:
        unit = self._generator("normal", shape).standard_normal(tuple(shape), np.float32)
        return np.asarray(unit.astype("float64") * std + mean)

    def integers(self, shape: Shape, low: int, high: int) -> Any:
        return np.asarray(np.floor(self.uniform(shape, 0, high - low)).astype("int64") + low)

    def bernoulli(self, shape: Shape, p: Any) -> Any:
        return np.asarray(self.uniform(shape) < p, "float64")

    def permutation(self, shape: Shape) -> Any:
        return self._generator("permutation", shape).permutation(shape[0])

    def exponential(self, shape: Shape, rate: float = 1.0) -> Any:
        return np.asarray(-np.log1p(-self.uniform(shape)) / rate)

    def choices(self, weights: Any, count: int, replacement: bool) -> Any:
        if replacement and count > 1:
            edges = np.atleast_2d(weights).cumsum(-1, "float64")
            points = self.uniform([len(edges), count]) * edges[:, -1:]
            rows = [np.searchsorted(*row, "right") for row in zip(edges, points, strict=True)]
            return np.reshape(rows, [*weights.shape[:-1], count])
        # Those with the largest weight over an exponential time win.
        return np.argsort(-weights / self.exponential(weights.shape), -1)[..., :count].copy()

    def for_torch(self, operator: Any, args: Any, kwargs: Any, shape: Shape) -> Any:
        """What an ATen operator is to give, or None if it is not one of those replaced."""
        parameters = operator._schema.arguments
        given = {p.name: p.default_value for p in parameters}
        given |= dict(zip(given, args, strict=False)) | kwargs

        def plain(name: str, usual: Any = None) -> Any:
            value = given.get(name, usual)
            return value.detach().double().cpu().numpy() if hasattr(value, "detach") else value

        name = operator.overloadpacket.__name__.removesuffix("_").removesuffix("_like")
        if name in ("rand", "uniform"):
            return self.uniform(shape, plain("from", 0), plain("to", 1))
        if name in ("randn", "normal"):
            return self.normal(shape, plain("mean", 0), plain("std", 1))
        if name == "randint":
            return self.integers(shape, plain("low", 0), plain("high"))
        if name == "bernoulli":
            return self.bernoulli(shape, plain("p" if "p" in given else "self"))
        if name == "randperm":
            return self.permutation(shape)
        if name == "exponential":
            return self.exponential(shape, plain("lambd"))
        if name == "multinomial":
            return self.choices(plain("self"), given["num_samples"], given["replacement"])
        return None
