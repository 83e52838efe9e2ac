"""The channel to the site. A message is its length and then a safetensors file.

The file is laid out here, since the safetensors library would copy every tensor on the way in and on the way out.
"""

import json
import os
import socket
import struct
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BFLOAT16 = np.dtype([("bfloat16", "<u2")])
"""The bits of a bfloat16 tensor, a type that NumPy lacks."""

_VERSION = "1"
_LENGTH = struct.Struct("<Q")
_RETRY_SECONDS = 0.1
_TYPES: dict[str, np.dtype[Any]] = {
    "F64": np.dtype("<f8"),
    "F32": np.dtype("<f4"),
    "F16": np.dtype("<f2"),
    "BF16": BFLOAT16,
    "I64": np.dtype("<i8"),
    "I32": np.dtype("<i4"),
    "I16": np.dtype("<i2"),
    "I8": np.dtype("i1"),
    "U8": np.dtype("u1"),
    "BOOL": np.dtype("?"),
}
_NAMES = {dtype: name for name, dtype in _TYPES.items()}


class SiteError(Exception):
    """The site cannot be reached safely, or has stopped."""


@dataclass(frozen=True, repr=False)
class Message:
    kind: str
    fields: dict[str, str]
    tensors: dict[str, Array]


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._room: NDArray[np.uint8] = np.empty(0, np.uint8)

    @classmethod
    def open(cls, folder: Path, timeout: float | None) -> "Channel":
        """Waits for the site, so that the two can be started in either order."""
        began = time.monotonic()
        told = False
        while True:
            connection = _try_connect(folder)
            if connection is not None:
                return cls(connection)
            waited = time.monotonic() - began
            if timeout is not None and waited >= timeout:
                raise SiteError(f"no site is waiting at {folder}")
            if waited >= 2 and not told:
                print(f"Waiting for a Veilsum site at {folder}.", file=sys.stderr)
                told = True
            time.sleep(_RETRY_SECONDS)

    def send(self, kind: str, fields: Mapping[str, str], tensors: Mapping[str, Array]) -> None:
        header: dict[str, Any] = {"__metadata__": {**fields, "kind": kind, "version": _VERSION}}
        arrays = []
        end = 0
        for name, tensor in tensors.items():
            array = np.asarray(tensor)
            array = np.asarray(array, dtype=array.dtype.newbyteorder("<"), order="C")
            if array.dtype not in _NAMES:
                raise TypeError(f"tensor '{name}' is {array.dtype}; Veilsum averages {', '.join(_TYPES)}")
            offsets = [end, end + array.nbytes]
            header[name] = {"dtype": _NAMES[array.dtype], "shape": array.shape, "data_offsets": offsets}
            arrays.append(array)
            end += array.nbytes
        text = json.dumps(header).encode()
        try:
            self._connection.sendall(_LENGTH.pack(_LENGTH.size + len(text) + end) + _LENGTH.pack(len(text)) + text)
            for array in arrays:
                self._connection.sendall(array.reshape(-1).view(np.uint8).data)
        except OSError as error:
            raise _stopped() from error

    def receive(self) -> Message:
        """The tensors last until the next message, since first touching new memory costs more than filling it."""
        (length,) = _LENGTH.unpack(self._read(_LENGTH.size).data)
        (header_length,) = _LENGTH.unpack(self._read(_LENGTH.size).data)
        header = json.loads(self._read(header_length).tobytes())
        fields = header.pop("__metadata__")
        if fields["version"] != _VERSION:
            raise SiteError(
                f"this package has version {_VERSION} of the channel, and the site has {fields['version']}."
                " Install the same release of both."
            )
        data = self._read(length - _LENGTH.size - header_length)
        tensors = {
            name: data[slice(*entry["data_offsets"])].view(_TYPES[entry["dtype"]]).reshape(entry["shape"])
            for name, entry in header.items()
        }
        return Message(fields["kind"], fields, tensors)

    def close(self) -> None:
        self._connection.close()

    def _read(self, count: int) -> NDArray[np.uint8]:
        if len(self._room) < count:
            self._room = np.empty(count, np.uint8)
        data = self._room[:count]
        rest = data.data
        while rest:
            try:
                received = self._connection.recv_into(rest, 0, socket.MSG_WAITALL)
            except OSError as error:
                raise _stopped() from error
            if received == 0:
                raise _stopped()
            rest = rest[received:]
        return data


def _stopped() -> SiteError:
    return SiteError("the site has stopped; its own output says why")


def _try_connect(folder: Path) -> socket.socket | None:
    try:
        facts = folder.stat()
    except FileNotFoundError:
        return None
    # Whoever can put a socket there would be sent this site's updates in the clear.
    if facts.st_uid != os.getuid() or facts.st_mode & 0o077:
        raise SiteError(f"{folder} must belong to this user and be closed to all others (chmod 700)")
    connection = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
    try:
        connection.connect(str(folder / "agent.sock"))
    except OSError as error:
        connection.close()
        if isinstance(error, FileNotFoundError | ConnectionRefusedError):
            return None
        raise SiteError(f"cannot connect to the site at {folder}: {error}") from error
    return connection
