"""vit-pytorch, with the models of its README at a small size."""

from tests.conformance.case import floats
from tests.models.package import Model, Package

SETUP = """
from vit_pytorch import MAE, SimpleViT, ViT

SIZES = dict(image_size=32, patch_size=8, num_classes=7, dim=32, depth=2, heads=4, mlp_dim=48)
"""
IMAGES = floats(3, 3, 32, 32)

PACKAGE = Package(
    ported=["vit-pytorch==1.26.14"],
    setup=SETUP,
    models={
        "vit": Model("ViT(**SIZES, dropout=0.1, emb_dropout=0.1)", x=IMAGES),
        "simple_vit": Model("SimpleViT(**SIZES)", x=IMAGES),
        # With the default pooling, this release raises on torch too.
        "mae": Model(
            "MAE(encoder=ViT(**SIZES, pool='mean'), decoder_dim=32, decoder_depth=1)",
            x=IMAGES,
        ),
    },
)
