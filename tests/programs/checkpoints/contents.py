"""What the checkpoints hold. This runs on torch as it is, and on Paddle once it is ported."""

import argparse
import collections
import dataclasses

import numpy as np
import torch
from torch import nn


@dataclasses.dataclass
class Settings:
    name: str
    scale: object


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(2))


def network():
    model = nn.Sequential(nn.Linear(3, 3), nn.BatchNorm1d(3), nn.Linear(3, 3))
    model[2].weight = model[0].weight
    return model


def plain():
    """Everything here loads without `weights_only=False`."""
    numbers = torch.arange(24).reshape(2, 3, 4)
    grid = torch.arange(12.0).reshape(3, 4)
    return {
        "dtypes": [numbers.to(dtype) for dtype in every_dtype()],
        "views": [grid, grid[1], grid.t(), grid[1:, ::2], grid[2, 3], grid[:0]],
        "lone views": [(grid + 1).t()[1:], (grid + 2)[:, 1:2].expand(3, 5)],
        "parameters": [nn.Parameter(grid + 3), nn.Parameter(numbers + 1, requires_grad=False)],
        "tracked": torch.ones(2, requires_grad=True),
        "described": [grid.shape, torch.bfloat16, torch.device("cpu"), torch.device("cuda", 1)],
        "python": [1, 2.5, None, "文字", b"\xff", (1,), {2}, 1j, collections.Counter(a=1)],
    }


def every_dtype():
    floats = [torch.float32, torch.float64, torch.float16, torch.bfloat16]
    integers = [torch.int64, torch.int32, torch.int16, torch.int8, torch.uint8]
    return [*floats, *integers, torch.bool, torch.complex64, torch.complex128]


def trusted():
    options = argparse.Namespace(rate=np.float64(0.5), mean=np.arange(3))
    return [options, Settings("a", torch.ones(2))]


def describe(value):
    """The same JSON for equal values on either framework."""
    if isinstance(value, torch.Tensor):
        data = value.detach()
        numbers = data.to(torch.complex128 if data.is_complex() else torch.float64)
        kind = [describe(value.dtype), isinstance(value, nn.Parameter), value.requires_grad]
        return [*kind, list(value.shape), str(numbers.numpy().tolist())]
    if isinstance(value, torch.dtype):
        return str(value).rpartition(".")[2]
    if isinstance(value, torch.Size):
        return ["Size", *value]
    if isinstance(value, torch.device):
        return ["device", value.type, value.index]
    if isinstance(value, dict):
        return [type(value).__name__, [[key, describe(item)] for key, item in value.items()]]
    if isinstance(value, list | tuple):
        return [type(value).__name__, *map(describe, value)]
    if isinstance(value, argparse.Namespace | Settings):
        return [type(value).__name__, describe(vars(value))]
    return repr(value)
