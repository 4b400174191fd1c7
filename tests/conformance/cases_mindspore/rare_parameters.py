"""Parameters and type tests that Paddle's cases do not reach with a `safe` port."""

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

        [int(b) for b in torch.utils.data.DataLoader([1, 2], num_workers=1, worker_init_fn=start)]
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
    case("y = torch.exp(w)\ny.__setitem__(0, 2.0)\ny.__getitem__(1), y.__contains__(2.0), y"),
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
    case("x.cuda(memory_format=torch.preserve_format), x.pin_memory(device='cuda')", runs=False),
    Case("torch.cuda.synchronize(0), torch.cuda.reset_peak_memory_stats(0)", runs=False),
]
