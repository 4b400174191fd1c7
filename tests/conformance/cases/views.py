"""Strides, diagonals, axes, cuts and the copying forms of views."""

from tests.conformance.tensor_pool import case

# Each is (name, receiver, arguments), and is called as a function and as a method.
BOTH = [
    ("as_strided", "x[1:].mT", "(2, 3), (1, 1)"),
    ("as_strided", "x[1]", "(3, 2), (4, 1), 6"),
    ("as_strided", "n[1, 1:]", "(2, 2), (1, 2)"),
    ("as_strided_scatter", "x[1]", "s[1:], (2, 3), (1, 4)"),
    ("diag_embed", "x[1:].mT", "-1, 2, 0"),
    ("diagonal_scatter", "x.mT", "y[:, 0, :2], 1, 1, 2"),
    ("diagflat", "a.T[1:]", "1"),
    ("select_scatter", "x[1:].mT", "v[None], -1, 1"),
    ("select_scatter", "x", "a, 0, j[0]"),
    ("slice_scatter", "x[1:].mT", "y[1:].mT[:, 2:], -2, -9, 9, 2"),
    ("slice_scatter", "x", "y[1:], start=1"),
    ("tensor_split", "x[1:].mT", "[3, 1, -1, 9], 1"),
    ("vsplit", "x", "[1]"),
    ("hsplit", "v", "2"),
    ("hsplit", "x", "[2]"),
    ("dsplit", "x", "2"),
    ("dsplit", "x", "[1, 2]"),
    ("unsafe_split_with_sizes", "x", "[1, 2], 1"),
    ("select", "x[1:].mT", "-1, j[0]"),
    ("rot90", "x[1:]", "-1, (2, 1)"),
    ("movedim", "o", "0, -1"),
    ("moveaxis", "x", "[-1, 0], [0, -1]"),
    ("moveaxis", "x", "1, -1"),
    ("movedim", "x", "1, -1"),
    ("rot90", "x", "4"),
    ("swapdims", "x", "0, 2"),
    ("swapdims", "x", "0, -1"),
    ("swapaxes", "x", "0, -1"),
    ("narrow", "x", "2, j[0], j[0] + 1"),
    ("narrow_copy", "x", "2, j[0], j[0] + 1"),
    ("unsafe_chunk", "x", "j[0] + 1"),
    ("unsafe_split", "x", "j[0]"),
    ("adjoint", "torch.complex(x, y)", ""),
]

OPTIONS = "layout=opaque(None), pin_memory=opaque(False), requires_grad=opaque(False)"
# Calls that stay Paddle's own, on a view `z` that has an offset and gaps.
ON_A_VIEW = [
    "z.roll(1, 1), z.flip(1), z.tile(2, 1), z.repeat(1, 2, 1), z.repeat_interleave(2, 1)",
    "z.tril(), z[0].diag(), z[0, 1].diag(), z.diagonal(0, 1, 2), z.expand(2, -1, -1)",
    "torch.cat([z, z], 1), torch.stack([z, z], -1), torch.column_stack([z[0], z[0, :, 1]])",
    "z.unbind(1), z.split(2, 1), torch.split(z, 2, 1), z.squeeze(0), z.unsqueeze(2), z.ravel()",
    "z.masked_select(z > 0), z.masked_scatter(z > 0, z * 2), z.nonzero(), z.take(j)",
    "torch.combinations(z[0, 1]), torch.block_diag(z[0], z[0]), torch.meshgrid(z[0, 0], z[0, 1])",
]
IN_PLACE_ON_A_VIEW = """transpose_(1,2) squeeze_(0) unsqueeze_(1) triu_() fill_(2) zero_()
    scatter_(1,j[None,None],2.0) scatter_add_(1,j[None,None],n[:1,:1,:2]) index_fill_(1,j,2)
    masked_scatter_(z>0,n+1) masked_fill_(z>0,2)""".split()

