"""torchvision.models.

Each builder's network is compared layer by layer, without its large weights. The numbers are
compared on a small network of each family, and on every builder's by `tests.models.builders`.
"""

import re
import textwrap

from tests.conformance.case import Case, floats
from tests.conformance.data import torch_api

_PREFIX = "torchvision.models."
_NAMES = [n.removeprefix(_PREFIX) for n, e in torch_api().items() if n.startswith(_PREFIX)]
_TOOLS = "behaviour blueprint hollow initial_values own_cache with_known_weights".split()
WEIGHTS = [name for name in _NAMES if re.fullmatch(r"\w+_Weights", name)]
_VERSIONS = [name for name in _NAMES if re.fullmatch(r"[^.]+_Weights[.].+", name)]
BUILDERS = [name.removesuffix("_Weights").lower() for name in WEIGHTS]


def case(code, **options):
    code = textwrap.dedent(code).strip()
    tools = [name for name in _TOOLS if f"{name}(" in code]
    start = f"from tests.support.vision_models import {', '.join(tools)}\n" if tools else ""
    return Case(f"from torchvision import models\n{start}{code}", respell=False, **options)


def _structure(*calls):
    return case(
        f"with hollow():\n    built = [{', '.join(calls)}]\n[blueprint(m) for m in built]",
        slow_forms=True,
    )


STRUCTURES = [_structure(f"models.{name}(weights=None, progress=False)") for name in BUILDERS] + [
    _structure(
        "models.resnet18(False, num_classes=7, norm_layer=lambda c: nn.GroupNorm(2, c))",
        "models.resnet50(pretrained=False, replace_stride_with_dilation=[False, True, True])",
        "models.vgg11(dropout=0.1, init_weights=False)",
        "models.mobilenet_v2(width_mult=0.35, round_nearest=4, dropout=0.1)",
        "models.mobilenet_v3_small(width_mult=0.5, reduced_tail=True, dilated=True)",
        "models.googlenet(aux_logits=False, init_weights=False)",
    )
]


def _described(kinds):
    versions = [name for name in _VERSIONS if name.partition(".")[0] in kinds]
    return case(f"""
        def described(w):
            return repr(w), w.url, [str(getattr(w.transforms(), name)) for name in kept]
        kept = 'crop_size resize_size mean std interpolation antialias'.split()
        kinds = [{", ".join(f"models.{name}" for name in kinds)}]
        members = [{", ".join(f"models.{name}" for name in versions)}]
        members += [{", ".join(f"models.{name}(models.{name}.DEFAULT)" for name in kinds)}]
        [[w.name for w in kind] for kind in kinds], [described(w) for w in members]
    """)


CHECKPOINTS = [
    *(_described(WEIGHTS[start : start + 10]) for start in range(0, len(WEIGHTS), 10)),
    case("w = models.ResNet18_Weights.DEFAULT\npreset = w.transforms\npreset().crop_size"),
    case(f"""
        w = models.ResNet50_Weights.DEFAULT
        kinds = [{", ".join(f"isinstance(w, models.{name})" for name in WEIGHTS)}]
        same = models.ResNet50_Weights.verify('IMAGENET1K_V2') is models.ResNet50_Weights['DEFAULT']
        own = models.Weights('somewhere', None, {{}})
        (kinds, same, w.url, isinstance(w, models.WeightsEnum), isinstance(own, models.Weights),
            own.url, own.meta, own.transforms)
    """),
    case("""
        class Mine(models.WeightsEnum):
            FIRST = models.Weights('somewhere', None, {})
        Mine.FIRST.url
    """),
    case(
        "models.ResNet18_Weights.DEFAULT.transforms(crop_size=6, resize_size=8)(x)",
        x=floats(3, 13, 11, grad=False),
    ),
    case("models.ResNet18_Weights.DEFAULT.meta['categories']", expect="none"),
    case("models.detection.fasterrcnn_resnet50_fpn()", expect="none"),
]

