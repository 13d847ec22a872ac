"""The request from gitapi and the answer to it. Both are fields that each end in a NUL."""

from __future__ import annotations

import os
import sys
from fnmatch import fnmatchcase
from typing import NamedTuple


class Request(NamedTuple):
    packages: list[str]
    paths: list[str]
    include: list[str]
    exclude: list[str]
    may_print: list[str]
    setup: list[str]


def read_request() -> Request:
    fields = [os.fsdecode(field) for field in sys.stdin.buffer.read().split(b"\0")]
    pairs = list(zip(fields[::2], fields[1::2]))
    return Request(*([value for key, value in pairs if key == name] for name in Request._fields))


def covers(patterns: list[str], name: str) -> bool:
    """Whether a pattern matches the name, or a package above it."""
    return any(fnmatchcase(name, pattern) or fnmatchcase(name, pattern + ".*") for pattern in patterns)


def send(tag: str, name: str, text: str = "") -> None:
    """Unbuffered, so that gitapi knows how far the work got even after a crash."""
    data = "".join(field.replace("\0", " ") + "\0" for field in (tag, name, text)).encode(errors="backslashreplace")
    while data:
        data = data[os.write(3, data) :]
