"""Tells a difference from rounding, and one distribution from another."""

from dataclasses import dataclass

import numpy as np

from .events import DISTANCES, UNSET, Value

# The largest error allowed, as a share of the tensor's largest item.
_TOLERANCES = {"float64": 1e-9, "complex128": 1e-9, "float16": 1e-2, "bfloat16": 4e-2}
_USUAL_TOLERANCE = 3e-5
# An error counts as a jump when it is so many times the largest that rounding has built up.
_JUMP = 30
# The error allowed in a gradient, in the mean, and the most that units near a kink raise it to.
_GRADIENT_SHARE, _MOST_GRADIENT_SHARE = 2e-2, 0.5
_MOST_SAMPLED = 20_000


@dataclass
class Gap:
    error: float | None  # None when shapes or dtypes differ
    share: float = 0.0


def gap_between(expected: Value, actual: Value, compares_dtype: bool = True) -> Gap:
    are_tensors = expected.shape is not None and actual.shape is not None
    if (
        expected.items.size != actual.items.size
        or are_tensors
        and (expected.shape != actual.shape or compares_dtype and expected.dtype != actual.dtype)
    ):
        return Gap(None)
    ours, theirs = expected.items, actual.items
    if np.array_equal(ours, theirs):
        return Gap(0.0)
    if ours.dtype.kind not in "fc" or theirs.dtype.kind not in "fc":
        ours, theirs = (np.real(each).astype("float64") for each in (ours, theirs))
    with np.errstate(all="ignore"):
        errors = np.abs(ours - theirs)
        scale = float(np.abs(ours).max())
        if not np.isfinite(errors.max()) or (ours == UNSET).any():
            agree = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs)) | (ours == UNSET)
            errors = np.where(agree, 0, np.nan_to_num(errors, nan=np.inf, posinf=np.inf))
            scale = float(np.abs(ours[np.isfinite(ours)]).max(initial=0))
    error = float(errors.max())
    return Gap(error, error / scale if scale else np.inf if error else 0.0)


class Judge:
    def __init__(self, tolerance: float | None) -> None:
        self._tolerance = tolerance
        self._built_up = 0.0  # since the weights were last made equal
        self._gradient_share = _GRADIENT_SHARE
        self.largest_rounding = 0.0
        self.tipped = 0.0, 0.0  # the largest error that kinks excused, and their allowance
        self.has_drifted = False  # past the tolerance, without a jump

    def tolerance_for(self, dtype: str) -> float:
        if "float" not in dtype and "complex" not in dtype:
            return 0.0
        return (
            self._tolerance
            if self._tolerance is not None
            else _TOLERANCES.get(dtype, _USUAL_TOLERANCE)
        )

    def accepts(self, expected: Value, gap: Gap) -> bool:
        tolerance = self.tolerance_for(expected.dtype)
        if gap.error is None or gap.error and not tolerance:
            return False
        if gap.error <= tolerance / _JUMP:
            return True  # what should be zero has no scale to be measured by
        if gap.share > tolerance:
            if gap.share > min(_JUMP * self._built_up, _JUMP**2 * tolerance):
                return False
            self.has_drifted = True
        self._built_up = max(self._built_up, gap.share)
        self.largest_rounding = max(self.largest_rounding, gap.share)
        return True

    def accepts_update(self, expected: Value, gap: Gap) -> bool:
        """Both optimizers had the same weights and gradients, so nothing has built up."""
        self._built_up = 0.0
        return gap.error is not None and gap.share <= self.tolerance_for(expected.dtype) / 10

    def allow_for_kinks(self, near_kinks: list[float]) -> None:
        """Any unit within three times this step's rounding may have tipped."""
        reach = np.searchsorted(DISTANCES[:-1], 3 * self._built_up)
        self._gradient_share = min(_GRADIENT_SHARE + 2 * near_kinks[reach], _MOST_GRADIENT_SHARE)

    def accepts_gradient(self, expected: Value, actual: Value, largest: float) -> bool:
        """`largest` is the pass's largest mean size: a gradient far below it is rounding alone."""
        gap = gap_between(expected, actual, compares_dtype=False)
        if not gap.error or not np.isfinite(gap.error):
            return gap.error == 0
        error = mean_size(np.nan_to_num(expected.items - actual.items))
        scale, tolerance = (
            max(mean_size(expected.items), largest / 1000),
            self.tolerance_for(expected.dtype),
        )
        if error <= max(_GRADIENT_SHARE, tolerance) * scale:
            return True
        if error > self._gradient_share * scale:
            return False
        self.tipped = max(self.tipped, (error / scale, self._gradient_share))
        return True


def mean_size(items: np.ndarray) -> float:
    return float(np.linalg.norm(items)) / max(items.size, 1) ** 0.5


def same_distribution(ours: np.ndarray, theirs: np.ndarray) -> bool:
    """Kolmogorov and Smirnov's test and one of the spread, at a false alarm in a million or so."""
    stride = ours.size // _MOST_SAMPLED | 1
    first, second = (np.sort(np.real(each[::stride]).astype("float64")) for each in (ours, theirs))
    if first.size < 2:
        return True
    are_constant = first[0] == first[-1], second[0] == second[-1]
    if any(are_constant):
        is_discrete = (
            first.size < 32
            and all(np.unique(each).size <= 2 for each in (first, second))
            and first.size > 2
        )
        return bool(np.allclose(first, second)) or is_discrete and not all(are_constant)
    both = np.concatenate([first, second])
    gap = np.abs(
        np.searchsorted(first, both, "right") - np.searchsorted(second, both, "right")
    ).max()
    spread = abs(np.log(first.std() / second.std()))
    is_large = first.size >= 16 and np.unique(first).size > first.size // 2
    return bool(
        gap / first.size <= 2.7 * (2 / first.size) ** 0.5
        and (not is_large or spread <= 6 / first.size**0.5)
    )