# What the checkpoint was saved from, its weights, how its keys differ, and the calls that load it.
_SAVED = [
    ("resnet50()", "ResNet50_Weights.IMAGENET1K_V1", "", "resnet50(True)"),
    (
        "resnet18()",
        "ResNet18_Weights.DEFAULT",
        "",
        "resnet18(weights='DEFAULT', norm_layer=Frozen)",
    ),
    ("vgg11()", "VGG11_Weights.DEFAULT", "", "vgg11(weights=w, progress=False)"),
    (
        "densenet121()",
        "DenseNet121_Weights.DEFAULT",
        ".replace('norm1', 'norm.1').replace('conv2', 'conv.2')",
        "densenet121(pretrained=True)",
    ),
    ("googlenet(init_weights=False)", "GoogLeNet_Weights.DEFAULT", "", "googlenet(weights=w)"),
    (
        "inception_v3(init_weights=False)",
        "Inception_V3_Weights.DEFAULT",
        "",
        "inception_v3(weights=w)",
    ),
    (
        "vit_b_16(image_size=384)",
        "ViT_B_16_Weights.IMAGENET1K_SWAG_E2E_V1",
        ".replace('mlp.3', 'mlp.linear_2')",
        "vit_b_16(weights=w)",
    ),
]
PRETRAINED = [
    case(
        f"""
        from torchvision.ops import FrozenBatchNorm2d as Frozen
        w = models.{weights}
        with own_cache() as folder, hollow(64):
            state = with_known_weights(models.{source}).state_dict()
            old = {{k{renaming}: v for k, v in state.items() if 'tracked' not in k}}
            torch.save(old, folder / w.url.split('/')[-1])
            m = models.{call}
        loaded = np.array([v.detach().numpy().flat[0] for v in m.state_dict().values()], 'float32')
        blueprint(m), loaded, [getattr(m, name, None) for name in ('aux_logits', 'transform_input')]
    """,
        slow=not source.startswith(("resnet18", "vgg")),
    )
    for source, weights, renaming, call in _SAVED
] + [
    case("""
        w = models.SqueezeNet1_1_Weights.DEFAULT
        with own_cache() as folder:
            torch.save({'a': torch.ones(2)}, folder / w.url.split('/')[-1])
            state = w.get_state_dict(progress=False)
            try:
                models.squeezenet1_1(weights=w, num_classes=3)
            except ValueError:
                state['refused'] = True
        state
    """)
]

BY_NAME = [
    case("""
        listed = models.__dict__
        names = [n for n in listed if n.islower() and n[0] != '_' and callable(listed[n])]
        sorted(names), models.__dict__['squeezenet1_1'](num_classes=2).num_classes
    """),
    case("""
        with hollow():
            built = models.get_model('resnet18', num_classes=3), models.get_model_builder('vgg11')()
        [blueprint(m) for m in built], [w.url for w in models.get_model_weights('resnet50')]
    """),
    case("getattr(models, opaque('squeezenet1_0'))(num_classes=2).num_classes"),
    case("models.get_weight('ResNet50_Weights.IMAGENET1K_V1').url", expect="review"),
    case("models.list_models(models, 'res*', ['*50*'])"),
]

# A class, its arguments, the shape of an input, and what must be set up first.
SMALL = [
    ("ResNet", "models.resnet.BasicBlock, [1, 1, 1, 1], 5, True", (2, 3, 33, 40)),
    ("ResNet", "Narrow, [1, 2, 1, 1], 5, False, 2, 4, [False, True, True], None", (2, 3, 17, 20)),
    ("SqueezeNet", "'1_0', 5, 0.1", (2, 3, 40, 45)),
    ("DenseNet", "4, (2, 3), 8, 2, 0.1, 5, False", (2, 3, 21, 24)),
    ("MobileNetV2", "5, 0.5, [[1, 16, 1, 1], [3, 24, 2, 2]], 4, None, None, 0.1", (2, 3, 9, 12)),
    (
        "MobileNetV3",
        "[v3(16, 3, 16, 16, True, 'RE', 1, 1, 1), v3(16, 5, 32, 8, False, 'HS', 2, 2, 1)],"
        " 12, 5, None, None, 0.1",
        (2, 3, 9, 12),
    ),
    ("MNASNet", "0.1, 5, 0.1", (2, 3, 40, 64)),
    ("ShuffleNetV2", "[2, 1, 2], [4, 8, 12, 16, 20], 5", (2, 3, 40, 45)),
    (
        "EfficientNet",
        "[fused(1, 3, 1, 8, 8, 1), fused(2, 3, 2, 8, 8, 2, None),"
        " mb(2, 5, 2, 8, 16, 1, 1.0, 1.5, None)], 0.1, 0.2, 5, None, 12",
        (2, 3, 17, 20),
    ),
    ("ConvNeXt", "[stage(4, 6, 2), stage(6, None, 1)], 0.1, 0.5, 5, None, None", (2, 3, 17, 20)),
    ("VisionTransformer", "8, 4, 2, 2, 8, 12, 0.1, 0.1, 5, 6", (2, 3, 8, 8)),
    ("SwinTransformer", "[2, 2], 4, [2, 2], [2, 4], [3, 4], 2.0, 0.1, 0.1, 0.1, 5", (2, 3, 14, 10)),
    (
        "SwinTransformer",
        "[2, 2], 4, [2, 2], [2, 4], [4, 3], num_classes=5, block=swin.SwinTransformerBlockV2,"
        " downsample_layer=swin.PatchMergingV2",
        (2, 3, 14, 10),
    ),
]
_SETUP = {
    "Narrow": "class Narrow(models.resnet.Bottleneck):\n    expansion = 1",
    "v3(": "from torchvision.models.mobilenetv3 import InvertedResidualConfig as v3",
    "mb(": "from torchvision.models.efficientnet import MBConvConfig as mb",
    "fused(": "from torchvision.models.efficientnet import FusedMBConvConfig as fused",
    "stage(": "from torchvision.models.convnext import CNBlockConfig as stage",
    "swin.": "from torchvision.models import swin_transformer as swin",
}


