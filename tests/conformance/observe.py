"""Run a program in one framework, and describe what it did in terms that belong to neither."""

import copy
import zlib
from collections.abc import Iterator, Mapping

import numpy as np

from tests.conformance.case import TensorInput
from tests.conformance.compare import Node, Observation, TensorValue, stacked

_WIDER = {"float32": "float64", "complex64": "complex128"}


def _random(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


def _dtype_name(dtype):
    return str(dtype).rpartition(".")[2].lower()


class Torch:
    def __init__(self):
        import torch

        torch.set_num_threads(1)
        self.api = torch
        self.module_type = torch.nn.Module
        self.dtype_types = torch.dtype
        self.device_types = torch.device

    def reset(self, dtype):
        self.api.set_grad_enabled(True)
        self.api.set_default_dtype(getattr(self.api, dtype))
        self.api.default_generator.manual_seed(0)
        # Compiling anything turns this off for the whole process.
        self.api.distributions.Distribution.set_default_validate_args(True)
        # A form that torch rejects half-way may leave these switched.
        self.api.set_warn_always(False)
        self.api.set_autocast_cache_enabled(True)

    def random_state(self):
        return self.api.get_rng_state().numpy().tobytes()

    def tensor(self, values, dtype, grad=False):
        return self.api.tensor(values, dtype=getattr(self.api, dtype), requires_grad=grad)

    def is_sparse(self, tensor):
        return tensor.layout != self.api.strided

    def array(self, tensor):
        tensor = tensor.to(self.api.complex64) if tensor.dtype == self.api.complex32 else tensor
        tensor = tensor.float() if tensor.dtype == self.api.bfloat16 else tensor
        return tensor.numpy(force=True).copy()

    def device_name(self, device):
        return str(device)

    def gradient(self, tensor):
        return tensor.grad if tensor.is_leaf else None


class Paddle:
    def __init__(self):
        import paddle

        self.api = paddle
        self.module_type = paddle.nn.Layer
        self.dtype_types = (paddle.dtype, paddle.base.core.VarDesc.VarType)
        self.device_types = (paddle.device.Device, paddle.base.core.Place)

    def reset(self, dtype):
        self.api.set_grad_enabled(True)
        self.api.set_default_dtype(dtype)
        self.api.seed(0)

    def random_state(self):
        """Only torch is asked whether a program is random."""

    def tensor(self, values, dtype, grad=False):
        tensor = self.api.to_tensor(values)
        if _dtype_name(tensor.dtype) != dtype:
            tensor = tensor.astype(dtype)
        tensor.stop_gradient = not grad
        return tensor

    def is_sparse(self, tensor):
        return tensor.is_sparse()

    def array(self, tensor):
        return np.array(tensor.astype("float32") if tensor.dtype == self.api.bfloat16 else tensor)

    def device_name(self, device):
        return str(device).removeprefix("Place(").removesuffix(")")

    def gradient(self, tensor):
        return tensor.grad if tensor.is_leaf else None


class Run:
    """One call of a program's `case`."""

    def __init__(self, framework):
        self._framework = framework
        self._tensor_type = framework.api.Tensor
        self._leaves = {}
        self._modules = []
        self._is_wide = False
        self._random_state = None

    def observe(self, namespace, inputs, draws=1, is_wide=False):
        """The results of several `draws` are stacked. `is_wide` turns float32 into float64."""
        namespace.update(same_weights=self._same_weights, opaque=lambda value: value)
        self._is_wide = is_wide
        arguments = {name: self._build(name, value) for name, value in inputs.items()}
        self._framework.reset("float64" if is_wide else "float32")
        self._random_state = self._framework.random_state()
        result = namespace["case"](**arguments)
        is_random = self._random_state != self._framework.random_state()
        self._framework.api.set_grad_enabled(True)
        outputs = []
        others = [self._describe(namespace["case"](**arguments), []) for _ in range(draws - 1)]
        state = {"result": stacked([self._describe(result, outputs), *others])}
        state |= {f"input {n}": self._describe(v, []) for n, v in arguments.items()}
        state |= {f"module {i}": self._describe(m, []) for i, m in enumerate(self._modules)}
        observation = Observation(state, self._gradients(), is_random)
        try:
            self._backward(outputs)
            observation.gradients_after = self._gradients()
        except Exception as error:
            observation.backward_error = f"{type(error).__name__}: {error}"
        return observation

    def _build(self, name, value):
        if isinstance(value, TensorInput):
            dtype = _WIDER.get(value.dtype, value.dtype) if self._is_wide else value.dtype
            tensor = self._framework.tensor(value.values(_random(name)), dtype, value.grad)
            self._leaves[name] = tensor
            return tensor
        if type(value) in (list, tuple):
            return type(value)(self._build(f"{name}[{i}]", v) for i, v in enumerate(value))
        if type(value) is dict:
            return {k: self._build(f"{name}[{k!r}]", v) for k, v in value.items()}
        return copy.deepcopy(value)

    def _same_weights(self, module):
        state = dict(module.state_dict())
        for key, old in state.items():
            is_weight = isinstance(old, self._tensor_type) and key != "_random_samples"
            if is_weight and "float" in _dtype_name(old.dtype):
                low, high = (0.5, 1.5) if key.endswith(("_var", "_variance")) else (-0.7, 0.7)
                values = _random(key).uniform(low, high, tuple(old.shape))
                state[key] = self._framework.tensor(np.asarray(values), _dtype_name(old.dtype))
        module.load_state_dict(state)
        self._modules.append(module)
        self._random_state = self._framework.random_state()
        return module

    def _describe(self, value, outputs):
        """Tensors that take part in differentiation are added to `outputs`."""
        framework = self._framework
        if isinstance(value, self._tensor_type):
            dtype = _dtype_name(value.dtype)
            kind = "sparse Tensor" if framework.is_sparse(value) else "Tensor"
            value = value if kind == "Tensor" else value.to_dense()
            # Paddle also marks integer results, to which no gradient can flow.
            tracked = bool(value.requires_grad) and ("float" in dtype or "complex" in dtype)
            outputs += [value] * tracked
            return TensorValue(kind, dtype, framework.array(value), tracked)
        if isinstance(value, np.ndarray | np.generic):
            return TensorValue(type(value).__name__, value.dtype.name, np.array(value), False)
        if isinstance(value, framework.dtype_types):
            return Node("dtype", _dtype_name(value))
        if isinstance(value, framework.device_types):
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
            if isinstance(value, framework.api.Size):
                return Node("Size", None, items)
            kind = next(k for k in (list, tuple, Iterator) if isinstance(value, k))
            return Node(kind.__name__, None, items, getattr(value, "__match_args__", ()))
        for plain in (bool, int, float, complex, str, bytes):
            if isinstance(value, plain):
                return Node(plain.__name__, plain(value))
        return Node(type(value).__name__)

    def _backward(self, outputs):
        """Weigh every item differently, so that a gradient in the wrong place shows."""
        api, terms = self._framework.api, []
        for index, output in enumerate(outputs):
            parts = [api.real(output), api.imag(output)] if output.is_complex() else [output]
            for number, part in enumerate(parts):
                weights = _random(f"{index} {number}").uniform(0.5, 1.5, tuple(part.shape))
                weights = self._framework.tensor(np.asarray(weights), "float64")
                terms.append((part.to(api.float64) * weights).sum())
        if terms:
            sum(terms[1:], terms[0]).backward()

    def _gradients(self):
        leaves = dict(self._leaves)
        for index, module in enumerate(self._modules):
            leaves |= {f"module {index}'s {k}": p for k, p in module.named_parameters()}
        gradients = {name: self._framework.gradient(leaf) for name, leaf in leaves.items()}
        described = {n: self._describe(g, []) for n, g in gradients.items() if g is not None}
        for gradient in described.values():
            gradient.requires_grad = False
        return described
