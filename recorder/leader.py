"""The original's run: reports what each statement computes, and what happens to the weights."""

import os
import threading
import weakref
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from . import kinks, report
from .draws import Draws
from .events import UNSET, End, Event, Value, parts_of, send, value_of
from .instrument import Instrumenter, Site
from .job import Job, Verdict

_MOST_INNER_GRADIENTS = 5000
# These take a weight without depending on it in a way that training would show.
_NO_USES = ("like", "new_", "clone", "copy", "_local_scalar")


def _describe(tensor: Any, whole: bool = False) -> Value:
    plain = tensor.detach().to_dense() if tensor.layout != torch.strided else tensor
    plain = plain.float() if plain.dtype == torch.bfloat16 else plain
    return value_of(plain.numpy(force=True), str(tensor.dtype).removeprefix("torch."), whole)


def _has_values(value: Any) -> bool:
    return (
        isinstance(value, torch.Tensor)
        and not (
            value.is_meta
            or value.is_quantized
            or value.is_nested
            or torch.nn.parameter.is_lazy(value)
        )
        and not torch._C._functorch.is_functorch_wrapped_tensor(value)
    )


def _storage(tensor: Any) -> int:
    return (
        tensor.untyped_storage().data_ptr()
        if _has_values(tensor) and tensor.layout == torch.strided
        else 0
    )


