"""Moving, dropping and adding axes."""

from collections.abc import Callable
from typing import Any

import paddle

from .dispatch import _tensor_method
from .operands import _whole
from .reductions import _through_int32


def _integers(values: tuple[Any, ...], named: Any = None) -> list[int]:
    """Gather sizes or axes given singly, as one sequence or by keyword, as Python's own ints."""
    values = values if named is None else (named,)
    is_sequence = len(values) == 1 and isinstance(values[0], list | tuple)
    return [_whole(value) for value in (values[0] if is_sequence else values)]


def transpose(input: paddle.Tensor, dim0: int, dim1: int) -> paddle.Tensor:
    """Take a 0-d tensor."""
    return input.transpose(int(dim0), int(dim1)) if input.ndim else input.reshape([])


def swapaxes(input: paddle.Tensor, axis0: int, axis1: int) -> paddle.Tensor:
    """Take a 0-d tensor."""
    return transpose(input, axis0, axis1)


def movedim(input: paddle.Tensor, source: Any, destination: Any) -> paddle.Tensor:
    """Take a 0-d tensor, and leave lists of axes alone, which Paddle's moveaxis overwrites."""
    if not input.ndim:
        return input.reshape([])
    return input.moveaxis(_integers((source,)), _integers((destination,)))


def adjoint(input: paddle.Tensor) -> paddle.Tensor:
    """Paddle has no adjoint."""
    return input.mT.conj() if input.is_complex() else input.mT


def conjugate_transpose(owner: Any, name: str) -> Any:
    """Read `H` or `mH`, which Paddle's tensors lack, from any object."""
    return adjoint(owner) if isinstance(owner, paddle.Tensor) else getattr(owner, name)


def squeeze(input: paddle.Tensor, dim: Any = None) -> paddle.Tensor:
    """Drop no axis for an empty list, where Paddle drops them all."""
    if dim is None:
        return input.squeeze()
    axes = _integers((dim,))
    return input.squeeze(axes) if axes else input.reshape(input.shape)


def flip(input: paddle.Tensor, dims: Any) -> paddle.Tensor:
    """Take a 0-d tensor and short integers."""
    return _through_int32(paddle.flip, input, _integers((dims,))) if input.ndim else input.clone()


def roll(input: paddle.Tensor, shifts: Any, dims: Any = ()) -> paddle.Tensor:
    """Take short integers."""
    return _through_int32(paddle.roll, input, _integers((shifts,)), _integers((dims,)) or None)


tensor_roll = _tensor_method("roll")(roll)


def fliplr(input: paddle.Tensor) -> paddle.Tensor:
    """Paddle has no fliplr."""
    return input.flip(1)


def flipud(input: paddle.Tensor) -> paddle.Tensor:
    """Paddle has no flipud."""
    return input.flip(0)


def rot90(input: paddle.Tensor, k: Any = 1, dims: Any = (0, 1)) -> paddle.Tensor:
    """Return a copy for whole turns, where Paddle returns the input itself."""
    return paddle.rot90(input, _whole(k), dims) if k % 4 else input.clone()


def _one_or_several(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make the function that gives a tensor for a tensor, and a tuple for several or a list."""

    def call(*tensors: Any) -> Any:
        operands = tensors[0] if len(tensors) == 1 else tensors
        if isinstance(operands, paddle.Tensor):
            return function(operands)
        return tuple(map(function, operands))

    return call


atleast_1d = _one_or_several(paddle.atleast_1d)
atleast_2d = _one_or_several(paddle.atleast_2d)
atleast_3d = _one_or_several(paddle.atleast_3d)

tensor_transpose = _tensor_method("transpose")(transpose)
tensor_swapdims = _tensor_method("swapdims")(transpose)
tensor_swapaxes = _tensor_method("swapaxes")(swapaxes)
tensor_movedim = _tensor_method("movedim")(movedim)
tensor_moveaxis = _tensor_method("moveaxis")(movedim)
tensor_adjoint = _tensor_method("adjoint")(adjoint)
tensor_fliplr = _tensor_method("fliplr")(fliplr)
tensor_flipud = _tensor_method("flipud")(flipud)
tensor_rot90 = _tensor_method("rot90")(rot90)


@_tensor_method("flip")
def tensor_flip(self: paddle.Tensor, *values: Any, dims: Any = None) -> paddle.Tensor:
    """Take several axes, of which Paddle reads the first only."""
    return flip(self, _integers(values, dims))


@_tensor_method("squeeze")
def tensor_squeeze(self: paddle.Tensor, *dims: Any, dim: Any = None) -> paddle.Tensor:
    """Take several axes, of which Paddle reads the first only."""
    return squeeze(self, _integers(dims) if dims else dim)


@_tensor_method("squeeze_")
def tensor_squeeze_(self: paddle.Tensor, *dims: Any, dim: Any = None) -> paddle.Tensor:
    """Take `dim`, and several axes or none."""
    if not dims and dim is None:
        return self.squeeze_()
    axes = _integers(dims, dim)
    return self.squeeze_(axes) if axes else self


@_tensor_method("unsqueeze_")
def tensor_unsqueeze_(self: paddle.Tensor, dim: int) -> paddle.Tensor:
    """Take `dim` by keyword."""
    return self.unsqueeze_(dim)


@_tensor_method("transpose_")
def tensor_transpose_(self: paddle.Tensor, dim0: int, dim1: int) -> paddle.Tensor:
    """Take two axes, where Paddle's takes their whole order."""
    if not self.ndim:
        return self
    order = list(range(self.ndim))
    order[dim0], order[dim1] = order[dim1], order[dim0]
    return self.transpose_(order)


tensor_swapdims_ = _tensor_method("swapdims_")(tensor_transpose_)


@_tensor_method("swapaxes_")
def tensor_swapaxes_(self: paddle.Tensor, axis0: int, axis1: int) -> paddle.Tensor:
    """Paddle has no swapaxes_."""
    return tensor_transpose_(self, axis0, axis1)
