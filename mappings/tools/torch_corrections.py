"""Where torch's stubs and annotations are silent, or differ from what it really accepts."""

from mappings.tools.data_file import Entry
from mappings.tools.torch_names import VISION_DOCS

_NUMBER = "Tensor|float|bool"
_DEVICE = "device|str|int|None"
_MOVE = "non_blocking: bool = False"
_FORMAT = "*, memory_format: Any = None"
_CASTS = "bfloat16 bool byte char double float half int long short cfloat cdouble".split()
_FACTORY = (
    f"out: Tensor|None = None, dtype: dtype|None = None, layout: Any = None, device: {_DEVICE} = "
    "None, requires_grad: bool = False, pin_memory: bool = False"
)
_NORM = "p: float|str|None = 'fro', dim: int|list[int]|None = None, keepdim: bool = False"
_UNIQUE = "return_inverse: bool = False, return_counts: bool = False, dim: int|None = None"
_MODULE = "torch.nn.Module"

# The second of each is deprecated, and common in users' own optimizers.
_SCALED_ONE = [
    f"(other: {_NUMBER}, *, alpha: {_NUMBER} = 1) -> Tensor",
    f"(alpha: {_NUMBER}, other: Tensor, /) -> Tensor",
]
_SCALED_TWO = [
    f"(tensor1: Tensor, tensor2: Tensor, *, value: {_NUMBER} = 1) -> Tensor",
    f"(value: {_NUMBER}, tensor1: Tensor, tensor2: Tensor, /) -> Tensor",
]

LEGACY_CONSTRUCTOR = [
    f"(data: list[Any]|Tensor, *, device: {_DEVICE} = None)",
    f"(*size: int, device: {_DEVICE} = None)",
]


def _recurrent(extra: str = "", last: str = "") -> list[str]:
    return [
        f"(input_size: int, hidden_size: int, num_layers: int = 1, {extra}bias: bool|int = True, "
        "batch_first: bool|int = False, dropout: float = 0.0, bidirectional: bool|int = False, "
        f"{last}device: Any = None, dtype: Any = None)"
    ]


