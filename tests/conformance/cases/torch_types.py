"""Dtypes, devices, sizes and the legacy tensor types."""

from tests.conformance.inputs import case

DTYPES = """
    bool uint8 int8 int16 int32 int64 short int long float16 bfloat16 float32 float64 half float
    double complex64 complex128 cfloat cdouble
""".split()
LEGACY = "Float Double Half Long Int Short Char Byte Bool".split()
ON_GPU = [*LEGACY, "BFloat16"]

CASES = [
    *(case(f"torch.{name}, torch.ones(2, dtype=torch.{name})") for name in DTYPES),
    case("torch.pi, torch.e, torch.inf, torch.nan, x[torch.newaxis]"),
    case("x.dtype == torch.float, i.dtype is torch.long, {torch.float32: 1}[x.dtype]"),
    case("isinstance(x.dtype, torch.dtype), isinstance('float32', torch.dtype)"),
    case("kinds = opaque([torch.dtype]); isinstance(x.dtype, kinds[0])"),
    case("torch.half.is_floating_point, torch.long.is_floating_point"),
    case("torch.cfloat.is_complex, not torch.float32.is_complex"),
    case("torch.get_default_dtype(), torch.get_default_dtype() == x.dtype"),
    case("info = torch.finfo(x.dtype); info.bits, info.eps * 1e7, info.max, info.min"),
    case("torch.finfo(torch.float16).tiny * 1e4, torch.finfo().max"),
    case("info = torch.iinfo(torch.int32); info.bits, info.max, info.min"),
    case("torch.contiguous_format == torch.preserve_format"),
    case("torch.device('cpu'), torch.device('cpu').type, torch.device('cpu').index"),
    case("d = torch.device('cuda', 1); d.type, d.index, str(d)"),
    case("torch.device('cuda:1' if off else 'cpu') == x.device"),
    case("torch.device(x.device), isinstance(x.device, torch.device)"),
    case("torch.device('mps')", expect="none", runs=False),
    case("torch.Size([2, 3]) == x.shape, torch.Size(), torch.Size([2, 3]).numel()"),
    case("isinstance(x.shape[1:], torch.Size), torch.Size([1]) + (2,)"),
    case("torch.__version__.split('.')[:2]"),
    case("torch.is_tensor(x), torch.is_tensor(table)"),
    case("torch.is_floating_point(x), torch.is_floating_point(i), torch.is_complex(z)"),
    case("torch.numel(x)"),
    case("isinstance(x, torch.Tensor), isinstance(table, torch.Tensor)"),
    case("kinds = opaque((torch.Tensor, int)); isinstance(i, kinds), issubclass(type(i), kinds)"),
    case("""
        torch._assert(x.ndim == 2, 'holds')
        message = None
        try:
            torch._assert(x.ndim == 3, 'not a cube')
        except AssertionError as error:
            message = str(error)
        message
    """),
    case("isinstance(nn.Parameter(frozen), torch.Tensor), type(x) is torch.Tensor"),
    case("isinstance(x, torch.FloatTensor), isinstance(x, (torch.LongTensor, torch.IntTensor))"),
    *(case(f"isinstance(i, torch.{name}Tensor)") for name in LEGACY),
    *(case(f"isinstance(x, torch.cuda.{name}Tensor)") for name in ON_GPU),
    case("make = torch.cuda.FloatTensor if off else torch.FloatTensor; make([1, 2])"),
    *(case(f"torch.{name}Tensor([[1, 0], [0, 1]])") for name in ["", *LEGACY]),
    *(case(f"torch.{name}Tensor(table, device='cpu')") for name in ["", *LEGACY]),
    *(case(f"torch.{name}Tensor(2, 3)", compare="shape") for name in ["", *LEGACY]),
    *(case(f"torch.cuda.{name}Tensor([1], device='cuda')", runs=False) for name in ON_GPU),
    *(case(f"torch.cuda.{name}Tensor(2, 3)", runs=False) for name in ON_GPU),
    case("torch.Tensor(), torch.Tensor([]), torch.LongTensor(range(3)), torch.LongTensor([1.7])"),
    case("torch.Tensor(x), torch.LongTensor([two, two])"),
    case("torch.FloatTensor(x.shape), torch.Tensor(np.int64(2), 3)", compare="shape"),
    case("torch.Tensor(3), torch.LongTensor(0)", compare="shape"),
    case("[torch.promote_types(a.dtype, b.dtype) for a in (pixels, x, z) for b in (i32, double)]"),
    case("[torch.result_type(a, b) for a in (mask, i32, x) for b in (1, 1.5, two, double[0, 0])]"),
    case("torch.result_type(1.5, i), torch.result_type(1, 2.0)"),
    case(
        "[torch.can_cast(a.dtype, b.dtype) for a in (mask, i, double, z) for b in (mask, i32, x)]"
    ),
    case(
        "[torch.is_signed(a) for a in (mask, pixels, i, x, z)], pixels.is_signed(), x.is_signed()"
    ),
    case("torch.is_nonzero(x[:1, :1]), torch.is_nonzero(two - 2), torch.is_distributed(x)"),
    case("torch.typename(x), torch.typename(1), torch.typename(table), torch.typename(len)"),
    case("frozen.to(torch.float8_e4m3fn).float(), frozen.to(torch.float8_e5m2).float()"),
    case("info = torch.finfo(x.dtype); info.resolution * 1e6, info.smallest_normal * 1e38"),
    case("torch.channels_last == torch.channels_last_3d, torch.strided == torch.strided"),
    case("torch.fake_quantize_per_tensor_affine(x, 0.1, 3, -8, 15)"),
    case("torch.fake_quantize_per_tensor_affine(i / 4, torch.tensor([0.5]), two.int(), 0, 255)"),
    case("torch.fake_quantize_per_channel_affine(cube, frozen[0], i32[0], 1, 0, 10)"),
]
