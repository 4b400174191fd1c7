"""What the cases for torchvision's transforms, data sets and files have in common."""

import re
import sys
import textwrap

import numpy as np

from tests.conformance.case import floats, ints, using

_IMPORTS = {
    "T": "import torchvision.transforms as T",
    "TF": "import torchvision.transforms.functional as TF",
    "v2": "from torchvision.transforms import v2",
    "Mode": "from torchvision.transforms import InterpolationMode as Mode",
    "datasets": "from torchvision import datasets",
    "torchvision": "import torchvision",
    "Image": "from PIL import Image",
    **{name: f"import {name}" for name in "gzip hashlib io os pickle random tempfile".split()},
}
_with_inputs = using(
    x=floats(3, 9, 12, low=0, high=1),
    batch=floats(2, 3, 9, 12, low=0, high=1),
    grey=floats(1, 9, 12, low=0, high=1),
    u8=ints(3, 9, 12, high=256, dtype="uint8"),
    pixels=np.random.default_rng(0).integers(20, 230, (9, 12, 3), dtype="uint8"),
)


def case(*parts, **options):
    """Imports what the code names, and `pil` is a PIL image of `pixels`."""
    code = "\n".join(textwrap.dedent(part).strip() for part in parts)
    if re.search(r"\bpil\b", code):
        code = f"pil = Image.fromarray(pixels)\n{code}"
    imports = [line for name, line in _IMPORTS.items() if re.search(rf"(?<![.\w]){name}[.,]", code)]
    # Each call is respelled in a file of its own, which carries all the helpers of the case.
    options.setdefault("slow_forms", len(re.findall(r"\b(?:TF?|v2)\.", code)) > 2)
    made = _with_inputs("\n".join([*imports, code]), **options)
    made.line = sys._getframe(1).f_lineno
    return made


def on(images, *calls):
    """Code for each call on each image, which stands in for `_`. PIL images end up as arrays."""
    items = [
        ("np.array({})" if image == "pil" else "{}").format(re.sub(r"\b_\b", image, call))
        for call in calls
        for image in images.split()
    ]
    return f"[{', '.join(items)}]"


def drawn(count, statistic):
    """Code for a tensor of so many draws, to be compared by distribution."""
    return f"torch.tensor([float({statistic}) for draw in range({count})])"
