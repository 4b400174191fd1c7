"""Random flips, crops, warps and erasures of images."""

import math
import numbers
import random
from collections.abc import Iterator
from typing import Any

import paddle

from .vision_colour import gaussian_blur
from .vision_geometry import hflip, image_crop, image_pad, resized_crop, vflip
from .vision_images import (
    InterpolationMode,
    _interpolation,
    _two_sizes,
    get_dimensions,
    get_image_size,
    image_erase,
)
from .vision_random import _dice, _SometimesTransform
from .vision_transforms import _ImageTransform
from .vision_warps import elastic_transform, image_affine, image_perspective, image_rotate


class RandomHorizontalFlip(_SometimesTransform):
    """May swap left and right."""

    def _change(self, img: Any) -> Any:
        return hflip(img)


class RandomVerticalFlip(_SometimesTransform):
    """May swap top and bottom."""

    def _change(self, img: Any) -> Any:
        return vflip(img)


class RandomCrop(_ImageTransform):
    """Pads, then cuts out a rectangle at a random place."""

    def __init__(
        self,
        size: Any,
        padding: Any = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
    ) -> None:
        super().__init__()
        self.size, self.padding = tuple(_two_sizes(size)), padding
        self.pad_if_needed, self.fill, self.padding_mode = pad_if_needed, fill, padding_mode

    @staticmethod
    def get_params(img: Any, output_size: Any) -> tuple[int, int, int, int]:
        (_, old_height, old_width), (height, width) = get_dimensions(img), output_size
        if height > old_height or width > old_width:
            raise ValueError(f"a crop of {output_size} does not fit into {(old_height, old_width)}")
        dice = _dice()
        top, left = dice.randint(0, old_height - height), dice.randint(0, old_width - width)
        return top, left, height, width

    def forward(self, img: Any) -> Any:
        if self.padding is not None:
            img = image_pad(img, self.padding, self.fill, self.padding_mode)
        width, height = get_image_size(img)
        lacking = [max(self.size[1] - width, 0), max(self.size[0] - height, 0)]
        if self.pad_if_needed and any(lacking):
            img = image_pad(img, lacking, self.fill, self.padding_mode)
        return image_crop(img, *self.get_params(img, self.size))


def _ten_rectangles(
    dice: random.Random, area: int, scale: Any, ratio: Any
) -> Iterator[tuple[int, int]]:
    """Draw pairs of sides, with a uniform share of the area and a log-uniform ratio."""
    for _ in range(10):
        size = area * dice.uniform(scale[0], scale[1])
        aspect = math.exp(dice.uniform(math.log(ratio[0]), math.log(ratio[1])))
        yield round(math.sqrt(size * aspect)), round(math.sqrt(size / aspect))


class RandomResizedCrop(_ImageTransform):
    """Cuts out a rectangle of a random area and shape, and resizes it."""

    def __init__(
        self,
        size: Any,
        scale: Any = (0.08, 1.0),
        ratio: Any = (3 / 4, 4 / 3),
        interpolation: Any = InterpolationMode.BILINEAR,
        antialias: bool | None = True,
    ) -> None:
        super().__init__()
        self.size, self.scale, self.ratio = _two_sizes(size), scale, ratio
        self.interpolation, self.antialias = _interpolation(interpolation), antialias

    @staticmethod
    def get_params(img: Any, scale: Any, ratio: Any) -> tuple[int, int, int, int]:
        dice, (width, height) = _dice(), get_image_size(img)
        for w, h in _ten_rectangles(dice, width * height, scale, ratio):
            if 0 < w <= width and 0 < h <= height:
                return dice.randint(0, height - h), dice.randint(0, width - w), h, w
        # None fits, so this is the largest central one of an allowed shape.
        h, w = min(height, round(width / min(ratio))), min(width, round(height * max(ratio)))
        return (height - h) // 2, (width - w) // 2, h, w

    def forward(self, img: Any) -> Any:
        box = self.get_params(img, self.scale, self.ratio)
        return resized_crop(img, *box, self.size, self.interpolation, self.antialias)


def _angle_range(given: Any, lengths: tuple[int, ...] = (2,)) -> list[float]:
    """Read bounds in degrees; one number reaches to both sides of zero."""
    angles = [-float(given), float(given)] if isinstance(given, numbers.Real) else list(given)
    if len(angles) not in lengths or (isinstance(given, numbers.Real) and given < 0):
        raise ValueError(f"{given} is neither a range of angles nor a positive angle")
    return [float(angle) for angle in angles]


class RandomRotation(_ImageTransform):
    """Turns by a random angle."""

    def __init__(
        self,
        degrees: Any,
        interpolation: Any = InterpolationMode.NEAREST,
        expand: bool = False,
        center: Any = None,
        fill: Any = 0,
    ) -> None:
        super().__init__()
        self.degrees, self.interpolation = _angle_range(degrees), _interpolation(interpolation)
        self.expand, self.center, self.fill = expand, center, 0 if fill is None else fill

    @staticmethod
    def get_params(degrees: Any) -> float:
        return _dice().uniform(float(degrees[0]), float(degrees[1]))

    def forward(self, img: Any) -> Any:
        angle = self.get_params(self.degrees)
        return image_rotate(img, angle, self.interpolation, self.expand, self.center, self.fill)


