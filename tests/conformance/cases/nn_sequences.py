"""Recurrent layers and attention."""

from tests.conformance.case import array, floats, using

case = using(
    x=floats(5, 2, 4),
    h=floats(4, 2, 3),
    c=floats(4, 2, 3),
    memory=floats(3, 2, 4),
    q=floats(2, 4, 3, 6),
    k=floats(2, 4, 5, 6),
    v=floats(2, 4, 5, 6),
    shift=floats(3, 5),
    later=array([[column > row for column in range(5)] for row in range(5)]),
    padded=array([[False] * 5, [False, False, False, True, True]]),
)
ATTEND = "F.scaled_dot_product_attention"
CASES = [
    case(code)
    for name, state in (("LSTM", "(h, c)"), ("GRU", "h"), ("RNN", "h"))
    for code in (
        f"m = same_weights(nn.{name}(4, 3)); m(x), m.forward(x[:, 0], None), list(m.state_dict())",
        f"same_weights(nn.{name}(4, 3, 2, bidirectional=True))(x, {state})",
        f"m = nn.{name}(4, 3, 2, bias=False, batch_first=True, dropout=0.5)\n"
        "same_weights(m).eval()(x), bool(m)",
        f"same_weights(nn.{name}(4, 3, device='cpu', dtype=torch.float64))(x.double())",
    )
]
CASES += [
    case(code)
    for name, state in (("LSTMCell", "(h[0], c[0])"), ("GRUCell", "h[0]"), ("RNNCell", "h[0]"))
    for code in (
        f"m = same_weights(nn.{name}(4, 3)); m(x[0]), m(x[0, 0]), m.forward(x[0], {state})",
        f"same_weights(nn.{name}(4, 3, False, device='cpu', dtype=torch.float64))(x[0].double())",
    )
]
CASES += [
    case("m = nn.LSTMCell(20, 100); m.weight_ih, m.bias_hh", compare="distribution"),
    case("same_weights(nn.LSTM(4, 3, 2, bidirectional=True, proj_size=2))(x)"),
    case("same_weights(nn.LSTM(4, 3))(x[:, 0], (h[:1, 0], c[:1, 0]))"),
    case("same_weights(nn.LSTM(4, 3, 2, dropout=1.0))(x)"),
    case("m = nn.GRU(4, 3); m.flatten_parameters(); same_weights(m)(x)"),
    case("same_weights(nn.LSTM(4, 3)).requires_grad_(False)(x.detach(), (h[:1], c[:1]))"),
    case("""
        m = same_weights(nn.LSTM(4, 3, 2, dropout=0.5))
        torch.equal(m(x)[0], m(x)[0])
    """),
    case("""
        import copy
        m = same_weights(copy.deepcopy(nn.LSTM(4, 3)).double())
        m.flatten_parameters()
        m(x.double()), m.hidden_size, m.num_layers, m.batch_first, m.bidirectional
    """),
    case(
        "m = nn.LSTM(20, 100); m.reset_parameters(); m.weight_ih_l0, m.bias_hh_l0",
        compare="distribution",
    ),
    case("nn.utils.rnn.pad_sequence([x[0], x[:, 0]]), nn.utils.rnn.pad_sequence([x[0]], True)"),
    case("nn.utils.rnn.pad_sequence([x[0], x[:, 0]], True, -1.0, 'left')"),
    case("m = same_weights(nn.MultiheadAttention(4, 2)); m(x, x, x), m(x, memory, memory)"),
    case(
        "m = same_weights(nn.MultiheadAttention(4, 2))\n"
        "m.forward(x, x, x, padded, True, later, False, True)"
    ),
    case("""
        m = same_weights(nn.MultiheadAttention(4, 2, 0.5, False, batch_first=True)).eval()
        m(x, x, x, need_weights=False), m(x[:, 0], x[:, 1], x[:, 1], padded[1], attn_mask=later)
    """),
    case("""
        m = same_weights(nn.MultiheadAttention(4, 2, 0.0, True, True, True, 3, 3))
        m(x, h, c, padded[:, 1:]), list(m.state_dict())
    """),
    case(
        """
        m = same_weights(nn.MultiheadAttention(4, 2, device='cpu', dtype=torch.float64))
        m(z, z, z, attn_mask=bias)
        """,
        z=floats(3, 2, 4, dtype="float64"),
        bias=floats(4, 3, 3, dtype="float64"),
    ),
    case("same_weights(nn.MultiheadAttention(4, 2))(x, x, x, ~padded, False)"),
    case(
        "m = nn.MultiheadAttention(60, 2); m.in_proj_weight, m.out_proj.weight",
        compare="distribution",
    ),
    case("m = nn.MultiheadAttention(4, 2); m.in_proj_bias, m.out_proj.bias, m.head_dim"),
    case(f"{ATTEND}(q, k, v), {ATTEND}(k, k, v), {ATTEND}(q[0, 0], k[0, 0], v[0, 0])"),
    case(f"{ATTEND}(q, k, v, is_causal=True), {ATTEND}(k, k, v, None, 0.0, True, scale=0.2)"),
    case(f"{ATTEND}(q, k, v, shift), {ATTEND}(k, k, v, attn_mask=later)"),
    case(f"{ATTEND}(q, k[:, :2], v[:, :2], enable_gqa=True), {ATTEND}(q, k[:1], v[:1, ..., :2])"),
    case(f"{ATTEND}(k.double(), k.double(), v.double())"),
]
for name, gates, state in (
    ("rnn_tanh", 1, "{}"),
    ("rnn_relu", 1, "{}"),
    ("gru", 3, "{}"),
    ("lstm", 4, "({0}, {0} * 2)"),
):
    weights = [floats(3 * gates, 4), floats(3 * gates, 3), floats(3 * gates), floats(3 * gates)]
    options = f"{state.format('h[:2]')}, weights * 2, True, 1, 0.5, False, True"
    CASES += [
        case(code, weights=weights)
        for code in (
            f"a, b, d, e = weights; torch.{name}_cell(x[0], {state.format('h[0]')}, a, b, d, e)",
            f"torch.{name}(x.transpose(0, 1), {options}, True)",
            f"torch.{name}(x[:, 0], torch.tensor([2, 2, 1]), {options})",
        )
    ]
CASES += [
    case("same_weights(nn.RNN(4, 3, 2, 'relu'))(x)"),
    case("same_weights(nn.RNNCell(4, 3, True, 'relu'))(x[0])"),
    case("m = nn.GRUCell(20, 100); m.reset_parameters(); m.weight_hh", compare="distribution"),
    case("""
        layers = nn.RNN(4, 3), nn.LSTM(4, 3), nn.GRUCell(4, 3), nn.Linear(4, 3)
        [(isinstance(m, nn.RNNBase), isinstance(m, nn.RNNCellBase)) for m in layers]
    """),
    case(
        "same_weights(nn.RNNBase('LSTM', 4, 3, 2, True, True, 0.1, True, 2, 'cpu', torch.double))"
    ),
    case("same_weights(nn.RNNCellBase(4, 3, True, 2, 'cpu', torch.double))"),
    case("""
        m = same_weights(nn.MultiheadAttention(4, 2))
        q, k, v = m.in_proj_weight.chunk(3)
        fixed = x.reshape(4, 5, 2)
        F.multi_head_attention_forward(
            x, x, x, 4, 2, None, m.in_proj_bias, None, None, True, 0.5, q, None, False,
            padded, True, later, True, q, k, v, fixed, fixed * 2, False, True,
        )
    """),
]
CASES.append(case("m = same_weights(nn.RNN(4, 3)); m.forward(x, h[:1])"))
