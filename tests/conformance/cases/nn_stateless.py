"""Activations, dropout, pooling, padding and resizing, as layers and as functions."""

from tests.conformance.case import array, bools, floats, ints, using

case = using(
    x1=floats(4),
    x2=floats(3, 4, low=-8, high=8),
    x3=floats(2, 4, 7),
    x4=floats(2, 4, 7, 5),
    x5=floats(1, 2, 3, 4, 5),
    wide=floats(3, 4, dtype="float64"),
    far=array([[0.0, -200.0, 30.0], [-1e9, 1.0, 2.0]], grad=True),
    grid=floats(2, 3, 4, 2, low=-1.3, high=1.3),
    ids=ints(2, 3, high=5),
    w1=floats(4, low=0.5),
    w2=floats(5, 4),
    w3=floats(4, 2, 3),
    w4=floats(4, 2, 3, 2),
    w5=floats(2, 2, 2, 2, 2),
    mean=floats(4, grad=False),
    var=floats(4, low=0.5, grad=False),
)
BATCHES = {1: "x3", 2: "x4", 3: "x5"}
IN_PLACE = [
    *(f"nn.{name}(inplace=True)(y)" for name in ("ReLU", "ReLU6", "Hardswish", "SiLU")),
    *(f"nn.{name}(True)(y)" for name in ("Mish", "Hardsigmoid", "SELU")),
    "nn.LeakyReLU(0.2, True)(y)",
    "nn.ELU(0.5, True)(y)",
    "nn.Dropout(1.0, True)(y)",
    "nn.Dropout2d(1.0, True)(y)",
    "F.relu(y, True)",
    "F.relu_(y)",
    "F.silu(y, True)",
    "F.elu(y, 0.5, True)",
    "F.leaky_relu(y, 0.2, True)",
]
# Paddle's backward needs the outputs of pooling, group_norm and division; torch's does not.
CASES = [
    case(f"y = F.max_pool2d(x4 - 1.5, 2); z = {call}; y, z is y, z * x4[..., :3, :2]")
    for call in IN_PLACE
]
CASES += [
    case(f"y = {source}; F.relu(y, inplace=True); y")
    for source in ("F.group_norm(x4, 2)", "x2 / (x2 * x2 + 1)", "x2.sum()")
]
CASES += [
    case(f"m = nn.{layer}; m(x2), m(wide), m(x2 * 0), len(repr(m)) > 0")
    for layer in """
        ReLU() ReLU6() Hardswish() SiLU() LeakyReLU() ELU() Tanh() Sigmoid() GELU() GELU('tanh')
        Identity() Identity(3,a=1) Softmax(0) LogSoftmax(0) Dropout(0.0) Dropout().eval()
        Mish() Hardsigmoid() SELU() Softplus() Softplus(2,3) GLU() GLU(dim=1)
    """.split()
]
CASES += [
    case(f"F.{name}(x2), F.{name}(wide), F.{name}(x2 * 0)")
    for name in """
        relu leaky_relu elu silu gelu sigmoid tanh softplus glu normalize logsigmoid
    """.split()
]
CASES += [
    case(f"nn.{layer}.forward({x})")
    for layer, x in [
        *((f"{name}()", "x2") for name in ("LeakyReLU", "ELU", "SiLU", "Softmax", "LogSoftmax")),
        *((f"{name}(0.0)", "x4") for name in ("Dropout", "Dropout2d")),
        *((f"MaxPool{d}d(2)", x) for d, x in BATCHES.items()),
        ("AvgPool1d(2)", "x3"),
        *((f"{name}(2)", "x4") for name in ("AvgPool2d", "AdaptiveAvgPool2d", "PixelShuffle")),
        *((f"{name}(2)", "x4") for name in ("Upsample", "ZeroPad2d", "ReflectionPad2d")),
    ]
]
for d, x in BATCHES.items():
    CASES += [
        case(f"m = nn.MaxPool{d}d(3, 2, 1); m({x}), m({x}[0]), m.kernel_size, m.stride"),
        case(f"m = nn.MaxPool{d}d(2, 2, 1, 1, True, True); m({x}), m({x}[0])"),
        case(f"nn.MaxPool{d}d(2, 1, dilation=2)({x})"),
    ]
