"""GPU queries, seeds, mixed precision and backend flags, on a machine with no GPU."""

from tests.conformance.tensor_pool import case

MEMORY = "memory_allocated max_memory_allocated memory_reserved max_memory_reserved"
ON_A_DEVICE = "set_device synchronize reset_peak_memory_stats get_device_name get_device_capability"

CASES = [
    case("""
        device = torch.device('cuda' if torch.cuda.is_available() else 'cpu')
        x.to(device), torch.cuda.device_count()
        """),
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
    case(
        """
        with torch.cuda.amp.autocast():
            z = x * 2
        z
        """,
        expect="review",
    ),
    case(
        """
        with torch.autocast('cuda', torch.float16):
            z = x * 2
        z
        """,
        expect="review",
    ),
    case(
        """
        scaler = torch.cuda.amp.GradScaler(1024.0, enabled=False)
        x
        """,
        expect="review",
    ),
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
]
