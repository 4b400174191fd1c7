"""GoogLeNet and Inception V3, with torchvision's names for their layers."""

import collections
from typing import Any

import paddle

from .nn_activations import relu
from .nn_adaptive_pooling import AdaptiveAvgPool2d, adaptive_avg_pool2d
from .nn_common import _per_axis
from .nn_containers import Sequential
from .nn_convolution import Conv2d
from .nn_dropout import Dropout
from .nn_init import normal_
from .nn_linear import Linear
from .nn_normalization import BatchNorm2d
from .nn_pooling import MaxPool2d, avg_pool2d, max_pool2d
from .vision_weights import _imagenet_weights, _model_builder, _published, _with_checkpoint

GoogLeNetOutputs = collections.namedtuple("GoogLeNetOutputs", "logits aux_logits2 aux_logits1")
InceptionOutputs = collections.namedtuple("InceptionOutputs", "logits aux_logits")


class BasicConv2d(paddle.nn.Layer):
    """A convolution, a batch normalisation and a ReLU."""

    def __init__(self, in_channels: int, out_channels: int, **kwargs: Any) -> None:
        super().__init__()
        self.conv = Conv2d(in_channels, out_channels, bias=False, **kwargs)
        self.bn = BatchNorm2d(out_channels, eps=0.001)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return relu(self.bn(self.conv(x)), True)


def _padded_unit(before: int, after: int, kernel: Any = 1) -> BasicConv2d:
    """Make a BasicConv2d that keeps the size."""
    padding = tuple(side // 2 for side in _per_axis(kernel, 2))
    return BasicConv2d(before, after, kernel_size=kernel, padding=padding)


def _inception_range(x: paddle.Tensor) -> paddle.Tensor:
    """Turn an image with ImageNet's normalisation into one from -1 to 1."""
    mean, std = paddle.to_tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], x.dtype)
    return x[:, :3] * (2 * std[:, None, None]) + (2 * mean[:, None, None] - 1)


class Inception(paddle.nn.Layer):
    """GoogLeNet's four branches. As in the checkpoint, the 5x5 one has a 3x3 kernel."""

    def __init__(self, before: int, *widths: int) -> None:
        super().__init__()
        self.branch1 = _padded_unit(before, widths[0])
        self.branch2, self.branch3 = (
            Sequential(_padded_unit(before, narrow), _padded_unit(narrow, wide, 3))
            for narrow, wide in (widths[1:3], widths[3:5])
        )
        self.branch4 = Sequential(
            MaxPool2d(3, 1, 1, ceil_mode=True), _padded_unit(before, widths[5])
        )

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return paddle.concat([branch(x) for branch in self.children()], 1)


class _GoogLeNetAux(paddle.nn.Layer):
    """A classifier on features from half-way."""

    def __init__(self, before: int, num_classes: int, dropout: float) -> None:
        super().__init__()
        self.conv = _padded_unit(before, 128)
        self.fc1, self.fc2 = Linear(2048, 1024), Linear(1024, num_classes)
        self.dropout = Dropout(dropout)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        x = self.conv(adaptive_avg_pool2d(x, 4)).flatten(1)
        return self.fc2(self.dropout(relu(self.fc1(x), True)))


