"""Losses, as layers and as functions."""

from tests.conformance.case import array, floats, ints, using

case = using(
    x=floats(4, 3),
    y=floats(4, 3),
    p=floats(4, 3, low=0.05, high=0.95),
    q=floats(4, 3, low=0, high=1),
    w=floats(3, low=0.5, grad=False),
    labels=array([2, 0, -100, 1]),
    classes=array([2, 0, 0, 1]),
    maps=floats(2, 3, 3, 3),
    pixels=ints(2, 3, 3, high=3),
)
LOSSES = [
    ("MSELoss", "mse_loss", "x, y"),
    ("L1Loss", "l1_loss", "x, y"),
    ("SmoothL1Loss", "smooth_l1_loss", "x, y"),
    ("BCELoss", "binary_cross_entropy", "p, q"),
    ("BCEWithLogitsLoss", "binary_cross_entropy_with_logits", "x, q"),
    ("NLLLoss", "nll_loss", "x, labels"),
    ("CrossEntropyLoss", "cross_entropy", "x, labels"),
]
OPTIONS = ["reduction='none'", "reduction='sum'", "size_average=False", "reduce=False"]
CASES = [
    case(code)
    for layer, function, inputs in LOSSES
    for code in (
        f"m = nn.{layer}(); m({inputs}), m.forward({inputs}), m.reduction, F.{function}({inputs})",
        ", ".join(f"nn.{layer}({option})({inputs})" for option in OPTIONS),
        ", ".join(f"F.{function}({inputs}, {option})" for option in OPTIONS),
    )
]
CASES += [
    case("F.mse_loss(x, y[0]), F.l1_loss(x, y.double()), F.smooth_l1_loss(x, y[:, :1])"),
    case("F.mse_loss(x, y, weight=p.detach()), F.l1_loss(x, y, weight=p.detach())"),
    case("nn.L1Loss()(input=x[:, 0], target=classes)"),
    case("F.smooth_l1_loss(x, y, beta=0.5), nn.SmoothL1Loss(beta=0.0)(x, y)"),
    case("m = nn.BCELoss(w); m(p, q), m, F.binary_cross_entropy(p, q, w)"),
    case(
        "F.binary_cross_entropy(edge, hard, reduction='none')",
        edge=array([0.0, 1.0, 1.0, 0.0], grad=True),
        hard=array([0.0, 1.0, 0.0, 1.0]),
    ),
    case("m = nn.BCEWithLogitsLoss(w, pos_weight=w * 2); m(x, q), m"),
    case("F.binary_cross_entropy_with_logits(x * 60, q, w, pos_weight=w)"),
    case("F.binary_cross_entropy_with_logits(x * 0, q.double())"),
    case("nn.NLLLoss(w, ignore_index=0)(maps, pixels), F.nll_loss(x, classes, w, ignore_index=0)"),
    case("F.nll_loss(x[0], classes[0])"),
    case("F.mse_loss(x, y > 0), F.l1_loss(x, y.long(*()))"),
    case("F.kl_div(x, p, reduction='batchmean'), F.kl_div(x, y, False, True, log_target=True)"),
    case("F.kl_div(x, torch.eye(3)[classes])"),
    case("m = nn.CrossEntropyLoss(w, ignore_index=0, label_smoothing=0.2); m(x, classes), m"),
    case("F.cross_entropy(x, labels, w, label_smoothing=0.1), F.cross_entropy(x * 100, classes)"),
    case("F.cross_entropy(maps, pixels, reduction='none'), nn.CrossEntropyLoss()(maps, pixels)"),
    case("F.cross_entropy(maps[0], pixels[0], w, ignore_index=1)"),
    case("F.cross_entropy(x, q), F.cross_entropy(maps, maps.sigmoid(), w, label_smoothing=0.1)"),
    case("F.cross_entropy(x[0], classes[0]), F.cross_entropy(x[0].double(), q[0].double())"),
    case("F.cross_entropy(x.detach(), classes * 0, ignore_index=0)"),
    case("F.cross_entropy(x.masked_fill(x > 1.5, float('-inf')), x.argmin(1))"),
    case("""
        class Focal(nn.CrossEntropyLoss):
            def __init__(self, weight):
                super().__init__(weight, reduction='none')

            def forward(self, input, target):
                loss = super().forward(input, target)
                return (loss * (1 - torch.exp(-loss))).sum() / self.weight.sum()

        Focal(w)(x, labels)
    """),
]
