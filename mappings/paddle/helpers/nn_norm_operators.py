"""The normalisations at torch's top level, which underlie those of torch.nn.functional."""

from typing import Any

import paddle

from .nn_normalization import batch_norm, group_norm, instance_norm, layer_norm
from .operands import _deliver


def plain_batch_norm(
    input: paddle.Tensor,
    weight: paddle.Tensor | None,
    bias: paddle.Tensor | None,
    running_mean: paddle.Tensor | None,
    running_var: paddle.Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> paddle.Tensor:
    """Take the weights before the statistics, as torch.batch_norm does."""
    return batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)


def plain_instance_norm(
    input: paddle.Tensor,
    weight: paddle.Tensor | None,
    bias: paddle.Tensor | None,
    running_mean: paddle.Tensor | None,
    running_var: paddle.Tensor | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> paddle.Tensor:
    """Take the weights before the statistics, as torch.instance_norm does."""
    return instance_norm(
        input, running_mean, running_var, weight, bias, use_input_stats, momentum, eps
    )


def plain_group_norm(
    input: paddle.Tensor,
    num_groups: int,
    weight: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enabled: bool = True,
) -> paddle.Tensor:
    """Also take the switch for cuDNN, as torch.group_norm does."""
    return group_norm(input, num_groups, weight, bias, eps)


def plain_layer_norm(
    input: paddle.Tensor,
    normalized_shape: Any,
    weight: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enable: bool = True,
) -> paddle.Tensor:
    """Also take the switch for cuDNN, as torch.layer_norm does."""
    return layer_norm(input, normalized_shape, weight, bias, eps)


def _norm_statistics(values: paddle.Tensor, axes: list[int], eps: float) -> list[paddle.Tensor]:
    """Give the mean and the reciprocal deviation over `axes`."""
    mean = values.mean(axes, keepdim=True)
    return [mean, ((values - mean).square().mean(axes, keepdim=True) + eps).rsqrt()]


def native_batch_norm(
    input: paddle.Tensor,
    weight: paddle.Tensor | None,
    bias: paddle.Tensor | None,
    running_mean: paddle.Tensor | None,
    running_var: paddle.Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    *,
    out: Any = None,
) -> tuple[paddle.Tensor, ...]:
    """Also give the batch's statistics, which are empty unless training."""
    results = [batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)]
    if training:
        statistics = _norm_statistics(input.detach(), [0, *range(2, input.ndim)], eps)
        results += [statistic.flatten() for statistic in statistics]
    else:
        results += [paddle.empty([0], input.dtype) for _ in range(2)]
    return tuple(map(_deliver, results, out or [None] * 3))


def native_group_norm(
    input: paddle.Tensor,
    weight: paddle.Tensor | None,
    bias: paddle.Tensor | None,
    N: int,
    C: int,
    HxW: int,
    group: int,
    eps: float,
) -> tuple[paddle.Tensor, ...]:
    """Also give the statistics of each group."""
    mean, scale = _norm_statistics(input.reshape([N, group, C // group * HxW]), [2], eps)
    return group_norm(input, group, weight, bias, eps), mean.squeeze(2), scale.squeeze(2)


def native_layer_norm(
    input: paddle.Tensor,
    normalized_shape: Any,
    weight: paddle.Tensor | None,
    bias: paddle.Tensor | None,
    eps: float,
) -> tuple[paddle.Tensor, ...]:
    """Also give the statistics of each row."""
    mean, scale = _norm_statistics(input.detach(), list(range(-len(normalized_shape), 0)), eps)
    return layer_norm(input, normalized_shape, weight, bias, eps), mean, scale
