"""Which of torch's names are listed, under which first path, in which file and on which page."""

import importlib
import inspect
import pkgutil
import sys
import types
from collections.abc import Iterator
from typing import Any

import torch

from mappings.tools import areas

# The first path to an object is the one that is met first. `.*` adds the direct submodules.
_MODULES = """
    torch torch.nn torch.nn.functional torch.nn.init torch.nn.utils torch.nn.utils.rnn
    torch.nn.parallel torch.nn.parallel.distributed torch.nn.parameter torch.nn.modules.*
    torch.nn.utils.clip_grad torch.nn.utils.parametrize torch.nn.utils.parametrizations
    torch.nn.utils.stateless torch.nn.utils.fusion torch.nn.utils.convert_parameters
    torch.nn.attention torch.nn.grad torch.linalg torch.fft torch.special
    torch.signal torch.signal.windows torch.sparse torch.masked torch.autograd
    torch.autograd.function torch.autograd.functional torch.autograd.grad_mode
    torch.autograd.anomaly_mode torch.autograd.profiler torch.amp torch.cuda torch.cuda.amp
    torch.cuda.memory torch.cuda.random torch.cuda.streams torch.cuda.graphs torch.cuda.nvtx
    torch.backends torch.backends.cuda torch.backends.cudnn torch.backends.mps torch.backends.mkl
    torch.backends.mkldnn torch.backends.openmp torch.backends.cpu torch.backends.mha
    torch.backends.nnpack torch.backends.cusparselt torch.backends.quantized
    torch.backends.opt_einsum torch.random torch.version
    torch.profiler torch.jit torch.hub torch.onnx torch.testing torch.distributions.*
    torch.distributed
    torch.multiprocessing torch.optim.* torch.utils torch.utils.data torch.utils.data.dataset
    torch.utils.data.dataloader torch.utils.data.sampler torch.utils.data.distributed
    torch.utils.checkpoint torch.utils.model_zoo torch.utils.tensorboard torchvision
    torchvision.transforms torchvision.transforms.transforms torchvision.transforms.functional
    torchvision.datasets torchvision.datasets.folder torchvision.datasets.utils torchvision.models
    torchvision.models.resnet torchvision.ops torchvision.ops.boxes torchvision.utils
"""

# Every public name of these is listed: their submodules too, and what they import from the rest of
# torch. Each has a rule, as have the members of `torch.Tensor`.
CATALOGUED = """
    torch torch.nn torch.nn.functional torch.nn.init torch.nn.utils torch.linalg torch.fft
    torch.special torch.signal torch.signal.windows torch.sparse torch.distributions torch.autograd
    torch.random torch.testing torch.cuda torch.backends torch.backends.cuda
""".split()

# Private by name, but common in users' code.
_PRIVATE = {
    "torch": "_assert",
    "torch.nn.init": "_calculate_fan_in_and_fan_out",
    "torch.nn.modules.batchnorm": "_BatchNorm",
    "torch.nn.modules.conv": "_ConvNd",
    "torch.nn.modules.loss": "_Loss _WeightedLoss",
    "torch.nn.modules.utils": "_single _pair _triple _quadruple _ntuple",
    "torch.optim.lr_scheduler": "_LRScheduler",
}

_AREAS = {
    "torch.Tensor.": "tensor",
    "torch.nn.functional": "functional",
    "torch.nn": "nn",
    "torch.linalg": "math",
    "torch.fft": "math",
    "torch.special": "math",
    "torch.signal": "math",
    "torch.sparse.": "math",
    "torch.masked.": "math",
    "torch.autograd": "autograd",
    "torch.amp": "devices",
    "torch.cuda": "devices",
    "torch.backends": "devices",
    "torch.distributions": "distributions",
    "torch.distributed": "distributed",
    "torch.multiprocessing": "distributed",
    "torch.optim": "optim",
    "torch.utils": "utils",
    "torch.profiler": "utils",
    "torch.hub": "utils",
    "torch.testing": "utils",
    "torch.jit": "export",
    "torch.onnx": "export",
    "torchvision": "torchvision",
    "torch": "torch",
}

# Modules whose names share one page.
_SHARED_PAGES = {
    "torch.nn.init": "nn.init",
    "torch.special": "special",
    "torch.masked": "masked",
    "torch.amp": "amp",
    "torch.cuda.amp": "amp",
    "torch.backends": "backends",
    "torch.random": "random",
    "torch.profiler": "profiler",
    "torch.hub": "hub",
    "torch.onnx": "onnx",
    "torch.testing": "testing",
    "torch.distributions": "distributions",
    "torch.distributed": "distributed",
    "torch.multiprocessing": "multiprocessing",
    "torch.utils.data": "data",
    "torch.utils.checkpoint": "checkpoint",
    "torch.utils.model_zoo": "model_zoo",
    "torch.utils.tensorboard": "tensorboard",
}
_MODULE_PAGES = "nn.functional nn linalg fft signal sparse autograd cuda jit optim utils".split()
VISION_DOCS = "https://docs.pytorch.org/vision/stable/"


class _Absent(types.ModuleType):
    """Stands for a package that torch imports and that no signature depends on."""

    __path__: list[str] = []
    __version__ = "2.20"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Absent(name)


