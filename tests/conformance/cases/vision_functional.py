"""torchvision.transforms.functional in both generations, on PIL images, floats and bytes."""

from tests.conformance.case import floats, ints
from tests.conformance.vision_pool import case, on

CORNERS = "[[0, 0], [11, 0], [11, 8], [0, 8]], [[1, 2], [9, 1], [10, 7], [2, 6]]"
# Both generations have these, with the same meaning.
GEOMETRY = [
    "resize(_, 5)",
    "resize(_, [13, 7], Mode.BICUBIC)",
    "resize(_, size=[4], interpolation=Mode.NEAREST, max_size=5, antialias=False)",
    "resized_crop(_, 1, 2, 7, 9, [4, 5], Mode.BILINEAR, antialias=True)",
    "crop(_, 1, 2, 4, 5)",
    "crop(_, -2, 8, 6, 7)",
    "center_crop(_, 4)",
    "center_crop(_, [12, 7])",
    "five_crop(_, [4, 5])[3]",
    "ten_crop(_, 4, vertical_flip=True)[6]",
    "hflip(_)",
    "vflip(_)",
    "pad(_, 2)",
    "pad(_, [1, -2, 3, 0], fill=1)",
    *(f"pad(_, [3, 1], padding_mode='{mode}')" for mode in ("edge", "reflect", "symmetric")),
    "rotate(_, 25)",
    "rotate(_, -70, Mode.NEAREST, expand=True, center=[3, 4], fill=1)",
    "affine(_, 20, [1, -2], 1.2, [10, -5], fill=[1, 0, 1], center=[2, 2])",
    f"perspective(_, {CORNERS}, interpolation=Mode.NEAREST, fill=1)",
]
SMOOTH_WARPS = [
    "rotate(_, 25, Mode.BILINEAR, fill=1)",
    "affine(_, -15, (0.5, 1), 0.8, 12, interpolation=Mode.BILINEAR)",
    f"perspective(_, {CORNERS})",
]
COLOUR = [
    "adjust_brightness(_, 1.3)",
    "adjust_contrast(_, 0.6)",
    "adjust_saturation(_, 1.7)",
    "adjust_gamma(_, 1.5, gain=1.1)",
    "adjust_sharpness(_, 2)",
    "rgb_to_grayscale(_)",
    "rgb_to_grayscale(_, num_output_channels=3)",
    "gaussian_blur(_, 3)",
    "gaussian_blur(_, [5, 3], [0.7, 1.5])",
    "invert(_)",
    "autocontrast(_)",
]
FOR_BYTES = ["posterize(_, 3)", "solarize(_, 100)", "equalize(TF.resize(_, 40, Mode.NEAREST))"]


def calls(module, names):
    return [f"{module}.{name}" for name in names]


