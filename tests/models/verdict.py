"""Whether a port's measurement is torch's."""

from dataclasses import dataclass

import numpy as np

LIMITS = {"evaluation": 1e-4, "training": 1e-3, "buffers": 1e-3, "gradients": 1e-3}
MATCHES = ("match", "match in float64")


@dataclass
class Verdict:
    status: str  # one of MATCHES, "differs", "raises" or "torch fails"
    detail: str
    traceback: str = ""


def _mismatch(actual, expected):
    """The first key whose description differs, or None."""
    for key in {**expected, **actual}:
        if actual.get(key) != expected.get(key):
            return f"{key} is {actual.get(key, 'absent')}, not {expected.get(key, 'absent')}"
    return None


def _layouts(arrays):
    return {key: (value.shape, value.dtype.name) for key, value in arrays.items()}


def _value_errors(actual, expected):
    """Relative to the largest finite item. All that is no finite number has to be equal."""
    for key, wanted in expected.items():
        got = actual.get(key)
        if got is None or got.shape != wanted.shape:
            yield np.inf, key
        elif wanted.dtype.kind not in "fc":
            yield (0 if np.array_equal(got, wanted) else np.inf), key
        elif not np.array_equal(got[~(ok := np.isfinite(wanted))], wanted[~ok], equal_nan=True):
            yield np.inf, key
        elif ok.any():
            yield np.abs(got[ok] - wanted[ok]).max() / (np.abs(wanted[ok]).max() or 1), key


def _gradient_errors(actual, expected, precise):
    """Relative to each norm. One that is zero but for rounding is held against the largest."""
    norms = {key: np.linalg.norm(value.astype("complex128")) for key, value in precise.items()}
    largest = max(norms.values(), default=0) or 1
    for key in {**expected, **actual}:
        norm = norms.get(key, 0)
        error = np.linalg.norm(np.asarray(actual.get(key, 0) - expected.get(key, 0), "complex128"))
        yield error / (norm if norm > 1e-6 * largest else largest), key


def _worst(group, actual, expected, precise):
    if group == "gradients":
        errors = _gradient_errors(actual[group], expected[group], precise[group])
    else:
        errors = _value_errors(actual[group], expected[group])
    return max(((np.inf if np.isnan(e) else e, key) for e, key in errors), default=(0, ""))


def _compare(actual, expected, precise):
    """Either of torch's results counts, and a limit widens to the gap between the two."""
    if text := _mismatch(actual["layout"], expected["layout"]):
        return Verdict("differs", f"state dict: {text}")
    figures = []
    for group, limit in LIMITS.items():
        if group != "gradients":
            if text := _mismatch(_layouts(actual[group]), _layouts(expected[group])):
                return Verdict("differs", f"{group}: {text}")
        error, key = min(_worst(group, actual, wanted, precise) for wanted in (expected, precise))
        gap = _worst(group, expected, precise, precise)[0]
        if error > max(limit, gap if gap < 0.1 else 0):  # a wider gap would excuse anything
            return Verdict("differs", f"{group}: {key} is off by {error:.0e} (torch: {gap:.0e})")
        figures.append(f"{group} {error:.0e}")
    return Verdict("match", ", ".join(figures))


def unusable(original):
    """Why torch's measurement could prove nothing, or None."""
    taken = original["float32"]
    if "raised" in taken:
        return Verdict("torch fails", taken["raised"], taken.get("traceback", ""))
    if not taken["evaluation"] or not any(value.any() for value in taken["gradients"].values()):
        return Verdict("torch fails", "it gives no result, or no gradient")
    if not all(np.isfinite(value).all() for value in taken["gradients"].values()):
        return Verdict("torch fails", "its gradients are not finite")
    return None


def judge(original, port):
    """Rounding can tip a ReLU or a maximum either way. Where it does, float64 still agrees."""
    actual, expected = port["float32"], original["float32"]
    if "raised" in actual:
        return Verdict("raises", actual["raised"], actual.get("traceback", ""))
    precise = expected if "raised" in original["float64"] else original["float64"]
    verdict = _compare(actual, expected, precise)
    if verdict.status == "differs" and "gradients" in port.get("float64", {}):
        is_close = all(
            _worst(group, actual, expected, precise)[0] < 100 * limit
            and (group == "gradients" or _layouts(actual[group]) == _layouts(expected[group]))
            for group, limit in LIMITS.items()
        )
        if is_close and _compare(port["float64"], precise, precise).status == "match":
            return Verdict("match in float64", f"in float32, {verdict.detail}")
    return verdict
