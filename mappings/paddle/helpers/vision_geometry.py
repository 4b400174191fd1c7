"""Resizing, cropping, padding and flipping images."""

import numbers
from typing import Any

import numpy as np
import paddle

from .nn_spatial import interpolate
from .vision_images import (
    InterpolationMode,
    _float_pixels,
    _interpolation,
    _moving_pixels,
    _on_pil,
    _pil_filter,
    _rounded_like,
    _two_sizes,
    get_dimensions,
)


def _resized_shape(img: Any, size: Any, max_size: int | None) -> list[int]:
    """Give the new height and width; one size is that of the shorter side."""
    sizes: Any = [size] if size is None or isinstance(size, numbers.Integral) else list(size)
    if len(sizes) == 2 and max_size is None:
        return [int(length) for length in sizes]
    if len(sizes) != 1 or (size is None and max_size is None):
        raise ValueError(f"give two sizes, or one with an optional max_size, not {size}")
    _, height, width = get_dimensions(img)
    short, long = sorted((height, width))
    if size is not None:
        if max_size is not None and max_size <= sizes[0]:
            raise ValueError(f"max_size={max_size} must exceed the size, {size}")
        short, long = int(sizes[0]), int(sizes[0] * long / short)
    if max_size is not None and (size is None or long > max_size):
        short, long = int(max_size * short / long), max_size
    return [long, short] if width <= height else [short, long]


def image_resize(
    img: Any,
    size: Any,
    interpolation: Any = InterpolationMode.BILINEAR,
    max_size: int | None = None,
    antialias: bool | None = True,
) -> Any:
    """Resize with antialiasing, which Paddle's transform leaves out for tensors."""
    shape, mode = _resized_shape(img, size, max_size), _interpolation(interpolation).value
    if shape == get_dimensions(img)[1:]:
        return img
    if _on_pil(img):
        return img.resize((shape[1], shape[0]), _pil_filter(mode))
    if not mode.startswith(("nearest", "bi")):
        raise NotImplementedError(f"only a PIL image can be resized in the mode {mode!r}")
    planes = _float_pixels(img).reshape([1, -1, *img.shape[-2:]])
    planes = interpolate(planes, shape, mode=mode, antialias=bool(antialias) and "bi" in mode)
    planes = planes.clip(0, 255) if img.dtype == paddle.uint8 else planes
    return _rounded_like(planes.reshape([*img.shape[:-2], *shape]), img)


def hflip(img: Any) -> Any:
    """Swap left and right, also in a tensor of bytes."""
    return img.transpose(0) if _on_pil(img) else _moving_pixels(img, lambda x: x.flip([-1]))


def vflip(img: Any) -> Any:
    """Swap top and bottom, also in a tensor of bytes."""
    return img.transpose(1) if _on_pil(img) else _moving_pixels(img, lambda x: x.flip([-2]))


