"""torch.optim: update rules, groups, state, hooks, users' own optimizers and weight averaging."""

from textwrap import dedent

from tests.conformance.case import floats, using

case = using(
    a=floats(3, 4, grad=False),
    b=floats(4, grad=False),
    x=floats(5, 3, grad=False),
    p=floats(3, 4, low=0.5, grad=False),
    q=floats(4, low=0.5, grad=False),
)
WEIGHTS = "w, c = nn.Parameter(a.clone()), nn.Parameter(b.clone())\n"
TRAIN = """
def train(optimizer, w, c, steps=8):
    for i in range(steps):
        optimizer.zero_grad()
        ((x @ w + c - i % 3) ** 2).mean().backward()
        optimizer.step()
"""
HINTS = "foreach=False, maximize=True, differentiable=False"
OPTIONS = {
    "SGD": [
        "0.1, 0.9, weight_decay=0.1, nesterov=True",
        f"0.1, 0.8, 0.3, fused=False, {HINTS}",
    ],
    "Adam": [
        "0.1, (0.5, 0.9), 1e-3, 0.1, True",
        f"weight_decay=9, decoupled_weight_decay=True, capturable=False, fused=False, {HINTS}",
    ],
    "AdamW": [f"0.1, (0.0, 0.9), 1e-3, 0.3, True, capturable=False, fused=False, {HINTS}"],
    "RMSprop": [f"0.01, 0.9, 1e-2, 0.1, 0.5, True, False, {HINTS}"],
    "Adagrad": [f"0.1, 0.2, 0.1, 0.5, 1e-2, fused=False, {HINTS}"],
    "Adadelta": [f"0.5, 0.8, 1e-2, 0.1, capturable=False, {HINTS}"],
    "Adamax": [f"0.1, (0.5, 0.9), 1e-2, 0.1, capturable=False, {HINTS}"],
    "NAdam": [f"0.1, (0.5, 0.9), 1e-2, 0.1, 0.1, True, capturable=False, {HINTS}"],
    "RAdam": [f"0.1, (0.5, 0.9), 1e-2, 0.1, True, capturable=False, {HINTS}"],
    "ASGD": [f"0.1, 0.1, 0.5, 2, 0.1, capturable=False, {HINTS}"],
    "Rprop": [f"0.1, (0.4, 1.3), (0.02, 0.15), capturable=False, {HINTS}"],
    "Adafactor": ["0.6, -0.5, (1e-2, 0.1), 1.2, 0.1, foreach=False, maximize=True"],
}
MODEL = """
model = same_weights(nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1d(4)))
from torch.optim import swa_utils
"""
PAIRS = "[a, b], [p, q]"
FOREACH = {
    **dict.fromkeys(["add", "sub"], [f"{PAIRS}, alpha=0.5", "[a, b], 2", "[a, b], [1, 2.5]"]),
    **dict.fromkeys(["mul", "div"], [PAIRS, "[a, b], q[0]", "[a, b], [1, 2.5]"]),
    **dict.fromkeys(["maximum", "minimum", "clamp_min", "clamp_max"], [PAIRS, "[a, b], 0.1"]),
    **dict.fromkeys(
        ["addcmul", "addcdiv"],
        [f"{PAIRS}, [p, q], {last}" for last in ("value=0.5", "[1, 2.5]", "q[:2]")],
    ),
    "lerp": [f"{PAIRS}, 0.3", f"{PAIRS}, [p, q]"],
    "pow": ["[p, q], 2", "[p, q], [a, b]"],
    **dict.fromkeys("sqrt rsqrt reciprocal log".split(), ["[p, q]"]),
    **dict.fromkeys("abs neg sign exp sigmoid tanh".split(), ["[a, b]"]),
}


def training(code, **options):
    return case(WEIGHTS + TRAIN + dedent(code), **options)


