"""Batches of sequences of unequal length, stored step by step without padding."""

from typing import Any, NamedTuple

import paddle

from .nn_utils import pad_sequence
from .tensor_state import tensor_to


def invert_permutation(permutation: paddle.Tensor | None) -> paddle.Tensor | None:
    """Give the order that undoes this one."""
    return None if permutation is None else permutation.argsort()


class _PackedFields(NamedTuple):
    """The fields of a PackedSequence."""

    data: paddle.Tensor
    batch_sizes: paddle.Tensor
    sorted_indices: Any
    unsorted_indices: Any


class PackedSequence(_PackedFields):
    """Paddle has no packed sequences; the recurrent helper layers take this one."""

    def __new__(
        cls,
        data: Any,
        batch_sizes: Any = None,
        sorted_indices: Any = None,
        unsorted_indices: Any = None,
    ) -> "PackedSequence":
        if batch_sizes is None:
            data, batch_sizes = data
        if unsorted_indices is None:
            unsorted_indices = invert_permutation(sorted_indices)
        return super().__new__(cls, data, batch_sizes, sorted_indices, unsorted_indices)

    def to(self, *args: Any, **kwargs: Any) -> "PackedSequence":
        data = tensor_to(self.data, *args, **kwargs)
        orders = [None if order is None else order.to(data.place) for order in self[2:]]
        return type(self)(data, self.batch_sizes, *orders)

    def cpu(self) -> "PackedSequence":
        return self.to("cpu")

    def cuda(self, device: Any = None) -> "PackedSequence":
        return self.to("gpu" if device is None else device)

    def float(self) -> "PackedSequence":
        return self.to(paddle.float32)

    def double(self) -> "PackedSequence":
        return self.to(paddle.float64)


def _reordered(x: paddle.Tensor, order: paddle.Tensor | None, axis: int) -> paddle.Tensor:
    """Take the items of `x` in this order, if there is one."""
    return x if order is None else paddle.index_select(x.contiguous(), order.to(x.place), axis)


def pack_padded_sequence(
    input: paddle.Tensor, lengths: Any, batch_first: bool = False, enforce_sorted: bool = True
) -> PackedSequence:
    """Drop the padding, which Paddle has no function for."""
    sizes = [int(n) for n in (lengths.tolist() if hasattr(lengths, "tolist") else lengths)]
    order = sorted(range(len(sizes)), key=lambda index: -sizes[index])
    steps = input.swapaxes(0, 1) if batch_first else input
    if min(sizes) < 1 or len(sizes) != steps.shape[1] or max(sizes) > len(steps):
        raise RuntimeError("each sequence needs a positive length that fits the input")
    if enforce_sorted and order != sorted(order):
        raise RuntimeError("the lengths must decrease, unless enforce_sorted is False")
    indices = paddle.to_tensor(order, place=input.place)
    is_live = paddle.arange(max(sizes))[:, None] < paddle.to_tensor(sorted(sizes, reverse=True))
    places = paddle.arange(max(sizes))[:, None] * len(sizes) + indices
    data = _reordered(steps.contiguous().flatten(0, 1), places[is_live], 0)
    return PackedSequence(data, is_live.sum(1).cpu(), None if enforce_sorted else indices)


def pad_packed_sequence(
    sequence: Any,
    batch_first: bool = False,
    padding_value: float = 0.0,
    total_length: int | None = None,
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Undo the `pack_padded_sequence` helper."""
    data, counts = sequence.data, sequence.batch_sizes.tolist()
    if total_length is not None and total_length < len(counts):
        raise ValueError("total_length is less than the longest sequence")
    counts += [0] * (int(total_length or len(counts)) - len(counts))
    is_live = (paddle.arange(counts[0]) < paddle.to_tensor(counts)[:, None]).astype("int64")
    places = is_live * is_live.flatten().cumsum().reshape(is_live.shape)  # 0 is the padding
    places = _reordered(places, sequence.unsorted_indices, 1)
    rows = paddle.concat([paddle.full([1, *data.shape[1:]], padding_value, data.dtype), data])
    lengths, places = (places > 0).sum(0).cpu(), places.T if batch_first else places
    return _reordered(rows, places.flatten(), 0).reshape([*places.shape, *data.shape[1:]]), lengths


def pack_sequence(sequences: Any, enforce_sorted: bool = True) -> PackedSequence:
    """Pack a list of sequences, which Paddle has no function for."""
    lengths = [len(sequence) for sequence in sequences]
    return pack_padded_sequence(pad_sequence(sequences), lengths, enforce_sorted=enforce_sorted)


def unpad_sequence(
    padded_sequences: paddle.Tensor, lengths: Any, batch_first: bool = False
) -> list[paddle.Tensor]:
    """Cut each sequence to its length, which Paddle has no function for."""
    rows = padded_sequences if batch_first else padded_sequences.swapaxes(0, 1)
    return [row[: int(length)].clone() for row, length in zip(rows, lengths, strict=True)]


def unpack_sequence(packed_sequences: Any) -> list[paddle.Tensor]:
    """Undo the `pack_sequence` helper."""
    return unpad_sequence(*pad_packed_sequence(packed_sequences, True), True)