def _fill_values(fill: Any, img: Any) -> list[float]:
    """Give one value for each channel."""
    if isinstance(fill, dict):
        fill = fill[type(img) if type(img) in fill else "others"]
    channels = get_dimensions(img)[0]
    values = [fill or 0] if fill is None or isinstance(fill, numbers.Real) else list(fill)
    if len(values) not in (1, channels):
        raise ValueError(f"the fill {fill} does not fit an image of {channels} channels")
    return [float(value) for value in values] * (channels // len(values))


def _pil_fill(fill: Any, img: Any) -> Any:
    """Give the colour in the form that PIL takes for this image."""
    values = [value if img.mode == "F" else int(value) for value in _fill_values(fill, img)]
    return tuple(values) if len(values) > 1 else values[0]


def _framed(img: Any, left: int, top: int, right: int, bottom: int, fill: Any) -> Any:
    """Put a border of one colour around an image."""
    if _on_pil(img):
        from PIL import ImageOps

        return ImageOps.expand(img, (left, top, right, bottom), _pil_fill(fill, img))
    colour = paddle.to_tensor(_fill_values(fill, img), "float64")
    if not img.is_floating_point():
        colour = colour.astype("int64")
    colour = colour.astype(img.dtype).reshape([-1, 1, 1][-img.ndim :])
    for axis, before, after in ((-1, left, right), (-2, top, bottom)):
        parts, shape = [img.contiguous()], list(img.shape)
        for place, length in ((1, after), (0, before)):
            shape[axis] = length
            if length:
                parts.insert(place, colour.expand(shape))
        img = paddle.concat(parts, axis)
    return img


def image_crop(img: Any, top: int, left: int, height: int, width: int) -> Any:
    """Cut out a rectangle, which is black where it leaves the image."""
    if _on_pil(img):
        return img.crop(tuple(float(edge) for edge in (left, top, left + width, top + height)))
    top, left, height, width = int(top), int(left), int(height), int(width)
    outside = (-left, -top, left + width - img.shape[-1], top + height - img.shape[-2])
    if max(outside) > 0:
        before, above, after, below = (max(length, 0) for length in outside)
        img = _framed(img, before, above, after, below, 0)
        top, left = top + above, left + before
    return img[..., top : top + height, left : left + width].contiguous()


def image_pad(img: Any, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> Any:
    """Pad the left, top, right and bottom, in every mode and dtype; a negative amount crops."""
    given: Any = [padding] if isinstance(padding, numbers.Real) else padding
    sides = [int(n) for n in given]
    if len(sides) not in (1, 2, 4):
        raise ValueError(f"a padding has 1, 2 or 4 numbers, and {padding} does not")
    if padding_mode not in ("constant", "edge", "reflect", "symmetric"):
        raise ValueError(f"{padding_mode!r} is not constant, edge, reflect or symmetric")
    sides *= 4 // len(sides)
    if min(sides) < 0:
        _, height, width = get_dimensions(img)
        left, top, right, bottom = (max(-n, 0) for n in sides)
        img = image_crop(img, top, left, height - top - bottom, width - left - right)
    left, top, right, bottom = (max(n, 0) for n in sides)
    if padding_mode == "constant":
        return _framed(img, left, top, right, bottom, fill)
    mode: Any = padding_mode
    _, height, width = get_dimensions(img)
    rows = np.pad(np.arange(height), (top, bottom), mode)
    columns = np.pad(np.arange(width), (left, right), mode)
    if not _on_pil(img):
        ys, xs = paddle.to_tensor(rows), paddle.to_tensor(columns)
        return _moving_pixels(img, lambda x: x.index_select(ys, -2).index_select(xs, -1))
    from PIL import Image

    padded = Image.fromarray(np.asarray(img)[rows][:, columns])
    if img.mode == "P":
        padded.putpalette(img.getpalette())
    return padded


def center_crop(img: Any, output_size: Any) -> Any:
    """Cut out the middle, and pad an image that is too small with black."""
    height, width = _two_sizes(output_size)
    _, old_height, old_width = get_dimensions(img)
    spare = (old_height - height, old_width - width)
    top, left = (round(n / 2) if n >= 0 else -(-n // 2) for n in spare)
    return image_crop(img, top, left, height, width)


def resized_crop(
    img: Any,
    top: int,
    left: int,
    height: int,
    width: int,
    size: Any,
    interpolation: Any = InterpolationMode.BILINEAR,
    antialias: bool | None = True,
) -> Any:
    """Cut out a rectangle and resize it."""
    part = image_crop(img, top, left, height, width)
    return image_resize(part, size, interpolation, antialias=antialias)


def five_crop(img: Any, size: Any) -> tuple[Any, ...]:
    """Cut out the four corners, row by row, and the middle."""
    height, width = _two_sizes(size)
    _, old_height, old_width = get_dimensions(img)
    if height > old_height or width > old_width:
        raise ValueError(f"a crop of {size} does not fit into {(old_height, old_width)}")
    corners = [(top, left) for top in (0, old_height - height) for left in (0, old_width - width)]
    return (*(image_crop(img, *at, height, width) for at in corners), center_crop(img, size))


def ten_crop(img: Any, size: Any, vertical_flip: bool = False) -> tuple[Any, ...]:
    """Take five crops of the image, and five of its mirror image."""
    return five_crop(img, size) + five_crop((vflip if vertical_flip else hflip)(img), size)
