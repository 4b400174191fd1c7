"""Run a program in one framework, and describe what it did in terms that belong to neither."""

import copy
import zlib
from collections.abc import Iterator, Mapping

import numpy as np

from tests.conformance import target
from tests.conformance.case import TensorInput
from tests.conformance.compare import Node, Observation, TensorValue, stacked
from tests.conformance.frameworks import dtype_name

_WIDER = {"float32": "float64", "complex64": "complex128"}
# MindSpore tracks more results than torch, which must not shift the weights of the others.
_KEEPS_PLACES = not target.IS_PADDLE


def _random(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


class Run:
    """One call of a program's `case`."""

    def __init__(self, framework):
        self._framework = framework
        self._tensor_type = framework.api.Tensor
        self._leaves = {}
        self._tracked, self._weights = [], []
        self._modules = []
        self._is_wide = self._has_step = False
        self._random_state = None

    def observe(self, namespace, inputs, draws=1, is_wide=False):
        """The results of several `draws` are stacked. `is_wide` turns float32 into float64."""
        namespace.update(same_weights=self._same_weights, opaque=lambda value: value)
        self._is_wide = is_wide
        self._has_step = "accumulate_grads" in namespace
        arguments = {name: self._build(name, value) for name, value in inputs.items()}
        self._framework.reset("float64" if is_wide else "float32")
        observations = []

        def forward():
            outputs = []
            observations.append(self._call(namespace["case"], arguments, draws, outputs))
            return self._loss(outputs)

        try:
            is_plain = not self._tracked and not self._may_have_weights(namespace["case"])
            self._framework.differentiate(
                forward, None if is_plain else self._tracked, self._weights
            )
            observations[0].gradients_after = self._gradients()
        except Exception as error:
            if not observations:
                raise
            observations[0].backward_error = f"{type(error).__name__}: {error}"
        return observations[0]

    @staticmethod
    def _may_have_weights(function):
        return "same_weights" in function.__code__.co_names

    def _call(self, function, arguments, draws, outputs):
        self._random_state = self._framework.random_state()
        result = function(**arguments)
        is_random = self._random_state != self._framework.random_state()
        self._framework.enable_gradients()
        others = [self._describe(function(**arguments), []) for _ in range(draws - 1)]
        state = {"result": stacked([self._describe(result, outputs), *others])}
        state |= {f"input {n}": self._describe(v, []) for n, v in arguments.items()}
        state |= {f"module {i}": self._describe(m, []) for i, m in enumerate(self._modules)}
        for module in self._modules:
            known = {id(weight) for weight in self._weights}
            self._weights += [
                p for p in self._framework.parameters(module).values() if id(p) not in known
            ]
        return Observation(state, self._gradients(), is_random)

    def _build(self, name, value):
        if isinstance(value, TensorInput):
            dtype = _WIDER.get(value.dtype, value.dtype) if self._is_wide else value.dtype
            tensor = self._framework.tensor(value.values(_random(name)), dtype, value.grad)
            if value.grad and self._has_step:  # as the port of `requires_grad=True` makes it
                tensor = self._framework.api.Parameter(tensor, name=name)
            self._leaves[name] = tensor
            self._tracked += [tensor] * value.grad
            return tensor
        if type(value) in (list, tuple):
            return type(value)(self._build(f"{name}[{i}]", v) for i, v in enumerate(value))
        if type(value) is dict:
            return {k: self._build(f"{name}[{k!r}]", v) for k, v in value.items()}
        return copy.deepcopy(value)

    def _same_weights(self, module):
        if self._is_wide:
            self._framework.widen(module)
        state = dict(module.state_dict())
        for key, old in state.items():
            is_weight = isinstance(old, self._tensor_type) and key != "_random_samples"
            if is_weight and "float" in dtype_name(old.dtype):
                low, high = (0.5, 1.5) if key.endswith(("_var", "_variance")) else (-0.7, 0.7)
                values = _random(key).uniform(low, high, tuple(old.shape))
                state[key] = self._framework.tensor(np.asarray(values), dtype_name(old.dtype))
        module.load_state_dict(state)
        self._modules.append(module)
        self._random_state = self._framework.random_state()
        return module

    def _describe(self, value, outputs):
        """Tensors that take part in differentiation are added to `outputs`."""
        framework = self._framework
        if isinstance(value, self._tensor_type):
            dtype = dtype_name(value.dtype)
            kind = "sparse Tensor" if framework.is_sparse(value) else "Tensor"
            value = value if kind == "Tensor" else value.to_dense()
            # Paddle also marks integer results, to which no gradient can flow.
            tracked = framework.is_tracked(value) and ("float" in dtype or "complex" in dtype)
            outputs += [value] if tracked else [None] * _KEEPS_PLACES
            return TensorValue(kind, dtype, framework.array(value), tracked)
        if isinstance(value, np.ndarray | np.generic):
            return TensorValue(type(value).__name__, value.dtype.name, np.array(value), False)
        if isinstance(value, framework.dtype_types):
            return Node("dtype", dtype_name(value))
        if framework.is_device(value):
            return Node("device", framework.device_name(value))
        if isinstance(value, framework.module_type):
            state = {k: self._describe(v, []) for k, v in value.state_dict().items()}
            for item in state.values():
                item.requires_grad = False
            return Node("module", value.training, state)
        if isinstance(value, Mapping):
            return Node(
                "dict", None, {repr(k): self._describe(v, outputs) for k, v in value.items()}
            )
        if isinstance(value, list | tuple | Iterator):
            items = {str(i): self._describe(v, outputs) for i, v in enumerate(value)}
            if framework.is_size(value):
                return Node("Size", None, items)
            kind = next(k for k in (list, tuple, Iterator) if isinstance(value, k))
            return Node(kind.__name__, None, items, getattr(value, "__match_args__", ()))
        for plain in (bool, int, float, complex, str, bytes):
            if isinstance(value, plain):
                return Node(plain.__name__, plain(value))
        return Node(type(value).__name__)

    def _loss(self, outputs):
        """Weigh every item differently, so that a gradient in the wrong place shows."""
        terms = []
        for index, output in enumerate(outputs):
            for number, part in enumerate(
                () if output is None else self._framework.real_parts(output)
            ):
                weights = _random(f"{index} {number}").uniform(0.5, 1.5, tuple(part.shape))
                factor = self._framework.tensor(np.asarray(weights), dtype_name(part.dtype))
                terms.append((part * factor).sum())
        return sum(terms[1:], terms[0]) if terms else None

    def _gradients(self):
        leaves = dict(self._leaves)
        for index, module in enumerate(self._modules):
            leaves |= {
                f"module {index}'s {k}": p for k, p in self._framework.parameters(module).items()
            }
        gradients = {name: self._framework.gradient(leaf) for name, leaf in leaves.items()}
        described = {n: self._describe(g, []) for n, g in gradients.items() if g is not None}
        for gradient in described.values():
            gradient.requires_grad = False
        return described
