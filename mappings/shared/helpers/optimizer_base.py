"""The base of every optimizer, users' own included: groups, state, hooks and checkpoints."""

import collections
import copy
import functools
import warnings
from collections.abc import Callable
from typing import Any

import framework

from .target import (
    _FRAMEWORK,
    _beside,
    _clear_gradient,
    _grad_mode,
    _is_leaf,
    _NativeOptimizer,
    _run_update,
    _scale_by,
)


class _RequiredOption:
    """The type of a default that each parameter group must replace."""

    def __repr__(self) -> str:
        return "<required parameter>"


required = _RequiredOption()


class _OptimizerHook:
    """A hook in a list, which `remove` or the end of a `with` block takes out again."""

    shared: dict[str, list[Any]] = {"before step": [], "after step": []}  # for all optimizers

    def __init__(self, hooks: list[Any], hook: Callable[..., Any], prepend: bool = False) -> None:
        self.hooks, self.run = hooks, hook
        hooks.insert(0 if prepend else len(hooks), self)

    def remove(self) -> None:
        if self in self.hooks:
            self.hooks.remove(self)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: Any) -> None:
        self.remove()


def register_optimizer_step_pre_hook(hook: Callable[..., Any]) -> _OptimizerHook:
    """Run a function before the step of any optimizer."""
    return _OptimizerHook(_OptimizerHook.shared["before step"], hook)


def register_optimizer_step_post_hook(hook: Callable[..., Any]) -> _OptimizerHook:
    """Run a function after the step of any optimizer."""
    return _OptimizerHook(_OptimizerHook.shared["after step"], hook)


def _with_step_hooks(step: Callable[..., Any]) -> Callable[..., Any]:
    """Surround a `step` with the hooks, except where a subclass calls it through `super()`."""

    @functools.wraps(step)
    def run(*args: Any, **kwargs: Any) -> Any:
        optimizer, shared = args[0], _OptimizerHook.shared
        if type(optimizer).step is not run:
            return step(*args, **kwargs)
        for hook in shared["before step"] + optimizer._hooks_of("before step"):
            args, kwargs = hook.run(optimizer, args, kwargs) or (args, kwargs)
        result = step(*args, **kwargs)
        for hook in optimizer._hooks_of("after step") + shared["after step"]:
            hook.run(optimizer, args, kwargs)
        return result

    vars(run)["hooked"] = True
    return run


def _state_for(param: framework.Tensor, saved: Any) -> Any:
    """Give saved state the dtype and the place of its parameter; step counts stay as they are."""
    if isinstance(saved, framework.Tensor):
        return _beside(param, saved, param.dtype if param.is_floating_point() else saved.dtype)
    if isinstance(saved, dict):
        return {k: v if k == "step" else _state_for(param, v) for k, v in saved.items()}
    if isinstance(saved, list | tuple | collections.deque):
        return type(saved)(_state_for(param, item) for item in saved)
    return saved


