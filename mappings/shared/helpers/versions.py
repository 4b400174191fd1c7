"""The version of torch whose behaviour a port has."""

import operator
import re
from collections.abc import Callable
from typing import Any


def _release(version: Any) -> tuple[int, ...]:
    """Read the numbers of a version, without the zeros at its end."""
    text = ".".join(map(str, version)) if isinstance(version, tuple | list) else str(version)
    numbers = re.match(r"v?(\d+(?:\.\d+)*)", text)
    if not numbers:
        raise ValueError(f"{version!r} is not a version")
    return tuple(int(part) for part in re.sub(r"(\.0+)+$", "", numbers[1]).split("."))


def _by_release(compare: Callable[[Any, Any], bool]) -> Any:
    """Make a comparison of versions, which falls back on their text."""

    def method(self: str, other: Any) -> bool:
        try:
            return compare(_release(self), _release(other))
        except ValueError:
            return compare(str(self), other)

    return method


class TorchVersion(str):
    """A string that compares as a version, so that "2.13.0" is later than "2.9"."""

    __eq__, __ne__ = _by_release(operator.eq), _by_release(operator.ne)
    __lt__, __le__ = _by_release(operator.lt), _by_release(operator.le)
    __gt__, __ge__ = _by_release(operator.gt), _by_release(operator.ge)
    __hash__ = str.__hash__


TORCH_VERSION = TorchVersion("2.13.0")
