"""The second generation of transforms, which take whole samples and find the images in them."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import paddle

from .vision_images import _is_pil_image, image_to_tensor, pil_to_tensor, to_pil_image
from .vision_random import (
    _dice,
)
from .vision_transforms import (
    _ImageTransform,
)
from .vision_v2_functional import (
    _is_marked,
    gaussian_noise,
    grayscale_to_rgb,
    to_dtype,
    to_image,
)


def _sample_leaves(sample: Any) -> Iterator[Any]:
    """Go through lists, tuples and dicts."""
    if isinstance(sample, list | tuple | dict):
        for item in sample.values() if isinstance(sample, dict) else sample:
            yield from _sample_leaves(item)
    else:
        yield sample


def _with_leaves(sample: Any, leaves: Iterator[Any]) -> Any:
    """Build a sample of the same form from other leaves."""
    if isinstance(sample, dict):
        rebuilt = copy.copy(sample)
        rebuilt.update({key: _with_leaves(item, leaves) for key, item in sample.items()})
        return rebuilt
    if isinstance(sample, list | tuple):
        items = [_with_leaves(item, leaves) for item in sample]
        return getattr(sample, "_make", type(sample))(items)
    return next(leaves)


class TransformV2(_ImageTransform):
    """Changes a sample's PIL images and those from ToImage, or else its first tensor."""

    def _accepts(self, leaf: Any) -> bool:
        return isinstance(leaf, paddle.Tensor) or _is_pil_image(leaf)

    def _chosen(self, leaves: list[Any]) -> list[bool]:
        plain = [isinstance(leaf, paddle.Tensor) and not _is_marked(leaf) for leaf in leaves]
        has_image = any(_is_marked(leaf) or _is_pil_image(leaf) for leaf in leaves)
        first = plain.index(True) if any(plain) and not has_image else None
        return [self._accepts(v) and (not plain[i] or i == first) for i, v in enumerate(leaves)]

    def check_inputs(self, flat_inputs: list[Any]) -> None:
        return None

    def make_params(self, flat_inputs: list[Any]) -> dict[str, Any]:
        return {}

    def transform(self, inpt: Any, params: dict[str, Any]) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define transform")

    def forward(self, *inputs: Any) -> Any:
        sample = inputs if len(inputs) > 1 else inputs[0]
        leaves = list(_sample_leaves(sample))
        self.check_inputs(leaves)
        pairs = list(zip(leaves, self._chosen(leaves), strict=True))
        params = self.make_params([leaf for leaf, is_chosen in pairs if is_chosen])
        results = (self.transform(leaf, params) if is_chosen else leaf for leaf, is_chosen in pairs)
        return _with_leaves(sample, results)


def _through_all(transforms: Any, inputs: tuple[Any, ...]) -> Any:
    """Hand one argument, or several, from each transform to the next."""
    sample = inputs if len(inputs) > 1 else inputs[0]
    for transform in transforms:
        sample = transform(*sample) if len(inputs) > 1 else transform(sample)
    return sample


class ComposeV2(TransformV2):
    """Applies the transforms in turn, to any number of arguments."""

    def __init__(self, transforms: Any) -> None:
        super().__init__()
        self.transforms = transforms

    def forward(self, *inputs: Any) -> Any:
        return _through_all(self.transforms, inputs)


class RandomApplyV2(TransformV2):
    """Applies all of the transforms, or none."""

    def __init__(self, transforms: Any, p: float = 0.5) -> None:
        super().__init__()
        self.transforms, self.p = transforms, p

    def forward(self, *inputs: Any) -> Any:
        return _through_all(self.transforms if _dice().random() < self.p else (), inputs)


class RandomChoiceV2(TransformV2):
    """Applies one of the transforms."""

    def __init__(self, transforms: Any, p: Any = None) -> None:
        super().__init__()
        weights = [1] * len(transforms) if p is None else p
        self.transforms, self.p = transforms, [weight / sum(weights) for weight in weights]

    def forward(self, *inputs: Any) -> Any:
        return _through_all(_dice().choices(self.transforms, self.p), inputs)


