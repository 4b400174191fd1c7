"""Rare spellings and parameters of the tensor rules."""

from tests.conformance.case import Case, array, floats, using

case = using(x=floats(3, 3), w=floats(3, 3, grad=False), k=array([[1, 0, 2]]))

_CLASSES = "Tensor BoolTensor CharTensor DoubleTensor HalfTensor IntTensor ShortTensor"
_STORED = """
    device real imag is_cpu is_cuda is_mps is_quantized is_sparse is_xla is_xpu requires_grad
"""
_SHOWN = "i = torch.arange(-1, 2)\n"
_MASK = "v = torch.exp(x)\nkeep = torch.gt(v, 1)\n"
_PLACED = "device='cpu', pin_memory=False, requires_grad=False, layout=torch.strided"

CASES = [
    *(case(f"torch.{name}(w.shape).shape") for name in [*_CLASSES.split(), "LongTensor"]),
    *(
        Case(f"import types\nitem = opaque(types.SimpleNamespace())\nitem.{name} = 1\nvars(item)")
        for name in _STORED.split()
    ),
    case(_SHOWN + "torch.abs(i), i.abs(), torch.absolute(i), i.absolute(), i.bool(), i.short()"),
    case(
        _MASK
        + "torch.all(keep), keep.all(1), torch.any(keep, 0), keep.any(0), keep.any(), keep.all()"
    ),
    case(_MASK + "keep.float() * v + keep.float() * x, v * keep + keep * v, keep + v, v + keep"),
    Case("n = opaque(8)\nn <<= 2\nn >>= 1\nn << 1, n >> 1"),
    case("x.gather(1, k, sparse_grad=False), x.topk(1, sorted=False), torch.multiply(2, x)"),
    case("x.expand(size=(2, 3, 3)), x.expand(size=w.shape), x.expand(2, -1, -1)"),
    case("x.pinverse(rcond=0.2), torch.pinverse(x, rcond=0.2)"),
    case("torch.linalg.lu(x, pivot=True), torch.linalg.lu_factor(x, pivot=True)"),
    case("torch.lu_unpack(*torch.linalg.lu_factor(w), unpack_data=False, unpack_pivots=False)"),
    case("x.cpu(memory_format=torch.contiguous_format), opaque(x).numel()"),
    Case("isinstance(torch.finfo(), torch.finfo), isinstance(torch.iinfo(torch.int), torch.iinfo)"),
    case("torch.no_grad(lambda: x * 2)() * x, torch.enable_grad(lambda: x * 2)()"),
    case("with torch.inference_mode(mode=False):\n    y = x * 2\ny"),
    Case(
        f"""
        g = torch.Generator().manual_seed(1)
        order = torch.randperm(7, generator=g, {_PLACED})
        same = torch.normal(2.0, 0.0, (2,), generator=g, dtype=torch.float64, {_PLACED})
        order.sort().values, same, torch.randint_like(order, 3, 4, generator=g)
        """
    ),
    Case("torch.normal(1.0, 2.0, (9000,), generator=torch.Generator())", compare="distribution"),
    case("x.cuda(memory_format=torch.preserve_format), x.pin_memory(device='cuda')", runs=False),
    Case("torch.cuda.synchronize(0), torch.cuda.reset_peak_memory_stats(0)", runs=False),
]
