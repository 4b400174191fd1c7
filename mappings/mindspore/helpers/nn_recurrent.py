"""Recurrent layers with torch's keys, which also take packed sequences and single ones."""

from typing import Any

import mindspore as ms
from mindspore import mint, ops

from .nn_activations import precise_tanh
from .nn_common import _constant, _new_weight
from .nn_dropout import dropout
from .nn_init import _reset_by_fan
from .nn_module import Module, _described
from .nn_sequences import _reordered


def _next_state(mode: str, fed: ms.Tensor, state: Any, weight: ms.Tensor, bias: Any) -> list[Any]:
    """Take one step. `fed` is the input's share of the gates; an LSTM's state has two parts."""
    recalled = mint.nn.functional.linear(state[0], weight, bias)
    if mode == "LSTM":
        enter, stay, new, show = mint.chunk(fed + recalled, 4, -1)
        memory = mint.sigmoid(stay) * state[1] + mint.sigmoid(enter) * precise_tanh(new)
        return [mint.sigmoid(show) * precise_tanh(memory), memory]
    if mode == "GRU":
        a, b = mint.chunk(fed, 3, -1), mint.chunk(recalled, 3, -1)
        new = precise_tanh(a[2] + mint.sigmoid(a[0] + b[0]) * b[2])
        return [new + mint.sigmoid(a[1] + b[1]) * (state[0] - new)]
    return [{"RNN_TANH": precise_tanh, "RNN_RELU": mint.nn.functional.relu}[mode](fed + recalled)]


class _Recurrent(Module):
    """What the layers and their cells share."""

    def reset_parameters(self) -> None:
        _reset_by_fan(self.hidden_size, *self.parameters())

    def extra_repr(self) -> str:
        return _described(self, "input_size hidden_size num_layers batch_first bidirectional")


class RNNBase(_Recurrent):
    """The base of RNN, GRU and LSTM."""

    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.__dict__.update(mode=mode, input_size=input_size, hidden_size=hidden_size, bias=bias)
        self.__dict__.update(num_layers=num_layers, batch_first=batch_first, proj_size=proj_size)
        self.dropout, self.bidirectional = float(dropout), bidirectional
        gates = hidden_size * {"LSTM": 4, "GRU": 3, "RNN_TANH": 1, "RNN_RELU": 1}[mode]
        width, directions = proj_size or hidden_size, ["", "_reverse"][: 1 + bool(bidirectional)]
        self._all_weights = []
        for layer in range(num_layers):
            inputs = width * len(directions) if layer else input_size
            shapes: Any = {"weight_ih": (gates, inputs), "weight_hh": (gates, width)}
            shapes |= {"bias_ih": [gates], "bias_hh": [gates]} if bias else {}
            shapes |= {"weight_hr": (proj_size, hidden_size)} if proj_size else {}
            for direction in directions:
                self._all_weights.append([f"{name}_l{layer}{direction}" for name in shapes])
                for name, shape in zip(self._all_weights[-1], shapes.values(), strict=True):
                    self.register_parameter(name, _new_weight(shape, dtype))
        self.reset_parameters()

    @property
    def all_weights(self) -> list[list[Any]]:
        return [[getattr(self, name) for name in names] for names in self._all_weights]

    def flatten_parameters(self) -> None:
        """Only cuDNN wants the weights in one block."""

    def _sweep(self, data: ms.Tensor, sizes: list[int], state: Any, index: int) -> tuple[Any, Any]:
        """Run one direction of one layer over steps that lie one after another in `data`."""
        weights = {n.partition("_l")[0]: getattr(self, n) for n in self._all_weights[index]}
        fed = mint.nn.functional.linear(data, weights["weight_ih"], weights.get("bias_ih"))
        order = -1 if self.bidirectional and index % 2 else 1
        outputs = []
        for step in mint.split(fed, sizes)[::order]:
            n = len(step)  # the sequences after these have ended, or have not begun
            live = [part if len(part) == n else part[:n] for part in state]
            new = _next_state(self.mode, step, live, weights["weight_hh"], weights.get("bias_hh"))
            if self.proj_size:
                new[0] = mint.nn.functional.linear(new[0], weights["weight_hr"])
            outputs.append(new[0])
            state = [
                part if len(old) == n else mint.cat([part, old[n:]])
                for part, old in zip(new, state, strict=True)
            ]
        return mint.cat(outputs[::order]), state

    def _run_layers(self, data: ms.Tensor, sizes: list[int], state: Any) -> tuple[Any, Any]:
        widths = [self.proj_size or self.hidden_size] + [self.hidden_size] * (self.mode == "LSTM")
        shapes = [(len(self._all_weights), sizes[0], width) for width in widths]
        state = state or [_constant(shape, 0, data.dtype) for shape in shapes]
        if [part.shape for part in state] != shapes:
            raise RuntimeError(f"the state must have the shapes {shapes}")
        finals, directions = [], 1 + bool(self.bidirectional)
        for first in range(0, len(self._all_weights), directions):
            data = dropout(data, self.dropout, self.training) if first else data
            indices = range(first, first + directions)
            sweeps = [self._sweep(data, sizes, [part[i] for part in state], i) for i in indices]
            data = mint.cat([output for output, _ in sweeps], -1)
            finals += [final for _, final in sweeps]
        return data, [ops.stack(parts) for parts in zip(*finals, strict=True)]

    def construct(self, input: Any, hx: Any = None) -> tuple[Any, Any]:
        state = [] if hx is None else list(hx) if self.mode == "LSTM" else [hx]
        if isinstance(input, tuple):
            packed: Any = input
            state = [_reordered(part, packed.sorted_indices, 1) for part in state]
            data, state = self._run_layers(packed.data, packed.batch_sizes.tolist(), state)
            output = packed._replace(data=data)
            state = [_reordered(part, packed.unsorted_indices, 1) for part in state]
        elif input.ndim == 2:
            output, state = self._run_layers(input, [1] * len(input), [s[:, None] for s in state])
            state = [part.squeeze(1) for part in state]
        else:
            steps = input.swapaxes(0, 1) if self.batch_first else input
            length, batch, width = steps.shape
            data, state = self._run_layers(steps.reshape(-1, width), [batch] * length, state)
            output = data.reshape(length, batch, data.shape[1])
            output = output.swapaxes(0, 1) if self.batch_first else output
        return output, tuple(state) if self.mode == "LSTM" else state[0]