class RandomOrderV2(TransformV2):
    """Applies the transforms in a random order."""

    def __init__(self, transforms: Any) -> None:
        super().__init__()
        self.transforms = transforms

    def forward(self, *inputs: Any) -> Any:
        return _through_all(_dice().sample(self.transforms, len(self.transforms)), inputs)


class IdentityV2(TransformV2):
    """Changes nothing."""

    def transform(self, inpt: Any, params: dict[str, Any]) -> Any:
        return inpt


class LambdaV2(TransformV2):
    """Applies a function to the leaves of these types, or of any."""

    def __init__(self, lambd: Callable[..., Any], *types: type) -> None:
        super().__init__()
        self.lambd, self.types = lambd, types or (object,)

    def _accepts(self, leaf: Any) -> bool:
        return isinstance(leaf, self.types)

    def transform(self, inpt: Any, params: dict[str, Any]) -> Any:
        return self.lambd(inpt)


class ToImage(TransformV2):
    """Makes tensors that the later transforms know for images."""

    def _accepts(self, leaf: Any) -> bool:
        return isinstance(leaf, np.ndarray) or super()._accepts(leaf)

    def transform(self, inpt: Any, params: dict[str, Any]) -> paddle.Tensor:
        return to_image(inpt)


class ToPureTensor(TransformV2):
    """Undoes ToImage's marking."""

    def _accepts(self, leaf: Any) -> bool:
        return _is_marked(leaf)

    def transform(self, inpt: Any, params: dict[str, Any]) -> paddle.Tensor:
        return inpt.reshape(inpt.shape)


class ToTensorV2(TransformV2):
    """ToTensor for the PIL images and arrays of a sample."""

    def _accepts(self, leaf: Any) -> bool:
        return isinstance(leaf, np.ndarray) or _is_pil_image(leaf)

    def transform(self, inpt: Any, params: dict[str, Any]) -> paddle.Tensor:
        return image_to_tensor(inpt)


class PILToTensorV2(TransformV2):
    """PILToTensor for the PIL images of a sample."""

    def _accepts(self, leaf: Any) -> bool:
        return _is_pil_image(leaf)

    def transform(self, inpt: Any, params: dict[str, Any]) -> paddle.Tensor:
        return pil_to_tensor(inpt)


class ToPILImageV2(TransformV2):
    """ToPILImage for the tensors and arrays of a sample."""

    def __init__(self, mode: str | None = None) -> None:
        super().__init__()
        self.mode = mode

    def _accepts(self, leaf: Any) -> bool:
        return isinstance(leaf, paddle.Tensor | np.ndarray)

    def transform(self, inpt: Any, params: dict[str, Any]) -> Any:
        return to_pil_image(inpt, self.mode)


class ToDtype(TransformV2):
    """Casts the images, and with `scale` keeps white white."""

    def __init__(self, dtype: Any, scale: bool = False) -> None:
        super().__init__()
        self.dtype, self.scale = dtype, scale

    def _accepts(self, leaf: Any) -> bool:
        return isinstance(leaf, paddle.Tensor)

    def transform(self, inpt: Any, params: dict[str, Any]) -> paddle.Tensor:
        dtype = self.dtype
        if isinstance(dtype, dict):
            dtype = dtype[type(inpt) if type(inpt) in dtype and not _is_marked(inpt) else "others"]
        return inpt if dtype is None else to_dtype(inpt, dtype, self.scale)


class RGB(TransformV2):
    """Gives grey images three channels."""

    def transform(self, inpt: Any, params: dict[str, Any]) -> Any:
        return grayscale_to_rgb(inpt)


class GaussianNoise(TransformV2):
    """Adds normal noise, in shares of white."""

    def __init__(self, mean: float = 0.0, sigma: float = 0.1, clip: bool = True) -> None:
        super().__init__()
        self.mean, self.sigma, self.clip = mean, sigma, clip

    def transform(self, inpt: Any, params: dict[str, Any]) -> paddle.Tensor:
        return gaussian_noise(inpt, self.mean, self.sigma, self.clip)
