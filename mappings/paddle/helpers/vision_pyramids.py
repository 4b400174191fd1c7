"""Feature maps at several scales: taking them from a backbone, merging them, pooling from them."""

import collections
import math
from collections.abc import Mapping, Sequence
from typing import Any

import paddle

from .nn_common import _per_axis
from .nn_containers import ModuleList
from .nn_convolution import Conv2d
from .nn_init import kaiming_uniform_
from .nn_spatial import interpolate
from .nn_state import _load_own
from .vision_boxes import box_area
from .vision_layers import Conv2dNormActivation
from .vision_regions import roi_align
from .vision_weights import _start_layers


class IntermediateLayerGetter(paddle.nn.LayerDict):
    """Runs a model's children in turn, and gives the outputs of some under new names."""

    def __init__(self, model: paddle.nn.Layer, return_layers: Mapping[str, Any]) -> None:
        children = list(model.named_children())
        names = [name for name, _ in children]
        if unknown := [name for name in return_layers if name not in names]:
            raise ValueError(f"return_layers names {unknown}, which are no children of the model")
        last = max(map(names.index, return_layers), default=0)
        super().__init__(collections.OrderedDict(children[: last + 1]))
        self.return_layers = return_layers

    def forward(self, x: paddle.Tensor) -> dict[Any, paddle.Tensor]:
        outputs = collections.OrderedDict()
        for name, layer in self.items():
            x = layer(x)
            if name in self.return_layers:
                outputs[self.return_layers[name]] = x
        return outputs


class ExtraFPNBlock(paddle.nn.Layer):
    """Adds levels: `forward` takes the pyramid's outputs, inputs and names."""


class LastLevelMaxPool(ExtraFPNBlock):
    """Adds every other cell of the coarsest level, under the name 'pool'."""

    def forward(self, x: list[Any], y: list[Any], names: list[str]) -> tuple[Any, Any]:
        x += [x[-1][..., ::2, ::2].contiguous()]
        names += ["pool"]
        return x, names


class LastLevelP6P7(ExtraFPNBlock):
    """Adds RetinaNet's two coarser levels."""

    def __init__(self, in_channels: int, out_channels: int) -> None:
        super().__init__()
        self.p6, self.p7 = (Conv2d(c, out_channels, 3, 2, 1) for c in (in_channels, out_channels))
        self.use_P5 = in_channels == out_channels
        _start_layers(self, paddle.nn.Conv2D, kaiming_uniform_, a=1)

    def forward(self, p: list[Any], c: list[Any], names: list[str]) -> tuple[Any, Any]:
        sixth = self.p6((p if self.use_P5 else c)[-1])
        p += [sixth, self.p7(paddle.nn.functional.relu(sixth))]
        names += ["p6", "p7"]
        return p, names


class FeaturePyramidNetwork(paddle.nn.Layer):
    """Adds each feature map, enlarged, to the next finer one."""

    def __init__(
        self,
        in_channels_list: Sequence[int],
        out_channels: int,
        extra_blocks: Any = None,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        if 0 in in_channels_list:
            raise ValueError("every feature map needs at least one channel")
        plain: Any = {"norm_layer": norm_layer, "activation_layer": None}
        self.inner_blocks = ModuleList(
            [Conv2dNormActivation(width, out_channels, 1, **plain) for width in in_channels_list]
        )
        self.layer_blocks = ModuleList(
            [Conv2dNormActivation(out_channels, out_channels, **plain) for _ in in_channels_list]
        )
        _start_layers(self, paddle.nn.Conv2D, kaiming_uniform_, a=1)
        self.extra_blocks = extra_blocks

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *args: Any) -> None:
        # In older checkpoints, each block is a bare convolution.
        for key in self.state_dict():
            owner, _, term = key.rpartition(".0.")
            if (old := f"{prefix}{owner}.{term}") in state_dict:
                state_dict[prefix + key] = state_dict.pop(old)
        _load_own(self, state_dict, prefix, *args)

    def forward(self, x: Mapping[str, paddle.Tensor]) -> dict[str, paddle.Tensor]:
        names, maps = list(x), list(x.values())
        merged = self.inner_blocks[-1](maps[-1])
        levels = [self.layer_blocks[-1](merged)]
        for level in reversed(range(len(maps) - 1)):
            lateral = self.inner_blocks[level](maps[level])
            merged = lateral + interpolate(merged, lateral.shape[-2:])
            levels = [self.layer_blocks[level](merged), *levels]
        if self.extra_blocks is not None:
            levels, names = self.extra_blocks(levels, maps, names)
        return collections.OrderedDict(zip(names, levels, strict=False))


class MultiScaleRoIAlign(paddle.nn.Layer):
    """Pools each box from the level of a pyramid that suits its size."""

    def __init__(
        self,
        featmap_names: Sequence[str],
        output_size: Any,
        sampling_ratio: int,
        *,
        canonical_scale: int = 224,
        canonical_level: int = 4,
    ) -> None:
        super().__init__()
        self.featmap_names, self.output_size = featmap_names, _per_axis(output_size, 2)
        self.sampling_ratio = sampling_ratio
        self.canonical_scale, self.canonical_level = canonical_scale, canonical_level
        self.scales: Any = None  # fixed by the first call

    def forward(self, x: Mapping[str, Any], boxes: Sequence[Any], image_shapes: Any) -> Any:
        maps = [features for name, features in x.items() if name in self.featmap_names]
        if self.scales is None:
            height = float(max(shape[0] for shape in image_shapes))
            self.scales = [2.0 ** round(math.log2(each.shape[-2] / height)) for each in maps]
        tagged = [paddle.concat([paddle.full_like(b[:, :1], i), b], 1) for i, b in enumerate(boxes)]
        rois = paddle.concat(tagged).detach()
        if len(maps) == 1 or not len(rois):
            return roi_align(maps[0], rois, self.output_size, self.scales[0], self.sampling_ratio)
        finest, coarsest = (-math.log2(self.scales[end]) for end in (0, -1))
        octaves = (box_area(rois[:, 1:]).sqrt() / self.canonical_scale).log2()
        levels = (self.canonical_level + octaves + 1e-6).floor().clip(finest, coarsest) - finest
        output = paddle.zeros([len(rois), maps[0].shape[1], *self.output_size], maps[0].dtype)
        for level, (features, scale) in enumerate(zip(maps, self.scales, strict=False)):
            if len(chosen := (levels == level).nonzero()[:, 0]):
                options = self.output_size, scale, self.sampling_ratio
                output = output.index_add(chosen, 0, roi_align(features, rois[chosen], *options))
        return output
