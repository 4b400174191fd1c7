"""A case made from one of torch's own samples. This module imports neither framework."""

from dataclasses import dataclass, field

from tests.conformance.case import Case

# The variants that an entry is scored on. Aliases, `out=` and other dtypes must only not fail.
FUNCTION, METHOD, IN_PLACE, MODULE = SCORED = ("function", "method", "in-place", "module")


class Sample(Case):
    def __init__(self, code, inputs, *, variant, callee, pattern, compare="values"):
        super().__init__(code, compare=compare)
        self.inputs = inputs
        self.variant = variant
        self.callee = callee  # the call under test, as it is spelled
        self.pattern = pattern  # the same for samples that pass the same kinds of argument
        self.outside = set()  # the assumptions of `safe` that the inputs break


@dataclass
class Entry:
    """One entry of op_db or module_db."""

    name: str
    table: str
    is_counted: bool  # public, and with float32 samples
    samples: list = field(default_factory=list)
