"""Random sampling."""

from tests.conformance.case import array
from tests.conformance.cases.torch_creation import FORMAT, PLACED
from tests.conformance.inputs import case

SEEDED = "generator=torch.Generator().manual_seed(1)"
FILLS = [
    "cauchy_(1, 2",
    "exponential_(2",
    "geometric_(0.3",
    "log_normal_(0.5, 0.7",
    "random_(-2, 5",
]


def drawn(code):
    return case(code, compare="distribution", blank=array([[0.0] * 150] * 150))


CASES = [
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
    case("""
        own = torch.Generator()
        seed = own.seed()
        state, twin = own.get_state(), own.clone_state()
        first = torch.rand(4, generator=own)
        again = torch.rand(4, generator=own.set_state(state))
        same = torch.equal(first, again), torch.equal(first, torch.rand(4, generator=twin))
        same, state.dtype, own.device, twin.initial_seed() == seed
    """),
    case("torch.Generator().get_offset()", expect="none"),
    *(drawn(f"torch.{name}_like(blank, {SEEDED})") for name in ("rand", "randn")),
    drawn(f"torch.randint_like(blank, -2, 3, {SEEDED}, {PLACED}, layout=unset, {FORMAT})"),
    drawn("torch.normal(1, 2, (200, 200)), torch.normal(blank + 1, blank[0] + 2)"),
    drawn(f"torch.normal(1, 2, (200, 200), {SEEDED}, {PLACED}, layout=unset)"),
    drawn("torch.normal(3.0, blank + 2), torch.normal(blank[0], blank + 2), torch.normal(blank)"),
    case("torch.normal(x, y * 0), torch.normal(1.0, unit * 0), torch.normal(double, 0.0)"),
    drawn(f"torch.poisson(blank + 3), torch.poisson(blank + 80, {SEEDED})"),
    case("torch.poisson(unit * 0)"),
    drawn(
        f"torch.binomial(blank + 7, blank + 0.3), torch.binomial(blank + 90, blank + 0.9, {SEEDED})"
    ),
    case("torch.binomial(unit * 0 + 3, frozen * 0 + 1)", compare="shape"),
    drawn(f"(blank + 0.3).bernoulli(), blank.long().bernoulli(0.8, {SEEDED})"),
    case("torch.bernoulli((frozen > 0.5).float().T), torch.poisson((torch.eye(2, 3) * 99).T) > 0"),
    *(drawn(f"blank.{call})") for call in FILLS),
    *(drawn(f"blank.{call}, {SEEDED})") for call in FILLS),
    *(case(f"new = into.clone(); new.data[:, 1].{call}); new != into") for call in FILLS),
    *(case(f"(x * 2).{call}) * 0 + y") for call in FILLS),
    drawn("blank.clone().cauchy_(), blank.clone().exponential_(), blank.log_normal_()"),
    drawn("blank.clone().random_(), blank.long().random_(), blank.bool().random_()"),
    drawn("blank.byte().random_(), blank.int().random_(7), blank.byte().random_(200, None)"),
]
