"""What a training script uses besides the model. Paddle's cases for these are borrowed too."""

from tests.conformance.case import Case, floats, ints, using

case = using(
    a=floats(3, 4, grad=False),
    g=floats(3, 4, grad=False),
    x=floats(2, 3),
    p=floats(2, 3, low=0.1),
    k=ints(2, high=3),
)

CASES = [
    case("""
        total: torch.Tensor = a.sum()
        f'{total:.3f}', '{} {:.2e} {n:5.1f}'.format(3, total, n=total.max()), format(total, '.1f')
        """),
    case("""
        w, v = nn.Parameter(torch.ones(3)), nn.Parameter(torch.zeros(3))
        (w + v).sum().backward()
        norm = nn.utils.clip_grad_norm_([w], 0.5)
        nn.utils.clip_grad_value_(v, 0.25)
        norm, w.grad, v.grad
        """),
    *(
        case(f"nn.utils.get_total_norm([a, g], {order})")
        for order in ("2.0", "1", "3.5", "float('inf')", "0")
    ),
    case("torch.autograd.Variable(x) * x, torch.autograd.Variable(a, requires_grad=True)"),
    case("""
        class Reversed(torch.autograd.Function):
            @staticmethod
            def forward(ctx, values, strength):
                ctx.save_for_backward(values)
                ctx.strength = strength
                return values * 2

            @staticmethod
            @torch.autograd.function.once_differentiable
            def backward(ctx, grad):
                (values,) = ctx.saved_tensors
                return -grad * values * ctx.strength, None
        Reversed.apply(x * 1, 0.5)
        """),
    case("torch.utils.checkpoint.checkpoint(torch.sin, x, use_reentrant=False)", expect="review"),
    case("torch.autograd.grad((x * x).sum(), x, create_graph=True)", expect="none"),
    case("torch.autograd.grad((x * x).sum(), x)", expect="none"),
    case("""
        with torch.autocast('cuda'), torch.cuda.amp.autocast(), torch.cpu.amp.autocast(False):
            y = x @ x.T
        y, torch.is_autocast_enabled(), torch.is_autocast_cpu_enabled()
        """),
    case("with torch.autocast('cpu'):\n    y = x + 1\ny", expect="review"),
    case("""
        torch.cuda.manual_seed(1)
        torch.cuda.manual_seed_all(1)
        torch.cuda.empty_cache()
        torch.cuda.is_available(), torch.cuda.device_count(), torch.backends.cudnn.is_available()
        """),
    case("""
        model = same_weights(nn.DataParallel(nn.Linear(3, 2)))
        model(x), model.forward(x), model.module(x), list(model.state_dict())
        """),
    *(
        case(f"""
            layer, scaler, scales = same_weights(nn.Linear(4, 2)), {call}, []
            opt = torch.optim.SGD(layer.parameters(), 0.1)
            for gain in [1, 2, float('inf') if scaler.is_enabled() else 1, 3]:
                opt.zero_grad()
                scaler.scale(layer(a).sum() * gain).backward()
                if gain == 2:
                    scaler.unscale_(opt)
                    nn.utils.clip_grad_norm_(layer.parameters(), 0.5)
                scaler.step(opt)
                scaler.update()
                scales.append(scaler.get_scale())
            opt.zero_grad()
            scaler.load_state_dict(scaler.state_dict())
            scaler.set_growth_factor(scaler.get_growth_factor() + 1)
            scaler.set_backoff_factor(scaler.get_backoff_factor() / 2)
            scaler.set_growth_interval(scaler.get_growth_interval() + 1)
            scales, scaler.state_dict()
            """)
        for call in (
            "torch.amp.GradScaler('cpu', 8.0, 4.0, 0.25, 2)",
            "torch.cpu.amp.GradScaler(8.0)",
        )
    ),
    case("scaler = torch.cuda.amp.GradScaler(8.0)\nscaler.scale(x), scaler.state_dict()"),
    *(
        case(f"""
            layer = same_weights(nn.Linear(4, 2))
            opt = torch.optim.{call.replace("(", "(layer.parameters(), ", 1)}
            for i in range(7):
                (layer(a) - i % 3).pow(2).mean().backward()
                opt.step()
                opt.zero_grad()
            opt.state_dict()['state']
            """)
        for call in (
            "SGD(0.1, 0.8, 0.3, 0.1)",
            "Adam(0.1, (0.5, 0.9), 1e-3, 0.1, True)",
            "AdamW(0.1, maximize=True)",
            "RMSprop(0.01, 0.9, 1e-2, 0.1, 0.5, True)",
            "Adagrad(0.1, 0.2, 0.1, 0.5)",
            "Adadelta(0.5, 0.8, 1e-2)",
            "Adamax(0.1)",
            "NAdam(0.1)",
            "RAdam(0.1, (0.5, 0.9))",
            "ASGD(0.1, 0.1, 0.5, 2)",
            "Rprop(0.1, (0.4, 1.3), (0.02, 0.15))",
        )
    ),
    case("""
        results = []
        for start in [a.double(), a.clone().t(), a[0, 0].clone(), g.clone()[1:]]:
            w = nn.Parameter(start)
            opt = torch.optim.AdamW([w], 0.1, amsgrad=True)
            for _ in range(3):
                w.grad = w.detach() * 2 + 1
                opt.step()
                opt.zero_grad(set_to_none=False)
            results += [w.detach(), opt.state[w]]
        results
        """),
    case(
        """
        from torch.optim import optimizer as base

        class Sign(torch.optim.Optimizer):
            def __init__(self, params: base.ParamsT, lr=base.required):
                super().__init__(params, dict(lr=lr, differentiable=False))

            @base._use_grad_for_differentiable
            def step(self, closure=None):
                for group in self.param_groups:
                    for w in group['params']:
                        self.state[w]['seen'] = base._get_value(group['lr'])
                        w.add_(w.grad.sign(), alpha=-group['lr'])

        w, v, events = nn.Parameter(a.clone()), nn.Parameter(g.clone()), []
        opt: torch.optim.Optimizer = opaque(Sign([w], 0.1))
        opt.add_param_group({'params': [v], 'lr': 0.5})
        opt.register_step_pre_hook(lambda *_: events.append(1))
        opt.register_step_post_hook(lambda *_: events.append(2))
        opt.register_state_dict_pre_hook(lambda *_: events.append(3))
        opt.register_state_dict_post_hook(lambda *_: events.append(4))
        opt.register_load_state_dict_pre_hook(lambda *_: events.append(5))
        opt.register_load_state_dict_post_hook(lambda *_: events.append(6))
        w.grad, v.grad = g.clone(), a.clone()
        nn.utils.clip_grad_norm([w], 1.0)
        nn.utils.clip_grads_with_norm_([v], 1.0, torch.tensor(4.0))
        with base.register_optimizer_step_pre_hook(lambda *_: events.append(7)):
            with base.register_optimizer_step_post_hook(lambda *_: events.append(8)):
                opt.step()
        saved: base.StateDict = opt.state_dict()
        opt.load_state_dict(saved)
        choice = base._default_to_fused_or_foreach([w], False)
        w.detach(), v.detach(), w.grad, v.grad, events, opt.defaults, opt.state[v], choice
        """,
        respell=False,
    ),
    case("collate = torch.utils.data.DataLoader([1, 2]).collate_fn\ncollate([a, g])"),
    case("torch.__version__ >= '2.9', torch.__version__ < (3, 0)"),
    case("""
        torch._C._log_api_usage_once('a')
        with torch.jit.optimized_execution(True), torch.jit.fuser('none'):
            y = x + 1
        y, torch.jit.is_tracing(), torch.onnx.is_in_onnx_export(), torch._C._get_tracing_state()
        """),
    case("torch.distributed.is_available(), torch.distributed.is_initialized()"),
    *(
        Case(f"torch.cuda.{name}()", runs=False)
        for name in """memory_allocated max_memory_allocated memory_reserved max_memory_reserved
            reset_peak_memory_stats synchronize current_device""".split()
    ),
    *(
        case(f"""
            before = torch.backends.{flag}
            torch.backends.{flag} = not before
            after = torch.backends.{flag}
            torch.backends.{flag} = before
            before, after
            """)
        for flag in """cudnn.benchmark cudnn.deterministic cudnn.enabled cudnn.allow_tf32
            cuda.matmul.allow_tf32""".split()
    ),
    *(
        case(f"""
            d = torch.distributions.Categorical({weights})
            d.log_prob(k), d.entropy(), d.probs, d.logits, tuple(d.param_shape)
            """)
        for weights in ("p", "logits=x")
    ),
    case("torch.distributions.Categorical(p).sample((4000,))", compare="distribution"),
    case("""
        torch.testing.assert_allclose(a, a + 1e-6)
        try:
            torch.testing.assert_allclose(a, a + 1e-3)
            outcome = 'close'
        except AssertionError:
            outcome = 'apart'
        outcome
        """),
]
