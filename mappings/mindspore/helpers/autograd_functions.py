"""Variable, and functions with a gradient of their own."""

from typing import Any

import mindspore as ms

from .creation import _created


def Variable(data: ms.Tensor, requires_grad: bool = False, volatile: bool = False) -> ms.Tensor:
    """Cut a tensor off from the graph; one that needs a gradient becomes a Parameter."""
    return _created(data.data, requires_grad and not volatile)


class Function(ms._Function):
    """MindSpore's class of this style is private; its public way is `Cell.bprop`."""

    @property
    def saved_variables(self) -> Any:
        return self.saved_tensors


def checkpoint(function: Any, *args: Any, **kwargs: Any) -> Any:
    """Keep the activations, where torch computes them again in the backward pass."""
    own = "use_reentrant context_fn determinism_check debug early_stop preserve_rng_state".split()
    return function(*args, **{name: value for name, value in kwargs.items() if name not in own})
