"""Recurrent layers."""

import itertools
from collections.abc import Callable
from typing import Any

import paddle

from .nn_common import _all_tracked, _parameter, _reset_uniform
from .nn_recurrent_cells import lstm_cell


def _projected_lstm(steps: paddle.Tensor, states: Any, weights: Any) -> Any:
    """Run one direction of one LSTM layer by steps, as Paddle's kernel lacks `proj_size`."""
    (hidden, cell), outputs = (state[0] for state in states), []
    for step in steps.unbind():
        hidden, cell = lstm_cell(step, (hidden, cell), *weights[:-1])
        hidden = hidden @ weights[-1].T
        outputs.append(hidden)
    return paddle.stack(outputs), [hidden[None], cell[None]]


def _recur(
    mode: str, steps: paddle.Tensor, states: Any, cells: Any, rate: float, bidirectional: bool
) -> Any:
    """Run [time, batch, feature] through `cells`, the weights of each layer and direction."""
    is_projected, sides = len(cells[0]) % 2 == 1, 2 if bidirectional else 1
    if is_projected and len(cells) == 1:
        return _projected_lstm(steps, states, cells[0])
    if is_projected:
        sizes = [steps.shape[1]] * len(steps)
        data, states = _recur_packed(
            mode, steps.flatten(0, 1), sizes, states, cells, rate, bidirectional
        )
        return data.unflatten(0, steps.shape[:2]), states
    zeros = [paddle.zeros([len(cells[0][0])], steps.dtype) for _ in range(2)]
    weights = [weight for cell in cells for weight in cell[:2]]
    weights += [bias for cell in cells for bias in cell[2:] or zeros]
    weights = _all_tracked(*weights, steps, *states)[: len(weights)]
    layout = sides == 2, steps.shape[2], states[0].shape[2], len(cells) // sides
    noise = paddle.Tensor().astype("uint8")
    output, _, states = paddle._C_ops.rnn(
        steps, states, weights, None, noise, rate, *layout, mode, 0, False
    )
    return output, states


def _recur_packed(
    mode: str,
    data: paddle.Tensor,
    batch_sizes: list[int],
    states: Any,
    cells: Any,
    rate: float,
    bidirectional: bool,
) -> Any:
    """Run each stretch of one batch size apart: given lengths, the kernel's gradient is wrong."""
    stretches = [(len(list(run)), size) for size, run in itertools.groupby(batch_sizes)]
    sides, last = 2 if bidirectional else 1, []
    for index, weights in enumerate(cells):
        if index % sides == 0:
            incoming, halves = paddle.nn.functional.dropout(data, rate if index else 0), []
            parts = paddle.split(incoming, [count * size for count, size in stretches])
        state, outputs = [x[index : index + 1] for x in states], []
        order = -1 if index % sides else 1
        for part, (count, size) in list(zip(parts, stretches, strict=True))[::order]:
            steps = part.unflatten(0, [count, size])
            steps = steps.flip(0) if order < 0 else steps
            output, new = _recur(mode, steps, [x[:, :size] for x in state], [weights], 0.0, False)
            state = [paddle.concat([a, b[:, size:]], 1) for a, b in zip(new, state, strict=True)]
            outputs.append((output.flip(0) if order < 0 else output).flatten(0, 1))
        halves.append(paddle.concat(outputs[::order]))
        data = paddle.concat(halves, -1)
        last.append(state)
    return data, [paddle.concat(state) for state in zip(*last, strict=True)]


def _recurrent_function(mode: str) -> Callable[..., tuple[paddle.Tensor, ...]]:
    """Make the form of a recurrent layer that is given its weights, for padded or packed steps."""

    def call(*args: Any, **kwargs: Any) -> tuple[paddle.Tensor, ...]:
        second = args[1] if len(args) > 1 else kwargs.get("batch_sizes")
        is_packed = "batch_sizes" in kwargs or getattr(second, "dtype", None) == paddle.int64
        names = ["data", "batch_sizes"] if is_packed else ["input"]
        names += "hx params has_biases num_layers dropout train bidirectional batch_first".split()
        given = dict(zip(names, args, strict=False), **kwargs)
        states = list(given["hx"]) if mode == "LSTM" else [given["hx"]]
        params, rate = given["params"], float(given["dropout"]) if given["train"] else 0.0
        each = len(params) // len(states[0])
        cells = [params[start : start + each] for start in range(0, len(params), each)]
        options = states, cells, rate, given["bidirectional"]
        if is_packed:
            output, states = _recur_packed(
                mode, given["data"], given["batch_sizes"].tolist(), *options
            )
            return output, *states
        order = [1, 0, 2] if given["batch_first"] else [0, 1, 2]
        output, states = _recur(mode, given["input"].transpose(order), *options)
        return output.transpose(order), *states

    return call


rnn_tanh = _recurrent_function("RNN_TANH")
rnn_relu = _recurrent_function("RNN_RELU")
gru = _recurrent_function("GRU")
lstm = _recurrent_function("LSTM")


