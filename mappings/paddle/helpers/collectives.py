"""Exchanges among the processes of a group.

Paddle's CPU backend has few collectives, sums float16 wrongly and exits on some dtypes, so all of
these rest on three that work: a sum in a wide dtype, and a gather and a broadcast of bytes.
"""

import pickle
from typing import Any

import numpy as np
import paddle

from .process_groups import _process_group


class Work:
    """The handle of an exchange, which has ended by the time that it is returned."""

    def wait(self, timeout: Any = None) -> bool:
        return True

    def is_completed(self) -> bool:
        return True


def _handle(async_op: bool, group: Any) -> Work | None:
    """Give what a collective returns."""
    return Work() if async_op and group.rank >= 0 else None


def _staged(tensor: paddle.Tensor, group: Any) -> paddle.Tensor:
    """Give a flat copy on the device that the group's backend reads."""
    place = "cpu" if group.backend_name == "gloo" else paddle.get_device()
    return tensor.detach().contiguous().flatten().clone().to(place)


def _received(tensor: paddle.Tensor, value: paddle.Tensor) -> None:
    """Write into a tensor or a view, unseen by autograd."""
    if tensor.size:
        target = tensor.data if tensor.ndim else tensor.data.unsqueeze(0)
        target[...] = value.reshape(target.shape).to(tensor.place)


def _peer(group: Any, rank: int | None, rank_in_group: int | None) -> int:
    """Give the global rank that either argument names."""
    rank = (rank or 0) if rank_in_group is None else group.ranks[rank_in_group]
    if group.rank >= 0 and rank not in group.ranks:
        raise ValueError(f"rank {rank} is not in the group of {group.ranks}")
    return rank


def _is_own_rank(rank: int, group: Any) -> bool:
    """Tell whether this process has that global rank, and is in the group."""
    return group.rank >= 0 and group.ranks[group.rank] == rank


def _all_reduced(tensor: paddle.Tensor, op: Any, group: Any) -> paddle.Tensor:
    """Combine the tensors of all members."""
    if group.nranks == 1 or not tensor.size:
        return tensor.detach()
    ops = paddle.distributed.ReduceOp
    flat = _staged(tensor, group)
    if tensor.is_complex():
        return paddle.as_complex(_all_reduced(paddle.as_real(flat), op, group)).reshape(
            tensor.shape
        )
    if flat.dtype != paddle.float64:
        flat = flat.astype("float32" if flat.is_floating_point() else "int64")
    paddle.distributed.all_reduce(flat, ops.SUM if op == ops.AVG else op, group)
    flat = flat / group.nranks if op == ops.AVG else flat
    return flat.astype(tensor.dtype).reshape(tensor.shape).to(tensor.place)


def _all_gathered(tensor: paddle.Tensor, group: Any) -> list[paddle.Tensor]:
    """Give each member's tensor, flat; all must have one size."""
    if group.nranks == 1 or not tensor.size:
        return [tensor.detach().flatten()] * group.nranks
    parts: list[paddle.Tensor] = []
    paddle.distributed.all_gather(parts, _staged(tensor, group).view(paddle.uint8), group)
    return [part.clone().view(tensor.dtype) for part in parts]


def _sent_from(src: int, tensor: paddle.Tensor, group: Any) -> paddle.Tensor:
    """Give the tensor of rank `src`, flat."""
    if group.nranks == 1 or not tensor.size:
        return tensor.detach().flatten()
    raw = _staged(tensor, group).view(paddle.uint8)
    paddle.distributed.broadcast(raw, src, group)
    return raw.view(tensor.dtype)


def _gathered_objects(value: Any, group: Any) -> list[Any]:
    """Give a copy of each member's object."""
    raw = pickle.dumps(value)
    longest = max(int(size.item()) for size in _all_gathered(paddle.to_tensor([len(raw)]), group))
    padded = paddle.to_tensor(np.frombuffer(raw.ljust(longest), "uint8"))
    return [pickle.loads(part.numpy().tobytes()) for part in _all_gathered(padded, group)]