class _Watcher(TorchDispatchMode):
    """Sees every operator: replaces the random ones, and notes who reads or writes a weight."""

    def __init__(self, draws: Draws) -> None:
        super().__init__()
        self.draws = draws
        self.by_storage: dict[int, list[int]] = {}
        self.written: set[int] = set()
        self.read: set[int] = set()
        self._drawn: weakref.WeakSet[Any] = weakref.WeakSet()  # storages with random numbers
        self.kinks = kinks.Kinks()
        self.has_run = False
        self.is_random = self.has_moved = self.is_paused = False
        self._traits: dict[Any, tuple[list[int], bool, bool, bool]] = {}

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # spares the import of the compiler

    def _traits_of(self, operator: Any) -> tuple[list[int], bool, bool, bool]:
        if operator not in self._traits:
            name, arguments = operator.overloadpacket.__name__, operator._schema.arguments
            writes = [
                i
                for i, each in enumerate(arguments)
                if each.alias_info and each.alias_info.is_write
            ]
            uses = not (writes or operator.is_view or any(word in name for word in _NO_USES))
            is_random = (
                torch.Tag.nondeterministic_seeded in operator.tags and "attention" not in name
            )
            self._traits[operator] = (
                writes,
                uses,
                is_random,
                name.startswith(("empty", "new_empty")),
            )
        return self._traits[operator]

    def _weights_in(self, values: Any) -> Iterator[int]:
        for value in values:
            for each in value if isinstance(value, list | tuple) else (value,):
                yield from self.by_storage.get(_storage(each), ())

    def take_drawn(self, tensor: Any) -> bool:
        is_drawn = bool(_storage(tensor)) and tensor.untyped_storage() in self._drawn
        if is_drawn:
            self._drawn.remove(tensor.untyped_storage())
        return is_drawn

    def __torch_dispatch__(
        self, operator: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        if self.is_paused:
            return operator(*args, **kwargs)
        has_kinks = operator.overloadpacket.__name__ in kinks.OPERATORS
        result = self.kinks.run(operator, args, kwargs) if has_kinks else operator(*args, **kwargs)
        self.has_run = True
        writes, uses, is_random, is_empty = self._traits_of(operator)
        if writes:
            self.written.update(
                self._weights_in([*(args[i] for i in writes if i < len(args)), kwargs.get("out")])
            )
        elif uses:
            self.read.update(self._weights_in(args))
        self.has_moved |= operator is torch.ops.aten._to_copy.default
        if is_empty and _has_values(result) and result.layout == torch.strided:
            result.fill_(UNSET if result.is_floating_point() else 0)
        self.is_random |= is_random
        if is_random and _storage(result):
            self._drawn.add(result.untyped_storage())
        # A parameter keeps torch's own numbers, and the port's are compared with them.
        if (
            is_random
            and _has_values(result)
            and not result.requires_grad
            and _storage(result) not in self.by_storage
        ):
            drawn = self.draws.for_torch(operator, args, kwargs, result.shape)
            if drawn is not None:
                result.copy_(torch.from_numpy(drawn))
        return result


class Leader:
    def __init__(self, job: Job, instrumenter: Instrumenter, draws: Draws, pipe: IO[bytes]) -> None:
        self._job, self._instrumenter, self._pipe = job, instrumenter, pipe
        self._watcher = _Watcher(draws)
        self._weights: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        self._numbers: dict[int, int] = {}  # by the tensor's id
        self._weight_count = self._value_count = 0
        self._in_use: set[int] = set()
        self._seen: weakref.WeakSet[Any] = weakref.WeakSet()
        self._passes: Counter[Any] = Counter()
        self._inner_gradients: dict[tuple[Any, int, str], Value] = {}
        self._lock = threading.Lock()
        self._watcher.__enter__()

    def finish(self, failure: Verdict | None, limit: str | None = None) -> None:
        unpaired = [path for path, statement in self._instrumenter.unpaired if not statement]
        if not failure and not limit and not self._watcher.has_run:
            failure = report.no_torch(self._job)
        self._lock.acquire()
        self._send(End(failure, limit, unpaired))
        os._exit(0)

    def _send(self, message: Event | End) -> None:
        try:
            send(self._pipe, message)
        except OSError:
            os._exit(0)  # the port's run has its verdict

    def after(self, site: Site, values: tuple[Any, ...]) -> None:
        watcher = self._watcher
        watcher.is_paused = True
        self._passes[site.key] += 1
        event = Event(site.key, dict(watcher.draws.made), watcher.is_random)
        for name, value in zip(site.names, values, strict=True):
            for label, part in parts_of(name, value):
                self._record(event, site, label, part)
        self._add_weights(event, site)
        watcher.draws.made.clear()
        watcher.is_random = False
        with self._lock:
            self._send(event)
        watcher.is_paused = False
        self._value_count += len(event.values) + len(event.gradients) + len(event.updated)
        if self._value_count >= self._job.most_values:
            self.finish(None, "values")

    def _record(self, event: Event, site: Site, label: str, value: Any) -> None:
        if isinstance(value, torch.nn.Module):
            if not (site.is_loop and value in self._seen):
                self._seen.add(value)
                self._number(event, label, [*value.named_parameters(), *value.named_buffers()])
        elif isinstance(value, torch.optim.Optimizer):
            held = [p for group in value.param_groups for p in group["params"]]
            event.optimizers[label] = [n for p in held if (n := self._number_of(p)) is not None]
        elif _has_values(value):
            is_parameter = (
                isinstance(value, torch.nn.Parameter) or value.is_leaf and value.requires_grad
            )
            if is_parameter and not site.is_loop:
                self._number(event, label, [("", value)])
            if _storage(value) not in self._watcher.by_storage and label not in event.new_weights:
                event.values[label] = _describe(value, whole=event.is_random)
                self._watch_gradient(value, site, label)
        elif isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
            event.values[label] = value_of(value, value.dtype.name)
        elif (
            site.compares_numbers
            and isinstance(value, int | float | np.number)
            and np.asarray(value).dtype.kind != "O"
        ):
            is_float = isinstance(value, float | np.floating)
            event.values[label] = Value(None, "float32" if is_float else "int64", np.array([value]))

    def _watch_gradient(self, tensor: Any, site: Site, label: str) -> None:
        key = site.key, self._passes[site.key], label

        def keep(gradient: Any) -> None:
            if gradient is not None and len(self._inner_gradients) < _MOST_INNER_GRADIENTS:
                was_paused, self._watcher.is_paused = self._watcher.is_paused, True
                value = self._inner_gradients[key] = _describe(gradient)
                value.items = value.items.copy()
                self._watcher.is_paused = was_paused

        if tensor.grad_fn is not None:
            watched = tensor.grad_fn.metadata.setdefault("torchport", set())
            # A call that might have changed it, and has not, is one of its readers.
            if not (site.is_call and tensor.output_nr in watched):
                watched.add(tensor.output_nr)
                tensor.register_hook(keep)

    def _number_of(self, tensor: Any) -> int | None:
        number = self._numbers.get(id(tensor))
        return number if number is not None and self._weights.get(number) is tensor else None

    def _number(self, event: Event, label: str, named: list[tuple[str, Any]]) -> None:
        for name, tensor in named:
            if (
                _has_values(tensor)
                and tensor.is_floating_point()
                and self._number_of(tensor) is None
            ):
                number = self._numbers[id(tensor)] = self._weight_count
                self._weight_count += 1
                self._weights[number] = tensor
                event.new_weights.setdefault(label, []).append((name, number))
                self._watcher.written.add(number)
                self._watcher.has_moved = True

    def _add_weights(self, event: Event, site: Site) -> None:
        watcher, alive = (
            self._watcher,
            dict(self._weights) if self._watcher.written or site.sets_gradients else {},
        )
        if site.sets_gradients:
            for number, tensor in alive.items():
                if tensor.requires_grad:
                    event.gradients[number] = (
                        None if tensor.grad is None else _describe(tensor.grad, True)
                    )
                elif number in self._in_use and not isinstance(tensor, torch.nn.Parameter):
                    watcher.written.add(number)  # batch norm writes its statistics unseen
            event.near_kinks = watcher.kinks.take()
            event.inner_gradients, self._inner_gradients = self._inner_gradients, {}
        for number in sorted(watcher.written & alive.keys()):
            is_initial = number not in self._in_use or event.is_random and not site.sets_gradients
            (event.initial if is_initial else event.updated)[number] = _describe(
                alive[number], True
            )
            if is_initial:
                self._in_use.discard(number)
            # A layer may be drawn, and named only after other statements have run.
            if watcher.take_drawn(alive[number]) or event.is_random:
                event.drawn.add(number)
        event.used = sorted(watcher.read - event.initial.keys())
        self._in_use.update(event.used)
        watcher.written.clear()
        watcher.read.clear()
        if watcher.has_moved or "data" in site.words:
            watcher.has_moved, watcher.by_storage = False, {}
            for number, tensor in self._weights.items():
                watcher.by_storage.setdefault(_storage(tensor), []).append(number)
            watcher.by_storage.pop(0, None)
