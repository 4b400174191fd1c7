"""The inputs that the cases of torch.distributions share, and the members of its classes."""

import re

import numpy as np

from tests.conformance.case import array, floats, using
from tests.conformance.data import torch_api

PREFIX = "torch.distributions."
_ROOTS = np.random.default_rng(0).normal(size=(2, 3, 3))
_COVARIANCES = _ROOTS @ _ROOTS.transpose(0, 2, 1) + np.eye(3)

_case = using(
    x=floats(2, 3),
    y=floats(3),
    real=floats(4, 1, 3),
    a=floats(2, 3, low=1.2, high=3),
    b=floats(3, low=1.2, high=3),
    positive=floats(4, 1, 3, low=0.2, high=3),
    p=floats(2, 3, low=0.1, high=0.9),
    q=floats(3, low=0.1, high=0.9),
    unit=floats(4, 1, 3, low=0.05, high=0.95),
    double=floats(2, 3, low=0.1, high=0.9, dtype="float64"),
    bits=array([[[0.0, 1.0, 1.0]], [[1.0, 0.0, 0.0]]]),
    counts=array([[[0.0, 1.0, 3.0]], [[2.0, 2.0, 0.0]]]),
    classes=array([[0], [2], [1]]),
    hot=array([[[0.0, 1.0, 0.0]], [[0.0, 0.0, 1.0]]]),
    shares=array([[[0.25, 0.25, 0.5]], [[0.125, 0.5, 0.375]]], grad=True),
    cov=array(_COVARIANCES, "float32", grad=True),
    tril=array(np.linalg.cholesky(_COVARIANCES[0]), "float32", grad=True),
    corr=array([[1.0, 0.0, 0.0], [0.6, 0.8, 0.0], [0.48, -0.64, 0.6]], grad=True),
    factor=floats(3, 2),
    edges=array([0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0]),
    chances=array([0.0, 0.25, 0.5, 0.75, 1.0]),
)


def case(code, **options):
    """A case in which `D.` and `C.` stand for torch.distributions and its constraints."""
    code = re.sub(r"\bC\.", "D.constraints.", code)
    return _case(re.sub(r"\bD\.", PREFIX, code), **options)


def listed(kind):
    """The names of one kind under torch.distributions, without second paths."""
    names = (name for name, api in torch_api().items() if api.get("kind") == kind)
    return [name.removeprefix(PREFIX) for name in names if name.startswith(PREFIX)]
