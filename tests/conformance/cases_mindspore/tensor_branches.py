"""The branches and parameters of the tensor rules that torch's own samples do not reach."""

from tests.conformance.case import Case, floats, using

case = using(x=floats(2, 3), w=floats(2, 3, low=0.1, high=0.9, grad=False))

_TAKE_NO_INTEGERS = """
    rsqrt exp expm1 log log1p sin cos tan sinh cosh tanh atanh sigmoid erf erfc floor ceil isinf
    acos acosh asin asinh atan log2 log10 deg2rad rad2deg exp2 isposinf isneginf arccos
    arccosh arcsin arcsinh arctan arctanh
""".split()
_PLACED = "device='cpu', pin_memory=False, requires_grad=False"
_STRIDED = f"{_PLACED}, layout=torch.strided"
_FORMAT = "memory_format=torch.contiguous_format"
_FROM_SIZES = """
    zeros(2,3 zeros((2,3) ones(2,3 ones((2,3) empty(0,3 empty((0,3) rand(0,3 rand((0,3) randn(0,3
    randn((0,3) full((2,),3 arange(1,7,2 linspace(0,1,4 logspace(0,1,4,3 eye(2,3 randint(3,4,(2,)
    randperm(1 fft.fftfreq(4,2 fft.rfftfreq(4,2
""".split()
_FROM_NOTHING_ELSE = """
    tril_indices(3,3,1 triu_indices(3,3,1 hann_window(5,False hamming_window(5,False,.5,.4
    blackman_window(5,False bartlett_window(5,False kaiser_window(5,False,3 scalar_tensor(2
""".split()
_LIKE = "zeros_like(w ones_like(w full_like(w,2 empty_like(w[:0] rand_like(w[:0] randn_like(w[:0]"

CASES = [
    *(
        Case(f"i = torch.arange(1, 4)\ntorch.{name}(i), i.{name}()", respell=False)
        for name in _TAKE_NO_INTEGERS
    ),
    Case(
        "i = torch.arange(4)\ntorch.clamp(i, 0.5, 2), i.clamp(max=2), torch.clip(i, 1), i.clip(1)"
    ),
    *(Case(f"torch.{call}, dtype=torch.float64, {_STRIDED})") for call in _FROM_SIZES),
    *(Case(f"torch.{call}, {_STRIDED})") for call in _FROM_NOTHING_ELSE),
    *(case(f"torch.{call}, dtype=torch.float64, {_STRIDED}, {_FORMAT})") for call in _LIKE.split()),
    case(f"torch.randint_like(w, 3, 4, dtype=torch.int32, {_STRIDED}, {_FORMAT})"),
    case(f"torch.tensor([1, 2], dtype=torch.float32, {_PLACED}), torch.as_tensor(w, device='cpu')"),
    *(
        case(f"w.new_{call}, dtype=torch.int32, {_STRIDED})")
        for call in "zeros(2,3 ones((2,3) empty(0,3 full((2,),3".split()
    ),
]
CASES += [
    Case("table = opaque({'a': 1})\nlist(table.values())"),
    case("best = opaque(x.max(1))\nbest.indices, best.values"),
    Case("import types\nitem = opaque(types.SimpleNamespace(name='a'))\nitem.name"),
]

_LISTS = "own, others = [w * 2, w[0] + 1], [w + 1, w[1] * 3]\n"
_FOR_EACH = {
    "abs neg sign sqrt rsqrt reciprocal exp log sigmoid tanh": ["own"],
    "add sub": ["own, 2", "own, [2, 3]", "own, others, alpha=2"],
    "mul div maximum minimum clamp_min clamp_max": ["own, 1.2", "own, [1.2, 3.0]", "own, others"],
    "pow": ["own, 2", "own, others"],
    "lerp": ["own, others, 0.3", "own, others, others"],
    "addcmul addcdiv": ["own, others, others, 2", "own, others, others, [2, 3]"],
}
CASES += [
    *(
        case(f"{_LISTS}torch._foreach_{name}{end}({arguments}), own")
        for names, forms in _FOR_EACH.items()
        for name in names.split()
        for end in ("", "_")
        for arguments in forms
    ),
    case(_LISTS + "torch._foreach_norm(own, 1), torch._foreach_max(own)"),
    case(
        _LISTS
        + "torch._foreach_copy_(own, others, True)\ntorch._foreach_zero_(others)\nown, others"
    ),
    Case(
        """
        g = torch.Generator(device='cpu')
        g.seed()
        state = g.get_state()
        first = torch.rand(5, generator=g)
        g.set_state(state)
        torch.equal(first, torch.rand(5, generator=g)), g.device
        """
    ),
    case("torch.Size([2, 3]).numel(), x.shape.numel(), torch.FloatTensor(x.size()).shape"),
    case("w.data_ptr() == w.view(-1).data_ptr(), w.is_cpu, w.is_meta, w.is_signed()"),
    case("w.is_mps, w.is_quantized, w.is_xla, w.is_xpu, w.dtype.is_signed, w.dtype.itemsize"),
    case("x.hardshrink(0.7), torch.special.erfinv(w), torch.constant_pad_nd(x, [1, -1, 0, 2], 3)"),
    case("w[:, :2].orgqr(w[0, :2])"),
    case("v = torch.zeros(2).requires_grad_()\nv.requires_grad, v.requires_grad_(False).data"),
    case("v = w.clone()\nv.resize_(2, 2).clone(), v.resize_as_(w[0]).clone()"),
    case("torch._check(w.ndim == 2, lambda: 'a matrix')\nw"),
    case("with torch.set_grad_enabled(False):\n    y = x * 2\ny * x"),
    Case(
        """
        from torch.types import Device, Number, _bool, _device, _dtype, _float, _int, _size
        def f(a: Device, b: _device, c: _dtype, d: _size) -> _bool | _float | _int: ...
        def g(a: Number): return a
        g(1)
        """
    ),
    Case("x.cuda(0, non_blocking=True), x.pin_memory()", x=floats(2), runs=False),
]
