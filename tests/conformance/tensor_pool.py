"""The inputs that cases of tensor methods share."""

from tests.conformance.case import array, bools, floats, ints, using

case = using(
    x=floats(2, 3, 4),
    y=floats(2, 3, 4),
    p=floats(2, 3, 4, low=0.1, high=0.9),
    d=floats(2, 3, 4, dtype="float64"),
    n=floats(2, 3, 4, grad=False),
    a=floats(3, 4),
    s=floats(3, 3),
    v=floats(4),
    w=floats(4),
    o=floats(),
    i=ints(2, 3, 4, low=1),
    k=ints(2, 3, 4, high=2),
    j=array([1, 0]),
    m=bools(2, 3, 4),
)
