"""Subscripts that Paddle reads or writes differently, and what else Python calls on an operand."""

from tests.conformance.case import Case, array, bools, floats

INPUTS = {
    "x": floats(2, 3),
    "z": floats(2, 3, 4),
    "k": array([1, 0]),
    "m": bools(2, 3),
}
# The first line shows what each input is, so that the unannotated form is ported alike.
SHOWN = "x, z, k, m = torch.exp(x), torch.exp(z), k.long(), torch.gt(m, 0); y = x * 1\n"

READS = [
    "x[:, 1:][:, k], x[:, 1:][..., k], x.t()[:, [1, 0]], z[:, 1][:, k], z.permute(2, 0, 1)[:, m]",
    "w = z.transpose(1, 2); w[:, opaque(k)], w[:, opaque(1)], w[:, :, opaque([2, 0])], w[k, :, k]",
    "opaque(z.transpose(1, 2))[:, k], opaque(np.eye(2))[:, [1, 0]]",
    "x[None, k], z[:, None, k], z[..., None, k], x[None, [0, 1]], z[None, 1, :, k]",
    "x[m.byte()], x[m[:, 0].to(torch.uint8)], x[:, []], x[[k, k]], x[[[0, 1], [1, 2]]]",
    "x[0], x[:, 1:], x[k], x[m], x[k, k], x[..., None], y[:, k]",
]
WRITES = [
    "y[0][1] = x[0, 0] * 3; y[1][1:] = 0; y",
    "y[:, 0][m[:, 0]] = 0; y[:, 1:][:, k] = x[:, :2] * 2; y",
    "y[k][0] = 0; y",
    "j = torch.zeros(2, 3); j[0][1] += x[1, 1]; j[1][:2] = x[0, :2]; j",
    "w = (z * 1).transpose(1, 2); w[:, k] = 0; w[k, k] = z[0, :2, :3]; w",
    "y[k[:0]] = 1; y[k[:0], k[:0]] = x[0, :0]; y[[]] = 2; y",
    "y[m] = x.sum(); y",
    "y[m] = x[m] * 2; y[k, k] += 1; y[None, k] *= 2; y",
    "y[0] = y[1]; y[1] = 0; y",
    "y[:, 0] *= x[:, 1]; y[0] += torch.arange(3); y",
    "y[0] = 1; y[:, 1:] = x[:, :2]; y[m] = 0; y",
    "v = y[1:] * 1; v[0] = 0; v, y",
    "rows = opaque([y, np.zeros((2, 3))]); rows[0][:, 0][k] = 5; rows[1][:, 0][1] += 2; rows",
    "y.data[0][1] = 0; y.data[k, k] = 3; y.detach()",
]
OPERANDS = [
    "n = -x.sum(); (1 if n else 0), not n, bool(n), [1 for v in -x[0] if v], bool(n and n > 0)",
    "bool(torch.isnan(x).any()), float(x.sum()), int(m.sum()), list(range(k.sum()))",
    "float(x[0, :1]), int(x[:1, :1]), list(range(k[:1]))",
    "1 in k, 7 in k, 2.5 not in x, x[0, 0] in x",
    "f'{x.sum():.2f} {k.sum():3d}', len(x), [row for row in x]",
]

CASES = [Case(SHOWN + code, respell=False, **INPUTS) for code in READS + WRITES + OPERANDS]
CASES += [
    Case(SHOWN + code, expect="review", respell=False, **INPUTS)
    for code in (
        "y.view(-1)[1] = 0; y",
        "v = y[1:]; v[0] = 0; y",
        "y = y.detach(); a, b = y.chunk(2); a[0] = 0; y",
    )
]
