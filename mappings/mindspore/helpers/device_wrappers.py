"""The wrapper that torch spreads a model over several GPUs with."""

from typing import Any

from .nn_module import Module


class DataParallel(Module):
    """Runs the model on the process's one device, as `module`, so state dicts keep their keys."""

    def __init__(
        self, module: Any, device_ids: Any = None, output_device: Any = None, dim: int = 0
    ) -> None:
        super().__init__()
        self.module = module
        self.device_ids: list[int] = []

    def construct(self, *args: Any, **kwargs: Any) -> Any:
        return self.module(*args, **kwargs)
