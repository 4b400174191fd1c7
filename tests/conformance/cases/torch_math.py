"""Item-by-item functions."""

from tests.conformance.case import array, floats
from tests.conformance.inputs import case, shown

UNARY = """
    exp expm1 log log2 log10 log1p sqrt rsqrt sin cos tan asin acos atan arcsin arccos arctan sinh
    cosh tanh sigmoid erf floor ceil round trunc sign abs neg reciprocal square
""".split()
ARITHMETIC = "add sub mul div pow".split()
COMPARISONS = "eq ne lt le gt ge".split()
SPECIAL = array([1.0, float("inf"), float("-inf"), float("nan")])


def unary(name):
    yield case(f"torch.{name}(unit), torch.{name}(double), torch.{name}(i32 // 9)")
    yield case(f"torch.{name}(frozen, out=into)")


def arithmetic(name):
    for operands in ("unit, v", "unit, 2", "i, 0.5", "2, x", "i, i", "unit, double", "i, scalar"):
        yield case(f"torch.{name}({operands})")
    yield case(f"torch.{name}(frozen, frozen, out=into)")
    yield case(f"torch.{name}(frozen, 2, out=into)")
    yield case(f"torch.{name}(unit, opaque(i)), torch.{name}(opaque(i32), opaque(i))")
    yield case(f"torch.{name}(double, np.float64(0.1)), torch.{name}(i32, np.int64(2))")
    yield case(f"-torch.{name}(unit + 1, 2) ** 2")


def comparison(name):
    yield case(f"torch.{name}(ties, 1), torch.{name}(i, 2.5)")
    yield case(f"torch.{name}(ties, v), torch.{name}(i, two)")
    yield case(f"torch.{name}(frozen, torch.clone(into), out=mask)")
    yield shown(f"torch.{name}(ties, torch.arange(3)), torch.{name}(x > 0, i)")


