"""Plant one of Paddle's silent differences at a time in a correct port, and see `verify` find it.

python -m tests.verify.faults [NAME...] runs them all, each beside its correct port.
"""

import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.programs import Project, find_binary

MARK = "  # here"
PROGRAM = """\
import torch
import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(16, 64)
        {layer}
        self.head = nn.Linear(64, 4)
        {init}

    def forward(self, x):
        h = self.first(x).reshape(8, 4, 4, 4)
        g = h * 1.5
        {forward}
        flat = g.reshape(8, 64)
        return self.head(flat)


net = Net()
{optimizer}
{scheduler}
for step in range(3):
    x = torch.randn(8, 16)
    y = torch.tensor([0, 1, 2, 3, 0, 1, 2, 3])
    optimizer.zero_grad()
    logits = net(x)
    {loss}
    loss.backward()
    {clip}
    {update}
    {after}
"""
USUAL = {
    "optimizer": "optimizer = torch.optim.SGD(net.parameters(), lr=0.1)",
    "loss": "loss = F.cross_entropy(logits, y)",
    "update": "optimizer.step()",
    **dict.fromkeys(["layer", "init", "forward", "scheduler", "clip", "after"], "pass"),
}
RUN_LAYER = {"forward": "g = self.layer(g)"}
PF = "paddle.nn.functional"


def forward(right, wrong, **others):
    return "forward", right, wrong, others


def layer(right, wrong, **others):
    return "layer", f"self.layer = {right}", f"self.layer = {wrong}", RUN_LAYER | others


def optimizer(right, wrong):
    made = "optimizer = torch.optim.{}", "optimizer = paddle.optimizer.{}"
    return "optimizer", made[0].format(right), made[1].format(wrong), {}


# Each is the slot, its torch code, the wrong port of that, and what other slots hold.
FAULTS = {
    "split": forward(
        "g = torch.cat(g.split(1, 1)[::-1], 1)", "g = paddle.cat(g.split(1, 1)[::-1], 1)"
    ),
    "max": forward("g = g + g.max(1, True)[0]", "g = g + g.max(1, True)[0]"),
    "sort": forward("g = g + g.sort()[0]", "g = g + g.sort()[0]"),
    "median": forward("g = g - g.median()", "g = g - g.median()"),
    "flip": forward("g = g.flip(0, 1)", "g = g.flip(0, 1)"),
    "softmax axis": forward("g = F.softmax(g)", f"g = {PF}.softmax(g)"),
    "pad order": forward(
        "g = F.pad(g, [1, 0, 0, 0, 0, 0, 0, 0])[:8, :, :, :4]",
        f"g = {PF}.pad(g, [1, 0, 0, 0, 0, 0, 0, 0])[:8, :, :, :4]",
    ),
    "average pooling": forward("g = F.avg_pool2d(g, 3, 1, 1)", f"g = {PF}.avg_pool2d(g, 3, 1, 1)"),
    "grid corners": forward(
        "g = F.grid_sample(g, h[..., :2].tanh())", f"g = {PF}.grid_sample(g, h[..., :2].tanh())"
    ),
    "two-axis norm": forward(
        "g = g / torch.norm(g, 2, (2, 3), True)", "g = g / paddle.norm(g, 2, (2, 3), True)"
    ),
    "clipped log_softmax": forward(
        "g = F.log_softmax(g * 100, 1) / 100", f"g = {PF}.log_softmax(g * 100, 1) / 100"
    ),
    "dropout flag": forward("g = F.dropout(g, 0.5, False)", f"g = {PF}.dropout(g, 0.5, False)"),
    "attention layout": forward(
        "g = F.scaled_dot_product_attention(g, h, h)",
        f"g = {PF}.scaled_dot_product_attention(g, h, h)",
    ),
    "integer fill": ("after", "ones = torch.full((3,), 1)", "ones = paddle.full((3,), 1)", {}),
    "one_hot dtype": ("after", "hot = F.one_hot(y, 4)", f"hot = {PF}.one_hot(y, 4)", {}),
    "integer power": ("after", "root = torch.pow(y, 0.5)", "root = paddle.pow(y, 0.5)", {}),
    "equal": ("after", "same = torch.equal(y, y)", "same = paddle.equal(y, y)", {}),
    "ignored targets": (
        "loss",
        "loss = F.cross_entropy(logits, y.masked_fill(y == 3, -100))",
        f"loss = {PF}.cross_entropy(logits, y.masked_fill(y == 3, -100))",
        {},
    ),
    "smooth L1": (
        "loss",
        "loss = F.smooth_l1_loss(logits, x[:, :4], beta=0.5)",
        f"loss = {PF}.smooth_l1_loss(logits, x[:, :4], delta=0.5)",
        {},
    ),
    "write through a view": forward("g[0][1:] = h[1, 1:] * 3", "g[0][1:] = h[1, 1:] * 3"),
    "in place on a slice": forward("g[1:].mul_(h[1:])", "g[1:].mul_(h[1:])"),
    "copy_": forward("g.copy_(h.tanh())", "g.copy_(h.tanh())"),
    "batch norm momentum": layer(
        "nn.BatchNorm2d(4, momentum=0.01)", "paddle.nn.BatchNorm2D(4, momentum=0.01)"
    ),
    "running variance": layer("nn.BatchNorm2d(4)", "paddle.nn.BatchNorm2D(4)"),
    "linear initialiser": layer(
        "nn.Linear(64, 64)", "paddle.nn.Linear(64, 64)", forward="g = self.layer(g.reshape(8, 64))"
    ),
    "convolution initialiser": layer(
        "nn.Conv2d(4, 4, 3, padding=1)", "paddle.nn.Conv2D(4, 4, 3, padding=1)"
    ),
    "embedding initialiser": layer(
        "nn.Embedding(8, 64)",
        "paddle.nn.Embedding(8, 64)",
        forward="g = g.reshape(8, 64) + self.layer(torch.arange(8))",
    ),
    "LSTM layout": layer(
        "nn.LSTM(8, 8)", "paddle.nn.LSTM(8, 8)", forward="g = self.layer(g.reshape(8, 8, 8))[0]"
    ),
    "initialiser on data": (
        "init",
        "nn.init.normal_(self.first.weight.data)",
        "paddle.nn.init.normal_(self.first.weight.data)",
        {},
    ),
    "swapped fans": (
        "init",
        "nn.init.kaiming_normal_(self.first.weight)",
        "paddle.nn.init.kaiming_normal_(self.first.weight)",
        {},
    ),
    "RMSprop": optimizer(
        "RMSprop(net.parameters(), lr=0.01)", "RMSProp(0.01, parameters=net.parameters())"
    ),
    "Adadelta": optimizer(
        "Adadelta(net.parameters())", "Adadelta(1.0, parameters=net.parameters())"
    ),
    "group rate": optimizer(
        "SGD([{'params': list(net.parameters()), 'lr': 0.01}], lr=0.1)",
        "SGD(0.1, [{'params': list(net.parameters()), 'lr': 0.01}])",
    ),
    "group betas": optimizer(
        "Adam([{'params': list(net.parameters()), 'betas': (0.5, 0.9)}])",
        "Adam(parameters=[{'params': list(net.parameters()), 'betas': (0.5, 0.9)}])",
    ),
    "rebinding update": (
        "update",
        "for p in net.parameters(): p.data -= 0.1 * p.grad",
        "for p in net.parameters(): p.data - 0.1 * p.grad",
        {},
    ),
}
# Where the automatic port only asks for a review, this is what a person would write.
FINISHED = {"in place on a slice": "g[1:] = g[1:].clone() * h[1:]"}


