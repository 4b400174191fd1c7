"""Pooling with torch's strides, padding, rounding and indices."""

import math
from collections.abc import Iterable
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _axis_sizes, _store
from .nn_windows import _blend, _flat_cells, _pad_axis, _take_cells


def _pool_windows(
    input: ms.Tensor, rank: int, kernel: Any, stride: Any, padding: Any, gap: Any, ceil_mode: bool
) -> list[list[range]]:
    """List each axis's windows, which reach into the padding and not beyond."""
    if input.ndim - rank not in (1, 2):
        raise RuntimeError(f"pooling over {rank} axes takes no input of shape {input.shape}")
    options = (_axis_sizes(value, rank) for value in (kernel, stride or kernel, padding, gap))
    windows = []
    for size, k, step, margin, d in zip(input.shape[-rank:], *options, strict=True):
        reach = (k - 1) * d + 1
        last = size + margin - reach + (step - 1) * bool(ceil_mode)
        starts = range(-margin, min(last + 1, size), step)
        if not starts or 2 * margin > reach:
            raise RuntimeError(f"no window of {k} with padding {margin} fits {size} cells")
        windows.append([range(start, min(start + reach, size + margin), d) for start in starts])
    return windows


def _adaptive_windows(input: ms.Tensor, rank: int, output_size: Any) -> list[list[range]]:
    """Divide each axis into as many windows as asked for. None keeps its size."""
    counts = list(output_size) if isinstance(output_size, Iterable) else [output_size]
    windows = []
    for size, wanted in zip(input.shape[-rank:], counts * (rank // len(counts)), strict=True):
        n = size if wanted is None else int(wanted)
        windows.append([range(i * size // n, -(-(i + 1) * size // n)) for i in range(n)])
    return windows


def _largest(input: ms.Tensor, windows: list[list[range]], with_indices: bool) -> Any:
    """Take the first of the largest cells of each window."""
    rank = len(windows)
    filled: list[list[list[int]]] = []
    for rows, size in zip(windows, input.shape[-rank:], strict=True):
        inside = [[cell for cell in row if 0 <= cell < size] for row in rows]
        if not all(inside):  # a dilated window can miss the input, and finds -inf
            axis = input.ndim - rank + len(filled)
            input = _pad_axis(input, axis, 0, 1, "constant", -math.inf)
            inside = [row or [size] for row in inside]
        width = max(map(len, inside))
        filled.append([row + row[-1:] * (width - len(row)) for row in inside])
    cells = _flat_cells(filled, input.shape[-rank:])
    values, places = mint.max(_take_cells(input, cells, rank), -1)
    if not with_indices:
        return values
    firsts = ops.arange(0, cells.size, cells.shape[-1]).reshape(cells.shape[:-1])
    return values, ops.gather(cells.reshape(-1), firsts + places, 0)


def _averaged(
    input: ms.Tensor, windows: list[list[range]], counts_padding: bool = True, divisor: Any = None
) -> ms.Tensor:
    """Average each window, one axis at a time."""
    for axis, rows in enumerate(windows, input.ndim - len(windows)):
        taps = []
        for row in rows:
            inside = range(max(row.start, 0), min(row.stop, input.shape[axis]))
            share = 1.0 if divisor else 1 / len(row if counts_padding else inside)
            taps.append([(cell, share) for cell in inside])
        is_whole = rows == [range(input.shape[axis])] and not divisor
        input = mint.mean(input, axis, True) if is_whole else _blend(input, axis, taps)
    return input / divisor if divisor else input


def _max_pool(rank: int, always_indices: bool = False) -> Any:
    """Make torch's max pooling over this many axes."""

    def pool(
        input: ms.Tensor,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        dilation: Any = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any:
        windows = _pool_windows(input, rank, kernel_size, stride, padding, dilation, ceil_mode)
        return _largest(input, windows, return_indices or always_indices)

    return pool


def _avg_pool(rank: int) -> Any:
    """Make torch's average pooling over this many axes."""

    def pool(
        input: ms.Tensor,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
        *,
        out: Any = None,
    ) -> Any:
        windows = _pool_windows(input, rank, kernel_size, stride, padding, 1, ceil_mode)
        result = _averaged(input, windows, count_include_pad, divisor_override)
        return result if out is None else _store(out, result)

    return pool


def _lp_pool(rank: int) -> Any:
    """Make torch's pooling by a norm over this many axes."""

    def pool(
        input: ms.Tensor,
        norm_type: float,
        kernel_size: Any,
        stride: Any = None,
        ceil_mode: bool = False,
    ) -> Any:
        windows = _pool_windows(input, rank, kernel_size, stride, 0, 1, ceil_mode)
        if math.isinf(norm_type):
            sign = math.copysign(1, norm_type)
            return _largest(mint.abs(input) * sign, windows, False) * sign
        sums = _averaged(input**norm_type, windows) * math.prod(_axis_sizes(kernel_size, rank))
        return mint.where(sums == 0, 0, mint.where(sums == 0, 1, sums) ** (1 / norm_type))

    return pool


def _adaptive_avg_pool(rank: int) -> Any:
    """Make torch's adaptive average pooling over this many axes."""
    return lambda input, output_size: _averaged(input, _adaptive_windows(input, rank, output_size))


def _adaptive_max_pool(rank: int, always_indices: bool = False) -> Any:
    """Make torch's adaptive max pooling over this many axes."""

    def pool(input: ms.Tensor, output_size: Any, return_indices: bool = False) -> Any:
        windows = _adaptive_windows(input, rank, output_size)
        return _largest(input, windows, return_indices or always_indices)

    return pool


def _max_unpool(rank: int) -> Any:
    """Make the inverse of max pooling over this many axes."""

    def unpool(
        input: ms.Tensor,
        indices: ms.Tensor,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        output_size: Any = None,
    ) -> Any:
        options = (_axis_sizes(v, rank) for v in (kernel_size, stride or kernel_size, padding))
        axes = zip(input.shape[-rank:], *options, strict=True)
        sizes = [(n - 1) * step + k - 2 * margin for n, k, step, margin in axes]
        sizes = sizes if output_size is None else list(output_size)[-rank:]
        planes, area = math.prod(input.shape[:-rank]), math.prod(sizes)
        cells = (indices.reshape(planes, -1) + ops.arange(planes)[:, None] * area).reshape(-1)
        values = input.reshape(-1)
        # Where windows overlap, the last one writes the cell and all of them get its gradient.
        order = ops.arange(1, values.size + 1).astype(ms.float64)
        last = mint.clamp(ops.unsorted_segment_max(order, cells, planes * area), min=0)
        written = mint.cat([values.data[:1] * 0, values.data])
        slopes = ops.unsorted_segment_sum(values - values.data, cells, planes * area)
        result = ops.gather(written, last.astype(ms.int64), 0) + slopes
        return result.reshape(*input.shape[:-rank], *sizes)

    return unpool


max_pool1d = _max_pool(1)
max_pool2d = _max_pool(2)
max_pool3d = _max_pool(3)
avg_pool1d = _avg_pool(1)
avg_pool2d = _avg_pool(2)
avg_pool3d = _avg_pool(3)
lp_pool1d = _lp_pool(1)
lp_pool2d = _lp_pool(2)
lp_pool3d = _lp_pool(3)
adaptive_avg_pool1d = _adaptive_avg_pool(1)
adaptive_avg_pool2d = _adaptive_avg_pool(2)
adaptive_avg_pool3d = _adaptive_avg_pool(3)
adaptive_max_pool1d = _adaptive_max_pool(1)
adaptive_max_pool2d = _adaptive_max_pool(2)
adaptive_max_pool3d = _adaptive_max_pool(3)
max_unpool1d = _max_unpool(1)
max_unpool2d = _max_unpool(2)
max_unpool3d = _max_unpool(3)
max_pool1d_with_indices = _max_pool(1, always_indices=True)
max_pool2d_with_indices = _max_pool(2, always_indices=True)
max_pool3d_with_indices = _max_pool(3, always_indices=True)
adaptive_max_pool1d_with_indices = _adaptive_max_pool(1, always_indices=True)
adaptive_max_pool2d_with_indices = _adaptive_max_pool(2, always_indices=True)
adaptive_max_pool3d_with_indices = _adaptive_max_pool(3, always_indices=True)
