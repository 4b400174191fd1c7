"""Small torch programs whose kind of port is known."""

import json

PLAIN = "import torch\n\ny = torch.abs(x)\n"
PLAIN_PORTED = "import paddle\n\ny = paddle.abs(x)\n"
NO_REWRITE = "import torch\n\ny = torch.abs(x)\nz = torch.no_such_function(y)\n"
LINEAR = "import torch\n\nlayer = torch.nn.Linear(3, 2)\n"
CONV = "import torch\n\nlayer = torch.nn.Conv2d(3, 2, 1)\n"
HELPERS = "torchport_helpers.py"

LARGEST = "def largest(x):\n    return x.max(0)\n"
CALLER = "import torch\nfrom util import largest\n\nlargest(torch.ones(4))\n"
COMMON = "import torch\nimport torch.nn as nn\nfrom torch import cat\n"

MODEL = '''"""A small network. 一个小网络 🙂"""
import torch
import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.conv = nn.Conv2d(3, width, 3)  # 卷积
        self.head = nn.Linear(width, 2)

    def forward(self, x: torch.Tensor):
        名字 = "🙂é"; y = F.relu(self.conv(x))
        left, right = y.split(2, 1)
        y = torch.cat(
            [torch.abs(left), right],
            dim=1,
        )
        print(f"{名字} {torch.sum(y)}", torch.no_such_function(y))
        return self.head(y.mean((2, 3)))
'''


def helper_count(text, name):
    return text.splitlines().count(f"# torchport helper: {name}")


def notebook(*sources, language="python"):
    """An .ipynb of these code cells, laid out as Jupyter writes it."""
    output = {"name": "stdout", "output_type": "stream", "text": ["torch.abs(x)\n"]}
    cell = {"cell_type": "code", "execution_count": 1, "metadata": {}, "outputs": [output]}
    content = {
        "cells": [{**cell, "source": source.splitlines(keepends=True)} for source in sources],
        "metadata": {"language_info": {"name": language}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"
