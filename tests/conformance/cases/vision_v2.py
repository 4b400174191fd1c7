"""What torchvision.transforms.v2 adds: whole samples, and transforms of its own."""

from tests.conformance.vision_pool import case, drawn

PIPELINE = """
    t = v2.Compose([
        v2.ToImage(), v2.Resize(6, antialias=True), v2.RandomHorizontalFlip(1),
        v2.ToDtype(torch.float32, scale=True), v2.Normalize([0.5], [0.3]), v2.ToPureTensor(),
    ])
"""
MIXED = """
    images, labels = torch.arange(3.0).reshape(3, 1, 1, 1).repeat(1, 1, 6, 8), torch.arange(3)
    draws = [t.forward(images, labels) for draw in range(200)]
"""

CASES = [
    case(PIPELINE, "t(pil), t(pixels), t(u8), t.forward(pil, 3, 'name')"),
    case(PIPELINE, "t(pil, torch.arange(3)), t({'a': pil, 'b': [pil.convert('L'), u8]})"),
    case("v2.CenterCrop(3)(x, batch), v2.Identity()(x, 1), v2.RGB()(grey), v2.Grayscale(3)(grey)"),
    case("v2.Lambda(lambda n: n + 1, int)(x, 2), v2.ToDtype(torch.float32)(u8)"),
    case("v2.Resize(5, 'nearest')(x), v2.RandomRotation((90, 90), expand=True)(u8)"),
    # Every image of a sample gets the same draws, and every sample its own.
    case("""
        t = v2.Compose([
            v2.RandomResizedCrop(6), v2.RandomHorizontalFlip(), v2.ToImage(), v2.RandomAffine(40),
            v2.ColorJitter(0.5), v2.RandomErasing(), v2.ToPureTensor(),
        ])
        pairs = [[image.tolist() for image in t(pil, pil.copy())] for draw in range(6)]
        [a == b for a, b in pairs], pairs[0] == pairs[1]
    """),
    case(
        "steps = [lambda n: n + 1, lambda n: n * 3, lambda n: n * n]",
        f"({drawn(300, 'v2.RandomOrder(steps).forward(2)')},",
        f"{drawn(300, 'v2.RandomChoice(steps, p=[1, 2, 7]).forward(2)')})",
        compare="distribution",
    ),
    case("v2.GaussianNoise(0.1, 0.2, clip=False)(torch.zeros(3, 30, 30))", compare="distribution"),
    *(
        made
        for name in ("MixUp", "CutMix")
        for made in (
            case(
                f"t = v2.{name}(alpha=0.7, num_classes=4)",
                MIXED,
                "torch.stack([labels[1, 1] for images, labels in draws])",
                compare="distribution",
            ),
            case(
                f"t = v2.{name}(num_classes=3, labels_getter=lambda sample: sample[1])",
                MIXED,
                "gaps = [a.mean((1, 2, 3)) - b @ torch.arange(3.0) for a, b in draws]",
                "torch.stack(gaps).abs().max().item() < 1e-5",
            ),
        )
    ),
    case("""
        class Shift(v2.Transform):
            def check_inputs(self, flat_inputs):
                super().check_inputs(flat_inputs)

            def make_params(self, flat_inputs):
                return {"by": len(flat_inputs), **super().make_params(flat_inputs)}

            def transform(self, inpt, params):
                return inpt + params["by"] if params else super().transform(inpt, params)

            def forward(self, *inputs):
                return super().forward(*inputs), super().extra_repr()

        Shift()(x, batch, "name"), isinstance(v2.Resize(3), v2.Transform)
    """),
    case("v2.Compose([v2.RGB()]).extra_repr() > '', v2.RandomApply([v2.RGB()]).extra_repr() > ''"),
    case("v2.Pad(1, fill={'others': 1})(x), v2.ToDtype({'others': torch.float32})(u8)"),
    case("v2.Lambda(abs).extra_repr() > ''"),
    case("v2.functional.perspective(x, None, None, coefficients=[1, 0.1, 0, 0.2, 1, 1, 0.01, 0])"),
    case("from torchvision import tv_tensors\nv2.Pad(1)(tv_tensors.Mask(u8))", expect="none"),
]
