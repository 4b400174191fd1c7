"""Linear and bilinear layers."""

import itertools
from typing import Any

import paddle

from .nn_common import _parameter, _reset_uniform
from .nn_lazy_spatial import _give_shape, _LazyChannels
from .operands import _deliver


def linear(
    input: paddle.Tensor,
    weight: paddle.Tensor,
    bias: paddle.Tensor | None = None,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take torch's `out`."""
    return _deliver(paddle.compat.nn.functional.linear(input, weight, bias), out)


class Linear(paddle.compat.nn.Linear):
    """Starts from torch's initial weights."""

    def reset_parameters(self) -> None:
        _reset_uniform(self.weight.shape[1], self.weight, self.bias)


def bilinear(
    input1: paddle.Tensor,
    input2: paddle.Tensor,
    weight: paddle.Tensor,
    bias: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take inputs of any rank, and a bias with one axis."""
    halves = (input1 @ weight.transpose([1, 0, 2]).flatten(1)).unflatten(-1, weight.shape[::2])
    output = (halves * input2.unsqueeze(-2)).sum(-1)
    return output if bias is None else output + bias


class Bilinear(paddle.nn.Bilinear):
    """Has torch's initial weights and shape of bias, and takes inputs of any rank."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.in1_features, self.in2_features = in1_features, in2_features
        self.out_features = out_features
        self.weight = _parameter([out_features, in1_features, in2_features], device, dtype)
        self.register_parameter("bias", _parameter([out_features], device, dtype) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_uniform(self.in1_features, self.weight, self.bias)

    def forward(self, input1: paddle.Tensor, input2: paddle.Tensor) -> paddle.Tensor:
        return bilinear(input1, input2, self.weight, self.bias)

    def extra_repr(self) -> str:
        return f"{self.in1_features}, {self.in2_features}, {self.out_features}"


def grouped_mm(
    mat_a: paddle.Tensor,
    mat_b: paddle.Tensor,
    *,
    offs: paddle.Tensor | None = None,
    bias: paddle.Tensor | None = None,
    out_dtype: Any = None,
) -> paddle.Tensor:
    """Multiply group by group, as Paddle has no kernel for groups of unequal size."""
    if bias is not None:
        raise RuntimeError("grouped_mm takes no bias")
    if offs is None:
        output = mat_a @ mat_b
    else:
        groups = [slice(*ends) for ends in itertools.pairwise([0, *offs.tolist()])]
        if mat_b.ndim == 3:
            parts = [mat_a[group] @ b for group, b in zip(groups, mat_b, strict=True)]
            output = paddle.concat([*parts, mat_a[groups[-1].stop :] @ mat_b[0] * 0])
        elif mat_a.ndim == 3:
            parts = [a @ mat_b[:, group] for a, group in zip(mat_a, groups, strict=True)]
            output = paddle.concat([*parts, mat_a[0] @ mat_b[:, groups[-1].stop :] * 0], 1)
        else:
            output = paddle.stack([mat_a[:, group] @ mat_b[group] for group in groups])
    return output if out_dtype is None else output.astype(out_dtype)


class LazyLinear(_LazyChannels, Linear):
    """Learns `in_features` from its first input, and then becomes a Linear."""

    cls_to_become = Linear

    def __init__(
        self, out_features: int, bias: bool = True, device: Any = None, dtype: Any = None
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.in_features, self.out_features = 0, out_features
        self.weight = _parameter([out_features, 0], device, dtype)
        self.register_parameter("bias", _parameter([out_features], device, dtype) if bias else None)

    def initialize_parameters(self, input: paddle.Tensor) -> None:
        self.in_features = input.shape[-1]
        if self.has_uninitialized_params():
            _give_shape(self.weight, [self.out_features, self.in_features])
            self.reset_parameters()
