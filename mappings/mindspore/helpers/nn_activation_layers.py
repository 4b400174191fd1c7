"""Activation and dropout layers with torch's arguments and attributes."""

from typing import Any

import mindspore as ms
from mindspore import mint

from .nn_activations import (
    celu,
    elu,
    functional_log_softmax,
    functional_softmax,
    gelu,
    glu,
    hardshrink,
    hardsigmoid,
    hardswish,
    hardtanh,
    leaky_relu,
    logsigmoid,
    mish,
    precise_tanh,
    prelu,
    relu,
    relu6,
    rrelu,
    selu,
    silu,
    softmin,
    softplus,
    softshrink,
    softsign,
    tanhshrink,
    threshold,
)
from .nn_common import _new_weight
from .nn_dropout import (
    alpha_dropout,
    dropout,
    dropout1d,
    dropout2d,
    dropout3d,
    feature_alpha_dropout,
)
from .nn_init import constant_
from .nn_module import Module, _settings


@_settings
class ReLU(Module, mint.nn.ReLU):
    """Takes `inplace`."""

    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return relu(input, self.inplace)


@_settings
class SiLU(Module, mint.nn.SiLU):
    """Takes `inplace`."""

    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return silu(input, self.inplace)


@_settings
class Mish(Module, ms.nn.Mish):
    """Takes `inplace`."""

    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return mish(input, self.inplace)


@_settings
class SELU(Module, ms.nn.SeLU):
    """Takes `inplace`."""

    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return selu(input, self.inplace)


@_settings
class Hardswish(Module, ms.nn.HSwish):
    """Takes `inplace`."""

    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return hardswish(input, self.inplace)


@_settings
class Hardsigmoid(Module, ms.nn.HSigmoid):
    """Takes `inplace`."""

    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return hardsigmoid(input, self.inplace)


@_settings
class LeakyReLU(Module, ms.nn.LeakyReLU):
    """Has torch's slope of 0.01, where MindSpore's is 0.2."""

    negative_slope: float = 0.01
    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return leaky_relu(input, self.negative_slope, self.inplace)


@_settings
class ELU(Module, ms.nn.ELU):
    """Takes any `alpha`."""

    alpha: float = 1.0
    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return elu(input, self.alpha, self.inplace)


@_settings
class CELU(Module, ms.nn.CELU):
    """Takes `inplace`."""

    alpha: float = 1.0
    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return celu(input, self.alpha, self.inplace)


@_settings
class RReLU(Module, ms.nn.RReLU):
    """Is random in training only."""

    lower: float = 1 / 8
    upper: float = 1 / 3
    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return rrelu(input, self.lower, self.upper, self.training, self.inplace)


@_settings
class Threshold(Module, ms.nn.Threshold):
    """Takes `inplace`."""

    threshold: float
    value: float
    inplace: bool = False

    def construct(self, input: ms.Tensor) -> Any:
        return threshold(input, self.threshold, self.value, self.inplace)


@_settings
class Hardtanh(Module, ms.nn.Hardtanh):
    """Takes `inplace`, and the obsolete names of its bounds."""

    min_val: float = -1.0
    max_val: float = 1.0
    inplace: bool = False
    min_value: Any = None
    max_value: Any = None

    def __post_init__(self) -> None:
        for name in ("min_val", "max_val"):
            if (bound := self.__dict__.pop(f"{name}ue")) is not None:
                setattr(self, name, bound)

    def construct(self, input: ms.Tensor) -> Any:
        return hardtanh(input, self.min_val, self.max_val, self.inplace)


@_settings
class ReLU6(Module, ms.nn.ReLU6):
    """Takes `inplace`."""

    inplace: bool = False
    min_val, max_val = 0.0, 6.0

    def construct(self, input: ms.Tensor) -> Any:
        return relu6(input, self.inplace)


@_settings
class GELU(Module, ms.nn.GELU):
    """Is exact by default, where MindSpore's takes the tanh form."""

    approximate: str = "none"

    def construct(self, input: ms.Tensor) -> Any:
        return gelu(input, approximate=self.approximate)


@_settings
class GLU(Module, ms.nn.GLU):
    """Has torch's `dim`."""

    dim: int = -1

    def construct(self, input: ms.Tensor) -> Any:
        return glu(input, self.dim)


@_settings
class Softplus(Module):
    """A smooth ReLU."""

    beta: float = 1.0
    threshold: float = 20.0

    def construct(self, input: ms.Tensor) -> Any:
        return softplus(input, self.beta, self.threshold)


