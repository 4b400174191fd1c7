"""How a package and its models are described. This module imports neither framework."""

import importlib
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

# What a user's own code would do with any model, so it is ported with the rest.
HANDLING = """

def set_training(model: torch.nn.Module, training):
    return model.train() if training else model.eval()


def state_of(model: torch.nn.Module):
    return model.state_dict()


def load_state(model: torch.nn.Module, state):
    model.load_state_dict(state)
"""


class Model:
    """Code that builds a model, code that runs it as `model`, and that code's named inputs.

    Each piece of code gives the value of its last line. `run` defaults to passing the inputs in
    order. `train` is for a model that is called otherwise in training mode.
    """

    def __init__(self, build, run=None, /, *, train=None, **inputs):
        self.build = textwrap.dedent(build).strip()
        self.run = textwrap.dedent(run or f"model({', '.join(inputs)})").strip()
        self.train = textwrap.dedent(train or self.run).strip()
        self.inputs = inputs

    def source(self, suffix):
        """The functions `build`, `run` and `train`, with the suffix after their names."""
        parameters = ", ".join(["model", *self.inputs])
        return (
            _function(f"build{suffix}()", self.build)
            + _function(f"run{suffix}({parameters})", self.run)
            + _function(f"train{suffix}({parameters})", self.train)
        )


def _function(signature, code):
    """The last statement starts on the last line that opens neither with a space nor a bracket."""
    lines = code.splitlines()
    last = max(i for i, line in enumerate(lines) if line[:1] not in " )]}")
    lines[last] = f"return {lines[last]}"
    return f"\n\ndef {signature}:\n" + textwrap.indent("\n".join(lines), "    ") + "\n"


@dataclass
class Package:
    ported: list  # pinned requirements: the package, and those of its dependencies that use torch
    setup: str  # imports and functions for the models' code, ported with it
    models: dict
    plain: list = field(default_factory=list)  # pinned dependencies that are used as they are
    stand_ins: dict = field(default_factory=dict)  # path: its text, or None to leave it out
    renamed: dict = field(default_factory=dict)  # top-level names to replace throughout
    sample: list = field(default_factory=list)  # the models that `make test` runs

    def program(self):
        """One module with the functions of every model, numbered in order."""
        functions = (model.source(f"_{i}") for i, model in enumerate(self.models.values()))
        setup = textwrap.dedent(self.setup).strip()
        return "".join([f"import torch\n{setup}\n", HANDLING, *functions])


def packages():
    names = sorted(path.stem for path in (Path(__file__).parent / "packages").glob("*.py"))
    return {n: importlib.import_module(f"tests.models.packages.{n}").PACKAGE for n in names}
