"""The base of every ported layer. What it needs of Cell's private state stays in this file."""

import collections
import copy
import dataclasses
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import mindspore as ms

from .dispatch import clone


def _link_forward(cls: Any) -> None:
    """Give a class both `forward` and `construct`, since code in other files may use either."""
    owner = next(vars(c) for c in cls.__mro__ if "forward" in vars(c) or "construct" in vars(c))
    if "forward" in owner and "construct" in owner:
        return
    cls.forward = owner["forward" if "forward" in owner else "construct"]

    @functools.wraps(cls.forward)
    def construct(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Looked up late, so that a later `cls.forward = ...` counts.
        return vars(cls)["forward"].__get__(self, type(self))(*args, **kwargs)

    cls.construct = construct


def _named_cells(cell: Any, name: str, seen: Any, once: bool) -> Iterator[tuple[str, Any]]:
    """Walk a tree of cells, parents first."""
    if cell is None or cell in seen:
        return
    if once:
        seen.add(cell)
    yield name, cell
    for key, child in cell._cells.items():
        yield from _named_cells(child, f"{name}.{key}" if name else key, seen, once)


def _named_tensors(
    root: Any, store: str, prefix: str, recurse: bool, once: bool
) -> Iterator[tuple[str, Any]]:
    """Walk the parameters or the buffers of a tree of cells."""
    seen = set()
    for path, cell in _named_cells(root, prefix, set(), once) if recurse else [(prefix, root)]:
        for name, tensor in vars(cell)[store].items():
            if tensor is not None and not (once and id(tensor) in seen):
                seen.add(id(tensor))
                yield f"{path}.{name}" if path else name, tensor


def _copy_tensors(values: Any, memo: dict[int, Any]) -> None:
    """Prepare a deep copy: that of a plain tensor would share its memory."""
    for value in values:
        if isinstance(value, ms.Tensor) and not isinstance(value, ms.Parameter):
            memo.setdefault(id(value), clone(value.data))


class _StateDict(collections.OrderedDict[str, Any]):
    """A state dict whose deep copy keeps its values while training goes on."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        _copy_tensors(self.values(), memo)
        twin = _StateDict(copy.deepcopy(dict(self), memo))
        vars(twin).update(self.__dict__)
        return twin

    def __reduce__(self) -> Any:
        return collections.OrderedDict, *super().__reduce__()[1:]


class Module(ms.nn.Cell):
    """A Cell with torch's methods, which starts in training mode and renames no parameter."""

    _version = 1
    # Cell has properties of these names, which a subclass may want for itself.
    phase: Any = "train"
    compiled: Any = False
    pipeline_stage: Any = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if args or kwargs:
            raise TypeError(f"the base of {type(self).__name__} takes no arguments")
        # Not the native layer's, which would make parameters of its own.
        ms.nn.Cell.__init__(self, auto_prefix=False)
        self.__dict__.update(training=True, _is_check_and_refresh=True)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        _link_forward(cls)

    def construct(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no `construct` method")

    forward = construct

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        # Cell would take a subclass's `requires_grad` for an order to start a gradient graph.
        call = super().__call__ if self.requires_grad is False else self._run_construct
        return call(*args, **kwargs)

    def __setattr__(self, name: str, value: Any) -> None:
        state = self.__dict__
        if name in ("_params", "_cells"):
            raise AttributeError(f"MindSpore keeps a cell's contents in `{name}`; rename it")
        if isinstance(value, ms.Parameter):
            self._register("_params", name, value)
        elif name in state.get("_params", ()) and isinstance(value, ms.Tensor):
            self._params[name].set_data(value)  # what `self.weight += 1` comes to
        elif isinstance(value, ms.nn.Cell):
            self._register("_cells", name, value)
        elif isinstance(value, ms.Tensor) and "_persistent" in vars(value):
            self.register_buffer(name, value, value._persistent)
        elif stores := [s for s in ("_params", "_cells", "_buffers") if name in state.get(s, ())]:
            if value is not None and not (stores == ["_buffers"] and isinstance(value, ms.Tensor)):
                raise TypeError(f"cannot assign a {type(value).__name__} to the member '{name}'")
            self._register(stores[0], name, value)
        else:
            object.__setattr__(self, name, value)
        if name == "forward":
            state["construct"] = value

    def __delattr__(self, name: str) -> None:
        found = [self.__dict__, self._params, self._buffers, self._cells]
        if not any(name in store for store in found):
            object.__delattr__(self, name)
        for store in found:
            store.pop(name, None)
        if name == "forward":
            self.__dict__.pop("construct", None)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        _copy_tensors([*self.__dict__.values(), *self._buffers.values()], memo)
        memo[id(self)] = twin = ms.nn.Cell.__new__(type(self))
        twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin

    def __setstate__(self, state: Any) -> None:
        ms.nn.Cell.__base__.__setstate__(self, state[0])
        self.__dict__.update(state[1])
        for parameter in self._params.values():
            if parameter is not None:
                parameter.name = None  # a new one: an optimizer refuses two that are equal

    def _register(self, store: str, name: str, value: Any) -> None:
        state = self.__dict__
        if store not in state:
            raise AttributeError(f"cannot assign '{name}' before Module.__init__() is called")
        if not name or "." in name:
            raise KeyError(f"a member's name must not be empty or hold a dot, as '{name}' does")
        for other in {"_params", "_cells", "_buffers"} - {store}:
            state[other].pop(name, None)
        state.pop(name, None)
        state[store][name] = value
        if hasattr(Module, name):
            state[name] = value  # or a method such as `cells` would hide it

    @property
    def _parameters(self) -> Any:
        return self._params

    @property
    def _forward_hooks(self) -> Any:
        return self._forward_hook

    @property
    def _forward_pre_hooks(self) -> Any:
        return self._forward_pre_hook

    @property
    def _modules(self) -> Any:
        return self._cells

    @_modules.setter
    def _modules(self, modules: Any) -> None:
        self.__dict__["_cells"] = modules

    def add_module(self, name: str, module: Any) -> None:
        self._register("_cells", name, module)

    register_module = add_module

    def register_parameter(self, name: str, param: Any) -> None:
        self._register("_params", name, param)

    def register_buffer(self, name: str, tensor: Any, persistent: bool = True) -> None:
        self._register("_buffers", name, tensor)
        unsaved = self._non_persistent_buffers_set
        (unsaved.discard if persistent else unsaved.add)(name)

    def get_submodule(self, target: str) -> Any:
        return self.get_sub_cell(target)

    def set_submodule(self, target: str, module: Any, strict: bool = False) -> None:
        if strict:
            self.get_sub_cell(target)
        path, _, name = target.rpartition(".")
        setattr(self.get_sub_cell(path), name, module)

    def get_parameter(self, target: str) -> Any:
        path, _, name = target.rpartition(".")
        found = getattr(self.get_sub_cell(path), name)
        if not isinstance(found, ms.Parameter):
            raise AttributeError(f"`{target}` is not a parameter")
        return found

    def named_modules(
        self, memo: Any = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        return _named_cells(self, prefix, set() if memo is None else memo, remove_duplicate)

    def modules(self, remove_duplicate: bool = True) -> Iterator[Any]:
        return (cell for _, cell in self.named_modules(remove_duplicate=remove_duplicate))

    def named_children(self) -> Iterator[tuple[str, Any]]:
        return iter(self.name_cells().items())

    def children(self) -> Iterator[Any]:
        return (cell for _, cell in self.named_children())

    def named_parameters(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        return _named_tensors(self, "_params", prefix, recurse, remove_duplicate)

    def parameters(self, recurse: bool = True) -> Iterator[Any]:
        return (parameter for _, parameter in self.named_parameters(recurse=recurse))

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        return _named_tensors(self, "_buffers", prefix, recurse, remove_duplicate)

    def apply(self, fn: Callable[[Any], Any]) -> Any:
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

    def train(self, mode: bool = True) -> Any:
        if not isinstance(mode, bool):
            raise ValueError(f"the mode must be True or False, not {mode!r}")
        self.training = mode
        for child in self.children():
            child.set_train(mode)
        return self

    def eval(self) -> Any:
        return self.train(False)

    def set_train(self, mode: bool = True) -> Any:
        return self.train(mode)

    def requires_grad_(self, requires_grad: bool = True) -> Any:
        for parameter in self.parameters():
            parameter.requires_grad = bool(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        for parameter in self.parameters():
            gradient = getattr(parameter, "grad", None)
            parameter.grad = (
                None if set_to_none or gradient is None else ms.ops.zeros_like(gradient)
            )

    def _apply(self, fn: Callable[[Any], Any], recurse: bool = True) -> Any:
        for child in self.children() if recurse else ():
            child._apply(fn)
        for parameter in self._params.values():
            if parameter is not None and (new := fn(old := parameter.data)) is not old:
                parameter.data = new
                if getattr(parameter, "grad", None) is not None:
                    parameter.grad = fn(parameter.grad)
        self._buffers.update({k: fn(v) for k, v in self._buffers.items() if v is not None})
        return self

    def to(self, *args: Any, **kwargs: Any) -> Any:
        """Take only the dtype: `ms.set_device` chooses the device for the whole process."""
        given = [v.dtype if isinstance(v, ms.Tensor) else v for v in (*args, *kwargs.values())]
        dtype = next((value for value in given if isinstance(value, ms.Type)), None)

        def cast(tensor: ms.Tensor) -> ms.Tensor:
            is_cast = tensor.is_floating_point() or tensor.is_complex()
            return tensor.astype(dtype) if is_cast and dtype not in (None, tensor.dtype) else tensor

        return self._apply(cast)

    def to_empty(self, *, device: Any, recurse: bool = True) -> Any:
        return self

    def cuda(self, device: Any = None) -> Any:
        return self.to()

    def cpu(self) -> Any:
        return self.to()

    def float(self) -> Any:
        return self.to(ms.float32)

    def double(self) -> Any:
        return self.to(ms.float64)

    def half(self) -> Any:
        return self.to(ms.float16)

    def bfloat16(self) -> Any:
        return self.to(ms.bfloat16)

    def type(self, dst_type: Any) -> Any:
        return self._apply(lambda tensor: tensor.astype(dst_type))

    def state_dict(self, *args: Any, destination: Any = None, **kwargs: Any) -> Any:
        if destination is None and (not args or args[0] is None):
            destination = _StateDict()
            vars(destination)["_metadata"] = collections.OrderedDict()
        return super().state_dict(*args, destination=destination, **kwargs)

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        super()._save_to_state_dict(destination, prefix, keep_vars)
        getattr(destination, "_metadata", {}).get(prefix[:-1], {})["version"] = self._version
        for name, parameter in self._params.items():
            if parameter is not None and not keep_vars:
                destination[prefix + name] = parameter.data

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> Any:
        for store in ("_params", "_buffers") if assign else ():
            for name, tensor in _named_tensors(self, store, "", True, True):
                if name in state_dict and state_dict[name].shape == tensor.shape:
                    tensor.data = state_dict[name].data  # takes its dtype too
        return super().load_state_dict(state_dict, strict)

    def extra_repr(self) -> str:
        return ""

    def extend_repr(self) -> str:
        return self.extra_repr()


def _settings(cls: Any) -> Any:
    """Make a layer's annotated names its arguments and attributes, as in a dataclass."""
    fill = dataclasses.dataclass(eq=False, repr=False, match_args=False)(cls).__init__
    names = [field.name for field in dataclasses.fields(cls)]
    for name in vars(cls).keys() & names:
        delattr(cls, name)  # a default would hide a buffer of that name

    @functools.wraps(fill)
    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        Module.__init__(self)
        fill(self, *args, **kwargs)

    cls.__init__ = __init__
    cls.extra_repr = lambda self: _described(self, " ".join(names))
    return cls


def _described(layer: Any, names: str) -> str:
    """List those of the attributes that the layer has, for printing."""
    return ", ".join(f"{name}={vars(layer)[name]}" for name in names.split() if name in vars(layer))


def Buffer(data: Any = None, *, persistent: bool = True) -> ms.Tensor:
    """Mark a tensor, so that a `Module` registers it when it is assigned."""
    tensor = ms.Tensor([], ms.float32) if data is None else data.data
    tensor._persistent = persistent
    return tensor


def new_parameter(data: Any = None, requires_grad: bool = True) -> ms.Parameter:
    """Takes torch's arguments, of which `data` may be left out."""
    values = ms.Tensor([], ms.float32) if data is None else data.data
    return ms.Parameter(values, requires_grad=requires_grad)
