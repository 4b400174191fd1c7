"""Activations and dropout."""

from typing import Any

import paddle

from .nn_common import _overwrite, _parameter


def relu(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`, and integers."""
    output = paddle.nn.functional.relu(input) if input.is_floating_point() else input.clip(min=0)
    return _overwrite(input, output, inplace)


def leaky_relu(
    input: paddle.Tensor, negative_slope: float = 0.01, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and have its gradient at zero, which is the slope."""
    return _overwrite(input, paddle.where(input > 0, input, input * negative_slope), inplace)


def elu(input: paddle.Tensor, alpha: float = 1.0, inplace: bool = False) -> paddle.Tensor:
    """Take torch's `inplace`."""
    return _overwrite(input, paddle.nn.functional.elu(input, alpha), inplace)


def silu(input: paddle.Tensor, inplace: bool = False) -> paddle.Tensor:
    """Work in place wherever torch can."""
    return _overwrite(input, paddle.nn.functional.silu(input), inplace)


def relu_(input: paddle.Tensor) -> paddle.Tensor:
    """Work in place wherever torch can."""
    return relu(input, inplace=True)


def dropout(
    input: paddle.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> paddle.Tensor:
    """Take `training` third, where Paddle takes an axis, and work in place wherever torch can."""
    return _overwrite(input, paddle.nn.functional.dropout(input, p if training else 0), inplace)


def softmax(
    input: paddle.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> paddle.Tensor:
    """Take `dtype` fourth, as torch does."""
    return paddle.compat.nn.functional.softmax(input, dim, dtype)


def log_softmax(
    input: paddle.Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> paddle.Tensor:
    """Use torch's default axis, and keep results below -64, which Paddle clips."""
    axis = int(input.ndim not in (0, 1, 3)) if dim is None else dim
    values = input if dtype is None else input.astype(dtype)
    shifted = values - values.detach().max(axis=axis, keepdim=True)
    return shifted - shifted.logsumexp(axis, keepdim=True)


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
        shape = [-1] + [1] * (input.ndim - 2) if self.num_parameters > 1 else []
        return paddle.where(input > 0, input, input * self.weight.reshape(shape))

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


class Dropout(paddle.nn.Dropout):
    """Works in place wherever torch can."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return dropout(input, self.p, self.training, self.inplace)


class Dropout2d(paddle.nn.Dropout2D):
    """Takes torch's `inplace`, and inputs of any rank."""

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        super().__init__(p)
        self.inplace = inplace

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        output = paddle.nn.functional.dropout(input, self.p, [0, 1], self.training)
        return _overwrite(input, output, self.inplace)


class Mish(_InPlace, paddle.nn.Mish):
    """Takes torch's `inplace`."""


class Hardsigmoid(_InPlace, paddle.nn.Hardsigmoid):
    """Takes torch's `inplace`."""


class SELU(_InPlace, paddle.nn.SELU):
    """Takes torch's `inplace`."""


class GLU(paddle.nn.GLU):
    """Has torch's name for the axis."""

    def __init__(self, dim: int = -1) -> None:
        super().__init__(dim)
        self.dim = dim
