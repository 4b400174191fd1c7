"""FlexAttention. On the CPU, torch has no backward pass for it."""

from tests.conformance.case import Case, floats, ints

TOP = """
from torch.nn.attention.flex_attention import (
    BlockMask, and_masks, create_block_mask, create_mask, flex_attention, or_masks
)


def earlier(b, h, q, k):
    return q > k


def sloped(score, b, h, q, k):
    return torch.where(q >= k, score.tanh() + (k - q).float() * (h + 1).float(), -float("inf"))
"""
HEADS = {name: floats(2, 4, 5, 8, grad=False) for name in "qkv"}


def case(code, expect="review", **inputs):
    return Case(code, top=TOP, expect=expect, matches=expect == "review", respell=False, **inputs)


CASES = [
    case("flex_attention(q, k, v, None, None, 0.5, False, True, {})", **HEADS),
    case("flex_attention(q, k[:, :2], v[:, :2], sloped, enable_gqa=True)", **HEADS),
    case(
        """
        same = lambda b, h, q, k: documents[b, q] == documents[b, k]
        mask = create_block_mask(and_masks(earlier, same), 2, None, 5, 5, "cpu", 128).to("cpu")
        found = flex_attention(q, k, v, block_mask=mask, return_lse=True)
        found, isinstance(mask, BlockMask), mask.shape, mask.seq_lengths
        """,
        documents=ints(2, 5, high=2),
        **HEADS,
    ),
    case("create_mask(or_masks(earlier, lambda b, h, q, k: k == h), None, 2, 3, 4, 'cpu')"),
    case("create_mask(sloped, 1, 2, 3, 4, 'cpu')"),
    case(
        """
        late = lambda b, h, q, k: k > 1
        and_masks(earlier, late)(i, i, i, j), or_masks(earlier, late)(i, i, i, j)
        """,
        "safe",
        i=ints(9, high=4),
        j=ints(9, high=4),
    ),
    case("isinstance(q, BlockMask)", "safe", q=HEADS["q"]),
]
