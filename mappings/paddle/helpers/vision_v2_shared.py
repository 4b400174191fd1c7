"""The transforms that both generations have."""

from typing import Any

import paddle

from .vision_augment import AugMix, AutoAugment, RandAugment, TrivialAugmentWide
from .vision_random import (
    ColorJitter,
    GaussianBlur,
    RandomAdjustSharpness,
    RandomAutocontrast,
    RandomEqualize,
    RandomGrayscale,
    RandomInvert,
    RandomPosterize,
    RandomSolarize,
)
from .vision_random_geometry import (
    ElasticTransform,
    RandomAffine,
    RandomCrop,
    RandomErasing,
    RandomHorizontalFlip,
    RandomPerspective,
    RandomResizedCrop,
    RandomRotation,
    RandomVerticalFlip,
)
from .vision_transforms import (
    CenterCrop,
    ConvertImageDtype,
    FiveCrop,
    Grayscale,
    LinearTransformation,
    Normalize,
    Pad,
    Resize,
    TenCrop,
)
from .vision_v2 import TransformV2
from .vision_v2_functional import (
    _marked_like,
    v2_resize,
    v2_resized_crop,
    v2_rgb_to_grayscale,
    v2_rotate,
)


class _EachImage(TransformV2):
    """Runs the first generation's transform on each image, with the same random draws."""

    def make_params(self, flat_inputs: list[Any]) -> dict[str, Any]:
        return {"random_state": paddle.get_rng_state()} if len(flat_inputs) > 1 else {}

    def _one(self, img: Any) -> Any:
        return super(TransformV2, self).forward(img)

    def transform(self, inpt: Any, params: dict[str, Any]) -> Any:
        if "random_state" in params:
            paddle.set_rng_state(params["random_state"])
        return _marked_like(self._one(inpt), inpt)


class AugMixV2(_EachImage, AugMix):
    """AugMix for the images of a sample."""


class AutoAugmentV2(_EachImage, AutoAugment):
    """AutoAugment for the images of a sample."""


class CenterCropV2(_EachImage, CenterCrop):
    """CenterCrop for the images of a sample."""


class ColorJitterV2(_EachImage, ColorJitter):
    """ColorJitter for the images of a sample."""


class ConvertImageDtypeV2(_EachImage, ConvertImageDtype):
    """ConvertImageDtype for the images of a sample."""


class ElasticTransformV2(_EachImage, ElasticTransform):
    """ElasticTransform for the images of a sample."""


class FiveCropV2(_EachImage, FiveCrop):
    """FiveCrop for the images of a sample."""


class GaussianBlurV2(_EachImage, GaussianBlur):
    """GaussianBlur for the images of a sample."""


class GrayscaleV2(_EachImage, Grayscale):
    """Grayscale for the images of a sample."""

    def _one(self, img: Any) -> Any:
        return v2_rgb_to_grayscale(img, self.num_output_channels)


class LinearTransformationV2(_EachImage, LinearTransformation):
    """LinearTransformation for the images of a sample."""


class NormalizeV2(_EachImage, Normalize):
    """Normalize for the images of a sample."""


class PadV2(_EachImage, Pad):
    """Pad for the images of a sample."""


class RandAugmentV2(_EachImage, RandAugment):
    """RandAugment for the images of a sample."""


class RandomAdjustSharpnessV2(_EachImage, RandomAdjustSharpness):
    """RandomAdjustSharpness for the images of a sample."""


class RandomAffineV2(_EachImage, RandomAffine):
    """RandomAffine for the images of a sample."""


class RandomAutocontrastV2(_EachImage, RandomAutocontrast):
    """RandomAutocontrast for the images of a sample."""


class RandomCropV2(_EachImage, RandomCrop):
    """RandomCrop for the images of a sample."""


class RandomEqualizeV2(_EachImage, RandomEqualize):
    """RandomEqualize for the images of a sample."""


class RandomErasingV2(_EachImage, RandomErasing):
    """RandomErasing for the images of a sample."""


class RandomGrayscaleV2(_EachImage, RandomGrayscale):
    """RandomGrayscale for the images of a sample."""


class RandomHorizontalFlipV2(_EachImage, RandomHorizontalFlip):
    """RandomHorizontalFlip for the images of a sample."""


class RandomInvertV2(_EachImage, RandomInvert):
    """RandomInvert for the images of a sample."""


class RandomPerspectiveV2(_EachImage, RandomPerspective):
    """RandomPerspective for the images of a sample."""


class RandomPosterizeV2(_EachImage, RandomPosterize):
    """RandomPosterize for the images of a sample."""


class RandomRotationV2(_EachImage, RandomRotation):
    """RandomRotation for the images of a sample."""

    def _one(self, img: Any) -> Any:
        angle = self.get_params(self.degrees)
        return v2_rotate(img, angle, self.interpolation, self.expand, self.center, self.fill)


class RandomSolarizeV2(_EachImage, RandomSolarize):
    """RandomSolarize for the images of a sample."""


class RandomVerticalFlipV2(_EachImage, RandomVerticalFlip):
    """RandomVerticalFlip for the images of a sample."""


class TenCropV2(_EachImage, TenCrop):
    """TenCrop for the images of a sample."""


class TrivialAugmentWideV2(_EachImage, TrivialAugmentWide):
    """TrivialAugmentWide for the images of a sample."""


class ResizeV2(_EachImage, Resize):
    """Resize for the images of a sample, with the second generation's rounding of bytes."""

    def _one(self, img: Any) -> Any:
        return v2_resize(img, self.size, self.interpolation, self.max_size, self.antialias)


class RandomResizedCropV2(_EachImage, RandomResizedCrop):
    """RandomResizedCrop for the images of a sample, with the same rounding as ResizeV2."""

    def _one(self, img: Any) -> Any:
        box = self.get_params(img, self.scale, self.ratio)
        return v2_resized_crop(img, *box, self.size, self.interpolation, self.antialias)
