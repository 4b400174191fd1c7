"""x-transformers, with the models of its README at a small size."""

from tests.conformance.case import array, floats, ints
from tests.models.package import Model, Package

SETUP = """
from x_transformers import Decoder, Encoder, TransformerWrapper, ViTransformerWrapper, XTransformer

LAYERS = dict(dim=32, depth=2, heads=4)


def text(layers):
    return TransformerWrapper(num_tokens=20, max_seq_len=16, attn_layers=layers)
"""
TOKENS = ints(2, 9, high=20)
MASK = array([[True] * 9, [True] * 6 + [False] * 3])

PACKAGE = Package(
    ported=["x-transformers==2.35.4", "assoc-scan==0.1.0", "torch-einops-utils==0.2.11"],
    plain=["loguru==0.8.0"],
    setup=SETUP,
    sample=["encoder_decoder"],
    models={
        "encoder_decoder": Model(
            """
            XTransformer(
                dim=32, tie_token_emb=True,
                enc_num_tokens=20, enc_depth=2, enc_heads=4, enc_max_seq_len=16,
                dec_num_tokens=20, dec_depth=2, dec_heads=4, dec_max_seq_len=16,
            )
            """,
            "model(source, target, mask=mask)",
            source=TOKENS,
            target=TOKENS,
            mask=MASK,
        ),
        "decoder": Model("text(Decoder(**LAYERS))", x=TOKENS),
        "encoder": Model("text(Encoder(**LAYERS))", "model(x, mask=mask)", x=TOKENS, mask=MASK),
        "vit": Model(
            """
            ViTransformerWrapper(
                image_size=(16, 24), patch_size=8, num_classes=7, attn_layers=Encoder(**LAYERS)
            )
            """,
            x=floats(2, 3, 16, 24),
        ),
    },
)
