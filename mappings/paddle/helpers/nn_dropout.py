"""Dropout."""

from collections.abc import Callable

import paddle

from .nn_common import _overwrite


def dropout(
    input: paddle.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> paddle.Tensor:
    """Take `training` third, where Paddle takes an axis, and work in place wherever torch can."""
    return _overwrite(input, paddle.nn.functional.dropout(input, p if training else 0), inplace)


def _kept(input: paddle.Tensor, p: float, axes: int) -> paddle.Tensor:
    """Draw ones and zeros for the first `axes` axes, to be broadcast over the rest."""
    if not 0 <= p <= 1:
        raise ValueError(f"a dropout probability must lie between 0 and 1, and {p} does not")
    shape = [size if axis < axes else 1 for axis, size in enumerate(input.shape)]
    return (paddle.rand(shape, "float32") < 1 - p).astype(input.dtype)


def _channel_dropout(input: paddle.Tensor, p: float, axes: int, inplace: bool) -> paddle.Tensor:
    """Drop whole channels, which the first `axes` axes index."""
    if not p:
        return input
    return _overwrite(input, input * (_kept(input, p, axes) / (1 - p or 1)), inplace)


def _alpha_dropout(input: paddle.Tensor, p: float, axes: int, inplace: bool) -> paddle.Tensor:
    """Set what is dropped to SELU's lower limit, then restore the mean and the variance."""
    if not p:
        return input
    limit, kept = -1.7580993408473766, _kept(input, p, axes)
    scale = 0 if p == 1 else ((1 - p) * (1 + p * limit**2)) ** -0.5
    return _overwrite(input, (input * kept + limit * (1 - kept - p)) * scale, inplace)


def dropout1d(
    input: paddle.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> paddle.Tensor:
    """Draw for each sample, where Paddle drops the same channels from the whole batch."""
    return _channel_dropout(input, p if training else 0, input.ndim - 1, inplace)


def dropout2d(
    input: paddle.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and inputs of any rank."""
    return _channel_dropout(input, p if training else 0, 2, inplace)


def dropout3d(
    input: paddle.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and unbatched inputs."""
    return _channel_dropout(input, p if training else 0, 2 if input.ndim == 5 else 1, inplace)


def alpha_dropout(
    input: paddle.Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and drop nothing by default."""
    return _alpha_dropout(input, p if training else 0, input.ndim, inplace)


def feature_alpha_dropout(
    input: paddle.Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> paddle.Tensor:
    """Take torch's `inplace`, and drop nothing by default."""
    return _alpha_dropout(input, p if training else 0, 2, inplace)


def _raw_form(
    function: Callable[..., paddle.Tensor], inplace: bool = False
) -> Callable[..., paddle.Tensor]:
    """Make the top-level form of a dropout, whose flag is called `train`."""

    def call(input: paddle.Tensor, p: float, train: bool) -> paddle.Tensor:
        return function(input, p, train, inplace)

    return call


raw_dropout = _raw_form(dropout)
raw_dropout_ = _raw_form(dropout, inplace=True)
raw_feature_dropout = _raw_form(dropout2d)
raw_feature_dropout_ = _raw_form(dropout2d, inplace=True)
raw_alpha_dropout = _raw_form(alpha_dropout)
raw_alpha_dropout_ = _raw_form(alpha_dropout, inplace=True)
raw_feature_alpha_dropout = _raw_form(feature_alpha_dropout)
raw_feature_alpha_dropout_ = _raw_form(feature_alpha_dropout, inplace=True)


def native_dropout(
    input: paddle.Tensor, p: float, train: bool | None
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Also return the mask, which Paddle keeps to itself."""
    p = p if train or train is None else 0
    kept = _kept(input, p, input.ndim)
    return input * kept / (1 - p or 1), kept.astype("bool")


class Dropout(paddle.nn.Dropout):
    """Works in place wherever torch can."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return dropout(input, self.p, self.training, self.inplace)


class _Dropout(paddle.nn.Layer):
    """A dropout layer with torch's arguments."""

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        paddle.nn.Layer.__init__(self)
        self.p, self.inplace = p, inplace

    def extra_repr(self) -> str:
        return f"p={self.p}, inplace={self.inplace}"


class Dropout1d(_Dropout):
    """Paddle has no such layer."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return dropout1d(input, self.p, self.training, self.inplace)


class Dropout2d(_Dropout, paddle.nn.Dropout2D):
    """Takes torch's `inplace`, and drops what torch drops."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return dropout2d(input, self.p, self.training, self.inplace)


class Dropout3d(_Dropout, paddle.nn.Dropout3D):
    """Takes torch's `inplace`, and drops what torch drops."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return dropout3d(input, self.p, self.training, self.inplace)


class AlphaDropout(_Dropout, paddle.nn.AlphaDropout):
    """Takes `inplace` and ignores it, as torch does."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return alpha_dropout(input, self.p, self.training)


class FeatureAlphaDropout(_Dropout, paddle.nn.FeatureAlphaDropout):
    """Takes `inplace` and ignores it, as torch does."""

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return feature_alpha_dropout(input, self.p, self.training)
