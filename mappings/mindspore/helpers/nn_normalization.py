"""Normalisation with torch's keys, momentum and running statistics."""

import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
from mindspore import mint

from .nn_common import _axis_sizes, _constant, _new_weight, _p_norm, _per_channel, _store
from .nn_init import ones_, zeros_
from .nn_module import Module, _described, _settings
from .nn_windows import _blend


def _standardized(input: ms.Tensor, axes: Sequence[int], eps: float) -> tuple[Any, Any, Any]:
    """Give the standardised input, its mean and its biased variance."""
    mean = mint.mean(input, tuple(axes), True)
    centred = input - mean
    variance = mint.mean(centred * centred, tuple(axes), True)
    return centred / mint.sqrt(variance + eps), mean, variance


def _scale_channels(input: ms.Tensor, weight: Any, bias: Any) -> ms.Tensor:
    """Apply a weight and a bias for each channel, where they are given."""
    scaled = input if weight is None else input * _per_channel(weight, input.ndim)
    return scaled if bias is None else scaled + _per_channel(bias, input.ndim)


def _by_statistics(
    input: ms.Tensor, axes: Any, running: tuple[Any, Any], measures: bool, rate: float, eps: float
) -> ms.Tensor:
    """Standardise by the running statistics, or by the input's own and move those towards them."""
    if not measures:
        mean, variance = (_per_channel(value.data, input.ndim) for value in running)
        return (input - mean) / mint.sqrt(variance + eps)
    count = math.prod(input.shape[axis] for axis in axes)
    if count == 1:
        raise ValueError(f"training needs more than one value for each channel, in {input.shape}")
    result, mean, variance = _standardized(input, axes, eps)
    for old, new in zip(running, (mean.data, variance.data * (count / (count - 1))), strict=True):
        if old is not None and input.size:
            _store(old, old.data * (1 - rate) + mint.mean(new, 0).reshape(-1) * rate)
    return result


