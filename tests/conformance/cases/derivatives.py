"""autograd's functions over functions, vmap, and the assertions for tests."""

from tests.conformance.case import array, floats, using

case = using(
    x=floats(2, 3),
    y=floats(2, 3),
    v=floats(3),
    d=floats(3, dtype="float64"),
    z=floats(2, dtype="complex128"),
    cube=floats(2, 3, 4),
    i=array([1, 2]),
    odd=array([1.0, float("inf"), float("nan")]),
)
A = "import torch.autograd.functional as A\n"
WRONG = """
class Wrong(torch.autograd.Function):
    @staticmethod
    def forward(ctx, a):
        return a * 2

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx, gradient):
        return gradient * 3

"""
VERDICT = """
def passes(*pair, **options):
    try:
        torch.testing.assert_close(*pair, **options)
    except AssertionError:
        return False
    return True

"""


def reviewed(code, expected):
    """The values of a `review` port are not compared with torch's, so the case asserts them."""
    check = f"torch.testing.assert_close({code}, {expected}, rtol=1e-4, atol=1e-4)"
    return case(f"{A}{check}", expect="review")


CASES = [
    case("torch.autograd.backward([(x * y).sum(), (v * v).sum()])"),
    case("r = x * y; torch.autograd.backward([r, r], [y.detach(), x.detach()], True); r"),
    case("torch.autograd.backward(x * y, grad_variables=y.detach(), inputs=[x, v])"),
    case("r = (x * y).sum(); r.backward(retain_graph=True); r.backward(inputs=[y])"),
    case("torch.autograd.backward(v.sum(), create_graph=True)", expect="none"),
    case(f"{A}A.vjp(lambda a: a.sin(), x, y), A.vjp(lambda a: a.sum(), v, strict=True)"),
    case(f"{A}A.vjp(lambda a, b, c: (a * b, b.exp()), (x, x, v), (y, y), True)"),
    case(f"{A}A.jacobian(lambda a: a.softmax(1) @ v, x), A.jacobian(lambda a: a, v, strict=True)"),
    case(f"{A}A.jacobian(lambda a, b: (a * b, b.exp().sum()), (x, v), True)"),
    case(f"{A}A.jacobian(lambda a: a * a, v, vectorize=True, strategy='forward-mode').detach()"),
    reviewed("A.jvp(lambda a, b: a * b, (x, y), (y, x))", "(x * y, y * y + x * x)"),
    reviewed("A.hessian(lambda a: (a**3).sum(), v)", "torch.diag(6 * v)"),
    reviewed(
        "A.hessian(lambda a, b: (a * b).sum(), (v, v))[0]", "(torch.zeros(3, 3), torch.eye(3))"
    ),
    *(reviewed(f"A.{n}(lambda a: (a**3).sum(), x, y)[1]", "6 * x * y") for n in ("hvp", "vhp")),
    reviewed("torch.autograd.gradgradcheck(lambda a: a.sin() * a, d)", "True"),
    case("""
        torch.autograd.gradcheck(
            lambda a, b: (a * b.sum(), a.argmax()), (d, d), eps=1e-5, atol=1e-4, rtol=1e-2,
            nondet_tol=1e-9, check_undefined_grad=False, check_grad_dtypes=True,
            check_batched_grad=True, fast_mode=True, masked=False,
        )
    """),
    case(
        "torch.autograd.gradcheck(lambda a: a * a, z), torch.autograd.gradcheck(lambda a: d * d, d)"
    ),
    case(f"{WRONG}torch.autograd.gradcheck(Wrong.apply, d, raise_exception=False)"),
    case("torch.autograd.function.once_differentiable(lambda ctx, a: a + 1)(None, i)"),
    case("torch.autograd.is_tensor_like(x), torch.autograd.is_tensor_like(1)"),
    case("torch.vmap(lambda a, b: a * b.sum())(x, y), torch.vmap(torch.vmap(torch.sin))(cube)"),
    case(
        "torch.vmap(lambda a, b, k: (a @ b, a * k), (-1, None), (1, 0), chunk_size=3)(cube, v, k=2)"
    ),
    case("torch.vmap(lambda a: {'s': a['p'] + a['q']}, ({'p': 1, 'q': 0},))({'p': x, 'q': v})"),
    case("r = torch.vmap(lambda a: torch.rand(2), randomness='same')(v); r[0] == r[1]"),
    case("r = torch.vmap(lambda a: torch.rand(2), randomness='different')(v); r[0] == r[1]"),
    case(f"""{VERDICT}
(
    passes(x, x + 5e-6), passes(x, x + 1e-4), passes(d, d + 1e-6), passes(x, x[:1]),
    passes(x, x.double()), passes(x, x.double(), check_dtype=False), passes(i, i + 1),
    passes(odd, odd), passes(odd, odd, equal_nan=True), passes(odd[:2], odd[:2] * -1),
    passes(1.0, 1.0 + 1e-9), passes(1.0, 1.0 + 1e-6), passes(z, z * 1j), passes(i > 1, i > 1),
    passes([x, {{'a': v}}], (x, {{'a': v}})), passes([x, {{'a': v}}], [x, {{'a': v + 1}}]),
    passes(np.ones(2), np.ones(2)), passes(None, None), passes(i, i + 1, rtol=0, atol=1),
)
"""),
    case("""
        message = None
        try:
            torch.testing.assert_close(
                x, y, allow_subclasses=False, rtol=0.01, atol=0.01, equal_nan=True, msg='far',
                check_device=False, check_dtype=False, check_layout=False, check_stride=True,
            )
        except AssertionError as error:
            message = str(error)
        message
    """),
    *(
        case(f"torch.testing.make_tensor({options}, device='cpu')", compare="distribution")
        for options in (
            "50, 40, dtype=torch.float32, requires_grad=True, noncontiguous=True",
            "(50, 40), dtype=torch.float64, low=1, high=2, memory_format=torch.contiguous_format",
            "2000, dtype=torch.uint8, exclude_zero=True",
            "2000, dtype=torch.int32, low=-2, high=3",
            "2000, dtype=torch.bool",
            "2000, dtype=torch.complex64",
        )
    ),
]
