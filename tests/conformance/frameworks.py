"""What a run needs of each framework, behind one interface."""

import numpy as np


def dtype_name(dtype):
    return str(dtype).rpartition(".")[2].lower()


class _WithBackward:
    """A framework in which a result remembers how it was made."""

    def differentiate(self, forward, leaves, weights):
        """`forward` returns a loss, or None, and adds to `weights` as it goes."""
        loss = forward()
        if loss is not None:
            loss.backward()

    def gradient(self, tensor):
        return tensor.grad if tensor.is_leaf else None

    def is_tracked(self, tensor):
        return bool(tensor.requires_grad)

    def is_size(self, value):
        return isinstance(value, self.api.Size)

    def is_device(self, value):
        return isinstance(value, self.device_types)

    def parameters(self, module):
        return dict(module.named_parameters())

    def enable_gradients(self):
        self.api.set_grad_enabled(True)

    def widen(self, module):
        """The default dtype has done that."""

    def real_parts(self, tensor):
        parts = [self.api.real(tensor), self.api.imag(tensor)] if tensor.is_complex() else [tensor]
        return [part.to(self.api.float64) for part in parts]


class Torch(_WithBackward):
    def __init__(self):
        import torch

        torch.set_num_threads(1)
        self.api = torch
        self.module_type = torch.nn.Module
        self.dtype_types = torch.dtype
        self.device_types = torch.device

    def reset(self, dtype):
        self.api.set_grad_enabled(True)
        self.api.set_default_dtype(getattr(self.api, dtype))
        self.api.default_generator.manual_seed(0)
        # Compiling anything turns this off for the whole process.
        self.api.distributions.Distribution.set_default_validate_args(True)
        # A form that torch rejects half-way may leave these switched.
        self.api.set_warn_always(False)
        self.api.set_autocast_cache_enabled(True)
        self.api.hub._hub_dir = None  # once set, it outranks TORCH_HOME for good

    def random_state(self):
        return self.api.get_rng_state().numpy().tobytes()

    def tensor(self, values, dtype, grad=False):
        return self.api.tensor(values, dtype=getattr(self.api, dtype), requires_grad=grad)

    def is_sparse(self, tensor):
        return tensor.layout != self.api.strided

    def array(self, tensor):
        tensor = tensor.to(self.api.complex64) if tensor.dtype == self.api.complex32 else tensor
        tensor = tensor.float() if tensor.dtype == self.api.bfloat16 else tensor
        return tensor.numpy(force=True).copy()

    def device_name(self, device):
        return str(device)


class Paddle(_WithBackward):
    def __init__(self):
        import paddle

        self.api = paddle
        self.module_type = paddle.nn.Layer
        self.dtype_types = (paddle.dtype, paddle.base.core.VarDesc.VarType)
        self.device_types = (paddle.device.Device, paddle.base.core.Place)

    def reset(self, dtype):
        self.api.set_grad_enabled(True)
        self.api.set_default_dtype(dtype)
        self.api.seed(0)

    def random_state(self):
        """Only torch is asked whether a program is random."""

    def tensor(self, values, dtype, grad=False):
        tensor = self.api.to_tensor(values)
        if dtype_name(tensor.dtype) != dtype:
            tensor = tensor.astype(dtype)
        tensor.stop_gradient = not grad
        return tensor

    def is_sparse(self, tensor):
        return tensor.is_sparse()

    def array(self, tensor):
        return np.array(tensor.astype("float32") if tensor.dtype == self.api.bfloat16 else tensor)

    def device_name(self, device):
        return str(device).removeprefix("Place(").removesuffix(")")


class MindSpore:
    def __init__(self):
        import mindspore
        from mindspore.common.api import _pynative_executor

        # Or a missing kernel raises in a later program.
        mindspore.runtime.launch_blocking()
        # Its threads spin, which is slow on a busy machine.
        mindspore.device_context.cpu.op_tuning.threads_num(1)
        mindspore.runtime.dispatch_threads_num(1)
        self.api = mindspore
        self.module_type = mindspore.nn.Cell
        self.dtype_types = mindspore.Type
        self._executor = _pynative_executor
        self._gradients = {}

    def reset(self, dtype):
        if self._executor.grad_flag():
            # After an error inside value_and_grad, even `x[0]` raises until this is called.
            self._executor.clear_res()
        self.enable_gradients()
        self.api.set_seed(0)
        self.api.manual_seed(0)
        self._gradients = {}

    def widen(self, module):
        """MindSpore has no default dtype."""
        module.double()

    def random_state(self):
        """Only torch is asked whether a program is random."""

    def tensor(self, values, dtype, grad=False):
        if dtype == "bfloat16":
            return self.api.Tensor(np.array(values)).astype(self.api.bfloat16)
        return self.api.Tensor(np.array(values).astype(dtype))

    def is_sparse(self, tensor):
        return False

    def array(self, tensor):
        wide = tensor.astype(self.api.float32) if tensor.dtype == self.api.bfloat16 else tensor
        return wide.asnumpy().copy()

    def differentiate(self, forward, leaves, weights):
        """As a ported training step does: the whole program runs inside value_and_grad."""
        if leaves is None:
            forward()
            return
        # value_and_grad wants something to differentiate by, and reads `weights` only afterwards.
        inputs = [*leaves, self.api.Tensor(1.0)]
        weights.append(self.api.Parameter(self.api.Tensor(1.0), name="unused"))

        def run(*arguments):
            loss = forward()
            return arguments[-1] * 1 if loss is None else loss

        _, found = self.api.value_and_grad(run, tuple(range(len(inputs))), weights)(*inputs)
        of_inputs = found[0] if len(inputs) > 1 else [found[0]]
        pairs = [*zip(inputs, of_inputs, strict=True), *zip(weights, found[1], strict=True)]
        self._gradients = {id(tensor): gradient for tensor, gradient in pairs}

    def gradient(self, tensor):
        """A training step in the program has left its own share on the tensor."""
        found, left = self._gradients.get(id(tensor)), getattr(tensor, "grad", None)
        return left if found is None else found if left is None else found + left

    def is_tracked(self, tensor):
        is_weight = isinstance(tensor, self.api.Parameter)
        return bool(tensor.requires_grad if is_weight else tensor._requires_grad)

    def is_size(self, value):
        return False

    def is_device(self, value):
        """The helper's class, of which each port has its own copy."""
        return isinstance(value, str) and type(value).__name__ == "Device"

    def device_name(self, device):
        return str(device)

    def parameters(self, module):
        return {name: p for name, p in module.parameters_and_names() if p.requires_grad}

    def enable_gradients(self):
        self._executor.set_enable_grad(True)

    def real_parts(self, tensor):
        parts = [tensor.real(), tensor.imag()] if tensor.is_complex() else [tensor]
        # A cast takes twenty times as long as a product, and changes no gradient here.
        return [part if part.itemsize >= 4 else part.astype(self.api.float32) for part in parts]


FRAMEWORKS = {"torch": Torch, "paddle": Paddle, "mindspore": MindSpore}
