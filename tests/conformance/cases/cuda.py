"""GPU queries, seeds, mixed precision and backend flags, on a machine with no GPU."""

from tests.conformance.tensor_pool import case

MEMORY = "memory_allocated max_memory_allocated memory_reserved max_memory_reserved"
ON_A_DEVICE = """
    set_device synchronize reset_peak_memory_stats get_device_name get_device_capability device
    get_device_properties mem_get_info current_stream get_rng_state reset_max_memory_allocated
    reset_max_memory_cached check_error CudaError
"""
ON_A_GPU = [
    "torch.cuda.init(); torch.cuda.ipc_collect(), torch.cuda.cudart(), torch.cuda.initial_seed()",
    "torch.cuda.is_tf32_supported(), torch.cuda.is_current_stream_capturing()",
    "torch.version.cuda, torch.backends.cudnn.version()",
    "torch.cuda.set_rng_state(pixels, 0), torch.cuda.get_stream_from_external(1, 0)",
    "torch.cuda.nvtx.range_push('a'), torch.cuda.nvtx.range_pop()",
    "torch.cuda.nvtx.range('{}', 1, a=2)",
    """
    start, side = torch.cuda.Event(True, blocking=True), torch.cuda.Stream(0, priority=-1)
    start.record(side), start.query(), start.synchronize(), start.elapsed_time(start), start.wait()
    side.wait_event(start), side.wait_stream(side), side.record_event(start), side.query()
    side.synchronize(), torch.cuda.set_stream(side)
    torch.cuda.stream(side), torch.cuda.StreamContext(side)
    """,
]

CASES = [
    case("""
        device = torch.device('cuda' if torch.cuda.is_available() else 'cpu')
        x.to(device), torch.cuda.device_count()
        """),
    case("torch.mps.is_available(), torch.mtia.is_available(), torch.xpu.is_available()"),
    case("torch.backends.mps.is_available(), torch.backends.mps.is_built()"),
    case("""
        torch.manual_seed(1)
        first = torch.rand(3)
        torch.cuda.manual_seed(1)
        torch.cuda.manual_seed_all(1)
        torch.equal(first, torch.rand(3))
        """),
    case("torch.cuda.empty_cache(), torch.cuda.set_device(-1)"),
    *(case(f"torch.cuda.{name}(), torch.cuda.{name}(0)") for name in MEMORY.split()),
    *(case(f"torch.cuda.{name}(0)", runs=False) for name in ON_A_DEVICE.split()),
    case("torch.cuda.current_device(), torch.cuda.is_bf16_supported(False)", runs=False),
    case("""
        torch.backends.cudnn.benchmark = True
        torch.backends.cudnn.enabled = True
        torch.backends.cudnn.allow_tf32 = True
        torch.backends.cuda.matmul.allow_tf32 = True
        x
        """),
    case("""
        torch.backends.cudnn.deterministic = True
        torch.backends.cudnn.deterministic
        """),
    case("""
        import torch.backends.cudnn as cudnn
        cudnn.benchmark = True
        x
        """),
    case(
        """
        from torch.backends import cudnn
        before = cudnn.benchmark
        cudnn.benchmark = not before
        assert cudnn.benchmark != before
        cudnn.benchmark = before
        x
        """,
        expect="review",
    ),
    case(
        """
        torch.backends.cudnn.allow_tf32 = False
        x
        """,
        expect="review",
    ),
    case("torch.is_vulkan_available(), torch.cuda.has_half"),
    case("torch.backends.cuda.is_built() is None, torch.backends.cudnn.is_available() is None"),
    case("torch.cuda.seed(), torch.cuda.seed_all(), torch.cuda.is_initialized()"),
    case("states = torch.cuda.get_rng_state_all(); torch.cuda.set_rng_state_all(states); states"),
    case("torch.cuda.memory_cached(0), torch.cuda.max_memory_cached(0)"),
    case("""
        with torch.cuda.device(-1), torch.cuda.device_of(x):
            z = x * 2
        z
        """),
    case(
        """
        try:
            raise torch.cuda.OutOfMemoryError('full')
        except torch.OutOfMemoryError as error:
            assert str(error) == 'full'
        x
        """,
        expect="review",
    ),
    *(case(code, runs=False) for code in ON_A_GPU),
]
