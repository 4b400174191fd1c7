"""Subclasses whose overrides and attributes Paddle's Layer would treat otherwise."""

from tests.conformance.case import floats, using

case = using(x=floats(3, 2))

CASES = [
    case("""
        class Backbone(nn.Module):
            def __init__(self):
                super().__init__()
                self.norm = nn.BatchNorm1d(2)

            def train(self, mode=True):
                super().train(mode)
                self.norm.eval()
                return self

            def forward(self, t):
                return self.norm(t)

        class Merged(nn.Linear):
            merged = False

            def train(self, mode: bool = True):
                nn.Linear.train(self, mode)
                if self.merged == mode:
                    self.weight.data += -1 if mode else 1
                    self.merged = not mode

        net = same_weights(nn.Sequential(nn.Sequential(Backbone()), Merged(2, 2)))
        with torch.no_grad():
            seen = [net.train()(x), net.eval()(x), net.train(mode=True)(x)]
        net[1].eval()
        opaque(net)[0].train(False)
        seen, [m.training for m in net.modules()], net(x)
    """),
    case("""
        class Counter(nn.Module):
            def __init__(self):
                super().__init__()
                self.count = 0
                self.weight = nn.Parameter(torch.ones(2))

            def get_extra_state(self):
                return {'count': self.count}

            def set_extra_state(self, state):
                self.count = state['count']

        class Halved(nn.Linear):
            def _save_to_state_dict(self, destination, prefix, keep_vars):
                super()._save_to_state_dict(destination, prefix, keep_vars)
                destination[prefix + 'bias'] = destination[prefix + 'bias'] / 2

        a, b = (nn.Sequential(Counter(), Halved(2, 2)) for _ in range(2))
        a[0].count = 3
        nn.init.ones_(a[1].weight), nn.init.ones_(a[1].bias)
        b.load_state_dict(a.state_dict())
        list(a.state_dict()), b[0].count, b[1](x)
    """),
    case("""
        class Trimmed(nn.Linear):
            def state_dict(self, *args, **kwargs):
                state = super().state_dict(*args, **kwargs)
                del state[kwargs.get('prefix', '') + 'bias']
                return state

        list(nn.Sequential(Trimmed(1, 1)).state_dict()), list(Trimmed(1, 1).state_dict())
    """),
    case("""
        class Meter(nn.Module):
            def __init__(self):
                super().__init__()
                self.fc = nn.Linear(2, 2)
                self.reset()

            def reset(self):
                self.total = 0

            def forward(self, t):
                self.total += self.fc(t).sum()
                return self.total

        class Cached(nn.Module):
            table = None

            def forward(self, t):
                if self.table is None:
                    self.table = torch.arange(2.0)
                return t * self.table

        m = same_weights(Meter())
        first = m(x)
        m.reset()
        first, m(x), Cached()(x), isinstance(m, nn.Module), isinstance(m.fc, nn.Module)
    """),
    case(
        """
        import copy

        class Both(nn.Module):
            def __init__(self):
                super().__init__()
                self.backward = nn.Linear(2, 2)
                self.sublayers = nn.ModuleList([nn.Dropout(), nn.Linear(2, 2)])
                self.full = torch.ones(2)

            def forward(self, t):
                for layer in self.sublayers:
                    t = layer(t)
                return self.backward(t) * self.full

        m = same_weights(Both()).eval()
        m(x), copy.deepcopy(m)(x).detach(), m.train().training
        """
    ),
    case("""
        class Typed(nn.Module):
            def __init__(self):
                super().__init__()
                self._dtype = torch.float64
                self.fc = nn.Linear(2, 2)

            def forward(self, t):
                return self.fc(t).to(self._dtype)

        m = same_weights(Typed())
        m.to('cpu')(x).detach(), nn.Sequential(m).float()(x).detach(), m.double()(x.double())
    """),
    case(
        """
        class Detector(nn.Module):
            def __init__(self):
                super().__init__()
                self.norm, self.stride = nn.BatchNorm1d(2), torch.ones(2)

            def _apply(self, fn):
                self = super()._apply(fn)
                self.stride = fn(self.stride)
                return self

            def forward(self, t):
                return self.norm(t) * self.stride

        m = same_weights(nn.Sequential(Detector()))
        m.double()(x.double()), m[0].stride
        """,
        expect="review",
        matches=True,
    ),
    case("m = same_weights(nn.Sequential(nn.BatchNorm1d(2))); m._apply(lambda t: t * 2, True)(x)"),
    case(
        """
        class Running(nn.Module):
            def __init__(self):
                super().__init__()
                self.mean = nn.Buffer(torch.zeros(2))
                self.scratch = nn.Buffer(torch.ones(2), persistent=False)

            def forward(self, t):
                self.mean = self.mean + t.detach().mean(0)
                return t * self.scratch - self.mean

        m = same_weights(Running())
        m(x), [name for name, _ in m.named_buffers()]
        """,
        expect="review",
        matches=True,
    ),
]
