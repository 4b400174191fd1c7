"""What hand-written checkpointing, as in reversible networks, takes from torch.utils.checkpoint."""

import warnings
from typing import Any

import paddle

from .random_state import cuda_get_rng_state, cuda_set_rng_state
from .trees import tree_leaves


def detach_variable(inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    """Make leaves of the tensors, which need a gradient if they did."""
    return tuple(
        x.detach().requires_grad_(x.requires_grad) if isinstance(x, paddle.Tensor) else x
        for x in inputs
    )


def check_backward_validity(inputs: Any) -> None:
    """Warn when no gradient can come."""
    if not any(isinstance(x, paddle.Tensor) and x.requires_grad for x in inputs):
        warnings.warn("no input needs a gradient, so the gradients will be None", stacklevel=2)


def get_device_states(*args: Any) -> tuple[list[int], list[paddle.Tensor]]:
    """Give the GPUs that the tensors are on, and the random state of each."""
    places = [x.place for x in tree_leaves(args) if isinstance(x, paddle.Tensor)]
    devices = [place.gpu_device_id() for place in places if place.is_gpu_place()]
    return devices, [cuda_get_rng_state(device) for device in devices]


def set_device_states(devices: Any, states: Any, *, device_type: Any = None) -> None:
    """Restore what `get_device_states` gave."""
    for device, state in zip(devices, states, strict=True):
        cuda_set_rng_state(state, device)
