"""torchvision.ops."""

import textwrap

from tests.conformance.case import array, floats, ints, using

# Overlapping, touching, equal, apart, and partly outside the image.
A = [[0, 0, 4, 4], [1, 1, 5, 6.5], [4, 0, 7, 4], [2.5, 3, 3, 9], [-2, -1, 3, 2], [1, 1, 5, 6.5]]
B = [[0, 0, 4, 4], [2, 0.5, 4, 8], [7, 0, 9, 4], [6, 6, 8, 7], [-1, 0, 12, 11], [1, 2, 5, 3]]
pooled = using(
    a=array(A, grad=True),
    b=array(B, grad=True),
    whole=array([[0, 0, 200, 201], [1, 3, 250, 6], [5, 5, 5, 9]], "int16"),
    long=array([[0, 0, 10, 1], [0, 0, 3, 1], [5, 5, 8, 9]]),
    scores=array([0.3, 0.9, 0.5, 0.5, 0.1, 0.9]),
    labels=array([0, 2, 0, 2, 2, 0]),
    rois=array([[image, *box] for image, box in zip([1, 0, 1, 1, 0, 0], A, strict=True)]),
    places=floats(60, 2, low=-4, high=11, grad=False),
    sides=floats(60, 2, low=0, high=3, grad=False),
    x=floats(2, 4, 7, 9),
    half=floats(2, 6, 4, 5),
    volume=floats(2, 4, 3, 5, 4),
    rows=floats(5, 4),
    chances=floats(5, 4, low=0, high=1),
    masks=ints(4, 3, 5, high=2),
    offset=floats(2, 24, 4, 9, low=-3, high=3),
    mask=floats(2, 12, 4, 9),
    weight=floats(6, 2, 3, 2),
    bias=floats(6),
)


def case(code, **options):
    return pooled("from torchvision import ops\n" + textwrap.dedent(code).strip(), **options)


FORMATS = ("xyxy", "xywh", "cxcywh")
BOXES = [
    case(f"[ops.box_convert(t, i, o) for t in (a, long) for i in {FORMATS} for o in {FORMATS}]"),
    case("ops.box_convert(boxes=a[:0], in_fmt='cxcywh', out_fmt='xyxy')"),
    case("ops.box_convert(a, 'xywhr', 'cxcywhr')", expect="none"),
    case("ops.box_iou(a, b, 'xywhr')", expect="none"),
    case("ops.box_area(a), ops.box_area(whole), ops.boxes.box_area(long, 'xywh')"),
    case("ops.box_iou(a, b[:4]), ops.box_iou(long, b), ops.box_iou(whole, whole)"),
    case("ops.box_iou(a, b, fmt='cxcywh'), ops.box_iou(a[None], b[None], 'xywh')"),
    case("ops.box_iou(a[:0], b).shape, ops.generalized_box_iou(a, b[:0]).shape"),
    case("ops.generalized_box_iou(a, b[:4]), ops.generalized_box_iou(long, long)"),
    case("ops.clip_boxes_to_image(a, (6, 4)), ops.clip_boxes_to_image(long, [7, 9])"),
    case("ops.remove_small_boxes(a, 3), ops.remove_small_boxes(long, 9.5)"),
    case("ops.masks_to_boxes(masks), ops.masks_to_boxes(masks > 1), ops.masks_to_boxes(masks[:0])"),
    *(
        case(f"ops.{n}_box_iou(a, b[:4]), ops.{n}_box_iou(a, b, 0.1)")
        for n in ("distance", "complete")
    ),
    *(
        case(
            f"{loss}(a, b), {loss}(a, b, 'mean', 0.1), {loss}(long, long, 'sum'),"
            f" {loss}(a[:0], b[:0], 'mean')"
        )
        for loss in (f"ops.{n}_box_iou_loss" for n in ("generalized", "distance", "complete"))
    ),
    case("ops.sigmoid_focal_loss(rows, (chances > 0.5).float())"),
    case("ops.sigmoid_focal_loss(rows, chances, -1, 1.5, 'mean')"),
    case("ops.focal_loss.sigmoid_focal_loss(rows[0], chances[0], 0.7, 0, reduction='sum')"),
    case("ops.nms(a, scores, 0.2)"),
    case("ops.nms(a[:0], scores[:0], 0.5), ops.nms(a[:1], scores[:1], 0.5)"),
    case("ops.nms(long.float(), scores[:3], 0.3)"),  # an overlap of 3/10, which rounds up
    case(
        "ops.batched_nms(a, scores, labels, 0.2), ops.batched_nms(a[:0], scores[:0], labels[:0], 1)"
    ),
]

