"""Sends messages between processes, in the pipe of the program's output, which keeps the two in order."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MARK = b"\xff\x00lessonkit\xfe"
"""Opens a message in the output. It is not UTF-8, so no text holds it."""
SIZE_BYTES = 4


def sized(message: Any) -> bytes:
    body = marshal.dumps(message, 4)  # The version that every supported Python reads.
    return len(body).to_bytes(SIZE_BYTES, "big") + body


def receive(read: Callable[[int], bytes]) -> Any:
    """Reads one message that `sized` made."""
    return marshal.loads(read(int.from_bytes(read(SIZE_BYTES), "big")))


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def send(descriptor: int, *message: Any) -> None:
    write_all(descriptor, MARK + sized(message))
