"""Window functions and the short-time Fourier transform."""

import math
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .creation import _created, _steps, ones, zeros
from .elementwise import _times
from .indexing import index_select, view_as_real
from .operands import _cast
from .shapes import cat, tensor_unfold, transpose


def _window(length: int, periodic: bool, shape: Any, dtype: Any = None, **options: Any) -> Any:
    """`shape` gets points from -1 to 1."""
    points = _steps(length).double() * 2 / max(length - (not periodic), 1) - 1
    values = shape(points) if length > 1 else ones(length)
    return _created(values.astype(dtype or ms.float32), **options)


def _cosine_sum(*weights: float) -> Any:
    return lambda x: sum(_times(mint.cos(_times(x, k * math.pi)), w) for k, w in enumerate(weights))


def hamming_window(
    window_length: int, periodic: bool = True, alpha: float = 0.54, beta: float = 0.46, **how: Any
) -> ms.Tensor:
    return _window(window_length, periodic, _cosine_sum(alpha, beta), **how)


def hann_window(window_length: int, periodic: bool = True, **options: Any) -> ms.Tensor:
    return _window(window_length, periodic, _cosine_sum(0.5, 0.5), **options)


def blackman_window(window_length: int, periodic: bool = True, **options: Any) -> ms.Tensor:
    return _window(window_length, periodic, _cosine_sum(0.42, 0.5, 0.08), **options)


def bartlett_window(window_length: int, periodic: bool = True, **options: Any) -> ms.Tensor:
    return _window(window_length, periodic, lambda x: 1 - x.abs(), **options)


def kaiser_window(window_length: int, periodic: bool = True, beta: float = 12.0, **how: Any) -> Any:
    def shape(x: ms.Tensor) -> ms.Tensor:
        return ops.bessel_i0(_times((1 - x * x).sqrt(), beta)) / ops.bessel_i0(_cast(beta, x.dtype))

    return _window(window_length, periodic, shape, **how)


def _padded_ends(signal: ms.Tensor, width: int, mode: str) -> ms.Tensor:
    if mode == "constant":
        blank = zeros(*signal.shape[:-1], width, dtype=signal.dtype)
        return cat([blank, signal, blank], -1)
    last, places = signal.shape[-1] - 1, _steps(signal.shape[-1] + 2 * width) - width
    sources = {
        "reflect": last - (last - places.abs()).abs(),
        "replicate": places.clamp(0, last),
        "circular": places % (last + 1),
    }
    return index_select(signal, -1, sources[mode])


def stft(
    input: ms.Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Any = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> ms.Tensor:
    """`ops.stft` has no gradient."""
    window = ones(win_length or n_fft, dtype=input.dtype) if window is None else window
    margin = n_fft - window.size
    signal = _padded_ends(input, n_fft // 2, pad_mode) if center else input
    signal = _padded_ends(signal, margin // 2, "constant") if align_to_window else signal
    sides = [zeros(size, dtype=window.dtype) for size in (margin // 2, margin - margin // 2)]
    frames = tensor_unfold(signal, -1, n_fft, hop_length or n_fft // 4)
    frames = frames * _cast(cat([sides[0], window, sides[1]]), frames.dtype)
    kernel = ops.fft if onesided is False or frames.is_complex() else ops.rfft
    spectrum = transpose(kernel(frames, None, -1, "ortho" if normalized else None), -2, -1)
    return view_as_real(spectrum) if return_complex is False else spectrum
