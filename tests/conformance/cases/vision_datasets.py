"""torchvision.datasets, on small files in the published formats."""

from tests.conformance.vision_pool import case

PORTED = """
    MNIST FashionMNIST KMNIST CIFAR10 CIFAR100 SVHN ImageFolder DatasetFolder FakeData
    vision.StandardTransform
""".split()
# The folder goes when `home` does. Whatever downloads is pointed at `served` first.
FOLDER = """
    home = tempfile.TemporaryDirectory()
    root, noise = home.name, np.random.default_rng(0)

    def write(name, content):
        os.makedirs(os.path.dirname(f"{root}/{name}"), exist_ok=True)
        with open(f"{root}/{name}", "wb") as file:
            file.write(content)
        return hashlib.md5(content).hexdigest()
"""
SERVER = """
    import contextlib, functools, http.server, threading, unittest.mock

    @contextlib.contextmanager
    def served():
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root + "/site")
        with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                with unittest.mock.patch.dict(os.environ, no_proxy="127.0.0.1"):
                    yield f"http://127.0.0.1:{server.server_port}/"
            finally:
                server.shutdown()
"""
IDX = """
    idx = {}
    for part, count in (("train", 6), ("t10k", 3)):
        for kind, shape, top in (("images-idx3", (count, 5, 4), 256), ("labels-idx1", (count,), 3)):
            header = bytes([0, 0, 8, len(shape)]) + np.array(shape, ">i4").tobytes()
            idx[f"{part}-{kind}-ubyte"] = header + noise.integers(0, top, shape, "uint8").tobytes()
"""
IMAGES = """
    for number, name in enumerate(["dog/b.png", "dog/a.PNG", "cat/deep/c.bmp", "cat/d.txt"]):
        file = io.BytesIO()
        pil.rotate(40 * number).convert("L" if number else "RGB").save(file, "PNG")
        write(name, file.getvalue())
"""
FAILS = """
    def fails(attempt):
        try:
            attempt()
        except (RuntimeError, ValueError, FileNotFoundError) as error:
            return type(error).__name__
"""


def mnist(name):
    return case(
        FOLDER,
        IDX,
        f"""
        for name, content in idx.items():
            write("{name}/raw/" + name, content)
        train = datasets.{name}(root, train=True, transform=T.ToTensor(), download=False)
        test = datasets.{name}(root=root, train=False, target_transform=lambda n: n + 1)
        (train[1], len(train), np.array(test[2][0]), test[2][1], train.data, train.targets,
            train.classes, train.class_to_idx, train.extra_repr(), len(train + test),
            train.data.sum(), train.data.max(),
            datasets.{name}.mirrors[0], datasets.{name}.resources, datasets.{name}.classes)
        """,
    )


def cifar(name, labels, key):
    return case(
        FOLDER,
        SERVER,
        FAILS,
        f"""
        import shutil

        def batch_file(name, count):
            rows = noise.integers(0, 256, (count, 3072), "uint8")
            content = pickle.dumps({{"data": rows, "{labels}": list(range(count))}})
            return [name, write("source/small/" + name, content)]

        class Small(datasets.{name}):
            base_folder, filename, url, tgz_md5 = "small", "small.tar.gz", "", None
            train_list, test_list = [batch_file("a", 2), batch_file("b", 3)], [batch_file("c", 1)]
            names = write("source/small/m", pickle.dumps({{"{key}": ["u", "v", "w"]}}))
            meta = {{**datasets.{name}.meta, "filename": "m", "md5": names}}

        shutil.make_archive(root + "/site/small", "gztar", root + "/source")
        missing = fails(lambda: Small(root + "/data"))
        with served() as Small.url:
            Small.url += "small.tar.gz"
            train = Small(root + "/data", transform=T.ToTensor(), download=True)
            train.download()
        test = Small(root + "/data", train=False)
        write("data/small/a", b"changed")
        published = datasets.{name}
        (train[3], len(train), train.data, train.targets, train.classes, train.class_to_idx,
            np.array(test[0][0]), test.extra_repr(), train.data.mean(axis=(0, 1, 2)), missing,
            fails(lambda: Small(root + "/data")),
            fails(lambda: datasets.{name}(root, False, None, None, download=False)),
            published.base_folder, published.filename, published.url, published.tgz_md5,
            published.train_list, published.test_list, published.meta)
        """,
    )


