"""Calls that need no helper where the code shows enough, and their neighbours that still do."""

from tests.conformance.tensor_pool import case

SCALED = ["mul_(0.1)", "mul_(-3)", "add_(0.1)", "add_(2)", "div_(3)", "div_(-0.7)"]
CLAMPED = ["clamp_(min=0.3)", "clamp_(max=-0.2)", "clamp_(0.0)"]
OPTIONS = ["{'device': device, 'dtype': dtype}", "dict(dtype=dtype, requires_grad=False)"]
# Each is the body of `rest`, which a function under `no_grad` calls.
RESTS = ["return t * 2", "return halve(t, depth - 1) if depth else t * 2"]

CASES = [
    *(
        case(f"z = {value}; same = z.{call} is z; z, z * z, same")
        for call in SCALED + CLAMPED
        for value in ("x * 1", "d * 1", "o * 1")
    ),
    *(case(f"a.data.{call}; x.data.mT.{call}; a, x") for call in SCALED + CLAMPED),
    *(case(f"with torch.no_grad():\n    a.{call}\n    x[:, 1].{call}\na, x") for call in SCALED),
    case("i.mul_(3).add_(2**40 + 1), m.mul_(True), k.to(torch.uint8).add_(200).mul_(2)"),
    case("import math; n.div_(0), a.data.mul_(math.sqrt(2)), v.data.add_(math.floor(2.5))"),
    case("with torch.no_grad():\n    n.copy_(x).add_(y)\nn, n.requires_grad"),
    case("x.to(d.dtype), d.to(dtype=x.dtype), x.to(y.dtype) is x, i.to(x.dtype) * x"),
    case("kind = d.dtype; torch.exp(x).to(kind), (x > 0).to(opaque(torch.float64))"),
    case("with torch.no_grad():\n    z = x.to(d.dtype), x.to(y.dtype), (x > 0).to(d.dtype)\nz"),
    case("steps = torch.arange(3); x * (x * 5).to(steps.dtype).float()", respell=False),
    case("mask = opaque(m); x * x.to(mask.dtype).float()", respell=False),
    case("x.sum().backward(); x.grad.shape, x.grad.dtype, x.grad.device == x.device"),
    *(
        case(f"""
            def make(size, device=None, dtype=None):
                options = {options}
                return (
                    torch.zeros(2, size, **options),
                    torch.ones((size, 1), **options),
                    torch.empty(size, **options).shape,
                    torch.arange(size, **options),
                    torch.full((size,), 2, **options),
                    torch.tensor([1, 2], **options),
                    x.new_zeros(size, **options),
                )

            make(3), make(2, "cpu", torch.float64), make(2, torch.device("cpu"), torch.int32)
        """)
        for options in OPTIONS
    ),
    case("""
        def spread():
            known = {'keepdim': True}
            return x.sum(1, **known), torch.softmax(x, **{'dim': 1})

        def changed():
            grown = {'dtype': torch.float64}
            grown['layout'] = torch.strided
            updated = {'dtype': torch.float64}
            updated.update(memory_format=torch.contiguous_format)
            renamed = {'size_average': False}
            return torch.ones(2, **grown), torch.ones_like(x, **updated), F.l1_loss(x, y, **renamed)

        spread(), changed()
    """),
    *(
        case(f"""
            def rest(t, depth):
                {rest}

            @torch.no_grad()
            def halve(t, depth):
                return rest(t / 2, depth)

            halve(x, 2), x * 2, torch.is_grad_enabled()
        """)
        for rest in RESTS
    ),
    case("""
        class Tree(nn.Module):
            def __init__(self, child=None):
                super().__init__()
                self.child = child

            @torch.no_grad()
            def forward(self, t):
                return t * 2 if self.child is None else self.child(t)

            @torch.no_grad()
            def total(self, t):
                return t * 2 if self.child is None else self.below(opaque(self.child), t)

            def below(self, child, t):
                return child.total(t)

        Tree(Tree())(x), Tree(Tree()).total(x), x * 2, torch.is_grad_enabled()
    """),
    case("""
        said = []
        (torch._assert(x.ndim == 3, 'in brackets'))
        torch._assert(True, said.append('evaluated'))
        for test in (x.ndim == 3, x.ndim == 2):
            try:
                torch._assert(
                    test
                    or x.ndim == 7,
                    f'{x.ndim} axes '
                    'are too many',
                )
            except AssertionError as error:
                said.append(str(error))
        said
    """),
    case(
        """
        layer = nn.Linear(60, 50)
        before, whole = layer.weight.detach(), nn.Parameter(torch.zeros(60, 90))
        nn.init.normal_(layer.weight, std=np.sqrt(0.5))
        nn.init.normal_(whole[:, 40:], 2)
        before, layer.weight, whole[:, 40:]
        """,
        compare="distribution",
    ),
]
CASES += [
    case(
        """
        seen = []
        for on in (0, 2, []):
            if on and not torch.jit.is_scripting() and not (torch.jit.is_tracing()):
                seen.append('and')
            if torch.jit.is_scripting() or not on:
                seen.append('or')
            if not torch.jit.is_scripting() and not torch.jit.is_tracing() and (on or seen):
                seen.append(1 if on or torch.jit.is_tracing() else 2)
        kept = 2 and not torch.jit.is_scripting(), 0 or torch.jit.is_tracing()
        seen, kept, torch.jit.is_scripting() or 0, not torch.jit.is_scripting() and 'right'
        """,
        respell=False,
    )
]
CASES += [
    case(code, respell=False)
    for code in (
        "rows = torch.arange(3); r, c = torch.meshgrid(rows, torch.arange(4), indexing='ij'); r, c",
        "k = torch.arange(2); torch.stack(torch.meshgrid(k, torch.arange(3), indexing='xy'))",
        "r, c = torch.meshgrid(torch.arange(3).float(), v, indexing='ij'); r * c",
        """
        @torch.inference_mode()
        def twice(t):
            return t * 2

        twice(x).clone(), x * 2
        """,
        """
        class Gated(nn.Module):
            def __init__(self, width: int, on=True):
                super().__init__()
                self.gain = nn.Parameter(torch.ones(width)) if on else None
                self.level = nn.Parameter(torch.ones(()))
                self.fc = nn.Linear(width, width)

            def forward(self, t):
                parts = self.gain.view(1, -1), self.level.view(1, -1), self.fc.bias.view(-1)
                return parts, F.normalize(self.fc(t), dim=-1), F.normalize(self.level, dim=-1)

        same_weights(Gated(4))(x)
        """,
    )
]
