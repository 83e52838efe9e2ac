"""Runs an object with the methods of Flower's `NumPyClient`, unchanged. Flower need not be installed."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from veilsum._site import open_site
from veilsum._wire import Array


class Client(Protocol):
    """What a client must have. It may also have `evaluate`."""

    def get_parameters(self, config: dict[str, Any], /) -> list[Array]: ...

    def fit(self, parameters: list[Array], config: dict[str, Any], /) -> tuple[list[Array], int, dict[str, Any]]: ...


def run(
    folder: str | os.PathLike[str],
    client: Client,
    *,
    config: Mapping[str, Any] | None = None,
    buffers: Iterable[int] | None = None,
    timeout: float | None = None,
) -> list[Array]:
    """Takes the client through the whole study, and returns the final parameters.

    A tensor is named by its place in the list: "0", "1" and so on. `fit` and `evaluate` get a config of
    `Site.settings`, then `config`, and `server_round`. `buffers` has the places of running statistics; it,
    `folder` and `timeout` are otherwise as in `veilsum.connect`.
    """
    parameters = list(client.get_parameters({}))

    def read() -> dict[str, Array]:
        return {str(place): array for place, array in enumerate(parameters)}

    def load(tensors: dict[str, Array]) -> None:
        parameters[:] = [tensors[str(place)].copy() for place in range(len(tensors))]

    with open_site(folder, read, load, None if buffers is None else map(str, buffers), timeout) as site:
        settings = {**site.settings, **(config or {})}
        for number in site.rounds():
            parameters[:], rows, metrics = client.fit(list(parameters), {**settings, "server_round": number})
            site.submit(rows, _numbers(metrics).get("loss", _numbers(metrics).get("train_loss")))
        if evaluate := getattr(client, "evaluate", None):
            loss, rows, metrics = evaluate(list(parameters), {**settings, "server_round": site.settings["rounds"]})
            site.report(rows, **{**_numbers(metrics), "loss": loss})
    return parameters


def _numbers(metrics: Mapping[str, Any]) -> dict[str, float]:
    """Flower's metrics may also be text or bytes, which have no mean."""
    return {name: float(value) for name, value in metrics.items() if isinstance(value, numbers.Real)}
