"""Normalisation layers."""

from typing import Any

import paddle

from .nn_common import _all_tracked, _parameter, _per_axis


def _move_average(running: paddle.Tensor | None, value: paddle.Tensor, momentum: float) -> None:
    """Move a running statistic towards `value`; Paddle's momentum weighs the old value instead."""
    if running is not None:
        running.data[...] = (1 - momentum) * running.data + momentum * value.astype(running.dtype)


def _both_terms(input: paddle.Tensor, weight: Any, bias: Any) -> list[paddle.Tensor]:
    """Fill in a missing weight or bias, without which Paddle's gradients are wrong."""
    dtype = next(tensor.dtype for tensor in (weight, bias, input) if tensor is not None)
    weight = paddle.ones(input.shape[1:2], dtype) if weight is None else weight
    bias = paddle.zeros(input.shape[1:2], dtype) if bias is None else bias
    return _all_tracked(input, weight, bias)


def batch_norm(
    input: paddle.Tensor,
    running_mean: Any,
    running_var: Any,
    weight: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> paddle.Tensor:
    """Keep torch's running statistics, whose variance is unbiased."""
    if input.size == 0:  # Paddle would turn the statistics into NaN
        return input.clone() + sum(term.sum() for term in (weight, bias) if term is not None)
    if input.ndim > 5:
        options = running_mean, running_var, weight, bias, training, momentum, eps
        return batch_norm(input.flatten(2), *options).reshape(input.shape)
    if training:
        if input.size == input.shape[1]:
            raise ValueError("Expected more than 1 value per channel when training")
        values = input.detach().astype("float64" if input.dtype == paddle.float64 else "float32")
        axes = [0, *range(2, input.ndim)]
        mean = values.mean(axes, keepdim=True)
        variance = (values - mean).square().sum(axes) / (input.size // input.shape[1] - 1)
        mean = mean.flatten()
        _move_average(running_mean, mean, momentum)
        _move_average(running_var, variance, momentum)
    else:
        mean, variance = running_mean.detach().clone(), running_var.detach().clone()
    _, weight, bias = _both_terms(mean[None], weight, bias)
    return paddle.nn.functional.batch_norm(
        input, mean, variance, weight, bias, bool(training), epsilon=eps
    )


def instance_norm(
    input: paddle.Tensor,
    running_mean: Any = None,
    running_var: Any = None,
    weight: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> paddle.Tensor:
    """Use and update the running statistics, which Paddle ignores."""
    if not use_input_stats:
        return batch_norm(input, running_mean, running_var, weight, bias, eps=eps)
    if running_mean is not None:
        values = input.detach().flatten(2)
        _move_average(running_mean, values.mean(2).mean(0), momentum)
        _move_average(running_var, values.var(2).mean(0), momentum)
    rows, weight, bias = _both_terms(input.flatten(2) if input.ndim > 5 else input, weight, bias)
    output = paddle.nn.functional.instance_norm(rows, weight=weight, bias=bias, eps=eps)
    return output.reshape(input.shape) if input.ndim > 5 else output


def group_norm(
    input: paddle.Tensor,
    num_groups: int,
    weight: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    eps: float = 1e-5,
) -> paddle.Tensor:
    """Stay precise where the mean is large, and have right gradients without a weight or a bias."""
    if input.size:  # Paddle takes the variance as E[x^2] - E[x]^2, which cancels
        groups = input.reshape([input.shape[0], num_groups, -1])
        input = (groups - groups.detach().mean(-1, keepdim=True)).reshape(input.shape)
    input, weight, bias = _both_terms(input, weight, bias)
    return paddle.nn.functional.group_norm(input, num_groups, epsilon=eps, weight=weight, bias=bias)


def layer_norm(
    input: paddle.Tensor,
    normalized_shape: Any,
    weight: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    eps: float = 1e-5,
) -> paddle.Tensor:
    """Take weights of several axes or frozen ones, unbatched inputs and any `eps`."""
    shape = list(_per_axis(normalized_shape, 1))
    if eps <= 1e-3 and len(shape) == 1 < input.ndim:
        input, weight, bias = _all_tracked(input, weight, bias)
        return paddle.nn.functional.layer_norm(input, shape, weight, bias, eps)
    if input.shape[-len(shape) :] != shape:
        raise RuntimeError(f"normalized_shape {shape} does not fit an input of {input.shape}")
    axes = list(range(-len(shape), 0))
    centred = input - input.mean(axes, keepdim=True)
    output = centred * (centred.square().mean(axes, keepdim=True) + eps).rsqrt()
    output = output if weight is None else output * weight
    return output if bias is None else output + bias


def rms_norm(
    input: paddle.Tensor,
    normalized_shape: Any,
    weight: paddle.Tensor | None = None,
    eps: float | None = None,
) -> paddle.Tensor:
    """Work on the CPU too, and default `eps` to the precision of the computation."""
    shape = list(_per_axis(normalized_shape, 1))
    if input.shape[-len(shape) :] != shape:
        raise RuntimeError(f"normalized_shape {shape} does not fit an input of {input.shape}")
    values = input.astype("float64" if input.dtype == paddle.float64 else "float32")
    eps = paddle.finfo(values.dtype).eps if eps is None else eps
    squares = values.square().mean(list(range(-len(shape), 0)), keepdim=True)
    output = values * (squares + eps).rsqrt()
    return (output if weight is None else output * weight).astype(input.dtype)


def local_response_norm(
    input: paddle.Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> paddle.Tensor:
    """Take torch's name for the input."""
    return paddle.nn.functional.local_response_norm(input, size, alpha, beta, k)


def normalize(
    input: paddle.Tensor, p: float = 2.0, dim: Any = 1, eps: float = 1e-12, out: Any = None
) -> paddle.Tensor:
    """Take several axes, and keep `eps` out of the norm's gradient."""
    axes = list(_per_axis(dim, 1))
    output = input / paddle.linalg.vector_norm(input, float(p), axes, True).clip(min=eps)
    return output if out is None else paddle.assign(output, out)


class _Affine(paddle.nn.Layer):
    """The optional weight and bias of a normalisation, under torch's names."""

    def __init__(self, shape: Any, affine: bool, bias: bool, device: Any, dtype: Any) -> None:
        paddle.nn.Layer.__init__(self)
        for name, wanted in ("weight", affine), ("bias", affine and bias):
            self.register_parameter(name, _parameter(shape, device, dtype) if wanted else None)

    def reset_parameters(self) -> None:
        for parameter, value in (self.weight, 1), (self.bias, 0):
            if parameter is not None:
                parameter.data.fill_(value)

    def extra_repr(self) -> str:
        return f"eps={self.eps}"


class _BatchNorm(_Affine):
    """Batch normalisation with torch's arguments, running statistics and state-dict keys."""

    _ranks: tuple[int, ...]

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
        super().__init__([num_features], affine, bias, device, dtype)
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.affine, self.track_running_stats = affine, track_running_stats
        for name, shape, kind in (
            ("running_mean", [num_features], dtype),
            ("running_var", [num_features], dtype),
            ("num_batches_tracked", [], paddle.int64),
        ):
            zeros = paddle.zeros(shape, dtype=kind, device=device)
            self.register_buffer(name, zeros if track_running_stats else None)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        if self.track_running_stats:
            self.running_mean.zero_()
            self.running_var.fill_(1)
            self.num_batches_tracked.zero_()

    def reset_parameters(self) -> None:
        self.reset_running_stats()
        super().reset_parameters()

    def _check_input_dim(self, input: paddle.Tensor) -> None:
        if input.ndim not in self._ranks:
            raise ValueError(f"expected an input whose rank is in {self._ranks}, not {input.ndim}")

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        self._check_input_dim(input)
        mean, variance, momentum = self.running_mean, self.running_var, self.momentum
        if self.training and not self.track_running_stats:
            mean = variance = None
        elif self.training and (count := self.num_batches_tracked) is not None:
            count.add_(paddle.ones_like(count))
            momentum = 1 / count.item() if momentum is None else momentum
        training = self.training or mean is None
        return batch_norm(
            input, mean, variance, self.weight, self.bias, training, momentum or 0.0, self.eps
        )


class _InstanceNorm(_BatchNorm):
    """Instance normalisation with torch's arguments: by default it has no weights."""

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

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        self._check_input_dim(input)
        batched = input.ndim == self._ranks[1]
        state = self.running_mean, self.running_var, self.weight, self.bias
        options = self.training or not self.track_running_stats, self.momentum or 0.0, self.eps
        output = instance_norm(input if batched else input[None], *state, *options)
        return output if batched else output[0]


class GroupNorm(_Affine, paddle.nn.GroupNorm):
    """Has torch's arguments and attributes."""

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
        if num_channels % num_groups:
            raise ValueError("num_channels must be divisible by num_groups")
        super().__init__([num_channels], affine, bias, device, dtype)
        self.num_groups, self.num_channels = num_groups, num_channels
        self.eps, self.affine = eps, affine
        self.reset_parameters()

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


class LayerNorm(_Affine, paddle.nn.LayerNorm):
    """Has torch's arguments and attributes, and weights of the normalised shape."""

    def __init__(
        self,
        normalized_shape: Any,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        shape = _per_axis(normalized_shape, 1)
        super().__init__(shape, elementwise_affine, bias, device, dtype)
        self.normalized_shape, self.eps, self.elementwise_affine = shape, eps, elementwise_affine
        self.reset_parameters()

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class RMSNorm(paddle.nn.Layer):
    """torch's RMSNorm, which Paddle has only as a function."""

    def __init__(
        self,
        normalized_shape: Any,
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        shape = _per_axis(normalized_shape, 1)
        self.normalized_shape, self.eps, self.elementwise_affine = shape, eps, elementwise_affine
        weight = _parameter(shape, device, dtype) if elementwise_affine else None
        self.register_parameter("weight", weight)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        if self.weight is not None:
            self.weight.data.fill_(1)

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        return rms_norm(input, self.normalized_shape, self.weight, self.eps)

    def extra_repr(self) -> str:
        return f"{self.normalized_shape}, eps={self.eps}"


class BatchNorm1d(_BatchNorm, paddle.nn.BatchNorm1D):
    """torch's BatchNorm1d, as an instance of Paddle's layer."""

    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm, paddle.nn.BatchNorm2D):
    """torch's BatchNorm2d, as an instance of Paddle's layer."""

    _ranks = (4,)


class BatchNorm3d(_BatchNorm, paddle.nn.BatchNorm3D):
    """torch's BatchNorm3d, as an instance of Paddle's layer."""

    _ranks = (5,)


class InstanceNorm1d(_InstanceNorm, paddle.nn.InstanceNorm1D):
    """torch's InstanceNorm1d, as an instance of Paddle's layer."""

    _ranks = (2, 3)


class InstanceNorm2d(_InstanceNorm, paddle.nn.InstanceNorm2D):
    """torch's InstanceNorm2d, as an instance of Paddle's layer."""

    _ranks = (3, 4)


class InstanceNorm3d(_InstanceNorm, paddle.nn.InstanceNorm3D):
    """torch's InstanceNorm3d, as an instance of Paddle's layer."""

    _ranks = (4, 5)


class BatchNorm(_BatchNorm, paddle.nn.layer.norm._BatchNormBase):
    """The base of torch's batch normalisations, for subclasses that take any rank."""

    _ranks = (2, 3, 4, 5)
