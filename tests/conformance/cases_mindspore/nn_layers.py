"""Each layer as a base class: its `forward`, its members, and a test for its type."""

from tests.conformance.case import array, floats, ints, using
from tests.conformance.data import torch_api

case = using(
    x=floats(3, 4),
    y=floats(3, 4),
    z=floats(3, 4),
    shares=floats(3, 4, low=0.1, high=0.9),
    x1=floats(2, 4, 4),
    x2=floats(2, 4, 4, 4),
    x3=floats(2, 4, 2, 4, 4),
    ids=ints(3, high=4),
    rows=ints(3, 4, high=4),
    signs=array([1.0, -1.0, 1.0]),
)
PLAIN = """
    Identity ReLU ReLU6 SiLU Mish SELU ELU CELU GELU GLU LeakyReLU RReLU PReLU Hardswish Hardsigmoid
    Hardtanh Hardshrink Softshrink Softplus Softsign Sigmoid LogSigmoid Tanh Tanhshrink Flatten
    Dropout AlphaDropout FeatureAlphaDropout
"""
# Each layer, with the arguments that build it and those of a call.
LAYERS = dict.fromkeys(PLAIN.split(), ("", "x"))
LAYERS |= dict.fromkeys(["Softmax", "Softmin", "LogSoftmax"], ("1", "x"))
LAYERS |= dict.fromkeys(["LayerNorm", "RMSNorm", "LocalResponseNorm"], ("4", "x1"))
LAYERS |= dict.fromkeys(["PixelShuffle", "PixelUnshuffle", "ChannelShuffle", "Unfold"], ("2", "x2"))
LAYERS |= dict.fromkeys(["Upsample", "UpsamplingNearest2d", "UpsamplingBilinear2d"], ("5", "x2"))
LAYERS |= dict.fromkeys(["Linear", "RNN", "GRU", "LSTM"], ("4, 2", "x1"))
LAYERS |= dict.fromkeys(["RNNCell", "GRUCell", "LSTMCell"], ("4, 2", "x"))
LAYERS |= dict.fromkeys(["Embedding", "EmbeddingBag"], ("4, 2", "rows"))
LAYERS |= dict.fromkeys(["CosineSimilarity", "PairwiseDistance"], ("", "x, y"))
for names, call in {
    "MSE L1 SmoothL1 Huber SoftMargin HingeEmbedding PoissonNLL MultiLabelSoftMargin": "x, y.data",
    "BCE BCEWithLogits KLDiv": "shares, shares.data * 0.5",
    "CrossEntropy NLL MultiMargin": "x, ids",
    "MultiLabelMargin": "x, rows",
    "TripletMargin TripletMarginWithDistance MarginRanking": "x, y, z",
    "CTC": "x1, rows[0] % 3 + 1, (2, 2, 2, 2), (1, 1, 1, 1)",
    "GaussianNLL": "x, y, shares",
    "CosineEmbedding": "x, y, signs",
}.items():
    LAYERS |= {f"{name}Loss": ("", call) for name in names.split()}
for rank in (1, 2, 3):
    for names, built in {
        "Conv ConvTranspose": "4, 2, 2",
        "BatchNorm InstanceNorm": "4",
        "MaxPool AvgPool AdaptiveAvgPool AdaptiveMaxPool": "2",
        "LPPool": "2, 2",
        "ZeroPad ReflectionPad ReplicationPad CircularPad": "1",
        "ConstantPad": "1, 0.5",
        "Dropout": "",
    }.items():
        LAYERS |= {f"{name}{rank}d": (built, f"x{rank}") for name in names.split()}
    LAYERS[f"MaxUnpool{rank}d"] = "2", f"*F.max_pool{rank}d(x{rank}, 2, return_indices=True)"
LAYERS |= {
    "Softmax2d": ("", "x2"),
    "Threshold": ("0.1, 2.0", "x"),
    "Unflatten": ("1, (2, 2)", "x"),
    "Fold": ("3, 2", "x1"),
    "GroupNorm": ("2, 4", "x2"),
    "Bilinear": ("4, 4, 2", "x, y"),
    "Sequential": ("nn.Tanh()", "x"),
    "MultiheadAttention": ("4, 2", "x1, x1, x1"),
    "TransformerEncoderLayer": ("4, 2, 3", "x1"),
    "TransformerDecoderLayer": ("4, 2, 3", "x1, x1"),
    "TransformerEncoder": ("nn.TransformerEncoderLayer(4, 2, 3), 1", "x1"),
    "TransformerDecoder": ("nn.TransformerDecoderLayer(4, 2, 3), 1", "x1, x1"),
    "Transformer": ("4, 2, 1, 1, 3", "x1, x1"),
}


def owners(name):
    """The class, and its base unless that is Module."""
    return {f"torch.nn.{name}", torch_api()[f"torch.nn.{name}"]["base"]} - {"torch.nn.Module"}


def attributes(name):
    """All that torch's class has, since the engine leaves them as they are."""
    return [
        member
        for path, api in torch_api().items()
        for owner, _, member in [path.rpartition(".")]
        if api.get("kind") == "attribute" and owner in owners(name)
    ]


