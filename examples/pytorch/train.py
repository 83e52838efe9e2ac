"""A CNN with batch normalisation, trained on one third of scikit-learn's handwritten digits.

Usage: python train.py FOLDER PART, with PART 0, 1 or 2. The five lines that Veilsum adds are marked.
"""

import sys

import torch
from sklearn.datasets import load_digits
from torch import Tensor, nn

import veilsum.pytorch  # Veilsum


def network() -> nn.Module:
    torch.manual_seed(0)  # Every site begins with the same weights.
    return nn.Sequential(
        nn.Conv2d(1, 16, 3, padding=1),
        nn.BatchNorm2d(16),
        nn.ReLU(),
        nn.Conv2d(16, 32, 3, stride=2, padding=1),
        nn.BatchNorm2d(32),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(32 * 4 * 4, 10),
    )


def rows_of(part: int) -> tuple[Tensor, Tensor]:
    """Stands in for a hospital's own data. The three parts differ in size."""
    pixels, labels = load_digits(return_X_y=True)
    own = [slice(0, 900), slice(900, 1500), slice(1500, None)][part]
    return torch.tensor(pixels[own] / 16).float().reshape(-1, 1, 8, 8), torch.tensor(labels[own])


def train_epoch(model: nn.Module, images: Tensor, labels: Tensor) -> float:
    model.train()
    optimiser = torch.optim.SGD(model.parameters(), lr=0.02, momentum=0.9)
    total = 0.0
    for batch in torch.randperm(len(labels)).chunk(20):
        optimiser.zero_grad()
        loss = nn.functional.cross_entropy(model(images[batch]), labels[batch])
        torch.autograd.backward(loss)
        optimiser.step()
        total += loss.item() * len(batch)
    return total / len(labels)


@torch.no_grad()
def accuracy(model: nn.Module, images: Tensor, labels: Tensor) -> float:
    model.eval()
    return float((model(images).argmax(dim=1) == labels).float().mean())


def main(folder: str, part: int) -> None:
    images, labels = rows_of(part)
    test = torch.arange(len(labels)) % 5 == 0
    model = network()
    with veilsum.pytorch.connect(folder, model) as site:  # Veilsum
        for _ in site.rounds():  # Veilsum
            loss = train_epoch(model, images[~test], labels[~test])
            site.submit(len(labels[~test]), loss)  # Veilsum
        site.report(len(labels[test]), accuracy=accuracy(model, images[test], labels[test]))  # Veilsum


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
