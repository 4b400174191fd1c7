"""The audit counts what it says, on a file whose answers can be read off."""

from tests.models import audit
from tests.models.harness import Trial
from tests.models.package import Package

SOURCE = """\
import torch
from torch import nn


def run(parts: list, line: str, anything):
    x = nn.Linear(2, 2)(torch.ones(2))
    é, b = "é", x.chunk(2)
    parts = torch.cat(parts)
    line.split(","), anything.values(), torch.optim.SGD([x], 0.1)
    return x.permute(0), x.grad, anything.long() * torch.exp(x), parts.split(1)
"""


def test_calls_helpers_and_doubtful_receivers_are_told_apart(tmp_path):
    trial = Trial(Package([], "import toy", {}, stand_ins={"toy.py": SOURCE}), tmp_path)
    tally = audit.Tally(trial)

    def names(counts):
        return sorted(api.rpartition(".")[2] for api in counts.elements())

    assert names(tally.calls) == ["cat", "chunk", "exp", "long", "ones", "permute", "split"]
    assert names(tally.helper_calls) == ["chunk", "split"]
    assert names(tally.other_helpers) == ["__mul__", "grad"]
    # mypy goes by the annotation, which the name has outlived.
    assert audit.plain_receivers(trial, tally) == ["toy.py:10 torch.Tensor.split on list[Any]"]
