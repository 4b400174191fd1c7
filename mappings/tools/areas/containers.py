"""What iterating over a module's parts gives, which torch annotates as pairs of anything."""

_NAMED = "torch.nn.Module.named_"

RESULTS = {
    "list[list[str|Tensor]]": f"{_NAMED}parameters {_NAMED}buffers",
    "list[list[str|torch.nn.Module]]": f"{_NAMED}modules {_NAMED}children",
}
