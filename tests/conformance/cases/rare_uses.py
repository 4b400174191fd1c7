"""Parameters, branches and type tests of training code that programs seldom reach."""

from tests.conformance.case import Case, floats, using

case = using(x=floats(2, 3), w=floats(2, 3, grad=False), v=floats(2, 3, grad=False))

_CAPTURABLE = "ASGD Adadelta Adam AdamW Adamax NAdam RAdam RMSprop Rprop".split()
_DATA_CLASSES = """
    BatchSampler ChainDataset ConcatDataset DistributedSampler RandomSampler StackDataset Subset
    SubsetRandomSampler TensorDataset WeightedRandomSampler
""".split()
_STEPPED = "p = nn.Parameter(w.clone())\np.grad = v\n"

CASES = [
    *(
        case(
            f"{_STEPPED}torch.optim.{name}([p], capturable=opaque(False)).step()\np.detach()",
            respell=False,
        )
        for name in _CAPTURABLE
    ),
    case(
        f"{_STEPPED}optimizer: torch.optim.Optimizer = opaque(torch.optim.SGD([p], lr=0.1))\n"
        "optimizer.step(lambda: 2.0), p.detach()"
    ),
    *(
        case(
            f"{_STEPPED}optimizer = torch.optim.SGD([p], lr=0.1)\n"
            f"scaler = torch.{name}(enabled=False)\n"
            "scaler.step(optimizer, lambda: 2.0), p.detach()"
        )
        for name in ("GradScaler", "cpu.amp.GradScaler", "cuda.amp.GradScaler")
    ),
    case(
        """
        class Told(torch.optim.SGD):
            def step(self, *, word=None):
                return word

        torch.GradScaler(enabled=False).step(Told([nn.Parameter(w)], lr=0.1), word="go")
        """
    ),
    *(
        case(
            f"""
            optimizer = torch.optim.SGD([nn.Parameter(w)], lr=0.1)
            try:
                torch.optim.lr_scheduler.{name}(optimizer, last_epoch=-1)
            except NotImplementedError:
                pass
            optimizer.param_groups[0]["initial_lr"]
            """
        )
        for name in ("LRScheduler", "_LRScheduler")
    ),
    case(
        "from torch.optim.optimizer import _default_to_fused_or_foreach as choose\n"
        "choose([w], False, use_fused=False)"
    ),
    Case(
        "from torch.optim.optimizer import _use_grad_for_differentiable as wrap\n"
        "import types\n"
        "wrap(lambda self: 3)(types.SimpleNamespace(defaults={'differentiable': False}))"
    ),
    case(
        "made = [torch.utils.data.TensorDataset(w), torch.utils.data.RandomSampler([1]), [1]]\n"
        + "["
        + ", ".join(
            f"[isinstance(m, torch.utils.data.{name}) for m in made]" for name in _DATA_CLASSES
        )
        + "]"
    ),
    Case(
        """
        def start(worker):
            torch.utils.data.get_worker_info().dataset[0] = 10 + worker

        [b.item() for b in torch.utils.data.DataLoader([1, 2], num_workers=1, worker_init_fn=start)]
        """
    ),
    *(
        case(
            f"a = [w.clone()]\ntorch._foreach_{name}_(a, other=[v])\n"
            f"a, list(torch._foreach_{name}([w], other=[v]))"
        )
        for name in ("clamp_max", "clamp_min", "maximum", "minimum")
    ),
    case(
        "a = [w.clone()]\ntorch._foreach_lerp_(a, [v], weights=[w])\n"
        "a, list(torch._foreach_lerp([w], [v], weights=[w]))"
    ),
    case("x.adjoint(), torch.exp(x).adjoint()"),
    case("opaque(w).numel(), torch.numel(x), torch.numel(torch.exp(x))"),
    case("y = torch.exp(w)\ny.requires_grad_()\ny.requires_grad, y.detach()"),
    case("y = torch.exp(w)\ny.__setitem__(0, 2.0)\ny.__getitem__(1), y"),
    case("torch.exp(w * 0).__contains__(1.0)", respell=False),
    Case("opaque(1.5).__format__('.2f'), torch.ones(1)"),
    case("layer: nn.SyncBatchNorm = opaque(nn.BatchNorm1d(3))\nlayer.forward(x)"),
    case("with torch.no_grad():\n    c = torch.complex(w, w)\n    torch.complex(w, v, out=c)\nc"),
    case(
        "d = torch.distributions.Categorical(logits=x, validate_args=False)\n"
        "d.probs, isinstance(d, torch.distributions.Categorical)"
    ),
    case(
        """
        order = torch.tensor([1, 0])
        packed = nn.utils.rnn.PackedSequence(w, torch.tensor([2]), order, unsorted_indices=order)
        packed.unsorted_indices, isinstance(packed, nn.utils.rnn.PackedSequence)
        """
    ),
    case("nn.DataParallel(nn.ReLU(), output_device=0, dim=1).forward(input=x)"),
    case(
        """
        layer, missing, unexpected, errors = nn.Linear(3, 2), [], [], []
        state = {"weight": w, "other": v}
        layer._load_from_state_dict(state, "", {}, True, missing, unexpected, errors)
        layer.weight.detach(), missing, unexpected, errors
        """
    ),
    Case("opaque(torch.fx.wrap) is not None"),
    case("torch._foreach_mul([w], scalar=2.0)[0], torch._foreach_div([w], scalar=2.0)[0]"),
    case("torch._foreach_mul_([w], scalar=2.0), torch._foreach_div_([v], scalar=2.0), w, v"),
    *(
        case(
            f"y = opaque(x).float() * opaque(2)\ny {sign}= (opaque(w) > 0).long() + 1\ny",
            respell=False,
        )
        for sign in "+-*/"
    ),
    *(case(f"y = (w * 9).int()\ny {sign}= (v * 9).long()\ny", respell=False) for sign in "+-*"),
    case("(w * 9).long() * torch.ones(3, dtype=None)", respell=False),
    case(
        "def twice(self, t):\n    return t * 2\n"
        "opaque(torch.jit.script_method) is None, torch.jit.script_method(twice) is None"
    ),
    Case("opaque([1]).__contains__(1), torch.ones(1)"),
    case("torch.compile(torch.sin, backend='eager', disable=True, shapes_spec=opaque(None))(x)"),
    case(
        """
        def first(ctx: torch.autograd.function.FunctionCtx, t):
            order = t.argsort()
            ctx.mark_dirty(t)
            ctx.mark_non_differentiable(order)
            return t.mul_(2), order

        def second(ctx, grad, _):
            return grad * 2

        class Twice(torch.autograd.function.InplaceFunction):
            forward = staticmethod(torch.amp.custom_fwd(first, device_type='cpu'))
            backward = staticmethod(torch.amp.custom_bwd(second, device_type='cpu'))

        Twice.apply(x * 1), torch.autograd.function.InplaceFunction(True).inplace
        """
    ),
    case("callable(torch.cuda.amp.custom_fwd(abs)), callable(torch.cuda.amp.custom_bwd(abs))"),
    case(
        """
        from torch.nn.utils import prune
        layer = same_weights(nn.Linear(3, 2))
        prune.ln_structured(layer, 'weight', 1, 2, 1, importance_scores=w)
        layer(x)
        """
    ),
    case(
        """
        state = {'weight': w, 'bias': v[0, :2]}
        nn.utils.stateless.functional_call(
            nn.Linear(3, 2), state, (), {'input': x}, tie_weights=False, strict=True
        )
        """
    ),
    case(
        "from torch.nn.utils.weight_norm import WeightNorm\n"
        "made = WeightNorm('weight', 1)\nmade.name, made.dim"
    ),
    case(f"{_STEPPED}torch.optim.Muon([p], lr=0.0).step(lambda: 2.0)"),
    case(
        """
        from torch.optim.adam import adam
        first, second, steps = [torch.zeros(2, 3)], [torch.zeros(2, 3)], [torch.tensor(0.0)]
        adam(
            [w], [v], first, second, [], steps, decoupled_weight_decay=True, amsgrad=False,
            beta1=0.9, beta2=0.99, lr=0.1, weight_decay=0.5, eps=1e-8, maximize=False,
        )
        w
        """
    ),
    case("torch.optim.swa_utils.AveragedModel(nn.ReLU()).forward(input=x)"),
    case(
        """
        class Duck:
            @classmethod
            def __torch_function__(cls, function, types, args=(), kwargs=None):
                return kwargs

        torch.overrides.handle_torch_function(abs, (Duck(),), word='a')
        """
    ),
    case(
        """
        from torch.utils._pytree import TreeSpec, tree_flatten, tree_unflatten
        tree_unflatten([1], TreeSpec(list, None, [tree_flatten(0)[1]]))
        """
    ),
    case(
        """
        from contextlib import nullcontext
        from torch.utils.checkpoint import checkpoint, checkpoint_sequential, set_device_states
        set_device_states([], [], device_type='meta')
        contexts = lambda: (nullcontext(), nullcontext())
        y = checkpoint(torch.sin, x, use_reentrant=False, context_fn=contexts)
        checkpoint_sequential([nn.Tanh(), nn.Tanh()], 2, y, False, preserve_rng_state=False)
        """
    ),
    Case(
        """
        import collections
        hooks = collections.OrderedDict()
        handle = torch.utils.hooks.RemovableHandle(hooks)
        handle.remove(), len(hooks)
        """
    ),
]
