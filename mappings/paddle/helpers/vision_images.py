"""Images as PIL holds them and as tensors, and the conversions between the two."""

import enum
import numbers
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from .nn_common import _overwrite


class InterpolationMode(enum.Enum):
    """The ways to resample an image, for which Paddle has only strings."""

    NEAREST = "nearest"
    NEAREST_EXACT = "nearest-exact"
    BILINEAR = "bilinear"
    BICUBIC = "bicubic"
    BOX = "box"
    HAMMING = "hamming"
    LANCZOS = "lanczos"


_PIL_FILTERS = ("nearest", "lanczos", "bilinear", "bicubic", "box", "hamming")


def _interpolation(mode: Any) -> InterpolationMode:
    """Read a mode, its name, or PIL's number for it."""
    if isinstance(mode, int) and 0 <= mode < len(_PIL_FILTERS):
        mode = _PIL_FILTERS[mode]
    return InterpolationMode(getattr(mode, "value", mode))


def _pil_filter(mode: Any) -> int:
    """Give PIL's number for a mode."""
    return _PIL_FILTERS.index(_interpolation(mode).value.removesuffix("-exact"))


def _is_pil_image(value: Any) -> bool:
    """Tell without importing PIL, which a program on tensors does not need."""
    module = sys.modules.get("PIL.Image")
    return module is not None and isinstance(value, module.Image)


def _on_pil(img: Any) -> bool:
    """Tell a PIL image from a tensor, and refuse whatever is neither."""
    if _is_pil_image(img):
        return True
    if not isinstance(img, paddle.Tensor):
        raise TypeError(f"an image must be a PIL image or a tensor, not {type(img).__name__}")
    if img.ndim < 2:
        raise TypeError(f"a tensor of shape {list(img.shape)} is no image")
    return False


def get_dimensions(img: Any) -> list[int]:
    """Give the channels, the height and the width."""
    if _on_pil(img):
        return [len(img.getbands()), img.height, img.width]
    return [1, *img.shape][-3:]


def get_image_size(img: Any) -> list[int]:
    """Give the width and the height."""
    return get_dimensions(img)[:0:-1]


def get_image_num_channels(img: Any) -> int:
    """Count the channels."""
    return get_dimensions(img)[0]


def _two_sizes(size: Any) -> Any:
    """Read one size for both axes, or one for each."""
    if isinstance(size, numbers.Real):
        return int(float(size)), int(float(size))
    if len(size) not in (1, 2):
        raise ValueError(f"a size has one or two numbers, and {size} does not")
    return size if len(size) == 2 else (size[0], size[0])


def _white(dtype: Any) -> int:
    """Give the brightest value of a dtype."""
    integers = (paddle.uint8, paddle.int8, paddle.int16, paddle.int32, paddle.int64)
    return int(paddle.iinfo(dtype).max) if dtype in integers else 1


def _float_pixels(img: paddle.Tensor) -> paddle.Tensor:
    """Cast to a dtype that all of Paddle's kernels have, and keep the values."""
    img = img.contiguous()
    return img if img.dtype in (paddle.float32, paddle.float64) else img.astype("float32")


def _rounded_like(values: paddle.Tensor, img: paddle.Tensor) -> paddle.Tensor:
    """Cast back to the image's dtype, to the nearest integer where it has those."""
    is_integer = _white(img.dtype) > 1
    return (values.round() if is_integer else values).astype(img.dtype)


def _moving_pixels(img: paddle.Tensor, move: Callable[..., paddle.Tensor]) -> paddle.Tensor:
    """Apply an operator that only moves values, which Paddle lacks for the short dtypes."""
    is_long = img.dtype in (paddle.int32, paddle.int64)
    return move(img.contiguous() if is_long else _float_pixels(img)).astype(img.dtype)


def _channels_first(array: np.ndarray) -> paddle.Tensor:
    """Make a tensor of an array of [height, width] or [height, width, channels]."""
    if array.ndim not in (2, 3):
        raise ValueError(f"an array of shape {array.shape} is no image")
    if array.dtype.kind == "u" and array.itemsize > 1:
        raise TypeError(f"Paddle has no {array.dtype.name}; convert the image to int32 or floats")
    return paddle.to_tensor(np.ascontiguousarray(np.atleast_3d(array).transpose(2, 0, 1)))


def pil_to_tensor(pic: Any) -> paddle.Tensor:
    """Put the channels first, and keep the values."""
    if not _is_pil_image(pic):
        raise TypeError(f"a PIL image is needed, not {type(pic).__name__}")
    return _channels_first(np.asarray(pic.convert("L")) > 0 if pic.mode == "1" else np.asarray(pic))


