"""The examples of MindSpore's own comparison pages."""

from tests.conformance.case import Case, floats

CASES = [Case("torch.abs(x)", x=floats(2, 3))]
