"""TorchScript, fx, Dynamo, type aliases and other things that only a compiler looks at."""

from tests.conformance.case import floats, using

case = using(x=floats(3, 2))

DECORATORS = """
    jit.unused jit.export jit.ignore jit.ignore() jit.script_if_tracing jit._script_if_tracing
    compiler.disable compiler.disable(recursive=False,reason='slow') compiler.allow_in_graph
    compiler.assume_constant_result _dynamo.disable _dynamo.disable(recursive=False)
    _dynamo.allow_in_graph
""".split()
QUESTIONS = """
    jit.is_scripting jit.is_tracing onnx.is_in_onnx_export compiler.is_compiling
    compiler.is_dynamo_compiling compiler.is_exporting _dynamo.is_compiling _C._get_tracing_state
    fx._symbolic_trace.is_fx_tracing
""".split()
SETTINGS = [
    f"torch._dynamo.config.{name}"
    for name in """
    cache_size_limit recompile_limit accumulated_cache_size_limit suppress_errors verbose
    capture_scalar_outputs capture_dynamic_output_shape_ops optimize_ddp automatic_dynamic_shapes
    """.split()
] + [
    f"torch._inductor.config.{name}"
    for name in "coordinate_descent_tuning fx_graph_cache conv_1x1_as_mm epilogue_fusion".split()
]
DEFAULTS = [8, 8, 256, False, False, False, False, True, True, False, True, False, True]
SWITCHES = """
    set_profiling_executor(True) set_profiling_mode(True) override_can_fuse_on_cpu(False)
    override_can_fuse_on_gpu(True) set_texpr_fuser_enabled(True) set_nvfuser_enabled(False)
""".split()
SIZES = """
    _size_any_t _size_1_t _size_2_t _size_3_t _size_4_t _size_5_t _size_6_t _size_any_opt_t
    _size_2_opt_t _size_3_opt_t _ratio_any_t _ratio_2_t _ratio_3_t
""".split()
ALIASES = [
    *(f"torch.nn.common_types.{name}" for name in SIZES),
    *(
        f"torch.types.{name}"
        for name in "Device Number _bool _device _dtype _float _int _size".split()
    ),
    *(f"torch.jit.annotations.BroadcastingList{n}[int]" for n in (1, 2, 3)),
]
KERNELS = "ERROR MATH FLASH_ATTENTION EFFICIENT_ATTENTION CUDNN_ATTENTION OVERRIDEABLE".split()