OVERLOADS = {
    "torch.Tensor": LEGACY_CONSTRUCTOR,
    "torch.Size": ["(sizes: list[int]|Tensor = (), /)"],
    "torch.device": ["(type: str|device|int, index: int|None = None)"],
    "torch.Generator": [f"(device: {_DEVICE} = 'cpu')"],
    "torch.dtype": ["()"],
    "torch.Tensor.floor_divide": [f"(other: {_NUMBER}) -> Tensor"],
    "torch.Tensor.true_divide": [f"(other: {_NUMBER}) -> Tensor"],
    **{f"torch.Tensor.{name}": [f"({_FORMAT}) -> Tensor"] for name in _CASTS},
    "torch.range": [
        f"(start: {_NUMBER}, end: {_NUMBER}, step: {_NUMBER} = 1, *, "
        f"{_FACTORY.removesuffix(', pin_memory: bool = False')}) -> Tensor"
    ],
    "torch.no_grad": ["(orig_func: Any = None)"],
    "torch.autograd.Function": ["()"],
    "torch.Tensor.new_tensor": [
        f"(data: Any, *, dtype: dtype|None = None, device: {_DEVICE} = None, "
        "requires_grad: bool = False) -> Tensor"
    ],
    "torch.Tensor.detach": ["() -> Tensor"],
    "torch.Tensor.detach_": ["() -> Tensor"],
    "torch.Tensor.add": [f"(other: {_NUMBER}, *, alpha: {_NUMBER} = 1) -> Tensor"],
    "torch.Tensor.sub": [f"(other: {_NUMBER}, *, alpha: {_NUMBER} = 1) -> Tensor"],
    "torch.Tensor.add_": _SCALED_ONE,
    "torch.Tensor.sub_": _SCALED_ONE,
    "torch.Tensor.addcmul_": _SCALED_TWO,
    "torch.Tensor.addcdiv_": _SCALED_TWO,
    "torch.Tensor.mul": [f"(other: {_NUMBER}) -> Tensor"],
    "torch.finfo": ["(type: dtype = ...)"],
    "torch.iinfo": ["(type: dtype)"],
    "torch.arange": [
        f"(end: {_NUMBER}, *, {_FACTORY}) -> Tensor",
        f"(start: {_NUMBER}, end: {_NUMBER}, step: {_NUMBER} = 1, *, {_FACTORY}) -> Tensor",
    ],
    "torch.linspace": [
        f"(start: {_NUMBER}, end: {_NUMBER}, steps: int|Tensor, *, {_FACTORY}) -> Tensor"
    ],
    "torch.tensor": [
        f"(data: Any, *, dtype: dtype|None = None, device: {_DEVICE} = None, "
        "requires_grad: bool = False, pin_memory: bool = False) -> Tensor"
    ],
    "torch.as_tensor": [
        f"(data: Any, *, dtype: dtype|None = None, device: {_DEVICE} = None) -> Tensor"
    ],
    "torch.einsum": ["(equation: str, *operands: Tensor|list[Tensor]) -> Tensor"],
    "torch.from_numpy": ["(ndarray: Any, /) -> Tensor"],
    "torch.norm": [
        f"(input: Tensor, {_NORM}, out: Tensor|None = None, dtype: dtype|None = None) -> Tensor"
    ],
    "torch.split": [
        "(tensor: Tensor, split_size_or_sections: int|list[int]|Tensor, dim: int = 0)"
        " -> list[Tensor]"
    ],
    "torch.unique": [f"(input: Tensor, sorted: bool = True, {_UNIQUE}) -> Tensor"],
    "torch.unique_consecutive": [f"(input: Tensor, {_UNIQUE}) -> Tensor"],
    "torch.Tensor.backward": [
        "(gradient: Tensor|None = None, retain_graph: bool|None = None, "
        "create_graph: bool = False, inputs: Tensor|list[Tensor]|None = None) -> None"
    ],
    "torch.Tensor.new": [f"{signature} -> Tensor" for signature in LEGACY_CONSTRUCTOR],
    "torch.Tensor.norm": [f"({_NORM}, dtype: dtype|None = None) -> Tensor"],
    "torch.Tensor.requires_grad_": ["(requires_grad: bool = True) -> Tensor"],
    "torch.Tensor.split": ["(split_size: int|list[int]|Tensor, dim: int = 0) -> list[Tensor]"],
    "torch.Tensor.to": [
        f"(device: {_DEVICE} = None, dtype: dtype|None = None, {_MOVE}, copy: bool = False, "
        f"{_FORMAT}) -> Tensor",
        f"(dtype: dtype, {_MOVE}, copy: bool = False, {_FORMAT}) -> Tensor",
        f"(tensor: Tensor, {_MOVE}, copy: bool = False, {_FORMAT}) -> Tensor",
    ],
    "torch.Tensor.type": ["() -> str", f"(dtype: Any, {_MOVE}) -> Tensor"],
    "torch.Tensor.unique": [f"(sorted: bool = True, {_UNIQUE}) -> Tensor"],
    "torch.Tensor.unique_consecutive": [f"({_UNIQUE}) -> Tensor"],
    "torch.autograd.Variable": [
        "(data: Tensor, requires_grad: bool = False, volatile: bool = False)"
    ],
    "torch.nn.Parameter": ["(data: Tensor|None = None, requires_grad: bool = True)"],
    "torch.nn.Sigmoid": ["()"],
    "torch.nn.Tanh": ["()"],
    "torch.nn.Module.forward": ["(*args: Any, **kwargs: Any) -> Any"],
    "torch.nn.Module.state_dict": [
        "(*, destination: dict|None = None, prefix: str = '', keep_vars: bool = False) -> dict"
    ],
    "torch.nn.Module.to": [
        f"(device: {_DEVICE} = None, dtype: dtype|None = None, {_MOVE}, {_FORMAT}) -> {_MODULE}",
        f"(dtype: dtype, {_MOVE}, {_FORMAT}) -> {_MODULE}",
        f"(tensor: Tensor, {_MOVE}, {_FORMAT}) -> {_MODULE}",
    ],
    "torch.nn.RNN": _recurrent(extra="nonlinearity: str = 'tanh', "),
    "torch.nn.LSTM": _recurrent(last="proj_size: int = 0, "),
    "torch.nn.GRU": _recurrent(),
}

# These take a Python number where the stubs ask for a tensor.
NUMBER_FOR_TENSOR = {
    "other": "add sub subtract mul multiply div divide true_divide floor_divide rsub copy",
    "input": "add sub subtract mul multiply div divide true_divide floor_divide",
}

# A name of its own for the spread form of `size`, so that a rule can tell the two apart.
SPREAD_SIZES = {f"torch.{name}" for name in "zeros ones empty rand randn".split()}

# Their docs do not say so, but torch's own tests pass them `out`.
FUNCTIONAL_WITH_OUT = "linear softshrink gelu softplus logsigmoid avg_pool2d avg_pool3d".split()

