"""Constructors and random sampling."""

import numpy as np

from tests.conformance.case import array
from tests.conformance.inputs import case

PLACED = "dtype=torch.float64, device='cpu', requires_grad=True, pin_memory=off"
FORMAT = "memory_format=torch.contiguous_format"
SEEDED = "generator=torch.Generator().manual_seed(1)"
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
    case("torch.hann_window(8), torch.hann_window(1)"),
    case(f"torch.hann_window(7, False, {PLACED})"),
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
    case(f"torch.clone(x), torch.clone(y, {FORMAT})"),
    *(case(f"torch.{name}(200, 200)", compare="distribution") for name in ("rand", "randn")),
    *(case(f"torch.{n}(200, 200, {SEEDED})", compare="distribution") for n in ("rand", "randn")),
    case("torch.rand_like(torch.zeros(200, 200))", compare="distribution"),
    case("torch.randn_like(torch.zeros(200, 200))", compare="distribution"),
    case("torch.randint(5, (200, 200))", compare="distribution"),
    case("torch.randint(-3, 5, (200, 200), device='cpu')", compare="distribution"),
    case("torch.randint(2**32, (200, 200))", compare="distribution"),
    case("torch.randint(2**40, 2**62, (200, 200))", compare="distribution"),
    case(f"torch.randint(1, 4, (200, 200), {SEEDED}, {PLACED})", compare="distribution"),
    case("torch.randint(0, two, (), layout=unset)", compare="shape"),
    case("torch.randint(5, (2, 3), out=i)", compare="shape"),
    case("torch.sort(torch.randperm(9)).values"),
    case(f"torch.sort(torch.randperm(9, {SEEDED}, layout=unset, {PLACED})).values.detach()"),
    case("torch.randperm(3, dtype=torch.int32, device='cpu'), torch.randperm(0)", compare="shape"),
    case("torch.randperm(3, out=order)", compare="shape"),
    case("torch.multinomial(unit[0], 20000, True)", compare="distribution"),
    case(f"torch.multinomial(unit, 20000, True, {SEEDED})", compare="distribution"),
    case("torch.sort(torch.multinomial(unit, 3)).values"),
    case("torch.multinomial(frozen, 3, out=i)", compare="shape"),
    case("torch.bernoulli(torch.full((200, 200), 0.3))", compare="distribution"),
    case(f"torch.bernoulli(torch.zeros(200, 200), 0.8, {SEEDED})", compare="distribution"),
    case("torch.bernoulli(unit * 0 + 1), torch.bernoulli(frozen * 0, out=into)"),
    case("""
        torch.manual_seed(3)
        first = torch.rand(4)
        torch.manual_seed(3)
        torch.equal(first, torch.rand(4)), torch.equal(first, torch.rand(4))
    """),
    case("""
        own = torch.Generator(device='cpu')
        own.manual_seed(5)
        first, second = torch.randn(4, generator=own), torch.randn(4, generator=own)
        torch.rand(1)
        again = torch.randn(4, generator=own.manual_seed(5))
        torch.equal(first, again), torch.equal(first, second), own.initial_seed()
    """),
    case("""
        torch.manual_seed(3)
        first = torch.rand(4)
        torch.manual_seed(3)
        own = torch.Generator().manual_seed(1)
        torch.rand(4, generator=own)
        torch.equal(first, torch.rand(4)), isinstance(own, torch.Generator)
    """),
    case("torch.Generator('cuda')", runs=False),
    case("torch.randn_like(x, generator=torch.Generator())", expect="none"),
]
