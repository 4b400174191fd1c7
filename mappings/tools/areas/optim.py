"""Optimizers, and the private names that users' own optimizers lean on."""

_BINARY = "add sub mul div pow lerp addcmul addcdiv maximum minimum clamp_min clamp_max"
_UNARY = "abs neg sign sqrt rsqrt reciprocal exp log sigmoid tanh"
_FOREACH = [f"_foreach_{name}{end}" for name in f"{_BINARY} {_UNARY}".split() for end in ("", "_")]

MODULES = "torch.amp.autocast_mode torch.amp.grad_scaler torch.cpu.amp"
MODULES += " torch.cuda.amp.autocast_mode torch.cuda.amp.grad_scaler"
PRIVATE = {
    "torch": " ".join(_FOREACH) + " _foreach_copy_ _foreach_zero_ _foreach_norm _foreach_max",
    "torch.optim.optimizer": "_use_grad_for_differentiable _default_to_fused_or_foreach _get_value"
    " _get_scalar_dtype _get_capturable_supported_devices",
}
FILES = {"torch._foreach": "optim"}
ENTRIES = {
    f"torch.optim.optimizer.{name}": {"kind": "constant", "type": "Any", "doc": "optim.html"}
    for name in ("required", "ParamsT", "StateDict")
}
