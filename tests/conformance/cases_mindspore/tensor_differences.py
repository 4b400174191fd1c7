"""Where MindSpore's namesake runs and silently gives something else."""

from tests.conformance.case import Case, array, bools, floats, ints, using

case = using(
    x=floats(2, 3),
    z=floats(2, 3, 4),
    w=floats(2, 3, grad=False),
    i=ints(2, 3, low=1),
    k=array([1, 0]),
    mask=bools(2, 3),
)
_UPDATES = "add_(2) sub_(w[0]) mul_(3) div_(2) floor_divide_(0.5) remainder_(0.7) exp_()".split()

CASES = [
    *(case(f"y = x * 1\nsame = y\ny.{update}\nsame") for update in _UPDATES),
    *(case(f"v = w.clone()\nrow = v[1]\nv.data.{update}\nv, row") for update in _UPDATES),
    case(
        "v = w.clone()\nv.view(-1)[2:].zero_()\nv[0, 0].add_(1)\nv.transpose(0, 1)[1].fill_(4)\nv"
    ),
    case("y = x * 1\ny[:, 1].mul_(x[:, 0])\ny[0, 2].exp_()\ny"),
    case("v, u = torch.exp(w), w * 2\nv[...] = u\nu.zero_()\nv"),
    case("v = w.clone()\nu = w * 2\nv.copy_(u)\nu.zero_()\nv"),
    case("v = w.clone()\nv.data[mask] = 0\nv.data[k, k] = 5\nv.data[0] = 2\nv * x"),
    case("v = w.clone()\nwith torch.no_grad():\n    v.diagonal().zero_()\nv"),
    case("v = torch.clone(w)\nfor row in [v]:\n    row += w\n    row *= 2\nv"),
    case("v = w.clone()\nsame = v\nwith torch.no_grad():\n    v -= 0.1 * x\nsame"),
    case("x.std(), x.var(), x.std(dim=1), torch.var(x, 0, unbiased=False), torch.std_mean(x, 1)"),
    case("torch.full((2,), 1.5), torch.full((), 2), torch.full([1, 2], True)"),
    case("x.norm(2), torch.norm(x), x.norm(p=1, dim=0), (x * 0).norm()"),
    case("v = w.clone()\nv[0] = float('-inf')\nv.softmax(1), torch.softmax(v, 1), v.softmax(0)"),
    case("torch.log(1 - torch.tanh(w + 1.5)), (x + 4).tanh() * 1e4"),
    case("x.diag(), x[0].diag(1)"),
    case("x.equal(w), torch.equal(w, w.clone()), torch.equal(w, w[0])"),
    case("torch.max(x), x.max(1).values, x.min(dim=0).indices, x.max(w), torch.unique(i)"),
    case("torch.flatten(z), torch.meshgrid(x[0], x[:, 0], indexing='ij')"),
    case("torch.cumprod(x * mask, 1)"),
    case("~mask, torch.bitwise_not(i)"),
    case("i.long() << 2, i.long() >> 1", respell=False),
    case("n = i.long()\n~n, ~n.to(torch.uint8), ~(n > 3), ~len(n)", respell=False),
    case("import copy\nv = w.clone()\nkept = copy.deepcopy(v)\nv[0] = 0\nkept, v"),
    case(
        "size = x.shape\ntorch.FloatTensor(size).zero_(), torch.Tensor(size[1:]).fill_(2)",
        respell=False,
    ),
    case("size = z.size()\nw.new(size).zero_(), z.shape[1:].numel()", respell=False),
    case("v = w.clone()\nv.T[0] = 3\nv.t()[1].copy_(w[:, 0])\nv", expect="review", matches=True),
    case("v = torch.arange(3.0)\nv.requires_grad = True\n(v * v).sum().backward()\nv.grad.sign()"),
    case("type(nn.Parameter(w)) == nn.Parameter", expect="review"),
    case("torch.exp(x) * 1j", expect="none"),
    case("torch.exp(2j * 3.14 * torch.exp(x))", expect="none"),
    case(
        "with torch.no_grad():\n    c = torch.complex(w, w), torch.view_as_complex(w[:, :2] * 1)\nc"
    ),
    case("torch.view_as_real(torch.complex(x, x))", expect="review", matches=True),
    case("z, k = torch.exp(z), torch.abs(k)\nz[0, :, k], z[range(2), k], z[np.array([1, 0])]"),
    case("v, none = torch.exp(x), torch.gt(w, 9)\nv[none] = x[none]\nv"),
    case("torch.cat([x, i]), torch.stack([w, mask]), torch.cat([torch.tensor([]), x])"),
    case("torch.zeros(()), torch.ones(()), torch.zeros(2, 3), torch.ones(2, 3, dtype=torch.long)"),
    case("torch.cross(z.transpose(1, 2), z.transpose(1, 2).flip(0), dim=2)"),
    case(
        "v = torch.tensor(w)\nv.zero_()\nw, torch.tensor([np.float64(0.1)]), torch.tensor(range(2))"
    ),
    Case("torch.manual_seed(1)\ntorch.equal(torch.randperm(50), torch.randperm(50))"),
    Case(
        """
        torch.manual_seed(3)
        first = torch.randn(4), torch.randperm(9), torch.randint(9, (4,))
        torch.manual_seed(3)
        second = torch.randn(4), torch.randperm(9), torch.randint(9, (4,))
        [torch.equal(a, b) for a, b in zip(first, second)]
        """
    ),
    Case("torch.multinomial(torch.ones(9), 9).sort().values"),
    *(
        case(f"torch.einsum({equation!r}, {operands})")
        for equation, operands in {
            "bhq,bh->bq": "z, x",
            "b h i, b h j -> b i j": "z, z",
            "...i,...j->...ij": "x, z[..., 0]",
            "ij,kj,kjl": "x, w, z",
            "ii->i": "x[:, :2]",
        }.items()
    ),
]
