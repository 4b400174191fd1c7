"""The forms of view functions that return a copy."""

from collections.abc import Callable
from typing import Any

import paddle

from .axes import squeeze, transpose
from .dispatch import _tensor_method
from .operands import _deliver
from .shapes import _sliced, narrow, select, split_with_sizes, unsafe_split
from .strides import as_strided, unfold
from .tensor_shapes import tensor_expand, tensor_unbind, tensor_view


def _copying(view: Callable[..., Any]) -> Callable[..., Any]:
    """Make the function that copies what `view` returns; Paddle has none of these."""

    def call(input: paddle.Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any:
        result = view(input, *args, **kwargs)
        if isinstance(result, paddle.Tensor):
            return _deliver(result.clone().contiguous(), out)
        if out is None:
            return tuple(part.clone().contiguous() for part in result)
        for part, target in zip(result, out, strict=True):
            _deliver(part.clone().contiguous(), target)
        return None

    return call


alias_copy = _copying(lambda x: x)
as_strided_copy = _copying(as_strided)
detach_copy = alias_copy  # torch's stays in the graph, despite its name
diagonal_copy = _copying(paddle.diagonal)
expand_copy = _copying(tensor_expand)
narrow_copy = _copying(narrow)
permute_copy = _copying(paddle.permute)
select_copy = _copying(select)
slice_copy = _copying(_sliced)
split_copy = _copying(unsafe_split)
split_with_sizes_copy = _copying(split_with_sizes)
squeeze_copy = _copying(squeeze)
t_copy = _copying(paddle.t)
transpose_copy = _copying(transpose)
unbind_copy = _copying(tensor_unbind)
unfold_copy = _copying(unfold)
unsqueeze_copy = _copying(paddle.unsqueeze)
view_copy = _copying(tensor_view)

tensor_narrow_copy = _tensor_method("narrow_copy")(narrow_copy)