@_settings
class Hardshrink(Module, ms.nn.HShrink):
    """Takes float64 too."""

    lambd: float = 0.5

    def construct(self, input: ms.Tensor) -> Any:
        return hardshrink(input, self.lambd)


@_settings
class Softshrink(Module, ms.nn.SoftShrink):
    """Takes float64 too."""

    lambd: float = 0.5

    def construct(self, input: ms.Tensor) -> Any:
        return softshrink(input, self.lambd)


class Sigmoid(Module, ms.nn.Sigmoid):
    """MindSpore's layer with torch's methods."""

    def construct(self, input: ms.Tensor) -> Any:
        return mint.sigmoid(input)


class Tanh(Module, ms.nn.Tanh):
    """MindSpore's layer with torch's methods."""

    def construct(self, input: ms.Tensor) -> Any:
        return precise_tanh(input)


class LogSigmoid(Module, ms.nn.LogSigmoid):
    """MindSpore's layer with torch's methods."""

    def construct(self, input: ms.Tensor) -> Any:
        return logsigmoid(input)


class Softsign(Module, ms.nn.Softsign):
    """MindSpore's layer with torch's methods."""

    def construct(self, input: ms.Tensor) -> Any:
        return softsign(input)


class Tanhshrink(Module, ms.nn.Tanhshrink):
    """MindSpore's layer with torch's methods."""

    def construct(self, input: ms.Tensor) -> Any:
        return tanhshrink(input)


class Softmax2d(Module, ms.nn.Softmax2d):
    """MindSpore's layer with torch's methods."""

    def construct(self, input: ms.Tensor) -> Any:
        return functional_softmax(input, -3)


@_settings
class Softmax(Module, ms.nn.Softmax):
    """Takes torch's axis when it is given none."""

    dim: int | None = None

    def construct(self, input: ms.Tensor) -> Any:
        return functional_softmax(input, self.dim)


@_settings
class LogSoftmax(Module, ms.nn.LogSoftmax):
    """Takes torch's axis when it is given none."""

    dim: int | None = None

    def construct(self, input: ms.Tensor) -> Any:
        return functional_log_softmax(input, self.dim)


@_settings
class Softmin(Module, ms.nn.Softmin):
    """Takes torch's axis when it is given none."""

    dim: int | None = None

    def construct(self, input: ms.Tensor) -> Any:
        return softmin(input, self.dim)


class PReLU(Module, ms.nn.PReLU):
    """Keeps its slopes in `weight`."""

    def __init__(
        self, num_parameters: int = 1, init: float = 0.25, device: Any = None, dtype: Any = None
    ) -> None:
        super().__init__()
        self.weight = _new_weight([num_parameters], dtype, init)
        self.num_parameters, self.init = num_parameters, init

    def reset_parameters(self) -> None:
        constant_(self.weight, self.init)

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return prelu(input, self.weight)


@_settings
class DropoutNd(Module):
    """The base of the dropout layers, whose first argument is the share dropped."""

    p: float = 0.5
    inplace: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.p <= 1:
            raise ValueError(f"the share to drop must lie from 0 to 1, not be {self.p}")


class Dropout(DropoutNd, ms.nn.Dropout):
    """Drops single items."""

    def construct(self, input: ms.Tensor) -> Any:
        return dropout(input, self.p, self.training, self.inplace)


class Dropout1d(DropoutNd, ms.nn.Dropout1d):
    """Drops channels of sequences."""

    def construct(self, input: ms.Tensor) -> Any:
        return dropout1d(input, self.p, self.training, self.inplace)


class Dropout2d(DropoutNd, ms.nn.Dropout2d):
    """Drops channels of images."""

    def construct(self, input: ms.Tensor) -> Any:
        return dropout2d(input, self.p, self.training, self.inplace)


class Dropout3d(DropoutNd, ms.nn.Dropout3d):
    """Drops channels of volumes."""

    def construct(self, input: ms.Tensor) -> Any:
        return dropout3d(input, self.p, self.training, self.inplace)


class AlphaDropout(DropoutNd):
    """Keeps the mean and variance of SELU's outputs. Like torch's, it ignores `inplace`."""

    def construct(self, input: ms.Tensor) -> Any:
        return alpha_dropout(input, self.p, self.training)


class FeatureAlphaDropout(DropoutNd):
    """AlphaDropout of whole channels."""

    def construct(self, input: ms.Tensor) -> Any:
        return feature_alpha_dropout(input, self.p, self.training)
