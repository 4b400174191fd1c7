"""What the port's run needs of each target."""

import importlib
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from .draws import Draws

# The targets' own layers call their weights otherwise.
_TORCH_NAMES = {
    **dict.fromkeys(["_mean", "moving_mean"], "running_mean"),
    **dict.fromkeys(["_variance", "moving_variance"], "running_var"),
    **dict.fromkeys(["gamma", "scale", "embedding_table", "_weight", "w"], "weight"),
    "beta": "bias",
}


def _is_called_from(folder: str) -> bool:
    frame: Any = sys._getframe()
    while frame and folder not in frame.f_code.co_filename.replace("\\", "/"):
        frame = frame.f_back
    return frame is not None


class Target:
    module: Any  # its class of layers

    def __init__(self, name: str) -> None:
        self.api = importlib.import_module(name)
        self.stand_ins: dict[str, Callable[..., Any]] = {}

    def dtype_of(self, tensor: Any) -> str:
        return str(tensor.dtype).rpartition(".")[2].lower()

    def weights_of(self, layer: Any) -> dict[str, tuple[Any, bool]]:
        """By torch's names: each tensor, and whether it is stored transposed."""
        found = {}
        for name, tensor, is_transposed in self._own_weights(layer):
            owner, dot, last = name.rpartition(".")
            found[name] = tensor, is_transposed
            found.setdefault(owner + dot + _TORCH_NAMES.get(last, last), found[name])
        return found

    def _own_weights(self, layer: Any) -> list[tuple[str, Any, bool]]:
        raise NotImplementedError

    def array(self, tensor: Any) -> Any:
        raise NotImplementedError

    def write(self, tensor: Any, array: Any) -> None:
        raise NotImplementedError

    def gradient(self, tensor: Any) -> Any:
        return getattr(tensor, "grad", None)

    def watch_gradient(self, tensor: Any, keep: Callable[[Any], None]) -> None:
        raise NotImplementedError

    def share_draws(self, draws: Draws, keeps_own: Callable[[Any], bool]) -> None:
        """Lasts for the rest of the process. `keeps_own` is asked about what is drawn in place."""
        raise NotImplementedError


class Paddle(Target):
    def __init__(self) -> None:
        super().__init__("paddle")
        self.module = self.api.nn.Layer

    def _own_weights(self, layer: Any) -> list[tuple[str, Any, bool]]:
        plain = [
            each
            for each in layer.sublayers(include_self=True)
            if isinstance(each, self.api.nn.Linear)
        ]
        transposed = {id(each.weight) for each in plain}
        named = [*layer.named_parameters(), *layer.named_buffers()]
        return [(name, tensor, id(tensor) in transposed) for name, tensor in named]

    def array(self, tensor: Any) -> Any:
        tensor = tensor.to_dense() if tensor.is_sparse() else tensor
        return np.array(tensor.astype("float32") if tensor.dtype == self.api.bfloat16 else tensor)

    def write(self, tensor: Any, array: Any) -> None:
        is_stopped = tensor.stop_gradient
        with self.api.no_grad():
            self.api.assign(self.api.to_tensor(array).astype(tensor.dtype), tensor)
        tensor.stop_gradient = is_stopped

    def watch_gradient(self, tensor: Any, keep: Callable[[Any], None]) -> None:
        if not tensor.stop_gradient and not tensor.is_leaf and tensor.is_floating_point():
            tensor.register_hook(keep)

    def share_draws(self, draws: Draws, keeps_own: Callable[[Any], bool]) -> None:
        kernels = self.api._C_ops

        def replace(name: str, draw: Callable[..., Any]) -> None:
            kernel = getattr(kernels, name)

            def replaced(*args: Any, **kwargs: Any) -> Any:
                result = kernel(*args, **kwargs)
                is_own = (
                    keeps_own(result)
                    if name.endswith("_")
                    else _is_called_from("paddle/nn/initializer")
                )
                if not is_own:
                    self.write(result, draw(result.shape, *args))
                return result

            setattr(kernels, name, replaced)

        def dropout(x: Any, seed: Any, p: float, is_test: bool, mode: str, *rest: Any) -> Any:
            scales_up = mode == "upscale_in_train"
            if is_test or p in (0, 1):
                return x if p == 0 or is_test and scales_up else x * (1 - p)
            mask = draws.bernoulli(x.shape, 1 - p) / (1 - p if scales_up else 1)
            return x * self.api.to_tensor(mask).astype(x.dtype)

        def dropout_(x: Any, *args: Any) -> Any:
            x[...] = dropout(x.clone(), *args)
            return x

        replace(
            "uniform", lambda shape, _, dtype, low, high, *rest: draws.uniform(shape, low, high)
        )
        replace(
            "uniform_inplace_", lambda shape, x, low, high, *rest: draws.uniform(shape, low, high)
        )
        for name in ("gaussian", "gaussian_inplace_"):
            replace(name, lambda shape, _, mean, std, *rest: draws.normal(shape, mean, std))
        replace("randint", lambda shape, low, high, *rest: draws.integers(shape, low, high))
        replace("bernoulli", lambda shape, p: draws.bernoulli(shape, p.numpy()))
        replace("randperm", lambda shape, *rest: draws.permutation(shape))
        replace("exponential_", lambda shape, x, rate: draws.exponential(shape, rate))
        replace("multinomial", lambda shape, weights, *rest: draws.choices(weights.numpy(), *rest))
        kernels.dropout, kernels.dropout_ = dropout, dropout_


class MindSpore(Target):
    def __init__(self) -> None:
        super().__init__("mindspore")
        self.module = self.api.nn.Cell
        self.api.runtime.launch_blocking()  # or an error is raised at a later line

    def _own_weights(self, layer: Any) -> list[tuple[str, Any, bool]]:
        named = [*layer.parameters_and_names(), *layer.named_buffers()]
        return [(name, tensor, False) for name, tensor in named]

    def array(self, tensor: Any) -> Any:
        return (tensor.float() if tensor.dtype == self.api.bfloat16 else tensor).asnumpy().copy()

    def write(self, tensor: Any, array: Any) -> None:
        with self.api._no_grad():
            tensor.copy_(self.api.Tensor(np.array(array)).astype(tensor.dtype))

    def watch_gradient(self, tensor: Any, keep: Callable[[Any], None]) -> None:
        if tensor._requires_grad and not tensor._is_leaf and tensor.is_floating_point():
            tensor.register_hook(keep)

    def share_draws(self, draws: Draws, keeps_own: Callable[[Any], bool]) -> None:
        ms, ops = self.api, self.api.ops

        def replace(name: str, draw: Callable[..., Any]) -> None:
            function = getattr(ops, name)

            def replaced(*args: Any, **kwargs: Any) -> Any:
                result = function(*args, **kwargs)
                return ms.Tensor(draw(result.shape, *args)).astype(result.dtype)

            setattr(ops, name, replaced)

        replace("rand", lambda shape, *rest: draws.uniform(shape))
        replace("randn", lambda shape, *rest: draws.normal(shape))
        replace("randint", lambda shape, low, high, *rest: draws.integers(shape, low, high))
        # These helpers build their draws from uniform ones, in another way than torch.
        self.stand_ins.update(
            randperm=lambda n, dtype=None, **rest: ms.Tensor(
                draws.permutation([int(n)]), dtype or ms.int64
            ),
            multinomial=lambda input, num_samples, replacement=False, **rest: ms.Tensor(
                draws.choices(self.array(input), num_samples, replacement), ms.int64
            ),
        )


TARGETS: dict[str, Callable[[], Target]] = {"paddle": Paddle, "mindspore": MindSpore}
