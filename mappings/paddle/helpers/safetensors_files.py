"""safetensors.torch. Tensors that safetensors.paddle has read can abort the process when freed."""

import io
from typing import Any

import paddle

from ...shared.helpers.safetensors_reader import _SafetensorsReader, load_file
from .nn_state import module_load_state_dict, module_state_dict


def safe_open(filename: Any, framework: str, device: Any = "cpu", **options: Any) -> Any:
    """Give Paddle's tensors where torch's are asked for."""
    if framework in ("pt", "torch", "pytorch"):
        return _SafetensorsReader(open(filename, "rb"), device)
    import safetensors

    return safetensors.safe_open(filename, framework, device, **options)


def safetensors_load(data: bytes) -> dict[str, Any]:
    """Read every tensor from the bytes of a safetensors file."""
    return _SafetensorsReader(io.BytesIO(data), "cpu").get_tensors()


def _tied_names(state: dict[str, paddle.Tensor]) -> list[list[str]]:
    """Group the names that stand for the same data; a file holds it only once."""
    groups: dict[Any, list[str]] = {}
    for name, tensor in sorted(state.items(), key=lambda item: item[0]):
        view = name if 0 in tensor.shape else (tensor.data_ptr(), tuple(tensor.shape))
        groups.setdefault(view, []).append(name)
    return list(groups.values())


def save_model(
    model: Any, filename: Any, metadata: Any = None, force_contiguous: bool = True
) -> None:
    """Save a model's state, with tied weights under the first of their names."""
    from safetensors.paddle import save_file

    state = module_state_dict(model)
    groups = _tied_names(state)
    notes = {} if metadata is None else metadata
    for kept, *others in groups:
        notes.update({name: kept for name in others if name not in notes})
    tensors = {names[0]: state[names[0]].contiguous() for names in groups}
    save_file(tensors, filename, notes or metadata)


def load_model(
    model: Any, filename: Any, strict: bool = True, device: Any = "cpu", **options: Any
) -> tuple[set[str], list[str]]:
    """Load a model's state, where one name is enough for tied weights."""
    state = load_file(filename, device, **options)
    groups = _tied_names(module_state_dict(model))
    absent, extra = module_load_state_dict(model, state, strict=False)
    missing, unexpected = set(absent), list(extra)
    for names in groups:
        others = sorted(names, key=lambda name: name not in state)[1:]
        missing -= set(others)
        unexpected += [name for name in others if name in state]
    if strict and (missing or unexpected):
        raise RuntimeError(
            f"Error(s) in loading state_dict for {type(model).__name__}: "
            f"missing keys {sorted(missing)}, unexpected keys {sorted(unexpected)}"
        )
    return missing, unexpected
