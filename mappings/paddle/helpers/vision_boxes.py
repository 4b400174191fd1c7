"""Bounding boxes: formats, overlaps, losses and suppression."""

import math
from typing import Any

import numpy as np
import paddle

from .arithmetic import clamp
from .nn_losses import _reduced, binary_cross_entropy_with_logits


def _float_boxes(*boxes: paddle.Tensor) -> list[paddle.Tensor]:
    """Bring boxes to one float dtype, in which an area cannot overflow."""
    dtype = "float64" if any(each.dtype == paddle.float64 for each in boxes) else "float32"
    return [each.astype(dtype).contiguous() for each in boxes]


def box_convert(boxes: paddle.Tensor, in_fmt: str, out_fmt: str) -> paddle.Tensor:
    """Convert between corners (xyxy), corner and size (xywh), and centre and size (cxcywh)."""
    if in_fmt == out_fmt:
        return boxes.clone()
    if not {in_fmt, out_fmt} <= {"xyxy", "xywh", "cxcywh"}:
        raise ValueError(f"formats must be xyxy, xywh or cxcywh, not {in_fmt} and {out_fmt}")
    if boxes.shape[-1] != 4:
        raise ValueError(f"a box has 4 numbers, but the shape is {boxes.shape}")
    if "cxcywh" in (in_fmt, out_fmt) and not boxes.is_floating_point():
        boxes = boxes.astype(paddle.get_default_dtype())
    low, high = boxes[..., :2], boxes[..., 2:]
    if in_fmt != "xyxy":
        low, high = (low, low + high) if in_fmt == "xywh" else (low - high / 2, low + high / 2)
    if out_fmt != "xyxy":
        low, high = low if out_fmt == "xywh" else (low + high) / 2, high - low
    return paddle.concat([low, high], -1)


def box_area(boxes: paddle.Tensor, fmt: str = "xyxy") -> paddle.Tensor:
    """Give the area of each box, in at least 32 bits."""
    if fmt not in ("xyxy", "xywh", "cxcywh"):
        raise ValueError(f"the format must be xyxy, xywh or cxcywh, not {fmt}")
    if boxes.element_size() < 4:
        boxes = boxes.astype("float32" if boxes.is_floating_point() else "int32")
    sides = boxes[..., 2:4] - boxes[..., :2] if fmt == "xyxy" else boxes[..., 2:4]
    return sides[..., 0] * sides[..., 1]


