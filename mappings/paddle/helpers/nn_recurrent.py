"""Recurrent layers."""

from typing import Any

import paddle

from .nn_common import _all_tracked, _parameter, _reset_uniform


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
        gates, width = hidden_size * (4 if self.mode == "LSTM" else 3), proj_size or hidden_size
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

    def _run(self, steps: paddle.Tensor, states: list[paddle.Tensor]) -> Any:
        cells = self.all_weights
        zeros = [paddle.zeros([len(cells[0][0])], steps.dtype) for _ in range(2)]
        weights = [weight for cell in cells for weight in cell[:2]]
        weights += [bias for cell in cells for bias in cell[2:] or zeros]
        weights = _all_tracked(*weights, steps, *states)[: len(weights)]
        rate = self.dropout if self.training else 0.0
        sizes = bool(self.bidirectional), self.input_size, self.hidden_size, self.num_layers
        noise = paddle.Tensor().astype("uint8")
        output, _, states = paddle._C_ops.rnn(
            steps, states, weights, None, noise, rate, *sizes, self.mode, 0, False
        )
        return output, states

    def forward(self, input: paddle.Tensor, hx: Any = None) -> Any:
        batched, paired = input.ndim == 3, self.mode == "LSTM"
        steps = input.transpose([1, 0, 2]) if batched and self.batch_first else input
        steps = steps if batched else steps[:, None]
        if hx is None:
            shape = [len(self._all_weights), steps.shape[1]]
            widths = [self.proj_size or self.hidden_size] + [self.hidden_size] * paired
            states = [paddle.zeros([*shape, width], input.dtype) for width in widths]
        else:
            states = [state if batched else state[:, None] for state in (hx if paired else [hx])]
        output, states = self._run(steps, states)
        if not batched:
            output, states = output[:, 0], [state[:, 0] for state in states]
        elif self.batch_first:
            output = output.transpose([1, 0, 2])
        return output, tuple(states) if paired else states[0]

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}, num_layers={self.num_layers}"


class GRU(_Recurrent, paddle.nn.GRU):
    """torch's GRU, as an instance of Paddle's layer."""

    mode = "GRU"


class LSTM(_Recurrent, paddle.nn.LSTM):
    """torch's LSTM, as an instance of Paddle's layer, whose kernel lacks `proj_size`."""

    mode = "LSTM"

    def _run(self, steps: paddle.Tensor, states: list[paddle.Tensor]) -> Any:
        if not self.proj_size:
            return super()._run(steps, states)
        sides, last = 2 if self.bidirectional else 1, []
        for index, (from_input, from_hidden, *biases, projection) in enumerate(self.all_weights):
            if index % sides == 0:
                rate = self.dropout if index and self.training else 0
                incoming, halves = paddle.nn.functional.dropout(steps, rate), []
            hidden, cell, outputs = states[0][index], states[1][index], []
            order = -1 if index % sides else 1
            for gates in (incoming @ from_input.T + sum(biases)).unbind()[::order]:
                admit, keep, new, emit = (gates + hidden @ from_hidden.T).chunk(4, -1)
                cell = keep.sigmoid() * cell + admit.sigmoid() * new.tanh()
                hidden = (emit.sigmoid() * cell.tanh()) @ projection.T
                outputs.append(hidden)
            halves.append(paddle.stack(outputs[::order]))
            steps = paddle.concat(halves, -1)
            last.append((hidden, cell))
        return steps, [paddle.stack(state) for state in zip(*last, strict=True)]


class _Cell(paddle.nn.Layer):
    """Builds the Paddle cell that follows it among the bases from torch's arguments."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        wanted = None if bias else False
        super().__init__(input_size, hidden_size, bias_ih_attr=wanted, bias_hh_attr=wanted)
        self.bias = bias
        if not bias:
            self.bias_ih = self.bias_hh = None
        self.to(device, dtype)


class LSTMCell(_Cell, paddle.nn.LSTMCell):
    """Returns the state alone, and also takes an unbatched input."""

    def forward(self, input: paddle.Tensor, hx: Any = None) -> Any:
        zeros = paddle.zeros([*input.shape[:-1], self.hidden_size], input.dtype)
        return super().forward(input, (zeros, zeros) if hx is None else hx)[1]


class GRUCell(_Cell, paddle.nn.GRUCell):
    """Returns the state alone, and also takes an unbatched input."""

    def forward(self, input: paddle.Tensor, hx: Any = None) -> paddle.Tensor:
        if input.ndim == 1:
            return self.forward(input[None], None if hx is None else hx[None])[0]
        zeros = paddle.zeros([len(input), self.hidden_size], input.dtype)
        return super().forward(input, zeros if hx is None else hx)[1]
