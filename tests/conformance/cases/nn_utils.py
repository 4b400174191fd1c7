"""torch.nn.utils: norms, vectors, fusion, parametrizations and packed sequences."""

from tests.conformance.case import array, floats, using

case = using(
    x=floats(2, 4, 5),
    w=floats(3, 5),
    square=floats(5, 5, grad=False),
    v=floats(5, low=0.5),
    long=floats(30),
    steps=floats(4, 3, 5),
    lengths=array([2, 4, 1]),
    state=floats(4, 3, 2),
)
SCALED = """
class Scaled(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(5) * 2)

    def forward(self, weight):
        return weight * self.gain

    def right_inverse(self, weight):
        return weight / self.gain

import torch.nn.utils.parametrize as P
"""
RNN = "from torch.nn.utils import rnn\n"

CASES = [
    case("nn.utils.get_total_norm([w, x], 3, True, False), nn.utils.get_total_norm(w)"),
    case("(w * w).sum().backward(); nn.utils.clip_grads_with_norm_([w, x], 1, v[0], False)"),
    case("nn.utils.parameters_to_vector(same_weights(nn.Linear(5, 3)).parameters())"),
    case("m = nn.Linear(5, 3); nn.utils.vector_to_parameters(long, m.parameters()); m, m(x)"),
    case("same_weights(nn.utils.skip_init(nn.Linear, 5, 3, bias=False))(x)"),
    case("nn.factory_kwargs({'device': 'cpu', 'factory_kwargs': {'dtype': torch.float64}})"),
    *(
        case(f"""
            m = same_weights(nn.Conv{n}d(1, 2, 1))
            nn.utils.convert_conv{n}d_weight_memory_format(m, torch.{order})
            nn.utils.convert_conv{n}d_weight_memory_format(m, torch.{order}) is m
        """)
        for n, order in ((2, "channels_last"), (3, "channels_last_3d"))
    ),
    *(
        case(f"""
            m, bn = same_weights(nn.{layer}).eval(), same_weights(nn.BatchNorm1d({norm})).eval()
            fused = nn.utils.{call}
            fused, fused(x), fused.bias.requires_grad
        """)
        for layer, norm, call in (
            ("Conv1d(4, 3, 2)", "3, 0.1", "fuse_conv_bn_eval(m, bn)"),
            ("Conv1d(4, 3, 2, bias=False)", "3, affine=False", "fuse_conv_bn_eval(m, bn)"),
            ("ConvTranspose1d(4, 3, 2)", "3", "fuse_conv_bn_eval(m, bn, True)"),
            ("Linear(5, 3, bias=False)", "3", "fuse_linear_bn_eval(m, bn)"),
        )
    ),
    case("nn.utils.fuse_conv_bn_weights(steps, v[:3], v[1:4], v[2:], 0.1, v[:3], v[2:], True)"),
    case("nn.utils.fuse_linear_bn_weights(w, v[:3], v[1:4], v[2:], 0.1, v[:3], v[2:])"),
    *(
        case(f"""
            m = same_weights(nn.utils.{path}spectral_norm(nn.{layer}))
            m(x), m(x * 2), m.eval()(x), m.weight
        """)
        for path in ("", "parametrizations.")
        for layer in (
            "Linear(5, 3)",
            "ConvTranspose1d(4, 3, 2), 'weight', 2, 1e-6",
            "Conv1d(4, 3, 2), dim=2",
        )
    ),
    case("same_weights(nn.utils.parametrizations.spectral_norm(nn.Linear(5, 3), 'bias'))(x)"),
    case("""
        m = nn.utils.spectral_norm(nn.Linear(5, 3))
        nn.init.ones_(m.weight)
        original = m.weight_orig.detach().clone()
        m = same_weights(m)
        nn.utils.remove_spectral_norm(m, 'weight')
        original, m(x), list(m.state_dict())
    """),
    *(
        case(f"m = same_weights(nn.utils.parametrizations.weight_norm({layer})); m(x), m.weight")
        for layer in ("nn.Conv1d(4, 3, 2)", "nn.Linear(5, 3), 'weight', 1")
    ),
    case("""
        import copy
        m = nn.utils.parametrizations.weight_norm(same_weights(nn.Linear(5, 3)))
        m.weight = w.detach()
        copied = copy.deepcopy(m)(x)
        nn.utils.parametrize.remove_parametrizations(m, 'weight')
        m(x), copied, type(m).__name__
    """),
    *(
        case(f"""
            m = nn.utils.parametrizations.orthogonal(same_weights(nn.Linear(5, {rows})), {options})
            first = m.weight.detach().clone()
            m.weight = square[:{rows}]
            chain = m.parametrizations.weight
            with torch.no_grad():
                chain.original.add_(square[:{rows}].tril(-1) + square[:{rows}].triu(1))
                chain[0].base.copy_(square)
            first, m(x)
        """)
        for rows, options in (
            (5, "'weight'"),
            (3, "name='weight'"),
            (3, "orthogonal_map='cayley'"),
            (3, "orthogonal_map='matrix_exp'"),
        )
    ),
    *(
        case(f"""
            m = same_weights(nn.Linear(5, {rows}))
            nn.utils.parametrizations.orthogonal(
                m, 'weight', {method!r}, use_trivialization=False
            )(x)
        """)
        for rows, method in ((5, "householder"), (3, "householder"), (7, None), (3, "cayley"))
    ),
    case(f"""{SCALED}
m = same_weights(nn.Linear(5, 3))
weight, before = m.weight, P.is_parametrized(m)
P.register_parametrization(m, 'weight', Scaled())
P.register_parametrization(m, 'weight', nn.Tanh(), unsafe=True)
with P.cached():
    is_cached = m.weight is m.weight
chain = m.parametrizations.weight
(
    m(x), before, P.is_parametrized(m, 'weight'), P.is_parametrized(m, 'bias'), is_cached,
    chain.original is weight, isinstance(chain, P.ParametrizationList), type(m).__name__,
    P.type_before_parametrizations(m).__name__, [name for name, _ in m.named_parameters()],
)
"""),
    *(
        case(f"""{SCALED}
m = P.register_parametrization(same_weights(nn.Linear(5, 3)), 'weight', Scaled())
m.weight = w.detach()
P.remove_parametrizations(m, 'weight', {leave})(x), P.is_parametrized(m)
""")
        for leave in (True, False)
    ),
    case(f"""{SCALED}
m = P.register_parametrization(same_weights(nn.Linear(5, 3, False)), 'weight', Scaled())
P.transfer_parametrizations_and_params(m, nn.Linear(5, 3, False), 'weight')(x)
"""),
    case(f"{SCALED}P.ParametrizationList([Scaled()], nn.Parameter(square), True)()"),
    case(f"{RNN}p = rnn.pack_padded_sequence(steps, lengths, enforce_sorted=False); p, p.data"),
    case(f"{RNN}p = rnn.pack_padded_sequence(x, [3, 1], True); p.batch_sizes, p.sorted_indices, p"),
    case(
        f"{RNN}rnn.pad_packed_sequence(rnn.pack_sequence([w[1:], w, x[0]], False), True, -1.0, 6)"
    ),
    case(f"{RNN}rnn.pad_packed_sequence(rnn.pack_sequence([lengths, lengths[:2]]))"),
    case(f"{RNN}rnn.unpack_sequence(rnn.pack_sequence([w[:1], x[1], w], enforce_sorted=False))"),
    case(f"{RNN}rnn.unpad_sequence(steps * 1, lengths), rnn.unpad_sequence(x, lengths[:2], True)"),
    case(f"{RNN}rnn.invert_permutation(torch.tensor([2, 0, 1])), rnn.invert_permutation(None)"),
    case(f"""{RNN}
p = rnn.pack_padded_sequence(steps, lengths, False, False)
q = rnn.PackedSequence(p.data * 2, p.batch_sizes, p.sorted_indices, p.unsorted_indices)
q.to(torch.float64), q.double().float(), q.cpu(), isinstance(q, rnn.PackedSequence)
"""),
    case(f"{RNN}rnn.PackedSequence(w, torch.tensor([2, 1]), torch.tensor([1, 0]))"),
    case(f"{RNN}rnn.pack_sequence([w]).cuda(0)", runs=False),
    *(
        case(f"""{RNN}
m = same_weights(nn.{layer}(5, 2, 2, batch_first=True, bidirectional=True))
output, last = m(rnn.pack_padded_sequence(steps, lengths, enforce_sorted=False), {first})
rnn.pad_packed_sequence(output), last
""")
        for layer, first in (("LSTM", "(state, state * 2)"), ("GRU", "None"))
    ),
]
