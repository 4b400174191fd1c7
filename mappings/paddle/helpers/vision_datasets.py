"""Published image data sets, kept in the folders that torchvision uses."""

import os
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import paddle

from .vision_downloads import (
    check_integrity,
    download_and_extract_archive,
    download_url,
    verify_str_arg,
)
from .vision_folders import VisionDataset
from .vision_images import to_pil_image


def _read_idx(path: str) -> np.ndarray:
    """Read an IDX file of bytes: a type code, a rank, big-endian sizes, then the values."""
    raw = Path(path).read_bytes()
    if len(raw) < 8 or raw[:3] != b"\0\0\x08":
        raise RuntimeError(f"{path} is no IDX file of bytes; delete it and download it again")
    shape = np.frombuffer(raw, ">i4", raw[3], 4)
    values = np.frombuffer(raw, "uint8", offset=4 + 4 * len(shape))
    if values.size != shape.prod():
        raise RuntimeError(f"{path} is incomplete; delete it and download it again")
    return values.reshape(shape)


def _idx_files(*checksums: str) -> list[tuple[str, str]]:
    """Name the four archives of a data set in MNIST's form."""
    kinds = ("images-idx3", "labels-idx1")
    names = [f"{part}-{kind}-ubyte.gz" for part in ("train", "t10k") for kind in kinds]
    return list(zip(names, checksums, strict=True))


class _PublishedDataset(VisionDataset):
    """Fetches its files on request, and says so when they are missing."""

    data: Any
    download: Any
    _check_integrity: Any

    def _require_files(self, download: bool) -> None:
        if download:
            self.download()
        if not self._check_integrity():
            problem = f"the files of {type(self).__name__} under {self.root} are missing or damaged"
            raise RuntimeError(f"{problem}; pass download=True to fetch them")

    def __len__(self) -> int:
        return len(self.data)


class MNIST(_PublishedDataset):
    """Handwritten digits, with `data` and `targets` as tensors and each label as an int."""

    mirrors = ["https://ossci-datasets.s3.amazonaws.com/mnist/"]
    resources = _idx_files(
        "f68b3c2dcbeaaa9fbdd348bbdeb94873",
        "d53e105ee54ea40749a09fcbcd1e9432",
        "9fb629c4189551a2d022fa330f9573f3",
        "ec29112dd5afa0611ce80d1b7f02629c",
    )
    classes = [
        f"{digit} - {word}"
        for digit, word in enumerate("zero one two three four five six seven eight nine".split())
    ]
    train_data = test_data = property(lambda self: self.data)
    train_labels = test_labels = property(lambda self: self.targets)

    def __init__(
        self,
        root: Any,
        train: bool = True,
        transform: Any = None,
        target_transform: Any = None,
        download: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.train = train
        self._require_files(download)
        self.data, self.targets = self._load_data()

    @property
    def raw_folder(self) -> str:
        return os.path.join(self.root, type(self).__name__, "raw")

    @property
    def processed_folder(self) -> str:
        return os.path.join(self.root, type(self).__name__, "processed")

    @property
    def class_to_idx(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.classes)}

    def _load_data(self) -> tuple[paddle.Tensor, paddle.Tensor]:
        start = os.path.join(self.raw_folder, "train" if self.train else "t10k")
        images, labels = (_read_idx(f"{start}-{k}-ubyte") for k in ("images-idx3", "labels-idx1"))
        return paddle.to_tensor(images), paddle.to_tensor(labels.astype("int64"))

    def _check_exists(self) -> bool:
        return all(Path(self.raw_folder, Path(name).stem).is_file() for name, _ in self.resources)

    def _check_integrity(self) -> bool:
        return self._check_exists()

    def download(self) -> None:
        for name, md5 in [] if self._check_exists() else self.resources:
            failures = []
            for mirror in self.mirrors:
                try:
                    download_and_extract_archive(mirror + name, self.raw_folder, None, name, md5)
                    break
                except (OSError, RuntimeError) as error:
                    failures.append(f"{mirror}: {error}")
            else:
                raise RuntimeError("\n".join([f"{name} could not be downloaded", *failures]))

    def __getitem__(self, index: Any) -> tuple[Any, Any]:
        return self._transformed(to_pil_image(self.data[index].numpy()), int(self.targets[index]))

    def extra_repr(self) -> str:
        return f"Split: {'Train' if self.train else 'Test'}"


class FashionMNIST(MNIST):
    """Zalando's clothes, in MNIST's form."""

    mirrors = ["http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/"]
    resources = _idx_files(
        "8d4fb7e6c68d591d4c3dfef9ec88bf0d",
        "25c81989df183df01b3e8a0aad5dffbe",
        "bef4ecab320f06d8554ea6380940ec79",
        "bb300cfdad3c16e7a12a480ee83cd310",
    )
    classes = "T-shirt/top Trouser Pullover Dress Coat Sandal Shirt Sneaker Bag".split()
    classes += ["Ankle boot"]


class KMNIST(MNIST):
    """Cursive Japanese characters, in MNIST's form."""

    mirrors = ["http://codh.rois.ac.jp/kmnist/dataset/kmnist/"]
    resources = _idx_files(
        "bdb82020997e1d708af4cf47b453dcf7",
        "e144d726b3acfaa3e44228e80efcd344",
        "5c965bf0a639b31b8f53240b1b52f4d7",
        "7320c461ea6c1c855c0b718fb2a4b134",
    )
    classes = "o ki su tsu na ha ma ya re wo".split()


