"""What torch's samples miss in linear algebra: untracked operands, unused results, hard cases."""

import numpy as np

from tests.conformance.case import array, floats, ints, using

_ROOT = np.random.default_rng(0).normal(size=(2, 4, 4))
_INDEFINITE = np.random.default_rng(1).normal(size=(3, 6, 6)) * (1 - 0.9 * np.eye(6))

case = using(
    a=floats(2, 4, 4, dtype="float64"),
    b=floats(2, 4, 2, dtype="float64"),
    m=floats(4, 4, dtype="float64"),
    v=floats(4, dtype="float64"),
    tall=floats(2, 5, 3, dtype="float64"),
    z=floats(2, 4, 4, dtype="complex128"),
    triples=floats(2, 3),
    large=floats(40, 40),
    i=ints(3, 3),
    definite=array(_ROOT @ _ROOT.transpose(0, 2, 1) + np.eye(4), grad=True),
    indefinite=array(_INDEFINITE + _INDEFINITE.transpose(0, 2, 1)),
    singular=array([[1.0, 2.0], [2.0, 4.0]]),
    identity=array(np.eye(3), grad=True),
    missing=array(np.full(4, np.nan)),
    unset=None,
)


def one_tracked(call, first, second):
    """Several of Paddle's backward kernels need both operands to be tracked."""
    halves = (f"{first}.detach(), {second}", f"{first}, {second}.detach()")
    return case(", ".join(call.format(half) for half in halves))


PRODUCTS = [
    one_tracked("torch.cross({})", "triples", "triples[:1]"),
    one_tracked("torch.linalg.multi_dot([{}, m.detach()])", "v", "m"),
    one_tracked("torch.tensordot({}, 1)", "a", "m"),
    one_tracked("torch.einsum('bij,jk->bik', {})", "a", "m"),
    case("torch.einsum('...i, ...j -> ji', [a, v]), torch.einsum('ij,j', [m, v])"),
    one_tracked("torch.kron({})", "b", "m"),
    one_tracked("torch.inner({})", "a", "m"),
    case("torch.inner(v[:1], b[..., :1]), torch.vdot(z[0, 0], z[1, 1]), v.ger(v), torch.ger(v, v)"),
    case("torch.chain_matmul(m, m, b[0]), torch.chain_matmul(m), torch.linalg.matmul(a, v)"),
    case("torch.chain_matmul(singular, singular, out=singular * 0)"),
    case("torch.ger(singular[0], singular[1], out=singular * 0)"),
    case("torch.addmm(missing, m, m, beta=0), missing.addmv(m, v, beta=0, alpha=2)"),
    case("torch.addmm(v, m, m) * 2, -torch.baddbmm(v, a, a), torch.addmv_(v * 1, m, v, alpha=2)"),
    case("torch.vander(v.detach()), torch.vander(v.detach(), 3, True), torch.linalg.vander(i)"),
    case("torch.matrix_exp(a * 3), z.matrix_exp(), torch.linalg.matrix_exp(m * 0)"),
    case("torch.matrix_power(a, -2), a.matrix_power(3), a.det()"),
]

FACTORIZATIONS = [
    case("torch.slogdet(large * 100), (large * 0.001).slogdet(), torch.linalg.slogdet(z)"),
    case("torch.slogdet(singular), torch.logdet(singular), torch.logdet(a), z.logdet()"),
    case("torch.linalg.cholesky_ex(indefinite).info, torch.linalg.cholesky_ex(singular).info"),
    case("torch.linalg.cholesky_ex(z @ torch.conj(z.mT), upper=True, check_errors=True)"),
    case("torch.linalg.lu_factor_ex(singular), torch.linalg.lu_factor_ex(z, check_errors=True)"),
    case("LU, p = tall.lu(); torch.lu_unpack(LU, p, False), torch.lu_unpack(LU, p, True, False)"),
    case("torch.linalg.lu(tall).U, torch.linalg.lu(tall.mT).L"),
    case("torch.linalg.ldl_factor_ex(indefinite, check_errors=True)"),
    case("torch.linalg.ldl_factor((z + torch.conj(z.mT)).detach(), hermitian=True)"),
    case("torch.linalg.ldl_factor_ex(singular, hermitian=True)"),
    case("torch.linalg.ldl_solve(*torch.linalg.ldl_factor(indefinite), indefinite[..., :2] + 1)"),
    case("torch.linalg.qr(tall).Q, torch.linalg.qr(tall.mT).R, torch.linalg.qr(singular, 'r')"),
    case("torch.qr(tall.detach(), False), tall.mT.qr(False)"),
    case("torch.geqrf(z.detach()), identity.detach().geqrf()"),
    case("torch.ormqr(z, z[:, 0], z, False), torch.orgqr(z, z[:, 0, :3])"),
    case("z.orgqr(z[:, 0, :3])"),
]

