"""Sparse tensors. On the CPU Paddle stores them, and computes little with them."""

from collections.abc import Sequence
from typing import Any

import paddle

from .dispatch import _tensor_method
from .operands import _as_dtype, _converted
from .products import _scaled_sum


def _distinct_columns(indices: paddle.Tensor) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Give the distinct columns of `indices` in order, and where each column is among them."""
    keys = paddle.zeros([indices.shape[1]], "int64")
    for row in indices:
        keys = keys * (row.max() + 1) + row
    _, firsts, places = paddle.unique(keys, return_index=True, return_inverse=True)
    return indices.index_select(firsts, 1), places


def _summed_at(places: paddle.Tensor, values: paddle.Tensor, count: int) -> paddle.Tensor:
    """Add each row of `values` to its place among `count` rows."""
    zeros = paddle.zeros([count, *values.shape[1:]], values.dtype)
    return zeros.index_add(places, 0, values) if values.size else zeros + values.sum()


def _coo(indices: paddle.Tensor, values: paddle.Tensor, shape: Sequence[int]) -> paddle.Tensor:
    """Sum repeated entries first: Paddle's to_dense keeps one, and its coalesce has no gradient."""
    if not indices.shape[1]:  # Paddle's constructor needs an entry
        return (paddle.zeros(shape, values.dtype) + values.sum()).to_sparse_coo(len(indices))
    indices, places = _distinct_columns(indices.detach().long())
    values = _summed_at(places, values, indices.shape[1])
    return paddle.sparse.sparse_coo_tensor(
        indices, values, list(shape), place=values.place, stop_gradient=values.stop_gradient
    )


def _sparse_entries(x: paddle.Tensor) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Give the indices and the values of a COO or CSR tensor."""
    x = x if x.is_sparse_coo() else x.to_sparse_coo(x.ndim)
    return x.indices().detach(), x.values()


def _csr(x: paddle.Tensor) -> paddle.Tensor:
    """Compress the rows of a COO tensor, unless that would cut it from its gradient."""
    return x.to_sparse_csr() if x.stop_gradient else x


def _sparse_like(x: paddle.Tensor, indices: paddle.Tensor, values: paddle.Tensor) -> paddle.Tensor:
    """Make a tensor with the shape and the layout of `x`."""
    result = _coo(indices, values, x.shape)
    return _csr(result) if x.is_sparse_csr() else result


def _refuse_sparse_options(options: dict[str, Any]) -> None:
    """Accept the defaults of the options that Paddle's sparse tensors lack."""
    if given := [name for name, value in options.items() if value is not None]:
        raise NotImplementedError(f"Paddle's sparse tensors have no {', '.join(given)}.")


def _given_tensor(data: Any, dtype: Any, device: Any) -> paddle.Tensor:
    """Take a tensor or a list."""
    tensor = data if isinstance(data, paddle.Tensor) else paddle.to_tensor(data)
    tensor = tensor if dtype is None else _converted(tensor, _as_dtype(dtype))
    return tensor if device is None else tensor.to(device)


def sparse_coo_tensor(
    indices: Any,
    values: Any,
    size: Sequence[int] | None = None,
    *,
    dtype: Any = None,
    device: Any = None,
    requires_grad: bool = False,
    check_invariants: bool | None = None,
    is_coalesced: bool | None = None,
) -> paddle.Tensor:
    """Sum repeated entries, and keep `values` in the graph."""
    indices, values = (
        _given_tensor(indices, paddle.int64, device),
        _given_tensor(values, dtype, device),
    )
    size = [*(indices.max(1) + 1).tolist(), *values.shape[1:]] if size is None else size
    result = _coo(indices, values, size)
    if requires_grad:
        result.stop_gradient = False
    return result


def sparse_csr_tensor(
    crow_indices: Any,
    col_indices: Any,
    values: Any,
    size: Sequence[int] | None = None,
    *,
    dtype: Any = None,
    device: Any = None,
    requires_grad: bool = False,
    check_invariants: bool | None = None,
) -> paddle.Tensor:
    """Keep `values` in the graph."""
    starts, columns = (_given_tensor(x, paddle.int64, device) for x in (crow_indices, col_indices))
    if starts.ndim > 1:
        raise NotImplementedError("Build a batch of sparse matrices with sparse_coo_tensor.")
    rows = paddle.searchsorted(starts, paddle.arange(len(columns)), right=True) - 1
    size = [len(starts) - 1, int(columns.max()) + 1] if size is None else size
    options = {"dtype": dtype, "device": device, "requires_grad": requires_grad}
    return _csr(sparse_coo_tensor(paddle.stack([rows, columns]), values, size, **options))