CASES = [
    *(
        training(f"""
            opt = torch.optim.{name}([w, c], {options})
            train(opt, w, c)
            is_kind = isinstance(opt, torch.optim.{name})
            w.detach().clone(), opt.step(lambda: 3), opt.step(), c, opt.state_dict(), is_kind
        """)
        for name, settings in OPTIONS.items()
        for options in settings
    ),
    # The defaults, with each class picked by its name.
    training(f"""
        results = []
        for name in {list(OPTIONS)}:
            opt = torch.optim.__dict__[name]([w, c])
            train(opt, w, c, 3)
            results += [w.detach().clone(), opt.state_dict()]
        results
    """),
    # Resumed in a second copy, whose own options give way to the saved ones.
    training(f"""
        import copy
        results = []
        for kind in [{", ".join(f"torch.optim.{name}" for name in OPTIONS)}]:
            first = kind([{{'params': [w]}}, {{'params': c, 'lr': 0.02}}], lr=0.05)
            train(first, w, c, 2)
            w2, c2 = copy.deepcopy(w), copy.deepcopy(c)
            second = kind([{{'params': [w2]}}, {{'params': [c2]}}], lr=7.0)
            second.load_state_dict(copy.deepcopy(first.state_dict()))
            train(second, w2, c2, 2)
            results += [w2, c2]
        results
    """),
    # The fused kernels take neither float64 nor strides.
    *(
        case(f"""
            results = []
            for w in [a.double(), a.clone().t(), torch.complex(a, p), b[0].clone(), p.clone()[1:]]:
                w = nn.Parameter(w)
                opt = torch.optim.{call}
                for _ in range(3):
                    opt.zero_grad(set_to_none=False)
                    (w * w + w).abs().sum().backward()
                    opt.step()
                results += [w.detach(), opt.state[w]]
            results
        """)
        for call in ("SGD([w], 0.1, 0.9, nesterov=True)", "AdamW([w], 0.1, amsgrad=True)")
    ),
    case("""
        w = nn.Parameter(a.clone())
        opt = torch.optim.Adam([w], lr=torch.tensor(0.1), betas=(np.float64(0.5), 0.9))
        (w.t() * p.t().contiguous()).sum().backward()
        opt.step()
        w
    """),
    *(
        case(f"""
            w = a.double().requires_grad_()
            c = b.double().requires_grad_()
            opt = torch.optim.LBFGS([w, c], {options})
            def closure():
                opt.zero_grad()
                loss = (torch.sin(x.double() @ w + c) ** 2).sum() + (w ** 4).sum()
                loss.backward()
                return loss
            losses = [opt.step(closure).item() for _ in range(3)]
            assert isinstance(opt, torch.optim.LBFGS)
            losses, w.detach(), c.detach(), opt.state[w]['func_evals'], opt.state[w]['n_iter']
        """)
        for options in (
            "0.1, 4",
            "1, 6, 9, 1e-5, 1e-7, 3, 'strong_wolfe'",
            "30, 3, 12, line_search_fn='strong_wolfe'",
            "0.001, 2, line_search_fn='strong_wolfe'",
        )
    ),
    *(
        case(f"""
            w = nn.Parameter({weight})
            opt = torch.optim.Muon([w], {options})
            for _ in range(2):
                w.grad = torch.cos(w.detach() * 3)
                opt.step(None)
            w, opt.state_dict(), isinstance(opt, torch.optim.Muon)
        """)
        for weight, options in [
            ("a.clone()", "0.02"),
            ("x.clone()", "0.02, 0.2, 0.5, False, (3, -4, 2), 1e-5, 3, 'match_rms_adamw'"),
        ]
    ),
    case(
        """
        table = same_weights(nn.Embedding(5, 2, sparse=True))
        opt = torch.optim.SparseAdam(table.parameters(), 0.1, (0.5, 0.9), 1e-3, True)
        for rows in [0, 1, 1], [1, 3]:
            (table(torch.tensor(rows)) ** 2).sum().backward()
            opt.step()
            opt.zero_grad()
        table.weight.detach()
        """,
        expect="review",
        matches=True,
    ),
    case("""
        def advance(sparse: torch.optim.SparseAdam, any_kind: torch.optim.Optimizer):
            return sparse.step(), sparse.step(lambda: 1), any_kind.step(), any_kind.step(None)

        advance(*opaque([torch.optim.SGD([a]), torch.optim.SGD([b])]))
    """),
    training("""
        opt = torch.optim.SGD([w], lr=0.1, momentum=0.5)
        train(opt, w, c, 2)
        opt.add_param_group({'params': c, 'lr': 0.01, 'name': 'bias'})
        for group in opt.param_groups:
            group['lr'] *= 0.5
        opt.param_groups[0]['momentum'] = 0.9
        train(opt, w, c, 2)
        w, c, opt.defaults, opt.state[c], len(opt.state), repr(opt)
    """),
    training("""
        opt = torch.optim.AdamW([w, c], lr=0.1)
        train(opt, w, c, 1)
        c.requires_grad = False
        train(opt, w, c, 2)
        kinds = torch.optim.Optimizer, torch.optim.Adam, torch.optim.SGD
        tests = isinstance(opt, torch.optim.Optimizer), [isinstance(opt, kind) for kind in kinds]
        w, c, c.grad is None, opt.state[c]['step'], tests, type(opt).__name__
    """),
    case("""
        first, second, third = (torch.ones(1) for _ in range(3))
        first.requires_grad = second.requires_grad = True
        third.requires_grad, label = True, 'set'
        second.requires_grad &= False
        setattr(third, 'requires_grad', not third.requires_grad)
        opt = torch.optim.SGD([first, second, third], lr=0.5)
        (first * second * third).sum().backward()
        opt.step()
        first, second, third, second.grad is None, label
    """),
    case("""
        model = same_weights(nn.Linear(3, 2))
        opt = torch.optim.Adam(model.named_parameters(), 0.1)
        for _ in range(3):
            opt.zero_grad()
            (model(x) ** 2).sum().backward()
            nn.utils.clip_grad_norm_(model.parameters(), 0.1)
            opt.step()
        opt.state_dict()
    """),
    training("""
        messages = []
        for params, rate in ([], 1), (w, 1), ([w * 2], 1), ([w], -1), ([{'params': w}] * 2, 1):
            try:
                torch.optim.SGD(params, rate)
            except (TypeError, ValueError) as error:
                messages.append(type(error).__name__)
        try:
            torch.optim.SGD([w]).load_state_dict(torch.optim.SGD([w, c]).state_dict())
        except ValueError:
            messages.append('sizes')
        messages
    """),
    training("""
        from torch.optim import optimizer
        log, opt = [], torch.optim.Optimizer([w], {'lr': 1})
        opt.register_state_dict_pre_hook(lambda o: log.append('save'))
        opt.register_state_dict_pre_hook(lambda o: log.append('first'), prepend=True)
        opt.register_state_dict_post_hook(lambda o, saved: {**saved, 'extra': 1}, True)
        opt.register_load_state_dict_pre_hook(lambda o, saved: log.append(saved['extra']), True)
        opt.register_load_state_dict_post_hook(lambda o: log.append('loaded'), True)
        opt.register_state_dict_post_hook(lambda o, saved: log.append('saved'))
        opt.register_load_state_dict_pre_hook(lambda o, saved: log.append('load'))
        opt.register_load_state_dict_post_hook(lambda o: log.append('last'))
        opt.load_state_dict(opt.state_dict())
        sgd = torch.optim.SGD([w, c], 0.1)
        handles = [
            sgd.register_step_pre_hook(lambda *args: log.append('before')),
            sgd.register_step_post_hook(lambda *args: log.append('after')),
            optimizer.register_optimizer_step_pre_hook(lambda *args: log.append('any before')),
            optimizer.register_optimizer_step_post_hook(lambda *args: log.append('any after')),
        ]
        sgd.step()
        for handle in handles:
            handle.remove()
        sgd.step()
        log
    """),
    training("""
        from torch.optim.optimizer import Optimizer, ParamsT, StateDict, required

        class Lion(Optimizer):
            def __init__(self, params: ParamsT, lr=required, beta=0.9):
                super().__init__(params, dict(lr=lr, beta=beta))

            def __setstate__(self, state: StateDict):
                super().__setstate__(state)

            @torch.no_grad()
            def step(self, closure=None):
                for group in self.param_groups:
                    for p in group['params']:
                        state = self.state[p]
                        if len(state) == 0:
                            state['mean'] = torch.zeros_like(p, memory_format=torch.preserve_format)
                        state['mean'].mul_(group['beta']).add_(p.grad, alpha=1 - group['beta'])
                        p.data.mul_(1 - group['lr'] * 0.1)
                        p.add_(state['mean'].sign(), alpha=-group['lr'])

        opt = Lion([w, c], 0.01)
        train(opt, w, c, 3)
        opt.load_state_dict(opt.state_dict())
        opt.step()
        w, c, opt.state_dict()
    """),
    # Sharpness-aware minimisation shares its groups with the optimizer that it wraps.
    training("""
        class SAM(torch.optim.Optimizer):
            def __init__(self, params, base, rho=0.05, **options):
                super().__init__(params, dict(rho=rho, **options))
                self.base = base(self.param_groups, **options)
                self.param_groups = self.base.param_groups
                self.defaults.update(self.base.defaults)

            @torch.no_grad()
            def step(self, closure):
                for p in self.param_groups[0]['params']:
                    self.state[p]['old'] = p.data.clone()
                    p.add_(p.grad * self.defaults['rho'])
                self.zero_grad()
                torch.enable_grad()(closure)()
                for p in self.param_groups[0]['params']:
                    p.data = self.state[p]['old']
                self.base.step()

        opt = SAM([w, c], torch.optim.SGD, lr=0.1, momentum=0.9)
        for _ in range(2):
            backward = lambda: torch.sin(x @ w + c).sum().backward()
            backward()
            opt.step(backward)
        w, c
    """),
    training("""
        from torch.optim.optimizer import _default_to_fused_or_foreach, _get_scalar_dtype
        from torch.optim.optimizer import _get_capturable_supported_devices, _get_value
        from torch.optim.optimizer import _use_grad_for_differentiable

        class Halving(torch.optim.SGD):
            @_use_grad_for_differentiable
            def step(self, closure=None):
                self._accelerator_graph_capture_health_check()
                super().step()
                half = _get_value(torch.tensor(0.5, dtype=_get_scalar_dtype(True)))
                for (params,), _ in self._group_tensors_by_device_and_dtype([[w]]).values():
                    torch._foreach_mul_(params, half)

        train(Halving([w, c], lr=0.1), w, c, 2)
        devices = _get_capturable_supported_devices(False)
        w, _default_to_fused_or_foreach([w], False, False), 'cpu' in devices
    """),
    *(
        case(f"""
            from torch.optim.{name} import {name}
            mean, square, peak = ([torch.zeros_like(a)] for _ in range(3))
            steps = [torch.tensor(0.0)]
            for _ in range(2):
                {name}([a], [p], mean, square, peak, steps, False, False, False, False,
                    has_complex=False, amsgrad=True, beta1=0.5, beta2=0.9, lr=0.1,
                    weight_decay=0.1, eps=1e-3, maximize=False)
            mean, square, peak, steps
        """)
        for name in ("adam", "adamw")
    ),
    case("""
        from torch.optim.sgd import sgd
        buffers = [None]
        for _ in range(2):
            sgd([a], [p], buffers, False, False, False, weight_decay=0.1, momentum=0.9, lr=0.1,
                dampening=0, nesterov=False, maximize=False)
        buffers
    """),
    *(
        case(", ".join(f"torch._foreach_{name}({arguments})" for arguments in calls))
        for name, calls in FOREACH.items()
    ),
    *(
        case("; ".join(f"torch._foreach_{name}_({arguments})" for arguments in calls) + "; a, p")
        for name, calls in FOREACH.items()
    ),
    case(f"torch._foreach_copy_({PAIRS}, False); torch._foreach_zero_([p, q]); a"),
    case("torch._foreach_norm([a, b]), torch._foreach_norm([a, b], 1, torch.float64)"),
    case("torch._foreach_max([a, b]), torch._foreach_pow(2, [a, b])"),
    *(
        case(
            MODEL
            + dedent(f"""
                mean = swa_utils.AveragedModel(model, {options})
                opt = torch.optim.SGD(model.parameters(), 0.1)
                for _ in range(3):
                    opt.zero_grad()
                    torch.sin(model(x)).sum().backward()
                    opt.step()
                    mean.update_parameters(model)
                saved = {{key: value.clone() for key, value in mean.state_dict().items()}}
                mean.eval()
                swa_utils.update_bn([(x, 0), [x * 2]], mean, 'cpu')
                made = mean.avg_fn is None, mean.multi_avg_fn is None, mean.use_buffers
                assert isinstance(mean, swa_utils.AveragedModel)
                saved, mean, mean.forward(x), mean.module(x), mean.n_averaged, made
            """)
        )
        for options in (
            "",
            "'cpu', swa_utils.get_ema_avg_fn(0.6), use_buffers=True",
            "avg_fn=swa_utils.get_swa_avg_fn()",
            "multi_avg_fn=swa_utils.get_ema_multi_avg_fn(0.6), use_buffers=True",
            "multi_avg_fn=swa_utils.get_swa_multi_avg_fn()",
        )
    ),
]
