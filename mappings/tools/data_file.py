"""The layout of derived data: sorted, one entry a line, so that a diff shows what changed."""

import inspect
import json
from pathlib import Path
from typing import Any

MAPPINGS = Path(__file__).resolve().parent.parent

Entry = dict[str, Any]


def write_entries(path: Path, entries: dict[str, Entry]) -> None:
    lines = [
        f"{json.dumps(name)}: {json.dumps(entries[name], ensure_ascii=False)}"
        for name in sorted(entries)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def default_text(value: object) -> str:
    """A default as Python source, or `...` when it is no literal."""
    if type(value) in (tuple, list):
        is_literal = all(default_text(item) != "..." for item in value)  # type: ignore[attr-defined]
    else:
        is_literal = value is None or type(value) in (bool, int, float, str)
    return repr(value) if is_literal and repr(value) not in ("inf", "-inf", "nan") else "..."


class _Source(str):
    def __repr__(self) -> str:
        return str(self)


def signature_text(value: Any, has_receiver: bool) -> str:
    try:
        parameters = list(inspect.signature(value).parameters.values())
    except (TypeError, ValueError):
        return "(*args, **kwargs)"
    if has_receiver and parameters and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL:
        del parameters[0]
    if inspect.ismethoddescriptor(value) and not parameters:
        return "()"
    plain = [
        p.replace(
            annotation=p.empty,
            default=p.empty if p.default is p.empty else _Source(default_text(p.default)),
        )
        for p in parameters
    ]
    return str(inspect.Signature(plain))
