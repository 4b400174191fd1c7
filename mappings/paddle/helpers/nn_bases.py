"""The private bases and functions of torch.nn that models import."""

import copy
import functools
from collections.abc import Callable, Iterable
from typing import Any

import paddle

from .nn_common import _per_axis
from .nn_containers import ModuleList
from .nn_convolution import _Conv, _conv_margins
from .nn_normalization import _InstanceNorm


class ConvNd(_Conv, paddle.nn.layer.conv._ConvNd):
    """The base of torch's convolutions, for subclasses that bring their own `forward`."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any,
        padding: Any,
        dilation: Any,
        transposed: bool,
        output_padding: Any,
        groups: int,
        bias: bool,
        padding_mode: str,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        self._dims, self.transposed = len(kernel_size), transposed
        sizes = in_channels, out_channels, kernel_size, stride, padding, dilation
        super().__init__(*sizes, groups, bias, padding_mode, device, dtype)
        self.output_padding = _per_axis(output_padding, self._dims)


def conv_pad_widths(conv: Any) -> list[int]:
    """Give a convolution's padding in the order that `pad` takes."""
    margins = _conv_margins(conv.padding, conv.kernel_size, conv.dilation)
    return [width for pair in margins[::-1] for width in pair]


def conv_output_padding(
    conv: Any,
    input: paddle.Tensor,
    output_size: Any,
    stride: Any,
    padding: Any,
    kernel_size: Any,
    num_spatial_dims: int,
    dilation: Any = None,
) -> Any:
    """Find the cells that a transposed convolution must add to reach `output_size`."""
    if output_size is None:
        return conv.output_padding
    spans = [(k - 1) * (dilation[i] if dilation else 1) + 1 for i, k in enumerate(kernel_size)]
    return [
        output_size[i] - (input.shape[i] - 1) * stride[i] + 2 * padding[i] - spans[i]
        for i in range(-num_spatial_dims, 0)
    ]


def zero_padding_row(embedding: Any) -> None:
    """Clear the row that stands for padding, if there is one."""
    if embedding.padding_idx is not None:
        embedding.weight.data[embedding.padding_idx] = 0


class InstanceNorm(_InstanceNorm, paddle.nn.layer.norm._InstanceNormBase):
    """The base of torch's instance normalisations, whose subclasses say which rank they take."""

    @property
    def _ranks(self) -> Any:  # type: ignore[override]
        return self._get_no_batch_dim(), self._get_no_batch_dim() + 1


def _repeated(count: int, x: Any) -> tuple[Any, ...]:
    """Repeat a single value, and keep the items of a sequence."""
    return tuple(x) if isinstance(x, Iterable) else (x,) * count


def ntuple(n: int, name: str = "parse") -> Callable[[Any], tuple[Any, ...]]:
    """Make the function that repeats a single value `n` times."""
    return functools.partial(_repeated, n)


def as_single(x: Any) -> tuple[Any, ...]:
    """Put a single value in a tuple."""
    return _repeated(1, x)


def as_triple(x: Any) -> tuple[Any, ...]:
    """Repeat a single value three times."""
    return _repeated(3, x)


def as_quadruple(x: Any) -> tuple[Any, ...]:
    """Repeat a single value four times."""
    return _repeated(4, x)


def reverse_repeat_tuple(t: Any, n: int) -> tuple[Any, ...]:
    """Turn a convolution's padding into that of `pad`."""
    return sum(((item,) * n for item in reversed(t)), ())


def get_activation_fn(activation: str) -> Any:
    """Look up one of the two activations that a Transformer layer takes by name."""
    if activation not in ("relu", "gelu"):
        raise RuntimeError(f"the activation must be 'relu' or 'gelu', not {activation!r}")
    return getattr(paddle.nn.functional, activation)


def get_clones(module: paddle.nn.Layer, N: int) -> ModuleList:
    """List `N` independent copies of a layer."""
    return ModuleList(copy.deepcopy(module) for _ in range(N))