def subclassed(name, built, call):
    resets = [
        f"m.{member}()"
        for member in ("reset_parameters", "reset_running_stats")
        if any(f"{owner}.{member}" in torch_api() for owner in owners(name))
    ]
    return case(
        f"""
        class Own(nn.{name}):
            def forward(self, *tensors):
                return [super().forward(*tensors)]

        m = nn.{name}({built})
        {"; ".join(resets)}
        same_weights(m).eval()
        own = same_weights(Own({built})).eval()
        found = {{key: hasattr(opaque(m), key) for key in {attributes(name)}}}
        m.forward({call}), own({call}), isinstance(own, nn.{name}), type(m).__name__, found
        """,
        respell=False,
    )


CASES = [subclassed(name, *arguments) for name, arguments in LAYERS.items()]
CASES += [
    case("same_weights(nn.Conv2d(4, 2, 3, 2, 1))(x2), nn.MaxPool2d(2)(x2), nn.AvgPool2d(2)(x2)"),
    case("torch.relu(x), torch.selu(x), torch.celu(x, 0.5), torch.celu(x)"),
    case("torch.layer_norm(x, [4], y[0], z[0], 0.1), torch.group_norm(x, 2, y[0], z[0], 0.1)"),
    case("nn.SyncBatchNorm(4)(x)", expect="review", matches=True),
    case("m = nn.SyncBatchNorm.convert_sync_batchnorm(nn.BatchNorm1d(4)); m(x)", expect="review"),
    # The step before each of these keeps its own output for its gradient, in MindSpore alone.
    case("[F.relu(t, inplace=True) for t in (x / 2, x / shares, x.mean(0), x @ y.T)]"),
    case("[nn.SiLU(True)(f(x2)) for f in (nn.MaxPool2d(2), nn.GroupNorm(2, 4), nn.AvgPool2d(2))]"),
    case("t = x * 2; nn.LeakyReLU(0.2, True)(t[1:]); F.relu6(t, inplace=True); t"),
    case("torch.permute(x1, [2, 0, 1]), torch.permute(x1, opaque([1, 0, 2]))"),
    case(
        "m = nn.Linear(4, 2, False); nn.init.ones_(m.weight.data); nn.init.zeros_(m.weight[1]); m"
    ),
    case("""
        layer = nn.TransformerEncoderLayer(4, 2, 3, batch_first=True)
        m = same_weights(nn.TransformerEncoder(layer, 1)).eval()
        padding = torch.tensor([[False, False, True, True], [False] * 4])
        with torch.no_grad():
            skipped = m(x1, src_key_padding_mask=padding)
        skipped, m(x1, src_key_padding_mask=padding)
    """),
    case(
        "F.softmax(barred, -1), nn.Softmax(1)(barred)",
        barred=array([[-float("inf")] * 2, [1, 2.0]]),
    ),
    case("F.binary_cross_entropy(wrong, 1 - wrong.data)", wrong=array([0.0, 1.0], grad=True)),
]
# The rarer parameters and names.
CASES += [
    case("F.elu_(x * 1, 0.5), F.hardshrink(x, 0.7), F.softshrink(x, 0.7), F.silu(*[x], **{})"),
    case("nn.init.eye_(torch.ones(2, 3)), nn.init.eye(torch.ones(3, 2))"),
    case("F.softmin(x, 0, 3), F.huber_loss(x, y, 'sum'), F.pairwise_distance(x, y, 1, 0.1, True)"),
    case("F.rms_norm(x, [4], None, 0.1), F.local_response_norm(x1, 2, 0.1, 0.5, 2.0)"),
    case("F.upsample_nearest(x2, scale_factor=2), F.upsample_bilinear(x2, scale_factor=2)"),
    case("nn.RMSNorm(4, None, False)(x)"),
    case("nn.FeatureAlphaDropout(0.0, True)(x), nn.AlphaDropout(0.0, True)(x)"),
    case("nn.Embedding.from_pretrained(x.data * 1, True, 0, 0.5, 1.0, True, False)(ids % 3)"),
    case("nn.Transformer.generate_square_subsequent_mask(3, 'cpu', torch.float64)"),
    case("m = nn.Tanh(); len(list(m.named_modules(set()))), list(m.named_parameters('', False))"),
    case("isinstance(nn.ParameterList(), nn.ParameterList), isinstance(nn.ReLU6(), nn.Hardtanh)"),
    case("""
        from torch.nn.modules.transformer import _get_activation_fn, _get_clones
        from torch.nn.modules.utils import _quadruple, _single, _triple
        sizes = _single(1), _triple(1), _quadruple(1)
        _get_activation_fn('gelu')(x), len(_get_clones(nn.Tanh(), 2)), sizes
    """),
    case("""
        m = same_weights(nn.Linear(4, 2))
        nn.utils.remove_weight_norm(nn.utils.weight_norm(m, 'weight'), 'weight')(x).detach()
    """),
]
CASES += [
    case(f"F.max_pool{n}d_with_indices(x{n}, 2), F.adaptive_max_pool{n}d_with_indices(x{n}, 2)")
    for n in (1, 2, 3)
]
CASES += [
    case(f"""
        class Own(nn.modules.{base}):
            def _check_input_dim(self, t):
                pass

            def _get_no_batch_dim(self):
                return 2

        m = Own(4, affine=True, track_running_stats=True)
        m.reset_parameters()
        m.reset_running_stats()
        {"m" if "Base" in base else "m.forward(x1), m"}
    """)
    for base in ("batchnorm._BatchNorm", "batchnorm._NormBase", "instancenorm._InstanceNorm")
]
