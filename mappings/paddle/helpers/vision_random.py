"""Random choices among transforms, and random changes of colour."""

import math
import numbers
import random
from typing import Any

import paddle

from .vision_colour import (
    adjust_brightness,
    adjust_contrast,
    adjust_hue,
    adjust_saturation,
    adjust_sharpness,
    autocontrast,
    equalize,
    gaussian_blur,
    image_invert,
    posterize,
    rgb_to_grayscale,
    solarize,
)
from .vision_images import _two_sizes, get_dimensions
from .vision_transforms import _ImageTransform


def _dice() -> random.Random:
    """Give a source of Python numbers that follows Paddle's seed."""
    return random.Random(paddle.randint(0, 2**31 - 1, [1]).item())


class _SometimesTransform(_ImageTransform):
    """Applies `_change` with the probability `p`."""

    def __init__(self, p: float = 0.5) -> None:
        super().__init__()
        self.p = p

    def forward(self, img: Any) -> Any:
        return self._change(img) if _dice().random() < self.p else img


class RandomApply(_SometimesTransform):
    """Applies all of the transforms, or none."""

    def __init__(self, transforms: Any, p: float = 0.5) -> None:
        super().__init__(p)
        self.transforms = transforms

    def _change(self, img: Any) -> Any:
        for transform in self.transforms:
            img = transform(img)
        return img


class RandomTransforms:
    """Holds transforms that Python's own generator chooses among."""

    def __init__(self, transforms: Any) -> None:
        self.transforms = transforms

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.transforms})"


class RandomOrder(RandomTransforms):
    """Applies the transforms in a random order."""

    def __call__(self, img: Any) -> Any:
        shuffled = list(self.transforms)
        random.shuffle(shuffled)
        for transform in shuffled:
            img = transform(img)
        return img


class RandomChoice(RandomTransforms):
    """Applies one of the transforms."""

    def __init__(self, transforms: Any, p: Any = None) -> None:
        super().__init__(transforms)
        self.p = p

    def __call__(self, *args: Any) -> Any:
        (transform,) = random.choices(self.transforms, self.p)
        return transform(*args)


class RandomGrayscale(_SometimesTransform):
    """May turn the image grey, in as many channels as it has."""

    def __init__(self, p: float = 0.1) -> None:
        super().__init__(p)

    def _change(self, img: Any) -> Any:
        return rgb_to_grayscale(img, get_dimensions(img)[0])


class RandomInvert(_SometimesTransform):
    """May swap black and white."""

    def _change(self, img: Any) -> Any:
        return image_invert(img)


class RandomAutocontrast(_SometimesTransform):
    """May stretch each channel from black to white."""

    def _change(self, img: Any) -> Any:
        return autocontrast(img)


class RandomEqualize(_SometimesTransform):
    """May flatten the histogram."""

    def _change(self, img: Any) -> Any:
        return equalize(img)


class RandomPosterize(_SometimesTransform):
    """May keep only the highest bits."""

    def __init__(self, bits: int, p: float = 0.5) -> None:
        super().__init__(p)
        self.bits = bits

    def _change(self, img: Any) -> Any:
        return posterize(img, self.bits)


class RandomSolarize(_SometimesTransform):
    """May invert the values from the threshold up."""

    def __init__(self, threshold: float, p: float = 0.5) -> None:
        super().__init__(p)
        self.threshold = threshold

    def _change(self, img: Any) -> Any:
        return solarize(img, self.threshold)


class RandomAdjustSharpness(_SometimesTransform):
    """May sharpen or smooth."""

    def __init__(self, sharpness_factor: float, p: float = 0.5) -> None:
        super().__init__(p)
        self.sharpness_factor = sharpness_factor

    def _change(self, img: Any) -> Any:
        return adjust_sharpness(img, self.sharpness_factor)


def _jitter_range(given: Any, name: str) -> tuple[float, float] | None:
    """Read a range of factors, or its reach from the neutral one; None changes nothing."""
    neutral, least, most = (0.0, -0.5, 0.5) if name == "hue" else (1.0, 0.0, math.inf)
    if given is None or isinstance(given, numbers.Real):
        reach = float(given or 0)
        given = (max(neutral - reach, least), neutral + reach)
    low, high = (float(bound) for bound in given)
    if not least <= low <= high <= most:
        raise ValueError(f"the range of {name} must rise within [{least}, {most}], unlike {given}")
    return None if low == high == neutral else (low, high)


class ColorJitter(_ImageTransform):
    """Changes the brightness, contrast, saturation and hue, in a random order."""

    def __init__(
        self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0
    ) -> None:
        super().__init__()
        self.brightness = _jitter_range(brightness, "brightness")
        self.contrast = _jitter_range(contrast, "contrast")
        self.saturation = _jitter_range(saturation, "saturation")
        self.hue = _jitter_range(hue, "hue")

    @staticmethod
    def get_params(brightness: Any, contrast: Any, saturation: Any, hue: Any) -> tuple[Any, ...]:
        dice, ranges = _dice(), (brightness, contrast, saturation, hue)
        return (paddle.randperm(4), *(None if r is None else dice.uniform(*r) for r in ranges))

    def forward(self, img: Any) -> Any:
        order, *factors = self.get_params(self.brightness, self.contrast, self.saturation, self.hue)
        changes = (adjust_brightness, adjust_contrast, adjust_saturation, adjust_hue)
        for index in map(int, order):
            if factors[index] is not None:
                img = changes[index](img, factors[index])
        return img


class GaussianBlur(_ImageTransform):
    """Blurs with a random deviation."""

    def __init__(self, kernel_size: Any, sigma: Any = (0.1, 2.0)) -> None:
        super().__init__()
        self.kernel_size = _two_sizes(kernel_size)
        self.sigma = (sigma, sigma) if isinstance(sigma, numbers.Real) else _two_sizes(sigma)
        if not 0 < float(self.sigma[0]) <= float(self.sigma[1]):
            raise ValueError(f"sigma must be positive, with the lower bound first, unlike {sigma}")

    @staticmethod
    def get_params(sigma_min: float, sigma_max: float) -> float:
        return _dice().uniform(sigma_min, sigma_max)

    def forward(self, img: Any) -> Any:
        return gaussian_blur(img, self.kernel_size, self.get_params(*self.sigma))