def imports_for(code):
    return "".join(f"{line}\n" for word, line in _SETUP.items() if word in code)


def _numbers(start, shape, kind=None, training=True, **options):
    """`start` builds `m`. Its first call runs at random weights, so only the shape counts."""
    lines = [
        imports_for(start) + start,
        f"size = list(m.eval().forward(torch.ones{(1, *shape[1:])}).shape)",
        f"size, behaviour(m, *{shape}, training={training})",
    ]
    return case("\n".join(lines) + f", isinstance(m, models.{kind})" * bool(kind), **options)


def _built(name, arguments, shape, **options):
    return _numbers(f"m = models.{name}({arguments})", shape, name, **options)


def _with_small_head(name, arguments, widths, shape):
    """`widths` has the number of inputs of each linear layer of the classifier, by its place."""
    lines = [f"with hollow(2_000_000):\n    m = models.{name}({arguments})"]
    lines += [f"m.classifier[{place}] = nn.Linear({n}, 6)" for place, n in widths.items()]
    return _numbers("\n".join(lines), shape, name)


_VGG = "models.vgg.make_layers([4, 'M', 2], True), 5, True, 0.1"
_GOOGLENET = "5, True, True, False, None, 0.1, 0.1"
NUMBERS = [
    *(_built(*row) for row in SMALL),
    _with_small_head("AlexNet", "5, 0.1", {1: 9216, 4: 6, 6: 6}, (1, 3, 63, 95)),
    _with_small_head("VGG", _VGG, {0: 98, 3: 6, 6: 6}, (2, 3, 9, 16)),
    _built("GoogLeNet", _GOOGLENET, (1, 3, 33, 40), training=False),
    _built("GoogLeNet", _GOOGLENET, (2, 3, 33, 40), slow=True),
    _built("Inception3", "5, False, True, None, False, 0.1", (1, 3, 75, 75), training=False),
    _numbers("m = models.regnet_y_400mf(num_classes=5)", (1, 3, 33, 40), training=False),
    _numbers("m = models.maxvit_t(num_classes=5)", (1, 3, 224, 224), training=False, slow=True),
    case(
        """
        with hollow():
            m = models.maxvit_t()
        m.stem, m.blocks, m.classifier = nn.Tanh(), nn.ModuleList([nn.Sigmoid()]), nn.Flatten()
        m.forward(x)
    """,
        x=floats(2, 3, 2),
    ),
]

INITIAL = [
    case(
        f"{imports_for(arguments)}initial_values(models.{name}({arguments}))",
        compare="distribution",
        slow=True,
    )
    for name, arguments, _ in SMALL[1:]
]

