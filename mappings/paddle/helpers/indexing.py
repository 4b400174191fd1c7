"""Reading and writing items by index."""

import math
from typing import Any

import paddle

from .axes import _integers
from .dispatch import _tensor_method
from .operands import _converted, _deliver, _exactly, _whole
from .reductions import _through_int32


def gather(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    *,
    sparse_grad: bool = False,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take a 0-d or bool tensor, and an empty index of any shape."""
    x, places = paddle.atleast_1d(input, index)
    if not places.size:
        return _deliver(x.flatten()[:0].reshape(index.shape), out)
    result = _through_int32(paddle.take_along_axis, x, places, int(dim), broadcast=False)
    return _deliver(result.reshape(index.shape), out)


def take_along_dim(
    input: paddle.Tensor,
    indices: paddle.Tensor,
    dim: int | None = None,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Flatten both tensors when there is no `dim`, and take a bool tensor."""
    if dim is None:
        input, indices, dim = input.flatten(), indices.flatten(), 0
    return _deliver(_through_int32(paddle.take_along_axis, input, indices, dim), out)


def index_select(
    input: paddle.Tensor, dim: int, index: paddle.Tensor, *, out: paddle.Tensor | None = None
) -> paddle.Tensor:
    """Take a 0-d tensor or index."""
    result = paddle.index_select(paddle.atleast_1d(input), index.flatten(), int(dim))
    return _deliver(result if input.ndim else result.reshape([]), out)


def _put_along(
    x: paddle.Tensor, dim: int, index: paddle.Tensor, src: Any, how: str, include_self: bool = True
) -> paddle.Tensor:
    """Call put_along_axis, which takes neither 0-d nor bool tensors."""
    if not index.size:
        return x.clone()
    values = _converted(src, x.dtype)
    values = values if values.ndim else values.expand(index.shape)
    operands = paddle.atleast_1d(x, index, values)
    result = _through_int32(paddle.put_along_axis, *operands, int(dim), how, include_self, False)
    return result.reshape(x.shape)


def scatter(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    src: Any = None,
    *,
    value: Any = None,
    reduce: str | None = None,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take a 0-d or bool tensor."""
    source = value if src is None else src
    return _deliver(_put_along(input, dim, index, source, reduce or "assign"), out)


def scatter_add(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    src: paddle.Tensor,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take a 0-d or bool tensor."""
    return _deliver(_put_along(input, dim, index, src, "add"), out)


def _scatter_product(
    x: paddle.Tensor, dim: int, index: paddle.Tensor, src: paddle.Tensor, include_self: bool
) -> paddle.Tensor:
    """Keep the zeros out of the product, since Paddle's gradient divides by each factor."""

    def combined(first: paddle.Tensor, second: paddle.Tensor, how: str) -> paddle.Tensor:
        return _put_along(first, dim, index, second, how, include_self)

    in_x, in_src = (_exactly(item.detach(), 0).astype(x.dtype) for item in (x, src))
    zeros = combined(in_x, in_src, "add")
    # A lone zero is the only factor with a gradient, and two zeros leave none.
    carrier = combined(
        paddle.where(in_x > 0, x, in_x), paddle.where(in_src > 0, src, in_src), "add"
    )
    factor = paddle.where(zeros == 1, carrier, (zeros == 0).astype(x.dtype))
    return combined(x + in_x, src + in_src, "mul") * factor


def scatter_reduce(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    src: paddle.Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take a 0-d or bool tensor, floor the mean of integers, and differentiate through zeros."""
    if reduce == "prod" and input.is_floating_point():
        return _deliver(_scatter_product(input, dim, index, src, include_self), out)
    how = {"sum": "add", "mean": "add", "prod": "mul"}.get(reduce, reduce)
    result = _put_along(input, dim, index, src, how, include_self)
    if reduce == "mean":
        counts = _put_along(paddle.ones_like(input), dim, index, 1, "add", include_self)
        result = result / counts if input.is_floating_point() else result // counts
    return _deliver(result, out)


def index_reduce(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    source: paddle.Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Paddle has no index_reduce."""
    values = paddle.atleast_1d(source)
    shape = [1] * values.ndim
    shape[dim] = values.shape[dim]
    places = index.reshape(shape).expand(values.shape)
    return scatter_reduce(input, dim, places, values, reduce, include_self=include_self, out=out)


def index_add(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    source: paddle.Tensor,
    *,
    alpha: Any = 1,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Take a 0-d or bool tensor, and a 0-d index."""
    x, values = paddle.atleast_1d(input, source)
    result = _through_int32(paddle.index_add, x, index.flatten(), int(dim), values, alpha * 1)
    return _deliver(result.reshape(input.shape), out)


def index_copy(
    input: paddle.Tensor,
    dim: int,
    index: paddle.Tensor,
    source: paddle.Tensor,
    *,
    out: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Paddle has no index_copy."""
    if not index.size:
        return _deliver(input.clone(), out)
    rows = paddle.atleast_1d(input).moveaxis(dim, 0)
    values = source.moveaxis(dim, 0) if source.ndim else source
    result = paddle.index_put(rows, (index.flatten(),), values).moveaxis(0, dim)
    return _deliver(result.contiguous().reshape(input.shape), out)


def index_fill(input: paddle.Tensor, dim: int, index: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Take the axis first, where Paddle takes the index, and give `value` its gradient."""
    filler = _converted(value, input.dtype)
    return index_copy(input, dim, paddle.unique(index) if filler.requires_grad else index, filler)


def index_put(
    input: paddle.Tensor, indices: Any, values: paddle.Tensor, accumulate: bool = False
) -> paddle.Tensor:
    """Take torch's keywords."""
    return paddle.index_put(input, tuple(indices), values, accumulate)


def put(
    input: paddle.Tensor, index: paddle.Tensor, source: paddle.Tensor, accumulate: bool = False
) -> paddle.Tensor:
    """Paddle has no put."""
    if not index.size:
        return input.clone()
    result = paddle.index_put(input.flatten(), (index.flatten(),), source.flatten(), accumulate)
    return result.reshape(input.shape)


def nonzero(
    input: paddle.Tensor, *, as_tuple: bool = False, out: paddle.Tensor | None = None
) -> Any:
    """Take a 0-d tensor."""
    found = paddle.nonzero(paddle.atleast_1d(input.detach()), as_tuple)
    return found if as_tuple else _deliver(found if input.ndim else found[:, :0], out)


def nonzero_static(
    input: paddle.Tensor, *, size: Any, fill_value: Any = -1, out: paddle.Tensor | None = None
) -> paddle.Tensor:
    """Paddle has no nonzero_static."""
    result = paddle.full([_whole(size), input.ndim], _whole(fill_value), "int64")
    found = nonzero(input)
    count = min(len(found), len(result))
    if count and input.ndim:
        result[:count] = found[:count]
    return _deliver(result, out)


def unravel_index(indices: paddle.Tensor, shape: Any) -> tuple[paddle.Tensor, ...]:
    """Paddle has no unravel_index."""
    sizes, flat = _integers((shape,)), indices.astype("int64").flatten()
    parts = (flat // math.prod(sizes[axis + 1 :]) % size for axis, size in enumerate(sizes))
    return tuple(part.reshape(indices.shape) for part in parts)


@_tensor_method("masked_scatter")
def tensor_masked_scatter(
    self: paddle.Tensor, mask: paddle.Tensor, source: paddle.Tensor
) -> paddle.Tensor:
    """Paddle calls the source `value`."""
    return self.masked_scatter(mask, source)


tensor_gather = _tensor_method("gather")(gather)
tensor_take_along_dim = _tensor_method("take_along_dim")(take_along_dim)
tensor_index_select = _tensor_method("index_select")(index_select)
tensor_scatter_add = _tensor_method("scatter_add")(scatter_add)
tensor_scatter_reduce = _tensor_method("scatter_reduce")(scatter_reduce)
tensor_index_reduce = _tensor_method("index_reduce")(index_reduce)
tensor_index_add = _tensor_method("index_add")(index_add)
tensor_index_copy = _tensor_method("index_copy")(index_copy)
tensor_index_fill = _tensor_method("index_fill")(index_fill)
tensor_index_put = _tensor_method("index_put")(index_put)
tensor_put = _tensor_method("put")(put)
tensor_nonzero = _tensor_method("nonzero")(nonzero)
tensor_argwhere = _tensor_method("argwhere")(nonzero)
tensor_nonzero_static = _tensor_method("nonzero_static")(nonzero_static)
