"""torchvision's transforms, data sets and image files."""

from typing import Any

MODULES = """
    torchvision.transforms.autoaugment torchvision.transforms.v2
    torchvision.transforms.v2.functional torchvision.tv_tensors torchvision.io torchvision.io.image
    torchvision.datasets.vision torchvision.datasets.mnist torchvision.datasets.cifar
    torchvision.datasets.svhn
"""
FILES = {"torchvision.transforms.v2": "torchvision_v2", "torchvision.tv_tensors": "torchvision_v2"}

_V1, _V2 = "torchvision.transforms", "torchvision.transforms.v2"

# These are annotated for TorchScript, though they take and return PIL images too.
_ON_ANY_IMAGE = """
    adjust_brightness adjust_contrast adjust_gamma adjust_hue adjust_saturation adjust_sharpness
    affine autocontrast center_crop crop equalize five_crop gaussian_blur invert pad perspective
    posterize resize resized_crop rgb_to_grayscale rotate solarize ten_crop
""".split()
_FUNCTIONS = [
    *(f"{package}.functional.{name}" for package in (_V1, _V2) for name in _ON_ANY_IMAGE),
    *(f"{_V1}.functional.{name}" for name in "elastic_transform hflip vflip".split()),
    *(
        f"{_V2}.functional.{name}"
        for name in "elastic erase grayscale_to_rgb hflip vertical_flip".split()
    ),
]
_LAYERS = [f"{_V1}.{name}" for name in "AugMix AutoAugment RandAugment TrivialAugmentWide".split()]
_LAYERS += [f"{_V1}.{name}" for name in "ElasticTransform GaussianBlur".split()]
_OTHERS = [
    *(f"{_V1}.functional.{name}" for name in "erase normalize get_dimensions".split()),
    *(f"{_V1}.functional.get_image_{name}" for name in ("size", "num_channels")),
    *(f"{_V2}.functional.{name}" for name in "normalize get_dimensions get_size".split()),
    f"{_V2}.functional.get_image_num_channels",
    *(f"{_V1}.Random{name}.get_params" for name in "Crop ResizedCrop Rotation Affine".split()),
    *(f"{layer}.forward" for layer in _LAYERS),
    "torchvision.io.decode_image",
    "torchvision.io.read_image",
    "torchvision.io.read_file",
]
_LOOSE = """
    img inpt orig_img tensor size output_size padding fill sigma kernel_size shear translate mean
    std center v top left height width angle startpoints endpoints interpolation mode input path
"""

PARAMETER_TYPES = {name: dict.fromkeys(_LOOSE.split(), "Any") for name in _FUNCTIONS + _OTHERS}
_ENUMS = [f"{_V1}.InterpolationMode", f"{_V1}.AutoAugmentPolicy", "torchvision.io.ImageReadMode"]
OVERLOADS = {name: ["(value: Any)"] for name in _ENUMS}
RESULTS = {
    "Any": " ".join([*_FUNCTIONS, *_LAYERS, *(f"{layer}.forward" for layer in _LAYERS)]),
    "Tensor": f"{_V1}.PILToTensor {_V1}.ConvertImageDtype {_V2}.functional.to_image",
}


_DOCS = "https://docs.pytorch.org/vision/stable/"
_MNIST_TENSORS = "data targets train_data train_labels test_data test_labels".split()
_CONSTANTS = {"datasets.folder.IMG_EXTENSIONS": "list[str]"}
# What a module takes from another, and users take from it in turn.
_BORROWED = {
    f"{_V1}.InterpolationMode": (f"{_V1}.autoaugment", _V2, f"{_V2}.functional"),
    f"{_V1}.AutoAugmentPolicy": (_V2,),
    f"{_V1}.functional.pil_to_tensor": (f"{_V2}.functional",),
    f"{_V1}.functional.to_pil_image": (f"{_V2}.functional",),
}

ENTRIES: dict[str, dict[str, Any]] = {
    **{
        f"torchvision.datasets.MNIST.{name}": {
            "kind": "attribute",
            "type": "Tensor",
            "doc": f"{_DOCS}generated/torchvision.datasets.MNIST.html",
        }
        for name in _MNIST_TENSORS
    },
    **{
        f"torchvision.{name}": {
            "kind": "constant",
            "type": kind,
            "doc": f"{_DOCS}{name.split('.')[0]}.html",
        }
        for name, kind in _CONSTANTS.items()
    },
    **{
        f"{module}.{name.rpartition('.')[2]}": {"same": name}
        for name, modules in _BORROWED.items()
        for module in modules
    },
}
