"""Versioned JSON files that are written whole or not at all."""

import errno
import json
import os
import re
from contextlib import suppress
from functools import partial
from typing import Any

LARGEST = 16_000_000  # bytes; every square of a 500 by 500 board can be a move
PRIVATE = 0o600


class Damaged(ValueError):
    """A file that is not what it should be. The message is the cause."""


class Newer(Damaged):
    """A file that only a later release can read."""


def write_json(path: str, kind: str, version: int, fields: dict[str, Any]) -> None:
    write_whole(path, json_bytes(kind, version, fields))


def json_bytes(kind: str, version: int, fields: dict[str, Any]) -> bytes:
    entries = {"format": kind, "version": version, **fields}
    lines = [f" {json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items()]
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(data) > LARGEST:
        raise OSError(errno.EFBIG, "it would be too large to read back")
    return data


def write_whole(path: str, data: bytes, mode: int | None = None, is_lasting: bool = True) -> None:
    """A kill or a full disk leaves the old file as it was. It keeps its mode if none is given.

    A file that can be made again is not `is_lasting`, and need not wait for the disk.
    """
    path = os.path.realpath(path)  # a link stays a link
    old_mode = _writable_mode(path)
    mode = mode or old_mode
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(draft, "wb", opener=partial(os.open, mode=mode or 0o666)) as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(data)
            if is_lasting:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


def _writable_mode(path: str) -> int | None:
    """Renaming over a file would pay its permissions no heed."""
    if not os.path.exists(path):
        return None
    mode = os.stat(path).st_mode & 0o777
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only")
    return mode


def stop_if_the_disk_is_full(error: Exception) -> None:
    """Raise the error again if it is ours, so that it is never held against a student's work."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise error


def clear_drafts(path: str) -> None:
    """Those that a kill left. Hold the file's lock, so that none is being written."""
    folder, name = os.path.split(os.path.realpath(path))
    for entry in os.listdir(folder):
        if re.fullmatch(re.escape(name) + r"\.[0-9]+\.tmp", entry):
            with suppress(OSError):
                os.remove(os.path.join(folder, entry))


def read_json(path: str, kind: str, version: int) -> dict[str, Any]:
    """The fields of a file of this kind. Raises Damaged or OSError."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError(errno.EINVAL, "it is not a regular file")
    with open(path, "rb") as file:
        data = file.read(LARGEST + 1)
    if len(data) > LARGEST:
        raise Damaged(f"it is larger than the limit of {LARGEST // 1_000_000} MB")
    try:
        fields = json.loads(data)
    except json.JSONDecodeError as error:
        raise Damaged(f"it is damaged or not JSON (line {error.lineno})") from None
    except (ValueError, RecursionError):
        raise Damaged("it is damaged or not JSON") from None
    if not isinstance(fields, dict) or fields.get("format") != kind:
        raise Damaged(f"it is not a {kind} file")
    if whole(fields, "version", 1, 10**9) > version:
        raise Newer(f"it has format version {fields['version']}, which needs a newer release")
    return fields


def field(fields: Any, name: str, *kinds: type | None) -> Any:
    """A field that must be there, and be of one of these types."""
    allowed = [type(None) if kind is None else kind for kind in kinds]
    if not isinstance(fields, dict) or name not in fields or type(fields[name]) not in allowed:
        raise Damaged(f"it is damaged: '{name}' is missing or of the wrong type")
    return fields[name]


def whole(fields: Any, name: str, lowest: int, highest: int) -> int:
    value: int = field(fields, name, int)
    require(lowest <= value <= highest, name)
    return value


def seconds(fields: Any, name: str) -> float:
    require(0 <= field(fields, name, int, float) < 10**10, name)
    return float(fields[name])


def require(condition: object, name: str) -> None:
    if not condition:
        raise Damaged(f"it is damaged: '{name}' has an impossible value")
