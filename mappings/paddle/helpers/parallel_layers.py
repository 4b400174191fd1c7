"""Layers that train on several devices or processes."""

import contextlib
import functools
import warnings
import weakref
from collections.abc import Iterator
from typing import Any

import paddle

from .collectives import _all_reduced, _received, _sent_from
from .nn_normalization import _BatchNorm
from .process_groups import _process_group


def _on_gpu(value: Any, device: Any) -> Any:
    """Move the tensors among a call's arguments to a GPU."""
    if isinstance(value, paddle.Tensor):
        return value.to(paddle.device(device))
    if type(value) in (list, tuple):
        return type(value)(_on_gpu(item, device) for item in value)
    if type(value) is dict:
        return {key: _on_gpu(item, device) for key, item in value.items()}
    return value


class DataParallel(paddle.nn.Layer):
    """Keep the model in `module` and run it on one device; Paddle splits no batch in a process."""

    def __init__(
        self, module: Any, device_ids: Any = None, output_device: Any = None, dim: int = 0
    ) -> None:
        super().__init__()
        self.module = module
        self.dim = dim
        self.device_ids: list[int] = []
        if paddle.cuda.is_available():
            devices = device_ids or range(paddle.cuda.device_count())
            self.device_ids = [paddle.device(device).index for device in devices]
            self.output_device = self.device_ids[0] if output_device is None else output_device
            module.to(paddle.device(self.device_ids[0]))
        if len(self.device_ids) > 1:
            warnings.warn("DataParallel runs the whole batch on the first GPU", stacklevel=2)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if not self.device_ids:
            return self.module(*inputs, **kwargs)
        inputs, kwargs = _on_gpu((inputs, kwargs), self.device_ids[0])
        return _on_gpu(self.module(*inputs, **kwargs), self.output_device)


def data_parallel(
    module: Any,
    inputs: Any,
    device_ids: Any = None,
    output_device: Any = None,
    dim: int = 0,
    module_kwargs: Any = None,
) -> Any:
    """Run the model once, on one device."""
    inputs = inputs if isinstance(inputs, tuple) else () if inputs is None else (inputs,)
    return DataParallel(module, device_ids, output_device, dim)(*inputs, **module_kwargs or {})


def _packed_by_dtype(tensors: list[paddle.Tensor]) -> Iterator[tuple[Any, list[paddle.Tensor]]]:
    """Join the tensors of each dtype, since one large exchange is faster than many small ones."""
    for dtype in dict.fromkeys(tensor.dtype for tensor in tensors):
        parts = [tensor for tensor in tensors if tensor.dtype == dtype and tensor.size]
        if parts:
            yield paddle.concat([part.detach().flatten() for part in parts]), parts


def _unpack_into(parts: list[paddle.Tensor], flat: paddle.Tensor) -> None:
    """Undo `_packed_by_dtype`, in place."""
    for part, value in zip(parts, paddle.split(flat, [p.size for p in parts]), strict=True):
        _received(part, value)


class DistributedDataParallel(paddle.nn.Layer):
    """Keep the model in `module` and its buffers in step, which paddle.DataParallel does not."""

    def __init__(
        self,
        module: Any,
        device_ids: Any = None,
        output_device: Any = None,
        dim: int = 0,
        broadcast_buffers: bool | None = None,
        init_sync: bool = True,
        process_group: Any = None,
        bucket_cap_mb: Any = None,
        find_unused_parameters: bool = False,
        check_reduction: bool = False,
        gradient_as_bucket_view: bool = False,
        static_graph: bool = False,
        delay_all_reduce_named_params: Any = None,
        param_to_hook_all_reduce: Any = None,
        mixed_precision: Any = None,
        device_mesh: Any = None,
        skip_all_reduce_unused_params: bool = False,
        bucket_cap_mb_list: Any = None,
        batched_grad_copy: bool = False,
        forward_sync_buffers: bool | None = None,
    ) -> None:
        super().__init__()
        _process_group(process_group)
        if mixed_precision is not None or device_mesh is not None:
            raise NotImplementedError("mixed_precision and device_mesh are not ported")
        self.module = module
        self.device_ids = [paddle.device(d).index for d in device_ids] if device_ids else None
        self.output_device = output_device
        self.dim = dim
        self.find_unused_parameters = find_unused_parameters
        self.static_graph = static_graph
        has_buffers = self.broadcast_buffers = broadcast_buffers is None or bool(broadcast_buffers)
        if forward_sync_buffers is not None:
            has_buffers, self.broadcast_buffers = True, forward_sync_buffers
        self.require_backward_grad_sync = self.require_forward_param_sync = True
        self._group = process_group
        # Paddle lists plain tensor attributes as buffers too, and only the keys tell them apart.
        self._keys = set(module.state_dict())
        self._hooked: set[int] = set()
        self._awaited: set[int] = set()
        self._is_armed = self._is_queued = False
        if init_sync:
            self._broadcast(self._shared_parameters() + self._shared_buffers() * has_buffers)

    @property
    def process_group(self) -> Any:
        return _process_group(self._group)

    @property
    def device(self) -> Any:
        return self._shared_parameters()[0].device

    def _shared(self, named: Any) -> list[paddle.Tensor]:
        ignored = getattr(self.module, "_ddp_params_and_buffers_to_ignore", ())
        return [tensor for name, tensor in named if name not in ignored]

    def _shared_parameters(self) -> list[paddle.Tensor]:
        return self._shared(self.module.named_parameters())

    def _shared_buffers(self) -> list[paddle.Tensor]:
        return self._shared(item for item in self.module.named_buffers() if item[0] in self._keys)

    def _broadcast(self, tensors: list[paddle.Tensor]) -> None:
        group = self.process_group
        for flat, parts in _packed_by_dtype(tensors if group.nranks > 1 else []):
            _unpack_into(parts, _sent_from(group.ranks[0], flat, group))

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        before, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = before

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self.broadcast_buffers and self.require_forward_param_sync:
            self._broadcast(self._shared_buffers())
        if self.device_ids:
            inputs, kwargs = _on_gpu((inputs, kwargs), self.device_ids[0])
        output = self.module(*inputs, **kwargs)
        will_average = paddle.is_grad_enabled() and self.require_backward_grad_sync
        self.require_forward_param_sync = will_average
        if will_average and self.process_group.nranks > 1:
            self._arm()
        return output

    def _arm(self) -> None:
        """Have the next backward pass end by averaging the gradients."""
        trained: dict[int, Any] = {id(p): p for p in self._shared_parameters() if p.requires_grad}
        for key in trained.keys() - self._hooked:
            hook = functools.partial(self._on_gradient, weakref.ref(self), key)
            trained[key]._register_backward_hook(hook)
        self._hooked.update(trained)
        self._awaited = set(trained)
        self._is_armed, self._is_queued = True, False

    @staticmethod
    def _on_gradient(reference: Any, key: int) -> None:
        wrapper = reference()
        if wrapper is not None and wrapper._is_armed:
            wrapper._awaited.discard(key)
            if not wrapper._is_queued:
                wrapper._is_queued = True
                paddle.base.core.eager._add_backward_final_hook(wrapper._average)

    def _average(self) -> None:
        # The backward pass of a checkpoint ends here too. Averaging again later does no harm.
        self._is_armed = bool(self._awaited) and not self.find_unused_parameters
        self._is_queued = False
        group, ops = self.process_group, paddle.distributed.ReduceOp
        trained = [p for p in self._shared_parameters() if p.requires_grad]
        has_gradient = paddle.to_tensor([p.grad is not None for p in trained])
        is_used = _all_reduced(has_gradient, ops.MAX, group).tolist()
        used: list[Any] = [p for p, flag in zip(trained, is_used, strict=True) if flag]
        for parameter in used:
            if parameter.grad is None:
                parameter.grad = paddle.zeros_like(parameter)
        for flat, parts in _packed_by_dtype([parameter.grad for parameter in used]):
            _unpack_into(parts, _all_reduced(flat, ops.AVG, group))


