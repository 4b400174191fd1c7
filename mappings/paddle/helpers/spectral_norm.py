"""Weights divided by their largest singular value, which power iteration estimates."""

from typing import Any

import paddle

from .parametrizations import register_parametrization


class _PowerIteration:
    """Estimates the largest singular value of a weight that is read as a matrix."""

    def __init__(self, module: Any, steps: int, eps: float, dim: int | None) -> None:
        if steps <= 0:
            raise ValueError("n_power_iterations must be positive")
        nn = paddle.nn
        transposed = nn.Conv1DTranspose, nn.Conv2DTranspose, nn.Conv3DTranspose
        self.steps, self.eps = steps, float(eps)
        self.dim = int(isinstance(module, transposed)) if dim is None else dim

    def matrix(self, weight: paddle.Tensor) -> paddle.Tensor:
        return weight.moveaxis(self.dim, 0).reshape([weight.shape[self.dim], -1])

    def unit(self, vector: paddle.Tensor) -> paddle.Tensor:
        return vector / vector.square().sum().sqrt().clip(min=self.eps)

    def start(self, weight: paddle.Tensor) -> list[paddle.Tensor]:
        return [self.unit(paddle.randn([n], weight.dtype)) for n in self.matrix(weight).shape]

    def refine(self, matrix: paddle.Tensor, first: Any, second: Any, steps: int) -> None:
        """Update both vectors in place, `first` from `second` and then the other way."""
        for _ in range(steps):
            first.set_value(self.unit(matrix.detach() @ second))
            second.set_value(self.unit(first @ matrix.detach()))

    def divide(self, weight: paddle.Tensor, u: paddle.Tensor, v: paddle.Tensor) -> paddle.Tensor:
        # The product is a new tensor, so that a later call cannot spoil this one's backward pass.
        return weight / (self.matrix(weight) * (u[:, None] * v)).sum()


class _SpectralNormHook:
    """The hook that rebuilds a weight before each call."""

    def __init__(self, name: str, power: _PowerIteration) -> None:
        self.name, self.power = name, power

    def compute(self, module: paddle.nn.Layer, is_refining: bool) -> paddle.Tensor:
        weight, u, v = (getattr(module, f"{self.name}_{end}") for end in ("orig", "u", "v"))
        self.power.refine(self.power.matrix(weight).T, v, u, self.power.steps * is_refining)
        return self.power.divide(weight, u, v)

    def __call__(self, module: paddle.nn.Layer, inputs: Any) -> None:
        vars(module)[self.name] = self.compute(module, module.training)  # not a buffer


def spectral_norm(
    module: Any,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> Any:
    """Read a Linear weight in torch's layout, and keep the very parameter as `weight_orig`."""
    power = _PowerIteration(module, n_power_iterations, eps, dim)
    weight = module._parameters.pop(name)
    module.register_parameter(f"{name}_orig", weight)
    for end, vector in zip("uv", power.start(weight), strict=True):
        module.register_buffer(f"{name}_{end}", vector)
    vars(module)[name] = weight.detach()  # shares memory, so that initialisers reach the original
    module.register_forward_pre_hook(_SpectralNormHook(name, power))
    return module


def remove_spectral_norm(module: Any, name: str = "weight") -> Any:
    """Undo the `spectral_norm` helper."""
    for key, hook in module._forward_pre_hooks.items():
        if type(hook).__name__ == "_SpectralNormHook" and hook.name == name:
            weight = hook.compute(module, False).detach()
            del module._forward_pre_hooks[key]
            for end in ("orig", "u", "v"):
                delattr(module, f"{name}_{end}")
            setattr(module, name, paddle.nn.Parameter(weight))
            return module
    raise ValueError(f"spectral_norm of '{name}' not found in {module}")


class _SpectralNorm(paddle.nn.Layer):
    """The same as a parametrization, which starts from a refined estimate."""

    def __init__(self, weight: paddle.Tensor, power: _PowerIteration) -> None:
        super().__init__()
        self.power = power
        if weight.ndim > 1:
            for name, vector in zip(("_u", "_v"), power.start(weight), strict=True):
                self.register_buffer(name, vector)
            power.refine(power.matrix(weight), self._u, self._v, 15)

    def forward(self, weight: paddle.Tensor) -> paddle.Tensor:
        power = self.power
        if weight.ndim == 1:
            return power.unit(weight)
        power.refine(power.matrix(weight), self._u, self._v, power.steps * self.training)
        return power.divide(weight, self._u, self._v)

    def right_inverse(self, value: paddle.Tensor) -> paddle.Tensor:
        return value


def parametrizations_spectral_norm(
    module: Any,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> Any:
    """Keep torch's state-dict keys, and recompute the weight at each read."""
    power = _PowerIteration(module, n_power_iterations, eps, dim)
    return register_parametrization(module, name, _SpectralNorm(getattr(module, name), power))
