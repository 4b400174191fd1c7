"""Where the weights of torchvision's models come from: initialisers and checkpoints."""

import dataclasses
import enum
import functools
from collections.abc import Callable
from typing import Any

import paddle

from ...shared.helpers.hub import load_state_dict_from_url
from .nn_init import zeros_
from .nn_state import module_load_state_dict
from .vision_geometry import center_crop, image_resize
from .vision_images import InterpolationMode, convert_image_dtype, image_normalize, pil_to_tensor


def _start_layers(model: paddle.nn.Layer, kind: Any, fill: Any, **options: Any) -> None:
    """Draw the weight of each layer of that kind with `fill`, and zero its bias."""
    for layer in model.sublayers():
        if isinstance(layer, kind):
            fill(layer.weight, **options)
            if layer.bias is not None:
                zeros_(layer.bias)


class ImageClassification(paddle.nn.Layer):
    """Resizes, crops and normalises an image as the checkpoint expects."""

    def __init__(
        self,
        *,
        crop_size: int,
        resize_size: int = 256,
        mean: Any = (0.485, 0.456, 0.406),
        std: Any = (0.229, 0.224, 0.225),
        interpolation: Any = InterpolationMode.BILINEAR,
        antialias: bool | None = True,
    ) -> None:
        super().__init__()
        self.crop_size, self.resize_size = [crop_size], [resize_size]
        self.mean, self.std = list(mean), list(std)
        self.interpolation, self.antialias = interpolation, antialias

    def forward(self, img: Any) -> paddle.Tensor:
        img = image_resize(img, self.resize_size, self.interpolation, antialias=self.antialias)
        img = center_crop(img, self.crop_size)
        img = img if isinstance(img, paddle.Tensor) else pil_to_tensor(img)
        return image_normalize(convert_image_dtype(img, paddle.float32), self.mean, self.std)


@dataclasses.dataclass(eq=False)
class Weights:
    """A checkpoint's address, and the preparation of images that goes with it."""

    url: str
    transforms: Any
    meta: dict[str, Any]


class WeightsEnum(enum.Enum):
    """The checkpoints that there are for one model."""

    @classmethod
    def verify(cls, obj: Any) -> Any:
        if isinstance(obj, str):
            return cls[obj.removeprefix(f"{cls.__name__}.")]
        if obj is not None and not isinstance(obj, cls):
            raise TypeError(f"expected one of {cls.__name__}, not {obj!r}")
        return obj

    @property
    def url(self) -> str:
        return self.value.url

    @property
    def transforms(self) -> Any:
        return self.value.transforms

    @property
    def meta(self) -> dict[str, Any]:
        raise AttributeError("torchvision's metadata, such as the class names, is not ported")

    def get_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return load_state_dict_from_url(self.url, *args, **kwargs)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __reduce_ex__(self, protocol: Any) -> Any:
        return getattr, (type(self), self.name)


def _published(
    file: str, resize_size: int = 256, crop_size: int = 224, mode: str = "bilinear", **options: Any
) -> Weights:
    """Describe one of torchvision's checkpoints."""
    options |= {"resize_size": resize_size, "crop_size": crop_size}
    preset = functools.partial(
        ImageClassification, interpolation=InterpolationMode(mode), **options
    )
    return Weights(f"https://download.pytorch.org/models/{file}.pth", preset, {})


def _imagenet_weights(model: str, *versions: Weights, **others: Weights) -> Any:
    """Make a model's WeightsEnum. The default is the last version, or else the first other."""
    members = {f"IMAGENET1K_V{number}": each for number, each in enumerate(versions, 1)}
    members |= {f"IMAGENET1K_{name}": each for name, each in others.items()}
    members["DEFAULT"] = [*versions[-1:], *others.values()][0]
    make: Any = WeightsEnum
    return make(f"{model}_Weights", members, module=__name__)


def _with_checkpoint(make: Any, weights: Any, state: Any, **options: Any) -> Any:
    """Build a model and load its checkpoint."""
    model = make(**options)
    module_load_state_dict(model, state)
    return model


def _model_builder(
    choices: Any, make: Any, *sizes: Any, load: Any = _with_checkpoint, **defaults: Any
) -> Callable[..., Any]:
    """Make the function that builds `make(*sizes, **defaults)`, with one of `choices` loaded."""
    make = functools.partial(make, *sizes, **defaults)

    def build(
        weights: Any = None, progress: bool = True, *, pretrained: Any = False, **kwargs: Any
    ) -> Any:
        if not isinstance(weights, WeightsEnum | str | None):  # the place of `pretrained`, once
            weights, pretrained = None, weights
        weights = choices.verify("IMAGENET1K_V1" if pretrained and weights is None else weights)
        if weights is None:
            return make(**kwargs)
        if kwargs.get("num_classes", 1000) != 1000:
            raise ValueError(f"{weights!r} has 1000 classes, not {kwargs['num_classes']}")
        state = weights.get_state_dict(progress=progress, check_hash=True)
        return load(make, weights, state, **kwargs)

    build.__name__ = build.__qualname__ = choices.__name__.removesuffix("_Weights").lower()
    vars(build)["checkpoints"] = choices
    return build
