"""conformer, with its three public modules."""

from tests.conformance.case import array, floats
from tests.models.package import Model, Package

SETUP = """
from conformer import Conformer, ConformerBlock, ConformerConvModule

SIZES = dict(dim=16, dim_head=8, heads=2, conv_kernel_size=5)
DROPOUT = dict(attn_dropout=0.1, ff_dropout=0.1, conv_dropout=0.1)
"""
FRAMES = floats(2, 9, 16)
MASK = array([[True] * 9, [True] * 6 + [False] * 3])

PACKAGE = Package(
    ported=["conformer==0.3.2"],
    setup=SETUP,
    models={
        "convolution": Model("ConformerConvModule(dim=16, causal=True, kernel_size=5)", x=FRAMES),
        "block": Model(
            "ConformerBlock(**SIZES, **DROPOUT)", "model(x, mask=mask)", x=FRAMES, mask=MASK
        ),
        "conformer": Model("Conformer(depth=2, **SIZES, **DROPOUT)", x=FRAMES),
    },
)
