"""Padding and sliding windows, built on `gather`, which the CPU has for every dtype and rank."""

import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _axis_sizes, _constant


def _pad_axis(input: ms.Tensor, axis: int, before: int, after: int, mode: str, value: Any) -> Any:
    """Pad one axis, or crop it by a negative width."""
    size = input.shape[axis]
    if mode in ("constant", "circular") and min(before, after) < 0:
        start = max(-before, 0)
        kept = mint.narrow(input, axis, start, size - start + min(after, 0))
        return _pad_axis(kept, axis, max(before, 0), max(after, 0), mode, value)
    if mode == "constant":
        head, tail = input.shape[:axis], input.shape[axis + 1 :]
        left, right = ([_constant((*head, n, *tail), value, input.dtype)] for n in (before, after))
        return mint.cat(left * (before > 0) + [input] + right * (after > 0), axis)
    if mode != "replicate" and max(before, after) > size - (mode == "reflect"):
        raise RuntimeError(f"{mode} padding of {before} and {after} is too wide for {size} cells")
    source = {
        "reflect": lambda i: size - 1 - abs(size - 1 - abs(i)),
        "replicate": lambda i: min(max(i, 0), size - 1),
        "circular": lambda i: i % size,
    }[mode]
    return ops.gather(input, ms.Tensor([source(i) for i in range(-before, size + after)]), axis)


def pad(input: ms.Tensor, pad: Sequence[int], mode: str = "constant", value: Any = None) -> Any:
    """Pad the last axes, the last one first."""
    widths = [int(width) for width in pad]
    if len(widths) % 2 or len(widths) > 2 * input.ndim:
        raise RuntimeError(f"{len(widths)} widths do not pad a tensor of {input.ndim} axes")
    result = input
    for index, (before, after) in enumerate(zip(widths[::2], widths[1::2], strict=True)):
        if before or after:
            result = _pad_axis(result, input.ndim - 1 - index, before, after, mode, value or 0)
    return input.copy() if result is input else result


def _both_sides(padding: Sequence[int]) -> list[int]:
    """Turn a width for each axis into the widths of `pad`."""
    return [width for width in reversed(padding) for _ in range(2)]


def _flat_cells(windows: Sequence[list[list[int]]], sizes: Sequence[int]) -> ms.Tensor:
    """From each axis's windows, number the cells of each whole window: (*outputs, cells)."""
    rank, cells = len(sizes), ms.Tensor(0)
    for axis, (rows, size) in enumerate(zip(windows, sizes, strict=True)):
        shape = [1] * (2 * rank)
        shape[axis], shape[rank + axis] = len(rows), len(rows[0])
        cells = cells * size + ms.Tensor(rows, ms.int64).reshape(shape)
    return cells.reshape(*cells.shape[:rank], -1)


def _take_cells(input: ms.Tensor, cells: ms.Tensor, rank: int) -> ms.Tensor:
    """Replace the last `rank` axes by the cells of these numbers."""
    flat = input.reshape(*input.shape[:-rank], math.prod(input.shape[-rank:]))
    return ops.gather(flat, cells, flat.ndim - 1)


def _sliding_cells(sizes: Sequence[int], kernel: Any, stride: Any, dilation: Any) -> ms.Tensor:
    """Number the cells of every window that fits."""
    windows = []
    for size, k, step, gap in zip(sizes, kernel, stride, dilation, strict=True):
        if size <= (k - 1) * gap:
            raise RuntimeError(f"a kernel of {tuple(kernel)} is larger than the input, {sizes}")
        starts = range(0, size - (k - 1) * gap, step)
        windows.append([list(range(start, start + k * gap, gap)) for start in starts])
    return _flat_cells(windows, sizes)


def _add_into_cells(values: ms.Tensor, cells: ms.Tensor, sizes: Sequence[int]) -> ms.Tensor:
    """Sum the last axis of `values` into the numbered cells of new axes of these sizes."""
    columns = values.reshape(-1, cells.size).T
    sums = ops.unsorted_segment_sum(columns, cells.reshape(-1), math.prod(sizes))
    return sums.T.reshape(*values.shape[:-1], *sizes)


def unfold(
    input: ms.Tensor, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
) -> ms.Tensor:
    """Lay each window of an image out as a column."""
    padded = pad(input, _both_sides(_axis_sizes(padding, 2)))
    steps = (_axis_sizes(value, 2) for value in (kernel_size, stride, dilation))
    cells = _sliding_cells(padded.shape[-2:], *steps)
    cells = cells.reshape(-1, cells.shape[-1]).T
    shape = *input.shape[:-3], input.shape[-3] * cells.shape[0], cells.shape[1]
    return _take_cells(padded, cells, 2).reshape(shape)


def fold(
    input: ms.Tensor,
    output_size: Any,
    kernel_size: Any,
    dilation: Any = 1,
    padding: Any = 0,
    stride: Any = 1,
) -> ms.Tensor:
    """Sum columns back into the windows of an image."""
    margins = _axis_sizes(padding, 2)
    sizes = [n + 2 * m for n, m in zip(_axis_sizes(output_size, 2), margins, strict=True)]
    cells = _sliding_cells(sizes, *(_axis_sizes(v, 2) for v in (kernel_size, stride, dilation)))
    cells = cells.reshape(-1, cells.shape[-1]).T
    if input.shape[-1] != cells.shape[1]:
        raise RuntimeError(f"there are {input.shape[-1]} columns for {cells.shape[1]} windows")
    sums = _add_into_cells(input.reshape(*input.shape[:-2], -1, cells.size), cells, sizes)
    return pad(sums, [-width for width in _both_sides(margins)])


def _blend(input: ms.Tensor, axis: int, taps: Sequence[Sequence[tuple[int, float]]]) -> ms.Tensor:
    """Resample one axis. Each output is a sum over its (cell, weight) pairs."""
    width = max(map(len, taps))
    filled = [[*row, *[(row[0][0], 0.0)] * (width - len(row))] for row in taps]
    cells = ms.Tensor([[cell for cell, _ in row] for row in filled], ms.int64)
    weights = ms.Tensor([[weight for _, weight in row] for row in filled], input.dtype)
    weights = weights.T.reshape(width, -1, *[1] * (input.ndim - 1 - axis))
    return mint.sum(ops.gather(input, cells.T, axis) * weights, axis)
