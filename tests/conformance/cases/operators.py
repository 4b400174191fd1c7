"""Operators on mixed dtypes, and augmented assignments, which must reach every other name."""

from tests.conformance.case import Case, bools, floats, ints

PROGRAMS = {
    """
    out = torch.abs(x)
    out {sign} y
    out
    """: "safe",
    """
    first = torch.abs(x)
    second = first
    second {sign} y
    first
    """: "safe",
    """
    with torch.no_grad():
        for p in opaque([x, 3.0]):
            p {sign} 0.5
    p
    """: "safe",
    """
    w = torch.tensor([1.0, 2.0], requires_grad=True)
    (w * w).sum().backward()
    with torch.no_grad():
        w {sign} 0.1 * w.grad
    w.detach(), w.requires_grad, w.grad
    """: "safe",
    """
    m = same_weights(nn.Linear(3, 2))
    with torch.no_grad():
        m.weight {sign} y
        m.bias[0] {sign} 2
        m.bias.data {sign} 3
        for p in m.parameters():
            p {sign} 0.5
    m(x)
    """: "safe",
    """
    base = torch.ones(3, 2)
    column = base[:, 0]
    column {sign} 10
    base
    """: "review",
}

INTEGER_PROGRAMS = {
    """
    out = torch.arange(4, 7)
    out {sign} k
    out
    """: "safe",
    """
    first = torch.arange(4, 7)
    second = first
    second {sign} k
    first
    """: "safe",
    """
    whole = torch.arange(4, 7)
    with torch.no_grad():
        for item in opaque([whole, 3]):
            item {sign} 2
    whole, item
    """: "safe",
    """
    base = torch.arange(6).reshape(3, 2)
    column = base[:, 0]
    column {sign} 2
    base
    """: "review",
}

INPUTS = {"x": floats(2, 3), "y": floats(2, 3, low=0.5, high=2)}
# Respelling would hide that the target is a tensor, and then the statement is left as it is.
CASES = [
    Case(program.format(sign=sign), expect=expect, respell=False, **INPUTS)
    for program, expect in PROGRAMS.items()
    for sign in ("+=", "-=", "*=", "/=")
]
CASES += [
    Case(program.format(sign=sign), expect=expect, respell=False, k=ints(3, low=1, high=4))
    for program, expect in INTEGER_PROGRAMS.items()
    for sign in "&= |= ^= <<= >>= **= //= %=".split()
]
CASES += [
    Case(f"k = torch.arange(6); k {sign} 3, k {sign} (k + 1), (k > 2) {sign} True", respell=False)
    for sign in "&|^"
]
CASES += [
    Case(
        f"k = torch.arange(1, 4); z = y.float(); k {sign} z, z {sign} k, k {sign} k, z {sign} 2",
        y=INPUTS["y"],
        respell=False,
    )
    for sign in "+ - * / % ** == != < <= > >=".split()
]
CASES += [
    Case(f"k = torch.arange(1, 4); k {sign} (k > 0), (k > 1) {sign} k, k {sign} k", respell=False)
    for sign in "+ * / // & | ^".split()
]
CASES += [
    Case(f"z = torch.exp(x); z {sign} torch.arange(1, 4); z", respell=False, x=INPUTS["x"])
    for sign in ("+=", "-=", "*=", "/=")
]
CASES += [
    Case("x * (x > 0), (x > 0) * x, (x > 0) * 2, (x > 0) * opaque(0.5), x * 1j", x=INPUTS["x"]),
    Case("torch.arange(4).unsqueeze(1) * torch.exp(x[0])", respell=False, x=INPUTS["x"]),
    Case(
        "torch.arange(3) + torch.cos(x), torch.arange(3).byte() * (x > 0)",
        respell=False,
        x=INPUTS["x"],
    ),
    Case("n = opaque(3); torch.ones(1), (n > 2) * n, opaque([1]) * (n > 2)"),
    Case("k = torch.arange(4); k &= k > 1; k", respell=False),
]

# What only a name or a habit suggests is ported so that it is right either way.
MIXED = [
    "x * mask, mask * x, (x * mask).sum(1) / mask.sum(1)",
    "x / mask.sum(1, keepdim=True).clamp(min=1)",
    "(mask == (x > 0)).sum() / 6, mask.sum() + 1e-8, x.sum() / mask.sum(), (1 - mask.long()) * x",
    "x.sum(1) / lengths, x * ~mask, x * (mask & (x > 0)), mask.unsqueeze(-1) * x[..., None]",
    "n = opaque(3); pos = torch.arange(n)[:, None]; pos * torch.exp(torch.arange(0, n, 2) * -0.1)",
    "steps = opaque(lengths); steps[:, None] * torch.exp(-torch.arange(3))[None]",
    "z = torch.exp(x); keep = z > 1; z * keep, keep + z, z / z.argmax(0).add(1), z.argmax(0) - z",
    "z = torch.exp(x); z *= z.detach() > 1; z += torch.arange(3); z",
    "z = torch.exp(x); torch.where(z > 1, 1, 0) * z, torch.cat([z > 1, z > 2]) * z[0]",
    "done = opaque(mask); times = opaque(lengths); x * done, times[:, None] * torch.exp(x)",
    "gone = opaque(mask); x.masked_fill(~gone, 0), gone * torch.exp(x), (x + 1) * (gone)",
    "steps = opaque(lengths); freqs = steps * opaque(x[:, 0]); freqs",
    "a, b = torch.meshgrid(torch.arange(2), torch.arange(3), indexing='ij'); a + x.view(2, 3), b",
    "k = torch.arange(3); torch.stack(torch.meshgrid([k, k], indexing='ij')) * x.view(2, 1, 3)",
    "a, b = torch.arange(6).chunk(2); a * x.view(2, 3), b",
    "labels = opaque(lengths); torch.round(torch.exp(x[:, 0])) == labels",
    "x.type(torch.LongTensor) * torch.exp(x), torch.ones(3, dtype=torch.long) * torch.exp(x)",
    "k = torch.arange(3); k.int() + k, k == k.to(torch.int32), (x[0] > 0) == k, k * (k > 0).any(0)",
]
CASES += [
    Case(code, respell=False, x=INPUTS["x"], mask=bools(2, 3), lengths=ints(2, low=1))
    for code in MIXED
]
CASES += [
    Case(
        f"z = torch.exp(x); z {sign} opaque(k).long(); z",
        respell=False,
        x=INPUTS["x"],
        k=ints(3, low=1),
    )
    for sign in ("+=", "-=", "*=", "/=")
]
CASES += [
    Case(
        """
        class Mixer(nn.Module):
            def __init__(self):
                super().__init__()
                self.register_buffer("table", torch.ones(2, 3, 3))

            def forward(self, t):
                return t @ self.table

        Mixer()(opaque(x))
        """,
        respell=False,
        x=floats(4, 2, 2, 3),
    ),
    Case("x * mask, mask * x", respell=False, x=INPUTS["x"], mask=floats(2, 3, dtype="float64")),
    Case(
        "h = torch.abs(x); seen = [h]; h += 1; before = h; h *= 2; seen, before",
        respell=False,
        x=INPUTS["x"],
    ),
    Case(
        "q = x.view(2, 1, 1, 3); k = y.view(2, 3, 1); q @ k, k @ q, q @ y.t()",
        respell=False,
        **INPUTS,
    ),
]
