"""pytorch-tcn, by default and with the options of its README."""

from tests.conformance.case import floats
from tests.models.package import Model, Package

PACKAGE = Package(
    ported=["pytorch-tcn==1.2.3"],
    setup="from pytorch_tcn import TCN",
    models={
        "causal": Model("TCN(3, [8, 8, 12])", x=floats(2, 3, 20)),
        "gated": Model(
            """
            TCN(
                3, [8, 12], kernel_size=3, causal=False, use_norm='layer_norm', input_shape='NLC',
                use_skip_connections=True, use_gate=True, output_projection=4,
            )
            """,
            x=floats(2, 20, 3),
        ),
    },
)
