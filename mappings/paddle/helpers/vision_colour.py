"""Colour, contrast and sharpness of images."""

import itertools
import numbers
from typing import Any

import paddle

from .vision_geometry import image_pad
from .vision_images import (
    _float_pixels,
    _on_pil,
    _rounded_like,
    _two_sizes,
    _white,
    convert_image_dtype,
    get_dimensions,
    pil_to_tensor,
    to_pil_image,
)


def _is_grey(img: paddle.Tensor) -> bool:
    """Tell one channel from three, and refuse any other number."""
    channels = get_dimensions(img)[0]
    if channels not in (1, 3):
        raise TypeError(f"the image must have 1 or 3 channels, not {channels}")
    return channels == 1


def _enhanced(img: Any, quality: str, factor: float) -> Any:
    """Apply one of PIL's enhancers."""
    from PIL import ImageEnhance

    return getattr(ImageEnhance, quality)(img).enhance(factor)


def _blended(img: paddle.Tensor, other: paddle.Tensor, factor: float) -> paddle.Tensor:
    """Go from `other`, at 0, to the image, at 1, and beyond."""
    if factor < 0:
        raise ValueError(f"the factor must not be negative, and is {factor}")
    mixed = float(factor) * _float_pixels(img) + (1 - float(factor)) * _float_pixels(other)
    return mixed.clip(0, _white(img.dtype)).astype(img.dtype)


def rgb_to_grayscale(img: Any, num_output_channels: int = 1) -> Any:
    """Give the luma of ITU-R 601, in one channel or in three."""
    if num_output_channels not in (1, 3):
        raise ValueError(f"a grey image has 1 or 3 channels, not {num_output_channels}")
    if _on_pil(img):
        return img.convert("L").convert("RGB") if num_output_channels == 3 else img.convert("L")
    if _is_grey(img):
        return img.clone()  # even if three channels are asked for, as in torchvision
    red, green, blue = _float_pixels(img).split(3, -3)
    luma = (0.2989 * red + 0.587 * green + 0.114 * blue).astype(img.dtype)
    return paddle.concat([luma] * num_output_channels, -3)


def adjust_brightness(img: Any, brightness_factor: float) -> Any:
    """Scale the distance from black."""
    if _on_pil(img):
        return _enhanced(img, "Brightness", brightness_factor)
    return _blended(img, paddle.zeros_like(img), brightness_factor)


def adjust_contrast(img: Any, contrast_factor: float) -> Any:
    """Scale the distance from the mean grey."""
    if _on_pil(img):
        return _enhanced(img, "Contrast", contrast_factor)
    grey = _float_pixels(img if _is_grey(img) else rgb_to_grayscale(img))
    mean = grey.astype("float64").mean([-2, -1], keepdim=True)  # Paddle's float32 sums drift
    return _blended(img, mean.astype(grey.dtype), contrast_factor)


def adjust_saturation(img: Any, saturation_factor: float) -> Any:
    """Scale the distance of each pixel from its grey."""
    if _on_pil(img):
        return _enhanced(img, "Color", saturation_factor)
    return img if _is_grey(img) else _blended(img, rgb_to_grayscale(img), saturation_factor)


def _hue_turned(img: paddle.Tensor, turns: float) -> paddle.Tensor:
    """Keep each pixel's value and chroma, and move it round the six sectors of the hue."""
    red, green, blue = img.split(3, -3)
    value = red.maximum(green).maximum(blue)
    chroma = value - red.minimum(green).minimum(blue)
    span = paddle.where(chroma > 0, chroma, paddle.ones_like(chroma))
    others = paddle.where(green >= value, 2 + (blue - red) / span, 4 + (red - green) / span)
    sector = paddle.where(red >= value, (green - blue) / span, others) + 6 * turns
    place = sector + paddle.to_tensor([5, 3, 1], img.dtype).reshape([3, 1, 1])
    place = place - 6 * (place / 6).detach().floor()
    share = place.minimum(4 - place).clip(0, 1)
    return paddle.where(share > 0, (value - chroma * share).clip(0, 1), value.expand_as(img))


def adjust_hue(img: Any, hue_factor: float) -> Any:
    """Turn the hue by a share of the full circle."""
    if not -0.5 <= hue_factor <= 0.5:
        raise ValueError(f"the hue factor must lie between -0.5 and 0.5, not {hue_factor}")
    if not _on_pil(img):
        if _is_grey(img):
            return img
        turned = _hue_turned(convert_image_dtype(img.contiguous()), float(hue_factor))
        return convert_image_dtype(turned, img.dtype)
    if img.mode in ("1", "L", "I", "F"):
        return img
    hues = [(level + int(hue_factor * 255)) % 256 for level in range(256)]
    return img.convert("HSV").point([*hues, *range(256), *range(256)]).convert(img.mode)


def adjust_gamma(img: Any, gamma: float, gain: float = 1) -> Any:
    """Raise the values, as shares of white, to a power."""
    if gamma < 0:
        raise ValueError(f"gamma must not be negative, and is {gamma}")
    if _on_pil(img):
        table = [int(255.999 * gain * (level / 255) ** gamma) for level in range(256)]
        return img.convert("RGB").point(table * 3).convert(img.mode)
    shares = _float_pixels(img if img.is_floating_point() else convert_image_dtype(img))
    return convert_image_dtype((gain * shares ** float(gamma)).clip(0, 1), img.dtype)


