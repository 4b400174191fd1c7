"""What the derivation needs to be told about one area, in a module for each.

A module may set any of these, which add to the general lists:
`MODULES`, `PADDLE_MODULES` and `PADDLE_LIBRARIES` (names, with spaces between),
`PRIVATE`, `FILES`, and the tables of
`torch_corrections.py`: `OVERLOADS`, `PARAMETER_TYPES`, `RESULTS` and `ENTRIES`.
"""

import importlib
import pkgutil
from typing import Any


def _values(name: str) -> list[Any]:
    modules = [
        importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)
    ]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def words(name: str) -> list[str]:
    return " ".join(_values(name)).split()


def items(name: str) -> list[tuple[str, Any]]:
    return [item for table in _values(name) for item in table.items()]