CASES = [
    *(case(f"z = x[1:, 1:].mT; {code}", respell=False) for code in ON_A_VIEW),
    *(
        case(f"z = n[1:, 1:].mT\nwith torch.no_grad():\n    z.{call}\nz, n", respell=False)
        for call in IN_PLACE_ON_A_VIEW
    ),
    case("z = n[1, 1:].T\nwith torch.no_grad():\n    z.fill_diagonal_(2)\n    z.t_()\nz, n"),
    *(case(f"torch.{name}({x}, {rest}), {x}.{name}({rest})") for name, x, rest in BOTH),
    case("z = n[1]; z.as_strided((2,), (5,))[...] = 0; torch.hsplit(n, 3)[1][...] = 1; n"),
    case("z = x * 2; w = z[1]; w.as_strided_((2, 2), (1, 1), 13); w, z"),
    case("torch.slice_inverse(n[:, 1:], n, 1, 1, 3, 1)"),
    case("z = n[1]; z.resize_(2, 3)\nwith torch.no_grad():\n    z[0] = 0\nz, n"),
    case("z = n[1].T; z.resize_(4, 5); z.shape, z.flatten()[:12]"),
    case("z = torch.tensor([]); z.resize_as_(a).fill_(1), torch.resize_as_(n, v), m.resize_(0)"),
    case("n.resize_(2, memory_format=opaque(0))", expect="none"),
    case("z = torch.ones(1); z.set_(n[1].T); z[0] = 0; z, z.is_set_to(n[1].T), z.is_set_to(n), n"),
    case("z = torch.ones(1); z.set_(n, 2, (2, 2), (1, 3)); z"),
    case("x[1, 1:].storage_offset(), d[1].storage_offset()"),
    case("x.dim_order(), x.permute(2, 0, 1).dim_order()"),
    case("n[1:].mT.unfold(1, 2, 1), x[1:].mT.unfold(1, 3, 1), m.unfold(0, 2, 5)"),
    case("(x * 1).swapaxes_(0, 2), (x * 1).swapdims_(1, -1)"),
    case("torch.is_same_size(x, y), torch.is_same_size(x, a), torch.detach_(x * 1)"),
    case("torch.select_copy(x, 1, -1), torch.slice_copy(x, 2, 1, 9, 2), torch.detach_copy(x)"),
    case("torch.split_copy(x, 3, -1), torch.slice_copy(x), torch.view_copy(n, dtype=torch.int32)"),
    case("torch.alias_copy(n)[...] = 0; torch.rot90(n, 4)[...] = 1; torch.t_copy(a).view(-1), n"),
    *(
        case(f"z = torch.zeros({shape}); torch.{call}, out=z), z")
        for call, shape in [
            ("select_copy(n, 0, 1", "3, 4"),
            ("slice_copy(n, 0, 1", "1, 3, 4"),
            ("detach_copy(n", "2, 3, 4"),
        ]
    ),
    case("z = [torch.zeros(1, 3, 4), torch.ones(1, 3, 4)]; torch.split_copy(n, 1, out=z), z"),
    case(
        "torch.atleast_2d([v]), torch.atleast_3d(v, a), torch.atleast_1d(o, v), torch.atleast_2d()"
    ),
    case("torch.block_diag(a.T, o, i[0], d[0, 0]), torch.block_diag()"),
    case("torch.cartesian_prod(v, n[0, 0]), torch.combinations(v > 0)", respell=False),
    *(
        case(f"torch.{name}_indices(3, 4), torch.{name}_indices(2, 2, {OPTIONS})")
        for name in ("tril", "triu")
    ),
    case("torch.tril_indices(3, 4, -1), torch.triu_indices(3, 2, offset=1, dtype=torch.int32)"),
    case("torch.triu_indices(3, 4, -1), torch.tril_indices(3, 2, offset=1, dtype=torch.int32)"),
    case("x.sum_to_size(3, 1), m.sum_to_size((4,)), i.int().sum_to_size(1)"),
    case("torch.complex(a, a).H, torch.complex(x, y).mH"),
    case(
        "from types import SimpleNamespace; box = opaque(SimpleNamespace(H=2, mH=3)); box.H, box.mH"
    ),
    case("o.view(1, 1), torch.sum(x).view(-1), torch.sum(x).view((1, -1))", respell=False),
    case("x[1:].view_as(a), x[1:].flip(0), torch.flip(x[1:], [-1]), x[1:].transpose(0, -1)"),
    case("torch.flip(o, [0]), o.roll(1), o.flip(0), x.flip(()), torch.flip(x, [1])"),
    case("m = v > 0; torch.diag(m), m.diag(), torch.diagflat(m), m.diagflat()", respell=False),
    case("x.unfold(2, j[0] + 1, j[0]), x.chunk(j[0] + 1), x.split(j[0]), x.hsplit(1, 2)"),
    case("torch.expand_copy(v, (2, 4), implicit=True)"),
    case("z = a * 1; z.fill_diagonal_(2); z, n[0].T.clone().fill_diagonal_(0.5, True)"),
    case(
        "torch.ones(7, 3).fill_diagonal_(0), torch.ones(7, 3).fill_diagonal_(o.detach(), wrap=True)"
    ),
    case("torch.ones(3, 3, 3).fill_diagonal_(0), (s > 0).fill_diagonal_(False)"),
    case("i[0].clone().fill_diagonal_(-1)"),
    case("torch.fill(x, o), torch.fill_(x * 1, o), torch.fill_(i, 2), torch.zero_(x * 1)"),
    *(
        case(f"torch.{name}([v, torch.arange(4), w > 0])", respell=False)
        for name in "concatenate hstack vstack dstack row_stack column_stack".split()
    ),
    *(
        case(
            f"z = torch.tensor([])\nfor part in (x, y):\n    z = torch.{name}([z, part])\nz",
            respell=False,
        )
        for name in ("concat", "concatenate")
    ),
]
