"""Reductions, sorting, norms and products."""

from tests.conformance.case import array, bools, floats, ints
from tests.conformance.inputs import case, shown

ROW = floats(3, grad=False)
TOTAL = floats(grad=False)
CROSS = ("cross", "linalg.cross")
STILL = floats(3, 3, grad=False)
GAPS = array([[1.0, float("nan"), 3.0], [2.0, 5.0, float("nan")]], grad=True)
ON_MASKS = "max min amax amin sort argsort msort nansum unique".split()
ON_BYTES = "sum any all bincount".split()
TYPED = "nansum nanmean cumprod".split()


def reduction(name, operand, row):
    yield case(f"torch.{name}({operand}, 1), torch.{name}({operand}, -1, True)")
    yield case(f"torch.{name}({operand}.detach(), dim=0, out=row)", row=row)


def spread(name):
    yield case(f"torch.{name}(x), torch.{name}(x, False), torch.{name}(double, unbiased=False)")
    yield case(f"torch.{name}(cube, (0, 2), False, True), torch.{name}(x, 1, correction=0)")
    yield case(f"torch.{name}(ties[:, :2], 1), torch.{name}(x[:1].detach(), 0)")


def extreme(name):
    yield case(f"torch.{name}(ties, 1), torch.{name}(cube, -1, keepdim=True), torch.{name}(i, 0)")
    yield case(f"values, places = torch.{name}(x, 1); values, torch.{name}(x, dim=0).indices")
    yield case(f"torch.{name}(frozen, 0, out=(row, order))", row=ROW)


