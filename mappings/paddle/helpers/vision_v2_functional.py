"""The functions of the second generation of transforms, on plain images."""

from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from .nn_spatial import _cubic_weights
from .vision_colour import (
    adjust_brightness,
    adjust_contrast,
    adjust_gamma,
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
from .vision_geometry import (
    _resized_shape,
    center_crop,
    five_crop,
    hflip,
    image_crop,
    image_pad,
    image_resize,
    ten_crop,
    vflip,
)
from .vision_images import (
    InterpolationMode,
    _channels_first,
    _interpolation,
    _moving_pixels,
    _on_pil,
    convert_image_dtype,
    get_dimensions,
    get_image_num_channels,
    image_erase,
    image_normalize,
    image_to_tensor,
    pil_to_tensor,
)
from .vision_warps import elastic_transform, image_affine, image_perspective, image_rotate


def _is_marked(value: Any) -> bool:
    """Tell a tensor from `to_image`. As with torchvision's Image, arithmetic gives a plain one."""
    return isinstance(value, paddle.Tensor) and getattr(value, "is_v2_image", False)


def _marked_like(result: Any, source: Any) -> Any:
    """Keep an image an image."""
    for part in result if isinstance(result, tuple) else (result,):
        if _is_marked(source) and isinstance(part, paddle.Tensor):
            part.is_v2_image = True
    return result


def to_image(inpt: Any) -> paddle.Tensor:
    """Make a tensor that transforms take for an image, wherever it stands in a sample."""
    if isinstance(inpt, np.ndarray):
        image = _channels_first(inpt)
    elif _on_pil(inpt):
        image = pil_to_tensor(inpt)
    else:
        image = inpt.reshape([1, *inpt.shape] if inpt.ndim == 2 else inpt.shape)
    image.is_v2_image = True
    return image


def to_dtype(inpt: paddle.Tensor, dtype: Any = paddle.float32, scale: bool = False) -> Any:
    """Cast, and with `scale` keep white white."""
    return _marked_like(convert_image_dtype(inpt, dtype) if scale else inpt.astype(dtype), inpt)


def get_size(inpt: Any) -> list[int]:
    """Give the height and the width."""
    return get_dimensions(inpt)[1:]


def grayscale_to_rgb(inpt: Any) -> Any:
    """Repeat a single channel."""
    if _on_pil(inpt):
        return inpt.convert("RGB")
    return (
        inpt
        if inpt.shape[-3] >= 3
        else _marked_like(paddle.concat([inpt.contiguous()] * 3, -3), inpt)
    )


def gaussian_noise(
    inpt: paddle.Tensor, mean: float = 0.0, sigma: float = 0.1, clip: bool = True
) -> paddle.Tensor:
    """Add normal noise, in shares of white."""
    if _on_pil(inpt) or not (inpt.is_floating_point() or inpt.dtype == paddle.uint8):
        raise ValueError("noise can be added only to a tensor of floats or of bytes")
    noise = mean + sigma * paddle.randn(inpt.shape, "float32")
    if inpt.is_floating_point():
        noisy = inpt + noise.astype(inpt.dtype)
        return _marked_like(noisy.clip(0, 1) if clip else noisy, inpt)
    noisy = inpt.astype("int32") + (255 * noise).astype("int32")
    return _marked_like((noisy.clip(0, 255) if clip else noisy).astype("uint8"), inpt)


def _filter_weights(length: int, size: int, mode: str, antialias: bool) -> paddle.Tensor:
    """Give the share of each of `length` cells in each of `size`."""
    margin, ratio = 0 if antialias else 2, length / size
    cells = paddle.arange(-margin, length + margin, dtype="float64").unsqueeze(1) + 0.5
    gap = (cells - (paddle.arange(size, dtype="float64") + 0.5) * ratio).abs()
    gap = gap / max(ratio, 1) if antialias else gap
    if mode == "bicubic":
        weights = _cubic_weights(gap, -0.5 if antialias else -0.75)
    else:
        weights = (1 - gap).clip(min=0)
    if antialias:
        return weights / weights.sum(0)
    inside = weights[margin:-margin].clone()  # the outermost cells stand for those beyond them
    inside[0] += weights[:margin].sum(0)
    inside[-1] += weights[-margin:].sum(0)
    return inside


def _resampled_bytes(rows: paddle.Tensor, size: int, mode: str, antialias: bool) -> paddle.Tensor:
    """Resize the last axis with 16-bit weights and round, as torch's kernel for bytes does."""
    if rows.shape[-1] == size:
        return rows
    weights = _filter_weights(rows.shape[-1], size, mode, antialias)
    largest = float(weights.max())
    bits = next((n for n in range(22) if int(0.5 + largest * 2 ** (n + 1)) >= 2**15), 22)
    weights = (weights * 2**bits + 0.5).floor() / 2**bits
    return (rows @ weights + 0.5).floor().clip(0, 255)


def v2_resize(
    inpt: Any,
    size: Any,
    interpolation: Any = InterpolationMode.BILINEAR,
    max_size: int | None = None,
    antialias: bool | None = True,
) -> Any:
    """Resize; unlike in the first generation, bytes are rounded after each axis."""
    mode = _interpolation(interpolation).value
    if _on_pil(inpt) or inpt.dtype != paddle.uint8 or not mode.startswith("bi"):
        return _marked_like(image_resize(inpt, size, mode, max_size, antialias), inpt)
    values = inpt.contiguous().astype("float64")
    for length in reversed(_resized_shape(inpt, size, max_size)):
        values = _resampled_bytes(values, length, mode, bool(antialias)).mT.contiguous()
    return _marked_like(values.astype("uint8"), inpt)


def v2_resized_crop(
    inpt: Any,
    top: int,
    left: int,
    height: int,
    width: int,
    size: Any,
    interpolation: Any = InterpolationMode.BILINEAR,
    antialias: bool | None = True,
) -> Any:
    """Cut out a rectangle and resize it."""
    part = image_crop(inpt, top, left, height, width)
    return _marked_like(v2_resize(part, size, interpolation, antialias=antialias), inpt)


def v2_rgb_to_grayscale(inpt: Any, num_output_channels: int = 1) -> Any:
    """Give the luma; unlike in the first generation, a grey tensor gets three channels too."""
    grey = _marked_like(rgb_to_grayscale(inpt, num_output_channels), inpt)
    return grayscale_to_rgb(grey) if num_output_channels == 3 else grey


def v2_rotate(
    inpt: Any,
    angle: float,
    interpolation: Any = InterpolationMode.NEAREST,
    expand: bool = False,
    center: Any = None,
    fill: Any = None,
) -> Any:
    """Turn counter-clockwise; unlike in the first generation, right angles are exact."""
    is_exact = not _on_pil(inpt) and center is None and angle % 90 == 0
    if is_exact and (expand or angle % 180 == 0 or inpt.shape[-1] == inpt.shape[-2]):
        turned = _moving_pixels(inpt, lambda x: paddle.rot90(x, int(angle // 90) % 4, [-2, -1]))
        return _marked_like(turned.contiguous().clone(), inpt)
    return _marked_like(image_rotate(inpt, angle, interpolation, expand, center, fill), inpt)


def _v2_function(function: Callable[..., Any]) -> Callable[..., Any]:
    """Call the image `inpt`, and keep its mark."""

    def call(inpt: Any, *args: Any, **kwargs: Any) -> Any:
        return _marked_like(function(inpt, *args, **kwargs), inpt)

    return call


v2_adjust_brightness = _v2_function(adjust_brightness)
v2_adjust_contrast = _v2_function(adjust_contrast)
v2_adjust_gamma = _v2_function(adjust_gamma)
v2_adjust_hue = _v2_function(adjust_hue)
v2_adjust_saturation = _v2_function(adjust_saturation)
v2_adjust_sharpness = _v2_function(adjust_sharpness)
v2_affine = _v2_function(image_affine)
v2_autocontrast = _v2_function(autocontrast)
v2_center_crop = _v2_function(center_crop)
v2_crop = _v2_function(image_crop)
v2_equalize = _v2_function(equalize)
v2_erase = _v2_function(image_erase)
v2_five_crop = _v2_function(five_crop)
v2_gaussian_blur = _v2_function(gaussian_blur)
v2_get_dimensions = _v2_function(get_dimensions)
v2_invert = _v2_function(image_invert)
v2_normalize = _v2_function(image_normalize)
v2_pad = _v2_function(image_pad)
v2_perspective = _v2_function(image_perspective)
v2_posterize = _v2_function(posterize)
v2_solarize = _v2_function(solarize)
v2_ten_crop = _v2_function(ten_crop)
v2_elastic = _v2_function(elastic_transform)
v2_get_num_channels = _v2_function(get_image_num_channels)
v2_horizontal_flip = _v2_function(hflip)
v2_vertical_flip = _v2_function(vflip)
v2_to_tensor = _v2_function(image_to_tensor)
