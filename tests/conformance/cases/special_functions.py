"""Special functions over their whole range; torch's samples stay between -9 and 9."""

import numpy as np

from tests.conformance.case import array, using
from tests.conformance.inputs import case

POSITIVE = np.geomspace(1e-6, 600, 120)
ranged = using(
    line=array(np.linspace(-25.1, 25.1, 200), grad=True),
    positive=array(POSITIVE, grad=True),
    tiny=array(np.geomspace(1e-200, 0.4, 60), grad=True),
    column=array(np.array([[0.1], [1.5], [7.0], [40.0]])),
    narrow=array(np.linspace(-40.3, 40.3, 300), "float32"),
    odd=array([0.0, 1.0, -1.0, 2.0, float("inf"), float("-inf"), float("nan")]),
    points=array(np.array([-3.0, -1.0, -0.6, 0.0, 0.3, 0.5, 1.0, 2.5])),
    degrees=array([[-1], [0], [1], [2], [5], [12], [21]]),
)

OSCILLATING = "airy_ai bessel_j0 bessel_j1 bessel_y0 bessel_y1 spherical_bessel_j0".split()
DECAYING = [f"{scaled}modified_bessel_k{n}" for scaled in ("", "scaled_") for n in (0, 1)]
TAILS = "erfc erfcx log_ndtr".split()
POLYNOMIALS = [
    *(f"{shifted}chebyshev_polynomial_{kind}" for shifted in ("", "shifted_") for kind in "tuvw"),
    *"hermite_polynomial_h hermite_polynomial_he laguerre_polynomial_l".split(),
    "legendre_polynomial_p",
]
OTHERS = "ndtr ndtri entr i0e digamma".split()


def special(*calls):
    return ranged(", ".join(f"torch.special.{call}" for call in calls), respell=False)


CASES = [
    *(special(f"{name}(odd)") for name in OSCILLATING + DECAYING + TAILS + OTHERS),
    *(special(f"{name}(narrow)", f"{name}(line[:80] * 8)") for name in OSCILLATING),
    # The logarithm shows a relative error in a small result.
    *(special(f"{name}(positive).log()") for name in DECAYING),
    *(special(f"{name}(line).abs().log()") for name in TAILS),
    special("erfcx(positive).log()", "log_ndtr(-positive)", "airy_ai(positive / 7).log()"),
    special("ndtri(tiny)", "ndtri(1 - tiny[-3:])", "ndtr(line)"),
    special("gammainc(column, positive).log()", "gammaincc(column, positive).log()"),
    special("zeta(column + 1, positive).log()", "zeta(column.ceil() + 1, line)", "zeta(odd, 2)"),
    special("zeta(3, odd[:4])", "zeta(2.5, narrow)"),
    special("polygamma(1, narrow)", "polygamma(2, line)", "psi(line)", "i0e(points.float())"),
    *(special(f"{name}(points, degrees)", f"{name}(0.5, degrees[:5])") for name in POLYNOMIALS),
    case("torch.special.i0e(ties), torch.special.entr(unit), torch.digamma(x * 10)"),
    *(case(f"torch.special.{n}(frozen, frozen, out=into)") for n in ("gammainc", "gammaincc")),
    special("erfcx(line.reshape(20, 10).T[1:, ::3])", "gammaincc(column.T, positive[5:9])"),
    case("torch.special.round(x * 9, decimals=1), torch.special.logit(unit, 0.2)"),
    case("torch.special.softmax(cube, 1), torch.special.softmax(x, 0, torch.float64)"),
    case("torch.special.log_softmax(x * 200, 1, dtype=torch.float64)"),
    case("torch.special.logsumexp(cube, (0, 2), True), torch.special.logsumexp(x, 1)"),
    case("torch.special.logsumexp(frozen[..., None], 2, out=into)"),
]
