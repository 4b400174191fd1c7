"""The same random numbers for both frameworks, put in below their Python APIs.

A draw depends on its kind, its number of items and how many such draws came before, so a port that
draws in another shape, or from another distribution, still differs. A Bernoulli draw is `u < p`.
"""

import math
import random
import sys
import zlib
from collections import Counter

import numpy as np


class Draws:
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

    def uniform(self, shape, low=0.0, high=1.0):
        unit = self._generator("uniform", shape).random(tuple(shape), "float32")
        return np.asarray(unit.astype("float64") * (high - low) + low)

    def normal(self, shape, mean=0.0, std=1.0):
        unit = self._generator("normal", shape).standard_normal(tuple(shape), "float32")
        return np.asarray(unit.astype("float64") * std + mean)

    def integers(self, shape, low, high):
        return np.asarray(np.floor(self.uniform(shape, 0, high - low)).astype("int64") + low)

    def bernoulli(self, shape, p):
        return np.asarray(self.uniform(shape) < p, "float64")

    def permutation(self, shape):
        return self._generator("permutation", shape).permutation(shape[0])

    def exponential(self, shape, rate=1.0):
        return np.asarray(-np.log1p(-self.uniform(shape)) / rate)

    def choices(self, weights, count, replacement):
        """Those with the largest weight over an exponential time win."""
        if replacement and count > 1:
            return np.concatenate([self.choices(weights, 1, False) for _ in range(count)], -1)
        return np.argsort(-weights / self.exponential(weights.shape), -1)[..., :count].copy()


def replace_in_torch(draws):
    """Lasts for the rest of the process. Composite operators, such as dropout, end in these."""
    import torch
    from torch.utils._python_dispatch import TorchDispatchMode

    def plain(value):
        return value.detach().double().numpy() if isinstance(value, torch.Tensor) else value

    def integers(shape, given):
        return draws.integers(shape, given.get("low", 0), given["high"])

    def bernoulli(shape, given):
        return draws.bernoulli(shape, plain(given.get("p", given["self"])))

    def normal(shape, given):
        return draws.normal(shape, plain(given.get("mean", 0)), plain(given.get("std", 1)))

    def uniform(shape, given):
        return draws.uniform(shape, given.get("from", 0), given.get("to", 1))

    operators = {
        **dict.fromkeys(["rand", "rand_like", "uniform_"], uniform),
        **dict.fromkeys(["randn", "randn_like", "normal", "normal_"], normal),
        **dict.fromkeys(["randint", "randint_like"], integers),
        **dict.fromkeys(["bernoulli", "bernoulli_"], bernoulli),
        "randperm": lambda shape, given: draws.permutation(shape),
        "exponential_": lambda shape, given: draws.exponential(shape, given["lambd"]),
        "multinomial": lambda shape, given: draws.choices(
            plain(given["self"]), given["num_samples"], given["replacement"]
        ),
    }

    class Mode(TorchDispatchMode):
        @classmethod
        def _should_skip_dynamo(cls):
            return False  # spares the import of the compiler

        def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
            result = operator(*args, **kwargs or {})
            name = operator.overloadpacket.__name__
            if name not in operators or (draws.building and name.endswith("_")):
                return result
            parameters = operator._schema.arguments
            given = {p.name: p.default_value for p in parameters}
            given |= dict(zip(given, args, strict=False)) | (kwargs or {})
            return result.copy_(torch.from_numpy(operators[name](result.shape, given)))

    Mode().__enter__()


def _is_initialising():
    frame = sys._getframe()
    while frame and "paddle/nn/initializer" not in frame.f_code.co_filename:
        frame = frame.f_back
    return frame is not None


def replace_in_paddle(draws):
    """Lasts for the rest of the process. Paddle's functions all draw through these kernels."""
    import paddle

    def replace(name, draw):
        kernel = getattr(paddle._C_ops, name)

        def replaced(*args, **kwargs):
            result = kernel(*args, **kwargs)
            if draws.building and (name.endswith("_") or _is_initialising()):
                return result
            values = paddle.to_tensor(draw(result.shape, *args)).astype(result.dtype)
            with paddle.no_grad():
                tracked = not result.stop_gradient
                paddle.assign(values, result)
                result.stop_gradient = not tracked
            return result

        setattr(paddle._C_ops, name, replaced)

    def dropout(x, seed, p, is_test, mode, *rest):
        if mode != "upscale_in_train":
            raise ValueError(f"no torch code drops out in the mode {mode}")
        if is_test or p in (0, 1):
            return x if is_test or p == 0 else x * 0
        return x * paddle.to_tensor(draws.bernoulli(x.shape, 1 - p) / (1 - p)).astype(x.dtype)

    def dropout_(x, *args):
        x[...] = dropout(x.clone(), *args)
        return x

    replace("uniform", lambda shape, _, dtype, low, high, *rest: draws.uniform(shape, low, high))
    replace("uniform_inplace_", lambda shape, x, low, high, *rest: draws.uniform(shape, low, high))
    for name in ("gaussian", "gaussian_inplace_"):
        replace(name, lambda shape, _, mean, std, *rest: draws.normal(shape, mean, std))
    replace("randint", lambda shape, low, high, *rest: draws.integers(shape, low, high))
    replace("bernoulli", lambda shape, p: draws.bernoulli(shape, p.numpy()))
    replace("randperm", lambda shape, *rest: draws.permutation(shape))
    replace("exponential_", lambda shape, x, rate: draws.exponential(shape, rate))
    replace("multinomial", lambda shape, weights, *rest: draws.choices(weights.numpy(), *rest))
    paddle._C_ops.dropout, paddle._C_ops.dropout_ = dropout, dropout_
