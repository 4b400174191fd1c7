"""AutoAugment and its successors, which draw from one set of operations."""

import enum
import math
import random
import re
from typing import Any

import numpy as np
import paddle

from .vision_colour import (
    adjust_brightness,
    adjust_contrast,
    adjust_saturation,
    adjust_sharpness,
    autocontrast,
    equalize,
    image_invert,
    posterize,
    solarize,
)
from .vision_images import (
    InterpolationMode,
    _float_pixels,
    _interpolation,
    _on_pil,
    _white,
    get_image_size,
    pil_to_tensor,
    to_pil_image,
)
from .vision_random import _dice
from .vision_transforms import _ImageTransform
from .vision_warps import image_affine, image_rotate


class _Augmentation(_ImageTransform):
    """Applies an operation by name, at one of several levels of strength."""

    _enhancers: dict[str, Any] = {
        "Brightness": adjust_brightness,
        "Color": adjust_saturation,
        "Contrast": adjust_contrast,
        "Sharpness": adjust_sharpness,
    }
    _warps = ("ShearX", "ShearY", "TranslateX", "TranslateY", "Rotate")
    _tones = ("Posterize", "Solarize", "AutoContrast", "Equalize")
    _names = ("Identity", *_warps, *_enhancers, *_tones)
    _bits = (8, 4)  # what Posterize keeps at the first level and at the last

    def __init__(self, interpolation: Any, fill: Any) -> None:
        super().__init__()
        self.interpolation, self.fill = _interpolation(interpolation), fill

    def _reach(self, name: str, side: int) -> float:
        """Give the amount at the last level."""
        return {"Shear": 0.3, "Translate": 150 / 331 * side, "Rotate": 30}.get(name, 0.9)

    def _operate(self, img: Any, name: str, level: int, levels: int, sign: int) -> Any:
        plain = {"AutoContrast": autocontrast, "Equalize": equalize, "Invert": image_invert}
        if name in plain or name == "Identity":
            return plain[name](img) if name in plain else img
        if not 0 <= level < levels:
            raise IndexError(f"there are {levels} magnitudes, and {level} is not among them")
        share = level / max(levels - 1, 1)
        if name == "Posterize":
            return posterize(img, self._bits[0] - round(share * (self._bits[0] - self._bits[1])))
        if name == "Solarize":
            white = 255 if _on_pil(img) else _white(img.dtype)
            return solarize(img, float(np.float32(white * (1 - share))))
        kind, axis = name.rstrip("XY"), int(name.endswith("Y"))
        reach = float(np.float32(self._reach(kind, get_image_size(img)[axis])))
        amount = sign * float(np.float32(share * reach))  # rounded as torchvision's levels are
        if kind in self._enhancers:
            return self._enhancers[kind](img, 1 + amount)
        if kind == "Rotate":
            return image_rotate(img, amount, self.interpolation, fill=self.fill)
        along = [0.0, 0.0]
        if kind == "Translate":
            along[axis] = int(amount)
            return image_affine(img, 0, along, 1, 0, self.interpolation, self.fill)
        if kind != "Shear":
            raise ValueError(f"there is no operation {name!r}")
        along[axis] = math.degrees(math.atan(amount))
        return image_affine(img, 0, (0, 0), 1, along, self.interpolation, self.fill, (0, 0))


class RandAugment(_Augmentation):
    """Applies several random operations at one strength."""

    def __init__(
        self,
        num_ops: int = 2,
        magnitude: int = 9,
        num_magnitude_bins: int = 31,
        interpolation: Any = InterpolationMode.NEAREST,
        fill: Any = None,
    ) -> None:
        super().__init__(interpolation, fill)
        self.num_ops, self.magnitude = num_ops, magnitude
        self.num_magnitude_bins = num_magnitude_bins

    def forward(self, img: Any) -> Any:
        dice = _dice()
        for name in dice.choices(self._names, k=self.num_ops):
            sign = dice.choice((-1, 1))
            img = self._operate(img, name, self.magnitude, self.num_magnitude_bins, sign)
        return img


class TrivialAugmentWide(_Augmentation):
    """Applies one random operation at a random strength."""

    _bits = (8, 2)

    def __init__(
        self,
        num_magnitude_bins: int = 31,
        interpolation: Any = InterpolationMode.NEAREST,
        fill: Any = None,
    ) -> None:
        super().__init__(interpolation, fill)
        self.num_magnitude_bins = num_magnitude_bins

    def _reach(self, name: str, side: int) -> float:
        return {"Translate": 32, "Rotate": 135}.get(name, 0.99)

    def forward(self, img: Any) -> Any:
        dice, levels = _dice(), self.num_magnitude_bins
        name, level = dice.choice(self._names), dice.randrange(levels)
        return self._operate(img, name, level, levels, dice.choice((-1, 1)))


def _random_shares(dice: random.Random, alpha: float, count: int) -> list[float]:
    """Draw from a symmetric Dirichlet distribution."""
    draws = [max(dice.gammavariate(alpha, 1), 1e-300) for _ in range(count)]
    return [draw / sum(draws) for draw in draws]


