"""Reading and writing items by index, as functions, as methods and in place."""

from tests.conformance.case import array, bools, floats, ints, using

case = using(
    x=floats(2, 3, 4),
    y=floats(2, 3, 4),
    n=floats(2, 3, 4, grad=False),
    into=floats(2, 3, 4, grad=False),
    o=floats(),
    v=floats(4),
    i=ints(2, 3, 4, low=-9),
    m=bools(2, 3, 4),
    k=ints(2, 3, 4, high=2),
    j=array([1, 0]),
    twice=array([1, 1, -1]),
    one=array(1),
    ties=array([[1.0, 0.0, 2.0], [2.0, 0.0, 3.0]], grad=True),
    rivals=array([[1.0, 1.0, 0.0], [0.0, 3.0, 3.0]], grad=True),
    bins=array([[0, 0, 1], [0, 2, 2]]),
)

# Each is (name, receiver, arguments). Most receivers and operands are views with an offset.
READS = [
    ("gather", "x[1:].mT", "1, k[1:].mT"),
    ("gather", "x[:, 1:]", "-1, k[:1, 1:, ::2]"),
    ("take_along_dim", "x[:, 1:]", "k[:1, 1:].int().long(), 1"),
    ("take_along_dim", "x[1:]", "k[1]"),
    ("index_select", "x[1:].mT", "1, k[1, :, 1]"),
    ("index_select", "x.mT", "0, one"),
    ("index_select", "x", "1, one"),
    ("index_select", "x[1:].mT", "-1, j[1:]"),
    ("gather", "x[:, 1:]", "0, k[:, 1:]"),
    ("take", "x[1:].mT", "twice"),
    ("nonzero_static", "m.mT", "size=30, fill_value=7"),
    ("index_fill", "x", "1, j[:0], 2"),
]
WRITES = [
    ("scatter", "x.mT", "1, k.mT[:, 1:2], y.mT[:, 1:2]"),
    ("scatter", "x", "0, k[1:], 0.5"),
    ("scatter_add", "x.mT", "1, k.mT, y.mT"),
    ("scatter_add", "x", "-1, k[1:, 1:], y[1:, 1:]"),
    *(
        ("scatter_reduce", "ties", f"1, bins, rivals, '{how}', include_self={keep}")
        for how in ("prod", "mean", "amax")
        for keep in (True, False)
    ),
    ("scatter_reduce", "i", "1, k, i, 'mean'"),
    ("index_reduce", "x", "-2, k[1, :, 1], y, 'amin', include_self=False"),
    ("index_add", "x.mT", "1, k[1, :, 1], y.mT[:, 1:], alpha=2"),
    ("index_add", "x", "-1, j.int(), y[..., 2:], alpha=0.5"),
    ("index_add", "x", "1, one, y[:, 2:]"),
    ("index_add", "x[:, 1:].mT", "0, j[1:], y[1:, 1:].mT, alpha=-2"),
    ("index_copy", "x.mT", "1, j, y.mT[:, 2:]"),
    ("index_fill", "x", "1, twice[:2], o"),
    ("index_fill", "m", "-1, twice, True"),
    ("index_put", "x.mT", "(j[:, None], twice), y[1, :, 0], accumulate=True"),
    ("index_put", "x", "[m], o"),
    ("index_put", "x", "(one, m[0, :, 0] | m[1, :, 0]), v"),
    ("put", "x.mT", "twice, v[1:], True"),
]
INTO = [
    "gather(n, 0, k",
    "scatter(n, 1, k[:, :1], n[:, :1]",
    "scatter(n, 1, k, 2.0, reduce='multiply'",
    "scatter_add(n, 1, k, n",
    "index_add(n, 1, j, n[:, :2]",
    "take_along_dim(n, k, 1",
]

CASES = [
    *(case(f"torch.{name}({x}, {rest}), {x}.{name}({rest})") for name, x, rest in READS + WRITES),
    *(case(f"z = {x}.clone(); z.{name}_({rest}); z") for name, x, rest in WRITES),
    *(case(f"torch.{call}, out=into)") for call in INTO),
    case("z = x.clone(); torch.index_put_(z, (j,), v, accumulate=True); z"),
    case("z = x.clone(); z.masked_scatter_(m[0], source=y); z"),
    case("""
        with torch.no_grad():
            n[:, 1:].index_copy_(2, j, y[:, :2, 2:])
            n[1].T.put_(j, v[2:])
        n
        """),
    case("x.index_fill(1, j, 0).view(-1), x.index_copy(2, j, y[..., :2]).view(-1)"),
    case("torch.nonzero(o), o.nonzero(as_tuple=True), torch.argwhere(m.mT[1:])"),
    case("torch.nonzero(x[1:] * 1e-9, as_tuple=True), m[1:].nonzero(as_tuple=True)"),
    case("z = torch.zeros(4, 1).long(); torch.nonzero(n[0, 0, :], out=z), z"),
    case("torch.index_select(n[:], 0, j[:], out=into)"),
    case("torch.index_add(n[:], 0, j[:], n, out=into)"),
    case("z = torch.zeros(2, 3).long(); torch.nonzero_static(m, size=one + 1, out=z), z"),
    case("torch.unravel_index(k.int() + 5, x.shape), torch.unravel_index(one, 3)"),
    case("torch.ones(2, 2).index(0, 1)", expect="none"),
    # Other objects keep their own methods.
    case("""
        import queue
        tasks, items, text = opaque(queue.Queue()), opaque([3, 4, 3]), opaque('aba')
        tasks.put(items, True)
        z = opaque(np.zeros(3))
        z.put(opaque([1]), opaque([2.0]))
        tasks.get(), z, z.nonzero(), items.index(3), text.index('a')
        """),
]
