"""What the cases for torchvision's models and operators call, on either framework."""

import contextlib
import functools
import math
import os
import sys
import tempfile
import zlib
from pathlib import Path
from unittest import mock

import numpy as np

_SETTINGS = """
    in_channels out_channels kernel_size stride padding dilation groups in_features out_features
    eps momentum p inplace ceil_mode output_size embed_dim num_heads dropout dims
""".split()
_CHANCES = "p dropout attention_dropout drop_rate".split()


def _framework():
    return sys.modules.get("torch") or sys.modules["paddle"]


@contextlib.contextmanager
def hollow(limit=4096):
    """Layers built here get one number in place of a matrix or kernel of more than `limit`."""
    framework = _framework()

    def shrunk(shape):
        is_weight = isinstance(shape, list | tuple) and len(shape) in (2, 4)
        return [1] * len(shape) if is_weight and math.prod(shape) > limit else shape

    with contextlib.ExitStack() as patches:
        name = "empty" if framework.__name__ == "torch" else "zeros"
        allocate = getattr(framework, name)
        patches.enter_context(
            mock.patch.object(framework, name, lambda s, *a, **k: allocate(shrunk(s), *a, **k))
        )
        if create := getattr(framework.nn.Module, "create_parameter", None):
            small = functools.wraps(create)(lambda m, shape, **k: create(m, shrunk(shape), **k))
            patches.enter_context(mock.patch.object(framework.nn.Module, create.__name__, small))
        yield


def _setting(value):
    return repr(round(value, 9) if isinstance(value, float) else value)


def blueprint(model):
    """As text: each key and shape, then the class and settings of each layer that has no parts.

    The settings give the shapes of the weights that `hollow` left out.
    """
    lines = [f"{key} {tuple(value.shape)}" for key, value in model.state_dict().items()]
    for name, layer in model.named_modules():
        kind = type(layer).__name__
        if kind == "MultiheadAttention" or not list(layer.children()):
            values = vars(layer) | {"output_size": getattr(layer, "output_size", None)}
            settings = [f"{s}={_setting(values[s])}" for s in _SETTINGS if s in values]
            is_mere_step = kind in ("WindowPartition", "WindowDepartition", "SwapAxes")
            if not (is_mere_step or name.endswith(("_swap", "out_proj"))):
                lines.append(" ".join([name, kind, *settings]))
    return "\n".join(lines)


def _numbers(name, shape):
    return np.random.default_rng(zlib.crc32(name.encode())).random(tuple(shape), "float32") * 2 - 1


def _array(tensor):
    return np.array(tensor.detach().numpy())


def initial_values(model):
    """A sample of the initial values of each kind of parameter, scaled by the layer's fan-in."""
    pools = {}
    for name, parameter in model.named_parameters():
        values = _array(parameter).ravel()[:400] * math.sqrt(math.prod(parameter.shape[1:]))
        pools.setdefault(f"{name.rpartition('.')[2]} {parameter.ndim}", []).append(values)
    return {kind: np.concatenate(parts).astype("float32") for kind, parts in pools.items()}


@contextlib.contextmanager
def own_cache():
    """Gives an empty folder that is the cache of checkpoints. Any download fails at once."""
    refusal = mock.patch("socket.getaddrinfo", side_effect=AssertionError("tried to download"))
    with (
        tempfile.TemporaryDirectory() as home,
        refusal,
        mock.patch.dict(os.environ, TORCH_HOME=home),
    ):
        folder = Path(home, "hub", "checkpoints")
        folder.mkdir(parents=True)
        yield folder


def with_known_weights(model):
    """Weights of a size that keeps every layer's output of order one, and no random dropping."""
    state = model.state_dict()
    for key, old in state.items():
        if old.is_floating_point() and not key.endswith("coords_table"):
            values = _numbers(key, old.shape)
            if old.ndim > 1:
                values *= math.sqrt(3 / math.prod(old.shape[1:]))
            else:
                values = values / 4 + key.endswith(("weight", "_var"))
            state[key] = _framework().from_numpy(values).to(old.dtype)
    model.load_state_dict(state)
    for _, layer in model.named_modules():
        for name in _CHANCES:
            if isinstance(vars(layer).get(name), float):
                setattr(layer, name, 0.0)
    return model


def _tensors(output):
    parts = output.values() if isinstance(output, dict) else output
    return [t for t in parts if t is not None] if isinstance(output, dict | tuple) else [output]


def behaviour(model, *shape, training=True):
    """Outputs in both modes, and a number for each gradient and running statistic.

    It runs in float64, where batch normalisation of a few values is still well conditioned.
    """
    framework = _framework()
    model = with_known_weights(model)
    x = framework.from_numpy(_numbers("input", shape))
    model.eval()
    with framework.no_grad():
        found = {"evaluation": [_array(t) for t in _tensors(model(x))]}
    if not training:
        return found
    _widen(model).train()
    outputs = _tensors(model(x.to(framework.float64)))
    weights = [framework.from_numpy(_numbers("loss", t.shape).astype("float64")) for t in outputs]
    sum((t * w).sum() for t, w in zip(outputs, weights, strict=True)).backward()
    tensors = {name: p.grad for name, p in model.named_parameters()}
    tensors |= {key: value for key, value in model.state_dict().items() if "running" in key}
    sums = [(_array(t) * _numbers(name, t.shape)).sum() for name, t in tensors.items()]
    # Paddle holds `eps` in float32, so these agree only to its precision.
    trained = [_array(t).astype("float32") for t in outputs]
    return found | {"training": trained, "sums": np.array(sums, "float32")}


def _widen(model):
    if _framework().__name__ == "torch":
        return model.double()
    for tensor in [*model.parameters(), *model.buffers()]:  # Paddle's own would cast integers too
        if tensor.is_floating_point():
            tensor.data = tensor.detach().astype("float64")
    return model
