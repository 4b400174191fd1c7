"""torch.nn.utils, and the private functions of torch.nn that models import."""

import functools
from collections.abc import Iterable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _p_norm, _store
from .nn_normalization import normalize


class _Reparametrisation:
    """A hook that computes a layer's weight before each call."""

    def __init__(self, name: str, dim: Any, rounds: int = 0, eps: float = 0.0) -> None:
        self.name, self.dim, self.rounds, self.eps = name, dim, rounds, eps

    def weight(self, module: Any, training: bool) -> ms.Tensor:
        raise NotImplementedError

    def __call__(self, module: Any, inputs: Any) -> None:
        setattr(module, self.name, self.weight(module, module.training))

    @classmethod
    def remove(cls, module: Any, name: str, suffixes: str) -> Any:
        hooks = module._forward_pre_hook
        for key, hook in hooks.items():
            if type(hook).__name__ == cls.__name__ and hook.name == name:
                weight = hook.weight(module, False)
                for suffix in suffixes.split():
                    delattr(module, f"{name}_{suffix}")
                setattr(module, name, ms.Parameter(weight.data.copy()))
                del hooks[key]
                return module
        raise ValueError(f"'{name}' of this {type(module).__name__} is not normalised so")


class _WeightNorm(_Reparametrisation):
    """Splits a weight into a length and a direction."""

    def length(self, weight: ms.Tensor) -> ms.Tensor:
        if self.dim in (None, -1):
            return _p_norm(weight, 2, None)
        others = [axis for axis in range(weight.ndim) if axis != self.dim % weight.ndim]
        return _p_norm(weight, 2, others, True) if others else mint.abs(weight)

    def weight(self, module: Any, training: bool) -> ms.Tensor:
        direction = getattr(module, f"{self.name}_v")
        return direction * (getattr(module, f"{self.name}_g") / self.length(direction))


def weight_norm(module: Any, name: str = "weight", dim: int | None = 0) -> Any:
    """Replace a weight by `NAME_g` and `NAME_v`."""
    hook, weight = _WeightNorm(name, dim), module._parameters.pop(name).data
    module.register_parameter(f"{name}_g", ms.Parameter(hook.length(weight)))
    module.register_parameter(f"{name}_v", ms.Parameter(weight))
    hook(module, ())
    module.register_forward_pre_hook(hook)
    return module


def remove_weight_norm(module: Any, name: str = "weight") -> Any:
    """Make the weight a plain parameter again."""
    return _WeightNorm.remove(module, name, "g v")


class _SpectralNorm(_Reparametrisation):
    """Divides a weight by an estimate of its largest singular value."""

    def matrix(self, weight: ms.Tensor) -> ms.Tensor:
        axis = self.dim % weight.ndim
        others = [other for other in range(weight.ndim) if other != axis]
        return weight.permute(axis, *others).reshape(weight.shape[axis], -1)

    def weight(self, module: Any, training: bool) -> ms.Tensor:
        weight, u, v = (getattr(module, f"{self.name}_{suffix}") for suffix in ("orig", "u", "v"))
        matrix = self.matrix(weight)
        for _ in range(self.rounds if training else 0):
            _store(v, normalize(mint.sum(matrix.data * u[:, None], 0), dim=0, eps=self.eps))
            _store(u, normalize(mint.sum(matrix.data * v, 1), dim=0, eps=self.eps))
        return weight / mint.sum(matrix * (u[:, None] * v))


def spectral_norm(
    module: Any,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> Any:
    """Replace a weight by `NAME_orig`, and keep its singular vectors as buffers."""
    dim = int(getattr(module, "transposed", False)) if dim is None else dim
    hook, weight = _SpectralNorm(name, dim, n_power_iterations, eps), module._parameters.pop(name)
    module.register_parameter(f"{name}_orig", weight)
    for suffix, size in zip("uv", hook.matrix(weight.data).shape, strict=True):
        vector = normalize(ops.randn(size, dtype=weight.dtype), dim=0, eps=eps)
        module.register_buffer(f"{name}_{suffix}", vector)
    setattr(module, name, weight.data)
    module.register_forward_pre_hook(hook)
    return module


def remove_spectral_norm(module: Any, name: str = "weight") -> Any:
    """Make the weight a plain parameter again."""
    return _SpectralNorm.remove(module, name, "orig u v")


def parameters_to_vector(parameters: Iterable[ms.Tensor]) -> ms.Tensor:
    """Join parameters into one vector."""
    return mint.cat([parameter.reshape(-1) for parameter in parameters])


def vector_to_parameters(vec: ms.Tensor, parameters: Iterable[ms.Tensor]) -> None:
    """Fill parameters from one vector."""
    start = 0
    for parameter in parameters:
        _store(parameter, vec[start : start + parameter.size].reshape(parameter.shape))
        start += parameter.size


def consume_prefix_in_state_dict_if_present(state_dict: Any, prefix: str) -> None:
    """Take a prefix off the keys that have it."""
    for key in [key for key in state_dict if key.startswith(prefix)]:
        state_dict[key.removeprefix(prefix)] = state_dict.pop(key)


def _as_tuple(count: int, x: Any) -> tuple[Any, ...]:
    """Keep a sequence's items, and repeat anything else."""
    return tuple(x if isinstance(x, Iterable) else [x] * count)


def ntuple(n: int, name: str = "parse") -> Any:
    """Make a function that repeats a lone value `n` times."""
    return functools.partial(_as_tuple, n)


as_single = ntuple(1)
as_pair = ntuple(2)
as_triple = ntuple(3)
as_quadruple = ntuple(4)