class GoogLeNet(paddle.nn.Layer):
    """While training, also gives the logits of two earlier classifiers."""

    def __init__(
        self,
        num_classes: int = 1000,
        aux_logits: bool = True,
        transform_input: bool = False,
        init_weights: bool | None = None,
        blocks: None = None,
        dropout: float = 0.2,
        dropout_aux: float = 0.7,
    ) -> None:
        super().__init__()
        if blocks is not None:
            raise NotImplementedError("GoogLeNet is ported with its own blocks only")
        self.aux_logits, self.transform_input = aux_logits, transform_input
        self.conv1 = BasicConv2d(3, 64, kernel_size=7, stride=2, padding=3)
        self.maxpool1 = MaxPool2d(3, 2, ceil_mode=True)
        self.conv2, self.conv3 = _padded_unit(64, 64), _padded_unit(64, 192, 3)
        self.maxpool2 = MaxPool2d(3, 2, ceil_mode=True)
        self.inception3a = Inception(192, 64, 96, 128, 16, 32, 32)
        self.inception3b = Inception(256, 128, 128, 192, 32, 96, 64)
        self.maxpool3 = MaxPool2d(3, 2, ceil_mode=True)
        self.inception4a = Inception(480, 192, 96, 208, 16, 48, 64)
        self.inception4b = Inception(512, 160, 112, 224, 24, 64, 64)
        self.inception4c = Inception(512, 128, 128, 256, 24, 64, 64)
        self.inception4d = Inception(512, 112, 144, 288, 32, 64, 64)
        self.inception4e = Inception(528, 256, 160, 320, 32, 128, 128)
        self.maxpool4 = MaxPool2d(2, 2, ceil_mode=True)
        self.inception5a = Inception(832, 256, 160, 320, 32, 128, 128)
        self.inception5b = Inception(832, 384, 192, 384, 48, 128, 128)
        self.aux1: Any = _GoogLeNetAux(512, num_classes, dropout_aux) if aux_logits else None
        self.aux2: Any = _GoogLeNetAux(528, num_classes, dropout_aux) if aux_logits else None
        self.avgpool, self.dropout = AdaptiveAvgPool2d((1, 1)), Dropout(dropout)
        self.fc = Linear(1024, num_classes)
        for layer in self.sublayers() if init_weights is None or init_weights else ():
            if isinstance(layer, Conv2d | Linear):
                normal_(layer.weight, std=0.01)

    def _transform_input(self, x: paddle.Tensor) -> paddle.Tensor:
        return _inception_range(x) if self.transform_input else x

    def _forward(self, x: paddle.Tensor) -> tuple[Any, Any, Any]:
        x = self.maxpool2(self.conv3(self.conv2(self.maxpool1(self.conv1(x)))))
        x = self.inception4a(self.maxpool3(self.inception3b(self.inception3a(x))))
        early = self.aux1(x) if self.training and self.aux1 is not None else None
        x = self.inception4d(self.inception4c(self.inception4b(x)))
        late = self.aux2(x) if self.training and self.aux2 is not None else None
        x = self.inception5b(self.inception5a(self.maxpool4(self.inception4e(x))))
        return self.fc(self.dropout(self.avgpool(x).flatten(1))), late, early

    def forward(self, x: paddle.Tensor) -> Any:
        outputs = GoogLeNetOutputs(*self._forward(self._transform_input(x)))
        return outputs if self.training and self.aux_logits else outputs.logits


def _load_googlenet(make: Any, weights: Any, state: Any, **options: Any) -> Any:
    """The checkpoint has the earlier classifiers, which are dropped unless asked for."""
    needed = {"transform_input": True} | options | {"aux_logits": True, "init_weights": False}
    model = _with_checkpoint(make, weights, state, **needed)
    if not options.get("aux_logits"):
        model.aux_logits, model.aux1, model.aux2 = False, None, None
    return model


class _InceptionBranches(paddle.nn.Layer):
    """Parallel chains of convolutions, whose layers are named `branch3x3_1` and so on."""

    def _add(self, name: str, before: int, *steps: tuple[int, Any], halves: bool = False) -> None:
        for number, (after, kernel) in enumerate(steps, 1):
            if halves and number == len(steps):
                unit = BasicConv2d(before, after, kernel_size=kernel, stride=2)
            else:
                unit = _padded_unit(before, after, kernel)
            self.add_sublayer(f"branch{name}_{number}" if steps[1:] else f"branch{name}", unit)
            before = after

    def _run(self, name: str, x: paddle.Tensor, depth: int) -> paddle.Tensor:
        for number in range(1, depth + 1):
            x = getattr(self, f"branch{name}_{number}")(x)
        return x


