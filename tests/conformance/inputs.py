"""The inputs that the cases of torch's top-level functions share."""

import functools

import numpy as np

from tests.conformance.case import array, bools, floats, ints, using

case = using(
    x=floats(2, 3),
    y=floats(2, 3),
    unit=floats(2, 3, low=0.1, high=0.9),
    double=floats(2, 3, dtype="float64", low=0.1, high=0.9),
    scalar=floats(),
    v=floats(3),
    w=floats(3),
    square=floats(3, 3),
    cube=floats(2, 3, 4),
    ties=array([[1.0, 1.0, 0.0], [0.0, 2.0, 2.0]], grad=True),
    z=floats(2, 3, dtype="complex64"),
    frozen=floats(2, 3, low=0.1, high=0.9, grad=False),
    into=floats(2, 3, grad=False),
    i=ints(2, 3, low=1),
    i32=ints(2, 3, low=1, dtype="int32"),
    pixels=ints(2, 3, low=100, high=200, dtype="uint8"),
    mask=bools(2, 3),
    order=array([2, 0, 1]),
    two=array(2),
    table=np.arange(6.0).reshape(2, 3),
    # Values that the binary cannot see, for arguments that only have one value on a CPU.
    unset=None,
    off=False,
)

# For a case whose code shows a dtype that the API is not normally given.
shown = functools.partial(case, respell=False)
