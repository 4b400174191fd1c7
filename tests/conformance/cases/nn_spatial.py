"""Pooling, padding, resizing, sampling, shuffles and lazy layers, beyond torch's own samples."""

from tests.conformance.case import array, bools, floats, ints, using

case = using(
    x2=floats(3, 4),
    x3=floats(2, 4, 7),
    x4=floats(2, 4, 6, 5),
    x5=floats(2, 4, 4, 5, 4),
    w=floats(4, low=0.5),
    b=floats(4),
    kernel=floats(4, 2, 3, 2),
    mean=floats(4, grad=False),
    var=floats(4, low=0.5, grad=False),
    shifts2=floats(2, 4, 2, low=0, high=1, grad=False),
    shifts3=floats(2, 4, 3, low=0, high=1, grad=False),
    grid=floats(2, 3, 4, 2, low=-1.6, high=1.6),
    grid3=floats(2, 2, 3, 2, 3, low=-1.6, high=1.6),
    edges=array([[[[-1.0, 1.0], [0.1, -1.0], [1.0, 0.3], [3.0, -3.0]]]] * 2, grad=True),
    theta=floats(2, 2, 3),
    ids=ints(2, 4, 4, 6),
    mask=bools(2, 4, 4, 6),
)
BATCHES = {1: "x3", 2: "x4", 3: "x5"}
PADS = "Zero Reflection Replication Circular".split()

# Each layer, its input, and the attributes that user code reads.
LAYERS = [
    ("PixelUnshuffle(2)", "x4[..., :4]", "downscale_factor"),
    ("ChannelShuffle(2)", "x4", "groups"),
    ("Unfold((2, 3), 2, 1, (1, 2))", "x4", "kernel_size dilation padding stride"),
    ("Fold((1, 7), 2, (1, 2), 1, (2, 1))", "x3", "output_size kernel_size dilation padding stride"),
    ("Unflatten(-2, (-1, 3))", "x4", "dim unflattened_size"),
    ("LocalResponseNorm(4, 0.5, 0.6, 2)", "x4", "size alpha beta k"),
    ("RMSNorm((6, 5))", "x4", "normalized_shape eps elementwise_affine"),
    ("UpsamplingNearest2d((9, 4))", "x4", "size scale_factor mode"),
    ("UpsamplingBilinear2d((9, 4))", "x4", "size mode align_corners"),
    ("AvgPool3d(2, 2, 1, True, False, 3)", "x5", "kernel_size stride divisor_override"),
]
for d, x in BATCHES.items():
    LAYERS += [
        (f"AdaptiveAvgPool{d}d(2)", x, "output_size"),
        (f"AdaptiveMaxPool{d}d(2, True)", x, "output_size return_indices"),
        (f"LPPool{d}d(2, 2, 2, True)", x, "norm_type kernel_size stride ceil_mode"),
        (f"ConstantPad{d}d(1, 0.5)", x, "padding value"),
        *((f"{name}Pad{d}d({(2, 1) * d})", x, "padding") for name in PADS),
    ]
