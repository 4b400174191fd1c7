"""Python around a call that a rewrite must not disturb."""

from tests.conformance.tensor_pool import case

CASES = [
    case(code, respell=False)
    for code in (
        r"""
        named = {'a\\g<0>': x, r'\n': a}
        named['a\\g<0>'].split(1), named[r'\n'].min(0), named[r'\n'].nelement()
        """,
        """
        order = []
        def noted(name, value):
            order.append(name)
            return value
        parts = noted('receiver', a).split(noted('size', 2), dim=noted('dim', 1))
        parts, noted('x', x).view_as(noted('y', y)), noted('v', v).median(0), order
        """,
        """
        absent = opaque(None)
        later = lambda: absent.sort(0)
        absent and absent.nelement(), v.sort(0) if absent is None else later()
        """,
        """
        p, q, r = torch.zeros(2), torch.zeros(2), torch.zeros(2)
        flag = p.requires_grad = True
        first, q.requires_grad = 1, flag
        q.requires_grad &= False
        setattr(r, 'requires_grad', flag)
        [t.requires_grad for t in (p, q, r)], (p * q).requires_grad
        """,
        """
        @torch.enable_grad()
        def tracked(t):
            return t + 1

        @torch.no_grad()
        def both(t):
            return tracked(t), t + 1

        [t.requires_grad for t in (*both(v), v + 1)]
        """,
        "F.softmax(a), F.log_softmax(a), F.log_softmax(x), F.softmin(x[None]), F.softmax(v)",
        """
        tracks = opaque(False)
        norm = nn.BatchNorm1d(4, 0.01, 0.5, False, tracks).eval()
        norm(a), norm.running_mean
        """,
    )
]
