"""Products of vectors, matrices and larger tensors."""

import functools
import math
import string
from collections.abc import Sequence
from typing import Any

import mindspore as ms
from mindspore import mint

from .arithmetic import _nought, _scaled, mul
from .creation import zeros
from .dispatch import _with_out, write_out
from .indexing import diagonal
from .operands import _axis, _expanded, _promoted, _sizes, broadcast_shapes, broadcast_tensors
from .reductions import cumprod, torch_sum
from .shapes import cat, conj, flip, permute, roll


@_with_out
def matmul(input: ms.Tensor, other: ms.Tensor) -> ms.Tensor:
    """The kernels take no empty operand, and no bfloat16."""
    if input.dtype == ms.bfloat16:
        return matmul(input.float(), other.float()).astype(ms.bfloat16)
    if input.size and other.size:
        return mint.matmul(input, other)
    columns = other.shape[-1:] if other.ndim > 1 else ()
    batch = broadcast_shapes(input.shape[:-2], other.shape[:-2])
    blank = zeros((*batch, *input.shape[-2:-1], *columns), dtype=input.dtype)
    return blank + _nought(torch_sum(input), torch_sum(other)).astype(input.dtype)


mm = _with_out(lambda input, mat2: matmul(input, mat2))
mv = _with_out(lambda input, vec: matmul(input, vec))
dot = _with_out(lambda input, tensor: torch_sum(input * tensor, dtype=input.dtype))
vdot = _with_out(lambda input, other: dot(conj(input), other))
outer = _with_out(lambda input, vec2: mul(input.unsqueeze(1), vec2))
vecdot = _with_out(lambda x, y, *, dim=-1: torch_sum(conj(x) * y, dim))


def _added(input: ms.Tensor, product: ms.Tensor, beta: Any = 1, alpha: Any = 1) -> ms.Tensor:
    """With a `beta` of zero, even a NaN in the input is ignored."""
    base = _scaled(input, beta) if beta else _nought(input).astype(input.dtype)
    return base + _scaled(product, alpha)


addmm = _with_out(lambda input, mat1, mat2, **how: _added(input, matmul(mat1, mat2), **how))
addmv = _with_out(lambda input, mat, vec, **how: _added(input, matmul(mat, vec), **how))
addr = _with_out(lambda input, vec1, vec2, **how: _added(input, outer(vec1, vec2), **how))
baddbmm = _with_out(lambda input, batch1, batch2, **how: _added(input, mm(batch1, batch2), **how))


@_with_out
def addbmm(input: ms.Tensor, batch1: ms.Tensor, batch2: ms.Tensor, **factors: Any) -> ms.Tensor:
    return _added(input, torch_sum(matmul(batch1, batch2), 0, dtype=input.dtype), **factors)


@_with_out
def multi_dot(tensors: Sequence[ms.Tensor]) -> ms.Tensor:
    return functools.reduce(matmul, tensors)


def tensordot(a: ms.Tensor, b: ms.Tensor, dims: Any = 2, out: Any = None) -> ms.Tensor:
    dims = dims.tolist() if isinstance(dims, ms.Tensor) else dims
    dims = dims[0] if isinstance(dims, Sequence) and len(dims) == 1 else dims
    ours, theirs = dims if isinstance(dims, Sequence) else (range(-dims, 0), range(dims))
    left, right = list(range(a.ndim)), list(range(a.ndim, a.ndim + b.ndim))
    for own, other in zip(_sizes([ours]), _sizes([theirs]), strict=True):
        right[other] = left[own]
    return write_out(_contracted(a, left, b, right, set(left) ^ set(right))[0], out)


@_with_out
def inner(input: ms.Tensor, other: ms.Tensor) -> ms.Tensor:
    return tensordot(input, other, ([-1], [-1])) if input.ndim and other.ndim else mul(input, other)


@_with_out
def kron(input: ms.Tensor, other: ms.Tensor) -> ms.Tensor:
    rank = max(input.ndim, other.ndim)
    ours, theirs = ((1,) * (rank - each.ndim) + each.shape for each in (input, other))
    left = input.reshape([n for size in ours for n in (size, 1)])
    right = other.reshape([n for size in theirs for n in (1, size)])
    return mul(left, right).reshape([m * n for m, n in zip(ours, theirs, strict=True)])


@_with_out
def cross(input: ms.Tensor, other: ms.Tensor, dim: int | None = None) -> ms.Tensor:
    first, second = broadcast_tensors(input, other)
    axis = input.shape.index(3) if dim is None else _axis(dim, first.ndim)
    return roll(first * roll(second, -1, axis) - roll(first, -1, axis) * second, -1, axis)


