"""The rarer arguments of torchvision's models and data sets, and every builder's checkpoint."""

from tests.conformance import vision_pool
from tests.conformance.cases.vision_datasets import FAILS, FOLDER, IDX, IMAGES, SERVER
from tests.conformance.cases.vision_models import WEIGHTS, case, imports_for

REFUSED = [
    "GoogLeNet(blocks=[nn.Identity] * 3)",
    "Inception3(inception_blocks=[nn.Identity] * 7)",
    "VisionTransformer(8, 4, 1, 2, 8, 8, conv_stem_configs=[])",
    "inception.InceptionB(8, nn.Conv2d)",
]
_NORM, _GATE = "nn.InstanceNorm2d", "se_layer=lambda *a, **k: nn.Tanh()"
_V3 = "v3(8, 3, 16, 8, True, 'HS', 1, 1, 1)"
_SWIN = "8, 2, [2, 4], [1, 2], 2.0, 0.1, 0.2, 0.3"
BUILT = [
    "ConvNeXt([stage(4, None, 2)], block=lambda *a: nn.Tanh(), norm_layer=nn.BatchNorm2d, any=1)",
    "DenseNet(4, (1,), 8, memory_efficient=True)",
    f"EfficientNet([mb(2, 3, 1, 8, 8, 2, 1.5, block=models.efficientnet.FusedMBConv)], 0.1, 0.3, 5,"
    f" {_NORM})",
    "EfficientNet([fused(2, 3, 1, 8, 8, 2, models.efficientnet.MBConv)], 0.1)",
    "GoogLeNet(aux_logits=False, init_weights=False)",
    f"MobileNetV2(block=lambda *a, **k: nn.Tanh(), norm_layer={_NORM})",
    f"MobileNetV3([{_V3}], 4, block=lambda *a: nn.Tanh(), norm_layer={_NORM}, any=1)",
    f"ResNet(models.resnet.BasicBlock, [1] * 4, norm_layer={_NORM})",
    "ShuffleNetV2([1] * 3, [4] * 5, inverted_residual=lambda *a: nn.Tanh())",
    "SqueezeNet('1_1')",
    "SwinTransformer([2, 2], 4, [2], [2], [3, 4], stochastic_depth_prob=0.3, norm_layer=Norm)",
    "VGG(nn.Tanh(), init_weights=False)",
    "VisionTransformer(8, 4, 1, 2, 8, 8, norm_layer=Norm)",
    "convnext.CNBlock(8, 0.5, 0.1, Norm)",
    "convnext.LayerNorm2d(8, elementwise_affine=False, bias=False, device='cpu', dtype=torch.half)",
    "densenet._DenseBlock(2, 8, 2, 3, 0.0, True)",
    "densenet._DenseLayer(8, 2, 2, 0.0, True)",
    f"efficientnet.MBConv(mb(2, 3, 1, 8, 8, 1), 0.0, {_NORM}, {_GATE})",
    f"mobilenetv2.InvertedResidual(8, 8, 1, 2, {_NORM})",
    f"mobilenetv3.InvertedResidual({_V3}, {_NORM}, {_GATE})",
    "resnet.BasicBlock(8, 8, groups=opaque(1), base_width=opaque(64), dilation=opaque(1))",
    f"resnet.Bottleneck(8, 4, 2, nn.Conv2d(8, 16, 1, 2), norm_layer={_NORM})",
    "resnet._resnet(models.resnet.BasicBlock, [1] * 4, None, True, num_classes=3)",
    f"swin_transformer.SwinTransformerBlock({_SWIN})",
    f"swin_transformer.SwinTransformerBlock({_SWIN}, attn_layer=nn.Identity)",
    f"swin_transformer.SwinTransformerBlockV2({_SWIN}, attn_layer=nn.Identity)",
    f"swin_transformer.SwinTransformerBlockV2({_SWIN})",
]
CONFIGURATIONS = """
    convnext.CNBlockConfig efficientnet.MBConvConfig efficientnet.FusedMBConvConfig
    mobilenetv3.InvertedResidualConfig
""".split()


def _built(call):
    lines = ["Norm = nn.LayerNorm", f"with hollow():\n    m = models.{call}", "blueprint(m)"]
    return case(imports_for(call) + "\n".join(lines), slow=True)


def _loaded(weights):
    name = weights.removesuffix("_Weights").lower()
    size = ", image_size=518" * (name == "vit_h_14")
    code = f"""
        w = models.{weights}.DEFAULT
        with own_cache() as folder, hollow():
            source = models.{name}(pretrained=opaque(False), num_classes=1000{size})
            torch.save(with_known_weights(source).state_dict(), folder / w.url.split('/')[-1])
            m = models.{name}(weights=w)
        np.array([v.detach().numpy().flat[0] for v in m.state_dict().values()], 'float32')
    """
    return case(code, slow=True)


def _on_files(*parts):
    return vision_pool.case(FOLDER, *parts, respell=False, slow=True)


CASES = [
    *(case(f"models.{call}", expect="none") for call in REFUSED),
    *map(_built, BUILT),
    *map(_loaded, WEIGHTS),
    *(
        case(f"{imports_for(_V3)}isinstance({_V3}, models.{name})", slow=True)
        for name in CONFIGURATIONS
    ),
    *(
        _on_files(
            IDX,
            f"""
            for name, content in idx.items():
                write("{name}/raw/" + name, content)
            datasets.{name}(root, download=True).data  # the files are there, so none is fetched
            """,
        )
        for name in ("MNIST", "FashionMNIST", "KMNIST")
    ),
    _on_files(
        IMAGES,
        """
        from torchvision.datasets import folder
        is_text = lambda path: path.endswith("txt")
        texts = datasets.DatasetFolder(root, os.path.basename, None, len, str, is_text, True)
        numbers = texts.class_to_idx
        (list(texts), len(datasets.DatasetFolder.make_dataset(root, numbers, (".png", ".bmp"))),
            len(folder.make_dataset(root, is_valid_file=is_text, allow_empty=True)),
            np.array(folder.default_loader(root + "/dog/b.png")), folder.is_image_file("a.JPG"),
            datasets.VisionDataset(root, transforms=max).transforms(1, 2),
            datasets.VisionDataset(transform=abs, target_transform=str).transforms(-1, 2))
        """,
    ),
    _on_files(
        SERVER,
        FAILS,
        """
        from torchvision.datasets import utils
        write("site/a.gz", gzip.compress(b"text"))
        checksum = utils.calculate_md5(root + "/site/a.gz", chunk_size=3)
        os.mkdir(root + "/two")
        with served() as address:
            url = address + "a.gz"
            utils.download_and_extract_archive(url, root + "/one", root + "/two", "b.gz", checksum)
            utils.download_url(url, root + "/three", max_redirect_hops=1)
        utils.extract_archive(root + "/three/a.gz", remove_finished=True)
        ([os.listdir(f"{root}/{name}") for name in ("one", "two", "three")],
            fails(lambda: utils.verify_str_arg("c", "name", ("a",), custom_msg="no")))
        """,
    ),
]
