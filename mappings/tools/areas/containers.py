"""What iterating over a module's parts gives, which torch's annotations leave as pairs of anything."""

RESULTS = {
    "list[list[str|Tensor]]": "torch.nn.Module.named_parameters torch.nn.Module.named_buffers",
    "list[list[str|torch.nn.Module]]": "torch.nn.Module.named_modules torch.nn.Module.named_children",
}
