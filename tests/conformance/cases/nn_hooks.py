"""Hooks, and the methods that layers override to change how they are saved and loaded."""

import textwrap

from tests.conformance.case import floats, using

case = using(x=floats(3, 2), image=floats(2, 1, 4, 4, grad=False))
NET = "net = same_weights(nn.Sequential(nn.Linear(2, 3), nn.Tanh(), nn.Linear(3, 2)))\nseen = []\n"


def with_net(code, **options):
    return case(NET + textwrap.dedent(code), **options)


CASES = [
    with_net("""
        def record(layer, grad_input, grad_output):
            seen.append([g if g is None else g.detach().clone() for g in grad_input + grad_output])

        handles = [layer.register_full_backward_hook(record) for layer in net]
        net(x.detach()).square().sum().backward()
        handles[1].remove()
        (net(x) + net(x * 2)).sum().backward()
        with torch.no_grad():
            net(x)
        seen[:3], len(seen), len(net[0].state_dict())
    """),
    with_net("""
        net[1].register_full_backward_hook(lambda m, a, b: (a[0] + b[0],))
        net[1].register_full_backward_hook(lambda m, a, b: (a[0].clamp(min=0),), prepend=True)
        net[1].register_full_backward_pre_hook(lambda m, b: (b[0] * 3,))
        net[1].register_full_backward_pre_hook(lambda m, b: (b[0] - 1,), True)
        net(x)
    """),
    case("""
        class Pair(nn.Module):
            def forward(self, a, factor, b):
                return a * factor, a * b, 'text'

        def hook(layer, grad_input, grad_output):
            seen.append([g is None for g in grad_input + grad_output])

        m, seen = Pair(), []
        m.register_full_backward_hook(hook)
        m(x, 2, x.detach())[1].sum().backward()
        seen
    """),
    case(
        """
        net = nn.Sequential(nn.Conv2d(1, 2, 3), nn.ReLU(True), nn.Flatten(), nn.Linear(8, 2))
        same_weights(net)
        seen = {}
        net[0].register_forward_hook(lambda m, args, y: seen.update(maps=y.detach().clone()))
        net[0].register_backward_hook(lambda m, a, b: seen.update(slopes=b[0].detach()))
        net(image)[:, 1].sum().backward()
        (seen['slopes'].mean((2, 3), keepdim=True) * seen['maps']).sum(1)
        """,
        expect="review",
        matches=True,
    ),
    with_net("""
        from torch.utils.hooks import RemovableHandle
        handle: RemovableHandle = net.register_forward_hook(lambda m, args, y: -y)
        count = len(net._forward_hooks)
        net._forward_hooks.clear()
        net(x), count, isinstance(handle, RemovableHandle)
    """),
    with_net("""
        hidden = net[0](x)
        hidden.register_hook(lambda g: seen.append(g.detach().clone()))
        net[2].weight.register_hook(lambda g: g * 2)
        net[0].weight.register_hook(lambda g: g * 0).remove()
        net[1:](hidden).sum().backward()
        seen
    """),
    with_net("""
        import copy

        def rename(layer, state, prefix, metadata):
            state[prefix + 'w'] = state.pop(prefix + 'weight')

        def restore(layer, state, prefix, *rest):
            state[prefix + 'weight'] = state.pop(prefix + 'w') * 2

        def halve(state, prefix, *rest):
            state[prefix + 'bias'] = state[prefix + 'bias'] / 2

        handles = [
            net[0].register_state_dict_pre_hook(lambda m, prefix, keep: seen.append(prefix)),
            net[0].register_state_dict_post_hook(rename),
            net[2]._register_state_dict_hook(lambda *args: rename(*args)),
            net[0].register_load_state_dict_pre_hook(restore),
            net[2]._register_load_state_dict_pre_hook(restore, with_module=True),
            net[2]._register_load_state_dict_pre_hook(halve),
            net.register_load_state_dict_post_hook(lambda m, keys: keys.unexpected_keys.clear()),
        ]
        twin = copy.deepcopy(net)
        state = {key: value.clone() for key, value in twin.state_dict().items()}
        net.load_state_dict(state | {'other': x})
        prefixes = list(seen)
        for handle in handles:
            handle.remove()
        state, prefixes, net(x)
    """),
    case("""
        class Frozen(nn.Module):
            _version = 2

            def __init__(self):
                super().__init__()
                self.register_buffer('scale', torch.ones(2))

            def _load_from_state_dict(self, state, prefix, metadata, *args):
                seen.append(metadata.get('version'))
                if prefix + 'old' in state:
                    state[prefix + 'scale'] = state.pop(prefix + 'old')
                super()._load_from_state_dict(state, prefix, metadata, *args)

        class Shifted(Frozen):
            def _load_from_state_dict(self, state_dict, prefix, *args, **kwargs):
                state_dict.pop(prefix + 'count', None)
                super(Shifted, self)._load_from_state_dict(state_dict, prefix, *args, **kwargs)

        net, seen = nn.Sequential(Shifted()), []
        net.load_state_dict(net.state_dict())
        old = {'0.old': x.detach()[0], '0.count': x}
        str(net.load_state_dict(old)), net[0].scale, list(old), seen
    """),
    case("""
        class Net(nn.Linear):
            def load_state_dict(self, state, strict=True):
                return super().load_state_dict({k[2:]: v for k, v in state.items()}, strict)

            def to(self, *args, **kwargs):
                self.moves = getattr(self, 'moves', 0) + 1
                return super().to(*args, **kwargs)

        net = Net(2, 3)
        opaque(net).load_state_dict({'m.weight': x.double(), 'm.bias': x.t()[0]})
        opaque(net).to(torch.float64), net.moves
    """),
    with_net("""
        from torch.nn.modules.utils import consume_prefix_in_state_dict_if_present
        state = {'module.' + key: value * 2 for key, value in net.state_dict().items()}
        consume_prefix_in_state_dict_if_present(state, 'module.')
        net.load_state_dict(state)
        net(x)
    """),
    case("""
        m = nn.Linear(2, 3, bias=False).requires_grad_(False)
        m.load_state_dict({'weight': x.double()}, assign=True)
        m.weight
    """),
    case("""
        m = nn.Module()
        m.w = nn.Parameter(torch.zeros(2, 3).t())
        m.load_state_dict({'w': x})
        m.w * 1
    """),
    with_net("""
        def failure(state):
            try:
                net.load_state_dict(state)
            except RuntimeError as error:
                return [word in str(error) for word in ('Missing', 'Unexpected', '0.bias')]

        state = net.state_dict()
        odd = net.load_state_dict({'0.bias.x': x, '5.bias': x, '1.bias': x, '0': x}, False)
        failure({}), failure({**state, '0.bias': 1}), failure({**state, 'x': x}), sorted(odd[1])
    """),
]
