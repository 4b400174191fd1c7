"""Linear layers, embeddings, convolutions and normalisation."""

from tests.conformance.case import array, floats, ints, using

case = using(
    x1=floats(4),
    x2=floats(3, 4),
    x3=floats(2, 4, 7),
    x4=floats(2, 4, 6, 5),
    x5=floats(2, 4, 3, 4, 3),
    ids=array([[3, 2, 0], [2, 4, 4]]),
    table=floats(5, 3),
)
BATCHES = {1: "x3", 2: "x4", 3: "x5"}

# Each stateful layer, its input, and the attributes that user code reads.
CONV = "in_channels out_channels kernel_size stride padding dilation groups padding_mode transposed"
NORM = "num_features eps momentum affine track_running_stats running_mean running_var"
LAYERS = [
    ("Linear(4, 2)", "x2", "in_features out_features"),
    ("GroupNorm(2, 4)", "x4", "num_groups num_channels eps affine"),
    ("LayerNorm(7)", "x3", "normalized_shape eps elementwise_affine"),
    ("PReLU(4, 0.1)", "x4", "num_parameters init"),
    ("Embedding(5, 3, -1)", "ids", "num_embeddings embedding_dim padding_idx max_norm sparse"),
    *((f"Conv{d}d(4, 2, 3)", x, CONV) for d, x in BATCHES.items()),
    *((f"ConvTranspose{d}d(4, 2, 3)", x, f"{CONV} output_padding") for d, x in BATCHES.items()),
    *((f"BatchNorm{d}d(4)", x, NORM) for d, x in BATCHES.items()),
    *((f"InstanceNorm{d}d(4, affine=True)", x, NORM) for d, x in BATCHES.items()),
]
CASES = [
    case(f"""
        import copy
        m = nn.{layer}
        m.reset_parameters()
        twin = same_weights(copy.deepcopy(m).double())
        wide = {x if x == "ids" else f"{x}.double()"}
        names = [name for name, _ in m.named_parameters()], list(m.state_dict()), type(m).__name__
        values = [getattr(opaque(m), name) for name in {attributes.split()}]
        same_weights(m).to('cpu'), m.forward({x}), twin(wide), names, values, len(repr(m)) > 0
    """)
    for layer, x, attributes in LAYERS
]
CASES += [
    case(f"m = nn.{layer}; m.weight{bias}", compare="distribution")
    for layer, bias in [
        ("Linear(30, 400)", ", m.bias"),
        ("Conv1d(12, 400, 3, groups=2)", ", m.bias"),
        ("Conv2d(6, 400, (2, 3))", ", m.bias"),
        ("ConvTranspose2d(6, 400, 2)", ", m.bias"),
        ("Embedding(200, 30)", ""),
    ]
]
for d, x in BATCHES.items():
    CASES += [
        case(f"same_weights(nn.Conv{d}d(4, 6, 2, 2, 1, 2, 2, False, 'circular'))({x})"),
        case(f"same_weights(nn.Conv{d}d(4, 4, 2, padding='same', dilation=3, groups=4))({x}[0])"),
        case(f"nn.Conv{d}d(4, 2, 1, device='cpu', dtype=torch.float64).weight", compare="shape"),
        case(f"same_weights(nn.ConvTranspose{d}d(4, 6, 3, 2, 1, 1, 2, False, 2))({x})"),
        case(f"""
            m = nn.ConvTranspose{d}d(4, 4, 3, 2, groups=4, padding_mode='zeros', device='cpu',
                                     dtype=torch.float64)
            size = [2 * n + 2 for n in {x}.shape[2:]]
            same_weights(m)({x}[0].double(), size), m.forward({x}.double(), output_size=size)
        """),
        case(f"""
            m = same_weights(nn.BatchNorm{d}d(4, 1e-2, 0.3))
            first, second = m({x}), m({x} * 2 + 1)
            first, second, m.eval()({x}), m.train().training
        """),
        case(f"""
            m = nn.BatchNorm{d}d(4, affine=False, track_running_stats=False, device='cpu')
            m.eval()({x}), m.weight, m.bias, m.running_mean, m
        """),
        case(f"""
            m = nn.BatchNorm{d}d(4, momentum=None, dtype=torch.float64, bias=False)
            m({x}.double())
            m.reset_running_stats()
            m({x}.double() + 1), m({x}.double() * 3), m
        """),
        case(f"nn.InstanceNorm{d}d(4)({x})"),
        case(f"m = nn.InstanceNorm{d}d(4); m({x}), m({x}[0]), m.eval()({x}), m.weight, m"),
        case(f"""
            m = nn.InstanceNorm{d}d(4, 1e-2, 0.3, True, True, 'cpu', torch.float32, bias=False)
            m.reset_running_stats()
            same_weights(m)({x}), m.eval()({x})
        """),
    ]
