"""Tensor methods that write into their receiver."""

from tests.conformance.case import floats
from tests.conformance.tensor_pool import case

PLAIN = """abs_ neg_ exp_ log_ sqrt_ sigmoid_ tanh_ floor_ ceil_ round_ trunc_ relu_ zero_
    sin_ cos_ rsqrt_ reciprocal_ square_ erfinv_ sign_"""
CALLS = [
    *(f"{name}()" for name in PLAIN.split()),
    *(f"{name}({other})" for name in "add_ sub_ mul_ div_ pow_".split() for other in ("2", "v")),
    "round_(decimals=1)",
    "tril_(1)",
    "fmod_(0.3)",
    "remainder_(0.3)",
    "clip_(0.2, 0.5)",
    "add_(0.5, y)",
    "sub_(0.5, y)",
    "addcmul_(0.5, x, y)",
    "addcdiv_(-2, x, p)",
    "triu_(1)",
    "add_(y, alpha=2)",
    "sub_(y, alpha=2)",
    "addcmul_(x, y, value=0.5)",
    "addcdiv_(x, p, value=-1)",
    "lerp_(y, 0.3)",
    "clamp_(0.3, 0.6)",
    "clamp_(max=y)",
    "clamp_min_(0.5)",
    "clamp_max_(0.5)",
    "masked_fill_(m, 0)",
    "masked_fill_(m, o)",
    "fill_(2)",
    "fill_(o)",
    "copy_(y)",
    "scatter_(2, k[..., :1], y)",
    "scatter_(-1, k[..., :1], 1)",
    "scatter_add_(1, k, y)",
    "index_add_(1, j, y[:, :2], alpha=2)",
    "index_copy_(1, j, y[:, :2])",
    "index_fill_(-1, j, 2.0)",
]
DRAWS = [
    "normal_()",
    "normal_(2, 0.5)",
    "normal_(generator=torch.Generator())",
    "uniform_()",
    "uniform_(-1, 3)",
    "uniform_(generator=torch.Generator())",
    "bernoulli_(0.2)",
    "bernoulli_(generator=torch.Generator())",
]

CASES = [
    *(case(f"z = p * 1\nz.{call} is z, z") for call in CALLS),
    *(case(f"z = p * 1\nz[:].{call}", expect="review") for call in CALLS[::8]),
    case("n.scatter_(2, k, 2.0, reduce='add')"),
    case("i.add_(2).mul_(3).sub_(k).div_(2, rounding_mode='floor').clamp_(min=4)"),
    case("n.add_(x).mul_(y).div_(p).add_(d)"),
    case("""
        z = x * 1
        z.mul_(z)
        """),
    case("(o * 1).mul_(2).add_(o).copy_(v[0] + o)"),
    case("(o * 1).copy_(n[0, 0, 0]) * v"),
    case("(x > 0).scatter_(2, k[..., :1], True)"),
    case("m.logical_and_(x > 0).logical_or_(y > 1).logical_not_()"),
    case("n.copy_(v)"),
    case("n.copy_(i, True)"),
    case("n.copy_(2)"),
    case("n.fill_(np.float32(2)), i.fill_(2.5)"),
    case("v.data.mul_(0.9).add_(w.data, alpha=0.1).clamp_(-1, 1)"),
    case("""
        a.data[1:].copy_(v)
        a.data[0].zero_()
        """),
    case("o.data.add_(1)"),
    case("""
        with torch.no_grad():
            v.sub_(w, alpha=0.1)
            a.copy_(v)
            o.mul_(2)
        v, a, o
        """),
    case("""
        @torch.no_grad()
        def clear(table):
            table[0].fill_(0)
        clear(a)
        """),
    *(
        case(f"big.{call}", big=floats(100, 100, grad=False), compare="distribution")
        for call in DRAWS
    ),
    case("torch.ones(20000, 3).cumsum(1).multinomial(2, True)", compare="distribution"),
    case("torch.tensor([0.0, 1.0]).multinomial(1, generator=torch.Generator())"),
    case("""
        class Meter:
            def add_(self, step):
                return step + 1
        opaque(Meter()).add_(2)
        """),
]
