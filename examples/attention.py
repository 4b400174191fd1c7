"""Self-attention over a batch of sequences, to try torchport on."""

import torch
import torch.nn as nn
import torch.nn.functional as F


class SelfAttention(nn.Module):
    def __init__(self, width: int):
        super().__init__()
        self.width = width
        self.qkv = nn.Linear(width, 3 * width, bias=False)

    def forward(self, x: torch.Tensor):
        # Three pieces of this width, where Paddle's split makes this many pieces.
        q, k, v = torch.split(self.qkv(x), self.width, dim=-1)
        scores = q @ k.transpose(1, 2) / self.width**0.5
        return F.softmax(scores, dim=-1) @ v


if __name__ == "__main__":
    tokens = torch.randn(2, 5, 8)
    attended = SelfAttention(8)(tokens)
    change = torch.dist(attended, other=tokens)
    change.backward()
    print(f"changed by {change.item():.3f}")
