"""The programs that a case stands for: itself, and the other ways to write each of its calls."""

import ast
import copy
import enum
import functools
import random
import re
import zlib
from dataclasses import dataclass

import numpy as np

from tests.conformance import target
from tests.conformance.case import Case, TensorInput
from tests.conformance.data import first_path, torch_api
from tests.conformance.samples.sample import Sample

AS_WRITTEN = "as written"
ANNOTATED = "annotated"
AS_VALUE = "passed as a value"
ALL_HIDDEN = "every type and value hidden"

_ROOTS = {"torch": "torch", "nn": "torch.nn", "F": "torch.nn.functional"}
_IMPORTS = {
    "np": "import numpy as np",
    "torch": "import torch",
    "nn": "import torch.nn as nn",
    "F": "import torch.nn.functional as F",
}
_NUMPY_NAMES = {"dim": "axis", "keepdim": "keepdims"}
_QUICK_PERCENT = 12


class Depth(enum.Enum):
    QUICK = "every case annotated, and a seeded share of the cases in their other forms"
    USUAL = "a seeded sample of one stands for derived forms that look alike"
    ALL = "every form"


@dataclass(eq=False)
class Form:
    """A module that defines `case`, which the workers call with `inputs`."""

    case: Case
    label: str
    source: str
    inputs: dict
    api: str = ""  # the call that was respelled

    @property
    def shares_helpers(self):
        """Inline helpers are compiled again for each program, too slow for many forms."""
        is_many = type(self.case) is Sample or not target.IS_PADDLE
        return self.label == ANNOTATED or (is_many and self.label != AS_WRITTEN)


def _annotation(value):
    if isinstance(value, TensorInput):
        return "torch.Tensor"
    if isinstance(value, np.ndarray | np.generic):
        return f"np.{type(value).__name__}"
    if isinstance(value, list) and len(kinds := {_annotation(item) for item in value}) == 1:
        return f"list[{kinds.pop()}]"
    return "None" if value is None else type(value).__name__


def _program(case, body, inputs, annotated):
    """`annotated` names the inputs that get an annotation."""
    parameters = [f"{n}: {_annotation(v)}" if n in annotated else n for n, v in inputs.items()]
    function = ast.parse(f"def case({', '.join(parameters)}): pass").body[0]
    function.body = body
    text = ast.unparse(ast.fix_missing_locations(function))
    text = f"{case.top}\n\n\n{text}" if case.top else text
    imports = [s for n, s in _IMPORTS.items() if n == "torch" or re.search(rf"\b{n}\.", text)]
    return "\n".join(imports) + f"\n\n\n{text}\n"


def _body(case):
    body = []
    for statement in ast.parse(case.code).body:
        match statement:
            # Left in place, the harness's own function would hide the module's type.
            case ast.Assign(
                targets=[ast.Name(id=name)],
                value=ast.Call(func=ast.Name(id="same_weights"), args=[module]),
            ):
                statement.value = module
                body += [statement, *ast.parse(f"same_weights({name})").body]
            case _:
                body.append(statement)
    if isinstance(body[-1], ast.Expr):
        body[-1] = ast.Return(body[-1].value)
    return body


def _calls(body):
    return [node for statement in body for node in ast.walk(statement) if type(node) is ast.Call]


def _roots(body):
    """What the names that a case imports stand for, beside those that every case has."""
    roots = dict(_ROOTS)
    for node in (node for statement in body for node in ast.walk(statement)):
        if isinstance(node, ast.ImportFrom):
            roots |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                roots[alias.asname or top] = alias.name if alias.asname else top
    return roots


def _api(call, roots):
    """Go by spelling. A wrong guess gives a form that torch rejects, or that is just as valid."""
    root, dot, rest = ast.unparse(call.func).partition(".")
    names = [roots[root] + dot + rest] if root in roots else []
    if isinstance(call.func, ast.Attribute) and root != "np":
        names += [f"{owner}.{call.func.attr}" for owner in ("torch.Tensor", "torch.nn.Module")]
    return next((n for n in map(first_path, names) if "overloads" in torch_api().get(n, {})), None)


@functools.cache
def overloads(api):
    texts = torch_api()[api]["overloads"]
    return [ast.parse(f"def f{text}: pass").body[0].args for text in texts]


def _opaque(node):
    return ast.Call(ast.Name("opaque"), [node], [])


def _with(call, positional, keywords):
    return ast.Call(call.func, list(positional), [ast.keyword(*item) for item in keywords.items()])


def _respellings(call, overload, has_numpy_names):
    names = [a.arg for a in overload.posonlyargs + overload.args]
    every = names + [a.arg for a in overload.kwonlyargs]
    values = [None] * (len(names) - len(overload.defaults)) + overload.defaults
    defaults = dict(zip(every, values + overload.kw_defaults, strict=True))
    given = {k.arg: k.value for k in call.keywords}
    bound = dict(zip(names, call.args, strict=False)) | given
    is_spread = len(call.args) > len(names)
    if (is_spread and not overload.vararg) or (set(given) - set(every) and not overload.kwarg):
        return
    if any(default is None and name not in bound for name, default in defaults.items()):
        return
    literal = {n: d for n, d in defaults.items() if d is not None and ast.unparse(d) != "..."}
    omitted = {name: default for name, default in literal.items() if name not in bound}
    yield "defaults written out", _with(call, call.args, given | omitted)
    if is_spread:
        return
    yield "all keywords", _with(call, [], bound)
    yield "keywords reversed", _with(call, [], dict(reversed(bound.items())))
    leading = names[: max((names.index(n) + 1 for n in bound if n in names), default=0)]
    if all(name in bound or name in literal for name in leading):
        rest = {name: value for name, value in bound.items() if name not in leading}
        yield "positional", _with(call, [(literal | bound)[name] for name in leading], rest)
    if has_numpy_names and set(bound) & set(_NUMPY_NAMES):
        first = [
            bound.pop(name) for name in names[:1] if name not in _NUMPY_NAMES and name in bound
        ]
        yield (
            "NumPy's names",
            _with(call, first, {_NUMPY_NAMES.get(n, n): v for n, v in bound.items()}),
        )


