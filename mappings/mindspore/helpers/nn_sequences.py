"""Sequences of different lengths, padded or packed."""

import itertools
from typing import Any, NamedTuple

import mindspore as ms
from mindspore import mint, ops

from .nn_common import _constant
from .nn_windows import _pad_axis


class _PackedFields(NamedTuple):
    """The parts of a packed sequence."""

    data: Any
    batch_sizes: Any = None
    sorted_indices: Any = None
    unsorted_indices: Any = None


class PackedSequence(_PackedFields):
    """The steps of a batch one after another, the longest sequence first in each."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        packed = super().__new__(cls, *args, **kwargs)
        if packed.unsorted_indices is not None or packed.sorted_indices is None:
            return packed
        return packed._replace(unsorted_indices=ops.argsort(packed.sorted_indices).long())


def _reordered(input: ms.Tensor, order: Any, axis: int) -> ms.Tensor:
    """Permute an axis, if there is an order."""
    return input if order is None else ops.gather(input, order, axis)


def pack_padded_sequence(
    input: ms.Tensor, lengths: Any, batch_first: bool = False, enforce_sorted: bool = True
) -> PackedSequence:
    """Leave the padding out."""
    steps = input.swapaxes(0, 1) if batch_first else input
    counts = [int(n) for n in (lengths.tolist() if hasattr(lengths, "tolist") else lengths)]
    order = sorted(range(len(counts)), key=lambda index: -counts[index])
    if len(counts) != steps.shape[1] or not 0 < min(counts) <= max(counts) <= len(steps):
        raise RuntimeError(f"the lengths {counts} do not fit an input of shape {input.shape}")
    if enforce_sorted and order != sorted(order):
        raise RuntimeError("the lengths must not rise, unless enforce_sorted is False")
    rows = [[t * len(order) + i for i in order if counts[i] > t] for t in range(max(counts))]
    cells = ms.Tensor(list(itertools.chain(*rows)))
    data = ops.gather(steps.reshape(-1, *steps.shape[2:]), cells, 0)
    sizes = ms.Tensor([len(row) for row in rows])
    return PackedSequence(data, sizes, None if enforce_sorted else ms.Tensor(order))


def pad_packed_sequence(
    sequence: Any,
    batch_first: bool = False,
    padding_value: float = 0.0,
    total_length: int | None = None,
) -> tuple[ms.Tensor, ms.Tensor]:
    """Put the padding back, and give the lengths too."""
    data, sizes = sequence.data, sequence.batch_sizes.tolist()
    if total_length is not None:
        if total_length < len(sizes):
            raise ValueError(f"total_length {total_length} is below the longest, {len(sizes)}")
        sizes += [0] * (total_length - len(sizes))
    order = range(sizes[0]) if (found := sequence.unsorted_indices) is None else found.tolist()
    steps = zip(itertools.accumulate(sizes, initial=0), sizes, strict=False)
    cells = ms.Tensor([[start + i if i < n else len(data) for i in order] for start, n in steps])
    rows = mint.cat([data, _constant((1, *data.shape[1:]), padding_value, data.dtype)])
    lengths = ms.Tensor([sum(i < n for n in sizes) for i in order])
    return ops.gather(rows, cells.T if batch_first else cells, 0), lengths


def pad_sequence(
    sequences: Any,
    batch_first: bool = False,
    padding_value: float = 0.0,
    padding_side: str = "right",
) -> ms.Tensor:
    """Stack tensors of different lengths."""
    if padding_side not in ("left", "right"):
        raise ValueError(f"padding_side must be 'left' or 'right', not {padding_side!r}")
    items = list(sequences)
    longest, side = max(map(len, items)), 1 if padding_side == "right" else -1
    widths = [(0, longest - len(item))[::side] for item in items]
    rows = [
        _pad_axis(item, 0, before, after, "constant", padding_value).astype(items[0].dtype)
        for item, (before, after) in zip(items, widths, strict=True)
    ]
    return ops.stack(rows, int(not batch_first))


def unpad_sequence(padded_sequences: ms.Tensor, lengths: Any, batch_first: bool = False) -> Any:
    """Cut a padded batch into its sequences."""
    rows = padded_sequences if batch_first else padded_sequences.swapaxes(0, 1)
    return [rows[index, : int(length)] for index, length in enumerate(lengths)]


def pack_sequence(sequences: Any, enforce_sorted: bool = True) -> PackedSequence:
    """Pack tensors of different lengths."""
    lengths = [len(item) for item in sequences]
    return pack_padded_sequence(pad_sequence(sequences), lengths, False, enforce_sorted)


def unpack_sequence(packed_sequences: Any) -> Any:
    """Give the sequences that were packed."""
    return unpad_sequence(*pad_packed_sequence(packed_sequences))
