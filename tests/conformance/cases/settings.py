"""Random state, global settings and the compiler's functions. Each case undoes what it sets."""

from tests.conformance.inputs import case

SWITCHES = [
    ("set_warn_always", "is_warn_always_enabled"),
    ("set_autocast_cache_enabled", "is_autocast_cache_enabled"),
    ("backends.mha.set_fastpath_enabled", "backends.mha.get_fastpath_enabled"),
    (
        "backends.cuda.allow_fp16_bf16_reduction_math_sdp",
        "backends.cuda.fp16_bf16_reduction_math_sdp_allowed",
    ),
    *(
        (f"backends.cuda.enable_{kernel}_sdp", f"backends.cuda.{kernel}_sdp_enabled")
        for kernel in ("flash", "math", "mem_efficient", "cudnn")
    ),
]

CASES = [
    case("""
        torch.manual_seed(5)
        state = torch.get_rng_state()
        first = torch.rand(3)
        is_moved = state.tolist() != torch.get_rng_state().tolist()
        is_reported = torch.seed() == torch.initial_seed()
        torch.set_rng_state(state.clone())
        torch.equal(first, torch.rand(3)), state.dtype, is_moved, is_reported, torch.initial_seed()
    """),
    *(
        case(f"""
            with torch.random.fork_rng({arguments}):
                first = torch.rand(3)
            torch.equal(first, torch.rand(3))
        """)
        for arguments in ("", "[], False, 'caller', 'gpus', 'cuda'")
    ),
    case("""
        torch.default_generator.manual_seed(3)
        first = torch.rand(3, generator=torch.default_generator)
        torch.manual_seed(3)
        torch.equal(first, torch.rand(3)), torch.thread_safe_generator()
    """),
    *(
        case(f"""
            before = torch.{getter}()
            torch.{setter}(not before)
            after = torch.{getter}()
            torch.{setter}(before)
            before, after
        """)
        for setter, getter in SWITCHES
    ),
    case("""
        with torch.backends.cuda.sdp_kernel(False, False, False, False):
            inside = torch.backends.cuda.flash_sdp_enabled()
        inside, torch.backends.cuda.math_sdp_enabled()
    """),
    case("""
        with torch.autograd.set_multithreading_enabled(False):
            inside = torch.autograd.is_multithreading_enabled()
        inside, torch.autograd.is_multithreading_enabled(), torch.autograd.is_view_replay_enabled()
    """),
    case("""
        with torch.autograd.set_detect_anomaly(False, False):
            inside = torch.is_anomaly_check_nan_enabled()
        torch.set_anomaly_enabled(False, False)
        between = torch.is_anomaly_check_nan_enabled()
        torch.set_anomaly_enabled(False)
        inside, between, torch.is_anomaly_enabled(), torch.is_anomaly_check_nan_enabled()
    """),
    case(
        """
        with torch.autograd.detect_anomaly():
            assert torch.is_anomaly_enabled()
        assert not torch.is_anomaly_enabled()
        with torch.inference_mode():
            assert torch.is_inference_mode_enabled()
        torch.set_deterministic_debug_mode('warn')
        assert torch.get_deterministic_debug_mode() == 1
        torch.use_deterministic_algorithms(False)
        """,
        expect="review",
    ),
    case("""
        torch.use_deterministic_algorithms(False, warn_only=True)
        warns = torch.is_deterministic_algorithms_warn_only_enabled()
        torch.set_deterministic_debug_mode('default')
        warns, torch.are_deterministic_algorithms_enabled(), torch.get_deterministic_debug_mode()
    """),
    case("""
        torch.set_float32_matmul_precision('high')
        precision = torch.get_float32_matmul_precision()
        precision
    """),
    case("""
        torch.init_num_threads()
        torch.set_num_threads(2)
        count = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            torch.set_num_interop_threads(1)
        except RuntimeError:  # torch allows it once in a process
            pass
        torch.set_flush_denormal(False)
        torch.clear_autocast_cache()
        count, torch.get_num_interop_threads() > 0
    """),
    case("torch.set_default_dtype(torch.float32); torch.ones(2)"),
    case(
        "torch.set_default_dtype(torch.float64); assert torch.ones(2).dtype == torch.float64",
        expect="review",
    ),
    case("torch.set_default_tensor_type('torch.FloatTensor'); torch.ones(2)"),
    case(
        "torch.set_default_tensor_type(torch.DoubleTensor); assert torch.ones(2).itemsize == 8",
        expect="review",
    ),
    case("""
        torch.set_default_device('cpu')
        device = torch.get_default_device()
        torch.set_default_device(None)
        device, torch.get_device(x)
    """),
    case("""
        torch.set_printoptions(2, 500, 2, 100, sci_mode=False)
        text = str(torch.tensor([1.23456]))
        torch.set_printoptions(threshold=float('inf'))
        whole = str(torch.zeros(2000))
        torch.set_printoptions(profile='default')
        '1.23]' in text, '...' in whole, '...' in str(torch.zeros(2000))
    """),
    case("torch.is_autocast_enabled(), torch.is_autocast_enabled('cuda')"),
    case("torch.get_autocast_gpu_dtype(), torch.get_autocast_dtype('cuda')"),
    case("""
        @torch.compile(
            fullgraph=True, dynamic=True, backend='eager', mode='default', name='twice',
            disable=True, recompile_limit=2, isolate_recompiles=True,
        )
        def twice(a):
            return a * 2

        @torch.compile(options={}, disable=True)
        def thrice(a):
            return a * 3

        twice(x), thrice(x)
    """),
    case("torch.compile(same_weights(nn.Linear(3, 2)), disable=True)(x)"),
    case("m = same_weights(nn.Linear(3, 2)); m.compile(disable=True); m(x)"),
    case("m = opaque(same_weights(nn.Linear(3, 2))); m.compile(disable=True); m(x)"),
    case("import re; opaque(re).compile('a+').pattern"),
    case("torch.cond(off, lambda a: a + 1, lambda a: a * 2, (x,))"),
    case(
        "torch.while_loop(lambda n, a: n < 4, lambda n, a: (n + 1, a * 2), (two, frozen))",
        respell=False,
    ),
    case("torch.sym_max(1, 2), torch.sym_max(1, 0.5), torch.sym_min(1, 2), torch.sym_min(1, 2.5)"),
    case("torch.sym_int(-2.5), torch.sym_float(2), torch.sym_not(off), torch.sym_sqrt(2)"),
    case("torch.sym_ite(off, 1, 2), torch.sym_sum([1, 2]), torch.sym_fresh_size(3)"),
    *(
        case(f"""
            is_refused = False
            torch.{name}(4, min=1, max=5)
            try:
                torch.{name}(6, max=5)
            except RuntimeError:
                is_refused = True
            is_refused
        """)
        for name in ("sym_constrain_range", "sym_constrain_range_for_size")
    ),
]