# A block, its arguments, and the shape of an input.
_IMAGE, _TOKENS, _CELLS = (2, 8, 5, 6), (2, 3, 8), (2, 5, 6, 8)
BLOCKS = [
    ("resnet.BasicBlock", "8, 4, 2, nn.Conv2d(8, 4, 1, 2), 1, 64, 1, nn.InstanceNorm2d", _IMAGE),
    ("resnet.Bottleneck", "8, 2, 1, None, 2, 32, 2, None", _IMAGE),
    ("squeezenet.Fire", "8, 2, 3, 4", _IMAGE),
    ("densenet._DenseLayer", "8, 2, 2, 0.0, False", _IMAGE),
    ("densenet._DenseBlock", "2, 8, 2, 3, 0.0, False", _IMAGE),
    ("densenet._Transition", "8, 3", _IMAGE),
    ("mobilenetv2.InvertedResidual", "8, 8, 1, 2, None", _IMAGE),
    (
        "mobilenetv3.InvertedResidual",
        "v3(8, 3, 16, 8, True, 'HS', 1, 1, 1), nn.BatchNorm2d",
        _IMAGE,
    ),
    ("shufflenetv2.InvertedResidual", "8, 8, 1", _IMAGE),
    ("efficientnet.MBConv", "mb(2, 3, 1, 8, 8, 1), 0.0, nn.BatchNorm2d", _IMAGE),
    ("efficientnet.FusedMBConv", "mb(2, 3, 1, 8, 8, 1), 0.0, nn.BatchNorm2d", _IMAGE),
    ("convnext.CNBlock", "8, 0.5, 0.0, None", _IMAGE),
    ("convnext.LayerNorm2d", "8, 0.001", _IMAGE),
    ("inception.BasicConv2d", "8, 3, kernel_size=2", _IMAGE),
    ("inception.InceptionA", "8, 3", _IMAGE),
    ("inception.InceptionB", "8", _IMAGE),
    ("inception.InceptionC", "8, 3", _IMAGE),
    ("inception.InceptionD", "8", _IMAGE),
    ("inception.InceptionE", "8", (2, 8, 2, 2)),
    ("inception.InceptionAux", "8, 3", (3, 8, 17, 20)),
    ("vision_transformer.MLPBlock", "8, 5, 0.0", _TOKENS),
    ("vision_transformer.EncoderBlock", "2, 8, 5, 0.0, 0.0, nn.LayerNorm", _TOKENS),
    ("vision_transformer.Encoder", "3, 1, 2, 8, 5, 0.0, 0.0, nn.LayerNorm", _TOKENS),
    ("swin_transformer.PatchMerging", "8, nn.LayerNorm", _CELLS),
    ("swin_transformer.PatchMergingV2", "8, nn.LayerNorm", _CELLS),
    (
        "swin_transformer.SwinTransformerBlock",
        "8, 2, [2, 4], [1, 2], 2.0, 0.0, 0.0, 0.0, nn.LayerNorm",
        _CELLS,
    ),
    (
        "swin_transformer.SwinTransformerBlockV2",
        "8, 2, [2, 4], [1, 2], 2.0, 0.0, 0.0, 0.0, nn.LayerNorm",
        _CELLS,
    ),
]
PARTS = [
    *(_built(*row) for row in BLOCKS),
    case("""
        from torchvision.models.resnet import BasicBlock, Bottleneck, _resnet, conv1x1, conv3x3
        with hollow():
            whole = _resnet(BasicBlock, [1] * 4, None, True)
        built = conv3x3(4, 2, 2, 2, 3), conv1x1(4, 2, 2), whole
        growth = BasicBlock(2, 2).expansion, Bottleneck(8, 2).expansion, Bottleneck.expansion
        widths = [models._utils._make_divisible(v, 8, 4) for v in (1, 11, 20.5)]
        [blueprint(m) for m in built], growth, widths
    """),
    case("models.shufflenetv2.channel_shuffle(x, 2)", x=floats(2, 6, 2, 3)),
    case(
        """
        first, second = models.GoogLeNetOutputs(x, x + 1, x + 2), models.InceptionOutputs(x, x + 1)
        kinds = [isinstance(first, models.GoogLeNetOutputs)]
        kinds += [isinstance(first, models.InceptionOutputs)]
        first.logits, first.aux_logits1, first.aux_logits2, second.logits, second.aux_logits, kinds
    """,
        x=floats(2),
    ),
    case(
        """
        from torchvision.models._utils import IntermediateLayerGetter
        body = nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 2), nn.Linear(2, 2))
        m = same_weights(IntermediateLayerGetter(body, {'2': 'deep', '0': 'shallow'}))
        m(x), m.forward(x), list(m.keys()), m.return_layers, isinstance(m, IntermediateLayerGetter)
    """,
        x=floats(2, 3),
    ),
]

CASES = STRUCTURES + CHECKPOINTS + PRETRAINED + BY_NAME + NUMBERS + INITIAL + PARTS
