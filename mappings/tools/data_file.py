"""The layout of derived data: sorted, one entry a line, so that a diff shows what changed."""

import json
from pathlib import Path
from typing import Any

MAPPINGS = Path(__file__).resolve().parent.parent

Entry = dict[str, Any]


def write_entries(path: Path, entries: dict[str, Entry]) -> None:
    lines = [f"{json.dumps(name)}: {json.dumps(entries[name])}" for name in sorted(entries)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def default_text(value: object) -> str:
    """A default as Python source, or `...` when it is no literal."""
    if type(value) in (tuple, list):
        is_literal = all(default_text(item) != "..." for item in value)  # type: ignore[attr-defined]
    else:
        is_literal = value is None or type(value) in (bool, int, float, str)
    return repr(value) if is_literal and repr(value) not in ("inf", "-inf", "nan") else "..."
