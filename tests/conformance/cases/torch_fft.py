"""Fourier transforms."""

from tests.conformance.case import floats
from tests.conformance.inputs import case

PLACED = "dtype=torch.float64, device='cpu', requires_grad=True, pin_memory=off"


def transforms(suffix, length, axes):
    for name in ("fft", "ifft", "rfft", "irfft"):
        call = f"torch.fft.{name}{suffix}"
        yield case(f"{call}(cube), {call}(double, norm='ortho'), {call}(cube, {length}, {axes})")
        yield case(f"target = {call}(frozen * 0); {call}(frozen, out=target), target")
        yield case(f"{call}(cube, dim=1)", expect="none" if suffix == "2" else "safe")


CASES = [
    *transforms("", "6", "0"),
    *transforms("2", "(4, 2)", "(0, 2)"),
    *transforms("n", "(2, 5)", "(1, 2)"),
    case("torch.fft.fft(z), torch.fft.irfft(z, 5), torch.fft.ifft2(z, norm='forward')"),
    *(
        case(f"torch.fft.{name}(cube), torch.fft.{name}(z, (0, 1))")
        for name in ("fftshift", "ifftshift")
    ),
    *(case(f"torch.fft.{name}(z, 1)", expect="none") for name in ("fftshift", "ifftshift")),
    *(case(f"torch.fft.{n}(5), torch.fft.{n}(4, 0.5, {PLACED})") for n in ("fftfreq", "rfftfreq")),
    case(
        "torch.fft.fftfreq(3, out=row), torch.fft.rfftfreq(4, out=-row)", row=floats(3, grad=False)
    ),
]