CASES = [
    case("torch.clamp(x, 1, -1), x.clip(1, -1), x.clone().clamp_(1, -1)", respell=False),
    *(each for name in UNARY for each in unary(name)),
    case("torch.abs(ties - 1), torch.abs(z), torch.sign(ties - 1), torch.relu(ties - 1)"),
    case("torch.round(halves), torch.round(x, decimals=1)", halves=array([0.5, 1.5, 2.5, -0.5])),
    *(case(f"torch.{n}(odd), torch.{n}(i)", odd=SPECIAL) for n in ("isnan", "isinf", "isfinite")),
    case("torch.nan_to_num(odd), torch.nan_to_num(odd, 1.0, 2.0, -3.0)", odd=SPECIAL),
    case("torch.nan_to_num(frozen, out=into), torch.nan_to_num(x)"),
    case("torch.softmax(cube, 1), torch.softmax(i, -1, torch.float32)"),
    case("torch.softmax(frozen, 0, out=into)"),
    case("torch.log_softmax(cube, 1), torch.log_softmax(x * 200, -1)"),
    case("torch.log_softmax(x, 0, dtype=torch.float64)"),
    case("torch.log_softmax(frozen, 0, out=into)"),
    *(each for name in ARITHMETIC for each in arithmetic(name)),
    *(case(f"torch.{n}(x, y, alpha=2), torch.{n}(i, 3, alpha=2)") for n in ("add", "sub")),
    case("torch.mul(x, mask), torch.mul(mask, mask), torch.mul(mask, 2), torch.mul(pixels, 0.5)"),
    case("torch.div(x, i), torch.div(i, 2, rounding_mode='floor')"),
    case("torch.div(-i, 2, rounding_mode='trunc'), torch.div(x, y, rounding_mode='floor')"),
    case("torch.pow(x, 2), torch.pow(ties, 0), torch.pow(10000, unit), torch.pow(2, i)"),
    *(
        case(f"torch.{n}(x, v), torch.{n}(ties, ties), torch.{n}(i, i)")
        for n in ("atan2", "arctan2")
    ),
    *(case(f"torch.{name}(frozen, frozen, out=into)") for name in ("atan2", "arctan2")),
    *(case(f"torch.{n}(x, v), torch.{n}(ties, ties * 0 + 1)") for n in ("maximum", "minimum")),
    *(case(f"torch.{name}(frozen, frozen * 2, out=into)") for name in ("maximum", "minimum")),
    *(each for name in COMPARISONS for each in comparison(name)),
    *(case(f"torch.logical_{name}(mask, mask[0])") for name in ("and", "or", "xor")),
    *(case(f"torch.logical_{n}(i > 3, i > 5, out=mask)") for n in ("and", "or", "xor")),
    case("torch.logical_not(ties), torch.logical_not(i > 3, out=mask)"),
    *(
        case(f"torch.{n}(ties, 0, 1), torch.{n}(x, max=0), torch.{n}(i, 2.5)")
        for n in ("clamp", "clip")
    ),
    *(case(f"torch.{n}(x, v, v + 1), torch.{n}(x, min=scalar)") for n in ("clamp", "clip")),
    *(case(f"torch.{name}(frozen, 0.3, 0.6, out=into)") for name in ("clamp", "clip")),
    case("torch.clamp(pixels, opaque(120), 150), torch.clamp(odd, opaque(0))", odd=SPECIAL),
    case("torch.clamp_min(x, 0), torch.clamp_min(x, v)"),
    shown("torch.where(mask, torch.arange(3), x.exp()), torch.add(x.exp(), torch.arange(3))"),
    *(shown(f"torch.{name}(x, torch.arange(3))") for name in ("maximum", "minimum")),
    *(shown(f"torch.logical_{n}(x > 0, torch.arange(3))") for n in ("and", "or", "xor")),
    case("torch.where(mask), torch.where(ties)"),
    case("torch.where(mask, x, v), torch.where(mask[0], i, two)"),
    case("torch.where(mask, x, 0), torch.where(mask, 1, x), torch.where(mask, i, 0.5)"),
    case("torch.where(mask, 1, 0), torch.where(mask, 1.0, 0), torch.where(mask, True, False)"),
    case("torch.where(mask, double, 0.1), torch.where(mask, pixels, 0)"),
    case("torch.where(mask, x, float('-inf'))"),
    case("torch.where(mask, frozen, -frozen, out=into)"),
    case("torch.equal(x, x), torch.equal(x, y), torch.equal(x, v), torch.equal(mask, mask)"),
    *(
        case(f"torch.{name}({arguments})", odd=SPECIAL)
        for name in ("isclose", "allclose")
        for arguments in (
            "x, x + 1e-3",
            "x, x + 1e-3, 0, 1e-2",
            "x * 0, scalar * 0, rtol=1e-3, atol=0",
            "i, i",
            "odd, odd",
            "odd, odd, equal_nan=True",
        )
    ),
    case("torch.bitwise_not(mask), torch.bitwise_not(i, out=-i)"),
    case("torch.remainder(x, y), torch.remainder(-i, 3), torch.remainder(i, 0.75)"),
    case("torch.remainder(5, unit), torch.remainder(frozen, 0.5, out=into)"),
    case("torch.floor_divide(x, y), torch.floor_divide(-i, 3), torch.floor_divide(7, i)"),
    case("torch.real(z), torch.imag(z), torch.conj(z), torch.angle(z)"),
    case("torch.angle(frozen, out=into)"),
    case("torch.view_as_real(torch.view_as_complex(pairs) * z)", pairs=floats(2, 3, 2)),
    case("torch.polar(unit, x), torch.complex(x, y)"),
    *(
        case(
            f"torch.{n}(frozen, frozen, out=pair)", pair=floats(2, 3, dtype="complex64", grad=False)
        )
        for n in ("polar", "complex")
    ),
]
