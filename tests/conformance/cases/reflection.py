"""Code that asks about torch itself: names, types, versions, and whether a shape is a tuple."""

from tests.conformance.case import Case, floats

X = floats(2, 3)

SHAPES = [
    "{x.shape: 1}[2, 3], {x.shape[1:]} == {(3,)}, len({t.shape for t in (x, x)})",
    "cache = {}; key = (x.shape, 1); cache[key] = 2; key in cache, cache.get(key)",
    "isinstance(x.shape, tuple), isinstance(x.shape, list), isinstance(x.shape, torch.Size)",
    "x = torch.exp(x); '%d by %d' % x.size(), x.shape < (3, 1), x.shape == [2, 3]",
    "x.shape == (2, 3), list((1,) + x.shape[1:]), x.shape[1:].numel()",
    """
    def pair(value):
        return value if isinstance(value, tuple) else (value, value)
    len(pair(x.shape)), pair(x.shape)[0]
    """,
]
LOOKUPS = [
    "getattr(F, 'dropout')(x, 0.5, False), getattr(torch, 'max')(x, 1)[1]",
    "f = getattr(F, 'softmax', None); f(x, 1), getattr(torch, 'no_such_name', 3)",
    "getattr(getattr(torch, 'linalg', None), 'norm', None)(x)",
    "getattr(torch, 'nope', torch.abs)(x)",
    "hasattr(F, 'scaled_dot_product_attention'), hasattr(nn, 'MaxPool2d'), hasattr(nn, 'Conv2D')",
    "isinstance(nn.Linear(1, 1), getattr(nn, 'Linear')), x.to(getattr(torch, 'float64'))",
    "[getattr(nn, name)()(x) for name in ('ReLU', 'Tanh', 'GELU', 'Softplus')]",
    "m = same_weights(getattr(nn, opaque('GRU'))(3, 2)); m(x[:, None])[0]",
    "nn.__dict__[opaque('LeakyReLU')](0.2)(x), vars(nn)[opaque('Sigmoid')]()(x)",
    "[getattr(F, name)(x) for name in ('relu', 'gelu', 'silu', 'elu', 'leaky_relu')]",
    "[getattr(torch, name)(x) for name in ('tanh', 'relu')], x.to(getattr(torch, opaque('int64')))",
]
VERSIONS = [
    "torch.__version__ >= '2.9', torch.__version__ < '1.10.0', torch.__version__ >= (2, 1)",
    "[int(part) for part in torch.__version__.split('.')[:2]], torch.__version__.startswith('1.')",
    "len(f'{torch.__version__}') > 4, x",
]
TYPES = [
    """
    layers = [nn.Conv2d(1, 1, 1), nn.Linear(1, 1), nn.BatchNorm2d(1), nn.Tanh()]
    layers.append(nn.ConvTranspose2d(1, 1, 1))
    kinds = {nn.Conv2d: 1, nn.Tanh: 2}
    [
        (type(m) == nn.Conv2d, type(m) is nn.Linear, type(m) in (nn.BatchNorm2d, nn.Tanh),
         kinds.get(type(m)), m.__class__.__name__, isinstance(m, (nn.Conv2d, nn.Linear)))
        for m in layers
    ]
    """,
    """
    p = nn.Parameter(torch.ones(1))
    [(type(t) is torch.Tensor, type(t) == nn.Parameter) for t in (x, p)]
    """,
]

IMPORTS = "import torch.nn.functional as F\nfrom torch import nn"

CASES = [Case(code, respell=False, x=X) for code in SHAPES + VERSIONS + TYPES]
CASES += [Case(code, top=IMPORTS, respell=False, x=X) for code in LOOKUPS]
CASES += [Case("hasattr(torch, '_no_such_name')", expect="review", respell=False)]
