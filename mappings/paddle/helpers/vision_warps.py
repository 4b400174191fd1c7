"""Affine, perspective and elastic warps of images."""

import math
import numbers
from typing import Any

import numpy as np
import paddle

from .nn_common import _all_tracked
from .vision_geometry import _fill_values, _pil_fill
from .vision_images import (
    InterpolationMode,
    _float_pixels,
    _interpolation,
    _on_pil,
    _pil_filter,
    _rounded_like,
    _two_sizes,
    get_image_size,
    pil_to_tensor,
    to_pil_image,
)


def _pixel_centres(width: int, height: int, dtype: Any, centred: bool) -> paddle.Tensor:
    """List (x, y, 1) for every pixel, measured from the middle or from the corner."""
    axes = [paddle.arange(n, dtype=dtype) + (1 - n * centred) / 2 for n in (height, width)]
    ys, xs = paddle.meshgrid(*axes)
    return paddle.stack([xs, ys, paddle.ones_like(xs)], -1)


def _warped(img: paddle.Tensor, grid: paddle.Tensor, interpolation: Any, fill: Any) -> Any:
    """Read the image at a [height, width, 2] grid, on which it spans -1 to 1."""
    mode = _interpolation(interpolation).value
    if mode not in ("nearest", "bilinear"):
        raise ValueError(f"a tensor is warped in nearest or bilinear mode, not {mode}")

    def read(planes: paddle.Tensor) -> paddle.Tensor:
        source, points = _all_tracked(planes, grid.astype(planes.dtype).unsqueeze(0))
        return paddle.nn.functional.grid_sample(source, points, mode, "zeros", False)

    planes = _float_pixels(img).reshape([1, -1, *img.shape[-2:]])
    result = read(planes).reshape([*img.shape[:-2], *grid.shape[:2]])
    if fill is not None:
        covered = read(paddle.ones([1, 1, *img.shape[-2:]], planes.dtype))[0, 0]
        colour = paddle.to_tensor(_fill_values(fill, img), planes.dtype)
        result = result * covered + (1 - covered) * colour.reshape([-1, 1, 1][-img.ndim :])
    return _rounded_like(result, img)


def _source_matrix(
    centre: Any, angle: float, translate: Any, scale: float, shear: Any
) -> list[list[float]]:
    """Give the map from a pixel of the result to its source, which undoes each step."""
    turn, slant_x, slant_y = (math.radians(degrees) for degrees in (angle, *shear))
    a, c = (part(turn - slant_y) / math.cos(slant_y) for part in (math.cos, math.sin))
    b, d = -a * math.tan(slant_x) - math.sin(turn), -c * math.tan(slant_x) + math.cos(turn)
    x, y = (-middle - float(shift) for middle, shift in zip(centre, translate, strict=True))
    rows = ((d / scale, -b / scale), (-c / scale, a / scale))
    return [[p, q, p * x + q * y + middle] for (p, q), middle in zip(rows, centre, strict=True)]


def _from_middle(img: paddle.Tensor, center: Any) -> list[float]:
    """Measure a point from the middle of the image, which is also the default."""
    if center is None:
        return [0.0, 0.0]
    return [float(at) - n / 2 for at, n in zip(center, get_image_size(img), strict=True)]


def _projected(img: paddle.Tensor, matrix: Any, centres: paddle.Tensor) -> paddle.Tensor:
    """Map pixel centres by two rows of a matrix, in units of half the image."""
    halves = paddle.to_tensor([n / 2 for n in get_image_size(img)], centres.dtype)
    return centres @ (paddle.to_tensor(matrix, centres.dtype).t() / halves)


def _grid_dtype(img: paddle.Tensor) -> str:
    """Give the precision in which points are placed."""
    return "float64" if img.dtype == paddle.float64 else "float32"


