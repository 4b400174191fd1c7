"""Fourier transforms."""

from collections.abc import Callable, Sequence
from typing import Any

import paddle

from .dispatch import _tensor_method
from .operands import _deliver, _promoted, _whole


def _over_axes(transform: Callable[..., Any], default: Any = None) -> Callable[..., Any]:
    """Let `transform` take a single size or axis, and -1 for a size that stays."""

    def call(
        input: Any, s: Any = None, dim: Any = default, norm: str | None = None, *, out: Any = None
    ) -> paddle.Tensor:
        s, dim = (x if x is None or isinstance(x, Sequence) else [x] for x in (s, dim))
        dim = range(-(input.ndim if s is None else len(s)), 0) if dim is None else dim
        if s is not None:
            is_last_kept = s[-1] == -1
            s = [input.shape[d] if n == -1 else _whole(n) for n, d in zip(s, dim, strict=True)]
            if transform in (paddle.fft.irfftn, paddle.fft.hfftn) and is_last_kept:
                s[-1] = 2 * (s[-1] - 1)
        return _deliver(transform(input, s, list(dim), norm or "backward"), out)

    return call


fft_fft2 = _over_axes(paddle.fft.fftn, (-2, -1))
fft_fftn = _over_axes(paddle.fft.fftn)
fft_ifft2 = _over_axes(paddle.fft.ifftn, (-2, -1))
fft_ifftn = _over_axes(paddle.fft.ifftn)
fft_rfft2 = _over_axes(paddle.fft.rfftn, (-2, -1))
fft_rfftn = _over_axes(paddle.fft.rfftn)
fft_irfft2 = _over_axes(paddle.fft.irfftn, (-2, -1))
fft_irfftn = _over_axes(paddle.fft.irfftn)
fft_hfft2 = _over_axes(paddle.fft.hfftn, (-2, -1))
fft_hfftn = _over_axes(paddle.fft.hfftn)
fft_ihfft2 = _over_axes(paddle.fft.ihfftn, (-2, -1))
fft_ihfftn = _over_axes(paddle.fft.ihfftn)


def _rolled_by_half(x: paddle.Tensor, dim: Any, direction: int) -> paddle.Tensor:
    """Roll each of these axes, or all, by half its length."""
    axes = list(range(x.ndim) if dim is None else dim if isinstance(dim, Sequence) else [dim])
    return (
        paddle.roll(x, [direction * (x.shape[a] // 2) for a in axes], axes) if axes else x.clone()
    )


def fft_fftshift(input: paddle.Tensor, dim: Any = None) -> paddle.Tensor:
    """Paddle's fails on a single axis, and on axis -1."""
    return _rolled_by_half(input, dim, 1)


def fft_ifftshift(input: paddle.Tensor, dim: Any = None) -> paddle.Tensor:
    """Paddle's fails on a single axis, and on axis -1."""
    return _rolled_by_half(input, dim, -1)


def _extended(signal: paddle.Tensor, width: int, mode: str) -> paddle.Tensor:
    """Pad both ends of the last axis, for any rank and dtype."""
    n = signal.shape[-1]
    if mode == "constant":
        zeros = paddle.zeros([*signal.shape[:-1], width], signal.dtype)
        return paddle.concat([zeros, signal, zeros], -1)
    steps = paddle.arange(-width, n + width)
    sources = {
        "reflect": n - 1 - (n - 1 - steps.abs()).abs(),
        "replicate": steps.clip(0, n - 1),
        "circular": steps % n,
    }
    return signal.index_select(sources[mode], signal.ndim - 1)


def _frame_window(window: Any, win_length: int | None, n_fft: int, dtype: Any) -> paddle.Tensor:
    """Centre the window in a column as long as a frame."""
    window = paddle.ones([_whole(win_length or n_fft)], dtype) if window is None else window
    spare = n_fft - len(window)
    return _extended(window, spare - spare // 2, "constant")[spare % 2 :].unsqueeze(-1)


def stft(
    input: paddle.Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: paddle.Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> paddle.Tensor:
    """Take every padding mode, a signal shorter than a frame, and real output."""
    if center:
        input = _extended(input, n_fft // 2, pad_mode)
    elif align_to_window:
        spare = n_fft - (win_length or n_fft)
        input = _extended(input, spare - spare // 2, "constant")[..., spare % 2 :]
    frames = paddle.signal.frame(input, n_fft, hop_length or n_fft // 4)
    frames, window = _promoted(frames, _frame_window(window, win_length, n_fft, input.dtype))
    is_half = not frames.is_complex() if onesided is None else onesided
    transform = paddle.fft.rfft if is_half else paddle.fft.fft
    spectrum = transform(frames * window, axis=-2, norm="ortho" if normalized else "backward")
    return spectrum if return_complex in (None, True) else paddle.as_real(spectrum)


def istft(
    input: paddle.Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: paddle.Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> paddle.Tensor:
    """Infer `onesided`, and pad up to `length`, neither of which Paddle does."""
    n_fft, norm = _whole(n_fft), "ortho" if normalized else "backward"
    hop = n_fft // 4 if hop_length is None else _whole(hop_length)
    if return_complex:
        frames = paddle.fft.ifft(input, axis=-2, norm=norm)
    else:  # reads the first half, whether or not the second is there
        frames = paddle.fft.irfft(input, n_fft, -2, norm)
    frames, window = _promoted(frames, _frame_window(window, win_length, n_fft, frames.dtype))
    signal = paddle.signal.overlap_add(frames * window, hop)
    envelope = paddle.signal.overlap_add((window * window).expand(frames.shape[-2:]), hop)
    start = n_fft // 2 if center else 0
    end = len(envelope) - start if length is None else start + _whole(length)
    if envelope[start:end].abs().min() < 1e-11:
        raise RuntimeError("The windows do not cover the whole signal.")
    signal = signal[..., start:end] / envelope[start:end]
    missing = end - start - signal.shape[-1]
    return _extended(signal, missing, "constant")[..., missing:] if missing else signal


tensor_stft = _tensor_method("stft")(stft)
tensor_istft = _tensor_method("istft")(istft)