CASES = [
    case(f"""
        m = nn.{layer}
        values = [getattr(opaque(m), name) for name in {attributes.split()}]
        m.forward({x}), values, type(m).__name__, len(repr(m)) > 0
    """)
    for layer, x, attributes in LAYERS
]
for d, x in BATCHES.items():
    CASES += [
        case(f"F.max_pool{d}d({x}, 2), torch.max_pool{d}d({x}, 2)"),
        case(f"torch.max_pool{d}d({x}.round(), 2, 2, 1, 2, True)"),
        case(f"F.max_pool{d}d_with_indices({x}.round(), 2, 2, 1, 2, True, return_indices=True)"),
        case(f"F.avg_pool{d}d({x}, 2, 2, 1, True, False)"),
        case(f"F.lp_pool{d}d({x}, 2, 2, 2, True), F.lp_pool{d}d({x}.round(), 1, 2)"),
        case(f"F.adaptive_avg_pool{d}d({x}, 2), F.adaptive_max_pool{d}d({x}.round(), 5)"),
        case(f"F.adaptive_max_pool{d}d_with_indices({x}[0], 2, return_indices=True)"),
        case(f"""
            y, places = F.max_pool{d}d({x}, 3, 2, 1, return_indices=True)
            m = nn.MaxUnpool{d}d(3, 2, 1)
            F.max_unpool{d}d(y, places, 3, 2, 1, {x}.shape), m.kernel_size, len(repr(m)) > 0
        """),
        case(f"""
            y, places = F.max_pool{d}d({x}, 2, return_indices=True)
            nn.MaxUnpool{d}d(2).forward(y[0], places[0], output_size={x}.shape[2:])
        """),
        case(f"""
            y, places = nn.MaxPool{d}d(1, return_indices=True)({x})
            nn.MaxUnpool{d}d(1)(y, places), F.max_unpool{d}d(y, places, 1)
        """),
    ]
    for name, arguments in [
        ("Conv", "6, 2, 2, 1, 2, 2, False, 'circular', 'cpu', torch.float64"),
        ("ConvTranspose", "6, 3, 2, 1, 1, 2, False, 2, 'zeros', 'cpu', torch.float64"),
        ("BatchNorm", "1e-2, 0.3, True, False, 'cpu', torch.float64, bias=False"),
        ("InstanceNorm", "1e-2, 0.3, True, False, 'cpu', torch.float64, bias=False"),
        *((name, "affine=False, dtype=torch.float64") for name in ("BatchNorm", "InstanceNorm")),
    ]:
        CASES.append(
            case(f"""
                m = nn.Lazy{name}{d}d({arguments})
                x, held = {x}.double(), list(m.parameters())
                m.reset_parameters()
                before = m.has_uninitialized_params(), isinstance(m, nn.Lazy{name}{d}d)
                m.initialize_parameters(x)
                m(x)
                after = isinstance(m, nn.Lazy{name}{d}d), isinstance(m, nn.{name}{d}d)
                kept = [old is new for old, new in zip(held, m.parameters())]
                same_weights(m)(x), before, after, kept, type(m).__name__
            """)
        )
for d, x in list(BATCHES.items())[1:]:
    CASES += [
        case(f"F.fractional_max_pool{d}d({x}.round(), 2, None, {(0.6,) * d}, True, shifts{d})"),
        case(f"F.fractional_max_pool{d}d_with_indices({x}, 2, 2, None, True, shifts{d})"),
        case(f"F.fractional_max_pool{d}d_with_indices({x}, 2, None, {[0.5] * d})", compare="shape"),
        case(f"m = nn.FractionalMaxPool{d}d(2, 2, None, True, shifts{d}); m({x}), m.output_size"),
        case(f"""
            m = nn.FractionalMaxPool{d}d(2, output_ratio=0.6, _random_samples=shifts{d})
            m.forward({x}), m.output_ratio, len(repr(m)) > 0
        """),
    ]
