"""What torch's samples of item-by-item operators leave out: numbers, dtypes and edge values."""

from tests.conformance.case import array, floats
from tests.conformance.inputs import case, shown

INF, NAN = float("inf"), float("nan")
EDGES = {
    "odd": array([1.0, 0.0, -0.0, -2.0, INF, -INF, NAN]),
    "other": array([[1.0], [0.0], [-3.0], [INF], [-INF], [NAN]]),
}
EXTREMES = array([1e-42, 1e-30, 0.49999997, 0.5, 1.0, 7.9999995, -8.0, 1e30, 3e38])
BITWISE = [f"bitwise_{name}" for name in "and or xor left_shift right_shift".split()]
COMPARISONS = "not_equal less less_equal greater greater_equal".split()
WITH_NUMBERS = "subtract multiply divide true_divide floor_divide fmod copysign xlogy float_power"
NAN_TO_NUM = [
    "odd.nan_to_num(",
    "odd.clone().nan_to_num_(",
    "torch.nan_to_num(odd, ",
    "torch.nan_to_num_(odd.clone(), ",
]
ALIASES = "absolute arccos arcsin arctan arcsinh arctanh fix conj_physical"


def edges(code):
    return case(code, respell=False, **{name: EDGES[name] for name in EDGES if name in code})


def both(name, first, rest=""):
    return f"torch.{name}({first}, {rest}), {first}.{name}({rest})"


CASES = [
    *(case(both(name, "unit", "2") + f", i.{name}(0.75)") for name in WITH_NUMBERS.split()),
    *(case(both(name, "ties", "1") + f", i.{name}(2.5)") for name in COMPARISONS),
    *(shown(f"torch.{name}(ties, torch.arange(3))") for name in COMPARISONS),
    *(case(f"torch.{name}(frozen, 0.5, out=mask)") for name in ("eq", "lt", "greater")),
    *(case(both(name, "i", "2") + f", torch.{name}(5, i32), i32.{name}_(two)") for name in BITWISE),
    shown("torch.bitwise_and(x > 0, torch.arange(3)), torch.bitwise_or(mask, True)"),
    *(shown(f"(x > 0).logical_{name}(torch.arange(3))") for name in ("and", "or", "xor")),
    *(
        shown(f"x.{name}(torch.arange(3)), {both(name, '(x > 0)', 'y > 0')}")
        for name in ("maximum", "minimum")
    ),
    shown(
        "torch.eq(x.float() * 1e-9, 0), torch.ne((x * 1e-9).float(), 0), double.eq(double + 1e-9)"
    ),
    case("torch.isclose(x * 1e-9, y * 1e-9, atol=0), torch.atan2(x * 1e-9, y * 1e-9)"),
    case("torch.equal(x * 1e-9, y * 1e-9), z.eq(z.conj()), torch.logical_not(x * 1e-9)"),
    shown("torch.equal(pixels.to(torch.uint8), pixels), pixels.to(torch.uint8).equal(pixels[0])"),
    case("opaque(i).equal(i32)"),
    case("torch.fmod(x.T, y.T[1:2]), torch.hypot(x[1], y[:, 1:2]), torch.xlogy(x.T, unit[1, 1:])"),
    case("torch.rsub(x, 1), torch.rsub(i, 0.5, 2), torch.subtract(x, 2, 3), x.subtract(2, 3)"),
    case("torch.add(mask, mask[0], alpha=True), torch.add(i32, i32, alpha=2), mask.add(True)"),
    case("pixels.remainder(7), pixels.fmod(7), pixels.pow(opaque(2)), torch.fmod(-i, 4)"),
    case("torch.fmod(x * 1e9, 0.7), torch.fmod(x, i)"),
    case("torch.float_power(2, x), torch.float_power(z, 2), double.clone().float_power_(0.5)"),
    case("torch.pow(z, z), z.pow(x), torch.pow(z.detach() * 0, frozen)"),
    case("x.absolute(), i.divide(2, rounding_mode='floor'), torch.exp2_(input=x * 1)"),
    case("torch.divide(i, 2, rounding_mode='trunc'), torch.addcdiv(x, y, unit, value=2)"),
    case("torch.clamp_max(x, 0), torch.clamp_max(i, 2.5), torch.clamp(x, v + 1, v)"),
    case("torch.clamp_(x * 1, -1, 1), torch.clamp_min_(i, 3), torch.clamp_max_(y * 1, 0)"),
    case("torch.lerp(x, y, 2), torch.addcmul(i, x, v, value=2), torch.addcdiv(x, i, unit)"),
    case("torch.ldexp(x, i), frozen.ldexp(-i32), torch.ldexp(i, i), torch.ldexp(x, double)"),
    case("[(x * 1).copysign_(double), (x * 1).hypot_(double), (x * 1).ldexp_(double)]"),
    *(
        case(f"torch.{name}(wide)", wide=EXTREMES, respell=False)
        for name in ("frexp", "sgn", "signbit")
    ),
    case("x.frexp().exponent, torch.frexp(double).mantissa"),
    case("torch.hypot(wide, wide / 4).log(), torch.ldexp(wide[:2], i[0, 0] + 140)", wide=EXTREMES),
    *(
        edges(f"torch.{name}(odd, other)")
        for name in "logaddexp logaddexp2 hypot xlogy copysign fmax fmod nextafter".split()
    ),
    edges("torch.igamma(odd, other), torch.igammac(odd, other), torch.special.xlog1py(odd, other)"),
    edges("torch.clamp(odd, other), torch.clamp_max(odd, other), torch.floor_divide(odd, 2)"),
    edges("torch.sgn(odd), torch.frexp(odd), torch.exp2(odd), odd.isposinf(), odd.isneginf()"),
    *(
        case(f"{call}1.0, 2.0, -3.0), {call}None), {call}posinf=two * 1.0)", odd=EDGES["odd"])
        for call in NAN_TO_NUM
    ),
    case("torch.logaddexp(ties, ties), torch.logaddexp2(x * 200, y * 200), torch.xlogy(ties, 2)"),
    case("torch.sgn(z * (ties > 0)), z.sgn(), torch.exp2(z), torch.real(x), torch.isreal(z)"),
    case("z.conj(), z.conj_physical(), z.angle(), z.conj().resolve_conj(), z.resolve_neg()"),
    case("torch.conj_physical_(z * 1), (z * 1).conj_physical_()"),
    case(
        "torch.view_as_real_copy(torch.view_as_complex_copy(pairs))", pairs=floats(3, 2, grad=False)
    ),
    case(
        "torch.view_as_real_copy(torch.view_as_complex_copy(pairs, out=pair), out=pairs * 0)",
        pairs=floats(3, 2, grad=False),
        pair=floats(3, dtype="complex64", grad=False),
    ),
    case("torch.is_conj(z), torch.is_neg(z), z.is_conj(), z.is_neg()", expect="review"),
    case("frozen.apply_(lambda item: max(item, 0.5)), i.map_(order, lambda a, b: a * b)"),
    *(case(f"torch.{name}_(unit * 1)") for name in ALIASES.split()[1:]),
    case("torch.exp2_((x * 1)[0])", expect="review"),
    # Other objects keep their own methods.
    case("""
        import collections, pathlib
        counts = opaque(collections.Counter('banana'))
        counts.subtract('nab')
        dict(counts), opaque(pathlib.Path('/')).absolute().name, opaque(table).conj()
        """),
]
