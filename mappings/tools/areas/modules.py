"""The compilers' names, type aliases, and the private parts of torch.nn that models lean on."""

import inspect
from typing import Any

import torch

MODULES = "torch.compiler torch.func"

PRIVATE = {
    "torch.nn.modules.batchnorm": "_NormBase",
    "torch.nn.modules.conv": "_ConvTransposeNd",
    "torch.nn.modules.dropout": "_DropoutNd",
    "torch.nn.modules.instancenorm": "_InstanceNorm",
    "torch.nn.modules.module": "_IncompatibleKeys",
    "torch.nn.modules.transformer": "_get_activation_fn _get_clones",
    "torch.nn.modules.utils": "_reverse_repeat_tuple",
    "torch.jit": "_overload _overload_method _script_if_tracing",
}

FILES = {
    f"torch.{name}": "export" for name in "compiler fx. _dynamo _inductor _jit_internal".split()
}

RESULTS = {"torch.jit.ScriptModule": "torch.jit.script torch.jit.trace"}

_NO_PAGE = {"doc": "torch.html"}


def _named(owner: str, names: str, **entry: Any) -> dict[str, dict[str, Any]]:
    return {f"{owner}.{name}": entry | _NO_PAGE for name in names.split()}


def _functions(owner: str, names: str, signature: str) -> dict[str, dict[str, Any]]:
    return _named(owner, names, kind="function", overloads=[signature])


def _constants(owner: str, names: str) -> dict[str, dict[str, Any]]:
    return _named(owner, names, kind="constant", type="Any")


def _methods(names: str, signature: str) -> dict[str, dict[str, Any]]:
    return _named("torch.nn.Module", names, kind="method", overloads=[signature])


_LOADING = (
    "(state_dict: Any, prefix: str, local_metadata: Any, strict: bool, missing_keys: Any,"
    " unexpected_keys: Any, error_msgs: Any) -> None"
)
_SIZES = "_size_any_t _size_1_t _size_2_t _size_3_t _size_4_t _size_5_t _size_6_t"
_JIT_SWITCHES = """
    _jit_set_profiling_executor _jit_set_profiling_mode _jit_override_can_fuse_on_cpu
    _jit_override_can_fuse_on_gpu _jit_set_texpr_fuser_enabled _jit_set_nvfuser_enabled
"""
_DYNAMO_SETTINGS = """
    cache_size_limit recompile_limit accumulated_cache_size_limit suppress_errors verbose
    capture_scalar_outputs capture_dynamic_output_shape_ops optimize_ddp automatic_dynamic_shapes
"""
_INDUCTOR_SETTINGS = "coordinate_descent_tuning fx_graph_cache conv_1x1_as_mm epilogue_fusion"
_OUTPUT_PADDING = (
    "(input: Tensor, output_size: Any, stride: Any, padding: Any, kernel_size: Any,"
    " num_spatial_dims: int, dilation: Any = None) -> list[int]"
)
_TREE = "tree: Any, is_leaf: Any = None"
_LAYER = {"kind": "class", "base": "torch.nn.Module", "result": "Tensor"}

_PRUNED = "module: Any, name: str"
_SECOND_PATHS = {
    "autograd.variable.Variable": "autograd.Variable",
    "nn.functional._pair": "nn.modules.utils._pair",
    "nn.utils.spectral_norm.remove_spectral_norm": "nn.utils.remove_spectral_norm",
    "nn.utils.spectral_norm.spectral_norm": "nn.utils.spectral_norm",
    "nn.utils.weight_norm.remove_weight_norm": "nn.utils.remove_weight_norm",
    "nn.utils.weight_norm.weight_norm": "nn.utils.weight_norm",
    "quantization.DeQuantStub": "ao.quantization.DeQuantStub",
    "quantization.QuantStub": "ao.quantization.QuantStub",
    **{f"_jit_internal.{name}": f"jit.annotations.{name}" for name in "Dict List Optional".split()},
    # Every layer's is ported alike.
    **{
        f"nn.{name}.extra_repr": "nn.Module.extra_repr"
        for name, cls in vars(torch.nn).items()
        if isinstance(cls, type)
        and issubclass(cls, torch.nn.Module)
        and inspect.getattr_static(cls, "extra_repr") is not torch.nn.Module.extra_repr
    },
}