CASES = [
    *(case(f"@torch.{name}\ndef twice(t):\n    return t * 2\ntwice(x)") for name in DECORATORS),
    *(
        case(f"torch.{name}(lambda t: t * 2)(x)")
        for name in DECORATORS
        if not name.endswith((")", "ignore"))
    ),
    case("""
        def twice(t):
            return t * 2
        torch.jit.ignore(twice)(x), torch.compiler.disable(recursive=False)(twice)(x)
    """),
    case(", ".join(f"torch.{name}()" for name in QUESTIONS)),
    case("ask = torch.jit.is_scripting; x * 2 if opaque(ask)() else x"),
    case(
        "\n".join(f"{name} = {value}" for name, value in zip(SETTINGS, DEFAULTS, strict=True))
        + "\nx"
    ),
    case("\n".join(f"torch._C._jit_{call}" for call in SWITCHES) + "\nx"),
    case("""
        torch._C._log_api_usage_once('model')
        torch._dynamo.mark_dynamic(x, 0)
        torch._dynamo.maybe_mark_dynamic(x, 1)
        torch._dynamo.graph_break()
        torch._dynamo.reset()
        torch.compiler.reset()
        torch.compiler.cudagraph_mark_step_begin()
        with torch.jit.optimized_execution(False), torch.jit.fuser('none'):
            y = x * 2
        y
    """),
    case(
        "import typing\ndef scaled(t, "
        + ", ".join(f"a{i}: typing.Optional[{name}] = 2" for i, name in enumerate(ALIASES))
        + "):\n    return t * a0\nscaled(x), isinstance(x.dtype, torch.types._dtype)"
    ),
    case("""
        from torch.jit import Final
        from torch.jit.annotations import Any, Dict, List, Optional, Tuple, Union

        class Scale(nn.Module):
            __constants__ = ['factor']
            factor: Final[int]
            offset: torch.jit.Final[float] = 0.5

            def __init__(self):
                super().__init__()
                self.factor = 2

            def forward(self, t: Union[Any, int]) -> Tuple[List[Any], Optional[Dict[str, int]]]:
                parts = torch.jit.annotate(List[torch.Tensor], [])
                parts.append(t * self.factor + self.offset)
                return parts, None

        Scale()(x)
    """),
    case("""
        from typing import Dict, List, Optional, Tuple
        kinds = List[torch.Tensor], Tuple[int, str], Dict[str, int], Optional[int], (int, str)
        values = [x], [x, 1], (1, 'a'), (1,), {'a': 1}, {1: 1}, None, 3, x
        [[torch.jit.isinstance(value, kind) for kind in kinds] for value in values]
    """),
    case("@torch.jit.script\ndef twice(t):\n    return t * 2\ntwice(x)"),
    case(
        "twice(x), thrice(x), Doubler()(x), Shifter()(x), half(x)",
        top="""
        import torch.fx

        torch.fx.wrap('len')

        @torch.fx.wrap
        def twice(t):
            return t * 2

        thrice = torch.fx.wrap(lambda t: t * 3)

        class Doubler(torch.jit.ScriptModule):
            @torch.jit.script_method
            def forward(self, t):
                return t * 2

        class Shifter(nn.Module):
            @torch.jit._overload_method
            def forward(self, t: int) -> int:
                pass

            def forward(self, t):
                return t + 1

        @torch.jit._overload
        def half(t: float) -> float:
            pass

        def half(t):
            return t / 2
        """,
    ),
    case("torch.jit.wait(torch.jit.fork(lambda a, b: a * b, x, b=2))"),
    case("m = torch.jit.script(same_weights(nn.Linear(2, 2))); m(x), m.weight"),
    case("torch.jit.script(nn.Tanh()).save('model.pt')", expect="none"),
    case("torch.jit.trace(same_weights(nn.Linear(2, 2)), x)(x)", expect="review"),
    case("torch.jit.freeze(torch.jit.script(nn.Tanh().eval()))(x)", expect="review"),
    case("""
        import warnings
        with warnings.catch_warnings(record=True) as seen:
            warnings.simplefilter('always')
            warnings.filterwarnings('ignore', category=torch.jit.TracerWarning)
            warnings.warn('kept')
        len(seen), isinstance(nn.Tanh(), torch.jit.ScriptModule), isinstance(x, torch.fx.Proxy)
    """),
    case("""
        model = same_weights(nn.Sequential(nn.Linear(2, 2), nn.Dropout()))
        model.note = 1
        fast = torch.compile(model, backend='eager')
        fast.note += 1
        fast.eval()
        fast(x), list(fast.state_dict()), fast._orig_mod is model, model.note, fast.training
    """),
    case("torch.compiler.compile(disable=True)(lambda t: t * 2)(x)"),
    case("""
        from torch.overrides import handle_torch_function, has_torch_function
        from torch.overrides import has_torch_function_unary, has_torch_function_variadic

        class Counted:
            @classmethod
            def __torch_function__(cls, func, types, args=(), kwargs=None):
                return func(args)

        asked = has_torch_function((x, x)), has_torch_function_unary(x)
        asked, has_torch_function_variadic(x, x), handle_torch_function(len, [Counted()], 1, 2)
    """),
    case("""
        def fails(check):
            try:
                check()
            except RuntimeError as error:
                return 'odd' in str(error)

        [
            fails(lambda: torch._check(True)),
            fails(lambda: torch._check(False, lambda: 'odd')),
            fails(lambda: torch._assert_async(torch.tensor(-1.0))),
            fails(lambda: torch._assert_async(torch.tensor(False), 'odd')),
        ]
    """),
    case(
        "from torch.onnx import operators\ntorch._shape_as_tensor(x), operators.shape_as_tensor(x)"
    ),
    case("""
        from torch.nn.attention import SDPBackend, sdpa_kernel
        q = x[None, None]
        with sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.MATH], set_priority=True):
            y = F.scaled_dot_product_attention(q, q, q)
        y, isinstance(SDPBackend.MATH, SDPBackend)
    """),
    case(f"[k.value for k in ({', '.join(f'nn.attention.SDPBackend.{k}' for k in KERNELS)})]"),
    case("""
        import collections
        from torch.utils._pytree import TreeSpec, tree_flatten, tree_leaves, tree_map
        from torch.utils._pytree import tree_unflatten
        Pair = collections.namedtuple('Pair', 'a b')
        tree = {'z': [x, (1, None)], 'a': Pair('text', {})}
        leaves, spec = tree_flatten(tree)
        sums = tree_map(lambda a, b: a + b, {'p': 1, 'q': [2]}, {'q': [x], 'p': 3})
        lists = tree_leaves(tree, lambda item: isinstance(item, list))
        leaves, tree_unflatten(leaves[::-1], spec), sums, lists, isinstance(spec, TreeSpec)
    """),
    case("torch.quantization.DeQuantStub()(torch.ao.quantization.QuantStub(None)(x))"),
    case("""
        @torch.profiler.record_function('outer')
        def twice(t):
            with torch.autograd.profiler.record_function('inner', 'details'):
                return t * 2
        twice(x)
    """),
    case("""
        import torch.backends.opt_einsum
        torch.backends.opt_einsum.enabled = False
        torch.backends.opt_einsum.strategy = None
        x
    """),
    case("torch._dynamo.disable(recursive=False)(torch.sin)(x)"),
    case("torch.jit.ignore(drop=False, drop_on_export=None)(lambda t: t * 2)(x)"),
    case("torch.jit.script(nn.Tanh(), None, 1, None, None)(x)"),
    case("torch.compiler.compile(torch.sin, disable=True)(x)"),
    case("torch.ao.quantization.DeQuantStub(qconfig=0)(x)"),
    case("torch.jit.ScriptModule().training"),
    case("w = torch.jit.TracerWarning('a'); str(w), isinstance(w, torch.jit.TracerWarning)"),
    case("nn.attention.SDPBackend(1) == nn.attention.SDPBackend(value=1)"),
    case("""
        from torch.utils._pytree import tree_flatten, tree_map
        whole = lambda item: isinstance(item, tuple)
        tree_flatten([(1, 2)], whole)[0], tree_map(len, [(1, 2)], is_leaf=whole)
    """),
]
