"""The members of torch's modules that programs choose by a computed name."""

from typing import Any

import paddle

from .nn_activation_layers import (
    CELU,
    ELU,
    GLU,
    SELU,
    Hardsigmoid,
    Hardswish,
    Hardtanh,
    LeakyReLU,
    LogSoftmax,
    Mish,
    PReLU,
    ReLU,
    ReLU6,
    SiLU,
    Softmax,
    Softplus,
)
from .nn_activations import (
    celu,
    elu,
    hardsigmoid,
    hardswish,
    hardtanh,
    leaky_relu,
    log_softmax,
    mish,
    relu,
    relu6,
    selu,
    silu,
    softmax,
)
from .nn_convolution import (
    Conv1d,
    Conv2d,
    Conv3d,
    ConvTranspose1d,
    ConvTranspose2d,
    ConvTranspose3d,
)
from .nn_dropout import Dropout, Dropout2d
from .nn_linear import Linear
from .nn_loss_layers import (
    BCELoss,
    BCEWithLogitsLoss,
    CrossEntropyLoss,
    L1Loss,
    MSELoss,
    NLLLoss,
    SmoothL1Loss,
)
from .nn_losses import (
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy,
    l1_loss,
    mse_loss,
    nll_loss,
    smooth_l1_loss,
)
from .nn_normalization import (
    BatchNorm1d,
    BatchNorm2d,
    BatchNorm3d,
    GroupNorm,
    InstanceNorm1d,
    InstanceNorm2d,
    InstanceNorm3d,
    LayerNorm,
)
from .nn_padding import ConstantPad1d, ReflectionPad1d, ReplicationPad1d
from .nn_pooling import AvgPool1d, AvgPool2d, AvgPool3d, MaxPool1d, MaxPool2d, MaxPool3d
from .nn_recurrent import GRU, LSTM, RNN


class _Namespace:
    """Hold ported members under torch's names, which Paddle lacks or uses otherwise."""

    def __init__(self, module: str, /, **members: Any) -> None:
        vars(self).update(members, __name__=module)

    def __getattr__(self, name: str) -> Any:
        # An AttributeError would pass, in hasattr or with a default, for torch's lack of the name.
        error = AttributeError if name.startswith("_") else NotImplementedError
        raise error(f"{self.__name__}.{name} is not among the ported names here: add it to them")


nn_by_name = _Namespace(
    "torch.nn",
    ReLU=ReLU,
    ReLU6=ReLU6,
    LeakyReLU=LeakyReLU,
    PReLU=PReLU,
    ELU=ELU,
    SELU=SELU,
    CELU=CELU,
    GELU=paddle.nn.GELU,
    SiLU=SiLU,
    Mish=Mish,
    GLU=GLU,
    Tanh=paddle.nn.Tanh,
    Sigmoid=paddle.nn.Sigmoid,
    Softplus=Softplus,
    Softsign=paddle.nn.Softsign,
    Hardswish=Hardswish,
    Hardsigmoid=Hardsigmoid,
    Hardtanh=Hardtanh,
    Softmax=Softmax,
    LogSoftmax=LogSoftmax,
    Identity=paddle.nn.Identity,
    Linear=Linear,
    Dropout=Dropout,
    Dropout2d=Dropout2d,
    Conv1d=Conv1d,
    Conv2d=Conv2d,
    Conv3d=Conv3d,
    ConvTranspose1d=ConvTranspose1d,
    ConvTranspose2d=ConvTranspose2d,
    ConvTranspose3d=ConvTranspose3d,
    BatchNorm1d=BatchNorm1d,
    BatchNorm2d=BatchNorm2d,
    BatchNorm3d=BatchNorm3d,
    InstanceNorm1d=InstanceNorm1d,
    InstanceNorm2d=InstanceNorm2d,
    InstanceNorm3d=InstanceNorm3d,
    GroupNorm=GroupNorm,
    LayerNorm=LayerNorm,
    MaxPool1d=MaxPool1d,
    MaxPool2d=MaxPool2d,
    MaxPool3d=MaxPool3d,
    AvgPool1d=AvgPool1d,
    AvgPool2d=AvgPool2d,
    AvgPool3d=AvgPool3d,
    ReflectionPad1d=ReflectionPad1d,
    ReplicationPad1d=ReplicationPad1d,
    ConstantPad1d=ConstantPad1d,
    RNN=RNN,
    LSTM=LSTM,
    GRU=GRU,
    MSELoss=MSELoss,
    L1Loss=L1Loss,
    SmoothL1Loss=SmoothL1Loss,
    CrossEntropyLoss=CrossEntropyLoss,
    NLLLoss=NLLLoss,
    BCELoss=BCELoss,
    BCEWithLogitsLoss=BCEWithLogitsLoss,
)

functional_by_name = _Namespace(
    "torch.nn.functional",
    relu=relu,
    relu6=relu6,
    leaky_relu=leaky_relu,
    elu=elu,
    selu=selu,
    celu=celu,
    gelu=paddle.nn.functional.gelu,
    silu=silu,
    mish=mish,
    glu=paddle.nn.functional.glu,
    tanh=paddle.nn.functional.tanh,
    sigmoid=paddle.nn.functional.sigmoid,
    softplus=paddle.nn.functional.softplus,
    hardswish=hardswish,
    hardsigmoid=hardsigmoid,
    hardtanh=hardtanh,
    softmax=softmax,
    log_softmax=log_softmax,
    mse_loss=mse_loss,
    l1_loss=l1_loss,
    smooth_l1_loss=smooth_l1_loss,
    cross_entropy=cross_entropy,
    nll_loss=nll_loss,
    binary_cross_entropy=binary_cross_entropy,
    binary_cross_entropy_with_logits=binary_cross_entropy_with_logits,
)

torch_by_name = _Namespace(
    "torch",
    bool=paddle.bool,
    uint8=paddle.uint8,
    int8=paddle.int8,
    int16=paddle.int16,
    int32=paddle.int32,
    int64=paddle.int64,
    int=paddle.int,
    long=paddle.long,
    float16=paddle.float16,
    bfloat16=paddle.bfloat16,
    float32=paddle.float32,
    float64=paddle.float64,
    half=paddle.half,
    float=paddle.float,
    double=paddle.double,
    relu=relu,
    tanh=paddle.tanh,
    sigmoid=paddle.sigmoid,
    exp=paddle.exp,
    log=paddle.log,
    sin=paddle.sin,
    cos=paddle.cos,
    abs=paddle.abs,
    sqrt=paddle.sqrt,
    sum=paddle.sum,
    mean=paddle.mean,
    max=paddle.compat.max,
    min=paddle.compat.min,
)
