"""What a case that was written for Paddle can prove about MindSpore."""

import re

import numpy as np

from tests.conformance.case import TensorInput

# Cases that rest on a difference which docs/mindspore.md lists, by a piece of their code.
_DOCUMENTED = {
    "optimizers": ["([w * 2], 1)"],
    "plain_forms": ["kind = d.dtype"],
    "subscripts": ["y[k][0] = 0"],
    "tensor_shapes": ["x.new(y.shape)"],
    "tensor_state": ["n.requires_grad = True", "n.requires_grad_()"],
    "torch_reductions": ["torch.sum(x[:0], 0)"],
    "torch_shapes": ["torch.cat([x[:0], y])"],
    "torch_statistics": ["repeats.mode(1)", "repeats.sort(1)", "repeats.topk(12)"],
}
# So does a form that hides from a typed constructor that its argument is a shape.
_HIDES_SHAPE = re.compile(r"Tensor\(\*opaque\(\[\w+\.(shape|size\(\))\]")
_NO_KERNEL = re.compile("Unsupported data type|must be a type of|not support this kernel data type")


def is_documented_difference(area, case):
    return any(piece in case.code for piece in _DOCUMENTED.get(area, ()))


def is_documented_form(form):
    return bool(_HIDES_SHAPE.search(form.source))


def _tensors(case):
    return [value for value in case.inputs.values() if isinstance(value, TensorInput)]


def broken_assumptions(case):
    """As for torch's samples: those of `safe` that the inputs break, unseen by the code."""
    broken = {"dtype" for tensor in _tensors(case) if "complex" in tensor.dtype}
    for values in (tensor.fixed for tensor in _tensors(case) if tensor.fixed is not None):
        if values.dtype.kind == "f":
            broken |= set() if np.isfinite(values).all() else {"finite"}
            broken |= {"magnitude"} if (abs(values[np.isfinite(values)]) > 1e4).any() else set()
    return broken


def refuses_integers(case, error):
    """Whether the port raised for want of a kernel for an integer or bool input."""
    return bool(_NO_KERNEL.search(error)) and any("float" not in t.dtype for t in _tensors(case))
