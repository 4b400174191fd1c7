"""Tensor methods and attributes for dtype, device and gradient."""

from tests.conformance.case import floats
from tests.conformance.tensor_pool import case

CASES = [
    case("x.dtype, x.device.type, x.is_cuda"),
    case("x.get_device()"),
    case("x.is_sparse, x.is_floating_point()"),
    case("x.is_complex(), o.item(), i.tolist()"),
    case("x.cpu(), x.data, x.detach(), (x * 1).detach_()"),
    case("z.real, z.imag", z=floats(3, dtype="complex64", grad=False)),
    case("i.float(), x.double(), n.half(), n.bfloat16(), m.type_as(d), d.type_as(x)"),
    *(
        case(f"(p * 120).{name}(), x * (p * 9).{name}().float()")
        for name in "long int short char byte bool".split()
    ),
    case("(p * 250).byte(), x * x.type_as(k > 0).float()"),
    case("x.mT.contiguous(), x.clone()"),
    case("x.contiguous(memory_format=torch.contiguous_format)"),
    case("x.clone(memory_format=torch.preserve_format)"),
    case("x.to('cpu'), x.to(y.device, non_blocking=True), x.to(device)", device="cpu"),
    case("x.to(torch.float64), x.to('cpu', torch.float64, True)"),
    case("x - x.to(torch.long).float()"),
    case("x * x.to('cpu', i.dtype).float(), x.to(d), x.to(d * 1)"),
    case("x.to(y, memory_format=torch.preserve_format)"),
    case("x * x.to(tensor=i).float()"),
    case("x.to(torch.float32, copy=True), x.to('cpu', torch.int32)"),
    case("""
        with torch.no_grad():
            z = x.to(torch.float64)
        z
        """),
    case(
        "x.type(), m.type(), x.type(torch.long), x.type(torch.DoubleTensor), i.type(x.type(), True)"
    ),
    case("i.type(torch.Tensor)"),
    case("x.cuda(), x.cuda(non_blocking=True), x.cuda(0), x.pin_memory()", runs=False),
    case("x.cuda(memory_format=torch.preserve_format)", runs=False),
    case("""
        z = n.numpy()
        z[0] = 0
        z, m.numpy(), o.detach().numpy(), x.mT.numpy(force=True)
        """),
    case("n.numpy().astype('int32'), n.numpy(force=True).tolist()"),
    case("x.requires_grad, x.is_leaf, (x * 2).is_leaf, x.grad_fn is None"),
    case("(x * 2).grad_fn is None"),
    case("n.requires_grad_(), x.requires_grad_(False)"),
    case("""
        n.requires_grad = True
        x.requires_grad = False
        n * x
        """),
    case("""
        v.data = w.data * 2
        v.data -= 1
        v
        """),
    case("""
        (v * w).sum().backward()
        v.grad, v.grad.data, v.grad is None
        """),
    case("""
        (v * w).backward(gradient=n[0, 0])
        v.grad
        """),
    case("""
        z = v * w
        z.backward(n[0, 0], True)
        z.backward(n[0, 1])
        v.grad
        """),
    case("""
        (v * v).sum().backward()
        v.grad.zero_()
        (v * 3).sum().backward()
        v.grad.mul_(2)
        v.grad.data.clamp_(0, 5)
        v.grad
        """),
    case("""
        (v * w).sum().backward()
        v.grad = None
        w.grad = w.grad * 2
        v.grad, w.grad
        """),
    case("""
        (v * w).sum().backward()
        v.grad *= 2
        v.grad
        """),
    case("""
        z = v * 2
        z.retain_grad()
        v.register_hook(lambda g: g * 3)
        z.sum().backward()
        z.grad, v.grad
        """),
    case(
        """
        v.sum().backward()
        v.grad.data = w.data
        v
        """,
        expect="review",
    ),
    case("(v * v).sum().backward(*[], create_graph=True)", expect="none"),
    # Other objects keep their own methods and attributes.
    case("""
        layer = opaque(same_weights(nn.Linear(4, 2)))
        layer.to(torch.float64) is layer, layer(d)
        """),
    case("""
        import types
        args = opaque(types.SimpleNamespace(grad=1, real=2, type=str))
        args.grad += 1
        args.grad, args.real, args.type(4)
        """),
    case("x.cfloat(), i.cdouble()"),
    case("""
        import types
        config = opaque(types.SimpleNamespace())
        config.is_ipu = config.is_meta = config.is_mps = config.is_xla = config.is_xpu = 0
        config.is_quantized, config.is_cpu, config.is_sparse, config.nbytes = 1, 2, 3, 4
        config.is_quantized, config.is_cpu, config.is_sparse, config.nbytes
    """),
    case("(v * v * x[0, 0, 0]).sum().backward(inputs=[v])"),
    case("v.itemsize, v.nbytes, v.is_cpu, v.is_pinned(), v.is_pinned('cuda')"),
    case("a = opaque(np.zeros(3)); a.itemsize, a.nbytes"),
    case("v.is_ipu, v.is_meta, v.is_mps, v.is_quantized, v.is_xla, v.is_xpu"),
    case("v[1:].data_ptr() - v.data_ptr(), v.const_data_ptr() == v.detach().data_ptr()"),
    case("""
        seen = []
        handle = v.register_post_accumulate_grad_hook(lambda leaf: seen.append(leaf.grad.clone()))
        for _ in range(2):
            (v * v + v).sum().backward()
        handle.remove()
        v.sum().backward()
        seen
    """),
]
