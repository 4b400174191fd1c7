"""pytorch-crf: the likelihood and the best path, with and without a mask."""

from tests.conformance.case import array, floats, ints
from tests.models.package import Model, Package

SCORED = {"emissions": floats(3, 4, 5), "tags": ints(3, 4, high=5)}

PACKAGE = Package(
    ported=["pytorch-crf==0.7.2"],
    setup="from torchcrf import CRF",
    sample=["plain"],
    models={
        "plain": Model("CRF(5)", "model(emissions, tags), model.decode(emissions)", **SCORED),
        "masked": Model(
            "CRF(5, batch_first=True)",
            "model(emissions, tags, mask, reduction='token_mean'), model.decode(emissions, mask)",
            **SCORED,
            mask=array([[True] * 4, [True] * 3 + [False], [True] * 2 + [False] * 2]),
        ),
    },
)