CASES += [
    case(
        f"F.interpolate({x}, {arguments})", expect="review" if "antialias" in arguments else "safe"
    )
    for x, arguments in [
        ("x3", "scale_factor=2"),
        ("x3", "1, mode='linear'"),
        ("x3", "10, mode='linear', align_corners=True"),
        ("x3", "3, mode='area'"),
        ("x4", "9"),
        ("x4", "x3.shape[1:], mode='bilinear', align_corners=False"),
        ("x4", "(1, 8), mode='bilinear'"),
        ("x4", "(1, 8), mode='bicubic', align_corners=True"),
        ("x4", "(3, 8), mode='nearest-exact'"),
        ("x4", "None, 1.7"),
        ("x4", "None, 1.15, 'bilinear'"),
        ("x4.detach()", "None, (1.1, 2.1)"),
        ("x4", "None, (1.7, 0.5), 'bilinear'"),
        ("x4", "None, 1.7, 'bicubic', None, True"),
        ("x4", "None, 1.7, 'bicubic'"),
        ("x4", "None, 0.5, 'area'"),
        ("x4", "None, 0.6, 'bicubic', antialias=True"),
        ("x4", "(3, 2), mode='bilinear', antialias=True"),
        ("x5", "scale_factor=2.0"),
        ("x5", "None, 1.5, 'trilinear'"),
    ]
]
CASES += [
    case("y = F.max_pool2d(x4, 2); F.dropout(y, 1.0, True, True), y * x4[..., :3, :2]"),
    case("F.normalize(x2.view(2, 6), dim=-1), F.normalize(x2, dim=-1), F.normalize(x1[0], dim=0)"),
    case("y = x2.detach().clone(); F.relu(y[:, 1:3], inplace=True); y"),
    case("F.gelu(x2, approximate='tanh'), F.softplus(x2, 2, 3), F.glu(x4, 1), F.elu(x2, 0.3)"),
    case("F.softmax(x3), F.softmax(x4), F.softmax(x3, 1), F.softmax(far, dim=-1)"),
    case("F.softmax(x2, 1, 3, torch.float64), F.log_softmax(x2, 1, 3, torch.float64)"),
    case("F.log_softmax(x1), F.log_softmax(x2), F.log_softmax(x3), F.log_softmax(far, dim=-1)"),
    case("nn.Softmax()(x3), nn.LogSoftmax()(x3), nn.LogSoftmax(1)(far), nn.Softmax(1).dim"),
    case("F.dropout(x2, 0.5, False), F.dropout(x2, 0.0), F.dropout(x2, p=1.0, training=True)"),
    case("F.dropout(torch.ones(100, 100), 0.3, True)", compare="distribution"),
    case("nn.Dropout(0.3)(torch.ones(100, 100))", compare="distribution"),
    case("nn.Dropout2d(0.3)(torch.ones(50, 50, 2, 2)).mean((2, 3))", compare="distribution"),
    case(
        "F.normalize(x3, 1, -1), F.normalize(x3, p=3, dim=0, eps=50.0), F.normalize(x3, 2, (1, 2))"
    ),
    case("y = torch.empty(3, 4); F.normalize(x2.detach(), out=y); y"),
    case("F.linear(x2, w2), F.linear(x1, w2, w2[:, 0]), F.linear(x2, w1)"),
    case("F.one_hot(ids), F.one_hot(ids, 7), F.one_hot(ids[0, 0], num_classes=5)"),
    case("F.embedding(ids, w2), F.embedding(ids, w2, -2, None, 2.0, True, False)"),
    case("F.conv1d(x3, w3, w1, 2, 1, 2, 2), F.conv1d(x3[0], w3, padding='same', groups=2)"),
    case("F.conv2d(x4, w4, w1, (2, 1), [1], 2, 2), F.conv2d(x4, w4, None, 1, 'same', 2, 2)"),
    case("F.conv2d(x4[:, :2], w4), F.conv3d(x5, w5), F.conv3d(x5, w5, w1[:2], 2, 1, 2, 1)"),
    case("F.conv_transpose1d(x3, w3), F.conv_transpose1d(x3[0], w3, w1, 2, 1, 1, 2, 3)"),
    case("F.conv_transpose2d(x4, w4), F.conv_transpose2d(x4, w4, w1, 2, 1, 1, 2, 3)"),
    case("F.conv_transpose3d(x5, w5), F.conv_transpose3d(x5, w5, w1, 2, 1, 1, 2, 3)"),
    case("F.max_pool1d(x3, 7), F.max_pool1d(x3, 3, 2, 1, 2, True, True)"),
    case("F.max_pool2d(x4, 3, 2, 1, 1), F.max_pool2d(x4, (3, 2), None, 1, 2, True, True)"),
    case("F.max_pool2d(F.relu(x4 - 1), 3, 1), F.max_pool2d(x4, x4.shape[2:])"),
    case("F.avg_pool2d(x4, 3, 2, 1), F.avg_pool2d(x4[0], 2), F.avg_pool2d(x4, 2, 2, 1, True)"),
    case("F.avg_pool2d(x4, 3, 3, 1, True, False), F.avg_pool2d(x4, 3, 2, 1, False, False, 5)"),
    case("nn.AvgPool2d(3, 2, 1)(x4), nn.AvgPool2d((2, 3), 2, 1, True, False, 2)(x4[0])"),
    case("nn.AvgPool1d(3, 2, 1)(x3), nn.AvgPool1d(2, 2, 1, True, False)(x3[0])"),
    case("m = nn.AdaptiveAvgPool2d((3, None)); m(x4), m(x4[0]), m.output_size"),
    case("nn.AdaptiveAvgPool1d(3)(x3), nn.AdaptiveAvgPool1d((1,))(x2)"),
    case("nn.AdaptiveAvgPool1d(1)(x3)"),
    case("F.conv1d(x3, w3, groups=2), F.conv_transpose1d(x3, w3, stride=2)"),
    case("F.relu(x2.long())", respell=False),
    case("F.grid_sample(x4, grid), F.grid_sample(x4, grid, 'nearest', 'border', True)"),
    case("F.grid_sample(x4.detach(), grid, padding_mode='reflection')"),
    case("F.grid_sample(x4, grid, 'bicubic')"),
    case("F.adaptive_avg_pool2d(x4, 1), F.adaptive_avg_pool2d(x4, (9, 3))"),
    case("F.batch_norm(x4, mean, var), F.batch_norm(x2, None, None, training=True)"),
    case("F.batch_norm(x4, mean, var, w1, x1, True, 0.3, 1e-2)"),
    case("F.instance_norm(x4), F.instance_norm(x3, mean, var, w1, x1, True, 0.3, 1e-2)"),
    case("F.instance_norm(x4, mean, var, use_input_stats=False)"),
    case("F.layer_norm(x2, (4,), w1, x1, 1e-4), F.layer_norm(x4, x4.shape[1:])"),
    case("F.group_norm(x4, 2, w1, x1, 1e-2), F.group_norm(x3, 4, w1)"),
    case("F.pad(x2, (1, 0, 0, 1), value=9.0), F.pad(x4, [1, 0, 0, 0, 0, 1]), F.pad(x1, (2, 1))"),
    case("F.pad(x4, (1, -2, -1, 3)), F.pad(x3, (2, -1), 'circular'), F.pad(x5[None], (1, 1) * 4)"),
    case("F.pad(x4, (2, 1, 0, 1), 'reflect'), F.pad(x4[0], (2, 1, 0, 1), mode='replicate')"),
    case("F.pad(mask, (1, 0), value=True), F.pad(ids, (0, 2), value=-100)", mask=bools(2, 3)),
    case("m = nn.ZeroPad2d((1, -1, 0, 2)); m(x4), m(x4[0]), m.padding"),
    case("m = nn.ReflectionPad2d((1, 2, 0, 1)); m(x4), m(x4[0])"),
    case("F.group_norm(x4 + 1000, 2), nn.GroupNorm(1, 4)(x4 + 1000)"),
    case("[str(opaque(nn.Upsample(scale_factor=s)).scale_factor) for s in (2, (2, 3), None)]"),
    case("F.interpolate(x4, (3, 2), mode='bilinear', antialias=opaque(True))", expect="review"),
    case("nn.Upsample(scale_factor=2)(x4), nn.Upsample((3, 9), None, 'bilinear', True)(x4)"),
    case("nn.Upsample(None, 1.5, 'linear', recompute_scale_factor=True)(x3)"),
    case("nn.PixelShuffle(2)(x4[0]), nn.PixelShuffle(2)(x4[None])"),
    case("nn.Flatten()(x4), nn.Flatten(0, 1)(x4), nn.Flatten(start_dim=-2)(x4)"),
]
CASES += [
    case("""
        layers = nn.ReLU(), nn.SiLU(), nn.Dropout(0.0), nn.Flatten(), nn.GLU()
        kinds = nn.ReLU, nn.SiLU, nn.Dropout, nn.Flatten, nn.GLU
        [(type(m) is k, type(m).__name__, m(input=x2)) for m, k in zip(layers, kinds)]
    """),
    case("nn.ReLU().inplace, nn.SiLU().inplace"),
    case(
        """
        critic = nn.Sequential(
            nn.Conv2d(4, 2, 3, 2, 1), nn.LeakyReLU(0.2, True), nn.Conv2d(2, 2, 1),
            nn.ReLU(True), nn.Flatten(), nn.Linear(24, 1),
        )
        score = same_weights(critic)(x4).sum()
        torch.autograd.grad(score, x4, create_graph=True)[0] ** 2
    """,
        expect="review",
    ),
]
