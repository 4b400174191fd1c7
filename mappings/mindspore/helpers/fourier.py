"""Fourier transforms over several axes, as one transform along each."""

from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import ops

from .creation import _created, arange
from .dispatch import _with_out
from .indexing import where
from .operands import _floated, _sizes
from .shapes import conj, roll


def _opposite(norm: Any) -> Any:
    return {None: "forward", "backward": "forward", "forward": "backward"}.get(norm, norm)


def _hfft(input: ms.Tensor, n: Any, dim: int, norm: Any) -> ms.Tensor:
    """`ops.hfft` does not conjugate a complex input."""
    return ops.irfft(conj(input), n, dim, _opposite(norm))


def _ihfft(input: ms.Tensor, n: Any, dim: int, norm: Any) -> ms.Tensor:
    """The gradient of `ops.ihfft` is wrong."""
    return conj(ops.rfft(input, n, dim, _opposite(norm)))


def _along_one(kernel: Callable[..., Any]) -> Callable[..., Any]:
    def transform(input: ms.Tensor, n: Any = None, dim: int = -1, norm: Any = None) -> ms.Tensor:
        return kernel(_floated(input), None if n is None else int(n), dim, norm)

    return _with_out(transform)


def _along_many(last: Any, others: Any, usual: Any, is_last_first: bool = True) -> Any:
    """`last` transforms the last axis. `usual` is the default of `dim`."""

    def transform(input: ms.Tensor, s: Any = None, dim: Any = usual, norm: Any = None) -> ms.Tensor:
        sizes = () if s is None else _sizes([s])
        axes = range(-(len(sizes) or input.ndim), 0) if dim is None else _sizes([dim])
        kernels = [*[others] * (len(axes) - 1), last]
        steps = list(zip(kernels, sizes or [None] * len(axes), axes, strict=True))
        result = _floated(input)
        for kernel, size, axis in reversed(steps) if is_last_first else steps:
            result = kernel(result, None if size == -1 else size, axis, norm)
        return result

    return _with_out(transform)


fft = _along_one(ops.fft)
ifft = _along_one(ops.ifft)
rfft = _along_one(ops.rfft)
irfft = _along_one(ops.irfft)
hfft = _along_one(_hfft)
ihfft = _along_one(_ihfft)
fft2 = _along_many(ops.fft, ops.fft, (-2, -1))
fftn = _along_many(ops.fft, ops.fft, None)
ifft2 = _along_many(ops.ifft, ops.ifft, (-2, -1))
ifftn = _along_many(ops.ifft, ops.ifft, None)
rfft2 = _along_many(ops.rfft, ops.fft, (-2, -1))
rfftn = _along_many(ops.rfft, ops.fft, None)
ihfft2 = _along_many(_ihfft, ops.ifft, (-2, -1))
ihfftn = _along_many(_ihfft, ops.ifft, None)
irfft2 = _along_many(ops.irfft, ops.ifft, (-2, -1), False)
irfftn = _along_many(ops.irfft, ops.ifft, None, False)
hfft2 = _along_many(_hfft, ops.fft, (-2, -1), False)
hfftn = _along_many(_hfft, ops.fft, None, False)


def _centred(input: ms.Tensor, dim: Any, direction: int) -> ms.Tensor:
    axes = range(input.ndim) if dim is None else _sizes([dim])
    return roll(input, [direction * (input.shape[axis] // 2) for axis in axes], axes)


@_with_out
def fftshift(input: ms.Tensor, dim: Any = None) -> ms.Tensor:
    return _centred(input, dim, 1)


@_with_out
def ifftshift(input: ms.Tensor, dim: Any = None) -> ms.Tensor:
    return _centred(input, dim, -1)


@_with_out
def fftfreq(n: int, d: float = 1.0, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    steps = arange(n, dtype=dtype or ms.float32)
    return _created(where(steps < (n + 1) // 2, steps, steps - n) / (n * d), **options)


@_with_out
def rfftfreq(n: int, d: float = 1.0, *, dtype: Any = None, **options: Any) -> ms.Tensor:
    return _created(arange(n // 2 + 1, dtype=dtype or ms.float32) / (n * d), **options)
