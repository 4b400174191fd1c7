"""Constructors."""

import numpy as np

from tests.conformance.case import array
from tests.conformance.inputs import case

PLACED = "dtype=torch.float64, device='cpu', requires_grad=True, pin_memory=off"
FORMAT = "memory_format=torch.contiguous_format"
SIZES = ["2, 3", "(2, 3)", "3", "()", "0", "x.shape", "*x.shape", "two, 3", "np.int64(2), 3"]
COMPARE = {"zeros": "values", "ones": "values", "empty": "shape", "rand": "shape", "randn": "shape"}


def sized(name, compare):
    for size in SIZES:
        yield case(f"torch.{name}({size})", compare=compare)
    yield case(f"torch.{name}(n, 3, device=x.device)", n=np.int64(2), compare=compare)
    yield case(f"torch.{name}(2, 3, {PLACED})", compare=compare)
    yield case(f"torch.{name}(2, 3, layout=unset, {PLACED})", compare=compare)
    yield case(f"torch.{name}(2, 3, out=into)", compare=compare)
    yield case(f"torch.{name}_like(x), torch.{name}_like(double)", compare=compare)
    yield case(f"torch.{name}_like(x, {PLACED}, {FORMAT})", compare=compare)
    yield case(f"torch.{name}_like(x, layout=unset)", compare=compare)


def made(call):
    yield case(f"torch.{call})")
    yield case(f"torch.{call}, {PLACED})")
    yield case(f"torch.{call}, out=target)", target=array([0.0] * 3))


