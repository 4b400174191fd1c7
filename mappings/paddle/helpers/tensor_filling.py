"""Filling a tensor, and writing into it by index."""

from typing import Any

import paddle

from .dispatch import _tensor_method
from .indexing import (
    index_add,
    index_copy,
    index_fill,
    index_reduce,
    put,
    scatter_add,
    scatter_reduce,
    tensor_masked_scatter,
)
from .tensor_in_place import _in_place_method, _written


def fill_(input: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Paddle has fill_ only as a method, which takes no tensor."""
    return _written(input, value)


def zero_(input: paddle.Tensor) -> paddle.Tensor:
    """Paddle has zero_ only as a method."""
    return input.zero_()


def fill(input: paddle.Tensor, value: Any) -> paddle.Tensor:
    """Stay in the graph and take a tensor, unlike Paddle's full_like."""
    return fill_(input.clone(), value)


def index_put_(
    input: paddle.Tensor, indices: Any, values: paddle.Tensor, accumulate: bool = False
) -> paddle.Tensor:
    """Take torch's keywords; Paddle crashes when it gets the tensor by keyword."""
    return paddle.index_put_(input, tuple(indices), values, accumulate)


@_tensor_method("fill_diagonal_")
def tensor_fill_diagonal_(
    self: paddle.Tensor, fill_value: Any, wrap: bool = False
) -> paddle.Tensor:
    """Take `wrap` second, and a tensor or one of NumPy's numbers for the value."""
    value = fill_value.item() if hasattr(fill_value, "item") else fill_value
    return self.fill_diagonal_(value, wrap=wrap)


tensor_index_copy_ = _in_place_method("index_copy_", index_copy)
tensor_index_fill_ = _in_place_method("index_fill_", index_fill)
tensor_index_add_ = _in_place_method("index_add_", index_add)
tensor_index_reduce_ = _in_place_method("index_reduce_", index_reduce)
tensor_index_put_ = _tensor_method("index_put_")(index_put_)
tensor_put_ = _in_place_method("put_", put)
tensor_scatter_add_ = _in_place_method("scatter_add_", scatter_add)
tensor_scatter_reduce_ = _in_place_method("scatter_reduce_", scatter_reduce)
tensor_masked_scatter_ = _in_place_method("masked_scatter_", tensor_masked_scatter)
