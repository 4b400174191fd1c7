"""Weights that are computed from other parameters whenever they are read."""

import contextlib
from collections.abc import Iterator
from typing import Any

import paddle

from .nn_utils import _WeightNorm


def _register_like(module: Any, name: str, value: paddle.Tensor, model: paddle.Tensor) -> None:
    """Register `value` as a parameter if `model` is one, and else as a buffer."""
    if not isinstance(model, paddle.nn.Parameter):
        module.register_buffer(name, value)
    elif value is model:
        module.register_parameter(name, value)
    else:
        module.register_parameter(name, paddle.nn.Parameter(value.detach(), model.requires_grad))


class ParametrizationList(paddle.nn.LayerList):
    """Holds the original tensors, and the layers that turn them into the weight."""

    def __init__(self, modules: Any, original: paddle.Tensor, unsafe: bool = False) -> None:
        super().__init__(modules)
        self.unsafe = unsafe
        value = self._inverse(original, lenient=True)
        self.is_tensor = isinstance(value, paddle.Tensor)
        self.ntensors = 1 if self.is_tensor else len(value)
        if self.is_tensor:
            original.data = value.detach().clone()  # the same object, which an optimizer may hold
        for name, part in zip(self._names(), [original] if self.is_tensor else value, strict=True):
            _register_like(self, name, part, original)

    def _names(self) -> list[str]:
        return ["original"] if self.is_tensor else [f"original{i}" for i in range(self.ntensors)]

    def _inverse(self, value: Any, lenient: bool) -> Any:
        for module in list(self)[::-1]:
            if hasattr(module, "right_inverse"):
                with paddle.no_grad(), contextlib.suppress(*[NotImplementedError] * lenient):
                    value = module.right_inverse(value)
            elif not lenient:
                raise RuntimeError(f"{type(module).__name__} has no right_inverse")
        return value

    def right_inverse(self, value: paddle.Tensor) -> None:
        parts = self._inverse(value, lenient=False)
        for name, part in zip(self._names(), [parts] if self.is_tensor else parts, strict=True):
            getattr(self, name).data = part.detach().clone()

    def forward(self) -> paddle.Tensor:
        values = [getattr(self, name) for name in self._names()]
        for module in self:
            values = [module(*values)]
        return values[0]


class _Parametrized:
    """Goes before a layer's own class, and computes its parametrized tensors."""

    cache: Any = None

    def __getattr__(self, name: str) -> Any:
        if not is_parametrized(self, name):
            return paddle.nn.Layer.__getattr__(self, name)
        compute, cache = self.parametrizations[name], _Parametrized.cache
        if cache is not None and compute not in cache:
            cache[compute] = compute()
        return compute() if cache is None else cache[compute]

    def __setattr__(self, name: str, value: Any) -> None:
        if is_parametrized(self, name):
            self.parametrizations[name].right_inverse(value)
        else:
            super().__setattr__(name, value)


@contextlib.contextmanager
def parametrize_cached() -> Iterator[None]:
    """Compute each parametrized tensor once within the block."""
    outer = _Parametrized.cache
    _Parametrized.cache = {} if outer is None else outer
    try:
        yield
    finally:
        _Parametrized.cache = outer


def is_parametrized(module: Any, tensor_name: str | None = None) -> bool:
    """Tell whether the `register_parametrization` helper has been used on it."""
    found = vars(module).get("_sub_layers", {}).get("parametrizations", ())
    return len(found) > 0 if tensor_name is None else tensor_name in found


def type_before_parametrizations(module: Any) -> type:
    """Give the layer's own class."""
    return type(module).__bases__[-1] if is_parametrized(module) else type(module)


def register_parametrization(
    module: Any, tensor_name: str, parametrization: paddle.nn.Layer, *, unsafe: bool = False
) -> Any:
    """Compute a tensor of the layer at each read, which Paddle has no mechanism for."""
    parametrization.train(module.training)
    before = getattr(module, tensor_name)
    expected = list(before.shape), before.dtype
    if is_parametrized(module, tensor_name):
        module.parametrizations[tensor_name].append(parametrization)
    else:
        chain = ParametrizationList([parametrization], before, unsafe)
        delattr(module, tensor_name)
        if not is_parametrized(module):
            own = type(module)
            module.parametrizations = paddle.nn.LayerDict()
            module.__class__ = type(f"Parametrized{own.__name__}", (_Parametrized, own), {})
        module.parametrizations[tensor_name] = chain
    if not unsafe:
        after = module.parametrizations[tensor_name]()
        if (list(after.shape), after.dtype) != expected:
            raise ValueError("a parametrization may change the shape or dtype only if it is unsafe")
    return module


def remove_parametrizations(module: Any, tensor_name: str, leave_parametrized: bool = True) -> Any:
    """Undo the `register_parametrization` helper."""
    if not is_parametrized(module, tensor_name):
        raise ValueError(f"'{tensor_name}' is not parametrized")
    chain, own = module.parametrizations[tensor_name], type_before_parametrizations(module)
    if chain.is_tensor:
        value = chain.original
        if leave_parametrized:
            value.data = chain().detach().clone()
    elif leave_parametrized:
        value = chain()
        value = paddle.nn.Parameter(value.detach()) if value.requires_grad else value
    else:
        raise ValueError("a tensor that is made of several has no original to go back to")
    del module.parametrizations[tensor_name]
    _register_like(module, tensor_name, value, value)
    if not is_parametrized(module):
        del module.parametrizations
        module.__class__ = own
    return module