class CIFAR10(_PublishedDataset):
    """Small photographs, with `data` as an array of [N, 32, 32, 3] and `targets` as a list."""

    base_folder = "cifar-10-batches-py"
    filename = "cifar-10-python.tar.gz"
    url = f"https://www.cs.toronto.edu/~kriz/{filename}"
    tgz_md5 = "c58f30108f718f92721af3b95e74349a"
    train_list = [
        ["data_batch_1", "c99cafc152244af753f735de768cd75f"],
        ["data_batch_2", "d4bba439e000b95fd0a9bffe97cbabec"],
        ["data_batch_3", "54ebc095f3ab1f0389bbae665268c751"],
        ["data_batch_4", "634d18415352ddfa80567beed471001a"],
        ["data_batch_5", "482c414d41f54cd18b22e5b47cb7c3cb"],
    ]
    test_list = [["test_batch", "40351d587109b95175f43aff81a1287e"]]
    meta = {
        "filename": "batches.meta",
        "key": "label_names",
        "md5": "5ff9c542aee3614f3951f8cda6e48888",
    }

    def __init__(
        self,
        root: Any,
        train: bool = True,
        transform: Any = None,
        target_transform: Any = None,
        download: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.train = train
        self._require_files(download)  # a pickle can run code, so its checksum comes first
        batches = [
            self._unpickled(name) for name, _ in (self.test_list, self.train_list)[bool(train)]
        ]
        planes = np.concatenate([batch["data"] for batch in batches]).reshape(-1, 3, 32, 32)
        self.data = np.moveaxis(planes, 1, -1)
        self.targets = [n for batch in batches for n in batch.get("labels") or batch["fine_labels"]]
        self._load_meta()

    def _unpickled(self, name: str) -> Any:
        return pickle.loads(Path(self.root, self.base_folder, name).read_bytes(), encoding="latin1")

    def _load_meta(self) -> None:
        path = Path(self.root, self.base_folder, self.meta["filename"])
        if not check_integrity(path, self.meta["md5"]):
            raise RuntimeError(f"{path} is missing or damaged")
        self.classes = self._unpickled(path.name)[self.meta["key"]]
        self.class_to_idx = {name: number for number, name in enumerate(self.classes)}

    def _check_integrity(self) -> bool:
        files = [*self.train_list, *self.test_list]
        return all(check_integrity(Path(self.root, self.base_folder, n), md5) for n, md5 in files)

    def download(self) -> None:
        if not self._check_integrity():
            download_and_extract_archive(self.url, self.root, None, self.filename, self.tgz_md5)

    def __getitem__(self, index: Any) -> tuple[Any, Any]:
        return self._transformed(to_pil_image(self.data[index]), self.targets[index])

    def extra_repr(self) -> str:
        return f"Split: {'Train' if self.train else 'Test'}"


class CIFAR100(CIFAR10):
    """The same in a hundred classes."""

    base_folder = "cifar-100-python"
    filename = "cifar-100-python.tar.gz"
    url = f"https://www.cs.toronto.edu/~kriz/{filename}"
    tgz_md5 = "eb9058c3a382ffc7106e4002c42a8d85"
    train_list = [["train", "16019d7e3df5f24257cddd939b257f8d"]]
    test_list = [["test", "f0ef6b0ae62326f3e7ffdfab6717acfc"]]
    meta = {
        "filename": "meta",
        "key": "fine_label_names",
        "md5": "7973b15100ade9c7d40fb424638fde48",
    }


class SVHN(_PublishedDataset):
    """House numbers, with `data` as an array of [N, 3, 32, 32] and `labels` as an array."""

    split_list = {
        part: [f"http://ufldl.stanford.edu/housenumbers/{part}_32x32.mat", f"{part}_32x32.mat", md5]
        for part, md5 in (
            ("train", "e26dedcc434d2e4c54c9b2d4a06d8373"),
            ("test", "eb5a983be6a315427106f1b164d9cef3"),
            ("extra", "a93ce644f1a588dc4d68dda5feec44a7"),
        )
    }

    def __init__(
        self,
        root: Any,
        split: str = "train",
        transform: Any = None,
        target_transform: Any = None,
        download: bool = False,
    ) -> None:
        from scipy.io import loadmat

        super().__init__(root, transform=transform, target_transform=target_transform)
        self.split = verify_str_arg(split, "split", self.split_list)
        self.url, self.filename, self.file_md5 = self.split_list[split]
        self._require_files(download)
        contents = loadmat(os.path.join(self.root, self.filename))
        self.data = contents["X"].transpose(3, 2, 0, 1)
        self.labels = contents["y"].ravel().astype("int64") % 10  # the file calls the zero 10

    def _check_integrity(self) -> bool:
        return check_integrity(Path(self.root, self.filename), self.file_md5)

    def download(self) -> None:
        download_url(self.url, self.root, self.filename, self.file_md5)

    def __getitem__(self, index: Any) -> tuple[Any, Any]:
        image = to_pil_image(np.moveaxis(self.data[index], 0, -1))
        return self._transformed(image, int(self.labels[index]))

    def extra_repr(self) -> str:
        return f"Split: {self.split}"
