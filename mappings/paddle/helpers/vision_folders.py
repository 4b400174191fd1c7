"""The base of the image data sets, and those that are folders of files."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
import paddle

from ...shared.helpers.datasets import Dataset
from .vision_images import to_pil_image


class StandardTransform:
    """Applies one transform to the input and another to the target."""

    def __init__(self, transform: Any = None, target_transform: Any = None) -> None:
        self.transform, self.target_transform = transform, target_transform

    def __call__(self, input: Any, target: Any) -> tuple[Any, Any]:
        return (
            input if self.transform is None else self.transform(input),
            target if self.target_transform is None else self.target_transform(target),
        )


class VisionDataset(Dataset):
    """Holds a root folder and the transforms."""

    def __init__(
        self,
        root: Any = None,
        transforms: Any = None,
        transform: Any = None,
        target_transform: Any = None,
    ) -> None:
        if transform is not None or target_transform is not None:
            if transforms is not None:
                raise ValueError("give either transforms, or transform and target_transform")
            transforms = StandardTransform(transform, target_transform)
        self.root = os.path.expanduser(root) if isinstance(root, str) else root
        self.transform, self.target_transform = transform, target_transform
        self.transforms = transforms

    def _transformed(self, input: Any, target: Any) -> tuple[Any, Any]:
        # The attributes are read anew, since programs assign to them.
        return StandardTransform(self.transform, self.target_transform)(input, target)

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} does not define __len__")

    def extra_repr(self) -> str:
        return ""

    def __repr__(self) -> str:
        lines = [f"Dataset {type(self).__name__}", f"Number of datapoints: {len(self)}"]
        lines += [f"Root location: {self.root}"] * (self.root is not None)
        lines += self.extra_repr().splitlines()
        lines += [f"Transform: {self.transform}"] * (self.transform is not None)
        return "\n    ".join(lines)


IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")


def has_file_allowed_extension(filename: str, extensions: Any) -> bool:
    """Compare the end of a name, in lower case."""
    endings = [extensions] if isinstance(extensions, str) else extensions
    return any(filename.lower().endswith(ending) for ending in endings)


def is_image_file(filename: str) -> bool:
    """Go by the extension."""
    return has_file_allowed_extension(filename, IMG_EXTENSIONS)


def pil_loader(path: Any) -> Any:
    """Read a file as an RGB image."""
    from PIL import Image

    with Image.open(path) as image:
        return image.convert("RGB")


def find_classes(directory: Any) -> tuple[list[str], dict[str, int]]:
    """Number the subfolders in the order of their names."""
    names = [n for n in sorted(os.listdir(directory)) if os.path.isdir(os.path.join(directory, n))]
    if not names:
        raise FileNotFoundError(f"{directory} has no subfolder, and needs one for each class")
    return names, {name: number for number, name in enumerate(names)}


def make_dataset(
    directory: Any,
    class_to_idx: dict[str, int] | None = None,
    extensions: Any = None,
    is_valid_file: Callable[[str], bool] | None = None,
    allow_empty: bool = False,
) -> list[tuple[str, int]]:
    """List the files under each class's folder, with the number of the class."""
    if (extensions is None) == (is_valid_file is None):
        raise ValueError("give exactly one of extensions and is_valid_file")
    directory = os.path.expanduser(directory)
    classes = find_classes(directory)[1] if class_to_idx is None else class_to_idx
    if not classes:
        raise ValueError("class_to_idx names no class")
    accepts = is_valid_file or (lambda path: has_file_allowed_extension(path, extensions))
    samples = []
    for name, number in sorted(classes.items()):
        folders = sorted(os.walk(os.path.join(directory, name), followlinks=True))
        paths = (os.path.join(top, file) for top, _, files in folders for file in sorted(files))
        found = [(path, number) for path in paths if accepts(path)]
        if not found and not allow_empty:
            raise FileNotFoundError(f"the class {name!r} has no valid file under {directory}")
        samples += found
    return samples


class DatasetFolder(VisionDataset):
    """Has a folder of files for each class."""

    def __init__(
        self,
        root: Any,
        loader: Callable[[str], Any],
        extensions: Any = None,
        transform: Any = None,
        target_transform: Any = None,
        is_valid_file: Callable[[str], bool] | None = None,
        allow_empty: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.loader, self.extensions = loader, extensions
        self.classes, self.class_to_idx = self.find_classes(self.root)
        self.samples = self.make_dataset(
            self.root,
            class_to_idx=self.class_to_idx,
            extensions=extensions,
            is_valid_file=is_valid_file,
            allow_empty=allow_empty,
        )
        self.targets = [sample[1] for sample in self.samples]

    @staticmethod
    def make_dataset(*args: Any, **kwargs: Any) -> list[tuple[str, int]]:
        return make_dataset(*args, **kwargs)

    def find_classes(self, directory: Any) -> tuple[list[str], dict[str, int]]:
        return find_classes(directory)

    def __getitem__(self, index: Any) -> tuple[Any, Any]:
        path, target = self.samples[index]
        return self._transformed(self.loader(path), target)

    def __len__(self) -> int:
        return len(self.samples)


class ImageFolder(DatasetFolder):
    """Has a folder of images for each class, whereas Paddle's ImageFolder has no labels."""

    def __init__(
        self,
        root: Any,
        transform: Any = None,
        target_transform: Any = None,
        loader: Callable[[str], Any] = pil_loader,
        is_valid_file: Callable[[str], bool] | None = None,
        allow_empty: bool = False,
    ) -> None:
        extensions = None if is_valid_file else IMG_EXTENSIONS
        transforms = transform, target_transform
        super().__init__(root, loader, extensions, *transforms, is_valid_file, allow_empty)
        self.imgs = self.samples


class FakeData(VisionDataset):
    """Has images of noise and random labels, which depend on the index alone."""

    def __init__(
        self,
        size: int = 1000,
        image_size: Any = (3, 224, 224),
        num_classes: int = 10,
        transform: Any = None,
        target_transform: Any = None,
        random_offset: int = 0,
    ) -> None:
        super().__init__(transform=transform, target_transform=target_transform)
        self.size, self.image_size = size, image_size
        self.num_classes, self.random_offset = num_classes, random_offset

    def __getitem__(self, index: Any) -> tuple[Any, Any]:
        if index >= len(self):
            raise IndexError(f"there are {len(self)} samples, and {index} is not among them")
        noise = np.random.default_rng((int(index) + self.random_offset) % 2**64)
        pixels = noise.integers(0, 256, (*self.image_size[-2:], *self.image_size[:-2]), "uint8")
        label = paddle.to_tensor(int(noise.integers(self.num_classes)))
        image, label = self._transformed(to_pil_image(pixels), label)
        return image, label.item()

    def __len__(self) -> int:
        return self.size
