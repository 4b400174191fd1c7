"""Cases from module_db, torch's table of layers and their samples."""

import torch
from torch.testing._internal.common_modules import module_db

from tests.conformance.samples.sample import MODULE, Entry, Sample
from tests.conformance.samples.spelling import Speller, evenly, pattern_of

_FOR_FLOAT64 = 2


def _case(info, sample, is_training, dtype):
    built, called = sample.constructor_input, sample.forward_input
    speller = Speller()
    # torch's tests cast a layer once it is built, with the buffers that it was given.
    keywords = {k: v.to(dtype) if k == "_random_samples" else v for k, v in built.kwargs.items()}
    lines = [f"m = {info.name}({speller.arguments(built.args, keywords)})"]
    call = f"m({speller.arguments(called.args, called.kwargs)})"
    lines += ["m.double()"] * (dtype == torch.float64)
    lines += [call] * info.is_lazy
    lines += ["same_weights(m)", *["m.eval()"] * (not is_training), call]
    arguments = (*built.args, built.kwargs, *called.args, called.kwargs)
    case = Sample(
        "\n".join(lines),
        speller.inputs,
        variant=MODULE if dtype == torch.float32 else "float64",
        callee=info.name,
        pattern=tuple(map(pattern_of, arguments)),
    )
    case.outside = speller.outside
    return case


def _entry(info):
    entry = Entry(info.name, "module_db", True)
    for dtype in (torch.float32, torch.float64):
        for is_training in (True, False) if info.train_and_eval_differ else (True,):
            torch.default_generator.manual_seed(0)
            samples = info.module_inputs_func(
                info, device="cpu", dtype=dtype, requires_grad=True, training=is_training
            )
            chosen = samples if dtype == torch.float32 else evenly(list(samples), _FOR_FLOAT64)
            entry.samples += [_case(info, sample, is_training, dtype) for sample in chosen]
    return entry


def entries():
    return map(_entry, module_db)