class Optimizer(_NativeOptimizer):
    """Has torch's `param_groups`, `state` and state dict."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "step" in vars(cls) or not hasattr(cls.step, "hooked"):
            cls.step = _with_step_hooks(cls.step)  # type: ignore[method-assign]

    def __init__(self, params: Any, defaults: dict[str, Any]) -> None:
        if isinstance(params, framework.Tensor):
            raise TypeError("params must be an iterable of tensors or of dicts, not one tensor")
        self.defaults = defaults
        self.state: dict[Any, Any] = collections.defaultdict(dict)
        self.param_groups: list[dict[str, Any]] = []
        items = list(params)
        if not items:
            raise ValueError("optimizer got an empty parameter list")
        for group in items if isinstance(items[0], dict) else [{"params": items}]:
            self.add_param_group(group)

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        if not isinstance(param_group, dict):
            raise TypeError(f"a parameter group must be a dict, not {type(param_group).__name__}")
        params = param_group["params"]
        if isinstance(params, set):
            raise TypeError("the parameters must be in a list: a set's order varies between runs")
        params = [params] if isinstance(params, framework.Tensor) else list(params)
        if params and all(isinstance(item, tuple) for item in params):
            param_group["param_names"] = [name for name, _ in params]
            params = [param for _, param in params]
        taken = {id(param) for group in self.param_groups for param in group["params"]}
        for param in params:
            if not isinstance(param, framework.Tensor):
                raise TypeError(f"only tensors can be optimized, not {type(param).__name__}")
            if not _is_leaf(param):
                raise ValueError("can't optimize a non-leaf Tensor")
            if id(param) in taken:
                raise ValueError("some parameters appear in more than one parameter group")
        if len(set(map(id, params))) < len(params):
            warnings.warn("a parameter is listed twice, so each step moves it twice", stacklevel=3)
        param_group["params"] = params
        for name, default in self.defaults.items():
            if param_group.setdefault(name, default) is required:
                raise ValueError(f"a parameter group lacks the required option {name}")
        self.param_groups.append(param_group)

    def step(self, closure: Any = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define step()")

    def zero_grad(self, set_to_none: bool = True) -> None:
        for group in self.param_groups:
            for param in group["params"]:
                if getattr(param, "grad", None) is not None:
                    _clear_gradient(param, set_to_none)

    def state_dict(self) -> dict[str, Any]:
        for hook in self._hooks_of("before save"):
            hook.run(self)
        numbers: dict[int, int] = {}
        for number, param in enumerate(p for group in self.param_groups for p in group["params"]):
            numbers.setdefault(id(param), number)
        saved = {
            "state": {
                numbers[id(key)] if isinstance(key, framework.Tensor) else key: value
                for key, value in self.state.items()
            },
            "param_groups": [
                {**group, "params": [numbers[id(param)] for param in group["params"]]}
                for group in self.param_groups
            ],
        }
        for hook in self._hooks_of("after save"):
            saved = hook.run(self, saved) or saved
        return saved

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        saved = dict(state_dict)
        for hook in self._hooks_of("before load"):
            saved = hook.run(self, saved) or saved
        groups = copy.deepcopy(saved["param_groups"])
        found, wanted = ([len(g["params"]) for g in side] for side in (groups, self.param_groups))
        if found != wanted:
            raise ValueError(f"the saved groups have {found} parameters, the optimizer's {wanted}")
        params: dict[int, framework.Tensor] = {}
        for group, own in zip(groups, self.param_groups, strict=True):
            params.update(zip(group["params"], own["params"], strict=True))
            group["params"] = own["params"]
            if "param_names" in own:
                group.setdefault("param_names", own["param_names"])
        state: dict[Any, Any] = collections.defaultdict(dict)
        for key, value in saved["state"].items():
            state[params.get(key, key)] = _state_for(params[key], value) if key in params else value
        self.__setstate__({"state": state, "param_groups": groups})
        for hook in self._hooks_of("after load"):
            hook.run(self)

    def __getstate__(self) -> dict[str, Any]:
        return {"defaults": self.defaults, "state": self.state, "param_groups": self.param_groups}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.defaults.setdefault("differentiable", False)

    def __repr__(self) -> str:
        lines = [f"{type(self).__name__} ("]
        for number, group in enumerate(self.param_groups):
            lines += [""] * (number > 0) + [f"Parameter Group {number}"]
            lines += [f"    {name}: {group[name]}" for name in sorted(group) if name != "params"]
        return "\n".join([*lines, ")"])

    def _hooks_of(self, event: str) -> list[_OptimizerHook]:
        # Made on demand, since wrappers such as Lookahead do not call __init__.
        return self.__dict__.setdefault("_event_hooks", {}).setdefault(event, [])

    def register_step_pre_hook(self, hook: Any) -> _OptimizerHook:
        return _OptimizerHook(self._hooks_of("before step"), hook)

    def register_step_post_hook(self, hook: Any) -> _OptimizerHook:
        return _OptimizerHook(self._hooks_of("after step"), hook)

    def register_state_dict_pre_hook(self, hook: Any, prepend: bool = False) -> _OptimizerHook:
        return _OptimizerHook(self._hooks_of("before save"), hook, prepend)

    def register_state_dict_post_hook(self, hook: Any, prepend: bool = False) -> _OptimizerHook:
        return _OptimizerHook(self._hooks_of("after save"), hook, prepend)

    def register_load_state_dict_pre_hook(self, hook: Any, prepend: bool = False) -> _OptimizerHook:
        return _OptimizerHook(self._hooks_of("before load"), hook, prepend)

    def register_load_state_dict_post_hook(
        self, hook: Any, prepend: bool = False
    ) -> _OptimizerHook:
        return _OptimizerHook(self._hooks_of("after load"), hook, prepend)

    @staticmethod
    def _group_tensors_by_device_and_dtype(tensorlistlist: Any, with_indices: bool = False) -> Any:
        """Give one group: the ports of the `_foreach` functions take any mixture."""
        indices = list(range(len(tensorlistlist[0]))) if with_indices else []
        return {(None, None): ([list(tensors) for tensors in tensorlistlist], indices)}

    def _accelerator_graph_capture_health_check(self) -> None:
        """Copies of torch's optimizers call this; no port captures a CUDA graph."""

    _cuda_graph_capture_health_check = _accelerator_graph_capture_health_check


