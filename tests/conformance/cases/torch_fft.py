"""Fourier transforms, the short-time ones too."""

from tests.conformance.case import floats, using

case = using(
    v=floats(3),
    cube=floats(2, 3, 4),
    double=floats(2, 3, dtype="float64"),
    z=floats(2, 3, dtype="complex64"),
    wave=floats(2, 20),
    window=floats(5, low=0.5),
    off=False,
    unset=None,
)

PLACED = "dtype=torch.float64, device='cpu', requires_grad=True, pin_memory=off"


def transforms(suffix, length, axes):
    for name in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"):
        call = f"torch.fft.{name}{suffix}"
        yield case(f"{call}(cube), {call}(double, norm='ortho'), {call}(cube, {length}, {axes})")
        yield case(f"{call}(cube, dim=1), {call}(cube, 5, 1)")
        if suffix:
            yield case(f"{call}(cube, (-1, 3)), {call}(cube, (4, -1), (2, 1))")


def short_time(opening):
    def forward(arguments, signal="wave"):
        return case(f"{opening.format('stft', signal)}{arguments})")

    def back(arguments, bins=5):
        spectrum = floats(2, bins, 6, dtype="complex64")
        code = f"{opening.format('istft', 'spectrum')}{arguments})"
        return case(code, spectrum=spectrum)

    yield forward("8, 3, 5, window, True, 'replicate', True, False, True")
    yield forward("8, 2, 5, window, pad_mode='circular', return_complex=False")
    yield forward("32, pad_mode='constant', return_complex=True")
    yield forward("9, 2, 5, window, center=False, return_complex=True, align_to_window=True")
    yield forward("4, 1, center=False, return_complex=True, align_to_window=False")
    yield forward("4, 1, align_to_window=unset", "z")
    yield back("8, 2, 5, window, True, True, True, 9")
    yield back("8, length=20")
    yield back("8, 3, center=False, onesided=False, return_complex=True", bins=8)


CASES = [
    *transforms("", "6", "0"),
    *transforms("2", "(4, 2)", "(0, 2)"),
    *transforms("n", "(2, 5)", "(1, 2)"),
    case("torch.fft.fft(z), torch.fft.irfft(z, 5), torch.fft.ifft2(z, norm='forward')"),
    *(
        case(f"torch.fft.{name}(cube), torch.fft.{name}(z, (0, 1))")
        for name in ("fftshift", "ifftshift")
    ),
    case("torch.fft.fftshift(v), torch.fft.ifftshift(z, -1), torch.fft.fftshift(cube, (-2, -1))"),
    case("torch.fft.hfft(z), torch.fft.hfft2(z, (3, 5)), torch.fft.irfft2(z, (3, -1))"),
    case(
        "target = torch.fft.ihfftn(x * 0); torch.fft.ihfftn(x, dim=(0, 1), out=target)",
        x=floats(2, 3, grad=False),
    ),
    *short_time("torch.{}({}, "),
    *short_time("{1}.{0}("),
    *(case(f"torch.fft.{n}(5), torch.fft.{n}(4, 0.5, {PLACED})") for n in ("fftfreq", "rfftfreq")),
    case(
        "torch.fft.fftfreq(3, out=row), torch.fft.rfftfreq(4, out=-row)", row=floats(3, grad=False)
    ),
]
