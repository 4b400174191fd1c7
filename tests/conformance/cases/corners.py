"""Dtypes and arguments that the code shows, and for which Paddle's own call is wrong."""

from tests.conformance.case import floats, ints, using

case = using(x=floats(4, 6), p=floats(4, 6, low=0.05, high=0.95), j=ints(4, 6, high=6))

SHORT_INTEGER_CALLS = [
    "u.clamp(0, 50), u.clip(max=50), torch.clamp(u, 20), torch.clip(u, 20), u.clamp_(20, 50)",
    "u.tril(), u.triu(1), torch.tril(u, -1), torch.triu(u)",
    "u.flip(1), torch.flip(u, [1]), u.roll(1), torch.roll(u, (1, 2), (0, 1))",
    "torch.unique(u), torch.equal(u, u), u.equal(u + 1)",
]

CASES = [
    case(f"u = (j * 20).{cast}(); {calls}", respell=False)
    for calls in SHORT_INTEGER_CALLS
    for cast in ("byte", "short")
]
CASES += [
    case(f"w = torch.zeros(4, 6); w.{first}; w.index_add_(0, torch.arange(4), p); w")
    for first in ("scatter_add_(1, j, x)", "scatter_(1, j[:, :1], x)")
]
CASES += [
    case("x.to(), x.to(non_blocking=True), x.to(None)"),
    case("torch.linspace(0, 1j, 5), torch.linspace(1j, 2, 3)", respell=False),
    case("m = x > 0; torch.any(m, ()), torch.all(m, ()), m.any(dim=()), m.all([])", respell=False),
    case("torch.logit(p, 0.6), torch.special.logit(p, 0.6), p.logit(0.6)", respell=False),
    case("torch.logit_(p.clone(), 0.6), p.clone().logit_(0.6)", respell=False),
    case("torch.logit(p, 0.2), torch.special.logit(p), torch.logit_(p.clone(), 0.2)"),
    case("opaque(p).logit(0.2), opaque(p.clone()).logit_(0.2)"),
    case("torch.log_softmax(x, 1, torch.float64), torch.relu(x), torch.heaviside(j, j)"),
    case("torch.special.modified_bessel_i0(x), torch.special.modified_bessel_i1(x)"),
]
