"""What a conformance case is made of. This module imports neither framework."""

import re
import sys
import textwrap
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class TensorInput:
    """A tensor that each framework builds from the same values."""

    shape: tuple
    dtype: str
    grad: bool = False
    low: float = 0
    high: float = 1
    fixed: np.ndarray | None = None

    def __repr__(self):
        return f"{self.dtype}{list(self.shape)}{' with a gradient' * self.grad}"

    def values(self, random):
        """The contents. NumPy has no bfloat16, so the framework makes the last cast."""
        if self.fixed is not None:
            return self.fixed
        if self.dtype == "bool":
            size = int(np.prod(self.shape))
            return (random.permutation(size) % 2 == 0).reshape(self.shape)
        if "int" in self.dtype:
            return np.asarray(random.integers(self.low, self.high, self.shape), self.dtype)
        values = random.uniform(self.low, self.high, self.shape)
        if "complex" in self.dtype:
            values = values + 1j * random.uniform(self.low, self.high, self.shape)
        return np.asarray(values, _numpy_dtype(self.dtype))


def _numpy_dtype(dtype):
    return "float32" if dtype == "bfloat16" else dtype


def floats(*shape, dtype="float32", low=-2.0, high=2.0, grad=True):
    """Uniform values. The dtype may be complex."""
    return TensorInput(shape, dtype, grad, low, high)


def ints(*shape, low=0, high=10, dtype="int64"):
    """Uniform integers from `low` up to, and without, `high`."""
    return TensorInput(shape, dtype, False, low, high)


def bools(*shape):
    """Half of the items are true."""
    return TensorInput(shape, "bool")


def array(values, dtype=None, grad=False):
    """Exactly these values. Python floats become float32, as in torch."""
    fixed = np.asarray(values, _numpy_dtype(dtype))
    if dtype is None and fixed.dtype == np.float64 and not isinstance(values, np.ndarray):
        fixed = fixed.astype("float32")
    return TensorInput(fixed.shape, dtype or fixed.dtype.name, grad, fixed=fixed)


class Case:
    """Statements whose last expression is the result; the other keywords name their inputs."""

    is_borrowed = False  # from another target, so only its `safe` forms have anything to prove
    slow = slow_forms = False

    def __init__(
        self,
        code,
        /,
        *,
        expect="safe",
        compare="values",
        runs=True,
        respell=True,
        matches=False,
        slow=False,
        slow_forms=False,
        top="",
        **inputs,
    ):
        if expect not in ("safe", "review", "none"):
            raise ValueError(f"expect={expect!r} is not safe, review or none")
        if compare not in ("values", "distribution", "shape"):
            raise ValueError(f"compare={compare!r} is not values, distribution or shape")
        self.code = textwrap.dedent(code).strip()
        self.matches = matches  # a `review` case that must give torch's result all the same
        self.slow = slow  # left to `make conformance`
        self.slow_forms = slow_forms  # so are all its forms but the annotated one
        self.top = textwrap.dedent(top).strip()  # statements that must be at module level
        self.expect = expect
        self.compare = compare
        self.runs = runs
        self.respell = respell
        self.inputs = inputs
        self.line = sys._getframe(1).f_lineno


def using(**pool):
    """Like Case, but each case also gets those of the inputs in `pool` that its code names."""

    def make(code, /, **options):
        named = {k: v for k, v in pool.items() if re.search(rf"(?<![.'\w]){k}\b(?!=[^=])", code)}
        case = Case(code, **named | options)
        case.line = sys._getframe(1).f_lineno
        return case

    return make
