"""Window functions."""

from tests.conformance.cases.torch_creation import PLACED
from tests.conformance.inputs import case

NAMES = ["bartlett", "blackman", "hamming", "hann", "kaiser"]
SIGNAL = [f"{name}(LENGTH" for name in [*NAMES, "cosine", "exponential", "gaussian", "nuttall"]]
SIGNAL += ["general_cosine(LENGTH, a=[0.4, 0.3, 0.2]", "general_hamming(LENGTH, alpha=0.7"]


def signal(call):
    name = f"torch.signal.windows.{call}"
    yield case(f"[{name}) for LENGTH in (1, 2, 7, 8)]")
    yield case(f"[{name}, sym=False) for LENGTH in (1, 2, 7, 8)]")
    yield case(f"{name.replace('LENGTH', '6')}, sym=off, layout=torch.strided)")


CASES = [
    *(case(f"[torch.{name}_window(n) for n in (0, 1, 2, 7, 8)]") for name in NAMES),
    *(case(f"torch.{name}_window(7, False, {PLACED})") for name in NAMES),
    case("torch.kaiser_window(9, True, 5.0), torch.hamming_window(1, True, 0.6, 0.3)"),
    case(f"torch.hamming_window(7, False, 0.6, 0.3, layout=unset, {PLACED})"),
    *(each for call in SIGNAL for each in signal(call)),
    case("torch.signal.windows.exponential(6, center=1.5, tau=2.0, sym=False)"),
]
