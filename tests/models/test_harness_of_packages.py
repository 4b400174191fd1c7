"""The harness for packages gives both sides the same draws, and notices a wrong port."""

from tests.conformance.case import floats, ints
from tests.models.harness import Trial
from tests.models.package import Model, Package

SOURCE = """\
import os

import torch
import torch.nn.functional as F
from torch import nn


class Noisy(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.norm = nn.Embedding(10, 4), nn.BatchNorm1d(4)
        self.drop, self.drop_channels = nn.Dropout(0.3), nn.Dropout1d(0.4)
        self.register_buffer("drawn", torch.empty(4).normal_())
        self.unsaved = torch.randn(4)

    def forward(self, tokens, *, shift):
        x = self.drop(self.embed(tokens)) + shift * self.drawn * self.unsaved
        x = self.drop_channels(self.norm(x.transpose(1, 2))) + torch.randn(3) * torch.rand(4, 1)
        x = x[torch.randperm(5)] * x.new_empty((5, 1, 1)).bernoulli_(0.7)
        x = F.scaled_dot_product_attention(x, x, x, dropout_p=0.2)
        picks = torch.multinomial(x[0].softmax(-1), 2), torch.randint(2, 9, (6,))
        return {"x": x * torch.bernoulli(torch.full((3,), 0.6)), "picks": picks}


class Plain(nn.Module):
    def __init__(self, fault):
        super().__init__()
        self.fault = fault if PORTED else None
        self.fc = nn.Linear(3, 3, bias=self.fault != "keys")
        self.register_buffer("table", torch.arange(3.0) + float(self.fault == "buffer"))

    def forward(self, x):
        if self.fault == "crash":
            os._exit(7)
        y = self.fc(x) * (1.001 if self.fault == "value" else 1)
        y = F.dropout(y, 0.5, self.training and self.fault != "draws")
        return y + y.detach() if self.fault == "gradient" else y + y


PORTED = "paddle" in str(type(torch.zeros(1)))
"""
FAULTS = {
    "crash": ("raises", "the process ended with status 7"),
    "keys": ("differs", "state dict: fc.bias is absent"),
    "value": ("differs", "evaluation: result is off"),
    "draws": ("differs", "training: result is off"),
    "buffer": ("differs", "buffers: table is off"),
    "gradient": ("differs", "gradients: fc."),
    "none": ("match", ""),
}


def test_each_fault_is_found_and_nothing_else(tmp_path):
    models = {fault: Model(f"toy.Plain({fault!r})", x=floats(4, 3)) for fault in FAULTS}
    noisy = Model("toy.Noisy()", "model(x, shift=shift)", x=ints(5, 3), shift=floats(4))
    package = Package([], "import toy", models | {"noisy": noisy}, stand_ins={"toy.py": SOURCE})
    wanted = FAULTS | {"noisy": ("match", "")}
    for name, (verdict, files) in Trial(package, tmp_path).run(list(wanted)).items():
        status, opening = wanted[name]
        assert (verdict.status, verdict.detail[: len(opening)]) == (status, opening), verdict
        assert "toy.py" in files