ENTRIES = {
    **{f"torch.{path}": {"same": f"torch.{first}"} for path, first in _SECOND_PATHS.items()},
    **_named(
        "torch",
        "_C _dynamo _dynamo.config _inductor _inductor.config _jit_internal jit.annotations library"
        " ops ao ao.quantization quantization types nn.common_types onnx.operators utils._pytree"
        " utils.hooks nn.utils.prune",
        kind="module",
    ),
    **_constants("torch.jit", "Final"),
    **_constants("torch.jit.annotations", "Any Dict List Optional Tuple Union"),
    **_constants("torch.jit.annotations", "BroadcastingList1 BroadcastingList2 BroadcastingList3"),
    **_constants("torch.types", "Device Number _bool _device _dtype _float _int _size"),
    **_constants("torch.nn.common_types", f"{_SIZES} _size_any_opt_t _size_2_opt_t _size_3_opt_t"),
    **_constants("torch.nn.common_types", "_ratio_any_t _ratio_2_t _ratio_3_t"),
    **_constants("torch._dynamo.config", _DYNAMO_SETTINGS),
    **_constants("torch._inductor.config", _INDUCTOR_SETTINGS),
    **_functions("torch.fx", "wrap", "(fn_or_name: Any) -> Any"),
    **_functions("torch.fx._symbolic_trace", "is_fx_tracing", "() -> bool"),
    **_named("torch.fx", "Proxy", kind="class", overloads=["(node: Any, tracer: Any = None)"]),
    **_functions("torch._dynamo", "is_compiling", "() -> bool"),
    **_functions("torch._dynamo", "reset graph_break", "() -> None"),
    **_functions("torch._dynamo", "allow_in_graph", "(fn: Any) -> Any"),
    **_functions("torch._dynamo", "disable", "(fn: Any = None, recursive: bool = True) -> Any"),
    **_functions(
        "torch._dynamo", "mark_dynamic maybe_mark_dynamic", "(t: Tensor, index: Any) -> None"
    ),
    **_functions("torch._C", _JIT_SWITCHES, "(enabled: bool, /) -> Any"),
    **_functions("torch._C", "_get_tracing_state", "() -> Any"),
    **_functions("torch._C", "_log_api_usage_once", "(event: str, /) -> None"),
    **_functions("torch", "_check", "(cond: bool, message: Any = None) -> None"),
    **_functions("torch", "_assert_async", "(input: Tensor, assert_msg: str = ...) -> None"),
    **_functions("torch", "_shape_as_tensor", "(input: Tensor) -> Tensor"),
    **_functions("torch.onnx.operators", "shape_as_tensor", "(x: Tensor, /) -> Tensor"),
    **_functions(
        "torch.overrides", "has_torch_function has_torch_function_unary", "(args: Any, /) -> bool"
    ),
    **_functions("torch.overrides", "has_torch_function_variadic", "(*args: Any) -> bool"),
    **_functions(
        "torch.overrides",
        "handle_torch_function",
        "(public_api: Any, relevant_args: Any, *args: Any, **kwargs: Any) -> Any",
    ),
    **_functions("torch.utils._pytree", "tree_flatten tree_leaves", f"({_TREE}) -> Any"),
    **_functions("torch.utils._pytree", "tree_unflatten", "(leaves: Any, treespec: Any) -> Any"),
    **_functions(
        "torch.utils._pytree",
        "tree_map",
        "(func: Any, tree: Any, *rests: Any, is_leaf: Any = None) -> Any",
    ),
    **_named("torch.utils._pytree", "TreeSpec", kind="class", overloads=["(*args: Any)"]),
    **_named("torch.utils.hooks", "RemovableHandle", kind="class", overloads=["(hooks_dict: Any)"]),
    **_named(
        "torch.ao.quantization",
        "QuantStub DeQuantStub",
        **_LAYER,
        overloads=["(qconfig: Any = None)"],
    ),
    **_named(
        "torch.nn.utils.weight_norm",
        "WeightNorm",
        kind="class",
        overloads=["(name: str, dim: Any)"],
    ),
    **_functions("torch.nn.utils.weight_norm.WeightNorm", "apply", f"({_PRUNED}, dim: Any) -> Any"),
    **_functions("torch.nn.utils.prune", "identity remove", f"({_PRUNED}) -> Any"),
    **_functions("torch.nn.utils.prune", "is_pruned", "(module: Any) -> bool"),
    **_functions("torch.nn.utils.prune", "custom_from_mask", f"({_PRUNED}, mask: Tensor) -> Any"),
    **_functions(
        "torch.nn.utils.prune", "random_unstructured", f"({_PRUNED}, amount: float) -> Any"
    ),
    **_functions(
        "torch.nn.utils.prune",
        "l1_unstructured",
        f"({_PRUNED}, amount: float, importance_scores: Any = None) -> Any",
    ),
    **_functions(
        "torch.nn.utils.prune",
        "ln_structured",
        f"({_PRUNED}, amount: float, n: Any, dim: int, importance_scores: Any = None) -> Any",
    ),
    **_functions("torch.autograd", "_is_checkpoint_valid", "() -> bool"),
    **_constants("torch.cuda", "_initialized"),
    **_constants("torch.backends.opt_einsum", "enabled strategy"),
    **_methods("_load_from_state_dict", _LOADING),
    **_methods("_save_to_state_dict", "(destination: Any, prefix: str, keep_vars: bool) -> None"),
    **_methods("_register_state_dict_hook", "(hook: Any) -> Any"),
    **_methods(
        "_register_load_state_dict_pre_hook", "(hook: Any, with_module: bool = False) -> Any"
    ),
    **_methods("_apply", "(fn: Any, recurse: bool = True) -> torch.nn.Module"),
    **{
        f"torch.nn.Conv{n}d._reversed_padding_repeated_twice": _NO_PAGE
        | {"kind": "attribute", "type": "list[int]"}
        for n in (1, 2, 3)
    },
    **{
        f"torch.nn.ConvTranspose{n}d._output_padding": _NO_PAGE
        | {"kind": "method", "overloads": [_OUTPUT_PADDING]}
        for n in (1, 2, 3)
    },
    **_named("torch.nn.Embedding", "_fill_padding_idx_with_zero", kind="method", overloads=["()"]),
    **_named("torch.nn.Module", "_forward_hooks", kind="attribute", type="dict"),
}