def transfer_parametrizations_and_params(
    from_module: Any, to_module: Any, tensor_name: str | None = None
) -> Any:
    """Give another layer the same parametrizations, sharing their original tensors."""
    chains = from_module.parametrizations if is_parametrized(from_module) else {}
    for name in [tensor_name] if tensor_name and chains else list(chains):
        if not hasattr(to_module, name):
            setattr(to_module, name, paddle.nn.Parameter(getattr(from_module, name).detach()))
        for parametrization in chains[name]:
            register_parametrization(to_module, name, parametrization)
        for part in chains[name]._names():
            setattr(to_module.parametrizations[name], part, getattr(chains[name], part))
    return to_module


class _LengthAndDirection(paddle.nn.Layer):
    """Builds a weight from its length and its direction."""

    def __init__(self, dim: int | None) -> None:
        super().__init__()
        self.length = _WeightNorm("weight", dim).length

    def forward(self, length: paddle.Tensor, direction: paddle.Tensor) -> paddle.Tensor:
        return direction * (length / self.length(direction))

    def right_inverse(self, weight: paddle.Tensor) -> tuple[paddle.Tensor, paddle.Tensor]:
        return self.length(weight), weight.clone()


def parametrizations_weight_norm(module: Any, name: str = "weight", dim: int | None = 0) -> Any:
    """Keep torch's state-dict keys, and recompute the weight at each read."""
    return register_parametrization(module, name, _LengthAndDirection(dim), unsafe=True)


def _reflections(tall: paddle.Tensor) -> paddle.Tensor:
    """Factor by Householder's QR: normals below the diagonal, signs on it, and R above it."""
    rows, columns = tall.shape[-2:]
    identity, lower = paddle.eye(rows, dtype=tall.dtype), paddle.zeros_like(tall)
    for j in range(columns):
        unit, head = identity[:, j : j + 1], tall[..., j : j + 1, j : j + 1]
        column = tall[..., j : j + 1] * identity[:, j:].sum(-1, keepdim=True)
        pivot = (column.mT @ column).sqrt() * (1 - 2 * (head >= 0).astype(tall.dtype))
        normal = (column - pivot * unit) / (head - pivot)
        if j < rows - 1:  # the last row of a square matrix is stored unreflected
            tall = tall - 2 * normal @ (normal.mT @ tall) / (normal.mT @ normal)
        lower = lower + (normal + (pivot.sign() - 1) * unit) * identity[j, :columns]
    return lower + tall.triu(1)


class _Orthogonal(paddle.nn.Layer):
    """Builds a matrix with orthonormal rows or columns, as a rotation of a fixed one."""

    def __init__(self, method: str, has_base: bool) -> None:
        super().__init__()
        self.method, self.has_base = method, has_base
        self.register_buffer("base", None)

    def forward(self, free: paddle.Tensor) -> paddle.Tensor:
        if free.shape[-2] < free.shape[-1]:
            return self.forward(free.mT).mT
        rows, columns = free.shape[-2:]
        identity = paddle.eye(rows, dtype=free.dtype)
        if self.method == "householder":
            signs = free.detach().diagonal(0, -2, -1).trunc()
            result = identity[:, :columns] * signs[..., None, :]
            for normal in (free.tril(-1) + identity[:, :columns]).split(columns, -1)[::-1]:
                result = result - 2 * normal @ (normal.mT @ result) / (normal.mT @ normal)
        else:
            lower = free.tril() @ identity[:columns]
            skew = lower - lower.mT
            if self.method == "cayley":
                rotation = paddle.linalg.solve(identity - skew / 2, identity + skew / 2)
            else:
                rotation = paddle.linalg.matrix_exp(skew)
            result = rotation[..., :columns]
        return self.base @ result if self.has_base else result

    def right_inverse(self, weight: paddle.Tensor) -> paddle.Tensor:
        tall = weight.mT if weight.shape[-2] < weight.shape[-1] else weight
        rows, columns = tall.shape[-2:]
        if not self.has_base:
            if self.method != "householder":
                raise NotImplementedError(f"{self.method} has no inverse without a base")
            return _reflections(tall) if tall is weight else _reflections(tall).mT
        if rows > columns:
            filler = paddle.randn([*tall.shape[:-1], rows - columns], tall.dtype)
            tall = paddle.concat([tall, filler], -1)
        q, r = paddle.linalg.qr(tall)
        self.base = q * r.diagonal(0, -2, -1).sign()[..., None, :]
        return paddle.zeros_like(weight) - paddle.eye(*weight.shape[-2:], dtype=weight.dtype)


def parametrizations_orthogonal(
    module: Any,
    name: str = "weight",
    orthogonal_map: str | None = None,
    *,
    use_trivialization: bool = True,
) -> Any:
    """Keep a weight orthogonal, which Paddle has no function for."""
    weight = getattr(module, name)
    if weight.is_complex():
        raise NotImplementedError("only real weights are supported")
    method = orthogonal_map or ("matrix_exp" if len(set(weight.shape[-2:])) == 1 else "householder")
    if method not in ("matrix_exp", "cayley", "householder"):
        raise ValueError(f"unknown orthogonal_map: {method}")
    return register_parametrization(
        module, name, _Orthogonal(method, use_trivialization), unsafe=True
    )
