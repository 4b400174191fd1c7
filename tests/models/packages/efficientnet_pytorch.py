"""efficientnet_pytorch, with its smallest model."""

from tests.conformance.case import floats
from tests.models.package import Model, Package

PACKAGE = Package(
    ported=["efficientnet_pytorch==0.7.1"],
    setup="from efficientnet_pytorch import EfficientNet",
    models={
        "b0": Model(
            "EfficientNet.from_name('efficientnet-b0', num_classes=7, image_size=64)",
            "model(x), model.extract_features(x)",
            train="model(x)",
            x=floats(4, 3, 64, 64),
        ),
    },
)