CASES = [
    *(each for name, compare in COMPARE.items() for each in sized(name, compare)),
    case("torch.zeros(2, dtype=int), torch.ones(2, dtype=bool), torch.zeros_like(mask)"),
    case(f"torch.empty(2, {FORMAT})", compare="shape"),
    *made("full((3,), 1.5"),
    case("torch.full((2,), 1), torch.full([2], True), torch.full((), float('-inf'))"),
    case("torch.full((2,), two), torch.full((2,), np.int64(3)), torch.full((2,), 2**60 + 1)"),
    case("torch.full((2,), 1.7, dtype=torch.long, layout=unset)"),
    case("torch.full_like(i, 2.7), torch.full_like(x, float('nan')), torch.full_like(x, two)"),
    case(f"torch.full_like(x, 0.1, {PLACED}, {FORMAT})"),
    case("torch.full_like(x, 2, layout=unset)"),
    case("torch.eye(3), torch.eye(2, 3, device=x.device, requires_grad=True)"),
    case("torch.eye(3, dtype=torch.bool), torch.eye(2, dtype=torch.uint8)"),
    case(f"torch.eye(2, 3, layout=unset, {PLACED})"),
    case("torch.eye(2, 3, out=into)"),
    *made("arange(3."),
    *made("arange(0, 1.5, 0.5"),
    case("torch.arange(5), torch.arange(5, 0, -2), torch.arange(2, 2), torch.arange(0.5, 3)"),
    case("torch.arange(1, 1.3, 0.1), torch.arange(0, 6.28, 0.01)"),
    case("torch.arange(two), torch.arange(0, 7, two), torch.arange(0, two, 0.5)"),
    case("torch.arange(0, 8, 2, dtype=torch.float32, layout=unset)"),
    *made("linspace(0, 1, 3"),
    case("torch.linspace(0, 10, 4, dtype=torch.long), torch.linspace(-1, two, steps=1)"),
    case("torch.linspace(-4.3, 9.9, 7, dtype=torch.int32), torch.linspace(0, 9, 4, layout=unset)"),
    case("torch.linspace(0, 999, 50, dtype=torch.long), torch.linspace(0, 1, two)"),
    case("torch.linspace(x.min(), x.max(), 4), torch.linspace(0, double.max(), 3)"),
    case(
        "torch.linspace(0.1, 0.7, 5, dtype=torch.float64), torch.linspace(0, 1j, 3, layout=unset)"
    ),
    *made("logspace(0, 1, 3"),
    case("torch.logspace(-2, 2, 5, 2, device='cpu', requires_grad=True), torch.logspace(1, 2, 1)"),
    case("torch.logspace(0, 1, 3, layout=unset)"),
    case("torch.range(1, 3, dtype=torch.float64, device='cpu', requires_grad=True)"),
    case(
        "torch.range(0, 1, 0.1), torch.range(1, 1.3, 0.1), torch.range(0, 5, 2), torch.range(1, 1)"
    ),
    case("torch.range(1, 3, out=target)", target=array([0.0] * 3)),
    case("torch.range(1, 3, layout=torch.strided)"),
    case("torch.range(0, 1, 0.3), torch.range(5, 0, -2), torch.range(1, two, dtype=torch.long)"),
    case("torch.scalar_tensor(1.5), torch.scalar_tensor(2), torch.scalar_tensor(True)"),
    case(f"torch.scalar_tensor(two, layout=unset, {PLACED})"),
    *(
        case(f"{name}((2, 3), (1, 0), layout=unset, {PLACED})", compare="shape")
        for name in ("torch.empty_strided", "torch.empty_permuted", "x.new_empty_strided")
    ),
    case("torch.tensor(1), torch.tensor([[1, 2.5]]), torch.tensor([]), torch.tensor([True])"),
    case(f"torch.tensor([0.1, 0.2], {PLACED})"),
    case(f"torch.tensor(table, {PLACED})"),
    case("torch.tensor([table, table]), torch.tensor([np.float64(2)]), torch.tensor(np.int32(1))"),
    case("torch.tensor([x[0, :1], x[1, :1]]), torch.tensor([scalar, 1.0]), torch.tensor(x)"),
    case("torch.tensor(range(3)), torch.tensor(x.shape), torch.tensor([1], dtype=float)"),
    case("torch.tensor(numbers), torch.tensor(numbers, dtype=torch.uint8)", numbers=[[1, 2]]),
    case("copy = torch.tensor(table); copy[0] = 7; copy"),
    case("torch.as_tensor([1, 2.5]), torch.as_tensor(3, dtype=torch.float64, device='cpu')"),
    case("torch.as_tensor(x), torch.as_tensor(y, dtype=torch.float64, device=x.device)"),
    case("torch.as_tensor(x, dtype=torch.long), torch.as_tensor([table])"),
    case("shared = torch.as_tensor(table); shared[0] = 7; shared"),
    case("shared = torch.as_tensor(frozen); shared[0] = 7; shared"),
    case("shared = torch.from_numpy(table.T); shared[0] = 7; shared * 2"),
    case("shared = torch.from_numpy(table); table[0] = 7; shared + 1"),
    case("torch.from_numpy(table[:, ::2] > 2), torch.from_numpy(table[:0])"),
    case("torch.from_numpy(np.array(2)), torch.from_numpy(np.frombuffer(b'ab', np.uint8))"),
    case("torch.sum(torch.from_numpy(table[:, 1:]) @ torch.from_numpy(table.T[1:] * 2))"),
    case(
        "torch.asarray(x), torch.asarray(y, copy=True), torch.asarray([1, 2]), torch.asarray(2.5)"
    ),
    case("torch.asarray(table, dtype=torch.float32, device='cpu', requires_grad=True)"),
    case("torch.asarray(table)[0] = 7; torch.asarray(table, copy=True)[1] = 7"),
    case("torch.asarray(bytearray(b'abcd'), dtype=torch.int16)"),
    case("torch.asarray(x, copy=True, requires_grad=False)"),
    case("""
        data = bytearray(b'abcdefgh')
        torch.frombuffer(data, dtype=torch.int16, count=2, offset=2)[0] = 7
        halves = torch.frombuffer(data, dtype=torch.bfloat16)
        halves, torch.frombuffer(bytes(data), dtype=torch.float32, requires_grad=True)
    """),
    case("""
        import tempfile
        with tempfile.TemporaryDirectory() as folder:
            path = folder + '/items'
            torch.from_file(path, True, 4)[1] = 7
            torch.from_file(path, size=4)[2] = 7
            kept = torch.from_file(path, size=3, dtype=torch.int32, device='cpu', layout=unset)
            kept = kept, torch.from_file(path, pin_memory=off, requires_grad=off)
        kept
    """),
    case(
        "torch.from_dlpack(table)[0] = 7; torch.from_dlpack(table, device='cpu', copy=True)[1] = 7"
    ),
    case("torch.from_dlpack(torch.to_dlpack(frozen)), torch.from_dlpack(into)"),
    case(f"torch.clone(x), torch.clone(y, {FORMAT})"),
]
