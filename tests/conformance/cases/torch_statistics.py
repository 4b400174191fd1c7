"""Order statistics, searching, histograms, differences, and masked and segmented reductions."""

from tests.conformance.case import array, floats
from tests.conformance.inputs import case, shown

NAN = float("nan")
GAPS = array([[1.0, NAN, 3.0, NAN], [2.0, 5.0, NAN, 0.0], [4.0, 1.0, 2.0, 3.0]], grad=True)
REPEATS = array([[n * 7 % 5 for n in range(40)], [n // 9 for n in range(40)]], "float32", True)
EDGES = array([-1.0, 0.0, 0.5, 2.0])
LEVELS = array([0.3])
TENTHS = array([n / 10 for n in range(11)])
BY_ROW = "sum prod mean var std amax amin argmax argmin logsumexp median".split()
ALONG = "cumsum cumprod softmax softmin log_softmax".split()
PICKS = "median nanmedian mode cummax cummin sort".split()
SEGMENTS = "sum prod mean max min".split()


def both(name, operand, arguments, **inputs):
    """One call as a function and as a method."""
    return case(f"torch.{name}({operand}, {arguments}), {operand}.{name}({arguments})", **inputs)


def masked(name, arguments):
    call = f"torch.masked.{name}(cube[..., 0], {arguments}"
    return case(f"{call}, mask=mask), {call}, dtype=torch.float64, mask=order > 0)")


CASES = [
    *(both(name, "repeats", "1", repeats=REPEATS) for name in PICKS),
    *(both(name, "x.T[1:]", "-2") for name in PICKS),
    *(both(name, "gaps", "1", gaps=GAPS) for name in ("median", "nanmedian", "cummax")),
    case("torch.nanmedian(gaps), torch.mode(x, keepdim=True).indices * 2.0", gaps=GAPS),
    case("torch.nanmedian(frozen, 0, out=(row, order))", row=floats(3, grad=False)),
    both("topk", "repeats", "12", repeats=REPEATS),
    case("torch.topk(x, 0), x.topk(0, 0), x[:0].topk(1)"),
    *(
        both(name, "gaps", f"0.5, 1, interpolation='{rounding}'", gaps=GAPS)
        for name in ("quantile", "nanquantile")
        for rounding in ("linear", "lower", "higher", "nearest")
    ),
    both("quantile", "cube", "levels, -2, True", levels=LEVELS),
    case("torch.var_mean(cube, (0, -1), False, True), torch.std_mean(ties[:, :2], 1)"),
    case("torch.cov(z), torch.corrcoef(square)"),
    case("torch.unique(i[:0], return_inverse=True), i[:0].unique_consecutive(True, True)"),
    both("unique_consecutive", "mask", "False, True"),
    both("unique_consecutive", "mask", "True, dim=1"),
    case("torch.searchsorted(edges, x, side='right'), torch.bucketize(x, edges)", edges=EDGES),
    case("torch.searchsorted(edges, 0.5), torch.bucketize(0, edges, right=True)", edges=EDGES),
    case("torch.searchsorted(v, x, sorter=v.argsort()), torch.searchsorted(order.sort()[0], x)"),
    shown("torch.bucketize(pixels.byte(), order.sort()[0] * 90)"),
    case("f, g = torch.bucketize, torch.searchsorted; f(-x / 0, edges), g(edges, i)", edges=EDGES),
    case("torch.isin(i32, order, invert=True), torch.isin(order, i[0], assume_unique=False)"),
    case("torch.isin(2, order), torch.isin(i, 3), torch.isin(x, order[:0]), torch.isin(ties, i)"),
    case("torch.isin(order, torch.arange(2), assume_unique=True), torch.isin(ties / 1e9, 0.0)"),
    both("histc", "tenths", "10, 0, 1", tenths=TENTHS),
    both("histc", "gaps.detach()", "3, 1, 4", gaps=GAPS),
    both("histogram", "tenths", "100, range=(0.0, 1.0)", tenths=TENTHS),
    case("torch.histc(frozen * 0, 4), torch.histogram(frozen * 0, 4).bin_edges"),
    case("torch.histogramdd(frozen.T, 2, range=[0, 1, 0.2, 0.7]).hist"),
    both("diff", "i", "prepend=x[:, :1]"),
    case("torch.gradient(x, spacing=(0.5, 2)), torch.gradient(i, dim=0)"),
    case("torch.gradient(x, spacing=[(v * v).cumsum(0)], dim=[1], edge_order=2)"),
    case("torch.trapezoid(i, order), torch.cumulative_trapezoid(cube, v, dim=1)"),
    case("torch.masked_fill(x, mask, scalar), torch.masked_fill(i, mask, 2)"),
    *(masked(name, "1, keepdim=True") for name in BY_ROW),
    *(masked(name, "1") for name in ALONG),
    masked("norm", "3, 1"),
    masked("normalize", "2, 1, eps=1.5"),
    case("torch.masked.logaddexp(x, v, dtype=torch.float64, input_mask=mask)"),
    case("torch.masked.logaddexp(frozen, v, other_mask=order > 0)"),
    case("torch.masked.softmax(cube, -1, mask=cube > cube.amin(-1, True)) == 0"),
    case("torch.masked.var(cube, 1, False, mask=cube > cube.amin(1, True))"),
    case("torch.masked.std(cube, 1, False, mask=cube > -9)"),
    case("torch.masked.masked_tensor(x, mask)", expect="none"),
    *(case(f"torch.segment_reduce(x.T, '{name}', lengths=order)") for name in SEGMENTS),
    *(
        case(
            f"torch.segment_reduce(cube, '{name}', offsets=ends, axis=1, initial=0.5, unsafe=True)",
            ends=array([[0, 1, 3], [0, 3, 3]]),
        )
        for name in SEGMENTS
    ),
    # Other objects keep their own methods.
    case("a = opaque(table); a.cumprod(axis=1), a.argsort(axis=0), a.argmax(-1, keepdims=True)"),
]
CASES += [
    case("torch.trapz(x, dim=0), torch.trapezoid(x, dim=0)"),
    case("torch.histogram(frozen, 4, range=(-1.0, 2.0))"),
]
