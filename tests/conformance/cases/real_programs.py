"""Kinds of fault that porting whole packages brought up."""

from tests.conformance.case import Case, floats, ints

CASES = [
    Case(
        """
        def pick(a, b, mask=None):
            if mask is None:
                mask = torch.ones_like(a, dtype=torch.uint8)
            return mask[0].all(), torch.any(mask, 1), torch.where(mask, a.exp(), b.exp())

        def checked(a, mask: torch.ByteTensor | None):
            return mask[:, 0].all(), torch.where(mask[0].unsqueeze(1), a.t(), -a.t()), a * mask

        pick(x, y), checked(x, flags), checked(x, flags.bool())
        """,
        x=floats(2, 3),
        y=floats(2, 3),
        flags=ints(2, 3, high=2, dtype="uint8"),
        respell=False,
    ),
    Case(
        """
        def anchors(strides: list[torch.Tensor], base):
            rows = torch.arange(3, dtype=torch.int32) * strides[0]
            y, x = torch.meshgrid(rows, rows, indexing="ij")
            return torch.stack((y, x), dim=2).view(-1, 1, 2) + base.view(1, -1, 2)

        anchors([torch.tensor(4)], opaque(x))
        """,
        x=floats(3, 2),
        respell=False,
    ),
]