PARAMETER_TYPES = {
    "torch.nn.functional.interpolate": {"size": "Any", "scale_factor": "Any"},
    "torch.nn.functional.pad": {"value": "float|bool|Tensor|None"},
    "torch.nn.functional.normalize": {"dim": "int|list[int]"},
    "torch.nn.Sequential": {"*args": "Any"},
    "torch.meshgrid": {"*tensors": "Tensor|list[Tensor]"},
    "torch.Tensor.new_tensor": {"data": "Any"},
}

# What is returned, or for a class what calling an instance returns.
RESULTS = {
    "Tensor": """
        torch.atleast_1d torch.atleast_2d torch.atleast_3d torch.block_diag torch.cartesian_prod
        torch.cdist torch.tensordot torch.stft torch.istft torch.Tensor.stft torch.Tensor.istft
        torch.Tensor.unflatten torch.Tensor.share_memory_ torch.Tensor.resize
        torch.Tensor.resize_as torch.nn.functional.interpolate torch.nn.functional.upsample
        torch.nn.functional.upsample_nearest torch.nn.functional.upsample_bilinear
        torch.nn.functional.tanh torch.nn.functional.sigmoid torch.nn.utils.rnn.pad_sequence
        torch.nn.MaxPool1d torch.nn.MaxPool2d torch.nn.MaxPool3d torch.nn.AdaptiveMaxPool1d
        torch.nn.AdaptiveMaxPool2d torch.nn.AdaptiveMaxPool3d torch.nn.Upsample
        torch.Tensor.cfloat torch.Tensor.cdouble
        torch.nn.functional.softsign torch.nn.functional.tanhshrink torch.nn.Sequential
        torchvision.transforms.ToTensor
    """,
    "list[Tensor]": """
        torch.broadcast_tensors torch.meshgrid torch.autograd.grad torch.nn.MultiheadAttention
        torch.nn.LSTMCell torch.nn.GRU torch.nn.RNN
    """,
    "list[int]": "torch.broadcast_shapes",
    "list[Any]": "torch.nn.LSTM",
    "bool": "torch.is_tensor torch.Tensor.is_shared",
    "int": "torch.numel torch.get_num_threads",
    "torch.Generator": "torch.manual_seed",
    "Any": "torch.nn.Identity",
}

# What a class builds, where that is no plain instance.
BUILDS = {
    "torch.Tensor": "Tensor",
    "torch.nn.Parameter": "Tensor",
    "torch.nn.Buffer": "Tensor",
    "torch.autograd.Variable": "Tensor",
    "torch.device": "device",
    "torch.dtype": "dtype",
    "torch.Size": "list[int]",
}


def _operators(names: str, signature: str) -> dict[str, Entry]:
    entry = {"kind": "method", "overloads": [signature], "doc": "tensors.html"}
    return {f"torch.Tensor.__{name}__": entry for name in names.split()}


_ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor lshift rshift"
_BINARY = " ".join(side + name for name in _ARITHMETIC.split() for side in ("", "r", "i"))
_SWITCH = {"kind": "constant", "type": "bool", "doc": "backends.html"}

# Names that no listing shows.
ENTRIES: dict[str, Entry] = {
    "torch.cpp": {"kind": "module", "doc": "torch.html"},  # defined in C++, with no file
    **_operators(f"{_BINARY} lt le gt ge", f"(other: {_NUMBER}) -> Tensor"),
    **_operators("eq ne", "(other: Any) -> Tensor"),
    **_operators("matmul rmatmul", "(other: Tensor) -> Tensor"),
    **_operators("neg pos abs invert deepcopy", "() -> Tensor"),
    **_operators("getitem", "(indices: Any) -> Tensor"),
    **_operators("setitem", "(indices: Any, value: Any) -> None"),
    **_operators("contains", f"(other: {_NUMBER}) -> bool"),
    **_operators("len int index", "() -> int"),
    **_operators("float", "() -> float"),
    **_operators("format", "() -> str"),
    **_operators("bool", "() -> bool"),
    **_operators("iter", "() -> list[Tensor]"),
    "torch.__version__": {"kind": "constant", "type": "str", "doc": "torch.html"},
    "torch.backends.cuda.matmul": {"kind": "module", "doc": "backends.html"},
    "torch.backends.cuda.matmul.allow_tf32": _SWITCH,
    "torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction": _SWITCH,
    "torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction": _SWITCH,
    "torch.version.cuda": {"kind": "constant", "type": "str|None", "doc": "torch.html"},
    "torchvision.__version__": {
        "kind": "constant",
        "type": "str",
        "doc": VISION_DOCS + "index.html",
    },
    "torchvision.models.__dict__": {
        "kind": "constant",
        "type": "dict",
        "doc": VISION_DOCS + "models.html",
    },
}