CASES += [
    case("m = nn.LazyConv2d(400, 2); m(x4); m.weight, m.bias", compare="distribution"),
    case("m = nn.LazyBatchNorm1d(); m(x3), m.eval()(x3), m.num_features, m"),
    case("""
        trained = same_weights(nn.Sequential(nn.Conv2d(4, 3, 2), nn.BatchNorm2d(3)))
        m = nn.Sequential(nn.LazyConv2d(3, 2), nn.LazyBatchNorm2d())
        m.load_state_dict(trained.state_dict())
        m.eval()(x4), m
    """),
    case("m = nn.LazyInstanceNorm2d(); m(x4), m"),
    case("torch.max_pool1d_with_indices(x3, 2, 2, 1, 2, True), torch.adaptive_max_pool1d(x3, 3)"),
    case("F.max_pool2d(ids, 2), F.max_pool1d(x3[..., :2].detach(), 2, 1, 1, 3)"),
    case("F.lp_pool2d(x4, float('inf'), 2), F.lp_pool1d(x3, -float('inf'), 2)"),
    case("F.pad(x4, (-1, 3, 2, -2), 'reflect'), F.pad(mask, (1, 0), value=256)"),
    case("F.pad(ids, (1, 0), value=2**40 + 1), torch.constant_pad_nd(x3, (1, 2), 3.0)"),
    case("nn.ConstantPad2d((1, -1, 0, 2), -100)(ids), nn.CircularPad1d((2, -1))(x2)"),
    case("""
        layers = nn.ZeroPad2d(1), nn.UpsamplingNearest2d(2), nn.RMSNorm(2), nn.LPPool3d(2, 2)
        [
            (
                isinstance(m, nn.ConstantPad2d), isinstance(m, nn.Upsample),
                isinstance(m, nn.RMSNorm), isinstance(m, nn.LPPool3d),
            )
            for m in layers
        ]
    """),
    case("F.pixel_shuffle(x4, 2), F.pixel_unshuffle(x4[..., 1:], 2), F.channel_shuffle(x4, 2)"),
    case("F.pixel_shuffle(mask[0], 2), F.pixel_unshuffle(ids[None], 2), F.channel_shuffle(x3, 2)"),
    case("F.native_channel_shuffle(x4, 2)"),
    case("y = F.pixel_shuffle(ids, 1); y[0] = 0; y"),
    case("F.unfold(x4, 2, 2, 1, 3), F.fold(x3, (1, 7), 2, (1, 2), 1, (2, 1))"),
    case("nn.AdaptiveMaxPool2d((None, 9))(x4), nn.AdaptiveMaxPool3d(1)(x5), nn.LPPool2d(2, 3)(x4)"),
    case("nn.ChannelShuffle(4)(x4), nn.PixelUnshuffle(1)(x4), nn.Unflatten(0, [1, 2])(x4)"),
    case("nn.Unfold(3, padding=1)(x4)"),
    case("nn.Unfold(2)(x4[0]), nn.Fold((2, 8), 2)(x3[0])"),
    case("nn.UpsamplingNearest2d(scale_factor=2)(x4), nn.UpsamplingBilinear2d(None, 1.5)(x4)"),
    case("F.upsample(x4, (3, 8), None, 'bilinear', True), F.upsample(x4, scale_factor=2)"),
    case("F.interpolate(x, 7, mode='nearest-exact')", x=ints(1, 2, 3, high=256, dtype="uint8")),
    case("F.upsample_nearest(x4, (3, 8)), F.upsample_bilinear(x4, (3, 8))"),
    case("F.affine_grid(theta, x4.shape), F.affine_grid(theta, (2, 1, 1, 3), True)"),
    case("F.affine_grid(x2.expand(2, 3, 4), x5.shape, align_corners=False)"),
    case("torch.affine_grid_generator(theta, [2, 1, 3, 4], True)"),
    case("F.grid_sample(x4, edges, 'bilinear', 'border', True)"),
    case("F.grid_sample(x4, edges, 'bilinear', 'reflection', True)"),
    case("F.grid_sample(x4.detach(), grid, 'bicubic', 'reflection')"),
    case("torch.grid_sampler(x4, grid, 2, 1, True), torch.grid_sampler_3d(x5, grid3, 1, 2, False)"),
    case("torch.convolution(x4, kernel, b, [2, 1], [1, 0], [1, 2], False, [0, 0], 2)"),
    case("torch.convolution(x4, kernel, None, [2], [1], [1], True, [1], 1)"),
    case("F.conv_tbc(x3, weight, b, 1)", weight=floats(3, 7, 4)),
    case("torch.batch_norm(x4, w, b, mean, var, True, 0.3, 1e-2, False)"),
    case("torch.instance_norm(x4, w, b, mean, var, True, 0.3, 1e-2, False)"),
    case("torch.group_norm(x4, 2, w, b, 1e-2, False), torch.layer_norm(x2, [4], w, b, 0.1, False)"),
    case("F.batch_norm(x5[..., None], mean, var, w, b, True), F.instance_norm(x5[..., None])"),
    case("F.local_response_norm(x5, 4, 0.5), F.rms_norm(x2 * 1e-4, [4], w)"),
    case("""
        m = nn.RMSNorm(4, 0.1, device='cpu', dtype=torch.float64)
        m.reset_parameters()
        m(x2.double()), m
    """),
]
# A stride that is neither the kernel's size nor implied by `output_size`.
CASES += [
    case("F.lp_pool1d(x3, 2, 3, 1), F.lp_pool2d(x4, 2, 3, 1)"),
    case("y, at = F.max_pool1d(x3, 3, 2, return_indices=True); F.max_unpool1d(y, at, 3, 2)"),
]