CASES = [
    case("torch.nansum(x), x.nansum(), x.sum(), torch.argsort(x), x.argmin()"),
    case("torch.frobenius_norm(x, 1), x.topk(2)"),
    *(
        e
        for n in "sum mean prod amax amin logsumexp var std".split()
        for e in reduction(n, "x", ROW)
    ),
    *(each for name in ("all", "any") for each in reduction(name, "mask", bools(3))),
    *(each for name in ("argmax", "argmin") for each in reduction(name, "ties", ints(3))),
    *(case(f"torch.{n}(ties)") for n in "sum mean prod amax amin all any argmax argmin".split()),
    *(case(f"torch.{n}(cube, (0, 2))") for n in "sum mean amax amin logsumexp".split()),
    *(case(f"torch.{name}(x, dtype=torch.float64)") for name in ("sum", "mean", "prod")),
    case("torch.sum(mask), torch.sum(i32, 1), torch.sum(scalar)"),
    case("torch.sum(x[:0], 0)"),
    case("torch.prod(ties, 1), torch.prod(i32), torch.prod(mask, 0), torch.prod(scalar)"),
    *(each for name in ("var", "std") for each in spread(name)),
    *(each for name in ("max", "min", "median") for each in extreme(name)),
    *(case(f"torch.{n}(ties), torch.{n}(x, v), torch.{n}(ties, ties * 1)") for n in ("max", "min")),
    *(shown(f"torch.{name}(x, torch.arange(3))") for name in ("max", "min")),
    *(shown(f"torch.{name}(x > 0), (x > 0).{name}()") for name in ON_MASKS),
    *(shown(f"b = pixels[0].to(torch.uint8); torch.{n}(b), b.{n}()") for n in ON_BYTES),
    shown("torch.max(x > 0, 1, out=(mask[:, 0].clone(), i[:, 0].clone())), torch.min(i.int(), i)"),
    shown("torch.any(i.long(), ()), torch.all(i.long(), [])"),
    case(
        "torch.argmax(gaps, -1, True), gaps.argmin(0, True), torch.argmin(scalar, 0, True)",
        gaps=GAPS,
    ),
    case("torch.logsumexp(cube[None, :, None] * 100, (1, -1)), i.logsumexp(0)"),
    case("torch.logsumexp((frozen * torch.arange(2.0)[:, None]).log(), 1)"),
    case("torch.nansum(gaps, 1, True), gaps.nansum(dim=0), gaps.nanmean(1, True)", gaps=GAPS),
    *(case(f"torch.{n}(x, 1, dtype=torch.float64), x.{n}(1, dtype=torch.float64)") for n in TYPED),
    case(
        "torch.prod(frozen, 0, out=row), torch.cumsum(mask, 1), torch.cumsum(x.float(), 0)", row=ROW
    ),
    shown("torch.cumprod(x > 0, 1), i32.int().cumprod(0), x.float().cumsum(1)"),
    *(case(f"(x * 1).{n}_(1, dtype=torch.float32), i32.{n}_(-1)") for n in ("cumsum", "cumprod")),
    case("x * torch.count_nonzero(ties).float()"),
    case("torch.hash_tensor(cube, (0, 2), mode=0), i32.hash_tensor(1, keepdim=True, mode=0)"),
    case("torch.hash_tensor(x, out=torch.hash_tensor(x))", expect="none"),
    shown("torch.sum(pixels.to(torch.uint8), 1, True), torch.cumsum(x > 0, 1)"),
    case("x * torch.topk(x, 3)[1].float(), torch.sort(x)[1] * 2.0, torch.argsort(x) * 2.0"),
    case("torch.sort(x, 0).values, torch.topk(x, 2, dim=1).values"),
    shown("torch.einsum('i,j->ij', torch.arange(2), v)"),
    case("torch.median(x), torch.median(i)"),
    case(
        "torch.aminmax(x), torch.aminmax(ties, dim=-1, keepdim=True).max", x=floats(4, grad=False)
    ),
    case("torch.aminmax(frozen, dim=0, out=(low, high))", low=ROW, high=ROW),
    case("torch.cumsum(x, 1), torch.cumsum(i32, -2), torch.cumsum(x, 0, dtype=torch.float64)"),
    case("torch.cumsum(frozen, 0, out=into)"),
    case("torch.sort(x), torch.sort(i, 0), torch.sort(ties, descending=True, stable=True)"),
    case("torch.sort(frozen, out=(into, i))"),
    case("torch.argsort(x), torch.argsort(ties, 1, True), torch.argsort(i, dim=0, stable=True)"),
    case("torch.argsort(frozen, stable=True, out=i)"),
    case("torch.topk(x, 2), torch.topk(cube, 1, 0, False), torch.topk(i, two).values"),
    case("torch.topk(x, 1, sorted=False)"),
    case("torch.topk(frozen, 3, out=(into, i))"),
    case("torch.count_nonzero(ties), torch.count_nonzero(mask, 1)"),
    case("torch.bincount(order), torch.bincount(order, row, 5)", row=ROW),
    case("torch.unique(i), torch.unique(frozen, False), torch.unique(i, return_counts=True)"),
    case(
        "torch.unique(i, True, True), torch.unique(mask, return_inverse=True, return_counts=True)"
    ),
    case("torch.unique(rows, dim=-2, return_inverse=True)", rows=array([[2, 1], [0, 3], [2, 1]])),
    case("torch.norm(cube), torch.norm(x, 1), torch.norm(x, dim=-1, keepdim=True)"),
    case("torch.norm(cube, dim=(1, 2)), torch.norm(cube, 2, (0, 1), True), torch.norm(x, 3, 1)"),
    case("torch.norm(ties, float('inf'), 1), torch.norm(x, 'nuc'), torch.norm(ties - ties, dim=1)"),
    case("torch.norm(x, dtype=torch.float64), torch.norm(scalar, 3, -1)"),
    case("torch.norm(frozen, out=total)", total=TOTAL),
    case("torch.linalg.norm(cube), torch.linalg.norm(x, 1, -1, True), torch.linalg.norm(v, 3)"),
    *(case(f"torch.linalg.norm(x, {p})") for p in ("1", "2", "float('inf')", "'fro'", "'nuc'")),
    case("torch.linalg.norm(cube, dim=(1, 2)), torch.linalg.norm(cube, 1, (0, 2), True)"),
    case("torch.linalg.norm(x, dtype=torch.float64)"),
    case("torch.linalg.norm(frozen, out=total)", total=TOTAL),
    case("x.norm(dtype=torch.float64), x.norm(dim=-1, keepdim=True), scalar.norm(dim=0)"),
    *(case(f"torch.linalg.vector_norm(ties, {p}, -1)") for p in ("0", "0.5", "-1", "float('inf')")),
    case("torch.linalg.vector_norm(x / 1e4, 3) * 1e4, torch.linalg.vector_norm(ties / 1e9, 0)"),
    case("torch.linalg.vector_norm(x, dtype=torch.float64)"),
    case("r = x.view(3, 2); r.norm(dim=-1), torch.norm(r, 1, 0), r.argmax(-1, keepdim=True)"),
    case("torch.linalg.matrix_norm(ties, 1), torch.linalg.matrix_norm(x, dtype=torch.float64)"),
    case("torch.linalg.matrix_norm(cube, 2, (2, 0), True), torch.linalg.matrix_norm(x.T, 'nuc')"),
    case("torch.frobenius_norm(cube, (0, 2), True), torch.nuclear_norm(cube, (2, 1), True)"),
    case("torch.nuclear_norm(x), torch.nuclear_norm(x, True)"),
    case("torch.frobenius_norm(frozen, (0, 1), out=total)", total=TOTAL),
    case("torch.nuclear_norm(frozen, out=total)", total=TOTAL),
    case("torch.norm_except_dim(cube), torch.norm_except_dim(x, 1, -1), torch.norm_except_dim(v)"),
    case("torch.renorm(ties * ties[0], 2, 1, 1.5), torch.norm_except_dim(cube, 3, -2)"),
    case("torch.dist(ties, ties[0], 0.5), x.dist(y, 3), x.dist(y)"),
    case(
        "torch.cdist(points, points)",
        points=array([[n, n % 3] for n in range(30)], "float32", True),
    ),
    case("torch.cdist(ties, ties * 0, float('inf'))"),
    case("torch.dist(x, y), torch.dist(x, v, 1), torch.dist(x, x), torch.dist(x, y, p=3.5)"),
    case("torch.cdist(x, square), torch.cdist(cube, cube[0] + 1, p=1), torch.cdist(x, x)"),
    case("torch.cdist(x, square, compute_mode='donot_use_mm_for_euclid_dist')"),
    case(
        "torch.matmul(x, square), torch.matmul(v, w), torch.matmul(x, cube), torch.matmul(i, order)"
    ),
    case("torch.mm(x, square), torch.dot(v, w)"),
    *(case(f"torch.{name}(frozen, still, out=into)", still=STILL) for name in ("matmul", "mm")),
    case("torch.bmm(cube, other)", other=floats(2, 4, 2)),
    case("torch.bmm(frozen[None], still[None], out=into[None])", still=STILL),
    case("torch.dot(row, row, out=total)", row=ROW, total=TOTAL),
    case("torch.outer(v, w), torch.outer(order, w)"),
    case("torch.outer(row[:2], row, out=into)", row=ROW),
    case("torch.einsum('ij,jk->ik', x, square), torch.einsum('b i d, b j d -> b i j', cube, cube)"),
    case("torch.einsum('ii', square), torch.einsum('...i,i', x, v), torch.einsum('i,j->ij', v, w)"),
    case("torch.einsum('ij,jk,kl->il', [x, square, square]), torch.einsum('i,j->ij', (order, w))"),
    case("torch.mv(x, v), torch.mv(still, row, out=-row)", still=STILL, row=ROW),
    case("torch.addmm(v, x, square), torch.addmm(y, x, square, beta=2, alpha=0.5)"),
    case("torch.addmm(frozen, frozen, still, out=into)", still=STILL),
    case("torch.tensordot(x, y), torch.tensordot(x, square, 1)"),
    case("torch.tensordot(cube, x, dims=([1], [1]))"),
    case("torch.tensordot(frozen, still, 1, out=into)", still=STILL),
    *(case(f"torch.{n}(square, square**2), torch.{n}(x, y, dim=1)") for n in CROSS),
    *(case(f"torch.{name}(frozen, frozen**2, out=into)") for name in CROSS),
    case("torch.linalg.cholesky(square @ square.T + torch.eye(3))"),
    case("torch.linalg.cholesky(torch.eye(3) + 1, upper=True, out=still)", still=STILL),
    *(case(f"torch.{n}(square)") for n in ("det", "linalg.det", "inverse", "linalg.inv")),
    *(case(f"torch.{n}(still, out=-still)", still=STILL) for n in ("inverse", "linalg.inv")),
    case("torch.linalg.det(still, out=total)", still=STILL, total=TOTAL),
]
