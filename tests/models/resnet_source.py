"""torchvision's resnet.py, in a package that stands in for the rest of torchvision."""

import os
import subprocess
import sys
import tempfile
import zipfile

from tests.editors.common import write_files
from tests.support.programs import TOOLS

_VERSION = "0.28.0"

# None of these takes part in building a model without `weights=`.
_STAND_INS = {
    "__init__.py": "",
    "utils.py": "def _log_api_usage_once(model): ...\n",
    "transforms/__init__.py": "",
    "transforms/_presets.py": "class ImageClassification: ...\n",
    "models/__init__.py": "",
    "models/_meta.py": "_IMAGENET_CATEGORIES = []\n",
    "models/_api.py": """\
Weights = dict


class WeightsEnum:
    verify = staticmethod(lambda weights: weights)


def register_model():
    return lambda builder: builder
""",
    "models/_utils.py": """\
def _ovewrite_named_param(kwargs, name, value):
    kwargs[name] = value


def handle_legacy_interface(**weights):
    return lambda builder: builder
""",
}


def resnet_text():
    cached = TOOLS / "downloads" / f"torchvision-{_VERSION}-resnet.py"
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            download = ["download", "--quiet", "--no-deps", "--only-binary", ":all:", "-d", folder]
            pip = [sys.executable, "-m", "pip", *download, f"torchvision=={_VERSION}"]
            subprocess.run(pip, check=True)
            (wheel,) = os.scandir(folder)
            with zipfile.ZipFile(wheel) as archive:
                os.replace(archive.extract("torchvision/models/resnet.py", folder), cached)
    return cached.read_text("utf-8")


def write_vision_package(folder):
    """Returns the path of `vision.models.resnet`."""
    write_files(folder / "vision", {**_STAND_INS, "models/resnet.py": resnet_text()})
    return folder / "vision/models/resnet.py"
