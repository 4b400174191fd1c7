"""The building blocks of torchvision.ops."""

import math
from collections.abc import Sequence
from typing import Any

import paddle

from .nn_activation_layers import ReLU
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_common import _overwrite, _per_axis
from .nn_containers import Sequential
from .nn_convolution import Conv2d, Conv3d
from .nn_dropout import Dropout
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d, BatchNorm3d
from .nn_pooling import _max_pool
from .nn_state import _load_own


class ConvNormActivation(Sequential):
    """A convolution that keeps the size, then an optional normalisation and activation."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any = 3,
        stride: Any = 1,
        padding: Any = None,
        groups: int = 1,
        norm_layer: Any = BatchNorm2d,
        activation_layer: Any = ReLU,
        dilation: Any = 1,
        inplace: bool | None = True,
        bias: bool | None = None,
        conv_layer: Any = Conv2d,
    ) -> None:
        if padding is None:
            dims = max(len(_per_axis(kernel_size, 1)), len(_per_axis(dilation, 1)))
            axes = zip(_per_axis(kernel_size, dims), _per_axis(dilation, dims), strict=True)
            margins = tuple((size - 1) // 2 * gap for size, gap in axes)
            padding = margins if dims > 1 else margins[0]
        sizes = in_channels, out_channels, kernel_size, stride, padding
        has_bias = norm_layer is None if bias is None else bias
        super().__init__(conv_layer(*sizes, dilation=dilation, groups=groups, bias=has_bias))
        self.out_channels = out_channels
        if norm_layer is not None:
            self.append(norm_layer(out_channels))
        if activation_layer is not None:
            self.append(activation_layer(**{} if inplace is None else {"inplace": inplace}))


class Conv2dNormActivation(ConvNormActivation):
    """A convolution over images, with its normalisation and activation."""


class Conv3dNormActivation(ConvNormActivation):
    """A convolution over volumes, with its normalisation and activation."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if len(args) < 7:  # norm_layer is the seventh
            kwargs.setdefault("norm_layer", BatchNorm3d)
        kwargs["conv_layer"] = Conv3d
        super().__init__(*args, **kwargs)


class SqueezeExcitation(paddle.nn.Layer):
    """Weighs each channel by a gate computed from the means of all channels."""

    def __init__(
        self,
        input_channels: int,
        squeeze_channels: int,
        activation: Any = ReLU,
        scale_activation: Any = paddle.nn.Sigmoid,
    ) -> None:
        super().__init__()
        self.avgpool = AdaptiveAvgPool2d(1)
        self.fc1 = Conv2d(input_channels, squeeze_channels, 1)
        self.fc2 = Conv2d(squeeze_channels, input_channels, 1)
        self.activation, self.scale_activation = activation(), scale_activation()

    def _scale(self, input: paddle.Tensor) -> paddle.Tensor:
        return self.scale_activation(self.fc2(self.activation(self.fc1(self.avgpool(input)))))

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return input * self._scale(input)


class MLP(Sequential):
    """Linear layers with dropout; all but the last have a normalisation and an activation."""

    def __init__(
        self,
        in_channels: int,
        hidden_channels: Sequence[int],
        norm_layer: Any = None,
        activation_layer: Any = ReLU,
        inplace: bool | None = None,
        bias: bool = True,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        options = {} if inplace is None else {"inplace": inplace}
        widths = [in_channels, *hidden_channels]
        for depth, width in enumerate(hidden_channels, 1):
            self.append(Linear(widths[depth - 1], width, bias))
            if depth < len(hidden_channels):
                self.extend([] if norm_layer is None else [norm_layer(width)])
                self.append(activation_layer(**options))
            self.append(Dropout(dropout, **options))


class Permute(paddle.nn.Layer):
    """Reorders the axes."""

    def __init__(self, dims: Sequence[int]) -> None:
        super().__init__()
        self.dims = dims

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return x.transpose(list(self.dims))


class FrozenBatchNorm2d(paddle.nn.Layer):
    """Batch normalisation whose statistics, weight and bias are all fixed buffers."""

    def __init__(self, num_features: int, eps: float = 1e-5) -> None:
        super().__init__()
        self.eps = eps
        for name, value in {"weight": 1, "bias": 0, "running_mean": 0, "running_var": 1}.items():
            self.register_buffer(name, paddle.full([num_features], float(value)))

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *args: Any) -> None:
        state_dict.pop(f"{prefix}num_batches_tracked", None)  # an ordinary BatchNorm2d saves one
        _load_own(self, state_dict, prefix, *args)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        gain = self.weight * (self.running_var + self.eps).rsqrt()
        shift = self.bias - self.running_mean * gain
        return x * gain[None, :, None, None] + shift[None, :, None, None]


