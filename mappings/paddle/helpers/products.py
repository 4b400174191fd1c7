"""Products of matrices and vectors."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import paddle

from .arithmetic import einsum, outer
from .dispatch import _tensor_method
from .matrices import _identity, _tracked_alike
from .operands import _deliver, _promoted, _whole
from .tensor_in_place import _in_place_function, _in_place_method


def _scaled_sum(input: Any, product: Any, beta: Any, alpha: Any, out: Any) -> paddle.Tensor:
    """Give `beta * input + alpha * product`. Where `beta` is 0, a NaN in `input` is ignored."""
    input, product = _promoted(input, product)
    if product.dtype == paddle.bool:
        parts = input.int() * bool(beta) + product.int() * bool(alpha)
        return _deliver(parts > 0, out)
    if beta == 0:
        input = paddle.where(paddle.zeros_like(input, "bool"), input, paddle.zeros_like(input))
    product = product if alpha == 1 else product * alpha
    return _deliver((input if beta == 1 else input * beta) + product, out)


def addmm(
    input: Any, mat1: Any, mat2: Any, *, beta: Any = 1, alpha: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Broadcast any `input`, where Paddle takes few shapes."""
    return _scaled_sum(input, paddle.matmul(mat1, mat2), beta, alpha, out)


def baddbmm(
    input: Any, batch1: Any, batch2: Any, *, beta: Any = 1, alpha: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Broadcast any `input`, where Paddle takes few shapes."""
    return _scaled_sum(input, paddle.matmul(batch1, batch2), beta, alpha, out)


def addbmm(
    input: Any, batch1: Any, batch2: Any, *, beta: Any = 1, alpha: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Paddle has no sum of a batch of products."""
    product = paddle.matmul(batch1, batch2).sum(0, dtype=batch1.dtype)
    return _scaled_sum(input, product, beta, alpha, out)


def addmv(
    input: Any, mat: Any, vec: Any, *, beta: Any = 1, alpha: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Paddle has addmm only."""
    return _scaled_sum(input, paddle.matmul(mat, vec), beta, alpha, out)


def addr(
    input: Any, vec1: Any, vec2: Any, *, beta: Any = 1, alpha: Any = 1, out: Any = None
) -> paddle.Tensor:
    """Paddle has addmm only."""
    column, row = _promoted(vec1.unsqueeze(1), vec2)
    return _scaled_sum(input, column * row, beta, alpha, out)


def general_einsum(equation: str, *operands: Any) -> paddle.Tensor:
    """Also sum over an ellipsis that the output leaves out, which Paddle refuses."""
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    if not arrow or "..." not in inputs or "..." in output:
        return einsum(equation, *operands)
    result = einsum(f"{inputs}->...{output}", *operands)
    axes = list(range(result.ndim - len(output)))
    return result.sum(axes) if axes else result


def inner(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Contract the last axis of an operand of one element too, which Paddle keeps."""
    if not input.ndim or not other.ndim:
        return _deliver(input * other, out)
    rows, columns = (x.reshape([math.prod(x.shape[:-1]), x.shape[-1]]) for x in (input, other))
    product = paddle.matmul(rows, columns, transpose_y=True)
    return _deliver(product.reshape([*input.shape[:-1], *other.shape[:-1]]), out)


def vdot(input: paddle.Tensor, other: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Paddle's dot does not conjugate."""
    return _deliver(paddle.dot(input.conj(), other), out)


def cross(input: Any, other: Any, dim: int | None = None, *, out: Any = None) -> paddle.Tensor:
    """Broadcast the operands, and take one that needs no gradient."""
    axis = list(input.shape).index(3) if dim is None else dim
    operands = paddle.broadcast_tensors(_tracked_alike(input, other))
    return _deliver(paddle.cross(*operands, axis), out)


def linalg_cross(input: Any, other: Any, *, dim: int = -1, out: Any = None) -> paddle.Tensor:
    """Broadcast the operands, and use the last axis by default."""
    return cross(input, other, dim, out=out)


def linalg_multi_dot(tensors: Sequence[paddle.Tensor], *, out: Any = None) -> paddle.Tensor:
    """Paddle's backward pass fails unless every matrix needs a gradient."""
    return _deliver(paddle.linalg.multi_dot(_tracked_alike(*tensors)), out)


def chain_matmul(*matrices: Any, out: Any = None) -> paddle.Tensor:
    """Take separate arguments, and a single matrix too."""
    chain: Sequence[Any] = matrices[0] if isinstance(matrices[0], list | tuple) else matrices
    return _deliver(linalg_multi_dot(chain) if chain[1:] else chain[0].clone(), out)


def linalg_vander(x: paddle.Tensor, *, N: int | None = None) -> paddle.Tensor:
    """Take a batch, and widen integers, which Paddle's vander does not."""
    x = paddle.atleast_1d(x if x.is_floating_point() or x.is_complex() else x.long())
    powers = [paddle.ones_like(x)]
    for _ in range(1, x.shape[-1] if N is None else _whole(N)):
        powers.append(powers[-1] * x)
    return paddle.stack(powers, -1)


def matrix_exp(input: paddle.Tensor, *, out: Any = None) -> paddle.Tensor:
    """Scale, sum Taylor's series and square. Paddle's has no gradient for large matrices."""
    if not input.size:
        return _deliver(input.clone(), out)
    norms = input.detach().abs().sum(-2, keepdim=True).max(-1, keepdim=True)
    halvings = paddle.nan_to_num(norms.log2().ceil(), 0.0, 0.0, 0.0).clip(min=0)
    scaled = input * 0.5**halvings
    eye = _identity(input, *input.shape[-2:])
    # With a norm of at most 1, later terms lie below the precision of float64.
    result = functools.reduce(lambda tail, k: eye + scaled @ tail / k, range(18, 0, -1), eye)
    for step in range(int(halvings.max())):
        result = result @ paddle.where(halvings > step, result, eye)
    return _deliver(result, out)


addmv_ = _in_place_function(addmv)
tensor_outer = _tensor_method("outer")(outer)
tensor_ger = _tensor_method("ger")(outer)
tensor_addmm = _tensor_method("addmm")(addmm)
tensor_addmm_ = _in_place_method("addmm_", addmm)
tensor_baddbmm = _tensor_method("baddbmm")(baddbmm)
tensor_baddbmm_ = _in_place_method("baddbmm_", baddbmm)
tensor_addbmm = _tensor_method("addbmm")(addbmm)
tensor_addbmm_ = _in_place_method("addbmm_", addbmm)
tensor_addmv = _tensor_method("addmv")(addmv)
tensor_addmv_ = _in_place_method("addmv_", addmv)
tensor_addr = _tensor_method("addr")(addr)
tensor_addr_ = _in_place_method("addr_", addr)
tensor_inner = _tensor_method("inner")(inner)
tensor_vdot = _tensor_method("vdot")(vdot)
tensor_cross = _tensor_method("cross")(cross)
tensor_matrix_exp = _tensor_method("matrix_exp")(matrix_exp)