class InceptionA(_InceptionBranches):
    """Inception V3's block for 35x35 features."""

    def __init__(self, in_channels: int, pool_features: int) -> None:
        super().__init__()
        self._add("1x1", in_channels, (64, 1))
        self._add("5x5", in_channels, (48, 1), (64, 5))
        self._add("3x3dbl", in_channels, (64, 1), (96, 3), (96, 3))
        self._add("_pool", in_channels, (pool_features, 1))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        chains = self.branch1x1(x), self._run("5x5", x, 2), self._run("3x3dbl", x, 3)
        return paddle.concat([*chains, self.branch_pool(avg_pool2d(x, 3, 1, 1))], 1)


class InceptionB(_InceptionBranches):
    """Reduces 35x35 features to 17x17."""

    def __init__(self, in_channels: int) -> None:
        super().__init__()
        self._add("3x3", in_channels, (384, 3), halves=True)
        self._add("3x3dbl", in_channels, (64, 1), (96, 3), (96, 3), halves=True)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return paddle.concat([self.branch3x3(x), self._run("3x3dbl", x, 3), max_pool2d(x, 3, 2)], 1)


class InceptionC(_InceptionBranches):
    """Inception V3's block for 17x17 features, with 7x7 kernels split into rows and columns."""

    def __init__(self, in_channels: int, channels_7x7: int) -> None:
        super().__init__()
        point, row, column = ((channels_7x7, kernel) for kernel in (1, (1, 7), (7, 1)))
        self._add("1x1", in_channels, (192, 1))
        self._add("7x7", in_channels, point, row, (192, (7, 1)))
        self._add("7x7dbl", in_channels, point, column, row, column, (192, (1, 7)))
        self._add("_pool", in_channels, (192, 1))

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        chains = self.branch1x1(x), self._run("7x7", x, 3), self._run("7x7dbl", x, 5)
        return paddle.concat([*chains, self.branch_pool(avg_pool2d(x, 3, 1, 1))], 1)


class InceptionD(_InceptionBranches):
    """Reduces 17x17 features to 8x8."""

    def __init__(self, in_channels: int) -> None:
        super().__init__()
        self._add("3x3", in_channels, (192, 1), (320, 3), halves=True)
        steps = ((192, kernel) for kernel in (1, (1, 7), (7, 1), 3))
        self._add("7x7x3", in_channels, *steps, halves=True)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        chains = self._run("3x3", x, 2), self._run("7x7x3", x, 4)
        return paddle.concat([*chains, max_pool2d(x, 3, 2)], 1)


class InceptionE(_InceptionBranches):
    """Inception V3's block for 8x8 features, in which two branches fork."""

    def __init__(self, in_channels: int) -> None:
        super().__init__()
        self._add("1x1", in_channels, (320, 1))
        self._add("3x3_1", in_channels, (384, 1))
        self.branch3x3_2a, self.branch3x3_2b = self._fork()
        self._add("3x3dbl", in_channels, (448, 1), (384, 3))
        self.branch3x3dbl_3a, self.branch3x3dbl_3b = self._fork()
        self._add("_pool", in_channels, (192, 1))

    def _fork(self) -> list[BasicConv2d]:
        return [_padded_unit(384, 384, kernel) for kernel in ((1, 3), (3, 1))]

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        short, long = self.branch3x3_1(x), self._run("3x3dbl", x, 2)
        parts = [self.branch1x1(x), self.branch3x3_2a(short), self.branch3x3_2b(short)]
        parts += [self.branch3x3dbl_3a(long), self.branch3x3dbl_3b(long)]
        return paddle.concat([*parts, self.branch_pool(avg_pool2d(x, 3, 1, 1))], 1)


class InceptionAux(paddle.nn.Layer):
    """A classifier on the 17x17 features."""

    def __init__(self, in_channels: int, num_classes: int) -> None:
        super().__init__()
        self.conv0, self.conv1 = (
            _padded_unit(in_channels, 128),
            BasicConv2d(128, 768, kernel_size=5),
        )
        self.fc = Linear(768, num_classes)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return self.fc(self.conv1(self.conv0(avg_pool2d(x, 5, 3))).mean([2, 3]))