@_tensor_method("to_sparse")
def tensor_to_sparse(
    self: paddle.Tensor,
    sparse_dim: int | None = None,
    *,
    dense_dim: int | None = None,
    **lacking: Any,
) -> paddle.Tensor:
    """Take a sparse tensor too, and make every axis sparse by default."""
    _refuse_sparse_options(lacking)
    if self.is_sparse_coo():
        return self
    return self.to_sparse_coo(sparse_dim or self.ndim - (dense_dim or 0))


tensor_to_sparse_coo = _tensor_method("to_sparse_coo")(tensor_to_sparse)


@_tensor_method("to_sparse_csr")
def tensor_to_sparse_csr(self: paddle.Tensor, dense_dim: None = None) -> paddle.Tensor:
    """Keep the gradient, which Paddle's CSR tensors lack."""
    _refuse_sparse_options({"dense_dim": dense_dim})
    return self if self.is_sparse_csr() else _csr(tensor_to_sparse(self))


@_tensor_method("to_dense")
def tensor_to_dense(self: paddle.Tensor, dtype: Any = None, **lacking: Any) -> paddle.Tensor:
    """Take a dense tensor too."""
    _refuse_sparse_options(lacking)
    return _given_tensor(self.to_dense() if self.is_sparse() else self, dtype, None)


@_tensor_method("coalesce")
def tensor_coalesce(self: paddle.Tensor) -> paddle.Tensor:
    """Keep the gradient, which Paddle's coalesce drops."""
    return _coo(*_sparse_entries(self), self.shape)


@_tensor_method("crow_indices")
def tensor_crow_indices(self: paddle.Tensor) -> paddle.Tensor:
    """Also read the COO tensor that stands in for a CSR one with a gradient."""
    return (self if self.is_sparse_csr() else self.detach().to_sparse_csr()).crows()


@_tensor_method("col_indices")
def tensor_col_indices(self: paddle.Tensor) -> paddle.Tensor:
    """Also read the COO tensor that stands in for a CSR one with a gradient."""
    return _sparse_entries(self)[0][-1]


def tensor_is_sparse_csr(self: Any) -> Any:
    """Paddle has a method where torch has this attribute."""
    return self.is_sparse_csr() if isinstance(self, paddle.Tensor) else self.is_sparse_csr


@_tensor_method("sparse_mask")
def tensor_sparse_mask(self: paddle.Tensor, mask: paddle.Tensor) -> paddle.Tensor:
    """Keep the gradient with a mask of either layout."""
    indices, _ = _sparse_entries(mask)
    return _sparse_like(mask, indices, paddle.gather_nd(tensor_to_dense(self), indices.T))


def sparse_mm(sparse: paddle.Tensor, dense: paddle.Tensor, reduce: str = "sum") -> paddle.Tensor:
    """Paddle multiplies sparse matrices on a GPU only."""
    if not sparse.is_sparse():
        if not dense.is_sparse():
            return sparse @ dense
        indices, values = _sparse_entries(dense)
        return sparse_mm(_coo(indices.flip(0), values, dense.shape[::-1]), sparse.T).T
    if dense.is_sparse():
        product = sparse_mm(sparse, dense.to_dense()).to_sparse_coo(2)
        return _csr(product) if sparse.is_sparse_csr() else product
    (rows, columns), values = _sparse_entries(sparse)
    if not len(values):
        return (
            paddle.zeros([sparse.shape[0], dense.shape[1]], dense.dtype)
            + values.sum()
            + dense[:0].sum()
        )
    terms = values.unsqueeze(1) * dense.index_select(columns, 0)
    if reduce == "sum":
        return _summed_at(rows, terms, sparse.shape[0])
    sources, reduce = paddle.arange(len(rows)), reduce.removeprefix("a")
    return paddle.geometric.send_u_recv(terms, sources, rows, reduce, sparse.shape[0])


def spmm(input: paddle.Tensor, mat2: paddle.Tensor) -> paddle.Tensor:
    """The same as sparse.mm, with the older names of the parameters."""
    return sparse_mm(input, mat2)


def smm(input: paddle.Tensor, mat2: paddle.Tensor) -> paddle.Tensor:
    """Paddle has no product of a sparse and a dense matrix that is sparse."""
    return sparse_mm(input, mat2).to_sparse_coo(2)