SOLVERS = [
    one_tracked("torch.linalg.solve({})", "a", "b"),
    one_tracked("torch.linalg.solve({})", "a", "v"),
    one_tracked("torch.linalg.solve_triangular({}, upper=True)", "a", "b"),
    one_tracked("torch.cholesky_solve({})", "b", "a.tril()"),
    one_tracked("torch.linalg.lstsq({}, driver='gelsd')", "tall", "tall[..., 0].exp()"),
    case("torch.linalg.solve(a, b.mT, left=False), torch.linalg.solve(z, z.mT)"),
    case("torch.linalg.solve(a, a[:, 0]), torch.linalg.solve(m, b)"),
    case("torch.linalg.solve_ex(a, b.mT, left=False, check_errors=True)"),
    case("torch.linalg.inv_ex(singular).info, torch.linalg.inv_ex(z, check_errors=True)"),
    case(
        "torch.triangular_solve(b, m, False, True, True), b.triangular_solve(m, False, True, True)"
    ),
    case("torch.cholesky_inverse(torch.linalg.cholesky(definite))"),
    case(
        """
        try:
            inverse = torch.linalg.inv(singular)
        except torch.linalg.LinAlgError:
            inverse = None
        inverse
        """
    ),
    case("str(torch.linalg.LinAlgError('singular'))"),
]

SPECTRA = [
    case(
        "torch.linalg.eigvalsh(identity), torch.linalg.eigvalsh(z), torch.linalg.svdvals(identity)"
    ),
    case("torch.linalg.eigh(z).eigenvectors.abs(), torch.linalg.eig(z).eigenvectors.abs()"),
    case("torch.linalg.svdvals(a[:1], driver=unset), torch.linalg.svd(tall, driver=unset).S"),
    case("torch.svd(tall, compute_uv=False), tall.svd(False, False)"),
    case("torch.pinverse(a, 0.3), identity.pinverse(0.1), torch.linalg.pinv(z)"),
    case("torch.linalg.pinv(a, 0.3), torch.linalg.pinv(a, atol=1.0), torch.linalg.pinv(singular)"),
    case("torch.linalg.matrix_rank(a, 1.0), torch.linalg.matrix_rank(definite, 2.0, True)"),
    case("torch.linalg.lstsq(singular, singular + 1, 0.01, driver='gelss')[:3]"),
    case("torch.linalg.lstsq(tall, tall.exp())"),
    case("[torch.linalg.cond(a, p) for p in ('fro', 'nuc', 1, -1, 2, -2, np.inf, -np.inf)]"),
    case("torch.linalg.cond(singular, 1)"),
    case("torch.linalg.pinv(singular, 0.1, out=into)", into=floats(2, 2, grad=False)),
    case("torch.linalg.matrix_rank(singular, 0.1, out=into)", into=array(0)),
    case("torch.svd_lowrank(tall, 3, 1)[1], torch.pca_lowrank(tall, niter=1)[1]"),
    case("torch.lobpcg(definite[0], 1, definite[1], largest=False)[0]", expect="review"),
]

CASES = [*PRODUCTS, *FACTORIZATIONS, *SOLVERS, *SPECTRA]
