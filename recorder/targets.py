"""What the port's run needs of each target."""

import functools
import importlib
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from .draws import Draws
from .loading import sampler_stand_ins, share_paddles_order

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

    def is_tracked(self, tensor: Any) -> bool:
        """Whether it was computed, and a backward pass would go through it."""
        raise NotImplementedError

    def share_draws(self, draws: Draws, keeps_own: Callable[[Any], bool]) -> None:
        """Lasts for the rest of the process. `keeps_own` is asked about what is drawn in place."""
        raise NotImplementedError


class Paddle(Target):
    def __init__(self) -> None:
        super().__init__("paddle")
        self.module = self.api.nn.Layer
        self.api.seed(0)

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
        # This alias has no version in common with it, so a pending backward pass does not object.
        alias = self.api.from_dlpack(tensor.detach())
        self.api.assign(self.api.to_tensor(array).astype(tensor.dtype), alias)

    def is_tracked(self, tensor: Any) -> bool:
        return not tensor.stop_gradient and not tensor.is_leaf and tensor.is_floating_point()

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

        def uniform(shape: Any, _: Any, dtype: Any, low: Any, high: Any, *rest: Any) -> Any:
            # Dropout by channel keeps the high draws, where a Bernoulli draw keeps the low ones.
            is_mask = _is_called_from("paddle/nn/functional/common")
            return draws.uniform(shape, *((high, low) if is_mask else (low, high)))

        replace("uniform", uniform)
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
        kernels.rnn = functools.partial(self._recur_by_layer, kernels.rnn)
        self.stand_ins.update(sampler_stand_ins(draws))
        share_paddles_order(self.api, self.stand_ins)

    def _recur_by_layer(self, kernel: Any, x: Any, states: Any, weights: Any, *rest: Any) -> Any:
        """The kernel draws the dropout between its layers out of sight."""
        lengths, noise, rate, is_two_way, _, hidden, layers, mode, seed, is_test = rest
        if is_test or not rate or layers == 1:
            return kernel(x, states, weights, *rest)
        sides, last = 1 + is_two_way, []
        matrices, biases = weights[: len(weights) // 2], weights[len(weights) // 2 :]
        for layer in range(layers):
            x = self.api.nn.functional.dropout(x, rate) if layer else x
            own = slice(2 * sides * layer, 2 * sides * (layer + 1))
            first = [state[sides * layer : sides * (layer + 1)] for state in states]
            options = lengths, noise, 0.0, is_two_way, x.shape[2], hidden, 1, mode, seed, False
            x, _, state = kernel(x, first, [*matrices[own], *biases[own]], *options)
            last.append(state)
        return x, noise, [self.api.concat(state) for state in zip(*last, strict=True)]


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

    def is_tracked(self, tensor: Any) -> bool:
        return tensor._requires_grad and not tensor._is_leaf and tensor.is_floating_point()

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
        self.stand_ins["Generator.uniform"] = lambda generator, count: ops.rand(count)
        self.stand_ins.update(
            sampler_stand_ins(draws),
            _gaussian=lambda shape, generator: ops.randn(shape),
            randperm=lambda n, dtype=None, **rest: ms.Tensor(
                draws.permutation([int(n)]), dtype or ms.int64
            ),
            multinomial=lambda input, num_samples, replacement=False, **rest: ms.Tensor(
                draws.choices(self.array(input), num_samples, replacement), ms.int64
            ),
        )


TARGETS: dict[str, Callable[[], Target]] = {"paddle": Paddle, "mindspore": MindSpore}
