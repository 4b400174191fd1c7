"""Initialisers. Paddle's own return None, and the random ones skip `.data` and slices."""

import math
from typing import Any

import paddle

from .sampling import _drawing_from


def constant_(tensor: paddle.Tensor, val: Any) -> paddle.Tensor:
    """Return the tensor, where Paddle returns None."""
    tensor.data.fill_(val.item() if hasattr(val, "item") else val)
    return tensor


def zeros_(tensor: paddle.Tensor) -> paddle.Tensor:
    """Return the tensor, where Paddle returns None."""
    return constant_(tensor, 0)


def ones_(tensor: paddle.Tensor) -> paddle.Tensor:
    """Return the tensor, where Paddle returns None."""
    return constant_(tensor, 1)


def uniform_(
    tensor: paddle.Tensor, a: float = 0.0, b: float = 1.0, generator: Any = None
) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    if a == b:
        return constant_(tensor, a)
    with _drawing_from(generator):
        tensor.data.uniform_(float(a), float(b))
    return tensor


def normal_(
    tensor: paddle.Tensor, mean: float = 0.0, std: float = 1.0, generator: Any = None
) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    with _drawing_from(generator):
        tensor.data.normal_(float(mean), float(std))
    return tensor


def trunc_normal_(
    tensor: paddle.Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Any = None,
) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    scale = std * math.sqrt(2)
    low, high = math.erf((a - mean) / scale), math.erf((b - mean) / scale)
    spread = uniform_(paddle.empty(tensor.shape, "float64"), low, high, generator).erfinv()
    tensor.data[...] = (mean + scale * spread).clip(a, b).astype(tensor.dtype)
    return tensor


def calculate_fans(tensor: paddle.Tensor) -> tuple[int, int]:
    """Give fan-in and fan-out in torch's layout; Paddle swaps them for a matrix."""
    if tensor.ndim < 2:
        raise ValueError("fan-in and fan-out need a tensor of at least 2 dimensions")
    field = math.prod(tensor.shape[2:])
    return tensor.shape[1] * field, tensor.shape[0] * field


def xavier_uniform_(
    tensor: paddle.Tensor, gain: float = 1.0, generator: Any = None
) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    bound = gain * math.sqrt(6 / sum(calculate_fans(tensor)))
    return uniform_(tensor, -bound, bound, generator)


def xavier_normal_(
    tensor: paddle.Tensor, gain: float = 1.0, generator: Any = None
) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    return normal_(tensor, 0.0, gain * math.sqrt(2 / sum(calculate_fans(tensor))), generator)


def _kaiming_std(tensor: paddle.Tensor, a: float, mode: str, nonlinearity: str) -> float:
    """Give the deviation that Kaiming initialisation aims at."""
    fan = calculate_fans(tensor)[("fan_in", "fan_out").index(mode.lower())]
    return paddle.nn.init.calculate_gain(nonlinearity, a) / math.sqrt(max(fan, 1))


def kaiming_uniform_(
    tensor: paddle.Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Any = None,
) -> paddle.Tensor:
    """Use torch's fans, which Paddle swaps for a matrix, and return the tensor."""
    bound = math.sqrt(3) * _kaiming_std(tensor, a, mode, nonlinearity)
    return uniform_(tensor, -bound, bound, generator)


def kaiming_normal_(
    tensor: paddle.Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Any = None,
) -> paddle.Tensor:
    """Use torch's fans, which Paddle swaps for a matrix, and return the tensor."""
    return normal_(tensor, 0.0, _kaiming_std(tensor, a, mode, nonlinearity), generator)


def orthogonal_(tensor: paddle.Tensor, gain: float = 1, generator: Any = None) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    rows, columns = len(tensor), math.prod(tensor.shape[1:])
    tall = paddle.empty([max(rows, columns), min(rows, columns)], "float64")
    q, r = paddle.linalg.qr(normal_(tall, generator=generator))
    q = q * r.diagonal().sign() * gain  # the signs make every orientation equally likely
    tensor.data[...] = (q.T if rows < columns else q).reshape(tensor.shape).astype(tensor.dtype)
    return tensor


def eye_(tensor: paddle.Tensor) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    rows, columns = tensor.shape
    tensor.data[...] = paddle.eye(rows, columns).astype(tensor.dtype)
    return tensor


def dirac_(tensor: paddle.Tensor, groups: int = 1) -> paddle.Tensor:
    """Also fill `.data` and slices, and return the tensor."""
    outputs, inputs, *kernel = tensor.shape
    if outputs % groups or not 1 <= len(kernel) <= 3:
        raise ValueError("dirac_ needs a convolution's weight whose outputs divide into the groups")
    identity = paddle.eye(outputs // groups, inputs).tile([groups, 1]).astype(tensor.dtype)
    zeros_(tensor).data[(..., *(size // 2 for size in kernel))] = identity
    return tensor


def sparse_(
    tensor: paddle.Tensor, sparsity: float, std: float = 0.01, generator: Any = None
) -> paddle.Tensor:
    """Zero that fraction of each column of normal values, which Paddle has no initialiser for."""
    rows, columns = tensor.shape
    values = normal_(paddle.empty([rows, columns], tensor.dtype), 0.0, std, generator)
    is_kept = paddle.rand([rows, columns]).argsort(0) >= math.ceil(sparsity * rows)
    tensor.data[...] = paddle.where(is_kept, values, paddle.zeros_like(values))
    return tensor
