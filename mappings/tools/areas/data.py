"""Data loading and parallel training."""

MODULES = "torch.utils.data._utils torch.utils.data._utils.collate"