class LSTM(RNNBase, ms.nn.LSTM):
    """Takes torch's arguments, `proj_size` included."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("LSTM", *args, **kwargs)


class GRU(RNNBase, ms.nn.GRU):
    """Takes torch's arguments."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("GRU", *args, **kwargs)


class RNN(RNNBase, ms.nn.RNN):
    """Takes torch's arguments, of which the fourth is the nonlinearity."""

    def __init__(self, *args: Any, nonlinearity: str = "tanh", **kwargs: Any) -> None:
        self.nonlinearity = args[3] if len(args) > 3 else nonlinearity
        super().__init__(f"RNN_{self.nonlinearity.upper()}", *args[:3], *args[4:], **kwargs)


class RNNCellBase(_Recurrent):
    """The base of the cells."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool,
        num_chunks: int,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        self.__dict__.update(input_size=input_size, hidden_size=hidden_size, bias=bias)
        gates = num_chunks * hidden_size
        self.weight_ih = _new_weight((gates, input_size), dtype)
        self.weight_hh = _new_weight((gates, hidden_size), dtype)
        for name in ("bias_ih", "bias_hh"):
            self.register_parameter(name, _new_weight([gates], dtype) if bias else None)
        self.reset_parameters()

    def _step(self, mode: str, input: ms.Tensor, state: Any) -> list[Any]:
        if state is None or state[0] is None:
            state = [_constant((*input.shape[:-1], self.hidden_size), 0, input.dtype)] * 2
        fed = mint.nn.functional.linear(input, self.weight_ih, self.bias_ih)
        return _next_state(mode, fed, state, self.weight_hh, self.bias_hh)


class LSTMCell(RNNCellBase, ms.nn.LSTMCell):
    """Starts from zeros when it is given no state."""

    def __init__(
        self, input_size: int, hidden_size: int, bias: bool = True, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 4, *args, **kwargs)

    def construct(self, input: ms.Tensor, hx: Any = None) -> tuple[Any, ...]:
        return tuple(self._step("LSTM", input, hx))


class GRUCell(RNNCellBase, ms.nn.GRUCell):
    """Starts from zeros when it is given no state."""

    def __init__(
        self, input_size: int, hidden_size: int, bias: bool = True, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 3, *args, **kwargs)

    def construct(self, input: ms.Tensor, hx: Any = None) -> ms.Tensor:
        return self._step("GRU", input, [hx])[0]


class RNNCell(RNNCellBase, ms.nn.RNNCell):
    """Starts from zeros when it is given no state."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 1, *args, **kwargs)
        self.nonlinearity = nonlinearity

    def construct(self, input: ms.Tensor, hx: Any = None) -> ms.Tensor:
        return self._step(f"RNN_{self.nonlinearity.upper()}", input, [hx])[0]
