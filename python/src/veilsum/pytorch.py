"""Connects a PyTorch module. This is the only part of the package that imports PyTorch."""

import os

import numpy as np
import torch

from veilsum._site import Site, open_site
from veilsum._wire import BFLOAT16, Array


def connect(folder: str | os.PathLike[str], model: torch.nn.Module, *, timeout: float | None = None) -> Site:
    """Shares the module's `state_dict`, on whatever device it is. Each round loads the global model in place.

    Buffers and frozen parameters are averaged and never optimised. `folder` and `timeout` are as in `veilsum.connect`.
    """
    trained = {name for name, tensor in model.named_parameters(remove_duplicate=False) if tensor.requires_grad}

    def read() -> dict[str, Array]:
        return {name: _to_array(tensor) for name, tensor in model.state_dict().items()}

    def load(tensors: dict[str, Array]) -> None:
        model.load_state_dict({name: _to_tensor(array) for name, array in tensors.items()})

    return open_site(folder, read, load, [name for name in model.state_dict() if name not in trained], timeout)


def _to_array(tensor: torch.Tensor) -> Array:
    tensor = tensor.detach().cpu()
    if tensor.dtype == torch.bfloat16:
        return tensor.view(torch.int16).numpy().view(BFLOAT16)
    return tensor.numpy()


def _to_tensor(array: Array) -> torch.Tensor:
    if array.dtype == BFLOAT16:
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)
