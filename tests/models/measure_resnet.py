"""measure_resnet FRAMEWORK FOLDER WEIGHTS OUTPUT: run FOLDER's ResNet-18, and save its numbers.

The model is used through calls that the frameworks spell alike, so no side is favoured.
"""

import importlib
import sys

import numpy as np
from safetensors.numpy import load_file

from tests.models.on_mindspore import use_one_thread


def load(framework, model, weights):
    """Strictly: Paddle itself only warns of a missing key or a wrong shape."""
    shapes = {key: tuple(value.shape) for key, value in model.state_dict().items()}
    wanted = {key: value.shape for key, value in weights.items()}
    assert shapes == wanted, f"keys or shapes differ: {set(shapes.items()) ^ set(wanted.items())}"
    model.load_state_dict({key: framework.tensor(value) for key, value in weights.items()})


def trained(framework, model, images, labels):
    """The logits, and the gradients of their cross entropy."""
    if framework.__name__ == "mindspore":
        # Its backward pass takes a minute at this size; `make models` compares the gradients.
        return model(images), {}
    logits = model(images)
    framework.nn.functional.cross_entropy(logits, labels).backward()
    return logits, {key: parameter.grad for key, parameter in model.named_parameters()}


def measure(framework, model, weights, dtype):
    random = np.random.default_rng(0)
    images = framework.tensor(random.standard_normal((2, 3, 224, 224)).astype(dtype))
    labels = framework.tensor(random.integers(1000, size=2))
    load(framework, model, weights)

    model.eval()
    yield "logits/evaluation", model(images)
    model.train()
    logits, gradients = trained(framework, model, images, labels)
    yield "logits/training", logits
    for key, value in model.state_dict().items():
        if key.endswith(("running_mean", "running_var", "num_batches_tracked")):
            yield f"statistics/{key}", value
        elif gradients:
            yield f"gradients/{key}", gradients[key]


def main(name, folder, weights_path, output):
    if name != "torch":
        sys.modules["torch"] = None  # importing it now raises
    framework = importlib.import_module(name)
    if name == "mindspore":
        use_one_thread(framework)
    sys.path.insert(0, folder)
    resnet = importlib.import_module("vision.models.resnet")
    numbers = {}
    # MindSpore has no default dtype, and no fast convolution in float64.
    for dtype in ("float32",) if name == "mindspore" else ("float32", "float64"):
        if name != "mindspore":
            framework.set_default_dtype(getattr(framework, dtype))
        weights = {
            key: value.astype(dtype) if value.dtype.kind == "f" else value
            for key, value in load_file(weights_path).items()
        }
        for key, tensor in measure(framework, resnet.resnet18(), weights, dtype):
            assert isinstance(tensor, framework.Tensor), key
            numbers[f"{dtype}/{key}"] = (tensor if name == "mindspore" else tensor.detach()).numpy()
    np.savez(output, **numbers)


if __name__ == "__main__":
    main(*sys.argv[1:])
