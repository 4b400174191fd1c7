"""torch.optim.lr_scheduler: the rates, state dicts, resuming, and users' own schedulers."""

from textwrap import dedent

from tests.conformance.case import Case

START = """
from torch.optim import lr_scheduler
w, c = nn.Parameter(torch.zeros(1)), nn.Parameter(torch.zeros(1))
opt = torch.optim.{}([{{'params': [w]}}, {{'params': [c], 'lr': 0.5}}], lr=0.1)
"""
WARM_UP = "lr_scheduler.LinearLR(opt, 0.1, total_iters=3)"
# A call, and the members that the class has of its own.
SCHEDULERS = [
    ("StepLR(opt, 3, 0.5, -1)", "gamma step_size get_lr()"),
    ("MultiStepLR(opt, [2, 5, 5], 0.5, -1)", "gamma milestones get_lr()"),
    ("ExponentialLR(opt, 0.8, -1)", "gamma get_lr()"),
    ("ConstantLR(opt, 0.5, 4, -1)", "factor total_iters get_lr()"),
    ("LinearLR(opt, 0.2, 0.8, 6, -1)", "start_factor end_factor total_iters get_lr()"),
    ("PolynomialLR(opt, 8, 2.0, -1)", "power total_iters get_lr()"),
    ("CosineAnnealingLR(opt, 4, 0.01, -1)", "T_max eta_min get_lr()"),
    ("LambdaLR(opt, [lambda e: 1 / (e + 1), lambda e: e], -1)", "lr_lambdas optimizer get_lr()"),
    ("MultiplicativeLR(opt, lambda e: 0.9 + e / 100, -1)", "lr_lambdas optimizer get_lr()"),
    ("CosineAnnealingWarmRestarts(opt, 2, 2, 0.01, -1)", "T_0 T_cur T_i T_mult eta_min get_lr()"),
    (
        "CyclicLR(opt, 0.01, [0.1, 0.2], 2, 3, 'triangular2')",
        "base_lrs base_momentums cycle_momentum gamma max_lrs max_momentums mode optimizer"
        " scale_mode step_ratio total_size use_beta1 scale_fn(2) get_lr()",
    ),
    ("CyclicLR(opt, 0.01, 0.1, 3, mode='exp_range', gamma=0.9, cycle_momentum=False)", "mode"),
    (
        "CyclicLR(opt, 0.01, 0.1, 2, scale_fn=lambda i: 1 / (i + 1), scale_mode='iterations',"
        " base_momentum=0.5, max_momentum=0.7, last_epoch=-1)",
        "mode",
    ),
    ("OneCycleLR(opt, [0.2, 1.0], 14)", "cycle_momentum optimizer total_steps use_beta1 get_lr()"),
    (
        "OneCycleLR(opt, 0.5, None, 2, 7, 0.25, 'linear', True, 0.5, 0.7, 5, 10, True, -1)",
        "base_lrs",
    ),
    (
        f"SequentialLR(opt, [{WARM_UP}, lr_scheduler.CosineAnnealingLR(opt, 9)], [3], -1)",
        "last_epoch optimizer recursive_undo() recursive_undo(s)",
    ),
    (f"ChainedScheduler([{WARM_UP}, lr_scheduler.ExponentialLR(opt, 0.9)], opt)", "optimizer"),
]
SWA = "anneal_epochs get_lr()"


def scheduling(code, optimizer="SGD"):
    return Case(START.format(optimizer) + dedent(code))


def followed(call, members, optimizer="SGD"):
    """Half way, a new scheduler takes over from the state dicts."""
    shown = ", ".join(f"s.{member}" for member in members.split())
    shown = shown.replace("s.lr_lambdas", "len(s.lr_lambdas)")
    shown = shown.replace("s.optimizer", "s.optimizer is opt")
    code = f"""
        import copy
        s, rates = {call}, []
        for epoch in range(12):
            if epoch == 5:
                saved = copy.deepcopy([opt.state_dict(), s.state_dict()])
                s = {call}
                opt.load_state_dict(saved[0])
                s.load_state_dict(saved[1])
            opt.zero_grad()
            (w + c).sum().backward()
            opt.step()
            s.step()
            rates.append([round(float(rate), 12) for rate in s.get_last_lr()])
        state = {{k: v for k, v in s.state_dict().items() if k not in ('_is_initial', '_last_lr')}}
        assert isinstance(s, {call.partition("(")[0]})
        rates, w, c, opt.state_dict()['param_groups'], sorted(state), {shown}
    """
    return scheduling(code, optimizer)


CASES = [
    scheduling("lr_scheduler.__dict__['ConstantLR'](opt, 0.5).get_last_lr()"),
    *(followed(f"lr_scheduler.{call}", members) for call, members in SCHEDULERS),
    followed("lr_scheduler.OneCycleLR(opt, 0.1, epochs=3, steps_per_epoch=4)", "use_beta1", "Adam"),
    followed("torch.optim.swa_utils.SWALR(opt, [0.05, 0.2], 7, 'cos', -1)", SWA),
    followed("torch.optim.swa_utils.SWALR(opt, 0.05, 0, 'linear')", SWA),
    # An epoch that is passed, a rate that is set by hand, and a start from `last_epoch`.
    *(
        scheduling(f"""
            s, rates = lr_scheduler.{call}, []
            for epoch in (3, 7.5, 1, 20):
                s.step(epoch)
                rates += s.get_last_lr()
            s = lr_scheduler.{call.removesuffix("-1)")}1)
            opt.param_groups[0]['lr'] = 0.3
            s.step()
            [float(rate) for rate in rates + s.get_last_lr()], s.last_epoch
        """)
        for call, _ in SCHEDULERS[:10]
    ),
    *(
        scheduling(f"""
            s, rates = lr_scheduler.ReduceLROnPlateau(opt, {options}), []
            for loss in (5, 4, 4, 4.5, 3.99, 4, 6, 6, 6, 1, 1, 1, 1, 1):
                s.step(torch.tensor([loss * 1.0]))
                s.load_state_dict(s.state_dict())
                rates += s.get_last_lr()
            s.step(0.5, 30)
            assert isinstance(s, lr_scheduler.ReduceLROnPlateau)
            shown = s.cooldown, s.default_min_lr, s.eps, s.factor, s.in_cooldown, s.last_epoch
            rates, shown, s.min_lrs, s.optimizer is opt, s.patience, s.state_dict()
        """)
        for options in ("patience=1", "'max', 0.5, 1, 0.1, 'abs', 2, [0.04, 0.01], 1e-3")
    ),
    *(
        scheduling(f"""
            class Noam(lr_scheduler.{base}):
                def __init__(self, optimizer, warm_up, last_epoch=-1):
                    self.warm_up = warm_up
                    super().__init__(optimizer, last_epoch)

                def get_lr(self):
                    step = max(1, self.last_epoch)
                    return [lr * min(step ** -0.5, step / self.warm_up) for lr in self.base_lrs]

            def peek(scheduler: lr_scheduler.LRScheduler):
                scheduler.last_epoch += 1
                scheduler.load_state_dict(scheduler.state_dict())
                return scheduler.get_lr(), scheduler.optimizer is opt

            s, rates = Noam(opt, 4), []
            for _ in range(5):
                s.step()
                rates.append(opt.param_groups[1]['lr'])
            is_scheduler = isinstance(s, lr_scheduler.{base})
            rates, peek(s), s.state_dict(), is_scheduler, lr_scheduler.inf > 1
        """)
        for base in ("LRScheduler", "_LRScheduler")
    ),
]
