"""Tensor methods that reshape, cut and build tensors."""

from tests.conformance.tensor_pool import case

FILLS = [("new_zeros", "values"), ("new_ones", "values"), ("new_empty", "shape")]
NEW = [
    "d.NAME(2, 3), m.NAME(y.shape)",
    "i.NAME((2,), dtype=torch.float32, device='cpu', requires_grad=True, pin_memory=False)",
    "x.NAME(np.int64(2), *v.shape, layout=opaque(None))",
]

CASES = [
    case("o.view(-1), o.view(1, 1), o.view(1, -1)", respell=False),
    case("x.shape[0], x.shape[1:] == (3, 4), tuple(x.shape)"),
    case("x.size(-1), tuple(x.size()), x.dim(), x.ndim"),
    case("x.ndimension(), x.numel(), x.nelement(), o.numel(), x.element_size()"),
    case("x.stride(), x.stride(1), x.is_contiguous(), x.mT.is_contiguous()"),
    case("a.T, x.mT, a.t(), v.t(), (a * 1).t_()"),
    case("x.transpose(1, 2), x.transpose(-1, 0), x.swapaxes(0, 2)"),
    case("(x * 1).transpose_(0, -1)"),
    case("x.permute(2, 0, 1), x.permute((0, -1, 1))"),
    case("x.moveaxis(0, 2), x.movedim((0, 1), (2, 0))"),
    case("x.flatten(), x.flatten(1), x.flatten(0, 1), x.ravel()"),
    case("x.unflatten(-1, (2, -1))"),
    case("x.unsqueeze(1), (x * 1).unsqueeze_(-1)"),
    case("x[:1, :1].squeeze(), x[:1].squeeze(0), x.squeeze(1)"),
    case("x[:1, :1].squeeze(0, 1), x[:1, :1].squeeze((0, 1))"),
    case("""
        axes = opaque((0, 1))
        x[:1, :1].squeeze(*axes)
        """),
    case("n[:1].clone().squeeze_(0), n[:1, :1].clone().squeeze_(0, 1)"),
    case("x.view(2, -1), x.view((6, 4)), x.view(y.shape), x.view(*y.shape[:2], 2, 2)"),
    case("n.view(torch.int32)"),
    case("o.view((1,), **{})"),
    case("x.mT.reshape(2, -1), x.reshape((6, 4))"),
    case("x.flatten().view_as(y), x.mT.reshape_as(y)"),
    case("x[:, :1].expand(-1, 5, -1), v.expand((2, 4))"),
    case("v.expand_as(x), v.broadcast_to((2, 4))"),
    case("x.repeat(2, 1, 1, 2), v.repeat((2, 2))"),
    case("x.tile(2, 1), x.tile((2,))"),
    case("x.flip(1), x.flip([-1])"),
    case("x.flip(0, 1), x.flip((0, 2))"),
    case("x.roll(1), x.roll((1, -2), (0, 2))"),
    case("x.tril(), x.tril(-1), x.triu(1), m.triu()"),
    case("x.diagonal(), x.diagonal(1, -2, -1)"),
    case("s.diag(), v.diag(1)"),
    case("v.diag(diagonal=-1)"),
    case("x.gather(axis=1, index=k, sparse_grad=False)"),
    case("x.gather(1, k), x.gather(-1, k[:1, :2])"),
    case("x.scatter(2, k[..., :1], y), x.scatter(-1, k[..., :1], 1.5)"),
    case("n.scatter(2, k, 2.0, reduce='add')"),
    case("x.scatter_add(1, k, y)"),
    case("(x > 0).gather(1, k), (x > 0).scatter(2, k[..., :1], m), (x > 0).repeat_interleave(2)"),
    case("x.index_select(-1, j), x.take(j)"),
    case("x.index_add(1, j, y[:, :2], alpha=2)"),
    case("x.masked_select(m), x.masked_scatter(m, y)"),
    case("x.masked_scatter(m, source=y)"),
    case("m.nonzero(), k.nonzero(as_tuple=True)"),
    case("x.split(2, 1), x.split([1, 3], -1), x.split(1)"),
    case("x.chunk(2, 1), x[1:].chunk(3, -1)"),
    case("x.unbind(), x.unbind(-1)"),
    case("[row * 2 for row in x.unbind(1)]"),
    case("x.index_copy(1, j, y[:, :2]), x.index_fill(-1, j, 2.0)"),
    case("x.select(1, -1)"),
    case("x[1:].narrow(1, 1, 2), x.mT.narrow(-1, -2, 2)"),
    case("x.unfold(2, 2, 1), x.unfold(-2, 2, 2)"),
    case("x.repeat_interleave(2), x.repeat_interleave(2, 1, output_size=6)"),
    case("x.repeat_interleave(j, 0), x.repeat_interleave(torch.tensor(2), 1)"),
    *(case(code.replace("NAME", name), compare=compare) for name, compare in FILLS for code in NEW),
    case("i.new_full((2,), 7)"),
    case("x.new_full((2,), 0.5, dtype=torch.float64, device='cpu', requires_grad=True)"),
    case("x.new_full((2,), 1, pin_memory=False)"),
    case("d.new_tensor([1, 2]), x.new_tensor(y)"),
    case("i.new_tensor([1], dtype=torch.float32, device='cpu', requires_grad=True)"),
    case("x.new(2, device='cpu').zero_()"),
    case("d.new([1, 2]), i.new(2, 3).zero_(), x.new(y.shape).fill_(1), x.new()"),
    # NumPy's integers and tensors among the sizes are converted only where the code shows them.
    case("x.view(np.prod(x.shape[:2]), *v.shape), x.reshape(np.int64(6), *v.shape)"),
    case(
        "v.expand(np.int64(2), *v.shape, implicit=opaque(False)), v.repeat(np.int64(2), *v.shape)"
    ),
    # Other objects keep their own methods.
    case("""
        line, sep = opaque('2,1,3'), opaque(',')
        line.split(sep), line.split(sep, 1), line.split(), line.split(',')
        """),
    case("""
        z = opaque(np.arange(6).reshape(1, 2, 3))
        z.reshape(np.prod(z.shape)), z.squeeze((0,)), z.transpose(2, 0, 1), z.repeat(2), z.size
        """),
    case("""
        class Shelf:
            def numel(self):
                return 42
        opaque(Shelf()).numel(), x.numel()
        """),
]
