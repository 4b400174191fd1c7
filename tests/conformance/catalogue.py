"""The public names of the installed torch, found without the scripts that derive the data.

`python -m tests.conformance.catalogue` prints those that have no rule.
"""

import importlib
import inspect
import warnings

from tests.conformance import data

MODULES = """
    torch torch.Tensor torch.nn torch.nn.functional torch.nn.init torch.nn.utils torch.linalg
    torch.fft torch.special torch.signal torch.signal.windows torch.sparse torch.distributions
    torch.autograd torch.random torch.testing torch.cuda torch.backends
""".split()
# Of these, only what `__all__` lists or what they define themselves.
SUBMODULES = """
    torch.nn.utils.rnn torch.nn.utils.parametrize torch.nn.utils.parametrizations torch.masked
    torch.distributions.constraints torch.autograd.functional torch.backends.cpu torch.backends.cuda
    torch.backends.cudnn torch.backends.mha torch.backends.mkl torch.backends.mkldnn
    torch.backends.mps torch.backends.openmp
""".split()


def _is_torchs(value):
    """False for what a module imports from Python, and for plain data with its type's docstring."""
    if inspect.ismodule(value):
        return value.__name__.startswith("torch.")
    home = getattr(value if callable(value) else type(value), "__module__", None)
    return (home or "torch").startswith("torch")


def public_names():
    warnings.simplefilter("ignore")
    torch = importlib.import_module("torch")
    for path in MODULES + SUBMODULES:
        owner = torch.Tensor if path == "torch.Tensor" else importlib.import_module(path)
        yield path
        exported = getattr(owner, "__all__", ())
        for name in sorted(n for n in {*dir(owner), *exported} if not n.startswith("_")):
            if not hasattr(owner, name):
                continue  # `torch.sparse.__all__` lists a `solve` that does not exist
            value = getattr(owner, name)
            is_alias = inspect.ismodule(value) and (
                value.__name__ != f"{path}.{name}" or not hasattr(value, "__file__")
            )
            is_documented = value.__doc__ and (owner is torch.Tensor or _is_torchs(value))
            is_borrowed = path in SUBMODULES and getattr(value, "__module__", path) != path
            if name in exported or (is_documented and not is_alias and not is_borrowed):
                yield f"{path}.{name}"
    for name, value in vars(torch.nn).items():
        if inspect.isclass(value) and value.__module__.startswith("torch.nn.modules"):
            yield f"{value.__module__}.{name}"


def without_a_rule():
    return [name for name in public_names() if data.first_path(name) not in data.written_rules()]


if __name__ == "__main__":
    print("\n".join(without_a_rule()))
