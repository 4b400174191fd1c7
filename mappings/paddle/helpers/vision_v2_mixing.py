"""MixUp and CutMix."""

import math
import random
from typing import Any

import paddle

from .vision_augment import _random_shares
from .vision_random import (
    _dice,
)
from .vision_v2 import TransformV2, _sample_leaves, _with_leaves
from .vision_v2_functional import (
    _marked_like,
)


def _labels_of(sample: Any) -> Any:
    """Take the second item of a sample, and of a dict the entry that is named after labels."""
    found = sample[1] if isinstance(sample, list | tuple) else sample
    if isinstance(found, dict):
        keys = [key for key in found if "label" in key.lower()]
        keys.sort(key=lambda key: key.lower() != "labels")
        return found[keys[0]] if keys else None
    return found


class _BatchMix(TransformV2):
    """Mixes each image of a batch, and its label, with the one before."""

    def __init__(
        self, *, alpha: float = 1.0, num_classes: int | None = None, labels_getter: Any = "default"
    ) -> None:
        super().__init__()
        self.alpha, self.num_classes = float(alpha), num_classes
        self._find_labels = _labels_of if labels_getter == "default" else labels_getter

    def _label_rows(self, labels: Any) -> paddle.Tensor:
        if not isinstance(labels, paddle.Tensor) or labels.ndim not in (1, 2):
            raise ValueError("the sample must hold a tensor of labels, with one or two axes")
        if labels.ndim == 2:
            return labels if labels.is_floating_point() else labels.astype("float32")
        if self.num_classes is None:
            raise ValueError("labels that are class numbers need num_classes")
        return paddle.nn.functional.one_hot(labels, self.num_classes)

    def forward(self, *inputs: Any) -> Any:
        sample = inputs if len(inputs) > 1 else inputs[0]
        leaves, labels = list(_sample_leaves(sample)), self._find_labels(sample)
        rows, dice = self._label_rows(labels), _dice()
        share = kept = _random_shares(dice, self.alpha, 2)[0]
        seed = dice.random()
        for index, is_chosen in enumerate(self._chosen(leaves)):
            if is_chosen and (images := leaves[index]) is not labels:
                if getattr(images, "ndim", 0) != 4 or images.shape[0] != rows.shape[0]:
                    raise ValueError("the images must be a [N, C, H, W] tensor, one for each label")
                mixed, kept = self._mix(images, share, random.Random(seed))
                leaves[index] = _marked_like(mixed, images)
        rows = rows.roll(1, 0) * (1 - kept) + rows * kept
        return _with_leaves(sample, (rows if leaf is labels else leaf for leaf in leaves))


class MixUp(_BatchMix):
    """Blends whole images."""

    def _mix(self, images: paddle.Tensor, share: float, dice: random.Random) -> tuple[Any, float]:
        return images.roll(1, 0) * (1 - share) + images * share, share


class CutMix(_BatchMix):
    """Pastes a rectangle of one image into the next."""

    def _mix(self, images: paddle.Tensor, share: float, dice: random.Random) -> tuple[Any, float]:
        spans, pasted = [], 1.0
        for length in images.shape[2:]:
            middle, reach = dice.randrange(length), int(math.sqrt(1 - share) / 2 * length)
            spans.append(slice(max(middle - reach, 0), min(middle + reach, length)))
            pasted *= (spans[-1].stop - spans[-1].start) / length
        result, (rows, columns) = images.clone(), spans
        if pasted:
            before = paddle.concat([images[-1:], images[:-1]])
            result[:, :, rows, columns] = before[:, :, rows, columns].contiguous()
        return result, 1 - pasted
