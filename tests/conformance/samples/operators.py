"""Cases from op_db, torch's table of operators and their samples."""

import functools
import random
from itertools import islice

import torch
from torch.testing._internal.common_device_type import precisionOverride
from torch.testing._internal.common_methods_invocations import op_db

from tests.conformance.samples.sample import FUNCTION, IN_PLACE, METHOD, Entry, Sample
from tests.conformance.samples.spelling import Speller, evenly, pattern_of

_FOR_AN_ALIAS, _FOR_A_DTYPE, _FOR_OUT = 12, 4, 3
_CANDIDATES = 40

# op_db puts the differentiated argument first, where these functions have it second.
_SWAPPED = """
    einsum polygamma special.polygamma where normal.number_mean nn.functional.embedding
    nn.functional.embedding_bag
""".split()
# op_db gives the two factors of a matrix of low rank.
_FACTORED = "svd_lowrank pca_lowrank linalg.pinv.singular".split()
_ATTRIBUTES = "T H mT mH".split()
_ONLY_IN_PLACE = "normal.in_place resize_ resize_as_ zero_".split()
_UNINITIALISED = """
    empty empty_like empty_strided empty_permuted new_empty new_empty_strided resize_ resize_as_
""".split()


def _member(root, name):
    found = functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), root)
    return callable(found)


def _is_in(names, op):
    return op.name in names or op.full_name in names


def _spellings(op, name):
    """Each way to call `name`, as (variant, callee, further keywords). {} is the receiver."""
    function = f"torch.{name}".replace("torch.nn.functional", "F")
    stem = name.removesuffix("_")
    if name in _ATTRIBUTES:
        yield METHOD, f"{{}}.{name}", None
    if not _is_in(_ONLY_IN_PLACE, op):
        if _member(torch, name):
            yield FUNCTION, function, {}
        if _member(torch.Tensor, name) and (op.method_variant or not _member(torch, name)):
            yield METHOD, f"{{}}.{name}", {}
    if op.inplace_variant and _member(torch.Tensor, f"{stem}_"):
        yield IN_PLACE, f"{{}}.{stem}_", {}
    elif op.inplace_variant and function.startswith("F."):
        yield IN_PLACE, function, {"inplace": True}
    if _member(torch, f"{stem}_") and op.inplace_variant:
        yield "in-place function", f"{function.removesuffix('_')}_", {}


def _operands(op, sample, variant):
    positional, keywords = [sample.input, *sample.args], dict(sample.kwargs)
    if _is_in(_SWAPPED, op) and variant == FUNCTION:
        positional[:2] = positional[1::-1]
    elif _is_in(_FACTORED, op):
        positional[:2] = [positional[0] @ positional[1].mT]
    return positional, keywords


def _outputs(op, sample):
    """Tensors for `out=`, or None where the result is of another kind."""
    with torch.no_grad():
        result = op(sample.input, *sample.args, **sample.kwargs)
    if isinstance(result, torch.Tensor):
        return torch.zeros_like(result)
    is_tensors = isinstance(result, tuple) and all(isinstance(r, torch.Tensor) for r in result)
    return tuple(map(torch.zeros_like, result)) if is_tensors else None


def _case(op, sample, spelling, label, out=None):
    variant, callee, further = spelling
    is_in_place = variant.startswith(IN_PLACE)
    positional, keywords = _operands(op, sample, variant)
    keywords |= (further or {}) | ({} if out is None else {"out": out})
    speller = Speller(out is None and (op.supports_inplace_autograd or not is_in_place))
    first = [speller.text(positional[0])] if positional else []
    lines = [f"changed = {first[0]}.clone()"] if is_in_place else []
    first = ["changed"] if is_in_place else first
    rest = speller.arguments(positional[1:], keywords)
    arguments = ", ".join(filter(None, [rest] if "{}" in callee else [*first, rest]))
    callee = callee.format(*first)
    lines.append(f"result = {callee}" + ("" if further is None else f"({arguments})"))
    lines.append("result is changed, changed" if is_in_place else "result")
    case = Sample(
        "\n".join(lines),
        speller.inputs,
        variant=label or variant,
        callee=callee,
        pattern=(len(positional), *map(pattern_of, positional), pattern_of(keywords)),
        compare="shape" if _is_in(_UNINITIALISED, op) else "values",
    )
    case.outside = speller.outside
    return case


def _cases(op, samples, name, label=""):
    for spelling in _spellings(op, name):
        variant, callee, _ = spelling
        needs_tensor = "{}" in callee or variant.startswith(IN_PLACE)
        for sample in samples:
            if needs_tensor and not isinstance(sample.input, torch.Tensor):
                continue
            if not (variant.startswith(IN_PLACE) and sample.broadcasts_input):
                yield _case(op, sample, spelling, label and f"{label}, {variant}")


def _samples(op, dtype, most=None):
    is_differentiable = op.supports_autograd and dtype in op.supported_backward_dtypes("cpu")
    torch.default_generator.manual_seed(0)
    random.seed(0)
    # `sample_inputs` wraps this, and spends minutes on inspecting the stack.
    return list(islice(op.sample_inputs_func(op, "cpu", dtype, is_differentiable), most))


def _filled(samples):
    """Those whose first operand holds several values, if there are any."""
    full = [s for s in samples if not isinstance(s.input, torch.Tensor) or s.input.numel() > 1]
    return full or samples


def _is_coarse(op):
    """Whether op_db itself allows for an error of torch's in float64."""
    return any(
        isinstance(decorator, precisionOverride) and torch.float64 in decorator.d
        for wrapper in op.decorators
        for decorator in getattr(wrapper, "decorators", [wrapper])
    )


def _entry(op):
    supported = op.supported_dtypes("cpu")
    dtypes = [t for t in (torch.float32, torch.int64, torch.complex64) if t in supported]
    entry = Entry(op.full_name, "op_db", torch.float32 in supported)
    if not dtypes or not list(_spellings(op, op.name)):
        return entry
    samples = _samples(op, dtypes[0])
    entry.samples += _cases(op, samples, op.name)
    aliases = [alias.name.removeprefix("torch.") for alias in op.aliases]
    for alias in aliases:
        entry.samples += _cases(op, evenly(samples, _FOR_AN_ALIAS), alias, alias)
    for name in (op.name, *aliases) if op.supports_out else ():
        for spelling in (s for s in _spellings(op, name) if s[0] == FUNCTION):
            for sample in evenly(_filled(samples), _FOR_OUT):
                if (out := _outputs(op, sample)) is not None:
                    entry.samples.append(_case(op, sample, spelling, "out=", out))
    for dtype in (torch.float64, torch.int64, torch.bool):
        if dtype in supported and dtype != dtypes[0]:
            chosen = evenly(_filled(_samples(op, dtype, _CANDIDATES)), _FOR_A_DTYPE)
            for case in _cases(op, chosen, op.name, str(dtype).removeprefix("torch.")):
                case.compare = "coarse" if _is_coarse(op) else case.compare
                case.outside |= set() if dtype.is_floating_point else {"dtype"}
                entry.samples.append(case)
    return entry


def entries():
    return (_entry(op) for op in op_db if not op.name.startswith("_"))