def plant(project, name):
    """Writes original.py, right.py and wrong.py, and returns the line of the fault."""
    slot, right, wrong, others = FAULTS[name]
    original = PROGRAM.format(**USUAL | others | {slot: right + MARK})
    project.write({"original.py": original, "right.py": original})
    project.run("fix", "right.py")
    lines = project.read("right.py").splitlines()
    (index,) = [index for index, line in enumerate(lines) if line.endswith(MARK)]
    indent = lines[index].removesuffix(lines[index].lstrip())
    for path, code in {"right.py": FINISHED.get(name), "wrong.py": wrong}.items():
        if code:
            lines[index] = indent + code
            project.write({path: "\n".join(["import paddle", *lines, ""])})
    return 1 + [line.endswith(MARK) for line in original.splitlines()].index(True)


def verify(project, *arguments):
    done = project.run("verify", "--python", sys.executable, "--format", "json", *arguments)
    return json.loads(done.out) | {"status": done.returncode}


def trial(name):
    with tempfile.TemporaryDirectory() as folder:
        project = Project(find_binary(), Path(folder))
        line = plant(project, name)
        right, wrong = (
            verify(project, "original.py", "--against", f"{n}.py") for n in ("right", "wrong")
        )
    is_caught = wrong["verdict"] == "differs"
    is_located = is_caught and line in (wrong["line"], wrong.get("built_line"))
    outcome = (
        "at its line"
        if is_located
        else f"AT LINE {wrong['line']}, NOT {line}"
        if is_caught
        else "MISSED"
    )
    print(f"{name}: {outcome}: {wrong['message']}", flush=True)
    if right["verdict"] != "aligned":
        print(f"{name}: THE CORRECT PORT IS NOT ALIGNED: {right}", flush=True)
    return is_caught, is_located, right["verdict"] == "aligned"


def main(names):
    with ThreadPoolExecutor(2) as pool:
        caught, located, aligned = map(sum, zip(*pool.map(trial, names), strict=True))
    print(f"Of {len(names)}: {caught} caught, {located} at their line, {aligned} controls aligned")
    return caught < len(names) or located < 0.9 * len(names) or aligned < len(names)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(FAULTS)))