CASES += [
    case("same_weights(nn.Linear(4, 4))(x3.transpose(1, 2))"),
    case("m = same_weights(nn.Linear(4, 2, False)); m(x1), m.bias"),
    case("m = nn.Linear(4, 2, device='cpu', dtype=torch.float64); m(x1.double())", compare="shape"),
    case("same_weights(nn.Conv2d(4, 2, (3, 2), (1, 2), (2, 1), padding_mode='reflect'))(x4)"),
    case("same_weights(nn.Conv2d(4, 2, (2, 3), padding='same', padding_mode='replicate'))(x4)"),
    case("same_weights(nn.Conv2d(4, np.int64(8), 3, padding='valid', groups=4))(x4)"),
    case("same_weights(nn.ConvTranspose2d(4, 2, (4, 3), (2, 1), (1, 0), (1, 0)))(x4)"),
    case("same_weights(nn.BatchNorm1d(4))(x2)"),
    case("m = nn.BatchNorm2d(4); m.momentum, m.eps = 0.5, 0.1; m(x4), m"),
    case("""
        m = nn.BatchNorm2d(4)
        m.track_running_stats = False
        m(x4), m
    """),
    case("""
        m = nn.BatchNorm2d(1, momentum=0.3 - 0.1)
        m(torch.arange(8.0).reshape(2, 1, 2, 2))
        m.running_mean, m.running_var, m.num_batches_tracked
    """),
    case("m = nn.GroupNorm(1, 4, 0.1, False); m(x2), m(x3), m(x5), m.weight"),
    case("same_weights(nn.GroupNorm(4, 4, device='cpu', dtype=torch.float32, bias=False))(x4)"),
    case("m = same_weights(nn.LayerNorm([6, 5], 1e-6)); m(x4), m(x4[0, 0])"),
    case("m = same_weights(nn.LayerNorm(4, bias=False, device='cpu')); m(x2), m(x1)"),
    case("nn.LayerNorm(4, 0.1, False, dtype=torch.float64)(x2.double())"),
    case("m = nn.PReLU(device='cpu', dtype=torch.float32); m(x1), m(x4), m(x2 * 0), m"),
    case("act = nn.PReLU(init=0.5); same = act.double(); act(x2.double()), same is act"),
    case("m = nn.Embedding(5, 3, padding_idx=2, device='cpu', dtype=torch.float64); m.weight[2]"),
    case(
        "m = same_weights(nn.Embedding(5, 3)); m(ids[0, 0]), m(i)", i=ints(2, high=5, dtype="int32")
    ),
    case("same_weights(nn.Embedding(5, 3, None, 0.5, 1.0))(ids)"),
    case("same_weights(nn.Embedding(5, 3, scale_grad_by_freq=True, sparse=False))(ids)"),
    case("m = nn.Embedding(5, 3, _weight=table.detach(), _freeze=True); m(ids), m"),
    case("m = nn.Embedding.from_pretrained(table.detach()); m(ids), m"),
    case("nn.Embedding.from_pretrained(table.detach(), False, 2, None, 2.0, False, False)(ids)"),
    case("""
        class Standardised(nn.Conv2d):
            def __init__(self, channels, **options):
                super().__init__(channels, channels, 3, 1, 1, **options)

            def forward(self, x):
                weight = self.weight - self.weight.mean()
                own = F.conv2d(x, weight, self.bias, self.stride, self.padding, self.dilation)
                return own + self._conv_forward(x, weight, None) + super().forward(x)

        same_weights(Standardised(4, bias=False))(x4)
    """),
    case("""
        class ChannelsFirst(nn.LayerNorm):
            def forward(self, x):
                x = x.permute(0, 2, 3, 1)
                return F.layer_norm(x, self.normalized_shape, self.weight, self.bias, self.eps)

        same_weights(ChannelsFirst(4, eps=1e-6))(x4)
    """),
    case("""
        layers = [
            nn.Linear(2, 2), nn.Conv1d(2, 2, 1), nn.Conv2d(2, 2, 1), nn.ConvTranspose2d(2, 2, 1),
            nn.BatchNorm1d(2), nn.BatchNorm2d(2), nn.InstanceNorm2d(2), nn.GroupNorm(1, 2),
            nn.LayerNorm(2), nn.LSTM(2, 2), nn.ModuleList(), nn.Sequential(), nn.ReLU(),
            nn.ReLU(True), nn.MultiheadAttention(2, 1).out_proj, nn.Embedding(2, 2),
        ]
        [
            (
                isinstance(m, nn.Linear), isinstance(m, nn.Conv2d), isinstance(m, nn.BatchNorm2d),
                isinstance(m, (nn.GroupNorm, nn.LayerNorm)), isinstance(m, nn.ModuleList),
                isinstance(m, nn.Sequential), isinstance(m, nn.ReLU), isinstance(m, nn.LSTM),
                isinstance(m, nn.InstanceNorm2d), isinstance(m, nn.ConvTranspose2d),
                isinstance(m, nn.Module), isinstance(m, nn.Embedding),
            )
            for m in layers
        ]
    """),
    case("""
        def block(norm=nn.BatchNorm2d):
            return nn.Sequential(nn.Conv2d(4, 4, 3, bias=False), norm(4), nn.ReLU(inplace=True))

        same_weights(block())(x4)
    """),
    *(
        case(f"""
            m = same_weights(nn.{layer})
            m.weight.requires_grad = False
            m(x3), m(x3.detach())
        """)
        for layer in (
            "LayerNorm(7)",
            "GroupNorm(2, 4)",
            "BatchNorm1d(4)",
            "InstanceNorm1d(4, affine=True)",
        )
    ),
    case("same_weights(nn.ConvTranspose2d(4, 2, 3, 1, 1, (1, 0), dilation=2))(x4)"),
    case("""
        from torch.nn.modules.batchnorm import _BatchNorm

        class AnyRank(_BatchNorm):
            def _check_input_dim(self, input):
                pass

        m = AnyRank(4)
        plain = _BatchNorm(4, affine=False, track_running_stats=False, bias=False)
        base = _BatchNorm(4, 1e-3, 0.2, True, True, 'cpu', torch.float32, bias=True)
        layers = m, same_weights(base), same_weights(plain), nn.BatchNorm2d(2), nn.InstanceNorm2d(2)
        same_weights(m)(x3), [isinstance(layer, _BatchNorm) for layer in layers]
    """),
]
