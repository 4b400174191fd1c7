"""Users' own layers, in the styles that research code is written in."""

from tests.conformance.case import floats, ints, using

case = using(x=floats(3, 2), image=floats(2, 2, 4, 4), ids=ints(2, 3, high=4))

CASES = [
    *(
        case(
            f"""
            class Standard(nn.Conv{n}d):
                def __init__(self, *args, gain=1.0, **kwargs):
                    super().__init__(*args, **kwargs)
                    self.gain = nn.Parameter(torch.full((self.out_channels,), gain))

                def forward(self, t):
                    padded = F.pad(t, self._reversed_padding_repeated_twice)
                    own = F.conv{n}d(padded, self.weight, self.bias, self.stride, 0, self.dilation)
                    return own, self._conv_forward(t, self.weight * 2, self.gain)

            class Up(nn.ConvTranspose{n}d):
                def forward(self, t, size=None):
                    extra = self._output_padding(
                        t, size, self.stride, self.padding, self.kernel_size, {n}, self.dilation
                    )
                    return F.conv_transpose{n}d(t, self.weight, None, 2, self.padding, extra)

            m = same_weights(Standard(2, 3, 2, padding='same', device='cpu', dtype=None))
            up = same_weights(Up(2, 1, 3, 2, 1))
            m(t), up(t), up(t, [6] * {n})
            """,
            t=floats(1, 2, *[3] * n),
        )
        for n in (1, 2, 3)
    ),
    case("""
        class Positions(nn.Embedding):
            def __init__(self, count, width):
                self.offset = 1
                super().__init__(count + self.offset, width, padding_idx=0)

            def reset_parameters(self):
                nn.init.constant_(self.weight, 0.5)
                self._fill_padding_idx_with_zero()

            def forward(self, t):
                return super().forward(t) * self.embedding_dim

        frozen = nn.Embedding.from_pretrained(x.detach(), freeze=True)
        Positions(3, 2)(ids), frozen(ids % 3), frozen.weight.requires_grad
    """),
    case("""
        class Smooth(nn.GELU):
            def forward(self, t):
                return F.gelu(t, approximate=self.approximate) * 2

        Smooth()(x), Smooth('tanh')(x), nn.GELU().approximate
    """),
    case("""
        class Adapter:
            def __init__(self, rank):
                self.rank = rank

        class LowRank(nn.Linear, Adapter):
            def __init__(self, a, b, rank, **kwargs):
                nn.Linear.__init__(self, a, b, **kwargs)
                Adapter.__init__(self, rank)
                self.down = nn.Parameter(self.weight.new_zeros((rank, a)))
                self.up = nn.Parameter(self.weight.new_zeros((b, rank)))
                self.weight.requires_grad = False
                self.reset_parameters()

            def reset_parameters(self):
                nn.Linear.reset_parameters(self)
                if hasattr(self, 'down'):
                    nn.init.zeros_(self.up)

            def forward(self, t):
                return nn.Linear.forward(self, t) + t @ self.down.T @ self.up.T

            def extra_repr(self):
                return super().extra_repr() + ', rank={rank}'.format(**self.__dict__)

        m = same_weights(LowRank(2, 3, 1, bias=False))
        m(x), m.bias, repr(m).endswith('rank=1)')
    """),
    case("""
        class Norm(nn.BatchNorm2d):
            def __init__(self, width, **kwargs):
                super(Norm, self).__init__(width, affine=False, **kwargs)
                self.weight = nn.Parameter(torch.ones(width))
                self.act = nn.ReLU()

            def forward(self, t):
                self._check_input_dim(t)
                if self.training and self.track_running_stats:
                    self.num_batches_tracked += 1
                    self.num_batches_tracked = self.num_batches_tracked + 1
                state = self.running_mean, self.running_var, self.weight, self.bias
                return self.act(F.batch_norm(t, *state, self.training, self.momentum, self.eps))

        class Planar(nn.LayerNorm):
            def forward(self, t):
                return super().forward(t.permute(0, 2, 3, 1).float()).type(t.dtype)

        m = same_weights(Norm(2, momentum=0.3))
        m(image), m.eval()(image), same_weights(Planar(2, eps=1e-6))(image)
    """),
    case("""
        import copy, pickle

        m = nn.Sequential(nn.Embedding(4, 2), nn.BatchNorm1d(3), nn.Linear(2, 4))
        m[2].weight = m[0].weight
        same_weights(m)
        m[2].bias.requires_grad = False
        m(ids).sum().backward()
        twins = copy.deepcopy(m), pickle.loads(pickle.dumps(m))
        m.zero_grad()
        [
            (t[0].weight is t[2].weight, [p.requires_grad for p in t.parameters()], t(ids))
            for t in twins
        ], [p.grad is None for p in twins[0].parameters()], list(m.state_dict())
    """),
    case("""
        m = same_weights(nn.Linear(2, 2))
        weight = m._parameters['weight']
        del m.weight
        m.register_parameter('raw', weight)
        m.register_forward_pre_hook(lambda layer, args: setattr(layer, 'weight', layer.raw * 2))
        m.bias = None
        m.register_buffer('mask', None)
        m.mask = torch.ones(2)
        m._buffers['mask'] = m.mask * 2
        m(x), m(x), list(m.state_dict()), m.mask
    """),
    case("""
        from collections import OrderedDict

        class Block(nn.Sequential):
            def __init__(self, width):
                super().__init__()
                self.add_module('fc', nn.Linear(width, width))
                self.act = nn.Tanh()

            def forward(self, t):
                return t + super().forward(t)

        class Stack(nn.ModuleList):
            def forward(self, t):
                for layer in reversed(self):
                    t = t if layer is None else layer(t)
                return t

        class Heads(nn.ModuleDict):
            def __init__(self):
                super().__init__(OrderedDict(a=nn.Linear(2, 1)))
                self.b = nn.Linear(2, 2)

        m = same_weights(Stack([Block(2), None, 2 * nn.Sequential(Block(2))]))
        m += [nn.Tanh()]
        heads = same_weights(Heads())
        parts = nn.Sequential(*list(m[0].children())[:-1]), (m[:1] + m[3:])[-1], m[2][::-1]
        m(x), [part(x) for part in parts], [h(x) for h in heads.values()], list(m[0]._modules)
    """),
    case("""
        m = same_weights(nn.Sequential(nn.Conv2d(2, 2, 1), nn.Sequential(nn.BatchNorm2d(2))))
        for name, child in m.named_children():
            if isinstance(child, nn.Sequential):
                setattr(m, name, nn.Sequential(child[0], nn.ReLU()))
        m._modules['0'].weight.data.mul_(2)
        m.get_submodule('1')._modules['1'] = nn.Tanh()
        m(image), sum(p.numel() for p in m.parameters() if p.requires_grad), m[0]._get_name()
    """),
    case("""
        class Ema(nn.Module):
            def __init__(self):
                super().__init__()
                self.scale = nn.Parameter(torch.tensor(2.0))
                self.empty = nn.Parameter(torch.empty(0), requires_grad=False)
                self.register_buffer('mean', torch.zeros(2))
                self.register_buffer('steps', torch.tensor(0))
                self.register_buffer('ready', torch.tensor([False]))

            @property
            def device(self):
                return self.empty.device

            def forward(self, t):
                self.mean = 0.5 * self.mean + t.detach().mean(0).to(self.device)
                self.mean *= 2
                self.steps += 1
                self.ready.fill_(True)
                return t * self.scale - self.mean

        m = same_weights(Ema())
        m(x), m(x), Ema().load_state_dict(m.state_dict()).missing_keys
    """),
    case("""
        a, b = nn.utils.weight_norm(nn.Conv2d(2, 2, 1)), nn.utils.spectral_norm(nn.Linear(4, 2))
        m = same_weights(nn.Sequential(a, b))
        a.weight.data.normal_()
        nn.init.zeros_(b.bias)
        m(image), m.double()(image.double()), m.eval()(image.double())
    """),
    case("""
        m = same_weights(nn.Linear(2, 2))
        m(x).sum().backward()
        m.double()
        m(x.double()).sum().backward()
        m.weight.grad.dtype
    """),
    case("""
        m = same_weights(nn.ParameterList([None, torch.ones(2), nn.Linear(2, 2)]))
        m[2](x * m[np.int64(1)]), m[0], len(m), len(repr(m)) > 0, [p is None for p in reversed(m)]
    """),
    case("""
        import copy
        m = same_weights(nn.Linear(2, 2))
        m.bias.no_decay = True
        groups = {id(p): hasattr(p, 'no_decay') for p in m.parameters()}
        m.weight = nn.Parameter(m.weight.data[:1].clone())
        m.bias.data = m.bias.data[:1]
        list(groups.values()), m(x), copy.deepcopy(m).weight.shape, m.weight in set(m.parameters())
    """),
]
