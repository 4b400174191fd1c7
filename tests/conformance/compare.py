"""What a run looked like from outside, and how two runs differ."""

import cmath
from dataclasses import dataclass, field, replace

import numpy as np

from tests.conformance import target

# Relative, then absolute.
_TOLERANCES = {
    "float64": (1e-6, 1e-8),
    "complex128": (1e-6, 1e-8),
    "float32": (1e-4, 1e-5),
    "complex64": (1e-4, 1e-5),
    "float16": (1e-2, 1e-2),
    "bfloat16": (4e-2, 4e-2),
    "complex32": (1e-2, 1e-2),
}
# For float32 results whose float64 twins have matched.
_ROUGH = (1e-2, 1e-2)
_BY_VALUE = ("values", "rough", "coarse")


@dataclass
class TensorValue:
    type: str
    dtype: str
    values: np.ndarray
    requires_grad: bool
    draws: int = 0  # where the values are those of several calls


@dataclass
class Node:
    """Anything but a tensor or an array."""

    type: str
    value: object = None
    children: dict = field(default_factory=dict)
    fields: tuple = ()  # of a named tuple


@dataclass
class Observation:
    state: dict  # the result, the inputs and the modules, after the call
    gradients: dict  # as the program left them
    is_random: bool = False
    gradients_after: dict | None = None  # after a backward pass from the result
    backward_error: str = ""


def stacked(results):
    """The first of several results of one program, with the values of them all."""
    first = results[0]
    if len(results) == 1:
        return first
    if isinstance(first, TensorValue):
        return replace(first, values=np.stack([r.values for r in results]), draws=len(results))
    children = {key: stacked([r.children[key] for r in results]) for key in first.children}
    return replace(first, children=children)


def differences(expected, actual, mode):
    """One line for each way in which `actual` is not `expected`, which is torch's.

    `mode` is one of a case's, or "rough", or "coarse", which holds float64 to float32's tolerance.
    """
    found = list(_children("", expected.state, actual.state, mode))
    if mode in _BY_VALUE:
        found += _gradients("the program's ", expected.gradients, actual.gradients, mode)
        if expected.gradients_after is not None and actual.gradients_after is not None:
            found += _gradients("", expected.gradients_after, actual.gradients_after, mode)
    return found


def _gradients(prefix, expected, actual, mode):
    """A missing gradient counts as zero."""
    for name in sorted(expected.keys() | actual.keys()):
        present = expected.get(name) or actual[name]
        zero = replace(present, values=np.zeros_like(present.values))
        place = f"{prefix}gradient of {name}"
        yield from _tensor(place, expected.get(name, zero), actual.get(name, zero), mode)


def _pair(place, what, expected, actual):
    return f"{place}: {what} {expected} in torch, {actual} in the port"


def _children(place, expected, actual, mode):
    if expected.keys() != actual.keys():
        yield _pair(place, "items", list(expected), list(actual))
        return
    for key in expected:
        yield from _value(f"{place}[{key}]" if place else key, expected[key], actual[key], mode)


def _value(place, expected, actual, mode):
    is_plain_shape = (target.NAME, expected.type, actual.type) == ("mindspore", "Size", "tuple")
    if expected.type != actual.type and not is_plain_shape:
        yield _pair(place, "type", expected.type, actual.type)
    elif isinstance(expected, TensorValue):
        yield from _tensor(place, expected, actual, mode)
    else:
        if expected.fields and expected.fields != actual.fields:
            yield _pair(place, "fields", expected.fields, actual.fields)
        is_number = expected.type in ("int", "float", "complex")
        if not (is_number and mode == "shape") and not _equal(expected.value, actual.value, mode):
            yield _pair(place, "value", repr(expected.value), repr(actual.value))
        inner = "values" if expected.type == "Size" else mode
        yield from _children(place, expected.children, actual.children, inner)


def _equal(expected, actual, mode):
    if not isinstance(expected, float | complex):
        return expected == actual
    relative, absolute = (0.1, 0.01) if mode == "distribution" else _TOLERANCES["float32"]
    both_nan = cmath.isnan(expected) and cmath.isnan(actual)
    return both_nan or cmath.isclose(expected, actual, rel_tol=relative, abs_tol=absolute)


def _tensor(place, expected, actual, mode):
    ours, theirs = expected.values, actual.values
    if ours.shape != theirs.shape:
        yield _pair(place, "shape", ours.shape, theirs.shape)
        return
    # MindSpore also tracks comparisons and the like. Any gradient that they leak is still compared.
    tracks_more = target.NAME == "mindspore" and actual.requires_grad and place.startswith("result")
    for what in ("dtype",) if tracks_more else ("dtype", "requires_grad"):
        if getattr(expected, what) != getattr(actual, what):
            yield _pair(place, what, getattr(expected, what), getattr(actual, what))
    if mode in _BY_VALUE and (far := _far(ours, theirs, expected.dtype, mode)).any():
        where = f"values ({far.sum()} of {far.size}, from {np.argwhere(far)[0].tolist()})"
        yield _pair(place, where, _excerpt(ours[far]), _excerpt(theirs[far]))
    if mode == "distribution" and not _same_distribution(ours, theirs, expected.draws):
        yield _pair(place, "distribution", _moments(ours), _moments(theirs))


def _far(expected, actual, dtype, mode):
    if dtype not in _TOLERANCES:
        return np.asarray(expected != actual)
    relative, absolute = _TOLERANCES["float32" if mode == "coarse" else dtype]
    if mode == "rough" and dtype in ("float32", "complex64"):
        relative, absolute = _ROUGH
        absolute *= np.abs(expected[np.isfinite(expected)]).max(initial=0.01)
    return np.asarray(~np.isclose(actual, expected, relative, absolute, equal_nan=True))


def _same_distribution(expected, actual, draws):
    """Kolmogorov and Smirnov's test at about one false alarm in 100,000, blind to rounding.

    The values of one draw may depend on one another, so several draws count as one value each.
    """
    if not expected.size:
        return True
    first, second = (np.sort(np.real(v).astype("float64"), axis=None) for v in (expected, actual))
    slack = 1e-5 * np.abs(first[np.isfinite(first)]).max(initial=0)
    gap = max(
        (np.searchsorted(a, a, "right") - np.searchsorted(b, a + slack, "right")).max()
        for a, b in ((first, second), (second, first))
    )
    return gap / first.size <= 2.5 * np.sqrt(2 / (draws or first.size))


def _excerpt(values):
    return np.array2string(values.ravel(), precision=5, threshold=12, max_line_width=200)


def _moments(values):
    values = np.real(values).astype("float64")
    extent = f"{values.min():.4g} to {values.max():.4g}"
    return f"mean {values.mean():.4g}, std {values.std():.4g}, {extent}"
