"""Initialisers and torch.nn.utils."""

from tests.conformance.case import floats, using

case = using(x=floats(2, 4, 5), w=floats(3, 4))
RANDOM = [
    "uniform_({})",
    "uniform_({}, -2, 3)",
    "normal_({})",
    "normal_({}, 1, 0.02)",
    "trunc_normal_({}, std=0.02)",
    "trunc_normal_({}, 0.5, 2.0, -1, 2)",
    "xavier_uniform_({}, 2.0)",
    "xavier_normal_({}, gain=0.5)",
    "kaiming_uniform_({}, 5**0.5, 'fan_in', 'leaky_relu')",
    "kaiming_normal_({}, 0, mode='fan_out', nonlinearity='relu')",
    "orthogonal_({}, 2)",
]
CASES = [
    case(
        f"""
        matrix, kernel = nn.Parameter(torch.zeros(30, 100)), nn.Parameter(torch.zeros(90, 5, 2, 3))
        whole = nn.Parameter(torch.zeros(100, 60, dtype=torch.float64))
        nn.init.{call.format("matrix.data")}
        nn.init.{call.format("whole[:, 20:]")}
        matrix, whole[:, 20:], nn.init.{call.format("kernel")}
        """,
        compare="distribution",
    )
    for call in RANDOM
]
CASES += [
    case(f"""
        def draw():
            seeded = torch.Generator().manual_seed(1)
            return nn.init.{name}(torch.empty(3, 4), generator=seeded)

        torch.equal(draw(), draw())
    """)
    for name in sorted({call.partition("(")[0] for call in RANDOM})
]
CASES += [
    case(
        f"""
        seeded = torch.Generator().manual_seed(1)
        nn.init.{call.replace("_(", "(").format("torch.empty(90, 30)")[:-1]}, generator=seeded)
        """,
        compare="distribution",
    )
    for call in RANDOM
    if not call.startswith("trunc")
]
CASES += [
    case(f"nn.init.{name}{end}({arguments}), w, x")
    for name, arguments in (("eye", "w[1:]"), ("eye", "w.data"), ("dirac", "x"), ("dirac", "x, 2"))
    for end in ("", "_")
]
CASES += [
    case(f"""
        values = nn.init.{name}(torch.empty(200, 50), 0.333, 3.0, torch.Generator())
        (values == 0).sum(0), (values == 0).all(1).any(), (values.std() / 2.45).round()
    """)
    for name in ("sparse", "sparse_")
]
CASES += [
    case("nn.init.constant(w, 2), nn.init.dirac_(torch.empty(6, 2, 3, 2, 1), groups=2)"),
    case("(w * w).sum().backward(); nn.utils.clip_grad_norm([w], 0.5, 1, True, False)"),
]
CASES += [
    case(f"nn.init.{call.format('w[1:, :2]')}; nn.init.{call.format('x.data')}; w, x")
    for call in ("constant_({}, 0.1)", "zeros_({})", "ones_({})")
]
CASES += [
    case("nn.init.constant_(w, 2) is w, nn.init.zeros_(x[0]).sum().item(), nn.init.ones_(w) is w"),
    case("nn.init.constant_(w, torch.tensor(0.5)); nn.init.constant_(x, np.log(2.0)); w, x"),
    case("nn.init.uniform_(w, 1, 1), nn.init.normal_(x, 2.0, 0.0)"),
    case("q = nn.init.orthogonal_(torch.empty(3, 2, 4), 2).flatten(1); (q @ q.T + 1).round()"),
    case("nn.init.calculate_gain('tanh'), nn.init.calculate_gain('leaky_relu', 0.2)"),
    case("nn.init._calculate_fan_in_and_fan_out(w), nn.init._calculate_fan_in_and_fan_out(x)"),
    case("torch.nn.modules.utils._pair(3), torch.nn.modules.utils._pair([1, 2])"),
    case("(w * w).sum().backward(); nn.utils.clip_grad_norm_(w, 0.5)"),
    case("(w * w).sum().backward(); nn.utils.clip_grad_norm_([w, x], 100, float('inf'))"),
    case("nn.utils.clip_grad_norm_([w], 1.0)"),
    case("""
        ((w * w).sum() + x.exp().sum()).backward()
        nn.utils.clip_grad_norm_((p for p in (w, x)), 1.0, 3, True, False)
    """),
    case("(w * w).sum().backward(); nn.utils.clip_grad_value_([w, x], 1, False)"),
    case("m = same_weights(nn.utils.weight_norm(nn.Conv1d(4, 3, 2))); m(x), m(x * 2), m.weight"),
    case("m = nn.utils.weight_norm(nn.Linear(5, 3), 'weight', None); same_weights(m)(x)"),
    case("same_weights(nn.utils.weight_norm(nn.Conv1d(4, 3, 2), dim=1).double())(x.double())"),
    case("""
        m = nn.Linear(4, 3)
        m.weight = nn.Parameter(w.detach())
        nn.utils.weight_norm(m)
        length = m.weight_g.detach().clone()
        nn.utils.remove_weight_norm(m, 'weight')
        length, m.weight, list(m.state_dict())
    """),
]