tensor_smm = _tensor_method("smm")(smm)


def hspmm(mat1: paddle.Tensor, mat2: paddle.Tensor, **lacking: Any) -> paddle.Tensor:
    """Paddle has no product whose rows are sparse and whose columns are dense."""
    _refuse_sparse_options(lacking)
    return sparse_mm(mat1, mat2).to_sparse_coo(1)


def sparse_addmm(
    input: Any, mat1: Any, mat2: Any, *, beta: Any = 1, alpha: Any = 1, **lacking: Any
) -> paddle.Tensor:
    """Paddle multiplies sparse matrices on a GPU only."""
    _refuse_sparse_options(lacking)
    product = tensor_to_dense(sparse_mm(mat1, mat2))
    result = _scaled_sum(tensor_to_dense(input), product, beta, alpha, None)
    return result.to_sparse_coo(2) if input.is_sparse() else result


tensor_sspaddmm = _tensor_method("sspaddmm")(sparse_addmm)


def sparse_sampled_addmm(
    input: Any, mat1: Any, mat2: Any, *, beta: Any = 1, alpha: Any = 1, **lacking: Any
) -> paddle.Tensor:
    """Paddle's masked_matmul needs a GPU, and adds nothing."""
    _refuse_sparse_options(lacking)
    indices, values = _sparse_entries(input)
    rows = paddle.gather_nd(mat1, indices[:-1].T)
    columns = paddle.gather_nd(mat2.mT, paddle.concat([indices[:-2], indices[-1:]]).T)
    return _sparse_like(
        input, indices, _scaled_sum(values, (rows * columns).sum(-1), beta, alpha, None)
    )


def sparse_sum(input: paddle.Tensor, dim: Any = None, dtype: Any = None) -> paddle.Tensor:
    """Take several axes, and give a dense result where no sparse axis is left."""
    indices, values = _sparse_entries(input)
    values = _given_tensor(values, dtype, None)
    if dim is None:
        return values.sum()
    axes = {d % input.ndim for d in (dim if isinstance(dim, Sequence) else [dim])}
    if dense_axes := [d - len(indices) + 1 for d in axes if d >= len(indices)]:
        values = values.sum(dense_axes)
    if kept := [row for d, row in enumerate(indices) if d not in axes]:
        shape = [n for d, n in enumerate(input.shape) if d not in axes]
        return _coo(paddle.stack(kept), values, shape)
    return values.sum(0)


def _sparse_log_softmax(x: paddle.Tensor, dim: int, dtype: Any) -> tuple[Any, Any]:
    """Give the entries of log_softmax, in which absent entries take no part."""
    indices, values = _sparse_entries(x)
    values, dim = _given_tensor(values, dtype, None), dim % x.ndim
    if dim >= len(indices):
        return indices, values - values.logsumexp(dim - len(indices) + 1, keepdim=True)
    lines, places = _distinct_columns(
        indices * (paddle.arange(len(indices)) != dim).long().unsqueeze(1)
    )
    peaks = paddle.geometric.send_u_recv(values.detach(), paddle.arange(len(places)), places, "max")
    shifted = values - peaks.index_select(places, 0)
    totals = _summed_at(places, shifted.exp(), lines.shape[1])
    return indices, shifted - totals.log().index_select(places, 0)


def sparse_log_softmax(input: paddle.Tensor, dim: int, dtype: Any = None) -> paddle.Tensor:
    """Paddle has no sparse log_softmax."""
    return _sparse_like(input, *_sparse_log_softmax(input, dim, dtype))


def sparse_softmax(input: paddle.Tensor, dim: int, dtype: Any = None) -> paddle.Tensor:
    """Take any axis, and `dtype`."""
    indices, logarithms = _sparse_log_softmax(input, dim, dtype)
    return _sparse_like(input, indices, logarithms.exp())


def sparse_spdiags(
    diagonals: Any, offsets: Any, shape: Sequence[int], layout: None = None, *, out: None = None
) -> paddle.Tensor:
    """Paddle cannot build a sparse matrix from diagonals."""
    _refuse_sparse_options({"layout": layout, "out": out})
    diagonals = paddle.atleast_2d(diagonals)
    columns = paddle.arange(diagonals.shape[1]).expand(diagonals.shape)
    rows = columns - offsets.reshape([-1, 1])
    fits = (rows >= 0) & (rows < shape[0]) & (columns < shape[1])
    return _coo(paddle.stack([rows[fits], columns[fits]]), diagonals[fits], shape)
