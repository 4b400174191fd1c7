"""measure_resnet.py FRAMEWORK FOLDER WEIGHTS OUTPUT: run FOLDER's ResNet-18, and save its numbers.

The model is used through calls that both frameworks spell alike, so neither side is favoured.
"""

import importlib
import sys

import numpy as np
from safetensors.numpy import load_file


def load(framework, model, weights):
    """Strictly: Paddle itself only warns of a missing key or a wrong shape."""
    shapes = {key: tuple(value.shape) for key, value in model.state_dict().items()}
    wanted = {key: value.shape for key, value in weights.items()}
    assert shapes == wanted, f"keys or shapes differ: {set(shapes.items()) ^ set(wanted.items())}"
    model.load_state_dict({key: framework.tensor(value) for key, value in weights.items()})


def measure(framework, model, weights, dtype):
    random = np.random.default_rng(0)
    images = framework.tensor(random.standard_normal((2, 3, 224, 224)).astype(dtype))
    labels = framework.tensor(random.integers(1000, size=2))
    load(framework, model, weights)

    model.eval()
    yield "logits/evaluation", model(images)
    model.train()
    logits = model(images)
    yield "logits/training", logits
    framework.nn.functional.cross_entropy(logits, labels).backward()
    parameters = dict(model.named_parameters())
    for key, value in model.state_dict().items():
        if key.endswith(("running_mean", "running_var", "num_batches_tracked")):
            yield f"statistics/{key}", value
        else:
            yield f"gradients/{key}", parameters[key].grad


def main(name, folder, weights_path, output):
    if name == "paddle":
        sys.modules["torch"] = None  # importing it now raises
    framework = importlib.import_module(name)
    sys.path.insert(0, folder)
    resnet = importlib.import_module("vision.models.resnet")
    numbers = {}
    for dtype in ("float32", "float64"):
        framework.set_default_dtype(getattr(framework, dtype))
        weights = {
            key: value.astype(dtype) if value.dtype.kind == "f" else value
            for key, value in load_file(weights_path).items()
        }
        for key, tensor in measure(framework, resnet.resnet18(), weights, dtype):
            assert isinstance(tensor, framework.Tensor), key
            numbers[f"{dtype}/{key}"] = tensor.detach().numpy()
    np.savez(output, **numbers)


if __name__ == "__main__":
    main(*sys.argv[1:])
