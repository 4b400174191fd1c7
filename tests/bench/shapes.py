"""Programs of any size, each growing in one way. No two parts are alike, so none is parsed once
for both."""

import re

from tests.bench.measures import package

IMPORT = "import torch\n\n\n"


def lines(size):
    """A real model again and again, with other names each time."""
    text = (package("timm") / "models" / "gemma4_vit.py").read_text("utf-8")
    names = "|".join(["self", "pretrained", *re.findall(r"^(?:class|def) (\w+)", text, re.M)])
    return {"model.py": "".join(re.sub(rf"\b({names})\b", rf"\1_{n}", text) for n in range(size))}


def function(statements):
    body = "".join(f"    {statement}\n" for statement in statements)
    return {"model.py": f"{IMPORT}def forward(x: torch.Tensor, y):\n{body}    return x\n"}


def findings(size):
    return function(f"x = torch.cat([x, y], dim={n}).split(2)[0] * y" for n in range(size))


def files(size):
    layer = (
        "from .block_{before} import Block{before}\nfrom .shared import norm\n\n\n"
        "class Block{n}(torch.nn.Module):\n"
        "    def __init__(self):\n"
        "        super().__init__()\n"
        "        self.inner = Block{before}()\n"
        "        self.linear = torch.nn.Linear({n}, 4)\n\n"
        "    def forward(self, x):\n"
        "        return norm(self.linear(self.inner(x))).split({n})[0]\n"
    )
    # Each block holds another, and every tenth starts anew.
    blocks = {n: layer.format(n=n, before=n - 1 if n % 10 else n + 1) for n in range(size)}
    return {
        "__init__.py": "",
        "shared.py": f"{IMPORT}def norm(x):\n    return x / x.max(dim=1)[0]\n",
        **{f"block_{n}.py": f"import torch\n{text}" for n, text in blocks.items()},
    }


def nesting(size):
    return function(f"x = {'torch.max(' * size}x{f', y{n})' * size}" for n in range(50))


def operators(size):
    return function(f"x = x{f' + y{n} // x' * size}" for n in range(10))


def methods(size):
    return function(f"x = x{f'.split({n + 1})[0].view(-1)' * size}" for n in range(10))


# Each with the smaller of its two sizes. Python allows 200 levels of calls, also once ported.
SHAPES = {lines: 2, findings: 1000, files: 200, nesting: 19, operators: 150, methods: 19}
