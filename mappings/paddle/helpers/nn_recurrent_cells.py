"""Single steps of the recurrent layers."""

from typing import Any

import paddle

from .nn_common import _parameter, _reset_uniform


def _gate_inputs(
    input: paddle.Tensor,
    hx: paddle.Tensor,
    w_ih: paddle.Tensor,
    w_hh: paddle.Tensor,
    b_ih: Any,
    b_hh: Any,
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Give what the input and the hidden state each add to the gates."""
    project = paddle.compat.nn.functional.linear
    return project(input, w_ih, b_ih), project(hx, w_hh, b_hh)


def rnn_tanh_cell(
    input: paddle.Tensor,
    hx: paddle.Tensor,
    w_ih: paddle.Tensor,
    w_hh: paddle.Tensor,
    b_ih: paddle.Tensor | None = None,
    b_hh: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Paddle has this step only as a layer."""
    return paddle.add(*_gate_inputs(input, hx, w_ih, w_hh, b_ih, b_hh)).tanh()


def rnn_relu_cell(
    input: paddle.Tensor,
    hx: paddle.Tensor,
    w_ih: paddle.Tensor,
    w_hh: paddle.Tensor,
    b_ih: paddle.Tensor | None = None,
    b_hh: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Paddle has this step only as a layer."""
    return paddle.nn.functional.relu(paddle.add(*_gate_inputs(input, hx, w_ih, w_hh, b_ih, b_hh)))


def gru_cell(
    input: paddle.Tensor,
    hx: paddle.Tensor,
    w_ih: paddle.Tensor,
    w_hh: paddle.Tensor,
    b_ih: paddle.Tensor | None = None,
    b_hh: paddle.Tensor | None = None,
) -> paddle.Tensor:
    """Paddle has this step only as a layer."""
    fed, held = (x.chunk(3, -1) for x in _gate_inputs(input, hx, w_ih, w_hh, b_ih, b_hh))
    reset, keep = (fed[0] + held[0]).sigmoid(), (fed[1] + held[1]).sigmoid()
    new = (fed[2] + reset * held[2]).tanh()
    return new + keep * (hx - new)


def lstm_cell(
    input: paddle.Tensor,
    hx: Any,
    w_ih: paddle.Tensor,
    w_hh: paddle.Tensor,
    b_ih: paddle.Tensor | None = None,
    b_hh: paddle.Tensor | None = None,
) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Paddle has this step only as a layer."""
    gates = paddle.add(*_gate_inputs(input, hx[0], w_ih, w_hh, b_ih, b_hh))
    admit, keep, new, emit = gates.chunk(4, -1)
    cell = keep.sigmoid() * hx[1] + admit.sigmoid() * new.tanh()
    return emit.sigmoid() * cell.tanh(), cell


class RNNCellBase(paddle.nn.RNNCellBase):
    """Creates the weights of `num_chunks` gates, which Paddle's base class leaves to subclasses."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool,
        num_chunks: int,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        paddle.nn.Layer.__init__(self)
        self.input_size, self.hidden_size, self.bias = input_size, hidden_size, bias
        rows = num_chunks * hidden_size
        self.weight_ih = _parameter([rows, input_size], device, dtype)
        self.weight_hh = _parameter([rows, hidden_size], device, dtype)
        for name in ("bias_ih", "bias_hh"):
            self.register_parameter(name, _parameter([rows], device, dtype) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        _reset_uniform(self.hidden_size, *self.parameters())

    def _step(self, function: Any, input: paddle.Tensor, hx: Any) -> Any:
        if hx is None:
            zeros = paddle.zeros([*input.shape[:-1], self.hidden_size], input.dtype)
            hx = (zeros, zeros) if function is lstm_cell else zeros
        return function(input, hx, self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh)

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}"


class RNNCell(RNNCellBase, paddle.nn.SimpleRNNCell):
    """Returns the state alone, and also takes an unbatched input."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        nonlinearity: str = "tanh",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 1, device, dtype)
        self.nonlinearity = nonlinearity

    def forward(self, input: paddle.Tensor, hx: Any = None) -> paddle.Tensor:
        step = {"tanh": rnn_tanh_cell, "relu": rnn_relu_cell}[self.nonlinearity]
        return self._step(step, input, hx)


class GRUCell(RNNCellBase, paddle.nn.GRUCell):
    """Returns the state alone, and also takes an unbatched input."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 3, device, dtype)

    def forward(self, input: paddle.Tensor, hx: Any = None) -> paddle.Tensor:
        return self._step(gru_cell, input, hx)


class LSTMCell(RNNCellBase, paddle.nn.LSTMCell):
    """Returns the state alone, and also takes an unbatched input."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 4, device, dtype)

    def forward(self, input: paddle.Tensor, hx: Any = None) -> Any:
        return self._step(lstm_cell, input, hx)
