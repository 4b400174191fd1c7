"""The private bases and functions of torch.nn."""

from tests.conformance.case import floats, using

case = using(x=floats(2, 2, 4, 4))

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
]
