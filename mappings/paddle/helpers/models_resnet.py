"""Residual networks, with torchvision's names for their layers."""

from collections.abc import Sequence
from typing import Any

import paddle

from .nn_activation_layers import ReLU
from .nn_adaptive_pooling import AdaptiveAvgPool2d
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_init import kaiming_normal_, zeros_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d
from .nn_pooling import MaxPool2d
from .nn_state import module_load_state_dict
from .vision_weights import _imagenet_weights, _model_builder, _published


def conv3x3(
    in_planes: int, out_planes: int, stride: int = 1, groups: int = 1, dilation: int = 1
) -> Conv2d:
    """Make a padded 3x3 convolution without a bias."""
    return Conv2d(in_planes, out_planes, 3, stride, dilation, dilation, groups, bias=False)


def conv1x1(in_planes: int, out_planes: int, stride: int = 1) -> Conv2d:
    """Make a pointwise convolution without a bias."""
    return Conv2d(in_planes, out_planes, 1, stride, bias=False)


class BasicBlock(paddle.nn.Layer):
    """Two 3x3 convolutions beside a shortcut."""

    expansion = 1

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: Any = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        if (groups, base_width) != (1, 64):
            raise ValueError("a BasicBlock has one group and a base width of 64")
        if dilation > 1:
            raise NotImplementedError("a BasicBlock cannot be dilated")
        norm = norm_layer or BatchNorm2d
        self.conv1, self.bn1, self.relu = (
            conv3x3(inplanes, planes, stride),
            norm(planes),
            ReLU(True),
        )
        self.conv2, self.bn2 = conv3x3(planes, planes), norm(planes)
        self.downsample, self.stride = downsample, stride

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        branch = self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x)))))
        return self.relu(branch + (x if self.downsample is None else self.downsample(x)))


class Bottleneck(paddle.nn.Layer):
    """A narrow 3x3 convolution, which takes the stride, between two pointwise ones."""

    expansion = 4

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: Any = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        norm = norm_layer or BatchNorm2d
        inner, outer = groups * int(planes * base_width / 64), planes * self.expansion
        self.conv1, self.bn1 = conv1x1(inplanes, inner), norm(inner)
        self.conv2, self.bn2 = conv3x3(inner, inner, stride, groups, dilation), norm(inner)
        self.conv3, self.bn3 = conv1x1(inner, outer), norm(outer)
        self.relu, self.downsample, self.stride = ReLU(True), downsample, stride

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        branch = self.relu(self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x))))))
        branch = self.bn3(self.conv3(branch))
        return self.relu(branch + (x if self.downsample is None else self.downsample(x)))


