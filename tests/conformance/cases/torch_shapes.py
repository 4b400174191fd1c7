"""Joining, cutting, reshaping and indexing."""

from tests.conformance.case import array, floats, ints
from tests.conformance.inputs import case, shown

COLUMNS = ints(2, 3, high=3)

CASES = [
    *(
        case(f"torch.{n}([x, y]), torch.{n}((i, i), -1), torch.{n}([mask, mask], dim=1)")
        for n in ("cat", "concat", "stack")
    ),
    case("torch.cat(parts, 1)", parts=[floats(2, 1), floats(2, 3)]),
    *(shown(f"torch.{n}([v, torch.arange(3), w > 0])") for n in ("cat", "concat", "stack")),
    shown("torch.gather(x > 0, 1, picks), torch.repeat_interleave(x > 0, 2)", picks=COLUMNS),
    case("torch.narrow(cube[1], 1, 1, 2), torch.chunk(cube[1], 2)"),
    case("torch.repeat_interleave(cube[..., 1], order, 1)"),
    case("torch.stack([scalar, scalar]), torch.cat([x[:0], y])"),
    *(case(f"torch.{n}([frozen[:1], frozen[1:]], out=into)") for n in ("cat", "concat", "vstack")),
    case("torch.stack([frozen[1], frozen[0]], out=into)"),
    case("torch.hstack([x, y]), torch.hstack((v, w)), torch.vstack([v, w])"),
    case("torch.hstack([frozen[:, 1:], frozen[:, :1]], out=into)"),
    case("torch.split(cube, 2, 1), torch.split(cube, [1, 3], dim=-1), torch.split(x, 5)"),
    case("torch.split(cube, two, 2), torch.split(x, opaque([0, 2])), torch.split(x[:0], two)"),
    case("torch.chunk(cube, 2), torch.chunk(cube, 2, 1), torch.chunk(cube, 3, dim=-1)"),
    case("torch.chunk(x, 5, 1), torch.chunk(mask, two), torch.chunk(frozen[:0], 2)"),
    case("first, _ = torch.chunk(frozen, 2); first[...] = 0; first"),
    case("torch.unbind(cube), torch.unbind(cube, -1)"),
    case("torch.reshape(x, (3, -1)), torch.reshape(x.T, [6]), torch.reshape(scalar, (1,))"),
    case("torch.permute(cube, (2, 0, 1)), torch.t(x), torch.t(v)"),
    case("torch.squeeze(x[None, :, None]), torch.squeeze(x[None], 0), torch.squeeze(x, 1)"),
    case("torch.unsqueeze(x, -1), torch.unsqueeze(scalar, 0), torch.narrow(cube, -1, 1, 2)"),
    case("torch.flatten(cube), torch.flatten(cube, 1), torch.flatten(cube, 0, -2)"),
    case("torch.flatten(scalar), torch.flatten(mask)"),
    case("torch.transpose(cube, 0, 1), torch.transpose(cube, -1, -2), torch.transpose(mask, 1, 1)"),
    case("view = torch.transpose(frozen, 0, 1); view[0] = 0; view"),
    case("torch.flip(cube, [0]), torch.flip(cube, (0, -1)), torch.flip(mask, dims=[1])"),
    case("torch.roll(x, 1), torch.roll(x, -1, 1), torch.roll(cube, (1, -1), (1, 2))"),
    case("torch.repeat_interleave(x, 2), torch.repeat_interleave(x, 2, 0, output_size=4)"),
    case("torch.repeat_interleave(x, order, dim=-1), torch.repeat_interleave(order)"),
    case("torch.repeat_interleave(x, two, 1), torch.repeat_interleave(mask, two[None], 0)"),
    case("torch.repeat_interleave(frozen, 0, 0)"),
    case("torch.meshgrid(v, w[:2]), torch.meshgrid(order, order, indexing='ij')"),
    case("torch.meshgrid(v, w[:2], scalar, indexing='xy'), torch.meshgrid(v)"),
    case("torch.meshgrid([v, frozen[0]])"),
    case("torch.broadcast_tensors(x, v), torch.broadcast_tensors(order, scalar, mask)"),
    case("torch.diag(v), torch.diag(square), torch.diag(x, 1), torch.diag(order, -1)"),
    case("torch.diag(frozen[0], out=still)", still=floats(3, 3, grad=False)),
    *(case(f"torch.{n}(cube), torch.{n}(mask, 1), torch.{n}(i, -1)") for n in ("triu", "tril")),
    *(case(f"torch.{name}(frozen, out=into)") for name in ("triu", "tril")),
    case("torch.diagonal(cube), torch.diagonal(cube, 1, 1, 2)"),
    case("torch.linalg.diagonal(cube), torch.linalg.diagonal(cube, offset=1, dim1=0, dim2=2)"),
    case("torch.gather(x, 1, picks), torch.gather(i, -1, picks[:1, :2])", picks=COLUMNS),
    case("torch.gather(frozen, 1, picks, sparse_grad=True, out=into)", picks=COLUMNS),
    case("torch.index_select(x, 1, order), torch.index_select(mask, -1, order)"),
    case("torch.index_select(frozen, 1, order, out=into)"),
    case("torch.take(x, order), torch.take(x.T, picks)", picks=array([[0, -1], [5, 5]])),
    case("torch.take(frozen, picks, out=into)", picks=COLUMNS),
    case("torch.masked_select(x, mask), torch.masked_select(i, mask[0])"),
    case("torch.masked_select(frozen, mask, out=row)", row=floats(3, grad=False)),
    case("torch.argwhere(ties), torch.tile(x, (2,)), torch.tile(mask, (2, 1, 2)), torch.detach(x)"),
    case("torch.nonzero(mask), torch.nonzero(ties, as_tuple=True)"),
    case("torch.nonzero(mask, out=pairs)", pairs=ints(3, 2)),
]