CASES = [
    *(
        made
        for F in ("TF", "v2.functional")
        for made in (
            *(case(on("pil batch u8", *calls(F, GEOMETRY[i::3]))) for i in range(3)),
            case(on("pil x", *calls(F, SMOOTH_WARPS))),
            case(on("pil batch", *calls(F, COLOUR))),
            case(on("pil u8", *calls(F, FOR_BYTES))),
            case("y = batch.detach()", on("pil y u8 grey", f"{F}.adjust_hue(_, -0.3)")),
            case(
                on(
                    "grey",
                    *calls(F, COLOUR),
                    f"{F}.solarize(_, 0.5)",
                    f"{F}.rotate(_, 90, expand=True)",
                )
            ),
            case(on("pil x", *calls(F, ["get_dimensions(_)", "get_image_size(_)"]))),
            case(f"{F}.get_image_num_channels(pil), {F}.get_image_num_channels(grey[0])"),
            case(on("x batch", f"{F}.normalize(_, [0.4, 0.5, 0.6], (0.2, 0.3, 0.4))")),
            case(f"y = x.detach().clone()\n{F}.normalize(y, [0.5], [0.5], inplace=True) is y, y"),
            case(
                f"{F}.erase(x, 1, 2, 3, 4, torch.tensor([0.5]), inplace=False), {F}.to_tensor(pil)"
            ),
            case(
                on("pil x", f"{F}.elastic_transform(_, field, Mode.NEAREST, fill=[1.0])"),
                field=floats(1, 9, 12, 2, low=-0.2, high=0.2, grad=False),
            ),
            case(
                f"{F}.convert_image_dtype(u8), {F}.convert_image_dtype(x, torch.uint8),"
                f"{F}.convert_image_dtype(u8, torch.int16),"
                f"{F}.convert_image_dtype(n, torch.uint8)",
                n=ints(1, 2, 3, high=2**31 - 1, dtype="int32"),
                respell=False,
            ),
        )
    ),
    case(on("u8", *calls("TF", COLOUR))),
    case("TF.adjust_hue(x, 0.2), TF.adjust_hue(x.detach() * 3 - 1, 0.1)"),
    case("TF.resize(x, [5, 20], antialias=None), TF.resize(x, 4, Mode.NEAREST_EXACT)"),
    case(on("pil", "TF.resize(_, 5, Mode.LANCZOS)", "TF.resize(_, 5, Image.BICUBIC)")),
    case(on("pil", "TF.resize(_, 5, Mode.BOX)", "TF.resize(_, 5, Mode.HAMMING)")),
    case(on("pil", "TF.to_grayscale(_, num_output_channels=3)", "TF.pad(_, 1, (9, 8, 7))")),
    case("out = TF.pad(pil.convert('P'), 2, padding_mode='edge')\nnp.array(out.convert('RGB'))"),
    case("out = TF.pad(pil.convert('P'), 2, fill=3)\nnp.array(out.convert('RGB'))"),
    # A PIL result is no tensor, though torchvision's annotations say so.
    case(
        "out = TF.resize(pil, 4)\nout.size, len(out.split()), out.transpose(0).resize((2, 3)).size"
    ),
    case("[TF.to_tensor(pil.convert(m)) for m in ('1', 'L', 'P', 'RGBA', 'I', 'F')]"),
    case("[TF.pil_to_tensor(pil.convert(m)) for m in ('1', 'L', 'RGB', 'I', 'F')]"),
    case("[TF.to_tensor(a) for a in (pixels, pixels[..., 0], pixels / 9, pixels.astype('int64'))]"),
    case("[(i.mode, np.array(i)) for i in map(TF.to_pil_image, [x, grey, grey[0], u8, pixels])]"),
    case("np.array(TF.to_pil_image(grey, mode='F')), TF.to_pil_image(u8, 'HSV').mode"),
    case("TF.normalize(x, torch.tensor([0.1, 0.2, 0.3]), np.array([1, 2, 3]))"),
    case("TF.normalize(x, 0.5, 0.25), TF.normalize(x, [x.detach().mean()], [2])"),
    case("getattr(TF, 'hflip')(x), getattr(T, 'CenterCrop')(3)(x), T.__dict__['Pad'](1)(x)"),
    case(
        """
        outcomes = []
        for attempt in (
            lambda: TF.to_tensor(x),
            lambda: TF.normalize(u8, [0], [1]),
            lambda: TF.normalize(x, [0], [0]),
            lambda: TF.normalize(grey, [0, 0, 0], [1, 1, 1]),
            lambda: TF.resize(pixels, 4),
            lambda: TF.resize(x, 4, max_size=3),
            lambda: TF.pad(x, [1, 2, 3]),
            lambda: TF.five_crop(x, 20),
            lambda: TF.adjust_hue(x, 0.7),
            lambda: TF.gaussian_blur(x, 4),
            lambda: TF.to_pil_image(batch),
            lambda: TF.convert_image_dtype(x, torch.int64),
        ):
            try:
                outcomes.append(attempt())
            except (TypeError, ValueError, RuntimeError) as error:
                outcomes.append(type(error).__name__)
        outcomes
    """,
        respell=False,
    ),
    case("""
        from torchvision.transforms.v2 import functional as V
        (V.to_image(pil).clone(), V.to_image(pixels), V.to_image(grey[0]) * 1, V.get_size(pil),
            V.to_dtype(u8, torch.float32, scale=True), V.to_dtype(u8), V.grayscale_to_rgb(grey),
            V.resize(u8, None, "bicubic", 7), V.resize(u8, [20, 5], antialias=False),
            V.resize(u8, [5, 20], "bicubic", antialias=False), V.pad(x, 1, [0.1, 0.2, 0.3]),
            V.posterize(x.detach(), 3), V.equalize(V.resize(x.detach(), 40, "nearest")))
    """),
    case(
        "v2.functional.gaussian_noise(torch.zeros(3, 30, 30), 0.4, 0.3, clip=True)",
        compare="distribution",
    ),
    case("v2.functional.gaussian_noise(u8, sigma=0.3)", compare="distribution"),
    case("v2.functional.resize_mask(u8, [4])", expect="none"),
]
