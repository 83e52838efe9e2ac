"""Runs the PyTorch example with each round recorded, and checks the rounds against means computed in PyTorch.

Usage: `train FOLDER PART` for each of three sites, and then `check MODEL_FILE`, all in one working directory.
"""

import copy
import runpy
import sys
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

EXAMPLE = Path(__file__).parents[2] / "examples" / "pytorch" / "train.py"
OTHER_TYPES = {"as_bfloat16": torch.bfloat16, "as_float16": torch.float16, "as_float64": torch.float64}


def train(folder: str, part: int) -> None:
    example = runpy.run_path(str(EXAMPLE))["main"].__globals__
    network, train_epoch = example["network"], example["train_epoch"]
    rounds = []

    def with_every_type() -> Any:
        model = network()
        model.register_buffer("counter", torch.tensor(50_000))
        for name, dtype in OTHER_TYPES.items():
            model.register_buffer(name, torch.zeros(7, dtype=dtype))
        torch.manual_seed(part)
        return model

    def recorded(model: Any, images: torch.Tensor, labels: torch.Tensor) -> Any:
        before = copy.deepcopy(model.state_dict())
        loss = train_epoch(model, images, labels)
        for name in OTHER_TYPES:
            getattr(model, name).normal_()
        rounds.append({"before": before, "after": copy.deepcopy(model.state_dict()), "rows": len(labels)})
        return loss

    example.update(network=with_every_type, train_epoch=recorded)
    example["main"](folder, part)
    torch.save(rounds, f"rounds-{part}.pt")


def check(model_file: str) -> None:
    sites = [torch.load(f"rounds-{part}.pt") for part in range(3)]
    results = [later["before"] for later in sites[0][1:]] + [load_file(model_file)]
    for number, result in enumerate(results):
        updates = [site[number] for site in sites]
        rows = sum(update["rows"] for update in updates)
        assert result.keys() == updates[0]["after"].keys()
        assert result["counter"].item() == 50_000
        for name, got in result.items():
            inputs = [update["after"][name] for update in updates]
            mean = sum(update["after"][name].double() * update["rows"] for update in updates) / rows
            assert (got.dtype, got.shape) == (inputs[0].dtype, inputs[0].shape), name
            if not got.is_floating_point():
                assert torch.equal(got, mean.round().long()), name
                continue
            largest = max(tensor.abs().max().item() for tensor in inputs)
            allowed = largest * (1e-15 if got.dtype == torch.float64 else 1e-6)
            if got.element_size() == 2:
                allowed += mean.abs() * torch.finfo(got.dtype).eps / 2
            assert ((got.double() - mean).abs() <= allowed).all(), f"{name} in round {number + 1}"
    print(f"{len(results)} rounds agree")


if __name__ == "__main__":
    if sys.argv[1] == "train":
        train(sys.argv[2], int(sys.argv[3]))
    else:
        check(sys.argv[2])