class RandomAffine(_ImageTransform):
    """Turns, shifts, scales and shears by random amounts."""

    def __init__(
        self,
        degrees: Any,
        translate: Any = None,
        scale: Any = None,
        shear: Any = None,
        interpolation: Any = InterpolationMode.NEAREST,
        fill: Any = 0,
        center: Any = None,
    ) -> None:
        super().__init__()
        if translate is not None and not all(0 <= share <= 1 for share in translate):
            raise ValueError(f"translate holds shares between 0 and 1, unlike {translate}")
        self.degrees, self.translate, self.scale = _angle_range(degrees), translate, scale
        self.shear = None if shear is None else _angle_range(shear, (2, 4))
        self.interpolation = _interpolation(interpolation)
        self.fill, self.center = 0 if fill is None else fill, center

    @staticmethod
    def get_params(
        degrees: Any, translate: Any, scale_ranges: Any, shears: Any, img_size: Any
    ) -> tuple[float, tuple[int, ...], float, tuple[float, float]]:
        draw = _dice().uniform
        shares = (0, 0) if translate is None else translate
        shift = tuple(round(draw(-1, 1) * float(shares[i] * img_size[i])) for i in (0, 1))
        scale = 1.0 if scale_ranges is None else draw(*scale_ranges)
        slants = [*(() if shears is None else shears), 0.0, 0.0, 0.0, 0.0]
        return draw(*degrees), shift, scale, (draw(*slants[:2]), draw(*slants[2:4]))

    def forward(self, img: Any) -> Any:
        ranges = self.degrees, self.translate, self.scale, self.shear
        drawn = self.get_params(*ranges, get_image_size(img))
        return image_affine(img, *drawn, self.interpolation, self.fill, self.center)


class RandomPerspective(_SometimesTransform):
    """May move each corner inwards."""

    def __init__(
        self,
        distortion_scale: float = 0.5,
        p: float = 0.5,
        interpolation: Any = InterpolationMode.BILINEAR,
        fill: Any = 0,
    ) -> None:
        super().__init__(p)
        self.distortion_scale, self.fill = distortion_scale, 0 if fill is None else fill
        self.interpolation = _interpolation(interpolation)

    @staticmethod
    def get_params(width: int, height: int, distortion_scale: float) -> tuple[Any, Any]:
        dice = _dice()

        def inwards(edge: int, length: int) -> int:
            step = dice.randint(0, int(distortion_scale * (length // 2)))
            return edge - step if edge else step

        corners = [[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]]
        return corners, [[inwards(x, width), inwards(y, height)] for x, y in corners]

    def _change(self, img: Any) -> Any:
        width, height = get_image_size(img)
        points = self.get_params(width, height, self.distortion_scale)
        return image_perspective(img, *points, self.interpolation, self.fill)


class ElasticTransform(_ImageTransform):
    """Displaces the pixels by smoothed noise."""

    def __init__(
        self,
        alpha: Any = 50.0,
        sigma: Any = 5.0,
        interpolation: Any = InterpolationMode.BILINEAR,
        fill: Any = 0,
    ) -> None:
        super().__init__()
        self.alpha, self.sigma = (
            [float(given)] * 2 if isinstance(given, numbers.Real) else _two_sizes(given)
            for given in (alpha, sigma)
        )
        self.interpolation, self.fill = _interpolation(interpolation), fill

    @staticmethod
    def get_params(alpha: Any, sigma: Any, size: Any) -> paddle.Tensor:
        fields = []
        for strength, deviation, length in zip(alpha, sigma, size[::-1], strict=True):
            noise = paddle.uniform([1, *size], min=-1, max=1)
            if deviation > 0:
                noise = gaussian_blur(noise, int(8 * deviation + 1) | 1, sigma)
            fields.append(noise * (strength / length))
        return paddle.stack(fields, -1)

    def forward(self, tensor: Any) -> Any:
        displacement = self.get_params(self.alpha, self.sigma, get_dimensions(tensor)[1:])
        return elastic_transform(tensor, displacement, self.interpolation, self.fill)


class RandomErasing(_SometimesTransform):
    """May fill a random rectangle with a colour or with noise."""

    def __init__(
        self,
        p: float = 0.5,
        scale: Any = (0.02, 0.33),
        ratio: Any = (0.3, 3.3),
        value: Any = 0,
        inplace: bool = False,
    ) -> None:
        super().__init__(p)
        if isinstance(value, str) and value != "random":
            raise ValueError(f"the value is a colour or 'random', not {value!r}")
        self.scale, self.ratio, self.value, self.inplace = scale, ratio, value, inplace

    @staticmethod
    def get_params(img: Any, scale: Any, ratio: Any, value: Any = None) -> tuple[Any, ...]:
        dice, (channels, height, width) = _dice(), get_dimensions(img)
        for h, w in _ten_rectangles(dice, height * width, scale, ratio):
            if h < height and w < width:
                if value is None:
                    patch = paddle.randn([channels, h, w], "float32")
                else:
                    patch = paddle.to_tensor(value).reshape([-1, 1, 1])
                return dice.randint(0, height - h), dice.randint(0, width - w), h, w, patch
        return 0, 0, height, width, img

    def _change(self, img: Any) -> Any:
        colour = [self.value] if isinstance(self.value, numbers.Real) else self.value
        colour = None if isinstance(colour, str) else [float(part) for part in colour]
        top, left, height, width, patch = self.get_params(img, self.scale, self.ratio, colour)
        if patch is img or not height * width:
            return img
        return image_erase(img, top, left, height, width, patch, self.inplace)
