"""What is compared for the op_db entries whose result is not unique.

Each text follows the statement `result = CALL`, in which the first tensor is `t0`.
"""


def _singular(right, transposed):
    """Signs cancel in squares and products. Columns past the k-th need only be orthonormal."""
    return f"""
U, S, V = result
k = S.shape[-1]
named = result.U is U, result.S is S, result.{right} is V
right = V{".mT" * transposed}
left_part, right_part = U[..., :k], right[..., :k]
compared = (
    named, S, U.shape, V.shape, left_part * left_part, right_part * right_part,
    left_part * S.unsqueeze(-2) @ right_part.mT, (U.mT @ U).detach(), (right.mT @ right).detach(),
)
{_cleared("U", "V")}
compared"""


def _cleared(*names):
    """Tensors given as `out` are compared too, and hold the same signs."""
    return f"if not t0.requires_grad: {'; '.join(f'{name}.zero_()' for name in names)}"


_EIGENPAIRS = f"""
values, vectors = result
named = result.eigenvalues is values, result.eigenvectors is vectors
compared = named, values, vectors.unsqueeze(-2) * torch.conj(vectors).unsqueeze(-3)
{_cleared("vectors")}
compared"""

_LOW_RANK = """
U, S, V = result
result[1], U * U, V * V, U * S.unsqueeze(-2) @ V.mT"""

RESULTS = {
    "linalg.svd": _singular("Vh", transposed=True),
    "svd": _singular("V", transposed=False),
    "linalg.eig": _EIGENPAIRS,
    "linalg.eigh": _EIGENPAIRS,
    "svd_lowrank": _LOW_RANK,
    "pca_lowrank": _LOW_RANK,
}

# The integer samples have ties, among which torch promises no order. The float ones prove indices.
TIED_TOPK = "result[0], result[1].shape, result[1].dtype"