def _literals_as_inputs(call):
    inputs = {}

    def lifted(node):
        try:
            value = ast.literal_eval(node)
        except ValueError:
            return node
        name = f"given_{len(inputs)}"
        inputs[name] = value
        return ast.Name(name)

    return _with(
        call, map(lifted, call.args), {k.arg: lifted(k.value) for k in call.keywords}
    ), inputs


def _variants(call, api):
    """Each as (label, call, further inputs, whether those are annotated)."""
    for overload in overloads(api):
        for label, new in _respellings(call, overload, "numpy_names" in torch_api()[api]):
            yield label, new, {}, False
    lifted, inputs = _literals_as_inputs(call)
    yield "literals as variables", lifted, inputs, False
    yield "literals as annotated variables", lifted, inputs, True
    if call.args or call.keywords:
        keywords = ast.Dict(
            [ast.Constant(k.arg) for k in call.keywords], [k.value for k in call.keywords]
        )
        starred = [ast.Starred(_opaque(ast.List(call.args)))] * bool(call.args)
        spread = [ast.keyword(None, _opaque(keywords))] * bool(call.keywords)
        yield "*args and **kwargs", ast.Call(call.func, starred, spread), {}, False
    yield AS_VALUE, ast.Call(_opaque(call.func), call.args, call.keywords), {}, False


def _derived(case):
    """Each as (what makes it like another, arguments for `_build`). One call changes at a time."""
    body = _body(case)
    roots = _roots(body)
    for index, call in enumerate(_calls(body)):
        if type(case) is Sample and ast.unparse(call.func) != case.callee:
            continue
        is_starred = any(isinstance(a, ast.Starred) for a in call.args)
        if (
            is_starred
            or any(k.arg is None for k in call.keywords)
            or not (api := _api(call, roots))
        ):
            continue
        for label, new, inputs, is_annotated in _variants(call, api):
            if ast.dump(new) != ast.dump(call):
                likeness = (api, label, len(new.args), *(k.arg for k in new.keywords))
                likeness += (len(call.args), *(k.arg for k in call.keywords), case.expect)
                yield likeness, (case, label, api, index, new, inputs, is_annotated)


def _build(case, label, api, index, new, inputs, is_annotated):
    body = _body(case)
    vars(_calls(body)[index]).update(vars(copy.deepcopy(new)))
    every = case.inputs | inputs
    source = _program(case, body, every, every if is_annotated else case.inputs)
    return Form(case, label, source, every, api)


def plain_form(case, label):
    annotated = case.inputs if label == ANNOTATED else ()
    return Form(case, label, _program(case, _body(case), case.inputs, annotated), case.inputs)


def _hidden_form(sample):
    body, inputs = _body(sample), {}
    for call in _calls(body):
        if ast.unparse(call.func) == sample.callee:
            lifted, inputs = _literals_as_inputs(call)
            vars(call).update(vars(lifted))
    inputs = sample.inputs | inputs
    return Form(sample, ALL_HIDDEN, _program(sample, body, inputs, ()), inputs)


def _respelled_samples(samples):
    """One for each pattern of arguments, the first whose inputs `safe` has to cope with."""
    chosen = {}
    for sample in sorted(samples, key=lambda sample: len(sample.outside)):
        chosen.setdefault((sample.callee, sample.pattern), sample)
    return set(chosen.values())


def _is_among(percent, *key):
    return zlib.crc32(repr(key).encode()) % 100 < percent


def forms_of(cases, depth):
    forms, alike = [], {}
    respelled = _respelled_samples([case for case in cases if type(case) is Sample])
    for case in cases:
        if case.slow and depth == Depth.QUICK:
            continue
        is_sample = type(case) is Sample
        is_drawn = not case.slow_forms and _is_among(_QUICK_PERCENT, case.code)
        is_chosen = depth != Depth.QUICK or is_drawn
        if is_chosen and (case in respelled or not is_sample):
            forms.append(plain_form(case, AS_WRITTEN))
            for likeness, recipe in _derived(case) if case.respell else ():
                alike.setdefault(likeness, []).append(recipe)
        forms.append(plain_form(case, ANNOTATED))
        if is_chosen and is_sample:
            forms.append(_hidden_form(case))
    seen = set()
    for likeness, recipes in alike.items():
        one = [random.Random(str(likeness)).choice(recipes)]
        for recipe in recipes if depth == Depth.ALL else one:
            form = _build(*recipe)
            if (id(form.case), form.source) not in seen:
                seen.add((id(form.case), form.source))
                forms.append(form)
    return forms
