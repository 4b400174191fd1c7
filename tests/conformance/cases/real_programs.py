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
    Case(
        """
        def without_middle(bias, length):
            bias = bias.clone()
            bias[length : 2 * length].zero_()
            bias[..., :1].fill_(0.5)
            return bias * bias

        without_middle(opaque(x), 2)
        """,
        x=floats(6),
        respell=False,
    ),
    Case(
        "y = torch.sin(x); y[0].zero_(); y[1, 1:].fill_(2); y.exp()", x=floats(3, 3), respell=False
    ),
    Case(
        "parts = opaque([x.clone(), x.clone()]); parts[0].zero_(); parts",
        x=floats(3, grad=False),
        expect="review",
        matches=True,
    ),
    Case(
        """
        def angles(frequencies, pos=None, offset=0):
            if pos is None:
                pos = torch.arange(4) + offset
            return torch.einsum("i, j -> i j", pos, frequencies)

        angles(x)
        """,
        x=floats(3),
    ),
    Case(
        """
        distances = -einx.subtract("j, i -> 1 i j", torch.arange(4), torch.arange(3)).abs()
        column = rearrange(torch.arange(3), "i -> i 1")
        distances * opaque(slopes).view(2, 1, 1), column + opaque(slopes).view(1, 2)
        """,
        top="import einx\nfrom einops import rearrange",
        slopes=floats(2),
        respell=False,
    ),
    Case(
        """
        pools = nn.MaxPool2d(3, 2, 1), nn.AvgPool2d(2), nn.AdaptiveAvgPool2d(2)
        [pool(x).add_(shift).exp() for pool in pools]
        """,
        x=floats(1, 2, 4, 4),
        shift=floats(2, 2),
        respell=False,
    ),
    Case(
        """
        class Flow(nn.Module):
            def __init__(self, transform):
                super().__init__()
                self._transform = transform

            def forward(self, t):
                return self._transform(input=t)

        m = same_weights(Flow(nn.Linear(3, 2)))
        m.to("cpu")(x).detach(), m.double()(x.double())
        """,
        x=floats(2, 3),
        respell=False,
    ),
]