class Inception3(paddle.nn.Layer):
    """While training, also gives the logits of an earlier classifier."""

    def __init__(
        self,
        num_classes: int = 1000,
        aux_logits: bool = True,
        transform_input: bool = False,
        inception_blocks: None = None,
        init_weights: bool | None = None,
        dropout: float = 0.5,
    ) -> None:
        super().__init__()
        if inception_blocks is not None:
            raise NotImplementedError("Inception3 is ported with its own blocks only")
        self.aux_logits, self.transform_input = aux_logits, transform_input
        self.Conv2d_1a_3x3 = BasicConv2d(3, 32, kernel_size=3, stride=2)
        self.Conv2d_2a_3x3 = BasicConv2d(32, 32, kernel_size=3)
        self.Conv2d_2b_3x3, self.maxpool1 = _padded_unit(32, 64, 3), MaxPool2d(3, 2)
        self.Conv2d_3b_1x1 = _padded_unit(64, 80)
        self.Conv2d_4a_3x3, self.maxpool2 = BasicConv2d(80, 192, kernel_size=3), MaxPool2d(3, 2)
        self.Mixed_5b, self.Mixed_5c, self.Mixed_5d = map(InceptionA, (192, 256, 288), (32, 64, 64))
        self.Mixed_6a = InceptionB(288)
        self.Mixed_6b, self.Mixed_6c, self.Mixed_6d, self.Mixed_6e = (
            InceptionC(768, width) for width in (128, 160, 160, 192)
        )
        self.AuxLogits = InceptionAux(768, num_classes) if aux_logits else None
        self.Mixed_7a = InceptionD(768)
        self.Mixed_7b, self.Mixed_7c = InceptionE(1280), InceptionE(2048)
        self.avgpool, self.dropout = AdaptiveAvgPool2d((1, 1)), Dropout(dropout)
        self.fc = Linear(2048, num_classes)
        for name, layer in self.named_sublayers() if init_weights is None or init_weights else ():
            if isinstance(layer, Conv2d | Linear):
                normal_(layer.weight, std=0.001 if name == "AuxLogits.fc" else 0.1)

    def _transform_input(self, x: paddle.Tensor) -> paddle.Tensor:
        return _inception_range(x) if self.transform_input else x

    def _forward(self, x: paddle.Tensor) -> tuple[Any, Any]:
        x = self.maxpool1(self.Conv2d_2b_3x3(self.Conv2d_2a_3x3(self.Conv2d_1a_3x3(x))))
        x = self.maxpool2(self.Conv2d_4a_3x3(self.Conv2d_3b_1x1(x)))
        x = self.Mixed_6a(self.Mixed_5d(self.Mixed_5c(self.Mixed_5b(x))))
        x = self.Mixed_6e(self.Mixed_6d(self.Mixed_6c(self.Mixed_6b(x))))
        early = self.AuxLogits(x) if self.training and self.AuxLogits is not None else None
        x = self.Mixed_7c(self.Mixed_7b(self.Mixed_7a(x)))
        return self.fc(self.dropout(self.avgpool(x)).flatten(1)), early

    def forward(self, x: paddle.Tensor) -> Any:
        outputs = InceptionOutputs(*self._forward(self._transform_input(x)))
        return outputs if self.training and self.aux_logits else outputs.logits


def _load_inception(make: Any, weights: Any, state: Any, **options: Any) -> Any:
    """The checkpoint has the earlier classifier, which stays unless it is refused."""
    needed = {"transform_input": True} | options | {"aux_logits": True, "init_weights": False}
    model = _with_checkpoint(make, weights, state, **needed)
    if not options.get("aux_logits", True):
        model.aux_logits, model.AuxLogits = False, None
    return model


GoogLeNet_Weights = _imagenet_weights("GoogLeNet", _published("googlenet-1378be20"))
Inception_V3_Weights = _imagenet_weights(
    "Inception_V3", _published("inception_v3_google-0cc3c7bd", 342, 299)
)

googlenet = _model_builder(GoogLeNet_Weights, GoogLeNet, load=_load_googlenet)
inception_v3 = _model_builder(Inception_V3_Weights, Inception3, load=_load_inception)