def image_to_tensor(pic: Any) -> paddle.Tensor:
    """Put the channels first, and scale bytes to [0, 1] by a division, as torchvision does."""
    if _is_pil_image(pic):
        dtype = {"I": "int32", "I;16": "int16", "F": "float32"}.get(pic.mode, "uint8")
        pic = np.asarray(pic.convert("L") if pic.mode == "1" else pic).astype(dtype, copy=False)
    if not isinstance(pic, np.ndarray):
        raise TypeError(f"a PIL image or an array is needed, not {type(pic).__name__}")
    img = _channels_first(pic)
    return img.astype(paddle.get_default_dtype()) / 255 if img.dtype == paddle.uint8 else img


def to_pil_image(pic: Any, mode: str | None = None) -> Any:
    """Make a PIL image of a tensor with its channels first, or of an array with them last."""
    from PIL import Image

    if isinstance(pic, paddle.Tensor):
        pic = np.moveaxis(pic.numpy(), 0, -1) if pic.ndim == 3 else pic.numpy()
    if not isinstance(pic, np.ndarray):
        raise TypeError(f"a tensor or an array is needed, not {type(pic).__name__}")
    if pic.ndim not in (2, 3) or np.atleast_3d(pic).shape[2] > 4:
        raise ValueError(f"an image has up to four channels, and the shape is {pic.shape}")
    if pic.dtype.kind == "f" and mode != "F":
        pic = (pic * 255).astype("uint8")
    height, width, channels = np.atleast_3d(pic).shape
    for_bytes = ("L", "LA", "RGB YCbCr HSV", "RGBA CMYK RGBX")[channels - 1]
    for_grey = {"int16": "I;16", "int32": "I", "float32": "F"}.get(pic.dtype.name, "")
    modes = (for_bytes if pic.dtype == np.uint8 else for_grey * (channels == 1)).split()
    if not modes:
        raise TypeError(f"PIL has no mode for {channels} channels of {pic.dtype}")
    if mode not in (None, *modes):
        raise ValueError(f"the mode of such an image is one of {modes}, not {mode!r}")
    return Image.frombytes(mode or modes[0], (width, height), pic.tobytes())


def convert_image_dtype(image: paddle.Tensor, dtype: Any = paddle.float32) -> paddle.Tensor:
    """Cast, and scale the values so that white stays white."""
    if not isinstance(image, paddle.Tensor):
        raise TypeError(f"a tensor is needed, not {type(image).__name__}")
    old, new = _white(image.dtype), _white(dtype)
    if old == new:
        return image if image.dtype == dtype else image.astype(dtype)
    if new == 1:
        wide = image.astype("float64" if dtype == paddle.float64 else "float32")
        return (wide / float(old)).astype(dtype)
    if image.is_floating_point():
        if new > 2 ** (53 if image.dtype == paddle.float64 else 24):
            raise RuntimeError(f"{image.dtype} is too coarse to be scaled to {dtype}")
        return (_float_pixels(image.detach()) * (new + 0.999)).astype(dtype)
    wide, shift = image.astype("int64"), new.bit_length() - old.bit_length()
    step = paddle.to_tensor([2 ** abs(shift)], "int64")
    return (wide * step if shift > 0 else wide // step).astype(dtype)


def image_normalize(
    tensor: paddle.Tensor, mean: Any, std: Any, inplace: bool = False
) -> paddle.Tensor:
    """Standardize each channel, for any leading axes and with one value for all channels too."""
    if not isinstance(tensor, paddle.Tensor) or not tensor.is_floating_point():
        found = getattr(tensor, "dtype", type(tensor).__name__)
        raise TypeError(f"only a tensor of floats can be normalized, not {found}")
    if tensor.ndim < 3:
        raise ValueError(f"the shape must end in [C, H, W], and is {list(tensor.shape)}")
    values = _float_pixels(tensor)

    def per_channel(given: Any) -> paddle.Tensor:
        if isinstance(given, list | tuple):
            given = [v.tolist() if hasattr(v, "tolist") else v for v in given]
        if not isinstance(given, paddle.Tensor):
            given = paddle.to_tensor(np.asarray(given, "float64"))
        return (given.reshape([-1, 1, 1]) if given.ndim == 1 else given).astype(values.dtype)

    mean, std = per_channel(mean), per_channel(std)
    if 0 in std.flatten().tolist():
        raise ValueError("a standard deviation of zero cannot be divided by")
    result = ((values - mean) / std).astype(tensor.dtype)
    if list(result.shape) != list(tensor.shape):
        raise RuntimeError(f"the mean and deviation do not fit an image of {list(tensor.shape)}")
    return _overwrite(tensor, result, inplace)


def image_erase(
    img: Any, i: int, j: int, h: int, w: int, v: Any, inplace: bool = False
) -> paddle.Tensor:
    """Fill a rectangle with `v`, which is cast to the image's dtype."""
    if _on_pil(img):
        return to_pil_image(image_erase(pil_to_tensor(img), i, j, h, w, v), img.mode)
    result = img.clone()
    result[..., i : i + h, j : j + w] = v.astype(img.dtype) if isinstance(v, paddle.Tensor) else v
    return _overwrite(img, result, inplace)
