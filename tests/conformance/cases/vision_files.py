"""torchvision.utils and torchvision.io."""

from tests.conformance.case import floats
from tests.conformance.vision_pool import case

ENCODED = """
    def encoded(image, kind, **options):
        file = io.BytesIO()
        image.save(file, kind, **options)
        return torch.tensor(list(file.getvalue()), dtype=torch.uint8)
"""
FIVE = floats(5, 1, 3, 4)

CASES = [
    case("torchvision.utils.make_grid(five, nrow=3, padding=1, pad_value=0.5)", five=FIVE),
    case("torchvision.utils.make_grid(five, 2, 0, normalize=True, scale_each=True)", five=FIVE),
    case("torchvision.utils.make_grid(five, normalize=True, value_range=(-1, 1))", five=FIVE),
    case("[torchvision.utils.make_grid(a) for a in ([u8, u8], batch, x.detach(), grey[0])]"),
    case(
        """
        from torchvision.utils import save_image
        file = io.BytesIO()
        save_image(five, file, format="png", nrow=2, normalize=True)
        with tempfile.TemporaryDirectory() as folder:
            save_image(x * 2 - 0.5, folder + "/a.bmp")
            written = np.array(Image.open(folder + "/a.bmp"))
        np.array(Image.open(file)), written
        """,
        five=FIVE,
    ),
    case(
        ENCODED,
        """
        from torchvision.io import ImageReadMode, decode_image
        modes = [ImageReadMode.UNCHANGED, ImageReadMode.GRAY, ImageReadMode.RGB, ImageReadMode(3)]
        files = [encoded(pil.convert(m), "PNG") for m in ("1", "L", "LA", "P", "RGB", "RGBA")]
        files += [encoded(pil.convert(m), "JPEG") for m in ("L", "RGB", "CMYK")]
        alphas = [ImageReadMode.GRAY_ALPHA, ImageReadMode.RGBA, ImageReadMode.RGB_ALPHA]
        ([decode_image(file, mode) for file in files for mode in modes],
            [decode_image(files[4], mode=kind) for kind in alphas], isinstance(3, ImageReadMode))
        """,
    ),
    case(
        ENCODED,
        """
        exif = Image.Exif()
        exif[274] = 6
        turned, other = encoded(pil, "JPEG", exif=exif), pil.rotate(90)
        (torchvision.io.decode_image(turned, apply_exif_orientation=True),
            torchvision.io.decode_jpeg([turned], "GRAY", "cpu", apply_exif_orientation=False),
            torchvision.io.decode_png(encoded(pil, "PNG"), mode="RGB", apply_exif_orientation=True),
            torchvision.io.decode_webp(encoded(pil, "WEBP"), mode="RGB"),
            torchvision.io.decode_gif(encoded(pil, "GIF")),
            torchvision.io.decode_gif(encoded(pil, "GIF", save_all=True, append_images=[other])))
        """,
    ),
    case("""
        from pathlib import Path
        from torchvision.io import decode_image, read_file, read_image, write_jpeg, write_png
        with tempfile.TemporaryDirectory() as folder:
            write_png(u8, folder + "/a", compression_level=3)
            write_jpeg(u8, folder + "/b", quality=90)
            results = [read_image(folder + "/a", mode="GRAY", apply_exif_orientation=True)]
            results += [decode_image(Path(folder, "b")), read_file(Path(folder, "a"))[:8]]
        results, results[1].float() / 255
    """),
    # Paddle's own sum of bytes wraps round, and it has no max of them.
    *(
        case(
            ENCODED,
            f"image, y = {source}, torch.exp(x)\nimage.sum(), image.max(), image * y, y - image",
            respell=False,
        )
        for source in (
            "TF.pil_to_tensor(pil)",
            "T.PILToTensor()(pil)",
            "torchvision.io.decode_image(encoded(pil, 'PNG'))",
        )
    ),
    case("torchvision.utils.draw_keypoints(u8, torch.ones(1, 1, 2))", expect="none"),
]