def stochastic_depth(
    input: paddle.Tensor, p: float, mode: str, training: bool = True
) -> paddle.Tensor:
    """Zero each row, or the whole batch, with probability `p`, and scale up what is kept."""
    if not 0 <= p <= 1:
        raise ValueError(f"p must be between 0 and 1, not {p}")
    if mode not in ("row", "batch"):
        raise ValueError(f"mode must be 'row' or 'batch', not {mode!r}")
    if p == 0 or not training:
        return input
    draws = paddle.rand([input.shape[0] if mode == "row" else 1] + [1] * (input.ndim - 1))
    return input * (draws >= p).astype(input.dtype) / (float(1 - p) or 1)


class StochasticDepth(paddle.nn.Layer):
    """Drops a residual branch at random while training."""

    def __init__(self, p: float, mode: str) -> None:
        super().__init__()
        self.p, self.mode = p, mode

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return stochastic_depth(input, self.p, self.mode, self.training)


def _drop_block(
    dims: int,
    input: paddle.Tensor,
    p: float,
    block_size: int,
    inplace: bool = False,
    eps: float = 1e-6,
    training: bool = True,
) -> paddle.Tensor:
    """Zero random blocks that cover about the fraction `p` of each channel."""
    if not 0 <= p <= 1:
        raise ValueError(f"p must be between 0 and 1, not {p}")
    if input.ndim != dims + 2:
        raise ValueError(f"expected an input with {dims + 2} axes, not {input.ndim}")
    if p == 0 or not training:
        return input
    side = min(block_size, *input.shape[2:])
    if side % 2 == 0:
        raise ValueError(f"the block size must be odd, not {side}")
    places = [length - side + 1 for length in input.shape[2:]]
    rate = p * math.prod(input.shape[2:]) / math.prod(places) / side**dims
    corners = (paddle.rand([*input.shape[:2], *places]) < rate).astype("float32")
    corners = paddle.compat.nn.functional.pad(corners, [side - 1] * 2 * dims)
    kept = 1 - _max_pool(dims, corners, side, 1)
    kept = kept * (math.prod(kept.shape) / (kept.sum() + eps))
    return _overwrite(input, input * kept.astype(input.dtype), inplace)


def drop_block2d(input: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Zero random squares of each channel."""
    return _drop_block(2, input, *args, **kwargs)


def drop_block3d(input: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Zero random cubes of each channel."""
    return _drop_block(3, input, *args, **kwargs)


class DropBlock2d(paddle.nn.Layer):
    """Zeroes random squares of each channel while training."""

    _dims = 2

    def __init__(self, p: float, block_size: int, inplace: bool = False, eps: float = 1e-6) -> None:
        super().__init__()
        self.p, self.block_size, self.inplace, self.eps = p, block_size, inplace, eps

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        options = self.p, self.block_size, self.inplace, self.eps, self.training
        return _drop_block(self._dims, input, *options)


class DropBlock3d(DropBlock2d):
    """Zeroes random cubes of each channel while training."""

    _dims = 3
