"""Reading and writing image files, and laying images out in a grid."""

import enum
import io
from pathlib import Path
from typing import Any

import numpy as np
import paddle

from .vision_geometry import _framed
from .vision_images import _channels_first, _float_pixels, to_pil_image


def _stretched(images: paddle.Tensor, value_range: Any, axes: list[int]) -> paddle.Tensor:
    """Map a range, by default that of the values along `axes`, to [0, 1]."""
    values = _float_pixels(images)
    if value_range is None:
        low, high = values.amin(axes, keepdim=True), values.amax(axes, keepdim=True)
    else:
        low, high = (paddle.full([1], float(bound), values.dtype) for bound in value_range)
    return ((values - low) / (high - low).clip(min=1e-5)).clip(0, 1).astype(images.dtype)


def make_grid(
    tensor: Any,
    nrow: int = 8,
    padding: int = 2,
    normalize: bool = False,
    value_range: Any = None,
    scale_each: bool = False,
    pad_value: float = 0.0,
) -> paddle.Tensor:
    """Lay a batch or a list of images out as one image, with `nrow` in each row."""
    images = paddle.stack(tensor) if isinstance(tensor, list) else tensor
    if not isinstance(images, paddle.Tensor) or not 2 <= images.ndim <= 4:
        raise TypeError("a grid is made of an image, or of a batch or a list of images")
    images = images.detach().contiguous().reshape([1, 1, *images.shape][-4:])
    if images.shape[1] == 1:
        images = paddle.concat([images] * 3, 1)
    if normalize is True:
        images = _stretched(images, value_range, [1, 2, 3] if scale_each is True else [0, 1, 2, 3])
    count, channels = images.shape[:2]
    if count == 1:
        return images[0]
    columns = min(int(nrow), count)
    cells = _framed(images, padding, padding, 0, 0, pad_value)
    if spare := -count % columns:
        cells = paddle.concat(
            [cells, paddle.full([spare, *cells.shape[1:]], pad_value, cells.dtype)]
        )
    rows = cells.reshape([-1, columns, *cells.shape[1:]]).transpose([2, 0, 3, 1, 4]).contiguous()
    grid = rows.reshape([channels, -1, columns * cells.shape[3]])
    return _framed(grid, 0, 0, padding, padding, pad_value)


def save_image(tensor: Any, fp: Any, format: str | None = None, **kwargs: Any) -> None:
    """Write the grid of `make_grid`, whose values from 0 to 1 go from black to white."""
    levels = _float_pixels(make_grid(tensor, **kwargs)) * 255 + 0.5
    to_pil_image(levels.clip(0, 255).astype("uint8")).save(fp, format=format)


class ImageReadMode(enum.Enum):
    """The channels that an image is decoded into."""

    UNCHANGED = 0
    GRAY = 1
    GRAY_ALPHA = 2
    RGB = 3
    RGB_ALPHA = 4
    RGBA = 4


def read_file(path: Any) -> paddle.Tensor:
    """Give a file's bytes; Paddle's takes no Path."""
    return paddle.to_tensor(np.fromfile(path, "uint8"))


def _decoded_pixels(image: Any, wanted: str | None, is_png: bool) -> np.ndarray:
    """Convert to a PIL mode, with the greys that libjpeg and libpng give."""
    if image.mode == "CMYK" and wanted is None:
        return 255 - np.asarray(image)  # as the file holds it
    pixels = np.array(image.convert(wanted or {"1": "L"}.get(image.mode, image.mode)))
    if is_png and wanted in ("L", "LA"):
        luma = np.asarray(image.convert("RGB")) @ np.array([9794, 19234, 3740]) >> 15
        np.atleast_3d(pixels)[..., 0] = luma
    return pixels


def decode_image(
    input: Any, mode: Any = ImageReadMode.UNCHANGED, apply_exif_orientation: bool = False
) -> paddle.Tensor:
    """Decode a file, or a tensor of its bytes, with PIL; Paddle decodes only JPEG, on a GPU."""
    from PIL import Image, ImageOps, ImageSequence

    data = input.numpy().tobytes() if isinstance(input, paddle.Tensor) else Path(input).read_bytes()
    mode = ImageReadMode[mode.upper()] if isinstance(mode, str) else mode
    wanted, image = (None, "L", "LA", "RGB", "RGBA")[mode.value], Image.open(io.BytesIO(data))
    if image.format == "GIF":
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]
        return paddle.stack([_channels_first(frame) for frame in frames]).squeeze(0)
    is_png = image.format == "PNG"
    if is_png and data[24] == 16:
        raise TypeError("Paddle has no uint16 for a 16-bit PNG; read it with PIL or OpenCV")
    if image.format == "WEBP" and wanted in ("L", "LA"):
        wanted = None  # as in torchvision
    if wanted == "L":
        image.draft("L", image.size)
    upright = ImageOps.exif_transpose(image) if apply_exif_orientation else image
    return _channels_first(_decoded_pixels(upright, wanted, is_png))


def read_image(
    path: Any, mode: Any = ImageReadMode.UNCHANGED, apply_exif_orientation: bool = False
) -> paddle.Tensor:
    """Decode a file into bytes of shape [C, H, W]."""
    return decode_image(path, mode, apply_exif_orientation)


def decode_jpeg(
    input: Any,
    mode: Any = ImageReadMode.UNCHANGED,
    device: Any = "cpu",
    apply_exif_orientation: bool = False,
) -> Any:
    """Decode the bytes of one file, or of each in a list."""
    if isinstance(input, list):
        return [decode_jpeg(item, mode, device, apply_exif_orientation) for item in input]
    return decode_image(input, mode, apply_exif_orientation).to(device)


def _pil_of_bytes(image: paddle.Tensor) -> Any:
    """Refuse other dtypes, which `to_pil_image` would scale."""
    if image.dtype != paddle.uint8:
        raise RuntimeError(f"an image is written from uint8, not from {image.dtype}")
    return to_pil_image(image)


def write_png(input: paddle.Tensor, filename: Any, compression_level: int = 6) -> None:
    """Write bytes of shape [C, H, W] as a PNG file."""
    _pil_of_bytes(input).save(filename, "PNG", compress_level=compression_level)


def write_jpeg(input: paddle.Tensor, filename: Any, quality: int = 75) -> None:
    """Write bytes of shape [C, H, W] as a JPEG file."""
    _pil_of_bytes(input).save(filename, "JPEG", quality=quality)
