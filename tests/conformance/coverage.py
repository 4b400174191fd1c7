"""The figures of docs/conformance.md, and the floors that a whole run must reach."""

from collections import Counter

from tests.conformance import data, target

FLOORS = {
    "paddle": {"proven": 1500, "op_db": 600, "module_db": 105},
    "mindspore": {"proven": 900, "op_db": 450, "common names": 195},
}[target.NAME]
MOST_REVIEW = 0.10

_MODULES = """
    Tensor nn.functional nn.init nn.utils nn linalg fft special signal sparse masked distributions
    autograd testing cuda backends
""".split()
_STATES = ("Proven", "`gpu`", "`review` or `none`")


def _module(api):
    inner = api.removeprefix("torch.")
    if module := next((m for m in _MODULES if f"{inner}.".startswith(f"{m}.")), None):
        return f"`{module}`"
    return "`torch`" if "." not in inner and inner != api else "others"


def _state(rule):
    return _STATES[2] if not rule["safe_branches"] else _STATES[rule["gpu"]]


def _table(title, rules, key, order):
    counts = Counter((key(rule), _state(rule)) for rule in rules)
    counts.update(("All", _state(rule)) for rule in rules)
    lines = [f"| {title} | {' | '.join(_STATES)} |", "|---|" + "--:|" * len(_STATES)]
    for row in [*order, "All"]:
        lines.append(f"| {row} | {' | '.join(str(counts[row, state]) for state in _STATES)} |")
    return "\n".join(lines)


def proven(rules, gaps):
    return [r for api, r in rules.items() if api not in gaps and _state(r) == _STATES[0]]


def tables(rules, gaps):
    whole = [rule for api, rule in rules.items() if api not in gaps]
    modules = ["`torch`", *(f"`{module}`" for module in _MODULES), "others"]
    codes = [f"`{code}`" for _, code in sorted({(r["category"], r["code"]) for r in whole})]
    return "\n\n".join(
        [
            _table("Module", whole, lambda rule: _module(rule["api"]), modules),
            _table("Category", whole, lambda rule: f"`{rule['code']}`", codes),
        ]
    )


def review_share(counts):
    return counts["review"] / (counts.total() or 1)


def shortfalls(rules, gaps, tally):
    figures = {table: tally.matching(table)[0] for table in ("op_db", "module_db")}
    figures["proven"] = sum(_is_api(rule) for rule in proven(rules, gaps))
    print(f"{figures['proven']} APIs are proven, not counting modules")
    names = {rule["api"] for rule in proven(rules, gaps)}
    common = [name for name in data.common_names() if name.startswith("torch.")]
    figures["common names"] = sum(data.first_path(name) in names for name in common)
    print(f"{figures['common names']} of the {len(common)} common names of torch are proven")
    found = [
        f"{k}: {figures[k]}, below {floor}" for k, floor in FLOORS.items() if figures[k] < floor
    ]
    if max(map(review_share, (tally.forms, tally.cases))) > MOST_REVIEW:
        found.append(f"more than {MOST_REVIEW:.0%} of what passes is marked review")
    return found


def _is_api(rule):
    return data.torch_api()[rule["api"]]["kind"] != "module"