REGIONS = [
    case("ops.roi_align(x, rois, 3), ops.roi_align(x, rois[:0], 3)"),
    case("ops.roi_align(x, [a[:0].detach(), b.detach()], (2, 3), 0.5, 2, True)"),
    *(
        case(
            f"""
            many = torch.cat([places, places + sides * sides], 1){rounding}
            boxes, size = [many[:25], many[25:]], (2, 3)
            plain = [ops.roi_align(x, boxes, size, 0.75, n, on) for n in (0, 2) for on in (0, 1)]
            plain, ops.roi_pool(x, boxes, size, 0.5), ops.nms(many, sides[:, 0].round(), 0.1)
        """,
            respell=False,
        )
        for rounding in ("", ".round()")
    ),
    case("ops.roi_pool(x, rois, 2), ops.roi_pool(x, [b.detach()], (3, 2), 0.5)"),
    case(
        "m = ops.RoIAlign((2, 3), 0.5, -1, aligned=True); m(x, rois), m.forward(x, rois), m.aligned"
    ),
    case("m = ops.RoIPool(2, 1.0); m(x, rois), m.forward(x, rois), m.output_size"),
    case("isinstance(ops.RoIPool(2, 1.0), ops.RoIAlign), isinstance(opaque(1), ops.RoIPool)"),
    case("ops.deform_conv2d(x, offset, weight, bias, (2, 1), (1, 1), (1, 2), mask)"),
    case("ops.deform_conv2d(x[:, :2], offset[:, :12, :1, :8], weight, stride=(5, 1))"),
    case(
        "ops.deform_conv2d(x.detach(), offset - offset.detach(), weight, None, (2, 1), 1, (1, 2))"
    ),
    case("""
        m = ops.DeformConv2d(4, 6, (3, 2), (2, 1), 1, (1, 2), 2, bias=True)
        m.reset_parameters()
        same_weights(m)
        m(x, offset), m.forward(x, offset, mask), m.kernel_size, isinstance(m, ops.DeformConv2d)
    """),
    case("ops.DeformConv2d(20, 40, 3, bias=False).weight", compare="distribution"),
    case("ops.ps_roi_pool(x, rois, 2)", expect="none"),
]

