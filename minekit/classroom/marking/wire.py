"""What passes into a container and out of it: typed values, as lines of JSON.

What comes out may be a student's doing. So the reader says which type it expects, and nothing else
is ever made of it.
"""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import IO, Any, Union, get_args, get_origin, get_type_hints

from minekit.classroom.rules.assignment import GAMES
from minekit.classroom.rules.game import Rules

# What a container says: the task's answer, a word that needs a reply, or why there is no answer
ANSWER, QUESTION, REFUSAL = "answer", "question", "refusal"


def send(pipe: IO[bytes], value: object) -> None:
    pipe.write(json.dumps(value, default=_plain).encode() + b"\n")
    pipe.flush()


def _plain(value: Any) -> object:
    """A path loses its root, so that one of any system can lie in a folder of the container."""
    if isinstance(value, Path):
        return "/".join(["".join(filter(str.isalnum, value.drive)) or ".", *value.parts[1:]])
    if isinstance(value, Rules | Enum):
        return value.name
    return [getattr(value, field.name) for field in fields(value)]


def typed(kind: Any, value: Any, top: Path = Path()) -> Any:
    """Give the value that was sent, with its paths under `top`.

    Raises LookupError, TypeError or ValueError if it is not of that kind.
    """
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return value if type(value) in parts else typed(parts[0], value, top)
    if origin is dict:
        return {key: typed(parts[1], each, top) for key, each in dict(value).items()}
    if origin is tuple and ... not in parts:
        return tuple(typed(*pair, top) for pair in zip(parts, value, strict=True))
    if origin:
        return origin(typed(parts[0], each, top) for each in value)
    if is_dataclass(kind) or issubclass(kind, tuple):
        kinds = get_type_hints(kind).values()
        return kind(*(typed(*pair, top) for pair in zip(kinds, value, strict=True)))
    return _single(kind, value, top)


def _single(kind: Any, value: Any, top: Path) -> Any:
    if kind is Path:
        return top / value
    if kind is Rules:
        return GAMES[value]
    if issubclass(kind, Enum):
        return kind[value]
    if not isinstance(value, int | float if kind is float else kind):
        raise TypeError(f"{value!r} is no {kind.__name__}")
    return value
