"""Data loading and parallel training."""

MODULES = "torch.utils.data._utils torch.utils.data._utils.collate"

_DISTRIBUTED = "distributed.html"
_WORLD = {"kind": "constant", "type": "Any", "doc": _DISTRIBUTED}

# A metaclass and a deprecated alias hide these from the derivation.
ENTRIES = {
    "torch.distributed.group.WORLD": _WORLD,
    "torch.distributed.GroupMember.WORLD": _WORLD,
    "torch.distributed.reduce_op": {"same": "torch.distributed.ReduceOp"},
}

RESULTS = {"torch.distributed.ProcessGroup": "torch.distributed.new_group"}