class ResNet(paddle.nn.Layer):
    """A stem, four stages of residual blocks, and a linear classifier."""

    def __init__(
        self,
        block: Any,
        layers: Sequence[int],
        num_classes: int = 1000,
        zero_init_residual: bool = False,
        groups: int = 1,
        width_per_group: int = 64,
        replace_stride_with_dilation: Sequence[bool] | None = None,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        dilated = (
            [False] * 3 if replace_stride_with_dilation is None else replace_stride_with_dilation
        )
        if len(dilated) != 3:
            raise ValueError(f"replace_stride_with_dilation needs three flags, not {dilated}")
        self._norm_layer = norm_layer or BatchNorm2d
        self.inplanes, self.dilation, self.groups, self.base_width = 64, 1, groups, width_per_group
        self.conv1, self.bn1 = Conv2d(3, 64, 7, 2, 3, bias=False), self._norm_layer(64)
        self.relu, self.maxpool = ReLU(True), MaxPool2d(3, 2, 1)
        self.layer1 = self._make_layer(block, 64, layers[0])
        self.layer2, self.layer3, self.layer4 = (
            self._make_layer(block, 64 << stage, layers[stage], stride=2, dilate=flag)
            for stage, flag in enumerate(dilated, 1)
        )
        self.avgpool = AdaptiveAvgPool2d((1, 1))
        self.fc = Linear(512 * block.expansion, num_classes)
        for layer in self.sublayers():
            if isinstance(layer, paddle.nn.Conv2D):
                kaiming_normal_(layer.weight, mode="fan_out")
            elif zero_init_residual and isinstance(layer, BasicBlock | Bottleneck):
                last = layer.bn3 if isinstance(layer, Bottleneck) else layer.bn2
                if last.weight is not None:
                    zeros_(last.weight)

    def _make_layer(
        self, block: Any, planes: int, blocks: int, stride: int = 1, dilate: bool = False
    ) -> Sequential:
        norm, width, entering = self._norm_layer, planes * block.expansion, self.dilation
        if dilate:
            self.dilation, stride = entering * stride, 1
        shortcut = None
        if (stride, self.inplanes) != (1, width):
            shortcut = Sequential(conv1x1(self.inplanes, width, stride), norm(width))
        shape: dict[str, Any] = {"groups": self.groups, "base_width": self.base_width}
        first = block(self.inplanes, planes, stride, shortcut, *shape.values(), entering, norm)
        shape |= {"dilation": self.dilation, "norm_layer": norm}
        self.inplanes = width
        return Sequential(first, *(block(width, planes, **shape) for _ in range(blocks - 1)))

    def _forward_impl(self, x: paddle.Tensor) -> paddle.Tensor:
        x = self.maxpool(self.relu(self.bn1(self.conv1(x))))
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        return self.fc(self.avgpool(x).flatten(1))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self._forward_impl(x)


def _resnet(block: Any, layers: Sequence[int], weights: Any, progress: bool, **kwargs: Any) -> Any:
    """Build a ResNet of any depth, and load a checkpoint if one is given."""
    model = ResNet(block, layers, **kwargs)
    if weights is not None:
        module_load_state_dict(model, weights.get_state_dict(progress=progress, check_hash=True))
    return model


ResNet18_Weights = _imagenet_weights("ResNet18", _published("resnet18-f37072fd"))
ResNet34_Weights = _imagenet_weights("ResNet34", _published("resnet34-b627a593"))
ResNet50_Weights = _imagenet_weights(
    "ResNet50", _published("resnet50-0676ba61"), _published("resnet50-11ad3fa6", 232)
)
ResNet101_Weights = _imagenet_weights(
    "ResNet101", _published("resnet101-63fe2227"), _published("resnet101-cd907fc2", 232)
)
ResNet152_Weights = _imagenet_weights(
    "ResNet152", _published("resnet152-394f9c45"), _published("resnet152-f82ba261", 232)
)
ResNeXt50_32X4D_Weights = _imagenet_weights(
    "ResNeXt50_32X4D",
    _published("resnext50_32x4d-7cdf4587"),
    _published("resnext50_32x4d-1a0047aa", 232),
)
ResNeXt101_32X8D_Weights = _imagenet_weights(
    "ResNeXt101_32X8D",
    _published("resnext101_32x8d-8ba56ff5"),
    _published("resnext101_32x8d-110c445d", 232),
)
ResNeXt101_64X4D_Weights = _imagenet_weights(
    "ResNeXt101_64X4D", _published("resnext101_64x4d-173b62eb", 232)
)
Wide_ResNet50_2_Weights = _imagenet_weights(
    "Wide_ResNet50_2",
    _published("wide_resnet50_2-95faca4d"),
    _published("wide_resnet50_2-9ba9bcbe", 232),
)
Wide_ResNet101_2_Weights = _imagenet_weights(
    "Wide_ResNet101_2",
    _published("wide_resnet101_2-32ee1156"),
    _published("wide_resnet101_2-d733dc28", 232),
)

resnet18 = _model_builder(ResNet18_Weights, ResNet, BasicBlock, [2, 2, 2, 2])
resnet34 = _model_builder(ResNet34_Weights, ResNet, BasicBlock, [3, 4, 6, 3])
resnet50 = _model_builder(ResNet50_Weights, ResNet, Bottleneck, [3, 4, 6, 3])
resnet101 = _model_builder(ResNet101_Weights, ResNet, Bottleneck, [3, 4, 23, 3])
resnet152 = _model_builder(ResNet152_Weights, ResNet, Bottleneck, [3, 8, 36, 3])
resnext50_32x4d = _model_builder(
    ResNeXt50_32X4D_Weights, ResNet, Bottleneck, [3, 4, 6, 3], groups=32, width_per_group=4
)
resnext101_32x8d = _model_builder(
    ResNeXt101_32X8D_Weights, ResNet, Bottleneck, [3, 4, 23, 3], groups=32, width_per_group=8
)
resnext101_64x4d = _model_builder(
    ResNeXt101_64X4D_Weights, ResNet, Bottleneck, [3, 4, 23, 3], groups=64, width_per_group=4
)
wide_resnet50_2 = _model_builder(
    Wide_ResNet50_2_Weights, ResNet, Bottleneck, [3, 4, 6, 3], width_per_group=128
)
wide_resnet101_2 = _model_builder(
    Wide_ResNet101_2_Weights, ResNet, Bottleneck, [3, 4, 23, 3], width_per_group=128
)