def _filtered(img: paddle.Tensor, kernel: paddle.Tensor) -> paddle.Tensor:
    """Slide a kernel over each channel of a float image, without padding."""
    planes = img.reshape([-1, 1, *img.shape[-2:]])
    planes = paddle.nn.functional.conv2d(planes, kernel.astype(img.dtype).unsqueeze([0, 1]))
    return planes.reshape([*img.shape[:-2], *planes.shape[-2:]])


def adjust_sharpness(img: Any, sharpness_factor: float) -> Any:
    """Scale the distance from a smoothed image, which has the same border."""
    if _on_pil(img):
        return _enhanced(img, "Sharpness", sharpness_factor)
    if min(img.shape[-2:]) <= 2:
        return img
    kernel = paddle.to_tensor([[1, 1, 1], [1, 5, 1], [1, 1, 1]], "float64") / 13
    smooth = img.clone()
    smooth[..., 1:-1, 1:-1] = _rounded_like(_filtered(_float_pixels(img), kernel), img)
    return _blended(img, smooth, sharpness_factor)


def gaussian_blur(img: Any, kernel_size: Any, sigma: Any = None) -> Any:
    """Blur along x and along y, with the image mirrored at its edges."""
    if _on_pil(img):
        return to_pil_image(gaussian_blur(pil_to_tensor(img), kernel_size, sigma), img.mode)
    sizes = _two_sizes(kernel_size)
    if sigma is None:
        sigma = [0.15 * size + 0.35 for size in sizes]
    sigmas = (sigma, sigma) if isinstance(sigma, numbers.Real) else _two_sizes(sigma)
    if any(size < 0 or size % 2 == 0 for size in sizes) or min(sigmas) <= 0:
        raise ValueError(f"sizes must be odd and sigmas positive, unlike {kernel_size} and {sigma}")
    values = image_pad(_float_pixels(img), [size // 2 for size in sizes], padding_mode="reflect")
    for axis, size, deviation in zip((0, 1), sizes, sigmas, strict=True):
        gaps = (paddle.arange(size, dtype="float64") - size // 2) / float(deviation)
        weights = (-0.5 * gaps * gaps).exp()
        values = _filtered(values, (weights / weights.sum()).unsqueeze(axis))
    return _rounded_like(values, img)


def _pil_operation(name: str, img: Any, *arguments: Any) -> Any:
    """Apply a function of PIL's ImageOps."""
    from PIL import ImageOps

    return getattr(ImageOps, name)(img, *arguments)


def image_invert(img: Any) -> Any:
    """Swap black and white."""
    if _on_pil(img):
        return _pil_operation("invert", img)
    if img.is_floating_point():
        return (1 - _float_pixels(img)).astype(img.dtype)
    return (paddle.to_tensor([_white(img.dtype)]) - img.astype("int64")).astype(img.dtype)


def posterize(img: Any, bits: int) -> Any:
    """Keep the highest bits of each value."""
    if not 0 <= bits <= 8:
        raise ValueError(f"between 0 and 8 bits can be kept, not {bits}")
    if _on_pil(img):
        return _pil_operation("posterize", img, bits)
    if img.is_floating_point():
        return ((_float_pixels(img) * 2**bits).floor().clip(0, 2**bits - 1) / 2**bits).astype(
            img.dtype
        )
    step = paddle.to_tensor([2 ** max(_white(img.dtype).bit_length() - bits, 0)], "int64")
    return (img.astype("int64") // step * step).astype(img.dtype)


def solarize(img: Any, threshold: float) -> Any:
    """Invert the values from the threshold up."""
    if _on_pil(img):
        return _pil_operation("solarize", img, threshold)
    values, white = _float_pixels(img), _white(img.dtype)
    if threshold > white:
        raise TypeError(f"the threshold {threshold} is above white, which is {white}")
    return paddle.where(values >= threshold, white - values, values).astype(img.dtype)


def autocontrast(img: Any) -> Any:
    """Stretch each channel from black to white, unless it is flat."""
    if _on_pil(img):
        return _pil_operation("autocontrast", img)
    values, white = _float_pixels(img), _white(img.dtype)
    low, high = values.amin([-2, -1], keepdim=True), values.amax([-2, -1], keepdim=True)
    varies = high > low
    scale = paddle.where(varies, high - low, paddle.full_like(low, white)).reciprocal() * white
    scale = paddle.where(varies, scale, paddle.ones_like(scale))
    return ((values - low * varies.astype(low.dtype)) * scale).clip(0, white).astype(img.dtype)


def _equalized_plane(levels: paddle.Tensor) -> paddle.Tensor:
    """Move each level to its rank among the pixels, as PIL does."""
    counts = paddle.bincount(levels, minlength=256).tolist()
    step = (sum(counts) - next(count for count in reversed(counts) if count)) // 255
    if not step:
        return levels
    below = itertools.accumulate(counts[:-1], initial=step // 2)
    return paddle.to_tensor([min(count // step, 255) for count in below]).index_select(levels, 0)


def equalize(img: Any) -> Any:
    """Flatten the histogram of each channel."""
    if _on_pil(img):
        return _pil_operation("equalize", img)
    levels = convert_image_dtype(img.contiguous(), paddle.uint8).astype("int64")
    planes = levels.reshape([-1, img.shape[-2] * img.shape[-1]])
    levels = paddle.stack([_equalized_plane(plane.clone()) for plane in planes]).reshape(img.shape)
    return convert_image_dtype(levels.astype("uint8"), img.dtype)
