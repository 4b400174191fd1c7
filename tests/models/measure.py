"""Build one model, give it weights that depend on their keys alone, run it and keep its numbers."""

import math
import zlib
from collections.abc import Mapping

import numpy as np

from tests.conformance.case import TensorInput
from tests.conformance.frameworks import dtype_name

_STATISTICS = ("running_mean", "running_var")
_BUCKETS = 1021
_SIGNS = np.random.default_rng(0).choice(np.array([-1, 1], "float32"), 64 * _BUCKETS)


def _uniform(key, shape):
    """Between -1 and 1, and the same in either precision."""
    generator = np.random.default_rng(zlib.crc32(key.encode()))
    return np.asarray(generator.random(tuple(shape), "float32") * 2 - 1)


def _weight(key, shape):
    """Matrices keep the scale of their input, scales lie around 1, and shifts around 0."""
    noise = _uniform(key, shape)
    if key.endswith(("bias", "running_mean")) and len(shape) < 2:
        return noise * 0.2
    if math.prod(shape) == max(shape, default=1):
        return noise * 0.5 + (1 if len(shape) < 2 or key.endswith("running_var") else 0)
    return noise * (3 / math.prod(shape[1:] if shape[0] > 1 else shape[-1:])) ** 0.5


def _sketch(gradient):
    """Signed sums over buckets: about the norms and distances of the whole, in little space."""
    flat = gradient.reshape(-1)
    if flat.size <= _BUCKETS:
        return flat
    signed = np.pad(flat * np.resize(_SIGNS, flat.size), (0, -flat.size % _BUCKETS))
    return signed.reshape(-1, _BUCKETS).sum(0, dtype="float64").astype(flat.dtype)


def _leaves(value, path):
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _leaves(item, f"{path}[{key!r}]")
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{path}[{index}]")
    elif hasattr(value, "__dataclass_fields__"):
        yield from _leaves(vars(value), path)
    else:
        yield path, value


class Measurement:
    def __init__(self, framework, draws, program, number, inputs, dtype):
        self._framework, self._draws, self._dtype = framework, draws, dtype
        self._program, self._inputs = program, inputs
        self._build, self._run, self._train = (
            getattr(program, f"{name}_{number}") for name in ("build", "run", "train")
        )

    def _array(self, value):
        if isinstance(value, self._framework.Tensor):
            return np.array(value.detach().contiguous().numpy())
        if value is None or isinstance(value, (str, int, float, np.ndarray, np.generic)):
            return np.array(repr(value) if value is None else value)
        raise TypeError(f"a result of type {type(value).__name__} cannot be compared")

    def _tensor(self, values):
        values = np.asarray(values)
        if values.dtype == "float32":
            values = values.astype(self._dtype)
        return self._framework.tensor(values)

    def _input(self, value, generator):
        if isinstance(value, TensorInput):
            return self._tensor(value.values(generator))
        if isinstance(value, dict):
            return {key: self._input(item, generator) for key, item in value.items()}
        if isinstance(value, (list, tuple)):
            return type(value)(self._input(item, generator) for item in value)
        return value

    def _built(self, phase):
        self._draws.start(phase, building=True)
        self._framework.set_default_dtype(getattr(self._framework, self._dtype))
        return self._build()

    def _call(self, function, model, phase):
        inputs = self._input(self._inputs, np.random.default_rng(0))
        self._draws.start(phase)
        return dict(_leaves(function(model, **inputs), "result"))

    def _random_buffers(self, buffers):
        """Those that a second build does not repeat. The port has to compute the others itself."""
        if all(key.endswith("num_batches_tracked") for key in buffers):
            return {}
        again = self._program.state_of(self._built("another build"))
        return {k: v for k, v in buffers.items() if not np.array_equal(v, self._array(again[k]))}

    def _load(self, model, original):
        """Returns the layout of the state dict, and what the port needs to repeat the load."""
        state = self._program.state_of(model)
        layout = {k: (tuple(v.shape), dtype_name(v.dtype)) for k, v in state.items()}
        if original and layout != original["layout"]:
            return {"layout": layout}
        if original:
            drawn, given = original["drawn"], original["given"]
        else:
            parameters = dict(model.named_parameters(remove_duplicate=False))
            drawn = [
                key
                for key, value in state.items()
                if (key in parameters or key.endswith(_STATISTICS)) and value.is_floating_point()
            ]
            rest = {key: self._array(state[key]) for key in state.keys() - set(drawn)}
            given = self._random_buffers(rest)
        weights = {key: _weight(key, layout[key][0]) for key in drawn}
        weights = {k: v.astype(layout[k][1]) for k, v in weights.items()} | given
        state.update({key: self._framework.tensor(np.asarray(v)) for key, v in weights.items()})
        self._program.load_state(model, state)
        return {"layout": layout, "drawn": drawn, "given": given}

    def _is_tracked(self, tensor):
        return tensor.requires_grad

    def _loss(self, results):
        terms = [
            (value * self._framework.tensor(_uniform(path, value.shape)).to(value.dtype)).sum()
            for path, value in results.items()
            if isinstance(value, self._framework.Tensor)
            and self._is_tracked(value)
            and value.is_floating_point()
        ]
        return sum(terms[1:], terms[0]) if terms else None

    def _evaluated(self, model):
        with self._framework.no_grad():
            return self._call(self._run, model, "evaluation")

    def _trained(self, model):
        """The results, and the gradient of each parameter that has one."""
        results = self._call(self._train, model, "training")
        if (loss := self._loss(results)) is not None:
            loss.backward()
        return results, {k: p.grad for k, p in model.named_parameters() if p.grad is not None}

    def take(self, original=None):
        """`original` is torch's measurement, on the target's side."""
        model = self._built("build")
        taken = self._load(model, original)
        if "drawn" not in taken:
            return taken
        self._program.set_training(model, False)
        results = self._evaluated(model)
        taken["evaluation"] = {path: self._array(value) for path, value in results.items()}
        self._program.set_training(model, True)
        results, gradients = self._trained(model)
        taken["training"] = {path: self._array(value) for path, value in results.items()}
        taken["gradients"] = {key: _sketch(self._array(value)) for key, value in gradients.items()}
        weights = {key for key in taken["drawn"] if not key.endswith(_STATISTICS)}
        state = self._program.state_of(model)
        taken["buffers"] = {key: self._array(state[key]) for key in state if key not in weights}
        return taken
