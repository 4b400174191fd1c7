"""Activations at their kinks and far out, and the kinds of dropout."""

from tests.conformance.case import array, floats, using

case = using(
    kinks=array([[-6.0, -3.0, -1.0, -0.5, 0.0], [0.5, 1.0, 3.0, 6.0, 0.1]], grad=True),
    far=array([-200.0, -100.0, 100.0, 200.0], grad=True),
    x=floats(2, 3, 4),
    slopes=floats(3),
    tau=array(0.7, grad=True),
    into=floats(2, 5, grad=False),
)
FUNCTIONS = """
    celu(_,0.5) selu(_) mish(_) hardsigmoid(_) hardswish(_) relu6(_) hardtanh(_,-0.5,3.0)
    threshold(_,0.5,9.0) rrelu(_,0.1,0.3,False) silu(_)
""".split()
LAYERS = """
    CELU(0.5,True) RReLU(0.1,0.3,True).eval() Hardtanh(-0.5,3.0,True) Threshold(0.5,9.0,True)
    Hardtanh(min_value=-3.0,max_value=0.5) Hardshrink(1.0) Softshrink(1.0) Softmin(0) SiLU()
    ReLU() Hardswish() Hardsigmoid() Mish() SELU()
""".split()
CASES = [
    case(
        f"y = kinks * 1; F.{call.replace('_', 'far')}, F.{call.replace('_', 'kinks.T')}, "
        f"F.{call.replace('_', 'y')[:-1]}, True) is y, y"
    )
    for call in FUNCTIONS
]
CASES += [
    case(f"m, y = nn.{layer}, kinks * 1; m.forward(y), y, m(far * 1), len(repr(m)) > 0")
    for layer in LAYERS
]
CASES += [
    case(f"y = kinks * 1; {call} is y, y")
    for call in """
        F.celu_(y,0.5) F.selu_(y) F.elu_(y,0.5,2.0,3.0) F.hardtanh_(y,-0.5,3.0) F.leaky_relu_(y,0.2)
        F.threshold_(y,0.5,9.0) F.rrelu_(y,0.2,0.2,True,torch.Generator())
    """.split()
]
CASES += [
    case("torch.celu(kinks, 0.5), torch.selu(kinks), torch.threshold(kinks, 0.5, 9.0)"),
    case("F.hardshrink(kinks), kinks.hardshrink(1.0), F.softshrink(kinks, 1.0)"),
    case("F.softshrink(kinks.detach(), out=into), F.logsigmoid(kinks.detach(), out=into * 1)"),
    case("F.gelu(kinks.detach(), out=into), F.softplus(kinks.detach(), out=into * 1)"),
    case("F.linear(kinks.detach(), torch.ones(5, 5), out=into)"),
    case("F.hardshrink(kinks.detach(), 1.0, out=into)"),
    case("torch.threshold(kinks.detach(), 0.5, 9.0, out=into)"),
    case("F.softsign(far), F.tanhshrink(far), nn.Softsign()(far), nn.Tanhshrink()(far)"),
    case("nn.LogSigmoid()(far), nn.Softmax2d()(x), F.prelu(x, slopes), F.prelu(kinks, tau)"),
    case("F.softmin(far, 0) > 0, nn.Softmin(0)(far) > 0, nn.RReLU(0.2, 0.2).forward(far)"),
    case("m = nn.Softplus(2.0, 3.0); m(input=kinks), opaque(m).beta, opaque(m).threshold"),
    case("F.softmin(x), F.softmin(x, 1, 3, torch.float64)"),
    case("F.relu6(kinks.long()), F.hardtanh(kinks.long(), -2, 2)", respell=False),
    case(
        "F.rrelu(-torch.ones(5000), training=True), nn.RReLU()(-torch.ones(5000))",
        compare="distribution",
    ),
    case(
        "torch.rrelu(-torch.ones(5000), 0.1, 2.0, True, torch.Generator())", compare="distribution"
    ),
    case("F.gumbel_softmax(slopes.expand(3000, 3), 0.5)[:, 0]", compare="distribution"),
    case("F.gumbel_softmax(slopes.expand(3000, 3), tau)[:, 0]", compare="distribution"),
    case(
        "F.gumbel_softmax(slopes.expand(3000, 3).T, 2.0, True, 1e-9, 0).argmax(0)",
        compare="distribution",
    ),
    case("F.gumbel_softmax(far * 9, hard=True), F.gumbel_softmax(far * 9, tau, True)"),
]
# Each kind of dropout, and the shape of an input whose last axis lies within one draw.
for layer, function, shape in [
    ("Dropout1d", "dropout1d", (60, 60, 2)),
    ("Dropout2d", "dropout2d", (60, 60, 1, 2)),
    ("Dropout3d", "dropout3d", (3000, 2, 1, 2)),
    ("AlphaDropout", "alpha_dropout", (60, 60, 2)),
    ("FeatureAlphaDropout", "feature_alpha_dropout", (60, 60, 2)),
]:
    ones = f"torch.ones{shape}"
    CASES += [
        case(
            f"a, b = nn.{layer}(0.3).forward({ones}), F.{function}({ones}, 0.3, True)\n"
            "[(y.mean(-1) * 64).round() for y in (a, b)]",
            compare="distribution",
        ),
        case(f"y = x * 1; F.{function}(x, 0.3, False), F.{function}(y, 1.0, True, True) is y, y"),
        case(
            f"m, y = nn.{layer}(1.0, True), x * 1; m(y), y, m.eval()(x * 1), m.p, len(repr(m)) > 0"
        ),
    ]
for name in ("dropout", "feature_dropout", "alpha_dropout", "feature_alpha_dropout"):
    CASES += [
        case(
            f"(torch.{name}(torch.ones(60, 60, 2), 0.3, True).mean(-1) * 64).round()",
            compare="distribution",
        ),
        case(f"y = x * 1; torch.{name}(x, 0.3, False), torch.{name}_(y, 1.0, True) is y, y"),
    ]
CASES += [
    case("nn.Dropout3d(1.0)(x[None, None]), F.dropout3d(x[None, None], 1.0)"),
    case("F.dropout1d(torch.ones(16, 4000, 1)).sum(0)", compare="distribution"),
    case("torch.native_dropout(x, 0.3, False), torch.native_dropout(x, 1.0, None)"),
    case("y, kept = torch.native_dropout(x, 0.5, True); (y - x * 2 * kept.float()).detach()"),
]
