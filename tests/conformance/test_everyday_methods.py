"""The commonest method calls need no edit, whatever is known of the receiver."""

import pytest

from tests.support.programs import Project, find_binary

CALLS = """
    view(a, -1); view(*a); reshape(a, -1); size(0); size(a); shape[0]; to(a);
    to(a, non_blocking=True); to(a.device); cuda(); cpu(); float(); sum(dim=a); mean(1); max();
    argmax(dim=a); transpose(1, 2); permute(0, 2, 1); squeeze(1); unsqueeze(a); flatten(1);
    expand(a, -1); contiguous(); masked_fill(a, -1e9); clamp(min=0); item(); backward();
    grad is None; grad.data.zero_()
"""


@pytest.mark.parametrize("receiver", ["x", "x: torch.Tensor"])
def test_everyday_calls_have_no_finding(tmp_path, receiver):
    functions = [f"def f({receiver}, a):\n    return x.{c.strip()}\n" for c in CALLS.split(";")]
    project = Project(find_binary(), tmp_path)
    project.write({"model.py": "import torch\n" + "".join(functions) + "torch.ones(1).numel()\n"})
    methods = [f["api"] for f in project.findings("model.py") if f["api"].count(".") > 1]
    assert methods == ["torch.Tensor.numel"]


def test_options_and_lists_are_not_taken_for_tensors(tmp_path):
    project = Project(find_binary(), tmp_path)
    body = "def f(opt, items, x):\n    return opt.H * opt.W, items.index(x, 1), x.H\n"
    project.write({"model.py": f"import torch\n{body}"})
    assert [(f["api"], f["column"]) for f in project.findings("model.py")[1:]] == [
        ("torch.Tensor.H", 48)
    ]
