"""Checkpoints, and the libraries next to torch, of which only what needs porting is listed."""

from mappings.tools.data_file import Entry

PRIVATE = {"torch.hub": "_get_torch_home"}
FILES = dict.fromkeys(("einops", "einx", "safetensors", "torch.serialization"), "libraries")
PADDLE_LIBRARIES = """
    einops.layers.paddle.Rearrange einops.layers.paddle.Reduce einops.layers.paddle.EinMix
    safetensors.paddle.save safetensors.paddle.save_file safetensors.paddle.load
    safetensors.paddle.load_file
"""
RESULTS = {"Any": "torch.hub.load_state_dict_from_url"}

_EINOPS = "https://einops.rocks/"
_EINX = "https://einx.readthedocs.io/"
_SAFETENSORS = "https://huggingface.co/docs/safetensors/api/torch"
_NOTES = "notes/serialization.html"
_EINX_VARIADIC = """
    id rearrange dot add subtract multiply true_divide floor_divide divide logical_and
    logical_or maximum minimum less less_equal greater greater_equal equal not_equal logaddexp
    get_at set_at add_at subtract_at
"""
_EINX_REDUCTIONS = "sum mean var std prod count_nonzero any all max min logsumexp"
_EINX_UNARY = "softmax log_softmax sort argsort flip argmax argmin"
_OPTIONS = "backend: Any = None, **parameters: Any"
_DEVICE = "device: Any = 'cpu', *, backend: str = 'mmap'"


def _functions(module: str, doc: str, signatures: dict[str, str]) -> dict[str, Entry]:
    return {
        f"{module}.{name}": {"kind": "function", "overloads": [signature], "doc": doc}
        for names, signature in signatures.items()
        for name in names.split()
    }


def _layer(parameters: str) -> Entry:
    layer: Entry = {"kind": "class", "base": "torch.nn.Module", "result": "Tensor", "doc": _EINOPS}
    return layer | {"overloads": [f"(pattern: str, {parameters}**axes_lengths: Any)"]}


ENTRIES: dict[str, Entry] = {
    "torch.serialization.load": {"same": "torch.load"},
    "torch.serialization.save": {"same": "torch.save"},
    "torch.serialization.DEFAULT_PROTOCOL": {"kind": "constant", "type": "int", "doc": _NOTES},
    "torch.serialization.SourceChangeWarning": {
        "kind": "class",
        "overloads": ["(*args: Any)"],
        "doc": _NOTES,
    },
    **_functions(
        "torch.serialization",
        _NOTES,
        {
            "add_safe_globals": "(safe_globals: Any) -> None",
            "safe_globals": "(safe_globals: Any) -> Any",
            "get_safe_globals": "() -> list[Any]",
            "clear_safe_globals": "() -> None",
            "get_unsafe_globals_in_checkpoint": "(f: Any) -> list[str]",
            "default_restore_location": "(storage: Any, location: Any) -> Any",
        },
    ),
    "torch.hub.HASH_REGEX": {"kind": "constant", "type": "Any", "doc": "hub.html"},
    **_functions(
        "torch.hub",
        "hub.html",
        {"urlparse": "(url: Any, scheme: Any = '', allow_fragments: Any = True) -> Any"},
    ),
    "torch.utils.tensorboard.writer": {"kind": "module", "doc": "tensorboard.html"},
    "torch.utils.tensorboard.writer.SummaryWriter": {
        "same": "torch.utils.tensorboard.SummaryWriter"
    },
    "einops.layers.torch": {"kind": "module", "doc": _EINOPS},
    "einops.layers.torch.Rearrange": _layer(""),
    "einops.layers.torch.Reduce": _layer("reduction: Any, "),
    "einops.layers.torch.EinMix": _layer("weight_shape: str, bias_shape: str|None = None, "),
    "safetensors.torch": {"kind": "module", "doc": _SAFETENSORS},
    "safetensors.torch.safe_open": {"same": "safetensors.safe_open"},
    **_functions(
        "safetensors",
        _SAFETENSORS,
        {
            "safe_open": f"(filename: Any, framework: str, {_DEVICE}) -> Any",
            "torch.save": "(tensors: dict, metadata: dict|None = None) -> Any",
            "torch.save_file": "(tensors: dict, filename: Any, metadata: dict|None = None) -> None",
            "torch.load": "(data: Any) -> dict",
            "torch.load_file": f"(filename: Any, {_DEVICE}) -> dict",
            "torch.save_model": "(model: Any, filename: Any, metadata: dict|None = None, "
            "force_contiguous: bool = True) -> None",
            "torch.load_model": "(model: Any, filename: Any, strict: bool = True, "
            f"{_DEVICE}) -> Any",
        },
    ),
    # einx takes NumPy's arrays too, so its results are not known to be tensors.
    **_functions(
        "einx",
        _EINX,
        {
            _EINX_VARIADIC: f"(description: str, *tensors: Any, {_OPTIONS}) -> Any",
            _EINX_REDUCTIONS: "(description: str, tensor: Any, *, keepdims: Any = None, "
            f"{_OPTIONS}) -> Any",
            _EINX_UNARY: f"(description: str, tensor: Any, *, {_OPTIONS}) -> Any",
            "roll": f"(description: str, tensor: Any, *, shift: Any, {_OPTIONS}) -> Any",
            "where": f"(description: str, mask: Any, x: Any, y: Any, *, {_OPTIONS}) -> Any",
        },
    ),
}
