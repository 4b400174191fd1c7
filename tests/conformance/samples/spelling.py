"""Turn the arguments of a sample into source text and named inputs."""

import dataclasses
import math

import torch

from tests.conformance.case import TensorInput

_LARGEST_ORDINARY = 1e4


def _encoder_layer(layer):
    attention = layer.self_attn
    sizes = (attention.embed_dim, attention.num_heads, layer.linear1.out_features, layer.dropout.p)
    options = {
        "activation": layer.activation,
        "layer_norm_eps": layer.norm1.eps,
        "batch_first": attention.batch_first,
        "norm_first": layer.norm_first,
        "bias": layer.linear1.bias is not None,
    }
    return sizes, options


def _construction(value):
    if isinstance(value, torch.nn.TransformerEncoderLayer):
        return _encoder_layer(value)
    if isinstance(value, torch.nn.PairwiseDistance):
        return (value.norm, value.eps, value.keepdim), {}
    return (), {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}


class Speller:
    def __init__(self, tracks_gradients=True):
        self.inputs = {}
        self.outside = set()
        self._tracks_gradients = tracks_gradients

    def arguments(self, positional, keywords):
        texts = [self.text(value) for value in positional]
        return ", ".join(texts + [f"{key}={self.text(v)}" for key, v in keywords.items()])

    def text(self, value):
        if isinstance(value, torch.Tensor):
            return self._tensor(value)
        if isinstance(value, torch.Size):
            return f"torch.Size({list(value)})"
        if isinstance(value, list):
            return f"[{self.arguments(value, {})}]"
        if isinstance(value, tuple):
            return f"({self.arguments(value, {})}{',' * (len(value) == 1)})"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if isinstance(value, int | float | complex | str | None):
            return repr(value)
        if isinstance(value, torch.dtype | torch.layout | torch.memory_format):
            return str(value)
        if getattr(torch.nn.functional, getattr(value, "__name__", ""), None) is value:
            return f"F.{value.__name__}"
        return f"nn.{type(value).__name__}({self.arguments(*_construction(value))})"

    def _tensor(self, tensor):
        name = f"t{len(self.inputs)}"
        dense = tensor.detach().to_dense().resolve_conj()
        values = (dense.float() if dense.dtype == torch.bfloat16 else dense).numpy().copy()
        dtype = str(dense.dtype).removeprefix("torch.")
        tracked = tensor.requires_grad and self._tracks_gradients
        self.inputs[name] = TensorInput(values.shape, dtype, tracked, fixed=values)
        if not values.size:
            self.outside.add("non-empty")
        elif dense.is_floating_point() or dense.is_complex():
            if not dense.isfinite().all():
                self.outside.add("finite")
            if (dense.abs().nan_to_num(0, 0) > _LARGEST_ORDINARY).any():
                self.outside.add("magnitude")
        layout = str(tensor.layout).removeprefix("torch.").removesuffix("_coo")
        return name if tensor.layout == torch.strided else f"{name}.to_{layout}()"


def pattern_of(value):
    """What a rule's conditions can tell apart, roughly."""
    if isinstance(value, dict):
        return tuple((key, pattern_of(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return (type(value).__name__, *dict.fromkeys(map(pattern_of, value)))
    return value if isinstance(value, str | bool | None) else type(value).__name__


def evenly(items, most):
    return items if len(items) <= most else [items[i * len(items) // most] for i in range(most)]
