"""Module's methods, parameters and the containers."""

import textwrap

from tests.conformance.case import floats, using

case = using(x=floats(3, 2))
NET = """
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(2))
        self.body = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2))
        self.again = self.body[0]
        self.register_buffer('order', torch.tensor([1, 0]))
        self.register_buffer('scratch', torch.ones(2), persistent=False)

    def forward(self, x):
        return self.body(x * self.gain)[:, self.order]

net = Net()
"""


def with_net(code, **options):
    return case(f"{NET}same_weights(net)\n{textwrap.dedent(code)}", **options)


CASES = [
    with_net("net(x), net.forward(x), nn.Module().extra_repr(), net.extra_repr()"),
    with_net("next(net.parameters()), list(net.parameters(recurse=False))"),
    with_net(
        "found = net.parameters(True); next(found), next(found), next(opaque(net).parameters(*()))"
    ),
    with_net("next(net.buffers(True)), [b for b in net.buffers(recurse=False)]", expect="review"),
    with_net("dict(net.named_parameters()), dict(net.named_parameters('a', True, False))"),
    with_net(
        "dict(net.named_buffers()), dict(net.named_buffers('a', False, False))", expect="review"
    ),
    with_net("[name for name, _ in net.named_modules(None, 'a', False)]"),
    with_net("len(list(net.modules())), len(list(net.modules(remove_duplicate=False)))"),
    with_net("[name for name, _ in net.named_children()], len(list(net.children()))"),
    with_net("seen = []; net.apply(lambda m: seen.append(type(m).__name__)) is net, seen"),
    with_net(
        "net.eval().train()(x), net.eval()(x), net.body[1].training, net.train(False).training"
    ),
    with_net("net.get_submodule('body.0'), net.get_parameter('gain'), net.get_buffer('order')"),
    with_net("net.set_submodule('body.1', nn.Tanh(), True); net(x)"),
    with_net("net.add_module('a', nn.Tanh()); net.register_module('b', None); net.a(x), net.b"),
    with_net("net.register_parameter('a', nn.Parameter(x.detach())); net.a"),
    with_net("net.requires_grad_(False)(x.detach()), net.body.requires_grad_()(x.detach())"),
    with_net("net(x).exp().sum().backward(); net.zero_grad(); net.gain.grad is None"),
    with_net("net(x).exp().sum().backward(); net.zero_grad(False); net.gain.grad is None"),
    with_net("net.double()(x.double()), net.float().cpu()(x)"),
    with_net("net.half().gain.dtype, net.order.dtype, net.bfloat16().gain.dtype, net.float()"),
    with_net("opaque(net).double()(x.double())"),
    with_net("opaque(net).to(torch.float64)(x.double())"),
    with_net("net.to('cpu').to(torch.device('cpu')).to(opaque('cpu'))(x)"),
    with_net("net.to(torch.float64)(x.double()), net.to(x, True)(x)"),
    with_net("net.to('cpu', torch.float64, True, memory_format=torch.preserve_format)"),
    case("m = nn.Module(); m.cuda(); m.cuda(0); m.cuda('cuda:0')", runs=False),
    with_net("dict(net.state_dict()), dict(opaque(net).state_dict(**{}))"),
    with_net("dict(net.state_dict(destination={}, prefix='a.', keep_vars=True))"),
    with_net("for value in net.state_dict().values():\n    value.zero_()\nnet.gain"),
    with_net("""
        state = {k: v.double().flip(0) for k, v in net.state_dict().items() if 'tracked' not in k}
        net.load_state_dict(state)
        net(x)
    """),
    with_net("""
        found = net.load_state_dict({'gain': x[0], 'other': x}, strict=False)
        sorted(found.missing_keys), found.unexpected_keys
    """),
    with_net("""
        try:
            outcome = net.load_state_dict({'gain': x}, False)
        except RuntimeError as error:
            outcome = 'size mismatch for gain' in str(error)
        outcome
    """),
    with_net("net.load_state_dict(net.state_dict(), assign=True); net(x)"),
    with_net("""
        before = net.register_forward_pre_hook(lambda m, args: args[0] * 2)
        after = net.register_forward_hook(lambda m, args, output: output + args[0])
        hooked = net(x)
        before.remove()
        after.remove()
        hooked, net(x)
    """),
    with_net("""
        shift, negate = lambda m, a, k: ((a[0] + 1,), k), lambda m, a, k, y: -y
        net.register_forward_pre_hook(shift, prepend=True, with_kwargs=True)
        net.register_forward_hook(negate, prepend=True, with_kwargs=True, always_call=True)
        net(x)
    """),
    case("m = nn.Sequential(nn.Tanh(), nn.Sigmoid()); m.pop(0)(x), m.forward(x)"),
    case("nn.ParameterList([nn.Parameter(torch.ones(2))])[0] * x"),
    case("p = nn.Parameter(x * 2); p, p.is_leaf, [isinstance(t, nn.Parameter) for t in (p, x)]"),
    case("nn.Parameter(torch.tensor([1, 2]), False), nn.Parameter(data=x, requires_grad=False)"),
    case("""
        from collections import OrderedDict
        m = nn.Sequential(OrderedDict(a=nn.Linear(2, 2), b=nn.Tanh(), c=nn.Linear(2, 5)))
        m[-1], m[1] = nn.Linear(2, 3), nn.Sigmoid()
        same_weights(m)(x), m[1:], len(m), m.a.forward(x), m.a.forward(input=x)
    """),
    case("""
        m = nn.Sequential(nn.Tanh()).append(nn.Linear(2, 2)).insert(0, nn.Sigmoid())
        m.extend([nn.Linear(2, 2), nn.ReLU()])
        m += nn.Sequential(nn.Linear(2, 2))
        del m[-2]
        m.pop(1)
        same_weights(m + m[:1]).forward(x), m.forward(x), nn.Sequential()(x)
    """),
    case("""
        m = nn.ModuleList(nn.Linear(2, n) for n in (1, 2)).append(nn.Linear(2, 3))
        m.extend([nn.Linear(2, 4)])
        m.insert(1, nn.Linear(2, 5))
        m.pop(0)
        m[-1] = nn.Linear(2, 6)
        same_weights(m)
        [layer(x) for layer in m[1:]], m[torch.tensor([1])](x), m[np.int64(-1)](x)
    """),
    case("""
        m = nn.ModuleDict({'b': nn.Linear(2, 1), 'a': nn.Tanh()})
        m.update({'c': nn.Linear(2, 2)})
        m.pop('a')
        same_weights(m)
        other = nn.ModuleDict(m)
        other.clear()
        list(m.keys()), [f(x) for f in m.values()], {k: f(x) for k, f in m.items()}, len(other)
    """),
    case("""
        m = nn.ParameterList([nn.Parameter(torch.ones(1)), torch.ones(2)]).append(torch.ones(3))
        m.extend([torch.ones(4)])
        m[0] = nn.Parameter(torch.ones(5))
        same_weights(m)[-1] * 2, list(m[1:]), len(m)
    """),
]
CASES += [
    case("""
        class Chosen(nn.Linear):
            def parameters(self):
                return [self.weight]

            def rest(self):
                return next(super().parameters())

        m = same_weights(Chosen(2, 2))
        opaque(m).parameters(*()) + [x], m.rest()
    """),
    case("m = same_weights(nn.Linear(3, 2)); m.type(torch.float64)"),
    case("m = same_weights(nn.BatchNorm1d(2)); m.type(torch.DoubleTensor)"),
    case("nn.ParameterDict({'a': nn.Parameter(torch.ones(2))})['a'] * x"),
    case("same_weights(nn.Linear(3, 2).to_empty(device='cpu', recurse=True))"),
    case("""
        d = nn.ParameterDict({'b': torch.ones(2), 'a': nn.Parameter(torch.zeros(1))})
        d['c'] = torch.ones(3)
        d.update([('e', torch.ones(1)), ('d', torch.ones(4))])
        d.setdefault('f', torch.zeros(2))
        twin = d.copy()
        taken = d.pop('b'), d.popitem(), d.get('a'), d.get('z', 1), d.setdefault('a'), 'c' in d
        listed = list(d.keys()), list(d.values()), list(d.items()), list(d.state_dict()), len(d)
        d.clear()
        taken, listed, d, twin, d.fromkeys(['x'], torch.ones(1)), isinstance(d, nn.ParameterDict)
    """),
]
