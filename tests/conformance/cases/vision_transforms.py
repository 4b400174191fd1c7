"""The classes of torchvision.transforms, and those of v2 that share their meaning."""

from tests.conformance.case import floats
from tests.conformance.data import written_rules
from tests.conformance.vision_pool import case, drawn, on

# With these arguments, none of them depends on its draws.
FOR_ANY = [
    "Resize(5)",
    "Resize((4, 15), interpolation=Mode.BICUBIC, antialias=True)",
    "Resize(4, Mode.NEAREST, max_size=5)",
    "CenterCrop(5)",
    "Pad((1, 2), fill=1, padding_mode='constant')",
    "Grayscale(num_output_channels=3)",
    "RandomHorizontalFlip(p=1)",
    "RandomVerticalFlip(1.0)",
    "RandomCrop((11, 16), padding=(2, 1), pad_if_needed=True, fill=0, padding_mode='reflect')",
    "RandomResizedCrop(4, (3, 4), (0.5, 0.6), interpolation=Mode.BILINEAR, antialias=True)",
    "RandomRotation((20, 20), interpolation=Mode.NEAREST, expand=True, center=(4, 4), fill=1)",
    "RandomAffine((10, 10), (0, 0), (1.2, 1.2), (5, 5, -8, -8), Mode.NEAREST, 1, (3, 3))",
    "RandomPerspective(distortion_scale=0, p=1, interpolation=Mode.NEAREST, fill=1)",
    "ElasticTransform(alpha=0.0, sigma=1.0, interpolation=Mode.NEAREST, fill=1)",
    "ColorJitter(brightness=(1.2, 1.2))",
    "ColorJitter(contrast=(0.5, 0.5))",
    "ColorJitter(saturation=(0.5, 0.5))",
    "GaussianBlur((3, 5), sigma=1.5)",
    "RandomGrayscale(p=1)",
    "RandomInvert(p=1)",
    "RandomAutocontrast(p=1)",
    "RandomAdjustSharpness(2, p=1)",
    "RandomApply([T.CenterCrop(4), T.Pad(1)], p=1)",
]
FOR_BYTES = [
    "ColorJitter(hue=(0.25, 0.25))",
    "RandomPosterize(2, p=1)",
    "RandomSolarize(128, p=1)",
    "RandomEqualize(p=1)",
]
WITH_DRAWS = [name for name in FOR_ANY + FOR_BYTES if name.startswith(("Random", "Gaussian"))]
WITH_DRAWS += ["RandAugment()", "TrivialAugmentWide()", "AutoAugment()", "AugMix()"]
# The second generation's classes that have a `forward` of their own.
V2_FORWARDS = """
    RandomHorizontalFlip RandomVerticalFlip RandomPerspective RandomGrayscale RandomInvert
    RandomAutocontrast RandomAdjustSharpness RandomApply RandomPosterize RandomSolarize
    RandomEqualize
""".split()
# Each is a number that `get_params` of a class in the module M draws.
PARAMETERS = [
    "RandomCrop.get_params(x, (4, 5))[0]",
    "RandomCrop.get_params(x, output_size=(4, 5))[1]",
    *(f"RandomResizedCrop.get_params(x, (0.1, 0.9), (0.5, 2))[{i}]" for i in range(4)),
    "RandomRotation.get_params([-10, 30])",
    *(
        f"RandomAffine.get_params([0, 9], (0.5, 0.2), (1, 2), [1, 2, 5, 9], [20, 30]){part}"
        for part in ("[0]", "[1][0]", "[1][1]", "[2]", "[3][0]", "[3][1]")
    ),
    *(f"RandomPerspective.get_params(20, 10, 0.6)[1]{at}" for at in ("[0][0]", "[2][0]", "[3][1]")),
    *(f"RandomErasing.get_params(x, (0.1, 0.5), (0.3, 2), [1.0])[{i}]" for i in range(4)),
    "ColorJitter.get_params((0.5, 1), None, None, (-0.1, 0.3))[4]",
    "ColorJitter.get_params(None, None, None, None)[0][0]",
    "GaussianBlur.get_params(0.1, 2)",
    "AutoAugment.get_params(25)[0]",
]
# Every image that an augmentation can give, as checksums.
OUTCOMES = "sorted({{hashlib.md5(t.forward(pil).tobytes()).hexdigest() for draw in range({})}})"


