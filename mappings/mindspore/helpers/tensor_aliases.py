"""Functions that are another one with its arguments fixed or reordered."""

from .arithmetic import clamp
from .dispatch import _with_out
from .indexing import diag_embed, diagonal
from .reductions import torch_sum
from .shapes import flatten
from .sorting import sort

as_size = tuple
clamp_min = _with_out(lambda input, min: clamp(input, min))
diagflat = _with_out(lambda input, offset=0: diag_embed(flatten(input), offset))
msort = _with_out(lambda input: sort(input, 0).values)
trace = _with_out(lambda input: torch_sum(diagonal(input)))