class _Recurrent(paddle.nn.Layer):
    """A recurrent layer with torch's arguments, layouts and state-dict keys, on Paddle's kernel."""

    mode: str

    def __init__(
        self,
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
        paddle.nn.Layer.__init__(self)
        self.input_size, self.hidden_size, self.num_layers = input_size, hidden_size, num_layers
        self.bias, self.batch_first, self.dropout = bias, batch_first, float(dropout)
        self.bidirectional, self.proj_size = bidirectional, proj_size
        suffixes = ["", "_reverse"] if bidirectional else [""]
        gates = hidden_size * {"LSTM": 4, "GRU": 3}.get(self.mode, 1)
        width = proj_size or hidden_size
        self._all_weights = []
        for layer in range(num_layers):
            incoming = width * len(suffixes) if layer else input_size
            shapes = {"weight_ih": [gates, incoming], "weight_hh": [gates, width]}
            shapes |= {"bias_ih": [gates], "bias_hh": [gates]} if bias else {}
            shapes |= {"weight_hr": [proj_size, hidden_size]} if proj_size else {}
            for suffix in suffixes:
                self._all_weights.append([f"{name}_l{layer}{suffix}" for name in shapes])
                for name, shape in shapes.items():
                    setattr(self, f"{name}_l{layer}{suffix}", _parameter(shape, device, dtype))
        self.reset_parameters()

    def __bool__(self) -> bool:
        return True  # Paddle's base class is a list, and this one is empty

    @property
    def all_weights(self) -> list[list[paddle.Tensor]]:
        return [[getattr(self, name) for name in names] for names in self._all_weights]

    def reset_parameters(self) -> None:
        _reset_uniform(self.hidden_size, *self.parameters())

    def flatten_parameters(self) -> None:
        """Do nothing: the kernel gathers the weights itself."""

    def _states(self, hx: Any, batch: int, dtype: Any) -> list[paddle.Tensor]:
        """List the hidden state and an LSTM's cell state, which the kernel reads unchecked."""
        widths = [self.proj_size or self.hidden_size] + [self.hidden_size] * (self.mode == "LSTM")
        shapes = [[len(self._all_weights), batch, width] for width in widths]
        if hx is None:
            return [paddle.zeros(shape, dtype) for shape in shapes]
        states = [x if x.ndim == 3 else x[:, None] for x in (hx if len(shapes) == 2 else [hx])]
        if [list(state.shape) for state in states] != shapes:
            raise RuntimeError(f"expected states of shapes {shapes}")
        return states

    def forward(self, input: Any, hx: Any = None) -> Any:
        options = self.all_weights, self.dropout if self.training else 0.0, self.bidirectional
        features = (input[0] if isinstance(input, tuple) else input).shape[-1]
        if features != self.input_size:
            raise RuntimeError(f"expected {self.input_size} features, got {features}")
        if isinstance(input, tuple):  # a PackedSequence
            data, batch_sizes, order, inverse = input
            states = self._states(hx, int(batch_sizes[0]), data.dtype)
            states = states if order is None else [x.index_select(order, 1) for x in states]
            data, states = _recur_packed(self.mode, data, batch_sizes.tolist(), states, *options)
            states = states if inverse is None else [x.index_select(inverse, 1) for x in states]
            output: Any = type(input)(data, *input[1:])
        elif input.ndim == 2:
            states = self._states(hx, 1, input.dtype)
            output, states = _recur(self.mode, input[:, None], states, *options)
            output, states = output[:, 0], [state[:, 0] for state in states]
        else:
            steps = input.transpose([1, 0, 2]) if self.batch_first else input
            states = self._states(hx, steps.shape[1], input.dtype)
            output, states = _recur(self.mode, steps, states, *options)
            output = output.transpose([1, 0, 2]) if self.batch_first else output
        return output, tuple(states) if self.mode == "LSTM" else states[0]

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}, num_layers={self.num_layers}"


class RNNBase(_Recurrent, paddle.nn.layer.rnn.RNNBase):
    """torch's base class of recurrent layers, whose first argument names the kind."""

    def __init__(self, mode: str, *args: Any, **kwargs: Any) -> None:
        self.mode = mode
        super().__init__(*args, **kwargs)


class RNN(_Recurrent, paddle.nn.SimpleRNN):
    """torch's RNN, as an instance of Paddle's SimpleRNN."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        self.mode = {"tanh": "RNN_TANH", "relu": "RNN_RELU"}[nonlinearity]
        options = bias, batch_first, dropout, bidirectional, 0, device, dtype
        super().__init__(input_size, hidden_size, num_layers, *options)
        self.nonlinearity = nonlinearity


class GRU(_Recurrent, paddle.nn.GRU):
    """torch's GRU, as an instance of Paddle's layer."""

    mode = "GRU"


class LSTM(_Recurrent, paddle.nn.LSTM):
    """torch's LSTM, as an instance of Paddle's layer."""

    mode = "LSTM"