def applied(module, images, names):
    def call(name):
        has_own = module == "T" or name.partition("(")[0] in V2_FORWARDS
        return f"{module}.{name}{'.forward' * has_own}(_)"

    return on(images, *map(call, names))


def classes(module):
    """Those that are ported to a helper."""
    home = "torchvision.transforms" + ".v2" * (module == "v2")
    names = (api.rpartition(".") for api, rule in written_rules().items() if "type" in rule)
    return [name for owner, _, name in names if owner == home]


def one_of_each(statistics):
    return list({statistic.partition(".")[0]: statistic for statistic in statistics}.values())


def sampled(module, statistics):
    tensors = ", ".join(drawn(300, f"{module}.{statistic}") for statistic in statistics)
    return case(f"[{tensors}]", compare="distribution")


CASES = [
    *(
        made
        for M in ("T", "v2")
        for made in (
            *(case(applied(M, "pil x", FOR_ANY[i::3])) for i in range(3)),
            case(applied(M, "pil u8", FOR_BYTES)),
            # This holds for any draws, so the pages' examples can leave arguments out of it.
            case(f"[{', '.join(f'{M}.{name}(pil).mode' for name in WITH_DRAWS)}]"),
            case(f"{M}.Compose([{M}.Resize(6), {M}.ToTensor(), {M}.Normalize([0.5], [0.2])])(pil)"),
            case(f"{M}.ConvertImageDtype(torch.float64)({M}.PILToTensor()(pil))", respell=False),
            case(f"np.array({M}.ToPILImage(mode='RGB')(x)), {M}.Lambda(lambda a: a * 2)(x)"),
            case(f"{M}.FiveCrop(3)(x), {M}.TenCrop((3, 4), vertical_flip=True)(x)"),
            case(f"y = x.detach().clone()\n{M}.Normalize([1], [2], inplace=True)(y), y"),
            case(f"{M}.LinearTransformation(w, m)(grey)", w=floats(108, 108), m=floats(108)),
            case(f"{M}.RandomHorizontalFlip(0)(x), {M}.RandomApply([{M}.Pad(1)], 0)(x)"),
            case(
                f"t = {M}.RandomErasing(0.7, (0.1, 0.4), (1, 2), value=(2, 3, 4), inplace=False)",
                drawn(200, "(t.forward(x.detach())[1] > 2.5).sum()"),
                compare="distribution",
            ),
            case(
                f"t = {M}.ElasticTransform.get_params([9.0, 3.0], [0.5, 0.5], [60, 90])",
                "t[0, ::3, ::3, 0], t[0, ::3, ::3, 1]",
                compare="distribution",
            ),
            case(f"t = {M}.RandAugment(1, 7, 11, Mode.BILINEAR, 90)", OUTCOMES.format(400)),
            case(
                f"t = {M}.TrivialAugmentWide(2, Mode.NEAREST, fill=(1, 2, 3))", OUTCOMES.format(700)
            ),
            case(
                f"t = {M}.AutoAugment(T.AutoAugmentPolicy.CIFAR10, Mode.NEAREST, fill=0)",
                drawn(300, "np.array(t.forward(pil)).std()"),
                compare="distribution",
            ),
            case(
                f"t = {M}.AugMix(9, 2, 1, 0.5, True, Mode.NEAREST, fill=0)",
                drawn(100, "np.array(t.forward(pil)).std()"),
                compare="distribution",
            ),
        )
    ),
    *(sampled("T", PARAMETERS[i::4]) for i in range(4)),
    sampled("v2", one_of_each(PARAMETERS)),
    case("T.Normalize([1], [2]).forward(x), T.ConvertImageDtype(torch.uint8).forward(x)"),
    case("T.RandomVerticalFlip(1)(x)"),
    case("T.FiveCrop(3).forward(x), T.TenCrop(3).forward(x)"),
    case("T.LinearTransformation(w, m).forward(grey)", w=floats(108, 108), m=floats(108)),
    case("""
        kinds = [T.AutoAugmentPolicy.IMAGENET, T.AutoAugmentPolicy.SVHN]
        kinds.append(T.AutoAugmentPolicy("cifar10"))
        [T.AutoAugment(policy=kind).policies for kind in kinds]
    """),
    case("Mode('bicubic').name, Mode.NEAREST.value, T.Resize(3, 2).interpolation is Mode.BILINEAR"),
    case("""
        steps = [T.Lambda(lambda a: a + 1), lambda a: a * 2, lambda a: a * a]
        random.seed(1)
        [(T.RandomOrder(steps)(x), T.RandomChoice(steps, p=[1, 2, 3])(x)) for draw in range(5)]
    """),
    case(
        drawn(300, "T.RandomHorizontalFlip(0.2)(pil).getpixel((0, 0))[0]"), compare="distribution"
    ),
    case(
        "t = T.RandomCrop((12, 5), pad_if_needed=True)",
        drawn(300, "np.array(t(pil)).sum()"),
        compare="distribution",
    ),
    case(
        "t = T.RandomErasing(1, (0.9, 0.9), (1, 1), 'random')\nt(torch.zeros(3, 40, 40))",
        compare="distribution",
    ),
    case("t = T.ColorJitter(0.4, 1.5, 0, 0.1)\nt.brightness, t.contrast, t.saturation, t.hue"),
    # One seed gives an image and its mask the same crop.
    case("""
        t, results = T.Compose([T.RandomResizedCrop(5), T.RandomRotation(90)]), []
        for repeat in range(2):
            torch.manual_seed(3)
            results.append(t(pil).tobytes())
        results[0] == results[1], results[0] == t(pil).tobytes()
    """),
    case("""
        model = nn.Sequential(T.Resize(6), T.Normalize([0.5], [2]), nn.Flatten())
        model(batch), isinstance(model[0], T.Resize), isinstance(model[0], nn.Module), model[0].size
    """),
    case("""
        t = T.Compose([T.CenterCrop(4), T.ToTensor()])
        t.transforms.insert(0, T.Pad(1))
        t(pil), [type(step).__name__ for step in t.transforms], isinstance(t, T.Compose)
    """),
    case("import copy\nnp.array(copy.deepcopy(T.Compose([T.Resize(4), T.ColorJitter()]))(pil))"),
    *(
        case(
            f"t = {M}.Pad(1)", f"[{', '.join(f'isinstance(t, {M}.{name})' for name in classes(M))}]"
        )
        for M in ("T", "v2")
    ),
    case(
        "from torchvision.transforms.transforms import RandomTransforms",
        "isinstance(T.RandomOrder([]), RandomTransforms), RandomTransforms([1]).transforms",
    ),
    case("""
        class Resize(T.Resize):
            def forward(self, img, mask):
                return super().forward(img), TF.resize(mask, self.size, Mode.NEAREST)

        class Pair(T.RandomCrop):
            def __call__(self, img, mask):
                box = self.get_params(img, self.size)
                return TF.crop(img, *box), TF.crop(mask, *box)

        class Both(T.Compose):
            def __call__(self, img, mask):
                for step in self.transforms:
                    img, mask = step(img, mask)
                return img, mask

        class Maybe(T.ToTensor):
            def __call__(self, pic):
                return pic if isinstance(pic, torch.Tensor) else super().__call__(pic)

        class First(T.transforms.RandomTransforms):
            def __call__(self, img):
                return self.transforms[0](img)

        Both([Pair((9, 12)), Resize(4)])(x, u8), Maybe()(pil), First([Maybe()])(x)
    """),
    case("torchvision.__version__.split('.')[:2], torchvision.get_image_backend()"),
    case("torchvision.disable_beta_transforms_warning()\ntorchvision.transforms.Pad(1)(x)"),
]
