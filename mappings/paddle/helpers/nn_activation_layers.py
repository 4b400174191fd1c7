"""Activations, as layers."""

from typing import Any

import paddle

from .nn_activations import (
    celu,
    elu,
    hardshrink,
    hardsigmoid,
    hardtanh,
    leaky_relu,
    log_softmax,
    prelu,
    rrelu,
    selu,
    silu,
    softmin,
    threshold,
)
from .nn_common import _overwrite, _parameter


class _InPlace(paddle.nn.Layer):
    """Adds torch's `inplace` to the Paddle activation that follows it among the bases."""

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return _overwrite(input, super().forward(input), self.inplace)


class ReLU(_InPlace, paddle.nn.ReLU):
    """Takes torch's `inplace`."""


class ReLU6(_InPlace, paddle.nn.ReLU6):
    """Takes torch's `inplace`."""


class Hardswish(_InPlace, paddle.nn.Hardswish):
    """Takes torch's `inplace`."""


class SiLU(paddle.nn.Silu):
    """Works in place wherever torch can."""

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return silu(input, self.inplace)


class LeakyReLU(paddle.nn.LeakyReLU):
    """Has torch's `inplace` and `negative_slope`."""

    def __init__(self, negative_slope: float = 0.01, inplace: bool = False) -> None:
        super().__init__(negative_slope)
        self.negative_slope, self.inplace = negative_slope, inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return leaky_relu(input, self.negative_slope, self.inplace)


class ELU(paddle.nn.ELU):
    """Has torch's `inplace` and `alpha`."""

    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__(alpha)
        self.alpha, self.inplace = alpha, inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return elu(input, self.alpha, self.inplace)


class PReLU(paddle.nn.PReLU):
    """Names its parameter `weight`, as torch does, where Paddle has `_weight`."""

    def __init__(
        self, num_parameters: int = 1, init: float = 0.25, device: Any = None, dtype: Any = None
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.num_parameters, self.init = num_parameters, init
        self.weight = _parameter([num_parameters], device, dtype)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        self.weight.data.fill_(self.init)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return prelu(input, self.weight)

    def extra_repr(self) -> str:
        return f"num_parameters={self.num_parameters}"


class Softmax(paddle.compat.nn.Softmax):
    """Has torch's `dim`, without which Paddle cannot print the layer."""

    def __init__(self, dim: int | None = None) -> None:
        super().__init__(dim)
        self.dim = dim

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return paddle.compat.nn.functional.softmax(input, self.dim)


class LogSoftmax(paddle.nn.LogSoftmax):
    """Uses torch's default axis, and does not clip at -64."""

    def __init__(self, dim: int | None = None) -> None:
        super().__init__(dim)
        self.dim = dim

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return log_softmax(input, self.dim)


class Mish(_InPlace, paddle.nn.Mish):
    """Takes torch's `inplace`."""


class Hardsigmoid(_InPlace, paddle.nn.Hardsigmoid):
    """Takes torch's `inplace`, and is as precise in float64."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return hardsigmoid(input, self.inplace)


class SELU(_InPlace, paddle.nn.SELU):
    """Takes torch's `inplace`, and is as precise in float64."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return selu(input, self.inplace)


class GLU(paddle.nn.GLU):
    """Has torch's name for the axis."""

    def __init__(self, dim: int = -1) -> None:
        super().__init__(dim)
        self.dim = dim


class CELU(paddle.nn.CELU):
    """Has torch's `inplace` and `alpha`."""

    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__(alpha)
        self.alpha, self.inplace = alpha, inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return celu(input, self.alpha, self.inplace)


class RReLU(paddle.nn.RReLU):
    """Has torch's `inplace` and attributes."""

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, inplace: bool = False) -> None:
        super().__init__(lower, upper)
        self.lower, self.upper, self.inplace = lower, upper, inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return rrelu(input, self.lower, self.upper, self.training, self.inplace)


class Threshold(paddle.nn.ThresholdedReLU):
    """Has torch's `inplace` and attributes."""

    def __init__(self, threshold: float, value: float, inplace: bool = False) -> None:
        super().__init__(threshold, value)
        self.threshold, self.value, self.inplace = threshold, value, inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return threshold(input, self.threshold, self.value, self.inplace)


class Hardshrink(paddle.nn.Hardshrink):
    """Has torch's `lambd`, and zeroes the values that equal it."""

    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__(lambd)
        self.lambd = lambd

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return hardshrink(input, self.lambd)


class Softshrink(paddle.nn.Softshrink):
    """Has torch's `lambd`."""

    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__(lambd)
        self.lambd = lambd

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return paddle.nn.functional.softshrink(input, self.lambd)


class Softplus(paddle.nn.Softplus):
    """Has torch's `beta` and `threshold`."""

    def __init__(self, beta: float = 1.0, threshold: float = 20.0) -> None:
        super().__init__(beta, threshold)
        self.beta, self.threshold = beta, threshold

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return paddle.nn.functional.softplus(input, self.beta, self.threshold)


class Softmin(paddle.nn.Layer):
    """Paddle has no softmin."""

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return softmin(input, self.dim)


class Hardtanh(paddle.nn.Hardtanh):
    """Has torch's `inplace`, and its names for the bounds."""

    def __init__(
        self,
        min_val: float = -1.0,
        max_val: float = 1.0,
        inplace: bool = False,
        min_value: float | None = None,
        max_value: float | None = None,
    ) -> None:
        low = min_val if min_value is None else min_value
        high = max_val if max_value is None else max_value
        super().__init__(low, high)
        self.min_val, self.max_val, self.inplace = low, high, inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return hardtanh(input, self.min_val, self.max_val, self.inplace)
