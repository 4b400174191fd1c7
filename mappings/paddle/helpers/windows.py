"""Window functions for signal processing."""

import math
from collections.abc import Callable
from typing import Any

import paddle

from .creation import _number, _placed, _result_dtype
from .operands import _whole


def _window(
    profile: Callable[[paddle.Tensor, int], paddle.Tensor],
    length: int,
    sym: Any = True,
    dtype: Any = None,
    **options: Any,
) -> paddle.Tensor:
    """Evaluate `profile(offsets, width)` around the middle; a periodic window is one wider."""
    width = length - 1 if sym or length == 1 else length
    offsets = paddle.arange(length, dtype="float64") - width / 2
    values = profile(offsets, max(width, 1)) if length else offsets
    return _placed(values.astype(_result_dtype(dtype, options)), **options)


def windows_general_cosine(M: int, *, a: Any, **options: Any) -> paddle.Tensor:
    """Paddle has no public window with these coefficients."""

    def profile(offsets: paddle.Tensor, width: int) -> paddle.Tensor:
        terms = [(offsets * (2 * math.pi * k / width)).cos() * float(c) for k, c in enumerate(a)]
        return paddle.add_n(terms) if M > 1 else paddle.ones_like(offsets)

    return _window(profile, M, **options)


def windows_general_hamming(M: int, *, alpha: Any = 0.54, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return windows_general_cosine(M, a=[alpha, 1 - alpha], **options)


def windows_hamming(M: int, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return windows_general_hamming(M, **options)


def windows_hann(M: int, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return windows_general_hamming(M, alpha=0.5, **options)


def windows_blackman(M: int, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return windows_general_cosine(M, a=[0.42, 0.5, 0.08], **options)


def windows_nuttall(M: int, **options: Any) -> paddle.Tensor:
    """Nuttall's minimum four-term window, with the arguments of torch.signal.windows."""
    return windows_general_cosine(M, a=[0.3635819, 0.4891775, 0.1365995, 0.0106411], **options)


def windows_bartlett(M: int, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return _window(lambda offsets, width: 1 - offsets.abs() * 2 / width, M, **options)


def windows_cosine(M: int, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return _window(lambda offsets, width: (offsets * math.pi / (width + 1)).cos(), M, **options)


def windows_gaussian(M: int, *, std: Any = 1.0, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""
    return _window(lambda offsets, _: (-((offsets / _number(std)) ** 2) / 2).exp(), M, **options)


def windows_exponential(
    M: int, *, center: Any = None, tau: Any = 1.0, **options: Any
) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""

    def profile(offsets: paddle.Tensor, _: int) -> paddle.Tensor:
        offsets = offsets if center is None else offsets - offsets[0] - _number(center)
        return (-offsets.abs() / _number(tau)).exp()

    return _window(profile, M, **options)


def windows_kaiser(M: int, *, beta: Any = 12.0, **options: Any) -> paddle.Tensor:
    """Take the arguments of torch.signal.windows."""

    def profile(offsets: paddle.Tensor, width: int) -> paddle.Tensor:
        peak = paddle.full([], _number(beta), "float64")
        height = (1 - (offsets * 2 / width) ** 2).abs().sqrt()
        return paddle.i0(peak * height) / paddle.i0(peak)

    return _window(profile, M, **options)


def hamming_window(
    window_length: Any, periodic: bool = True, alpha: Any = 0.54, beta: Any = 0.46, **options: Any
) -> paddle.Tensor:
    """Give 1 for a single point whatever the coefficients, as torch does."""
    return windows_general_cosine(
        _whole(window_length), a=[alpha, beta], sym=not periodic, **options
    )