class _SumOverGroup(paddle.autograd.PyLayer):
    """A sum over the processes that gradients pass through."""

    @staticmethod
    def forward(ctx: Any, tensor: paddle.Tensor, group: Any) -> paddle.Tensor:
        ctx.group = group
        return _all_reduced(tensor, paddle.distributed.ReduceOp.SUM, group)

    @staticmethod
    def backward(ctx: Any, gradient: paddle.Tensor) -> paddle.Tensor:
        return _all_reduced(gradient, paddle.distributed.ReduceOp.SUM, ctx.group)


class SyncBatchNorm(_BatchNorm, paddle.nn.SyncBatchNorm):
    """torch's SyncBatchNorm, which also runs on the CPU and in a lone process."""

    _ranks = tuple(range(2, 10))

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        process_group: Any = None,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(
            num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias
        )
        self.process_group = process_group

    def forward(self, input: paddle.Tensor) -> paddle.Tensor:
        is_shared = self.training and paddle.distributed.is_initialized()
        if not is_shared or (group := _process_group(self.process_group)).nranks == 1:
            return super().forward(input)
        self._check_input_dim(input)
        axes, shape = [0, *range(2, input.ndim)], [-1] + [1] * (input.ndim - 2)
        values = input if input.dtype == paddle.float64 else input.astype("float32")
        own = paddle.to_tensor(input.size // input.shape[1])
        count = int(_all_reduced(own, paddle.distributed.ReduceOp.SUM, group))
        mean = _SumOverGroup.apply(values.sum(axes), group) / count
        centred = values - mean.reshape(shape)
        variance = _SumOverGroup.apply((centred * centred).sum(axes), group) / count
        if self.track_running_stats:
            self._track(mean.detach(), variance.detach() * count / (count - 1))
        output = centred * (variance + self.eps).rsqrt().reshape(shape)
        if self.weight is not None:
            output = output * self.weight.reshape(shape)
        if self.bias is not None:
            output = output + self.bias.reshape(shape)
        return output.astype(input.dtype)

    def _track(self, mean: paddle.Tensor, variance: paddle.Tensor) -> None:
        _received(self.num_batches_tracked, self.num_batches_tracked + 1)
        share = 1 / int(self.num_batches_tracked) if self.momentum is None else self.momentum
        for running, value in (self.running_mean, mean), (self.running_var, variance):
            _received(running, running + share * (value.astype(running.dtype) - running))


def convert_sync_batchnorm(module: Any, process_group: Any = None) -> Any:
    """Replace each batch normalisation by a SyncBatchNorm that shares its tensors."""
    result = module
    if isinstance(module, paddle.nn.layer.norm._BatchNormBase):
        old: Any = module
        settings = old.num_features, old.eps, old.momentum, old.affine, old.track_running_stats
        result = SyncBatchNorm(*settings, process_group, bias=old.bias is not None)
        for name in "weight bias running_mean running_var num_batches_tracked".split():
            if getattr(old, name) is not None:
                setattr(result, name, getattr(old, name))
        result.training = old.training
    for name, child in list(module.named_children()):
        result.add_sublayer(name, convert_sync_batchnorm(child, process_group))
    return result
