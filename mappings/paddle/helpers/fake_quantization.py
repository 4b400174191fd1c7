"""Rounding to a quantization grid, with the gradient passed straight through."""

from typing import Any

import paddle


def fake_quantize_per_tensor_affine(
    input: paddle.Tensor, scale: Any, zero_point: Any, quant_min: int, quant_max: int
) -> paddle.Tensor:
    """Take a zero point, which Paddle's symmetric quanters lack."""
    scale, zero_point = (
        paddle.to_tensor(x).detach().astype("float32") for x in (scale, zero_point)
    )
    values = input.detach()
    levels = (values.astype("float32") * scale.reciprocal()).round() + zero_point
    kept = levels.clip(int(quant_min), int(quant_max))
    rounded = ((kept - zero_point) * scale).astype(input.dtype)
    through = paddle.where(kept == levels, input - values, paddle.zeros_like(values))
    return (rounded + through).reshape(input.shape)


def fake_quantize_per_channel_affine(
    input: paddle.Tensor,
    scale: paddle.Tensor,
    zero_point: paddle.Tensor,
    axis: int,
    quant_min: int,
    quant_max: int,
) -> paddle.Tensor:
    """Take zero points, which Paddle's symmetric quanters lack."""
    shape = [-1] + [1] * (input.ndim - 1 - axis % input.ndim)
    scale, zero_point = scale.reshape(shape), zero_point.reshape(shape)
    return fake_quantize_per_tensor_affine(input, scale, zero_point, quant_min, quant_max)