def _stub_dependencies() -> None:
    # torchvision's compiled operators are built for the CUDA build of torch.
    absent = ["torchvision._meta_registrations", "tensorboard"]
    absent += [
        f"tensorboard.{name}"
        for name in """
        compat compat.proto compat.proto.event_pb2 compat.proto.config_pb2 compat.proto.graph_pb2
        compat.proto.step_stats_pb2 compat.proto.versions_pb2 compat.proto.summary_pb2
        compat.proto.tensor_pb2 compat.proto.tensor_shape_pb2 compat.proto.node_def_pb2
        compat.proto.attr_value_pb2 plugins plugins.projector plugins.projector.projector_config_pb2
        plugins.custom_scalar plugins.pr_curve plugins.pr_curve.plugin_data_pb2 plugins.text
        plugins.text.plugin_data_pb2 summary summary.writer summary.writer.event_file_writer
        summary.writer.record_writer
        """.split()
    ]
    sys.modules.update({name: _Absent(name) for name in absent})
    sys.modules["torch.utils.tensorboard._embedding"] = _Absent("_embedding")


def modules() -> Iterator[tuple[str, types.ModuleType]]:
    _stub_dependencies()
    for pattern in _MODULES.split() + areas.words("MODULES"):
        name = pattern.removesuffix(".*")
        module = importlib.import_module(name)
        yield name, module
        for child in pkgutil.iter_modules(module.__path__) if pattern != name else ():
            if not child.name.startswith("_"):
                yield f"{name}.{child.name}", importlib.import_module(f"{name}.{child.name}")


def public_members(path: str, module: types.ModuleType) -> Iterator[tuple[str, Any]]:
    exported = getattr(module, "__all__", ())
    # The backends keep their switches on the module's class, and their functions in `m`.
    inner = vars(module).get("m", module) if path.startswith("torch.backends") else module
    names = {*vars(inner), *vars(type(module)), *exported}
    private = [text for home, text in [*_PRIVATE.items(), *areas.items("PRIVATE")] if home == path]
    for name in sorted(n for n in names if not n.startswith("_")) + " ".join(private).split():
        value = getattr(module, name, module)
        if not inspect.ismodule(value) and (name in exported or _belongs(name, value, path)):
            yield name, value


def further_members(path: str) -> Iterator[tuple[str, Any]]:
    """A catalogued module's submodules, and whatever else in it comes from torch."""
    module = importlib.import_module(path)
    is_package = hasattr(module, "__path__")
    children = {child.name for child in pkgutil.iter_modules(module.__path__)} if is_package else ()
    for name in sorted(n for n in {*vars(module), *children} if not n.startswith("_")):
        value = vars(module).get(name)
        if name in children and (value is None or inspect.ismodule(value)):
            yield name, types.ModuleType(f"{path}.{name}")
        elif callable(value) and (getattr(value, "__module__", None) or "").startswith("torch"):
            yield name, value


def _belongs(name: str, value: Any, path: str) -> bool:
    """Whether a module offers this, and does not merely import it."""
    if not callable(value):
        is_plain = type(value) in (bool, int, float, str) and not name.isupper()
        return is_plain or (path == "torch" and type(value).__module__ == "torch")
    home = getattr(value, "__module__", None) or ""
    if inspect.isbuiltin(value):
        return home.startswith("torch") and not name.startswith(("has_torch", "handle_torch"))
    if path == "torch.jit":
        return home.startswith(("torch.jit", "torch._jit_internal"))
    if path in ("torch", "torch.multiprocessing"):
        return home.startswith(("torch", "multiprocessing"))
    if home.startswith("torch._C"):
        return path in ("torch.distributed", "torch.onnx")
    borrowed = {"torch.autograd": "torch.autograd", "torch.utils.model_zoo": "torch.hub"}
    return home.startswith(borrowed.get(path, path)) or (
        path.endswith("dataloader") and name == "default_collate"
    )


def area(name: str) -> str:
    files = [*areas.items("FILES"), *_AREAS.items()]
    return next(area for prefix, area in files if name.startswith(prefix))


def _under(name: str, module: str) -> bool:
    return name == module or name.startswith(module + ".")


def page(name: str, value: Any) -> str | None:
    """The page of a module or of one of its members, or None for `generated/NAME.html`."""
    is_private = name.rpartition(".")[2].startswith("_")
    has_own = callable(value) and not is_private
    if name.startswith("torchvision"):
        section = [*name.split("."), "index"][1]
        if has_own and name.count(".") > 1:
            folder = "models/generated" if section == "models" else "generated"
            return f"{VISION_DOCS}{folder}/{name}.html"
        return f"{VISION_DOCS}{section if name.count('.') > has_own else 'index'}.html"
    for module, shared in _SHARED_PAGES.items():
        if _under(name, module):
            return f"{shared}.html#{name}" if has_own else f"{shared}.html"
    if value is torch.Tensor or isinstance(value, type(torch.FloatTensor)):
        return "tensors.html"
    attributes = (torch.dtype, torch.device, torch.layout, torch.memory_format)
    if isinstance(value, attributes) or any(value is kind for kind in attributes):
        return "tensor_attributes.html"
    special = {"torch.Size": "size", "torch.finfo": "type_info", "torch.iinfo": "type_info"}
    if name in special:
        return f"{special[name]}.html"
    if has_own:
        return None
    return next((m for m in _MODULE_PAGES if _under(name, f"torch.{m}")), "torch") + ".html"