def image_affine(
    img: Any,
    angle: float,
    translate: Any,
    scale: float,
    shear: Any,
    interpolation: Any = InterpolationMode.NEAREST,
    fill: Any = None,
    center: Any = None,
) -> Any:
    """Shear, turn clockwise, scale and shift, about the middle or about `center`."""
    if scale <= 0:
        raise ValueError(f"the scale must be positive, not {scale}")
    shear = (shear, 0.0) if isinstance(shear, numbers.Real) else _two_sizes(shear)
    width, height = get_image_size(img)
    if _on_pil(img):
        centre = (width / 2, height / 2) if center is None else center
        first, second = _source_matrix(centre, angle, translate, scale, shear)
        options = {"resample": _pil_filter(interpolation), "fillcolor": _pil_fill(fill, img)}
        return img.transform(img.size, 0, first + second, **options)  # 0 is Transform.AFFINE
    matrix = _source_matrix(_from_middle(img, center), angle, translate, scale, shear)
    centres = _pixel_centres(width, height, _grid_dtype(img), centred=True)
    return _warped(img, _projected(img, matrix, centres), interpolation, fill)


def _bounding_size(matrix: Any, width: int, height: int) -> list[int]:
    """Count the pixels that the mapped corners span, in float32, which decides the ties."""
    terms, half = np.array(matrix, "float32"), np.array([width, height], "float32") / 2
    reach, grain = np.abs(terms[:, :2]) @ half, np.float32(1e-4)
    low, high = (np.trunc((terms[:, 2] + r + half) / grain) * grain for r in (-reach, reach))
    return [int(length) for length in np.ceil(high) - np.floor(low)]


def image_rotate(
    img: Any,
    angle: float,
    interpolation: Any = InterpolationMode.NEAREST,
    expand: bool = False,
    center: Any = None,
    fill: Any = None,
) -> Any:
    """Turn counter-clockwise, on a canvas that holds all of the image if `expand` is set."""
    if _on_pil(img):
        colour = _pil_fill(fill, img)
        return img.rotate(angle, _pil_filter(interpolation), expand, center, fillcolor=colour)
    matrix = _source_matrix(_from_middle(img, center), -angle, (0, 0), 1, (0, 0))
    width, height = get_image_size(img)
    if expand:
        width, height = _bounding_size(matrix, width, height)
    centres = _pixel_centres(width, height, _grid_dtype(img), centred=True)
    return _warped(img, _projected(img, matrix, centres), interpolation, fill)


def _homography(startpoints: Any, endpoints: Any) -> list[float]:
    """Solve for the eight numbers that take each end point to its start point."""
    if len(startpoints) != 4 or len(endpoints) != 4:
        raise ValueError("a perspective needs four start points and four end points")
    rows, targets = [], []
    for start, end in zip(startpoints, endpoints, strict=True):
        u, v, x, y = (float(number) for number in (*start, *end))
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        targets += [u, v]
    solution = np.linalg.lstsq(np.array(rows), np.array(targets), rcond=None)[0]
    return list(solution.astype("float32").tolist())


def image_perspective(
    img: Any,
    startpoints: Any,
    endpoints: Any,
    interpolation: Any = InterpolationMode.BILINEAR,
    fill: Any = None,
    coefficients: Any = None,
) -> Any:
    """Warp so that four points of the image land on four others."""
    terms = _homography(startpoints, endpoints) if coefficients is None else list(coefficients)
    if _on_pil(img):
        options = {"resample": _pil_filter(interpolation), "fillcolor": _pil_fill(fill, img)}
        return img.transform(img.size, 2, terms, **options)  # 2 is Transform.PERSPECTIVE
    width, height = get_image_size(img)
    centres = _pixel_centres(width, height, _grid_dtype(img), centred=False)
    depth = centres @ paddle.to_tensor([[terms[6]], [terms[7]], [1.0]], centres.dtype)
    grid = _projected(img, [terms[:3], terms[3:6]], centres) / depth - 1
    return _warped(img, grid, interpolation, fill)


def elastic_transform(
    img: Any,
    displacement: paddle.Tensor,
    interpolation: Any = InterpolationMode.BILINEAR,
    fill: Any = None,
) -> Any:
    """Read each pixel from a place that is off by its displacement."""
    if _on_pil(img):
        moved = elastic_transform(pil_to_tensor(img), displacement, interpolation, fill)
        return to_pil_image(moved, img.mode)
    width, height = get_image_size(img)
    if list(displacement.shape) != [1, height, width, 2]:
        found = list(displacement.shape)
        raise ValueError(f"the displacement must have shape {[1, height, width, 2]}, not {found}")
    centres = _pixel_centres(width, height, displacement.dtype, centred=True)
    grid = _projected(img, [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], centres) + displacement[0]
    return _warped(img, grid, interpolation, fill)
