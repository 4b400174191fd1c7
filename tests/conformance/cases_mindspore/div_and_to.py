"""The examples of MindSpore's own comparison pages, and the corners around them."""

from tests.conformance.case import Case, array, floats, ints

_VECTORS = """
x = torch.tensor(np.array([1, -3, 8, 9]), dtype=torch.float32)
y = torch.tensor(np.array([3, -2, -7, 5]), dtype=torch.float32)
"""
_BATCH = """
rows = [np.arange(1, 7).reshape(2, 3), np.arange(-7, -1).reshape(2, 3)]
x = torch.tensor(np.array([rows]), dtype=torch.float32)
y = torch.tensor(np.ones((2, 3)), dtype=torch.float32)
"""
_INPUT = """
input_np = np.linspace(-9, 9, 120).reshape(2, 3, 4, 5).astype(np.float32)
input_x = torch.tensor(input_np)
"""
_LARGE = {"i": array([16777217, -(2**62) - 1, 2**53 + 1, -7]), "j": array([1, 3, -1, 2])}

CASES = [
    Case(_VECTORS + "torch.div(x, y, rounding_mode='trunc').detach().numpy()"),
    Case(_VECTORS + "torch.div(x, y, rounding_mode='floor').detach().numpy()"),
    Case(_BATCH + "torch.div(x, y).detach().numpy()"),
    Case(_INPUT + "dtype = torch.int32\noutput = input_x.to(dtype)\noutput, output.dtype"),
    Case(_INPUT + "device = torch.device('cpu')\nout = input_x.to(device)\nout, out.device"),
    Case(_INPUT + "input_y = torch.tensor(input_np).type(torch.int64)\ninput_x.to(input_y)"),
    Case(
        "torch.div(i, j, rounding_mode='trunc'), torch.div(i, j, rounding_mode='floor')", **_LARGE
    ),
    Case("torch.remainder(i, j), torch.fmod(i, j), i.floor_divide(j)", **_LARGE),
    Case(
        """
        try:
            torch.div(i, 0, rounding_mode='floor')
            raised = False
        except RuntimeError:
            raised = True
        raised
        """,
        i=ints(3),
    ),
    Case("x.to(torch.int64) * x, x.long() * x, x.bool() * x, x.to(torch.float64)", x=floats(2, 3)),
    Case("x.to('cpu:0', torch.float64, non_blocking=True), x.to(x.device)", x=floats(2)),
    Case("y = x.to('cpu', copy=True)\ny.zero_()\nx, y", x=floats(2, grad=False)),
]
