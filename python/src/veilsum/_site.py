"""A trainer's side of a study."""

import json
import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import TracebackType
from typing import SupportsFloat

import numpy as np

from veilsum._wire import Array, Channel, Message

_SETTING = "setting:"


class Site:
    """The connection to the local site. Use it in a `with` statement.

    Attributes:
        name: The site's name in the study.
        settings: The study file's `rounds`, `seed` and `l2`, and whichever of `local_epochs`, `batch_size`,
            `learning_rate` and `proximal` it sets. It is for the trainer to heed them.
    """

    def __init__(
        self,
        channel: Channel,
        read: Callable[[], Mapping[str, Array]],
        load: Callable[[dict[str, Array]], None],
        buffers: Iterable[str] | None,
    ) -> None:
        self._channel = channel
        self._read = read
        self._load = load
        self._due = ""
        study = channel.receive().fields
        self.name: str = study["site"]
        self.settings: dict[str, int | float] = {
            key.removeprefix(_SETTING): json.loads(value) for key, value in study.items() if key.startswith(_SETTING)
        }
        channel.send("start", {} if buffers is None else {"buffers": "\n".join(buffers)}, read())

    def rounds(self) -> Iterator[int]:
        """Loads the global model and yields the round's number, from 1. Call `submit` once in each round.

        A site that resumes does not see every round. After the loop the model is the final one.
        """
        while (message := self._next()).kind == "train":
            yield int(message.fields["round"])
            if self._due == "train":
                raise RuntimeError("call site.submit(rows=...) in every round, after training")

    def submit(self, rows: int, loss: SupportsFloat | None = None) -> None:
        """Hands over the model as it now stands, weighted by its training `rows`, with the mean loss of a row."""
        if self._due != "train":
            raise RuntimeError("call site.submit once in each round of site.rounds()")
        fields = {"rows": str(operator.index(rows))}
        if loss is not None:
            fields["loss"] = _number(loss)
        self._channel.send("update", fields, self._read())
        self._due = ""

    def report(self, rows: int, /, **metrics: SupportsFloat) -> None:
        """After the rounds, gives the final model's scores, each a mean over the site's test `rows`."""
        if self._due == "done":
            return  # The site had the scores already, from before a restart.
        if self._due != "evaluate":
            raise RuntimeError("call site.report once, after the loop over site.rounds() has ended")
        fields = {f"metric:{name}": _number(value) for name, value in metrics.items()}
        self._channel.send("evaluation", {"rows": str(operator.index(rows)), **fields}, {})
        self._due = "reported"

    def __enter__(self) -> "Site":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """Stays until the site has its results, so that a trainer ends well only if the study has."""
        try:
            if error is None:
                if self._due == "evaluate":
                    self.report(0)
                if self._due == "reported":
                    self._next()
                if self._due != "done":
                    raise RuntimeError("the study is not finished: let the loop over site.rounds() run to its end")
        finally:
            self._channel.close()

    def _next(self) -> Message:
        message = self._channel.receive()
        self._load(message.tensors)
        self._due = message.kind
        return message


def _number(value: SupportsFloat) -> str:
    return json.dumps(float(value))


def open_site(
    folder: str | os.PathLike[str],
    read: Callable[[], Mapping[str, Array]],
    load: Callable[[dict[str, Array]], None],
    buffers: Iterable[str] | None,
    timeout: float | None,
) -> Site:
    channel = Channel.open(Path(folder), timeout)
    try:
        return Site(channel, read, load, buffers)
    except BaseException:
        channel.close()
        raise


def connect(
    folder: str | os.PathLike[str],
    model: dict[str, Array],
    *,
    buffers: Iterable[str] | None = None,
    timeout: float | None = None,
) -> Site:
    """Connects a model that is held as named arrays.

    Args:
        folder: The folder that was given to `veilsum site --trainer`, or to `veilsum simulate --site NAME=`.
        model: The initial model. Each round copies the global model into these arrays, and `Site.submit` sends
            what the dictionary then holds, so train them in place or put new ones in.
        buffers: The names of running statistics, which are averaged and never optimised. A study with a server
            optimiser needs it, even if empty.
        timeout: How many seconds to wait for the site; by default, for ever.
    """

    def load(tensors: dict[str, Array]) -> None:
        for name, tensor in tensors.items():
            own = model.get(name)
            if isinstance(own, np.ndarray) and own.flags.writeable and own.shape == tensor.shape:
                np.copyto(own, tensor)
            else:
                model[name] = tensor.copy()

    return open_site(folder, lambda: model, load, buffers, timeout)
