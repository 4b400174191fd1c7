"""torch.nn.init. MindSpore's initialisers make new tensors, and these write into the given one."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _constant, _store
from .tensor_random import _gaussian, _uniform


def uniform_(tensor: ms.Tensor, a: float = 0.0, b: float = 1.0, generator: Any = None) -> Any:
    """Fill with draws from `a` to `b`."""
    return _store(tensor, _uniform(tensor.shape, generator) * float(b - a) + float(a))


def normal_(tensor: ms.Tensor, mean: float = 0.0, std: float = 1.0, generator: Any = None) -> Any:
    """Fill with normal draws."""
    return _store(tensor, _gaussian(tensor.shape, generator) * float(std) + float(mean))


def trunc_normal_(
    tensor: ms.Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Any = None,
) -> Any:
    """Fill with normal draws that lie from `a` to `b`."""
    low, high = (math.erf((bound - mean) / std / math.sqrt(2)) for bound in (a, b))
    # An end of the range would become an outlier at `a` or `b`, however far off those are.
    edge = 1 - 2**-24
    quantiles = mint.clamp(_uniform(tensor.shape, generator) * (high - low) + low, -edge, edge)
    values = ops.erfinv(quantiles) * float(std * math.sqrt(2)) + float(mean)
    return _store(tensor, mint.clamp(values, float(a), float(b)))


def constant_(tensor: ms.Tensor, val: Any) -> Any:
    """Fill with one value."""
    value = val.item() if hasattr(val, "item") else val
    return _store(tensor, _constant(tensor.shape, value, tensor.dtype))


def zeros_(tensor: ms.Tensor) -> Any:
    """Fill with zeros."""
    return constant_(tensor, 0)


def ones_(tensor: ms.Tensor) -> Any:
    """Fill with ones."""
    return constant_(tensor, 1)


def eye_(tensor: ms.Tensor) -> Any:
    """Fill a matrix with the identity."""
    rows, columns = tensor.shape
    return _store(tensor, ops.arange(rows)[:, None] == ops.arange(columns))


def dirac_(tensor: ms.Tensor, groups: int = 1) -> Any:
    """Fill a convolution's weight so that it passes its channels through."""
    outputs, inputs, *kernel = tensor.shape
    if not 1 <= len(kernel) <= 3 or outputs % groups:
        raise ValueError("dirac_ takes 3 to 5 axes, the first of which divides into the groups")
    ones = (ops.arange(outputs) % (outputs // groups))[:, None] == ops.arange(inputs)
    for size in kernel:
        ones = mint.logical_and(ones[..., None], ops.arange(size) == size // 2)
    return _store(tensor, ones)


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """Give the factor on the deviation that suits an activation."""
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    gains = {"tanh": 5 / 3, "relu": math.sqrt(2), "selu": 0.75, "linear": 1, "sigmoid": 1}
    gains |= {f"conv{kind}{n}d": 1 for kind in ("", "_transpose") for n in (1, 2, 3)}
    if nonlinearity not in gains:
        raise ValueError(f"no gain is known for {nonlinearity!r}")
    return gains[nonlinearity]


def calculate_fans(tensor: ms.Tensor) -> tuple[int, int]:
    """Count the inputs of each output, and the outputs of each input."""
    if tensor.ndim < 2:
        raise ValueError("a fan needs a tensor of two axes or more")
    outputs, inputs, *kernel = tensor.shape
    return inputs * math.prod(kernel), outputs * math.prod(kernel)


def xavier_normal_(tensor: ms.Tensor, gain: float = 1.0, generator: Any = None) -> Any:
    """Fill with normal draws, scaled by both fans."""
    return normal_(tensor, 0, gain * math.sqrt(2 / sum(calculate_fans(tensor))), generator)


def xavier_uniform_(tensor: ms.Tensor, gain: float = 1.0, generator: Any = None) -> Any:
    """Fill with uniform draws, scaled by both fans."""
    bound = gain * math.sqrt(6 / sum(calculate_fans(tensor)))
    return uniform_(tensor, -bound, bound, generator)


def _kaiming_std(tensor: ms.Tensor, a: float, mode: str, nonlinearity: str) -> float:
    """Give the deviation that keeps the size of activations or of gradients."""
    fan = calculate_fans(tensor)[("fan_in", "fan_out").index(mode.lower())]
    return calculate_gain(nonlinearity, a) / math.sqrt(max(fan, 1))


def kaiming_normal_(
    tensor: ms.Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Any = None,
) -> Any:
    """Fill with normal draws, scaled by one fan."""
    return normal_(tensor, 0, _kaiming_std(tensor, a, mode, nonlinearity), generator)


def kaiming_uniform_(
    tensor: ms.Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Any = None,
) -> Any:
    """Fill with uniform draws, scaled by one fan."""
    bound = math.sqrt(3) * _kaiming_std(tensor, a, mode, nonlinearity)
    return uniform_(tensor, -bound, bound, generator)


def orthogonal_(tensor: ms.Tensor, gain: float = 1, generator: Any = None) -> Any:
    """Fill with orthonormal rows or columns, whichever are fewer."""
    columns, rows = calculate_fans(tensor)[0], tensor.shape[0]
    if not tensor.size:
        return tensor
    draws = _gaussian((max(rows, columns), min(rows, columns)), generator)
    q, r = ops.Qr()(draws.double() if tensor.dtype == ms.float64 else draws)
    q = q * mint.sign(ops.diagonal(r)) * float(gain)
    return _store(tensor, (q.T if rows < columns else q).reshape(tensor.shape))


def sparse_(tensor: ms.Tensor, sparsity: float, std: float = 0.01, generator: Any = None) -> Any:
    """Fill a matrix with normal draws, and a share of each column with zeros."""
    rows, _ = tensor.shape
    is_kept = ops.argsort(_uniform(tensor.shape, generator), 0) >= math.ceil(sparsity * rows)
    return _store(tensor, mint.where(is_kept, _gaussian(tensor.shape, generator) * float(std), 0))


def _reset_by_fan(fan: int, *weights: ms.Tensor | None) -> None:
    """Draw the weights that torch's layers start with."""
    bound = 1 / math.sqrt(fan) if fan else 0
    for weight in weights:
        if weight is not None:
            uniform_(weight, -bound, bound)