@_with_out
def vander(x: ms.Tensor, N: int | None = None, increasing: bool = False) -> ms.Tensor:
    count = x.shape[-1] if N is None else N
    factors = _expanded(x.unsqueeze(-1), (*x.shape, max(count - 1, 0)))
    powers = cumprod(cat([zeros(*x.shape, 1, dtype=x.dtype) + 1, factors], -1), -1)[..., :count]
    return powers if increasing else flip(powers, -1)


def _alone(tensor: ms.Tensor, labels: list[Any], needed: set[Any]) -> tuple[ms.Tensor, list[Any]]:
    """Take the diagonal of a repeated label, and sum over those that are not needed."""
    for label in dict.fromkeys(labels):
        while labels.count(label) > 1:
            pair = [axis for axis, each in enumerate(labels) if each == label][:2]
            tensor = diagonal(tensor, 0, *pair)
            labels = [each for axis, each in enumerate(labels) if axis not in pair] + [label]
    if axes := [axis for axis, label in enumerate(labels) if label not in needed]:
        tensor = torch_sum(tensor, axes, dtype=tensor.dtype)
    return tensor, [label for label in labels if label in needed]


def _contracted(
    a: ms.Tensor, left: list[Any], b: ms.Tensor, right: list[Any], needed: set[Any]
) -> tuple[ms.Tensor, list[Any]]:
    """One batched matrix product, and the labels of its axes."""
    a, left = _alone(a, left, needed | set(right))
    b, right = _alone(b, right, needed | set(left))
    sizes: dict[Any, int] = {}
    for label, size in zip(left + right, a.shape + b.shape, strict=True):
        sizes[label] = broadcast_shapes(sizes.get(label, 1), size)[0]
    shared = [label for label in left if label in right]
    batch, summed = [n for n in shared if n in needed], [n for n in shared if n not in needed]
    rows, columns = ([label for label in side if label not in shared] for side in (left, right))

    def grouped(tensor: ms.Tensor, labels: list[Any], *groups: list[Any]) -> ms.Tensor:
        whole = _expanded(tensor, [sizes[label] for label in labels])
        whole = permute(whole, [labels.index(label) for group in groups for label in group])
        return whole.reshape([math.prod(sizes[label] for label in group) for group in groups])

    a, b = grouped(a, left, batch, rows, summed), grouped(b, right, batch, summed, columns)
    product = matmul(a, b) if summed else a * b
    return product.reshape([sizes[n] for n in batch + rows + columns]), batch + rows + columns


def _labels(term: str, hidden: int) -> list[Any]:
    """The axes under an ellipsis are numbered from the right, as they broadcast."""
    before, dots, after = term.partition("...")
    return [*before, *(range(-hidden, 0) if dots else ()), *after]


def _as_equation(arguments: Sequence[Any]) -> str:
    """The form in which each operand is followed by a list of numbers."""
    letters = string.ascii_uppercase + string.ascii_lowercase
    lists = [each for each in arguments if not isinstance(each, ms.Tensor)]
    terms = ["".join("..." if n is ... else letters[n] for n in each) for each in lists]
    return ",".join(terms[:-1]) + "->" + terms[-1] if len(arguments) % 2 else ",".join(terms)


def einsum(equation: Any, *operands: Any) -> ms.Tensor:
    """MindSpore has no CPU kernel. The operands are multiplied from left to right."""
    if not isinstance(equation, str):
        equation, operands = _as_equation((equation, *operands)), (equation, *operands[1::2])
        operands = tuple(each for each in operands if isinstance(each, ms.Tensor))
    tensors = _promoted(*(operands[0] if isinstance(operands[0], Sequence) else operands))
    inputs, arrow, output = "".join(equation.split()).partition("->")
    pairs = list(zip(inputs.split(","), tensors, strict=True))
    hidden = [tensor.ndim - len(term.replace("...", "")) for term, tensor in pairs]
    terms = [_labels(term, count) for (term, _), count in zip(pairs, hidden, strict=True)]
    if [len(term) for term in terms] != [tensor.ndim for tensor in tensors]:
        raise RuntimeError(f"{equation} does not fit the shapes {[t.shape for t in tensors]}")
    once = sorted(letter for letter in inputs if letter.isalpha() and inputs.count(letter) == 1)
    wanted = _labels(output if arrow else "..." + "".join(once), max(hidden))
    result, labels = tensors[0], terms[0]
    for place in range(1, len(terms)):
        needed = set(wanted).union(*terms[place + 1 :])
        result, labels = _contracted(result, labels, tensors[place], terms[place], needed)
    result, labels = _alone(result, labels, set(wanted))
    return permute(result, [labels.index(label) for label in wanted])
