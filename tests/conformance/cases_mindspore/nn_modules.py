"""What a Cell does otherwise than a Module: names, modes, attributes and `forward`."""

import textwrap

from tests.conformance.case import floats, using

case = using(x=floats(3, 2))
BLOCK = """
class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.norm = nn.BatchNorm1d(2)

    def forward(self, t):
        return self.norm(self.fc(t))

"""


def with_block(code, **options):
    return case(BLOCK + textwrap.dedent(code), **options)


CASES = [
    with_block("m = same_weights(Block()); m.training, m.eval().train(mode=True)(x), m.eval()(x)"),
    with_block("m = opaque(same_weights(Block())); m.train(True).forward(x), m.eval()(x)"),
    with_block("m = same_weights(Block()); m.forward(x), m.forward(t=x), m.norm.forward(x)"),
    with_block("[name for name, _ in Block().named_parameters()], len(list(Block().parameters()))"),
    with_block("m = Block(); len(list(m.children())), len(list(m.modules())), m.fc.training"),
    with_block("[n for n, _ in Block().named_children()], [n for n, _ in Block().named_modules()]"),
    with_block(
        "[n for n, _ in Block().named_buffers('a', True, False)], list(Block().buffers(True))"
    ),
    with_block("m = Block(); m.zero_grad(); m.zero_grad(set_to_none=False); m.training"),
    with_block("""
        m = Block()
        m.add_module('a', nn.Tanh())
        m.register_module('b', nn.ReLU())
        m.register_parameter('c', nn.Parameter(opaque(x).data, requires_grad=False))
        m.a(x), m.b(x), m.c
    """),
    with_block("""
        # A base that the port cannot see leaves the override its old name.
        class Hidden(opaque(Block)):
            def forward(self, t):
                return -super().forward(t)

        class Mixin:
            def forward(self, t):
                return t * t

        class Mixed(Mixin, opaque(Block)):
            pass

        same_weights(Hidden())(x), Mixed()(x)
    """),
    with_block("""
        first, second = same_weights(Block()), same_weights(Block())
        first.forward = lambda t: t * t
        Block.forward = lambda self, t: self.fc(t)
        first(x), second(x)
    """),
    with_block("""
        class Frozen(Block):
            def train(self, mode=True):
                super().train(mode)
                self.norm.eval()
                return self

        m = same_weights(nn.Sequential(Frozen())).eval().train()
        m(x), m[0].training, m[0].norm.training
    """),
    case("""
        class Taken(nn.Module):
            def __init__(self):
                super().__init__()
                self.cells = nn.ModuleList([nn.Linear(2, 2)])
                self.phase = nn.Parameter(torch.ones(2))
                self.requires_grad, self.compiled, self.shard = True, 3, 1
                self.unlisted = [self.phase, self.cells[0].bias]
                self.plain = opaque(x)

            def get_parameters(self):
                return self.unlisted

            def forward(self, t):
                return self.cells[0](t) * self.phase + self.plain

        m = same_weights(Taken()).eval()
        m(x), m.compiled, m.shard, m.cells[0].training, m.get_parameters()
    """),
    case(
        """
        class Both(nn.Module):
            def construct(self):
                return 1

            def forward(self, t):
                return t * self.construct()

        Both()(x)
    """,
        expect="none",
    ),
    with_block("""
        import copy, pickle
        m = same_weights(Block())
        twin = copy.deepcopy(m)
        nn.init.zeros_(twin.fc.weight)
        twin.state_dict(), pickle.loads(pickle.dumps(m.fc)).state_dict(), m(x)
    """),
    with_block("""
        import copy
        m = same_weights(Block())
        best = copy.deepcopy({'model': m.state_dict()})
        nn.init.zeros_(m.norm.bias)
        m(x), best
    """),
    with_block("""
        m, seen = Block(), []
        m.register_state_dict_pre_hook(lambda layer, prefix, keep_vars: seen.append(prefix))
        m.register_state_dict_post_hook(lambda layer, state, prefix, meta: seen.append(len(state)))
        m.register_load_state_dict_pre_hook(lambda layer, state, *rest: seen.append(list(state)))
        m.register_load_state_dict_post_hook(lambda layer, keys: seen.append(keys.missing_keys))
        m.load_state_dict(m.state_dict())
        seen
    """),
    case("""
        m = nn.Module()
        m.kept, m.scratch = nn.Buffer(opaque(x).data), nn.Buffer(opaque(x).data, persistent=False)
        m.empty = nn.Parameter(None)
        m.scratch, m
    """),
    # torchvision's models need these two at import.
    case("len(x)", top="torch.fx.wrap('len')", respell=False),
    case(
        """
        class Dense(nn.Module):
            @torch.jit._overload_method
            def forward(self, t):
                pass

            def forward(self, t):
                return t * 2

        Dense()(x)
    """,
        respell=False,
    ),
    case("m = nn.Module(); m.cuda(); m.cuda(0)", runs=False),
    case("nn.Dropout(1.0)(x), nn.Dropout(0.0)(x), nn.Dropout(0.9).eval()(x), nn.Dropout(0.9).p"),
    case("nn.Dropout(0.9)(many)", many=floats(100, 100, grad=False), compare="distribution"),
]
