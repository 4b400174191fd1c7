"""Diagonals and triangles of matrices."""

from collections.abc import Callable
from typing import Any

import paddle

from .creation import as_tensor
from .dispatch import _tensor_method
from .indexing import put
from .operands import _converted, _deliver, _promoted, _whole
from .reductions import _through_int32


def diag(
    input: paddle.Tensor, diagonal: Any = 0, *, out: paddle.Tensor | None = None
) -> paddle.Tensor:
    """Take a bool tensor."""
    return _deliver(_through_int32(paddle.diag, input, _whole(diagonal)), out)


def diagflat(input: paddle.Tensor, offset: Any = 0) -> paddle.Tensor:
    """Take a bool tensor."""
    return diag(input.flatten(), offset)


def diagonal_scatter(
    input: paddle.Tensor, src: paddle.Tensor, offset: Any = 0, dim1: int = 0, dim2: int = 1
) -> paddle.Tensor:
    """Give `src` its gradient."""
    places = paddle.arange(input.size).reshape(input.shape).diagonal(_whole(offset), dim1, dim2)
    return put(input, places, _converted(src, input.dtype))


def diag_embed(
    input: paddle.Tensor, offset: Any = 0, dim1: int = -2, dim2: int = -1
) -> paddle.Tensor:
    """Paddle's own has no gradient."""
    shape = list(input.shape[:-1])
    for axis in sorted(dim % (input.ndim + 1) for dim in (dim1, dim2)):
        shape.insert(axis, input.shape[-1] + abs(_whole(offset)))
    return diagonal_scatter(input.new_zeros(shape), input, offset, dim1, dim2)


def block_diag(*tensors: paddle.Tensor) -> paddle.Tensor:
    """Take tensors of different dtypes one by one."""
    return paddle.block_diag(_promoted(*tensors)) if tensors else paddle.empty([1, 0])


def _triangle_indices(function: Callable[..., paddle.Tensor]) -> Callable[..., paddle.Tensor]:
    """Make the function that also takes torch's options for a new tensor."""

    def call(
        row: Any, col: Any, offset: Any = 0, *, dtype: Any = None, device: Any = None, **_: Any
    ) -> paddle.Tensor:
        return as_tensor(function(_whole(row), _whole(col), _whole(offset)), dtype, device)

    return call


tril_indices = _triangle_indices(paddle.tril_indices)
triu_indices = _triangle_indices(paddle.triu_indices)

tensor_diag = _tensor_method("diag")(diag)
tensor_diagflat = _tensor_method("diagflat")(diagflat)
tensor_diag_embed = _tensor_method("diag_embed")(diag_embed)
tensor_diagonal_scatter = _tensor_method("diagonal_scatter")(diagonal_scatter)


def tril(input: paddle.Tensor, diagonal: Any = 0, *, out: Any = None) -> paddle.Tensor:
    """Take short integers, such as a uint8 mask."""
    return _deliver(_through_int32(paddle.tril, input, _whole(diagonal)), out)


def triu(input: paddle.Tensor, diagonal: Any = 0, *, out: Any = None) -> paddle.Tensor:
    """Take short integers, such as a uint8 mask."""
    return _deliver(_through_int32(paddle.triu, input, _whole(diagonal)), out)


tensor_tril = _tensor_method("tril")(tril)
tensor_triu = _tensor_method("triu")(triu)