CASES = [
    case(
        FOLDER,
        IDX,
        """
        for name, content in idx.items():
            write("MNIST/raw/" + name, content)
        datasets.MNIST(root).targets * torch.ones(6)
        """,
        respell=False,
    ),
    *map(mnist, ("MNIST", "FashionMNIST", "KMNIST")),
    cifar("CIFAR10", "labels", "label_names"),
    cifar("CIFAR100", "fine_labels", "fine_label_names"),
    case(
        FOLDER,
        SERVER,
        IDX,
        FAILS,
        """
        class Small(datasets.MNIST):
            mirrors = []
            resources = [(n + ".gz", write(f"site/{n}.gz", gzip.compress(idx[n]))) for n in idx]

        missing = fails(lambda: Small(root))
        with served() as address:
            Small.mirrors = [address + "gone/", address]
            data = Small(root, download=True)
            data.download()
        old_names = data.train_data, data.train_labels, data.test_data, data.test_labels
        statistics = data.data.float().mean() / 255, data.data.view(-1, 20)[0], data.data.size(0)
        kept = data.targets != 1
        data.data, data.targets = data.data[kept], data.targets[kept]
        data.transform = T.ToTensor()
        folders = [os.path.relpath(path, root) for path in (data.raw_folder, data.processed_folder)]
        missing, list(data), old_names, statistics, folders, sorted(os.listdir(data.raw_folder))
        """,
    ),
    case(
        FOLDER,
        SERVER,
        """
        import sys, types

        # Stands in for SciPy on both sides: the file holds the arrays as NumPy writes them.
        scipy = types.SimpleNamespace(io=types.SimpleNamespace(loadmat=np.load))
        file = io.BytesIO()
        np.savez(file, X=noise.integers(0, 256, (4, 5, 3, 2), "uint8"), y=np.uint8([[10], [3]]))
        checksum = write("site/a.mat", file.getvalue())
        modules = {"scipy": scipy, "scipy.io": scipy.io}
        with served() as address, unittest.mock.patch.dict(sys.modules, modules):
            class Small(datasets.SVHN):
                split_list = {"test": [address + "a.mat", "a.mat", checksum]}

            data = Small(root, split="test", transform=T.ToTensor(), download=True)
            data.download()
            with unittest.mock.patch.dict(getattr(Small.__base__, "split_list"), Small.split_list):
                plain = datasets.SVHN(root, "test", np.array, str, download=True)
        (data[0], len(data), data.data, data.labels, data.extra_repr(), datasets.SVHN.split_list,
            plain[1])
        """,
    ),
    case(
        FOLDER,
        IMAGES,
        FAILS,
        """
        data = datasets.ImageFolder(root, T.ToTensor(), target_transform=abs)
        is_text = lambda path: path.endswith("txt")
        texts = datasets.ImageFolder(root, loader=len, is_valid_file=is_text, allow_empty=True)
        (list(data), data.classes, data.class_to_idx, data.targets, len(texts), texts.targets,
            [os.path.relpath(path, root) for path, label in data.imgs], str(data).splitlines()[:2],
            isinstance(data, datasets.VisionDataset), isinstance(data, torch.utils.data.Dataset),
            fails(lambda: datasets.ImageFolder(root + "/dog")),
            fails(lambda: datasets.DatasetFolder(root, len, (".txt",))))
        """,
    ),
    case(
        FOLDER,
        IMAGES,
        """
        from torchvision.datasets import folder

        class Dogs(datasets.DatasetFolder):
            def find_classes(self, directory):
                return super().find_classes(directory)[0][1:], {"dog": 7}

        path, numbers = root + "/dog/a.PNG", folder.find_classes(root)[1]
        lists = [
            folder.make_dataset(root, numbers, extensions=folder.IMG_EXTENSIONS),
            datasets.DatasetFolder.make_dataset(root, numbers, None, folder.is_image_file, True),
        ]
        (list(Dogs(root, folder.default_loader, ".png", T.ToTensor())),
            np.array(folder.pil_loader(path)),
            [[(os.path.basename(name), label) for name, label in found] for found in lists],
            folder.has_file_allowed_extension(path, ".png"), folder.IMG_EXTENSIONS)
        """,
    ),
    case("""
        from torchvision.datasets.vision import StandardTransform, VisionDataset

        class Numbers(VisionDataset):
            def __init__(self):
                super().__init__("place", transform=abs, target_transform=str)

            def __getitem__(self, index):
                return self.transforms(-index, index)

        Numbers()[2], Numbers().root, Numbers().extra_repr(), StandardTransform(abs, str)(-1, 2)
    """),
    case("""
        data = datasets.FakeData(40, (3, 4, 5), 3, T.ToTensor(), lambda n: n + 1, random_offset=2)
        same = [data[1][0].tolist() == data[index][0].tolist() for index in (1, 2)]
        same, data[0][0].shape, sorted({label for image, label in data}), type(data[0][1]).__name__
    """),
    case("datasets.FakeData(2, (1, 40, 40), transform=T.ToTensor())[0][0]", compare="distribution"),
    case(
        FOLDER,
        SERVER,
        FAILS,
        """
        import shutil
        from torchvision.datasets import utils
        checksum = write("source/a.txt", b"text")
        archive = shutil.make_archive(root + "/site/a", "zip", root + "/source")
        with served() as address:
            url = address + "a.zip"
            utils.download_url(url, root + "/one", "b.zip", utils.calculate_md5(archive))
            utils.download_and_extract_archive(url, root + "/two", remove_finished=True)
            damaged = fails(lambda: utils.download_url(url, root, md5=checksum))
        place = utils.extract_archive(root + "/one/b.zip", root + "/three")
        (utils.check_integrity(place + "/a.txt", checksum), utils.check_integrity(root + "/no"),
            os.listdir(root + "/two"), damaged, utils.verify_str_arg("a", "name", ("a", "b")),
            fails(lambda: utils.verify_str_arg("c", "name", ("a", "b"))))
        """,
    ),
    case(
        "len(getattr(datasets, 'FakeData')(3)), len(datasets.__dict__['FakeData'](4))",
        expect="review",
    ),
    case(f"[{', '.join(f'isinstance(datasets.FakeData(), datasets.{name})' for name in PORTED)}]"),
    case("datasets.LSUN", expect="none"),
]
