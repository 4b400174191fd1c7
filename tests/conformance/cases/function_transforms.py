"""torch.func, nn.grad, checkpointing as models use it, and the styles of autograd.Function."""

import textwrap

from tests.conformance.case import floats, using

case = using(x=floats(3, 2), c=floats(3, 2, grad=False))
NET = """
from torch import func
net = same_weights(nn.Sequential(nn.Linear(2, 2), nn.Tanh(), nn.Linear(2, 2)))
"""


def with_net(code, **options):
    return case(NET + textwrap.dedent(code), **options)


def review(code):
    return with_net(code, expect="review", matches=True)


CASES = [
    with_net("""
        net[2].weight = net[0].weight
        fast = {name: p - 0.1 * p.square() for name, p in net.named_parameters()}
        tied = func.functional_call(net, fast, (x,), {}, strict=True)
        apart = func.functional_call(net, (fast, {'other': x}), x, tie_weights=False)
        tied, apart, net(x), nn.utils.stateless.functional_call(net, fast, x)
    """),
    with_net("""
        models = [net, nn.Sequential(net[2], nn.Tanh(), net[0])]
        state = func.stack_module_state(models)
        func.vmap(lambda p, b: func.functional_call(net, (p, b), c))(*state)
    """),
    review("""
        def loss(params, row):
            return F.cross_entropy(func.functional_call(net, params, row[None]), torch.tensor([1]))

        params = {name: p.detach() for name, p in net.named_parameters()}
        func.vmap(func.grad(loss), in_dims=(None, 0))(params, c)
    """),
    review("func.grad(lambda t: net(t).sum())(c), func.grad(func.grad(torch.sin))(c[0, 0])"),
    review("func.grad_and_value(lambda a, b: ((a * a * b).sum(), a + 1), (0, 1), True)(x, c)"),
    review("y, pull = func.vjp(lambda a, b: (a * b, a.exp()), c, c)\ny, pull((x, c))"),
    review("func.jvp(lambda a: a * a, (c,), (c + 1,)), func.jvp(net, (c,), (c,))[0]"),
    review("func.jacrev(net)(c[0]), func.jacfwd(torch.mul, argnums=(0, 1))(c[0], c[1])"),
    review("func.hessian(lambda t: (t * t * t).sum())(c[0])"),
    review(
        "with torch.no_grad():\n    found = func.jacrev(lambda t: net(t).softmax(0))(c[0])\nfound"
    ),
    *(
        case(
            f"""
            a = nn.grad.conv{n}d_input(t.shape, w, g, stride=2, padding=1, dilation=1, groups=2)
            a, nn.grad.conv{n}d_weight(t, w.shape, g, 2, 1, 1, 2)
            """,
            t=floats(2, 2, *[4] * n),
            w=floats(4, 1, *[3] * n),
            g=floats(2, 4, *[2] * n),
        )
        for n in (1, 2, 3)
    ),
    *(
        with_net(f"""
            from torch.utils.checkpoint import checkpoint, checkpoint_sequential

            def block(t):
                return F.dropout(t, 0.5) * net[0].bias

            ones = torch.ones(50, 2, requires_grad=True)
            dropped = checkpoint(block, ones, use_reentrant={reentrant})
            torch.rand(3)
            dropped.sum().backward()
            same_mask = torch.allclose(ones.grad, dropped)
            net.zero_grad()
            nested = checkpoint(lambda t: checkpoint(net, t, use_reentrant=False) * t, x,
                                use_reentrant={reentrant})
            chain = checkpoint_sequential(net, 2, x, use_reentrant={reentrant})
            same_mask, nested, chain, checkpoint(net, c, use_reentrant={reentrant})
        """)
        for reentrant in (True, False)
    ),
    with_net("""
        import contextlib
        import torch.utils.checkpoint as cp

        @contextlib.contextmanager
        def noting(name):
            seen.append(name)
            yield

        def block(parts, scale=None):
            return {'y': F.relu(net(torch.cat(parts, 0)), inplace=True) * scale, 'n': None}

        seen, options = [], {'context_fn': lambda: (noting('first'), noting('again'))}
        y = cp.checkpoint(block, [x, c], use_reentrant=False, scale=2, **options)['y']
        torch.autograd.grad(y.square().sum(), x), seen
    """),
    with_net("""
        from torch.utils.checkpoint import checkpoint
        y = checkpoint(net, x, use_reentrant=False)
        y.sum().backward(retain_graph=True)
        y
    """),
    case("""
        from torch.autograd.function import FunctionCtx, once_differentiable

        class Reverse(torch.autograd.Function):
            @staticmethod
            def forward(ctx: FunctionCtx, t, alpha=1.0):
                ctx.alpha = alpha
                ctx.save_for_forward(t)
                ctx.save_for_backward(t)
                ctx.mark_dirty()
                ctx.mark_non_differentiable()
                ctx.set_materialize_grads(True)
                return t.view_as(t)

            @staticmethod
            @once_differentiable
            def backward(ctx, grad):
                return grad.neg() * ctx.alpha, None

        reverse = Reverse.apply
        reverse(x, 0.5), Reverse().apply(x), reverse(x, alpha=2.0)
    """),
    case("""
        class Clip(torch.autograd.Function):
            @staticmethod
            def forward(ctx, t):
                ctx.mark_dirty(t)
                ctx.save_for_backward(t > 0)
                return t.clamp_(min=0)

            @staticmethod
            def backward(ctx, grad):
                grad = grad.clone()
                grad[~ctx.saved_tensors[0]] = 0
                return grad

        y = x * 2
        z = Clip.apply(y)
        y, z
    """),
    case("""
        class Rerun(torch.autograd.Function):
            @staticmethod
            def forward(ctx, run, t, *params):
                ctx.run, ctx.t, ctx.params = run, t, params
                with torch.no_grad():
                    return run(t)

            @staticmethod
            def backward(ctx, *grads):
                t = ctx.t.detach().requires_grad_(True)
                with torch.enable_grad():
                    y = ctx.run(t.view_as(t))
                return (None,) + torch.autograd.grad(y, [t, *ctx.params], grads, allow_unused=True)

        m = same_weights(nn.Linear(2, 2))
        Rerun.apply(m, x, *m.parameters())
    """),
    case("""
        class Reversible(torch.autograd.Function):
            @staticmethod
            def forward(ctx, t, layer):
                ctx.layer, ctx.t = layer, t.detach()
                return layer(t)

            @staticmethod
            def backward(ctx, grad):
                with torch.enable_grad():
                    t = ctx.t
                    t.requires_grad = True
                    torch.autograd.backward(ctx.layer(t), grad)
                return t.grad, None

        Reversible.apply(x, same_weights(nn.Linear(2, 2)))
    """),
    case(
        """
        class Cube(torch.autograd.Function):
            @staticmethod
            def forward(t):
                return t * t * t

            @staticmethod
            def setup_context(ctx, inputs, output):
                ctx.save_for_backward(*inputs)

            @staticmethod
            def backward(ctx, grad):
                (t,) = ctx.saved_tensors
                return grad * 3 * t * t

        torch.autograd.grad(Cube.apply(x).sum(), x, create_graph=True)
        """,
        expect="review",
        matches=True,
    ),
    case(
        """
        class Exp(torch.autograd.Function):
            @staticmethod
            def forward(ctx, t):
                y = t.exp()
                ctx.save_for_backward(y)
                return y

            @staticmethod
            def backward(ctx, grad):
                return grad * ctx.saved_tensors[0]

        torch.autograd.grad((Exp.apply(x) * x).sum(), x, create_graph=True)
        """,
        expect="review",
        matches=True,
    ),
    case("""
        from torch.autograd.function import InplaceFunction
        from torch.utils.checkpoint import check_backward_validity, detach_variable
        from torch.utils.checkpoint import get_device_states, set_device_states

        class Again(InplaceFunction):
            @staticmethod
            def forward(ctx, *args):
                check_backward_validity(args)
                ctx.args, ctx.states = args, get_device_states(*args)
                return args[0].sin() * args[1]

            @staticmethod
            def backward(ctx, grad):
                assert torch.autograd._is_checkpoint_valid()
                set_device_states(*ctx.states, device_type='cpu')
                t, factor = detach_variable(ctx.args)
                with torch.enable_grad():
                    (t.sin() * factor).backward(grad)
                return t.grad, None

        Again.apply(x, 2), torch.cuda._initialized, isinstance(Again(), InplaceFunction)
    """),
]
