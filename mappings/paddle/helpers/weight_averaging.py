"""torch.optim.swa_utils: running averages of a model's weights."""

import copy
from collections.abc import Callable
from typing import Any

import paddle

from ...shared.helpers.schedulers import LRScheduler, _for_each_group, _half_cosine
from .nn_normalization import _BatchNorm, _InstanceNorm
from .operands import _promoted
from .tensor_in_place import _written


def get_swa_avg_fn() -> Callable[..., Any]:
    """Make the function that adds one more value to an even average."""

    def average(averaged: paddle.Tensor, current: paddle.Tensor, count: Any) -> paddle.Tensor:
        averaged, current = _promoted(averaged, current, floating=True)
        return averaged + (current - averaged) / (int(count) + 1)

    return average


def get_ema_avg_fn(decay: float = 0.999) -> Callable[..., Any]:
    """Make the function that adds one more value to an exponential average."""
    if not 0 <= decay <= 1:
        raise ValueError(f"decay must be in [0, 1], but is {decay}")

    def average(averaged: paddle.Tensor, current: paddle.Tensor, count: Any) -> paddle.Tensor:
        averaged, current = _promoted(averaged, current, floating=True)
        return averaged * decay + current * (1 - decay)

    return average


def _averaging_lists(average: Callable[..., Any]) -> Callable[..., None]:
    """Apply an average to lists of tensors, in place."""

    def update(averages: Any, currents: Any, count: Any) -> None:
        with paddle.no_grad():
            for averaged, current in zip(averages, currents, strict=True):
                _written(averaged, average(averaged, current, count))

    return update


def get_swa_multi_avg_fn() -> Callable[..., None]:
    """Make the function that updates even averages in place."""
    return _averaging_lists(get_swa_avg_fn())


def get_ema_multi_avg_fn(decay: float = 0.999) -> Callable[..., None]:
    """Make the function that updates exponential averages in place."""
    return _averaging_lists(get_ema_avg_fn(decay))


class AveragedModel(paddle.nn.Layer):
    """A copy of a model that holds the average of its weights."""

    def __init__(
        self,
        model: Any,
        device: Any = None,
        avg_fn: Any = None,
        multi_avg_fn: Any = None,
        use_buffers: bool = False,
    ) -> None:
        super().__init__()
        if avg_fn and multi_avg_fn:
            raise AssertionError("give only one of avg_fn and multi_avg_fn")
        self.module = copy.deepcopy(model) if device is None else copy.deepcopy(model).to(device)
        self.register_buffer("n_averaged", paddle.zeros([], dtype="int64", device=device))
        self.avg_fn, self.multi_avg_fn, self.use_buffers = avg_fn, multi_avg_fn, use_buffers

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self.module(*args, **kwargs)

    def update_parameters(self, model: Any) -> None:
        params = list(zip(self.module.parameters(), model.parameters(), strict=False))
        buffers = list(zip(self.module.buffers(), model.buffers(), strict=True))
        averaged, copied = (params + buffers, []) if self.use_buffers else (params, buffers)
        if not self.n_averaged.item():
            averaged, copied = [], params + buffers
        update = self.multi_avg_fn or _averaging_lists(self.avg_fn or get_swa_avg_fn())
        for dtype in dict.fromkeys(own.dtype for own, _ in averaged):
            pairs = [(a.detach(), b.detach().to(a.place)) for a, b in averaged if a.dtype == dtype]
            update(*map(list, zip(*pairs, strict=True)), self.n_averaged)
        for own, other in copied:
            _written(own.detach(), other.detach())
        _written(self.n_averaged, self.n_averaged + 1)


def update_bn(loader: Any, model: Any, device: Any = None) -> None:
    """Measure the statistics of every batch normalisation afresh, over a whole loader."""
    norms = [m for m in model.sublayers(include_self=True) if isinstance(m, _BatchNorm)]
    momenta = {norm: norm.momentum for norm in norms if not isinstance(norm, _InstanceNorm)}
    if not momenta:
        return
    was_training = model.training
    model.train()
    for norm in momenta:
        norm.reset_running_stats()
        norm.momentum = None
    with paddle.no_grad():
        for batch in loader:
            batch = batch[0] if isinstance(batch, list | tuple) else batch
            model(batch if device is None else batch.to(device))
    for norm, momentum in momenta.items():
        norm.momentum = momentum
    if not was_training:
        model.eval()


class SWALR(LRScheduler):
    """Takes each group's rate to `swa_lr`, and holds it there."""

    def __init__(
        self,
        optimizer: Any,
        swa_lr: Any,
        anneal_epochs: int = 10,
        anneal_strategy: str = "cos",
        last_epoch: int = -1,
    ) -> None:
        if anneal_strategy not in ("cos", "linear") or anneal_epochs < 0:
            raise ValueError("anneal_strategy must be 'cos' or 'linear', and anneal_epochs >= 0")
        rates = _for_each_group(optimizer, swa_lr, "swa_lr")
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["swa_lr"] = rate
        self.anneal_epochs, self._anneal_strategy = anneal_epochs, anneal_strategy
        super().__init__(optimizer, last_epoch)

    def _gap_left(self, step: int) -> float:
        progress = min(max(step / self.anneal_epochs, 0), 1) if self.anneal_epochs else 1
        return _half_cosine(progress) if self._anneal_strategy == "cos" else 1 - progress

    def get_lr(self) -> list[Any]:
        before, now = self._gap_left(self._step_count - 2), self._gap_left(self._step_count - 1)
        kept = now / before if before else 0
        return [g["swa_lr"] + (g["lr"] - g["swa_lr"]) * kept for g in self.optimizer.param_groups]