def clip_boxes_to_image(boxes: paddle.Tensor, size: Any) -> paddle.Tensor:
    """Move corners that lie outside an image of (height, width) onto its edge."""
    height, width = size
    limits = [width, height] * (boxes.shape[-1] // 2)
    return paddle.stack([clamp(boxes[..., i], 0, limit) for i, limit in enumerate(limits)], -1)


def remove_small_boxes(boxes: paddle.Tensor, min_size: float) -> paddle.Tensor:
    """Give the indices of the boxes whose sides are both at least `min_size`."""
    [boxes] = _float_boxes(boxes)
    return (boxes[..., 2:4] - boxes[..., :2] >= float(min_size)).all(-1).nonzero()[:, 0]


def masks_to_boxes(masks: paddle.Tensor) -> paddle.Tensor:
    """Give the smallest box around each mask, or zeros for an empty one."""
    if 0 in masks.shape:
        return paddle.zeros([0, 4], "float32")
    filled = masks.astype("bool")
    lines = [filled.any(axis).astype("int32") for axis in (1, 2)]
    firsts = [line.argmax(1) for line in lines]
    lasts = [line.cumsum(1).argmax(1) for line in lines]
    return paddle.stack(firsts + lasts, 1).astype("float32")


def _all_pairs(boxes1: paddle.Tensor, boxes2: paddle.Tensor) -> tuple[Any, Any]:
    """Shape two sets of boxes so that they broadcast, each against each."""
    first, second = _float_boxes(boxes1, boxes2)
    return first.unsqueeze(-2), second.unsqueeze(-3)


def _shared_sides(a: paddle.Tensor, b: paddle.Tensor) -> paddle.Tensor:
    """Give the width and height of the intersection, which are negative where there is none."""
    return paddle.minimum(a[..., 2:], b[..., 2:]) - paddle.maximum(a[..., :2], b[..., :2])


def _hull_sides(a: paddle.Tensor, b: paddle.Tensor) -> paddle.Tensor:
    """Give the width and height of the smallest box that holds both."""
    return paddle.maximum(a[..., 2:], b[..., 2:]) - paddle.minimum(a[..., :2], b[..., :2])


def _iou_and_union(a: paddle.Tensor, b: paddle.Tensor, eps: float | None = None) -> tuple[Any, Any]:
    """The losses pass `eps`, and give boxes that only touch no gradient for their overlap."""
    sides = _shared_sides(a, b)
    sides = clamp(sides, 0) if eps is None else paddle.nn.functional.relu(sides)
    shared = sides[..., 0] * sides[..., 1]
    union = box_area(a) + box_area(b) - shared
    return shared / (union + (eps or 0)), union


def _centre_gap(a: paddle.Tensor, b: paddle.Tensor, hull: paddle.Tensor, eps: float) -> Any:
    """Give the squared distance of the centres, as a share of the hull's squared diagonal."""
    gap = (a[..., :2] + a[..., 2:]) / 2 - (b[..., :2] + b[..., 2:]) / 2
    return gap.square().sum(-1) / (hull.square().sum(-1) + eps)


def _aspect_gap(a: paddle.Tensor, b: paddle.Tensor, iou: paddle.Tensor, eps: float) -> Any:
    """Give complete IoU's penalty for unlike proportions."""
    first, second = (((c[..., 2] - c[..., 0]) / (c[..., 3] - c[..., 1])).atan() for c in (a, b))
    gap = (first - second).square() * (2 / math.pi) ** 2
    return gap * (gap / (1 - iou + gap + eps)).detach()


def box_iou(boxes1: paddle.Tensor, boxes2: paddle.Tensor, fmt: str = "xyxy") -> paddle.Tensor:
    """Give the intersection over union of each pair of boxes."""
    return _iou_and_union(*(box_convert(c, fmt, "xyxy") for c in _all_pairs(boxes1, boxes2)))[0]


def generalized_box_iou(boxes1: paddle.Tensor, boxes2: paddle.Tensor) -> paddle.Tensor:
    """Give each pair's IoU, less the share of their hull that neither covers."""
    a, b = _all_pairs(boxes1, boxes2)
    iou, union = _iou_and_union(a, b)
    width, height = clamp(_hull_sides(a, b), 0).unbind(-1)
    return iou - (width * height - union) / (width * height)


def distance_box_iou(boxes1: paddle.Tensor, boxes2: paddle.Tensor, eps: float = 1e-7) -> Any:
    """Give each pair's IoU, less a penalty for the distance of their centres."""
    a, b = _all_pairs(boxes1, boxes2)
    return _iou_and_union(a, b)[0] - _centre_gap(a, b, clamp(_hull_sides(a, b), 0), eps)


def complete_box_iou(boxes1: paddle.Tensor, boxes2: paddle.Tensor, eps: float = 1e-7) -> Any:
    """Give each pair's distance IoU, less a penalty for unlike proportions."""
    penalty = _aspect_gap(*_all_pairs(boxes1, boxes2), box_iou(boxes1, boxes2), eps)
    return distance_box_iou(boxes1, boxes2, eps) - penalty


def generalized_box_iou_loss(
    boxes1: paddle.Tensor, boxes2: paddle.Tensor, reduction: str = "none", eps: float = 1e-7
) -> paddle.Tensor:
    """Give 1 - generalized IoU for matched boxes; the mean of none is 0."""
    a, b = _float_boxes(boxes1, boxes2)
    iou, union = _iou_and_union(a, b, eps)
    width, height = _hull_sides(a, b).unbind(-1)
    loss = 1 - iou + (width * height - union) / (width * height + eps)
    return _reduced(loss, reduction, math.prod(loss.shape) or 1)


def distance_box_iou_loss(
    boxes1: paddle.Tensor, boxes2: paddle.Tensor, reduction: str = "none", eps: float = 1e-7
) -> paddle.Tensor:
    """Give 1 - distance IoU for matched boxes; the mean of none is 0."""
    a, b = _float_boxes(boxes1, boxes2)
    loss = 1 - _iou_and_union(a, b, eps)[0] + _centre_gap(a, b, _hull_sides(a, b), eps)
    return _reduced(loss, reduction, math.prod(loss.shape) or 1)


def complete_box_iou_loss(
    boxes1: paddle.Tensor, boxes2: paddle.Tensor, reduction: str = "none", eps: float = 1e-7
) -> paddle.Tensor:
    """Give 1 - complete IoU for matched boxes. As in torchvision, `eps` is for the last term."""
    a, b = _float_boxes(boxes1, boxes2)
    loss = distance_box_iou_loss(a, b) + _aspect_gap(a, b, _iou_and_union(a, b, 1e-7)[0], eps)
    return _reduced(loss, reduction, math.prod(loss.shape) or 1)


def sigmoid_focal_loss(
    inputs: paddle.Tensor,
    targets: paddle.Tensor,
    alpha: float = 0.25,
    gamma: float = 2,
    reduction: str = "none",
) -> paddle.Tensor:
    """Take any shape, and -1 for an `alpha` that weighs both classes alike."""
    if alpha != -1 and not 0 <= alpha <= 1:
        raise ValueError(f"alpha must be between 0 and 1, or -1, not {alpha}")
    targets = targets.astype(inputs.dtype)
    chance = inputs.sigmoid()
    miss = chance * (1 - targets) + (1 - chance) * targets
    loss = binary_cross_entropy_with_logits(inputs, targets, reduction="none")
    loss = loss * miss**gamma if gamma else loss
    weight = 1 if alpha == -1 else 1 - alpha + (2 * alpha - 1) * targets
    return _reduced(loss * weight, reduction)


def nms(boxes: paddle.Tensor, scores: paddle.Tensor, iou_threshold: float) -> paddle.Tensor:
    """Give the boxes that no better one overlaps too much; of equal scores the first wins."""
    if boxes.ndim != 2 or boxes.shape[1] != 4 or scores.shape != boxes.shape[:1]:
        raise RuntimeError(f"expected shapes [N, 4] and [N], not {boxes.shape} and {scores.shape}")
    if not len(boxes):
        return paddle.zeros([0], "int64")
    boxes, scores = _float_boxes(boxes.detach(), scores.detach())
    limit = np.float32(float(iou_threshold))  # Paddle rounds it, and torch does not
    if boxes.dtype == paddle.float32 and float(limit) > float(iou_threshold):
        limit = np.nextafter(limit, np.float32(-1))
    order = paddle.argsort(-scores, stable=True)
    return order[paddle.vision.ops.nms(boxes[order], float(limit))]


def batched_nms(
    boxes: paddle.Tensor, scores: paddle.Tensor, idxs: paddle.Tensor, iou_threshold: float
) -> paddle.Tensor:
    """Suppress within each category of `idxs`, and give what is kept, best first."""
    if not len(boxes):
        return paddle.zeros([0], "int64")
    boxes, scores, idxs = _float_boxes(boxes.detach(), scores.detach(), idxs.detach())
    groups = [(idxs == category).nonzero()[:, 0] for category in sorted(set(idxs.tolist()))]
    kept = paddle.concat([g[nms(boxes[g], scores[g], iou_threshold)] for g in groups]).sort()
    return kept[paddle.argsort(-scores[kept], stable=True)]