def _object_from(src: int, value: Any, group: Any) -> Any:
    """Give a copy of the object of rank `src`."""
    raw = pickle.dumps(value) if _is_own_rank(src, group) else b""
    size = int(_sent_from(src, paddle.to_tensor([len(raw)]), group).item())
    padded = paddle.to_tensor(np.frombuffer(raw.ljust(size), "uint8"))
    return pickle.loads(_sent_from(src, padded, group).numpy().tobytes())


def dist_barrier(
    group: Any = None, async_op: bool = False, device_ids: Any = None, timeout: Any = None
) -> Work | None:
    """Wait for all members, in a group of any size."""
    group = _process_group(group)
    if group.rank >= 0:
        _all_reduced(paddle.zeros([1]), paddle.distributed.ReduceOp.SUM, group).item()
    return _handle(async_op, group)


def dist_all_reduce(
    tensor: Any,
    op: Any = paddle.distributed.ReduceOp.SUM,
    group: Any = None,
    async_op: bool = False,
) -> Work | None:
    """Take any dtype, views, and a group of any size."""
    group = _process_group(group)
    if group.rank >= 0:
        _received(tensor, _all_reduced(tensor, op, group))
    return _handle(async_op, group)


def dist_reduce(
    tensor: Any,
    dst: int | None = None,
    op: Any = paddle.distributed.ReduceOp.SUM,
    group: Any = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Work | None:
    """Take any dtype, views, and a group of any size."""
    group = _process_group(group)
    if group.rank >= 0:
        result = _all_reduced(tensor, op, group)
        if _is_own_rank(_peer(group, dst, group_dst), group):
            _received(tensor, result)
    return _handle(async_op, group)


def dist_broadcast(
    tensor: Any,
    src: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Work | None:
    """Take any dtype, views, and a group of any size."""
    group = _process_group(group)
    if group.rank >= 0:
        _received(tensor, _sent_from(_peer(group, src, group_src), tensor, group))
    return _handle(async_op, group)


def dist_all_gather(
    tensor_list: Any, tensor: Any, group: Any = None, async_op: bool = False
) -> Work | None:
    """Write into the list's tensors, where Paddle replaces them."""
    group = _process_group(group)
    if group.rank >= 0:
        is_even = all(target.size == tensor.size for target in tensor_list)
        parts = _all_gathered(tensor, group) if is_even else _gathered_objects(tensor, group)
        for target, part in zip(tensor_list, parts, strict=True):
            _received(target, part)
    return _handle(async_op, group)


def dist_all_gather_into_tensor(
    output_tensor: Any, input_tensor: Any, group: Any = None, async_op: bool = False
) -> Work | None:
    """Gather into one tensor, joined or stacked."""
    group = _process_group(group)
    if group.rank >= 0:
        _received(output_tensor, paddle.concat(_all_gathered(input_tensor, group)))
    return _handle(async_op, group)


def dist_gather(
    tensor: Any,
    gather_list: Any = None,
    dst: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Work | None:
    """Write into the list's tensors, where Paddle replaces them."""
    group = _process_group(group)
    if group.rank >= 0:
        parts = _all_gathered(tensor, group)
        if _is_own_rank(_peer(group, dst, group_dst), group):
            for target, part in zip(gather_list, parts, strict=True):
                _received(target, part)
    return _handle(async_op, group)


def dist_scatter(
    tensor: Any,
    scatter_list: Any = None,
    src: int | None = None,
    group: Any = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Work | None:
    """Take any dtype, views, and a group of any size."""
    group = _process_group(group)
    if group.rank >= 0:
        src = _peer(group, src, group_src)
        whole = paddle.stack(scatter_list if _is_own_rank(src, group) else [tensor] * group.nranks)
        _received(tensor, _sent_from(src, whole, group).reshape(whole.shape)[group.rank])
    return _handle(async_op, group)


def dist_reduce_scatter_tensor(
    output: Any,
    input: Any,
    op: Any = paddle.distributed.ReduceOp.SUM,
    group: Any = None,
    async_op: bool = False,
) -> Work | None:
    """Work on the CPU too, where Paddle has no such collective."""
    group = _process_group(group)
    if group.rank >= 0:
        _received(output, _all_reduced(input, op, group).reshape([group.nranks, -1])[group.rank])
    return _handle(async_op, group)


def dist_reduce_scatter(output: Any, input_list: Any, *args: Any, **kwargs: Any) -> Work | None:
    """Work on the CPU too, where Paddle has no such collective."""
    return dist_reduce_scatter_tensor(output, paddle.stack(input_list), *args, **kwargs)


def dist_all_to_all(
    output_tensor_list: Any, input_tensor_list: Any, group: Any = None, async_op: bool = False
) -> Work | None:
    """Work on the CPU too, where Paddle has no such collective."""
    group = _process_group(group)
    if group.rank >= 0:
        offers = _gathered_objects(list(input_tensor_list), group)
        for target, offer in zip(output_tensor_list, offers, strict=True):
            _received(target, offer[group.rank].detach())
    return _handle(async_op, group)


def dist_all_to_all_single(
    output: Any,
    input: Any,
    output_split_sizes: Any = None,
    input_split_sizes: Any = None,
    group: Any = None,
    async_op: bool = False,
) -> Work | None:
    """Work on the CPU too, where Paddle has no such collective."""
    group = _process_group(group)
    if group.rank >= 0:
        parts = paddle.split(input.detach(), input_split_sizes or group.nranks)
        offers = _gathered_objects(list(parts), group)
        _received(output, paddle.concat([offer[group.rank] for offer in offers]))
    return _handle(async_op, group)


def dist_all_gather_object(object_list: list[Any], obj: Any, group: Any = None) -> None:
    """Fill the list, where Paddle appends to it."""
    group = _process_group(group)
    if group.rank >= 0:
        object_list[: group.nranks] = _gathered_objects(obj, group)


def dist_gather_object(
    obj: Any,
    object_gather_list: Any = None,
    dst: int | None = None,
    group: Any = None,
    group_dst: int | None = None,
) -> None:
    """Gather objects on one rank."""
    group = _process_group(group)
    if group.rank >= 0:
        objects = _gathered_objects(obj, group)
        if _is_own_rank(_peer(group, dst, group_dst), group):
            object_gather_list[: group.nranks] = objects


def dist_broadcast_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: Any = None,
    device: Any = None,
    group_src: int | None = None,
) -> None:
    """Take a group of any size, and leave the sender's objects as they are."""
    group = _process_group(group)
    if group.rank >= 0:
        src = _peer(group, src, group_src)
        objects = _object_from(src, list(object_list), group)
        if not _is_own_rank(src, group):
            object_list[:] = objects


def dist_scatter_object_list(
    scatter_object_output_list: list[Any],
    scatter_object_input_list: Any = None,
    src: int | None = None,
    group: Any = None,
    group_src: int | None = None,
) -> None:
    """Fill the list's first place, where Paddle empties the list."""
    group = _process_group(group)
    if group.rank >= 0:
        objects = _object_from(_peer(group, src, group_src), scatter_object_input_list, group)
        scatter_object_output_list[0] = objects[group.rank]


def dist_send(
    tensor: Any,
    dst: int | None = None,
    group: Any = None,
    tag: int = 0,
    group_dst: int | None = None,
) -> None:
    """Take any dtype, and views."""
    group = _process_group(group)
    raw = _staged(tensor, group).view(paddle.uint8)
    paddle.distributed.send(raw, _peer(group, dst, group_dst), group)


def dist_recv(
    tensor: Any,
    src: int | None = None,
    group: Any = None,
    tag: int = 0,
    group_src: int | None = None,
) -> int:
    """Take any dtype and views, and give the sender's rank."""
    group = _process_group(group)
    if src is None and group_src is None:
        if group.nranks != 2:
            raise RuntimeError("Paddle cannot receive from any sender; pass src")
        group_src = 1 - group.rank
    src, raw = _peer(group, src, group_src), _staged(tensor, group).view(paddle.uint8)
    paddle.distributed.recv(raw, src, group)
    _received(tensor, raw.view(tensor.dtype))
    return src
