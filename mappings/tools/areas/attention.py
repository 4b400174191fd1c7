"""FlexAttention, and the tests for devices that code makes before it picks a kernel."""

from typing import Any

_FLEX = "torch.nn.attention.flex_attention"
_SIZES = "B: int|None, H: int|None, Q_LEN: int, KV_LEN: int, device: device|str|int|None = None"


def _flex(name: str, overload: str, kind: str = "function") -> dict[str, Any]:
    page = f"nn.attention.flex_attention.html#{_FLEX}.{name}"
    return {f"{_FLEX}.{name}": {"kind": kind, "overloads": [overload], "doc": page}}


# The module's own annotations are of private aliases, and most of BlockMask describes its kernel.
ENTRIES = {
    _FLEX: {"kind": "module", "doc": "nn.attention.flex_attention.html"},
    **_flex("BlockMask", "(*args: Any, **kwargs: Any)", "class"),
    **_flex("and_masks", "(*mask_mods: Any) -> Any"),
    **_flex("or_masks", "(*mask_mods: Any) -> Any"),
    **_flex(
        "create_block_mask",
        f"(mask_mod: Any, {_SIZES}, BLOCK_SIZE: int|list[int] = 128, _compile: bool = False)"
        " -> Any",
    ),
    **_flex("create_mask", f"(mod_fn: Any, {_SIZES}) -> Tensor"),
    **_flex(
        "flex_attention",
        "(query: Tensor, key: Tensor, value: Tensor, score_mod: Any = None, block_mask: Any = None,"
        " scale: float|None = None, enable_gqa: bool = False, return_lse: bool = False,"
        " kernel_options: dict|None = None) -> Tensor|list[Tensor]",
    ),
    **{
        f"torch.{device}.is_available": {"kind": "function", "overloads": ["() -> bool"]}
        for device in ("mps", "mtia", "xpu")
    },
}