LAYERS = [
    *(
        case(
            f"m = same_weights(ops.{name}({arguments}))\n"
            f"m({x}), m.forward({x}), isinstance(m, ops.{name})"
        )
        for name, arguments, x in [
            ("Conv2dNormActivation", "4, 3", "x"),
            (
                "Conv2dNormActivation",
                "4, 2, (3, 5), 2, None, 2, None, nn.GELU, 2, None, False",
                "x",
            ),
            (
                "misc.ConvNormActivation",
                "4, 2, 1, 2, 1, 2, None, nn.ELU, 2, False, False, nn.Conv2d",
                "x",
            ),
            ("Conv3dNormActivation", "4, 3", "volume"),
            ("Conv3dNormActivation", "4, 2, 3, 2, 1, 2, None, nn.SiLU, 1, False, True", "volume"),
            ("SqueezeExcitation", "4, 2", "x"),
            ("misc.SqueezeExcitation", "4, 2, nn.SiLU, nn.Hardsigmoid", "x"),
            ("MLP", "4, [3, 5, 2]", "rows"),
            ("MLP", "4, [3, 2], nn.LayerNorm, nn.SiLU, False, False, 1.0", "rows"),
            ("Permute", "[0, 2, 3, 1]", "x"),
            ("FrozenBatchNorm2d", "4, 0.1", "x"),
            ("StochasticDepth", "1.0, 'row'", "x"),
            ("DropBlock2d", "0.0, 3, False, 1e-5", "x"),
            ("DropBlock3d", "0.0, 3, False, 1e-5", "volume"),
        ]
    ),
    case("""
        m = ops.FrozenBatchNorm2d(4)
        m.load_state_dict(same_weights(nn.BatchNorm2d(4)).state_dict())
        m(x), len(list(m.parameters()))
    """),
    case("ops.stochastic_depth(x, 0.5, 'row', False), ops.StochasticDepth(0.5, 'batch').eval()(x)"),
    case("ops.drop_block2d(x, 0.5, 3, training=False), ops.DropBlock3d(0.5, 3).eval()(volume)"),
    *(
        case(code, compare="distribution")
        for code in [
            "ops.stochastic_depth(torch.ones(4000, 2), 0.25, 'row').sum(1)",
            "m = ops.StochasticDepth(0.5, 'batch')\n"
            "torch.stack([m(torch.ones(2)).sum() for _ in range(300)])",
            "y = ops.drop_block2d(torch.ones(40, 40, 6, 7), 0.4, 3, True, 1e-5)\n"
            "(y > 0).float().sum((2, 3))",
            "y = ops.drop_block3d(torch.ones(30, 30, 4, 5, 3), 0.4, 5, False, 1e-5, True)\n"
            "(y > 0).float().sum((2, 3, 4))",
        ]
    ),
    case("ops.DropBlock2d(0.3, 3)(torch.ones(8, 8, 9, 9)).mean()"),
]

PYRAMIDS = [
    *(
        case(f"""
            from torchvision.ops import feature_pyramid_network as fpn
            extra = {extra}
            m = same_weights(ops.FeaturePyramidNetwork([4, 6], 3, extra, {norm}))
            kinds = isinstance(extra, fpn.{extra.partition("(")[0][4:]})
            (m.forward({{'fine': x, 'coarse': half}}), extra.forward([x[:, :3]], [half], ['p']),
                kinds, isinstance(m, ops.FeaturePyramidNetwork))
        """)
        for extra, norm in [
            ("fpn.LastLevelMaxPool()", "None"),
            ("fpn.LastLevelP6P7(6, 3)", "nn.BatchNorm2d"),
            ("fpn.LastLevelP6P7(3, 3)", "None"),
        ]
    ),
    case("""
        block = ops.feature_pyramid_network.ExtraFPNBlock()
        isinstance(block, ops.feature_pyramid_network.ExtraFPNBlock)
    """),
    case("""
        m = ops.FeaturePyramidNetwork([4], 3)
        old = {k.replace('.0.0.', '.0.'): torch.ones_like(v) for k, v in m.state_dict().items()}
        m.load_state_dict(old)
        m({'only': x})
    """),
    case("ops.FeaturePyramidNetwork([8], 20).layer_blocks[0][0].weight", compare="distribution"),
    case("""
        m = ops.MultiScaleRoIAlign(['0', '1'], 2, 2, canonical_scale=10, canonical_level=2)
        maps, boxes = {'0': x, 'skipped': half, '1': half[:, :4]}, [a.detach() * 2, b.detach() * 2]
        pooled = m(maps, boxes, [(14, 18), (12, 18)]), m.forward(maps, [boxes[0][:1]], [(9, 9)])
        pooled, m.scales, isinstance(m, ops.MultiScaleRoIAlign)
    """),
]

CASES = BOXES + REGIONS + LAYERS + PYRAMIDS
