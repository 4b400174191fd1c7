"""The private bases and functions of torch.nn."""

from tests.conformance.case import floats, using

case = using(x=floats(2, 2, 4, 4))
CONV = "2, 4, (1,), (2,), (1,), (1,), True, (1,), 2, False, 'zeros', 'cpu', torch.float64"

CASES = [
    case("""
        from torch.nn.modules.conv import _ConvNd, _ConvTransposeNd
        from torch.nn.modules.utils import _pair

        class Centred(_ConvNd):
            def __init__(self, a, b, k):
                one, zero = _pair(1), _pair(0)
                super().__init__(a, b, _pair(k), one, one, one, False, zero, 1, True, 'zeros')

            def forward(self, t):
                weight = self.weight - self.weight.mean()
                return F.conv2d(t, weight, self.bias, self.stride, self.padding)

        class Up(_ConvTransposeNd):
            def forward(self, t):
                return F.conv_transpose2d(t, self.weight, self.bias, 2, 0, self.output_padding)

        m = same_weights(Centred(2, 3, 3))
        up = same_weights(Up(2, 3, (2, 2), (2, 2), (0, 0), (1, 1), True, (1, 1), 1, False, 'zeros'))
        layers = m, nn.Conv1d(1, 1, 1), nn.ConvTranspose2d(1, 1, 1), nn.Tanh()
        m(x), up(x), [(isinstance(a, _ConvNd), isinstance(a, _ConvTransposeNd)) for a in layers]
    """),
    case("""
        from torch.nn.modules.batchnorm import _BatchNorm, _NormBase
        from torch.nn.modules.instancenorm import _InstanceNorm

        class Scaled(_NormBase):
            def forward(self, t):
                return t * (self.weight * self.running_var)[:, None, None]

        class Planar(_InstanceNorm):
            def _get_no_batch_dim(self):
                return 3

            def _check_input_dim(self, input):
                pass

        a, b = same_weights(Scaled(2)), same_weights(Planar(2, affine=True))
        layers = b, nn.BatchNorm1d(1), nn.InstanceNorm2d(1), nn.LayerNorm(1)
        kinds = [
            (isinstance(m, _NormBase), isinstance(m, _BatchNorm), isinstance(m, _InstanceNorm))
            for m in layers
        ]
        a(x), b(x), kinds
    """),
    case("""
        from torch.nn.modules.dropout import _DropoutNd
        from torch.nn.modules.linear import NonDynamicallyQuantizableLinear
        from torch.nn.modules.loss import _Loss, _WeightedLoss

        class Kept(_DropoutNd):
            def forward(self, t):
                return t * (1 - self.p)

        class Mean(_Loss):
            def forward(self, t):
                return getattr(t, self.reduction)()

        class Weighted(_WeightedLoss):
            def forward(self, t):
                return (t * self.weight).sum()

        m = same_weights(NonDynamicallyQuantizableLinear(4, 2))
        layers = nn.Dropout(), nn.Dropout2d(), nn.MSELoss(), nn.NLLLoss(), nn.Tanh()
        kinds = [
            (isinstance(a, _DropoutNd), isinstance(a, _Loss), isinstance(a, _WeightedLoss))
            for a in layers
        ]
        Kept(0.25)(x), Mean(reduction='sum')(x), Weighted(torch.ones(4))(x), m(x), kinds
    """),
    case("""
        from torch.nn.modules.module import _IncompatibleKeys
        from torch.nn.modules.transformer import _get_activation_fn, _get_clones
        layers = _get_clones(nn.Linear(4, 4), 2)
        same_weights(layers)
        y = _get_activation_fn('gelu')(layers[0](layers[1](x)))
        y, _IncompatibleKeys(['a'], []).missing_keys
    """),
    case("""
        from torch.nn.modules.utils import _ntuple, _quadruple, _reverse_repeat_tuple
        from torch.nn.modules.utils import _single, _triple
        _single(1), _triple([1, 2]), _quadruple(3), _ntuple(2)(4), _reverse_repeat_tuple((1, 2), 2)
    """),
    *(
        case(f"""
            class Own(torch.nn.modules.{base}):
                def _check_input_dim(self, input):
                    pass

                def _get_no_batch_dim(self):
                    return 3

                def forward(self, t):
                    super().reset_parameters()
                    super().reset_running_stats()
                    return {result}

            same_weights(Own(2, affine=True, track_running_stats=True))(x)
        """)
        for base, result in [
            ("batchnorm._BatchNorm", "super().forward(t) * t"),
            ("instancenorm._InstanceNorm", "super().forward(t) * t"),
            ("batchnorm._NormBase", "t * self.weight.sum()"),
        ]
    ),
    *(
        case(
            f"""
            m = torch.nn.modules.conv.{base}(
                40, 40, (2,), (1,), (0,), (1,), False, (0,), 1, True, 'zeros'
            )
            nn.init.zeros_(m.weight)
            m.reset_parameters()
            m.weight.detach()
            """,
            compare="distribution",
        )
        for base in ("_ConvNd", "_ConvTransposeNd")
    ),
    *(
        case(f"nn.{name}().forward(x)")
        for name in """
        Flatten GELU GLU Identity LogSigmoid Sigmoid Softmax2d Softplus Softsign Tanh Tanhshrink
        """.split()
    ),
    case("""
        from torch.autograd.variable import Variable
        from torch.nn.utils.spectral_norm import spectral_norm
        from torch.nn.utils.weight_norm import WeightNorm, remove_weight_norm, weight_norm
        a, b = nn.Linear(4, 4), weight_norm(nn.Linear(4, 4))
        hook = WeightNorm.apply(a, 'weight', dim=0)
        same_weights(nn.Sequential(a, b, spectral_norm(nn.Linear(1, 1))))
        a(Variable(x)), b(x), isinstance(hook, WeightNorm), remove_weight_norm(b), F._pair(1)
    """),
    case("""
        from torch.nn.utils import prune
        m = same_weights(nn.Conv2d(2, 4, 2))
        seen = [prune.is_pruned(m)]
        prune.identity(m, 'bias')
        prune.l1_unstructured(m, 'weight', 0.3)
        prune.l1_unstructured(m, name='weight', amount=2, importance_scores=m.weight_orig.exp())
        prune.ln_structured(m, 'weight', 0.5, n=2, dim=0)
        prune.custom_from_mask(m, 'bias', torch.tensor([1, 0, 1, 1]))
        seen += [m(x).detach(), list(m.state_dict()), prune.is_pruned(m)]
        prune.remove(m, 'weight')
        other = prune.random_unstructured(nn.Linear(4, 4), 'weight', 0.25)
        seen, m(x), other.weight_mask.sum()
    """),
    *(
        case(f"""
            m = torch.nn.modules.{call}
            same_weights(m), isinstance(m, torch.nn.modules.{call.partition("(")[0]})
        """)
        for call in [
            "batchnorm._BatchNorm(2, 0.1, 0.2, False, False, 'cpu', torch.float64, bias=False)",
            "batchnorm._NormBase(2, 0.1, 0.2, False, False, 'cpu', torch.float64, bias=False)",
            "instancenorm._InstanceNorm(2, 0.1, 0.2, True, True, 'cpu', torch.double, bias=False)",
            f"conv._ConvNd({CONV})",
            "dropout._DropoutNd(0.1, True)",
            "linear.NonDynamicallyQuantizableLinear(1, 2, False, 'cpu', torch.float64)",
            "loss._Loss(False, True, 'sum')",
            "loss._WeightedLoss(torch.ones(2), False, True, 'sum')",
        ]
    ),
    case(f"same_weights(torch.nn.modules.conv._ConvTransposeNd({CONV}))"),
    case("torch.nn.modules.utils._ntuple(2, 'pair')(1)"),
]
