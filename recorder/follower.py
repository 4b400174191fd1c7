"""The port's run: compares each statement's values, weights and gradients with the original's."""

import functools
import weakref
from collections import Counter, deque
from dataclasses import dataclass
from typing import Any

import numpy as np

from .comparing import Gap, Judge, gap_between, mean_size, same_distribution
from .draws import Draws
from .events import Event, Value, parts_of, value_of
from .instrument import Site
from .job import Job, Place, Verdict
from .report import Difference
from .stream import Stream
from .targets import Target

_MOST_TRAIL = 5000


@dataclass
class Weight:
    name: str
    tensor: weakref.ref[Any]
    is_transposed: bool
    built: Place
    optimizer: Place | None = None
    last_use: Site | None = None
    has_gradient: bool = False
    # A wrong initial value is harmless if it is overwritten, so it waits for the first use.
    suspicion: Difference | None = None


def _type_name(value: Any) -> str:
    return f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")


class Follower:
    def __init__(self, job: Job, target: Target, draws: Draws, stream: Stream) -> None:
        self._job, self._target, self._draws, self._stream = job, target, draws, stream
        self.judge = Judge(job.tolerance)
        self.count = 0
        self.unpaired_weights: list[tuple[Place, str]] = []
        self.extra_passes: dict[Any, Place] = {}
        # The backward pass of such a statement goes by the port's own draws, whatever it is given.
        self.own_draws: dict[Any, Place] = {}
        self._has_own_mask = False
        self._weights: dict[int, Weight] = {}
        self._passes: Counter[Any] = Counter()
        self._trail: deque[tuple[Site, int]] = deque(maxlen=_MOST_TRAIL)
        self._inner_gradients: dict[tuple[Any, int, str], Value] = {}

    def _describe(self, tensor: Any, whole: bool = False) -> Value:
        return value_of(self._target.array(tensor), self._target.dtype_of(tensor), whole)

    def after(self, site: Site, values: tuple[Any, ...]) -> bool:
        """Returns whether the original has more to compare with."""
        self._passes[site.key] += 1
        event = self._stream.take(site.key)
        if event is None:
            end = self._stream.end
            if self._stream.has_ended and (not end or end.failure or end.limit):
                return False
            held = (part for value in values for _, part in parts_of("", value))
            if any(isinstance(part, (self._target.api.Tensor, np.ndarray)) for part in held):
                self.extra_passes[site.key] = site.place
            return True
        self._trail.append((site, self._passes[site.key]))
        parts = {
            label: part
            for pair in zip(site.names, values, strict=True)
            for label, part in parts_of(*pair)
        }
        self._take_weights(event, site, parts)
        self._compare_values(event, site, parts)
        if event.gradients:
            self._compare_gradients(event, site)
        self._compare_updates(event, site)
        self._draws.made.clear()
        return True

    def _fail(self, site: Site, difference: Difference, built: Place | None = None) -> Verdict:
        return difference.verdict(self._job, site.place, self._passes[site.key], built)

    def _alive(self, numbered: dict[int, Any]) -> list[tuple[Weight, Any, Any]]:
        known = [
            (self._weights[number], value)
            for number, value in numbered.items()
            if number in self._weights
        ]
        return [
            (weight, tensor, value)
            for weight, value in known
            if (tensor := weight.tensor()) is not None
        ]

    def _in_torchs_layout(self, weight: Weight, tensor: Any, expected: Value) -> Value:
        array = self._target.array(tensor)
        array = array.T if weight.is_transposed else array
        is_reshaped = np.squeeze(array).shape == tuple(n for n in expected.shape or () if n != 1)
        array = array.reshape(expected.shape) if is_reshaped else array
        return value_of(array, self._target.dtype_of(tensor), whole=True)

    def _adopt(self, weight: Weight, tensor: Any, value: Value) -> None:
        array = value.items.reshape(value.shape)
        self._target.write(
            tensor, (array.T if weight.is_transposed else array).reshape(tensor.shape)
        )

    def _bind(self, site: Site, label: str, holder: Any, new: list[tuple[str, int]]) -> None:
        own = (
            self._target.weights_of(holder)
            if isinstance(holder, self._target.module)
            else {"": (holder, False)}
        )
        for name, number in new:
            title = f"{label}.{name}".rstrip(".")
            tensor, is_transposed = own.get(name, (None, False))
            if isinstance(tensor, self._target.api.Tensor):
                self._weights[number] = Weight(
                    title, weakref.ref(tensor), is_transposed, site.place
                )
            else:
                self.unpaired_weights.append((site.place, title))

    def _take_weights(self, event: Event, site: Site, parts: dict[str, Any]) -> None:
        for label, new in event.new_weights.items():
            self._bind(site, label, parts.get(label), new)
        for numbers in event.optimizers.values():
            for weight, _, _ in self._alive(dict.fromkeys(numbers)):
                weight.optimizer = weight.optimizer or site.place
        initial = {
            number: (value, number in event.drawn) for number, value in event.initial.items()
        }
        for weight, tensor, (expected, is_drawn) in self._alive(initial):
            actual = self._in_torchs_layout(weight, tensor, expected)
            gap = gap_between(expected, actual, compares_dtype=False)
            if gap.error is None:
                raise self._fail(site, Difference("value", weight.name, expected, actual, gap))
            is_right = gap.share <= self.judge.tolerance_for(expected.dtype) or (
                is_drawn and same_distribution(expected.items, actual.items)
            )
            kind = "distribution" if is_drawn else "initial"
            weight.suspicion = (
                None
                if is_right
                else Difference(kind, weight.name, expected, actual, gap, site.place)
            )
            self.count += 1
            self._adopt(weight, tensor, expected)
        for weight, _, _ in self._alive(dict.fromkeys(event.used)):
            weight.last_use = weight.last_use if site.sets_gradients else site
            if weight.suspicion:
                raise self._fail(site, weight.suspicion, weight.suspicion.origin)

    def _value_of(self, part: Any, expected: Value) -> Value | None:
        if isinstance(part, self._target.api.Tensor):
            return self._describe(part, expected.is_whole)
        if isinstance(part, np.ndarray) and part.dtype.kind in "biufc":
            return value_of(part, part.dtype.name, expected.is_whole)
        if isinstance(part, int | float | np.number):
            return Value(None, type(part).__name__, np.array([part]))
        return None

    def _compare_values(self, event: Event, site: Site, parts: dict[str, Any]) -> None:
        for label, expected in event.values.items():
            part = parts.get(label)
            actual = self._value_of(part, expected)
            gap = gap_between(expected, actual) if actual else Gap(None)
            is_tensor = isinstance(part, self._target.api.Tensor)
            if actual and not self.judge.accepts(expected, gap):
                # Numbers that were drawn in another way can only be compared as a whole.
                is_other_draw = event.is_random and (
                    event.draws != self._draws.made or not event.draws
                )
                if not (
                    is_other_draw and is_tensor and expected.is_whole and gap.error is not None
                ):
                    raise self._fail(
                        site,
                        Difference("value", label, expected, actual, gap),
                        self._builder(event),
                    )
                if not same_distribution(expected.items, actual.items):
                    raise self._fail(site, Difference("distribution", label, expected, actual, gap))
                self._target.write(part, expected.items.reshape(expected.shape))
                if self._target.is_tracked(part):
                    self.own_draws[site.key], self._has_own_mask = site.place, True
            elif not actual and expected.shape is not None:
                holder = parts.get(label, parts.get(label.partition("[")[0], ()))
                raise self._fail(
                    site,
                    Difference("kind", label, expected, None, gap, found=_type_name(holder)),
                )
            self.count += actual is not None
            if isinstance(part, self._target.api.Tensor) and self._target.is_tracked(part):
                key = site.key, self._passes[site.key], label
                part.register_hook(functools.partial(self._keep_gradient, key))

    def _builder(self, event: Event) -> Place | None:
        """Where the first layer that the statement used was built."""
        used = self._alive(dict.fromkeys(event.used))
        return used[0][0].built if used else None

    def _keep_gradient(self, key: tuple[Any, int, str], gradient: Any) -> None:
        if len(self._inner_gradients) < _MOST_TRAIL:
            self._inner_gradients[key] = self._describe(gradient)

    def _compare_gradients(self, event: Event, site: Site) -> None:
        largest = max(
            (mean_size(value.items) for value in event.gradients.values() if value), default=0.0
        )
        self.judge.allow_for_kinks(event.near_kinks)
        wrong = None
        for weight, tensor, expected in self._alive(event.gradients):
            gradient = self._target.gradient(tensor)
            weight.has_gradient = expected is not None
            if expected is None and gradient is None:
                continue
            whole = expected or self._describe(gradient, True)
            zero = Value(whole.shape, whole.dtype, np.zeros_like(whole.items))
            actual = zero if gradient is None else self._in_torchs_layout(weight, gradient, whole)
            self.count += not self._has_own_mask
            if not (
                self._has_own_mask or self.judge.accepts_gradient(expected or zero, actual, largest)
            ):
                wrong = (
                    weight,
                    Difference(
                        "gradient",
                        weight.name,
                        expected or zero,
                        actual,
                        gap_between(expected or zero, actual),
                    ),
                )
            elif expected and gradient is not None:
                self._adopt(weight, gradient, expected)
        if wrong:
            raise self._locate(event, site, *wrong)
        self._has_own_mask = False
        self._inner_gradients.clear()
        self._trail.clear()

    def _locate(self, event: Event, site: Site, weight: Weight, difference: Difference) -> Verdict:
        """Going backwards, the first variable with a wrong gradient got it from its reader."""
        trail = list(self._trail)
        order = {(each.key, number): index for index, (each, number) in enumerate(trail)}
        keys = [key for key in event.inner_gradients if key[:2] in order]
        for key in sorted(keys, key=lambda key: order[key[:2]], reverse=True):
            expected = event.inner_gradients[key]
            actual = self._inner_gradients.get(key) or Value(
                expected.shape, expected.dtype, np.zeros_like(expected.items)
            )
            made, name = (
                trail[order[key[:2]]][0],
                key[2].partition("[")[0].rpartition(".")[2].lower(),
            )
            later = trail[order[key[:2]] + 1 :]
            readers = [(s, n) for s, n in later if s.function == made.function and name in s.words]
            if not self.judge.accepts_gradient(expected, actual, 0.0):
                culprit, number = (readers or later or [(site, self._passes[site.key])])[0]
                found = Difference(
                    "gradient", key[2], expected, actual, gap_between(expected, actual)
                )
                return found.verdict(self._job, culprit.place, number, None)
        return self._fail(weight.last_use or site, difference, weight.built)

    def _compare_updates(self, event: Event, site: Site) -> None:
        for weight, tensor, expected in self._alive(event.updated):
            actual = self._in_torchs_layout(weight, tensor, expected)
            gap = gap_between(expected, actual, compares_dtype=False)
            self.count += 1
            if weight.has_gradient and not self.judge.accepts_update(expected, gap):
                raise self._fail(
                    site, Difference("update", weight.name, expected, actual, gap), weight.optimizer
                )
            if not weight.has_gradient and not self.judge.accepts(expected, gap):
                where = weight.last_use if site.sets_gradients and weight.last_use else site
                raise self._fail(
                    where, Difference("value", weight.name, expected, actual, gap), weight.built
                )
            self._adopt(weight, tensor, expected)