class AugMix(_Augmentation):
    """Mixes the image with several chains of random operations on it."""

    _bits = (4, 0)

    def __init__(
        self,
        severity: int = 3,
        mixture_width: int = 3,
        chain_depth: int = -1,
        alpha: float = 1.0,
        all_ops: bool = True,
        interpolation: Any = InterpolationMode.BILINEAR,
        fill: Any = None,
    ) -> None:
        super().__init__(interpolation, fill)
        if not 1 <= severity <= 10:
            raise ValueError(f"the severity must lie between 1 and 10, not {severity}")
        self.severity, self.mixture_width, self.chain_depth = severity, mixture_width, chain_depth
        self.alpha, self.all_ops = alpha, all_ops

    def _reach(self, name: str, side: int) -> float:
        return side / 3 if name == "Translate" else super()._reach(name, side)

    def _chain(self, img: paddle.Tensor, dice: random.Random) -> paddle.Tensor:
        names = (*self._warps, *self._tones, *(self._enhancers if self.all_ops else ()))
        depth = self.chain_depth if self.chain_depth > 0 else dice.randint(1, 3)
        for name in dice.choices(names, k=depth):
            img = self._operate(img, name, dice.randrange(self.severity), 10, dice.choice((-1, 1)))
        return img

    def forward(self, orig_img: Any) -> Any:
        img, dice = pil_to_tensor(orig_img) if _on_pil(orig_img) else orig_img, _dice()
        versions = [img, *(self._chain(img, dice) for _ in range(self.mixture_width))]
        rows = []
        for _ in range(img.shape[0] if img.ndim > 3 else 1):
            kept, rest = _random_shares(dice, self.alpha, 2)
            shares = _random_shares(dice, self.alpha, self.mixture_width)
            rows.append([kept, *(rest * share for share in shares)])
        stacked = _float_pixels(paddle.stack(versions)).reshape([len(versions), len(rows), -1])
        weights = paddle.to_tensor(rows, stacked.dtype).t().unsqueeze(-1)
        mixed = (stacked * weights).sum(0).reshape(img.shape).astype(img.dtype)
        return to_pil_image(mixed) if _on_pil(orig_img) else mixed


class AutoAugmentPolicy(enum.Enum):
    """The data sets on which a policy was learned."""

    IMAGENET = "imagenet"
    CIFAR10 = "cifar10"
    SVHN = "svhn"


def _learned_policy(name: str) -> list[Any]:
    """Give the 25 pairs of steps that Cubuk et al. (2019) published for a data set."""
    # A step is an operation's letter, its probability in tenths, and its level if it takes one.
    pairs = {
        "imagenet": """P48R69 S65A6 E8E6 P67P66 E4S24 E4R88 S63E6 P85Ea R23S68 E6P46 R88C40 R49E6
            E0E8 I6Ea C64Ka8 R88Ca2 C88S87 H47I6 X65Ea C40E6 E4S24 S65A6 I6Ea C64Ka8 E8E6""",
        "cifar10": """I1K26 R72U39 H81H93 Y58V79 A5E9 Y27P37 C43B67 H39B79 E6E5 K67H65 C77U58 E3A4
            V43H26 B96C28 S52I0 E2A6 E2E6 C99E6 A8S28 B13C70 S45A9 V99V79 A9S83 E8I1 V79A9""",
        "svhn": """X94I2 Y98I7 E6S66 I9E6 E6R93 X94A8 Y98I4 Y95S26 I9A8 E6R93 X94S33 Y88I7 E9V66
            I9E6 K33R84 I8V02 Y76S48 I6R84 Y37U93 X16I6 S72V67 Y84I8 X79V83 Y85A7 X72I1""",
    }[name]
    names = """AutoContrast Brightness Color Equalize Sharpness Invert Contrast Posterize Rotate
        Solarize TranslateX TranslateY ShearX ShearY"""
    operations = dict(zip("ABCEHIKPRSUVXY", names.split(), strict=True))
    return [
        tuple(
            (operations[letter], int(tenths, 16) / 10, int(level) if level else None)
            for letter, tenths, level in re.findall(r"([A-Z])(.)(\d?)", pair)
        )
        for pair in pairs.split()
    ]


class AutoAugment(_Augmentation):
    """Applies a random pair of steps from a learned policy."""

    def __init__(
        self,
        policy: Any = AutoAugmentPolicy.IMAGENET,
        interpolation: Any = InterpolationMode.NEAREST,
        fill: Any = None,
    ) -> None:
        super().__init__(interpolation, fill)
        self.policy, self.policies = policy, _learned_policy(policy.value)

    @staticmethod
    def get_params(transform_num: int) -> tuple[int, paddle.Tensor, paddle.Tensor]:
        return _dice().randrange(transform_num), paddle.rand([2]), paddle.randint(0, 2, [2])

    def forward(self, img: Any) -> Any:
        index, draws, signs = self.get_params(len(self.policies))
        for step, (name, p, level) in enumerate(self.policies[index]):
            if float(draws[step]) <= p:
                img = self._operate(img, name, level, 10, 2 * int(signs[step]) - 1)
        return img
