"""Tensor methods that compute item by item, or reduce."""

from tests.conformance.case import ints
from tests.conformance.tensor_pool import case

ANYWHERE = """abs neg exp expm1 square sigmoid tanh sin cos atan sinh cosh erf floor ceil round
    trunc frac sign isnan isinf isfinite"""
IN_UNIT_RANGE = "log log2 log10 log1p sqrt rsqrt tan asin acos reciprocal"
BINARY = "add sub mul div fmod remainder eq ne lt le gt ge"
OPERANDS = ["x.NAME(2), i.NAME(2.5)", "x.NAME(v), x.NAME(i), i.NAME(k.int() + 1)"]
REDUCTIONS = ["x.NAME(), x.NAME(1)", "x.NAME(-1, True), d.NAME((0, 2))"]
SPREADS = ["", "1", "False", "(0, 2), False, True", "-1, correction=2"]
NORMS = ["", "2, -1, True", "1", "dim=(1, 2)", "3, 1, False, torch.float64", "float('inf'), 1"]
EXTREMES = ["x.NAME(), (x - x.detach()).NAME()", "x.NAME(1)[0], x.NAME(-1, True)", "x.NAME(y)"]

CASES = [
    *(case(f"x.{name}()") for name in ANYWHERE.split()),
    *(case(f"p.{name}()") for name in IN_UNIT_RANGE.split()),
    *(case(f"x.{name}(y), x.{name}(v)") for name in "maximum minimum atan2".split()),
    *(case(f"m.logical_{name}(x > 0)") for name in ("and", "or", "xor")),
    *(case(code.replace("NAME", name)) for name in BINARY.split() for code in OPERANDS),
    case("p.erfinv(), x.diff(), x.diff(2, 1, y, p)"),
    *(case(f"i.bitwise_{name}(opaque(k)), i.bitwise_{name}(3)") for name in ("and", "or", "xor")),
    *(case(f"i.bitwise_{name}(k)") for name in ("and", "or", "xor")),
    case("x.aminmax(), x.aminmax(dim=1, keepdim=True).max"),
    case("x.kthvalue(2), x.kthvalue(1, 1, True).values"),
    case("(x * m.float()).cumprod(1), x.cumprod(-1, dtype=torch.float64)"),
    case("x.cumprod(**{'axis': 1})"),
    case("v.addmm(s, a, beta=0.5, alpha=2)"),
    case("x.baddbmm(y[..., :3], p, beta=0.5, alpha=2), n.baddbmm(y[..., :3], p, beta=0)"),
    case("x.round(decimals=1)"),
    case("m.logical_not(), m.bitwise_not(), i.bitwise_not()"),
    case("(n / (k * 1.0)).nan_to_num(1.0, 2.0, -3.0)"),
    case("x.add(y, alpha=2), x.sub(2, alpha=0.5)"),
    case("x.div(p, rounding_mode='floor'), i.div(-2, rounding_mode='trunc')"),
    case("x.pow(2)"),
    case("p.pow(0.5), i.pow(0.5)"),
    case("p.pow(y), i.pow(k)"),
    case("x.addcmul(y, p, value=0.5), x.addcdiv(y, p, value=-2)"),
    case("x.lerp(y, 0.3), x.lerp(y, p)"),
    case("x.matmul(v), x.matmul(y.mT)"),
    case("s.mm(a)"),
    case("x.bmm(y.mT)"),
    case("a.mv(v)"),
    case("v.dot(w)"),
    case("s.inverse(), s.trace()"),
    case("s.slogdet()[0]"),
    case("s.slogdet(), x[..., :3].slogdet().logabsdet"),
    case("v.outer(w), j.outer(v)"),
    *(
        case(f"x.{name}({bounds})")
        for name in ("clamp", "clip")
        for bounds in ("-1, 0.5", "min=0", "max=y", "y, p + 2")
    ),
    case("x.clamp_min(0), i.clamp_min(2.5), x.clamp_max(y)"),
    case("x.relu()"),
    case("x.softmax(1), x.softmax(-1, torch.float64)"),
    case("x.log_softmax(1), (x * 100).log_softmax(-1), x.log_softmax(0, torch.float64)"),
    case("x.where(m, y), x.where(m, 0)"),
    case("x.masked_fill(m, 0), x.masked_fill(m[0, 0], float('-inf'))"),
    case("x.masked_fill(m, o), d.masked_fill(m, torch.tensor(1))"),
    case("x.isclose(v, 0.5, 0.1, True), i.isclose(k)"),
    case("x.allclose(x + 1e-7), x.allclose(y, 1, 4, True)"),
    case("x.equal(y), x.equal(x), x.equal(v)"),
    *(
        case(code.replace("NAME", name))
        for name in "sum mean amax amin".split()
        for code in REDUCTIONS
    ),
    *(case(f"opaque(k > 0).{name}(*[1], keepdims=True)") for name in ("any", "all")),
    *(case(f"x.{name}(*[1], keepdims=True)") for name in "sum mean amax amin logsumexp".split()),
    case("x.softmax(**{'axis': 1})"),
    case("x.sum(1, dtype=torch.float64), m.sum(), i.sum(0)"),
    case("x.mean(1, dtype=torch.float64)"),
    case("x.logsumexp(1), x.logsumexp((0, 2), True)"),
    *(
        case(f"m.{name}(), m.{name}(1), m.{name}((0, 1), True), k.{name}(-1)")
        for name in ("any", "all")
    ),
    *(case(f"x.{name}(), k.{name}(1), x.{name}(-1, True)") for name in ("argmax", "argmin")),
    case("x.argsort(), x.argsort(1, True), k.argsort(dim=1, stable=True)"),
    case("i.flatten().bincount(), j.bincount(n[0, 0, :2], 4)"),
    case("x.cumsum(1), m.cumsum(-1), m.cumsum(0, dtype=torch.float32)"),
    case("x * (x * m.float()).count_nonzero().float(), k.count_nonzero((0, 1))"),
    case(
        "x.prod(), (x * m.float()).prod(1, True), i.int().prod(0), x.prod(1, dtype=torch.float64)"
    ),
    *(case(f"x.{name}({arguments})") for name in ("var", "std") for arguments in SPREADS),
    case("(x - x.detach()).std(1)"),
    *(case(f"x.norm({arguments})") for arguments in NORMS),
    *(case(code.replace("NAME", name)) for name in ("max", "min") for code in EXTREMES),
    case("k.long().sum(1)"),
    case("image.sum(**{}), image.max(1), image.min(-1)", image=ints(2, 3, high=250, dtype="uint8")),
    case("x.max(0)"),
    case("(x > 0).max(1), (x > 0).min(), k.int().min(k.int())"),
    case("x.sort(), x.sort(1, True).indices, k.sort(dim=0, stable=True)"),
    case("x.median(), x.median(2), x.median(-1, True).values"),
    case("x.topk(2), x.topk(2, 1, False, True).indices"),
    case("x * x.topk(4)[1].float()"),
    case("i.unique(), i.unique(True, True, True), k.unique(dim=-2)"),
    # Other objects keep their own methods.
    case("""
        z = opaque(np.arange(6.0).reshape(2, 3))
        z.max(1), z.min(axis=0), z.std(axis=1), z.sum(axis=1, keepdims=True), z.cumsum(1)
        """),
    case("""
        z = opaque(np.arange(6.0).reshape(2, 3))
        z.prod(), z.clip(z[0], 4), z.var(1), z.argmax(axis=1), z.mean(axis=0), z.dot(z.T)
        """),
    case("""
        seen, names = opaque(set()), opaque([2, 1])
        seen.add(4)
        names.sort()
        seen.add(5), len(seen), names
        """),
    case("""
        import re
        opaque(re.compile('a')).sub('b', 'banana')
        """),
    case("""
        class Shelf:
            def max(self, dim):
                return f'axis {dim}'
        opaque(Shelf()).max(dim=1), Shelf().max(1)
        """),
]
