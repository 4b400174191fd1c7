"""Margin losses, likelihoods, CTC and the output layers that compute their own loss."""

from tests.conformance.case import array, floats, using

case = using(
    x=floats(4, 3),
    y=floats(4, 3),
    z=floats(4, 3),
    p=floats(4, 3, low=0.05, high=3),
    w=floats(3, low=0.5, grad=False),
    signs=array([1.0, -1.0, -1.0, 1.0]),
    flags=array([[1.0, -1.0, 1.0]] * 4),
    classes=array([2, 0, 0, 1]),
    lists=array([[2, 0, -1], [1, -1, 2], [-1, 0, 0], [1, 1, 0]]),
    ties=array([[1.0, 0.0, 1.0], [0.0, 1.0, 2.0], [1.0, 1.0, 1.0], [0.0, 0.0, 0.0]], grad=True),
    frames=floats(6, 4, 3),
    words=array([[1, 2, 2], [2, 1, 0], [1, 1, 1], [2, 2, 1]]),
    heard=array([6, 4, 4, 5]),
    said=array([3, 2, 3, 0]),
)
CASES = []
# The layer, the function, their inputs, and options that both take.
for layer, function, inputs, options in [
    ("KLDiv", "kl_div", "x, p", "log_target=True"),
    ("PoissonNLL", "poisson_nll_loss", "p, p * 2", "False, True, eps=0.1"),
    ("MarginRanking", "margin_ranking_loss", "ties, ties.flip(1), flags", "1.0"),
    ("HingeEmbedding", "hinge_embedding_loss", "ties, flags", "2.0"),
    ("CosineEmbedding", "cosine_embedding_loss", "x, y, signs", "-0.5"),
    ("SoftMargin", "soft_margin_loss", "x, flags", "reduction='none'"),
    ("MultiLabelSoftMargin", "multilabel_soft_margin_loss", "x * 60, p / 3", "w"),
    ("MultiMargin", "multi_margin_loss", "ties, classes", "2, 0.5, w"),
    ("MultiLabelMargin", "multilabel_margin_loss", "ties, lists", "reduction='none'"),
    ("TripletMargin", "triplet_margin_loss", "x, y, z", "2.0, 1, 0.1, True"),
]:
    legacy = "size_average=False, reduce=True"
    CASES += [
        case(f"nn.{layer}Loss({options}).forward({inputs}), F.{function}({inputs}, {options})"),
        case(f"nn.{layer}Loss({legacy})({inputs}), F.{function}({inputs}, {legacy})"),
    ]
    CASES.append(
        case(f"nn.{layer}Loss(reduction='sum')({inputs}), F.{function}({inputs}, reduction='sum')")
    )
CTC = "words, heard, said"
CASES += [
    case("nn.HuberLoss('sum', 0.5).forward(x, y), F.huber_loss(x, y, 'mean', 0.5, p)"),
    case("F.huber_loss(x, y), F.gaussian_nll_loss(x, y, p)"),
    case("nn.GaussianNLLLoss(full=True, eps=1.0, reduction='sum').forward(x, y, p)"),
    case("F.gaussian_nll_loss(x, y, 0.5, True, 1.0, 'none')"),
    case("F.margin_ranking_loss(x, y, flags.long()), F.poisson_nll_loss(x, lists + 1, full=True)"),
    case("""
        options = dict(distance_function=lambda a, b: -(a * b).sum(1), margin=2.0, swap=True)
        m = nn.TripletMarginWithDistanceLoss(**options, reduction='none')
        m.forward(x, y, z), F.triplet_margin_with_distance_loss(x, y, z, **options)
    """),
    case(
        "nn.TripletMarginWithDistanceLoss(distance_function=F.l1_loss, margin=2.0, swap=True)"
        "(x, y, z)"
    ),
    case("F.triplet_margin_with_distance_loss(x, y, z)"),
    case(
        "F.triplet_margin_with_distance_loss(x, y, z, distance_function=F.l1_loss, margin=2.0, "
        "swap=True, reduction='sum')"
    ),
    case("nn.NLLLoss2d(w, None, 0, None, 'sum')(x, classes)"),
    case("nn.NLLLoss2d(size_average=False, reduce=False)(x, classes)"),
    case(f"nn.CTCLoss(0, 'none', True).forward(frames.log_softmax(2), {CTC})"),
    case(f"F.ctc_loss(frames, {CTC}, zero_infinity=True)"),
    case(f"F.ctc_loss(frames.detach().log_softmax(2), {CTC}, reduction='none')"),
    case("F.ctc_loss((frames.double() * 60).log_softmax(2), classes % 2, heard, said * 0 + 1, 2)"),
    case("F.ctc_loss(frames[:, 0], words[0], heard[0], said[0], reduction='none')"),
    case("nn.CTCLoss()(frames.log_softmax(2), words, (6, 6, 6, 0), [3, 2, 1, 0])"),
    case("nn.CTCLoss()(frames.log_softmax(2), words.int(), heard, said.clamp(1, 2))"),
    case("F.ctc_loss(frames.log_softmax(2), words.int(), heard, said.clamp(1, 2))"),
    case(f"torch.ctc_loss(frames.log_softmax(2), {CTC}, 0, 2, True)"),
    case("torch.binary_cross_entropy_with_logits(x, p / 3, w, w, 2)"),
    case("torch.cosine_embedding_loss(x, y, signs, -0.5, 0), torch.kl_div(x, p)"),
    case("torch.hinge_embedding_loss(x, flags, 0.5, 2), torch.kl_div(x, y, 0, log_target=True)"),
    case(f"torch.ctc_loss(frames.detach(), {CTC}), torch.binary_cross_entropy_with_logits(x, p)"),
    case("torch.cosine_embedding_loss(x, y, signs), torch.hinge_embedding_loss(x, flags)"),
    case("torch.margin_ranking_loss(x, y, flags), torch.triplet_margin_loss(x, y, z)"),
    case("torch.margin_ranking_loss(x, y, flags, 0.5, 0)"),
    case("torch.poisson_nll_loss(p, p * 2, False, True, 0.1, 2)"),
    case("torch.triplet_margin_loss(x, y, z, 2.0, 1.0, 0.1, True, 0)"),
    case("""
        options = nn.LinearCrossEntropyOptions(True, 2, None, 'accurate', torch.float64)
        m = nn.LinearCrossEntropyLoss(3, 3, device='cpu', dtype=torch.double, options=options)
        same_weights(m)
        m.forward(x.double(), classes), isinstance(m, nn.LinearCrossEntropyLoss)
    """),
    case("F.linear_cross_entropy(x, y, classes)"),
    case("""
        m = nn.AdaptiveLogSoftmaxWithLoss(3, 9, [2, 5], 1.5, True, 'cpu', torch.float64)
        m.reset_parameters()
        same_weights(m)
        rows = x.double()
        m.forward(rows, classes * 3), m(rows[0], classes[0]), m.log_prob(rows), m.predict(rows)
    """),
    case("same_weights(nn.AdaptiveLogSoftmaxWithLoss(4, 3, [2]))(frames[..., 0][:4], classes)"),
    case("""
        layers = nn.HuberLoss(), nn.SmoothL1Loss(), nn.Softmin(), nn.Dropout1d()
        [
            (isinstance(m, nn.HuberLoss), isinstance(m, nn.Softmin), isinstance(m, nn.Dropout1d),
             isinstance(m, nn.EmbeddingBag), isinstance(m, nn.LinearCrossEntropyOptions))
            for m in (*layers, nn.EmbeddingBag(2, 2), nn.LinearCrossEntropyOptions())
        ]
    """),
]