def _python_numbers(value: Any) -> Any:
    """Turn tensors and NumPy scalars, also in a pair such as `betas`, into Python's numbers."""
    if isinstance(value, tuple | list):
        return [_python_numbers(item) for item in value]
    return value.item() if hasattr(value, "item") and getattr(value, "size", 0) == 1 else value


def _decayed_gradient(
    param: framework.Tensor, grad: framework.Tensor, group: dict[str, Any]
) -> Any:
    """Apply weight decay: to the parameter where it is decoupled, and else to the gradient."""
    if not group["weight_decay"]:
        return grad
    if group.get("decoupled_weight_decay"):
        _scale_by(param, 1 - group["lr"] * group["weight_decay"])
        return grad
    return grad + param * group["weight_decay"]


class _StockOptimizer(Optimizer):
    """An optimizer that moves each parameter on its own; it takes its constructor's `locals()`."""

    _update_parameter: Callable[..., None]

    def __init__(self, arguments: dict[str, Any]) -> None:
        defaults = {k: v for k, v in arguments.items() if k not in ("self", "params", "__class__")}
        for name in ("lr", "eps", "weight_decay", "momentum", "alpha", "lr_decay", "rho"):
            if isinstance(defaults.get(name), str):
                raise TypeError(f"{name} must be a number, not the string {defaults[name]!r}")
            if isinstance(defaults.get(name), int | float) and not defaults[name] >= 0:
                raise ValueError(f"{name} must not be negative, but is {defaults[name]}")
        if not all(0 <= beta < 1 for beta in defaults.get("betas", ())):
            raise ValueError(f"betas must be in [0, 1), but are {defaults['betas']}")
        if defaults.get("differentiable"):
            raise NotImplementedError(
                f"{_FRAMEWORK} cannot differentiate through an optimizer's step"
            )
        Optimizer.__init__(self, arguments["params"], defaults)

    def step(self, closure: Any = None) -> Any:
        with _grad_mode(True):
            loss = None if closure is None else closure()
        with _grad_mode(False):
            for group in self.param_groups:
                # An old checkpoint lacks the newer options.
                options = {**self.defaults, **group, "params": None}
                options = {name: _python_numbers(value) for name, value in options.items()}
                for param in group["params"]:
                    if getattr(param, "grad", None) is not None:
                        self._move(param, param.grad, self.state[param], options)
                        if not self.state[param]:
                            del self.state[param]
        return loss

    @classmethod
    def _move(cls, param: Any, grad: Any, state: dict[str, Any], options: dict[str, Any]) -> None:
        _run_update(cls._update_parameter, param, grad, state, options)


def use_grad_for_differentiable(func: Callable[..., Any]) -> Callable[..., Any]:
    """Run a user's `step` with gradients only where the optimizer is `differentiable`."""

    @functools.wraps(func)
    def run(self: Any, *args: Any, **kwargs: Any) -> Any:
        with _grad_mode(bool(self.defaults["differentiable"])):
            return func(self, *args, **kwargs)

    return run


def default_to_fused_or_foreach(
    params: Any, differentiable: bool, use_fused: bool = False
) -> tuple[bool, bool]:
    """Choose the plain loop, since there are no kernels over lists of tensors."""
    return False, False


def option_value(x: Any) -> Any:
    """Read an option that may be a number or a tensor."""
    return x.item() if isinstance(x, framework.Tensor) else x
