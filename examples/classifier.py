"""A small image classifier, to try torchport on."""

import torch
import torch.nn as nn
import torch.nn.functional as F


class Classifier(nn.Module):
    def __init__(self, classes: int = 10):
        super().__init__()
        self.conv = nn.Conv2d(3, 16, kernel_size=3, padding=1, bias=False)
        self.head = nn.Linear(32, classes)

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        x = F.relu(self.conv(images)).flatten(2)
        # Describe each channel by its mean and its peak.
        x = torch.cat([x.mean(dim=2), x.amax(dim=2)], dim=1)
        return F.log_softmax(self.head(x), dim=1)


if __name__ == "__main__":
    torch.manual_seed(0)
    images, labels = torch.randn(4, 3, 32, 32), torch.tensor([3, 1, 4, 1])
    loss = F.nll_loss(Classifier()(images), labels)
    loss.backward()
    print(f"loss: {loss.item():.3f}")