def batch_norm(
    input: ms.Tensor,
    running_mean: Any,
    running_var: Any,
    weight: Any = None,
    bias: Any = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> ms.Tensor:
    """Normalise each channel over the batch."""
    axes, running = (0, *range(2, input.ndim)), (running_mean, running_var)
    result = _by_statistics(input, axes, running, training, momentum, eps)
    return _scale_channels(result, weight, bias)


def instance_norm(
    input: ms.Tensor,
    running_mean: Any = None,
    running_var: Any = None,
    weight: Any = None,
    bias: Any = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> ms.Tensor:
    """Normalise each channel of each sample."""
    axes, running = range(2, input.ndim), (running_mean, running_var)
    result = _by_statistics(input, axes, running, use_input_stats, momentum, eps)
    return _scale_channels(result, weight, bias)


def group_norm(
    input: ms.Tensor, num_groups: int, weight: Any = None, bias: Any = None, eps: float = 1e-5
) -> ms.Tensor:
    """Normalise each group of channels of each sample."""
    if input.shape[1] % num_groups:
        raise RuntimeError(f"{input.shape[1]} channels make no {num_groups} groups")
    groups = input.reshape(len(input), int(num_groups), math.prod(input.shape[1:]) // num_groups)
    return _scale_channels(_standardized(groups, [2], eps)[0].reshape(input.shape), weight, bias)


def _last_axes(input: ms.Tensor, shape: Any) -> tuple[int, ...]:
    """Find the axes that a normalised shape stands for."""
    sizes = _axis_sizes(shape, 1)
    if input.shape[-len(sizes) :] != sizes:
        raise RuntimeError(f"an input of shape {input.shape} does not end in {sizes}")
    return tuple(range(input.ndim - len(sizes), input.ndim))


def layer_norm(
    input: ms.Tensor, normalized_shape: Any, weight: Any = None, bias: Any = None, eps: float = 1e-5
) -> ms.Tensor:
    """Normalise over the last axes."""
    result = _standardized(input, _last_axes(input, normalized_shape), eps)[0]
    result = result if weight is None else result * weight
    return result if bias is None else result + bias


def rms_norm(
    input: ms.Tensor, normalized_shape: Any, weight: Any = None, eps: float | None = None
) -> ms.Tensor:
    """Divide by the root of the mean square over the last axes."""
    if eps is None:
        eps = 2.0 ** (-52 if input.dtype == ms.float64 else -23)
    squares = mint.mean(input * input, _last_axes(input, normalized_shape), True)
    result = input / mint.sqrt(squares + eps)
    return result if weight is None else result * weight


def local_response_norm(
    input: ms.Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> ms.Tensor:
    """Divide by a power of the mean square over neighbouring channels."""
    count = input.shape[1]
    spans = (range(max(c - size // 2, 0), min(c + (size + 1) // 2, count)) for c in range(count))
    squares = _blend(input * input, 1, [[(c, alpha / size) for c in span] for span in spans])
    return input / (squares + k) ** beta


def normalize(
    input: ms.Tensor, p: float = 2.0, dim: Any = 1, eps: float = 1e-12, out: Any = None
) -> ms.Tensor:
    """Scale to a norm of 1 along `dim`."""
    result = input / mint.clamp(_p_norm(input, p, dim, True), min=eps)
    return result if out is None else _store(out, result)


class _Scaled(Module):
    """A normalisation that may have a weight and a bias."""

    def _make_weights(self, shape: Any, has_weight: bool, has_bias: bool, dtype: Any) -> None:
        for name, is_there in (("weight", has_weight), ("bias", has_weight and has_bias)):
            self.register_parameter(name, _new_weight(shape, dtype) if is_there else None)

    def reset_parameters(self) -> None:
        for name, fill in (("weight", ones_), ("bias", zeros_)):
            if getattr(self, name, None) is not None:
                fill(getattr(self, name))

    def extra_repr(self) -> str:
        sizes = "num_features num_groups num_channels normalized_shape"
        return _described(self, f"{sizes} eps momentum affine elementwise_affine")


class NormBase(_Scaled):
    """The base of the layers that keep running statistics."""

    _version = 2
    _ranks: Any = range(2, 9)

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__()
        self.num_features, self.affine = num_features, affine
        self.eps, self.momentum, self.track_running_stats = eps, momentum, track_running_stats
        self._make_weights([num_features], affine, bias, dtype)
        for name in ("running_mean", "running_var"):
            values = _constant([num_features], 0, dtype or ms.float32)
            self.register_buffer(name, values if track_running_stats else None)
        self.register_buffer("num_batches_tracked", ms.Tensor(0) if track_running_stats else None)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        if self.track_running_stats:
            zeros_(self.running_mean)
            ones_(self.running_var)
            zeros_(self.num_batches_tracked)

    def reset_parameters(self) -> None:
        self.reset_running_stats()
        super().reset_parameters()

    def _check_input_dim(self, input: ms.Tensor) -> None:
        if input.ndim not in self._ranks:
            raise ValueError(f"{self.__class__.__name__} takes no input of {input.ndim} axes")

    def _load_from_state_dict(self, state_dict: Any, prefix: str, metadata: Any, *rest: Any) -> Any:
        # Old checkpoints have no count.
        if metadata.get("version", 1) < 2 and self.track_running_stats:
            state_dict.setdefault(f"{prefix}num_batches_tracked", self.num_batches_tracked)
        super()._load_from_state_dict(state_dict, prefix, metadata, *rest)


class BatchNorm(NormBase, ms.nn.layer.normalization._BatchNorm):
    """Batch normalisation whose statistics are buffers, under torch's names."""

    num_batches_tracked: Any

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        self._check_input_dim(input)
        running, rate = (self.running_mean, self.running_var), self.momentum
        if self.training and not self.track_running_stats:
            running = None, None
        elif self.training and (count := self.num_batches_tracked) is not None:
            self.num_batches_tracked = count + 1
            rate = 1 / (int(count) + 1) if rate is None else rate
        measures = self.training or running[0] is None
        return batch_norm(input, *running, self.weight, self.bias, measures, rate or 0.0, self.eps)


class BatchNorm1d(BatchNorm, ms.nn.BatchNorm1d):
    """For vectors and sequences."""

    _ranks = 2, 3


class BatchNorm2d(BatchNorm, ms.nn.BatchNorm2d):
    """For images."""

    _ranks = (4,)


class BatchNorm3d(BatchNorm, ms.nn.BatchNorm3d):
    """For volumes."""

    _ranks = (5,)


class InstanceNorm(NormBase, ms.nn.layer.normalization._InstanceNorm):
    """Instance normalisation, for which MindSpore has no CPU kernel."""

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = False,
        track_running_stats: bool = False,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_features, eps, momentum, affine, track_running_stats, *args, **kwargs)

    def _get_no_batch_dim(self) -> int:
        return int(self._ranks[0])

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        self._check_input_dim(input)
        is_single = input.ndim == self._get_no_batch_dim()
        state = self.running_mean, self.running_var, self.weight, self.bias
        options = self.training or not self.track_running_stats, self.momentum or 0.0, self.eps
        result = instance_norm(input[None] if is_single else input, *state, *options)
        return result[0] if is_single else result


class InstanceNorm1d(InstanceNorm, ms.nn.InstanceNorm1d):
    """For sequences."""

    _ranks = 2, 3


class InstanceNorm2d(InstanceNorm, ms.nn.InstanceNorm2d):
    """For images."""

    _ranks = 3, 4


class InstanceNorm3d(InstanceNorm, ms.nn.InstanceNorm3d):
    """For volumes."""

    _ranks = 4, 5


class SyncBatchNorm(BatchNorm, ms.nn.SyncBatchNorm):
    """Normalises by this process's batch alone."""

    def __init__(self, *args: Any, process_group: Any = None, **kwargs: Any) -> None:
        super().__init__(*args[:5], *args[6:], **kwargs)
        self.process_group = args[5] if len(args) > 5 else process_group


class GroupNorm(_Scaled, mint.nn.GroupNorm):
    """MindSpore's layer with torch's methods."""

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__()
        if num_channels % num_groups:
            raise ValueError(f"{num_channels} channels make no {num_groups} groups")
        self.__dict__.update(
            num_groups=num_groups, num_channels=num_channels, eps=eps, affine=affine
        )
        self._make_weights([num_channels], affine, bias, dtype)
        self.reset_parameters()

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


class LayerNorm(_Scaled, ms.nn.LayerNorm):
    """Has `weight` and `bias`, and torch's epsilon."""

    def __init__(
        self,
        normalized_shape: Any,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.eps, self.elementwise_affine = eps, elementwise_affine
        self.normalized_shape = _axis_sizes(normalized_shape, 1)
        self._make_weights(self.normalized_shape, elementwise_affine, bias, dtype)
        self.reset_parameters()

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class RMSNorm(_Scaled):
    """Scales by the root of the mean square."""

    def __init__(
        self,
        normalized_shape: Any,
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.normalized_shape = shape = _axis_sizes(normalized_shape, 1)
        self.eps, self.elementwise_affine = eps, elementwise_affine
        self.register_parameter("weight", _new_weight(shape, dtype) if elementwise_affine else None)
        self.reset_parameters()

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        return rms_norm(x, self.normalized_shape, self.weight, self.eps)


@_settings
class LocalResponseNorm(Module, ms.nn.LRN):
    """Takes torch's window and any rank."""

    size: int
    alpha: float = 1e-4
    beta: float = 0.75
    k: float = 1.0

    def construct(self, input: ms.Tensor) -> ms.Tensor:
        return local_response_norm(input, self.size, self.alpha, self.beta, self.k)
