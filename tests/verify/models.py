"""Verify correct ports of torchvision's models, where any `differs` is a false alarm (slow).

python -m tests.verify.models [NAME...] trains each for a step from its own initial weights, and
then evaluates it.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.conformance.case import TensorInput
from tests.models.packages.torchvision import PACKAGE
from tests.models.sources import write_original
from tests.support.programs import Project, find_binary
from tests.verify.faults import verify

TRAINING = """

def loss_of(result):
    if isinstance(result, torch.Tensor):
        return F.mse_loss(result, torch.randn_like(result))
    parts = result.values() if isinstance(result, dict) else result
    return sum(loss_of(part) for part in parts)


{inputs}
model: torch.nn.Module = build()
optimizer = torch.optim.SGD(model.parameters(), lr=0.001, momentum=0.9, weight_decay=1e-4)
loss = loss_of(train(model, {names}))
loss.backward()
optimizer.step()
model.eval()
with torch.no_grad():
    result = run(model, {names})
"""


def _code_for(value):
    if isinstance(value, TensorInput) and value.fixed is not None:
        return f"torch.tensor({value.fixed.tolist()})"
    if isinstance(value, TensorInput):
        return f"torch.rand({value.shape}) * {value.high - value.low} + {value.low}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_code_for(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(_code_for, value))}]"


def script_for(model):
    inputs = "\n".join(f"{name} = {_code_for(value)}" for name, value in model.inputs.items())
    training = TRAINING.format(inputs=inputs, names=", ".join(model.inputs))
    imports = "import torch\nimport torch.nn.functional as F"
    return imports + PACKAGE.setup + model.source("") + training


def main(names):
    def trial(name):
        began = time.monotonic()
        result = verify(project, f"try_{name}.py", "--value-limit", "1000000")
        place = f"{result['path']}:{result['line']}: " if result["path"] else ""
        seconds = time.monotonic() - began
        print(f"{name}, {seconds:.0f} s: {place}{result['verdict']}: {result['message']}")
        return result["verdict"] == "aligned" and not result["stopped_early"]

    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        project = Project(find_binary(), Path(folder, "project"))
        write_original(PACKAGE, project.root)
        project.write({f"try_{name}.py": script_for(PACKAGE.models[name]) for name in names})
        aligned = sum(pool.map(trial, names))
    print(f"Of {len(names)}: {aligned} aligned")
    return aligned < len(names)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(PACKAGE.models)))
