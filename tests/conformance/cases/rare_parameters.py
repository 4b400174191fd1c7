"""Parameters that torch's samples pass only along with something that is not `safe`, or never."""

from tests.conformance.case import Case, array, floats

CASES = [
    Case(
        "F.embedding_bag(ids, table, max_norm=1.0, norm_type=1.0)",
        ids=array([[0, 2], [1, 3]]),
        table=floats(4, 3, grad=False),
    ),
    Case(
        "F.linear_cross_entropy(x, weight, target, label_smoothing=0.2)",
        x=floats(2, 3),
        weight=floats(4, 3),
        target=array([1, 3]),
    ),
    Case(
        "torch.slogdet(square, out=(sign, size))",
        square=floats(3, 3, grad=False),
        sign=floats(grad=False),
        size=floats(grad=False),
    ),
]
