"""Sparse tensors."""

from tests.conformance.case import array, floats, using

case = using(
    places=array([[2, 0, 2, 1, 0], [1, 3, 1, 0, 0]]),  # out of order, and one is there twice
    starts=array([0, 2, 2, 5]),
    columns=array([0, 3, 0, 1, 2]),
    v=floats(5),
    pairs=floats(5, 2),
    holes=array([[0.0, 1.5, 0.0, -2.0], [0.0] * 4, [3.0, 0.0, 0.5, 1.0]], grad=True),
    no=False,
    x=floats(3, 2),
    y=floats(4, 2),
    full=floats(3, 4),
)

COO = "torch.sparse_coo_tensor(places, v, (3, 4))"
HYBRID = "torch.sparse_coo_tensor(places, pairs)"
CSR = "holes.to_sparse_csr()"
STILL = "holes.detach().to_sparse()"
STILL_CSR = "holes.detach().to_sparse_csr()"
OPTIONS = "dtype=torch.float64, device='cpu', requires_grad=True, check_invariants=True"


def using_one(tensor, code):
    """`s` is the tensor. Binding it to a name would ask for a review."""
    return case(f"def use(s):\n    return {code}\nuse({tensor})")


CASES = [
    case(f"adjacency = {COO}; adjacency", expect="review"),
    case(f"{COO}.to_dense(), {HYBRID}.to_dense(), holes.to_dense(), holes.to_dense(torch.float64)"),
    case(
        f"torch.sparse_coo_tensor([[0, 2]], [1, 2], (3,), {OPTIONS}, is_coalesced=True).to_dense()"
    ),
    case("torch.sparse_coo_tensor(places[:, :0], v[:0], (3, 4)).to_dense()"),
    case("torch.sparse_csr_tensor(starts, columns, v, check_invariants=True).to_dense()"),
    case("torch.sparse_coo_tensor(places, v, check_invariants=True, is_coalesced=no).to_dense()"),
    case(f"torch.sparse_csr_tensor([0, 1], [2], [1], (1, 4), {OPTIONS}).to_dense()"),
    case("holes.to_sparse(sparse_dim=1).to_dense(), holes.to_sparse(dense_dim=1).to_dense()"),
    case("holes.to_sparse_coo().to_dense()"),
    using_one(COO, "s.coalesce().indices(), s.coalesce().values(), s.is_sparse_csr"),
    using_one(HYBRID, "s.sparse_dim(), s.dense_dim()"),
    *(using_one(s, "s.crow_indices(), s.col_indices(), s.values()") for s in (CSR, STILL_CSR)),
    using_one(STILL_CSR, "s.is_sparse_csr, torch.crow_indices_copy(s), torch.col_indices_copy(s)"),
    using_one(STILL_CSR, "torch.values_copy(s)"),
    using_one(STILL_CSR, "torch.values_copy(s, out=v.detach() * 0)"),
    using_one(STILL_CSR, "torch.col_indices_copy(s, out=columns)"),
    using_one(STILL_CSR, "torch.crow_indices_copy(s, out=starts)"),
    case(f"full.sparse_mask({STILL}), full.detach().sparse_mask({STILL_CSR})"),
    case(f"torch.sparse.mm({COO}, y), torch.spmm({COO}, y), torch.dsmm({COO}, y)"),
    case(f"torch.sparse.mm(x.T, {COO}), torch.sparse.mm({STILL}, y.detach().to_sparse())"),
    case(f"[torch.sparse.mm({CSR}, y, how) for how in ('sum', 'mean', 'amax', 'amin')]"),
    case(f"torch.sparse.addmm(x, {COO}, y, beta=0.5, alpha=2)"),
    case(f"torch.sparse.sampled_addmm({CSR}, x, y.T, beta=0.5, alpha=2)"),
    using_one(STILL, "torch.smm(s, y.detach()), s.smm(y.detach())"),
    using_one(STILL, "torch.hspmm(s, y.detach()), torch.hsmm(s, y.detach())"),
    *(
        using_one("x.detach().to_sparse()", f"{opening}{STILL}, y.detach(), beta=2, alpha=3)")
        for opening in ("torch.sspaddmm(s, ", "torch.saddmm(s, ", "s.sspaddmm(")
    ),
    using_one(HYBRID, "[torch.sparse.sum(s, dim) for dim in (0, -1, (0, 1), (1, 2))]"),
    case(f"torch.sparse.sum({COO}), torch.sparse.sum({STILL}, dtype=torch.float64)"),
    *(
        using_one(HYBRID, f"[torch.sparse.{name}(s, dim, torch.float64) for dim in (0, 1, 2)]")
        for name in ("softmax", "log_softmax")
    ),
    case("torch.sparse.spdiags(full.detach(), torch.tensor([0, -1, 2]), (3, 5)).to_dense()"),
]
