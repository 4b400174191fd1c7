"""Image transforms that draw no random numbers."""

import inspect
from collections.abc import Callable
from typing import Any

import paddle

from .vision_colour import rgb_to_grayscale
from .vision_geometry import center_crop, five_crop, image_pad, image_resize, ten_crop
from .vision_images import (
    InterpolationMode,
    _interpolation,
    _two_sizes,
    convert_image_dtype,
    image_normalize,
    image_to_tensor,
    pil_to_tensor,
    to_pil_image,
)


class _ImageTransform(paddle.nn.Layer):
    """A layer, unlike Paddle's transforms, so that a model can hold it."""

    def extra_repr(self) -> str:
        names = inspect.signature(type(self).__init__).parameters
        return ", ".join(f"{name}={vars(self)[name]}" for name in names if name in vars(self))


class ToTensor:
    """Puts the channels first, and scales only bytes to [0, 1]."""

    def __call__(self, pic: Any) -> paddle.Tensor:
        return image_to_tensor(pic)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class PILToTensor:
    """Puts the channels first, and keeps the values."""

    def __call__(self, pic: Any) -> paddle.Tensor:
        return pil_to_tensor(pic)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class ToPILImage:
    """Makes a PIL image of a tensor or an array."""

    def __init__(self, mode: str | None = None) -> None:
        self.mode = mode

    def __call__(self, pic: Any) -> Any:
        return to_pil_image(pic, self.mode)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({f'mode={self.mode}' if self.mode else ''})"


class Lambda:
    """Applies a function."""

    def __init__(self, lambd: Callable[..., Any]) -> None:
        if not callable(lambd):
            raise TypeError(f"a function is needed, not {type(lambd).__name__}")
        self.lambd = lambd

    def __call__(self, img: Any) -> Any:
        return self.lambd(img)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class ConvertImageDtype(_ImageTransform):
    """Casts, and scales the values so that white stays white."""

    def __init__(self, dtype: Any = paddle.float32) -> None:
        super().__init__()
        self.dtype = dtype

    def forward(self, image: paddle.Tensor) -> paddle.Tensor:
        return convert_image_dtype(image, self.dtype)


class Normalize(_ImageTransform):
    """Standardizes each channel of an image or a batch."""

    def __init__(self, mean: Any, std: Any, inplace: bool = False) -> None:
        super().__init__()
        self.mean, self.std, self.inplace = mean, std, inplace

    def forward(self, tensor: paddle.Tensor) -> paddle.Tensor:
        return image_normalize(tensor, self.mean, self.std, self.inplace)


class Resize(_ImageTransform):
    """Resizes with antialiasing; one size is that of the shorter side."""

    def __init__(
        self,
        size: Any,
        interpolation: Any = InterpolationMode.BILINEAR,
        max_size: int | None = None,
        antialias: bool | None = True,
    ) -> None:
        super().__init__()
        self.size, self.interpolation = size, _interpolation(interpolation)
        self.max_size, self.antialias = max_size, antialias

    def forward(self, img: Any) -> Any:
        return image_resize(img, self.size, self.interpolation, self.max_size, self.antialias)


class CenterCrop(_ImageTransform):
    """Cuts out the middle, and pads an image that is too small."""

    def __init__(self, size: Any) -> None:
        super().__init__()
        self.size = _two_sizes(size)

    def forward(self, img: Any) -> Any:
        return center_crop(img, self.size)


class FiveCrop(_ImageTransform):
    """Cuts out the four corners and the middle."""

    def __init__(self, size: Any) -> None:
        super().__init__()
        self.size = _two_sizes(size)

    def forward(self, img: Any) -> Any:
        return five_crop(img, self.size)


class TenCrop(_ImageTransform):
    """Takes five crops of the image, and five of its mirror image."""

    def __init__(self, size: Any, vertical_flip: bool = False) -> None:
        super().__init__()
        self.size, self.vertical_flip = _two_sizes(size), vertical_flip

    def forward(self, img: Any) -> Any:
        return ten_crop(img, self.size, self.vertical_flip)


class Pad(_ImageTransform):
    """Pads the left, top, right and bottom."""

    def __init__(self, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> None:
        super().__init__()
        self.padding, self.fill, self.padding_mode = padding, fill, padding_mode

    def forward(self, img: Any) -> Any:
        return image_pad(img, self.padding, self.fill, self.padding_mode)


class Grayscale(_ImageTransform):
    """Gives the luma, in one channel or in three."""

    def __init__(self, num_output_channels: int = 1) -> None:
        super().__init__()
        self.num_output_channels = num_output_channels

    def forward(self, img: Any) -> Any:
        return rgb_to_grayscale(img, self.num_output_channels)


class LinearTransformation(_ImageTransform):
    """Centres the flattened image and multiplies it by a square matrix."""

    def __init__(self, transformation_matrix: paddle.Tensor, mean_vector: paddle.Tensor) -> None:
        super().__init__()
        if list(transformation_matrix.shape) != [mean_vector.shape[0]] * 2:
            raise ValueError("the matrix must be square, with a row for each item of the mean")
        self.transformation_matrix, self.mean_vector = transformation_matrix, mean_vector

    def forward(self, tensor: paddle.Tensor) -> paddle.Tensor:
        rows = tensor if tensor.is_floating_point() else tensor.astype(self.mean_vector.dtype)
        rows = rows.flatten(-3) - self.mean_vector
        return (rows @ self.transformation_matrix.astype(rows.dtype)).reshape(tensor.shape)
